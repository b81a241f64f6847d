"""wordgrid explain"""

from pathlib import Path

import click

from wordgrid.board import Board
from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import emit_json, emit_lines, tell
from wordgrid.errors import InputError, plural, printable
from wordgrid.files import HTML, write_whole
from wordgrid.learn.textbook import prefilter
from wordgrid.learn.trace import MAX_STEPS, MOST_COUNTED, Trace, explain, textbook_board
from wordgrid.rules import Rules
from wordgrid.search.clock import Deadline
from wordgrid.web.export import standalone_page

_MOST_UNFILTERED = 1000  # words; building a larger trie would take most of the steps


@click.command("explain")
@click.argument("board")
@options.words(default=None)
@options.rules()
@click.option("--one-word", is_flag=True, help="Run Word Search I on the first word, with no trie.")
@click.option(
    "--prune/--no-prune", default=True, help="Cut found words from the trie (the default)."
)
@click.option(
    "--max-steps",
    metavar="N",
    type=int,
    default=MAX_STEPS,
    show_default=True,
    help="Where to stop.",
)
@options.format("table", "json")
@click.option("-o", "--output", type=options.FILE, help="Write a page, FILE.html, to step through.")
@options.timeout()
@options.inputs()
def command(
    board: str,
    words: str | None,
    word: tuple[str, ...],
    rules: Rules,
    one_word: bool,
    prune: bool,
    max_steps: int,
    format: str,
    output: Path | None,
    timeout: float,
    inputs: Inputs,
) -> None:
    """Watch trie backtracking run, step by step.

    BOARD is the board itself, such as oaan/etae/ihkr/iflv; a file; or - for standard input.
    Give the words with --word or --words, or in the board's own text.
    """
    options.require_suffix(output, ".html", ".htm")
    refuse_to_overwrite(output, HTML, board, words)
    reading, chosen, rules = inputs.question(board, words, word, rules)
    if not (word or words or reading.words):
        raise InputError("give the words to look for, such as --word oath --word eat")
    tiles, entries = Board.from_rows(reading.rows, rules.language), chosen.entries()
    if len(entries) > _MOST_UNFILTERED and not one_word:
        played = textbook_board(tiles.map(rules.played))
        entries, dropped = prefilter(played, list(map(rules.spell, entries)))
        tell(f"Left out {plural(dropped, 'word')} whose letters are not all on the board.")
    with Deadline(timeout).enclosing():
        trace = explain(tiles, entries, rules, one_word=one_word, prune=prune, max_steps=max_steps)
        page = standalone_page(trace, entries, max_steps) if output else ""
    if output:
        write_whole(output, page.encode(), HTML)
        tell(f"Wrote {output}. It opens in any browser, and works offline.")
    if format == "json":
        emit_json(trace.to_json())
    elif not output:
        emit_lines(map(printable, _table(trace)))
    if trace.notice and (output or format == "json"):
        tell(_cut_short(trace))


def _cut_short(trace: Trace) -> str:
    return f"{trace.notice} Raise --max-steps to see more."


def _table(trace: Trace) -> list[str]:
    lines = ["  step  line  kind       what happens"]
    for number, step in enumerate(trace.steps, 1):
        indent = "  " * min(len(step["path"]) - (step["kind"] in ("enter", "found")), 20)
        lines.append(f"{number:>6}  {step['line']:>4}  {step['kind']:<9}  {indent}{step['text']}")
    if trace.notice:
        lines.append(_cut_short(trace))
    naive, trie, pruned = (
        f"over {MOST_COUNTED:,}" if cost is None else f"{cost:,}"
        for cost in (trace.costs.word_by_word, trace.costs.trie, trace.costs.pruned_trie)
    )
    return [
        *lines,
        "",
        f"Cells tried: {naive} word by word, {trie} with a trie, {pruned} with pruning.",
    ]
