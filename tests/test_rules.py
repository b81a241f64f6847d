import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from wordgrid import InputError, Rules, roll, solve


@pytest.mark.parametrize(
    ("name", "shortest", "points_from_3"),
    [
        ("boggle", 3, [1, 1, 2, 3, 5, 11, 11, 11, 11]),
        ("big-boggle", 4, [1, 1, 2, 3, 5, 11, 11, 11, 11]),
        ("super-big-boggle", 4, [1, 1, 2, 3, 5, 11, 18, 20, 22]),
        ("word-hunt", 3, [100, 400, 800, 1400, 1800, 2200, 2600, 3000, 3400]),
        ("ruzzle", 2, [0, 0, 5, 10, 15, 20, 25, 30, 35]),
        ("wordament", 3, [0] * 9),
        ("squaredle", 4, [1] * 9),
        ("orthogonal", 1, [1] * 9),
    ],
)
def test_presets(name, shortest, points_from_3):
    rules = Rules.preset(name)
    assert rules.min_length == shortest
    assert [replace(rules, min_length=3).score(length) for length in range(3, 12)] == points_from_3
    assert rules.q_is_qu == ("boggle" in name)


@pytest.mark.parametrize(
    "change",
    [
        {"min_length": -1},
        {"min_length": 2.5},
        {"points": ()},
        {"points": {3: 1}},
        {"q_is_qu": "no"},
        {"points": (-1,)},
        {"directions": ()},
        {"directions": "NE"},
        {"directions": ("up",)},
    ],
)
def test_senseless_rules_are_refused(change):
    with pytest.raises(InputError):
        replace(Rules.preset("boggle"), **change)


GAME = """
name = "Ruzzle en español"
based_on = "ruzzle"
language = "es"
directions = ["N", "E", "S", "W"]
shape = "XX./XXX"
dice = ["AÑO", "ÑÑÑ", "a o", "o ?", "OOO"]
bonuses = ["tw"]

[letter_values]
AO = 1
"Ñ" = 8
"""


def test_a_game_of_one_s_own(wordgrid):
    Path("mine.toml").write_text(GAME, encoding="utf-8-sig")
    rules = Rules.read("mine.toml")
    assert solve("a ñ:dl/. o", ["año", "ao"], rules).matches[0].points == 18
    for board in roll(20, ["año"], rules, seed=1):
        tiles = [tile for row in board.rows for tile in row]
        assert (tiles[2], sum(":tw" in (tile or "") for tile in tiles)) == (None, 1)
        assert "ñ" in {tile.removesuffix(":tw") for tile in board.tiles} <= set("año?")
    assert (
        "Ruzzle en español: 4 neighbours" in wordgrid("solve", "añ/.o", "--rules", "mine.toml").out
    )


def test_a_renamed_game_keeps_its_dice_and_size():
    renamed = replace(Rules.preset("big-boggle"), name="mine")
    assert list(roll(3, rules=renamed, seed=1)) == list(roll(3, rules="big-boggle", seed=1))
    assert next(roll(rules=renamed)).width == 5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("min_length = ", "not valid TOML: .*"),
        ("shortest = 3", "no 'shortest'. It may have based_on, name"),
        ("based_on = 'chess'", "choose from"),
        ("points = 3", "points must be a list"),
        ("size = 4", "must be text"),
        ("length_multipliers = [1.234]", "two places"),
        ("bonuses = ['dl']", "need letter_values"),
        ("dice = ['AB1']", "'1' is not a tile"),
        ("dice = 'old'", "no dice are called"),
        ("letter_values = [1]", "a number for each letter"),
        ("[letter_values]\nab = 1\nb = 2", "'b' has two values"),
        ("[letter_values]\n'a1' = 1", "'1' is not a letter"),
        ("length_multipliers = [1, 2]", "need letter_values"),
        ("dice = ['a=3 b']", "need letter_values"),
        ("based_on = 'wordament'\neither_value = false", "either_value"),
        ("[letter_values]\na = 1\nsize = 4", "size must stand above"),
    ],
)
def test_a_faulty_game_is_refused_with_its_file(tmp_path, text, cause):
    (tmp_path / "game.toml").write_text(text)
    with pytest.raises(InputError, match=rf"game\.toml: .*{cause}"):
        Rules.read(tmp_path / "game.toml")


def test_dice_that_do_not_fit_the_game_s_own_board_are_refused():
    with pytest.raises(InputError, match="3 mine dice, but the board has 4 cells"):
        roll(rules=Rules("mine", size="2x2", dice=["AB", "CD", "EF"]))


def test_qu_and_a_capitalised_key_are_one_tile_each():
    rules = replace(Rules.preset("ruzzle"), letter_values={"qu": 9, "Ll": 5, "uil": 1})
    assert dict(rules.letter_values) == {"qu": 9, "ll": 5, "u": 1, "i": 1, "l": 1}


def test_rules_in_a_language_survive_pickling():
    rules = replace(Rules.preset("boggle"), language="tr")
    assert pickle.loads(pickle.dumps(rules.writing)) is rules.writing
