"""One table of cases, run against each engine in turn."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import oracle
import pytest
from hypothesis import given
from strategies import BENDING, STRAIGHT, games, special_games

import wordgrid as wg
from wordgrid.search.engines import hard, one_word, selector, sweep
from wordgrid.search.engines.frontier_engine import FrontierEngine
from wordgrid.search.engines.lines import LinesEngine
from wordgrid.search.engines.sweep import SweepEngine
from wordgrid.search.engines.vector import engine as vector

ANY_GAME = games(boards=4) | special_games(boards=3)
FORCED = {
    "as chosen": {},
    "vector first": {"nodes_per_board": 1 << 60},
    "sweep": {"engines": (SweepEngine,)},
    "word by word": {"engines": (SweepEngine,), "credit": 0},
    "bounds and the hard search": {"engines": (SweepEngine,), "credit": 0, "patience": 1},
}


@contextmanager
def forcing(engines=selector.ENGINES, credit=sweep.CREDIT, patience=None, nodes_per_board=None):
    with ExitStack() as stack:
        stack.enter_context(patch.object(selector, "ENGINES", engines))
        stack.enter_context(patch.object(sweep, "CREDIT", credit))
        if nodes_per_board:
            stack.enter_context(patch.object(vector, "NODES_PER_BOARD", nodes_per_board))
        if patience:
            stack.enter_context(patch.object(one_word, "patience", lambda cells, word: patience))
            stack.enter_context(patch.object(hard, "BOUND_PATIENCE", 0))
        yield


def assert_solves(rules, boards, words):
    for rows in boards:
        solution = wg.solve(rows, words, rules)
        assert solution.words == oracle.solve(rows, words, rules)
        for match in solution.matches:
            oracle.assert_legal(rows, match, rules)
            assert match.points == oracle.best(rows, match.word, rules)


def assert_scores(rules, boards, words):
    expected = [oracle.score(rows, words, rules) for rows in boards]
    assert wg.score_boards(boards, words, rules).tolist() == expected
    assert wg.score_boards([str(wg.Board(b)) for b in boards], words, rules).tolist() == expected


@pytest.mark.slow(after=2)
@pytest.mark.parametrize("name", FORCED)
@given(ANY_GAME)
def test_every_game(name, game):
    with forcing(**FORCED[name]):
        assert_solves(*game)
        assert_scores(*game)


@given(games(boards=12) | games(boards=3, side=9))
def test_many_boards_and_large_ones(game):
    assert_scores(*game)


@given(games(boards=12, side=4, names=BENDING).filter(lambda game: len(set("".join(game[2]))) < 60))
def test_the_frontier_alone(game):
    with forcing(engines=(FrontierEngine,)):
        assert_scores(*game)


@given(games(boards=2, names=STRAIGHT))
def test_the_automaton_alone(game):
    with forcing(engines=(LinesEngine,)):
        assert_solves(*game)


@given(special_games())
def test_find_gives_the_very_path_that_solve_does(game):
    rules, (rows,), words = game
    if rules.letter_values is not None and not any(
        "a|ab" in (t or "") for row in rows for t in row
    ):
        for match in wg.solve(rows, words, rules).matches:
            assert wg.find(rows, match.word, rules) == match
