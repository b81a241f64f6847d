"""wordgrid explain"""

from collections.abc import Iterable, Iterator
from dataclasses import astuple, replace
from itertools import chain
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import Exit, emit_json, emit_lines, flush, tell
from wordgrid.learn.lesson import LESSON_RULES, Lesson
from wordgrid.learn.takeaways import MOST_COUNTED, takeaways
from wordgrid.learn.textbook import prefilter
from wordgrid.learn.trace import MAX_STEPS, Trace, explain, textbook_board
from wordgrid.learn.watch.faults import ADVICE
from wordgrid.model.games import COMPASS
from wordgrid.model.rules import Rules
from wordgrid.system.clock import Deadline, checked_timeout
from wordgrid.system.errors import InputError, plural, printable, quote
from wordgrid.system.files import HTML, write_whole
from wordgrid.web.export import own_code_page, standalone_page

if TYPE_CHECKING:
    from wordgrid.learn.watch.watching import Run

_HEADING = "  step  line  kind       what happens"
_MOST_UNFILTERED = 1000  # words; building a larger trie would take most of the steps


@click.command("explain")
@click.argument("board", required=False)
@options.words(default=None)
@options.rules(LESSON_RULES)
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
@click.option(
    "--code",
    type=options.FILE,
    help="Run your own Python, as LeetCode takes it, and show what it does.",
)
@click.option(
    "--shrink/--no-shrink",
    default=True,
    help="With --code, cut down a large case that fails (the default).",
)
@options.format("table", "json")
@click.option("-o", "--output", type=options.FILE, help="Write a page, FILE.html, to step through.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=float,
    help="How long it may take.  [default: 60, or 20 with --code]",
)
@options.inputs()
def command(
    board: str | None,
    words: tuple[str, ...],
    word: tuple[str, ...],
    rules: Rules,
    one_word: bool,
    prune: bool,
    max_steps: int,
    code: Path | None,
    shrink: bool,
    format: str,
    output: Path | None,
    timeout: float | None,
    inputs: Inputs,
) -> Exit:
    """Watch trie backtracking run, or find the bug in your own.

    BOARD is the board itself, such as oaan/etae/ihkr/iflv; a file; or - for standard input.
    Give the words with --word or --words, or in the board's own text.

    With --code and no BOARD, it hunts for a small case that your code fails. The exit status is
    then 1 if there is a fault.
    """
    options.require_suffix(output, ".html", ".htm")
    refuse_to_overwrite(output, HTML, board, *words)
    if code and not prune:
        raise InputError("--no-prune is for the textbook's search, not for --code")
    checked_timeout(timeout)
    seconds = 20 if timeout is None else timeout
    if board is None:
        if code is None or word or words:
            raise InputError("give a board, or only --code FILE to hunt for a case that it fails")
        return _report(_hunted(code, one_word, rules, max_steps, seconds), format, output)
    asked = inputs.question(board, words, word, rules, None)
    reading, rules = asked.reading, asked.rules
    if not (word or words or reading.words):
        raise InputError("give the words to look for, such as --word oath --word eat")
    entries, stated = asked.words.entries(), None if word or words else reading.one_word
    if code:
        from wordgrid.learn.watch.watching import is_for_one_word, source_of

        stated = is_for_one_word(source_of(code), bool(stated))
    one_word = one_word or bool(stated)
    if len(entries) > _MOST_UNFILTERED and not one_word:
        question = Lesson.of(reading, entries, rules, one_word)
        entries, dropped = prefilter(textbook_board(question.rows), question.words)
        tell(f"Left out {plural(dropped, 'word')} whose letters are not all on the board.")
    if code:
        from wordgrid.learn.watch.hunting import watch_a_small_case
        from wordgrid.learn.watch.watching import watch

        if one_word and len(entries) > 1:
            tell(f"exist takes one word, so it is given only {quote(entries[0])}.")
        question = Lesson.of(reading, entries, _suited(rules, code), one_word)
        run = (watch_a_small_case if shrink else watch)(code, question, max_steps, seconds)
        return _report(run, format, output)
    with Deadline(60 if timeout is None else timeout).enclosing():
        trace = explain(
            reading, entries, rules, one_word=one_word, prune=prune, max_steps=max_steps
        )
        page = standalone_page(trace, reading, entries, max_steps) if output else ""
    _give(trace.to_json() if format == "json" else _table(trace), page, output)
    if trace.notice and (output or format == "json"):
        tell(_cut_short(trace))
    return Exit.DONE


