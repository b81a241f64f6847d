"""The optimizer's unit of work: one annealing run, on any thread or machine."""

from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from threading import Event
from time import monotonic
from typing import ClassVar, NamedTuple

from wordgrid.lexicon import Lexicon
from wordgrid.make.optimize.anneal import Annealer, Schedule
from wordgrid.make.optimize.checkpoint import Position, run_length
from wordgrid.make.optimize.constraints import Constraints
from wordgrid.make.optimize.leaders import Leaders, ScoredTiles
from wordgrid.make.shapes import Shape
from wordgrid.model.rules import Rules
from wordgrid.search.scoring import Scorer
from wordgrid.search.solving import solve
from wordgrid.system.clock import Deadline

_WORK_AT_A_TIME = 16_384  # steps times the square of the cells, between looks at the clock
_SECONDS_BETWEEN_REPORTS = 0.1
_PATIENCE_PER_CELL = 16  # runs


class Run(NamedTuple):
    """One run to do. If it is cut short, it takes the same steps as a whole one until it stops."""

    number: int
    last_step: int
    seconds: float
    """The time that the search had left. A cluster's machines may disagree on the time of day."""
    position: Position
    floor: int
    """Boards that score less are not worth reporting."""


class RunReport(NamedTuple):
    number: int
    position: Position
    best: int
    """The score of `position.best`."""
    boards: list[ScoredTiles]


@dataclass
class Job:
    """What every run shares. A cluster's workers each get a copy."""

    group: ClassVar[int] = 1
    """How many runs are one unit of work."""
    ahead: ClassVar[int] = 32
    """How many runs can be under way at once."""

    constraints: Constraints
    lexicon: Lexicon
    letters: list[str]
    """What a cell may hold, each as often as it is to be tried."""
    top: int
    target: int
    remote: bool
    under_way: dict[int, RunReport] = field(default_factory=dict)
    """The latest report of each run on this machine, in case the search ends before they do."""
    end: float = inf
    """When to stop, by the local clock. A run that waited overstates it, so the least holds."""

    @property
    def shape(self) -> Shape:
        return self.constraints.shape

    @property
    def rules(self) -> Rules:
        return self.constraints.rules

    @cached_property
    def schedule(self) -> Schedule:
        """Warm enough to mend a bred board, and too cool to melt it."""
        return Schedule(run_length(len(self.shape.cells)), hot=0.45, cold=0.2)

    @property
    def patience(self) -> int:
        """How many runs may bring no better board before a pool is given up."""
        return _PATIENCE_PER_CELL * len(self.shape.cells)

    @cached_property
    def scorer(self) -> Scorer:
        return Scorer(self.lexicon, self.rules)

    @property
    def is_rescored(self) -> bool:
        """Whether a step scores only what has changed, which is fifty times as quick."""
        with self.scorer.engines() as engines:
            return engines.climber.rescorer is not None

    @cached_property
    def no_leaders(self) -> Leaders:
        return Leaders(self.constraints, self.top)

    def score(self, tiles: list[str]) -> int:
        return solve(self.shape.filled(tiles), self.lexicon, self.rules).score

    def __call__(self, runs: list[Run], stop: Event) -> list[RunReport]:
        self.end = min(self.end, monotonic() + runs[0].seconds)
        return self.anneal_group(runs, stop)

    def must_stop(self, stop: Event) -> bool:
        return stop.is_set() or monotonic() > self.end

    def anneal_group(self, runs: list[Run], stop: Event) -> list[RunReport]:
        return [self.anneal(run, stop) for run in runs]

    def anneal(self, run: Run, stop: Event) -> RunReport:
        with self.scorer.engines() as engines:
            annealer = Annealer(
                self.constraints,
                self.letters,
                engines,
                self.schedule,
                run.position,
                run.floor,
                Deadline(None, stop),
            )
            return self._to_the_end(run, annealer, stop)

    def _to_the_end(self, run: Run, annealer: Annealer, stop: Event) -> RunReport:
        at_a_time = max(1, _WORK_AT_A_TIME // len(self.shape.cells) ** 2)
        reported = monotonic()
        leaders = copy(self.no_leaders)
        leaders.add(annealer.take_noted())
        while annealer.step < run.last_step and annealer.best < self.target:
            if self.must_stop(stop):
                break
            annealer.advance(min(at_a_time, run.last_step - annealer.step), self.target)
            leaders.add(annealer.take_noted())
            annealer.floor = max(run.floor, leaders.floor)
            if monotonic() > reported + _SECONDS_BETWEEN_REPORTS:
                self._report(run, annealer, leaders)
                reported = monotonic()
        return self._report(run, annealer, leaders)

    def _report(self, run: Run, annealer: Annealer, leaders: Leaders) -> RunReport:
        report = RunReport(run.number, annealer.position(), annealer.best, leaders.ranked)
        if not self.remote:
            self.under_way[run.number] = report
        return report
