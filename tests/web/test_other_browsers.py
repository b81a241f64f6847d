"""Each page, and the offline file, starts and answers in Firefox and WebKit too."""

import os
import subprocess
import time
from pathlib import Path

import pytest
from marionette_driver.marionette import Marionette
from selenium import webdriver
from selenium.webdriver.common.utils import free_port


@pytest.fixture(scope="module")
def firefox(program):
    path = program("firefox-esr", "firefox")
    driver = Marionette(bin=path, headless=True, port=free_port(), gecko_log=os.devnull)
    try:
        driver.start_session()
        yield (
            driver.navigate,
            lambda script: driver.execute_script(f"return {script}", sandbox=None),
        )
    finally:
        driver.cleanup()


@pytest.fixture(scope="module")
def webkit(program):
    driver_path, screen = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, text=True) as display:
        environment = os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(driver_path, env=environment)
        try:
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver.get, lambda script: driver.execute_script(f"return {script}")
        finally:
            display.terminate()


@pytest.fixture(params=["firefox", "webkit"])
def other(request):
    go, run = request.getfixturevalue(request.param)

    def shows(part, text):
        script = (
            f"document.querySelector('main:not(:has(#result.stale)) {part}')?.textContent ?? ''"
        )
        for _ in range(2400):
            if text in run(script):
                return True
            time.sleep(0.05)
        return False

    return go, run, shows


@pytest.mark.parametrize(
    ("link", "part", "first", "box", "text", "second"),
    [
        ("/#board=ca/ts", "#longest", "acts", "board", "do/gx", "dog"),
        ("/learn#words=oath", "#tally", "of 1", "words", "eat", "of 2"),
        ("/puzzle#words=cat,dog", "#summary", "2 words", "words", "emu", "3 words"),
    ],
)
def test_a_page_answers_and_goes_back(other, server, link, part, first, box, text, second):
    go, run, shows = other
    go(server + link)
    assert shows(part, first)
    typed = "new InputEvent('input', {bubbles: true, inputType: 'insertFromPaste'})"
    run(f"Object.assign(question.elements.{box}, {{value: '{text}'}}).dispatchEvent({typed})")
    assert shows(part, second)
    run("history.back()")
    assert shows(part, first)


def test_the_offline_file_steps(other, wordgrid):
    go, run, shows = other
    wordgrid("explain", "ca/st", "--word", "cat", "-o", "trace.html")
    go(Path("trace.html").resolve().as_uri())
    assert shows("#position", "1 of")
    run("document.getElementById('next-found').click()")
    assert shows("#what", "Found “cat”")


def test_a_learner_s_run_opens(other, wordgrid):
    go, _, shows = other
    Path("mine.py").write_text("def exist(board, word):\n    return board[9]")
    wordgrid("explain", "ca/st", "--word", "cat", "--code", "mine.py", "-o", "run.html")
    go(Path("run.html").resolve().as_uri())
    assert shows("#what", "IndexError")


def test_a_game_can_be_played(other, server):
    go, run, shows = other
    go(f"{server}/play#game=boggle&time=0&board=ca/ts")
    assert shows("#invited", "Boggle")
    run("accept.click(), typed.value = 'cats', typing.requestSubmit()")
    assert shows("#found", "cats")


def test_the_app_starts_its_engine_and_answers(other, app):
    go, run, shows = other
    go(f"{app}/#tiles=c,a/t,s")
    assert shows("#longest", "acts")
    go(f"{app}/puzzle.html#entries=cat%0Adog")
    assert shows("#summary", "2 words")
    assert run("document.querySelectorAll('#pages img').length") == 2
