"""A picture's ink: the specks that could each be a letter, without grain or a solver's lines."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from wordgrid.system.clock import keep_time
from wordgrid.vision.pixels import Pixels

Points = NDArray[np.float64]
"""x and y, in pixels, along the last axis."""

Flags = NDArray[np.bool_]

# Finding blobs.
_WORKING_SIDE = 1500
_FAINTEST = 22  # grey levels below the ground
_SMALLEST = 7  # pixels
_FADED = 3.2  # times fainter than the rest, a blob is a stain or the grain of a tile
_MOST = 6000

# Smoothing grain.
_HARMLESS_GRAIN = 7  # grey levels, as a standard deviation
_MOST_BLUR = 1.8  # pixels

# Rubbing out a solver's lines.
_COLOURED = 40  # levels between a pixel's tint and the paper's
_LETTER = 22  # pixels: pictures are searched for straight lines at this scale
_STROKE = 2.4  # letters' sizes: the shortest stroke
_STRAIGHT = 1.9  # letters' sizes: the shortest straight part of one
_DIRECTIONS = 24


@dataclass(frozen=True)
class Blobs:
    centres: Points
    extents: Points
    depths: NDArray[np.float64]
    """How much darker each is than its ground."""

    @cached_property
    def sizes(self) -> NDArray[np.float64]:
        """The longer side, which does not depend on the way that a letter is turned."""
        sizes: NDArray[np.float64] = self.extents.max(axis=1)
        return sizes

    @cached_property
    def are_bars(self) -> NDArray[np.bool_]:
        """Which are thin. An I is so like a piece of a tile's edge that it proves nothing."""
        return np.asarray(2.8 * self.extents.min(axis=1) < self.sizes)

    def like(self, smallest: float, largest: float, depth: float) -> NDArray[np.intp]:
        """The indices of the blobs between these sizes that are not far fainter than `depth`."""
        sized = (smallest < self.sizes) & (self.sizes < largest)
        return np.flatnonzero(sized & (self.depths * _FADED > depth))


class Pieces(NamedTuple):
    """The connected pieces of some ink. The first is the ground."""

    labels: NDArray[np.int32]
    """The piece that each pixel belongs to."""
    boxes: NDArray[np.int32]
    """Each one's left, top, width, height and area."""
    centres: Points


def pieces_of(ink: Flags) -> Pieces:
    _, labels, boxes, centres = cv2.connectedComponentsWithStats(ink.astype(np.uint8))
    return Pieces(
        np.asarray(labels, np.int32), np.asarray(boxes, np.int32), np.asarray(centres, float)
    )


