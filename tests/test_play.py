"""Checking words, rounds and daily puzzles, against the oracle."""

import json
import re
from itertools import pairwise
from pathlib import Path

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import games, special_games

import wordgrid as wg
from wordgrid.play.near_misses import one_tile_from

any_game = games(side=4) | special_games(side=3)


@given(any_game)
def test_check_accepts_exactly_what_the_oracle_finds(game):
    rules, (rows,), words = game
    listed = words[::2]
    lexicon, board, found = wg.Lexicon(listed), wg.Board(rows), oracle.solve(rows, listed, rules)
    for word in words:
        checked = wg.check(board, word, lexicon, rules)
        assert checked.ok == bool(checked) == (word in found)
        if checked:
            oracle.assert_legal(rows, checked.match, rules)
            assert checked.match.points == oracle.best(rows, word, rules)
        elif len(oracle.letters(word)) < rules.min_length:
            assert checked.reason == "too-short"
        else:
            assert checked.reason == ("not-on-board" if word in listed else "not-a-word")


@given(any_game, st.randoms(use_true_random=True))
def test_a_path_counts_exactly_if_it_is_one_of_the_oracle_s(game, chance):
    rules, (rows,), words = game
    lexicon, board = wg.Lexicon(words), wg.Board(rows)
    walks = [
        p
        for word in words[:6]
        for _, p in zip(range(5), oracle.paths(rows, word, rules, True), strict=False)
    ]
    walks += [tuple(chance.sample(walk, len(walk))) for walk in walks]
    for word in oracle.solve(rows, words[:6], rules):
        legal = set(oracle.paths(rows, word, rules))
        for walk in walks:
            checked = wg.check(board, word, lexicon, rules, walk)
            assert checked.ok == (walk in legal)
            if checked:
                oracle.assert_legal(rows, checked.match, rules)


@pytest.mark.parametrize(
    ("word", "path", "reason"),
    [
        ("CAT ", [[0, 0], [0, 1], [0, 2]], None),
        ("", None, "too-short"),
        ("c?t", None, "not-a-word"),
        ("cat", [(0, 0), (0, 1), (0, -1)], "not-on-board"),
        ("cat", [(0, 0), (1, 0), (1, 1)], "not-on-board"),
        ("act", [(0, 1), (0, 0), (0, 2)], "not-adjacent"),
        ("tat", [(0, 2), (0, 1), (0, 2)], "cell-reused"),
        ("cat", [(0, 0), (0, 1), (1, 1)], "other-letters"),
        ("cat", [], "other-letters"),
    ],
)
def test_each_reason(word, path, reason):
    assert wg.check("cat/.sx", word, ["cat", "act", "tat"], path=path).reason == reason


@pytest.mark.parametrize("path", ["00", [0, 1], [(0.5, 1)], [(0, 1, 2)], 7])
def test_what_is_no_path_is_bad_input(path):
    with pytest.raises(wg.InputError, match="pairs"):
        wg.check("ca/ts", "cat", path=path)


@given(any_game)
def test_the_hints_are_the_oracle_s_counts_over_all_paths(game):
    rules, (rows,), words = game
    daily = wg.answers(wg.Board(rows), words, rules, required=words[::2], uncensored=True)
    required = oracle.solve(rows, words[::2], rules)
    assert [match.word for match in daily.required] == required
    assert [m.word for m in daily.bonus] == sorted(
        set(oracle.solve(rows, words, rules)) - set(required)
    )
    paths = [list(oracle.paths(rows, word, rules)) for word in required]
    for r, row in enumerate(rows):
        for c in range(len(row)):
            assert daily.starts[r][c] == sum(any(p[0] == (r, c) for p in each) for each in paths)
            assert daily.uses[r][c] == sum(any((r, c) in p for p in each) for each in paths)

    def effort(path):
        moves = [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)]
        return len(path) + sum(a != b for a, b in pairwise(moves))

    assert daily.difficulty == sum(min(map(effort, each)) for each in paths) / 100


@pytest.fixture
def players(wordgrid):
    Path("Ann.txt").write_bytes(
        "\ufeff1. Cats\r\n2. scat\r\n3. SCAT\r\n4. at\r\n5. dog\r\n".encode()
    )
    Path("Bo.txt").write_text("cats, act, tsa\nsat cast\n")
    Path("Cy.txt").write_text("\n")
    return "check", "ca/ts", "Ann.txt", "Bo.txt", "Cy.txt", "--words", "common"


