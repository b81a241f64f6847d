import random
from collections import Counter
from itertools import chain
from unittest.mock import patch

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import games, special_games

import wordgrid as wg
from wordgrid.search.chunks import as_array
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


@pytest.mark.parametrize("kind", ["U1", ">U1", "S1", "u1", "i8"])
@given(st.integers(1, 4), st.integers(1, 4), st.randoms(use_true_random=True))
def test_an_array_of_boards_scores_as_the_oracle_does(kind, height, width, chance):
    words, rules = ["ate", "tea", "qua", "teat", "quate"], wg.Rules.preset("boggle")
    letters = np.array(chance.choices("ateqT.", k=10 * height * width)).reshape(height, width, 10)
    letters = letters.transpose(2, 0, 1)  # and so not contiguous
    array = letters.astype(kind) if kind[-2] in "US" else letters.view("u4").astype(kind)
    tiles = {"T": "t", ".": None}
    boards = [[[tiles.get(t, t) for t in row] for row in rows] for rows in letters.tolist()]
    expected = [oracle.score(rows, words, rules) for rows in boards]
    assert wg.score_boards(array, words).tolist() == expected


@pytest.mark.parametrize(
    ("code", "cause"), [(200, "ASCII"), (-1, "ASCII"), (2**32 + 97, "ASCII"), (49, "'1'")]
)
def test_a_bad_code_in_an_array_names_its_board(code, cause):
    boards = np.full((3000, 2, 2), ord("a"), np.int64)
    boards[2500, 1, 0] = code
    with pytest.raises(wg.InputError, match=f"board 2501: .*{cause}"):
        wg.score_boards(boards, ["aaa"])


def test_a_size_gives_packed_text_its_rows():
    boards, words = ["catxxx", "cat/xxx", "cxaxtx"], ["cat"]
    assert wg.score_boards(boards, words, size="2x3").tolist() == [1, 1, 0]
    assert wg.score_boards(boards[::2], words, size=(3, 2)).tolist() == [1, 1]
    for wrong in ("cats", "ca/tx/xx"):
        with pytest.raises(wg.InputError, match=r"board 1: .*2×3"):
            wg.score_boards([wrong], words, size="2x3")


def test_an_array_of_the_wrong_shape_is_refused():
    with pytest.raises(wg.InputError, match="board 1: the board is 2×3, not 3×2"):
        wg.score_boards(np.full((5, 2, 3), "a"), ["aaa"], size="3x2")
    for array in np.array("cats"), np.full((5, 16), ord("a")):
        with pytest.raises(wg.InputError, match="three dimensions"):
            wg.score_boards(array, ["aaa"])


@given(
    st.lists(st.sampled_from(["cats", "TEAq", "ca/t", "c.ts", "teéa", "tea", "teasc", "ca{s"])),
    st.sampled_from([None, (1, 4), (2, 2)]),
)
def test_lines_taken_as_an_array_score_as_they_do_as_text(lines, size):
    array = as_array("".join(f"{line}\n" for line in lines), size)
    assert (array is not None) >= (set(lines) == {"cats", "TEAq"})
    if array is not None:
        as_text = wg.score_boards(lines, "common", size=size).tolist()
        assert wg.score_boards(array, "common", size=size).tolist() == as_text


@pytest.mark.native
@given(st.lists(st.integers(0, 20) | st.integers(0, 2**63 - 1)))
def test_scores_are_written_as_python_writes_them(numbers):
    from wordgrid.cli.digits import as_lines

    assert as_lines(np.array(numbers, np.int64)) == "".join(f"{number}\n" for number in numbers)


@given(games(boards=9) | special_games(boards=4))
def test_words_are_counted_as_the_oracle_finds_them(game):
    rules, boards, words = game
    found = [oracle.solve(rows, words, rules) for rows in boards]
    assert wg.word_counts(boards, words, rules, 2) == Counter(chain.from_iterable(found))
    assert wg.score_boards(boards, words, rules, goal="words").tolist() == list(map(len, found))


@pytest.mark.filterwarnings("ignore::wordgrid.ReadingWarning")
def test_a_board_with_its_own_list_is_counted_by_that():
    boards = ["ca/tx", '{"board": ["do", "gx"], "words": ["dog", "go"], "game": "lines"}']
    assert wg.word_counts(boards[1:]) == Counter(wg.solve(boards[1]).words) != {}
    assert wg.score_boards(boards, goal="words").tolist() == [
        len(wg.solve(board).words) for board in boards
    ]
