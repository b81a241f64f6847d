"""Books, from their tables to their PDF and back."""

import io
import json
import random
import re
from pathlib import Path

import openpyxl
import pdfplumber
import pytest
from test_puzzle import ORDINARY

import wordgrid as wg
from wordgrid.reading import ReadOptions
from wordgrid.reading.themes import parse_themes
from wordgrid.render.marks import Text
from wordgrid.render.paper.leaves import gutter_for

INCHES = {
    "6x9": (6, 9),
    "8x10": (8, 10),
    "8.5x11": (8.5, 11),
    "a4": (8.27, 11.69),
    "a5": (5.83, 8.27),
    "5.06x7.81": (5.06, 7.81),
}
PETS_AND_SKY = [("Pets", ["cat", "guinea pig"]), ("Sky", ["sun", "moon"])]


def themes(count, words=14):
    return {f"Theme {n}": random.Random(n).sample(ORDINARY, words) for n in range(count)}


def in_reading_order(chars):
    return sorted(chars, key=lambda each: (-round(each["matrix"][5]), each["x0"]))


def letters_in(area, size=None):
    chars = [each for each in area.chars if size is None or abs(each["size"] - size) < 0.05]
    return "".join(each["text"] for each in chars)


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(
    ("trim", "large_print"), [*((trim, False) for trim in INCHES), ("6x9", True), ("a5", True)]
)
def test_a_book_reads_back_from_its_pdf(trim, large_print):
    binding = wg.Binding(title="Our book", author="The club", trim=trim, large_print=large_print)
    given = themes(6) | {"A long one": ORDINARY[::3000]} | {"Last": ["cat", "dog"]}
    made = wg.book(given, seed=1, binding=binding)
    with pdfplumber.open(io.BytesIO(made.to_pdf())) as pdf:
        pages, texts = pdf.pages, [page.extract_text() for page in pdf.pages]
        assert {(round(p.width / 72, 2), round(p.height / 72, 2)) for p in pages} == {INCHES[trim]}
        assert (texts[0], len(pages) % 2, len(pages) >= 24) == ("Our book\nThe club", 0, True)
        assert re.fullmatch(r"Our book\n© \d{4} The club\nAll rights reserved.", texts[1])
        assert texts[2].startswith("How to play")
        for number, (page, text) in enumerate(zip(pages, texts, strict=True), 1):
            assert number <= 2 or not text or text.endswith(f"\n{number}")
            for mark in *page.chars, *page.curves, *page.lines, *page.rects:
                inner, outer = (mark["x0"], page.width - mark["x1"])[:: 1 if number % 2 else -1]
                assert inner >= 0.375 * 72
                assert min(outer, mark["top"], page.height - mark["bottom"]) >= 0.25 * 72
                assert mark.get("size", 7) >= 6.99
            if large_print:
                assert min((each["size"] for each in page.chars), default=16) >= 15.99
                assert not any(any(each["non_stroking_color"]) for each in page.chars)

        contents = dict(re.findall(r"(\d\. .*?|Answer key) (\d+)$", texts[3], re.M))
        first_key = int(contents.pop("Answer key"))
        assert texts[first_key - 1].startswith("Answer key")
        assert list(contents) == [f"{n}. {title}" for n, title in enumerate(made.titles, 1)]
        keys = " ".join(texts[first_key - 1 :])
        for (heading, number), puzzle in zip(contents.items(), made.puzzles, strict=True):
            grid = "".join(map("".join, puzzle.board.rows)).upper()
            assert letters_in(pages[int(number) - 1]).startswith(heading + grid)
            assert f"{heading} · page {number}" in keys
            assert all("".join(row).upper() in keys.replace(" ", "") for row in puzzle.board.rows)
            facing = " ".join(texts[int(number) - 1 : int(number) + 1 - int(number) % 2]).split()
            assert {hidden.entry for hidden in puzzle.words} <= set(facing)


