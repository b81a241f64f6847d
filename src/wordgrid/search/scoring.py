"""The scores of many boards, in order, on every core."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from itertools import islice
from operator import length_hint
from threading import Event
from typing import NamedTuple

import numpy as np

from wordgrid.board import Board, BoardLike
from wordgrid.errors import Failure, InputError, quote
from wordgrid.lexicon import Lexicon, Words, as_lexicon, sample
from wordgrid.limits import MAX_CELLS
from wordgrid.parallel import Workers
from wordgrid.reading import as_rows
from wordgrid.rules import Rules, as_rules
from wordgrid.search.clock import Deadline, checked_timeout
from wordgrid.search.engines.boards import Boards
from wordgrid.search.engines.encoder import Encoder
from wordgrid.search.engines.engine import Scores
from wordgrid.search.engines.selector import Selector

_MOST_TILES_KEPT = 1 << 16  # different ones, by a thread's encoder from one chunk to the next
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


class ChunkScores(NamedTuple):
    """A chunk's scores, up to the board at which `failure`, if any, stopped them."""

    scores: Scores
    failure: Failure | None = None


@dataclass
class Scorer:
    """Scores chunks of boards under one lexicon and one set of rules, from any thread."""

    lexicon: Lexicon
    rules: Rules
    timeout: float | None = None
    _idle: list[tuple[Selector, Boards]] = field(default_factory=list, init=False, repr=False)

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

    def score(self, boards: Sequence[BoardLike], stop: Event | None = None) -> ChunkScores:
        return self._score(boards, lambda: Deadline(self.timeout, stop))

    def within(self, boards: Sequence[BoardLike], deadline: Deadline) -> Scores:
        """All the scores by one deadline, or an exception."""
        return _all(*self._score(boards, lambda: deadline))

    def of_tiles(
        self, tiles: Sequence[str | None], shape: tuple[int, int], deadline: Deadline
    ) -> Scores:
        """`within` for boards of one shape, given as the tiles of one after another."""
        with self._engines() as (selector, boards):
            numbers = np.fromiter(map(boards.encoder.__getitem__, tiles), np.uint32, len(tiles))
            boards.fill(numbers.reshape(-1, *shape))
            return _all(*selector.score(boards, lambda: deadline))

    def _score(self, given: Sequence[BoardLike], deadline: Callable[[], Deadline]) -> ChunkScores:
        with self._engines() as (selector, boards):
            stopping, unread = Deadline(None, deadline().stop), None
            for position in boards.read(list(given)):
                stopping.check()
                try:
                    self._add(boards, position, given[position])
                except InputError as error:
                    boards.count, unread = position, error
                    break
            scores, failure = selector.score(boards, deadline)
            return ChunkScores(scores, failure or unread)

    def _add(self, boards: Boards, position: int, board: BoardLike) -> None:
        if not isinstance(board, Board):
            rows = as_rows(board, self.rules.language)
            small = len(rows) * len(rows[0].tiles if rows else ()) <= MAX_CELLS
            if small and boards.add_rows(position, [row.tiles for row in rows], boards.as_typed):
                return
            board = Board.from_rows(rows, self.rules.language)
        boards.add_rows(position, board.rows, boards.encoder)

    @contextmanager
    def _engines(self) -> Iterator[tuple[Selector, Boards]]:
        try:
            selector, boards = self._idle.pop()
        except IndexError:
            selector, boards = Selector(self.lexicon, self.rules), Boards(Encoder(self.rules))
        yield selector, boards
        if len(boards.encoder) + len(boards.as_typed) <= _MOST_TILES_KEPT:
            self._idle.append((selector, boards))


def _all(scores: Scores, failure: Failure | None) -> Scores:
    if failure:
        raise failure.of_item(f"board {len(scores) + 1}")
    return scores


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
