"""A whole proof: its units are shared out among the workers until none is left."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from threading import Event
from time import monotonic
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordgrid.lexicon import Lexicon
from wordgrid.make.optimize.constraints import Constraints
from wordgrid.make.optimize.leaders import Leaders, ScoredTiles
from wordgrid.make.optimize.proof import prover
from wordgrid.make.optimize.proof.space import Space
from wordgrid.make.optimize.proof.units import Part, halves, whole
from wordgrid.model.rules import Rules
from wordgrid.search.scoring import Scorer
from wordgrid.system.chance import SplitMix64
from wordgrid.system.clock import Deadline, roughly
from wordgrid.system.errors import InputError, plural
from wordgrid.system.limits import MAX_LISTED_BOARDS
from wordgrid.system.parallel import Workers, free_memory, worker_count

_FIRST_PARTS = 256  # They are taken in a random order, so that the early ones are a fair sample.
_UNITS_FOR_AN_ESTIMATE = 4
_NEARLY_SETTLED = 0.999
_SHARE_OF_FREE_MEMORY = 0.9
_FEWEST_TERMS = 1_000_000


class ProofProgress(NamedTuple):
    settled: float
    """The share of the work, by estimate. It is 1 only when the proof is complete."""
    seconds_left: float | None
    """The time to go at this run's pace. It is None until there is a pace to go by."""

    def in_words(self) -> str:
        percent = 100 * self.settled
        share = f"{int(percent)}%" if percent >= 1 else "less than 1%"
        if self.seconds_left is None:
            return f"{share} of the work is settled"
        return f"{share} of the work is settled, with roughly {roughly(self.seconds_left)} to go"


class Task(NamedTuple):
    part: Part
    least: int
    """The score that a board needs to be of interest."""


class Report(NamedTuple):
    boards: list[ScoredTiles]
    rest: list[Part]


@dataclass
class ProofJob:
    """What every unit shares. A cluster's workers each get a copy."""

    constraints: Constraints
    space: Space
    lexicon: Lexicon
    lists_all: bool
    """Whether every board is wanted. If not, each that is found raises the score to beat."""
    most_terms: int
    idle: list[prover.Prover] = field(default_factory=list)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.lexicon, self.constraints.rules)

    def __call__(self, task: Task, stop: Event) -> Report:
        deadline = Deadline(None, stop)
        least = task.least
        found: list[ScoredTiles] = []

        def judge(numbers: NDArray[np.int64]) -> int:
            nonlocal least
            boards = np.array(self.space.tiles, object)[numbers].tolist()
            for score, tiles in zip(self.scores(boards, deadline), boards, strict=True):
                if score >= least and self.constraints.allow(tiles):
                    found.append((score, tiles))
                    if not self.lists_all:
                        least = score + 1
            _refuse_too_many(len(found))
            return least

        try:
            own = self.idle.pop()
        except IndexError:
            own = prover.Prover(self.space, self.lexicon, self.most_terms)
        rest = own.advance(task.part, judge, deadline)
        self.idle.append(own)
        return Report(found if self.lists_all else found[-1:], rest)

    def scores(self, boards: list[list[str]], deadline: Deadline) -> list[int]:
        return self.constraints.shape.scores(boards, self.scorer, deadline)


