"""The hunt for the highest-scoring board: independent annealing runs, merged in order."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from copy import copy
from dataclasses import KW_ONLY, dataclass
from time import monotonic, time
from typing import Literal

from wordgrid.board import Board
from wordgrid.calls import spelled_out
from wordgrid.chance import SplitMix64, chosen_seed
from wordgrid.errors import ClusterLost, InputError, SearchTimeout, quote, whole_number
from wordgrid.files import FilePath
from wordgrid.lexicon import Words, as_given
from wordgrid.make.dice import letter_pool, shape_for
from wordgrid.make.optimize.checkpoint import Checkpoint, Position, Question
from wordgrid.make.optimize.leaders import Leader, Leaders
from wordgrid.make.optimize.runs import Job, Run, RunReport
from wordgrid.make.shapes import Shape, Size
from wordgrid.parallel import Workers
from wordgrid.rules import Rules, as_rules
from wordgrid.search.clock import UNLIMITED, Deadline

Ending = Literal["target", "steps", "time", "interrupt", "cluster lost"]

_CLUSTER_GRACE_SECONDS = 2
_SECONDS_BETWEEN_SAVES = 1


@dataclass(frozen=True)
class Optimum:
    """The best boards found. When the goal is words, each `score` is a number of words."""

    top: list[Leader]
    seed: int
    steps: int
    ending: Ending

    @property
    def board(self) -> Board:
        return self.top[0].board

    @property
    def score(self) -> int:
        return self.top[0].score


@dataclass(frozen=True)
class OptimizeOrder:
    size: Size | None = None
    words: Words = None
    rules: Rules | str = "boggle"
    _: KW_ONLY
    shape: Shape | str | None = None
    goal: str = "score"
    seed: int | None = None
    target: int | None = None
    steps: int | None = None
    timeout: float | None = 60
    top: int = 10
    checkpoint: FilePath | None = None
    workers: int | None = None
    scheduler: str | None = None
    on_progress: Callable[[int, int], None] | None = None


def optimize_to_order(order: OptimizeOrder) -> Optimum:
    """Search until `target` is reached, `steps` boards are tried, time is up, or Ctrl-C.

    Each of those is a normal end, and even the loss of a cluster leaves the best so far.
    `on_progress` gets the steps so far and the best score.

    >>> optimize("2x2", ["tea", "eat", "east", "tot"], seed=1, steps=1000).score
    3
    """
    rules, pool = as_rules(order.rules), Workers(order.workers, order.scheduler)
    if order.goal not in ("score", "words"):
        raise InputError(f"the goal must be score or words, not {quote(order.goal)}")
    lexicon = as_given(order.words, rules)
    job = Job(
        shape_for(rules, order.shape, order.size),
        lexicon.under(rules),
        rules.counting_words() if order.goal == "words" else rules,
        letter_pool(lexicon.under(rules), rules),
        whole_number("top", order.top, 1, 1000),
        UNLIMITED if order.target is None else whole_number("target", order.target, 0, UNLIMITED),
        remote=order.scheduler is not None,
    )
    most_steps = UNLIMITED if order.steps is None else whole_number("steps", order.steps, 1)
    question, deadline = Question(job.shape, job.rules, lexicon), Deadline(order.timeout)
    hunt = _Hunt(job, question, order.seed, order.checkpoint, deadline, order.on_progress)
    ending: Ending = "time"
    try:
        with suppress(SearchTimeout):
            ending = hunt.pursue(pool, most_steps)
    except KeyboardInterrupt:
        ending = "interrupt"
    except ClusterLost:
        if not hunt.steps(hunt.positions):
            raise
        ending = "cluster lost"
    return hunt.finish(ending)


optimize = spelled_out("optimize", OptimizeOrder, optimize_to_order)


class _Hunt:
    def __init__(
        self,
        job: Job,
        question: Question,
        seed: int | None,
        file: FilePath | None,
        deadline: Deadline,
        on_progress: Callable[[int, int], None] | None,
    ) -> None:
        self.job, self.file, self.deadline, self.on_progress = job, file, deadline, on_progress
        saved = Checkpoint.read(file, question, seed) if file else None
        if saved is None:
            # With a board from the start, there is an answer however soon the search ends.
            chance, letters = SplitMix64(seed := chosen_seed(seed)), job.letters
            saved = Checkpoint(
                question.key, seed, 0, {}, [[chance.choice(letters) for _ in job.shape.cells]]
            )
        self.key, self.seed = question.key, saved.seed
        self.whole_runs, self.positions = saved.runs, saved.positions
        self.leaders = Leaders(job.shape, job.rules, max(job.top, len(saved.boards)))
        self.leaders.add((job.score(tiles), tiles) for tiles in saved.boards)
        self.save()

    def pursue(self, pool: Workers, most_steps: int) -> Ending:
        with closing(pool.map(self.job, self.runs(most_steps), meanwhile=self.look_up)) as reports:
            while self.best < self.job.target and (report := next(reports, None)):
                self.merge(report)
                self.look_up()
        if self.best >= self.job.target:
            return "target"
        return "steps" if self.steps(self.positions) >= most_steps else "time"

    def runs(self, most_steps: int) -> Iterator[Run]:
        length = self.job.run_steps
        for number in range(self.whole_runs, -(-most_steps // length)):
            if self.deadline.passed:
                return
            last_step = min(length, most_steps - number * length)
            until = time() + self.deadline.left
            yield Run(number, self.seed, last_step, until, self.positions.get(number))

    def merge(self, report: RunReport) -> None:
        self.leaders.add(report.boards)
        self.job.under_way.pop(report.number, None)
        self.positions[report.number] = report.position
        if report.number == self.whole_runs and report.position.step >= self.job.run_steps:
            del self.positions[report.number]
            self.whole_runs += 1

    @property
    def best(self) -> int:
        return self.leaders.ranked[0][0]

    def steps(self, positions: dict[int, Position]) -> int:
        return self.whole_runs * self.job.run_steps + sum(each.step for each in positions.values())

    def latest(self) -> tuple[Leaders, dict[int, Position]]:
        """With the unmerged runs too, which depend on timing and so stay out of the record."""
        unmerged, leaders = list(self.job.under_way.values()), copy(self.leaders)
        leaders.add(board for report in unmerged for board in report.boards)
        return leaders, self.positions | {report.number: report.position for report in unmerged}

    def look_up(self) -> None:
        """Between results: report, save and mind the time."""
        if self.on_progress:
            leaders, positions = self.latest()
            self.on_progress(self.steps(positions), leaders.ranked[0][0])
        if monotonic() > self.saved_at + _SECONDS_BETWEEN_SAVES:
            self.save()
        # Runs stop by themselves when time is up. A cluster's need a moment to send their boards.
        if monotonic() > self.deadline.end + _CLUSTER_GRACE_SECONDS * self.job.remote:
            raise SearchTimeout

    def save(self) -> None:
        self.saved_at = monotonic()
        if self.file:
            leaders, positions = self.latest()
            boards = [tiles for _, tiles in leaders.ranked]
            Checkpoint(self.key, self.seed, self.whole_runs, positions, boards).save(self.file)

    def finish(self, ending: Ending) -> Optimum:
        self.save()
        exact = ending in ("target", "steps")
        leaders, positions = (self.leaders, self.positions) if exact else self.latest()
        return Optimum(leaders.boards[: self.job.top], self.seed, self.steps(positions), ending)
