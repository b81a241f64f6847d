"""On the pages, the user has the last word on how a text is read."""

import openpyxl
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SHEET = (
    "Pets\n\nC A T X\nQ Z O Y\nD O G W\nT A C J\n\n1. cat\n2. dog\n3. emu\n\nGood luck, all of you!"
)


def paste(page, name, text):
    page.locator(f"textarea[name={name}]").evaluate(
        """(box, text) => {
            box.value = text;
            const how = { bubbles: true, inputType: "insertFromPaste" };
            box.dispatchEvent(new InputEvent("input", how));
        }""",
        text,
    )


def entries(page):
    return expect(page.locator("#entries button"))


def test_one_tap_restores_a_line_or_removes_an_entry_and_the_link_keeps_that(page):
    page.goto("/puzzle")
    paste(page, "words", "Milky Way\n\ncomet\norbit\nteacher")
    expect(page.locator("[name=title]")).to_have_value("Milky Way")
    page.get_by_role("button", name="Make Milky Way a word").click()
    page.get_by_role("button", name="Remove teacher").click()
    for _ in range(2):
        entries(page).to_have_text(["Milky Way", "comet", "orbit"])
        expect(page.locator("#summary")).to_contain_text("3 words")
        expect(page.locator("[name=title]")).to_have_value("")
        page.reload()
    page.get_by_role("button", name="Make teacher a word").click()
    expect(page.locator("#summary")).to_contain_text("4 words")


def test_clues_are_shown_as_read_and_a_pasted_title_is_the_one_printed(page):
    page.goto("/puzzle")
    page.get_by_label("List clues").check()
    paste(
        page, "words", "Unit 3: The Garden\n\n1. rake - It has teeth\n2. seed - It grows\n3. hose"
    )
    entries(page).to_have_text(["rakeIt has teeth", "seedIt grows", "hoseno clue"])
    expect(page.locator("#problem")).to_contain_text("'hose' has no clue")
    with page.expect_response(lambda reply: reply.url.endswith("api/puzzle") and reply.ok) as made:
        page.get_by_role("button", name="Remove hose").click()
    assert "Unit 3: The Garden" in made.value.json()["pages"][0]
    page.faults.clear()  # the browser logs each refusal


def test_a_layout_is_asked_with_buttons(page):
    page.goto("/puzzle")
    page.get_by_label("A book").check()
    paste(page, "words", "beach,sand,wave\nshed,rake,hose")
    page.get_by_role("button", name="A row each").click()
    expect(page.locator("#entries .theme")).to_have_text(["beach", "shed"])
    expect(page.locator("#summary")).to_contain_text("2 puzzles")
    expect(page.locator("[name=title]")).to_have_value("")
    page.faults.clear()


def test_a_workbook_s_sheets_are_buttons_for_a_list_and_themes_for_a_book(page, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Pets"
    book.active.append(["cat"])
    book.create_sheet("Sky").append(["moon"])
    book.save(tmp_path / "a.xlsx")
    page.goto("/puzzle")
    page.locator("#file").set_input_files(tmp_path / "a.xlsx")
    page.get_by_role("button", name="Sky", exact=True).click()
    entries(page).to_have_text(["moon"])
    expect(page.locator("#understood")).to_contain_text("1 other sheet ('Pets')")
    page.get_by_label("A book").check()
    page.locator("#file").set_input_files(tmp_path / "a.xlsx")
    expect(page.locator("#entries .theme")).to_have_text(["Pets", "Sky"])
    page.faults.clear()


def test_a_worksheet_is_solved_as_one_and_the_next_board_is_not(page):
    page.goto("/#rules=word-hunt&language=")
    paste(page, "board", SHEET)
    expect(page.locator("#missing")).to_have_text("Not found: emu")
    expect(page.locator("#twice")).to_contain_text("cat")
    expect(page.get_by_label("Game")).to_have_value("lines")
    expect(page.locator("#left-out")).to_contain_text("Good luck, all of you!")
    page.reload()
    paste(page, "board", "pers\nlatg\nsine\nters")
    expect(page.locator("#longest")).not_to_have_text("cat")
    expect(page.get_by_label("Game")).to_have_value("word-hunt")
    expect(page.locator("#own")).to_be_hidden()
