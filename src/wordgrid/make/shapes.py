"""The outline of a board that is yet to be filled."""

import re
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise, product
from math import hypot
from pathlib import Path
from textwrap import dedent

from wordgrid.model.board import Board, Cell
from wordgrid.model.rules import Rules
from wordgrid.model.sizes import Size, parse_size
from wordgrid.reading.spans import is_blank
from wordgrid.search.scoring import Scorer
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, quote
from wordgrid.system.files import DEFAULT_ENCODING, FilePath, blaming, decode, read_file
from wordgrid.system.limits import MAX_SETTINGS_BYTES
from wordgrid.system.options import option

_DRAWN = tomllib.loads(Path(__file__).with_name("outlines.toml").read_text(encoding="utf-8"))
SMALLEST_SIDES = {"circle": 8, "cross": 9, "diamond": 7, "donut": 9, "heart": 11}
"""Below these, a shape cannot be recognised."""
SMALLEST_SIDES |= {name: each["smallest"] for name, each in _DRAWN.items()}


def _within(points: str, mirrored: bool = False, **_: int) -> Callable[[float, float], bool]:
    corners = [[int(each) / 50 - 1 for each in point.split(",")] for point in points.split()]
    edges = list(pairwise([*corners, corners[0]]))

    def is_inside(x: float, y: float) -> bool:
        """It is if a line from it to the right crosses the outline an odd number of times."""
        x = abs(x) if mirrored else x
        spanning = ((a, b) for a, b in edges if (a[1] > y) != (b[1] > y))
        crossings = (a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1]) for a, b in spanning)
        return sum(crossing > x for crossing in crossings) % 2 == 1

    return is_inside


# Whether a point lies inside, with x from left to right and y from top to bottom, each -1 to 1.
# At 5×5, donut and cross are those of Word Hunt.
OUTLINES: dict[str, Callable[[float, float], bool]] = {
    "rectangle": lambda x, y: True,
    "circle": lambda x, y: hypot(x, y) <= 1,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.07,
    "heart": lambda x, y: (
        hypot(abs(x) - 0.48, y + 0.46) <= 0.54 or -0.3 <= y <= 1.05 - 1.15 * abs(x)
    ),
    "donut": lambda x, y: 0.3 < hypot(x, y) <= 1,
    "cross": lambda x, y: abs(abs(x) - abs(y)) <= 0.51,
    **{name: _within(**each) for name, each in _DRAWN.items()},
}


@lru_cache(maxsize=64)
def _cells_of(name: str, height: int, width: int) -> tuple[Cell, ...]:
    cells, is_inside = product(range(height), range(width)), OUTLINES[name]
    return tuple(
        (r, c)
        for r, c in cells
        if is_inside((2 * c + 1 - width) / width, (2 * r + 1 - height) / height)
    )


