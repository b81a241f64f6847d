"""Whole processes: `solve` beside importing NumPy, and `score` beside the library."""

import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from boards import rolled
from measure import WORDGRID, arguments, best_times, header, row, run

import wordgrid as wg


def start_up():
    commands = [*WORDGRID, "solve", "pers/latg/sine/ters"], [sys.executable, "-c", "import numpy"]
    times = [[run(*command).seconds for command in commands] for _ in range(10)]
    ours, numpy = map(min, zip(*times, strict=True))
    header("`solve` on a 4×4", "`import numpy`", "ratio")
    row(f"{ours * 1e3:.0f} ms", f"{numpy * 1e3:.0f} ms", f"{ours / numpy:.1f}×")


def streaming(word_file, folder):
    words, compiled, board_file = wg.Lexicon.read(word_file), folder / "w.wgl", folder / "b.txt"
    words.save(compiled)
    sample = rolled(100_000)
    header("boards", "threads", "`score`", "`score_boards`", "ratio", "peak memory")
    for count, workers, rounds in [(10**6, 1, 3), (10**6, 2, 3), (10**7, 2, 1)]:
        boards = list(islice(cycle(sample), count))
        board_file.write_text("\n".join(boards) + "\n")
        command = *WORDGRID, "score", board_file, "--words", compiled, "--workers", workers
        ours = min(run(*command) for _ in range(rounds))
        (library,) = best_times(
            lambda b=boards, w=workers: wg.score_boards(b, words, workers=w), rounds=rounds
        )
        times = f"{ours.seconds:.2f} s", f"{library:.2f} s", f"{ours.seconds / library:.2f}×"
        row(f"{count:,}", workers, *times, f"{ours.megabytes:.0f} MB")


def main():
    word_file = arguments(__doc__).parse_args().words
    start_up()
    with TemporaryDirectory() as folder:
        streaming(word_file, Path(folder))


if __name__ == "__main__":
    main()
