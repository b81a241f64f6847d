import random
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg
from wordgrid.search.engines.sweep import SweepEngine


@given(st.lists(st.sampled_from(["at", "te", "qua", "Ét", *"atequT.?#/ ,\nß1\u0301\u1100\u1161"])))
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


def test_a_board_with_too_many_paths_sends_no_other_to_the_sweep():
    boards, swept, solve = ["catxxxxxxxxxxxxx", "a" * 16, "xxxxxxxxxxxxxcat"], [], SweepEngine.solve

    def watched(engine, grid, *others):
        swept.append(grid.tiles)
        return solve(engine, grid, *others)

    with patch.object(SweepEngine, "solve", watched):
        assert wg.score_boards(boards, ["a" * 15, "cat"]).tolist() == [1, 11, 1]
    assert swept == [("", "a")]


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
