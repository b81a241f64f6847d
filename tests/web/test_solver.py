"""The solver page in the middle of a round, on a phone."""

import re
from itertools import islice, product

import pytest
from playwright.sync_api import expect
from test_pages import visit

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 664})


def test_a_board_is_typed_into_its_tiles_and_its_best_word_shows_at_once(page):
    visit(page, "/#rules=ruzzle")
    page.get_by_role("button", name="Clear").click()
    page.keyboard.type("persl")
    page.get_by_role("button", name="Triple word").click()
    page.keyboard.type("x")
    page.keyboard.press("Backspace")
    page.get_by_role("button", name="Hole").click()
    page.reload()
    page.get_by_label("empty, row 2, column 3").click()
    expect(page.locator("#caption")).to_have_text("10 tiles to go")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.keyboard.type("tgsineters")
    expect(page.locator("#board-text")).to_have_value("p e r s\nl:tw . t g\ns i n e\nt e r s")

    first, second = (page.locator("#words button").nth(n) for n in range(2))
    expect(first).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#board .stop").first).to_be_in_viewport()
    page.keyboard.press("Enter")
    expect(second).to_have_attribute("aria-pressed", "true")
    page.get_by_role("button", name="Previous word").click()
    expect(first).to_have_attribute("aria-pressed", "true")


def test_qu_is_one_tile_and_a_correction_keeps_the_best_word_in_view(page):
    visit(page, "/")
    page.get_by_label("Game").select_option("big-boggle")
    page.get_by_role("button", name="Clear").click()
    page.keyboard.type("quite" + "a" * 20 + "x")
    page.keyboard.press("Backspace")
    page.keyboard.type("s")
    page.get_by_label("a, row 2, column 1").click()
    page.keyboard.type("e")
    rows = ["qu i t e a", "e a a a a", *["a a a a a"] * 2, "a a a a s"]
    expect(page.locator("#board-text")).to_have_value("\n".join(rows))
    expect(page.locator("#stepper")).to_have_css("opacity", "1")
    page.keyboard.press("Enter")
    expect(page.locator("#next")).to_be_focused()


def test_a_keyboard_that_composes_words_types_each_letter_once(page):
    visit(page, "/#board=ab/cd")
    page.get_by_role("button", name="Clear").click()
    keyboard = page.context.new_cdp_session(page)
    for steps in ["c", "cx", "c", "ca"], ["t"], ["s"]:
        for text in steps:
            where = {"selectionStart": len(text), "selectionEnd": len(text)}
            keyboard.send("Input.imeSetComposition", {"text": text, **where})
        keyboard.send("Input.insertText", {"text": text})
    expect(page.locator("#board-text")).to_have_value("c a\nt s")


def test_leaving_a_word_search_brings_back_the_dictionary(page):
    visit(page, "/")
    page.get_by_label("Game").select_option(label="Word search")
    page.get_by_label("Your words").press_sequentially("sine, zebra\n")
    expect(page.locator("#caption")).to_have_text("1 found. Not found: zebra")
    page.get_by_label("Game").select_option("boggle")
    expect(page.get_by_label("Word list")).to_have_value("")


def test_every_target_is_large_enough_for_a_thumb(page):
    visit(page, "/#rules=ruzzle")
    page.get_by_label("p, row 1").click()
    sizes = (
        "all => all.map(it => it.getBoundingClientRect()).map(it => Math.min(it.width, it.height))"
    )
    targets = page.locator(":is(a, button, select, summary, #tiles input):visible")
    assert min(targets.evaluate_all(sizes)) >= 44


def test_half_typed_text_shows_no_error_until_it_is_left(page):
    visit(page, "/")
    page.get_by_text("Paste a board").click()
    page.locator("#board-text").press_sequentially(" x ")
    expect(page.locator("#caption")).to_contain_text("Line ")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_be_visible()


