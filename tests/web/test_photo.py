"""A picture on the solver page."""

import base64
import io
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from test_pages import expect_entries, visit
from vision import traps
from vision.drawn import game, worksheet

import wordgrid as wg

pytestmark = [pytest.mark.slow, pytest.mark.native]

HAND_OVER = """([kind, data]) => {
  const files = new DataTransfer();
  files.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "a.png"));
  const options = { bubbles: true, cancelable: true };
  document.body.dispatchEvent(kind === "drop"
    ? new DragEvent(kind, { ...options, dataTransfer: files })
    : new ClipboardEvent(kind, { ...options, clipboardData: files }));
}"""


@pytest.mark.parametrize("kind", ["drop", "paste"])
def test_a_screenshot_is_dropped_or_pasted(page, kind):
    saved = io.BytesIO()
    game(wg.Board.parse("tea/sir/lnd").rows, "Roboto", "black", "white", "black").save(saved, "PNG")
    visit(page, "/#rules=lines")
    page.evaluate(HAND_OVER, [kind, base64.b64encode(saved.getvalue()).decode()])
    expect(page.locator("#board-text")).to_have_value("t e a\ns i r\nl n d")
    expect(page.get_by_label("Game")).to_have_value("")


def test_a_worksheet_is_solved_on_its_photo_and_a_doubtful_cell_is_corrected(page, tmp_path):
    made = wg.puzzle(["hamster", "rabbit", "parrot", "tortoise"], 9, seed=1)
    used = {cell for hidden in made.words for cell in hidden.path}
    r, c = next((r, c) for r in range(1, 8) for c in range(1, 8) if (r, c) not in used)
    sheet, x, y = worksheet(made, "Roboto"), 96 + 52 * c, 206 + 52 * r
    ImageDraw.Draw(sheet).ellipse((x - 12, y - 13, x + 12, y + 13), "black")
    sheet.save(tmp_path / "a.jpg")
    page.set_viewport_size({"width": 390, "height": 664})
    visit(page, "/")
    page.locator("#photo-file").set_input_files(tmp_path / "a.jpg")
    expect(page.locator("#caption")).to_contain_text("4 found")
    expect(page.locator("#photo-note")).to_contain_text("Check the cell in red")

    other = page.context.browser.new_page()
    other.goto(page.url)
    expect(other.locator("#tiles .unsure")).to_have_count(1)
    other.close()

    page.get_by_role("button", name="On the picture").click()
    expect(page.locator("#photo polyline")).to_have_count(4)
    page.locator("#photo .unsure").click()
    page.keyboard.type(made.board[r, c])
    expect(page.locator("#board-text")).to_have_value("\n".join(map(" ".join, made.board.rows)))
    expect(page.locator("#tiles .unsure")).to_have_count(0)
    # The tile's tools are open, and must not take the click away as they close.
    page.get_by_role("button", name="On the picture").click(delay=100)
    expect(page.locator("#photo")).to_be_visible()
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#from-photo")).to_be_hidden()


def test_a_file_that_is_no_picture_is_refused_and_the_board_stays(page, tmp_path):
    (tmp_path / "a.png").write_text("not a picture")
    visit(page, "/#board=ca/ts")
    page.locator("#photo-file").set_input_files(tmp_path / "a.png")
    expect(page.get_by_role("alert")).to_contain_text("not a PNG")
    expect(page.locator("#count")).to_have_text("8")
    assert "422" in page.faults.pop()


def photograph(page, image):
    saved = io.BytesIO()
    image.save(saved, "PNG")
    page.evaluate(HAND_OVER, ["drop", base64.b64encode(saved.getvalue()).decode()])


@pytest.mark.parametrize("size", [6, 9])
def test_a_photo_with_no_list_keeps_the_typed_one(page, size):
    made = wg.puzzle(["cat", "horse", "mouse"], size, seed=1)
    visit(page, "/")
    page.get_by_label("Game").select_option(label="Word search")
    page.get_by_label("Your words").press_sequentially("cat, horse, mouse\n")
    for _ in range(2):
        photograph(page, worksheet(replace(made, words=[]), "Roboto"))
        expect(page.locator("#caption")).to_contain_text("3 found")
        expect_entries(page, ["cat", "horse", "mouse"])
        page.get_by_role("button", name="Clear").click()


def test_a_worksheet_s_key_is_drawn_on_its_photo_and_the_next_one_replaces_its_list(page):
    made = wg.puzzle(["hamster", "rabbit", "parrot"], 9, seed=1)
    visit(page, "/")
    photograph(page, worksheet(made, "Roboto"))
    expect(page.locator("#taken")).to_contain_text("Read 3 words")
    page.get_by_role("button", name="On the picture").click()
    page.get_by_role("button", name="Next word").click()
    expect(page.locator("#photo polyline")).to_have_count(1)
    page.get_by_role("button", name="Show all the words").click()
    expect(page.locator("#photo polyline")).to_have_count(3)

    photograph(page, worksheet(wg.puzzle(["zebra", "giraffe", "leopard"], 9, seed=2), "Roboto"))
    expect(page.locator("#words button")).to_have_text(
        ["giraffe", "leopard", "zebra"], ignore_case=True
    )
    expect(page.locator("#entries .word")).to_have_count(3)


def test_a_screenshot_s_bonuses_choose_the_game_and_their_lack_is_asked_about(page):
    trap = traps.drawn(traps.with_bonuses, 1)
    best = max(wg.solve(wg.Board(trap.rows), "common", "ruzzle").matches, key=lambda m: m.points)
    visit(page, "/")
    photograph(page, Image.open(io.BytesIO(trap.file)))
    expect(page.locator("#caption")).to_contain_text(f": {best.points} points")
    expect(page.locator("#photo text").first).to_have_text("1")

    photograph(page, game(wg.Board.parse("tea/sir/lnd").rows, "Roboto", "black", "white", "black"))
    expect(page.locator("#photo-note")).to_contain_text("No bonus was read")
    page.get_by_label("t, row 1").click()
    page.get_by_role("button", name="Triple word").click()
    expect(page.locator("#photo-note")).to_have_text("Tap a cell to correct it.")
