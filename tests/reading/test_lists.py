import gzip
import zipfile
from itertools import product
from pathlib import Path

import pytest

import wordgrid as wg

PAIRS = "English;Italian\nriver;fiume\ncloud;nuvola\n"
MANY = ["".join(letters) for letters in product("abcdefghijklm", repeat=3)]


def words(text, **options):
    return wg.parse(text, "words", **options).words


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffEMU \r\n dog\rCat\r\ncat\r\n",
        "# 3 animals, in no order\ncat\ndog\nem\u00adu\u00a0\n",
        "Pets\n• cat\n• dog\nBirds\n• emu\nPage 1 of 1",
        "3. cat\n7. dog\n12. emu",
        "cat, dog; emu,",
        "• cat\n - dog\n*\temu",
        "'cat' 'dog' 'emu'",
        "cat dog emu",
        "1) cat\n*2) dog\n**3) emu",
        "C A T    1. cat\nD O G    2. dog\nE M U    3. emu\nX Y Z",
        "C A T\nD O G\nX Y Z\n\nCAT DOG\nDOG CAT EMU",
        "א. cat\nב. dog\nג. emu",
        "الف) cat\nب) dog\nپ) emu",
        "Nombre: ______ Fecha: ____\ncat\ndog\nemu",
        "cat、dog，emu",
        "A) cat B) dog C) emu",
        "1.\ncat\n2.\ndog\n3.\nemu",
        "cat (pet), dog (pet), emu",
        'word,clue\ncat,"A small\npet"\ndog,x\nword,clue\nemu,y',
        "cat\n: A pet.\n\ndog\n: A pet.\n\nemu\n: A bird.",
        "sep=;\nWord;Clue\ncat;a\ndog;b\nemu;c",
        "---\ntitle: Pets\ntags: [school, words]\n---\n\n- cat\n- dog\n- emu",
        "1. cat - a pet that\n   likes to sleep\n2. dog - a pet\n3. emu - a bird",
        "- [cat](https://example.com/cat)\n- [dog](dog.md)\n- [[emu]]",
        "| Word | Clue |\n|---|---|\n| cat | a |\n| dog | b |\n| emu | c |\n\n> Add more here.",
        "Garden\n------\ncat\ndog\nemu",
        "3 pets:\n\n1. **Cat**: a pet.\n2. Dog: a pet.\n3. Emu: a bird.\n\nAsk me for more!",
        '{"data": {"words": ["cat", "dog", "emu"], "level": 3}}',
        "C A T\nD O G\n\ncat\ndog\nemu",
        "XCATX\nDOGXX\nUMEXX\n\ncat\ndog\nemu",
    ],
)
def test_lists_as_people_write_them(text):
    assert list(wg.Lexicon(words(text))) == ["cat", "dog", "emu"]


@pytest.mark.parametrize(
    "entries",
    [
        ["Milky Way", "comet", "orbit"],
        ["E. coli", "T. rex", "A. Lincoln"],
        ["7 Up", "Coke", "Apollo 11"],
        ["Level 1", "cat", "Level 2", "emu"],
        ["cat dog emu", "red blood cell"],
        ["word", "sword", "words"],
        ["'tis", "rock 'n' roll", "¿qué?"],
        ["20,000 Leagues", "Up", "and/or"],
        ["break a leg", "hit the sack", "spill the beans"],
        ["New York City", "Salt Lake City"],
        ["All that glitters is not gold.", "Many hands make light work."],
        ["می\u200cروم", "col·legi", "猫", "a"],
    ],
    ids=lambda entries: entries[0],
)
def test_what_only_looks_like_decoration_is_kept(entries):
    reading = wg.parse("\n".join(entries), "words")
    assert (reading.words, reading.note()) == (entries, "")


def test_quotes_keep_anything_whole():
    entries = ["Washington, D.C.", "Up: A Film", "Jekyll - Hyde", "Io (a moon)"]
    assert words("\n".join([*(f'"{entry}"' for entry in entries), "Ohio"])) == [*entries, "Ohio"]


@pytest.mark.parametrize("form", ["{}", "- {}", "{} - see the page"])
@pytest.mark.parametrize("entry", ["Washington, D.C.", "Me, Myself, and I"])
def test_a_stray_comma_is_asked_about(entry, form):
    entries = ["Peter Pan", entry, "Matilda", "Heidi", "Emma", "Kim"]
    text = "\n".join(map(form.format, entries))
    with pytest.raises(wg.InputError, match=r"one entry \(1\) or several"):
        words(text)
    assert words(text, column=1) == entries
    assert words(text, column="all")[1] == entry.partition(",")[0]


