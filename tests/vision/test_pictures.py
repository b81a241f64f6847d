"""Boards and lists, read from pictures that are drawn here."""

import io
import json
import random
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from fpdf import FPDF
from PIL import Image, ImageDraw, ImageOps
from vision import traps
from vision.drawn import FONTS, LOOKS, WORDS, font, game, photographed, tray, worksheet

import wordgrid as wg
from wordgrid.vision.cells import Read, read_cells
from wordgrid.vision.pixels import decoded

DICE = [["t", "qu", "i", "e"], ["s", "a", "l", "o"], ["r", "n", "th", "d"], ["g", "e", "m", "b"]]


def made(seed, size=11, **options):
    return wg.puzzle(
        random.Random(seed).sample(WORDS, 8), size, seed=seed, difficulty="hard", **options
    )


def entries(puzzle):
    return sorted(hidden.entry for hidden in puzzle.words)


@pytest.fixture
def read(tmp_path):
    def read(image, name="picture.jpg", language=None, **options):
        image.save(tmp_path / name, **options)
        return wg.read(tmp_path / name, language=language)

    return read


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(("seed", "face"), list(enumerate(FONTS)))
def test_a_photographed_worksheet(read, seed, face):
    puzzle = made(seed, shape=["rectangle", "heart", "circle"][seed % 3])
    sheet = worksheet(puzzle, face, lower=seed % 4 == 3, ruled=seed % 2, beside=seed % 3 == 0)
    reading = read(photographed(sheet, seed))
    assert reading.board == puzzle.board
    assert sorted(map(str.lower, reading.words)) == entries(puzzle)
    assert reading.title == "Our Big Hunt"
    assert wg.solve(reading).words == entries(puzzle)


@pytest.mark.slow(after=2)
@pytest.mark.parametrize(("seed", "face"), list(enumerate(FONTS)))
def test_a_game_s_screen(read, seed, face):
    screen = game(DICE, face, *LOOKS[seed % 4], values=seed % 2, gap=[0.02, 0.06, 0.12][seed % 3])
    reading = read(photographed(screen, seed) if seed > 4 else screen)
    assert (reading.board, reading.words, reading.game) == (wg.Board(DICE), None, None)


def test_small_letters_are_not_capitals_on_their_sides(read):
    board = wg.Board.parse("mwin/dbpe/yaqu/ntec")
    image = Image.new("RGB", (600, 600), "white")
    for r, c in np.ndindex(4, 4):
        place = 120 + 120 * c, 120 + 120 * r
        ImageDraw.Draw(image).text(place, board.rows[r][c], "black", font("Roboto", 60), "mm")
    assert read(image).board == board


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("seed", range(4))
def test_a_tray_of_dice(read, seed):
    board = wg.Board.parse("a v e m/n z qu t/c u o r/s h l p")
    reading = read(
        photographed(tray(board.rows, ["RobotoBold", "RobotoMedium"][seed % 2], seed), seed)
    )
    assert reading.board == board
    assert len(reading.picture.unsure) <= 3


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("quarters", range(4))
def test_a_line_beside_icons_is_not_dropped(read, quarters):
    screen = game(DICE, "Roboto", "white", "#dddddd", "black", share=0.4)
    icons = Image.new("L", (750, 750))
    for x in range(70, 700, 85):
        ImageDraw.Draw(icons).rectangle((x, 715, x + 45, 749), outline=255, width=8)
    board = screen.crop((0, 365, 750, 1115))
    board.paste("black", mask=icons.rotate(90 * quarters))
    assert read(board).board == wg.Board(DICE)


@pytest.mark.slow
@pytest.mark.parametrize("style", ["", "B"])
def test_blur_does_not_take_the_thin_strokes_of_a_book_face(read, style):
    board, page = wg.Board.parse("ltegflt/egtlfie/tlgceli/fitlegl/glefitt/leltgfe/itgelfl"), FPDF()
    page.add_page()
    page.set_font("times", style, 20)
    for r, c in np.ndindex(7, 7):
        page.set_xy(50 + 12 * c, 60 + 12 * r)
        page.cell(12, 12, board.rows[r][c].upper(), align="C")
    printed = pypdfium2.PdfDocument(bytes(page.output()))[0].render(1.15).to_pil().convert("RGB")
    assert read(photographed(printed, 1)).board == board


def test_wordament_s_special_tiles(read):
    for tile in "-ing", "re-", "a|e":
        board = wg.Board([list("seta"), list("rein"), [tile, *"old"], list("catr")])
        screen = game(
            [*board.rows[:2], [" ", *"old"], board.rows[3]], "RobotoBold", *LOOKS[3], share=0.34
        )
        face = tile.upper().replace("|", "/")
        ImageDraw.Draw(screen).text((120, 825), face, "white", font("RobotoBold", 52), "mm")
        assert read(screen).board == board


