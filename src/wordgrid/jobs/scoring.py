"""The job of scoring many boards."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import WithWords, rules_option
from wordgrid.model.board import BoardLike
from wordgrid.model.options import scheduler_option, timeout_option, workers_option
from wordgrid.model.rules import Adjustments, Rules
from wordgrid.model.sizes import Size, parse_size
from wordgrid.reading.question import BatchReader
from wordgrid.search.counting import WordCounter
from wordgrid.search.devices import Device, device_option, workers_for
from wordgrid.search.engines.engine import Scores
from wordgrid.search.scoring import Scorer
from wordgrid.system.calls import fields_of
from wordgrid.system.errors import InputError, quote
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.jobs import replies

S = TypeVar("S", bound=Scorer)
GOALS = "score", "words"


class Bursts(NamedTuple):
    """Boards that arrive a few at a time. Each burst is scored before the next is asked for."""

    bursts: Iterable[Iterable[Iterable[BoardLike]]]
    noun: str
    """What an error calls one of them, before its number."""


@dataclass(frozen=True, kw_only=True)
class ScoreRequest(WithWords):
    boards: Iterable[BoardLike] | Bursts = ()
    rules: Rules | str | None = rules_option(None)
    size: Size | None = option(
        None, "Such as 4x5.", "ROWSxCOLUMNS", usual="each line's own, or a square", takes=str | None
    )
    goal: str = option("score", "What to give for each board.", choices=GOALS, flag="--for")
    workers: int | None = workers_option()
    scheduler: str | None = scheduler_option()
    device: Device = device_option()
    timeout: float | None = timeout_option()

    @property
    def board_size(self) -> tuple[int, int] | None:
        return None if self.size is None else parse_size(self.size)


class Scored(NamedTuple):
    batches: Iterator[Scores]
    """In order, as they are ready."""

    def to_array(self) -> Scores:
        return np.concatenate([np.zeros(0, np.int64), *self.batches])

    def to_json(self) -> "replies.Scores":
        return {"scores": self.to_array().tolist()}


def score(request: ScoreRequest, host: Host) -> Scored:
    """The score of each board, in order."""
    scorer = _scorer(Scorer, request, host)
    return Scored(_batches(scorer, request, host))


def word_counts(request: ScoreRequest, host: Host) -> Counter[str]:
    """For each word, how many of the boards have it."""
    counter = _scorer(WordCounter, request, host)
    deque(_batches(counter, request, host), maxlen=0)
    return counter.counts()


def _batches(scorer: Scorer, request: ScoreRequest, host: Host) -> Iterator[Scores]:
    workers = workers_for(request.device, request.workers, request.scheduler)
    boards = request.boards
    if isinstance(boards, str | bytes) or not isinstance(boards, Iterable):
        raise InputError(f"boards must be a list of boards, not {quote(boards)}")
    bursts, noun = boards if isinstance(boards, Bursts) else Bursts([[boards]], "board")
    return scorer.stream(bursts, workers, noun, host.say)


def _scorer(kind: type[S], request: ScoreRequest, host: Host) -> S:
    if request.goal not in GOALS:
        raise InputError(f"the goal must be score or words, not {quote(request.goal)}")
    chosen, size = request.chosen(host), request.board_size
    reader = BatchReader(
        replace(chosen.words, words=chosen.lexicon),  # so that a cluster is sent it only once
        chosen.rules,
        size,
        default_words=request.words is None,
        adjustments=None if request.rules else Adjustments(**fields_of(Adjustments, request)),
    )
    options = request.timeout, size, reader, request.device
    return kind(chosen.lexicon, chosen.rules, *options, counts_words=request.goal == "words")
