"""The visualizer as one file that needs no server."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from wordgrid.learn.trace import Trace, explain
from wordgrid.model.rules import Rules
from wordgrid.pages.files import whole_page
from wordgrid.reading import Reading


def standalone_page(
    trace: Trace,
    board: Reading,
    words: list[str],
    max_steps: int,
    step: int = 1,
    beside: Sequence[str] = (),
) -> str:
    """It opens at a `step` of `trace`, and has a trace for each position of its switches."""
    record = partial(explain, board, words, max_steps=max_steps)
    traces = [trace]
    methods = (False, True), (False, False), (True, True)
    for (one_word, prune), moves in product(methods, ("orthogonal", "boggle")):
        rules = replace(trace.rules, directions=Rules.preset(moves).directions)
        if trace.one_word:  # which applied no shortest length
            rules = replace(rules, min_length=0)
        same = one_word == trace.one_word and (one_word or prune == trace.prune)
        if not (same and rules.directions == trace.rules.directions):
            traces.append(record(rules, one_word=one_word, prune=prune))
    recorded = [each.to_json() for each in traces]
    return whole_page("learn", {"traces": recorded, "words": words, "step": step, "beside": beside})


def own_code_page(run: object) -> str:
    return whole_page("watch", run)
