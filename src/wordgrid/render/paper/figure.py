"""A puzzle's grid: its letters, its outline and, in a key, a capsule or a ribbon for each word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import TYPE_CHECKING

from wordgrid.model.board import Board, Cell, Path
from wordgrid.model.games import Move
from wordgrid.render.marks import (
    BLACK,
    WHITE,
    Letters,
    Line,
    Mark,
    Pattern,
    Point,
    Shade,
    Stamp,
    Text,
    capsule,
)
from wordgrid.render.paper.sheet import Looks
from wordgrid.render.paper.typesetting import LEADING, THINNEST, Area, Strip, paragraph, width_of

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

PADDING = 0.25  # cells, between the letters' squares and the outline
_CAPSULE_WIDTH = 0.7  # cells
_SMALL_CELL = 24  # points
_SMALL_CAPSULE_INK = "#808080"
_CAPSULE_SHADE = "#e4e4e4"
_RIBBON_SHADES = "#d9d9d9", "#b8b8b8", "#979797"
_FILLER_INK = "#6c6c6c"
_CLOCKWISE = (0, 1), (1, 0), (0, -1), (-1, 0)


def cell_within(board: Board, width: float, height: float) -> float:
    return min(width / (board.width + 2 * PADDING), height / (board.height + 2 * PADDING))


def height_with(board: Board, cell: float) -> float:
    return cell * (board.height + 2 * PADDING)


def figure(
    puzzle: Puzzle, looks: Looks, area: Area, cell: float, size: float, as_key: bool
) -> list[Mark]:
    """Draw the grid at the top of `area`, with letters of `size`."""
    board = puzzle.board
    shown = looks.shown_tiles(puzzle)
    left = area.left + (area.width - cell * board.width) / 2

    def centre(at: Point) -> Point:
        return left + cell * (at[1] + 0.5), area.top + cell * (at[0] + 0.5 + PADDING)

    answers = [answer.path for answer in puzzle.words] if as_key else []
    used = {at for path in answers for at in path}
    # A ring would cut large letters, and those of words that bend would be a tangle.
    as_ribbons = looks.large_print or puzzle.bends
    marks: list[Mark] = [*(_ribbons if as_ribbons else _capsules)(answers, centre, cell)]
    starts = {path[0] for path in answers} if puzzle.bends else set()
    marks += [Shade(capsule([centre(at)], 0.47 * cell), BLACK) for at in sorted(starts)]
    thickness = min(1.2, max(THINNEST, cell / 16))
    marks += [Line(list(map(centre, loop)), thickness, True) for loop in _outline(board)]
    x, y = centre((0, 0))
    plain = Text(x, y + (0.3 if looks.lower_case else 0.355) * size, "", size, "middle")
    rows = [[shown[tile] if tile else None for tile in row] for row in board.rows]
    for cells, colour in (starts, WHITE), (used - starts, BLACK):
        if cells:
            bold = plain._replace(bold=True, colour=colour)
            marks.append(Letters(bold, cell, _taken_from(rows, cells)))
    has_filler = as_key and not puzzle.message
    if not (has_filler and looks.bare_key):
        colour = _FILLER_INK if has_filler and not looks.large_print else BLACK
        marks.append(Letters(plain._replace(colour=colour), cell, list(map(tuple, rows))))
    return marks


def _taken_from(rows: list[list[str | None]], cells: set[Cell]) -> list[Sequence[str | None]]:
    """Move the letters on these cells to rows of their own."""
    taken: list[list[str | None]] = [[None] * len(row) for row in rows]
    for r, c in cells:
        taken[r][c], rows[r][c] = rows[r][c], None
    return list(map(tuple, taken))


def compass(moves: Sequence[Move], x: float, y: float, length: float) -> Iterator[Line]:
    """An arrow in each direction, from one middle."""
    for move in moves:
        yield from _arrow(move, complex(x, y), 0.2 * length, length, 0.18 * length, 2)


def arrows_after(text: str, moves: Sequence[Move], area: Area, size: float) -> list[Strip]:
    """Centre `text` and an arrow for each move, on one line if there is room."""
    area = replace(area, top=0)
    pitch = 1.3 * size
    words = size * width_of(text)
    arrows = pitch * len(moves)
    if words + arrows + size / 2 > area.width:
        lines = paragraph(area, text, size, "middle")
        if text and moves:
            lines += arrows_after("", moves, area, size)
        return lines
    start = (area.width - words - arrows) / 2
    marks: list[Text | Line] = []
    if text:
        marks.append(area.column(start, words + 0.01).text(size, text, size, "middle"))
    for at, move in enumerate(moves):
        middle = complex(area.x(start + words + pitch * (at + 0.6)), 0.66 * size)
        marks += _arrow(move, middle, -0.45 * size, 0.45 * size, 0.3 * size, max(1, size / 11))
    return [Strip(LEADING * size, marks)]


def _arrow(
    move: Move, middle: complex, start: float, end: float, head: float, thickness: float
) -> Iterator[Line]:
    """Draw a shaft and a head. Points are complex numbers, so that multiplying turns them."""
    down, right = move
    way = complex(right, down) / hypot(down, right)
    shaft = start, end
    barbs = end - head * (1 + 0.7j), end, end - head * (1 - 0.7j)
    for stroke in shaft, barbs:
        points = (middle + way * each for each in stroke)
        yield Line([(point.real, point.imag) for point in points], thickness)


def _distinct(answers: Sequence[Path]) -> list[Path]:
    """Two words that share their cells share their mark too."""
    return list(dict.fromkeys(min(path, path[::-1]) for path in answers))


def _capsules(answers: Sequence[Path], centre: Callable[[Cell], Point], cell: float) -> list[Stamp]:
    """All the shades come first, so that none hides a line."""
    shades, lines = [], []
    for path in _distinct(answers):
        (top, left), (row, column) = path[0], path[-1]
        shade, line = _capsule_to(row - top, column - left, cell)
        shades.append(Stamp(*centre(path[0]), shade))
        lines.append(Stamp(*centre(path[0]), line))
    return shades + lines


@lru_cache(maxsize=512)
def _capsule_to(down: int, right: int, cell: float) -> tuple[Pattern, Pattern]:
    ends = [(0.0, 0.0), (right * cell, down * cell)]
    outline = capsule(list(dict.fromkeys(ends)), _CAPSULE_WIDTH * cell / 2)
    shade = Line(ends, _CAPSULE_WIDTH * cell, colour=_CAPSULE_SHADE, has_round_ends=True)
    # In a small cell, black lines would drown the letters.
    ink = BLACK if cell > _SMALL_CELL else _SMALL_CAPSULE_INK
    return Pattern([shade]), Pattern([Line(outline, max(THINNEST, cell / 36), True, ink)])


def _ribbons(answers: Sequence[Path], centre: Callable[[Cell], Point], cell: float) -> list[Line]:
    """A grey band with white edges under each word. Words that cross differ in shade."""
    shades_at: dict[Cell, list[str]] = defaultdict(list)
    marks = []
    for path in _distinct(answers):
        met = [shade for at in path for shade in shades_at[at]]
        shade = min(_RIBBON_SHADES, key=met.count)
        for at in path:
            shades_at[at].append(shade)
        points = list(map(centre, corners(path) * (2 if len(path) == 1 else 1)))
        for share, colour in (0.78, WHITE), (0.66, shade):
            marks.append(Line(points, share * cell, colour=colour, has_round_ends=True))
    return marks


def corners(path: Path) -> list[Cell]:
    """The ends of a path, and the cells at which it turns."""
    moves = [None, *((b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)), None]
    turning = [cell for cell, (a, b) in zip(path, pairwise(moves), strict=True) if a != b]
    return turning or list(path)


def _outline(board: Board) -> Iterator[list[Point]]:
    """The board's outline as closed loops, in rows and columns. A shape's stairs are smoothed."""
    if all(map(all, board.rows)):
        near = 0.5 + PADDING
        low, right = board.height - 1 + near, board.width - 1 + near
        yield [(-near, -near), (-near, right), (low, right), (low, -near)]
        return
    for loop in _borders(board):
        middles = [(r + down / 2, c + right / 2) for (r, c), (down, right) in loop]
        for _ in range(2):
            middles = _rounded(middles)
        yield [_pushed_out(middles, at) for at in range(len(middles))]


def _borders(board: Board) -> Iterator[list[tuple[Cell, Cell]]]:
    """Each loop of the cells' open sides, clockwise, as a cell and the way that it is open."""
    cells = {(r, c) for r, row in enumerate(board.rows) for c, tile in enumerate(row) if tile}
    sides = dict.fromkeys(
        ((r, c), (down, right))
        for r, c in sorted(cells)
        for down, right in _CLOCKWISE
        if (r + down, c + right) not in cells
    )
    while sides:
        side = next(iter(sides))
        loop = []
        while side in sides:
            del sides[side]
            loop.append(side)
            (r, c), (down, right) = side
            ahead = r + right, c - down
            beyond = ahead[0] + down, ahead[1] + right
            if beyond in cells:  # an inner corner
                side = beyond, (-right, down)
            elif ahead in cells:  # straight on
                side = ahead, (down, right)
            else:  # an outer corner
                side = (r, c), (right, -down)
        yield loop


def _rounded(loop: list[Point]) -> list[Point]:
    """Smooth a loop by Chaikin's method, which cuts off each corner."""
    return [
        (a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1]))
        for a, b in pairwise([*loop, loop[0]])
        for share in (0.25, 0.75)
    ]


def _pushed_out(loop: list[Point], at: int) -> Point:
    """Move a point of a loop outwards, so that the outline keeps clear of the letters."""
    r, c = loop[at]
    before = loop[at - 1]
    after = loop[(at + 1) % len(loop)]
    down, right = after[0] - before[0], after[1] - before[1]
    scale = 0.9 * PADDING / hypot(down, right)
    return r - right * scale, c + down * scale
