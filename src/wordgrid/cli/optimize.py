"""wordgrid optimize"""

from pathlib import Path
from time import monotonic
from typing import Any

import click

import wordgrid as wg
from wordgrid.cli import inputs, options
from wordgrid.cli.output import Exit, emit_json, emit_table, progress, show
from wordgrid.errors import plural
from wordgrid.make.optimizing import Optimum, optimize

ENDINGS = {
    "target": "reached the target",
    "steps": "took all its steps",
    "time": "reached the time limit",
    "interrupt": "was interrupted",
}


@click.command("optimize")
@options.size("the game's own")
@options.shape
@click.option(
    "--for", "goal", type=click.Choice(["score", "words"]), default="score", show_default=True,
    help="What to make as high as possible.",
)  # fmt: skip
@options.seed()
@click.option("--target", metavar="N", type=int, help="Stop at this score, or this many words.")
@click.option("--steps", metavar="N", type=int, help="Stop after trying this many boards.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=float,
    help="Stop after this long.  [default: 60, or no limit with --steps]",
)
@click.option("--top", metavar="N", type=int, default=10, help="Boards to keep.  [default: 10]")
@click.option("--checkpoint", type=options.FILE, help="Save progress here, and resume from it.")
@options.words()
@options.rules()
@options.format("table", "json")
@options.workers
@options.scheduler
@options.encoding
def command(
    shape: str | None,
    goal: str,
    steps: int | None,
    timeout: float | None,
    checkpoint: Path | None,
    words: str | None,
    word: tuple[str, ...],
    rules: wg.Rules,
    format: str,
    encoding: str,
    **as_in_the_library: Any,
) -> Exit:
    """Search for the highest-scoring board.

    It prints the best boards so far when it reaches a limit, and at Ctrl-C.
    """
    chosen, start = inputs.words_from(words, word, encoding), monotonic()
    if timeout is None and steps is None:
        timeout = 60
    with progress(steps or timeout) as report:

        def on_progress(tried: int, best: int) -> None:
            done = tried if steps else monotonic() - start
            report(done, f"best {best:,} of {plural(tried, 'board')}")

        found = optimize(
            words=chosen.lexicon,
            rules=rules,
            shape=inputs.shape_from(shape, encoding),
            goal=goal,
            steps=steps,
            timeout=timeout,
            checkpoint=checkpoint,
            on_progress=on_progress,
            **as_in_the_library,
        )
    solutions = [wg.solve(board, chosen.lexicon, rules) for board, _ in found.top]
    if format == "json":
        top = [
            {"board": s.board.rows, "score": s.score, "words": len(s.matches)} for s in solutions
        ]
        search = {"for": goal, "seed": found.seed, "steps": found.steps, "ending": found.ending}
        emit_json(top[0] | {"rules": rules.name} | search | {"top": top})
    else:
        _show(found, solutions, str(chosen))
    return Exit.INTERRUPTED if found.ending == "interrupt" else Exit.DONE


def _show(found: Optimum, solutions: list[wg.Solution], source: str) -> None:
    from wordgrid.render.terminal import board_view, describe, totals

    best = solutions[0]
    search = f"{ENDINGS[found.ending]} after {plural(found.steps, 'board')}, with seed {found.seed}"
    facts = {"Rules": describe(best.rules, best.board), "List": source, "Search": search}
    show(board_view(best.board, totals(best), facts))
    show("")
    pairs = zip(found.top, solutions, strict=True)
    rows = [(f"{s.score:,}", f"{len(s.matches):,}", str(leader.board)) for leader, s in pairs]
    emit_table([("points", "words", "board"), *rows])
