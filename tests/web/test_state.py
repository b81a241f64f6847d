"""What all pages share: stale answers, errors, links and the history."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect
from test_pages import expect_entries, paste, visit

pytestmark = pytest.mark.slow

BOXES = {"/": "Board", "/learn": "Board, with", "/puzzle": "Title"}
GOOD = {"/": "c a\nt s", "/learn": "ca/ts", "/puzzle": "Pets"}
PHONE = {"width": 390, "height": 664}
MANY_WORDS = "\n".join(map("".join, product("abcst", repeat=7)))[: 8 * 45_000] + "cats"


def box_of(page, address):
    return page.get_by_label(BOXES[address], exact=address != "/learn")


def fill(page, box, text):
    box.fill(text)
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")


@pytest.mark.parametrize("address", BOXES)
def test_the_old_answer_is_stale_from_the_first_keystroke(page, address):
    visit(page, address)
    page.route("**/api/*", lambda route: None)
    box_of(page, address).press("x")
    parts = page.locator("#result, [data-answer]")
    assert parts.evaluate_all("all => all.every(it => it.inert && it.matches('.stale'))")
    assert page.locator("[data-saves]:enabled").count() == 0


@pytest.mark.native
def test_a_download_that_an_edit_overtakes_is_dropped(page):
    visit(page, "/puzzle")
    page.route("**/api/puzzle.pdf", lambda route: None)
    page.get_by_role("button", name="Download PDF").click()
    with page.expect_event("requestfailed") as failed:
        page.get_by_label("Title", exact=True).press("x")
    assert failed.value.url.endswith("puzzle.pdf")


def test_shuffle_keeps_the_keyboard_s_focus(page):
    visit(page, "/puzzle")
    page.get_by_role("button", name="Shuffle").press("Enter")
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_role("button", name="Shuffle")).to_be_focused()


@pytest.mark.parametrize(
    ("address", "label", "text"),
    [
        ("/", "Board", "abc\nde"),
        ("/learn", "Board, with", "abc"),
        ("/puzzle", "Size, such as", "big"),
        ("/puzzle", "Size, such as", "3"),
        ("/puzzle", "Seed", "-4"),
    ],
)
def test_an_error_is_beside_its_cause_in_view_and_moves_nothing(page, address, label, text):
    page.set_viewport_size(PHONE)
    visit(page, address)
    page.locator("details").evaluate_all("all => all.forEach(it => it.open = true)")
    field = page.get_by_label(label, exact=address == "/")
    field.scroll_into_view_if_needed()
    places = "all => all.map(it => Math.round(it.getBoundingClientRect().top + scrollY))"
    before = page.locator("[name]:visible").evaluate_all(places)[:2]
    fill(page, field, text)
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    alert, cause = page.get_by_role("alert").bounding_box(), field.bounding_box()
    gaps = cause["y"] - alert["y"] - alert["height"], alert["y"] - cause["y"] - cause["height"]
    assert 0 < max(gaps) < 60
    assert page.locator("[name]:visible").evaluate_all(places)[:2] == before
    page.forgiven.append("422")


def test_the_field_that_is_blamed_need_not_be_the_last_one_edited(page):
    visit(page, "/puzzle#words=C%2B%2B&size=9")
    fill(page, page.get_by_label("Title", exact=True), "Robots")
    expect(page.get_by_label("Words or phrases")).to_have_attribute("aria-invalid", "true")
    page.forgiven.append("422")


@pytest.mark.native
@pytest.mark.parametrize("status", [502, 200])
@pytest.mark.parametrize("address", BOXES)
def test_a_proxy_s_own_page_is_explained(page, address, status):
    visit(page, address)
    page.route("**/api/*", lambda route: route.fulfill(status=status, body="<h1>Bad Gateway</h1>"))
    fill(page, box_of(page, address), GOOD[address])
    for step in lambda: None, page.reload:
        step()
        expect(page.get_by_role("alert")).to_contain_text(re.compile("not answering|not come from"))
        expect(box_of(page, address)).to_have_value(GOOD[address])
    assert page.locator("[aria-invalid]").count() == 0
    page.unroute("**/api/*")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#result")).not_to_contain_class("stale")
    page.forgiven.append("502")


@pytest.mark.parametrize("address", BOXES)
def test_a_reload_keeps_even_the_last_keystroke(page, address):
    visit(page, address)
    box = box_of(page, address)
    fill(page, box, GOOD[address])
    box.press("x")
    page.reload()
    expect(box).to_have_value(GOOD[address] + "x")
    expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    page.forgiven.append("422")


def test_a_long_list_is_kept_in_the_browser_and_the_link_says_that_it_lacks_it(page, browser):
    visit(page, "/#board=ca/ts&list=own&words=cat")
    paste(page, "words", MANY_WORDS)
    expect(page.locator("#words button")).to_have_text(["cats", "cat"])
    expect(page.locator(".unlinked")).to_contain_text("the link lacks it")
    link = page.url
    assert len(link) < 200
    page.evaluate("sessionStorage.clear()")  # as in a new tab
    page.reload()
    expect(page.locator("#words button")).to_have_text(["cats", "cat"])
    expect(page.locator("#entries")).to_contain_text("44,702")

    friend = browser.new_page()
    friend.goto(link)
    expect(friend.get_by_role("alert")).to_contain_text("too long for the link")
    expect(friend.locator("#board-text")).to_have_value("c a\nt s")
    friend.close()


@pytest.mark.parametrize("address", BOXES)
def test_back_returns_to_the_previous_question_and_skips_half_typed_ones(page, address):
    visit(page, address)
    box = box_of(page, address)
    example = box.input_value()
    for text in GOOD[address], *["!"] * (address != "/puzzle"), GOOD[address].upper():
        fill(page, box, text)
    for step, text in (page.go_back, GOOD[address]), (page.go_back, example):
        step()
        expect(box).to_have_value(text)
    page.go_forward()
    expect(box).to_have_value(GOOD[address])
    page.forgiven.append("422")


def test_each_page_keeps_its_state_while_another_is_used(page):
    visit(page, "/")
    fill(page, box_of(page, "/"), "ca/ts")
    page.get_by_role("link", name="Learn").click()
    page.get_by_role("button", name="Next find").click()
    expect(page).to_have_url(re.compile(r"step=\d\d"))
    page.get_by_role("link", name="Solve").click()
    expect(page.locator("#board-text")).to_have_value("c a\nt s")
    expect(page).to_have_url(re.compile("tiles=c,a/t,s"))
    page.get_by_role("link", name="Learn").click()
    expect(page.locator("#what")).to_have_text("Found “oath”.")


def test_a_link_that_is_followed_during_fast_play_holds(page):
    visit(page, "/learn")
    for key in "++++ ":
        page.keyboard.press(key)
    page.get_by_role("link", name="pruning pays").click()
    expect(page).to_have_url(re.compile("tiles=a,a,b.*step=1$"))
    expect(page.locator("#board .face")).to_have_count(9)


@pytest.mark.parametrize(
    ("link", "part", "shown"),
    [
        (
            "/#board=qu+i+t%0A.+e+s&rules=boggle&list=own&words=quit%0Aquiet%0Asit&plain_q="
            "&fold_accents=on&cell=0,0&word=quiet",
            "#caption, #filter-text",
            ["quiet: 2 points", "2 words can use this tile"],
        ),
        (
            "/learn#board=oaan/etae/ihkr/iflv&words=oath,+pea,+eat,+rain&method=trie&neighbours=4"
            "&pruning=off&step=28",
            "#what",
            ["Found “oath”."],
        ),
        (
            "/#board=sunmoon/starsky&rules=lines&list=own&words=sun,moon%0Astar,sky%0Arat,noo"
            "&plain_q=&fold_accents=",
            "#count",
            ["6"],
        ),
        (
            "/puzzle#make=book&title=&words=cat,Pets%0Adog,Pets%0Asun,Sky%0Asea,Sky&language="
            "&column=&layout=pairs&restore=&remove=%0Asea&names=",
            "#entries li.theme ~ li[data-at] button >> nth=2",
            ["×"],
        ),
        (
            '/#board=&unfinished=[["c","a"],["t",""]]&unsure=&replaced=&language=&rules=boggle',
            "#caption",
            ["1 tile to go"],
        ),
        (
            "/puzzle#title=Pets&words=cat%0Aguinea+pig%0Adog&difficulty=easy&shape=rectangle"
            "&size=9x10&paper=a4&bends=&large_print=on&lower_case=&fold_accents=&count=1&seed=7"
            "&labels=&avoid=",
            "#summary",
            ["✓ 3 words in 9×10, each there just once."],
        ),
    ],
)
def test_a_released_link_opens_the_same_question(page, link, part, shown):
    visit(page, link)
    expect(page.locator(part)).to_have_text(shown)
    page.reload()
    expect(page.locator(part)).to_have_text(shown)


def test_back_in_the_middle_of_an_edit_returns_to_the_question_before_it(page):
    visit(page, "/learn#words=rain")
    page.get_by_label("Word", exact=True).fill("pea")
    page.set_viewport_size(PHONE)
    page.go_back()
    expect_entries(page, ["rain"])


def test_editing_one_long_list_does_not_crowd_out_another(page):
    visit(page, "/#board=ca/ts&list=own&words=cat")
    for text in MANY_WORDS[:24_000] + "sat", MANY_WORDS[24_000:48_000] + "act":
        paste(page, "words", text)
        expect(page.locator("#words")).to_contain_text(text[-3:])
    for _ in range(4):
        page.get_by_label("Word", exact=True).first.press("x")
        expect(page.locator("#result")).to_have_attribute("aria-busy", "false")
    assert page.evaluate("JSON.parse(localStorage['wordgrid texts']).length") == 3
