"""The built-in themes, their drawings, and the sheets and books that they make."""

import io
import json
import re
from itertools import permutations

import cv2
import numpy as np
import pypdfium2
import pytest

import wordgrid as wg
from wordgrid.lexicon.rude import rude_among
from wordgrid.make.puzzle.builtin_themes import groups, matching
from wordgrid.make.shapes import SMALLEST_SIDES
from wordgrid.render.marks import Shade, Text
from wordgrid.render.paper.cover import Cover
from wordgrid.render.paper.drawings import CREDIT, drawing
from wordgrid.render.screen import link_to

THEMES = matching()
BEYOND_OUR_LIST = {"clownfish", "diya", "iftar", "kinara", "megalodon", "suhoor"}


def letters(entry):
    return re.sub("[^a-z]", "", entry.lower())


def texts(page):
    return [mark.text for mark in page.plain_marks if isinstance(mark, Text)]


def test_there_are_enough_and_each_has_a_name_of_its_own():
    names = [*groups(), *(theme.name for theme in THEMES)]
    assert len(THEMES) >= 200
    assert len(set(names)) == len(names)
    assert min(len(theme.words) for theme in THEMES) >= 24


def test_every_word_but_a_name_is_spelled_as_the_dictionary_does():
    english = wg.Lexicon.builtin("english")
    words = {word for theme in THEMES for entry in theme.words for word in re.split("[ -]", entry)}
    unknown = {word for word in words if word.islower() and word[1:] and word not in english}
    assert unknown == BEYOND_OUR_LIST


def test_no_word_is_rude_or_lies_within_another_of_its_theme():
    every = [entry for theme in THEMES for entry in theme.words]
    assert list(rude_among(every, wg.Rules.preset("lines"))) == []
    nested = [
        (theme.name, short, long)
        for theme in THEMES
        for short, long in permutations(map(letters, theme.words), 2)
        if short in long or short[::-1] in long
    ]
    assert nested == []


@pytest.mark.parametrize(
    ("difficulty", "count", "longest"), [("easy", 10, 7), ("medium", 16, 10), ("hard", 24, 13)]
)
def test_the_difficulty_chooses_how_many_and_how_long(difficulty, count, longest):
    themes = wg.builtin_themes(difficulty=difficulty)
    assert {len(theme.words) for theme in themes} == {count}
    assert max(len(letters(entry)) for theme in themes for entry in theme.words) == longest


@pytest.mark.slow
def test_every_theme_makes_a_puzzle_and_has_a_drawing():
    assert len(wg.themed(wg.builtin_themes(difficulty="hard"), difficulty="hard")) == len(THEMES)
    for theme in THEMES:
        points = np.concatenate([mark.points for mark in drawing(theme.drawing, 0, 0, 100).plain()])
        assert points.min() > -1 and points.max() < 101 and np.ptp(points, axis=0).max() > 50


def test_the_command_takes_a_theme_several_or_a_group(wordgrid):
    def titles(*arguments):
        lines = wordgrid(*arguments, "--difficulty", "easy", "--format", "json").out.splitlines()
        return [json.loads(line)["title"] for line in lines]

    assert titles("puzzle", "halloween") == ["Halloween"]
    assert titles("puzzle", "--theme", "Farm Animals", "--theme", "pets") == [
        "Farm animals",
        "Pets",
    ]
    assert titles("book", "--theme", "sports") == [t.title for t in groups()["sports"].themes]
    assert "Try halloween" in wordgrid("puzzle", "haloween").err.replace("'", "")
    assert "no clues" in wordgrid("puzzle", "pets", "--clues").err
    assert "birds" in wordgrid("themes", "owl").out
    assert wordgrid("themes", "qqq").status == 1


def test_a_file_comes_before_a_theme_of_its_name(wordgrid, tmp_path):
    (tmp_path / "pets").write_text("newt\nrat")
    made = json.loads(wordgrid("puzzle", "pets", "--format", "json").out)
    assert [word["entry"] for word in made["words"]] == ["newt", "rat"]


def test_a_drawing_is_credited_and_can_be_left_off():
    (made,) = wg.themed(wg.builtin_themes("pets"), seed=1)
    drawn, plain = (made.pages(wg.Sheet(drawing=each))[0] for each in (None, "none"))
    assert len([*drawn.plain_marks]) > len([*plain.plain_marks]) + 10
    assert [CREDIT in " ".join(texts(page)) for page in (drawn, plain)] == [True, False]
    with pytest.raises(wg.InputError, match="no drawing of"):
        made.pages(wg.Sheet(drawing="../cat"))


