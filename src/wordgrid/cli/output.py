"""Results go to standard output, and everything else to standard error."""

import csv
import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import TextIO

import click

from wordgrid.jobs.host import Host, Progress
from wordgrid.model.board import cells_text
from wordgrid.search.results import Match
from wordgrid.system.errors import Advice, InputError, Remedy, printable

ADVICE: Advice = {
    Remedy.BONUSES: "If the board has some, give it as text, with tiles such as t:dl",
    Remedy.COLUMN: "Choose one with --column NAME or N, or take them all with --column all",
    Remedy.DICE: "Use --dice none",
    Remedy.ENCODING: "Or name its encoding with --encoding (such as cp1252)",
    Remedy.FONT: "Give a font that has it with --font FILE.ttf",
    Remedy.LAYOUT: "Say which with --layout",
    Remedy.SHEET: "Choose one with --sheet NAME or N",
    Remedy.THEME_COLUMN: "Choose one with --theme-column NAME or N",
    Remedy.UNMARKED: "Say which with --unmarked entries or --unmarked headings",
    Remedy.NAMES: "--names keeps the names",
    Remedy.PLAIN_Q: "Use --plain-q --dice none",
    Remedy.TIMEOUT: "Allow more time with --timeout",
    Remedy.WORDS: "Name them with --word, as in --word oath --word eat",
}


def advice_for(command: click.Command) -> Advice:
    """Without any that names an option which the command lacks."""
    own = {name for parameter in command.params for name in parameter.opts}
    return {
        remedy: text for remedy, text in ADVICE.items() if own >= set(re.findall(r"--[\w-]+", text))
    }


class Exit(IntEnum):
    DONE = 0
    NO = 1  # the word is absent, or the judged program failed
    BAD_INPUT = 2
    UNDECIDED = 3
    OWN_FAULT = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141  # as a shell reports a program that SIGPIPE ended


def open_streams() -> None:
    """A stream that was closed becomes one that fails when it is used, like any bad file."""
    for name, mode, flags in (
        ("stdin", "r", os.O_WRONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, flags), mode))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def _abandon(stream: TextIO) -> None:
    """Python flushes once more on its way out, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        _abandon(sys.stdout)
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise BrokenPipeError from None
        raise InputError(f"standard output: {error.strerror}") from None


def emit(text: str) -> None:
    with _writing():
        sys.stdout.write(text)


def flush() -> None:
    with _writing():
        sys.stdout.flush()


def emit_lines(lines: Iterable[object]) -> None:
    with _writing():
        sys.stdout.writelines(f"{line}\n" for line in lines)


def emit_table(rows: Sequence[Sequence[str]]) -> None:
    """Plain columns of figures, of which the first row is the heading."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    emit_lines("  ".join(map(str.rjust, row, widths)) for row in rows)


def emit_json(value: object) -> None:
    emit(json.dumps(value, ensure_ascii=False) + "\n")


def emit_csv(heading: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    with _writing():
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(heading)
        writer.writerows(rows)


def emit_matches_csv(matches: Iterable[Match]) -> None:
    emit_csv(("word", "points", "path"), ((m.word, m.points, cells_text(m.path)) for m in matches))


def show(view: Iterable[str]) -> None:
    """With its styles if a terminal shows it, and wants them."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        emit_lines(click.unstyle(line).rstrip() for line in view)
        return
    # Rich knows the terminals that have no escape codes, such as the classic Windows console.
    from rich.console import Console
    from rich.text import Text

    lines = [Text.from_ansi(line.rstrip()) for line in view]
    with _writing():
        Console(soft_wrap=True).print(*lines, sep="\n")


def tell(message: str) -> None:
    try:
        print("\n".join(map(printable, message.split("\n"))), file=sys.stderr, flush=True)
    except OSError:  # there is nowhere left to say so, and the exit status still holds
        _abandon(sys.stderr)


@contextmanager
def progress(total: float | None, shown: bool = True) -> Iterator[Progress]:
    """A function that takes how much of `total` is done and a label, and draws a bar."""
    if not (shown and sys.stderr.isatty()):
        yield lambda done, label: None
        return
    from rich import progress as bars
    from rich.console import Console

    label = bars.TextColumn("{task.description}", markup=False)
    columns, console = (bars.BarColumn(), bars.TimeElapsedColumn(), label), Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, text: bar.update(task, completed=done, description=text)


class _Terminal(Host):
    advice = ADVICE

    def say(self, note: str) -> None:
        tell(note)

    @contextmanager
    def progress(self, total: float | None) -> Iterator[Progress]:
        with progress(total) as report:
            yield report


TERMINAL = _Terminal()
"""The host of every job that a command calls."""
