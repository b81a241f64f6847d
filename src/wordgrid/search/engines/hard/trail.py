"""The path so far, with a memory of why other paths failed. Compiled.

While the search is below a cell, the trail notes each earlier cell that got in its way. If nothing
below works, then that cell at that offset fails *whenever those same blockers are in use*, by
whatever route it is reached. That is sound because the search below saw nothing else of the path.
One early mistake then costs one pass over what follows, not every combination of later choices.
"""

import cython
import numpy as np

if not cython.compiled:
    from wordgrid.bits import bit, lowest_bit

BLOCKERS: int  # defined in trail.pxd


class Trail:
    def __init__(self, size: int, length: int) -> None:
        self.depth = 0
        self.cell = np.zeros(length + 1, np.int32)
        self.depth_of = np.zeros(size, np.int32)  # 0 for a free cell
        # For each depth, a bit for each depth whose cell has been in the way.
        self.blamed = np.zeros((length + 1, length // 64 + 1), np.uint64)
        # A cache of failures: an offset, a cell, and the blockers, ending in 0 if there is room.
        rows = pow(2, min(17, int(size * length).bit_length()))
        self.failures = np.zeros((rows, 2 + BLOCKERS), np.uint32)

    def push(self, cell: int) -> None:
        self.depth += 1
        self.cell[self.depth] = cell
        self.depth_of[cell] = self.depth
        for word in range(self.depth // 64 + 1):
            self.blamed[self.depth, word] = 0

    def pop(self) -> None:
        self.blamed[self.depth, self.depth // 64] &= ~bit(self.depth % 64)
        for word in range(self.depth // 64 + 1):
            self.blamed[self.depth - 1, word] |= self.blamed[self.depth, word]
        self.depth_of[self.cell[self.depth]] = 0
        self.depth -= 1

    def blocks(self, cell: int) -> bool:
        """Whether `cell` is in use, in which case it takes a share of the blame."""
        depth = self.depth_of[cell]
        if depth:
            self.blamed[self.depth, depth // 64] |= bit(depth % 64)
        return bool(depth != 0)

    def row_for(self, offset: int, cell: int) -> int:
        key = (offset * len(self.depth_of) + cell) * 0x61C88647
        return key >> 14 & (len(self.failures) - 1)

    def remember_failure(self, offset: int) -> int:
        """Record that the last cell led nowhere from `offset`, and return its count of blockers."""
        row, count = self.row_for(offset, self.cell[self.depth]), 0
        self.failures[row, 1] = 0
        for word in range(self.depth // 64 + 1):
            bits = self.blamed[self.depth, word]
            while bits:
                depth = 64 * word + lowest_bit(bits)
                bits &= bits - 1
                if depth < self.depth:
                    if count == BLOCKERS:
                        return count + 1
                    self.failures[row, 2 + count] = self.cell[depth]
                    count += 1
        if count < BLOCKERS:
            self.failures[row, 2 + count] = 0
        self.failures[row, 0], self.failures[row, 1] = offset, self.cell[self.depth]
        return count

    def failed_before(self, offset: int, cell: int) -> bool:
        row, count = self.row_for(offset, cell), 0
        if self.failures[row, 0] != offset or self.failures[row, 1] != cell:
            return False
        while count < BLOCKERS and self.failures[row, 2 + count]:
            if not self.depth_of[self.failures[row, 2 + count]]:
                return False
            count += 1
        for at in range(count):
            self.blocks(self.failures[row, 2 + at])
        return True
