"""Sheets, read back out of their PDF and SVG."""

import io
import random
import sys
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pdfplumber
import pypdfium2
import pytest
from font_roboto import font_files
from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

import wordgrid as wg

ALPHABETS = {
    "English": "abcdefghilmnoprstuw",
    "Spanish": "aábcdeéiíñoóprstuü",
    "Russian": "абвгдеёжийклмнопрстшщыюя",
    "Greek": "αβγδεζηθικλμνξοπάέώ",
}


def invented(alphabet, count):
    chance = random.Random(count)
    return ["".join(chance.choices(alphabet, k=chance.randint(5, 10))) for _ in range(count)]


def opened(data):
    return pdfplumber.open(io.BytesIO(data))


@pytest.mark.slow(after=4)
@pytest.mark.parametrize(
    "sheet", [wg.Sheet(), wg.Sheet("Т" * 100, "letter", large_print=True, lower_case=True)]
)
@pytest.mark.parametrize("count", [5, 60])
@pytest.mark.parametrize("language", ALPHABETS)
def test_the_pdf_holds_the_grid_and_the_words_with_nothing_clipped(language, count, sheet):
    words = invented(ALPHABETS[language], count)
    made = wg.puzzle(words, seed=1)
    case = str if sheet.lower_case else str.upper
    with opened(wg.to_pdf(made, sheet)) as pdf:
        *pages, key = (page.extract_text() for page in pdf.pages)
        assert set(words) <= set(" ".join(pages).split())
        top = pages[0].replace("\n", "")
        assert all(part in top for part in (sheet.title or "Word search", "Name", "Date"))
        assert "Answer key" in key
        for row in made.board.rows:
            assert all(case("".join(row)) in text.replace(" ", "") for text in (pages[0], key))
        assert len(pdf.pages[-1].curves + pdf.pages[-1].lines) >= 2 * count
        assert not any(curve["fill"] for curve in pdf.pages[0].curves)  # so no answers
        for page in pdf.pages:
            assert round(page.width) == {"a4": 595, "letter": 612}[sheet.paper]
            boxes = [(w["x0"], w["x1"], w["top"], w["bottom"]) for w in page.extract_words()]
            assert all(30 < x0 < x1 < page.width - 30 for x0, x1, _, _ in boxes)
            assert all(30 < top < bottom < page.height - 30 for _, _, top, bottom in boxes)
            for a, b in combinations(boxes, 2):
                assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2]


def test_a_long_list_runs_on_to_further_pages():
    words = invented(ALPHABETS["English"], 400)
    with opened(wg.to_pdf(wg.puzzle(words, seed=1))) as pdf:
        assert set(words) <= {
            word for page in pdf.pages[1:-1] for word in page.extract_text().split()
        }


def test_turkish_keeps_its_two_letters_i_apart():
    made = wg.puzzle(["Işık", "İzmir"], seed=1)
    shown = wg.Sheet().shown_tiles(made)
    spelled = ["".join(shown[made.board[cell]] for cell in word.path) for word in made.words]
    assert spelled == ["IŞIK", "İZMİR"]


def test_a_character_that_no_font_has_is_named():
    with pytest.raises(wg.InputError, match=r"no font here has . \(U\+12F90 .*font="):
        wg.to_pdf(wg.puzzle(["cat"], seed=1), wg.Sheet("\U00012f90"))


@pytest.mark.parametrize("title", ["★ Stars ♥", "Page {nb}", "Hindi कमल", "Thai กขค ✓"])
def test_a_title_is_printed_as_it_is(title):
    # pdfplumber misses the letters of a font with its own map of codes, as the symbols' font has.
    page = pypdfium2.PdfDocument(wg.to_pdf(wg.puzzle(["cat"], seed=1), wg.Sheet(title)))[0]
    printed = page.get_textpage().get_text_bounded(bottom=page.get_height() - 70)
    assert sorted("".join(printed.split())) == sorted(title.replace(" ", ""))


