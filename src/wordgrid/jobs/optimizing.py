"""The job of finding the best boards, with both the points and the words of each."""

from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic
from typing import NamedTuple

from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import WithWords
from wordgrid.make.optimize.optimizing import (
    Interrupted,
    OptimizeOptions,
    OptimizeOrder,
    Optimum,
    optimize_to_order,
)
from wordgrid.make.optimize.proof.proving import ProofProgress
from wordgrid.model.board import Board
from wordgrid.model.options import size_option
from wordgrid.model.sizes import Size
from wordgrid.reading.question import ChosenWords
from wordgrid.search.scoring import Scorer
from wordgrid.system.calls import fields_of
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import SearchTimeout, plural

_SECONDS_TO_COUNT = 0.3  # once the search has been stopped


@dataclass(frozen=True, kw_only=True)
class OptimizeRequest(WithWords, OptimizeOptions):
    size: Size | None = size_option("the game's own")


class Ranked(NamedTuple):
    """The figure that was not the goal is None if there was no time to count it."""

    board: Board
    score: int | None
    words: int | None


class Optimized(NamedTuple):
    request: OptimizeRequest
    chosen: ChosenWords
    found: Optimum
    top: list[Ranked]

    def to_json(self) -> dict[str, object]:
        found, rules = self.found, self.chosen.rules
        top = [each._asdict() | {"board": each.board.map(rules.played).rows} for each in self.top]
        reply = {
            **(top[0] if top else dict.fromkeys(Ranked._fields)),
            "rules": rules.name,
            "for": self.request.goal,
            "seed": found.seed,
            "steps": found.steps,
            "ending": found.ending,
            "searches": found.searches,
            "reached": found.reached,
            "proved": found.proved,
        }
        if found.progress:
            reply |= {**found.progress._asdict(), "tiles": found.tiles}
        return reply | {"top": top}


def optimize(request: OptimizeRequest, host: Host) -> Optimized:
    """The best boards so far, however the search ends. Even Ctrl-C is only an `ending`."""
    chosen, deadline = request.chosen(host), Deadline(request.seconds)
    order = OptimizeOrder(
        request.size, chosen.words, chosen.rules, **fields_of(OptimizeOptions, request)
    )
    try:
        found = _showing_progress(order, host)
        left = deadline.left
    except Interrupted as interrupted:
        found, left = interrupted.best, 0
    top = _with_both_figures(found, request.goal, chosen, Deadline(left + _SECONDS_TO_COUNT))
    return Optimized(request, chosen, found, top)


def _showing_progress(order: OptimizeOrder, host: Host) -> Optimum:
    start = monotonic()
    with host.progress(1 if order.is_a_proof else order.steps or order.seconds) as report:

        def on_progress(tried: int, best: int) -> None:
            done = tried if order.steps else monotonic() - start
            report(0 if order.is_a_proof else done, f"best {best:,} of {plural(tried, 'board')}")

        def on_proof(so_far: ProofProgress) -> None:
            report(so_far.settled, so_far.in_words())

        return optimize_to_order(
            replace(order, on_progress=on_progress, on_proof=on_proof, on_note=host.say)
        )


def _with_both_figures(
    found: Optimum, goal: str, chosen: ChosenWords, deadline: Deadline
) -> list[Ranked]:
    rules = chosen.rules
    scorer = Scorer(chosen.lexicon, rules if goal == "words" else rules.counting_words())
    others: dict[Board, int] = {}
    with suppress(SearchTimeout):
        for board, _ in found.top:
            others[board] = int(scorer.within([board], deadline)[0])
            deadline.check()
    if goal == "words":
        return [Ranked(board, others.get(board), words) for board, words in found.top]
    return [Ranked(board, score, others.get(board)) for board, score in found.top]
