"""The hunt for the highest-scoring board: short annealing runs, merged in order."""

from collections.abc import Callable, Iterator
from copy import copy
from itertools import islice
from typing import Any, Literal

from wordgrid.make.optimize.checkpoint import Checkpoint, Position
from wordgrid.make.optimize.leaders import Leaders
from wordgrid.make.optimize.population import Population
from wordgrid.make.optimize.runs import Job, Run
from wordgrid.system.clock import Deadline
from wordgrid.system.parallel import Workers

_CLUSTER_GRACE_SECONDS = 0.4


class Hunt:
    def __init__(self, job: Job, saved: Checkpoint) -> None:
        self.job = job
        self.population = Population(job, saved)
        self.leaders = Leaders(job.constraints, max(job.top, len(saved.boards)))
        self.leaders.add((job.score(tiles), tiles) for tiles in saved.boards)

    def pursue(
        self, workers: Workers, most_steps: int, deadline: Deadline, meanwhile: Callable[[], None]
    ) -> Literal["target", "steps", "time"]:
        # Runs stop by themselves when time is up. A cluster's need a moment to send their boards.
        grace = _CLUSTER_GRACE_SECONDS if self.job.remote else 0
        patience = Deadline(deadline.left + grace)
        with workers.doing(self.job, patience=patience) as crew:
            runs = self._runs(most_steps, deadline)
            size = self.job.group
            groups = iter(lambda: list(islice(runs, size)), [])
            results = crew.map(groups, meanwhile=meanwhile, ahead=self.job.ahead // size)
            while self.leaders.best < self.job.target and (reports := next(results, None)):
                self.leaders.add(board for report in reports for board in report.boards)
                for report in reports:
                    self.job.under_way.pop(report.number, None)
                    self.population.merge(report)
                meanwhile()
        if self.leaders.best < self.job.target and self.merged_steps < most_steps:
            return "time"
        self.job.under_way.clear()  # which depend on timing
        return "target" if self.leaders.best >= self.job.target else "steps"

    def _runs(self, most_steps: int, deadline: Deadline) -> Iterator[Run]:
        length = self.job.schedule.steps
        steps = most_steps - self.population.earlier_steps
        for number in range(self.population.whole_runs, -(-steps // length)):
            position = self.population.positions.get(number)
            if deadline.passed or position is None:  # as it is after a run that was cut short
                return
            last_step = min(length, steps - number * length)
            yield Run(number, last_step, deadline.left, position, self.leaders.floor)

    @property
    def merged_steps(self) -> int:
        return self.population.steps(self.population.positions)

    # These count the unmerged runs too, which depend on timing and so stay out of the record.

    @property
    def steps(self) -> int:
        return self.population.steps(self._positions())

    def latest(self) -> Leaders:
        leaders = copy(self.leaders)
        leaders.add(
            board for report in list(self.job.under_way.values()) for board in report.boards
        )
        return leaders

    def bests(self) -> list[int]:
        """The best score of each search that began from random boards."""
        *earlier, last = self.population.bests
        unmerged = list(self.job.under_way.values())
        last = max([last, *(run.best for run in unmerged if run.number >= self.population.founded)])
        return [*earlier, last] if last >= 0 else earlier

    def checkpoint(self, question: dict[str, Any]) -> Checkpoint:
        boards = [tiles for _, tiles in self.latest().ranked]
        return self.population.checkpoint(question, boards, self._positions())

    def _positions(self) -> dict[int, Position]:
        reached = {report.number: report.position for report in list(self.job.under_way.values())}
        return self.population.positions | reached
