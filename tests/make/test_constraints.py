import json
from dataclasses import replace
from itertools import permutations, product

import numpy as np
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg
from wordgrid.make.optimize.dice_check import DiceCheck
from wordgrid.model.dice import as_dice

BOGGLE = wg.Rules.preset("boggle")
COMMON = wg.Lexicon.builtin("common")
FEW = ["tea", "eat", "ate", "teat", "tee", "tat", "state", "east"]


def can_show(dice, tiles):
    """By trying every way, with the dice that are left as the only state."""
    states = {frozenset()}
    for tile in tiles:
        states = {
            used | {at}
            for used in states
            for at, die in enumerate(dice)
            if at not in used and tile in die
        }
    return bool(states)


@given(
    st.lists(
        st.tuples(st.lists(st.integers(1, 5), max_size=3), st.integers(1, 5)),
        min_size=1,
        max_size=5,
    )
)
def test_the_quick_check_of_dice(pairs):
    dice, tiles = zip(*pairs, strict=True)
    expected = any(all(map(list.__contains__, order, tiles)) for order in permutations(dice))
    assert DiceCheck(dice, 6).can_show(np.array([0, *tiles], np.uint32)) == expected


def test_the_best_completion_is_that_of_brute_force():
    boards = [[["s", a, None], [b, c, "t"]] for a, b, c in product("aest", repeat=3)]
    found = wg.optimize(words=FEW, keep="s?./??t", seed=1, steps=3000)
    assert found.score == max(oracle.score(board, FEW, BOGGLE) for board in boards)
    assert all([list(row) for row in board.rows] in boards for board, _ in found.top)


@pytest.mark.slow(after=2)
@pytest.mark.parametrize("words", [["quiz"], ["jinx", "waltz"], ["uncopyrightable"]])
@pytest.mark.parametrize("dice", [None, "new"])
def test_every_board_has_its_words_and_can_be_rolled(words, dice):
    found = wg.optimize(4, COMMON, containing=words, dice=dice, seed=1, steps=40_000)
    for board, score in found.top:
        assert all(wg.find(board, word) for word in words)
        assert score == wg.solve(board, COMMON).score
        tiles = [BOGGLE.played(tile) for row in board.rows for tile in row]
        assert not dice or can_show(as_dice(dice, BOGGLE.writing), tiles)


def test_a_word_moves_to_where_it_costs_least():
    asked = {"size": "2x4", "words": wg.Lexicon(w for w in COMMON if set(w) <= set("aeirstz"))}
    found, proved = (
        wg.optimize(**asked, containing="zest", seed=1, **how)
        for how in ({"steps": 60_000}, {"prove": True})
    )
    assert found.score == proved.score


def test_kept_tiles_may_have_bonuses_and_a_search_with_them_resumes(wordgrid):
    search = (
        "optimize",
        "--rules",
        "ruzzle",
        "--keep",
        "? ? ?/? e:tw ?/qu ? ?",
        "--containing",
        "quest",
    )
    search += "--words", "common", "--seed", 1, "--format", "json"
    wordgrid(*search, "--steps", 2500, "--checkpoint", "saved.json")
    resumed = wordgrid(*search, "--steps", 5000, "--checkpoint", "saved.json")
    assert resumed == wordgrid(*search, "--steps", 5000)
    rows = json.loads(resumed.out)["board"]
    assert (rows[1][1], rows[2][0]) == ("e:tw", "qu")
    other = wordgrid("optimize", "--rules", "ruzzle", "--size", 3, "--checkpoint", "saved.json")
    assert "board to keep and word to contain" in other.err


def test_a_kept_tile_is_not_copied_to_a_free_cell():
    found = wg.optimize(words=FEW, rules="ruzzle", keep="? ? ?/? e:tw ?", seed=1, steps=45_000)
    assert {str(board).count(":tw") for board, _ in found.top} == {1}


@given(
    st.lists(
        st.sampled_from(["?", "?", "?", "a", "ab", "b|c", "a-", "-b"]), min_size=4, max_size=4
    ),
    st.lists(st.text("abc", min_size=1, max_size=5), min_size=1, max_size=3),
    st.sampled_from([None, ["a b", "ab c", "a c ?", "b bc"]]),
    st.sampled_from(["boggle", "orthogonal", "lines"]),
)
def test_words_are_refused_only_if_no_board_has_them(cells, words, dice, game):
    rules = replace(wg.Rules.preset(game), dice=dice or (), size=None, min_length=1)
    cells[0], faces = "?", {face for die in rules.dice for face in die} or "abc"
    boards = product(*(faces if cell == "?" else [cell] for cell in cells))
    possible = any(
        len(oracle.solve([tiles[:2], tiles[2:]], words, rules)) == len(set(words))
        for tiles in boards
        if not dice or can_show(rules.dice, tiles)
    )
    asked = {"keep": [cells[:2], cells[2:]], "containing": words, "dice": dice and "own"}
    if possible:
        found = wg.optimize(words=["abc"], rules=rules, steps=30, **asked)
        assert len(oracle.solve(found.board.rows, words, rules)) == len(set(words))
    else:
        with pytest.raises(wg.InputError):
            wg.optimize(words=["abc"], rules=rules, steps=30, **asked)


def test_room_that_is_not_found_in_time_is_undecided():
    words = ["uncopyrightable", "pitchable", "biography"]
    with pytest.raises(wg.SearchTimeout, match="undecided whether this board has room"):
        wg.optimize(4, FEW, containing=words, timeout=0.01)


def test_a_word_may_fill_the_board():
    assert wg.optimize(2, FEW, containing="east", steps=2000).board.tiles == set("east")


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"keep": "ab/cd"}, "no free cell"),
        ({"keep": "a?/??", "size": 3}, "its own size"),
        ({"keep": "a ?:tw/? ?", "rules": "ruzzle"}, "a free cell is a plain"),
        ({"keep": "zz??/????/????/????", "dice": "new"}, "dice cannot show"),
        ({"size": 3, "dice": "new"}, "16 new dice, but the board has 9"),
        ({"size": 2, "containing": "eaten"}, "needs 5 cells"),
        ({"keep": [["?", "x", "?"]], "containing": "at"}, "there is no room"),
    ],
)
def test_what_no_board_can_meet_is_refused(asked, cause):
    with pytest.raises(wg.InputError, match=cause):
        wg.optimize(words=FEW, steps=10, **asked)