@pytest.mark.parametrize(("large_print", "least"), [(False, 16), (True, 20)])
def test_a_long_title_takes_more_lines_and_stays_large(large_print, least):
    title = "The Wonderful and Surprising Animals of the Great Southern Oceans and Their Islands"
    with opened(
        wg.to_pdf(wg.puzzle(["cat"], seed=1), wg.Sheet(title, large_print=large_print))
    ) as pdf:
        first, second, blanks, *_ = pdf.pages[0].extract_text_lines()
    assert f"{first['text']} {second['text']}" == title
    assert first["chars"][0]["size"] == pytest.approx(least)
    assert second["bottom"] < blanks["top"]


@pytest.mark.parametrize("count", [5, 40, 150])
def test_the_preview_and_the_pdf_are_one_layout(count):
    words = invented(ALPHABETS["Spanish"], count)
    made = wg.puzzle(words, seed=1)
    with opened(wg.to_pdf(made)) as pdf:
        for svg, page in zip(made.svg_pages(), pdf.pages, strict=True):
            texts = ElementTree.fromstring(svg).findall("{*}text")
            shown = {text.text: float(text.get("x")) for text in texts if text.text in words}
            printed = {w["text"]: w["x0"] for w in page.extract_words() if w["text"] in words}
            assert shown == pytest.approx(printed, abs=0.1)


@pytest.mark.parametrize("count", [3, 12, 20, 30, 45, 60])
def test_large_print_has_larger_letters(count):
    made = wg.puzzle(invented(ALPHABETS["English"], count), seed=1)
    usual, large = (
        max(
            mark.size
            for mark in made.pages(sheet)[0].plain_marks
            if len(getattr(mark, "text", "")) == 1
        )
        for sheet in (wg.Sheet(), wg.Sheet(large_print=True))
    )
    assert large >= 1.1 * usual


def test_a_right_to_left_sheet_starts_on_the_right():
    page = wg.puzzle(["שלום", "ספר", "ילד", "כלב"], seed=1, language="he").pages()[0]
    at = {mark.text: mark.x for mark in page.plain_marks if hasattr(mark, "text")}
    assert at["שם"] > page.width / 2 > at["תאריך"]
    assert at["ילד"] > at["שלום"]


def test_clues_secrets_and_a_message_are_given_away_only_in_the_key(wordgrid):
    Path("t.csv").write_text('Clue,Word\n"It purrs, and sleeps",Cat\nIt barks,Guide dog\n')
    options = "--clues", "--secret", "Hamster", "--message", "Good pets, all!", "--bends"
    labels = "--labels", '"Last, first",Date,Key'
    wordgrid("puzzle", "t.csv", *options, *labels, "--count", 2, "-o", "s.pdf")
    with pdfplumber.open("s.pdf") as pdf:
        _, sheet, _, key = (page.extract_text() for page in pdf.pages)
        assert len(pdf.pages[0].lines) == len(["Name", "Date", "cat", "guide dog", *"goodpetsall"])
    said = (
        "Last, first",
        "1. It purrs, and sleeps (3)",
        "2. It barks (5,3)",
        "The words bend",
        "list: 1",
    )
    assert [each for each in (*said, "Puzzle 2 of 2") if each not in sheet] == []
    for answer in "Guide dog", "Hamster", "Good pets, all!":
        assert (answer in key, answer in sheet) == (True, False)
    assert "Puzzle 2 of 2" in key


def test_a_shape_has_an_outline_and_a_key_can_be_bare(wordgrid):
    wordgrid("puzzle", "-", "--shape", "donut", "--bare-key", "-o", "s.svg", stdin="cat\ndog")
    assert len(ElementTree.parse("s.svg").findall("{*}polygon")) == 2
    texts = [text.text for text in ElementTree.parse("s-key.svg").findall("{*}text")]
    assert sorted(text for text in texts if len(text) == 1) == sorted("CATDOG")


def test_a_font_of_your_own(tmp_path):
    made = wg.puzzle(["cat", "dog"], seed=1)
    with opened(wg.to_pdf(made, font=font_files["RobotoLight"])) as pdf:
        assert all("Light" in character["fontname"] for character in pdf.chars)
    (tmp_path / "bad.ttf").write_text("not a font at all")
    for name, cause in ("bad.ttf", "not a TrueType"), ("none.ttf", "no such file"):
        with pytest.raises(wg.InputError, match=cause):
            wg.to_pdf(made, font=tmp_path / name)


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("name", ["font", "font.otf", "font.woff", "font.woff2"])
def test_a_font_is_known_by_its_contents(tmp_path, name):
    font = TTFont(font_files["RobotoLight"])
    font.flavor = name[5:] if "woff" in name else None
    subsetter = Subsetter()  # or packing it would be slow
    subsetter.populate(unicodes=range(256))
    subsetter.subset(font)
    font.save(tmp_path / name)
    with opened(wg.to_pdf(wg.puzzle(["cat"], seed=1), font=tmp_path / name)) as pdf:
        assert {"Light" in character["fontname"] for character in pdf.chars} == {True}


