"""Where a word can lie on a board, by all of its paths. Compiled."""

from typing import NamedTuple

from wordgrid.model.board import Cell, Path
from wordgrid.search.engines import one_word
from wordgrid.search.engines.grid import Grid
from wordgrid.system.clock import Deadline


class Reach(NamedTuple):
    """The cells on which a word can start, and those that it can use."""

    starts: set[Cell]
    uses: set[Cell]
    effort: int
    """The tiles and the turns on its straightest path."""


def reach_of(word: str, grid: Grid, deadline: Deadline) -> Reach:
    starts: set[Cell] = set()
    uses: set[Cell] = set()
    efforts: set[int] = set()
    for path in one_word.all_paths(grid, word, deadline):
        starts.add(path[0])
        uses.update(path)
        efforts.add(len(path) + _turns(path))
    return Reach(starts, uses, min(efforts))


def _turns(path: Path) -> int:
    turns = 0
    for at in range(2, len(path)):
        (top, left), (row, column), (bottom, right) = path[at - 2], path[at - 1], path[at]
        turns += top + bottom != 2 * row or left + right != 2 * column
    return turns
