"""Where each part of a word may lie. Every technique either narrows this or reads it.

A set of cells is a Python integer with a bit for each index of the grid, so that a move of the
whole set is one shift.
"""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import or_

import numpy as np
from numpy.typing import NDArray

from wordgrid.search.engines.grid import Grid


def to_set(chosen: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def from_set(cells: int, size: int) -> NDArray[np.bool_]:
    packed = np.frombuffer(cells.to_bytes((size + 7) // 8, "little"), np.uint8)
    return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_)


@dataclass(frozen=True)
class Spelling:
    """An *offset* is a number of letters already spelled."""

    grid: Grid
    steps: tuple[int, ...]
    pieces: list[list[tuple[int, int]]]
    """For each offset, the tiles that can come next, each with the offset at which it ends."""
    holding: dict[int, int]
    """The cells that hold each of those tiles."""
    allowed: list[int]
    """For each offset, the cells that may come next. Every true path keeps within these."""

    @staticmethod
    def of(grid: Grid, word: str) -> "Spelling":
        pieces = grid.pieces(word)
        tiles = {tile for options in pieces for tile, _ in options}
        holding = {tile: to_set(grid.tile_array == tile) for tile in tiles}
        allowed = [reduce(or_, (holding[tile] for tile, _ in each), 0) for each in pieces]
        return Spelling(grid, grid.offsets, pieces, holding, allowed)

    def narrowed(self, allowed: list[int]) -> "Spelling":
        pieces = [
            [(tile, end) for tile, end in options if cells & self.holding[tile]]
            for options, cells in zip(self.pieces, allowed, strict=True)
        ]
        return replace(self, pieces=pieces, allowed=allowed)

    def starting_on(self, cells: int) -> "Spelling":
        return self.narrowed([self.allowed[0] & cells, *self.allowed[1:]])

    def reversed(self) -> "Spelling":
        """The same question, asked from the word's other end."""
        length = len(self.pieces)
        pieces: list[list[tuple[int, int]]] = [[] for _ in range(length)]
        allowed = [0] * length
        for offset, options in enumerate(self.pieces):
            for tile, end in options:
                pieces[length - end].append((tile, length - offset))
                allowed[length - end] |= self.allowed[offset] & self.holding[tile]
        return Spelling(
            self.grid, tuple(-step for step in self.steps), pieces, self.holding, allowed
        )

    @cached_property
    def sizes(self) -> list[int]:
        """How many letters each tile spells."""
        return self.grid.sizes(self.pieces) or []

    @cached_property
    def usable(self) -> NDArray[np.bool_]:
        """The cells that may be anywhere in the path."""
        return from_set(reduce(or_, self.allowed), self.grid.size)

    @cached_property
    def links(self) -> NDArray[np.int64]:
        """The steps and their opposites: the board as an undirected graph."""
        return np.array(sorted({*self.steps, *(-step for step in self.steps)}), np.int64)

    @property
    def alternates(self) -> bool:
        """Whether every move changes colour on a chessboard."""
        return all(step % 2 for step in self.steps)

    @cached_property
    def fewest_cells(self) -> list[int]:
        """For each offset, and the end, the fewest cells that could spell the rest."""
        fewest = [0] * (len(self.pieces) + 1)
        for offset in reversed(range(len(self.pieces))):
            fewest[offset] = 1 + min((fewest[end] for _, end in self.pieces[offset]), default=0)
        return fewest

    @cached_property
    def boundaries(self) -> list[int]:
        """The offsets at which a tile begins, however the word is split into tiles."""
        found, furthest = [], 0
        for offset, options in enumerate(self.pieces):
            if offset == furthest:
                found.append(offset)
            furthest = max([furthest, *(end for _, end in options)])
        return found

    @cached_property
    def narrowest(self) -> int:
        """The boundary that the fewest cells can follow."""
        return min(self.boundaries, key=lambda offset: self.allowed[offset].bit_count())

    def only_split(self) -> list[int] | None:
        """The word's tiles in order, if there is just one way to split it."""
        tiles, offset = [], 0
        while offset < len(self.pieces):
            if len(self.pieces[offset]) != 1:
                return None
            tile, offset = self.pieces[offset][0]
            tiles.append(tile)
        return tiles
