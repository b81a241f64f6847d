"""What is made to order spells nothing rude, and has no twin."""

import json
from pathlib import Path

import pytest

import wordgrid as wg
from wordgrid.lexicon.rude import rude_words

ANY_LENGTH = wg.Rules("any length")
RUDE = rude_words(ANY_LENGTH, "abcdefghijklmnopqrstuvwxyz")
SPANISH = "gato perro caballo pato puma tortuga paloma oso conejo culebra mono toro"
RUSSIAN = "кошка собака лошадь ёж жираф утка сова муха пчела барсук хомяк олень"


def is_rude(board):
    return bool(wg.solve(board.map(wg.Rules.preset("boggle").played), RUDE, ANY_LENGTH).words)


def test_the_published_lists_have_what_they_must_and_spare_plain_words():
    assert len(RUDE) > 1000
    assert {"shit", "wop", "chink", "spic", "rape"} <= set(RUDE)
    assert set(RUDE).isdisjoint({"hoes", "spit", "god", "trap"})
    assert "хуй" in rude_words(ANY_LENGTH, "хуй")
    assert "maricon" in rude_words(wg.Rules("", language="es"), "maricon")


@pytest.mark.parametrize(
    "order",
    [
        {"min_words": 60},
        {"required": "common"},
        {"rules": "big-boggle", "min_score": 300, "no_dead_tiles": True},
        {"size": 30, "min_words": 100, "count": 2},
    ],
    ids=str,
)
def test_a_board_made_to_order_is_clean_unless_that_is_waived(order):
    order = {"count": 40, "seed": 1} | order
    assert not any(map(is_rude, wg.roll(**order)))
    assert any(map(is_rude, wg.roll(**order, uncensored=True)))


def test_a_plain_roll_is_an_honest_throw():
    assert any(map(is_rude, wg.roll(40, seed=1)))


def test_a_word_that_is_asked_for_may_hold_a_rude_one():
    (board,) = wg.roll(containing="grape", seed=1)
    assert set(wg.solve(board, RUDE, ANY_LENGTH).words) == {"rape"}


def test_boards_differ_by_more_than_a_turn_or_a_flip_until_there_are_no_more():
    boards = wg.roll(9, ["cats"], size=2, min_words=1, seed=1)
    opposite = {
        next(b[1 - r, 1 - c] for r in (0, 1) for c in (0, 1) if b[r, c] == "c")
        for b in (next(boards) for _ in range(3))
    }
    assert opposite == set("ats")
    with pytest.raises(wg.InputError, match="only 3 different boards"):
        next(boards)


def test_the_command_gives_answers_and_counts_the_required_words(wordgrid):
    order = "roll", "--rules", "squaredle", "--min-words", 30, "--max-words", 32, "--seed", 1
    daily = json.loads(wordgrid(*order, "--answers", "--no-dead-tiles", "--format", "json").out)
    required = [match["word"] for match in daily["required"]]
    assert required == wg.solve(daily["board"], "everyday", "squaredle").words
    assert (30 <= len(required) <= 32, min(map(min, daily["uses"])) > 0) == (True, True)
    assert len(required) + len(daily["bonus"]) == len(
        wg.solve(daily["board"], None, "squaredle").words
    )

    Path("theme.txt").write_text("moon\nstar\nmars\n")
    out = wordgrid(
        "roll", "--answers", "--required", "theme.txt", "--min-words", 3, "--uncensored"
    ).out
    assert "Required  mars moon star\n" in out


@pytest.mark.parametrize(("words", "language"), [(SPANISH, "es"), (RUSSIAN, "ru"), (RUSSIAN, None)])
def test_a_puzzle_is_clean_in_its_own_language(words, language):
    lines = wg.Rules.preset("lines")
    for made in wg.class_set(60, words.split(), seed=1, language=language):
        rude = rude_words(wg.Rules("", language=language), made.board.tiles)
        spelled = wg.solve(made.board, rude, lines).words
        assert all(
            any(word in each or word in each[::-1] for each in words.split()) for word in spelled
        )


@pytest.mark.parametrize(
    ("language", "words"),
    {
        "es": "puto polla zorra perra",
        "fr": "nique couille",
        "pt": "puto buceta",
        "de": "wixer",
        "it": "inculo",
        "nb": "knulle",
        "nl": "kanker",
        "pl": "pierdol",
    }.items(),
)
def test_a_language_has_the_words_that_a_source_files_under_english(language, words):
    assert set(words.split()) <= set(rude_words(wg.Rules("", language=language), words))


def test_a_rude_entry_is_hidden_as_asked_and_is_named(wordgrid):
    made = wg.puzzle(["grape", "Holy Shit", "cocktail"], seed=1, secret=["wank"])
    assert (len(made.words), made.rude) == (4, ["Holy Shit", "wank"])
    assert wg.puzzle(["gato", "Maricón"], seed=1, language="es").to_json()["rude"] == ["Maricón"]
    assert "'shit' may be rude" in wordgrid("puzzle", "-", stdin="ship\nshit\n").err
    table = "Theme,Word\nSea,ship\nSea,shit\nSky,sun\n"
    assert "in 'Sea', 'shit' may be" in wordgrid("book", "-", "-o", "a.pdf", stdin=table).err


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("es", "perro vaca conejo huevo negro melón pájaro nabo"),
        (None, "perro conejo pájaro"),
        ("fr", "chat vache cerise étoile"),
        ("it", "pesce regina uccello formaggio"),
        ("de", "Kamel Flasche Spargel dick"),
        ("sv", "slut sex fart"),
        ("en", "balls Jesus Nigerian"),
    ],
)
def test_an_everyday_word_is_not_said_to_be_rude(language, words):
    assert wg.puzzle(words.split(), seed=1, language=language).rude == []
