"""Whole games on /play, by touch and by keyboard."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import wordgrid as wg

EVERYDAY = wg.Lexicon.builtin("everyday")
BOARD = "pers/latg/sine/ters"
PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def phone(browser, at_home):
    page = at_home(browser.new_page(**PHONE))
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
    matches = [match for match in matches if match.word in EVERYDAY]
    phone.route("**/api/*", lambda route: phone.faults.append("a round trip"))
    for match in matches[:12]:
        swipe(phone, match.path)
        expect(phone.get_by_role("status")).to_have_text(f"{match.word}: +{match.points}")
    swipe(phone, matches[0].path)
    expect(phone.locator("#word")).to_contain_text("already found")

    phone.clock.fast_forward(81_000)
    points = sum(match.points for match in matches[:12])
    expect(phone.locator("#account")).to_have_text(f"Words: 12/{len(matches)} · Points: {points}")
    expect(phone.locator("#missed button")).to_have_count(len(matches) - 12)
    phone.locator("#missed button").last.click()
    expect(phone.locator("#tiles [aria-pressed=true]")).to_have_count(3)
    expect(phone.locator("#tiles")).to_be_in_viewport(ratio=1)


@pytest.mark.slow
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


def finish(page):
    page.locator("#finish").click()
    page.get_by_role("dialog").get_by_role("button", name="Finish").click()
    expect(page.locator("#summary")).to_be_visible()


@pytest.mark.native  # whose list is common
def test_an_untimed_round_goes_on_until_its_last_bonus_word_and_stays_ended(page):
    start(page, "/play#game=boggle&time=0&board=ca/ts")
    required = wg.solve("ca/ts", "everyday").words
    bonus = [word for word in wg.solve("ca/ts", "common").words if word not in required]
    page.keyboard.type("".join(f"{word}\n" for word in required))
    expect(page.locator("#found button")).to_have_count(len(required))
    expect(page.locator("#finish")).to_be_visible()
    page.keyboard.type("".join(f"{word}\n" for word in bonus))
    expect(page.locator("#rank")).to_have_text("Every word!")
    page.reload()
    expect(page.locator("#rank")).to_have_text("Every word!")


def test_tiles_can_be_tapped_one_by_one(phone):
    start(phone)
    expect(phone.locator("#how")).to_be_visible()
    for at in 0, 1, 2:
        phone.locator("#tiles button").nth(at).tap()
    expect(phone.locator("#word")).to_contain_text("tap again to finish")
    phone.locator("#tiles button").nth(2).tap()
    expect(phone.locator("#found button")).to_have_text(["per1"])


@pytest.mark.slow
def test_a_whole_game_by_keyboard_with_a_reload_and_a_challenge(page, browser):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"/play#game=boggle&time=180&board={BOARD}")
    expect(page.locator("#invited")).to_be_focused()
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    page.keyboard.type("Plate\nzoo\n")
    expect(page.get_by_role("status")).to_have_text("zoo: not a word on this board")
    for key in "ArrowDown", " ", "ArrowRight", " ", "ArrowDown", " ", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#clock")).to_have_text("2:58")

    page.reload()
    expect(page.locator("#found button")).to_have_text(["pea1", "plate2"])
    assert page.locator("#clock").text_content() <= "2:58"
    page.locator("#finish").press("Enter")
    page.locator("#end").press("Enter")
    expect(page.locator("#rank")).to_be_focused()
    page.locator("#missed button").first.press("ArrowRight")
    expect(page.get_by_role("status")).to_have_text(re.compile(r"\w+: row \d, column \d; "))

    page.get_by_role("button", name="Challenge a friend").press("Enter")
    friend = browser.new_page()
    expect(page.locator("#share")).to_have_text("Copied")
    start(friend, page.locator("#shared").input_value().split()[-1])
    expect(friend.locator("#progress")).to_contain_text("To beat: 3")
    friend.keyboard.type("plastering\n")
    finish(friend)
    expect(friend.locator("#summary")).to_contain_text(re.compile("You win!.*They scored 3", re.S))
    friend.close()

    start(page, f"/play#game=boggle&time=80&beat=0&board={BOARD}")
    page.keyboard.type("plate\n")
    finish(page)
    expect(page.locator("#account")).to_contain_text("so no one wins")
    expect(page.locator("#share")).to_have_text("Challenge a friend")


@pytest.mark.slow
def test_the_board_of_the_day_is_the_same_for_all_and_changes_daily(browser, at_home):
    def dealt(day, zone):
        page = at_home(browser.new_page(timezone_id=zone))
        page.clock.set_fixed_time(f"2027-03-{day}T12:00:00Z")
        page.goto("/play")
        page.get_by_role("button", name="Board of the day").click()
        expect(page.locator("#tiles")).to_be_visible()
        board = board_in(page)
        page.close()
        return board

    assert dealt("01", "Europe/Rome") == dealt("01", "America/Lima") != dealt("02", "Europe/Rome")


@pytest.mark.slow
def test_every_game_can_be_dealt(page):
    page.goto("/play")
    for game in page.locator("[name=game] option").all_text_contents():
        page.get_by_label("Game").select_option(label=game)
        page.get_by_role("button", name="A new board").click()
        expect(page.locator("#tiles")).to_be_visible()
        page.go_back()
        expect(page.locator("#games b").first).to_have_text(game)
    expect(page.locator("#games a")).to_have_count(page.locator("[name=game] option").count())
    page.set_viewport_size({"width": 320, "height": 600})
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(
    "link", ["game=chess&board=ab/cd", "game=boggle&board=abc", "game=boggle&board=a?/cd"]
)
def test_a_bad_link_says_why_and_offers_a_game(page, link):
    page.goto(f"/play#{link}")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(page.locator("#daily")).to_be_visible()
    page.forgiven.append("422")


def test_a_link_that_is_cut_anywhere_says_so(page):
    link = f"/play#board={BOARD}&time=180&beat=12&game=boggle"
    for end in range(8, len(link), 3):
        page.goto(link[:end])
        expect(page.get_by_role("alert")).to_contain_text("cut off or damaged")


RUZZLE = "t e a r/x x x x/t:tw e:dl a r/x x x x"


@pytest.mark.slow
def test_a_word_earns_its_traced_path_and_a_better_one_raises_it(phone):
    start(phone, f"/play#game=ruzzle&time=80&board={RUZZLE}")
    for row, said in (
        (0, "+4"),
        (0, "already found"),
        (2, "+11 · better path"),
        (0, "already found"),
    ):
        swipe(phone, [(row, column) for column in range(4)])
        expect(phone.get_by_role("status")).to_have_text(f"tear: {said}")
    phone.keyboard.type("tea\n")
    expect(phone.get_by_role("status")).to_have_text("tea: +3")
    phone.reload()
    expect(phone.locator("#score")).to_have_text("18")


@pytest.mark.parametrize("game", ["ruzzle", "wordament"])
def test_every_path_earns_what_the_engine_says(page, server, game):
    (board,) = wg.roll(rules=game, seed=1, min_words=80)
    paths = [
        m for word in wg.solve(board, "common", game).words for m in wg.find_all(board, word, game)
    ]
    asked = {"board": str(board), "rules": game}
    puzzle = page.request.post(f"{server}/api/play", data=asked).json()
    page.goto("/play")
    earned = page.evaluate(
        """async ([puzzle, paths]) => {
          const round = new (await import("./static/round.js")).Round(null, {}, puzzle);
          return paths.map(([word, path]) => round.routeOf(round.lookUp(word), path).points);
        }""",
        [puzzle, [[match.word, match.path] for match in paths]],
    )
    assert earned == [match.points for match in paths]


def test_a_round_that_the_last_release_saved_opens_whole(page):
    saved = {"game": "ruzzle", "time": 0, "board": RUZZLE, "words": ["tear", "tea"]}
    page.goto("/play")
    page.evaluate(
        "saved => localStorage.setItem('wordgrid rounds', JSON.stringify([saved]))",
        saved | {"started": True, "ended": False, "endsAt": None},
    )
    page.get_by_role("link", name="unfinished, 2 words").click()
    expect(page.locator("#found button")).to_have_text(["tea12", "tear15"])
    page.keyboard.type("ear\n")
    expect(page.locator("#score")).to_have_text("30")


@pytest.mark.slow
def test_hints_count_what_is_left(page):
    start(page, "/play#game=squaredle&time=0&board=cats/xxxx")
    tiles = page.locator("#tiles button")
    expect(page.locator("#left li")).to_have_text(["4 letters 1"])
    expect(tiles.locator(".starts")).to_have_text(["1"])
    expect(tiles.locator(".uses")).to_have_count(4)
    expect(page.locator("#tiles .spent")).to_have_count(4)

    start(page, f"/play#game=squaredle&time=0&board={BOARD}")
    daily = wg.answers(BOARD, "common", "squaredle")
    found = [match.word for match in daily.required if (0, 0) in daily.reaches[match.word].uses]
    expect(tiles.first.locator("em")).to_have_text([str(daily.starts[0][0]), str(len(found))])
    for word in *found, daily.bonus[0].word:
        page.locator("#typed").fill(word)
        page.keyboard.press("Enter")
    expect(tiles.first).to_have_class("spent")
    expect(page.locator("#progress")).to_have_text(
        f"Words: {len(found)}/{len(daily.required)} · Bonus words: 1"
    )
    page.get_by_role("button", name="Hints").click()
    expect(page.locator("#tiles em, #tiles .spent, #hinted:visible")).to_have_count(0)


def test_the_day_s_board_can_be_played_with_no_clock_after_a_timed_start(page):
    page.clock.install(time="2027-03-01T23:50:00")
    page.goto("/play")
    page.get_by_role("button", name="Board of the day").click()
    expect(page.locator("#clock")).to_contain_text(":")
    board = board_in(page)
    page.go_back()
    page.clock.fast_forward(200_000)
    expect(page.locator("#today")).to_contain_text("March 1 · finished, 0 of")
    page.get_by_label("No clock").check()
    page.get_by_role("button", name="Board of the day").click()
    expect(page.locator("#typed")).to_be_visible()
    assert (board_in(page), page.locator("#clock").text_content()) == (board, "")

    page.go_back()
    page.clock.fast_forward(600_000)
    expect(page.locator("#today")).to_have_text("Tuesday, March 2")
    page.get_by_label("Game").select_option("word-hunt")
    expect(page.get_by_label("3:00")).to_be_checked()
    page.get_by_label("Game").select_option("squaredle")
    expect(page.get_by_label("No clock")).to_be_checked()


@pytest.mark.slow
def test_a_double_tap_does_not_finish_and_a_second_tab_revives_nothing(browser, at_home):
    context = browser.new_context(**PHONE)
    first, second = at_home(context.new_page()), at_home(context.new_page())
    start(first)
    second.goto(first.url)
    expect(second.locator("#typed")).to_be_visible()
    first.locator("#finish").dblclick()
    first.get_by_role("button", name="Keep playing").click()
    first.keyboard.type("pea\n")
    expect(second.locator("#found button")).to_have_count(1)
    finish(first)
    expect(second.locator("#summary")).to_be_visible()
    context.close()


@pytest.mark.native
def test_a_game_can_be_resumed_once_the_server_is_back(page):
    start(page)
    page.route("**/api/play", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/api/play")
    for _ in range(2):
        page.locator("#games a").dispatch_event("click")
    expect(page.locator("#tiles")).to_be_visible()
    page.forgiven.append("ERR_FAILED")


@pytest.mark.parametrize("width", [667, 844])
def test_on_its_side_the_whole_board_is_in_view(phone, width):
    phone.set_viewport_size({"width": width, "height": 340})
    start(phone)
    for part in "#tiles", "#clock", "#typed":
        expect(phone.locator(part)).to_be_in_viewport(ratio=1)


def test_a_look_at_an_untimed_board_makes_a_challenge_on_it_a_replay(page):
    start(page, f"/play#board={BOARD}&time=0&game=boggle")
    start(page, f"/play#board={BOARD}&time=60&beat=0&game=boggle")
    finish(page)
    expect(page.locator("#account")).to_contain_text("no one wins")


def test_the_clock_that_the_last_release_saved_is_still_chosen(page):
    page.goto("/play")
    page.evaluate("""localStorage.setItem("wordgrid game", '{"game": "boggle", "time": 0}')""")
    page.reload()
    expect(page.get_by_label("No clock")).to_be_checked()
