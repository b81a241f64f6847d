import sys
from collections import Counter
from copy import deepcopy
from dataclasses import replace

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import games

from wordgrid.learn import textbook

plain_games = games(side=4, names=["orthogonal", "squaredle"])


def as_taught(rows):
    return [[tile or textbook.USED for tile in row] for row in rows]


@given(plain_games)
def test_every_search_agrees_with_the_oracle_and_restores_the_board(game):
    rules, (rows,), words = game
    board, words = as_taught(rows), sorted(set(words) - {""})
    expected = oracle.solve(rows, words, replace(rules, min_length=0))
    for exist in textbook.exist, textbook.exist_with_visited:
        assert [word for word in words if exist(board, word, rules.moves)] == expected
    pruned, whole = (textbook.find_words(board, words, rules.moves, p) for p in (True, False))
    assert pruned.words == whole.words == expected
    assert whole.nodes_before == whole.nodes_after == pruned.nodes_before
    left = {word[:end] for word in words if word not in expected for end in range(len(word) + 1)}
    assert pruned.nodes_after == len(left | {""})
    assert board == as_taught(rows)


@given(plain_games)
def test_the_filter_drops_exactly_the_words_that_lack_letters(game):
    _, (rows,), words = game
    supply = Counter("".join(tile or "" for row in rows for tile in row))
    kept = [word for word in words if Counter(word) <= supply]
    assert textbook.prefilter(as_taught(rows), words) == (kept, len(words) - len(kept))


@given(st.lists(st.text("abc", min_size=1, max_size=4)), st.text("abc", max_size=4))
def test_the_trie_tells_words_from_prefixes(words, query):
    trie = textbook.Trie()
    for word in words:
        trie.insert(word)
    assert trie.search(query) == (query in words)
    assert trie.starts_with(query) == any(word.startswith(query) for word in words)


def test_a_word_cannot_match_the_mark():
    assert not textbook.exist([["a", "b"]], "ab#")
    assert textbook.find_words([["a", "b"]], ["ab#"]).words == []


def test_a_thousand_letters():
    word, limit = "ab" * 499 + "cd", sys.getrecursionlimit()
    assert textbook.exist([list(word)], word)
    assert textbook.exist_with_visited((tuple(word),), word)  # a board that cannot be written to
    assert textbook.find_words([list(word)], [word]) == ([word], 1001, 1)
    assert sys.getrecursionlimit() == limit


@pytest.mark.parametrize(
    ("search", "wanted"), [(textbook.exist, "abcd"), (textbook.find_words, ["abcd"])]
)
def test_an_exception_leaves_no_marks(search, wanted):
    board = [list("abcd")]
    before = deepcopy(board)

    class Interrupting(list):
        def __iter__(self):
            if board[0].count(textbook.USED) == 3:
                raise KeyboardInterrupt
            return super().__iter__()

    with pytest.raises(KeyboardInterrupt):
        search(board, wanted, Interrupting(textbook.FOUR))
    assert board == before
