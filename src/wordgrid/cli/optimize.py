"""wordgrid optimize"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, repeat
from time import monotonic

import click

import wordgrid as wg
from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import Exit, emit_json, emit_table, progress, show, tell
from wordgrid.make.dice import DICE_NAMES
from wordgrid.make.optimize.optimizing import Interrupted, OptimizeOrder, Optimum, optimize_to_order
from wordgrid.make.optimize.proof.proving import ProofProgress
from wordgrid.search.scoring import Scorer
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import ClusterLost, SearchTimeout, listing, plural

Ranked = tuple[wg.Board, int | None, int | None]
"""A board, its points and its words. The one that was not the goal may be unknown."""

_SECONDS_TO_COUNT = 0.3  # once the search has been stopped
_SPANS = {"year": 31_557_600, "day": 86_400, "hour": 3600, "minute": 60}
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
@click.option("--keep", metavar="BOARD", help="Its ? cells are free, and the rest stay.")
@click.option("--containing", metavar="WORD", multiple=True, help="A word that must be there.")
@click.option(
    "--dice", type=click.Choice(DICE_NAMES), help="Only what these can show. own is the game's."
)
@click.option(
    "--for", "goal", type=click.Choice(["score", "words"]), default="score", show_default=True,
    help="What to make as high as possible.",
)  # fmt: skip
@click.option("--prove", is_flag=True, help="Go on until no better board can exist.")
@click.option("--at-least", metavar="N", type=int, help="Prove which boards have N or more.")
@options.seed()
@click.option("--target", metavar="N", type=int, help="Stop at this score, or this many words.")
@click.option("--steps", metavar="N", type=int, help="Stop after trying this many boards.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=float,
    callback=lambda context, option, seconds: "usual" if seconds is None else seconds,
    help="Stop after this long.  [default: 60, or no limit with --steps or --prove]",
)
@click.option("--top", metavar="N", type=int, default=10, help="Boards to keep.  [default: 10]")
@click.option("--checkpoint", type=options.FILE, help="Save progress here, and resume from it.")
@options.words()
@options.rules()
@options.format("table", "json")
@options.workers
@options.scheduler
@options.device
@options.inputs()
@options.filling(OptimizeOrder, "order")
def command(
    order: OptimizeOrder,
    shape: str | None,
    keep: str | None,
    words: tuple[str, ...],
    word: tuple[str, ...],
    rules: wg.Rules,
    format: str,
    inputs: Inputs,
) -> Exit:
    """Search for the highest-scoring board, or prove it.

    It prints the best boards so far when it reaches a limit, and at Ctrl-C. A proof that is cut
    short exits with status 3.
    """
    board = None if keep is None else inputs.board(keep)
    chosen = inputs.words(words, word, rules).words
    lexicon, start, timeout = chosen.lexicon(rules), monotonic(), order.seconds
    order = replace(order, words=chosen, rules=rules, shape=inputs.shape(shape), keep=board)
    order = replace(order, on_note=tell)
    try:
        found = _with_a_progress_bar(order)
    except Interrupted as interrupted:
        found, timeout = interrupted.best, 0
    if not (found.steps or found.ending == "target" or order.is_a_proof):
        tell("No run reported back in time, so this is only a random starting board.")
    left = None if timeout is None else max(0, start + timeout - monotonic()) + _SECONDS_TO_COUNT
    top = _with_both_figures(found, order.goal, lexicon, rules, Deadline(left))
    if any(None in figures for _, *figures in top):
        tell("Time ran out before both the points and the words of every board were counted.")
    if format == "json":
        emit_json(_as_json(found, top, order.goal, rules))
    else:
        _show(top, rules, {"List": chosen.described(rules)} | _verdicts(found, order))
    if found.progress and not found.proved:
        advice = "Run it again" if order.checkpoint else "Give --checkpoint FILE to be able"
        tell(f"Not proved: {_how_far(found.progress)}. {advice} to go on.")
    if found.ending == "cluster lost":
        raise ClusterLost("the cluster was lost, so these are only the best boards until then")
    if found.ending == "interrupt":
        return Exit.INTERRUPTED
    return Exit.UNDECIDED if found.progress and not found.proved else Exit.DONE


def _with_a_progress_bar(order: OptimizeOrder) -> Optimum:
    start, steps = monotonic(), order.steps
    with progress(1 if order.is_a_proof else steps or order.seconds) as report:

        def on_progress(tried: int, best: int) -> None:
            done = 0 if order.is_a_proof else tried if steps else monotonic() - start
            report(done, f"best {best:,} of {plural(tried, 'board')}")

        def on_proof(so_far: ProofProgress) -> None:
            report(so_far.settled, _how_far(so_far))

        return optimize_to_order(replace(order, on_progress=on_progress, on_proof=on_proof))


def _how_far(so_far: ProofProgress) -> str:
    percent = 100 * so_far.settled
    share = f"{int(percent)}%" if percent >= 1 else "less than 1%"
    if so_far.seconds_left is None:
        return f"{share} of the work is settled"
    return f"{share} of the work is settled, with roughly {_in_words(so_far.seconds_left)} to go"


def _in_words(seconds: float) -> str:
    """To two figures at most.

    >>> _in_words(45), _in_words(8000), _in_words(4e10)
    ('45 seconds', '2 hours', '1,300 years')
    """
    name, length = next((each for each in _SPANS.items() if seconds >= 2 * each[1]), ("second", 1))
    count = round(float(f"{seconds / length:.2g}"))
    return plural(max(count, 1), name) if count < 10**9 else "a billion years or more"


def _verdicts(found: Optimum, order: OptimizeOrder) -> dict[str, str]:
    verdicts, noun = {}, "word" if order.goal == "words" else "point"
    if order.at_least is None:
        ending = "" if order.prove else f"{ENDINGS[found.ending]} after "
        verdicts["Search"] = f"{ending}{plural(found.steps, 'board')}, with seed {found.seed}"
    if found.searches and not order.is_a_proof:
        searches = plural(found.searches, "independent search", "independent searches")
        verdicts["Reached"] = f"by {found.reached:,} of {searches}"
    if order.at_least is not None:
        boards = f"{plural(len(found.top), 'board')} of at least {plural(order.at_least, noun)}"
        verdicts["Proof"] = f"{boards}, and no others" if found.proved else f"{boards} so far"
    elif order.prove:
        verdicts["Proof"] = f"no board has more {noun}s" if found.proved else "not finished"
    if order.is_a_proof:
        verdicts["Proof"] += f", with the tiles {_tiles_in_words(found.tiles)}"
    return verdicts


def _tiles_in_words(tiles: Sequence[str]) -> str:
    """
    >>> _tiles_in_words([*"abcdefg", "qu", "s", "ss"])
    'a-g, qu, s, ss'
    """
    runs: list[list[str]] = []
    for tile in tiles:
        previous = runs[-1][-1] if runs else ""
        if len(tile) == len(previous) == 1 and ord(tile) == ord(previous) + 1:
            runs[-1].append(tile)
        else:
            runs.append([tile])
    return listing([f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(run) for run in runs])


def _as_json(found: Optimum, top: list[Ranked], goal: str, rules: wg.Rules) -> dict[str, object]:
    listed = [{"board": b.map(rules.played).rows, "score": s, "words": w} for b, s, w in top]
    names = "seed", "steps", "ending", "searches", "reached", "proved"
    return {
        **(listed[0] if listed else dict.fromkeys(["board", "score", "words"])),
        **{"rules": rules.name, "for": goal},
        **{name: getattr(found, name) for name in names},
        **(found.progress._asdict() if found.progress else {}),
        **({"tiles": found.tiles} if found.progress else {}),
        "top": listed,
    }


def _with_both_figures(
    found: Optimum, goal: str, lexicon: wg.Lexicon, rules: wg.Rules, deadline: Deadline
) -> list[Ranked]:
    scorer = Scorer(lexicon, rules if goal == "words" else rules.counting_words())
    others: list[int] = []
    with suppress(SearchTimeout):
        for board, _ in found.top:
            others += scorer.within([board], deadline).tolist()
            deadline.check()
    return [
        (board, other, own) if goal == "words" else (board, own, other)
        for (board, own), other in zip(found.top, chain(others, repeat(None)), strict=False)
    ]


def _show(top: list[Ranked], rules: wg.Rules, facts: dict[str, str]) -> None:
    from wordgrid.render.terminal import board_view, describe

    if not top:
        show([facts["Proof"].replace("0 boards", "No board").replace(", and no others", "") + "."])
        return
    board, score, words = top[0]
    board = board.map(rules.played)
    facts = {"Rules": describe(rules, board)} | facts
    known = [
        (count, noun) for count, noun in ((words, "word"), (score, "point")) if count is not None
    ]
    show(board_view(board, rules, ", ".join(plural(*each) for each in known), facts))
    show([""])
    rows = [(*("?" if n is None else f"{n:,}" for n in figures), str(b)) for b, *figures in top]
    emit_table([("points", "words", "board"), *rows])
