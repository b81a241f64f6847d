"""An upper bound on the weight that a path can still reach. Compiled.

Each letter still to come is worth at least what the cheapest cell with its tile is worth. A *prize*
is a cell that is worth more than that, or has a word bonus. The rest of the path can collect only
prizes that it can visit one after another in the cells that it has left. The bound tries such
tours, with distances as the crow flies. Walls, letters and crossings are ignored, and when there
are too many tours to try it gives up hopefully, so it never underestimates.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordgrid.search.engines.grid import Grid, Pieces

# Defined in prospects.pxd.
MOST_WORK: int

# `last_use` is the last offset in the word at which its tile can begin.
PRIZE = np.dtype([(field, "i8") for field in ("cell", "extra", "multiplier", "last_use")])


class Prospects:
    def __init__(self, grid: Grid, pieces: Pieces, used: NDArray[np.uint8]) -> None:
        """`used` marks the cells of the caller's path."""
        self.used, self.stride = used, grid.stride
        self.diagonal = not all([step % 2 for step in grid.offsets])
        tiles, values = grid.tile_array, grid.value_array.astype(np.int64)
        cheapest = np.full(len(grid.tiles), values.max())
        np.minimum.at(cheapest, tiles, values)

        last_use, floors = np.full(len(grid.tiles), -1), cheapest.tolist()
        base, cells = [0] * (len(pieces) + 1), [0] * (len(pieces) + 1)
        for offset in reversed(range(len(pieces))):
            for tile, end in pieces[offset]:
                last_use[tile] = max(last_use[tile], offset)
                base[offset] = max(base[offset], floors[tile] + base[end])
                cells[offset] = max(cells[offset], 1 + cells[end])
        self.base, self.cells_left = np.array(base, np.int64), np.array(cells, np.int64)

        extra = values - cheapest[tiles]
        prized = np.flatnonzero(
            ((extra > 0) | (grid.multiplier_array > 1)) & (last_use[tiles] >= 0)
        )
        prizes = np.empty(len(prized), PRIZE)
        prizes["cell"], prizes["extra"] = prized, extra[prized]
        prizes["multiplier"], prizes["last_use"] = (
            grid.multiplier_array[prized],
            last_use[tiles[prized]],
        )
        self.prizes: NDArray[Any] = prizes[np.argsort(-prizes["extra"], kind="stable")]

    def can_beat(
        self, best: float, cell: int, spelled: int, total: float, multiplier: float
    ) -> bool:
        self.best, self.spelled, self.work = best, spelled, 0
        return self.tour(cell, self.cells_left[spelled], total + self.base[spelled], multiplier)

    def tour(self, cell: int, steps: int, total: float, multiplier: float) -> bool:
        """Whether going on from `cell` to more prizes might bring the weight above `best`."""
        if total * multiplier > self.best:
            return True
        if self.with_the_best_in_reach(cell, steps, total, multiplier) <= self.best:
            return False
        for at in range(len(self.prizes)):
            prize = self.prizes[at]
            if self.work > MOST_WORK:
                return True
            distance = self.distance_to(prize, cell)
            if distance <= steps:
                self.used[prize.cell] = True
                hopeful = self.tour(
                    prize.cell, steps - distance, total + prize.extra, multiplier * prize.multiplier
                )
                self.used[prize.cell] = False
                if hopeful:
                    return True
        return False

    def with_the_best_in_reach(
        self, cell: int, steps: int, total: float, multiplier: float
    ) -> float:
        """The weight if each step took both the largest extra and the largest bonus left."""
        extras = triples = doubles = 0
        for at in range(len(self.prizes)):
            prize = self.prizes[at]
            if self.distance_to(prize, cell) <= steps:
                total += prize.extra * (extras < steps)
                extras += 1
                triples += prize.multiplier == 3
                doubles += prize.multiplier == 2
        self.work += len(self.prizes)
        for at in range(min(steps, triples + doubles, 64)):
            multiplier *= 3 if at < triples else 2
        return total * multiplier

    def distance_to(self, prize: Any, cell: int) -> int:
        """The fewest moves, or more than any word has if the prize is out of the question."""
        if self.used[prize.cell] or prize.last_use < self.spelled:
            return 1 << 30
        down: int = (prize.cell - 1) // self.stride - (cell - 1) // self.stride
        across: int = (prize.cell - 1) % self.stride - (cell - 1) % self.stride
        down, across = max(down, -down), max(across, -across)
        return max(down, across) if self.diagonal else down + across
