"""The scores of many boards, in order, on every core."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from operator import length_hint
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordgrid.board import Board, BoardLike
from wordgrid.errors import Failure, InputError, quote
from wordgrid.lexicon import Lexicon, Words, as_lexicon, sample
from wordgrid.parallel import Workers
from wordgrid.reading import as_rows
from wordgrid.rows import Row
from wordgrid.rules import Rules, as_rules
from wordgrid.search.batch import Batch
from wordgrid.search.clock import SLICE, Deadline, checked_timeout
from wordgrid.search.frontier import Frontier
from wordgrid.search.slots import SlotTable
from wordgrid.search.solving import score_one

Scores = NDArray[np.int64]

_LONGEST_SMALL_BOARD = 400  # characters; longer text goes straight to the sweep
_CHUNKS_PER_TASK = 64  # on a cluster, where each task costs milliseconds
_CHUNK_WEIGHT = 1 << 18  # a thousand 4×4 boards


def score_boards(
    boards: Iterable[BoardLike],
    words: Words = None,
    rules: Rules | str = "boggle",
    workers: int | None = None,
    *,
    timeout: float | None = None,
    scheduler: str | None = None,
) -> Scores:
    """The score of each board, in order. `timeout` is for each board; `workers=None` is every core.

    With the address of a Dask `scheduler`, the work goes to its cluster.

    >>> score_boards(["ca/ts", "dog/xxx"], ["cat", "cats", "dog"]).tolist()
    [2, 1]
    """
    rules = as_rules(rules)
    scorer = Scorer(as_lexicon(words, rules), rules, timeout)
    return np.concatenate(
        [np.zeros(0, np.int64), *scorer.stream(boards, Workers(workers, scheduler))]
    )


class Scored(NamedTuple):
    """A chunk's scores, up to the board at which `failure`, if any, stopped them."""

    scores: Scores
    failure: Failure | None = None


@dataclass
class Scorer:
    """Scores chunks of boards under one lexicon and one set of rules, from any thread."""

    lexicon: Lexicon
    rules: Rules
    timeout: float | None = None
    _idle: list[Batch] = field(default_factory=list, init=False, repr=False)

    def __post_init__(self) -> None:
        self.rules = self.rules.suited_to("", sample(self.lexicon))
        self.lexicon = self.lexicon.under(self.rules)
        checked_timeout(self.timeout)

    def stream(
        self, boards: Iterable[BoardLike], workers: Workers, noun: str = "board"
    ) -> Iterator[Scores]:
        """Scores as they are ready. All those before a bad board come before its error."""
        if isinstance(boards, str | bytes) or not isinstance(boards, Iterable):
            raise InputError(f"boards must be a list of boards, not {quote(boards)}")
        count = 0
        with closing(workers.map(self.score, _chunks(boards), bundle=_CHUNKS_PER_TASK)) as results:
            for scores, failure in results:
                yield scores
                count += len(scores)
                if failure:
                    raise failure.of_item(f"{noun} {count + 1}")

    def score(self, boards: Sequence[BoardLike], stop: Event | None = None) -> Scored:
        return self._score(boards, lambda: Deadline(self.timeout, stop))

    def within(self, boards: Sequence[BoardLike], deadline: Deadline) -> Scores:
        """All the scores by one deadline, or an exception."""
        scores, failure = self._score(boards, lambda: deadline)
        if failure:
            raise failure.of_item(f"board {len(scores) + 1}")
        return scores

    def _score(self, boards: Sequence[BoardLike], deadline: Callable[[], Deadline]) -> Scored:
        """`deadline` is asked once for each board that the frontier does not settle."""
        if self.rules.straight:
            return self._one_by_one(boards, {}, np.full(len(boards), -1), deadline)
        stop = deadline().stop
        try:
            batch = self._idle.pop()
        except IndexError:
            batch = Batch(Frontier(self.lexicon.derived(SlotTable), self.rules))
        boards = list(boards)
        parsed: dict[int, Sequence[Row]] = {}  # rows may be an iterator, and not readable twice
        for position in batch.read(boards):
            Deadline(None, stop).check()
            board = boards[position]
            if isinstance(board, str) and len(board) > _LONGEST_SMALL_BOARD:
                continue
            if isinstance(board, Board):
                batch.add_rows(position, board.rows)
                continue
            try:
                parsed[position] = rows = as_rows(board, self.rules.language)
            except InputError:
                break  # it stays unscored, and is reported in its turn
            batch.add_rows(position, [row.tiles for row in rows])
        while batch.advance(16 * SLICE):
            Deadline(None, stop).check()
        scores = batch.score_array
        self._idle.append(batch)
        return self._one_by_one(boards, parsed, scores, deadline)

    def _one_by_one(
        self,
        boards: Sequence[BoardLike],
        parsed: dict[int, Sequence[Row]],
        scores: Scores,
        deadline: Callable[[], Deadline],
    ) -> Scored:
        """Fill in the scores that are still negative."""
        for position in np.flatnonzero(scores < 0).tolist():
            try:
                board, language = boards[position], self.rules.language
                if not isinstance(board, Board):
                    board = Board.from_rows(
                        parsed.get(position) or as_rows(board, language), language
                    )
                scores[position] = score_one(board, self.lexicon, self.rules, deadline())
            except Failure as error:
                return Scored(scores[:position], error)
        return Scored(scores)


def _chunks(boards: Iterable[BoardLike]) -> Iterator[list[BoardLike]]:
    """Lists of boards that take some milliseconds each.

    Weighing every board would slow the small ones, so one speaks for the few that follow it.
    """
    remaining, room = iter(boards), _CHUNK_WEIGHT
    chunk: list[BoardLike] = []
    for board in remaining:
        weight = max(_size(board), 16) ** 2
        alike = [board, *islice(remaining, min(31, room // weight))]
        chunk += alike
        room -= weight * len(alike)
        if room <= 0:
            yield chunk
            chunk, room = [], _CHUNK_WEIGHT
    if chunk:
        yield chunk


def _size(board: BoardLike) -> int:
    """Roughly its number of cells."""
    if isinstance(board, Board):
        return board.height * board.width
    return length_hint(board) ** (1 if isinstance(board, str) else 2)
