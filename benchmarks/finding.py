"""Everyday `find` beside plain recursive Python, lines beside ahocorasick-rs, and large sweeps."""

import random
import sys
from functools import partial
from string import ascii_lowercase

from ahocorasick_rs import AhoCorasick
from boards import rolled
from measure import best_times, header, row, run

import wordgrid as wg


def recursive_find(rows, word):
    def spells(r, c, at):
        if not (0 <= r < 4 and 0 <= c < 4) or rows[r][c] != word[at]:
            return False
        if at + 1 == len(word):
            return True
        rows[r][c] = "#"
        found = any(spells(r + dr, c + dc, at + 1) for dr in (-1, 0, 1) for dc in (-1, 0, 1))
        rows[r][c] = word[at]
        return found

    for r in range(4):
        for c in range(4):
            if spells(r, c, 0):
                return True
    return False


def everyday():
    words, chance = wg.Lexicon.builtin("common"), random.Random(1)
    boards = [wg.Board.parse(text) for text in rolled(200) if "q" not in text]
    strangers = list(words)
    queries = {
        "present": [(b, word) for b in boards for word in wg.solve(b, words).words[::5]],
        "absent": [(b, word) for b in boards for word in chance.sample(strangers, 20)],
    }
    header("word", "`find`", "recursive Python", "ratio")
    for kind, pairs in queries.items():
        plain = [([list(cells) for cells in board.rows], word) for board, word in pairs]
        jobs = (
            lambda pairs=pairs: [wg.find(board, word) is not None for board, word in pairs],
            lambda plain=plain: [recursive_find(rows, word) for rows, word in plain],
        )
        if jobs[0]() != jobs[1]():
            raise SystemExit("the two searches disagree")
        ours, theirs = (seconds / len(pairs) * 1e6 for seconds in best_times(*jobs))
        row(kind, f"{ours:.1f} µs", f"{theirs:.1f} µs", f"{ours / theirs:.2f}×")


def straight_lines(side=500, count=10_000):
    chance = random.Random(2)
    rows = ["".join(chance.choices(ascii_lowercase, k=side)) for _ in range(side)]
    lines = {}
    for r in range(side):
        for c in range(side):
            for key in ("row", r), ("column", c), ("down", r - c), ("up", r + c):
                lines.setdefault(key, []).append(rows[r][c])
    texts = ["".join(line)[::way] for line in lines.values() for way in (1, -1)]
    planted = [text for text in texts if len(text) > 100]
    lists = {
        "common words": chance.sample(list(wg.Lexicon.builtin("common")), count),
        "all on the board": [
            chance.choice(planted)[chance.randrange(80) :][: chance.randint(5, 12)]
            for _ in range(count)
        ],
    }

    def peer(words):
        automaton = AhoCorasick(words)
        return [automaton.find_matches_as_indexes(text, overlapping=True) for text in texts]

    header("10,000 words", "`solve`", "ahocorasick-rs alone", "ratio")
    board = wg.Board(rows)
    for kind, words in lists.items():
        # A new lexicon each time, since one keeps its automaton.
        lexicons = [wg.Lexicon(words) for _ in range(5)]
        ours, theirs = best_times(
            lambda fresh=lexicons: wg.solve(board, fresh.pop(), "lines"), partial(peer, words)
        )
        row(kind, f"{ours * 1e3:.0f} ms", f"{theirs * 1e3:.0f} ms", f"{ours / theirs:.2f}×")


SWEEP = """
import random, sys, wordgrid
side, chance = int(sys.argv[1]), random.Random(3)
letters = "".join(wordgrid.Lexicon.builtin("common"))
wordgrid.solve(["".join(chance.choices(letters, k=side)) for _ in range(side)])
"""


def large_sweeps():
    header("board", "whole process", "per cell", "peak memory")
    for side in 250, 500, 1000:
        seconds, megabytes = run(sys.executable, "-c", SWEEP, side)
        per_cell = f"{seconds / side**2 * 1e6:.1f} µs"
        row(f"{side}×{side}", f"{seconds:.1f} s", per_cell, f"{megabytes:.0f} MB")


if __name__ == "__main__":
    everyday()
    straight_lines()
    large_sweeps()
