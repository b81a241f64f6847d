"""All the ink in and around a grid, laid flat and measured cell by cell.

It starts again from the picture, so it also sees what was passed over in finding and reading it.
"""

import cv2
import numpy as np
from numpy.typing import NDArray

from wordgrid.model.board import Cell
from wordgrid.vision.ink import Flags, Points, pieces_of
from wordgrid.vision.lattice import Lattice, lengths
from wordgrid.vision.pixels import Pixels
from wordgrid.vision.specimens import CAPITAL_HEIGHT, SIDE

Levels = NDArray[np.float64]

DIFFERENT = 0.24  # two prints of one letter differ by less

_LONGEST_SIDE = 2400  # pixels, once it is flat
_INK = 115  # of 255, which is a cell's darkest
_HAIRLINE = 75  # of 255
_FAINTEST = 0.1  # of the usual contrast
_FAINTEST_STRAY = 0.4  # of the usual contrast
_ASIDE = 0.27  # of a cell, from its middle
_SOLID = 0.85  # of its box
_ABOVE_THE_GRAIN = 5  # times its usual depth

# The rest are in letters' heights. The boxes reach so far from a cell's middle, across and down.
_CORE = 0.3, 0.35
_WITH_ITS_ACCENT = 0.3, 0.72
_LETTER_BOX = 0.58, 0.56
_SHORTEST_LINE = 2.2
_LIKE_A_LETTER = 0.6, 1.45
_BAR = 0.33  # the width of an I, at most
_LEVEL = 0.35  # from the middle of a line
_ROOMY = 2.2  # from one cell to the next
_ROOM_FOR_ANOTHER = 2.9  # from one cell to the next


