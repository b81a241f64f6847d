"""The visualizer as one file that needs no server."""

import base64
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from wordgrid.learn.trace import Trace, explain
from wordgrid.model.rules import Rules
from wordgrid.pages.files import IMPORT, imports_of, packed, static_text
from wordgrid.reading import Reading

_STYLES = re.compile(r'<link rel="stylesheet" href="static/([\w.]+)">')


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
    return _whole_page(
        "learn", {"traces": recorded, "words": words, "step": step, "beside": beside}
    )


def own_code_page(run: object) -> str:
    return _whole_page("watch", run)


def _whole_page(name: str, recorded: object) -> str:
    imports = json.dumps({"imports": dict(sorted(_modules(f"{name}.js").items()))})
    page = re.sub("<nav.*?</nav>", "", static_text(f"{name}.html"), flags=re.DOTALL)
    page = _STYLES.sub(lambda link: f"<style>{static_text(link[1])}</style>", page)
    page = page.replace("static/icon.svg", _data_url("image/svg+xml", static_text("icon.svg")))
    return page.replace(
        f'<script type="module" src="static/{name}.js"></script>',
        f'<script type="importmap">{imports}</script>'
        f'<script type="text/plain" id="recorded">{packed(recorded)}</script>'
        f'<script type="module">import "{name}.js";</script>',
    )


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"


def _modules(name: str) -> dict[str, str]:
    """A module and all that it imports, by name. A data URL can import only by name."""
    source = static_text(name)
    modules = {name: _data_url("text/javascript", IMPORT.sub(r'from "\1"', source))}
    for imported in imports_of(name):
        modules |= _modules(imported)
    return modules