def test_keys_are_four_to_a_page_and_each_marks_its_puzzle_s_words():
    made = wg.book(themes(8), seed=1)
    with pdfplumber.open(io.BytesIO(made.to_pdf(wg.Binding(keys_per_page=4)))) as pdf:
        keys = [page for page in pdf.pages if page.extract_text().startswith("Answer key")]
        assert len(keys) == 2
        chars = [each for page in keys for each in page.chars]
    text = "".join(each["text"] for each in chars)
    for number, (title, puzzle) in enumerate(zip(made.titles, made.puzzles, strict=True), 1):
        start = re.search(rf"{number}\. {title} · page \d+", text).end()
        width, cells = puzzle.board.width, range(puzzle.board.height * puzzle.board.width)
        grid = in_reading_order(chars[start : start + len(cells)])
        assert [each["text"] for each in grid] == [x.upper() for r in puzzle.board.rows for x in r]
        bold = {divmod(at, width) for at in cells if "Bold" in grid[at]["fontname"]}
        assert bold == {cell for hidden in puzzle.words for cell in hidden.path}


@pytest.mark.parametrize(
    ("pages", "least"), [(150, 0.375), (151, 0.5), (301, 0.625), (501, 0.75), (701, 0.875)]
)
def test_the_gutter_is_at_least_kdp_s(pages, least):
    assert least * 72 <= gutter_for(pages) <= (least + 0.25) * 72


def test_the_gutter_grows_with_the_pages_and_changes_sides():
    puzzle = wg.puzzle(["cat", "dog"], seed=1)
    thin, thick = (wg.Book(["Pets"] * n, [puzzle] * n, 1).pages().all for n in (20, 130))
    assert len(thick) > 150
    assert thick[0].indent > thin[0].indent > thin[1].indent == thick[1].indent
    numbers = [[m.text for m in page.plain_marks if isinstance(m, Text)] for page in thick]
    contents = [texts for texts in numbers if texts[:1] == ["Contents"]]
    listed = {
        name: page
        for texts in contents
        for name, page in zip(texts[1:-1:2], texts[2::2], strict=True)
    }
    assert len(listed) == 131
    assert all(numbers[int(page) - 1][0] == name for name, page in listed.items())


@pytest.mark.parametrize(
    "text",
    [
        "theme,word\nPets,cat\nPets,guinea pig\nSky,sun\nSky,moon",
        "Pets,cat\nPets,guinea pig\nSky,sun\nSky,moon",
        "Category,Item\nPets,cat\nPets,guinea pig\nSky,sun\nSky,moon",
        "Pets,cat,guinea pig\nSky,sun,moon",
        "Pets - cat, guinea pig\nSky – sun, moon",
        '{"Pets": ["cat", "guinea pig"], "Sky": ["sun", "moon"]}',
        "# Mine\n\nHere are some lists to use.\n\n## Pets\ncat\nguinea pig\n\n## Sky\nsun\nmoon",
        "**1. Pets**\na. cat\nb. guinea pig\n\n2. Sky:\na. sun\nb. moon",
        "Pets\n1. cat\n2. guinea pig\nSky\n1. sun\n2. moon",
        '[{"id": 7, "label": "Pets", "words": ["cat", "guinea pig"]}, '
        '{"label": "Sky", "words": ["sun", "moon"]}]',
        "Pets: cat, guinea pig\nSky: sun, moon",
        "# Mine\n\n## Pets\n- cat\n- guinea pig\n\n## Sky\n- sun\n- moon",
        "Title: Pets\nWords:\ncat\nguinea pig\nTitle: Sky\nWords:\nsun\nmoon",
        "Pets:,,\ncat,guinea pig,\n,,\nSky:,,\nsun,moon,",
        "Pets;cat\r\nSky;sun\r\npets;guinea pig\r\n;\r\nSky;moon",
        "Pets\tcat\n\tguinea pig\nSky\tsun\n\tmoon",
        "My book,,\n,,\nWord,Notes,Category\ncat,x,Pets\nguinea pig,,Pets\nsun,,Sky\nmoon,,Sky",
        "Puzzle,Title,Word 1,Word 2\n1,Pets,cat,guinea pig\n2,Sky,sun,moon",
        'Theme,Words\nPets,"cat, guinea pig"\nSky,"sun, moon"',
        "Pets,Sky\ncat,sun\nguinea pig,moon",
        ",Pets,,Sky\n1,1. cat,,sun\n2,2. guinea pig,,moon",
        "| Pets | Sky |\n|---|---|\n| cat | |\n| | sun |\n| guinea pig | moon |",
        "```csv\nPets,Sky\ncat,sun\nguinea pig,moon\n```",
        "Pets,Sky\ncat,sun\n,moon\nguinea pig,",
        'Pets,"cat\nguinea pig"\nSky,"sun\nmoon"',
        'Pets,"cat, guinea pig"\nSky,"sun, moon"',
        "1,Pets,cat\n1,Pets,guinea pig\n2,Sky,sun\n2,Sky,moon",
        "cat,Pets\nguinea pig,Pets\nsun,Sky\nmoon,Sky",
        "Mine,by me\nTheme,Word\nPets,cat,so soft\nPets,guinea pig\nTheme,Word\nSky,sun\nSky,moon",
    ],
)
def test_tables_as_people_make_them(text):
    assert [theme[:2] for theme in parse_themes(text)] == PETS_AND_SKY


