"""Boards as SVG, with paths drawn on them."""

from collections.abc import Sequence
from html import escape
from itertools import cycle
from math import atan2, degrees, hypot

from wordgrid.board import Board, Cell, Path
from wordgrid.errors import InputError
from wordgrid.languages import UNKNOWN, Language
from wordgrid.letters import count_letters
from wordgrid.limits import MAX_DRAWN_CELLS
from wordgrid.search.results import Match

PITCH, TILE, MARGIN = 60, 54, 12
INK, PAPER, FACE, EDGE = "#22201c", "#fffdf8", "#f3ecdc", "#cfc4ab"
TRAIL = "#f2a33c"
CAPSULES = ("#d97706", "#0e7490", "#be185d", "#4d7c0f", "#6d28d9", "#b91c1c")


def board_svg(board: Board, match: Match | None = None, language: Language = UNKNOWN) -> str:
    """The board, and the path of `match` with its cells numbered."""
    tiles = _tiles(board)
    parts = [f'<g fill="{FACE}" stroke="{EDGE}">', *map(_face, tiles), "</g>"]
    caption = ""
    if match:
        parts += _trail(match.path)
        caption = match.word
    parts += [_letter(cell, language.capital(tile)) for cell, tile in tiles.items()]
    return _document(board, parts, caption)


def answer_key_svg(board: Board, matches: Sequence[Match], language: Language) -> str:
    """The letters of a straight-line puzzle, with a capsule round each word."""
    capsules = [
        _capsule(match.path, colour)
        for match, colour in zip(matches, cycle(CAPSULES), strict=False)
    ]
    letters = [_letter(cell, language.capital(tile)) for cell, tile in _tiles(board).items()]
    return _document(board, capsules + letters, "")


def _tiles(board: Board) -> dict[Cell, str]:
    if board.height * board.width > MAX_DRAWN_CELLS:
        raise InputError(f"the board is past the limit of {MAX_DRAWN_CELLS:,} cells for a drawing")
    return {(r, c): tile for r, row in enumerate(board.rows) for c, tile in enumerate(row) if tile}


def _document(board: Board, parts: list[str], caption: str) -> str:
    width = board.width * PITCH + 2 * MARGIN
    height = board.height * PITCH + 2 * MARGIN + (36 if caption else 0)
    title = f"A {board.height}×{board.width} board" + (f": {caption}" if caption else "")
    if caption:
        size = min(22, 1.5 * width / len(caption))
        parts = [*parts, _text(width / 2, height - 28, size, caption)]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" role="img" font-family="system-ui, sans-serif" '
            f'font-weight="600" text-anchor="middle" fill="{INK}">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" rx="14" fill="{PAPER}"/>',
            *parts,
            "</svg>\n",
        ]
    )


def _centre(cell: Cell) -> tuple[int, int]:
    row, column = cell
    return MARGIN + column * PITCH + PITCH // 2, MARGIN + row * PITCH + PITCH // 2


def _face(cell: Cell) -> str:
    x, y = _centre(cell)
    return f'<rect x="{x - TILE // 2}" y="{y - TILE // 2}" width="{TILE}" height="{TILE}" rx="9"/>'


def _letter(cell: Cell, tile: str) -> str:
    size = min(26, 58 / (count_letters(tile) + 1))
    return _text(*_centre(cell), size, tile)


def _text(x: float, y: float, size: float, text: str) -> str:
    # Placed by its baseline, since not every viewer can centre text vertically.
    return f'<text x="{x:g}" y="{y + 0.36 * size:g}" font-size="{size:.3g}">{escape(text)}</text>'


def _capsule(path: Path, colour: str) -> str:
    (x, y), (end_x, end_y), radius = _centre(path[0]), _centre(path[-1]), 20
    length, angle = hypot(end_x - x, end_y - y), degrees(atan2(end_y - y, end_x - x))
    return (
        f'<rect x="{x - radius}" y="{y - radius}" width="{length + 2 * radius:g}" '
        f'height="{2 * radius}" rx="{radius}" transform="rotate({angle:g} {x} {y})" '
        f'fill="{colour}" fill-opacity="0.14" stroke="{colour}" stroke-width="2.5"/>'
    )


def _trail(path: Path) -> list[str]:
    points = " ".join("{},{}".format(*_centre(cell)) for cell in path)
    parts = [f'<polyline points="{points}" fill="none" stroke="{TRAIL}" stroke-width="9"/>']
    for number, cell in enumerate(path, 1):
        x, y = _centre(cell)
        ring = f' stroke="{INK}" stroke-width="2.5"' if number == 1 else ""
        parts.append(f'<circle cx="{x}" cy="{y}" r="19" fill="{TRAIL}"{ring}/>')
        parts.append(_text(x - 19, y - 20, 9, str(number)))
    return parts
