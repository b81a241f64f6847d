"""Every word on one board."""

from collections.abc import Iterable
from functools import cache
from operator import itemgetter

from wordgrid.board import Board, Path
from wordgrid.letters import count_letters
from wordgrid.lexicon import Lexicon, Words
from wordgrid.rules import Rules
from wordgrid.search import lines
from wordgrid.search.clock import SLICE, Deadline
from wordgrid.search.finding import first_path
from wordgrid.search.grid import Grid, grid_of
from wordgrid.search.own_places import at_own_places
from wordgrid.search.question import Material, with_words
from wordgrid.search.results import Match, Solution
from wordgrid.search.sweep import Sweep

SWEEP_CREDIT = 200_000  # visits: many times what the richest 6×6 board needs


def solve(
    board: Material,
    words: Words = None,
    rules: Rules | str = "boggle",
    *,
    timeout: float | None = None,
) -> Solution:
    """Find each of `words` that can be traced on `board`, with one path for it.

    >>> solve("ca/ts", ["cat", "cats", "dog"]).words
    ['cat', 'cats']
    """
    board, lexicon, rules = with_words(board, words, rules)
    grid, deadline = grid_of(board, rules), Deadline(timeout)
    _, matches = _search(grid, lexicon, rules, deadline, keep_paths=True)
    return Solution(grid.played or board, rules, sorted(matches, key=itemgetter(0)))


def score_one(board: Board, lexicon: Lexicon, rules: Rules, deadline: Deadline) -> int:
    """A board's score alone, with `lexicon` already under `rules`."""
    return _search(Grid(board, rules), lexicon, rules, deadline, keep_paths=False)[0]


def _search(
    grid: Grid, lexicon: Lexicon, rules: Rules, deadline: Deadline, keep_paths: bool
) -> tuple[int, list[Match]]:
    """The score and, if `keep_paths`, all the matches."""
    if rules.straight:
        found = lines.first_paths(grid, lexicon, deadline)
        matches = _scored(
            (at_own_places(grid, found, deadline) if keep_paths else found).items(), rules
        )
        return sum(match.points for match in matches), matches
    sweep = Sweep(grid, lexicon.graph, rules, keep_paths, SWEEP_CREDIT)
    while not sweep.finished:
        deadline.check()
        sweep.advance(SLICE)
    paths = []
    for word in sweep.handed_over:
        deadline.check()
        if count_letters(word) >= rules.min_length and (path := first_path(grid, word, deadline)):
            paths.append((word, path))
    matches = _scored(paths, rules)
    score = sweep.score + sum(match.points for match in matches)
    return score, [*map(Match._make, sweep.found), *matches]


def _scored(paths: Iterable[tuple[str, Path]], rules: Rules) -> list[Match]:
    points_for = cache(rules.points_for)
    return [
        Match(word, path, points_for(length))
        for word, path in paths
        if (length := count_letters(word)) >= rules.min_length
    ]
