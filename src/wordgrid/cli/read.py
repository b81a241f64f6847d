"""wordgrid read"""

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import ADVICE, emit_json, show, tell
from wordgrid.model.rules import Rules
from wordgrid.reading import Expected
from wordgrid.reading.options import PictureOptions
from wordgrid.reading.question import without_unspellable
from wordgrid.system.errors import Remedy


@click.command("read")
@click.argument("file")
@click.option(
    "--as",
    "expect",
    type=click.Choice(["board", "words"]),
    help="What the text must hold, as when it is given as BOARD or to --words.",
)
@options.of(reading=PictureOptions)
@options.format("table", "json")
def command(file: str, expect: Expected, inputs: Inputs, format: str) -> None:
    """Show how a board or a word list is understood.

    FILE is a file, which may be a picture or a PDF; - for standard input; or the text itself.
    """
    reading = without_unspellable(inputs.file_or_text(file, expect), Rules.preset("lines"))
    if format == "json":
        emit_json(reading.to_json())
    else:
        from wordgrid.render.terminal import reading_view

        show(reading_view(reading, ADVICE[Remedy.NAMES]))
    if reading.choices:
        tell(f"Took {' and '.join(reading.choices)}.")
    if reading.in_doubt:
        taken, other = ("a board", "words") if reading.rows else ("words", "board")
        tell(f"These lines could be a board or words. They were read as {taken}; try --as {other}.")
