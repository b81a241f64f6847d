"""The reader: a dictionary and boards beside another build, and time against the size of input."""

import subprocess
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from boards import rolled
from measure import arguments, best_times, header, row

import wordgrid as wg

LOAD = """
import sys, time, wordgrid as wg
wg.Lexicon
start = time.perf_counter()
wg.Lexicon.read(sys.argv[1])
print(time.perf_counter() - start)
"""
REPEATED = {
    "numbered list": "12. some words\n",
    "table": 'apple,"A red, round fruit",12\n',
    "headings": "Some Words\n\nrake\nseed\n\n",
    "Python list": "words = ['rake', 'seed']\n",
    "spaced rows": "a b c d e f g h\n",
    "packed rows apart": "abcd\nefg\n\n",
    "spaces": " ",
    "open quotes and brackets": "“a ( ‘b [",
    "digits": "1.",
    "flags and marks": "\U0001f1e6\u0301",
}


def beside(other, word_files, folder):
    pythons = sys.executable, other
    header("job", "this build", "the other", "ratio")

    def report(job, ours, theirs):
        row(job, f"{ours * 1e3:,.0f} ms", f"{theirs * 1e3:,.0f} ms", f"{ours / theirs:.2f}×")

    for file in word_files:
        times = [
            [float(subprocess.check_output([python, "-c", LOAD, file])) for python in pythons]
            for _ in range(7)
        ]
        report(f"load {file.name}", *map(min, zip(*times, strict=True)))
    boards = rolled(300_000)
    spaced = ["/".join(" ".join(b[at : at + 4]) for at in range(0, 16, 4)) for b in boards[:30_000]]
    for name, lines in ("packed", boards), ("spaced", spaced):
        (folder / name).write_text("\n".join(lines))
        command = "-m", "wordgrid", "score", folder / name, "--workers", "1"
        jobs = (partial(subprocess.check_output, [python, *command]) for python in pythons)
        report(f"`score` {len(lines):,} {name} boards", *best_times(*jobs))


def growth():
    def read(text):
        with suppress(wg.InputError):
            wg.parse(text)

    header("text", "100 kB", "1 MB", "ratio")
    for name, piece in REPEATED.items():
        texts = ("a" + piece * (size // len(piece)) + "a" for size in (10**5, 10**6))
        small, large = best_times(*(partial(read, text) for text in texts), rounds=2)
        row(name, f"{small * 1e3:,.0f} ms", f"{large * 1e3:,.0f} ms", f"{large / small:.1f}×")


def main():
    parser = arguments(__doc__, word_list=False)
    parser.add_argument("lists", type=Path, nargs="*", help="dictionaries to load")
    parser.add_argument("--other", help="the Python of another build of wordgrid")
    chosen = parser.parse_args()
    if chosen.other:
        with TemporaryDirectory() as folder:
            beside(chosen.other, chosen.lists, Path(folder))
    growth()


if __name__ == "__main__":
    main()