def test_a_word_search_asks_for_its_list(page):
    visit(page, "/#rules=lines")
    expect(page.locator("#board .capsule")).to_have_count(0)
    page.get_by_role("button", name="Give the list").click()
    page.keyboard.type("sine\n")
    expect(page.locator("#board .capsule")).to_have_count(1)

    visit(page, "/#rules=boggle")
    page.get_by_label("Game").select_option(label="Word search")
    expect(page.locator("#about")).to_contain_text("Straight lines")
    expect(page.get_by_label("Your words")).to_be_in_viewport()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_the_words_are_one_tab_stop_and_never_hide_under_the_board(page):
    visit(page, "/#word=tin")
    chosen = page.locator("#words [aria-pressed=true]")
    expect(chosen).to_have_text("tin")
    expect(chosen).to_be_in_viewport()
    assert page.locator("#words [tabindex='0']").count() == 1
    chosen.focus()
    for _ in range(60):
        page.keyboard.press("ArrowLeft")
        board = page.locator("#picture").bounding_box()
        assert chosen.bounding_box()["y"] >= board["y"] + board["height"]
    expect(chosen).to_be_focused()


@pytest.mark.parametrize("link", ["list=klingon", "rules=chess", "list=file&dictionary=es.txt"])
def test_what_a_link_names_but_is_not_here_is_an_error(page, link):
    visit(page, f"/#{link}")
    expect(page.get_by_role("alert")).to_contain_text(link.rpartition("=")[2])
    expect(page.locator("#words button")).to_have_count(0)


def test_a_dictionary_that_is_not_utf_8_is_refused_as_that(page, tmp_path):
    (tmp_path / "es.txt").write_bytes("año\n".encode("latin-1"))
    visit(page, "/")
    page.get_by_text("Paste a board").click()
    page.get_by_label("Word list").select_option("file")
    page.locator("#file").set_input_files(tmp_path / "es.txt")
    expect(page.get_by_role("alert")).to_contain_text("Save it as UTF-8")
    page.forgiven.append("422")


@pytest.mark.native
def test_a_dictionary_of_a_million_words_is_sent_once(page, tmp_path):
    words = map("".join, islice(product("абвгдежзик", repeat=6), 999_999))
    (tmp_path / "ru.txt").write_text("\n".join([*words, "кот"]), encoding="utf-8")
    sent = []
    page.on("request", lambda request: "api/lists" in request.url and sent.append(request.url))
    visit(page, "/#board=ко/тя")
    page.get_by_text("Paste a board").click()
    page.get_by_label("Word list").select_option("file")
    page.locator("#file").set_input_files(tmp_path / "ru.txt")
    expect(page.locator("#words button")).to_have_text(["кот"])
    expect(page.locator("#file-note")).to_contain_text("1,000,000 words")
    page.locator("#board-text").fill("абв/едг")
    expect(page.locator("#caption")).to_have_text(re.compile("[а-е]{6}: 3 points"))
    assert len(sent) == 1
    page.reload()
    expect(page.locator("#words button").first).to_have_text("абвгде")


def test_the_last_tile_takes_a_bonus_and_back_undoes_a_quick_clear(page):
    visit(page, "/#rules=ruzzle&board=ab/cd")
    page.get_by_role("button", name="Clear").click()
    page.keyboard.type("cat")
    expect(page.get_by_role("button", name="Its words")).to_be_hidden()
    page.keyboard.type("s")
    page.get_by_role("button", name="Double word").click()
    expect(page.locator("#caption")).to_contain_text("points")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#caption")).to_have_text("4 tiles to go")
    page.go_back()
    expect(page.locator("#board-text")).to_have_value("c a\nt s:dw")


def test_a_board_of_any_size(page):
    visit(page, "/")
    page.get_by_label("Size").select_option("Other…")
    page.get_by_label("Rows", exact=True).fill("9")
    page.get_by_label("Columns").fill("14")
    page.keyboard.press("Enter")
    expect(page.locator("#caption")).to_have_text("126 tiles to go")
    expect(page.get_by_label("Size")).to_have_value("9×14")


def test_a_board_in_another_script_than_its_list_says_so(page):
    visit(page, "/#board=ко/тя")
    expect(page.locator("#hint")).to_contain_text("are Cyrillic, and the word list's are Latin")


@pytest.mark.parametrize("width", [667, 844])
def test_on_its_side_the_board_and_its_words_are_both_in_view(page, width):
    page.set_viewport_size({"width": width, "height": 340})
    visit(page, "/")
    for part in "#board", "#next", "#words button >> nth=0", "#clear":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.95)
