"""A daily game as static files: what is written, and how it plays from a plain file server."""

import base64
import gzip
import json
import os
import re
import shutil
import signal
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

import pytest
from playwright.sync_api import expect
from test_game import PHONE, finish, swipe
from wordfreq import zipf_frequency

import wordgrid as wg
from wordgrid.model.languages import LANGUAGES
from wordgrid.pages.site import Site

MARCH = "site", "www/games/daily", "--start", "2027-03-01", "--seed", 1
FOLDER = Path("www/games/daily")


def puzzle(day):
    held = json.loads((FOLDER / f"days/{day}.json").read_text())
    return json.loads(gzip.decompress(base64.b64decode(held["answers"])))


def puzzles():
    return [puzzle(day) for day in json.loads((FOLDER / "days.json").read_text())]


def contents():
    return {file: file.read_bytes() for file in Path("www").rglob("*") if file.is_file()}


@pytest.mark.slow
def test_a_year_is_fair_and_later_runs_only_add_to_it(wordgrid):
    assert wordgrid(*MARCH, "--days", 200, "--title", "Ours").status == 0
    before = contents()
    assert "Added 0 days" in wordgrid(*MARCH, "--days", 200).out
    assert contents() == before
    assert "has 365, from 2027-03-01 to 2028-02-28" in wordgrid(*MARCH, "--days", 365).out
    changed = {file.name for file, data in before.items() if file.read_bytes() != data}
    assert changed == {"days.json", "wordgrid-site.json"}

    days = [[each["word"] for each in day["required"]] for day in puzzles()]
    longest = [max(words, key=len) for words in days]
    assert (len(set(longest)), min(map(len, longest))) == (365, 8)
    assert max(map(len, days)) < 1.3 * min(map(len, days))
    words = [word for each in days for word in each]
    assert sum(zipf_frequency(word, "en") < 2 for word in words) <= 0.02 * len(words)
    for day in puzzles():
        assert {cell for each in day["required"] for cell in each["uses"]} == set(range(16))
    assert longest[0].encode() not in (FOLDER / "days/2027-03-01.json").read_bytes()


@pytest.mark.parametrize("name", ["index.html", "static/site.css", "days/2027-03-02.json"])
def test_no_file_that_is_not_its_own_is_replaced(wordgrid, name):
    (FOLDER / name).parent.mkdir(parents=True)
    (FOLDER / name).write_text("mine")
    status, _, err = wordgrid(*MARCH, "--days", 3)
    assert (status, name in err, contents()) == (2, True, {FOLDER / name: b"mine"})


def test_an_edit_is_kept_and_so_are_the_options(wordgrid):
    wordgrid(*MARCH, "--days", 1, "--size", 3, "--rules", "boggle", "--directions", "N,S,E,W")
    (FOLDER / "static/daily.css").write_text("mine")
    assert "static/daily.css" in wordgrid(*MARCH, "--days", 2).err
    assert (FOLDER / "static/daily.css").read_text() == "mine"
    shapes = [(len(day["board"]), day["shortest"], len(day["moves"])) for day in puzzles()]
    assert shapes == [(3, 3, 4)] * 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--rules", "lines"), "may bend"),
        (("--size", 11), "at most 10 rows"),
        (("--language", "fr"), "lists are English"),
        (("--longest", 17), "no word of 17 letters"),
        (("--min-words", 3000, "--timeout", 0.2), "no board was found"),
    ],
)
def test_an_order_that_fails_writes_nothing(wordgrid, options, cause):
    assert cause in wordgrid(*MARCH, *options).err
    assert contents() == {}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_every_phrase(code):
    def blanks(phrases):
        return {name: set(re.findall(r"{\w+}", text)) for name, text in phrases.items()}

    assert blanks(LANGUAGES[code].game) == blanks(LANGUAGES["en"].game)
    assert blanks(LANGUAGES[code].paper) == blanks(LANGUAGES["en"].paper)


@contextmanager
def hosting(quirk=None):
    """A `quirk` sees each request first, and is true if it has dealt with it."""

    class Quiet(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not (quirk and quirk(self)):
                super().do_GET()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory="www")) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{host.server_port}/games/daily/"
        host.shutdown()


