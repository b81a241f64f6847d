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

# Growing from a seed.
_MOST_SEEDS = 250
_TRIES = 2  # from within one patch of blobs, so that one bad start does not rule it out
# The blobs to grow through, and one more for each blob. Prose would offer endless false starts.
_EFFORT = 10_000
_NEIGHBOURS = (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)
_HEEDED = 0.3  # of a miss, so that one odd letter does not turn the steps aside
REACH = 0.3  # of a step: how far a blob may be from where it is expected

# Fitting a map to what has grown.
_MARGIN = 3  # cells beyond the known ones that a fitting looks at
_USUAL_FITTINGS = 3  # before the last one
_IN_LINE = 0.17  # of a step: how far from its place a real grid's letter is, at most
_TOO_CLOSE = 0.72  # of a step: a second letter within this crowds the cell
_WORTH_KEEPING = 0.6  # of an edge's letters must stand free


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
    """Every lattice among the blobs that is like a grid of letters, the best first."""
    found = []
    tries = np.zeros(len(blobs.sizes), int)
    effort = _EFFORT + len(blobs.sizes)
    for seed in seeds(blobs):
        keep_time()
        if tries[seed] >= _TRIES or effort <= 0:
            continue
        members = grown(blobs, seed, tolerance.likeness)
        effort -= len(members)
        tries[list(members.values())] += 1
        fit = _fitted(blobs, members, tolerance)
        if fit and fit.is_like_letters:
            tries[fit.members] += _TRIES
            found.append(fit.candidate)
    return sorted(found, key=lambda each: -each.merit)


