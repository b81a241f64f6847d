"""The command line: arguments in, results out.

Every command pays for what these modules import, so anything slow is imported where it is used.
"""

import io
import sys

import typer

from wordgrid.cli import solving
from wordgrid.cli.output import Exit, flush, tell
from wordgrid.errors import InputError, SearchTimeout

app = typer.Typer(
    help="Solve, score and make word games on letter grids.\n\n"
    "Try: wordgrid solve pers/latg/sine/ters",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(solving.solve)
app.command()(solving.score)
app.command("compile")(solving.compile_list)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app(prog_name="wordgrid")
        finally:
            flush()
    except InputError as error:
        tell(f"wordgrid: {error}")
        sys.exit(Exit.BAD_INPUT)
    except SearchTimeout as error:
        tell(f"wordgrid: {error}. Allow more time with --timeout")
        sys.exit(Exit.UNDECIDED)
    except KeyboardInterrupt:
        sys.exit(Exit.INTERRUPTED)
