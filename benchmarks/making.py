"""Rolling to order, the time to the best known boards, and a Dask cluster beside threads."""

import json
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from boards import rolled
from measure import WORDGRID, arguments, best_times, header, row, run

import wordgrid as wg

BEST_KNOWN = {"3x3": 545, "3x4": 1651, "4x4": 3625}  # with ENABLE2K


def rolling(words):
    orders = {
        "1,000 boards of 100–150 words": {"count": 1000, "min_words": 100, "max_words": 150},
        "one of 400–450 words, no dead tile": {
            "min_words": 400,
            "max_words": 450,
            "no_dead_tiles": True,
        },
    }
    header("order", "median of 10 seeds", "slowest")
    for name, order in orders.items():
        times = []
        for seed in range(10):
            start = perf_counter()
            list(wg.roll(words=words, seed=seed, **order))
            times.append(perf_counter() - start)
        row(name, f"{median(times):.3f} s", f"{max(times):.3f} s")


def a_year_of_puzzles():
    order = "--rules squaredle --count 365 --min-words 30 --max-words 60 --no-dead-tiles --answers"
    command = *WORDGRID, "roll", *order.split(), "--format", "json", "--seed"
    times = [run(*command, seed).seconds for seed in range(10)]
    row(
        "365 clean Squaredle boards with answers, as a whole process",
        f"{median(times):.2f} s",
        f"{max(times):.2f} s",
    )


def a_site():
    from wordfreq import zipf_frequency

    with TemporaryDirectory() as folder:
        for seed in range(10):
            run(*WORDGRID, "site", f"{folder}/{seed}", "--seed", seed)
        files = Path(folder).glob("*/days/*.json")
        boards = [wg.Board(json.loads(file.read_text())["board"]) for file in files]
        page = [*Path(folder).glob("0/static/*"), *Path(folder).glob("0/*.*")]
        size = sum(file.stat().st_size for file in [*page, next(Path(folder).glob("0/days/*"))])
    words = [word for board in boards for word in wg.solve(board, "everyday", "squaredle").words]
    rare = sum(zipf_frequency(word, "en") < 2 for word in words) / len(words)
    header("a site's files, with one day", "required words below 2 on the Zipf scale")
    row(f"{size / 1000:.0f} kB", f"{rare:.1%}")


def optimizing(words, targets, seeds, goal="score", timeout=300):
    header("size", "target", "seeds that reach it", "median", "slowest")
    for size, target in targets.items():
        times, reached = [], 0
        for seed in range(1, seeds + 1):
            start = perf_counter()
            found = wg.optimize(size, words, goal=goal, seed=seed, target=target, timeout=timeout)
            times.append(perf_counter() - start)
            reached += found.ending == "target"
        seconds = f"{median(times):.2f} s", f"{max(times):.2f} s"
        row(size, f"{target:,}", f"{reached} of {seeds}", *seconds)


def clustering(words, count=10_000_000):
    from distributed import LocalCluster

    boards = list(islice(cycle(rolled(100_000)), count))
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        threads, dask = best_times(
            lambda: wg.score_boards(boards, words, workers=2),
            lambda: wg.score_boards(boards, words, scheduler=cluster.scheduler_address),
            rounds=1,
        )
    header("boards", "two threads", "two Dask workers", "ratio")
    row(f"{count:,}", f"{count / threads:,.0f}", f"{count / dask:,.0f}", f"{threads / dask:.2f}×")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--five", type=int, metavar="SCORE", help="only the time to this on 5×5")
    parser.add_argument("--for", dest="goal", choices=["score", "words"], default="score")
    parser.add_argument("--rolling", action="store_true", help="only the orders for roll")
    chosen = parser.parse_args()
    words = wg.Lexicon.read(chosen.words)
    if chosen.five:
        optimizing(words, {"5x5": chosen.five}, 20, chosen.goal, timeout=80)
        return
    rolling(words)
    a_year_of_puzzles()
    a_site()
    if chosen.rolling:
        return
    optimizing(words, BEST_KNOWN, 20)
    clustering(words)


if __name__ == "__main__":
    main()
