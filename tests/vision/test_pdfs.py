"""Our own PDFs, read back."""

import io
import json
import random
from dataclasses import replace
from itertools import product
from pathlib import Path

import pypdfium2
import pytest
from fpdf import FPDF
from PIL import Image
from vision import traps
from vision.drawn import WORDS, photographed

import wordgrid as wg
from wordgrid.make.shapes import OUTLINES

PHRASES = ["Milky Way", "X-ray", "Halley’s Comet", "R2D2", "Washington, D.C.", "ox", "Find"]
MASK = "XXXX..XXXX\nXXXX..XXXX\nXXXX..XXXX\nXXXX..XXXX\n" + "XXXX......\n" * 3
ORDERS = {
    **{shape: {"shape": shape} for shape in OUTLINES},
    "phrases": {"words": PHRASES},
    "one word": {"words": ["cat"]},
    "two short words": {"words": ["cat", "dog"]},
    "words of two letters": {"words": ["at", "is", "it", "on", "up", "we"]},
    "two short words that bend": {"words": ["cat", "dog"], "bends": True},
    "a wide mask in two parts": {"shape": wg.Shape.parse("XXXXXXXX..XXXXXXXXXXXX\n" * 9)},
    "Vietnamese": {"words": ["phở", "đường", "người"]},
    "Hebrew": {"words": ["שלום", "חתול", "כלב"], "language": "he"},
    "one row": {"words": ["carpet", "petal"], "size": "1x8"},
    "two rows": {"words": ["carpet", "petal"], "size": "2x9"},
    "one column": {"words": ["carpet"], "size": "8x1"},
    "fine": {"size": "40x55"},
    "many words": {"words": WORDS[::900]},
    "bends": {"bends": True},
    "a message": {"message": "Well done, you have found them all"},
    "a secret": {"secret": ["moon"]},
    "a mask": {"words": ["cat", "dog", "emu"], "shape": wg.Shape.parse(MASK)},
    "numbers": {"words": ["4821", "90210", "1066"]},
    "Polish": {"words": ["żółw", "łoś", "gęś", "źrebię"], "language": "pl"},
    "Turkish": {"words": ["Işık", "İzmir", "çiçek"], "language": "tr"},
    "German": {"words": ["Straße", "Käse", "Löwe"], "language": "de", "fold_accents": True},
    "Spanish": {"words": ["árbol", "niño", "corazón"], "fold_accents": True},
}
SHEETS = [
    wg.Sheet("My sheet"),
    wg.Sheet("My sheet", "letter", lower_case=True),
    wg.Sheet("My sheet", large_print=True),
]


def trimmed(board):
    """Without the empty rows and columns round a shape, which leave no mark on paper."""
    rows = [row for row in board.rows if any(row)]
    used = [at for at in range(board.width) if any(row[at] for row in rows)]
    return wg.Board([row[used[0] : used[-1] + 1] for row in rows])


@pytest.mark.slow(after=2)
@pytest.mark.parametrize("name", ORDERS)
def test_a_sheet_reads_back_exactly(tmp_path, name):
    for seed, sheet in enumerate(SHEETS[: 2 if name in ("fine", "many words") else 3]):
        order = {"words": random.Random(seed).sample(WORDS, 10), "seed": seed} | ORDERS[name]
        made = replace(wg.puzzle(**order), number=(3, 30))
        (tmp_path / "a.pdf").write_bytes(wg.to_pdf(made, sheet))
        reading = wg.read(tmp_path / "a.pdf", language=order.get("language"))
        assert (reading.board, reading.picture.unsure) == (trimmed(made.board), [])
        assert (sorted(reading.words), reading.title) == (sorted(order["words"]), "My sheet")
        assert len(wg.solve(reading).words) == len(order["words"])


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_that_is_turned(tmp_path, degrees):
    made = wg.puzzle(PHRASES, seed=1)
    document = pypdfium2.PdfDocument(wg.to_pdf(made))
    document[0].set_rotation(degrees)
    document.save(tmp_path / "a.pdf")
    reading = wg.read(tmp_path / "a.pdf")
    assert (reading.board, sorted(reading.words)) == (made.board, sorted(PHRASES))
    assert reading.picture.pixels.shape[0] > reading.picture.pixels.shape[1]


def test_phrases_that_bend_are_solved(tmp_path):
    made = wg.puzzle(PHRASES[:4], seed=1, bends=True)
    (tmp_path / "a.pdf").write_bytes(wg.to_pdf(made))
    assert wg.solve(wg.read(tmp_path / "a.pdf")).words == sorted(each.word for each in made.words)


def test_labels_blanks_and_a_second_grid_are_not_the_puzzle(tmp_path):
    words, page = ["name", "apple", "lemon", "cherry", "mango"], FPDF()
    board = wg.puzzle(words, 9, seed=1).board
    page.add_page()
    page.set_font("helvetica", size=14)
    for r, row in enumerate(["ABCDEFGHI", *board.rows]):
        for c, tile in enumerate(row):
            page.set_xy(30 + 10 * c, 40 + 10 * r)
            page.cell(10, 10, tile.upper(), align="C")
    page.text(30, 25, "Name: ________")
    page.text(30, 155, "Words: apple, lemon, cherry, mango.")
    page.set_font_size(6)
    for r, c in product(range(9), repeat=2):
        page.set_xy(30 + 3 * c, 170 + 3 * r)
        page.cell(3, 3, board.rows[c][r].upper(), align="C")
    page.output(tmp_path / "a.pdf")
    reading = wg.read(tmp_path / "a.pdf")
    assert (reading.board, reading.words) == (board, words[1:])


