"""A list of boards on its way through the frontier. Compiled.

`Board.parse` takes ten times as long as scoring does, so the plainest spellings of a board are
read here, straight to tile numbers. Whatever is in any doubt is left to `Board.parse`.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.languages import evident_language
from wordgrid.letters import is_letters, is_mark, stands_alone
from wordgrid.limits import MAX_TILE_LETTERS
from wordgrid.rows import HOLES
from wordgrid.search.frontier import Frontier

if not cython.compiled:
    from wordgrid.search.frontier import CELLS, HOLE, UNFIT

    UNSEEN = -2
    UNUSUAL = -3

# A board's position in the list, where its tile numbers start, and its shape.
ENTRY = np.dtype([(field, "u4") for field in ("position", "start", "height", "width")])


class Batch:
    """After `read`, `add_rows` and `advance`, a negative score marks a board left unscored."""

    def __init__(self, frontier: Frontier) -> None:
        self.frontier = frontier
        self.character_tiles = np.full(1 << 16, UNSEEN, np.int32)
        self.typed_tiles: dict[str, int] = {}

    def read(self, boards: list[Any]) -> list[int]:
        """Start on `boards`, and return the positions of those that are not plain text."""
        self.scores = self.score_array = np.full(len(boards), UNFIT, np.int64)
        self.entries: NDArray[Any] = np.empty(len(boards), ENTRY)
        self.tiles = np.empty(CELLS * len(boards), np.uint32)
        self.count = self.filled = self.done = 0
        return [
            position
            for position in range(len(boards))
            if type(boards[position]) is not str or not self.read_plain(position, boards[position])
        ]

    def read_plain(self, position: int, text: str) -> bool:
        """Read `abcdefghi`, `abc/def/ghi` or `abc def ghi`, if that is all that `text` is."""
        end = len(text)
        while end and text[end - 1] in "\r\n":
            end -= 1
        cells = row = width = 0
        gap = "\0"
        for at in range(end):
            character = text[at]
            if character in "/ ":
                if row == 0 or (width and (row != width or character != gap)):
                    return False
                width, row, gap = row, 0, character
                continue
            point = ord(character)
            if point >= len(self.character_tiles) or cells == CELLS:
                return False
            tile = self.character_tiles[point]
            if tile == UNSEEN:
                tile = self.tile_of(chr(point)) if stands_alone(chr(point)) else UNUSUAL
                self.character_tiles[point] = tile
            if tile < 0:
                return False
            self.tiles[self.filled + cells] = tile
            cells += 1
            row += 1
        if not width:
            while width * width < cells:
                width += 1
            if width * width != cells or not cells:
                return False
        elif (row and row != width) or (gap == " " and (width < 3 or cells == width)):
            return False
        self.enter(position, cells // width, width)
        return True

    def tile_of(self, typed: str) -> int:
        if typed in HOLES:
            return HOLE
        writing = self.frontier.rules.writing
        # An İ changes how the board's other capitals are read.
        if evident_language(writing.code, typed) is not writing:
            return UNUSUAL
        tile = writing.fold(typed)
        sound = is_letters(tile) and len(tile) <= MAX_TILE_LETTERS and not is_mark(typed[0])
        return self.frontier.tile_number(tile) if sound else UNUSUAL

    def add_rows(self, position: int, rows: Sequence[Sequence[str | None]]) -> None:
        """Add a board that is small and plainly sound. Any other is left unscored."""
        at, width = self.filled, len(rows[0]) if rows else 0
        if not 0 < len(rows) * width <= CELLS:
            return
        for row in rows:
            if len(row) != width:
                return
            for typed in row:
                typed = "" if typed is None else typed
                if not isinstance(typed, str):
                    return
                if typed not in self.typed_tiles:
                    if len(self.typed_tiles) > 1 << 16:
                        return
                    self.typed_tiles[typed] = self.tile_of(typed)
                number = self.typed_tiles[typed]
                if number < 0:
                    return
                self.tiles[at] = number
                at += 1
        self.enter(position, len(rows), width)

    def enter(self, position: int, height: int, width: int) -> None:
        self.entries[self.count].position = position
        self.entries[self.count].start = self.filled
        self.entries[self.count].height = height
        self.entries[self.count].width = width
        self.count += 1
        self.filled += height * width

    def advance(self, steps: int) -> bool:
        """Score boards for about `steps` steps, and return whether any are left."""
        with cython.nogil:
            while steps > 0 and self.done < self.count:
                steps -= self.score_pack(self.done, self.count)
        return self.done < self.count

    def score_pack(self, start: int, end: int) -> int:
        """Score as many boards from `start` as fit the frontier at once, and return the cost."""
        self.frontier.clear()
        for at in range(start, end):
            entry = self.entries[at]
            if not self.frontier.add(self.tiles, entry.start, entry.height, entry.width):
                break
        boards = self.frontier.boards
        steps = self.frontier.run()
        if steps != UNFIT:
            for board in range(boards):
                self.scores[self.entries[start + board].position] = self.frontier.scores[board]
        else:
            steps = len(self.frontier.branches)
            if boards > 1:  # one board's paths must not send the others to the sweep
                for at in range(start, start + boards):
                    steps += self.score_pack(at, at + 1)
        self.done = start + max(boards, 1)
        return steps + CELLS