def _give(result: object, page: str, output: Path | None) -> None:
    """`result` is JSON, or else the lines of a table, which a page replaces."""
    if output:
        write_whole(output, page.encode(), HTML)
        tell(f"Wrote {output}. It opens in any browser, and works offline.")
    if isinstance(result, dict):
        emit_json(result)
    elif isinstance(result, Iterable) and not output:
        emit_lines(map(printable, result))


def _suited(rules: Rules, code: Path) -> Rules:
    """The starter for task 5 moves in eight directions."""
    from wordgrid.learn.watch.watching import functions_in, source_of

    is_task_5 = "exist_boggle" in functions_in(source_of(code))
    return replace(rules, directions=tuple(COMPASS)) if is_task_5 else rules


def _hunted(code: Path, one_word: bool, rules: Rules, max_steps: int, seconds: float) -> "Run":
    from wordgrid.learn.watch.hunting import hunt
    from wordgrid.learn.watch.watching import is_for_one_word, source_of

    one_word = one_word or is_for_one_word(source_of(code), usual=False)
    return hunt(code, one_word, _suited(rules, code), max_steps, seconds)


def _report(run: "Run", format: str, output: Path | None) -> Exit:
    rows = (_row(n, s.line, s.kind, len(s.path), s.text) for n, s in enumerate(run.steps, 1))
    # A hunt that found nothing has no steps that are worth reading.
    table = () if run.cases_passed and not run.faults else chain([_HEADING], rows)
    page = own_code_page(run.to_json()) if output else ""
    _give(run.to_json() if format == "json" else table, page, output)
    flush()
    said = [run.origin, run.case] if run.origin or (run.cases_passed and run.faults) else []
    said += [run.notice and f"{run.notice} Raise --max-steps to see more.", " ".join(run.verdict)]
    for fault in run.faults:
        where = "" if fault.line is None else f"Step {fault.step + 1:,}, line {fault.line}: "
        said.append(f"{'Advice. ' * (fault.kind in ADVICE)}{where}{fault.title}. {fault.text}")
    if run.cases_passed:
        task = 1 if run.question.one_word else 6
        said.append(
            f"Those are boards of up to 12×12. To try its speed too: practice judge {task} FILE"
        )
    elif run.is_right:
        said.append("To hunt for a case that it fails, leave out the board and the words.")
    for line in filter(None, said):
        tell(line)
    return Exit.DONE if run.is_right else Exit.NO


def _cut_short(trace: Trace) -> str:
    return f"{trace.notice} Raise --max-steps to see more."


def _row(number: int, line: int, kind: str, depth: int, text: str) -> str:
    return f"{number:>6}  {line:>4}  {kind:<9}  {'  ' * min(depth, 20)}{text}"


def _table(trace: Trace) -> Iterator[str]:
    yield _HEADING
    for number, step in enumerate(trace.steps, 1):
        depth = len(step["path"]) - (step["kind"] in ("enter", "found"))
        yield _row(number, step["line"], step["kind"], depth, step["text"])
    if trace.notice:
        yield _cut_short(trace)
    naive, trie, pruned = (
        f"over {MOST_COUNTED:,}" if cost is None else f"{cost:,}" for cost in astuple(trace.costs)
    )
    others = f" word by word, {trie} with a trie, {pruned} with pruning" * (not trace.one_word)
    yield from ("", f"Cells tried: {naive}{others}.")
    for number, each in enumerate(takeaways(trace), 1):
        text = f"{number}. {each['title']} {each['text']}"
        yield from ("", *wrap(text, 88, subsequent_indent="   "))
