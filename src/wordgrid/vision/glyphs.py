"""One cell of a picture, straightened, with nothing in it but its letter.

A grid's own letters show what to expect in its other cells.
"""

from collections.abc import Iterable
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from wordgrid.model.board import Cell
from wordgrid.system.chance import SplitMix64
from wordgrid.vision.ink import Points
from wordgrid.vision.lattice import Lattice
from wordgrid.vision.pixels import Pixels

Sizes = NDArray[np.int64]

HEIGHT = 48  # of what the recogniser takes
WIDTH = 96
_LETTER = 29  # pixels
_ROOMY = 2.2  # letters to a cell
_INK = 0.42  # of the darkest
_FAINT = 0.2  # of the darkest

# Comparing a cell with the rest of its grid.
_SAMPLED = 60
_VISIBLE = 14  # grey levels
_FAINTEST = 0.25  # of the usual contrast


class Glyph(NamedTuple):
    ink: Pixels
    """Its ink, from 0 for none to 255, in the middle of HEIGHT by WIDTH."""
    contrast: float
    width: int
    height: int
    offset: float
    """How far it stands from the middle of its cell."""
    clearance: int
    """How far it is to the nearest other ink on its line."""
    fill: float
    """How much of the middle of its cell is ink."""


_NONE = Glyph(np.zeros((1, 1), np.uint8), 0, 0, 0, 0, 0, 0)


