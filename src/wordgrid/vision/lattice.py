"""Where the cells of a grid are in a picture, and the smooth map that takes them there."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from wordgrid.model.board import Cell
from wordgrid.vision.ink import Points

MOST_TILES = 49  # a larger grid is a word search
FEW_HOLES = 0.13  # of the cells
_SET_SOLID = 1.2  # letters' sizes from one to the next, below which they are as close as in a word
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_MIRRORED = 0.75  # of the holes
_ENOUGH_TO_SHOW_A_BEND = 50  # cells
_ENOUGH_TO_SHOW_A_SHIFT = 4  # cells of one line


@dataclass(frozen=True)
class Lattice:
    centres: Points
    """Where each cell is, by row and column."""
    steps: Points
    """For each cell, the step to the right and the step down."""
    letter_sizes: NDArray[np.float64]
    found: NDArray[np.bool_]
    """The cells that have a blob."""

    @property
    def shape(self) -> tuple[int, int]:
        return self.found.shape[0], self.found.shape[1]

    @property
    def cells(self) -> list[Cell]:
        return [(r, c) for r, c in np.ndindex(self.shape)]

    @property
    def found_cells(self) -> list[Cell]:
        return [(r, c) for r, c in np.argwhere(self.found).tolist()]

    @property
    def is_a_figure(self) -> bool:
        """Whether it is full, or has the holes of a shape. Lines of text have neither."""
        holes = ~self.found
        pitches = lengths(self.steps).min(axis=-1)
        if np.median(pitches / self.letter_sizes) < _SET_SOLID:
            return bool(holes.mean() < 0.06 and holes.size >= 25)
        padded = np.pad(self.found, 1)
        perimeter = np.diff(padded, axis=0).sum() + np.diff(padded, axis=1).sum()
        compact = perimeter < self.found.sum()
        mirrored = are_mirrored(holes) and self.found.sum() >= 12
        return bool(holes.mean() < FEW_HOLES or compact or mirrored)

    def part(self, rows: slice, columns: slice) -> "Lattice":
        return Lattice(*(each[rows, columns] for each in vars(self).values()))

    def place_of(self, other: "Lattice") -> Cell:
        """Where the first cell of `other` is, given that the two have a cell in common."""
        middle = self.shape[0] // 2, self.shape[1] // 2
        nearest = lengths(other.centres - self.centres[middle]).argmin()
        row, column = divmod(int(nearest), other.shape[1])
        return middle[0] - row, middle[1] - column

    def with_a_border(self) -> "Lattice":
        """The lattice with one more line on each side, as if the grid went on."""
        border = [(1, 1), (1, 1)]
        steps = np.pad(self.steps, [*border, (0, 0), (0, 0)], "edge")
        centres = np.pad(self.centres, [*border, (0, 0)], "reflect", reflect_type="odd")
        # A single line has nothing to reflect.
        for edge, way in (0, -1), (-1, 1):
            if self.shape[1] == 1:
                centres[:, edge] += way * steps[:, edge, 0]
            if self.shape[0] == 1:
                centres[edge] += way * steps[edge, :, 1]
        return Lattice(
            centres,
            steps,
            np.pad(self.letter_sizes, border, "edge"),
            np.pad(self.found, border, constant_values=True),
        )

    def with_letters_turned(self) -> "Lattice":
        """The same cells, with each letter turned a quarter to the left in its own place."""
        return replace(self, steps=np.stack([self.steps[..., 1, :], -self.steps[..., 0, :]], -2))

    def turned(self) -> "Lattice":
        """The same cells, as seen with the page turned a quarter to the left."""
        return Lattice(*(np.rot90(each) for each in vars(self.with_letters_turned()).values()))

    def in_picture_turned(self, width: int) -> "Lattice":
        """The same cells, once their picture of this `width` is turned a quarter to the left."""
        centres, steps = (each[..., ::-1] * (1, -1) for each in (self.centres, self.steps))
        return replace(self, centres=np.add(centres, (0, width - 1)), steps=steps)

    def flattened(self, points: Points) -> Points:
        """Where these would be if the page lay square, at the scale of the grid's middle."""
        height, width = self.shape
        corners = self.corners(np.ones(self.shape, bool))
        outer = corners[[0, width - 1, -1, -width], [0, 1, 2, 3]]
        size = lengths(self.steps[height // 2, width // 2]) * (width, height)
        square = outer.mean(axis=0) + size * _CORNERS
        matrix = cv2.getPerspectiveTransform(outer.astype(np.float32), square.astype(np.float32))
        return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], np.float64)

    def corners(self, cells: NDArray[np.bool_]) -> Points:
        """The four corners of each of these cells."""
        corners: Points = self.centres[cells][:, None] + _CORNERS @ self.steps[cells]
        return corners


