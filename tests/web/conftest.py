import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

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


@pytest.fixture(scope="session")
def app_folder(pytestconfig):
    folder = pytestconfig.rootpath / "build/app"
    assert (folder / "keeper.js").exists(), "run make app first"
    return folder


class FileHost(SimpleHTTPRequestHandler):
    """A plain host of files, which serves play.html as play too."""

    def translate_path(self, path):
        file = super().translate_path(path)
        return f"{file}.html" if Path(f"{file}.html").exists() else file

    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(folder):
    """The address of a folder, which is not at the root of its host."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(FileHost, directory=folder.parent)) as host:
        Thread(target=host.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{folder.name}"
        finally:
            host.shutdown()


@pytest.fixture(scope="session")
def app(app_folder):
    with hosting(app_folder) as address:
        yield address


@pytest.fixture
def home(request):
    """Where the pages under test are: in the app, or in the service."""
    is_the_app = request.config.getoption("--app") or "app" in request.fixturenames
    return request.getfixturevalue("app" if is_the_app else "server")


@pytest.fixture
def at_home(home):
    """Has a page take an address that begins with a slash to be within the `home`."""

    def settle(page):
        goto = page.goto
        page.goto = lambda address, **options: goto(re.sub("^/", f"{home}/", address), **options)
        page.set_default_timeout(PATIENCE)
        return page

    return settle


@pytest.fixture
def page(browser, home, at_home):
    """A page that fails its test on any console error, or any request to another host.

    The browser logs each refusal, at times after the test's last step. So a test that causes one
    adds its status to `forgiven`.
    """
    page = at_home(browser.new_page())
    page.faults = faults = []
    page.forgiven = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    local = home, "file:", "data:", "blob:"
    page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
    yield page
    page.close()
    for status in page.forgiven:
        faults = [fault for fault in faults if status not in fault]
    assert faults == []
