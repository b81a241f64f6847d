"""The order of the optimizer's runs, and the pool of good boards from which they start.

A run is bred when the one `Job.ahead` places before it is merged. That many can thus be under way
at once, yet no run depends on which of them finishes first.
"""

from typing import Any

from wordgrid.make.optimize.breeding import Breeder
from wordgrid.make.optimize.checkpoint import Checkpoint, Position
from wordgrid.make.optimize.leaders import Leaders
from wordgrid.make.optimize.runs import Job, RunReport
from wordgrid.system.chance import SplitMix64

POOL_SIZE = 32
_STUCK_AFTER = 0.25  # of a pool's patience


class Population:
    def __init__(self, job: Job, saved: Checkpoint) -> None:
        self.job = job
        self.seed = saved.seed
        self.earlier_steps = saved.earlier_steps
        self.whole_runs = saved.runs
        self.founded = saved.founded
        """The number of this pool's first run."""
        self.improved = saved.improved
        """The number of the last run that raised this pool's best score."""
        self.pool = Leaders(job.constraints, POOL_SIZE)
        self.pool.add((job.score(tiles), tiles) for tiles in saved.pool)
        self.bests = list(saved.bests) or [self.pool.best]
        """The best score of each pool so far. The last is this pool's."""
        self.positions = dict(saved.positions)
        for number in range(self.whole_runs, self.whole_runs + job.ahead):
            self._breed(number)

    def merge(self, report: RunReport) -> None:
        self.positions[report.number] = report.position
        if report.number >= self.founded:
            self.bests[-1] = max(self.bests[-1], report.best)
        is_next = report.number == self.whole_runs
        is_finished = report.position.step >= self.job.schedule.steps
        if not (is_next and is_finished):
            return
        del self.positions[report.number]
        self.whole_runs += 1
        if report.number >= self.founded:
            if report.best > self.pool.best:
                self.improved = report.number
            self.pool.add([(report.best, report.position.best)])
        if report.number >= self.improved + self.job.patience:
            # The pool is given up. The runs that were already bred from it stay out of the next.
            self.pool.ranked = []
            self.bests.append(-1)
            self.founded = self.improved = report.number + self.job.ahead
        self._breed(report.number + self.job.ahead)

    def steps(self, positions: dict[int, Position]) -> int:
        whole = self.earlier_steps + self.whole_runs * self.job.schedule.steps
        return whole + sum(position.step for position in positions.values())

    def checkpoint(
        self, question: dict[str, Any], boards: list[list[str]], positions: dict[int, Position]
    ) -> Checkpoint:
        return Checkpoint(
            question,
            self.seed,
            boards,
            [tiles for _, tiles in self.pool.ranked],
            self.whole_runs,
            positions,
            self.founded,
            self.improved,
            self.earlier_steps,
            self.bests,
        )

    def _breed(self, number: int) -> None:
        if number in self.positions:  # from a checkpoint
            return
        chance = SplitMix64(SplitMix64(SplitMix64(self.seed).next() + number).next())
        runs_without_gain = number - self.job.ahead - self.improved
        is_stuck = runs_without_gain > _STUCK_AFTER * self.job.patience
        child, left_alone = Breeder(self.pool, self.job.letters, chance).child(is_stuck)
        tiles, planted = self.job.constraints.mended(child, self.job.letters, chance)
        self.positions[number] = Position(
            0, chance.state, tiles, tiles, tuple(sorted({*planted, *left_alone}))
        )
