import random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import games

import wordgrid as wg


@given(games(boards=12, side=5) | games(boards=3, side=9))
def test_scores_agree_with_the_oracle(game):
    rules, boards, words = game
    expected = [oracle.score(rows, words, rules) for rows in boards]
    assert wg.score_boards(boards, words, rules).tolist() == expected
    assert wg.score_boards([str(wg.Board(b)) for b in boards], words, rules).tolist() == expected


@given(st.lists(st.sampled_from(["at", "te", "qua", "Ét", *"atequT.#/ ,\nß1\u0301\u1100\u1161"])))
def test_the_batch_reads_text_as_board_parse_does(pieces):
    text, words = "".join(pieces), ["ate", "tea", "qua", "ass", "teat", "été", "가a", "tt", "at"]
    try:
        expected = wg.solve(text, words, "orthogonal").score
    except wg.InputError:
        with pytest.raises(wg.InputError, match=r"^board 1: "):
            wg.score_boards([text], words, "orthogonal")
    else:
        assert wg.score_boards([text], words, "orthogonal").tolist() == [expected]


@pytest.mark.parametrize("shape", [(1, 64), (64, 1), (8, 8), (5, 13), (4, 8), (3, 11)])
def test_boards_at_the_edge_of_the_frontier(shape):
    chance, (height, width) = random.Random(0), shape
    boards = [
        ["".join(chance.choices("aeiostrnlq", k=width)) for _ in range(height)] for _ in range(5)
    ]
    assert wg.score_boards(boards).tolist() == [wg.solve(board).score for board in boards]


def test_a_board_with_too_many_paths_spoils_no_other():
    words = ["a" * 15, "cat"]
    boards = ["catxxxxxxxxxxxxx", "a" * 16, "xxxxxxxxxxxxxcat"]
    assert wg.score_boards(boards, words).tolist() == [1, 11, 1]


@pytest.mark.parametrize("tiles", [15, 16, 17])
def test_a_word_near_the_frontier_limit_on_length(tiles):
    row = [letter * 8 for letter in "abcdefghijklmnopq"[:tiles]]
    assert wg.score_boards([[row]], ["".join(row)], "super-big-boggle").tolist() == [16 * tiles]


def test_any_number_of_threads_gives_the_same_scores():
    chance, words = random.Random(0), wg.Lexicon.builtin("common")
    boards = ["".join(chance.choices("aeiostrnlq", k=chance.choice([9, 16]))) for _ in range(30000)]
    before, alone = words.checksum, wg.score_boards(boards, words, workers=1).tolist()
    assert wg.score_boards(iter(boards), words, workers=5).tolist() == alone
    assert alone[::500] == [wg.solve(board, words).score for board in boards[::500]]
    assert words.checksum == before


def test_no_boards_give_no_scores():
    scores = wg.score_boards([])
    assert (scores.shape, scores.dtype.kind) == ((0,), "i")


def test_a_bad_board_is_named_by_its_number():
    with pytest.raises(wg.InputError, match=r"^board 9001: 'abc' has 3 tiles"):
        wg.score_boards(["abcd"] * 9000 + ["abc", ""])