def test_two_columns_that_could_each_be_the_theme_are_a_question(wordgrid):
    table = "Week,Day,Word\n1,Monday,cat\n1,Tuesday,dog\n2,Monday,sun\n2,Tuesday,moon"
    for command in "book", "puzzle":
        assert "--theme-column" in wordgrid(command, "-", "--format", "json", stdin=table).err
        out = wordgrid(command, "-", "--theme-column", "day", "--format", "json", stdin=table).out
        assert [json.loads(line)["title"] for line in out.splitlines()] == ["Monday", "Tuesday"]


def test_a_workbook_and_a_folder_give_the_same_book(wordgrid):
    book = openpyxl.Workbook()
    for row in ("Pets", "Sky"), ("cat", "sun"), ("guinea pig", "moon"):
        book.active.append(row)
    book.save("t.xlsx")
    Path("lists").mkdir()
    Path("lists/2. pets.txt").write_text("1. cat\n2. guinea pig")
    Path("lists/10.txt").write_text("Sky\n\nsun, moon")
    Path("lists/cover.png").write_bytes(b"\x89PNG")
    table, folder = (
        wordgrid("book", each, "--seed", 1, "--format", "json") for each in ("t.xlsx", "lists")
    )
    assert table.out == folder.out
    assert [json.loads(line)["title"] for line in table.out.splitlines()] == ["Pets", "Sky"]
    assert "cover.png" in folder.err


def test_a_table_may_give_clues_and_messages(wordgrid):
    table = "Theme,Word,Clue,Message\nPets,cat,It purrs,Well done\nPets,dog,It barks,\n"
    options = "--clues", "--trim", "a5", "--author", "Us", "--format", "json"
    _, out, err = wordgrid("book", "-", *options, "-o", "b.pdf", stdin=table)
    assert (json.loads(out)["message"], json.loads(out)["words"][1]["clue"]) == (
        "Well done",
        "It barks",
    )
    assert "1 puzzle on 24 pages, of which 18 are for notes." in err


def test_every_theme_that_fails_is_named_and_nothing_is_written(wordgrid):
    table = "Good,Sums,Long,Empty\ncat,1+1,hippopotamus,\n"
    status, _, err = wordgrid("book", "-", "--size", 8, "-o", "b.pdf", stdin=table)
    assert (status, Path("b.pdf").exists()) == (2, False)
    assert re.search(
        r"3 themes fail:\s+'Sums': '1\+1' .*\s+'Long': .*12 letters.*\s+'Empty': there are no", err
    )
    assert "not a table of themes" in wordgrid("book", "-", "-o", "b.pdf", stdin="cat\ndog").err


@pytest.mark.parametrize(
    "text",
    [
        'cat,It purrs\nguinea pig,"Small, and it squeaks"',
        "cat, It purrs\nguinea pig, Small, and it squeaks",
        "Pets\n\n1. cat - It purrs\n2. guinea pig - Small, and it squeaks",
        "cat: It purrs\nguinea pig: Small, and it squeaks",
        'No.,Clue,Word\n1,It purrs,cat\n2,"Small, and it squeaks",guinea pig',
        "Clue\tAnswer\nIt purrs\tcat\nSmall, and it squeaks\tguinea pig",
        "#;Term;Level;Definition\n1;cat;easy;It purrs\n2;guinea pig;hard;Small, and it squeaks",
    ],
)
def test_clues_as_people_write_them(text):
    assert wg.parse(text, "words", clues=True).clues == {
        "cat": "It purrs",
        "guinea pig": "Small, and it squeaks",
    }