@pytest.mark.slow
def test_letters_that_have_been_found_or_have_faded(read):
    puzzle = made(4)
    sheet = worksheet(puzzle, "Roboto")
    faded, found = [(r, 10) for r in range(1, 11)], [*((0, c) for c in range(11)), (4, 4), (5, 5)]
    for r, c in *faded, *found:
        box = 70 + 52 * c, 180 + 52 * r, 122 + 52 * c, 232 + 52 * r
        levels = (
            (lambda v: 215 + v * 40 // 255) if (r, c) in faded else (lambda v: 255 - v * 3 // 4)
        )
        sheet.paste(sheet.crop(box).point(levels), box)
    assert read(sheet, "a.png").board == puzzle.board


@pytest.mark.parametrize("rules", [(), ("--rules", "ruzzle"), ("--rules", "boggle")])
def test_bonuses_count_in_a_game_that_has_them(wordgrid, rules):
    trap = traps.drawn(traps.with_bonuses, 1)
    Path("a.png").write_bytes(trap.file)
    _, out, err = wordgrid("solve", "a.png", *rules, "--format", "json")
    if "boggle" in rules:
        assert (":" in str(json.loads(out)["board"]), "this game lacks" in err) == (False, True)
    else:
        assert json.loads(out)["score"] == wg.solve(wg.Board(trap.rows), rules="ruzzle").score


def test_a_game_with_bonuses_asks_for_them_if_none_was_read(wordgrid):
    game(DICE, "Roboto", *LOOKS[0], values=True).save("a.png")
    assert "read no bonuses" in wordgrid("solve", "a.png", "--rules", "ruzzle").err
    assert "bonuses" not in wordgrid("solve", "a.png", "--rules", "wordament").err


def test_digits_with_no_list_are_a_board_only_if_one_is_expected(tmp_path):
    rows = [list(row) for row in ("9611", "3736", "9526", "5099")]
    traps.typeset(rows, random.Random(1)).output(tmp_path / "a.pdf")
    with pytest.raises(wg.InputError, match="a table of numbers"):
        wg.read(tmp_path / "a.pdf")
    assert wg.read(tmp_path / "a.pdf", "board").board == wg.Board(rows)


def test_half_a_grid_is_not_taken_for_the_whole(read):
    chance = random.Random(1)
    rows = [
        [*chance.choices("abdegkrs", k=6), " ", *chance.choices("mnoptu", k=6)] for _ in range(9)
    ]
    with pytest.raises(wg.InputError, match="edge is unclear"):
        read(traps.bare_grid(rows, chance), "a.png")


@pytest.mark.slow
def test_a_cell_that_glare_hides_is_unsure_and_no_hole(read):
    puzzle = made(3)
    used = {cell for hidden in puzzle.words for cell in hidden.path}
    r, c = next((r, c) for r in range(1, 4) for c in range(1, 4) if (r, c) not in used)
    sheet = worksheet(puzzle, "Roboto")
    sheet.paste("white", (70 + 52 * c, 180 + 52 * r, 122 + 52 * c, 232 + 52 * r))
    reading = read(sheet)
    assert (reading.board.rows[r][c], reading.picture.unsure) == ("?", [(r, c)])


@pytest.mark.slow
@pytest.mark.parametrize("is_a_game", [True, False])
def test_what_was_read_can_be_saved_and_solved_in_its_place(wordgrid, is_a_game):
    (game(DICE, "Roboto", *LOOKS[0]) if is_a_game else worksheet(made(4), "Roboto")).save("a.png")
    Path("a.json").write_text(wordgrid("read", "a.png", "--format", "json").out)
    saved, pictured = (
        wordgrid("solve", name, "--format", "csv").out for name in ("a.json", "a.png")
    )
    assert saved == pictured != ""


def test_holes(read):
    board = wg.Board.parse(".tea./sirno/la.dm/euhpc/.gby.")
    assert read(game(board.rows, "Roboto", *LOOKS[0])).board == board


@pytest.mark.slow
@pytest.mark.parametrize("degrees", [90, 180, 270, 15])
def test_a_picture_that_is_turned(read, degrees):
    puzzle = made(degrees)
    reading = read(
        worksheet(puzzle, "Roboto").rotate(degrees, Image.BICUBIC, True, fillcolor="grey")
    )
    assert (reading.board, sorted(map(str.lower, reading.words))) == (puzzle.board, entries(puzzle))


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "a.heic"])
def test_each_format_with_its_camera_s_rotation(read, name):
    from pillow_heif import register_heif_opener

    register_heif_opener()
    exif, screen = Image.Exif(), game(DICE, "Roboto", *LOOKS[0])
    exif[0x0112] = 6
    reading = read(screen.rotate(90, expand=True), name, exif=exif.tobytes())
    assert (reading.board, reading.picture.pixels.shape) == (wg.Board(DICE), (1334, 750, 3))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_each_orientation_is_heeded_whatever_else_the_metadata_holds(orientation):
    def tag(number, kind, value):
        return struct.pack("<HHI4s", number, kind, 1, value)

    turn, image = tag(0x0112, 3, bytes([orientation])), Image.effect_noise((8, 6), 90)
    sound, odd = io.BytesIO(), io.BytesIO()
    for file, tags in (sound, [turn]), (odd, [turn, tag(0x011A, 2, b"x")]):  # text for a resolution
        exif = b"II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + b"".join(tags) + bytes(4)
        image.save(file, "PNG", exif=exif)
    upright = ImageOps.exif_transpose(Image.open(sound)).convert("RGB")
    assert np.array_equal(decoded(odd.getvalue()), upright)