class Marks:
    """The measures of each cell's ink.

    Cells are counted from a border of one cell, which holds what lies just outside the grid.
    """

    def __init__(self, grey: Pixels, lattice: Lattice) -> None:
        self._centres = lattice.with_a_border().with_a_border().centres
        self.shape = lattice.shape[0] + 2, lattice.shape[1] + 2
        self.found = np.pad(lattice.found, 1)
        self._choose_a_scale(lattice)

        # Part each cell's own letter from the lines, and measure it.
        ink, strong = self._inked(self.flattened(grey))
        plain = (ink > _INK) & strong
        labels, stats, _ = pieces_of(plain)
        are_long = stats[1:, 2:4].max(axis=1) > _SHORTEST_LINE * self._letter
        lines = np.append(False, are_long)[labels]
        own = self._letters_in(ink, lines)
        self._ink = ink * cv2.dilate(own, np.ones((3, 3), np.uint8))
        top, bottom, left, right = _extents(self._by_cell(own * (ink > _INK)))
        middles = np.stack([left + right, top + bottom], axis=-1)
        self._middles = np.where(bottom[..., None] > 0, middles, self._pitch) / 2
        self.drifts = abs(self._middles[..., 0] / self._pitch[0] - 0.5)
        """How far each cell's ink stands to one side, in cells."""
        self.heights = (bottom - top) / self._letter
        self.widths = (right - left) / self._letter

        # Then account for the ink that is left over.
        near = self._by_cell(lines)[self._middle(_WITH_ITS_ACCENT)]
        self.are_crossed: Flags = np.asarray(near.any(axis=(2, 3)))
        """The cells in which a line comes near to the letter."""
        labels, stats, centres = pieces_of(plain | (own > 0))  # now joined by their hairlines
        are_own = np.bincount(labels[own > 0], minlength=len(stats)) > 0
        self.strays, self.beside = self._strays(stats[:, 2:4] / self._letter, centres, are_own)
        """How many other marks of a letter's size each cell has, and how many on its own line."""
        areas = self._by_cell(own).sum(axis=(2, 3)) / self._letter**2
        self.are_like = self._like_the_rest(areas)
        """The cells whose ink is set as the grid's letters are."""
        have_odd_lines = self._irregular(lines) > np.median(areas[self.found])
        self.have_lines: Flags = self.are_crossed | have_odd_lines
        if max(self._pitch) > _ROOM_FOR_ANOTHER * self._letter:
            # Lines may have joined up whole rows of letters, which then seem to be no rows at all.
            self.strays += have_odd_lines

    def _choose_a_scale(self, lattice: Lattice) -> None:
        """Once it is flat, a letter is as tall as a specimen, unless the grid is too large."""
        ratios = np.median(lengths(lattice.steps) / lattice.letter_sizes[..., None], axis=(0, 1))
        self._letter = min(CAPITAL_HEIGHT, _LONGEST_SIDE / (ratios * self.shape[::-1]).max())
        self._shrinking = min(1.0, self._letter / float(np.median(lattice.letter_sizes)))
        half_pitch = np.round(ratios * self._letter / 2).clip(2)
        self._pitch: list[int] = (2 * half_pitch).astype(int).tolist()

    def flattened(self, picture: Pixels) -> Pixels:
        across, down = self._pitch
        places = ((self._centres + 0.5) * self._shrinking - 0.5).astype(np.float32)
        spread = cv2.resize(places, None, fx=across, fy=down)[down:-down, across:-across]
        size = [max(1, round(side * self._shrinking)) for side in picture.shape[1::-1]]
        small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        flat = cv2.remap(small, spread, None, cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE)
        return np.asarray(flat, np.uint8)

    def patch(self, cell: Cell, flat: Pixels | None = None) -> Pixels:
        """A cell's letter in the middle of a square like a specimen's, or that part of `flat`."""
        row, column = cell
        across, down = self._pitch
        whole = self._ink if flat is None else flat
        own = whole[row * down : (row + 1) * down, column * across : (column + 1) * across]
        scale = CAPITAL_HEIGHT / self._letter
        x, y = (SIDE - 1) / 2 - scale * (self._middles[cell] - 0.5)
        moved = cv2.warpAffine(own, np.array([[scale, 0, x], [0, scale, y]]), (SIDE, SIDE))
        return np.asarray(moved, np.uint8)

    def _by_cell(self, flat: NDArray[np.generic]) -> NDArray[np.uint8]:
        """A view by row, column, y and x."""
        across, down = self._pitch
        return flat.reshape(self.shape[0], down, self.shape[1], across).swapaxes(1, 2)  # type: ignore[return-value]

    def _middle(self, reach: tuple[float, float]) -> tuple[slice, slice, slice, slice]:
        """That part of each cell which is within so many letters of its middle."""
        spans = []
        for side, far in zip(self._pitch, reach, strict=True):
            half = max(1, round(far * self._letter))
            spans.append(slice(max(side // 2 - half, 0), side // 2 + half))
        x, y = spans
        return np.s_[:, :, y, x]

    def _inked(self, flat: Pixels) -> tuple[Pixels, Flags]:
        """The ink, with each cell scaled to its own darkest, and flags for what is not faint."""
        square = np.ones((round(1.1 * self._letter) | 1,) * 2, np.uint8)
        depth, paleness = (
            cv2.morphologyEx(flat, kind, square) for kind in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)
        )

        # A cell whose letter is paler than its ground is measured the other way round.
        middles = self._by_cell(flat)[self._middle((0.7, 0.7))][..., ::2, ::2]
        low, lower, higher, high = np.percentile(middles, (2, 30, 70, 98), axis=(2, 3))
        usual = float(np.median((higher - low)[self.found])) + 1
        are_pale = high - lower > np.maximum(1.8 * (higher - low), _FAINTEST_STRAY * usual)
        self._by_cell(depth)[are_pale] = self._by_cell(paleness)[are_pale]

        # The scale has a limit, so that the grain of an empty cell does not become ink.
        cells = self._by_cell(depth)
        grain = np.percentile(cells[self.found][:400], 30)
        darkest = np.percentile(cells[self._middle(_LETTER_BOX)][..., ::2, :], 97, axis=(2, 3))
        faintest = max(_FAINTEST * usual, min(_ABOVE_THE_GRAIN * grain, usual / 2)) / (_INK / 255)
        strong = depth > _FAINTEST_STRAY * usual
        scales = 255 / np.maximum(darkest, np.minimum(faintest, np.median(darkest[self.found])) + 1)
        cells[:] = np.minimum(cells * scales[..., None, None].astype(np.float32), 255)
        return np.asarray(depth, np.uint8), strong

    def _letters_in(self, ink: Pixels, lines: Flags) -> Pixels:
        """The ink in each cell's middle, and any accent, cut free of lines and neighbours."""
        free = (ink > _INK) & ~lines
        box = self._middle(_LETTER_BOX)
        self._by_cell(free)[box] = self._by_cell(ink)[box] > _HAIRLINE
        # Clearing each cell's top row and left column parts it from its neighbours.
        self._by_cell(free)[:, :, 0] = self._by_cell(free)[..., 0] = 0
        labels, stats, _ = pieces_of(free)
        are_own = np.zeros(len(stats), np.uint8)
        are_own[self._by_cell(labels * ~lines)[self._middle(_WITH_ITS_ACCENT)]] = 1
        are_own[self._by_cell(labels)[self._middle(_CORE)]] = 1
        are_specks = stats[:, cv2.CC_STAT_AREA] < self._letter**2 / 90
        are_own[are_specks] = 0
        are_own[0] = 0  # the ground
        return np.asarray(are_own[labels], np.uint8)

    def _strays(
        self, sizes: Points, centres: Points, are_own: Flags
    ) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Count each cell's other marks of a letter's size: all, and those on its own line."""
        widths, heights = sizes.T
        shortest, tallest = _LIKE_A_LETTER
        are_letters = (shortest < heights) & (heights < tallest) & (widths > _BAR) & (widths < 6)
        are_own = are_own[are_letters]
        places, within = np.divmod(centres[are_letters], self._pitch)
        are_level = are_own | (abs(within[:, 1] - self._pitch[1] / 2) < _LEVEL * self._letter)

        def by_cell(flags: Flags | bool) -> NDArray[np.intp]:
            counts = np.zeros(self.shape, np.intp)
            np.add.at(counts, tuple(places.astype(int).T[::-1]), flags)
            return counts

        explained = by_cell(are_own) > 0  # one mark is the cell's own letter
        strays = by_cell(True) - explained
        beside = by_cell(are_level) - explained
        # A roomy tile may hold two letters, such as Qu, and then nothing stands near its sides.
        if self._pitch[0] > _ROOMY * self._letter:
            are_aside = abs(within[:, 0] / self._pitch[0] - 0.5) > _ASIDE
            beside[by_cell(are_level & are_aside) == 0] = 0
        return strays, beside

    def _irregular(self, lines: Flags) -> Levels:
        """The area of each cell's lines, apart from the rules or edges that most cells have."""
        cells = self._by_cell(lines)
        usual = (cells[self.found][:100].mean(axis=0) > 0.6).astype(np.uint8)
        spare = cv2.dilate(usual, np.ones((round(self._letter / 2) | 1,) * 2, np.uint8)) == 0
        return np.asarray((cells & spare).sum(axis=(2, 3)) / self._letter**2)

    def _like_the_rest(self, areas: Levels) -> Flags:
        """Which cells have ink of the size, place and weight of the grid's letters.

        A bar, a block or a wisp that is joined to a line is more likely a piece of a frame.
        """
        shifts = (self._middles - np.divide(self._pitch, 2)) / self._letter
        # The border's places are only extrapolated, so one of its lines may be off as a whole.
        for edge in 0, -1:
            for line in shifts[1:-1, edge], shifts[edge, 1:-1]:
                line -= np.median(line, axis=0).clip(-_LEVEL / 2, _LEVEL / 2)
        offsets = abs(shifts).max(axis=-1)
        shortest, tallest = np.percentile(self.heights[self.found], (10, 90)) * (0.85, 1.2)
        sized = (shortest < self.heights) & (self.heights < tallest)
        sized &= self.widths < 1.3 * max(np.percentile(self.widths[self.found], 95), 1)
        centred = offsets < np.percentile(offsets[self.found], 80) + _LEVEL / 2
        are_open = (areas < _SOLID * self.heights * self.widths) & (self.widths > _BAR)
        are_bars = (self.widths <= _BAR) & ~self.are_crossed
        are_wisps = self.are_crossed & (areas < 0.8 * np.median(areas[self.found]))
        return np.asarray(sized & centred & (are_open | are_bars) & ~are_wisps & (self.beside == 0))


def difference(patch: Pixels, other: Pixels, hidden: Pixels | None = None) -> float:
    """How much two patches differ, from 0 to 1, in the spot where they differ most."""
    slack = np.ones((3, 3), np.uint8)
    more = cv2.subtract(patch, cv2.dilate(other, slack))
    less = cv2.subtract(other, cv2.dilate(patch, slack))
    either = cv2.add(more, less)
    if hidden is not None:
        either = cv2.subtract(either, hidden)
    return float(cv2.blur(either, (4, 4)).max()) / 255


def _extents(cells: NDArray[np.uint8]) -> tuple[NDArray[np.intp], ...]:
    """The top, the bottom, the left and the right of each cell's ink."""
    ends = []
    for inked in cells.max(axis=3) > 0, cells.max(axis=2) > 0:
        first = inked.argmax(axis=2)
        last = inked.shape[2] - inked[..., ::-1].argmax(axis=2)
        ends += [first, np.where(inked.any(axis=2), last, 0)]
    return tuple(ends)