def test_clues_are_no_word_list(tmp_path):
    made = wg.puzzle(["cat", "dog"], 8, seed=1, clues={"cat": "It purrs", "dog": "It barks"})
    (tmp_path / "a.pdf").write_bytes(wg.to_pdf(made))
    reading = wg.read(tmp_path / "a.pdf")
    assert (reading.board, reading.words) == (made.board, None)


def test_a_book_s_pages(wordgrid):
    book = wg.book({"Pets": ["hamster", "rabbit"], "Sky": ["comet", "planet"]}, seed=1)
    Path("b.pdf").write_bytes(book.to_pdf())
    first, second = (
        wordgrid("solve", "b.pdf", *page, "--format", "json") for page in ((), ("--page", 6))
    )
    assert [wg.Board(json.loads(each.out)["board"]) for each in (first, second)] == [
        p.board for p in book.puzzles
    ]
    assert "page 5 of 24" in first.err
    assert "page 1 of 24 has no grid of letters" in wordgrid("read", "b.pdf", "--page", 1).err
    assert "no page 25: this has 24 pages" in wordgrid("read", "b.pdf", "--page", 25).err


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["rectangle", "heart", "donut"])
def test_a_sheet_that_was_printed_and_scanned(tmp_path, shape):
    words = random.Random(1).sample(WORDS, 12)
    made = wg.puzzle(words, seed=1, shape=shape)
    printed = pypdfium2.PdfDocument(wg.to_pdf(made))[0].render(2).to_pil().convert("RGB")
    photographed(printed, 1, tilt=0.02).save(tmp_path / "scan.pdf", resolution=150)
    reading = wg.read(tmp_path / "scan.pdf")
    assert (reading.board, sorted(reading.words)) == (made.board, sorted(words))


@pytest.mark.parametrize("side", [7000, 8000])  # within the limit on pixels, and past it
def test_a_large_photo_does_not_keep_a_page_s_text_from_being_read(tmp_path, side):
    rows = traps.letters(random.Random(1))
    page, photo = traps.typeset(rows, random.Random(1)), io.BytesIO()
    Image.new("RGB", (side, side), "teal").save(photo, "JPEG")
    page.image(photo, 300, 20, 80)
    page.output(tmp_path / "a.pdf")
    assert wg.read(tmp_path / "a.pdf").board == wg.Board(rows)


@pytest.mark.parametrize("before", [b"\n", b"\r\n \r\n", b"\xef\xbb\xbf", b"Notice: line 3\n"])
def test_stray_bytes_before_the_header(tmp_path, before):
    made = wg.puzzle(PHRASES, seed=1)
    (tmp_path / "a").write_bytes(before + wg.to_pdf(made))
    assert wg.read(tmp_path / "a").board == made.board


def test_a_page_of_prose_is_passed_over_for_the_grid_after_it(tmp_path):
    chance, page = random.Random(1), traps.blank_page()
    page.set_font("courier", size=12)
    page.multi_cell(0, 20, " ".join(chance.choices(traps.SHORT_WORDS * 600 + WORDS, k=200)))
    page.add_page()
    traps.typeset(rows := traps.letters(chance), chance, page).output(tmp_path / "a.pdf")
    assert wg.read(tmp_path / "a.pdf").board == wg.Board(rows)


def test_a_title_in_spaced_capitals_is_no_board(tmp_path):
    chance = random.Random(1)
    page = traps.typeset([list("contents")], chance)
    page.add_page()
    traps.typeset(rows := traps.letters(chance), chance, page).output(tmp_path / "a.pdf")
    assert wg.read(tmp_path / "a.pdf").board == wg.Board(rows)


def test_lines_through_a_page_s_text_and_a_row_that_holds_abcd_change_nothing(tmp_path):
    rows = [list(row) for row in ("xabcdqe", "planets", "breadmu", "chairto", "frogsed")]
    page = traps.typeset(rows, random.Random(1))
    page.set_line_width(2)
    page.line(45, 123, 190, 123)
    page.output(tmp_path / "a.pdf")
    reading = wg.read(tmp_path / "a.pdf")
    assert (reading.board, reading.picture.unsure) == (wg.Board(rows), [])


def test_a_tile_that_is_not_read_is_unsure_and_no_hole(tmp_path):
    rows = [list("pera"), ["l", "*", "t", "g"], list("sine"), ["re-", *"ort"]]
    traps.typeset(rows, random.Random(1)).output(tmp_path / "a.pdf")
    assert wg.read(tmp_path / "a.pdf").picture.unsure == [(1, 1), (3, 0)]


@pytest.mark.parametrize(
    "lines",
    [
        ["1. tiger   2. zebra", "3. otter   4. walrus"],
        ["tiger - zebra", "otter - walrus"],
        ["tiger / zebra / otter", "walrus"],
        ["tigre - tiger", "cebra - zebra", "nutria - otter", "morsa - walrus"],
        ["tiger (cat)", "zebra (horse)", "otter (weasel)", "walrus (seal)"],
    ],
)
def test_a_list_in_any_style(tmp_path, lines):
    words = ["otter", "tiger", "walrus", "zebra"]
    page = traps.typeset(wg.puzzle(words, 8, seed=1).board.rows, random.Random(1), top=30)
    page.set_font_size(10)
    for at, line in enumerate(lines):
        page.text(40, 260 + 16 * at, line)
    page.output(tmp_path / "a.pdf")
    assert sorted(wg.read(tmp_path / "a.pdf").words) == words
