from dataclasses import replace

import pytest

from wordgrid import InputError, Rules


@pytest.mark.parametrize(
    ("name", "shortest", "points_from_3"),
    [
        ("boggle", 3, [1, 1, 2, 3, 5, 11, 11, 11, 11]),
        ("big-boggle", 4, [1, 1, 2, 3, 5, 11, 11, 11, 11]),
        ("super-big-boggle", 4, [1, 1, 2, 3, 5, 11, 18, 20, 22]),
        ("word-hunt", 3, [100, 400, 800, 1400, 1800, 2200, 2600, 3000, 3400]),
        ("squaredle", 4, [1] * 9),
        ("orthogonal", 1, [1] * 9),
    ],
)
def test_presets(name, shortest, points_from_3):
    rules = Rules.preset(name)
    assert rules.min_length == shortest
    assert [rules.points_for(length) for length in range(3, 12)] == points_from_3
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
