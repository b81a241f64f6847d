"""wordgrid score"""

import io
import os
import stat
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import TextIO

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import emit, flush, progress
from wordgrid.errors import plural
from wordgrid.files import blaming
from wordgrid.parallel import Workers
from wordgrid.reading.lines import is_blank
from wordgrid.rules import Rules
from wordgrid.search.scoring import Scorer
from wordgrid.sizes import parse_size


@click.command("score")
@click.argument("file")
@options.size("each line's own, or a square")
@options.words()
@options.rules()
@options.workers
@options.scheduler
@options.timeout()
@options.inputs()
def command(
    file: str,
    size: str | None,
    words: str | None,
    word: tuple[str, ...],
    rules: Rules,
    workers: int | None,
    scheduler: str | None,
    timeout: float,
    inputs: Inputs,
) -> None:
    """Score many boards, one a line.

    FILE holds one board a line, of any sizes; - is standard input. Each line of the output is
    the score of the same line of FILE.
    """
    chosen, rules = inputs.words(words, word, rules)
    scorer = Scorer(chosen.lexicon(rules), rules, timeout, parse_size(size) if size else None)
    name = "standard input" if file == "-" else file
    with blaming(name):
        raw = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
    details = os.fstat(raw.fileno())
    length = details.st_size if stat.S_ISREG(details.st_mode) else None
    count = 0
    with (
        io.TextIOWrapper(raw, inputs.encoding) as text,
        # On a terminal the scores themselves show the progress.
        progress(length, shown=not sys.stdout.isatty()) as report,
    ):
        lines = chain.from_iterable(_blocks_of_lines(text, name))
        for scores in scorer.stream(lines, Workers(workers, scheduler), noun=f"{name}: line"):
            emit("%d\n" * len(scores) % tuple(scores.tolist()))
            flush()
            count += len(scores)
            report(raw.tell() if length else 0, plural(count, "board"))


def _blocks_of_lines(text: TextIO, name: str) -> Iterator[Iterator[str]]:
    """All lines but the blank ones at the very end, which displace no score."""
    held_back = 0
    with blaming(name):
        while block := text.readlines(1 << 16):
            blank = 0
            while block and is_blank(block[-1]):
                block.pop()
                blank += 1
            if block:
                yield chain(repeat("", held_back), block)
                held_back = 0
            held_back += blank
