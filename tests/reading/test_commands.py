"""What the commands make of people's files, and what they say about it."""

import json
from pathlib import Path

import pytest

import wordgrid as wg

SHEET = "Pets\n\nC A T\nD O G\n\n1. cat\n2. C++\n3. emu\n"


def test_read_shows_what_was_understood(wordgrid):
    assert json.loads(wordgrid("read", "-", "--format", "json", stdin=SHEET).out) == {
        "board": [["c", "a", "t"], ["d", "o", "g"]],
        "words": ["cat", "emu"],
        "title": "Pets",
        "left_out": [{"kind": "unspellable", "count": 1, "texts": ["C++"], "lines": [7]}],
    }
    out = wordgrid("read", "-", stdin=SHEET).out
    assert all(part in out for part in ("C A T", "2×3", "Pets", "cat · emu", "can spell: C++"))


def test_read_names_the_other_reading(wordgrid):
    assert "--as board" in wordgrid("read", "-", stdin="cat\ndog").err
    ran = wordgrid("read", "-", "--as", "board", "--format", "json", stdin="cat\ndog\nrat")
    assert [value is None for value in json.loads(ran.out).values()] == [False, True, True, True]


def test_a_worksheet_is_solved_for_its_own_list_unless_one_is_given(wordgrid):
    own = wordgrid("solve", "-", "--rules", "lines", "--format", "json", stdin=SHEET)
    assert json.loads(own.out)["missing"] == ["C++", "emu"]
    assert own.err == (
        "standard input: took 'Pets' as the title and 3 entries ('cat', 'C++', 'emu') as the "
        "word list; left out 1 entry that no board can spell ('C++')\n"
    )
    given = wordgrid("solve", "-", "--word", "dog", "--format", "words", stdin=SHEET)
    assert (given.out, "left out 3 entries of its own word list" in given.err) == ("dog\n", True)
    assert "Found “cat”" in wordgrid("explain", "-", stdin=SHEET).out


@pytest.mark.parametrize("arguments", [["solve", "he/dx", "--word"], ["find", "he/dx"]])
def test_an_entry_that_can_never_match_is_pointed_out(wordgrid, arguments):
    assert "board can spell" in wordgrid(*arguments, "he'd").err
    assert wordgrid(*arguments, "he'd", "--rules", "lines").err == ""


def test_a_list_of_phrases_is_refused_where_none_could_match(wordgrid):
    Path("list.txt").write_text("cat a small feline\ndog a loyal friend\nemu")
    status, _, err = wordgrid("solve", "ca/tx", "--words", "list.txt")
    assert (status, "holds a space" in err) == (2, True)


def test_commas_in_one_word_option(wordgrid):
    assert wordgrid("solve", "mo/tp", "--word", "mop,top", "--format", "words").out == "mop\ntop\n"
    phrase = "--rules", "lines", "--word", "Oh, No", "--format", "words"
    assert wordgrid("solve", "ohno/", *phrase).out == "Oh, No\n"


def test_column_and_names(wordgrid):
    Path("pairs.csv").write_text("English;Italian\nriver;fiume\ncloud;nuvola\n")
    assert "--column" in wordgrid("puzzle", "pairs.csv").err
    assert "fiume" in wordgrid("puzzle", "pairs.csv", "--column", "Italian").out
    Path("long.txt").write_text("RNA\n" + "ran\n" * 1000)
    command = "solve", "rn/ax", "--words", "long.txt", "--format", "words"
    assert wordgrid(*command)[1:] == (
        "ran\n",
        "long.txt: left out 1 name or abbreviation ('RNA'). --names keeps the names\n",
    )
    assert wordgrid(*command, "--names")[1:] == ("ran\nrna\n", "")


def test_a_list_s_title_heads_its_sheet(wordgrid):
    wordgrid("puzzle", "-", "-o", "sheet.svg", stdin="Week 12\n\n1. rake\n2. seed")
    assert ">Week 12<" in Path("sheet.svg").read_text()


def test_a_file_in_another_encoding(wordgrid):
    Path("list.txt").write_text("été", encoding="cp1252")
    command = "solve", "ét/éx", "--words", "list.txt", "--format", "words"
    assert "--encoding" in wordgrid(*command).err
    assert wordgrid(*command, "--encoding", "cp1252").out == "été\n"


def test_several_lists_are_used_together(wordgrid):
    Path("a.txt").write_text("tsa\n")
    Path("b.txt").write_text("ctas\nzzz\n")
    solve = "solve", "ca/ts", "--format", "words", "--words", "a.txt"
    assert wordgrid(*solve, "--words", "b.txt")[1:] == ("ctas\ntsa\n", "Not found: zzz\n")
    joined = wordgrid(*solve, "--words", "everyday", "--word", "stac").out.split()
    assert sorted(joined) == sorted(["tsa", "stac", *wg.solve("ca/ts", "everyday").words])
    assert list(wg.Lexicon(["b"]) | wg.Lexicon(["a"])) == ["a", "b"]


