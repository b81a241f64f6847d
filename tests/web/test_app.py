"""What only the app does: its engine in a worker, its files, working offline, and its updates."""

import re
import shutil
import time
from io import BytesIO
from pathlib import Path

import httpx
import pdfplumber
import pytest
from playwright.sync_api import expect
from test_pages import paste, visit
from web.conftest import hosting
from web.job_cases import CASES

from wordgrid.pages.examples import EXAMPLES

pytestmark = pytest.mark.slow

START = "async () => { window.wg = await (await import('./wordgrid.js')).start(); }"
CALL = """([job, request]) => wg.call(job, request).then(
  async (reply) => reply instanceof Blob ? [...new Uint8Array(await reply.arrayBuffer())] : reply,
  (error) => ({ error: error.message, ...error }))"""


@pytest.fixture(scope="module")
def engine(browser, app):
    page = browser.new_page()
    page.goto(f"{app}/licences.txt")
    page.evaluate(START)
    yield page
    page.close()


def call(engine, job, **request):
    return engine.evaluate(CALL, [job, request])


def service(server, job, request):
    return httpx.post(f"{server}/api/{job}", json=request, trust_env=False, timeout=60)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_every_job_has_the_service_s_reply(engine, server, case):
    reply = call(engine, case.job, **case.request)
    assert case.holds(case.answer(reply))
    assert reply == service(server, case.job, case.request).json()


def test_thousands_of_boards_score_as_they_do_natively(engine, server):
    rolled = service(server, "roll", {"count": 600, "seed": 1}).json()["boards"]
    request = {"boards": [each["board"] for each in rolled] * 10, "words": "english"}
    assert call(engine, "score", **request) == service(server, "score", request).json()


@pytest.mark.parametrize("words", [["niño", "кот"], ["שלום", "ספר"], ["किताब", "पानी"]], ids=str)
def test_a_pdf_has_its_fonts(engine, words):
    with pdfplumber.open(BytesIO(bytes(call(engine, "puzzle.pdf", words=words, seed=1)))) as pdf:
        assert set(words[0].lower()[0]) <= set(pdf.pages[0].extract_text().lower())


def test_a_refusal_has_its_field_and_what_cannot_run_says_what_to_install(engine):
    assert call(engine, "solve", board="abc/de")["field"] == "board"
    assert "no field called 'bord'" in call(engine, "solve", bord="ab/cd")["error"]
    assert "no job called" in call(engine, "optimize")["error"]
    cover = call(engine, "cover.pdf", lists=[{"words": ["cat"]}], cover_picture="aaaa")
    for refusal in cover, call(engine, "picture"):
        assert "install wordgrid" in refusal["error"]


def test_a_slow_question_stops_when_it_is_dropped_or_its_time_is_up(engine, endless):
    board, (word,) = endless
    slow = {"board": board, "word": word[:1000], "rules": "orthogonal"}
    dropping = """async (request) => {
      const asked = wg.call("find", request, { signal: AbortSignal.timeout(300) });
      const dropped = await asked.catch((error) => error.name);
      const worker = wg.ready;
      const { score } = await wg.call("solve", { board: "ca/ts", words: ["cat"] });
      return [dropped, score, worker === wg.ready];
    }"""
    assert engine.evaluate(dropping, slow) == ["TimeoutError", 1, True]
    late = call(engine, "find", **slow)
    assert ("undecided" in late["error"], late["refused"]) == (True, False)


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_page_has_its_example_s_answer_before_it_has_an_engine(app, page, name):
    page.context.route("**/engine-*/*", lambda route: None)
    visit(page, "/" + name.replace("solve", "index"))
    expect(page.locator("#result")).not_to_contain_class("stale")
    expect(page.get_by_role("progressbar", name="Loading the engine")).to_be_visible()


def test_the_manual_s_game_is_playable(app_folder, browser, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/app.md").read_text()
    shutil.copytree(app_folder, tmp_path / "site/app")
    (tmp_path / "site/index.html").write_text(re.search(r"(?s)```html\n(.*?)```", manual)[1])
    with hosting(tmp_path / "site") as address, browser.new_page() as page:
        page.goto(f"{address}/")
        expect(page.locator("pre")).to_have_text(re.compile(r"([A-Z]+\s*){16}"))
        page.locator("input").press_sequentially("zzz\n")
        expect(page.locator("li")).to_contain_text("zzz: not-")


def kept(page):
    page.evaluate("navigator.serviceWorker.ready")


def test_after_one_visit_all_of_it_works_offline(app_folder, browser):
    with browser.new_page() as page:
        with hosting(app_folder) as address:
            visit(page, f"{address}/")
            kept(page)
        visit(page, f"{address}/#tiles=c,a/t,s")
        page.get_by_role("link", name="Make").click()
        paste(page, "words", "cat\ndog")
        expect(page.locator("#summary")).to_contain_text("2 words")
        with page.expect_download() as saved:
            page.get_by_role("button", name="Download PDF").click()
        assert Path(saved.value.path()).read_bytes().startswith(b"%PDF")


def test_a_new_version_takes_over_at_a_later_opening_and_the_work_stays(
    app_folder, browser, tmp_path
):
    folder = Path(shutil.copytree(app_folder, tmp_path / "app"))
    with hosting(folder) as address, browser.new_page() as page:
        visit(page, f"{address}/puzzle.html#entries=cat%0Adog&title=Mine")
        kept(page)
        time.sleep(1)  # a host tells a file's age in whole seconds
        for name, old, new in (
            ("puzzle.html", "to print<", "anew<"),
            ("keeper.js", 'n": "', 'n": "2'),
        ):
            (folder / name).write_text((folder / name).read_text().replace(old, new))
        page.reload()
        expect(page.locator("h1")).to_have_text("A word search to print")
        is_waiting = "async () => Boolean((await navigator.serviceWorker.ready).waiting)"
        while not page.evaluate(is_waiting):
            time.sleep(0.1)
        page.reload()
        expect(page.locator("h1")).to_have_text("A word search anew")
        expect(page.locator("#summary")).to_contain_text("2 words")
        expect(page.get_by_label("Title", exact=True)).to_have_value("Mine")
