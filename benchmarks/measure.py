"""What the benchmarks share: the word list to use, timing, and a table of results."""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

WORDGRID = [sys.executable, "-m", "wordgrid"]


def arguments(description, word_list=True):
    parser = argparse.ArgumentParser(description=description)
    if word_list:
        parser.add_argument("words", type=Path, help="the word list; the docs use ENABLE2K")
    return parser


def best_times(*jobs, rounds=5):
    """Each job's least time in seconds. They take turns, so that noise falls on all alike."""
    times = [[] for _ in jobs]
    for _ in range(rounds):
        for job, taken in zip(jobs, times, strict=True):
            start = perf_counter()
            job()
            taken.append(perf_counter() - start)
    return [min(taken) for taken in times]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    processor_seconds: float


# On Linux a child's peak memory starts from its parent's, so a small process starts the command.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, usage.ru_maxrss, sum(usage[:2]), file=sys.stderr)
sys.exit(status != 0)
"""


def run(*command, output=os.devnull):
    """The time and peak memory of a whole process."""
    with Path(output).open("wb") as sink:
        launcher = [sys.executable, "-c", _LAUNCHER, *map(str, command)]
        done = subprocess.run(launcher, stdout=sink, stderr=subprocess.PIPE, check=True)
    seconds, peak, processor = map(float, done.stderr.split()[-3:])
    return Run(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), processor)


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names):
    print()
    row(*names)
    row(*["---"] * len(names))
