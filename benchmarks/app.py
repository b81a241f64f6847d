"""The app in headless Chromium: its download, its first answer, and its speed from then on.

Run `make app` first. The server is on this machine, and compresses as GitHub Pages does.
"""

import gzip
import shutil
import time
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Thread

from boards import rolled
from measure import arguments, best_times, header, row
from playwright.sync_api import sync_playwright
from scoring import hybrid_boggle

import wordgrid as wg

APP = Path(__file__).parents[1] / "build/app"
ANSWERED = """async () => {
  while (!document.querySelector("#result:not(.stale) #words button")) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  return performance.now() / 1000;
}"""
TIMED = """async ([job, request, rounds]) => {
  window.wg ??= await (await import("./wordgrid.js")).start();
  const times = [];
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    await wg.call(job, request);
    times.push((performance.now() - began) / 1000);
  }
  return times;
}"""


@cache
def compressed(file):
    return gzip.compress(file.read_bytes(), 6)


class Host(SimpleHTTPRequestHandler):
    sent = {}  # noqa: RUF012

    def do_GET(self):
        file = APP / (self.path.lstrip("/") or "index.html")
        if not file.is_file():
            return self.send_error(404)
        self.sent[file] = len(body := compressed(file))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(file))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(body)
        return None

    def log_message(self, *arguments):
        pass


def seconds_to_an_answer(context, address):
    page = context.new_page()
    page.goto(address, wait_until="commit")
    return page, page.evaluate(ANSWERED)


def visits(chromium, address):
    """The seconds to the example's answer, and to the engine's on a first and a later visit."""
    with TemporaryDirectory() as profile:
        launch = partial(
            chromium.launch_persistent_context, executable_path=shutil.which("chromium")
        )
        with launch(profile) as context:
            page, first = seconds_to_an_answer(context, f"{address}#tiles=c,a/t,s")
            page.evaluate("navigator.serviceWorker.ready")
            page.close()
            page, later = seconds_to_an_answer(context, f"{address}#tiles=d,o/g,s")
            page.close()
            _, example = seconds_to_an_answer(context, address)
    return example, first, later


def main():
    word_file = arguments(__doc__).parse_args().words
    for file in APP.rglob("*.*"):
        compressed(file)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    Thread(target=server.serve_forever, daemon=True).start()
    address = f"http://127.0.0.1:{server.server_port}/"
    with sync_playwright() as playwright:
        times = [visits(playwright.chromium, address) for _ in range(3)]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        Host.sent.clear()
        context = browser.new_context(service_workers="block")
        page, _ = seconds_to_an_answer(context, f"{address}#tiles=c,a/t,s")
        header("what", "measured")
        row("download until the first answer", f"{sum(Host.sent.values()) / 1e6:.1f} MB")
        names = "the example's answer", "an answer, on a first visit", "on a later visit"
        for name, seconds in zip(names, zip(*times, strict=True), strict=True):
            row(name, f"{median(seconds):.2f} s")

        def timed(job, request, rounds):
            return page.evaluate(TIMED, [job, request, rounds])

        dice = rolled(10_000)
        best = timed("solve", {"board": "perslatgsineters"}, 21)
        row("the best 4×4", f"{median(best) * 1e3:.1f} ms")
        words = list(wg.Lexicon.builtin("everyday"))[::1580][:20]
        first, *later = timed("puzzle.pdf", {"words": words, "seed": 1}, 4)
        row("a PDF of 20 words: the first, and later ones", f"{first:.2f} s, {median(later):.2f} s")

        sent = "async (text) => (await wg.call('lists', {}, {file: new Blob([text])})).words"
        request = {"boards": dice, "words": page.evaluate(sent, word_file.read_text())}
        ours = min(timed("score", request, 7))
        row("dice boards a second", f"{len(dice) / ours:,.0f}")
        if find_spec("cpp_boggle"):
            time.sleep(1)
            (theirs,) = best_times(partial(hybrid_boggle(word_file), dice))
            row("the same, to hybrid-boggle's native C++", f"{theirs / ours:.1f}×")


if __name__ == "__main__":
    main()
