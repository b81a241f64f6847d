"""The hunt for the highest-scoring board: independent annealing runs, merged in order."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import asdict, dataclass, field
from functools import partial
from threading import Event
from time import monotonic
from typing import Any, Literal, NamedTuple

from wordgrid.board import Board
from wordgrid.chance import SplitMix64, chosen_seed
from wordgrid.errors import InputError, SearchTimeout, quote, whole_number
from wordgrid.files import FilePath
from wordgrid.lexicon import Lexicon, Words, as_lexicon
from wordgrid.make.anneal import Annealer
from wordgrid.make.checkpoint import Checkpoint
from wordgrid.make.dice import letter_pool, usual_size
from wordgrid.make.leaders import Leader, Leaders, Scored
from wordgrid.make.shapes import Shape, Size, as_shape
from wordgrid.parallel import Workers
from wordgrid.rules import Rules, as_rules
from wordgrid.search.clock import UNLIMITED, Deadline
from wordgrid.search.frontier import Frontier
from wordgrid.search.slots import SlotTable
from wordgrid.search.solving import score_one

Ending = Literal["target", "steps", "time", "interrupt"]

_STEPS_PER_SLICE = 64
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


def optimize(
    size: Size | None = None,
    words: Words = None,
    rules: Rules | str = "boggle",
    *,
    shape: Shape | str | None = None,
    goal: str = "score",
    seed: int | None = None,
    target: int | None = None,
    steps: int | None = None,
    timeout: float | None = 60,
    top: int = 10,
    checkpoint: FilePath | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    on_progress: Callable[[int, int], None] | None = None,
) -> Optimum:
    """Search until `target` is reached, `steps` boards are tried, time is up, or Ctrl-C.

    Each of those is a normal end. `on_progress` gets the steps so far and the best score.

    >>> optimize("2x2", ["tea", "eat", "east", "tot"], seed=1, steps=1000).score
    3
    """
    rules, pool = as_rules(rules), Workers(workers, scheduler)
    if goal not in ("score", "words"):
        raise InputError(f"the goal must be score or words, not {quote(goal)}")
    job = _Job(
        as_shape(shape, size, usual_size(rules, shape)),
        as_lexicon(words).under(rules),
        rules.counting_words() if goal == "words" else rules,
        whole_number("top", top, 1, 1000),
        UNLIMITED if target is None else whole_number("target", target, 0, UNLIMITED),
        remote=scheduler is not None,
    )
    most_steps = UNLIMITED if steps is None else whole_number("steps", steps, 1)
    hunt = _Hunt(job, seed, checkpoint, Deadline(timeout), on_progress)
    ending: Ending = "time"
    try:
        with suppress(SearchTimeout):
            ending = hunt.pursue(pool, most_steps)
    except KeyboardInterrupt:
        ending = "interrupt"
    return hunt.finish(ending)


class _Run(NamedTuple):
    seed: int
    steps: int
    """A run that is cut short takes the same steps as a whole one, and stops sooner."""


class _Outcome(NamedTuple):
    steps: int
    boards: list[Scored]


@dataclass
class _Job:
    """What every run shares. A cluster's workers each get a copy."""

    shape: Shape
    lexicon: Lexicon
    rules: Rules
    top: int
    target: int
    remote: bool
    under_way: dict[int, _Outcome] = field(default_factory=dict)
    """The runs on this machine that have not been merged, in case the search ends first."""

    @property
    def run_steps(self) -> int:
        return min(40 * len(self.shape.cells) ** 2, 1_000_000)

    def score(self, tiles: list[str], stop: Event | None = None) -> int:
        return score_one(self.shape.filled(tiles), self.lexicon, self.rules, Deadline(None, stop))

    def __call__(self, run: _Run, stop: Event) -> _Outcome:
        frontier = Frontier(self.lexicon.derived(SlotTable), self.rules)
        letters, slowly = letter_pool(self.lexicon), partial(self.score, stop=stop)
        annealer = Annealer(
            self.shape, letters, frontier, slowly, run.seed, self.run_steps, 2 * self.top
        )
        published = 0.0
        while annealer.step < run.steps and annealer.best < self.target and not stop.is_set():
            with suppress(SearchTimeout):  # only `stop` can cause it
                annealer.advance(min(_STEPS_PER_SLICE, run.steps - annealer.step), self.target)
            if monotonic() > published + 0.1:
                self.under_way[run.seed] = _Outcome(annealer.step, annealer.best_boards())
                published = monotonic()
        outcome = self.under_way[run.seed] = _Outcome(annealer.step, annealer.best_boards())
        if self.remote:
            self.under_way.clear()  # nobody there will merge them
        return outcome


