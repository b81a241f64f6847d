"""wordgrid optimize"""

from dataclasses import replace
from time import monotonic

import click

import wordgrid as wg
from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import Exit, emit_json, emit_table, progress, show, tell
from wordgrid.errors import ClusterLost, plural
from wordgrid.make.optimize.optimizing import OptimizeOrder, Optimum, optimize_to_order

ENDINGS = {
    "target": "reached the target",
    "steps": "took all its steps",
    "time": "reached the time limit",
    "interrupt": "was interrupted",
    "cluster lost": "lost its cluster",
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
@options.inputs()
@options.filling(OptimizeOrder, "order")
def command(
    order: OptimizeOrder,
    shape: str | None,
    words: str | None,
    word: tuple[str, ...],
    rules: wg.Rules,
    format: str,
    inputs: Inputs,
) -> Exit:
    """Search for the highest-scoring board.

    It prints the best boards so far when it reaches a limit, and at Ctrl-C.
    """
    chosen, _ = inputs.words(words, word, rules)
    lexicon, start = chosen.lexicon(rules), monotonic()
    steps, goal = order.steps, order.goal
    timeout = 60 if order.timeout is None and steps is None else order.timeout
    with progress(steps or timeout) as report:

        def on_progress(tried: int, best: int) -> None:
            done = tried if steps else monotonic() - start
            report(done, f"best {best:,} of {plural(tried, 'board')}")

        # Version 1 of a checkpoint summed the list in its own way, from the entries as written.
        given = chosen.words if order.checkpoint else lexicon
        order = replace(order, words=given, rules=rules, shape=inputs.shape(shape))
        found = optimize_to_order(replace(order, timeout=timeout, on_progress=on_progress))
    if not found.steps and found.ending != "target":
        tell("No run reported back in time, so this is only a random starting board.")
    boards = [leader.board for leader in found.top]
    scores = counts = [leader.score for leader in found.top]
    if goal == "words":
        scores = wg.score_boards(boards, lexicon, rules).tolist()
    else:
        counts = wg.score_boards(boards, lexicon, rules.counting_words()).tolist()
    top = list(zip(boards, scores, counts, strict=True))
    if format == "json":
        listed = [{"board": b.map(rules.played).rows, "score": s, "words": w} for b, s, w in top]
        search = {"for": goal, "seed": found.seed, "steps": found.steps, "ending": found.ending}
        emit_json(listed[0] | {"rules": rules.name} | search | {"top": listed})
    else:
        _show(found, top, rules, chosen.described(rules))
    if found.ending == "cluster lost":
        raise ClusterLost("the cluster was lost, so these are only the best boards until then")
    return Exit.INTERRUPTED if found.ending == "interrupt" else Exit.DONE


def _show(
    found: Optimum, top: list[tuple[wg.Board, int, int]], rules: wg.Rules, source: str
) -> None:
    from wordgrid.render.terminal import board_view, describe, totals

    board, score, words = top[0]
    board = board.map(rules.played)
    search = f"{ENDINGS[found.ending]} after {plural(found.steps, 'board')}, with seed {found.seed}"
    facts = {"Rules": describe(rules, board), "List": source, "Search": search}
    show(board_view(board, rules, totals(words, score), facts))
    show([""])
    emit_table([("points", "words", "board"), *((f"{s:,}", f"{w:,}", str(b)) for b, s, w in top)])
