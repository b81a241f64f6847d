"""The app's page on which a learner's code is edited, run and judged."""

import json
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZipFile

import httpx
import pytest
from playwright.sync_api import expect
from web.conftest import FileHost, hosting

from wordgrid.learn.practice.course import Course
from wordgrid.learn.practice.programs import solution
from wordgrid.learn.practice.tasks import COURSE, TASKS

pytestmark = [pytest.mark.slow, pytest.mark.native]

RIGHT = (Path(__file__).parents[1] / "learn/watched/in_place.txt").read_text()
FAULTY = RIGHT.replace("r < 0 or c < 0", "r <= 0 or c <= 0")


def write(page, code):
    page.get_by_label("Your code", exact=True).press("ControlOrMeta+a")
    page.keyboard.insert_text(code)


def run(page, task, code):
    page.get_by_label("Task", exact=True).select_option(task)
    write(page, code)
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#verdict")).to_have_attribute("aria-busy", "false", timeout=200_000)
    return page.locator("#verdict").inner_text()


def test_on_a_phone_the_blamed_line_is_on_the_first_screen_and_one_tap_shows_the_run(app, page):
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto("/practice.html")
    assert "Line 6 is at fault" in run(page, "leetcode", FAULTY)
    expect(page.locator(".quoted.blamed")).to_be_in_viewport(ratio=1)
    expect(page.locator(".cm-line.blamed")).to_contain_text("r <= 0")
    expect(page.locator(".comes")).to_be_hidden()
    page.get_by_text("Show the edit").click()
    expect(page.locator(".comes")).to_contain_text("r < 0 or c < 0")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="Watch your code").click()
    viewer = page.frame_locator("#viewer iframe")
    expect(viewer.locator(".quoted.blamed")).to_be_in_viewport(ratio=1)
    expect(viewer.locator("#what")).to_contain_text("is missed")
    page.get_by_role("button", name="Back to your code").click()
    assert "Passed all" in run(page, "leetcode", RIGHT)


def test_every_model_solution_passes_and_threads_are_left_to_the_terminal(app, page):
    page.goto("/practice.html")
    for task in COURSE:
        assert "Passed all" in run(page, task.name, solution(task, "python")), task.name
        needing_threads = [claim for claim in task.claims if claim.needs_threads]
        expect(page.locator("#criteria .terminal")).to_have_count(len(needing_threads))
        expect(page.locator("#criteria :is(.open, .unreported)")).to_have_count(0)
    expect(page.locator("#tally")).to_have_text("19 of 19 passed")


def test_code_and_progress_are_kept_and_saved_as_the_terminal_s_folder(app, page, tmp_path):
    page.goto("/practice.html")
    page.get_by_role("button", name="Run").click()
    expect(page.locator("#outcome")).to_have_text("There is no solution yet.")
    page.get_by_role("button", name="Show a hint").click()
    run(page, "1", solution(TASKS["1"], "python") + "# mine")
    page.reload()
    expect(page.locator("#tally")).to_have_text("1 of 19 passed")
    expect(page.locator("#hints li")).to_have_count(1)
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save all").click()
    saved.value.save_as(tmp_path / "work.zip")
    ZipFile(tmp_path / "work.zip").extractall(tmp_path)
    course = Course.of(tmp_path)
    assert (course.next_task.name, course.hints) == ("2", {"1": 1})
    assert course.file_of(TASKS["1"]).read_text().endswith("# mine")

    page.evaluate("localStorage.clear()")
    page.reload()
    page.locator("#file").set_input_files(tmp_path / "work.zip")
    expect(page.locator("#outcome")).to_have_text("Opened 1 solution.")
    expect(page.locator("#tally")).to_have_text("1 of 19 passed")


def test_code_from_a_link_waits_for_a_click_and_replaces_nothing(app, page):
    page.goto("/practice.html#task=leetcode")
    write(page, "# my own")
    page.goto(f"/practice.html#{urlencode({'task': 'leetcode', 'code': RIGHT})}")
    expect(page.locator("#from-a-link")).to_be_visible()
    expect(page.locator("#outcome")).to_contain_text("press Run")
    page.get_by_role("button", name="Back to my own").click()
    expect(page.locator(".cm-content")).to_have_text("# my own")


def test_code_that_blocks_can_be_stopped(app, page):
    page.goto("/practice.html#task=leetcode")
    assert "A loop never ends" in run(
        page, "leetcode", "def exist(b, w):\n  while True:\n    b = w"
    )
    write(page, "def exist(b, w):\n  return sum(count())")
    page.get_by_role("button", name="Run").click()
    page.get_by_role("button", name="Stop").click(delay=500)
    expect(page.locator("#outcome")).to_have_text("Stopped.")
    assert "Passed all" in run(page, "leetcode", RIGHT)


ASKS = """import js
def exist(board, word):
    request = js.XMLHttpRequest.new()
    request.open("GET", ADDRESS, False)
    request.send()
"""


def test_code_cannot_reach_even_the_app_s_own_host_and_runs_offline(
    app_folder, browser, monkeypatch
):
    asked = []
    monkeypatch.setattr(FileHost, "log_message", lambda host, *_: asked.append(host.path))
    with browser.new_page() as page:
        with hosting(app_folder) as address:
            page.goto(f"{address}/practice.html")
            code = ASKS.replace("ADDRESS", json.dumps(f"{address}/licences.txt?from-the-code"))
            assert "NetworkError" in run(page, "leetcode", code)
            httpx.get(f"{address}/licences.txt?from-the-test", trust_env=False)
            assert [path.partition("?")[2] for path in asked if "?" in path] == ["from-the-test"]
            page.evaluate("navigator.serviceWorker.ready")
        page.reload()
        assert "Line 6 is at fault" in run(page, "leetcode", FAULTY)


def test_the_service_has_no_workbench(server):
    assert httpx.get(f"{server}/practice", trust_env=False).status_code == 404