@pytest.mark.parametrize("table", ["glyf", "hmtx", "cmap", "name", "post", "head"])
def test_a_font_that_lacks_a_table_is_a_clear_error(tmp_path, table):
    data = Path(font_files["RobotoLight"]).read_bytes()
    (tmp_path / "a.ttf").write_bytes(data.replace(table.encode(), b"zzzz", 1))
    with pytest.raises(wg.InputError, match=r"a\.ttf: this is not a TrueType"):
        wg.to_pdf(wg.puzzle(["cat"], seed=1), font=tmp_path / "a.ttf")


def test_large_print_that_would_be_small_is_refused():
    with pytest.raises(wg.InputError, match="too small for large print"):
        wg.puzzle(["cat"], 40, seed=1).svg_pages(wg.Sheet(large_print=True))


def test_the_command_writes_a_class_set_and_the_same_bytes_again(wordgrid):
    command = "puzzle", "-", "--seed", 3, "--count", 3, "-o"
    for name in "a.pdf", "b.pdf":
        assert wordgrid(*command, name, stdin="Sun\nMilky Way").status == 0
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    with pdfplumber.open("a.pdf") as pdf:
        texts = [page.extract_text() for page in pdf.pages]
    assert [("Answer key" in text, text.split()[-1]) for text in texts] == [
        (is_key, seed) for is_key in (False, True) for seed in "345"
    ]


def test_svg_needs_no_extra_and_keeps_markup_as_text(wordgrid, monkeypatch):
    monkeypatch.delitem(sys.modules, "wordgrid.render.paper.pdf", raising=False)
    monkeypatch.setitem(sys.modules, "fpdf", None)
    command = "puzzle", "-", "--title", "<script>&\x01", "-o"
    assert wordgrid(*command, "sheet.svg", stdin="R&D\ncat").status == 0
    texts = [text.text for text in ElementTree.parse("sheet.svg").findall("{*}text")]
    assert {"<script>&", "R&D"} <= set(texts)
    assert len(ElementTree.parse("sheet-key.svg").findall("{*}polygon")) == 2 + 1
    status, _, err = wordgrid(*command, "sheet.pdf", stdin="cat")
    assert (status, ".[pdf]" in err, Path("sheet.pdf").exists()) == (2, True, False)


def test_the_command_takes_a_font(wordgrid):
    wordgrid("puzzle", "-", "--font", font_files["RobotoLight"], "-o", "a.pdf", stdin="cat")
    with pdfplumber.open("a.pdf") as pdf:
        assert {"Light" in character["fontname"] for character in pdf.chars} == {True}


def test_a_file_that_was_not_named_is_replaced_only_if_wordgrid_wrote_it(wordgrid):
    order = "puzzle", "-", "-o", "logo.svg"
    assert [wordgrid(*order, stdin="cat\ndog\n").status for _ in "12"] == [0, 0]
    Path("logo-key.svg").write_text(mine := '<svg xmlns="http://www.w3.org/2000/svg"/>')
    status, _, err = wordgrid(*order, stdin="cat\ndog\n")
    assert (status, "logo-key.svg" in err, Path("logo-key.svg").read_text()) == (2, True, mine)


def test_a_bare_key_in_text_has_only_the_words(wordgrid):
    out = wordgrid("puzzle", "-", "--bare-key", "--size", 5, stdin="cat\ndog\n").out
    assert sorted(filter(str.isalpha, out.split("\n\n")[1])) == sorted("CATDOG")


def test_a_label_that_is_too_long_is_refused():
    with pytest.raises(wg.InputError, match="a label has at most"):
        wg.Sheet(labels=("N" * 500, "Date", "Key"))
