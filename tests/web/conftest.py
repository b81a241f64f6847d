import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE = int(os.environ.get("WORDGRID_TEST_PATIENCE", 60)) * 1000  # only a failing test waits
expect.set_options(timeout=PATIENCE)


@contextmanager
def serving(*options):
    """A real `wordgrid serve`, and its address. It must stop when asked, and never complain."""
    command = [sys.executable, "-m", "wordgrid", "serve", "--port", "0", "--words", "common"]
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen([*command, *options], stderr=subprocess.PIPE, text=True) as process,
    ):
        port = re.search(r"http://.+(:\d+)/", process.stderr.readline())[1]
        process.address = f"http://127.0.0.1{port}"
        # Read all along, since a server whose complaints filled the pipe would stop answering.
        complaints = reader.submit(process.stderr.read)
        try:
            yield process
        finally:
            process.terminate()
        assert re.sub("A phone on the same network .*\n", "", complaints.result()) == ""


@pytest.fixture(scope="session")
def server():
    with serving("--workers", "2") as process:
        yield process.address


@pytest.fixture
def own_server():
    with ExitStack() as stack:
        yield lambda *options: stack.enter_context(serving(*options))


@pytest.fixture(scope="module")
def browser(program):
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    """A page that fails its test on any console error, or any request to another host."""
    page = browser.new_page(base_url=server)
    page.set_default_timeout(PATIENCE)
    page.faults = faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    local = server, "file:", "data:", "blob:"
    page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    yield page
    page.close()
    assert faults == []
