"""wordgrid score"""

import sys

import click

from wordgrid.cli import options
from wordgrid.cli.digits import as_lines
from wordgrid.cli.feed import Feed
from wordgrid.cli.inputs import STANDARD_INPUT, Inputs
from wordgrid.cli.output import emit, flush, progress, tell
from wordgrid.model.rules import Rules
from wordgrid.search.devices import CHUNK_SCALE, Device, workers_for
from wordgrid.shortcuts import scorer_for
from wordgrid.system.errors import plural
from wordgrid.system.files import blaming


@click.command("score")
@click.argument("file")
@options.size("each line's own, or a square")
@options.words()
@options.rules()
@options.workers
@options.scheduler
@options.device
@options.timeout()
@options.inputs()
def command(
    file: str,
    size: str | None,
    words: tuple[str, ...],
    word: tuple[str, ...],
    rules: Rules,
    workers: int | None,
    scheduler: str | None,
    device: Device,
    timeout: float,
    inputs: Inputs,
) -> None:
    """Give each of many boards the points of all its words.

    FILE holds one board a line, of any sizes; - is standard input. Each line of the output is
    the score of the same line of FILE. To score the words that players found, use check.
    """
    crew = workers_for(device, workers, scheduler)
    chosen, is_default = inputs.words(words, word, rules), not (words or word)
    scorer = scorer_for(chosen, is_default, inputs.adjustments, timeout, size or None, device)
    name, count = STANDARD_INPUT if file == "-" else file, 0
    with blaming(name):
        source = sys.stdin.fileno() if file == "-" else file
        feed = Feed(source, inputs.options.encoding, name, scorer.size, CHUNK_SCALE[device])
    # On a terminal the scores themselves show the progress.
    with progress(feed.length, shown=not sys.stdout.isatty()) as report:
        for scores in scorer.stream(feed.bursts(), crew, f"{name}: line", tell):
            emit(as_lines(scores))
            flush()
            count += len(scores)
            report(feed.taken, plural(count, "board"))