def test_a_clue_is_never_taken_for_a_word_or_a_header():
    listed = "suspect - may be guilty\nclue - helps solve it\nalibi - proof of absence"
    assert wg.parse(listed, "words", clues=True).words == ["suspect", "clue", "alibi"]
    (pets,) = parse_themes(
        "Theme,Word,Clue\nPets,cat,It purrs, and sleeps\nPets,dog,It barks", ReadOptions(clues=True)
    )
    assert (pets.words, pets.clues["cat"]) == (["cat", "dog"], "It purrs, and sleeps")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ice cream cone,cold\nhot air balloon,flies", "not clear which column"),
        ("No.,Clue\n,x\n,y", "no clues here"),
        ("cat - It purrs\ndog - It barks\nemu", "'emu' has no clue"),
        ("cat - It purrs\ncat - It hunts", "two clues"),
        ("cat\ndog", "no clues here"),
    ],
)
def test_clues_that_are_in_doubt_are_refused(text, cause):
    with pytest.raises(wg.InputError, match=cause):
        wg.parse(text, "words", clues=True)


def test_a_key_with_many_answers_gets_room_rather_than_small_type():
    words = ORDINARY[::1300][:24]
    theme = wg.Theme(
        "A title so long that it cannot stand on one line of a small page at all",
        words,
        dict.fromkeys(words, "A clue"),
    )
    for page in wg.book([theme], seed=1).pages(wg.Binding(trim="a5")).all:
        assert (
            min((mark.size for mark in page.plain_marks if isinstance(mark, Text)), default=7) >= 7
        )


def test_a_theme_is_one_however_its_accent_was_typed():
    (theme,) = parse_themes("Theme,Word\nCaf\u00e9,cup\nCafe\u0301,bean")
    assert theme.words == ["cup", "bean"]


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("Music,School\nharp,desk\nnote,subject\ndrum,pen", ["Music", "School"]),
        ("Puzzle,jigsaw,clue\nSky,sun,moon", ["Puzzle", "Sky"]),
        (
            "Week 1,Week 2\ncat,cow\ndog,pig\n,\nWeek 3,\ncrab,\nwhale,",
            ["Week 1", "Week 2", "Week 3"],
        ),
    ],
)
def test_no_word_is_taken_for_a_header_and_no_title_for_a_word(text, titles):
    assert [theme.title for theme in parse_themes(text)] == titles


@pytest.mark.parametrize(("count", "trim"), [(3, "6x9"), (60, "6x9"), (70, "8.5x11")])
def test_the_contents_have_each_title_whole_and_in_order(count, trim):
    titles = [f"Things {n}" + " of the sea and the shore" * (n % 4) for n in range(count)]
    made = wg.book(
        {title: ["cat", "dog"] for title in titles}, seed=1, binding=wg.Binding(trim=trim)
    )
    pages = [
        [each for each in page.plain_marks if isinstance(each, Text)] for page in made.pages().all
    ]
    listed = [each for page in pages if page[0].text == "Contents" for each in page[1:]]
    names = [each.text for each in listed if not each.text.isdigit()]
    numbered = [f"{n}. {title}" for n, title in enumerate(titles, 1)]
    assert " ".join(names) == " ".join([*numbered, "Answer key"])


@pytest.mark.parametrize(
    "text",
    [
        "Theme,Words\nPets,cat;dog;emu\nSky,sun",
        "Theme,Words\nPets,cat|dog|emu\nSky,sun",
        "## Pets\n1. cat\n2. dog\n3. emu\n## Sky\n4. sun",
    ],
)
def test_a_cell_s_list_and_a_block_s_only_number_are_no_part_of_a_word(text):
    themes = parse_themes(text)
    assert [each[:2] for each in themes] == [("Pets", ["cat", "dog", "emu"]), ("Sky", ["sun"])]


def test_titles_that_are_merged_over_two_columns_are_not_read_as_rows():
    with pytest.raises(wg.InputError, match="layout"):
        parse_themes("Pets,,Farm,\ncat,dog,cow,pig\nrat,emu,hen,ram")


@pytest.mark.parametrize(
    ("language", "words", "lacked"),
    [
        ("ru", ["кот", "дом"], "Russian"),
        (None, ["γάτα", "σπίτι"], "Greek"),
        (None, ["ılık", "kedi"], "Turkish"),
        ("uk", ["кіт", "дім"], None),
        (None, ["cat", "dog"], None),
    ],
)
def test_a_language_that_kdp_does_not_list_is_said(language, words, lacked):
    fault = wg.book({"A": words}, language=language, seed=1).pages().fault
    assert f"lacks {lacked}" in fault if lacked else fault == ""
