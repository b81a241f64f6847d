"""Re-scoring what changed gives what scoring afresh does."""

from itertools import product

import numpy as np
import oracle
import pytest
from effort import tried
from hypothesis import given
from hypothesis import strategies as st
from strategies import BENDING, games, special_games

import wordgrid as wg
from wordgrid.search.engines import selector
from wordgrid.search.engines.engine import Engine
from wordgrid.search.engines.near_copies import NearCopiesEngine
from wordgrid.search.scoring import Scorer
from wordgrid.system.clock import Deadline


def changed_boards(rows, letters):
    for r, c, letter in product(range(len(rows)), range(len(rows[0])), letters):
        yield [
            [letter if (i, j) == (r, c) else t for j, t in enumerate(row)]
            for i, row in enumerate(rows)
        ]


@tried(0.4)
@given(games(side=3).filter(lambda game: len(set("".join(game[2]))) < 9) | special_games(side=2))
def test_every_change_agrees_with_the_oracle(game):
    rules, (rows,), words = game
    letters, scores = wg.score_changes(rows, words, rules)
    assert set(letters) == {letter for word in words for letter in oracle.letters(word)}
    expected = [oracle.score(board, words, rules) for board in changed_boards(rows, letters)]
    assert scores.ravel().tolist() == expected


@pytest.mark.parametrize(
    "board",
    [
        "pers/latg/sine/ters",
        "qu . e s/th er a n",
        "/".join(["aeirstln"] * 8),
        "a" * 81,
        "/".join(["persqqtg", "sineqeqs"] * 4),
        "qqqq/qqqq/qqqq/qqqq",
    ],
)
def test_every_change_agrees_with_the_plain_scorer(board):
    letters, scores = wg.score_changes(board, "common")
    boards = changed_boards(wg.Board.parse(board).rows, letters)
    assert ("".join(letters), scores.shape[2]) == ("abcdefghijklmnopqrstuvwxyz", 26)
    assert scores.ravel().tolist() == wg.score_boards(boards, "common").tolist()


def test_a_board_with_too_many_paths_is_scored_all_the_same():
    letters, scores = wg.score_changes(["aaaa"] * 4, ["a" * 15, "a" * 16, "ab"])
    assert (letters, np.unique(scores, axis=0).tolist()) == (("a", "b"), [[[22, 11]] * 4])


@given(games(names=BENDING), st.randoms(use_true_random=True))
def test_any_cells_may_change_at_once(game, chance):
    rules, (rows,), words = game
    tiles, shape = [tile for row in rows for tile in row], (len(rows), len(rows[0]))
    near = [
        [chance.choice(tiles) if chance.random() < n / 9 else t for t in tiles] for n in range(9)
    ]
    scorer, deadline = Scorer(wg.Lexicon(words), rules), Deadline(None)
    afresh = scorer.of_tiles([tile for board in near for tile in board], shape, deadline)
    with scorer.engines() as engines:
        engines.climber.start(engines.numbers(tiles), shape[1], deadline)
        assert [engines.climber.propose(engines.numbers(each)) for each in near] == afresh.tolist()


def test_a_large_board_is_refused_and_a_slow_one_runs_out_of_time():
    with pytest.raises(wg.InputError, match="at most 400 cells"):
        wg.score_changes(["a" * 401], ["aaa"])
    with pytest.raises(wg.SearchTimeout):
        wg.score_changes(["aeirstln" * 2] * 16, "common", timeout=0.01)


def test_the_rescorer_is_found_behind_an_engine_that_has_none(monkeypatch):
    monkeypatch.setattr(selector, "ENGINES", (Engine, *selector.ENGINES))
    solved = []
    monkeypatch.setattr(Engine, "solve", lambda *arguments: solved.append(arguments))
    assert wg.score_changes("ca/tx", ["cat", "cats"]).scores.max() == 2
    assert solved == []  # no changed board was solved afresh


@given(games(side=8, names=BENDING), st.randoms(use_true_random=True))
def test_a_batch_of_near_copies_agrees_with_the_oracle(game, chance):
    rules, (rows,), words = game
    tiles, boards = [tile for row in rows for tile in row], []
    for _ in range(16):
        boards.append(changed := [list(row) for row in rows])
        for _ in range(chance.choice([0, 1, 1, 1, 2, 7])):
            chance.choice(changed)[chance.randrange(len(rows[0]))] = chance.choice([*tiles, "?"])
    boards.append([tiles[:3]])
    expected = [oracle.score(board, words, rules) for board in boards]
    assert wg.score_boards(boards, words, rules).tolist() == expected


def test_near_copies_need_no_other_engine(monkeypatch):
    boards = list(changed_boards(["pers", "latg", "sine", "ters"], "aq"))
    expected = [wg.solve(board, "common").score for board in boards]
    monkeypatch.setattr(selector, "ENGINES", (NearCopiesEngine,))
    assert wg.score_boards(boards, "common").tolist() == expected