@pytest.fixture
def phone(browser):
    context = browser.new_context(**PHONE, timezone_id="Pacific/Auckland")
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.clock.install(time="2027-03-01T20:00:00Z")  # which is the 2nd there
    yield page
    context.close()
    assert faults == []


@pytest.mark.slow
def test_it_is_played_on_a_phone_and_goes_on_offline(wordgrid, phone):
    wordgrid(*MARCH, "--days", 5, "--title", "<b>Ours</b> & {{co}}")
    asked, today = [], puzzle("2027-03-02")
    phone.on("response", lambda response: asked.append(response))
    with hosting() as address:
        phone.goto(address)
        expect(phone.locator("#tiles")).to_be_in_viewport(ratio=1)
        assert all(each.url.startswith(address) for each in asked)
        assert sum(int(each.headers["content-length"]) for each in asked) < 150_000
        expect(phone.locator("h1")).to_have_text("<b>Ours</b> & {{co}}")
        expect(phone.locator("#date")).to_have_text("Tuesday, March 2, 2027")
        for each in today["required"]:
            swipe(phone, each["path"])
        expect(phone.locator("#progress")).to_contain_text("Every word!")
        swipe(phone, today["bonus"][0]["path"])
        finish(phone)
        expect(phone.locator("#rank")).to_have_text("Every word!")
        expect(phone.locator("#account")).to_contain_text("Bonus words:\xa01")
        expect(phone.locator("html")).to_have_attribute("data-offline", "ready")

    phone.clock.fast_forward("24:00:00")
    phone.reload()
    expect(phone.locator("#date")).to_have_text("Wednesday, March 3, 2027")
    first = puzzle("2027-03-03")["required"][0]
    swipe(phone, first["path"])
    finish(phone)
    expect(phone.locator("#account")).to_contain_text("Days in a row: 2")
    phone.clock.run_for(1000)
    phone.get_by_role("button", name="Share").click()
    shared = phone.evaluate("navigator.clipboard.readText()")
    assert (first["word"] in shared.lower(), shared.split()[-1]) == (False, f"{address}#2027-03-03")

    # Only the days that have come are offered, and an old one does not mend a streak.
    phone.get_by_role("link", name="Archive").click()
    expect(phone.locator("#months a")).to_have_count(3)
    expect(phone.locator("#months .complete")).to_contain_text("2")
    phone.get_by_role("link", name="March 1,").click()
    expect(phone.locator("#date")).to_contain_text("March 1,")
    swipe(phone, puzzle("2027-03-01")["required"][0]["path"])
    phone.get_by_role("link", name="Archive").click()
    expect(phone.locator("#streak")).to_have_text("Days in a row: 2")
    phone.goto(f"{address}#2027-04-04")
    expect(phone.get_by_role("alert")).to_have_text("There is no board for this day.")
    phone.goto(f"{address}#2027-03-04")
    expect(phone.get_by_role("alert")).to_have_text("This board opens on March 4, 2027.")
    phone.clock.fast_forward("48:00:00")
    phone.get_by_role("link", name="Archive").click()
    expect(phone.locator("#streak")).to_have_text("Days in a row: 0")


@pytest.mark.slow
def test_another_language_keeps_its_spelling_and_needs_its_list_again(wordgrid, phone):
    Path("private list.txt").write_text("chêne\nniche\nchien\nchiné\n", encoding="utf-8")
    french = "--language", "fr", "--fold-accents", "--size", 3, "--longest", 5, "--dead-tiles"
    order = *french, "--min-words", 2, "--containing", "chêne", "--days", 1
    wordgrid(*MARCH, *order, "--start", "2027-03-02", "--words", "private list.txt")
    assert "a file for --words" in wordgrid(*MARCH).err
    assert "private" not in (FOLDER / "wordgrid-site.json").read_text()
    with hosting() as address:
        phone.goto(address.removesuffix("/"))
        expect(phone.locator("h1")).to_have_text("Les mots du jour")
        again = "chêne: déjà trouvé"
        for typed, said in ("chéne", "chêne: +1"), ("Chêne", again), ("chene", again):
            phone.get_by_label("Ou tapez un mot").fill(typed)
            phone.keyboard.press("Enter")
            expect(phone.get_by_role("status")).to_have_text(said)
    assert wg.Board(puzzle("2027-03-02")["board"]).height == 3


