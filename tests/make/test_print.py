"""What a printer needs: a book's pages and their type, its cover, and a week of sheets."""

import io
import json
import random
from pathlib import Path

import numpy as np
import pdfplumber
import pypdfium2
import pytest
from effort import tried
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from test_book import themes
from test_puzzle import ORDINARY

import wordgrid as wg
from wordgrid.reading.themes import parse_themes
from wordgrid.render.marks import BLACK, Line, Text
from wordgrid.render.paper.cover import Cover

TABLE = """Theme,Word,Difficulty,Fun fact,Size
Pets,cat,Easy,Cats sleep all day.,
Pets,guinea pig,,,
Sky,sun,HARD,,7x8
Sky,moon,hard,,
"""


def texts_on(page):
    return [mark.text for mark in page.plain_marks if isinstance(mark, Text) and len(mark.text) > 1]


def copies(count, **binding):
    puzzle = wg.puzzle(["cat", "dog", "horse"], 8, seed=1)
    return wg.Book(["Pets"] * count, [puzzle] * count, 1).pages(wg.Binding(**binding))


@pytest.mark.parametrize(
    ("count", "asked", "key_pages", "notes"),
    [(3, None, 3, 14), (10, None, 10, 0), (14, None, 7, 1), (16, None, 4, 0), (10, 6, 2, 8)],
)
def test_a_thin_book_gives_its_keys_more_room_and_then_adds_pages(count, asked, key_pages, notes):
    heads = [texts_on(page)[0] for page in copies(count, keys_per_page=asked).all]
    assert (heads.count("Answer key"), heads.count("Notes")) == (key_pages, notes)
    assert len(heads) in (24, 26)


@pytest.mark.parametrize(
    ("trim", "white", "cream"), [("6x9", 828, 776), ("8.5x11", 590, 550), ("a4", 780, 730)]
)
def test_the_most_pages_follow_the_paper(trim, white, cream):
    limits = [copies(1, trim=trim, paper=paper).most_pages for paper in ("white", "cream")]
    assert limits == [white, cream]


def test_a_thick_book_packs_its_keys_and_then_says_that_it_cannot_be_printed():
    fitting, thick = (copies(count, trim="8.5x11", paper="cream") for count in (450, 480))
    assert (len(fitting.all) <= 550, fitting.fault) == (True, "")
    assert "at most 550 pages of cream paper" in thick.fault


@tried(1 / 6)
@given(
    width=st.floats(4, 8.5),
    height=st.floats(6, 11.69),
    large_print=st.booleans(),
    has_clues=st.booleans(),
    language=st.sampled_from(["en", "de", "he", "uk"]),
    seed=st.integers(0, 999),
)
def test_any_book_keeps_to_the_rules_or_is_refused(
    width, height, large_print, has_clues, language, seed
):
    chance = random.Random(seed)

    def prose(most):
        return " ".join(chance.sample(ORDINARY, chance.randint(1, most)))[:100]

    def theme():
        words = chance.sample(ORDINARY, chance.randint(3, 18))
        clues = {word: prose(8) for word in words} if has_clues else None
        return wg.Theme(prose(7), words, clues, None, chance.choice([None, "hard"]), prose(12))

    binding = wg.Binding(
        title=prose(9), subtitle=prose(9), author=prose(3), trim=f"{width:.2f}x{height:.2f}",
        large_print=large_print, word_bank=True,
    )  # fmt: skip
    made = wg.book([theme() for _ in range(3)], seed=seed, binding=binding, language=language)
    try:
        pages = made.pages()
    except wg.InputError as error:
        assert large_print and "too small for large print" in str(error)
        return
    assert len({(each.board.height, each.board.width) for each in made.puzzles}) == 1
    for page in pages.all:
        for mark in page.plain_marks:
            points = [(mark.x, mark.baseline)] if isinstance(mark, Text) else mark.points
            assert all(18 <= x + page.indent <= page.width - 18 for x, _ in points)
            assert all(18 <= y <= page.height - 18 for _, y in points)
            if isinstance(mark, Text):
                assert mark.size >= (15.99 if large_print else 6.99)
                assert mark.colour == BLACK or not large_print
    cover = Cover(pages).page
    for mark in (each for each in cover.plain_marks if isinstance(each, Text)):
        assert (mark.size >= 6.99, 27 < mark.baseline < cover.height - 27) == (True, True)


