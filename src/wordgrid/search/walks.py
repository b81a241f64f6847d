"""Counting walks, which may use a cell again.

A walk's future depends only on where it stands, not on where it has been. So all walks that stand
on one cell can be counted together, a layer at a time, which no search for paths can do.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordgrid.model.board import Board
from wordgrid.model.rules import Rules
from wordgrid.search.engines.grid import Grid, Pieces, grid_of
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, quote, whole_number
from wordgrid.system.limits import MAX_EXACT_WALK

Counts = NDArray[Any]  # int64 while that is safe, and then Python's integers

_SAFE = 1 << 59  # eight of these add up within int64
_CELLS_PER_CHECK = 1 << 14
_LARGEST_MATRIX = 1024


def count_walks(
    board: Board, word: str | int, rules: Rules, modulo: int | None, timeout: float | None
) -> int:
    grid, deadline = grid_of(board, rules), Deadline(timeout)
    if modulo is not None:
        modulo = whole_number("modulo", modulo, 1)
    step_sets = [[down * grid.stride + right for down, right in each] for each in rules.courses]
    walkers = [_Walker(grid, steps, modulo, deadline) for steps in step_sets]
    if isinstance(word, str):
        pieces = grid.pieces(rules.query(word))
        _refuse_two_spellings(grid, pieces)
        total = sum(walker.spelling(pieces) for walker in walkers)
        whole = [tile for tile, end in pieces[0] if end == len(pieces)]
        one_cell = int(np.isin(grid.tile_array, whole).sum())
    else:
        cells = whole_number("a walk's length", word, 1)
        if modulo is None and cells > MAX_EXACT_WALK:
            raise InputError(
                f"exact counts stop at the limit of {MAX_EXACT_WALK:,} cells a walk: give a modulo"
            )
        total = sum(walker.of_length(cells) for walker in walkers)
        one_cell = int(np.count_nonzero(grid.tile_array)) if cells == 1 else 0
    total -= one_cell * (len(walkers) - 1)  # each direction has counted these
    return total % modulo if modulo else total


def _refuse_two_spellings(grid: Grid, pieces: Pieces) -> None:
    """A tile that fits one place in two lengths could make one walk count twice."""
    for options in pieces:
        for tile, count in Counter(tile for tile, _ in options).items():
            if count > 1:
                raise InputError(f"walks cannot be counted over the tile {quote(grid.tiles[tile])}")


class _Walker:
    def __init__(
        self, grid: Grid, steps: Sequence[int], modulo: int | None, deadline: Deadline
    ) -> None:
        self.grid, self.steps, self.modulo, self.deadline = grid, steps, modulo, deadline

    def spelling(self, pieces: Pieces) -> int:
        # By the number of letters spelled: sets of cells, and how many walks end on each.
        layers: dict[int, list[tuple[NDArray[np.intp], Counts]]] = defaultdict(list)
        holding: dict[int, NDArray[np.intp]] = {}
        for spelled, options in enumerate(pieces):
            if spelled and spelled not in layers:
                continue
            before = self.spread_out(layers.pop(spelled)) if spelled else None
            for tile, end in options:
                if tile not in holding:
                    holding[tile] = np.flatnonzero(self.grid.tile_array == tile)
                cells = holding[tile]
                counts = (
                    np.ones(len(cells), np.int64)
                    if before is None
                    else self.arriving(before, cells)
                )
                if counts.any():
                    layers[end].append((cells, counts))
        return sum(sum(counts.tolist()) for _, counts in layers[len(pieces)])

    def of_length(self, length: int) -> int:
        cells = np.flatnonzero(self.grid.tile_array)
        # Rough costs. Exact counts grow long, which slows a product more than a sum.
        digits = 0 if self.modulo else length // 20
        by_layers = length * (1000 + len(cells) * len(self.steps) * (1 + digits // 20))
        by_matrix = len(cells) ** 3 * (length.bit_length() + int(digits**1.6))
        if len(cells) <= _LARGEST_MATRIX and by_matrix < by_layers:
            return self.by_matrix_power(cells, length)
        return self.by_layers(cells, length)

    def by_layers(self, cells: NDArray[np.intp], length: int) -> int:
        counts: Counts = np.ones(len(cells), np.int64)
        for _ in range(length - 1):
            if not counts.any():
                break
            counts = self.arriving(self.spread_out([(cells, counts)]), cells)
        return int(sum(counts.tolist()))

    def spread_out(self, parts: list[tuple[NDArray[np.intp], Counts]]) -> Counts:
        large = any(counts.dtype == object or counts.max() >= _SAFE for _, counts in parts)
        layer = np.zeros(self.grid.size, object if large else np.int64)
        for cells, counts in parts:
            layer[cells] = counts
        return layer

    def arriving(self, layer: Counts, cells: NDArray[np.intp]) -> Counts:
        """For each of `cells`, the walks in `layer` that are one move short of it."""
        counts = np.zeros(len(cells), layer.dtype)
        for at in range(0, len(cells), _CELLS_PER_CHECK):
            self.deadline.check()
            part = slice(at, at + _CELLS_PER_CHECK)
            for step in self.steps:
                counts[part] += layer[cells[part] - step]
            if self.modulo and (layer.dtype == object or self.modulo < 1 << 63):
                counts[part] %= self.modulo
        return counts

    def by_matrix_power(self, cells: NDArray[np.intp], length: int) -> int:
        """Entry (i, j) of the adjacency matrix to the power k counts k-move walks from i to j."""
        small = self.modulo is not None and self.modulo <= 1 << 31
        power = np.isin(cells - cells[:, None], self.steps).astype(np.int64)
        power = power if small else power.astype(object)
        counts, moves = np.ones((1, len(cells)), power.dtype), length - 1
        while moves:
            if moves & 1:
                counts = self.product(counts, power)
            moves >>= 1
            if moves:
                power = self.product(power, power)
        return int(sum(counts[0].tolist()))

    def product(self, left: Counts, right: Counts) -> Counts:
        result = np.zeros_like(left)
        # In halves of 16 bits, a row of products stays within int64.
        high, low = right >> 16, right & 0xFFFF
        for row, entries in enumerate(left):
            self.deadline.check()
            if left.dtype != object:
                result[row] = ((entries @ high % self.modulo) << 16) + entries @ low
                continue
            for column, entry in enumerate(entries):
                self.deadline.check()
                result[row] += entry * right[column]
        return result % self.modulo if self.modulo else result
