"""Values, bonuses and special tiles, from their text to their points."""

import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

import wordgrid as wg

RUZZLE = "t:tl r s n:dl/o:dw h:tw e i/c:dw i n v/e:tl a d e"


@pytest.mark.parametrize(
    ("typed", "rows"),
    [
        ("T:DL Ve=8/Y:tw=9 ?", [["t:dl", "ve=8"], ["y=9:tw", "?"]]),
        ("-ING I|S\nRe- ?:dw", [["-ing", "i|s"], ["re-", "?:dw"]]),
        ("| i|s | a |\n| b | a|b|c |", [["i|s", "a"], ["b", "a|b|c"]]),
        ("a?\n?b", [["a", "?"], ["?", "b"]]),
        ("ab?c", [["a", "b"], ["?", "c"]]),
        ("t:dl/i|s", [["t:dl"], ["i|s"]]),
        ("re-,a=1\nb,c", [["re-", "a=1"], ["b", "c"]]),
    ],
)
def test_tiles_have_one_text_which_reads_back(typed, rows):
    board = wg.Board.parse(typed)
    assert list(map(list, board.rows)) == rows
    assert wg.Board.parse(str(board)) == board


@pytest.mark.parametrize(
    ("tile", "cause"),
    [
        *(
            (tile, "is not a tile")
            for tile in ("-a-", "a|", "?|a", "a?", "=3", "a=", "a=1=2", "a=-1")
        ),
        ("a:xx", "no such bonus"),
        ("a=10000", "limit of 9,999 points"),
        ("abcde|fghij", "limit of 8 letters"),
    ],
)
def test_a_faulty_tile_is_refused(tile, cause):
    with pytest.raises(wg.InputError, match=f"row 1: .*{cause}"):
        wg.Board([[tile]])


@pytest.mark.parametrize(
    ("board", "word", "rules", "points"),
    [
        (RUZZLE, "cohesive", "ruzzle", 17 * 12 + 20),
        ("c a t/c:dw ? .", "cat", "ruzzle", 12),
        ("c ?:tw t/", "cat", "ruzzle", 15),
        ("? ?/", "at", "ruzzle", 0),
        ("re- a d/. -ing .", "reading", "wordament", (8 + 2 + 3 + 13) * 2),
        ("s i|s t e s/", "sites", "wordament", int(27 * 1.5)),
        ("ve=8 t=1:tl/", "vet", "wordament", 11),
    ],
)
def test_points(board, word, rules, points):
    assert wg.find(board, word, rules).points == wg.solve(board, [word], rules).score == points


def test_a_wildcard_is_a_letter_and_nothing_else():
    assert wg.solve("h?/?d", ["he'd", "head", "h2d", "h d"]).words == ["head"]
    assert wg.solve("x?ay/", ["X-ray", "x2ay"], "lines").words == ["xray"]


def test_a_question_mark_in_the_word_takes_its_letter_from_the_board():
    assert {match.word for match in wg.find_all("qu i/t ?", "q?i?")} == {"quit", "qui?", "quii"}


def test_walks_over_special_tiles():
    assert wg.count_walks("a ?/. a|b", "aba", "orthogonal") == 2 * 2 + 1
    with pytest.raises(wg.InputError, match=r"over the tile 'a\|ab'"):
        wg.count_walks("a|ab b/", "abb")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (
            ["solve", "t:dl a/b c"],
            "boggle scores a word by its length, so it cannot use the bonus of 't:dl'",
        ),
        (["solve", "é a/b c", "--rules", "ruzzle"], "ruzzle has no value for 'é'"),
        (["explain", "a?/bc", "--word", "cab"], "not the tile '?'"),
        (["score", "-"], "line 2: boggle scores"),
    ],
)
def test_what_cannot_use_a_tile_refuses_it_by_name(wordgrid, arguments, cause):
    status, _, err = wordgrid(*arguments, stdin="ab/cd\na=2 b/c d\n")
    assert (status, cause in err) == (2, True)


def test_points_past_the_limit_are_refused_and_never_wrap_round():
    board = [["a:tw"] * 50]
    for search in (
        lambda: wg.find(board, "a" * 50, "ruzzle"),
        lambda: wg.solve(board, ["a" * 50], "ruzzle"),
    ):
        with pytest.raises(wg.InputError, match=r"past the limit of .* points"):
            search()