def test_the_largest_grid_s_answers_go_on_a_further_page_rather_than_shrink():
    words = ORDINARY[::700][:70]
    made = wg.book([wg.Theme("Many", words, dict.fromkeys(words, "A clue"))], "40x30", seed=1)
    marks = [
        mark for page in made.pages().all for mark in page.plain_marks if isinstance(mark, Text)
    ]
    assert min(mark.size for mark in marks) >= 7
    assert not any(mark.text.endswith(".") and "·" in mark.text for mark in marks)
    with pytest.raises(wg.InputError, match="At most 1 will fit"):
        made.pages(wg.Binding(keys_per_page=4))


@pytest.mark.parametrize("trim", ["5x8", "6x9", "8.5x11"])
def test_a_puzzle_fills_its_page(trim):
    page = wg.book(themes(4), seed=1, binding=wg.Binding(trim=trim)).pages().all[4]
    *marks, _ = page.plain_marks
    (frame,) = (mark for mark in marks if isinstance(mark, Line))
    assert np.ptp(np.array(frame.points)[:, 0]) > 0.78 * page.width
    assert max(mark.baseline for mark in marks if isinstance(mark, Text)) > 0.86 * page.height


def test_a_table_sets_each_puzzle_s_difficulty_note_and_size(wordgrid):
    out = wordgrid("book", "-", "--format", "json", "-o", "b.pdf", stdin=TABLE).out
    pets, sky = map(json.loads, out.splitlines())
    assert (pets["difficulty"], pets["fact"]) == ("easy", "Cats sleep all day.")
    assert (sky["difficulty"], np.shape(sky["board"])) == ("hard", (7, 8))
    steps = {tuple(np.subtract(*word["path"][1::-1])) for word in pets["words"]}
    assert steps <= {(0, 1), (1, 0)}
    with pdfplumber.open("b.pdf") as pdf:
        lines = pdf.pages[4].extract_text().splitlines()
    assert (lines[:2], lines[-2]) == (["1. Pets", "Easy"], "Cats sleep all day.")
    for wrong, cause in ("easy", "more than one difficulty"), ("", "not 'brutal'"):
        table = TABLE.replace("HARD", wrong).replace("hard", "brutal")
        assert cause in wordgrid("book", "-", "-o", "b.pdf", stdin=table).err


def test_the_publisher_s_own_pages(wordgrid):
    Path("f.md").write_bytes(
        "\ufeff# Welcome\r\n\r\nTo *our* <b>book</b>.\r\n\r\n"
        "1. Look\r\n2. Ring\r\n\r\n<!-- to do -->\r\n# Tips\r\nRest.<br>Smile.".encode()
    )
    own = "--subtitle", "Volume 2", "--copyright", "© 2030 Us", "--front", "f.md"
    wordgrid("book", "-", "-o", "b.pdf", "--title", "Ours", *own, "--keys-per-page", 2, stdin=TABLE)
    with pdfplumber.open("b.pdf") as pdf:
        texts = [page.extract_text() for page in pdf.pages[:4]]
    assert texts[:3] == [
        "Ours\nVolume 2",
        "Ours\n© 2030 Us",
        "Welcome\nTo our <b>book</b>.\n1. Look\n2. Ring\n3",
    ]
    assert texts[3].startswith("Tips\nRest.\nSmile.\nThe words run")
    Path("f.md").write_text("Hello\n\n![me](me.png)")
    assert "f.md: line 3: a picture" in wordgrid("book", "-", "-o", "b.pdf", *own, stdin=TABLE).err


@pytest.mark.parametrize("trim", ["3.9x6", "9x11", "6x12", "6", "b5", "nanx9"])
def test_a_trim_that_is_not_printed_is_refused(trim):
    with pytest.raises(wg.InputError, match="from 4x6"):
        wg.Binding(trim=trim)


