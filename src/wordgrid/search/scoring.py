"""The scores of many boards, in order, on every core."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from threading import Event, Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordgrid.lexicon import Lexicon
from wordgrid.model.board import Board, BoardLike
from wordgrid.model.rows import listed_rows
from wordgrid.model.rules import Rules
from wordgrid.search.chunks import Chunk, chunks, code_points, rows_of_codes
from wordgrid.search.devices import CHUNK_SCALE, Device
from wordgrid.search.engines import selector
from wordgrid.search.engines.boards import Boards
from wordgrid.search.engines.encoder import Encoder
from wordgrid.search.engines.engine import Scores
from wordgrid.search.engines.selector import Climber, Selector
from wordgrid.search.results import ReadBoard, Solution
from wordgrid.system.clock import Deadline, checked_timeout
from wordgrid.system.errors import Failure, InputError, plural
from wordgrid.system.limits import MAX_CELLS
from wordgrid.system.parallel import Workers

_MOST_TILES_KEPT = 1 << 16  # different ones, by a thread's encoder from one chunk to the next
_MOST_IDLE = 16
_MOST_NOTES = 3
_CHUNKS_PER_TASK = 64  # on a cluster, where each task costs milliseconds


BoardReader = Callable[[BoardLike, float | None], ReadBoard]
Say = Callable[[str], object]


def _unheard(note: str) -> None:
    pass


def _exact_rows(board: BoardLike, timeout: float | None) -> ReadBoard:
    return ReadBoard(listed_rows(board))


class ChunkScores(NamedTuple):
    """A chunk's scores, up to the board at which `failure`, if any, stopped them."""

    scores: Scores
    failure: Failure | None = None
    notes: Sequence[tuple[int, str]] = ()
    """By position, what the reader said."""


class Engines:
    """What one thread needs to score boards. It is costly to make, and so is used again."""

    def __init__(
        self, lexicon: Lexicon, rules: Rules, size: tuple[int, int] | None, device: Device
    ) -> None:
        self.selector, self.boards = Selector(lexicon, rules, device), Boards(Encoder(rules), size)

    @cached_property
    def climber(self) -> Climber:
        return Climber(self.selector, self.boards.encoder)

    def numbers(self, tiles: Sequence[str | None]) -> NDArray[np.uint32]:
        return np.fromiter(map(self.boards.encoder.__getitem__, tiles), np.uint32, len(tiles))


