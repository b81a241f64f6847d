"""The straight lines of a shape. Compiled."""

from functools import lru_cache

import numpy as np

from wordgrid.make.shapes import Shape
from wordgrid.model.games import Move


class Lines:
    """A cell is an index into the shape's cells, and a move is an index into `moves`.

    For each move, `track` has all the cells, line after line. A position is an index into that.
    """

    def __init__(self, shape: Shape, moves: tuple[Move, ...]) -> None:
        self.size = size = len(shape.cells)
        rows, columns = np.array(shape.cells).T + 1
        # Seeds depend on the order of the lines, and so on this stride.
        stride = (shape.width + 1) | 1
        spots = rows * stride + columns
        cell_at = np.full((shape.height + 3) * stride, size)  # `size` stands for no cell
        cell_at[spots] = np.arange(size)
        steps = [down * stride + right for down, right in moves]
        onward = np.array([cell_at[spots + step] for step in steps], np.int32)
        tracks = [np.lexsort((spots, spots % abs(step)))[:: np.sign(step)] for step in steps]
        self.onward = onward
        self.track = np.concatenate(tracks).astype(np.int32)
        self.position = np.zeros_like(onward)
        self.reach = np.zeros(onward.size, np.int32)  # the cells from a position to its line's end
        self.longest = 0
        self.measure()

    def measure(self) -> None:
        for position in range(len(self.track) - 1, -1, -1):
            move, cell = position // self.size, self.track[position]
            goes_on = self.onward[move, cell] < self.size
            self.position[move, cell] = position
            self.reach[position] = 1 + self.reach[position + 1] if goes_on else 1
            self.longest = max(self.longest, self.reach[position])

    def path(self, position: int, length: int) -> tuple[int, ...]:
        return tuple([self.track[position + at] for at in range(length)])


@lru_cache(maxsize=16)
def lines_of(shape: Shape, moves: tuple[Move, ...]) -> Lines:
    return Lines(shape, moves)
