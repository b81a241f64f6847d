"""An answer key marks RAIN where it was hidden, and not inside RAINBOW."""

from collections.abc import Iterator
from itertools import chain, groupby

from wordgrid.board import Cell, Path
from wordgrid.limits import MAX_PUZZLE_WORDS
from wordgrid.search.clock import Deadline
from wordgrid.search.engines import line_texts
from wordgrid.search.engines.grid import Grid


class Stretches:
    """Holds any path that runs within one of those added, either way."""

    def __init__(self) -> None:
        self._through: dict[Cell, list[tuple[Path, int]]] = {}

    def add(self, path: Path) -> None:
        for at, cell in enumerate(path):
            self._through.setdefault(cell, []).append((path, at))

    def __contains__(self, part: Path) -> bool:
        return any(
            path[at : at + len(part)] == part or path[at::-1][: len(part)] == part
            for path, at in self._through.get(part[0], ())
        )


def at_own_places(grid: Grid, found: dict[str, Path], deadline: Deadline) -> dict[str, Path]:
    """Move each word that lies within a longer one to a place of its own, if it has one.

    Each move is a search of the board, so this is for a puzzle's words and not a dictionary's.
    """
    if len(found) > MAX_PUZZLE_WORDS:
        return found
    longer, placed = Stretches(), {}
    texts: list[line_texts.LineText] = []

    def other_paths(word: str) -> Iterator[Path]:
        texts.extend(() if texts else line_texts.directions(grid, deadline))
        yield from (grid.line(*span) for span in line_texts.spans(texts, word, deadline))

    by_length = sorted(found.items(), key=lambda item: -len(item[1]))
    for _, group in groupby(by_length, key=lambda item: len(item[1])):
        alike = {
            word: next((p for p in chain([first], other_paths(word)) if p not in longer), first)
            for word, first in group
        }
        for word, path in alike.items():
            longer.add(path)
            placed[word] = _forwards(grid, path)
    return placed


def _forwards(grid: Grid, path: Path) -> Path:
    """A palindrome is met backwards first, though its maker wrote it from the left or the top."""
    cells = [grid.index(cell) for cell in path]
    tiles = grid.tile_array[cells].tolist()
    turnable = len(path) > 1 and tiles == tiles[::-1] and cells[0] - cells[1] in grid.offsets
    return path[::-1] if turnable and path[-1][::-1] < path[0][::-1] else path