def rendered(pdf):
    (page,) = pypdfium2.PdfDocument(pdf)
    return np.asarray(page.render(100 / 72).to_pil().convert("RGB"))  # 100 pixels to an inch


@pytest.mark.parametrize(
    ("count", "paper", "thickness", "has_spine_text"),
    [(10, "white", 0.002252, False), (57, "cream", 0.0025, False), (80, "cream", 0.0025, True)],
)
def test_a_cover_s_measures(count, paper, thickness, has_spine_text):
    binding = wg.Binding(title="Ours", author="Us", paper=paper)
    book = wg.Book(["Pets"] * count, [wg.puzzle(["cat", "dog"], seed=1)] * count, 1, binding)
    pdf, spine = book.cover_to_pdf(), thickness * len(book.pages().all)
    with pdfplumber.open(io.BytesIO(pdf)) as opened:
        (page,) = opened.pages
        assert (page.width / 72, page.height / 72) == pytest.approx((12.25 + spine, 9.25), 1e-4)
    pixels = rendered(pdf)
    assert pixels[[0, -2]][:, [0, -2]].max() < 255  # the ground runs into the bleed
    assert pixels[770:886, 390:586].min() == 255
    folds = round(612.5), round(612.5 + 100 * spine)
    lettered = np.flatnonzero((pixels[:, folds[0] : folds[1]].min(axis=2) > 160).any(axis=0))
    assert bool(len(lettered)) == has_spine_text
    assert all(6 <= x < 100 * spine - 6 for x in lettered)


def test_a_picture_fills_the_front_with_no_transparency(wordgrid):
    art = Image.new("RGBA", (400, 600), "#c02020")
    art.paste((0, 0, 0, 0), (150, 250, 250, 350))
    art.save("art.png")
    cover = "--cover", "c.pdf", "--cover-picture", "art.png"
    err = wordgrid("book", "-", "-o", "b.pdf", "--paper", "cream", *cover, stdin=TABLE).err
    assert ("spine of 0.060" in err, "65 pixels to the inch" in err) == (True, True)
    pdf = Path("c.pdf").read_bytes()
    pixels = rendered(pdf)
    assert b"SMask" not in pdf
    assert abs(pixels[[1, -2]][:, [622, -2]] - np.array([192, 32, 32])).max() < 6
    assert pixels[462, 924].min() > 250

    Path("art.png").write_text("no picture")
    status, _, err = wordgrid("book", "-", "-o", "new.pdf", *cover, stdin=TABLE)
    assert (status, "art.png: a cover" in err, Path("new.pdf").exists()) == (2, True, False)
    assert "a file each" in wordgrid("book", "-", "-o", "c.pdf", *cover, stdin=TABLE).err


@pytest.mark.parametrize("table", [TABLE, "Pets,Sky\ncat,sun\nguinea pig,moon"])
def test_a_table_gives_a_titled_sheet_for_each_theme_and_the_keys_last(wordgrid, table):
    Path("week.csv").write_text(table)
    assert wordgrid("puzzle", "week.csv", "-o", "w.pdf").status == 0
    with pdfplumber.open("w.pdf") as pdf:
        texts = [page.extract_text().splitlines() for page in pdf.pages]
    assert [lines[0] for lines in texts] == ["Pets", "Sky"] * 2
    assert [lines[1] for lines in texts] == ["Name Date"] * 2 + ["Answer key"] * 2
    assert "Find each word in the grid" in texts[0][2]


