"""Backtracking that uses what is known, and can be restarted without forgetting it. Compiled."""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.search.engines.hard.blocks import BlockBound
from wordgrid.search.engines.hard.spelling import Spelling
from wordgrid.search.engines.hard.trail import Trail
from wordgrid.system.chance import SplitMix64

if not cython.compiled:
    from wordgrid.bits import bit, lowest_bit

CLOSED: int  # defined in guided.pxd

# For one cell of the path: the work done when it was entered, the offsets before and after its
# tile, and whether the bound has been asked about it.
FRAME = np.dtype(
    [("entered", "i8")] + [(field, "i4") for field in ("offset", "end", "bounded", "unused")]
)


class Guided:
    """Left to run it visits every path, so its end is a proof. Ranks only set the order."""

    def __init__(self, spelling: Spelling, chance: SplitMix64, patience: int) -> None:
        """The bound is asked about a cell once `patience` work below it has come to nothing."""
        self.spelling, self.grid, self.chance = spelling, spelling.grid, chance
        self.length, self.patience = len(spelling.pieces), patience
        self.steps = np.array(spelling.steps, np.int64)
        self.sizes = np.array(spelling.sizes, np.int64)
        self.allowed = allowed = np.empty((self.length, self.grid.size // 64 + 1), np.uint64)
        for row, cells in zip(allowed, spelling.allowed, strict=True):
            row[:] = np.frombuffer(cells.to_bytes(row.nbytes, "little"), "<u8")
        self.trail = Trail(self.grid.size, self.length)
        self.bound = BlockBound(spelling, self.trail, self.last_uses())
        self.frames: NDArray[Any] = np.zeros(self.length + 1, FRAME)
        self.ranks = np.empty((self.length + 1, len(self.steps)), np.int32)
        self.starts = np.empty(0, np.int64)
        self.work = self.furthest = self.fruitful = self.next_start = 0
        self.exhausted = self.tight = False

    def last_uses(self) -> NDArray[np.int32]:
        last_use = np.full(self.grid.size, -1, np.int32)
        seen = np.zeros(self.allowed.shape[1], np.uint64)
        for offset in range(self.length - 1, -1, -1):
            for word in range(len(seen)):
                bits = self.allowed[offset, word] & ~seen[word]
                while bits:
                    cell = 64 * word + lowest_bit(bits)
                    bits &= bits - 1
                    if offset + self.size_of(cell) < self.length:
                        last_use[cell] = offset
                        seen[word] |= bit(cell % 64)
        return last_use

    def restart(self, offset: int) -> None:
        """Begin again in a new order, on the part of the word from `offset` on."""
        self.abandon_start()
        starts = self.starts = np.empty(np.bitwise_count(self.allowed[offset]).sum(), np.int64)
        count = 0
        for word in range(self.allowed.shape[1]):
            bits = self.allowed[offset, word]
            while bits:
                cell = 64 * word + lowest_bit(bits)
                bits &= bits - 1
                rank = self.rank(offset, cell)
                self.starts[count] = rank * self.grid.size + cell
                count += 1
        starts.sort()
        self.frames[0].end = self.furthest = offset
        self.next_start = 0
        self.exhausted = False

    def abandon_start(self) -> None:
        """Drop the current path, so as to go on from the next start with a fresh budget."""
        while self.trail.depth:
            self.trail.pop()
        self.work = self.fruitful = 0
        self.tight = False

    def forbid(self, offset: int, cell: int) -> None:
        self.allowed[offset, cell // 64] &= ~bit(cell % 64)

    def allows(self, offset: int, cell: int) -> bool:
        return offset < self.length and (self.allowed[offset, cell // 64] >> cell % 64 & 1) == 1

    def size_of(self, cell: int) -> int:
        return int(self.sizes[self.grid.tile[cell]])

    def advance(self, work: int) -> bool:
        """Go on for about `work` more, and say whether `cells` is now a new match."""
        with cython.nogil:
            found = self.search(work)
        return found

    def cells(self) -> list[int]:
        cells: list[int] = np.asarray(self.trail.cell)[1 : self.trail.depth + 1].tolist()
        return cells

    def search(self, work: int) -> bool:
        limit = self.work + work
        while self.work < limit:
            self.work += 1
            if self.trail.depth:
                cell = self.take_move()
                if not cell or self.out_of_room():
                    self.leave()
                    continue
            elif self.next_start < len(self.starts):
                cell = self.starts[self.next_start] % self.grid.size
                self.next_start += 1
            else:
                self.exhausted = True
                break
            offset = self.frames[self.trail.depth].end
            if self.allows(offset, cell) and not self.trail.failed_before(offset, cell):
                self.enter(offset, cell)
                if self.frames[self.trail.depth].end == self.length:
                    self.fruitful = self.trail.depth
                    return True
        return False

    def enter(self, offset: int, cell: int) -> None:
        self.trail.push(cell)
        depth, end = self.trail.depth, offset + self.size_of(cell)
        self.frames[depth].offset, self.frames[depth].end = offset, end
        self.frames[depth].entered, self.frames[depth].bounded = self.work, False
        self.furthest = max(self.furthest, end)
        for move in range(len(self.steps)):
            near = cell + self.steps[move]
            self.ranks[depth, move] = CLOSED
            if self.allows(end, near) and not self.trail.blocks(near):
                self.ranks[depth, move] = self.rank(end, near)

    def rank(self, offset: int, cell: int) -> int:
        """Lowest first: the move with the fewest onward moves (Warnsdorff), ties by chance."""
        end, onward = offset + self.size_of(cell), 0
        for move in range(len(self.steps)):
            near = cell + self.steps[move]
            onward += self.allows(end, near) and not self.trail.depth_of[near]
        return onward << 24 | self.chance.next() >> 40

    def take_move(self) -> int:
        """The cell that the best untried move leads to, or 0."""
        depth, best = self.trail.depth, 0
        for move in range(1, len(self.steps)):
            if self.ranks[depth, move] < self.ranks[depth, best]:
                best = move
        if self.ranks[depth, best] == CLOSED:
            return 0
        self.ranks[depth, best] = CLOSED
        return int(self.trail.cell[depth] + self.steps[best])

    def out_of_room(self) -> bool:
        depth = self.trail.depth
        # Backing out of a hopeless branch asks at every depth. So a start is asked at once, and
        # so is every cell once the bound has shown that room is short.
        due = depth == 1 or self.tight or self.work - self.frames[depth].entered >= self.patience
        if self.frames[depth].bounded or not due:
            return False
        self.frames[depth].bounded = True
        fits = self.bound.has_room(self.frames[depth].end)
        self.work += self.bound.count // 4
        self.tight |= depth > 1 and not fits
        return not fits

    def leave(self) -> None:
        depth = self.trail.depth
        if depth <= self.fruitful:
            self.fruitful = depth - 1
        elif not self.trail.remember_failure(self.frames[depth].offset):
            # With nothing in its way it still failed, so it always will.
            self.forbid(self.frames[depth].offset, self.trail.cell[depth])
        self.trail.pop()
