"""A paste or a file is read once, changes only the part that it holds, and can be undone."""

import openpyxl
import pytest
from PIL import Image
from playwright.sync_api import expect
from test_pages import expect_entries, paste, visit

pytestmark = pytest.mark.slow

SHEET = (
    "Pets\n\nC A T X\nQ Z O Y\nD O G W\nT A C J\n\n1. cat\n2. dog\n3. emu\n\nGood luck, all of you!"
)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def title(page):
    return page.get_by_label("Title", exact=True)


def themes(page):
    return page.locator("#entries input.theme").evaluate_all("all => all.map(it => it.value)")


def open_workbook(page, folder, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(folder / "a.xlsx")
    page.locator("#file").set_input_files(folder / "a.xlsx")


def test_one_more_word_brings_back_no_removed_one_and_keeps_the_typed_title(page):
    visit(page, "/puzzle")
    paste(page, "words", "Space\n\ncomet\norbit\nteacher")
    expect(title(page)).to_have_value("Space")
    title(page).fill("Mine")
    press(page, "Remove teacher")
    paste(page, "words", "Title: Other\nmoon")
    for _ in range(2):
        expect_entries(page, ["comet", "orbit", "moon"])
        expect(page.locator("#summary")).to_contain_text("3 words")
        expect(title(page)).to_have_value("Mine")
        page.reload()
    press(page, "Make Other the title")
    expect(title(page)).to_have_value("Other")


def test_plain_lines_beside_marked_ones_are_asked_about_and_the_answer_can_be_changed(page):
    visit(page, "/puzzle")
    paste(page, "words", "Luke\nJohn\nActs\n1. Read\n2. Copy")
    expect(page.locator("#taken")).to_contain_text("could be entries too")
    press(page, "Are entries too")
    expect_entries(page, ["Luke", "John", "Acts", "Read", "Copy"])
    press(page, "Are left out")
    expect_entries(page, ["Read", "Copy"])


def test_a_paste_can_replace_the_list_instead_and_each_step_can_be_undone(page):
    visit(page, "/puzzle#entries=cat%0Adog&title=Pets")
    paste(page, "words", "sun\nmoon")
    expect_entries(page, ["cat", "dog", "sun", "moon"])
    press(page, "Replace the list instead")
    expect_entries(page, ["sun", "moon"])
    press(page, "Remove sun")
    for words in ["sun", "moon"], ["cat", "dog"]:
        press(page, "Undo")
        expect_entries(page, words)
    expect(title(page)).to_have_value("Pets")


def test_a_cell_is_edited_as_it_is_and_a_title_is_one_tap_from_being_a_word(page):
    visit(page, "/puzzle")
    paste(page, "words", "Milky Way\n\ncomet\norbit")
    press(page, "Make Milky Way a word")
    expect(title(page)).to_have_value("")
    with page.expect_request(lambda sent: "Washington, D.C." in (sent.post_data or "")):
        page.get_by_label("Word", exact=True).first.fill("Washington, D.C.")
    page.reload()
    expect_entries(page, ["Washington, D.C.", "orbit", "Milky Way"])


def test_the_example_s_title_goes_with_its_words(page):
    visit(page, "/puzzle")
    page.locator("[name=words]").press_sequentially("rake, hose\n")
    expect_entries(page, ["rake", "hose"])
    expect(title(page)).to_have_value("")


def test_clues_are_kept_until_they_are_wanted(page):
    visit(page, "/puzzle")
    paste(page, "words", "Unit 3: The Garden\n\n1. rake - It has teeth\n2. hose")
    expect(page.get_by_label("Clue", exact=True).first).to_have_value("It has teeth")
    page.get_by_label("List clues").check()
    expect(page.locator("#problem")).to_contain_text("'hose' has no clue")
    page.get_by_label("Clue", exact=True).last.fill("It leaks")
    expect(page.locator("#summary")).to_contain_text("2 words")
    expect(page.locator("#problem")).to_be_hidden()
    page.forgiven.append("422")


@pytest.mark.parametrize(
    ("text", "answer", "titles"),
    [
        (
            "beach,sand,wave\nshed,rake,hose",
            "A theme in each row, with its title first",
            "beach shed",
        ),
        ("Week\tDay\tWord\n1\tMon\tcat\n1\tTue\tdog\n2\tMon\tsun", "Day", "Mon Tue"),
        ("**1. Farm**\ncow\npig\n\n**2. Sea**\ncrab", None, "Farm Sea"),
        ("Monday:\ncow\npig\nTuesday:\ncrab", None, "Monday Tuesday"),
    ],
)
def test_themes_have_their_own_titles_and_a_doubt_is_asked(page, text, answer, titles):
    visit(page, "/puzzle")
    page.get_by_label("A book").check()
    paste(page, "words", text)
    if answer:
        press(page, answer)
    expect(page.locator("#summary")).to_contain_text("2 puzzles")
    assert (themes(page), title(page).input_value()) == (titles.split(), "")


def test_a_workbook_may_be_opened_before_a_book_is_chosen(page, tmp_path):
    visit(page, "/puzzle")
    open_workbook(page, tmp_path, Pets=[["cat"], ["dog"]], Sky=[["moon"], ["sun"]])
    expect(page.get_by_label("Many sheets")).to_be_checked()
    press(page, "Sky")
    expect_entries(page, ["moon", "sun"])
    press(page, "Undo")
    open_workbook(page, tmp_path, Pets=[["cat"], ["dog"]], Sky=[["moon"], ["sun"]])
    expect_entries(page, ["cat", "dog", "moon", "sun"])
    page.get_by_label("A book").check()
    expect(page.locator("#summary")).to_contain_text("2 puzzles")


def test_words_in_two_columns_of_each_sheet_are_a_question(page, tmp_path):
    visit(page, "/puzzle")
    page.get_by_label("A book").check()
    rows = [["cat", "dog"], ["emu", "hen"]]
    open_workbook(page, tmp_path, Pets=rows, Sky=[["sun", "moon"], ["star", "comet"]])
    press(page, "A theme on each sheet")
    press(page, "All of them")
    expect_entries(page, ["cat", "emu", "dog", "hen", "sun", "star", "moon", "comet"])


def test_the_cover_s_picture_outlives_a_reload_or_its_lack_is_said(page, browser, tmp_path):
    Image.new("RGB", (300, 450), "teal").save(tmp_path / "art.png")
    visit(page, "/puzzle")
    page.get_by_label("A book").check()
    page.locator("#cover-picture").set_input_files(tmp_path / "art.png")
    for _ in range(2):
        expect(page.locator("#caution")).to_contain_text("pixels to the inch")
        page.reload()
    friend = browser.new_page()
    friend.goto(page.url)
    expect(friend.get_by_role("alert")).to_contain_text("art.png")
    friend.close()


def test_a_board_that_is_pasted_leaves_a_worksheet_s_list_alone(page):
    visit(page, "/#rules=word-hunt&language=")
    paste(page, "board", SHEET)
    expect(page.locator("#missing")).to_have_text("Not found: emu")
    expect(page.locator("[name=rules] :checked")).to_have_text("Word search (auto)")
    expect(page.locator("#left-out")).to_contain_text("Good luck, all of you!")
    expect(page.locator("#result")).not_to_contain_text("point", use_inner_text=True)
    paste(page, "board", "emux\nxxx\ncatx\nxxxx")
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    expect_entries(page, ["cat", "dog", "emu"])
    paste(page, "board", "emux\nxxxx\ncatx\nxxxx")
    expect(page.locator("#missing")).to_have_text("Not found: dog")


def test_a_grid_and_then_a_list_are_a_worksheet_in_any_browser_s_language(page):
    visit(page, "/")
    page.get_by_label("Language").select_option("en")
    paste(page, "board", "C A F E X\nL I M O N\nN I Ñ O Z\nQ Q Q Q Q")
    page.get_by_label("Word list").select_option("own")
    paste(page, "words", "café\nlimón\nniño\ncima")
    for language in "en", "es":
        page.get_by_label("Language").select_option(language)
        expect(page.locator("#words button")).to_have_text(["limón", "café", "niño"])


def test_a_near_miss_has_a_way_back_to_the_whole_key(page):
    visit(page, "/#tiles=h,o,r,z,e/c,a,t,x,x&entries=horse%0Acat&list=own&rules=lines")
    press(page, "horse is nearly HORZE")
    press(page, "Show all the words")
    expect(page.locator("#board .stop")).to_have_count(0)


def test_on_a_phone_the_paste_box_and_the_preview_are_near(page):
    page.set_viewport_size({"width": 390, "height": 664})
    visit(page, "/")
    expect(page.get_by_text("Paste a board or words")).to_be_in_viewport()
    visit(page, "/puzzle")
    assert page.locator("#pages").bounding_box()["y"] < page.locator("#looks").bounding_box()["y"]
    visit(page, "/learn")
    clipped = "all => all.filter(it => it.scrollWidth > it.clientWidth).length"
    assert page.locator(".switch div, .switch label").evaluate_all(clipped) == 0


def test_a_word_that_is_given_again_brings_its_clue_and_a_typed_phrase_stays_whole(page):
    visit(page, "/puzzle#entries=cat%0Adog&title=")
    paste(page, "words", "cat - purrs\nfish - swims")
    expect(page.get_by_label("Clue", exact=True).first).to_have_value("purrs")
    page.locator("[name=words]").press_sequentially("great white shark\n")
    expect_entries(page, ["cat", "dog", "fish", "great white shark"])


def test_a_list_s_headings_are_its_title_on_one_sheet_and_its_themes_on_many(page):
    visit(page, "/puzzle")
    paste(page, "words", "Monday\n1. cat\n2. dog\nTuesday\n3. bird\n4. frog")
    expect(title(page)).to_have_value("Monday")
    expect(page.locator("#left-out")).to_contain_text("Tuesday")
    page.get_by_label("Many sheets").check()
    expect(page.locator("#pages img")).to_have_count(4)
    assert (themes(page), title(page).input_value()) == (["Monday", "Tuesday"], "")
