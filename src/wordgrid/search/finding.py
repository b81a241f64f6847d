"""One word on one board."""

from collections.abc import Iterator
from itertools import chain

import numpy as np

from wordgrid.board import Cell, Path
from wordgrid.errors import InputError
from wordgrid.letters import count_letters
from wordgrid.rules import Rules
from wordgrid.search import lines
from wordgrid.search.backtrack import Backtracker, from_rarer_end
from wordgrid.search.clock import SLICE, UNLIMITED, Deadline
from wordgrid.search.grid import Grid, grid_of
from wordgrid.search.hard import HardSearch, within_reach
from wordgrid.search.question import Material, suited
from wordgrid.search.results import Match, Solution

# To change methods in mid-course, `find_all` must recall the paths that it has given.
_MOST_RECALLED_CELLS = 1_000_000


def find(
    board: Material, word: str, rules: Rules | str = "boggle", *, timeout: float | None = None
) -> Match | None:
    """One path that spells `word`, or None if there is none. `min_length` does not apply.

    >>> find("ca/ts", "cat")
    Match(word='cat', path=((0, 0), (0, 1), (1, 0)), points=1)
    """
    board, rules = suited(board, str(word), rules)
    grid, word, deadline = grid_of(board, rules), rules.query(word), Deadline(timeout)
    if rules.straight:
        path = next(lines.paths(grid, word, deadline), None)
    else:
        path = first_path(grid, word, deadline)
    return Match(word, path, rules.points_for(count_letters(word))) if path else None


def find_all(
    board: Material, word: str, rules: Rules | str = "boggle", *, timeout: float | None = None
) -> Iterator[Match]:
    """Every path that spells `word`, each once, lazily.

    `timeout` counts from this call. Like any generator, it is spent once it has raised.
    """
    board, rules = suited(board, str(word), rules)
    grid, word, deadline = grid_of(board, rules), rules.query(word), Deadline(timeout)
    points = rules.points_for(count_letters(word))
    paths = lines.paths if rules.straight else _all_paths
    return (Match(word, path, points) for path in paths(grid, word, deadline))


def find_starts(
    board: Material, word: str, rules: Rules | str = "boggle", *, timeout: float | None = None
) -> list[Cell]:
    """The cells, sorted, on which a path that spells `word` can begin."""
    board, rules = suited(board, str(word), rules)
    grid, word, deadline = grid_of(board, rules), rules.query(word), Deadline(timeout)
    starts = lines.starts if rules.straight else _starts
    cells = []
    for index in np.unique(np.fromiter(starts(grid, word, deadline), np.intp)).tolist():
        deadline.check()
        cells.append(grid.cell(index))
    return cells


def through(solution: Solution, cell: Cell, deadline: Deadline) -> Solution:
    """The words of `solution` that some path spells by way of `cell`, each with such a path."""
    board, (row, column) = solution.board, cell
    grid = grid_of(board, solution.rules)
    if not (0 <= row < board.height and 0 <= column < board.width):
        raise InputError(f"({row},{column}) is not on the board")
    tile = board[cell]
    paths = lines.paths if solution.rules.straight else _all_paths
    kept = []
    for match in solution.matches:
        if tile and tile in match.word:
            candidates = chain([match.path], paths(grid, match.word, deadline))
            if path := next((path for path in candidates if cell in path), None):
                kept.append(match._replace(path=path))
    return Solution(solution.board, solution.rules, kept)


def patience(cells: int, word: str) -> int:
    """The steps that plain backtracking gets: about what the hard search costs to set up."""
    return 20_000 + 16 * cells + 64 * len(word)


def first_path(grid: Grid, word: str, deadline: Deadline) -> Path | None:
    search = from_rarer_end(grid, word)
    if search is None:
        return None
    if _next_match(search, grid, word, patience(grid.size, word), deadline):
        return search.path()
    return None if search.exhausted else next(HardSearch(grid, word, deadline).paths(), None)


def _next_match(search: Backtracker, grid: Grid, word: str, steps: int, deadline: Deadline) -> bool:
    """Run until a match, the end, or `steps` more steps if the hard search could take over."""
    limit = search.steps + steps if within_reach(grid, word) else UNLIMITED
    while not search.advance(min(SLICE, limit - search.steps)):
        if search.exhausted or search.steps >= limit:
            return False
        deadline.check()
    return True


def _all_paths(grid: Grid, word: str, deadline: Deadline) -> Iterator[Path]:
    search = from_rarer_end(grid, word)
    if search is None:
        return
    given: set[Path] = set()
    steps = patience(grid.size, word)
    while _next_match(search, grid, word, steps, deadline):
        deadline.check()
        yield (path := search.path())
        if len(given) * len(word) < _MOST_RECALLED_CELLS:
            given.add(path)
        else:
            steps = UNLIMITED
    if not search.exhausted:
        yield from (path for path in HardSearch(grid, word, deadline).paths() if path not in given)


def _starts(grid: Grid, word: str, deadline: Deadline) -> Iterator[int]:
    openers = [number for number, tile in enumerate(grid.tiles) if tile and word.startswith(tile)]
    search, undecided = Backtracker(grid, word), []
    # Steps that lead nowhere come from one allowance, so that many bad starts cannot add up.
    allowance = patience(grid.size, word)
    for cell in np.flatnonzero(np.isin(grid.tile_array, openers)).tolist():
        deadline.check()
        search.start_from(cell)
        steps = min(max(allowance, 1), patience(1, word))
        if _next_match(search, grid, word, steps, deadline):
            allowance += search.steps
            yield cell
            continue
        allowance -= search.steps
        if not search.exhausted:
            undecided.append(cell)
    if undecided:
        yield from HardSearch(grid, word, deadline, undecided).starts()
