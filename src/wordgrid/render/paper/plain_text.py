"""A puzzle and its key as lines of text."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from wordgrid.model.board import Cell, cells_text
from wordgrid.render.paper.sheet import Looks
from wordgrid.system.errors import printable

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle


def as_text(puzzle: Puzzle, looks: Looks) -> list[str]:
    lines = [puzzle.title] if puzzle.title else []
    lines += [*_grid(puzzle, looks), ""]
    if looks.bare_key:
        used = {cell for hidden in puzzle.words for cell in hidden.path}
        lines += [*_grid(puzzle, looks, None if puzzle.message else used), ""]
    width = max(len(hidden.entry) for hidden in puzzle.words)
    for _, path, entry in puzzle.words:
        lines.append(f"{entry:<{width}}  from {cells_text(path[:1])} to {cells_text(path[-1:])}")
    if puzzle.secret:
        lines.append(f"Secret: {', '.join(puzzle.secret)}")
    if puzzle.message:
        lines.append(f"Message: {puzzle.message}")
    return [*map(printable, lines), ""]


def _grid(puzzle: Puzzle, looks: Looks, only: Container[Cell] | None = None) -> list[str]:
    shown = looks.shown_tiles(puzzle)

    def label(cell: Cell, tile: str | None) -> str:
        return shown[tile] if tile and (only is None or cell in only) else "."

    return [
        " ".join(label((r, c), tile) for c, tile in enumerate(row))
        for r, row in enumerate(puzzle.board.rows)
    ]