class Proof:
    """A proof that no board beats `leaders`' best or, with `at_least`, that it has them all."""

    def __init__(self, constraints: Constraints, lexicon: Lexicon, at_least: int | None) -> None:
        lexicon = _as_it_is_matched(lexicon, constraints.rules)
        self.space = Space(constraints, lexicon)
        self.at_least = at_least
        self.job = ProofJob(
            constraints, self.space, lexicon, at_least is not None, prover.MOST_TERMS
        )
        self.leaders = Leaders(constraints, 1 if at_least is None else MAX_LISTED_BOARDS + 1)
        self.waiting = [Part(whole(self.space), 1)]
        self.under_way: list[Part] = []
        self.is_begun = False
        # These three are what this run has done, and give its pace.
        self.units = 0
        self.share = 0.0
        self.seconds = 0.0

    @property
    def is_complete(self) -> bool:
        return not self.waiting and not self.under_way

    @property
    def progress(self) -> ProofProgress:
        left = sum(part.share for part in (*self.waiting, *self.under_way))
        has_a_pace = self.units >= _UNITS_FOR_AN_ESTIMATE and self.share > 0
        settled = 1.0 if self.is_complete else min(max(0.0, 1 - left), _NEARLY_SETTLED)
        return ProofProgress(settled, left * self.seconds / self.share if has_a_pace else None)

    def within_memory(self, workers: Workers) -> tuple[Workers, str]:
        """Unless they were chosen, as many threads as the free memory holds, and a note if few.

        If it will not hold even one, the units are made smaller.
        """
        if workers.scheduler is not None or workers.threads is not None:
            return workers, ""
        free, cores = free_memory(), worker_count(None)
        terms = int(_SHARE_OF_FREE_MEMORY * free / prover.BYTES_PER_TERM)
        if terms >= cores * self.job.most_terms:
            return workers, ""
        threads = max(1, terms // self.job.most_terms)
        self.job.most_terms = min(self.job.most_terms, max(terms, _FEWEST_TERMS))
        used = plural(threads, "thread")
        return Workers(threads), f"The proof uses {used}, as only {free / 1e9:.1f} GB is free."

    def pursue(self, workers: Workers, deadline: Deadline, meanwhile: Callable[[], None]) -> None:
        """Work through the parts. Call it only once.

        If the deadline or Ctrl-C ends it, the parts under way stay unsettled.
        """
        if not self.is_begun:
            self.waiting = self.first_parts(deadline)
            self.is_begun = True
        start = monotonic()
        with workers.doing(self.job, patience=deadline) as crew:
            for task, (boards, rest) in crew.as_done(self._next_task, meanwhile):
                # In this order, Ctrl-C between two lines may repeat some work, but skips none.
                self.leaders.add(boards)
                self.waiting += rest
                self.under_way.remove(task.part)
                _refuse_too_many(len(self.leaders.ranked))
                self.units += 1
                self.seconds = monotonic() - start
                self.share += task.part.share * _settled_share(task.part, rest)

    def first_parts(self, deadline: Deadline) -> list[Part]:
        gauge = prover.Gauge(self.space, self.job.most_terms)
        large = deque(self.waiting)
        fitting: list[Part] = []
        while large and len(large) + len(fitting) < _FIRST_PARTS:
            part = large.popleft()
            if gauge.fits(part.unit, deadline):
                fitting.append(part)
            else:
                large += halves(part, self.space)
        parts = SplitMix64(0).shuffled([*fitting, *large])
        return [Part(unit, 1 / len(parts)) for unit, _ in parts]

    def _next_task(self) -> Task | None:
        if not self.waiting:
            return None
        self.under_way.append(self.waiting[-1])
        least = self.leaders.best + 1 if self.at_least is None else self.at_least
        return Task(self.waiting.pop(), least)

    def saved(self) -> dict[str, Any]:
        return {
            "at_least": self.at_least,
            **self._coverage(),
            "boards": [tiles for _, tiles in self.leaders.ranked],
            "parts": [*self.waiting, *self.under_way],
        }

    def _coverage(self) -> dict[str, Any]:
        """A part that is settled is settled only for these words and these tiles."""
        space = self.space
        return {"words": self.job.lexicon.checksum, "tiles": space.tiles, "order": space.order}

    def resume(self, saved: dict[str, Any]) -> bool:
        """Go on from saved work. Return False, to start again, if it had other words or tiles."""
        if (least := saved["at_least"]) != self.at_least:
            theirs = "the best board" if least is None else f"all boards of at least {least:,}"
            raise InputError(
                f"this checkpoint's proof is of {theirs}. Ask that, or name a new file"
            )
        boards = list(filter(self.job.constraints.allow, saved["boards"]))
        scored = zip(self.job.scores(boards, Deadline(None)), boards, strict=True)
        self.leaders.add((score, tiles) for score, tiles in scored if score >= (least or 0))
        # A board that is not allowed may have set too high a score to beat.
        all_are_allowed = boards == saved["boards"]
        covers_the_same = self._coverage().items() <= saved.items()
        self.is_begun = all_are_allowed and covers_the_same
        if self.is_begun:
            self.waiting = [Part(tuple(map(tuple, unit)), share) for unit, share in saved["parts"]]
        return self.is_begun


def _as_it_is_matched(lexicon: Lexicon, rules: Rules) -> Lexicon:
    """A straight line spells `x-ray` as `xray`, and a bound must know that."""
    if rules.straight and not lexicon.graph.alphabet.isalnum():
        return Lexicon(filter(None, rules.spell_all(list(lexicon))), rules.language)
    return lexicon


def _settled_share(part: Part, rest: list[Part]) -> float:
    return max(0.0, 1 - sum(each.share / part.share for each in rest)) if part.share else 0


def _refuse_too_many(count: int) -> None:
    if count > MAX_LISTED_BOARDS:
        raise InputError(
            f"more than {MAX_LISTED_BOARDS:,} boards score that much. Ask for more points"
        )