def seeds(blobs: Blobs) -> Iterator[int]:
    """The blobs to grow from: the largest and darkest, as a grid's are, then some of the rest."""
    ranked = np.argsort(-blobs.sizes * np.sqrt(blobs.depths), kind="stable")
    first, rest = np.split(ranked[~blobs.are_bars[ranked]], [_MOST_SEEDS // 2])
    stride = 2 * len(rest) // _MOST_SEEDS + 1
    yield from first.tolist()
    yield from rest[::stride].tolist()


def grown(blobs: Blobs, seed: int, likeness: float) -> dict[Cell, int]:
    """The blob of each cell that can be reached from `seed`, one neighbour at a time.

    Each cell hands its own steps on to its neighbours, so they follow a perspective. Places and
    steps are complex numbers here.
    """
    size = float(blobs.sizes[seed])
    start = complex(*blobs.centres[seed])
    alike = blobs.like(size / likeness, size * likeness, blobs.depths[seed])
    alike = alike[np.argsort(blobs.centres[alike, 0], kind="stable")]
    points = blobs.centres[alike] @ (1, 1j)
    across = blobs.centres[alike, 0].tolist()
    if not (steps := _first_steps(points[~blobs.are_bars[alike]] - start, size)):
        return {}
    members = {(0, 0): seed}
    taken = {seed}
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
            miss = complex(points[nearest]) - expected
            blob = int(alike[nearest])
            off = max(abs(_area(miss, down)), abs(_area(right, miss)))
            if off < REACH * _area(right, down) and blob not in taken:
                members[cell] = blob
                taken.add(blob)
                change = _HEEDED * miss / (abs(rows) + abs(columns))
                steps = right + columns * change, down + rows * change
                waiting.append((*cell, expected + (1 - _HEEDED) * miss, *steps))
    return members


def _first_steps(offsets: NDArray[np.complex128], size: float) -> tuple[complex, complex] | None:
    """The steps rightwards and down: to the nearest blob, and the nearest at right angles."""
    distances = abs(offsets)
    near = sorted(offsets[(0.6 * size < distances) & (distances < 7 * size)].tolist(), key=abs)
    if not near:
        return None
    ratios = (each / near[0] for each in near if abs(each) < 3.5 * abs(near[0]))
    square = next((ratio for ratio in ratios if abs(ratio.imag) > 2.2 * abs(ratio.real)), 1j)
    down, right = sorted((near[0], near[0] * square), key=lambda step: abs(step.real) / abs(step))
    if right.real <= 0:
        right = -right
    if down.imag <= 0:
        down = -down
    return right, down


def _area(first: complex, second: complex) -> float:
    return (first.conjugate() * second).imag


def _fitted(blobs: Blobs, members: dict[Cell, int], tolerance: Tolerance) -> "_Fit | None":
    """Fit a map to the grown cells, or return None if they turn out to be no grid.

    After the first fitting, two more look beyond the known cells, unless one changes nothing. With
    `any_outline`, they go on for as long as they gain blobs. The last keeps to the known cells.
    """
    cells = np.array(list(members), float)
    chosen = np.array(list(members.values()))
    fittings = 0
    has_grown = False
    is_settled = False
    while _could_be_a_grid(cells, tolerance):
        may_go_on = fittings < _USUAL_FITTINGS or (tolerance.any_outline and has_grown)
        is_last = is_settled or not may_go_on
        if not tolerance.any_outline:  # an empty line is a step that was counted twice
            ranks = [np.unique(each, return_inverse=True)[1] for each in cells.T]
            cells = np.column_stack(ranks).astype(float)
        margin = _MARGIN if fittings and not is_last else 0
        fit = _Fit(blobs, cells, chosen, np.where(np.ptp(cells, axis=0), margin, 0.0))
        if fit.is_squashed:
            break
        fit.take_blobs(tolerance)
        found = fit.cells[fit.found]
        # A further look that changed nothing would come out the same again.
        if fittings:
            is_settled = np.array_equal(cells, found) and np.array_equal(chosen, fit.members)
        has_grown = len(fit.members) > len(chosen)
        cells = found
        chosen = fit.members
        fittings += 1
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
        low = cells.min(axis=0) - margins
        high = cells.max(axis=0) + margins + 1
        self.cells = np.moveaxis(np.mgrid[low[0] : high[0], low[1] : high[1]], 0, -1)
        self.centres = mapping(self.cells) + mapping.unevenness(self.cells)
        self.steps = mapping.steps(self.cells)
        self.blobs = blobs
        self.pitches = lengths(self.steps).mean(axis=-1)
        self.size = np.median(blobs.sizes[chosen])
        self.depth = np.median(blobs.depths[chosen])
        own_pitches = lengths(mapping.steps(cells)).mean(axis=-1).clip(1)
        self.shares = blobs.sizes[chosen] / own_pitches
        """How much of its cell's pitch each chosen blob takes."""

    @property
    def is_squashed(self) -> bool:
        narrowest = np.linalg.det(self.steps) / lengths(self.steps).max(axis=-1).clip(1)
        return bool(np.median(narrowest) < 0.6 * self.size or narrowest.min() < 1)

    def take_blobs(self, tolerance: Tolerance) -> None:
        """Give each cell its nearest blob of the right size, and note which stand free."""
        blobs = self.blobs
        likeness = tolerance.likeness
        sizes = np.median(self.shares) * self.pitches
        slack = 1 + 1.6 * (likeness - 1)  # for the letters of a word, which are often smaller
        alike = blobs.like(sizes.min() / slack, sizes.max() * likeness, self.depth)
        nearest = np.zeros(sizes.shape, np.intp)
        misses = np.ones(sizes.shape)
        crowded = np.zeros(sizes.shape, bool)
        heights = blobs.centres[alike, 1]
        reaches = abs(self.steps[..., 1]).sum(axis=-1)
        for row, (middles, reach) in enumerate(zip(self.centres[..., 1], reaches, strict=True)):
            keep_time()
            # Only the blobs within a step of the row can matter.
            top, bottom = (middles - reach).min(), (middles + reach).max()
            some = alike[(top < heights) & (heights < bottom)]
            if not len(some):
                continue
            offsets = blobs.centres[some] - self.centres[row, :, None]
            across, down = np.moveaxis(abs(in_steps(offsets, self.steps[row, :, None])), -1, 0)
            ratios = blobs.sizes[some] / sizes[row, :, None]
            have_the_size = abs(np.log(ratios)) < np.log(likeness)
            distances = np.where(have_the_size, np.maximum(across, down), 1)
            nearest[row] = some[distances.argmin(axis=1)]
            misses[row] = distances.min(axis=1)
            letters = (ratios * slack > 1) & (ratios < likeness) & ~blobs.are_bars[some]
            beside = (np.maximum(across, down) < _TOO_CLOSE) & (np.minimum(across, down) < REACH)
            crowded[row] = (letters & beside).sum(axis=1) > 1
        self.stand_free = (misses < _IN_LINE) & ~crowded
        self.found = _trimmed(misses < REACH, self.stand_free, tolerance.any_outline)
        self.members = nearest[self.found]
        self.misses = misses[self.found]

    @property
    def is_like_letters(self) -> bool:
        # Tiles nearly touch on all sides, as letters never do, and the gaps between them are bars.
        filled = self.blobs.extents[self.members] / lengths(self.steps[self.found])
        are_tiles = np.median(filled.min(axis=1)) > 0.74
        are_gaps = self.blobs.are_bars[self.members].mean() > 0.45
        # A few letters of any text fall roughly into line.
        allowed_miss = 0.06 if len(self.misses) < 40 else 0.12
        are_in_line = np.median(self.misses) < allowed_miss
        most_stand_free = self.stand_free[self.found].mean() > 0.7
        is_dense = self.found[_box(self.found)].mean() > 0.3
        return bool(most_stand_free and is_dense and are_in_line and not (are_tiles or are_gaps))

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
    """Drop each edge that is mostly not free-standing letters, such as a title or a list."""
    found = found.copy()
    while found.any():
        box = _box(found)
        worths = []
        for turns in range(4):  # which bring each edge to the top
            there = np.rot90(found[box], turns)
            free = np.rot90(stand_free[box], turns)
            belonging = 1 if any_outline else _belonging(there)
            worths.append(free[0][there[0]].mean() * belonging)
        if min(worths) >= _WORTH_KEEPING:
            break
        worst = int(np.argmin(worths))
        np.rot90(found[box], worst)[0] = False
    return found


def _belonging(found: Flags) -> float:
    """How well the top row belongs to the rest, from 0 to 1.

    It must touch them and, on a rectangle, be full or symmetrical.
    """
    if len(found) < 4:
        return 1
    touch_the_next_row = np.convolve(found[1], (1, 1, 1))[1:-1] > 0
    if not (found[0] & touch_the_next_row).any():
        return 0
    columns = np.flatnonzero(found[0])
    lopsided = abs(columns[0] + columns[-1] + 1 - found.shape[1]) > 1
    is_a_rectangle = found[1:4].mean() > 0.8
    return float(found[0].mean()) if lopsided and is_a_rectangle else 1