@pytest.mark.slow(after=2)
@pytest.mark.parametrize("shape", SMALLEST_SIDES)
def test_every_shape_holds_a_theme(shape):
    (made,) = wg.themed(wg.builtin_themes("pets"), shape=shape, seed=1)
    holes = sum(tile is None for row in made.board.rows for tile in row)
    assert made.board.width >= SMALLEST_SIDES[shape]
    assert 0.1 < holes / (made.board.width * made.board.height) < 0.7


def test_a_printed_code_opens_its_puzzle():
    made, sheet = wg.puzzle(["cat", "dog"], seed=1), wg.Sheet(url="https://example.org/words/")
    page = pypdfium2.PdfDocument(io.BytesIO(wg.to_pdf(made, sheet)))[0].render(scale=4).to_numpy()
    corner = page[: len(page) // 5, page.shape[1] * 2 // 3 :]
    link, *_ = cv2.QRCodeDetectorAruco().detectAndDecode(corner)
    assert link == link_to(made, sheet, sheet.url)
    assert link.startswith("https://example.org/words/search.html#")


def test_a_cover_has_its_colour_and_its_blurb():
    def cover(**options):
        binding = wg.Binding(title="Ours", **options)
        return Cover(wg.book({"Pets": ["cat", "dog"]}, binding=binding).pages(), None).page

    page = cover(cover_colour="#FFEE99", blurb="One.\n\nTwo.")
    assert next(mark for mark in page.plain_marks if isinstance(mark, Shade)).colour == "#ffee99"
    assert {"One.", "Two."} <= set(texts(page))
    titles = [mark for mark in page.plain_marks if isinstance(mark, Text) and mark.text == "Ours"]
    assert titles and all(mark.colour < "#4" for mark in titles)
    with pytest.raises(wg.InputError, match="a colour is such as"):
        cover(cover_colour='red"/>')


def test_a_book_has_no_blank_page_between_its_puzzles():
    long = [word for theme in wg.builtin_themes("food") for word in theme.words if word.isalpha()]
    many = list(dict.fromkeys(long))[:48]
    themes = {"A": ["cat", "dog"], "B": many, "C": ["sun", "moon"], "D": many, "E": many}
    pages = wg.book(themes, seed=1, binding=wg.Binding(large_print=True)).pages().all
    numbered = [at for at, page in enumerate(pages) if {"1. A", "5. E"} & set(texts(page)[:1])]
    between = pages[numbered[0] : numbered[-1] + 1]
    assert len(between) > len(themes)
    assert all(re.match(r"\d\. [A-E]", texts(page)[0]) for page in between)


def test_the_commands_take_a_drawing_a_colour_and_a_blurb(wordgrid, tmp_path):
    wordgrid("puzzle", "-", "--drawing", "🐙", "-o", "sheet.svg", stdin="cat\ndog")
    assert CREDIT in (tmp_path / "sheet.svg").read_text()
    wordgrid("book", "pets", "--cover", "cover.pdf", "--cover-colour", "teal", "--blurb", "Fun.")
    cover = pypdfium2.PdfDocument(tmp_path / "cover.pdf")[0]
    assert "Fun." in cover.get_textpage().get_text_range()
    assert cover.render().to_pil().getpixel((2, 2)) == (0x0B, 0x64, 0x72)


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_theme_s_words_are_chosen_to_suit_a_size_and_a_secret(wordgrid, seed):
    hard = "--difficulty", "hard", "--seed", seed
    assert wordgrid("puzzle", "dinosaurs", "--size", 10, *hard).status == 0
    assert "Secret: Ghost" in wordgrid("puzzle", "halloween", "--secret", "Ghost", *hard).out


@pytest.mark.parametrize(
    ("address", "opened"),
    [
        ("https://a.org", "https://a.org/search.html"),
        ("https://a.org/app/?x=1", "https://a.org/app/search.html?x=1"),
        ("https://a.org/app/puzzle.html", "https://a.org/app/search.html"),
        ("https://a.org/mine.html?dl=1", "https://a.org/mine.html?dl=1"),
    ],
)
def test_a_link_leads_to_the_page_that_plays(address, opened):
    assert link_to(wg.puzzle(["cat"]), wg.Sheet(), address).partition("#")[0] == opened


def test_an_emoji_may_be_a_sequence():
    assert all(drawing(emoji, 0, 0, 10).pattern.marks for emoji in ("🏴‍☠️", "🧜‍♀️", "☘️"))
