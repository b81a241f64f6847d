"""The highest-scoring board: a hunt for it, a last look round, and if asked a proof."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import KW_ONLY, dataclass, replace
from time import monotonic
from typing import Literal

from wordgrid.lexicon import Words
from wordgrid.lexicon.word_list import WordList
from wordgrid.make.dice import DICE_NAMES, letter_pool
from wordgrid.make.optimize.breeding import random_board
from wordgrid.make.optimize.checkpoint import Checkpoint, Question
from wordgrid.make.optimize.constraints import Constraints
from wordgrid.make.optimize.hunt import Hunt
from wordgrid.make.optimize.leaders import Leader
from wordgrid.make.optimize.polishing import polish
from wordgrid.make.optimize.proof.proving import Proof, ProofProgress
from wordgrid.make.optimize.runs import Job
from wordgrid.make.shapes import Shape, shape_option
from wordgrid.model.board import Board, BoardLike
from wordgrid.model.options import containing_option, scheduler_option, seed_option, workers_option
from wordgrid.model.rules import Rules, as_rules
from wordgrid.model.sizes import Size
from wordgrid.search.devices import Device, device_option, workers_for
from wordgrid.system.calls import spelled_out
from wordgrid.system.chance import SplitMix64, chosen_seed
from wordgrid.system.clock import UNLIMITED, Deadline
from wordgrid.system.errors import ClusterLost, InputError, SearchTimeout, quote, whole_number
from wordgrid.system.files import FilePath, blaming, reserving
from wordgrid.system.options import option
from wordgrid.system.parallel import Workers

Ending = Literal["target", "steps", "time", "proof", "interrupt", "cluster lost"]

_GOALS = "score", "words"
_USUAL_SECONDS = 60
_MOST_TOP = 1000
_LETTERS_IN_PROPORTION = 256
_SECONDS_TO_START = 0.3  # however short the time limit
_SECONDS_BETWEEN_SAVES = 1
_SHARE_FOR_POLISHING = 0.1  # of the time limit, and as many boards again as that of the steps
_MOST_SECONDS_FOR_POLISHING = 3
_STEPS_BEFORE_A_PROOF = 250  # times the cube of the free cells
_SLOW_STEPS_BEFORE_A_PROOF = 2
_STARTS_AGAIN = (
    "This checkpoint's proof was for other words or tiles than wordgrid now has, so it starts "
    "again from its best boards."
)


@dataclass(frozen=True)
class Optimum:
    """The best boards found. When the goal is words, each `score` is a number of words."""

    top: list[Leader]
    """The best first. With `at_least` it is every such board, and so perhaps none."""
    seed: int
    steps: int
    ending: Ending
    searches: int = 0
    """How many times the hunt began from random boards."""
    reached: int = 0
    """How many of those reached the best score."""
    progress: ProofProgress | None = None
    """How far the proof got, if one was asked for."""
    tiles: Sequence[str] = ()
    """The tiles that the proof tried on each free cell."""

    @property
    def proved(self) -> bool:
        """Whether no board scores more or, with `at_least`, whether `top` is complete."""
        return self.ending == "proof"

    @property
    def board(self) -> Board:
        return self._best.board

    @property
    def score(self) -> int:
        return self._best.score

    @property
    def _best(self) -> Leader:
        if not self.top:
            raise InputError("no board was found that scores so much")
        return self.top[0]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during `optimize`, which has saved its checkpoint. `best` is the result so far."""

    def __init__(self, best: Optimum) -> None:
        super().__init__()
        self.best = best


@dataclass(frozen=True, kw_only=True)
class OptimizeOptions:
    shape: Shape | str | None = shape_option()
    keep: BoardLike | None = None
    """A board whose `?` cells are free, and whose other tiles stay."""
    containing: str | Iterable[str] = containing_option()
    dice: str | None = option(
        None, "Only what these can show. own is the game's.", choices=DICE_NAMES
    )
    goal: str = option("score", "What to make as high as possible.", choices=_GOALS, flag="--for")
    prove: bool = option(False, "Go on until no better board can exist.")
    at_least: int | None = option(None, "Prove which boards have N or more.", "N")
    seed: int | None = seed_option()
    target: int | None = option(None, "Stop at this score, or this many words.", "N")
    steps: int | None = option(None, "Stop after trying this many boards.", "N")
    timeout: float | Literal["usual"] | None = option(
        "usual",
        "Stop after this long.",
        "SECONDS",
        usual="60, or no limit with --steps or --prove",
        takes=float,
    )
    top: int = option(10, "Boards to keep.", "N")
    checkpoint: FilePath | None = option(
        None, "Save progress here, and resume from it.", "FILE", takes=str
    )
    workers: int | None = workers_option()
    scheduler: str | None = scheduler_option()
    device: Device = device_option()

    @property
    def is_a_proof(self) -> bool:
        return self.prove or self.at_least is not None

    @property
    def seconds(self) -> float | None:
        """The time limit. By default `steps` has none, so as to give the same boards everywhere."""
        if self.timeout == "usual":
            return _USUAL_SECONDS if self.steps is None and not self.is_a_proof else None
        return self.timeout


