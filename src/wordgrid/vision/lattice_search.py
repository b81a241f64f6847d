"""Growing rows and columns among some blobs, and keeping those that are like a grid of letters."""

from bisect import bisect
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordgrid.model.board import Cell
from wordgrid.system.clock import keep_time
from wordgrid.system.limits import MAX_MADE_SIDE
from wordgrid.vision.ink import Blobs, Flags, Points
from wordgrid.vision.lattice import Lattice, Map, in_steps, lengths

_IN_LINE = 0.17  # of a step: how far from its place a real grid's letter is, at most
_TRIES = 2  # from within one patch of blobs, so that one bad start does not rule it out
# Blobs to grow through in all, and more for each blob. Prose would offer endless false starts.
_EFFORT = 10_000, 1
_MARGIN = 3  # cells beyond the known ones that a fitting looks at

REACH = 0.3  # of a step: how far a blob may be from where it is expected
_MOST_SEEDS = 250
_NEIGHBOURS = (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)
_HEEDED = 0.3  # of a miss, so that one odd letter does not turn the steps aside


class Tolerance(NamedTuple):
    likeness: float
    """How many times larger than its neighbour a letter may be."""
    fewest_lines: int
    any_outline: bool = False
    """Whether it may be lopsided, or in pieces."""


class Candidate(NamedTuple):
    merit: float
    lattice: Lattice
    members: NDArray[np.intp]
    """The blob of each cell that has one, row by row."""


def lattices(blobs: Blobs, tolerance: Tolerance) -> list[Candidate]:
    """The best first."""
    found, tries = [], np.zeros(len(blobs.sizes), int)
    effort = _EFFORT[0] + _EFFORT[1] * len(tries)
    for seed in seeds(blobs):
        keep_time()
        if tries[seed] < _TRIES and effort > 0:
            members = grown(blobs, seed, tolerance.likeness)
            effort -= len(members)
            tries[list(members.values())] += 1
            if (fit := _fitted(blobs, members, tolerance)) and fit.is_like_letters:
                tries[fit.members] += _TRIES
                found.append(fit.candidate)
    return sorted(found, key=lambda each: -each.merit)


def _fitted(blobs: Blobs, members: dict[Cell, int], tolerance: Tolerance) -> "_Fit | None":
    """It is fitted, looks further until nothing changes or twice, and is fitted once more."""
    cells, chosen = np.array(list(members), float), np.array(list(members.values()))
    looks, known, is_settled = 0, 0, False
    while _could_be_a_grid(cells, tolerance):
        is_last = is_settled or (looks > 2 and not (tolerance.any_outline and len(chosen) > known))
        if not tolerance.any_outline:  # an empty line is a step that was counted twice
            ranks = [np.unique(each, return_inverse=True)[1] for each in cells.T]
            cells = np.column_stack(ranks).astype(float)
        margins = np.where(np.ptp(cells, axis=0), _MARGIN if looks and not is_last else 0, 0.0)
        fit = _Fit(blobs, cells, chosen, margins)
        if fit.is_squashed:
            break
        fit.take_blobs(tolerance)
        # A further look that changed nothing would come out the same again.
        is_settled = looks > 0 and all(
            map(np.array_equal, (cells, chosen), (fit.cells[fit.found], fit.members))
        )
        looks, known, cells, chosen = looks + 1, len(chosen), fit.cells[fit.found], fit.members
        if is_last and _could_be_a_grid(cells, tolerance):
            return fit
    return None


def _could_be_a_grid(cells: Points, tolerance: Tolerance) -> bool:
    if len(cells) <= 2 * tolerance.fewest_lines:
        return False
    spans = np.ptp(cells, axis=0) + 1
    return bool(spans.min() >= tolerance.fewest_lines and spans.max() <= MAX_MADE_SIDE)


