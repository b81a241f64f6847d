"""The service on loopback: its scoring rate, a crowd of clients, and the visualizer's redraws."""

import json
import random
import re
import shutil
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from itertools import product
from pathlib import Path
from time import monotonic, sleep
from urllib.parse import urlencode

from boards import rolled
from measure import WORDGRID, arguments, best_times, header, row
from playwright.sync_api import sync_playwright

import wordgrid as wg


def post(connection, path, body):
    connection.request("POST", f"/api/{path}", body, {"Content-Type": "application/json"})
    reply = connection.getresponse()
    return reply.status, json.loads(reply.read())


def scoring_rate(port, words):
    boards = rolled(200_000)

    def send(share):
        connection = HTTPConnection("127.0.0.1", port)
        return [post(connection, "score", body)[1]["scores"] for body in share]

    def from_clients(count, bodies):
        with ThreadPoolExecutor(count) as pool:
            list(pool.map(send, [bodies[first::count] for first in range(count)]))

    header("boards a request", "clients and threads", "`/api/score`", "`score_boards`", "ratio")
    for size, (clients, threads) in product([1000, 10_000], [(1, 1), (4, 2)]):
        starts = range(0, len(boards), size)
        bodies = [json.dumps({"boards": boards[at : at + size]}) for at in starts]
        ours, library = best_times(
            partial(from_clients, clients, bodies),
            partial(wg.score_boards, boards, words, workers=threads),
        )
        rates = (f"{len(boards) / seconds:,.0f}" for seconds in (ours, library))
        row(f"{size:,}", f"{clients} and {threads}", *rates, f"{library / ours:.2f}×")


def crowd(port, words, pid, clients=64, seconds=30):
    boards, cases = rolled(5000), []
    for at in range(0, len(boards), 100):
        board, batch = boards[at], boards[at : at + 100]
        solution = wg.solve(board, words)
        word = solution.longest or "none"
        match = wg.find(board, word)
        cases += [
            ("solve", {"board": board}, solution.to_json()),
            ("find", {"board": board, "word": word}, {"match": match and match.to_json()}),
            ("score", {"boards": batch}, {"scores": wg.score_boards(batch, words).tolist()}),
        ]
    end = monotonic() + seconds

    def client(seed):
        chance, connection, tally = (
            random.Random(seed),
            HTTPConnection("127.0.0.1", port),
            Counter(),
        )
        while monotonic() < end:
            path, body, expected = chance.choice(cases)
            status, reply = post(connection, path, json.dumps(body))
            reply.pop("written", None)  # which only the service gives
            for match in reply.get("words", ()):
                match.pop("rare", None)
            tally["right" if reply == expected else "busy" if status == 503 else "wrong"] += 1
        return tally

    with ThreadPoolExecutor(clients) as pool:
        tallies, memory = pool.map(client, range(clients)), []
        for _ in range(3):
            sleep(seconds / 3)
            status = Path(f"/proc/{pid}/status").read_text()
            memory.append(int(re.search(r"VmRSS:\s*(\d+)", status)[1]) // 1000)
        total = sum(tallies, Counter())
    header("right replies", "503", "wrong or other", "MB at 10, 20 and 30 s")
    row(f"{total['right']:,}", total["busy"], total["wrong"], ", ".join(map(str, memory)))


SCRUB = """async () => {
  const [scrub, times] = [document.getElementById("scrub"), []];
  for (let turn = 1; turn <= 200; turn++) {
    await new Promise(requestAnimationFrame);
    const start = performance.now();
    scrub.value = (turn * 7919) % scrub.max;
    scrub.dispatchEvent(new Event("input"));
    await new Promise((resolve) => setTimeout(resolve));  // runs once the frame is painted
    times.push(performance.now() - start);
  }
  return [Number(scrub.max), times.sort((a, b) => a - b)];
}"""


def scrubbing(port, words):
    board = "ligdr/manes/ietil/dsrac/sepes"
    found = wg.solve(board, words).words
    questions = {
        "1,000 words": {"board": board, "words": ",".join(found[::2][:1000])},
        "one word, 120 deep": {"board": "/".join(["a" * 12] * 12), "words": "a" * 120 + "b"},
    }
    header("trace", "steps", "median redraw", "99th percentile", "slowest")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, question in questions.items():
            page = browser.new_page(viewport={"width": 1440, "height": 900})
            page.goto(f"http://127.0.0.1:{port}/learn#{urlencode(question)}&neighbours=8")
            page.wait_for_selector("#result[aria-busy=false]")
            steps, times = page.evaluate(SCRUB)
            row(name, f"{steps:,}", *(f"{times[at]:.0f} ms" for at in (99, 197, 199)))


def main():
    word_file = arguments(__doc__).parse_args().words
    words = wg.Lexicon.read(word_file)
    command = [*WORDGRID, "serve", "--port", "0", "--words", word_file]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])
            scoring_rate(port, words)
            crowd(port, words, server.pid)
            scrubbing(port, words)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
