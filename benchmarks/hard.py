"""How many hard cases are decided in time, from files of one JSON case a line.

A case has `rows`, `adjacency` (4 or 8), `words` and `expected`: a boolean for its one word, or
the list of words on the board.
"""

import gzip
import json
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from measure import arguments, header, row

import wordgrid as wg


def seconds_to_decide(case, timeout):
    preset = wg.Rules.preset("boggle" if case["adjacency"] == 8 else "orthogonal")
    rules = replace(preset, min_length=1, q_is_qu=False)
    board, words = wg.Board(case["rows"]), wg.Lexicon(case["words"])
    start = perf_counter()
    try:
        if isinstance(case["expected"], bool):
            answer = wg.find(board, *words, rules, timeout=timeout) is not None
        else:
            answer = wg.solve(board, words, rules, timeout=timeout).words
    except wg.SearchTimeout:
        return None
    if answer != case["expected"]:
        raise SystemExit(f"{case['id']}: wrong answer")
    return perf_counter() - start


def main():
    parser = arguments(__doc__, word_list=False)
    parser.add_argument("cases", type=Path, help="a .jsonl.gz file")
    parser.add_argument("--timeout", type=float, default=2)
    chosen = parser.parse_args()
    with gzip.open(chosen.cases, "rt") as lines:
        times = {c["id"]: seconds_to_decide(c, chosen.timeout) for c in map(json.loads, lines)}
    decided = {name: seconds for name, seconds in times.items() if seconds is not None}
    header("case", "time")
    for name in times.keys() - decided.keys():
        row(name, "undecided")
    for name in sorted(decided, key=decided.get, reverse=True)[:4]:
        row(name, f"{decided[name]:.2f} s")
    print(f"\n{len(decided)} of {len(times)} decided")


if __name__ == "__main__":
    main()