class _Fit:
    """A smooth map through some cells. Each cell of it takes the blob that is there."""

    def __init__(
        self, blobs: Blobs, cells: Points, chosen: NDArray[np.intp], margins: Points
    ) -> None:
        mapping = Map(cells, blobs.centres[chosen])
        low, high = cells.min(axis=0) - margins, cells.max(axis=0) + margins + 1
        self.cells = np.moveaxis(np.mgrid[low[0] : high[0], low[1] : high[1]], 0, -1)
        self.centres = mapping(self.cells) + mapping.unevenness(self.cells)
        self.steps, self.blobs = mapping.steps(self.cells), blobs
        self.pitches = lengths(self.steps).mean(axis=-1)
        self.size, self.depth = np.median(blobs.sizes[chosen]), np.median(blobs.depths[chosen])
        own_pitches = lengths(mapping.steps(cells)).mean(axis=-1).clip(1)
        self.shares = blobs.sizes[chosen] / own_pitches

    @property
    def is_squashed(self) -> bool:
        narrowest = np.linalg.det(self.steps) / lengths(self.steps).max(axis=-1).clip(1)
        return bool(np.median(narrowest) < 0.6 * self.size or narrowest.min() < 1)

    def take_blobs(self, tolerance: Tolerance) -> None:
        blobs, likeness = self.blobs, tolerance.likeness
        sizes = np.median(self.shares) * self.pitches
        slack = 1 + 1.6 * (likeness - 1)  # for the letters of a word, which are often smaller
        alike = blobs.like(sizes.min() / slack, sizes.max() * likeness, self.depth)
        nearest, misses = np.zeros(sizes.shape, np.intp), np.ones(sizes.shape)
        crowded = np.zeros(sizes.shape, bool)
        heights, reaches = blobs.centres[alike, 1], abs(self.steps[..., 1]).sum(axis=-1)
        for row, (middles, reach) in enumerate(zip(self.centres[..., 1], reaches, strict=True)):
            keep_time()
            # Only the blobs within a step of the row can matter.
            some = alike[((middles - reach).min() < heights) & (heights < (middles + reach).max())]
            if not len(some):
                continue
            offsets = blobs.centres[some] - self.centres[row, :, None]
            across, down = np.moveaxis(abs(in_steps(offsets, self.steps[row, :, None])), -1, 0)
            ratios = blobs.sizes[some] / sizes[row, :, None]
            far = np.where(abs(np.log(ratios)) < np.log(likeness), np.maximum(across, down), 1)
            nearest[row], misses[row] = some[far.argmin(axis=1)], far.min(axis=1)
            letters = (ratios * slack > 1) & (ratios < likeness) & ~blobs.are_bars[some]
            beside = (np.maximum(across, down) < 0.72) & (np.minimum(across, down) < REACH)
            crowded[row] = (letters & beside).sum(axis=1) > 1
        self.stand_free = (misses < _IN_LINE) & ~crowded
        self.found = _trimmed(misses < REACH, self.stand_free, tolerance.any_outline)
        self.members, self.misses = nearest[self.found], misses[self.found]

    @property
    def is_like_letters(self) -> bool:
        # Tiles nearly touch on all sides, as letters never do, and the gaps between them are bars.
        filled = self.blobs.extents[self.members] / lengths(self.steps[self.found])
        are_tiles = np.median(filled.min(axis=1)) > 0.74
        are_gaps = self.blobs.are_bars[self.members].mean() > 0.45
        # A few letters of any text fall roughly into line.
        in_line = np.median(self.misses) < (0.06 if len(self.misses) < 40 else 0.12)
        orderly = (
            self.stand_free[self.found].mean() > 0.7 and self.found[_box(self.found)].mean() > 0.3
        )
        return bool(orderly and in_line and not are_tiles and not are_gaps)

    @property
    def candidate(self) -> Candidate:
        box = _box(self.found)
        merit = self.stand_free[self.found].sum() * self.found[box].mean() * self.size
        sizes = np.percentile(self.shares, 70) * self.pitches  # of the tall ones, in lower case
        lattice = Lattice(self.centres, self.steps, sizes, self.found).part(*box)
        return Candidate(float(merit), lattice, self.members)


def _box(cells: Flags) -> tuple[slice, slice]:
    rows, columns = np.nonzero(cells)
    return slice(rows.min(), rows.max() + 1), slice(columns.min(), columns.max() + 1)


