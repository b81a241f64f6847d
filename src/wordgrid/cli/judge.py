"""wordgrid practice judge"""

import os
import shlex
import signal
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path
from textwrap import wrap

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import refuse_to_overwrite
from wordgrid.cli.output import Exit, emit_lines, progress
from wordgrid.learn.practice import leetcode as form
from wordgrid.learn.practice.cases import EXAMPLE, LESSONS, cases
from wordgrid.learn.practice.fields import Case, read_case, write_case
from wordgrid.learn.practice.judge import Judge, Miss
from wordgrid.learn.practice.program import Fault, Program
from wordgrid.learn.practice.tasks import Task, task_named
from wordgrid.system.clock import checked_timeout
from wordgrid.system.errors import InputError, printable
from wordgrid.system.files import FileKind, FilePath, blaming, read_file, write_whole
from wordgrid.system.limits import MAX_BOARD_BYTES

task_argument = click.argument("task", callback=lambda context, option, name: task_named(name))

_MOST_SHOWN = 1000  # characters of an input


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
    default=10,
    help="How long the program may take on one case.  [default: 10]",
)
@click.option("--save", type=options.FILE, help="Write the input that it fails on to this file.")
def judge(
    task: Task,
    program: tuple[str, ...],
    leetcode: Path | None,
    seed: int,
    hard: bool,
    timeout: float,
    save: Path | None,
) -> Exit:
    """Judge your program, as in: judge 6 mine.py

    FILE is Python, Go or Java: a whole program, or a solution as LeetCode takes it. For anything
    else give the command that runs it, as in: judge 6 -- node mine.js
    """
    if bool(program) == bool(leetcode):
        raise InputError("give one file, or a command after --, or --leetcode FILE")
    file = leetcode or _source_file(program)
    if file and form.is_a_bare_solution(task, file):
        leetcode = file
    checked_timeout(timeout)
    refuse_to_overwrite(save, saved_case(task), *program)
    # The program is in a session of its own, so only the judge can stop it.
    for name in {"SIGTERM", "SIGHUP", "SIGBREAK"}.intersection(signal.Signals.__members__):
        signal.signal(signal.Signals[name], signal.default_int_handler)
    named = list(cases(task, seed, hard))
    if leetcode:
        task, named = form.as_leetcode_sets_it(task, named)
    try:
        with _command(task, program, file, leetcode is not None) as command:
            judging = Judge(task, Program(command, timeout))
            miss, account = _first_miss(judging, named)
    except form.DoesNotCompile as error:
        _say([f"Task {task.name}: {file} does not compile.", *error.cause.splitlines()[:30]])
        return Exit.NO
    if miss is None:
        _say([f"Task {task.name}: passed all {len(named)} cases (seed {seed})."])
        _say(
            [
                f"Not checked, since your program does not report it: {rule}"
                for rule in sorted(judging.unchecked)
            ]
        )
        _say(list(_reasons(judging)))
        return Exit.DONE
    given = (
        form.case_lines(task, miss.case)
        if leetcode
        else write_case(task.fields, miss.case).splitlines()
    )
    _say([f"Task {task.name}: {miss.fault} on {account} (seed {seed}).", *miss.detail.splitlines()])
    _say(_comparison(task, miss, given, leetcode is not None))
    _say([line for hint in _hints(judging, miss, given, leetcode) for line in ("", hint)])
    if save:
        write_whole(save, "".join(f"{line}\n" for line in given).encode(), saved_case(task))
    return Exit.NO


def _source_file(program: Sequence[str]) -> Path | None:
    """Unless it is a script that is named as a command, as ./mine.py is."""
    name, *arguments = program
    is_a_command = os.sep in name and os.access(name, os.X_OK) and _starts_a_script(Path(name))
    is_source = name.lower().endswith((".py", ".go", ".java"))
    return Path(name) if is_source and not (arguments or is_a_command) else None


def _starts_a_script(file: Path) -> bool:
    with blaming(file), file.open("rb") as stream:
        return stream.read(2) == b"#!"