def dark_blobs(grey: Pixels, strictness: float) -> Blobs:
    """The dark specks that could each be a letter.

    Ink is darker than the ground around it by `strictness`, as a share of the darkest ink nearby.
    So neither a shadow nor a faded tile matters.
    """
    scale = min(_WORKING_SIDE / max(grey.shape), 2)
    smoothing = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    size = max(1, round(grey.shape[1] * scale)), max(1, round(grey.shape[0] * scale))
    resized = cv2.resize(grey, size, interpolation=smoothing)
    small = np.asarray(cv2.GaussianBlur(resized, (0, 0), 0.7), np.uint8)
    depth = cv2.morphologyEx(small, cv2.MORPH_BLACKHAT, _window(min(small.shape) // 16))
    deepest = cv2.dilate(depth, _window(min(small.shape) // 60))
    ink = (depth > _FAINTEST) & (depth > strictness * deepest.astype(np.float32))
    stats = pieces_of(ink).boxes[1:]
    corners, extents, areas = stats[:, :2], stats[:, 2:4], stats[:, 4]
    sizes = extents.max(axis=1)
    likely = (sizes >= _SMALLEST) & (sizes < min(small.shape) / 3.2) & (areas > sizes**2 / 25)
    kept = np.flatnonzero(likely)[np.argsort(-sizes[likely], kind="stable")[:_MOST]]
    if len(kept):
        kept = kept[[_stands_clear(small, *stats[at, :4].tolist()) for at in kept]]
    depths = np.array([depth[y : y + h, x : x + w].max() for x, y, w, h, _ in stats[kept]], float)
    return Blobs((corners + extents / 2)[kept] / scale - 0.5, extents[kept] / scale, depths)


def _stands_clear(grey: Pixels, left: int, top: int, width: int, height: int) -> bool:
    """Whether it ends at its box. A gap between tiles or between pale letters runs on past it."""
    around = grey[max(top - 3, 0) : top + height + 3, max(left - 3, 0) : left + width + 3]
    ring = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    darkest = int(grey[top : top + height, left : left + width].min())
    halfway = (darkest + int(ring.max())) // 2
    return 3 * int(np.count_nonzero(ring < halfway)) < len(ring)


def _window(side: int) -> Pixels:
    return np.ones((max(side, 5) | 1,) * 2, np.uint8)


def without_grain(grey: Pixels) -> Pixels:
    """Blur the picture only as much as its grain needs, so that a clean one is unchanged."""
    some = grey[::7].astype(np.int16)
    # Most pixels have no edge near them, so the median step is that of the grain alone.
    grain = float(np.median(abs(some[:, 2:] - some[:, :-2]))) if some.shape[1] > 2 else 0
    if grain <= _HARMLESS_GRAIN:
        return grey
    blur = min(0.55 + 0.25 * grain / _HARMLESS_GRAIN, _MOST_BLUR)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), blur), np.uint8)


def without_strokes(pixels: Pixels, grey: Pixels) -> tuple[Pixels, Pixels] | None:
    """`grey` with long lines rubbed out, and a mask of where they were. None if it has none."""
    if grey.mean() > np.median(grey) + 1:  # the letters are paler than their ground
        if (inverse := without_strokes(pixels, 255 - grey)) is None:
            return None
        rubbed, strokes = inverse
        return 255 - rubbed, strokes
    blobs = dark_blobs(grey, 0.45)
    if len(blobs.sizes) < 4:
        return None
    letter = float(np.median(blobs.sizes[blobs.sizes >= np.median(blobs.sizes)]))
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, _square(1.2 * letter))
    coloured = _long_ones(_tinted(pixels, letter), letter)
    depth = cv2.subtract(paper, grey)
    deepest = cv2.dilate(depth, _square(2 * letter))
    dark = depth > np.maximum(0.35 * deepest, 25)
    strokes = coloured | _straight_ones(_long_ones(dark & (coloured == 0), letter), letter)
    if not strokes.any():
        return None

    # A highlighter is broad, and its letters show through.
    broad = cv2.morphologyEx(strokes, cv2.MORPH_OPEN, _square(0.6 * letter))
    thin = (strokes > broad).astype(np.uint8)
    is_its_blur = (cv2.dilate(thin, _square(max(3, letter / 8))) > 0) & (depth < 0.55 * deepest)
    rubbed = np.where(is_its_blur | (thin > 0), paper, grey)
    # Only a gap that has ink on both sides is filled in again, as where a line crossed a letter.
    bridged = cv2.morphologyEx(rubbed, cv2.MORPH_OPEN, _square(0.4 * letter))
    filled = np.maximum(bridged, cv2.inpaint(rubbed, thin, 2, cv2.INPAINT_NS))
    return np.where(thin, filled, rubbed).astype(np.uint8), 255 * thin


def _tinted(pixels: Pixels, letter: float) -> Pixels:
    """Where the colour is plainly not that of the paper around."""
    tint = cv2.cvtColor(np.ascontiguousarray(pixels), cv2.COLOR_RGB2YCrCb)
    size = [max(1, round(3 * side / letter)) for side in tint.shape[1::-1]]
    paper = cv2.medianBlur(cv2.resize(tint, size, interpolation=cv2.INTER_AREA), 15)
    away = cv2.absdiff(tint, cv2.resize(paper, tint.shape[1::-1]))
    strength = cv2.add(away[..., 1], away[..., 2])
    # A photo or a JPEG smears a colour well beyond its line.
    strongest = cv2.dilate(strength, _square(letter / 2))
    return np.asarray(strength > np.maximum(_COLOURED / 2, strongest / 2), np.uint8)


def _long_ones(ink: Pixels, letter: float) -> Pixels:
    labels, stats, _ = pieces_of(ink > 0)
    are_long = np.hypot(stats[:, 2], stats[:, 3]) > _STROKE * letter
    are_long[0] = False
    return np.asarray(are_long[labels], np.uint8)


def _straight_ones(ink: Pixels, letter: float) -> Pixels:
    """What is left when only straight pieces longer than a letter are kept."""
    if not ink.any():
        return ink
    scale = min(1, _LETTER / letter)
    small = cv2.resize(255 * ink, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    small = cv2.dilate((small > 60).astype(np.uint8), np.ones((2, 2), np.uint8))
    half = round(_STRAIGHT * letter * scale / 2)
    straight = np.zeros(small.shape, bool)
    for angle in np.linspace(0, np.pi, _DIRECTIONS, endpoint=False):
        keep_time()
        x, y = round(half * np.cos(angle)), round(half * np.sin(angle))
        line = np.zeros((2 * half + 1,) * 2, np.uint8)
        cv2.line(line, (half - x, half - y), (half + x, half + y), 1)
        cores = cv2.erode(small, line, borderValue=0)
        straight |= cv2.dilate(cores, line[::-1, ::-1].copy()) > 0
    large = cv2.resize(straight.astype(np.uint8), ink.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return np.asarray(ink * large, np.uint8)


def _square(side: float) -> Pixels:
    return np.ones((round(side) | 1,) * 2, np.uint8)