@pytest.mark.parametrize("mode", ["1", "P", "LA", "I;16", "CMYK"])
def test_each_kind_of_pixel(read, mode):
    grey = game(DICE, "Roboto", "white", "white", "black").convert("L")
    special = {
        "LA": Image.merge("LA", [grey.point(lambda _: 0), grey.point(lambda level: 255 - level)]),
        "I;16": Image.fromarray(np.asarray(grey).astype(np.uint16) * 257),
    }
    image = special.get(mode) or grey.convert(mode, dither=Image.Dither.NONE)
    assert read(image, "a.jpg" if mode == "CMYK" else "a.png").board == wg.Board(DICE)


@pytest.mark.slow
def test_accents_and_digits(read):
    puzzle = wg.puzzle(["niño", "señal", "mañana", "sueño", "otoño"], 9, seed=1, language="es")
    assert read(worksheet(puzzle, "Roboto"), language="es").board == puzzle.board
    numbers = wg.puzzle(["48213", "90210", "10667", "35791"], 9, seed=1)
    reading = read(worksheet(numbers, "Roboto"))
    assert (reading.board, sorted(reading.words)) == (numbers.board, entries(numbers))


def blotted(puzzle, *cells):
    sheet = worksheet(puzzle, "Roboto")
    for r, c in cells:
        x, y = 70 + 52 * c + 26, 180 + 52 * r + 26
        ImageDraw.Draw(sheet).ellipse((x - 12, y - 13, x + 12, y + 13), "black")
    return sheet


@pytest.mark.slow
def test_the_list_settles_what_it_can_and_the_rest_is_unsure(wordgrid):
    puzzle = made(1)
    longest = max(puzzle.words, key=lambda hidden: len(hidden.path))
    used = {cell for hidden in puzzle.words for cell in hidden.path}
    filler = next((r, c) for r in range(2, 9) for c in range(2, 9) if (r, c) not in used)
    blotted(puzzle, longest.path[2], filler).save("a.png")
    reading = json.loads(wordgrid("read", "a.png", "--format", "json").out)
    assert (reading["unsure"], reading["settled"]) == ([list(filler)], [list(longest.path[2])])
    _, out, err = wordgrid("solve", "a.png", "--format", "json")
    assert [word["word"] for word in json.loads(out)["words"]] == entries(puzzle)
    assert f"by '{longest.entry.upper()}'" in err
    assert "which are unsure: ({},{})".format(*filler) in err
    for way in (), ("--all",), ("--starts",), ("--walks",):
        found = wordgrid("find", "a.png", longest.word, *way, "--format", "json")
        assert json.loads(found.out)["unsure"] == [list(filler)]


@pytest.mark.slow
def test_solve_and_find_use_the_worksheet_unless_told_otherwise_and_draw_on_it(wordgrid):
    puzzle = made(3)
    worksheet(puzzle, "Roboto").save("a.png")
    solved = json.loads(wordgrid("solve", "a.png", "--picture", "b.png", "--format", "json").out)
    assert (solved["rules"], solved["missing"], solved["unsure"]) == ("lines", [], [])
    with Image.open("b.png") as drawn, Image.open("a.png") as plain:
        colourful = np.ptp(np.asarray(drawn.resize(plain.size)), axis=2) > 12
    tinted = {
        (r, c)
        for r in range(11)
        for c in range(11)
        if colourful[180 + 52 * r + 11 :, 70 + 52 * c + 11 :][:30, :30].mean() > 0.6
    }
    assert tinted == {cell for hidden in puzzle.words for cell in hidden.path}

    told = wordgrid("solve", "a.png", "--rules", "orthogonal", "--word", "zzz", "--format", "json")
    assert json.loads(told.out)["rules"] == "orthogonal"
    found = wordgrid(
        "find", "a.png", puzzle.words[0].word, "--format", "json", "--picture", "c.jpg"
    )
    assert json.loads(found.out)["match"]["path"] == list(map(list, puzzle.words[0].path))
    assert "is an input too" in wordgrid("solve", "a.png", "--picture", "a.png").err
    assert "need a board that is a picture" in wordgrid("solve", "ca/ts", "--picture", "d.png").err


