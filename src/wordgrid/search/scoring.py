"""The scores of many boards, in order, on every core."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from threading import Event
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordgrid.board import Board, BoardLike, as_board
from wordgrid.errors import Failure, InputError, quote
from wordgrid.lexicon import Lexicon, Words, as_lexicon
from wordgrid.parallel import ordered_map
from wordgrid.rules import Rules, as_rules
from wordgrid.search.batch import Batch
from wordgrid.search.clock import SLICE, Deadline, checked_timeout
from wordgrid.search.frontier import Frontier
from wordgrid.search.slots import SlotTable
from wordgrid.search.solving import score_one

Scores = NDArray[np.int64]


def score_boards(
    boards: Iterable[BoardLike],
    words: Words = None,
    rules: Rules | str = "boggle",
    workers: int | None = None,
    *,
    timeout: float | None = None,
) -> Scores:
    """The score of each board, in order. `timeout` is for each board; `workers=None` is every core.

    >>> score_boards(["ca/ts", "dog/xxx"], ["cat", "cats", "dog"]).tolist()
    [2, 1]
    """
    scorer = Scorer(as_lexicon(words), as_rules(rules), timeout)
    return np.concatenate([np.zeros(0, np.int64), *scorer.stream(boards, workers)])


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
        self.lexicon = self.lexicon.under(self.rules)
        checked_timeout(self.timeout)

    def stream(
        self, boards: Iterable[BoardLike], workers: int | None = None, noun: str = "board"
    ) -> Iterator[Scores]:
        """Scores as they are ready. All those before a bad board come before its error."""
        if isinstance(boards, str | bytes) or not isinstance(boards, Iterable):
            raise InputError(f"boards must be a list of boards, not {quote(boards)}")
        count = 0
        with closing(ordered_map(self.score, _chunks(boards), workers)) as results:
            for scores, failure in results:
                yield scores
                count += len(scores)
                if failure:
                    raise failure.at(f"{noun} {count + 1}")

    def score(self, boards: Sequence[BoardLike], stop: Event | None = None) -> Scored:
        if self.rules.straight:
            return self._one_by_one(boards, np.full(len(boards), -1), stop)
        try:
            batch = self._idle.pop()
        except IndexError:
            batch = Batch(Frontier(self.lexicon.derived(SlotTable), self.rules))
        boards = list(boards)  # text is replaced by its Board, so as to be parsed once
        for position in batch.read(boards):
            Deadline(None, stop).check()
            try:
                boards[position] = board = as_board(boards[position])
            except InputError:
                break  # it stays unscored, and is reported in its turn
            batch.add_board(position, board)
        while batch.advance(16 * SLICE):
            Deadline(None, stop).check()
        scores = batch.score_array
        self._idle.append(batch)
        return self._one_by_one(boards, scores, stop)

    def _one_by_one(
        self, boards: Sequence[BoardLike], scores: Scores, stop: Event | None
    ) -> Scored:
        """Fill in the scores that are still negative."""
        for position in np.flatnonzero(scores < 0).tolist():
            try:
                board, deadline = as_board(boards[position]), Deadline(self.timeout, stop)
                scores[position] = score_one(board, self.lexicon, self.rules, deadline)
            except Failure as error:
                return Scored(scores[:position], error)
        return Scored(scores)


def _chunks(boards: Iterable[BoardLike]) -> Iterator[list[BoardLike]]:
    """Lists of boards that take some milliseconds each, judging by the first of each list."""
    remaining = iter(boards)
    for first in remaining:
        size = len(first) if isinstance(first, str) else 16
        if isinstance(first, Board):
            size = first.height * first.width
        yield [first, *islice(remaining, (1 << 18) // max(size, 16) ** 2)]
