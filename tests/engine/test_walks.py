import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import games

import wordgrid as wg

moduli = st.sampled_from([None, 1, 7, 10**9 + 7, 2**31, 2**61 - 1, 2**89 - 1])


@given(games(side=4), moduli)
def test_walks_that_spell_a_word(game, modulo):
    rules, (rows,), words = game
    for word in words[:5]:
        count = len(list(oracle.paths(rows, word, rules, reuse=True)))
        assert wg.count_walks(rows, word, rules, modulo=modulo) == count % (modulo or count + 1)


@given(games(side=4), st.integers(1, 4) | st.integers(60, 400), moduli)
def test_walks_of_a_length(game, length, modulo):
    rules, (rows,), _ = game
    cells = oracle.tiles_of(rows, rules)
    total = 0
    for moves in (
        [[move] for move in rules.moves] if rules.straight and length > 1 else [rules.moves]
    ):
        ways = dict.fromkeys(cells, 1)
        for _ in range(length - 1):
            ways = {(r, c): sum(ways.get((r + a, c + b), 0) for a, b in moves) for r, c in cells}
        total += sum(ways.values())
    assert wg.count_walks(rows, length, rules, modulo=modulo) == total % (modulo or total + 1)


@pytest.mark.parametrize("modulo", [10**9 + 7, 2**31, 2**61 - 1, 2**89 - 1])
def test_a_huge_length_takes_a_matrix_power(modulo):
    expected = 4 * pow(3, 10**18 - 1, modulo) % modulo
    assert wg.count_walks("ab/cd", 10**18, modulo=modulo) == expected


def test_counts_past_64_bits_are_exact():
    assert wg.count_walks("aa/aa", "a" * 200) == wg.count_walks("aa/aa", 200) == 4 * 3**199


@pytest.mark.parametrize(("word", "modulo"), [(0, None), (2.0, None), (10**7, None), (3, 0)])
def test_senseless_counts_are_refused(word, modulo):
    with pytest.raises(wg.InputError):
        wg.count_walks("ab/cd", word, modulo=modulo)