@dataclass(frozen=True)
class Shape:
    height: int
    width: int
    cells: tuple[Cell, ...]
    """The cells that hold a tile, in reading order. The rest are holes."""

    @staticmethod
    def named(name: str, size: Size) -> "Shape":
        if name not in OUTLINES:
            raise InputError(f"no shape is called {quote(name)}: choose from {', '.join(OUTLINES)}")
        height, width = parse_size(size)
        cells = _cells_of(name, height, width)
        if not cells:
            raise InputError(f"a {name} needs more room than {height}×{width}")
        return Shape(height, width, cells)

    @staticmethod
    def parse(mask: str) -> "Shape":
        """Read a drawing with one mark for the cells. A dot, a space, `_`, `-` or 0 is a hole."""
        rows = _mask_rows(mask)
        marks = {mark.strip() for row in rows for mark in row} - {"", ".", "_", "-", "0"}
        if any(len(mark) > 1 for mark in marks) or len({m.lower() for m in marks}) != 1:
            raise InputError(
                "a mask has one mark, such as X, for every cell, and a dot for every hole; this "
                f"has {quote(' '.join(sorted(marks))) if marks else 'none'}"
            )
        cells = [
            (r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m.strip() in marks
        ]
        used = [c for row in rows for c, mark in enumerate(row) if mark.strip()]
        left = min(used)
        height, width = parse_size((len(rows), max(used) + 1 - left))
        return Shape(height, width, tuple((r, c - left) for r, c in cells))

    @staticmethod
    def read(file: FilePath, encoding: str = DEFAULT_ENCODING) -> "Shape":
        with blaming(file):
            return Shape.parse(decode(read_file(file, MAX_SETTINGS_BYTES), encoding))

    @staticmethod
    def of(board: Board) -> "Shape":
        cells = ((r, c) for r, row in enumerate(board.rows) for c, tile in enumerate(row) if tile)
        return Shape(board.height, board.width, tuple(cells))

    def filled(self, tiles: Sequence[str | None]) -> Board:
        """The board with these tiles on `cells`."""
        cells = self.with_holes(tiles)
        return Board(cells[at : at + self.width] for at in range(0, len(cells), self.width))

    def scores(
        self, boards: Sequence[Sequence[str]], scorer: Scorer, deadline: Deadline
    ) -> list[int]:
        """The score of each board, which is given as its tiles on `cells`."""
        if not boards:
            return []
        tiles = list(chain.from_iterable(map(self.with_holes, boards)))
        scores: list[int] = scorer.of_tiles(tiles, (self.height, self.width), deadline).tolist()
        return scores

    @cached_property
    def places(self) -> list[int]:
        """Where each cell comes in `with_holes`."""
        return [row * self.width + column for row, column in self.cells]

    def with_holes(self, tiles: Sequence[str | None]) -> list[str | None]:
        """Every cell in reading order, with these tiles on `cells`."""
        if len(self.cells) == self.height * self.width:
            return list(tiles)
        laid_out: list[str | None] = [None] * (self.height * self.width)
        for place, tile in zip(self.places, tiles, strict=True):
            laid_out[place] = tile
        return laid_out

    @cached_property
    def index(self) -> dict[Cell, int]:
        return {cell: at for at, cell in enumerate(self.cells)}


def _mask_rows(mask: str) -> list[list[str]]:
    lines = [line.rstrip() for line in mask.replace("/", "\n").splitlines() if not is_blank(line)]
    if re.search("[,;\t]", "".join(lines)):
        return [re.split("[,;\t]", line.replace('"', "")) for line in lines]
    lines = dedent("\n".join(lines)).split("\n")
    spaced = not any(line[1::2].strip() for line in lines)
    return [list(line[::2] if spaced else line) for line in lines]


def shape_option() -> Shape | str | None:
    return option(
        None,
        "The outline. The command also takes a file with X for a cell and . for a hole.",
        "NAME",
        usual="rectangle",
        choices=tuple(OUTLINES),
        takes=str | None,
        from_text=str,
        label="Shape",
    )


def as_shape(shape: Shape | str | None, size: Size | None, usual: Size) -> Shape:
    """A mask as it is, or a named outline at `size`."""
    if isinstance(shape, Shape):
        if size is not None and parse_size(size) != (shape.height, shape.width):
            raise InputError(f"the mask is {shape.height}×{shape.width}, so leave out the size")
        return shape
    return Shape.named(shape or "rectangle", usual if size is None else size)


def symmetries(shape: Shape, rules: Rules) -> list[list[int]]:
    """Each turn or flip that changes neither the shape nor the moves, as an order of the cells."""
    found = []
    for transpose, down, right in product((False, True), (1, -1), (1, -1)):
        order = -1 if transpose else 1
        moves = {(down * r, right * c)[::order] for r, c in rules.moves}
        rows, columns = range(shape.height)[::down], range(shape.width)[::right]
        cells = [(rows[r], columns[c])[::order] for r, c in shape.cells]
        if moves == set(rules.moves) and set(cells) == set(shape.cells):
            found.append([shape.index[r, c] for r, c in cells])
    return found
