"""Boards as SVG, with paths drawn on them."""

from html import escape

from wordgrid.board import Board, Cell
from wordgrid.letters import count_letters
from wordgrid.search.results import Match

PITCH, TILE, MARGIN = 60, 54, 12
INK, PAPER, FACE, EDGE = "#22201c", "#fffdf8", "#f3ecdc", "#cfc4ab"
TRAIL = "#f2a33c"


def board_svg(board: Board, match: Match | None = None) -> str:
    """The board, and the path of `match` with its cells numbered."""
    cells = [(row, column) for row in range(board.height) for column in range(board.width)]
    tiles = {cell: tile for cell in cells if (tile := board[cell])}
    parts = [f'<g fill="{FACE}" stroke="{EDGE}">', *map(_face, tiles), "</g>"]
    caption = ""
    if match:
        parts += _trail(match.path)
        caption = match.word
    parts += [_letter(cell, tile) for cell, tile in tiles.items()]
    return _document(board, parts, caption)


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
    return _text(*_centre(cell), size, tile.capitalize())


def _text(x: float, y: float, size: float, text: str) -> str:
    # Placed by its baseline, since not every viewer can centre text vertically.
    return f'<text x="{x:g}" y="{y + 0.36 * size:g}" font-size="{size:.3g}">{escape(text)}</text>'


def _line(path: tuple[Cell, ...], colour: str, width: int, opacity: float = 1) -> str:
    points = " ".join("{},{}".format(*_centre(cell)) for cell in (path[0], *path))
    return (
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'opacity="{opacity:g}" stroke-linecap="round" stroke-linejoin="round"/>'
    )


def _trail(path: tuple[Cell, ...]) -> list[str]:
    parts = [_line(path, TRAIL, 9)]
    for number, cell in enumerate(path, 1):
        x, y = _centre(cell)
        ring = f' stroke="{INK}" stroke-width="2.5"' if number == 1 else ""
        parts.append(f'<circle cx="{x}" cy="{y}" r="19" fill="{TRAIL}"{ring}/>')
        parts.append(_text(x - 19, y - 20, 9, str(number)))
    return parts
