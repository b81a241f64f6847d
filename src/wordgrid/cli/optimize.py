"""wordgrid optimize"""

from collections.abc import Sequence

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import TERMINAL, Exit, emit_json, emit_table, show, tell
from wordgrid.jobs.optimizing import Optimized, OptimizeRequest, optimize
from wordgrid.system.errors import ClusterLost, listing, plural

_ENDINGS = {
    "target": "reached the target",
    "steps": "took all its steps",
    "time": "reached the time limit",
    "interrupt": "was interrupted",
    "cluster lost": "lost its cluster",
}


@click.command("optimize")
@options.of(OptimizeRequest)
@options.format("table", "json")
def command(inputs: Inputs, format: str) -> Exit:
    """Search for the highest-scoring board, or prove it.

    It prints the best boards so far when it reaches a limit, and at Ctrl-C. A proof that is cut
    short exits with status 3.
    """
    optimized = optimize(inputs.request(OptimizeRequest), TERMINAL)
    request, _, found, top = optimized
    if not (found.steps or found.ending == "target" or request.is_a_proof):
        tell("No run reported back in time, so this is only a random starting board.")
    if any(None in (each.score, each.words) for each in top):
        tell("Time ran out before both the points and the words of every board were counted.")
    if format == "json":
        emit_json(optimized.to_json())
    else:
        _show(optimized)
    unfinished = None if found.proved else found.progress
    if unfinished:
        advice = "Run it again" if request.checkpoint else "Give --checkpoint FILE to be able"
        tell(f"Not proved: {unfinished.in_words()}. {advice} to go on.")
    if found.ending == "cluster lost":
        raise ClusterLost("the cluster was lost, so these are only the best boards until then")
    if found.ending == "interrupt":
        return Exit.INTERRUPTED
    return Exit.UNDECIDED if unfinished else Exit.DONE


def _show(optimized: Optimized) -> None:
    from wordgrid.render.terminal import board_view, describe

    request, (words, rules, _), found, top = optimized
    if not top:
        show([f"{_proof(optimized)}."])
        return
    best = top[0]
    board = best.board.map(rules.played)
    facts = {"Rules": describe(rules, board), "List": words.described(rules)}
    if request.at_least is None:
        ending = "" if request.prove else f"{_ENDINGS[found.ending]} after "
        facts["Search"] = f"{ending}{plural(found.steps, 'board')}, with seed {found.seed}"
    if request.is_a_proof:
        facts["Proof"] = _proof(optimized)
    elif found.searches:
        searches = plural(found.searches, "independent search", "independent searches")
        facts["Reached"] = f"by {found.reached:,} of {searches}"
    figures = {"word": best.words, "point": best.score}
    headline = ", ".join(plural(n, noun) for noun, n in figures.items() if n is not None)
    show([*board_view(board, rules, headline, facts), ""])
    rows = [(_figure(each.score), _figure(each.words), str(each.board)) for each in top]
    emit_table([("points", "words", "board"), *rows])


def _figure(count: int | None) -> str:
    return "?" if count is None else f"{count:,}"


def _proof(optimized: Optimized) -> str:
    request, _, found, top = optimized
    noun = "word" if request.goal == "words" else "point"
    if request.at_least is None:
        verdict = f"no board has more {noun}s" if found.proved else "not finished"
    else:
        boards = plural(len(top), "board") if top else "No board"
        verdict = f"{boards} of at least {plural(request.at_least, noun)}"
        if not found.proved:
            verdict += " so far"
        elif top:
            verdict += ", and no others"
    has_dice = request.dice not in (None, "none")
    demands = {"--keep": request.keep, "--containing": request.containing, "--dice": has_dice}
    given = [name for name, value in demands.items() if value]
    among = f", among boards that meet {' and '.join(given)}" if given else ""
    return f"{verdict}, with the tiles {_tiles_in_words(found.tiles)}{among}"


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