def _trimmed(found: Flags, stand_free: Flags, any_outline: bool) -> Flags:
    """Without the edges that are mostly not free-standing letters, as a title or a list is not."""
    found = found.copy()
    while found.any():
        box = _box(found)
        edges = [(np.rot90(found[box], turn), np.rot90(stand_free[box], turn)) for turn in range(4)]
        worths = [
            free[0][there[0]].mean() * (1 if any_outline else _belonging(there))
            for there, free in edges
        ]
        if min(worths) >= 0.6:
            break
        edges[int(np.argmin(worths))][0][0] = False
    return found


def _belonging(found: Flags) -> float:
    """Of the top row. It must touch the rest and, on a rectangle, be full or symmetrical."""
    if len(found) < 4:
        return 1
    if not (found[0] & (np.convolve(found[1], (1, 1, 1))[1:-1] > 0)).any():
        return 0
    columns = np.flatnonzero(found[0])
    lopsided = abs(columns[0] + columns[-1] + 1 - found.shape[1]) > 1
    return float(found[0].mean()) if lopsided and found[1:4].mean() > 0.8 else 1


def seeds(blobs: Blobs) -> Iterator[int]:
    """The largest and darkest, among which a grid's letters are, and then a spread of the rest."""
    ranked = np.argsort(-blobs.sizes * np.sqrt(blobs.depths), kind="stable")
    first, rest = np.split(ranked[~blobs.are_bars[ranked]], [_MOST_SEEDS // 2])
    yield from [*first.tolist(), *rest[:: 2 * len(rest) // _MOST_SEEDS + 1].tolist()]


def grown(blobs: Blobs, seed: int, likeness: float) -> dict[Cell, int]:
    """Each cell hands its own steps on to its neighbours, so they follow a perspective.

    Places and steps are complex numbers here.
    """
    size, start = float(blobs.sizes[seed]), complex(*blobs.centres[seed])
    alike = blobs.like(size / likeness, size * likeness, blobs.depths[seed])
    alike = alike[np.argsort(blobs.centres[alike, 0], kind="stable")]
    points, across = blobs.centres[alike] @ (1, 1j), blobs.centres[alike, 0].tolist()
    if not (steps := _first_steps(points[~blobs.are_bars[alike]] - start, size)):
        return {}
    members, taken = {(0, 0): seed}, {seed}
    waiting = deque([(0, 0, start, *steps)])
    while waiting:
        row, column, here, right, down = waiting.popleft()
        for rows, columns in _NEIGHBOURS:
            if (cell := (row + rows, column + columns)) in members:
                continue
            expected = here + columns * right + rows * down
            # Only a narrow strip is within reach. Looking at every blob would be quadratic.
            reach = REACH * (abs(right) + abs(down))
            first, last = (bisect(across, expected.real + side) for side in (-reach, reach))
            if first == last:
                continue
            nearest = first + int(abs(points[first:last] - expected).argmin())
            miss, blob = complex(points[nearest]) - expected, int(alike[nearest])
            off = max(abs(_area(miss, down)), abs(_area(right, miss)))
            if off < REACH * _area(right, down) and blob not in taken:
                members[cell] = blob
                taken.add(blob)
                change = _HEEDED * miss / (abs(rows) + abs(columns))
                steps = right + columns * change, down + rows * change
                waiting.append((*cell, expected + (1 - _HEEDED) * miss, *steps))
    return members


def _area(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def _first_steps(offsets: NDArray[np.complex128], size: float) -> tuple[complex, complex] | None:
    """To the nearest neighbour and to the nearest at about right angles: rightwards, and down."""
    distances = abs(offsets)
    near = sorted(offsets[(0.6 * size < distances) & (distances < 7 * size)].tolist(), key=abs)
    if not near:
        return None
    ratios = (each / near[0] for each in near if abs(each) < 3.5 * abs(near[0]))
    square = next((ratio for ratio in ratios if abs(ratio.imag) > 2.2 * abs(ratio.real)), 1j)
    down, right = sorted((near[0], near[0] * square), key=lambda step: abs(step.real) / abs(step))
    return right if right.real > 0 else -right, down if down.imag > 0 else -down
