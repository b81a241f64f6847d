"""Words laid on an empty shape, and the choice of where the next one goes."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordgrid.make.puzzle.entries import Entry
from wordgrid.make.shapes import Shape
from wordgrid.model.board import Path
from wordgrid.model.games import Move
from wordgrid.system.chance import SplitMix64

Cells = NDArray[np.intp]
"""Indices into the shape's cells: one path, or a table with a path in each row."""
Flags = NDArray[np.bool_]

# What a place gains or loses. Pushing another word out is always the last resort.
_FOR_A_CROSSING = 1000
_FOR_A_BUSY_DIRECTION = -700  # for each word that it has more than the least used one
_FOR_CROWDING = -90  # for each filled neighbour of its average cell
_FOR_A_BUSY_ZONE = -40  # for each per cent of that ninth of the grid that is filled
_FOR_A_CLASH = -100_000
_CHANCE = 500

_MOST_CROSSINGS_REWARDED = 3
_TROUBLES_TO_GIVE_UP_CROSSING = 4
_MOST_TIMES_THE_CHANCE = 300
_ZONES = 9  # three by three
_SNAKES_TRIED = 40


class Places(NamedTuple):
    """Where a word could go, and what it would meet in each cell."""

    letters: NDArray[np.int64]
    paths: Cells
    moves: Cells
    crossing: Flags
    clash: Flags
    along: Flags
    """Whether another word runs there on the same line."""