class _Hunt:
    def __init__(
        self,
        job: _Job,
        seed: int | None,
        file: FilePath | None,
        deadline: Deadline,
        on_progress: Callable[[int, int], None] | None,
    ) -> None:
        self.job, self.file, self.deadline, self.on_progress = job, file, deadline, on_progress
        self.leaders = Leaders(job.shape, job.rules, job.top)
        self.question: dict[str, Any] = {
            "shape": asdict(job.shape),
            "set of rules or goal": asdict(job.rules),
            "word list": job.lexicon.checksum,
        }
        saved = Checkpoint.read(file, self.question, seed) if file else None
        self.seed = saved.seed if saved else chosen_seed(seed)
        self.whole_runs = saved.runs if saved else 0
        self.steps = self.whole_runs * job.run_steps
        # With a board from the start, there is an answer however soon the search ends.
        chance, letters = SplitMix64(self.seed), letter_pool(job.lexicon)
        boards = saved.boards if saved else [[chance.choice(letters) for _ in job.shape.cells]]
        self.leaders.add((job.score(tiles), tiles) for tiles in boards)
        self.save()

    def pursue(self, pool: Workers, most_steps: int) -> Ending:
        if self.best >= self.job.target:
            return "target"
        with closing(pool.map(self.job, self.runs(most_steps), meanwhile=self.look_up)) as outcomes:
            for outcome in outcomes:
                self.leaders.add(outcome.boards)
                self.job.under_way.pop(self.seed_of(self.whole_runs), None)
                self.steps += outcome.steps
                self.whole_runs += outcome.steps == self.job.run_steps
                if self.best >= self.job.target:
                    return "target"
                self.look_up()
        return "steps"

    def runs(self, most_steps: int) -> Iterator[_Run]:
        length = self.job.run_steps
        for number in range(self.whole_runs, -(-most_steps // length)):
            yield _Run(self.seed_of(number), min(length, most_steps - number * length))

    def seed_of(self, run: int) -> int:
        return SplitMix64(SplitMix64(self.seed).next() + run).next()

    @property
    def best(self) -> int:
        return self.leaders.ranked[0][0]

    def look_up(self) -> None:
        """Between results: report, save and mind the time."""
        if self.on_progress:
            unmerged = list(self.job.under_way.values())
            scores = (score for outcome in unmerged for score, _ in outcome.boards)
            self.on_progress(self.steps + sum(o.steps for o in unmerged), max([self.best, *scores]))
        if monotonic() > self.saved_at + _SECONDS_BETWEEN_SAVES:
            self.save()
        self.deadline.check()

    def save(self) -> None:
        self.saved_at = monotonic()
        if self.file:
            boards = [tiles for _, tiles in self.leaders.ranked]
            Checkpoint(self.question, self.seed, self.whole_runs, boards).save(self.file)

    def finish(self, ending: Ending) -> Optimum:
        # After a target or a count of steps, how far the other runs got must not matter.
        if ending in ("time", "interrupt"):
            for outcome in self.job.under_way.values():
                self.leaders.add(outcome.boards)
                self.steps += outcome.steps
        self.save()
        return Optimum(self.leaders.boards, self.seed, self.steps, ending)