@pytest.mark.slow
def test_a_timed_board_is_hidden_until_it_is_started(wordgrid, phone):
    wordgrid(*MARCH, "--days", 2, "--rules", "ruzzle", "--time", 120)
    with hosting() as address:
        phone.goto(address)
        expect(phone.locator("#invited")).to_have_text("2:00")
        expect(phone.locator("#tiles")).to_be_hidden()
        phone.get_by_role("button", name="Start").click()
        phone.clock.fast_forward(121_000)
        expect(phone.locator("#rank")).to_have_text("Round over")


def test_the_options_outlive_a_run_that_is_cut_short_until_they_are_forgotten(
    wordgrid, monkeypatch
):
    with monkeypatch.context() as patched:
        patched.setattr(Site, "add", lambda *_: signal.raise_signal(signal.SIGINT))
        assert wordgrid(*MARCH, "--days", 2, "--rules", "ruzzle", "--size", 3).status == 130
    assert "rules ruzzle" in wordgrid(*MARCH, "--days", 1).err
    (FOLDER / "days.json").write_text("[ ]")
    (FOLDER / "days/2027-03-02.json").write_bytes(
        copy := (FOLDER / "days/2027-03-01.json").read_bytes()
    )
    assert "Added 1 day" in wordgrid(*MARCH, "--days", 3, "--afresh").out
    assert [(len(day["board"]), day["shortest"]) for day in puzzles()] == [(3, 2), (3, 2), (4, 4)]
    assert (FOLDER / "days/2027-03-02.json").read_bytes() == copy


def test_a_long_word_may_be_on_every_board(wordgrid):
    wordgrid(*MARCH, "--days", 5, "--size", 5, "--containing", "gardeners")
    assert [bool(wg.find(day["board"], "gardeners")) for day in puzzles()] == [True] * 5


def test_a_day_that_another_run_publishes_meanwhile_is_kept(wordgrid, monkeypatch):
    def another_run(*_):
        monkeypatch.setattr(Site, "refuse_to_overwrite", original)
        wordgrid(*MARCH, "--days", 1, "--seed", 2)
        published.update(contents())

    original, published = Site.refuse_to_overwrite, {}
    monkeypatch.setattr(Site, "refuse_to_overwrite", another_run)
    assert wordgrid(*MARCH, "--days", 2).status == 2
    assert contents() == published != {}


def test_a_title_may_hold_any_bytes(wordgrid):
    assert wordgrid(*MARCH, "--days", 0, "--title", "caf\udce9").status == 0


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(
    ("words", "options"), [(["sınır", "sinir"], []), (["Fuß", "Safe"], ["--language", "de"])]
)
def test_every_word_can_be_typed_as_its_list_spells_it(wordgrid, phone, words, options):
    Path("list.txt").write_text("\n".join(words), encoding="utf-8")
    order = "--words", "list.txt", "--longest", 4, "--min-words", 2, "--dead-tiles", "--days", 1
    wanted = [part for word in words for part in ("--containing", word)]
    wordgrid(*MARCH, "--start", "2027-03-02", *order, *wanted, *options)
    with hosting() as address:
        phone.goto(address)
        for word in words:
            phone.locator("#typed").fill(word)
            phone.keyboard.press("Enter")
        expect(phone.locator("#account")).to_contain_text("2/2")


@pytest.mark.slow
def test_it_is_played_online_when_the_browser_has_no_room(wordgrid, phone):
    wordgrid(*MARCH, "--days", 2)
    with hosting() as address:
        phone.goto(address)
        expect(phone.locator("html")).to_have_attribute("data-offline", "ready")
        phone.evaluate("async () => caches.delete((await caches.keys())[0])")
        quota = {"origin": address.removesuffix("/games/daily/"), "quotaSize": 1}
        phone.context.new_cdp_session(phone).send("Storage.overrideQuotaForOrigin", quota)
        phone.reload()
        expect(phone.locator("#tiles")).to_be_visible()


def type_word(page, word):
    page.locator("#typed").fill(word)
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_contain_text(word)


