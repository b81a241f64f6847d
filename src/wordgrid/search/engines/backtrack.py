"""Plain backtracking for one word on plain tiles, which settles every everyday query. Compiled."""

import cython
import numpy as np

from wordgrid.board import Cell
from wordgrid.search.engines.grid import Grid

# The stack's columns, defined in backtrack.pxd. The word shares its array, since making one costs
# as much as a search.
CELL: int
SPELLED: int
TRIED: int
LETTER: int


class Backtracker:
    """Visits each path that spells `word`, from its first letter or, if `backwards`, its last."""

    def __init__(self, grid: Grid, word: str, backwards: bool = False) -> None:
        self.grid, self.length, self.sign = grid, len(word), -1 if backwards else 1
        self.stack = np.zeros((self.length + 1, 4), np.uint32)
        self.used = np.zeros(grid.size, np.uint8)
        for at in range(self.length):
            self.stack[at, LETTER] = ord(word[at])
        self.depth = self.steps = self.start = 0
        self.stop = grid.size
        self.exhausted = False

    def start_from(self, cell: int) -> None:
        """Begin again, and look only at paths from the cell with this index."""
        while self.depth:
            self.used[self.stack[self.depth, CELL]] = False
            self.depth -= 1
        self.start, self.stop, self.steps, self.exhausted = cell, cell + 1, 0, False

    def advance(self, steps: int) -> bool:
        """Go on for at most `steps` steps, and say whether `path` is now a new match."""
        with cython.nogil:
            found = self.search(steps)
        return found

    def search(self, steps: int) -> bool:
        limit = self.steps + steps
        while self.steps < limit:
            self.steps += 1
            if not self.depth:
                if self.start == self.stop:
                    self.exhausted = True
                    break
                cell = self.start
                self.start += 1
            elif self.stack[self.depth, TRIED] < self.grid.directions:
                step = self.grid.step[self.stack[self.depth, TRIED]]
                cell = self.stack[self.depth, CELL] + self.sign * step
                self.stack[self.depth, TRIED] += 1
            else:
                self.used[self.stack[self.depth, CELL]] = False
                self.depth -= 1
                continue
            spelled = self.spell(cell, self.stack[self.depth, SPELLED])
            if spelled and not self.used[cell]:
                self.used[cell] = True
                self.depth += 1
                self.stack[self.depth, CELL] = cell
                self.stack[self.depth, SPELLED] = spelled
                self.stack[self.depth, TRIED] = 0
                if spelled == self.length:
                    return True
        return False

    def spell(self, cell: int, spelled: int) -> int:
        """How many letters are spelled with the tile on `cell` added, or 0 if it does not fit."""
        start = self.grid.tile_start[self.grid.tile[cell]]
        size = self.grid.tile_start[self.grid.tile[cell] + 1] - start
        if not 0 < size <= self.length - spelled:
            return 0
        at = spelled if self.sign > 0 else self.length - spelled - size
        for letter in range(size):
            if self.grid.tile_letters[start + letter] != self.stack[at + letter, LETTER]:
                return 0
        return int(spelled + size)

    def path(self) -> tuple[Cell, ...]:
        cells = [self.grid.cell(self.stack[depth, CELL]) for depth in range(1, self.depth + 1)]
        if self.sign < 0:
            cells.reverse()
        return tuple(cells)


def from_rarer_end(grid: Grid, word: str) -> Backtracker | None:
    """A search that has few cells to start from, or None if the board lacks a letter outright."""
    for letter in word:
        if letter not in grid.letter_counts:
            return None
    backwards = grid.letter_counts[word[len(word) - 1]] < grid.letter_counts[word[0]]
    return Backtracker(grid, word, backwards)
