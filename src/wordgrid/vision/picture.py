"""The picture that a board was read from, and answers drawn on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from io import BytesIO
from itertools import cycle

import numpy as np
from PIL import Image, ImageDraw

from wordgrid.model.board import Cell, Path
from wordgrid.render.marks import Point, capsule
from wordgrid.render.svg import CAPSULES
from wordgrid.vision.ink import Points
from wordgrid.vision.pixels import Pixels

_SMALLEST_SIDE = 1400  # pixels, so that the outlines are smooth
_UNSURE = "#dc2626"
_RADIUS = 0.38  # of a cell
_BENT_RADIUS = 0.12  # a wide capsule that bends hides the order
_SQUARE = 0.47 * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)])


@dataclass(frozen=True, eq=False)
class Picture:
    pixels: Pixels = field(repr=False)
    """The whole picture, upright and in RGB."""
    centres: Points = field(repr=False)
    """Each cell's x and y, by row and column."""
    unsure: list[Cell]
    settled: dict[Cell, str]
    """The doubtful cells that the word list settled, each with its word."""

    def draw(self, paths: Iterable[Path], format: str = "PNG") -> bytes:
        """A file of the picture, with these paths and the unsure cells marked."""
        return _saved(_marked(self, paths), format)

    def plain(self, format: str = "PNG") -> bytes:
        return _saved(Image.fromarray(self.pixels), format)


def _marked(picture: Picture, paths: Iterable[Path]) -> Image.Image:
    """Draw a capsule round each path, a ring at its start, and a square round each unsure cell."""
    image = Image.fromarray(picture.pixels)
    scale = max(1, _SMALLEST_SIDE / max(image.size))
    image = image.resize([round(side * scale) for side in image.size], Image.Resampling.BICUBIC)
    pen = ImageDraw.Draw(image, "RGBA")
    centres = picture.centres
    height, width = centres.shape[:2]
    downs, rights = _steps_along(centres, 0), _steps_along(centres, 1)
    pitch = float(np.hypot(*rights.mean(axis=(0, 1))))
    thickness = max(2, round(scale * pitch / 22))

    def placed(point: Point) -> Point:
        """The pixel at a row and column, so that a mark follows the page's perspective."""
        row = min(max(round(point[0]), 0), height - 1)
        column = min(max(round(point[1]), 0), width - 1)
        cell = row, column
        offset = downs[cell] * (point[0] - row) + rights[cell] * (point[1] - column)
        x, y = centres[cell] + offset
        return scale * (x + 0.5), scale * (y + 0.5)

    for path, colour in zip(paths, cycle(CAPSULES), strict=False):
        bends = np.diff(path, 2, axis=0).any()
        outline = list(map(placed, capsule(list(path), _BENT_RADIUS if bends else _RADIUS)))
        pen.polygon(outline, colour + "38")
        pen.line([*outline, outline[0]], colour, thickness, "curve")
        ring = list(map(placed, capsule([path[0]], _RADIUS)))
        pen.line([*ring, ring[0]], colour, thickness, "curve")
    for r, c in picture.unsure:
        square = [placed((r + down, c + right)) for down, right in _SQUARE]
        pen.line(square, _UNSURE, 2 * thickness)
    return image


def _steps_along(centres: Points, axis: int) -> Points:
    """The step from each cell to the next. A single line borrows that of the other axis."""
    if centres.shape[axis] > 1:
        return np.asarray(np.gradient(centres, axis=axis))
    return np.asarray(np.gradient(centres, axis=1 - axis))[..., ::-1]


def _saved(image: Image.Image, format: str) -> bytes:
    saved = BytesIO()
    image.save(saved, format, quality=88)
    return saved.getvalue()
