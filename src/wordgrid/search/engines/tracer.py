"""Backtracking for one word on any tiles, in any game, and for its best path. Compiled.

It visits paths in reading order, as the sweep does, so the two agree on which of equals is best.
"""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.model.board import Cell
from wordgrid.search.engines.grid import Grid, Pieces
from wordgrid.search.engines.prospects import Prospects

if not cython.compiled:
    from wordgrid.bits import bit

# Defined in tracer.pxd.
REMEMBERED: int

# One cell of the path: the letters spelled with it, the next move and piece to try after it, its
# own move, and the two parts of the path's weight. On a small board, `cells` is the path as a set.
FRAME = np.dtype(
    [(field, "i8") for field in ("cell", "spelled", "move", "piece", "arrival")]
    + [("cells", "u8"), ("total", "f8"), ("multiplier", "f8")]
)


class Tracer:
    """Visits each path that spells a word or, after `beat`, each that outweighs all before it."""

    def __init__(self, grid: Grid, pieces: Pieces) -> None:
        self.grid, self.pieces, self.length = grid, pieces, len(pieces)
        self.first_piece = np.cumsum([0, *map(len, pieces), 0], dtype=np.int64)
        flat = [piece for options in pieces for piece in options]
        self.piece = np.array(flat, np.int64).reshape(-1, 2)
        self.stack: NDArray[Any] = np.zeros(self.length + 1, FRAME)
        self.stack[0].multiplier = 1
        self.used = np.zeros(grid.size, np.uint8)
        self.depth = self.steps = self.start = 0
        self.stop = grid.size
        self.exhausted = self.choosy = self.remembers = False
        self.prospects: Prospects | None = None

    def start_from(self, cell: int) -> None:
        """Begin again, and look only at paths from the cell with this index."""
        while self.depth:
            self.leave()
        self.stack[0].piece = 0
        self.start, self.stop, self.steps, self.exhausted = cell, cell + 1, 0, False

    def beat(self, weight: float) -> None:
        self.choosy, self.best = True, weight

    def use_bounds(self) -> None:
        """For a long search: skip paths that cannot win, or were seen in another order."""
        self.prospects = Prospects(self.grid, self.pieces, self.used)
        self.remembers = self.grid.area <= 64 and not self.grid.straight
        self.seen = np.zeros((REMEMBERED * self.remembers, 2), np.uint64)

    def advance(self, steps: int) -> bool:
        """Go on for at most `steps` steps, and say whether `path` is now a new match."""
        with cython.nogil:
            found = self.search(steps)
        return found

    def search(self, steps: int) -> bool:
        limit = self.steps + steps
        while self.steps < limit:
            self.steps += 1
            depth = self.depth
            top = self.stack[depth]
            if not depth and self.start == self.stop:
                self.exhausted = True
                break
            if depth and top.move == self.grid.directions:
                self.leave()
                continue
            cell = top.cell + self.grid.step[top.move] if depth else self.start
            turns = self.grid.straight and depth > 1 and top.move != top.arrival
            end = 0 if turns or self.used[cell] else self.next_end(cell)
            if not end:
                self.stack[depth].piece = 0
                self.stack[depth].move += depth > 0
                self.start += depth == 0
            elif self.enter(cell, end):
                return True
        return False

    def next_end(self, cell: int) -> int:
        """How many letters are spelled with the next way of adding `cell`, or 0 if none is left."""
        spelled = self.stack[self.depth].spelled
        first = self.first_piece[spelled]
        for at in range(first + self.stack[self.depth].piece, self.first_piece[spelled + 1]):
            if self.piece[at, 0] == self.grid.tile[cell]:
                self.stack[self.depth].piece = at - first + 1
                return int(self.piece[at, 1])
        return 0

    def enter(self, cell: int, spelled: int) -> bool:
        """Extend the path if that is worth while, and return whether it is then a match."""
        frame = self.stack[self.depth]
        frame.cell, frame.spelled, frame.arrival = cell, spelled, frame.move
        frame.move = frame.piece = 0
        if self.choosy:
            frame.total += self.grid.value[cell]
            frame.multiplier = min(frame.multiplier * self.grid.multiplier[cell], 1e18)
            row, column = (cell - 1) // self.grid.stride - 1, (cell - 1) % self.grid.stride
            frame.cells |= bit((row * self.grid.width + column) % 64)
        self.depth += 1
        self.stack[self.depth] = frame
        self.used[cell] = True
        if self.choosy and not self.may_win(frame):
            self.leave()
            return False
        if self.choosy and spelled == self.length:
            self.best = frame.total * frame.multiplier
        return spelled == self.length

    def leave(self) -> None:
        self.used[self.stack[self.depth].cell] = False
        self.depth -= 1

    def may_win(self, frame: Any) -> bool:
        if frame.spelled == self.length:
            return bool(frame.total * frame.multiplier > self.best)
        if self.prospects is None:
            return True
        if self.remembers:
            # The same cells have the same weight, so from the same place they have the same future.
            place = frame.spelled * self.grid.size + frame.cell
            mixed = (frame.cells ^ frame.cells >> 29 ^ place << 44) * 0x61C88647
            row = ((mixed ^ mixed >> 31) * 0x2545F491 >> 24) % REMEMBERED
            if self.seen[row, 0] == frame.cells and self.seen[row, 1] == place:
                return False
            self.seen[row, 0], self.seen[row, 1] = frame.cells, place
        hopeful = self.prospects.can_beat(
            self.best, frame.cell, frame.spelled, frame.total, frame.multiplier
        )
        self.steps += self.prospects.work
        return hopeful

    def path(self) -> tuple[Cell, ...]:
        return tuple([self.grid.cell(self.stack[depth].cell) for depth in range(1, self.depth + 1)])
