"""An upper bound on how far a path can still go. Compiled.

The free cells fall into *blocks*, joined at cells whose removal would cut them apart. A path that
leaves a block through such a cell can never return, so it follows one chain of blocks, and at best
fills each. Where moves alternate colours it cannot even do that, unless the colours balance. Both
facts only overestimate what is left, so giving up when the best chain is too short is sound.

The word's last tile is left out of the count: a cell that can only be last is then no way through.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordgrid.search.engines.hard.spelling import Spelling
from wordgrid.search.engines.hard.trail import Trail

NO_WAY: int  # defined in blocks.pxd

# Tarjan's search: a cell, the earliest visit that its subtree touches, the most cells that can
# follow it through blocks already closed, and how many of its links have been tried.
VISIT = np.dtype([(field, "i4") for field in ("cell", "low", "onward", "tried")])


class BlockBound:
    def __init__(self, spelling: Spelling, trail: Trail, last_use: NDArray[np.int32]) -> None:
        """`last_use` is the last offset at which each cell could be any tile but the final one."""
        self.trail, self.last_use = trail, last_use
        self.links, self.alternates = spelling.links, spelling.alternates
        self.fewest_cells = np.array(spelling.fewest_cells, np.int32)
        # From this offset on, a tile might be the last but one.
        longest = max(spelling.sizes)
        self.ending = len(spelling.pieces) - 2 * longest
        cells = int(np.count_nonzero(spelling.usable)) + 2
        self.number_of = np.zeros(spelling.grid.size, np.int32)
        self.visits: NDArray[Any] = np.empty(cells, VISIT)
        self.route = np.empty(cells, np.int32)
        self.waiting = np.empty(cells, np.int32)
        self.count = self.waiting_count = 0

    def has_room(self, offset: int) -> bool:
        """Whether the letters from `offset` on might fit beyond the trail's last cell."""
        for number in range(1, self.count + 1):
            self.number_of[self.visits[number].cell] = 0
        self.count = self.waiting_count = 0
        need, top = self.fewest_cells[offset] - 1, 0
        self.route[0] = self.discover(self.trail.cell[self.trail.depth])
        while top < need:  # otherwise the route itself is long enough
            at = self.route[top]
            if self.visits[at].tried < len(self.links):
                near = self.visits[at].cell + self.links[self.visits[at].tried]
                self.visits[at].tried += 1
                if self.number_of[near]:
                    self.visits[at].low = min(self.visits[at].low, self.number_of[near])
                elif self.last_use[near] >= offset and not self.trail.blocks(near):
                    top += 1
                    self.route[top] = self.discover(near)
            elif top:
                top -= 1
                parent = self.route[top]
                if self.visits[at].low >= parent:
                    self.close_block(parent, at)
                self.visits[parent].low = min(self.visits[parent].low, self.visits[at].low)
            else:
                return bool(self.visits[at].onward >= need)
        return True

    def discover(self, cell: int) -> int:
        self.count += 1
        self.number_of[cell] = self.count
        self.visits[self.count].cell = cell
        self.visits[self.count].low = self.count
        self.visits[self.count].tried = 0
        self.visits[self.count].onward = 0 if self.last_use[cell] >= self.ending else NO_WAY
        self.waiting[self.waiting_count] = self.count
        self.waiting_count += 1
        return self.count

    def close_block(self, entry: int, child: int) -> None:
        """The cells waiting since `child` form a block that is entered from `entry`."""
        first, other, colour = self.waiting_count, 0, self.visits[entry].cell & 1
        while self.waiting[first - 1] >= child:
            first -= 1
            other += (self.visits[self.waiting[first]].cell & 1) != colour
        same = self.waiting_count - first - other
        for at in range(first, self.waiting_count):
            member = self.visits[self.waiting[at]]
            if not self.alternates:
                crossed = same + other
            elif (member.cell & 1) == colour:
                crossed = 2 * min(same, other)
            else:
                crossed = 2 * min(same + 1, other) - 1
            self.visits[entry].onward = max(self.visits[entry].onward, crossed + member.onward)
        self.waiting_count = first