@dataclass(frozen=True)
class OptimizeOrder(OptimizeOptions):
    size: Size | None = None
    words: Words | WordList = None
    rules: Rules | str = "boggle"
    _: KW_ONLY
    on_progress: Callable[[int, int], None] | None = None
    on_proof: Callable[[ProofProgress], None] | None = None
    on_note: Callable[[str], None] | None = None
    """It is told if a checkpoint's proof has to start again, or if memory is short."""


def optimize_to_order(order: OptimizeOrder) -> Optimum:
    """Search until `target` is reached, `steps` boards are tried, or time is up.

    Each of those is a normal end, and even the loss of a cluster leaves the best so far. Ctrl-C
    raises `Interrupted`, which holds it. The usual `timeout` is 60 s, or none with `steps` or a
    proof. `on_progress` gets the steps so far and the best score.

    With `prove`, it goes on until no better board can exist. With `at_least`, it lists every
    board of that score or more. The result's `proved` says whether it got to the end.

    >>> optimize("2x2", ["tea", "eat", "east", "tot"], seed=1, steps=1000).score
    3
    >>> optimize(keep="t?/??", words=["tea", "eat", "east", "tot"], prove=True).proved
    True
    """
    rules = as_rules(order.rules)
    workers = workers_for(order.device, order.workers, order.scheduler)
    if order.goal not in _GOALS:
        raise InputError(f"the goal must be score or words, not {quote(order.goal)}")
    if order.is_a_proof and order.target is not None:
        raise InputError("a proof goes on to the end, so leave out the target")
    listed = WordList.of(order.words)
    lexicon = listed.lexicon(rules)
    spelled = lexicon.under(rules)
    constraints = Constraints.asked_for(
        rules.counting_words() if order.goal == "words" else rules,
        spelled,
        listed.characters(),
        order.shape,
        order.size,
        _as_board(order.keep, rules),
        order.containing,
        order.dice,
    )
    constraints.require_room(Deadline(max(order.seconds or _USUAL_SECONDS, _SECONDS_TO_START)))
    job = _job_for(order.device)(
        constraints,
        spelled,
        _in_proportion(letter_pool(spelled, constraints.rules), constraints),
        whole_number("top", order.top, 1, _MOST_TOP),
        UNLIMITED if order.target is None else whole_number("target", order.target, 0, UNLIMITED),
        remote=order.scheduler is not None,
    )
    with reserving(order.checkpoint) if order.checkpoint else nullcontext():
        question = Question(constraints, lexicon, listed.words)
        return _Search(job, question, order).to_the_end(workers)


optimize = spelled_out("optimize", OptimizeOrder, optimize_to_order)


def _as_board(keep: BoardLike | None, rules: Rules) -> Board | None:
    if keep is None or isinstance(keep, Board):
        return keep
    if isinstance(keep, str):
        return Board.parse(keep, rules.language)
    return Board(keep, rules.language)


def _job_for(device: Device) -> type[Job]:
    if device == "cpu":
        return Job
    from wordgrid.make.optimize.cuda_runs import CudaJob

    return CudaJob


