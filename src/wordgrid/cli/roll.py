"""wordgrid roll"""

import sys

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import TERMINAL, emit, emit_json, progress, show, tell
from wordgrid.jobs.rolling import RollRequest, roll
from wordgrid.model.board import Board
from wordgrid.system.errors import plural


@click.command("roll")
@options.of(RollRequest)
@options.format("table", "json")
def command(inputs: Inputs, format: str) -> None:
    """Roll random boards for games such as Boggle.

    Each is printed on one line. To hide a list of your own in a grid, use puzzle.
    """
    request = inputs.request(RollRequest)
    rolled = roll(request, TERMINAL)
    if request.seed is None:
        tell(f"Seed {rolled.seed}")
    with progress(request.count, shown=not sys.stdout.isatty()) as report:
        for done, each in enumerate(rolled.boards, 1):
            if format == "json":
                emit_json(rolled.json_of(each))
            elif isinstance(each, Board):
                emit(f"{each}\n")
            else:
                from wordgrid.render.games import answers_view

                show(answers_view(each, rolled.rules))
            report(done, plural(done, "board"))
