"""wordgrid explain"""

from collections.abc import Iterator
from dataclasses import astuple
from itertools import chain
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import TERMINAL, Exit, emit_json, emit_lines, flush, tell
from wordgrid.jobs.explaining import ExplainRequest, explain, hunt, watch
from wordgrid.learn.takeaways import MOST_COUNTED, takeaways
from wordgrid.learn.trace import Trace
from wordgrid.pages.export import own_code_page
from wordgrid.reading import Reading
from wordgrid.system.errors import InputError, printable
from wordgrid.system.files import HTML, write_whole

if TYPE_CHECKING:
    from wordgrid.jobs.comparing import Compared
    from wordgrid.learn.watch.run import Run

_HEADING = "  step  line  kind       what happens"


@click.command("explain")
@click.argument("board", required=False)
@click.option(
    "--code",
    type=options.FILE,
    help="Find the bug in your own Python, Go or Java, as LeetCode takes it.",
)
@click.option("--show-edit", is_flag=True, help="Show the edit that puts the faulty line right.")
@click.option("-o", "--output", type=options.FILE, help="Write a page, FILE.html, to step through.")
@options.of(ExplainRequest)
@options.format("table", "json")
def command(
    board: str | None,
    code: Path | None,
    show_edit: bool,
    output: Path | None,
    inputs: Inputs,
    format: str,
) -> Exit:
    """Watch trie backtracking run, or find the bug in your own.

    BOARD is the board itself, such as oaan/etae/ihkr/iflv; a file; or - for standard input.
    Give the words with --word or --words, or in the board's own text.

    With --code and no BOARD, it hunts for a small case that your code fails. The exit status is
    then 1 if there is a fault.
    """
    options.require_suffix(output, ".html", ".htm")
    refuse_to_overwrite(output, HTML, board, *inputs.list_files)
    request = inputs.request(
        ExplainRequest, board=Reading() if board is None else inputs.board(board)
    )
    if board is None and (code is None or request.words is not None):
        raise InputError("give a board, or only --code FILE to hunt for a case that it fails")
    if code and not request.prune:
        raise InputError("--no-prune is for the textbook's search, not for --code")
    if code and code.suffix.lower() in (".go", ".java"):
        from wordgrid.jobs.comparing import compare

        return _report_beside(compare(request, code, board is not None, TERMINAL), format, output)
    if code:
        run = hunt(request, code) if board is None else watch(request, code, TERMINAL)
        return _report(run, format, output, show_edit)
    explained = explain(request, TERMINAL)
    if output:
        _write(explained.to_page(), output)
    if format == "json":
        emit_json(explained.to_json())
    elif not output:
        emit_lines(map(printable, _table(explained.trace)))
    if explained.trace.notice and (output or format == "json"):
        tell(_cut_short(explained.trace.notice))
    return Exit.DONE


def _write(page: bytes, output: Path) -> None:
    write_whole(output, page, HTML)
    tell(f"Wrote {output}. It opens in any browser, and works offline.")


def _report_beside(compared: "Compared", format: str, output: Path | None) -> Exit:
    verdict = compared.verdict
    if output:
        _write(compared.to_page(), output)
    if format == "json":
        emit_json(compared.to_json())
    elif verdict.miss and not output:
        emit_lines(map(printable, _steps(compared.explained.trace)))
    flush()
    if verdict.miss:
        tell(f"The steps are the textbook's, on a case that your code fails.\n{compared.case}")
    tell("\n".join(compared.sentences))
    return Exit.DONE if verdict.is_passed else Exit.NO


def _report(run: "Run", format: str, output: Path | None, show_edit: bool) -> Exit:
    if output:
        _write(own_code_page(run.to_json()).encode(), output)
    # A hunt that found nothing has no steps that are worth reading.
    found_nothing = (run.cases_passed and not run.faults) or not run.calls
    if format == "json":
        emit_json(run.to_json())
    elif not (output or found_nothing):
        rows = (_row(n, s.line, s.kind, len(s.path), s.text) for n, s in enumerate(run.steps, 1))
        emit_lines(map(printable, chain([_HEADING], rows)))
    flush()
    for line in filter(None, _verdict(run)):
        tell(line)
    if run.repair:
        diff = "\n".join(run.repair.diff).expandtabs(4)
        tell(f"{run.repair.text}\n{diff if show_edit else 'To see that edit, add --show-edit.'}")
    elif not (run.is_right or run.is_unwritten or run.line_that_raised):
        tell("No small edit was found that puts the code right, so no line is blamed.")
    return Exit.DONE if run.is_right else Exit.NO


def _verdict(run: "Run") -> Iterator[str | None]:
    from wordgrid.learn.watch.faults import ADVICE

    if run.origin or (run.cases_passed and run.faults):
        yield from (run.origin, run.case)
    if run.notice:
        yield _cut_short(run.notice)
    yield " ".join(run.verdict)
    for fault in run.faults:
        label = "Advice. " if fault.kind in ADVICE else ""
        is_at_a_step = fault.step < len(run.steps) - 1
        where = f"Step {fault.step + 1:,}: " if is_at_a_step else ""
        yield f"{label}{where}{fault.title}. {fault.text}"
    if run.cases_passed:
        task = 1 if run.question.one_word else 6
        yield f"Those are small cases. To try its speed too: practice judge {task} FILE"
    elif run.is_right:
        yield "To hunt for a case that it fails, leave out the board and the words."


def _cut_short(notice: str) -> str:
    return f"{notice} Raise --max-steps to see more."


def _row(number: int, line: int, kind: str, depth: int, text: str) -> str:
    return f"{number:>6}  {line:>4}  {kind:<9}  {'  ' * min(depth, 20)}{text}"


def _steps(trace: Trace) -> Iterator[str]:
    yield _HEADING
    for number, step in enumerate(trace.steps, 1):
        depth = len(step["path"]) - (step["kind"] in ("enter", "found"))
        yield _row(number, step["line"], step["kind"], depth, step["text"])
    if trace.notice:
        yield _cut_short(trace.notice)


def _table(trace: Trace) -> Iterator[str]:
    yield from _steps(trace)
    naive, trie, pruned = (
        f"over {MOST_COUNTED:,}" if cost is None else f"{cost:,}" for cost in astuple(trace.costs)
    )
    others = f" word by word, {trie} with a trie, {pruned} with pruning" * (not trace.one_word)
    yield from ("", f"Cells tried: {naive}{others}.")
    for number, each in enumerate(takeaways(trace), 1):
        text = f"{number}. {each['title']} {each['text']}"
        yield from ("", *wrap(text, 88, subsequent_indent="   "))