@pytest.mark.parametrize("days", [1, 2])
def test_a_published_day_whose_file_is_gone_gets_no_new_board_unasked(wordgrid, days):
    wordgrid(*MARCH, "--days", 2)
    shutil.rmtree(FOLDER / "days")
    before = contents()
    status, _, err = wordgrid(*MARCH, "--days", days)
    assert (status, "published day" in err, contents()) == (2, True, before)
    assert "lacks 2 published days" in wordgrid("site", FOLDER, "--days", 1).err
    assert [file.stem for file in FOLDER.glob("days/*")] > ["2027-03-02"]
    assert "Gave a new board to 2" in wordgrid(*MARCH, "--days", 2, "--replace").err


def test_what_a_killed_run_left_is_swept_up(wordgrid):
    wordgrid(*MARCH, "--days", 1)
    before = contents()
    (FOLDER / "days/.wordgrid-0123456789abcdef.part").write_text("{")
    wordgrid(*MARCH, "--days", 1)
    assert contents() == before


def test_a_released_site_keeps_its_days_its_options_and_its_players(wordgrid, phone):
    shutil.copytree(Path(__file__).parents[1] / "released/site-1", FOLDER)
    first, days = puzzle("2027-03-01"), {file: file.read_bytes() for file in FOLDER.glob("days/*")}
    assert "words common" in wordgrid(*MARCH, "--days", 3).err
    assert (len(puzzle("2027-03-03")["board"]), days.items() <= contents().items()) == (3, True)

    def saved(word):
        terms = {"game": "daily", "board": "2027-03-01", "day": "2027-03-01", "time": 0}
        counts = {"got": 1, "of": len(first["required"])}
        return json.dumps([{**terms, "words": [word], "started": True, "onTheDay": True, **counts}])

    ours, theirs = saved(first["required"][0]["word"]), saved("zebra")
    with hosting() as address:
        for path, rounds, streak in [
            ("/games/daily/", ours, 1),
            ("/html/1234/", ours, 1),
            ("/html/5678/", theirs, 0),
        ]:
            phone.goto(f"{address}days.json")
            phone.evaluate(
                "([key, text]) => { localStorage.clear(); localStorage.setItem(key, text); }",
                [f"wordgrid site {path}", rounds],
            )
            phone.goto(f"{address}#archive", wait_until="networkidle")
            expect(phone.locator("#streak")).to_have_text(f"Days in a row: {streak}")


def test_a_site_that_moves_keeps_its_rounds_and_shares_its_own_address(wordgrid, phone):
    wordgrid(*MARCH, "--days", 3, "--url", "https://example.org/game")
    shutil.copytree(FOLDER, FOLDER / "moved")
    word = puzzle("2027-03-02")["required"][0]["word"]
    with hosting() as address:
        phone.goto(address)
        type_word(phone, word)
        phone.goto(f"{address}moved/index.html")
        expect(phone.locator("#found")).to_contain_text(word)
        finish(phone)
        phone.clock.run_for(1000)
        phone.get_by_role("button", name="Share").click()
        assert (
            phone.locator("#shared").input_value().endswith("\nhttps://example.org/game#2027-03-02")
        )
        session = phone.context.new_cdp_session(phone)
        assert session.send("Page.getAppManifest")["errors"] == []
    assert "an address is such as" in wordgrid(*MARCH, "--url", "javascript:alert(1)").err


def test_a_friend_s_board_can_be_played_once_its_day_has_begun_anywhere(wordgrid, phone):
    wordgrid(*MARCH, "--days", 3)
    phone.clock.set_system_time("2027-03-02T10:30:00Z")  # the last half hour of the 2nd there
    with hosting() as address:
        phone.goto(f"{address}#2027-03-03")
        expect(phone.locator("#date")).to_contain_text("March 3")


