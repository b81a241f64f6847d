"""Every word on one board."""

from wordgrid.board import Board, BoardLike, as_board
from wordgrid.lexicon import Lexicon, Words, as_lexicon
from wordgrid.rules import Rules, as_rules
from wordgrid.search.clock import SLICE, Deadline
from wordgrid.search.grid import Grid, grid_of
from wordgrid.search.results import Match, Solution
from wordgrid.search.sweep import Sweep


def solve(
    board: BoardLike,
    words: Words = None,
    rules: Rules | str = "boggle",
    *,
    timeout: float | None = None,
) -> Solution:
    """Find each of `words` that can be traced on `board`, with one path for it.

    >>> solve("ca/ts", ["cat", "cats", "dog"]).words
    ['cat', 'cats']
    """
    deadline, rules = Deadline(timeout), as_rules(rules)
    grid = grid_of(as_board(board), rules)
    sweep = _swept(grid, as_lexicon(words).under(rules), rules, deadline, keep_paths=True)
    return Solution(grid.board, rules, sorted(map(Match._make, sweep.found)))


def score_one(board: Board, lexicon: Lexicon, rules: Rules, deadline: Deadline) -> int:
    """A board's score alone, with `lexicon` already under `rules`."""
    return _swept(Grid(board, rules), lexicon, rules, deadline, keep_paths=False).score


def _swept(
    grid: Grid, lexicon: Lexicon, rules: Rules, deadline: Deadline, keep_paths: bool
) -> Sweep:
    sweep = Sweep(grid, lexicon.graph, rules, keep_paths)
    while not sweep.finished:
        deadline.check()
        sweep.advance(SLICE)
    return sweep