def glyph_at(grey: Pixels, lattice: Lattice, cell: Cell) -> Glyph | None:
    """Cut out a cell's letter, or return None if it holds nothing that is like one."""
    steps = lattice.steps[cell]
    scale = _LETTER / lattice.letter_sizes[cell]
    pitch = np.hypot(*steps.T) * scale
    half = np.minimum(0.7 * pitch + 4, (1.75 * _LETTER, 1.2 * _LETTER)).astype(int)
    patch = straightened(grey, lattice.centres[cell], steps / pitch[:, None], half)
    inner = np.minimum(0.42 * pitch, 0.6 * _LETTER).astype(int) + 1
    middle = np.s_[half[1] - inner[1] : half[1] + inner[1], half[0] - inner[0] : half[0] + inner[0]]
    darkest, ground = np.percentile(patch[middle], (1.5, 80))
    depth = np.clip((ground - patch) / max(ground - darkest, 1), 0, 1)
    marks = _without_rules((depth > _INK).astype(np.uint8), is_spaced=min(pitch) > 1.3 * _LETTER)
    mask = _letter_in(marks, half, pitch)
    if not mask.any():
        return None
    # What is dark, but is not among the marks, is a rule.
    mask = _with_hairlines(mask, (marks > 0) | ((depth > _FAINT) & (depth <= _INK)))
    left, top, width, height = cv2.boundingRect(mask)
    ink = (255 * depth * cv2.dilate(mask, np.ones((3, 3), np.uint8))).astype(np.uint8)
    # Its height on the line is kept, since that tells p from P.
    first_row = np.clip(half[1] - HEIGHT // 2, top + height + 3 - HEIGHT, top - 3)
    shift = np.array([[1, 0, (WIDTH - width) // 2 - left], [0, 1, -first_row]], float)
    centred = np.asarray(cv2.warpAffine(ink, shift, (WIDTH, HEIGHT)), np.uint8)
    offset = max(abs(left + width / 2 - half[0]), abs(top + height / 2 - half[1]))
    its_line = slice(top + height // 4, top + 3 * height // 4)
    others = np.flatnonzero((marks > mask)[its_line].any(axis=0))
    clearance = np.maximum(left - others, others - left - width).min(initial=_LETTER)
    contrast = float(ground - darkest)
    fill = float(np.mean(depth[middle] > _INK))
    return Glyph(centred, contrast, width, height, float(offset), int(clearance), fill)


def glyphs_of(grey: Pixels, lattice: Lattice, cells: Iterable[Cell]) -> dict[Cell, Glyph]:
    return {cell: glyph for cell in cells if (glyph := glyph_at(grey, lattice, cell))}


def sampled(grey: Pixels, lattice: Lattice, most: int) -> list[Glyph]:
    some = SplitMix64(0).shuffled(lattice.found_cells)[:most]
    return list(glyphs_of(grey, lattice, some).values())


def straightened(grey: Pixels, centre: Points, axes: Points, half: Sizes) -> Pixels:
    """An upright patch of the picture, which reaches `half` its size each way from `centre`.

    `axes` are the picture's pixels for one of the patch's, to the right and down.
    """
    # A large letter is sampled finely, and then made smaller.
    fine = max(1, round(float(np.hypot(*axes[0]))))
    matrix = np.column_stack([*(axes / fine), centre - (half - 0.5 / fine) @ axes])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    size = (2 * half).tolist()
    patch = cv2.warpAffine(
        grey, matrix, (2 * fine * half).tolist(), None, flags, cv2.BORDER_REPLICATE
    )
    return np.asarray(cv2.resize(patch, size, interpolation=cv2.INTER_AREA), np.uint8)


def _letter_in(mask: Pixels, half: Sizes, pitch: Points) -> Pixels:
    """Keep the pieces in the middle, with dots and accents, but not a tile's value or edge."""
    _, labels, stats, centroids = cv2.connectedComponentsWithStats(mask, connectivity=8)
    # From here on, lengths are in letters, and places are from the middle of the cell.
    low = (stats[:, :2] - half) / _LETTER
    extent = stats[:, 2:4] / _LETTER
    high = low + extent
    centre = low + extent / 2
    width, height = extent.T

    # First, the pieces that lie wholly within the patch, and near to its middle.
    whole = (abs(np.hstack([low, high])) < np.tile(half / _LETTER, 2)).all(axis=1)
    whole &= stats[:, cv2.CC_STAT_AREA] > 5
    reach = np.minimum(0.42 * pitch / _LETTER, (0.8, 0.42))
    central = whole & (abs(centre) < reach).all(axis=1) & (extent.max(axis=1) < 1.9)
    across, down = abs(centroids - half).T / _LETTER
    central &= (across < 0.6) | ((height < 1.15) & (down < 0.25))  # or it is a tile's corner
    central &= down < 0.6
    central &= ~((width < 0.2) & (height > 1.25) & (abs(centre[:, 0]) > 0.3))  # a piece of a rule
    if not (central & (extent.max(axis=1) > 0.3)).any():
        return _clipped(mask, half, pitch)

    # Of those, the tall ones are letters.
    tallest = height[central].max()
    letters = central & (height >= 0.62 * tallest)
    # The u of Qu is shorter, and stands on the same line.
    on_the_line = (high[:, 1] > 0.25) & (high[:, 1] < high[letters, 1].max() + 0.08)
    letters |= central & on_the_line & (height >= 0.45 * tallest) & (width > 0.3)
    if pitch[0] > _ROOMY * _LETTER:  # for a tile such as -ING, with its hyphen
        level = whole & (down < 0.25) & (height < 1.3 * tallest) & (width > 0.12) & (width < 1.1)
        level &= np.maximum(-low[:, 0], high[:, 0]) < 0.46 * pitch[0] / _LETTER
        for _ in range(2):
            left, right = low[letters, 0].min(), high[letters, 0].max()
            letters |= level & (high[:, 0] > left - 0.22) & (low[:, 0] < right + 0.22)

    # Last come the small pieces that belong to the letters.
    start, end = low[letters].min(axis=0), high[letters].max(axis=0)
    broken_off = central & (high[:, 0] > start[0] - 0.1) & (low[:, 0] < end[0] + 0.1)
    over = abs(centre[:, 0] - (start[0] + end[0]) / 2) < max(0.35 * (end[0] - start[0]), 0.3)
    near = (high[:, 1] > start[1] - 0.3) & (low[:, 1] < end[1] + 0.15)
    accents = whole & over & near & (central | ((height < 0.33) & (width < 0.9)))
    return np.asarray((letters | broken_off | accents)[labels] * mask, np.uint8)


def _with_hairlines(mask: Pixels, faint: NDArray[np.bool_]) -> Pixels:
    """Add the faint ink that touches the letter.

    Blur fades the thin strokes of a book face, and would leave an I of an L or a T.
    """
    left, top, width, height = cv2.boundingRect(mask)
    spare = max(_LETTER - width, 0) // 2
    allowed = mask.copy()
    box = np.s_[top : top + height, max(left - spare, 0) : left + width + spare]
    allowed[box] |= faint[box]
    labels = cv2.connectedComponents(allowed, connectivity=4)[1]
    return np.isin(labels, labels[mask > 0]).astype(np.uint8)


def _without_rules(mask: Pixels, is_spaced: bool) -> Pixels:
    """Rub out the rules, which run right across and may touch the letter."""
    # Close type is not thickened, since it would blur into a rule.
    thick = cv2.dilate(mask, np.ones((3, 3), np.uint8)) if is_spaced else mask.copy()
    height, width = (int(0.95 * side) | 1 for side in mask.shape)
    for line in np.ones((1, width), np.uint8), np.ones((height, 1), np.uint8):
        mask[cv2.morphologyEx(thick, cv2.MORPH_OPEN, line, borderValue=0) > 0] = 0
    return mask


def _clipped(mask: Pixels, half: Sizes, pitch: Points) -> Pixels:
    """Cut out the middle of the cell, for a letter that touches its neighbour or a pen's stroke."""
    x, y = np.minimum(0.47 * pitch, 0.65 * _LETTER).astype(int)
    clipped = np.zeros_like(mask)
    box = np.s_[half[1] - y : half[1] + y, half[0] - x : half[0] + x]
    clipped[box] = mask[box]
    return clipped if clipped[box].mean() > 0.08 else np.zeros_like(mask)


class LetterStyle:
    """How a grid's letters are set."""

    def __init__(self, grey: Pixels, lattice: Lattice) -> None:
        known = sampled(grey, lattice, _SAMPLED) or [_NONE]
        _, contrasts, widths, heights, offsets, clearances, fills = zip(*known, strict=True)
        self._contrast = np.median(contrasts)
        self._clearance = np.median(clearances)
        self._heights = np.percentile(heights, (10, 90)) * (0.88, 1.12)
        self._width = 1.3 * max(widths)
        self._offset = 3 + np.percentile(offsets, 90)
        self._fill = max(0.55, np.percentile(fills, 70) + 0.15)
        self._grey = grey
        self._inverse = 255 - grey

    def _fits(self, glyph: Glyph) -> bool:
        shortest, tallest = self._heights
        sized = shortest < glyph.height < tallest and glyph.width < self._width
        return bool(sized and glyph.offset < self._offset and glyph.contrast > _VISIBLE)

    def _stands_free(self, glyph: Glyph) -> bool:
        return bool(self._fits(glyph) and glyph.clearance > self._clearance / 3)

    def glyphs(self, lattice: Lattice, cells: Iterable[Cell]) -> dict[Cell, Glyph]:
        """Cut out each letter. One that has been found or used up may be pale on dark, or faded."""
        return {cell: glyph for cell in cells if (glyph := self._glyph(lattice, cell))}

    def _glyph(self, lattice: Lattice, cell: Cell) -> Glyph | None:
        dark = glyph_at(self._grey, lattice, cell)
        if dark is None or dark.fill > self._fill:
            pale = glyph_at(self._inverse, lattice, cell)
            # Within a blotted M, the ground itself may look like a pale letter.
            convinces = self._stands_free if dark and self._stands_free(dark) else self._fits
            if pale and pale.fill < self._fill and convinces(pale):
                return pale
        shows = dark and (self._fits(dark) or dark.contrast > _FAINTEST * self._contrast)
        return dark if shows else None
