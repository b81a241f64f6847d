"""Plain boards and dictionaries, beside another build of wordgrid, such as the last release.

The two take turns, each in fresh processes, and the best time of each is kept.
"""

import json
import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from boards import rolled, uniform, workloads
from measure import arguments, best_times, header, row

import wordgrid as wg

ROUNDS = 3


def jobs(word_file, dictionaries):
    words, chance = wg.Lexicon.read(word_file), random.Random(1)
    listed = {f"load {file.name}": partial(wg.Lexicon.read, file) for file in dictionaries}
    for kind, boards in workloads().items():
        listed[f"`score_boards`, {kind}"] = partial(wg.score_boards, boards, words, workers=1)
    dice = rolled(2000)
    parsed = list(map(wg.Board.parse, dice))
    letters = "".join(rolled(4000))
    large = wg.Board([letters[at : at + 250] for at in range(0, 250 * 250, 250)])
    texts = uniform(5000)
    hidden = chance.sample(list(words), 10_000)
    return listed | {
        "`solve`, dice 4×4": lambda: [wg.solve(board, words) for board in dice],
        "`solve`, the best 4×4": lambda: [wg.solve("perslatgsineters", words) for _ in range(100)],
        "`solve`, 250×250": partial(wg.solve, large, words),
        "`solve`, 250×250 lines": partial(wg.solve, large, hidden, "lines"),
        "`find`": lambda: [wg.find(b, w) for w in ("tea", "stone", "quiz") * 5 for b in parsed],
        "`find`, new boards": lambda: [wg.find(board, "tea") for board in texts],
        "`roll`": lambda: list(wg.roll(1000, words, min_words=100, seed=1, workers=1)),
        "`optimize`": partial(wg.optimize, 4, words, seed=1, steps=20_000, workers=1),
    }


def commands(python, folder):
    command = python, "-m", "wordgrid", "score", "--workers", "1"
    return {
        f"`score`, {file.name} boards": partial(subprocess.check_output, [*command, file])
        for file in sorted(folder.iterdir())
    }


def main():
    parser = arguments(__doc__)
    parser.add_argument("dictionaries", type=Path, nargs="*", help="more lists to load")
    parser.add_argument("--other", help="the Python of the other build")
    chosen = parser.parse_args()
    lists = [chosen.words, *chosen.dictionaries]
    if chosen.other is None:
        listed = jobs(chosen.words, lists)
        print(json.dumps(dict(zip(listed, best_times(*listed.values(), rounds=2), strict=True))))
        return
    best = {sys.executable: {}, chosen.other: {}}
    with TemporaryDirectory() as folder:
        boards = rolled(300_000)
        spaced = ["/".join(" ".join(b[at : at + 4]) for at in range(0, 16, 4)) for b in boards]
        Path(folder, "packed").write_text("\n".join(boards))
        Path(folder, "spaced").write_text("\n".join(spaced[:30_000]))
        for _ in range(ROUNDS):
            for python, times in best.items():
                taken = json.loads(subprocess.check_output([python, __file__, *lists]))
                whole = commands(python, Path(folder))
                taken |= zip(whole, best_times(*whole.values(), rounds=1), strict=True)
                times |= {job: min(time, times.get(job, time)) for job, time in taken.items()}
    header("job", "this build", "the other", "ratio")
    ours, theirs = best.values()
    for job, time in ours.items():
        row(
            job,
            f"{time * 1e3:,.0f} ms",
            f"{theirs[job] * 1e3:,.0f} ms",
            f"{time / theirs[job]:.2f}×",
        )


if __name__ == "__main__":
    main()
