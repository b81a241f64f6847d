"""Games with values and wildcards, beside a plain `solve` and beside a peer.

The peer is pettarin/elzzur's search, if `elzzur` can be imported. Both must give the same points.
"""

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from measure import arguments, best_times, header, row

import wordgrid as wg


def solve_all(boards, words, rules):
    return [wg.solve(board, words, rules).score for board in boards]


def solve_afresh(boards, words, rules):
    """From parsed boards, as the peer does, but with nothing kept from an earlier search."""
    for board in boards:
        board._searchable = None, None
    return solve_all(boards, words, rules)


def elzzur(boards, word_file, folder):
    from elzzur.board import Board
    from elzzur.mtdictionary import MTDictionary
    from elzzur.solver import Solver

    words, solvers = MTDictionary(str(word_file), ignore_case=True), []
    for board in boards:
        rows = (" ".join(t[0].upper() + t[2:] for t in row) for row in wg.Board.parse(board).rows)
        (folder / "board").write_text("\n".join(rows))
        theirs = Board("en")
        theirs.read_board_file(str(folder / "board"))
        solvers.append(Solver(theirs, words))
    return lambda: [sum(points for _, points, _ in solver.solve()) for solver in solvers]


def ruzzle(word_file, words):
    rolled = list(wg.roll(200, words, "ruzzle", seed=1))
    valued, plain = list(map(str, rolled)), [str(b.map(lambda tile: tile[0])) for b in rolled]
    by_length = wg.Rules("plain", min_length=2)
    ours, base = best_times(
        partial(solve_all, valued, words, "ruzzle"), partial(solve_all, plain, words, by_length)
    )
    header("Ruzzle 4×4", "the same letters, plain", "ratio")
    row(f"{ours / 200 * 1e6:.0f} µs", f"{base / 200 * 1e6:.0f} µs", f"{ours / base:.2f}×")
    if find_spec("elzzur"):
        with TemporaryDirectory() as folder:
            peer = elzzur(valued[:10], word_file, Path(folder))
        same = partial(solve_afresh, rolled[:10], words, "ruzzle")
        if peer() != same():
            raise SystemExit(f"elzzur gives other scores: {peer()} against {same()}")
        ours, theirs = best_times(same, peer, rounds=3)
        header("Ruzzle 4×4", "elzzur", "ratio")
        row(f"{ours / 10 * 1e6:.0f} µs", f"{theirs / 10 * 1e3:.0f} ms", f"{theirs / ours:,.0f}×")


def wildcards(words):
    header("5×5 with two wildcards in the middle", "median of 21 boards", "slowest")
    for rules in "word-hunt", "ruzzle":
        times = []
        for board in wg.roll(21, words, rules, size=5, seed=2):
            rows = list(map(list, board.rows))
            rows[2][2] = rows[2][1] = "?"
            times += best_times(partial(wg.solve, rows, words, rules), rounds=3)
        row(rules, f"{sorted(times)[10] * 1e3:.0f} ms", f"{max(times) * 1e3:.0f} ms")


def one_letter():
    header("one letter, with Ruzzle's six bonuses", "words", "slowest of 5 boards")
    for side, longest in (4, 16), (5, 25), (6, 36), (12, 40):
        words, times = wg.Lexicon("a" * n for n in range(2, longest + 1)), []
        for board in wg.roll(5, words, "ruzzle", size=side, seed=3):
            start = perf_counter()
            try:
                wg.solve(board, words, "ruzzle", timeout=10)
                times.append(perf_counter() - start)
            except wg.SearchTimeout:
                pass
        undecided = f"; {5 - len(times)} undecided in 10 s" * (len(times) < 5)
        row(
            f"{side}×{side}", f"2 to {longest} letters", f"{max(times, default=0):.2f} s{undecided}"
        )


def main():
    word_file = arguments(__doc__).parse_args().words
    words = wg.Lexicon.read(word_file)
    ruzzle(word_file, words)
    wildcards(words)
    one_letter()


if __name__ == "__main__":
    main()