def test_a_stray_comma_is_settled_by_the_grid():
    grid = "R O M E I T\nO S L O X Y\n\n"
    assert words(f"{grid}Rome, It\nOslo\nLima") == ["Rome, It", "Oslo", "Lima"]


def test_all_that_is_left_out_is_said_in_one_line():
    reading = wg.parse("Week 3\n1. cat - a pet\nHard words\n2. emu (12)\n3. dog (4)", "words")
    assert reading.note() == (
        "took 'Week 3' as the title; left out 3 meanings ('a pet', '(12)', '(4)') and "
        "1 heading ('Hard words')"
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3\ncat/S\ndog/SM\nemu", "line 2: 'cat/S' is from a Hunspell"),
        ("Spider-Man: No Way Home\nUp", "line 1: only some lines have a colon"),
        ("Ohio\nNew  York\nUtah", "line 2: only some lines have commas or gaps"),
        ("cat\tnoun\t3\ndog\tnoun\t4", "which column"),
        ("| a | b |\n|---|---|\n| cat | fig |", "which column"),
        ("# nothing\n", "empty"),
        ("c a t\nd o g", "a grid of letters"),
        (PAIRS, r"columns are 1 \('English'\), 2 \('Italian'\)\. Choose one with column="),
        ('{"animals": ["cat"], "fruit": ["fig"]}', "which column"),
    ],
)
def test_what_is_not_clearly_a_list_is_refused(text, cause):
    with pytest.raises(wg.InputError, match=cause):
        words(text)


@pytest.mark.parametrize("delimiter", ["\t", ";", "|"])
def test_a_ragged_table_is_not_cut_at_its_clues_commas(delimiter):
    text = "cat;small, furry\ndog;big, loud;pet\nemu;tall, fast".replace(";", delimiter)
    assert words(text, column=1) == ["cat", "dog", "emu"]


def test_choosing_a_column():
    tabs = "cat\tgato\ndog\tperro"
    assert [words(tabs, column=each) for each in (None, 2)] == [["cat", "dog"], ["gato", "perro"]]
    assert words(tabs, column="all") == ["cat", "gato", "dog", "perro"]
    assert words(PAIRS, column="italian") == words(PAIRS, column=2) == ["fiume", "nuvola"]
    assert words(PAIRS, column="all") == ["river", "cloud", "fiume", "nuvola"]
    numbered = "No.,Word,No.,Word\n1,oak,3,ash\n2,elm,4,fir"
    assert words(numbered, column="all") == ["oak", "elm", "ash", "fir"]
    assert words("cat,gato\ndog,perro", column="2") == ["gato", "perro"]
    with pytest.raises(wg.InputError, match=r"no column 'French'\. The columns are"):
        words(PAIRS, column="French")


def test_a_spreadsheet_s_first_row_is_suspected_of_being_a_header(tmp_path):
    for name, text in ("one.csv", "word\ncat"), ("two.csv", "pet,fruit\ncat,fig\ndog,pear"):
        (tmp_path / name).write_text(text)
    assert wg.read(tmp_path / "one.csv", "words").words == ["cat"]
    with pytest.raises(wg.InputError, match="which column"):
        wg.read(tmp_path / "two.csv", "words")


@pytest.mark.parametrize("command", [["solve", "ab/cd", "--words"], ["solve"], ["score"], ["read"]])
def test_an_archive_is_called_one(wordgrid, command):
    Path("a.gz").write_bytes(gzip.compress(b"cats\n"))
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo("cats.txt"), "é cats\n" * 40)
    for name, kind in ("a.gz", "gzip"), ("a.zip", "zip"):
        status, _, err = wordgrid(*command, name)
        assert (status, err) == (
            2,
            f"wordgrid: {name}: this is a {kind} file, not text. Unpack it first\n",
        )


def test_a_dictionary_leaves_out_its_names_and_says_how_many():
    text = "\n".join(["# Licence, and so on", "Ernest", *MANY, "RNA", "iPod", "ice cream", "- - -"])
    reading = wg.parse(text, "words")
    assert reading.words == [*MANY, "ice cream"]
    assert "3 names and abbreviations ('Ernest', 'RNA', 'iPod'). names=True" in reading.note()
    assert len(words(text, names=True)) == len(words(text, language="de")) == len(MANY) + 4