def _in_proportion(letters: list[str], constraints: Constraints) -> list[str]:
    """A few hundred tiles that stand for all the `letters`, since every run has to number them."""
    counts = Counter(letters)
    tiles = constraints.faces or sorted({*counts, *constraints.plain_further})
    fewer = []
    for tile in tiles:
        fewer += [tile] * (1 + _LETTERS_IN_PROPORTION * counts[tile] // len(letters))
    return fewer


class _Search:
    def __init__(self, job: Job, question: Question, order: OptimizeOrder) -> None:
        self.job, self.order = job, order
        self.key = question.key
        self.saved_at = monotonic()
        self.file = order.checkpoint
        self.deadline = Deadline(order.seconds)
        self.proof: Proof | None = None
        self.most_steps = (
            UNLIMITED if order.steps is None else whole_number("steps", order.steps, 1)
        )
        if order.is_a_proof:
            least = order.at_least
            least = None if least is None else whole_number("at_least", least, 0, UNLIMITED)
            self.proof = Proof(job.constraints, job.lexicon, least)
        try:
            with Deadline(max(self.deadline.left, _SECONDS_TO_START)).enclosing():
                saved = self._saved_or_new(question)
                self.hunt = Hunt(job, saved)
        except SearchTimeout:
            cause = f"the starting boards could not be scored in {order.seconds:g} s"
            raise SearchTimeout(cause) from None
        self.saved_proof = saved.proof  # which a mere hunt must not lose
        if order.checkpoint and self.proof and saved.proof:
            with blaming(order.checkpoint):
                goes_on = self.proof.resume(saved.proof)
            if not goes_on and order.on_note:
                order.on_note(_STARTS_AGAIN)
        self.save()

    def _saved_or_new(self, question: Question) -> Checkpoint:
        job, order = self.job, self.order
        if order.checkpoint and (saved := Checkpoint.read(order.checkpoint, question, order.seed)):
            return saved
        # With a board from the start, there is an answer however soon the search ends.
        seed = chosen_seed(order.seed)
        chance = SplitMix64(seed)
        tiles = random_board(job.shape, job.letters, chance)
        first = job.constraints.mended(tiles, job.letters, chance)
        return Checkpoint(self.key, seed, [first.tiles])

    def to_the_end(self, workers: Workers) -> Optimum:
        ending: Ending = "time"
        try:
            with suppress(SearchTimeout):
                ending = self._prove(self.proof, workers) if self.proof else self._find(workers)
        except KeyboardInterrupt:
            raise Interrupted(self._finish("interrupt")) from None
        except MemoryError:
            self.save()
            raise
        except ClusterLost:
            has_results = self.hunt.merged_steps or (self.proof and self.proof.units)
            if not has_results:
                raise
            ending = "cluster lost"
        return self._finish(ending)

    def _find(self, workers: Workers) -> Ending:
        ending: Ending = "time"
        hunt = self.hunt
        left = self.deadline.left
        spare = min(_SHARE_FOR_POLISHING * left, _MOST_SECONDS_FOR_POLISHING)
        with suppress(SearchTimeout):
            ending = hunt.pursue(workers, self.most_steps, Deadline(left - spare), self._look_up)
        if ending == "steps":
            # The same steps polish alike again, and more steps must not depend on this stop.
            self.save()
            self.file = None
        if ending != "target":
            hunt.leaders = hunt.latest()
            polish(hunt.leaders, self.job, int(_SHARE_FOR_POLISHING * hunt.steps), self.deadline)
        return ending

    def _prove(self, proof: Proof, workers: Workers) -> Ending:
        if proof.at_least is None:
            if not proof.is_begun:  # the higher the score to beat, the sooner a bound is below it
                free = len(self.job.shape.cells) - len(self.job.constraints.kept)
                share = (
                    _STEPS_BEFORE_A_PROOF if self.job.is_rescored else _SLOW_STEPS_BEFORE_A_PROOF
                )
                steps = self.order.steps or share * free**3
                self.hunt.pursue(workers, steps, self.deadline, self._look_up)
            proof.leaders.add(self.hunt.latest().ranked)
        workers, note = proof.within_memory(workers)
        if note and self.order.on_note:
            self.order.on_note(note)
        proof.pursue(workers, self.deadline, self._look_up)
        return "proof" if proof.is_complete else "time"

    def _look_up(self) -> None:
        """Report progress between results, and save now and then."""
        if self.proof and self.proof.is_begun:
            if self.order.on_proof:
                self.order.on_proof(self.proof.progress)
        elif self.order.on_progress:
            self.order.on_progress(self.hunt.steps, self.hunt.latest().best)
        if monotonic() > self.saved_at + _SECONDS_BETWEEN_SAVES:
            self.save()

    def save(self) -> None:
        if self.file:
            proof = self.proof.saved() if self.proof and self.proof.is_begun else self.saved_proof
            replace(self.hunt.checkpoint(self.key), proof=proof).save(self.file)
        self.saved_at = monotonic()

    def _finish(self, ending: Ending) -> Optimum:
        hunt, proof = self.hunt, self.proof
        if proof:
            hunt.leaders.add(proof.leaders.ranked)
        self.save()
        leaders = hunt.latest()
        bests = hunt.bests()
        if proof and proof.at_least is not None:
            top = proof.leaders.boards
        else:
            top = leaders.boards[: self.job.top]
        found = Optimum(
            top,
            hunt.population.seed,
            hunt.steps,
            ending,
            searches=len(bests),
            reached=bests.count(leaders.best),
        )
        return replace(found, progress=proof.progress, tiles=proof.space.tried) if proof else found