def are_mirrored(holes: NDArray[np.bool_]) -> bool:
    """Whether most of the holes land on holes after some flip, or half a turn."""
    flips = holes[::-1], holes[:, ::-1], holes[::-1, ::-1]
    return bool(max((holes & flipped).sum() for flipped in flips) > _MIRRORED * holes.sum())


class Map:
    """Takes rows and columns to the picture, by a perspective and a gentle bend of the page."""

    def __init__(self, cells: Points, points: Points) -> None:
        self._cells, self._points = cells, points
        self._middle = cells.mean(axis=0)
        self._origin = points.mean(axis=0)
        self._spread = np.abs(cells - self._middle).max() + 1
        self._scale = np.abs(points - self._origin).max() + 1
        wanted = (points - self._origin) / self._scale
        plain = self._terms(cells)[:, :3]
        # x·(1 + g·row + h·column) is linear in the cell, and so is y. Small g and h are preferred.
        blocks = [
            [plain, 0 * plain, -wanted[:, :1] * plain[:, 1:]],
            [0 * plain, plain, -wanted[:, 1:] * plain[:, 1:]],
        ]
        solved = _ridge(np.block(blocks), wanted.T.ravel(), [1e-9] * 6 + [0.02] * 2)
        self._linear = solved[:6].reshape(2, 3).T
        self._horizon = np.array([1, *solved[6:]])
        self._bend = np.zeros((10, 2))
        if len(cells) >= _ENOUGH_TO_SHOW_A_BEND:
            misses = (points - self(cells)) / self._scale
            self._bend = _ridge(self._terms(cells), misses, [0.3] * 10)

    def _terms(self, cells: Points) -> Points:
        """The ten terms of a cubic in each cell's row and column. The first three are linear."""
        r, c = np.moveaxis((cells - self._middle) / self._spread, -1, 0)
        return np.stack(
            [r * 0 + 1, r, c, r * r, r * c, c * c, r**3, r * r * c, r * c * c, c**3], -1
        )

    def __call__(self, cells: Points) -> Points:
        terms = self._terms(cells)
        flat = terms[..., :3] @ self._linear / (terms[..., :3] @ self._horizon)[..., None]
        points: Points = self._origin + self._scale * (flat + terms @ self._bend)
        return points

    def steps(self, cells: Points) -> Points:
        right, down = (
            self(cells + half) - self(cells - half) for half in np.array([(0, 0.5), (0.5, 0)])
        )
        # A single row or column says nothing of the other step.
        right = np.where(lengths(right)[..., None] < 1, down[..., ::-1] * (1, -1), right)
        down = np.where(lengths(down)[..., None] < 1, right[..., ::-1] * (-1, 1), down)
        return np.stack([right, down], -2)

    def unevenness(self, every: Points) -> Points:
        """The shift of `every` cell. In a table drawn by hand, a whole line may stand off."""
        cells = self._cells
        shifts = np.zeros(every.shape)
        offsets = in_steps(self._points - self(cells), self.steps(cells))
        for axis in 0, 1:
            for line in np.unique(cells[:, axis]):
                own = offsets[cells[:, axis] == line, 1 - axis]
                if len(own) >= _ENOUGH_TO_SHOW_A_SHIFT:
                    shifts[every[..., axis] == line, 1 - axis] = np.median(own)
        return np.asarray((shifts[..., None] * self.steps(every)).sum(axis=-2))


def _ridge(terms: Points, wanted: Points, penalties: list[float]) -> Points:
    """Solve by least squares, with a penalty on the size of each unknown."""
    # A matrix product this thin wakes BLAS's threads, which takes far longer than the sums.
    squares, aims = (np.einsum("ij,i...->j...", terms, each) for each in (terms, wanted))
    return np.asarray(np.linalg.solve(squares + np.diag(penalties), aims))


def lengths(vectors: Points) -> NDArray[np.float64]:
    return np.asarray(np.hypot(vectors[..., 0], vectors[..., 1]))


def in_steps(offsets: Points, steps: Points) -> Points:
    """How many steps to the right and down each offset is."""
    (a, b), (c, d) = np.moveaxis(steps, (-2, -1), (0, 1))
    x, y = offsets[..., 0], offsets[..., 1]
    area = a * d - b * c
    return np.asarray(
        np.stack([x * d - y * c, y * a - x * b], -1) / np.where(area, area, 1e-9)[..., None]
    )
