"""wordgrid score"""

import sys
from dataclasses import replace

import click

from wordgrid.cli import options
from wordgrid.cli.digits import as_lines
from wordgrid.cli.feed import Feed
from wordgrid.cli.inputs import Inputs, name_of
from wordgrid.cli.output import TERMINAL, emit, flush, progress
from wordgrid.jobs.scoring import Bursts, ScoreRequest, score
from wordgrid.search.devices import CHUNK_SCALE
from wordgrid.system.errors import plural
from wordgrid.system.files import blaming


@click.command("score")
@click.argument("file")
@options.of(ScoreRequest)
def command(file: str, inputs: Inputs) -> None:
    """Give each of many boards the points of all its words, or their number.

    FILE holds one board a line, of any sizes; - is standard input. Each line of the output is
    the score of the same line of FILE. To score the words that players found, use check.
    """
    request, name = inputs.request(ScoreRequest), name_of(file)
    size, scale = request.board_size, CHUNK_SCALE[request.device]
    with blaming(name):
        source = sys.stdin.fileno() if file == "-" else file
        feed = Feed(source, inputs.options.encoding, name, size, scale)
    scored = score(replace(request, boards=Bursts(feed.bursts(), f"{name}: line")), TERMINAL)
    # On a terminal the scores themselves show the progress.
    with progress(feed.length, shown=not sys.stdout.isatty()) as report:
        count = 0
        for scores in scored.batches:
            emit(as_lines(scores))
            flush()
            count += len(scores)
            report(feed.taken, plural(count, "board"))
