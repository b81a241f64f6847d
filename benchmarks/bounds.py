"""How soon commands end after their time limit and after Ctrl-C, and a tall board's memory."""

import os
import random
import signal
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import WORDGRID, arguments, header, row, run

SECONDS = 3
chance = random.Random(1)


def letters(alphabet, count):
    return "".join(chance.choices(alphabet, k=count))


def rows(text, width):
    return "\n".join(text[at : at + width] for at in range(0, len(text), width))


HARD = f"--word {letters('ab', 1500)}"
FILES = {
    "hard.txt": rows(letters("ab", 1600), 40),
    "square.txt": rows(many := letters("etaoinshrdlu", 4_000_000), 2000),
    "tall.txt": rows(many, 1),
    "line.txt": many,
    "words.txt": rows(letters("etaoinshrdlu", 30_000_000), 10),
    "puzzle.txt": rows(letters("etaoinshrdlu", 12_000), 12),
}
LIMITED = [
    f"solve hard.txt {HARD}",
    f"find hard.txt {HARD.split()[1]}",
    f"find hard.txt {letters('ab', 60)} --all",
    "find hard.txt 900000 --walks",
    "solve square.txt",
    "score line.txt",
    f"explain hard.txt {HARD} --max-steps 500000 -o trace.html",
    "roll --size 200x200 --min-words 200000",
    f"roll --size 8x8 --dice none --word {letters('ab', 60)} --min-words 1",
    "optimize --size 5x5",
    "optimize --size 200x200 --top 1000 --checkpoint saved.json",
    f"optimize --size 8x8 --seed 1 --word {letters('ab', 60)}",
    "puzzle puzzle.txt --size 112x112 --bends",
]
UNLIMITED = ["compile words.txt -o words.wgl", "solve tall.txt", "serve --port 0"]


def overrun(line, interrupted=False):
    """The seconds for which the whole process ran, beyond those that it was given."""
    Path("saved.json").unlink(missing_ok=True)
    limit = [] if interrupted else ["--timeout", str(SECONDS)]
    start, quiet = time.monotonic(), subprocess.DEVNULL
    with subprocess.Popen(
        [*WORDGRID, *line.split(), *limit], stdout=quiet, stderr=quiet
    ) as process:
        if interrupted:
            time.sleep(SECONDS)
            process.send_signal(signal.SIGINT)
    return f"{time.monotonic() - start - SECONDS:.2f} s (exit {process.returncode})"


def main():
    arguments(__doc__, word_list=False).parse_args()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # or a background job ignores it
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in FILES.items():
            Path(name).write_text(text)
        header("command", "past its limit", "past Ctrl-C")
        for line in LIMITED + UNLIMITED:
            row(line[:50], overrun(line) if line in LIMITED else "", overrun(line, True))
        square, tall = (
            run(*WORDGRID, "solve", name, "--word", "tea", "--format", "words").megabytes
            for name in ("square.txt", "tall.txt")
        )
        header("2000×2000", "4,000,000×1", "ratio")
        row(f"{square:.0f} MB", f"{tall:.0f} MB", f"{tall / square:.1f}×")


if __name__ == "__main__":
    main()
