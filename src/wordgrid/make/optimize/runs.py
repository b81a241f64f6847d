"""The optimizer's unit of work: one annealing run, on any thread or machine."""

from dataclasses import dataclass, field
from threading import Event
from time import time
from typing import NamedTuple

from wordgrid.chance import SplitMix64
from wordgrid.lexicon import Lexicon
from wordgrid.make.optimize.anneal import Annealer
from wordgrid.make.optimize.checkpoint import Position
from wordgrid.make.optimize.leaders import ScoredTiles
from wordgrid.make.shapes import Shape
from wordgrid.rules import Rules
from wordgrid.search.clock import Deadline
from wordgrid.search.engines.selector import Selector
from wordgrid.search.solving import solve


class Run(NamedTuple):
    """A run that is cut short takes the same steps as a whole one, and stops sooner."""

    number: int
    seed: int
    last_step: int
    until: float
    """By the wall clock, which a cluster's machines share."""
    position: Position | None


class RunReport(NamedTuple):
    number: int
    position: Position
    boards: list[ScoredTiles]


@dataclass
class Job:
    """What every run shares. A cluster's workers each get a copy."""

    shape: Shape
    lexicon: Lexicon
    rules: Rules
    letters: list[str]
    """What a cell may hold, each as often as it is to be tried."""
    top: int
    target: int
    remote: bool
    under_way: dict[int, RunReport] = field(default_factory=dict)
    """The latest from the runs on this machine, in case the search ends before they do."""

    @property
    def run_steps(self) -> int:
        return min(40 * len(self.shape.cells) ** 2, 1_000_000)

    def score(self, tiles: list[str]) -> int:
        return solve(self.shape.filled(tiles), self.lexicon, self.rules).score

    def __call__(self, run: Run, stop: Event) -> RunReport:
        selector, letters = Selector(self.lexicon, self.rules), self.letters
        seed = SplitMix64(SplitMix64(run.seed).next() + run.number).next()
        annealer = Annealer(
            self.shape, letters, selector, Deadline(None, stop), seed, self.run_steps, 2 * self.top
        )
        if run.position and set(run.position.tiles) <= set(letters):
            annealer.resume(run.position)
        at_a_time, reported = max(1, 16_384 // len(self.shape.cells) ** 2), time()
        while annealer.step < run.last_step and annealer.best < self.target:
            if stop.is_set() or time() > run.until:
                break
            annealer.advance(min(at_a_time, run.last_step - annealer.step), self.target)
            if time() > reported + 0.1:
                self._report(run, annealer)
                reported = time()
        return self._report(run, annealer)

    def _report(self, run: Run, annealer: Annealer) -> RunReport:
        report = RunReport(run.number, annealer.position(), annealer.best_boards())
        if not self.remote:
            self.under_way[run.number] = report
        return report
