"""The optimizer's unit of work: one annealing run, on any thread or machine."""

from dataclasses import dataclass, field
from functools import partial
from threading import Event
from time import time
from typing import NamedTuple

from wordgrid.chance import SplitMix64
from wordgrid.lexicon import Lexicon
from wordgrid.make.anneal import Annealer
from wordgrid.make.checkpoint import Position
from wordgrid.make.dice import letter_pool
from wordgrid.make.leaders import Scored
from wordgrid.make.shapes import Shape
from wordgrid.rules import Rules
from wordgrid.search.clock import Deadline
from wordgrid.search.frontier import Frontier
from wordgrid.search.slots import SlotTable
from wordgrid.search.solving import score_one


class Run(NamedTuple):
    """A run that is cut short takes the same steps as a whole one, and stops sooner."""

    number: int
    seed: int
    last_step: int
    until: float
    """By the wall clock, which a cluster's machines share."""
    position: Position | None


class Outcome(NamedTuple):
    number: int
    position: Position
    boards: list[Scored]


@dataclass
class Job:
    """What every run shares. A cluster's workers each get a copy."""

    shape: Shape
    lexicon: Lexicon
    rules: Rules
    top: int
    target: int
    remote: bool
    under_way: dict[int, Outcome] = field(default_factory=dict)
    """The latest from the runs on this machine, in case the search ends before they do."""

    @property
    def run_steps(self) -> int:
        return min(40 * len(self.shape.cells) ** 2, 1_000_000)

    def score(self, tiles: list[str], stop: Event | None = None) -> int:
        return score_one(self.shape.filled(tiles), self.lexicon, self.rules, Deadline(None, stop))

    def __call__(self, run: Run, stop: Event) -> Outcome:
        frontier = Frontier(self.lexicon.derived(SlotTable), self.rules)
        letters, slowly = letter_pool(self.lexicon), partial(self.score, stop=stop)
        seed = SplitMix64(SplitMix64(run.seed).next() + run.number).next()
        annealer = Annealer(
            self.shape, letters, frontier, slowly, seed, self.run_steps, 2 * self.top
        )
        if run.position and set(run.position.tiles) <= set(letters):
            annealer.resume(run.position)
        at_a_time, reported = max(1, 16_384 // len(self.shape.cells) ** 2), time()
        while annealer.step < run.last_step and annealer.best < self.target:
            if stop.is_set() or time() > run.until:
                break
            annealer.advance(min(at_a_time, run.last_step - annealer.step), self.target)
            if time() > reported + 0.1:
                self._outcome(run, annealer)
                reported = time()
        return self._outcome(run, annealer)

    def _outcome(self, run: Run, annealer: Annealer) -> Outcome:
        outcome = Outcome(run.number, annealer.position(), annealer.best_boards())
        if not self.remote:
            self.under_way[run.number] = outcome
        return outcome