class Layout:
    def __init__(
        self, shape: Shape, moves: tuple[Move, ...], bends: bool, chance: SplitMix64
    ) -> None:
        self.shape, self.moves, self.bends, self.chance = shape, moves, bends, chance
        self.places: dict[Entry, Cells] = {}
        self._letter_numbers: dict[str, int] = {}
        # One more than the cells, since every move off the shape leads to that last index.
        self._outside = size = len(shape.cells)
        self._letters = np.zeros(size + 1, np.int32)  # 0 where empty
        self._crowding = np.zeros(size + 1, np.int32)
        self._owners: list[list[Entry]] = [[] for _ in range(size)]
        self._along = np.zeros((5, size + 1), np.int32)  # the words on each axis through a cell
        self._uses = np.zeros(len(moves), np.int64)
        self._move_of: dict[Entry, int] = {}
        # A move and its opposite get the same number, from 1 to 4.
        self._axis_of = np.array([abs(3 * down + right) for down, right in moves])
        self._is_reversible = np.array([(-down, -right) in moves for down, right in moves])
        self._last_places: dict[Entry, Cells] = {}
        self._onward = self._moved(moves)
        self._around = self._moved([(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)])
        self._zone_of = np.array(
            [3 * r // shape.height * 3 + 3 * c // shape.width for r, c in shape.cells]
        )
        # For each move and cell, the cells in a line from it, as far as any word has needed.
        self._rays = np.tile(np.arange(size), (len(moves), 1))[:, :, None]
        self._lines: tuple[int, Cells, Cells] | None = None  # of the latest length

    def _moved(self, moves: Iterable[Move]) -> Cells:
        """For each move and cell, where that move leads."""
        rows, columns = np.array(self.shape.cells).T + 1
        index = np.full((self.shape.height + 2, self.shape.width + 2), self._outside)
        index[rows, columns] = np.arange(self._outside)
        moved = [
            np.append(index[rows + down, columns + right], self._outside) for down, right in moves
        ]
        return np.array(moved)

    def path_of(self, entry: Entry) -> Path:
        return tuple(self.shape.cells[cell] for cell in self.places[entry].tolist())

    def owners(self, cell: int) -> list[Entry]:
        return self._owners[cell]

    @property
    def is_balanced(self) -> bool:
        return bool(np.ptp(self._uses) <= 2 + self._uses.mean() / 2)

    @property
    def busyness(self) -> NDArray[np.int64]:
        """For each move, the words that it has beyond those of the least used."""
        return self._uses - int(self._uses.min())

    @property
    def crossings(self) -> int:
        """How many cells are saved by sharing."""
        return sum(map(len, self.places.values())) - int(np.count_nonzero(self._letters))

    def last_place(self, entry: Entry) -> Cells:
        return self._last_places.get(entry, np.array([self._outside]))

    def longest_line(self) -> int:
        ends = np.tile(np.arange(self._outside), (len(self.moves), 1))
        length = 0
        while np.any(ends < self._outside):
            ends = np.take_along_axis(self._onward, ends, axis=1)
            length += 1
        return length

    def place(self, entry: Entry, troubles: int) -> list[Entry] | None:
        """Put `entry` in its best place, and return the words that this pushes out.

        The more `troubles` it has had, the more is left to chance, so that it tries new places.
        None means that no place was found at all.
        """
        places = self.places_for(entry)
        paths = places.paths
        if not len(paths):
            return None
        clash = places.clash | places.along
        for_a_crossing = _FOR_A_CROSSING if troubles < _TROUBLES_TO_GIVE_UP_CROSSING else 0
        merit = (
            for_a_crossing * np.minimum(places.crossing.sum(axis=1), _MOST_CROSSINGS_REWARDED)
            + _FOR_A_BUSY_DIRECTION * self.busyness[places.moves]
            + self._merit_of_cells()[paths].sum(axis=1) // len(entry.tiles)
            + _FOR_A_CLASH * clash.sum(axis=1)
            + self.chance.many_below(
                _CHANCE * min(1 + troubles, _MOST_TIMES_THE_CHANCE), len(paths)
            )
        )
        best = int(merit.argmax())
        return self.put(entry, places, best, clash[best])

    def places_for(self, entry: Entry) -> Places:
        numbers = self._letter_numbers
        wanted = np.array([numbers.setdefault(tile, len(numbers) + 1) for tile in entry.tiles])
        if len(wanted) == 1:
            wanted = -wanted  # if it were crossed, it would lie wholly within the other word
        paths, moves = self._snakes(wanted) if self.bends else self._straight(len(wanted))
        if entry.both_ways:
            reversible = self._is_reversible[moves]
            paths, moves = paths[reversible], moves[reversible]
        there = self._letters[paths]
        crossing = there == wanted
        if self.bends:  # two shared cells in a row would blur two words into one
            along = np.zeros_like(crossing)
            along[:, 1:] = crossing[:, 1:] & crossing[:, :-1]
        else:
            along = self._along.take(paths + self._along.shape[1] * self._axis_of[moves, None]) != 0
        return Places(wanted, paths, moves, crossing, (there != 0) & ~crossing, along)

    def put(self, entry: Entry, places: Places, chosen: int, cleared: Flags) -> list[Entry]:
        """Lay it on the `chosen` path, and return the words that this pushes out.

        Those are the words on its `cleared` cells, and any that would lie wholly within it.
        """
        path = places.paths[chosen].copy()
        met = [other for cell in path[places.along[chosen]] for other in self._owners[cell]]
        within = [other for other in met if set(self.places[other]).issubset(path)]
        in_the_way = [other for cell in path[cleared] for other in self._owners[cell]]
        pushed_out = list(dict.fromkeys(in_the_way + within))
        for other in pushed_out:
            self.lift(other)
        self.places[entry] = self._last_places[entry] = path
        self._move_of[entry] = int(places.moves[chosen])
        self._letters[path] = places.letters
        self._count(entry, 1)
        for cell in path:
            self._owners[cell].append(entry)
        return pushed_out

    def _merit_of_cells(self) -> NDArray[np.int64]:
        filled = np.bincount(self._zone_of[self._letters[:-1] != 0], minlength=_ZONES)
        per_cent = 100 * filled // np.maximum(np.bincount(self._zone_of, minlength=_ZONES), 1)
        busy: NDArray[np.int64] = _FOR_A_BUSY_ZONE * per_cent[self._zone_of]
        return busy + _FOR_CROWDING * self._crowding[:-1]

    def lift(self, entry: Entry) -> None:
        self._count(entry, -1)
        for cell in self.places.pop(entry):
            self._owners[cell].remove(entry)
            if not self._owners[cell]:
                self._letters[cell] = 0

    def _count(self, entry: Entry, change: int) -> None:
        cells = self.places[entry]
        move = self._move_of[entry]
        self._uses[move] += change
        self._along[self._axis_of[move], cells] += change
        np.add.at(self._crowding, self._around[:, cells], change)

    def _straight(self, length: int) -> tuple[Cells, Cells]:
        """Every line of `length` cells, and the index of the move along each."""
        if (known := self._rays.shape[2]) < length:
            further = [self._rays[:, :, -1]]
            for _ in range(length - known):
                further.append(np.take_along_axis(self._onward, further[-1], axis=1))
            self._rays = np.dstack([self._rays, *further[1:]])
        if self._lines is None or self._lines[0] != length:
            moves, starts = np.nonzero(self._rays[:, :, length - 1] < self._outside)
            self._lines = length, self._rays[moves, starts, :length], moves
        return self._lines[1:]

    def _snakes(self, wanted: NDArray[np.int64]) -> tuple[Cells, Cells]:
        """Some random paths that turn, half of them grown from a letter that is already down."""
        shared = np.flatnonzero(np.isin(self._letters, wanted)).tolist()
        paths, moves = [], []
        for attempt in range(_SNAKES_TRIED):
            cell = self.chance.below(self._outside)
            at = 0  # which of the word's letters goes on that cell
            if shared and attempt % 2:
                cell = self.chance.choice(shared)
                at = self.chance.choice(np.flatnonzero(wanted == self._letters[cell]).tolist())
            before = self._grown([cell], wanted[:at][::-1].tolist())[::-1]
            path = self._grown(before, wanted[at + 1 :].tolist())
            if len(path) == len(wanted):
                paths.append(path)
                second = path[1] if len(path) > 1 else path[0]
                moves.append(int(np.argmax(self._onward[:, path[0]] == second)))
        rows, columns = np.array(self.shape.cells).T
        table = np.array(paths, np.intp).reshape(-1, len(wanted))
        turns = (np.ptp(rows[table], axis=1) > 0) & (np.ptp(columns[table], axis=1) > 0)
        kept = turns if turns.any() else ~turns
        return table[kept], np.array(moves, np.intp)[kept]

    def _grown(self, path: list[int], letters: list[int]) -> list[int]:
        """Add a cell to `path` for each letter: if possible, an empty one or one that has it."""
        for letter in letters:
            near = [cell for cell in self._onward[:, path[-1]].tolist() if cell not in path]
            inside = [cell for cell in near if cell != self._outside]
            if not inside:
                break
            free = [cell for cell in inside if self._letters[cell] in (0, letter)]
            path.append(self.chance.choice(free or inside))
        return path
