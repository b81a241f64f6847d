"""wordgrid practice judge"""

import os
import shlex
import signal
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from textwrap import wrap

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import refuse_to_overwrite
from wordgrid.cli.output import TERMINAL, Exit, emit_lines, flush
from wordgrid.jobs import judging
from wordgrid.jobs.judging import Blame, JudgeRequest
from wordgrid.learn.practice import leetcode as form
from wordgrid.learn.practice.fields import read_case
from wordgrid.learn.practice.tasks import WATCHED, Task, task_named
from wordgrid.learn.practice.verdict import MOST_SHOWN, Verdict
from wordgrid.learn.repair.search import Repair
from wordgrid.system.clock import checked_timeout
from wordgrid.system.errors import InputError, printable
from wordgrid.system.files import FileKind, FilePath, blaming, read_file, write_whole
from wordgrid.system.limits import MAX_BOARD_BYTES

task_argument = click.argument("task", callback=lambda context, option, name: task_named(name))


@click.command()
@task_argument
@click.argument("program", metavar="[FILE | -- COMMAND...]", nargs=-1)
@click.option(
    "--leetcode",
    metavar="FILE",
    type=options.FILE,
    help="In place of a command: a solution as LeetCode takes it, for task 1, 4 or 6.",
)
@options.seed(1)
@click.option("--hard", is_flag=True, help="Add cases that need more than backtracking.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=float,
    default=judging.SECONDS,
    help=f"How long the program may take on one case.  [default: {judging.SECONDS:g}]",
)
@click.option("--no-race", is_flag=True, help="Build Go without its race detector.")
@click.option("--show-edit", is_flag=True, help="Show the edit that puts the faulty line right.")
@click.option("--save", type=options.FILE, help="Write the input that it fails on to this file.")
def judge(
    task: Task,
    program: tuple[str, ...],
    leetcode: Path | None,
    seed: int,
    hard: bool,
    timeout: float,
    no_race: bool,
    show_edit: bool,
    save: Path | None,
) -> Exit:
    """Judge your program, as in: judge 6 mine.py

    FILE is Python, Go or Java: a whole program, or a solution as LeetCode takes it. For anything
    else give the command that runs it, as in: judge 6 -- node mine.js
    """
    if bool(program) == bool(leetcode):
        raise InputError("give one file, or a command after --, or --leetcode FILE")
    checked_timeout(timeout)
    refuse_to_overwrite(save, saved_case(task), *program)
    end_with_the_judge()
    request = JudgeRequest(
        task=task,
        file=leetcode or _source_file(program),
        command=program,
        is_bare=leetcode is not None,
        seed=seed,
        hard=hard,
        timeout=timeout,
        finds_races=not no_race,
    )
    verdict = judging.judge(request, TERMINAL)
    _say(verdict_lines(verdict, request))
    if save and verdict.miss:
        write_whole(save, "".join(f"{line}\n" for line in verdict.given).encode(), saved_case(task))
    blame = judging.blame(request, verdict)
    _say(blame_lines(blame))
    if blame.repair:
        _say(edit_lines(blame.repair) if show_edit else ["To see that edit, add --show-edit."])
    return Exit.DONE if verdict.is_passed else Exit.NO


def end_with_the_judge() -> None:
    """A learner's program is in a session of its own, so only the judge can stop it."""
    for name in {"SIGTERM", "SIGHUP", "SIGBREAK"}.intersection(signal.Signals.__members__):
        signal.signal(signal.Signals[name], signal.default_int_handler)


def _source_file(program: Sequence[str]) -> Path | None:
    """Unless it is a script that is named as a command, as ./mine.py is."""
    name, *arguments = program
    is_a_command = os.sep in name and os.access(name, os.X_OK) and _starts_a_script(Path(name))
    is_source = name.lower().endswith((".py", ".go", ".java"))
    return Path(name) if is_source and not (arguments or is_a_command) else None


def _starts_a_script(file: Path) -> bool:
    with blaming(file), file.open("rb") as stream:
        return stream.read(2) == b"#!"


def saved_case(task: Task) -> FileKind:
    """Only the whole text tells one from a board, a list or some scores."""

    def recognises(file: FilePath) -> bool:
        text = read_file(file, MAX_BOARD_BYTES).decode(errors="replace")
        try:
            return form.is_a_case(text) or bool(read_case(task.fields, text))
        except InputError:
            return False

    return FileKind(f"an input to task {task.name}", recognises)


def _say(lines: Iterable[str]) -> None:
    emit_lines(map(printable, lines))
    flush()


def verdict_lines(verdict: Verdict, request: JudgeRequest) -> Iterator[str]:
    yield f"Task {verdict.task.name}: {verdict.headline}"
    yield from verdict.details
    if verdict.is_passed:
        unreported = (text for text, state in verdict.criteria if state == "unreported")
        yield from (f"Not checked, since your program does not report it: {x}" for x in unreported)
        yield from _reasons(verdict)
    if comparison := verdict.comparison:
        yield ""
        for heading, lines in comparison.items():
            yield from (heading, *(f"  {line}" for line in lines))
        yield from (line for advice in _advice(verdict, request.file) for line in ("", advice))


def blame_lines(blame: Blame) -> list[str]:
    return ["", blame.repair.text] if blame.repair else []


def edit_lines(repair: Repair) -> list[str]:
    return [f"  {line}".expandtabs(4) for line in repair.diff]


def _reasons(verdict: Verdict) -> Iterator[str]:
    if verdict.reasons:
        yield "The reasons are not judged. Compare yours with ours:"
    for method, reasons in verdict.reasons.items():
        yield from ("", method)
        for whose, reason in zip(("Yours", "Ours"), reasons, strict=True):
            yield from wrap(
                reason[:MOST_SHOWN], 88, initial_indent=f"  {whose:7}", subsequent_indent=" " * 9
            )


def _advice(verdict: Verdict, file: Path | None) -> Iterator[str]:
    name = verdict.task.name
    if sum(map(len, verdict.given)) > MOST_SHOWN:
        yield "practice judge --save FILE keeps the whole input."
    elif file and verdict.miss and name in WATCHED:
        board, words = verdict.miss.case
        listed = words if isinstance(words, str) else ",".join(words)
        watch = "wordgrid", "explain", "/".join(board) + "/", "--word", listed, "--code", str(file)
        one_word = " --one-word" if isinstance(words, str) else ""
        yield f"Watch this case: {shlex.join(watch)}{one_word} -o run.html"
    if not (file or verdict.has_printed):
        yield "Your program printed nothing. It must read the input and print the answer."
        if name in form.PROBLEMS:
            yield "A bare solution from LeetCode has exist for task 1, and findWords for task 6."
            yield f"If it is one, use: practice judge {name} --leetcode FILE"