def test_a_replaced_day_is_fetched_again_but_a_round_keeps_its_board(wordgrid, phone):
    def replace(day, seed):
        (FOLDER / f"days/{day}.json").unlink()
        wordgrid(*MARCH, "--start", day, "--days", 1, "--seed", seed, "--replace")
        later = time.time() + seed  # the host tells files apart only to the second
        os.utime(FOLDER / f"days/{day}.json", (later, later))

    wordgrid(*MARCH, "--days", 3)
    word = puzzle("2027-03-02")["required"][0]["word"]
    with hosting() as address:
        phone.goto(address)
        type_word(phone, word)
        expect(phone.locator("html")).to_have_attribute("data-offline", "ready")
        replace("2027-03-02", 2)
        replace("2027-03-03", 3)
        phone.reload()
        expect(phone.locator("#found")).to_contain_text(word)
        expect(phone.locator("html")).to_have_attribute("data-offline", "ready")
    phone.clock.fast_forward("24:00:00")
    phone.reload()
    type_word(phone, max((each["word"] for each in puzzle("2027-03-03")["required"]), key=len))


def test_it_says_why_it_cannot_run(wordgrid, phone):
    wordgrid(*MARCH, "--days", 2)
    phone.goto((FOLDER / "index.html").resolve().as_uri())
    expect(phone.get_by_text("must be opened from a web server")).to_be_visible()
    phone.add_init_script("delete window.DecompressionStream")
    with hosting() as address:
        phone.goto(address)
        expect(phone.get_by_text("This browser is too old")).to_be_visible()
        expect(phone.locator("#notice")).to_be_hidden()


def test_it_opens_on_a_host_that_drops_the_last_slash(wordgrid, phone):
    def without_a_redirect(request):
        request.path += "/" * request.path.endswith("daily")

    wordgrid(*MARCH, "--days", 2)
    with hosting(without_a_redirect) as address:
        phone.goto(address.removesuffix("/"))
        expect(phone.locator("#tiles")).to_be_visible()


def test_it_opens_offline_though_its_host_redirects_index_html(wordgrid, phone):
    def redirecting(request):
        if is_the_index := request.path.endswith("index.html"):
            request.send_response(308)
            request.send_header("Location", "./")
            request.end_headers()
        return is_the_index

    wordgrid(*MARCH, "--days", 2)
    with hosting(redirecting) as address:
        phone.goto(address)
        expect(phone.locator("html")).to_have_attribute("data-offline", "ready")
    phone.goto(f"{address}index.html")
    expect(phone.locator("#tiles")).to_be_visible()


def test_on_a_line_that_hangs_only_the_first_file_is_waited_for(wordgrid, phone):
    wordgrid(*MARCH, "--days", 2)
    hangs, released = Event(), Event()
    with hosting(lambda request: hangs.is_set() and released.wait()) as address:
        phone.goto(address)
        expect(phone.locator("html")).to_have_attribute("data-offline", "ready")
        (worker,) = phone.context.service_workers
        worker.evaluate("""() => {
            const real = setTimeout;
            self.waits = 0;
            self.setTimeout = (done, delay) => real(done, delay, void self.waits++);
        }""")
        hangs.set()
        phone.reload()
        expect(phone.locator("#tiles")).to_be_visible()
        waits = worker.evaluate("self.waits")
        released.set()
    assert waits == 1


@pytest.mark.slow
def test_a_player_peeks_shares_early_and_learns_what_was_near(wordgrid, phone):
    wordgrid(*MARCH, "--days", 3)
    required = puzzle("2027-03-02")["required"]
    words = {each["word"]: each for each in required}
    near = next(each for each in required if set(each.get("near", ())) & set(words))
    found = words[next(word for word in near["near"] if word in words)]
    with hosting() as address:
        phone.goto(address)
        expect(phone.locator("#to-statistics")).to_have_text("0")
        swipe(phone, found["path"])
        expect(phone.locator("#to-statistics")).to_have_text("1")
        expect(phone.locator("#found .length")).to_have_text(f"{len(found['word'])} letters")
        phone.locator("#peek").click()
        shown = phone.locator("#beginnings li").inner_text().replace(" ", "").replace("_", ".")
        assert any(re.fullmatch(shown.lower(), word) for word in words) and shown.count(".") > 1
        phone.get_by_role("button", name="Share").click()
        assert phone.evaluate("navigator.clipboard.readText()").endswith("#2027-03-02")
        expect(phone.locator("#rank")).to_be_hidden()
        finish(phone)
        expect(phone.locator("#near")).to_contain_text(near["word"], ignore_case=True)
        phone.locator("#to-statistics").click()
        expect(phone.locator("#figures dd")).to_have_text(["1", "1", "1", "0", "1"])
