"""Whole games on /play, by touch and by keyboard."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import wordgrid as wg

BOARD = "pers/latg/sine/ters"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def phone(browser, server):
    page = browser.new_page(base_url=server, **PHONE)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    yield page
    page.close()
    assert page.faults == []


def start(page, link=f"/play#game=boggle&time=180&board={BOARD}"):
    page.goto(link)
    expect(page.locator("#tiles")).to_be_hidden()
    page.get_by_role("button", name="Start").click()


def swipe(page, cells, side=4):
    """A real touch, which jumps from each point to the next as a quick finger does."""
    box, session = page.locator("#tiles").bounding_box(), page.context.new_cdp_session(page)
    for at, (row, column) in enumerate(cells):
        x, y = (
            box[start] + (n + 0.5) * box[size] / side
            for start, size, n in (("x", "width", column), ("y", "height", row))
        )
        touch = {"type": "touchMove" if at else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def board_in(page):
    return parse_qs(urlsplit(page.url).fragment)["board"][0]


def test_a_whole_game_by_touch(phone):
    phone.clock.install()
    phone.goto("/play")
    phone.get_by_label("1:20").tap()
    phone.get_by_role("button", name="A new board").tap()
    expect(phone.locator("#tiles")).to_be_in_viewport(ratio=1)
    matches = wg.solve(board_in(phone), "common").matches
    phone.route("**/api/*", lambda route: phone.faults.append("a round trip"))
    for match in matches[:12]:
        swipe(phone, match.path)
        expect(phone.get_by_role("status")).to_have_text(f"{match.word}: +{match.points}")
    swipe(phone, matches[0].path)
    expect(phone.locator("#word")).to_contain_text("already found")

    phone.clock.fast_forward(81_000)
    points = sum(match.points for match in matches[:12])
    expect(phone.locator("#account")).to_have_text(
        f"{points} points. You found 12 of the {len(matches)} common words."
    )
    expect(phone.locator("#missed button")).to_have_count(len(matches) - 12)
    phone.locator("#missed button").last.click()
    expect(phone.locator("#tiles [aria-pressed=true]")).to_have_count(3)
    expect(phone.locator("#tiles")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("points", "said"),
    [
        ([(0, 0), (0.35, 0.65), (1, 1), (1.65, 1.35), (2, 2)], "pan: +1"),  # crooked diagonals
        ([(0, 0), (0, 2)], "per: +1"),  # too quick for the middle tile to be reported
        ([(0, 0), (0, 1), (0, 2), (0, 1), (1, 1)], "pea: +1"),  # a step taken back
        ([(0, 0), (0, 1)], "pe: needs 3 letters"),
        ([(1, 0), (0, 0), (0, 1)], "lpe: not in the list"),
    ],
)
def test_what_a_drag_spells(phone, points, said):
    start(phone)
    swipe(phone, points)
    expect(phone.get_by_role("status")).to_have_text(said)


def test_an_untimed_round_ends_with_its_last_word_and_a_board_is_played_once(page):
    start(page, "/play#game=boggle&time=0&board=ca/ts")
    page.keyboard.type("".join(f"{word}\n" for word in wg.solve("ca/ts", "common").words))
    expect(page.locator("#rank")).to_have_text("Every word!")
    page.goto("/play#game=boggle&time=80&board=ca/ts")
    page.reload()
    expect(page.locator("#rank")).to_have_text("Every word!")


def test_tiles_can_be_tapped_one_by_one(phone):
    start(phone)
    for at in 0, 1, 2, 2:
        phone.locator("#tiles button").nth(at).tap()
    expect(phone.locator("#found button")).to_have_text(["per1"])


def test_a_whole_game_by_keyboard_with_a_reload_and_a_challenge(page, browser):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"/play#game=boggle&time=180&board={BOARD}")
    expect(page.locator("#invited")).to_be_focused()
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    page.keyboard.type("Plate\nzoo\n")
    expect(page.get_by_role("status")).to_have_text("zoo: not a word on this board")
    for key in "Shift+Tab", " ", "ArrowRight", " ", "ArrowDown", " ", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#clock")).to_have_text("2:58")

    page.reload()
    expect(page.locator("#found button")).to_have_text(["pea1", "plate2"])
    assert page.locator("#clock").text_content() <= "2:58"
    for _ in range(2):
        page.locator("#finish").press("Enter")
    expect(page.locator("#rank")).to_be_focused()
    page.locator("#missed button").first.press("ArrowRight")
    expect(page.get_by_role("status")).to_have_text(re.compile(r"\w+: row \d column \d, "))

    page.get_by_role("button", name="Challenge a friend").press("Enter")
    friend = browser.new_page()
    start(friend, page.locator("#link").input_value())
    friend.keyboard.type("plastering\n")
    friend.locator("#finish").dblclick()
    expect(friend.locator("#summary")).to_contain_text("You win!11 points to their 3.")
    friend.close()


def test_the_board_of_the_day_is_the_same_for_all_and_changes_daily(browser, server):
    def dealt(day, zone):
        page = browser.new_page(base_url=server, timezone_id=zone)
        page.clock.set_fixed_time(f"2027-03-{day}T12:00:00Z")
        page.goto("/play")
        page.get_by_role("button", name="Board of the day").click()
        expect(page.locator("#tiles")).to_be_visible()
        board = board_in(page)
        page.close()
        return board

    assert dealt("01", "Europe/Rome") == dealt("01", "America/Lima") != dealt("02", "Europe/Rome")


def test_every_game_can_be_dealt(page):
    page.goto("/play")
    for game in page.locator("[name=game] option").all_text_contents():
        page.get_by_label("Game").select_option(label=game)
        page.get_by_role("button", name="A new board").click()
        expect(page.locator("#tiles")).to_be_visible()
        page.go_back()
        expect(page.locator("#resume")).to_contain_text(game)


@pytest.mark.parametrize(
    "link", ["game=chess&board=ab/cd", "game=boggle&board=abc", "game=boggle&board=a?/cd"]
)
def test_a_bad_link_says_why_and_offers_a_game(page, link):
    page.goto(f"/play#{link}")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("#daily")).to_be_visible()
    page.faults[:] = [fault for fault in page.faults if "422" not in fault]