LARGE = ["squidxx", "xxxxxxx", "crabxxx", "xxxxxxx", "eexxxxx", "xlxxxxx", "seaxxxx"]


def test_a_large_board_with_a_short_list_is_a_worksheet_wherever_the_list_is(wordgrid):
    words, board = ["squid", "crab", "sea", "eel"], "/".join(LARGE)
    Path("list.txt").write_text("\n".join(words))
    reply = json.loads(wordgrid("solve", board, "--words", "list.txt", "--format", "json").out)
    assert (reply["rules"], reply["missing"]) == ("lines", ["eel"])
    assert wg.solve(wg.Board(LARGE), iter(words)).words == ["crab", "sea", "squid"]
    assert wg.solve(board, ["squid", "eea", "sla", "lae", "els"]).words[-1] == "squid"
    assert wg.solve(board, words, "boggle").words == ["crab", "eel", "sea"]
    assert wg.solve("/".join(row[:6] for row in LARGE[:6]), words).rules.name == "boggle"


@pytest.mark.parametrize(("word", "found"), [("AbC", ["AbC"]), ("ABC", []), ("abc", [])])
def test_a_case_of_word_search_i_keeps_its_capitals(wordgrid, word, found):
    case = f'board = [["A","b"],["d","C"]], word = "{word}"'
    reply = json.loads(wordgrid("solve", case, "--format", "json").out)
    assert ([each["word"] for each in reply["words"]], reply["board"][0]) == (found, ["A", "b"])
    assert bool(json.loads(wordgrid("explain", case, "--format", "json").out)["found"]) == bool(
        found
    )


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_is_honoured(wordgrid, encoding):
    def saved(name, text):
        Path(name).write_bytes(f"\ufeff{text}".replace("\n", "\r\n").encode(encoding))
        return name

    words, game = saved("words.txt", "cat\nça\n"), saved("game.toml", "min_length = 2\n")
    options = "--words", words, "--rules", game
    assert wordgrid("score", saved("boards.txt", "ca/tç\nca/tx\n"), *options).out == "2\n1\n"
    code = saved("mine.py", wordgrid("practice", "solution", 1).out)
    assert "passed all" in wordgrid("practice", "judge", 1, code).out


def test_advice_names_no_option_that_would_not_help(wordgrid):
    Path("game.toml").write_bytes(b"name = 'caf\xe9'")
    for command in ("solve", "ca/ts", "--rules"), ("practice", "judge", 1, "--leetcode"):
        err = wordgrid(*command, "game.toml").err
        assert ("Save it as UTF-8" in err, "--encoding" in err) == (True, False)


def test_a_starter_is_written_only_to_a_new_file(wordgrid):
    start = "practice", "start", 1
    assert [wordgrid(*start, "-o", "mine.py").status for _ in "12"] == [0, 2]
    assert Path("mine.py").read_text() == wordgrid(*start).out


def test_colour_codes_are_no_part_of_a_word(wordgrid):
    coloured = "\x1b[01;31m\x1b[Kcat\x1b[m\x1b[K\n\x1b[32mdog\x1b(B\x1b[0m\n"
    made = json.loads(wordgrid("puzzle", "-", "--format", "json", stdin=coloured).out)
    assert [each["entry"] for each in made["words"]] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("names", "titles"),
    [
        (["101 Dalmatians"], ["101 Dalmatians"]),
        (["7 Wonders", "50 States", "Pets"], ["7 Wonders", "50 States", "Pets"]),
        (["1 Farm", "2_sea", "101 Dalmatians"], ["Farm", "Sea", "101 Dalmatians"]),
        (["03-Farm", "11-Sea", "12. 101 Dalmatians"], ["Farm", "Sea", "101 Dalmatians"]),
    ],
)
def test_a_file_s_number_is_dropped_only_if_it_is_just_an_order(tmp_path, names, titles):
    for name in names:
        (tmp_path / f"{name}.txt").write_text("cat\ndog\n")
    assert [theme.title for theme in wg.read_themes(tmp_path)] == titles


def test_a_plain_list_beside_marked_lines_is_asked_about_with_its_flag(wordgrid):
    Path("l.txt").write_text("Luke\nJohn\nActs\n1 Kings\n2 Kings\n")
    refused = wordgrid("puzzle", "l.txt")
    assert (refused.status, "--unmarked entries or --unmarked headings" in refused.err) == (2, True)
    made = json.loads(wordgrid("puzzle", "l.txt", "--unmarked", "entries", "--format", "json").out)
    assert {word["word"] for word in made["words"]} == {"luke", "john", "acts", "1kings", "2kings"}