def test_a_sheet_has_an_arrow_for_each_direction_and_a_blank_for_each_clue(wordgrid):
    def lines_on(**options):
        page = wg.puzzle(["cat", "dog", "emu"], 6, seed=1, **options).pages()[0]
        return sum(isinstance(mark, Line) for mark in page.plain_marks)

    clues = {"cat": "It purrs", "dog": "It barks", "emu": "It runs"}
    assert lines_on(difficulty="hard") - lines_on(difficulty="easy") == 2 * 6
    assert lines_on(clues=clues) - lines_on() == 3
    wordgrid(
        "puzzle", "-", "--clues", "--word-bank", "-o", "s.svg", stdin="dog - Barks\ncat - Purrs"
    )
    assert ">cat · dog<" in Path("s.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("seed", range(12))
def test_wherever_a_word_is_ringed_the_message_is_the_same(seed):
    words = ["sand", "sandcastle", "sandwich", "cast", "shell", "waves", "rats", "starfish"]
    made = wg.puzzle(words, seed=seed, difficulty="hard", message="Have a happy holiday")
    used = {cell for hidden in made.words for cell in hidden.path}
    for hidden in made.words:
        assert "".join(made.board[cell] for cell in hidden.path) == hidden.word
        others = {cell for each in made.words if each != hidden for cell in each.path}
        for match in wg.find_all(made.board, hidden.word, "lines"):
            assert others.union(match.path) == used
    with pytest.raises(wg.InputError, match="'rats' can be read backwards in 'starfish'"):
        wg.puzzle(words, seed=seed, message="Have a happy holiday")


@pytest.mark.slow(after=4)
@pytest.mark.parametrize("seed", range(16))
def test_a_short_message_comes_first_in_a_shapely_grid(seed):
    words = random.Random(seed).sample(ORDINARY, 3 + seed)
    made = wg.puzzle(words, seed=seed, difficulty="hard", message="Hi!")
    assert 2 / 3 <= made.board.height / made.board.width <= 1.5
    used = {cell for hidden in made.words for cell in hidden.path}
    cells = np.ndindex(made.board.height, made.board.width)
    rest = "".join(made.board[cell] or "" for cell in cells if cell not in used)
    says_so = any("The first unused" in text for text in texts_on(made.pages()[0]))
    assert (rest[:2], len(rest) > 2) == ("hi", says_so)


@pytest.mark.parametrize("trim", ["4x6", "5x8", "5.25x8", "6x9"])
def test_large_print_keeps_to_a_grid_that_it_can_print_and_blames_only_what_will_not_fit(trim):
    binding = wg.Binding(trim=trim, large_print=True)
    themes = {"Pets": ["cat", "dog"], "A title that is long enough for two lines": ["a" * 30]}
    with pytest.raises(wg.InputError, match=r"^the theme 'A title.*has 30 letters"):
        wg.book(themes, binding=binding, seed=1).pages()


def test_a_week_with_messages_has_one_size_and_a_label_on_every_puzzle():
    table = "Day,Word,Message,Difficulty\nMon,cat,Good job,hard\nMon,dog,,\nTue,sun,,\nTue,moon,,\n"
    monday, tuesday = wg.book(parse_themes(table), seed=1).puzzles
    assert (monday.board.height, monday.board.width) == (tuesday.board.height, tuesday.board.width)
    assert (monday.message, monday.difficulty, tuesday.difficulty) == ("Good job", "hard", "medium")


@pytest.mark.slow
def test_a_class_set_can_have_a_short_message():
    words = random.Random(1).sample(ORDINARY, 12)
    assert len({each.board for each in wg.class_set(5, words, message="Hi", seed=1)}) == 5


def test_a_clue_gives_the_length_of_each_word_of_its_answer():
    made = wg.puzzle(["sea shell"], clues={"sea shell": "On the beach"}, seed=1)
    assert "(3,5)" in made.svg_pages()[0]


def test_a_cover_that_cannot_be_written_leaves_no_book(wordgrid):
    assert (
        "no/c.pdf" in wordgrid("book", "-", "-o", "b.pdf", "--cover", "no/c.pdf", stdin=TABLE).err
    )
    assert not Path("b.pdf").exists()


def test_a_word_for_each_day_is_one_list(wordgrid):
    said = wordgrid("puzzle", "-", "--format", "json", stdin="Day,Word\nMon,cat\nTue,dog\n")
    assert [each["word"] for each in json.loads(said.out)["words"]] == ["cat", "dog"]