def test_a_dictionary_that_opens_with_three_words_of_three_letters_is_no_board():
    assert (
        wg.parse(
            "\n".join(["ABC", "ABM", "ACL", *(w * (1 + n % 5) for n, w in enumerate(MANY))])
        ).board
        is None
    )


def test_short_lists_capitals_and_german_nouns_are_no_names():
    nouns = [f"{word.title()}{end}" for word in MANY[:300] for end in ("", "ung")]
    for entries in ["Paris", "river", "cloud"], [word.upper() for word in MANY], [*nouns, *MANY]:
        assert words("\n".join(entries)) == entries
    assert words("\n".join([*nouns, *MANY]), language="en") == MANY


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("Ice Cream\nCake\n\nHot Dog\nPizza", ["Ice Cream", "Cake", "Hot Dog", "Pizza"]),
        (
            "noun, verb, word\nletter, comma, dash",
            ["noun", "verb", "word", "letter", "comma", "dash"],
        ),
        ("1. cat - born in May, 1990. It purrs\n2. dog - see page 3. It barks", ["cat", "dog"]),
        ("# Pets\ncat: a pet\ntheme: an idea", ["cat", "theme"]),
        ("cat\n#1 fan\n-ing", ["cat", "#1 fan", "-ing"]),
        ("Word,Clue\nWord,it is said\ncat,it purrs", ["Word", "cat"]),
        ("route 66\nhighway 61", ["route 66", "highway 61"]),
        ("Theme: the main idea\nPlot: what happens", ["Theme", "Plot"]),
        ("cat\ndog\n---\nemu\n-\npig", ["cat", "dog", "emu", "pig"]),
        ("apple, pear\nword, note\nplum, fig", ["apple", "pear", "word", "note", "plum", "fig"]),
        ("cat, dog, -ing", ["cat", "dog", "-ing"]),
        ("1 Samuel\n2 Samuel\n1 Kings\n2 Kings", ["1 Samuel", "2 Samuel", "1 Kings", "2 Kings"]),
        ('words = ["cat", "emu"]\nwords = ["dog"]', ["cat", "emu", "dog"]),
    ],
)
def test_when_in_doubt_it_keeps(text, entries):
    assert words(text) == entries


def test_lines_that_are_to_be_kept_whole_are_and_so_is_a_clue_with_a_dash():
    places = ["Washington, DC", "Paris, TX", "Oslo"]
    assert words("\n".join(places), column=1) == places
    assert wg.parse("cat: a pet - small\ndog: loyal", clues=True).clues["cat"] == "a pet - small"


def test_clues_may_come_before_their_words():
    text = "1. It has teeth - rake\n2. Tall, and thin - reed"
    assert wg.parse(text, "words", clues=True, column=2).clues == {
        "rake": "It has teeth",
        "reed": "Tall, and thin",
    }


@pytest.mark.parametrize("length", [3, 2_000])
@pytest.mark.parametrize("form", ["{} 120", "{} a thing [n]", "{}\t7"])
def test_a_game_takes_each_line_s_first_word_and_a_word_search_the_whole(form, length):
    text = "\n".join(form.format(word) for word in ["cat", *MANY[:length]])
    reading = wg.parse(text, "words")
    assert wg.solve("ca/tx", reading).words == ["cat"]
    assert reading.words[0] == form.format("cat").partition("\t")[0].removesuffix(" [n]")


def test_a_long_dictionary_with_commas_in_some_definitions_needs_no_question(tmp_path):
    lines = ["cat a pet, mostly", *(f"{word} a thing" for word in MANY)]
    (tmp_path / "a.txt").write_text("\n".join(lines))
    with pytest.warns(wg.ReadingWarning, match="meanings"):
        assert list(wg.Lexicon.read(tmp_path / "a.txt")) == sorted(["cat", *MANY])


def test_a_table_s_cells_are_taken_as_they_are(tmp_path):
    cells = ["Seed:", "# one", "1. FC Köln", "Jekyll - Hyde", "Title: none"]
    (tmp_path / "a.csv").write_text("\n".join(f"{cell},it is a thing" for cell in cells))
    assert wg.read(tmp_path / "a.csv", "words").words == cells


def test_each_of_markdown_s_tables_has_its_own_header():
    text = "- [Nouns](#nouns)\n\n| Word | Plural |\n|-|-|\n| **cup** | cups |\n\n## Verbs\n\n"
    assert words(text + "| Clue | Word |\n|-|-|\n| a \\| b | eat |") == ["cup", "eat"]
