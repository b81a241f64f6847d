"""Every job through every front end, on a small input and a large one.

Run `make app` first. A command is timed as a whole process, and the others once they are warm.
"""

import json
import random
import re
import shutil
import subprocess
from collections.abc import Callable
from contextlib import chdir, contextmanager
from functools import partial
from http.client import HTTPConnection
from http.server import ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import NamedTuple

from app import TIMED, Host
from boards import rolled
from measure import WORDGRID, best_times, header, row, run
from playwright.sync_api import sync_playwright

import wordgrid as wg

ROUNDS = 3
CHANCE = random.Random(2027)
ORDINARY = [word for word in wg.Lexicon.builtin("everyday") if 4 <= len(word) <= 10]


class Job(NamedTuple):
    name: str
    command: str
    library: Callable[[], object] | None
    route: str | None = None
    request: dict | None = None


def saved(name, lines):
    Path(name).write_text("\n".join(lines))
    return name


def solving(side):
    letters = "".join(rolled(side * side))
    rows = [letters[at : at + side] for at in range(0, side * side, side)]
    board, file = "/".join(rows), saved(f"board{side}.txt", rows)
    size, word = f"{side}×{side}", wg.solve(board).longest
    asked = {"board": board}
    yield Job(f"solve {size}", f"solve {file}", partial(wg.solve, board), "solve", asked)
    found = partial(wg.find, board, word)
    yield Job(f"find in {size}", f"find {file} {word}", found, "find", asked | {"word": word})
    words = wg.solve(board, "everyday").words[::3][:100]
    listed = saved(f"found{side}.txt", words)
    yield Job(
        f"check {len(words)} words on {size}",
        f"check {file} {listed}",
        partial(wg.score_round, board, {"Ann": words}),
        "round",
        asked | {"players": [{"name": "Ann", "words": words}]},
    )
    yield Job(
        f"explain {size}",
        f"explain {file} --words {listed} --format json",
        None,
        "explain",
        asked | {"words": words},
    )


def scoring(count):
    boards = rolled(count)
    command = f"score {saved(f'boards{count}.txt', boards)}"
    scored = partial(wg.score_boards, boards)
    yield Job(f"score {count:,}", command, scored, "score", {"boards": boards})


def rolling(count):
    order = {"count": count, "min_words": 100, "seed": 1}
    command = f"roll --count {count} --min-words 100 --seed 1"
    yield Job(f"roll {count} to order", command, lambda: list(wg.roll(**order)), "roll", order)


def reading(count):
    text = "\n".join(f"{n}. {word}" for n, word in enumerate(CHANCE.sample(ORDINARY, count), 1))
    command = f"read {saved(f'list{count}.txt', [text])}"
    yield Job(f"read {count:,} lines", command, partial(wg.parse, text), "read", {"text": text})


def puzzles(count):
    words = CHANCE.sample(ORDINARY, count)
    yield Job(
        f"a PDF of {count} words",
        f"puzzle {saved(f'words{count}.txt', words)} --seed 1 -o sheet.pdf",
        lambda: wg.to_pdf(wg.puzzle(words, seed=1)),
        "puzzle.pdf",
        {"words": words, "seed": 1},
    )


def books(theme):
    themes = wg.builtin_themes(theme, seed=1)
    yield Job(
        f"a book of {len(themes)} themes",
        f"book --theme {theme} --seed 1 -o book.pdf",
        lambda: wg.book(themes, seed=1).to_pdf(),
        "book.pdf",
        {"theme": [theme], "seed": 1},
    )


def optimizing(side):
    command = f"optimize --size {side} --steps 50000 --seed 1"
    found = partial(wg.optimize, side, steps=50_000, seed=1)
    yield Job(f"optimize {side}×{side}, 50,000 steps", command, found)


def sites(days):
    yield Job(f"a site of {days} days", f"site site --days {days} --seed 1", None)


SIZES = {
    solving: (4, 40),
    scoring: (10, 10_000),
    rolling: (1, 500),
    reading: (20, 10_000),
    puzzles: (20, 300),
    books: ("sports", "all"),
    optimizing: (3, 6),
    sites: (7, 365),
}


def as_a_command(job):
    shutil.rmtree("site", ignore_errors=True)
    return run(*WORDGRID, *job.command.split()).seconds


@contextmanager
def service():
    command = [*WORDGRID, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])

        def post(job):
            connection, body = HTTPConnection("127.0.0.1", port), json.dumps(job.request)
            connection.request(
                "POST", f"/api/{job.route}", body, {"Content-Type": "application/json"}
            )
            reply = connection.getresponse()
            assert (reply.status, bool(reply.read())) == (200, True), job.name

        try:
            yield lambda job: best_times(partial(post, job), rounds=ROUNDS)[0]
        finally:
            server.terminate()


@contextmanager
def browser():
    host = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    Thread(target=host.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://127.0.0.1:{host.server_port}/licences.txt")
        yield lambda job: min(page.evaluate(TIMED, [job.route, job.request, ROUNDS]))


def shown(seconds):
    return "" if seconds is None else f"{float(f'{seconds * 1e3:.2g}'):,g} ms"


def main():
    header("job", "command", "library", "service", "app")
    with TemporaryDirectory() as folder, chdir(folder), service() as served, browser() as in_app:
        for job in (job for kind, sizes in SIZES.items() for size in sizes for job in kind(size)):
            times = (
                min(as_a_command(job) for _ in range(ROUNDS)),
                job.library and best_times(job.library, rounds=ROUNDS)[0],
                job.route and served(job),
                job.route and in_app(job),
            )
            row(job.name, *map(shown, times))


if __name__ == "__main__":
    main()