class _Idle:
    """The few engines that were last used with one lexicon, by what they were made for."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._kept: deque[tuple[object, Engines]] = deque(maxlen=_MOST_IDLE)
        self._lock = Lock()

    def take(self, key: object) -> Engines | None:
        with self._lock:
            for at, (made_for, engines) in enumerate(self._kept):
                if made_for == key:
                    del self._kept[at]
                    return engines
        return None

    def give(self, key: object, engines: Engines) -> None:
        with self._lock:
            self._kept.appendleft((key, engines))


@dataclass
class Scorer:
    """Scores chunks of boards under one lexicon and one set of rules, from any thread."""

    lexicon: Lexicon
    rules: Rules
    timeout: float | None = None
    size: tuple[int, int] | None = None
    reader: BoardReader = _exact_rows
    device: Device = "cpu"
    counts_words: bool = False
    """Whether a score is a number of words."""

    def __post_init__(self) -> None:
        self.rules = self.rules.counting_words() if self.counts_words else self.rules
        self.lexicon = self.lexicon.under(self.rules)
        checked_timeout(self.timeout)

    def stream(
        self,
        bursts: Iterable[Iterable[Iterable[BoardLike]]],
        workers: Workers,
        noun: str = "board",
        say: Say = _unheard,
    ) -> Iterator[Scores]:
        """Scores as they are ready: all of one burst's before the next is asked for.

        A burst is some lists or arrays of boards. All the scores before a bad board come before
        its error. The first few notes go to `say`.
        """
        scale = CHUNK_SCALE[self.device]
        with workers.doing(self.score, _CHUNKS_PER_TASK) as crew:
            results = chain.from_iterable(
                crew.map(chunk for boards in burst for chunk in chunks(boards, scale))
                for burst in bursts
            )
            yield from _in_order(results, noun, say)

    def score(self, boards: Chunk, stop: Event | None = None) -> ChunkScores:
        return self._score(boards, lambda: Deadline(self.timeout, stop))

    def within(
        self, boards: Sequence[BoardLike], deadline: Deadline, say: Say = _unheard
    ) -> Scores:
        """All the scores by one deadline, or an exception."""
        return np.concatenate([*_in_order([self._score(boards, lambda: deadline)], "board", say)])

    def of_tiles(
        self, tiles: Sequence[str | None], shape: tuple[int, int], deadline: Deadline
    ) -> Scores:
        """`within` for boards of one shape, given as the tiles of one after another."""
        with self.engines() as engines:
            numbers = engines.numbers(tiles)
            engines.boards.fill(numbers.reshape(-1, *shape))
            return _all(*engines.selector.score(engines.boards, lambda: deadline))

    def _score(self, given: Chunk, deadline: Callable[[], Deadline]) -> ChunkScores:
        with self.engines() as engines:
            boards, stopping, unread = engines.boards, Deadline(None, deadline().stop), None
            if isinstance(given, np.ndarray):
                doubtful = boards.read_array(codes := code_points(given))
                doubtful = doubtful if self.size in (None, given.shape[1:]) else [0]
            else:
                doubtful = boards.read(list(given))
            read: dict[int, ReadBoard] = {}
            for position in doubtful:
                stopping.check()
                try:
                    board = (
                        rows_of_codes(codes[position])
                        if isinstance(given, np.ndarray)
                        else given[position]
                    )
                    read[position] = self._add(boards, position, board)
                except Failure as error:
                    boards.count, unread = position, error
                    break
            scores, failure = engines.selector.score(boards, deadline)
            for position, (_, _, solution) in read.items():
                if solution is not None:
                    scores[position : position + 1] = self.score_of(solution)
            notes = [(position, each.note) for position, each in read.items() if each.note]
            return ChunkScores(scores, failure or unread, notes)

    def score_of(self, solution: Solution) -> int:
        """For a board that brought its own list or game, and so was solved apart."""
        return len(solution.words) if self.counts_words else solution.score

    def _add(self, boards: Boards, position: int, board: BoardLike) -> ReadBoard:
        read = ReadBoard(())
        if not isinstance(board, Board):
            read = self.reader(board, self.timeout)
            rows = read.rows
            if read.solution is not None:  # holes keep its place, and cost nothing to search
                rows = [row._replace(tiles=[None] * len(row.tiles)) for row in rows]
            height, width = len(rows), len(rows[0].tiles if rows else ())
            plausible = height * width <= MAX_CELLS and self.size in (None, (height, width))
            if plausible and boards.add_rows(
                position, [row.tiles for row in rows], boards.as_typed
            ):
                return read
            board = Board.from_rows(rows, self.rules.language)
        if self.size and self.size != (board.height, board.width):
            raise InputError(
                f"the board is {board.height}×{board.width}, not {'×'.join(map(str, self.size))}"
            )
        boards.add_rows(position, board.rows, boards.encoder)
        return read

    @contextmanager
    def engines(self) -> Iterator[Engines]:
        """Idle ones are kept with the lexicon, for any later call with the same rules."""
        idle, made_for = self.lexicon.derived(_Idle), (self.rules, self.size, self.device)
        key = made_for, selector.ENGINES
        engines = idle.take(key) or Engines(self.lexicon, *made_for)
        yield engines
        if len(engines.boards.encoder) + len(engines.boards.as_typed) <= _MOST_TILES_KEPT:
            idle.give(key, engines)


def _in_order(results: Iterable[ChunkScores], noun: str, say: Say) -> Iterator[Scores]:
    count = noted = 0
    for scores, failure, notes in results:
        for position, note in notes[: max(0, _MOST_NOTES - noted)]:
            say(f"{noun} {count + position + 1}: {note}")
        yield scores
        count, noted = count + len(scores), noted + len(notes)
        if failure:
            raise failure.of_item(f"{noun} {count + 1}")
    if noted > _MOST_NOTES:
        say(f"there are notes on {plural(noted - _MOST_NOTES, 'more board')}")


def _all(scores: Scores, failure: Failure | None) -> Scores:
    if failure:
        raise failure.of_item(f"board {len(scores) + 1}")
    return scores