@pytest.mark.parametrize("side", [4, 6, 12])
def test_the_best_path_is_proved_on_a_board_of_one_letter(side):
    rows = [["a"] * side for _ in range(side)]
    rows[0][0], rows[-1][-1], rows[0][-1] = "a:tw", "a:dw", "a:tl"
    lengths = range(2, min(side * side, 40) + 1)
    found = wg.solve(rows, ["a" * n for n in lengths], "ruzzle", timeout=60)

    def best(n):
        two_corners = max(6 * n, 3 * (n + 2)) if n >= side else 3 * n
        return (6 * (n + 2) if n >= 2 * side - 1 else two_corners) + 5 * max(n - 4, 0)

    assert [match.points for match in found.matches] == list(map(best, lengths))


def test_a_best_path_that_is_not_proved_in_time_is_undecided():
    rows = [[f"a={(r * 37 + c * c * 11) % 50}" for c in range(12)] for r in range(12)]
    with pytest.raises(wg.SearchTimeout):
        wg.find(rows, "a" * 70, "ruzzle", timeout=0.2)


def test_a_lowered_minimum_gives_the_lowest_score():
    for name, points in ("boggle", 1), ("word-hunt", 100):
        rules = replace(wg.Rules.preset(name), min_length=2)
        assert (
            wg.solve("at/", ["at"], rules).score
            == wg.score_boards(["at/"], ["at"], rules)
            == points
        )


def test_the_best_words_come_first_with_their_paths(wordgrid):
    out = wordgrid("solve", RUZZLE, "--rules", "ruzzle", "--top", 2, "--words", "common").out
    assert all(
        part in out for part in ("T₁:tl", "H₄:tw", "224   cohesive   (2,0) (1,0) (1,1)", " more")
    )
    words = wordgrid("solve", RUZZLE, "--rules", "ruzzle", "--words", "common", "--format", "words")
    assert words.out.startswith("cohesive\n")


def test_a_board_may_begin_with_a_suffix(wordgrid):
    assert wordgrid("solve", "-ing s/x x", "--word", "sing", "--format", "words").out == "sing\n"


def test_sort_and_top(wordgrid):
    def listed(*options):
        return json.loads(
            wordgrid(
                "solve", "ca/ts", "--word", "cat,acts,sat,act", "--format", "json", *options
            ).out
        )

    assert [m["word"] for m in listed("--sort", "length")["words"]] == ["acts", "act", "cat", "sat"]
    top = listed("--sort", "word", "--top", 1)
    assert ([m["word"] for m in top["words"]], top["count"], top["score"]) == (["act"], 4, 4)


def test_words_outside_common_are_marked_rare(wordgrid):
    out = wordgrid("solve", "ca/ts").out
    assert all(part in out for part in ("tas*", "cat  ", "* rare"))
    matches = json.loads(wordgrid("solve", "ca/ts", "--format", "json").out)["words"]
    assert {m["word"] for m in matches if not m.get("rare")} == set(
        wg.solve("ca/ts", "common").words
    )
    assert "*" not in wordgrid("solve", "ca/ts", "--word", "tas").out


@pytest.mark.parametrize(
    ("arguments", "headline"),
    [
        (["c?t"], "cat: found, 1 point"),
        (["at"], "at: found, but too short to score"),
        (["at", "--min-length", 2], "at: found, 1 point"),
        (["xta"], "xta: found, but not in the list english"),
        (["tac", "--words", "common"], "not in the list common"),
    ],
)
def test_find_says_whether_the_word_scores(wordgrid, arguments, headline):
    assert headline in wordgrid("find", "ca/tx", *arguments).out


def test_svg_shows_values_and_bonuses(wordgrid):
    wordgrid(
        "solve", "re- a=7:dw/i|s ?", "--rules", "wordament", "--word", "real", "--svg", "b.svg"
    )
    texts = [text.text for text in ElementTree.parse(Path("b.svg")).findall("{*}text")]
    assert {"Re-", "8", "A", "7", "DW", "I|S", "20", "?", "0"} <= set(texts)
