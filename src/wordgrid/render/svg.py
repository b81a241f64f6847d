"""Boards as pictures, with paths drawn on them."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from wordgrid.model.board import Board, Cell, Path
from wordgrid.model.letters import count_letters
from wordgrid.model.rules import Rules
from wordgrid.render.looks import Look, looks_of
from wordgrid.render.marks import Box, Disc, Line, Mark, Page, Point, Shade, Text, capsule
from wordgrid.search.results import Match
from wordgrid.system.errors import InputError
from wordgrid.system.limits import MAX_DRAWN_CELLS

PITCH, TILE, MARGIN = 60, 54, 12
_CAPSULE_RADIUS = 20
_CAPTION_HEIGHT = 36
INK = "#22201c"
PAPER = "#fffdf8"
FACE = "#f3ecdc"
EDGE = "#cfc4ab"
TRAIL = "#f2a33c"
CAPSULES = ("#d97706", "#0e7490", "#be185d", "#4d7c0f", "#6d28d9", "#b91c1c")
BONUS_COLOURS = {"dl": "#2f7d32", "tl": "#1565c0", "dw": "#a85a00", "tw": "#c62828"}


def board_svg(board: Board, rules: Rules, match: Match | None = None) -> str:
    """The board, and the path of `match` with its cells numbered."""
    looks = _looks(board, rules)
    marks: list[Mark] = [_tile(cell, look) for cell, look in looks.items()]
    if match:
        marks += _trail(match.path)
    return _picture(board, marks + _lettering(looks), match.word if match else "")


def answer_key_svg(board: Board, rules: Rules, matches: Sequence[Match]) -> str:
    """The letters of a straight-line puzzle, with a capsule round each word."""
    lettering = _lettering(_looks(board, rules))
    marks: list[Mark] = []
    for match, colour in zip(matches, cycle(CAPSULES), strict=False):
        ends = [match.path[0], match.path[-1]] if len(match.path) > 1 else match.path
        outline = capsule(list(map(_centre, ends)), _CAPSULE_RADIUS)
        marks += [Shade(outline, colour, opacity=0.14), Line(outline, 2.5, True, colour)]
    return _picture(board, marks + lettering, "")


def _looks(board: Board, rules: Rules) -> dict[Cell, Look]:
    if board.height * board.width > MAX_DRAWN_CELLS:
        raise InputError(f"the board is past the limit of {MAX_DRAWN_CELLS:,} cells for a drawing")
    looks = looks_of(board, rules)
    by_cell = {}
    for r, row in enumerate(board.rows):
        for c, tile in enumerate(row):
            if tile:
                by_cell[r, c] = looks[tile]
    return by_cell


def _tile(cell: Cell, look: Look) -> Box:
    edge = BONUS_COLOURS.get(look.bonus, EDGE)
    edge_width = 3 if look.bonus else 1
    return Box(_centre(cell), TILE, TILE, radius=9, colour=FACE, edge=edge, edge_width=edge_width)


def _picture(board: Board, marks: list[Mark], caption: str) -> str:
    width = board.width * PITCH + 2 * MARGIN
    height = board.height * PITCH + 2 * MARGIN
    title = f"A {board.height}×{board.width} board"
    if caption:
        height += _CAPTION_HEIGHT
        title += f": {caption}"
        size = min(22, 1.5 * width / len(caption))
        marks = [*marks, _text((width / 2, height - 28), size, caption)]
    return Page(width, height, marks, title, PAPER, unit="px").svg()


def _centre(cell: Cell) -> Point:
    row, column = cell
    return MARGIN + column * PITCH + PITCH // 2, MARGIN + row * PITCH + PITCH // 2


def _lettering(looks: dict[Cell, Look]) -> list[Mark]:
    marks: list[Mark] = []
    for cell, (label, value, bonus) in looks.items():
        x, y = _centre(cell)
        size = min(26, 64 / (count_letters(label) + 0.8))
        marks.append(_text((x, y), size, label))
        if value is not None:
            marks.append(_text((x + 20 - 2 * len(str(value)), y + 19), 11, str(value)))
        if bonus:
            badge = x + 17, y - 24
            marks.append(Box(badge, 24, 14, 7, BONUS_COLOURS[bonus]))
            marks.append(_text(badge, 10, bonus.upper(), "#ffffff"))
    return marks


def _text(centre: Point, size: float, text: str, colour: str = INK) -> Text:
    # Placed by its baseline, since not every viewer can centre text vertically.
    return Text(centre[0], centre[1] + 0.36 * size, text, size, "middle", True, colour)


def _trail(path: Path) -> Iterator[Mark]:
    yield Line(list(map(_centre, path)), 9, colour=TRAIL)
    for number, (x, y) in enumerate(map(_centre, path), 1):
        yield Disc((x, y), 19, TRAIL, INK if number == 1 else None, 2.5)
        yield _text((x - 19, y - 20), 9, str(number))