def test_a_round_as_json(wordgrid, players):
    played = json.loads(wordgrid(*players, "--format", "json").out)
    ann, bo, cy = played["players"]
    assert [(p["name"], p["score"]) for p in (ann, bo, cy)] == [("Ann", 1), ("Bo", 3), ("Cy", 0)]
    reasons = ["shared", None, "repeated", "too-short", "not-on-board"]
    assert [word["reason"] for word in ann["words"]] == reasons
    assert bo["words"][2] == {"word": "tsa", "points": 0, "reason": "not-a-word"}
    assert played["missed"] == ["acts", "cat", "sac"]


def test_a_round_s_table_names_the_winner_and_ends_with_what_was_missed(wordgrid, players):
    out = wordgrid(*players).out
    assert "Bo wins with 3 points" in out
    assert out.splitlines()[-1] == "Missed by one tile  acts (act), cat (sat), sac (sat)"
    assert "given twice" in wordgrid("check", "ca/ts", "Bo.txt", "./Bo.txt").err


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Cats. act! scat?"),
        ("a.txt", "cats/act - scat"),
        ("a.txt", "Name: Ann\ncats 1 act 1\nscat 1\nTotal: 3"),
        ("a.txt", "1. cats 1pt\n2. act 1 pt\n3. scat (1 pts)"),
        ("a.txt", "cats\n\na) act\nb) scat"),
        ("a.txt", "c a t s\na c t\ns c a t"),
        ("a.csv", "word,points\ncats,1\nact,1\nscat,1"),
    ],
)
def test_a_player_loses_no_word_to_how_it_was_written(wordgrid, name, text):
    Path(name).write_text(text)
    (player,) = json.loads(wordgrid("check", "ca/ts", name, "--format", "json").out)["players"]
    assert [(w["word"].lower(), w["points"]) for w in player["words"]] == [
        ("cats", 1), ("act", 1), ("scat", 1),
    ]  # fmt: skip


def test_a_daily_puzzle_has_something_to_find_in_its_own_language_and_nothing_rude(wordgrid):
    def rolled(*options):
        return json.loads(
            wordgrid("roll", "--answers", "--seed", "1", "--format", "json", *options).out
        )

    Path("es.txt").write_text("gato\nperro\nlobo\n")
    spanish = rolled("--required", "es.txt")
    assert spanish["required"]
    assert spanish["bonus"] == []
    assert "are English" in wordgrid("roll", "--answers", "--language", "es").err
    words = {match["word"] for match in rolled("--containing", "grape")["required"]}
    assert words & {"grape", "rape"} == {"grape"}


@pytest.mark.parametrize(
    ("rules", "cancels"),
    [("boggle", True), ("big-boggle", True), ("word-hunt", False), ("ruzzle", False)],
)
def test_only_boggle_cancels_shared_words(rules, cancels):
    played = wg.score_round("ca/ts", {"Ann": ["cats"], "Bo": ["cats"]}, rules=rules)
    assert [player.score == 0 for player in played.players] == [cancels] * 2


def test_missed_words_that_are_one_tile_from_a_found_one_come_first(wordgrid, tmp_path):
    (tmp_path / "Ann.txt").write_text("train")
    words = "train,trains,strain,rain,brain,stair,satin"
    out = wordgrid("check", "stb/ar./ins", "Ann.txt", "--word", words).out
    near, others = out.partition("Missed by one tile")[2].split("Also missed")
    assert sorted(re.findall(r"(\w+) \(train\)", near)) == ["brain", "rain", "strain", "trains"]
    assert "stair" in others


@given(st.lists(st.text("ab", min_size=1, max_size=7), max_size=12, unique=True))
def test_words_are_one_tile_apart_if_one_edit_joins_them(words):
    def edits(word):
        cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
        return {a + x + b[skip:] for a, b in cuts for x in ("", "a", "b") for skip in (0, 1)}

    matches = [wg.Match(word, ((0, 0),) * len(word), 1) for word in words]
    near = one_tile_from(matches, matches, wg.Board(["ab"]))
    for word in words:
        assert set(near.get(word, ())) == edits(word).intersection(words) - {word}
