from contextlib import ExitStack
from itertools import islice
from unittest.mock import patch

import oracle
import pytest
from hypothesis import given
from strategies import BENDING, STRAIGHT, games, special_games

import wordgrid as wg
from wordgrid.search.engines import hard, lines, one_word


def assert_agrees_with_the_oracle(game):
    rules, (rows,), words = game
    patterns = [f"?{''.join(oracle.letters(word)[1:])}" for word in words[6:8] if len(word) < 6]
    for word in filter(None, words[:6] + patterns):
        paths = sorted(oracle.paths(rows, word, rules))
        match = wg.find(rows, word, rules)
        assert (match and match.points) == oracle.best(rows, word, rules)
        matches = list(wg.find_all(rows, word, rules))
        for each in [match, *matches[:20]] if match else []:
            oracle.assert_legal(rows, each, rules)
        assert sorted(each.path for each in matches) == paths
        assert wg.find_starts(rows, word, rules) == sorted({path[0] for path in paths})


@given(games(side=4) | special_games())
def test_one_word_searches_agree_with_the_oracle(game):
    assert_agrees_with_the_oracle(game)


@pytest.mark.parametrize("plain_steps", [1, 40])
@given(games(side=4, names=BENDING, longest=8) | special_games(longest=7))
def test_the_hard_search_agrees_with_the_oracle(plain_steps, game):
    """Every threshold is lowered, so that small boards restart, bound, refute endings and guess."""
    with ExitStack() as stack:
        stack.enter_context(patch.object(one_word, "patience", lambda cells, word: plain_steps))
        stack.enter_context(patch.object(hard, "first_budget", lambda length: 2))
        stack.enter_context(patch.multiple(hard, BOUND_PATIENCE=0, TURNS_BEFORE_GUESSING=0))
        assert_agrees_with_the_oracle(game)


@given(games(side=7, names=STRAIGHT))
def test_lines_agree_with_the_oracle_when_scanned_in_small_parts(game):
    rules, (rows,), words = game
    with patch.multiple(lines, _LETTERS_PER_SHARE=20, _LENGTHS_PER_GROUP=2, _BYTES_PER_SCAN=5):
        assert wg.solve(rows, words, rules).words == oracle.solve(rows, words, rules)


def test_find_scores_as_solve_does_and_gives_nothing_for_a_short_word():
    assert wg.find("ca/tx", "CAT").points == wg.solve("ca/tx", ["cat"]).score == 1
    assert wg.find("ca/tx", "at") == ("at", ((0, 1), (1, 0)), 0)
    assert wg.find("ca/tx", "cat", "big-boggle").points == 0


def test_find_all_is_lazy():
    assert len(set(islice(wg.find_all(["a" * 50] * 50, "a" * 40), 100))) == 100


def test_find_starts_does_not_enumerate_paths():
    assert len(wg.find_starts(["a" * 30] * 30, "a" * 200, timeout=60)) == 900


def test_a_few_hopeless_starts_do_not_slow_the_others():
    rows = ["a" * 200] * 9 + ["aaab" * 50] * 191
    assert len(wg.find_starts(rows, "aaaaaab", timeout=60)) == 150 * 191 + 6 * 200


def test_only_the_larger_colour_starts_a_full_tour():
    starts = wg.find_starts(["a" * 9] * 9, "a" * 81, "orthogonal", timeout=60)
    assert starts == [(r, c) for r in range(9) for c in range(9) if (r + c) % 2 == 0]


def test_a_thousand_letters_on_a_large_board():
    rows = [["a"] * 200 for _ in range(200)]
    rows[90][90], rules = "b", wg.Rules.preset("orthogonal")
    oracle.assert_legal(rows, wg.find(rows, "a" * 500 + "b" + "a" * 499, rules), rules)
    assert wg.find(rows, "a" * 400 + "bab" + "a" * 400, rules, timeout=60) is None


def test_phrases_match_in_lines_and_nowhere_else():
    words = wg.Lexicon(["X-ray", "x ray", "route 6"])
    assert wg.solve("xray/rout", words, "lines").words == ["xray"]
    assert wg.find("xray/rout", "X-ray", "lines").word == "xray"
    assert wg.solve("xray/rout", words, "orthogonal").words == []
    assert wg.find("xray/rout", "X-ray", "orthogonal") is None


def test_lines_begin_and_end_on_whole_tiles():
    assert wg.solve("qu i t/", ["uit", "q", "quit", "tiqu", "tiuq"], "lines").words == [
        "quit",
        "tiqu",
    ]


@pytest.mark.slow
def test_nested_words_on_one_letter_do_not_flood_the_scan():
    words = ["a" * length for length in range(1, 301)]
    assert len(wg.solve(["a" * 400] * 400, words, "lines", timeout=60).words) == 300


@pytest.mark.parametrize("word", ["", "  ", None, 7, "a" * 10_001], ids=lambda word: str(word)[:5])
@pytest.mark.parametrize("search", [wg.find, wg.find_all, wg.find_starts])
def test_a_senseless_word_is_refused_at_the_call(search, word):
    with pytest.raises(wg.InputError):
        search("ab/cd", word)
