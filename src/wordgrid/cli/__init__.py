"""The command line: arguments in, results out."""

import gc
import os
import re
import signal
import sys
from importlib import import_module

import click

from wordgrid.cli.output import Exit, advice_for, flush, open_streams, tell
from wordgrid.system.errors import Failure, SearchTimeout

_COMPLETION = "_WORDGRID_COMPLETE"  # how a shell asks Click to complete a command
# Each command is the function `command` in its own module. --help lists them under these headings.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # at Python's 700, collecting takes a tenth of a long job
_GROUPS = {
    "Solve": ("solve", "find", "score", "read", "compile"),
    "Play and publish": ("serve", "check", "site", "roll", "optimize"),
    "Print": ("themes", "puzzle", "book"),
    "Learn": ("explain", "practice"),
}
COMMANDS = tuple(name for names in _GROUPS.values() for name in names)


class _Commands(click.Group):
    """Imports only the command that is run, so that none pays for the others' libraries."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in _GROUPS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(width), _command(name).get_short_help_str(200)) for name in names]
                )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A board may begin with a tile such as -ing, which a space keeps from being an option."""
        if args[:1] in (["solve"], ["find"], ["check"], ["read"]):
            args = [f" {each}" if re.match(r"-\w[^\s,]*[\s,]", each) else each for each in args]
        return super().parse_args(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None


def _command(name: str) -> click.Command:
    command: click.Command = import_module(f"wordgrid.cli.{name}").command
    return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wordgrid")
def wordgrid() -> None:
    """Solve, score and make word games on letter grids.

    Try: wordgrid solve pers/latg/sine/ters
    """


def _command_named_in(arguments: list[str]) -> click.Command:
    command: click.Command = wordgrid
    for name in arguments:
        if isinstance(command, click.Group):
            command = command.get_command(click.Context(command), name) or command
    return command


def run(arguments: list[str]) -> int:
    """Run a command, and turn whatever ends it into a message and an exit status."""
    try:
        # Click's own `main` exits 1 at a closed pipe, and on Windows expands the tile `?`.
        try:
            with wordgrid.make_context("wordgrid", arguments) as context:
                return int(wordgrid.invoke(context) or Exit.DONE)
        finally:
            flush()
    except click.exceptions.Exit as ending:
        return ending.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        tell(error.format_message())
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "wordgrid"
        tell(f"wordgrid: {error.format_message()}\nSee: {command} --help")
    except Failure as error:
        tell(f"wordgrid: {error.worded(advice_for(_command_named_in(arguments)))}")
        return Exit.UNDECIDED if isinstance(error, SearchTimeout) else Exit.BAD_INPUT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except BrokenPipeError:
        return Exit.CLOSED_PIPE
    except OSError as error:
        tell(f"wordgrid: {error}")
    except MemoryError:
        tell("wordgrid: there is not enough memory for this")
    except Exception:  # Python would exit 1, which means that the word is absent
        from traceback import format_exc

        tell(f"{format_exc()}wordgrid: this is a fault in wordgrid itself")
        return Exit.OWN_FAULT
    return Exit.BAD_INPUT


def main() -> None:
    open_streams()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # As an exception, so that no half-written or temporary file is left behind.
    for ending in (each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")):
        if signal.getsignal(ending) is signal.SIG_DFL:  # nohup has it ignored
            signal.signal(ending, lambda number, _: sys.exit(128 + number))
    if instruction := os.environ.get(_COMPLETION):
        from click.shell_completion import shell_complete

        sys.exit(shell_complete(wordgrid, {}, "wordgrid", _COMPLETION, instruction))
    status = run(sys.argv[1:])
    gc.freeze()  # Python would spend a twentieth of a short command looking for garbage as it ends
    sys.exit(status)
