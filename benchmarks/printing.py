"""Puzzles, books and sites beside another build of wordgrid, in processor time.

The two take turns, each in fresh processes.
"""

import json
import random
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from measure import arguments, header, row, run

import wordgrid as wg


def sample(words, count, seed, lengths=range(4, 11)):
    return random.Random(seed).sample([word for word in words if len(word) in lengths], count)


def puzzle_times(words):
    """In this process, for each puzzle."""
    short = sample(words, 270, 1) + sample(words, 30, 1, [2])
    orders = {
        "20 words": [(sample(words, 20, seed), None) for seed in range(30)],
        "300 words": [(sample(words, 300, seed), None) for seed in range(3)],
        "refusing 75 words in 20×20": [(sample(words, 75, 1), 20)],
        "300 words, of which 30 have two letters": [(short, None)],
    }
    wg.puzzle(["cat", "dog"])
    times = {}
    for name, lists in orders.items():
        start = process_time()
        for listed, size in lists:
            with suppress(wg.InputError):
                wg.puzzle(listed, size, seed=1, timeout=None)
        times[name] = (process_time() - start) / len(lists)
    return times


def commands(words, folder):
    listed = {}
    ordinary = [word for word in words if 4 <= len(word) <= 10]
    for count in 100, 1000:
        table = folder / f"{count}.csv"
        rows = (
            f"Theme {n},{w}\n" for n in range(count) for w in random.Random(n).sample(ordinary, 20)
        )
        table.write_text("".join(rows))
        listed[f"a book of {count:,} puzzles"] = "book", table, "-o", folder / "book.pdf"
    for days in 365, 3650:
        listed[f"a site of {days:,} days"] = "site", folder / "site", "--days", days
    return listed


def main():
    parser = arguments(__doc__)
    parser.add_argument("--other", help="the Python of the other build")
    chosen = parser.parse_args()
    words = list(wg.Lexicon.read(chosen.words))
    if chosen.other is None:
        print(json.dumps(puzzle_times(words)))
        return
    pythons = sys.executable, chosen.other
    header("puzzle", "this build", "the other", "times as fast")
    ours, theirs = (
        json.loads(subprocess.check_output([python, __file__, chosen.words])) for python in pythons
    )
    for name, seconds in ours.items():
        times = (f"{each * 1e3:,.1f} ms" for each in (seconds, theirs[name]))
        row(name, *times, f"{theirs[name] / seconds:.1f}")
    header("command", "this build", "the other", "times as fast", "peak memory", "the other's")
    with TemporaryDirectory() as folder:
        for name, command in commands(words, Path(folder)).items():
            runs = []
            for python in pythons:
                shutil.rmtree(Path(folder, "site"), ignore_errors=True)
                runs.append(run(python, "-m", "wordgrid", *command, "--seed", 1))
            ratio = runs[1].processor_seconds / runs[0].processor_seconds
            times = (f"{each.processor_seconds:.2f} s" for each in runs)
            row(name, *times, f"{ratio:.1f}", *(f"{each.megabytes:.0f} MB" for each in runs))


if __name__ == "__main__":
    main()