def test_show_opens_the_picture(wordgrid, monkeypatch, tmp_path):
    opened = {}
    monkeypatch.setattr("click.launch", lambda file: opened.update({file: Path(file).read_bytes()}))
    monkeypatch.setattr("wordgrid.cli.pictures._SECONDS_TO_OPEN", 0)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    game(DICE, "Roboto", *LOOKS[0]).save("a.png")
    assert wordgrid("solve", "a.png", "--show", "--draw", "sale").status == 0
    ((file, data),) = opened.items()
    assert (data[:4], Path(file).parent.exists()) == (b"\x89PNG", False)


def lines_of(texts, face, size=30, leading=1.4):
    image = Image.new("RGB", (1000, 1000), "white")
    for at, text in enumerate(texts):
        ImageDraw.Draw(image).text((50, 50 + at * size * leading), text, "black", font(face, size))
    return image


def prose(face):
    chance = random.Random(1)
    return lines_of([" ".join(chance.sample(WORDS, 6)) for _ in range(18)], face)


def dots():
    image = Image.new("RGB", (600, 600), "white")
    for at in range(64):
        x, y = 50 + at % 8 * 65, 50 + at // 8 * 65
        ImageDraw.Draw(image).ellipse((x, y, x + 30, y + 30), outline="black", width=4)
    return image


NO_GRIDS = {
    "blank": lambda: Image.new("RGB", (500, 500), "white"),
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "a strip": lambda: Image.new("RGB", (9000, 2)),
    "noise": lambda: Image.fromarray(
        np.random.default_rng(1).integers(0, 255, (700, 700), np.uint8)
    ),
    "prose": lambda: prose("Roboto"),
    "typed prose": lambda: prose("cascadia"),
    "a list": lambda: lines_of(WORDS[::2500], "Roboto"),
    "a typed list": lambda: lines_of(WORDS[::2500], "cascadia"),
    "rings": dots,
}


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("name", NO_GRIDS)
def test_a_picture_with_no_grid_is_refused_as_that(read, name):
    with pytest.raises(wg.InputError, match="no grid of letters"):
        read(NO_GRIDS[name](), "a.png")


def test_a_script_that_cannot_be_read_is_refused(read):
    sheet = worksheet(
        wg.puzzle(["жираф", "щука", "лошадь", "бульдог", "цыплёнок"], seed=1), "Roboto"
    )
    for language in None, "ru":
        with pytest.raises(wg.InputError, match=r"Latin"):
            read(sheet, language=language)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP", "PDF"])
def test_a_damaged_file_is_a_clear_error(wordgrid, format):
    saved = io.BytesIO()
    game(DICE, "Roboto", *LOOKS[0]).save(saved, format)
    Path("a").write_bytes(saved.getvalue()[: saved.tell() // 2])
    status, _, err = wordgrid("read", "a")
    assert (status, "is damaged, or was cut short" in err) == (2, True)


@pytest.mark.parametrize("side", [7300, 60_000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    chunks = b"\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
    with pytest.raises(wg.InputError, match="limit of 52,000,000 pixels"):
        wg.read(tmp_path / "a.png")


def test_without_the_extra_a_picture_says_what_to_install(wordgrid, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordgrid.vision.read_picture", None)
    Image.new("RGB", (9, 9)).save("a.png")
    assert ".[vision]" in wordgrid("solve", "a.png").err


@pytest.mark.parametrize(("tile", "word"), [("q", "qat"), ("qu", "quat")])
def test_a_tile_that_shows_q_is_not_qu(read, tile, word):
    rows = [[tile, *"ate"], list("inrs"), list("molh"), list("bcdg")]
    reading = read(game(rows, "Roboto", *LOOKS[2]))
    assert wg.solve(reading, ["qat", "quat"], "boggle").words == [word]


def test_a_word_that_settles_a_cell_s_letter_leaves_its_accent_in_doubt(read, monkeypatch):
    """The recogniser drops the accents of small type, and here also doubts those letters."""

    def without_accents(grey, lattice, language):
        reads = read_cells(grey, lattice, language)
        return {cell: Read({"e": 1}) if x.tile == "é" else x for cell, x in reads.items()}

    made = wg.puzzle(["éléphant", "girafe", "tortue", "lapin", "mouton"], 9, seed=1, language="fr")
    monkeypatch.setattr("wordgrid.vision.grid.read_cells", without_accents)
    monkeypatch.setattr("wordgrid.vision.doubts.Typeface.misprints", lambda _: accented)
    accented = {cell for cell in np.ndindex(9, 9) if made.board[cell] == "é"}
    assert accented <= set(read(worksheet(made, "Roboto")).picture.unsure)