def _command(
    task: Task, program: Sequence[str], file: Path | None, is_bare: bool
) -> AbstractContextManager[Sequence[str]]:
    if file is None:
        return nullcontext(program)
    return form.command_for(task, file) if is_bare else form.command_to_run(file)


def _reasons(judging: Judge) -> Iterator[str]:
    if judging.reasons:
        yield "The reasons are not judged. Compare yours with ours:"
    for method, reasons in judging.reasons.items():
        yield from ("", method)
        for whose, reason in zip(("Yours", "Ours"), reasons, strict=True):
            yield from wrap(
                reason[:_MOST_SHOWN], 88, initial_indent=f"  {whose:7}", subsequent_indent=" " * 9
            )


def saved_case(task: Task) -> FileKind:
    """Only the whole text tells one from a board, a list or some scores."""

    def recognises(file: FilePath) -> bool:
        text = read_file(file, MAX_BOARD_BYTES).decode(errors="replace")
        try:
            return form.is_a_case(text) or bool(read_case(task.fields, text))
        except InputError:
            return False

    return FileKind(f"an input to task {task.name}", recognises)


def _say(lines: Sequence[str]) -> None:
    emit_lines(map(printable, lines))


def _first_miss(judging: Judge, named: Sequence[tuple[str, Case]]) -> tuple[Miss | None, str]:
    """The failure, made as small as it can be, and which input that is."""
    with progress(len(named)) as report:
        for number, (name, case) in enumerate(named, 1):
            report(number - 1, name)
            if (miss := judging.try_case(case)) is None:
                continue
            which = f"case {number} of {len(named)}"
            if miss.fault is Fault.HANG and name in LESSONS:
                lesson = "\n".join([miss.detail, *wrap(LESSONS[name], 88)])
                return replace(miss, detail=lesson), f"{which}, {name}"
            report(number - 1, "making the failure smaller")
            if (smaller := judging.shrink(miss)) is miss:
                return miss, f"{which}, {name}"
            return smaller, f"an input cut down from {which}{f', {name}' * (name != EXAMPLE)}"
    return None, ""


def _comparison(task: Task, miss: Miss, given: list[str], as_json: bool) -> list[str]:
    expected, actual, width = miss.expected, miss.actual, _MOST_SHOWN if as_json else 76
    if as_json:
        expected, actual = (form.answer_lines(task, miss.case, each) for each in (expected, actual))
    pairs = enumerate(zip(expected, actual, strict=False))
    alike = next((at for at, (a, b) in pairs if a != b), min(len(expected), len(actual)))
    first = max(0, alike - 10) if miss.fault is Fault.WRONG else 0
    lines = ["", "Input", *_excerpt(given, width), "Expected", *_excerpt(expected, width, first)]
    if miss.fault is Fault.WRONG or miss.actual:
        lines += ["Your output", *_excerpt(actual, width, first)]
    return lines


def _excerpt(lines: list[str], width: int, first: int = 0, most: int = 24) -> list[str]:
    part = lines[first : first + most]
    shown = [line if len(line) <= width else line[: width - 1] + "…" for line in part]
    before = [f"… {first:,} lines"] * (first > 0)
    after = [f"… {len(lines) - first - most:,} more lines"] * (len(lines) > first + most)
    return [f"  {line}" for line in before + shown + after or ["(nothing)"]]


def _hints(judging: Judge, miss: Miss, given: list[str], file: Path | None) -> Iterator[str]:
    name = judging.task.name
    if sum(map(len, given)) > _MOST_SHOWN:
        yield "Use --save FILE to keep the whole input."
    elif file and file.suffix == ".py" and name != "4":
        board, words = miss.case
        listed = words if isinstance(words, str) else ",".join(words)
        watch = "wordgrid", "explain", "/".join(board) + "/", "--word", listed, "--code", str(file)
        yield f"Watch it go wrong: {shlex.join(watch)}{' --one-word' * (name == '1')} -o run.html"
    if not (file or judging.has_printed):
        yield "Your program printed nothing. It must read the input and print the answer."
        if name in form.PROBLEMS:
            yield "A bare solution from LeetCode has exist for task 1, and findWords for task 6."
            yield f"If it is one, use: practice judge {name} --leetcode FILE"
