"""A command's options. Those of its job are made from the job's records."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import wraps
from inspect import get_annotations
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import click
from click.core import ParameterSource

from wordgrid.cli.inputs import Inputs
from wordgrid.reading.options import ListOptions
from wordgrid.system.errors import InputError
from wordgrid.system.options import Field, Option, fields_in

Command = Callable[..., int | None]
Decorator = Callable[[Command], Command]

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)

# By the name of a request's field, the options that name its files. `Inputs` reads those.
_FILES: dict[str, dict[str, dict[str, Any]]] = {
    "words": {
        "--words": {
            "metavar": "LIST",
            "multiple": True,
            "help": "english, common, everyday or a file of words. Repeat it to join lists.",
        },
        "--word": {
            "metavar": "WORD",
            "multiple": True,
            "help": "A word, alone or added to --words. Repeat it for more.",
        },
    },
    "required": {
        "--required": {
            "metavar": "LIST",
            "multiple": True,
            "help": "The words that must be found, and that the demands count.  "
            "[default: everyday, for a puzzle in English]",
        }
    },
    "avoid": {
        "--avoid": {"metavar": "FILE", "multiple": True, "help": "More words not to be spelled."}
    },
    "keep": {"--keep": {"metavar": "BOARD", "help": "Its ? cells are free, and the rest stay."}},
    "front": {"--front": {"type": FILE, "help": "Your introduction and instructions: FILE.md."}},
}


def of(*records: type, reading: type = ListOptions, without: Sequence[str] = ()) -> Decorator:
    """The options of a job's request, and those that say how its files are read.

    The command gets all that the user gave of them as one `Inputs`.
    """
    options = [
        each
        for field in _most_particular_first(*records, reading)
        for each in _options_for(field)
        if each.name not in without
    ]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_inputs(**values: Any) -> int | None:
            source_of = click.get_current_context().get_parameter_source
            own = {str(each.name): values.pop(str(each.name)) for each in options}
            given = {x: own[x] for x in own if source_of(x) is not ParameterSource.DEFAULT}
            return command(inputs=Inputs(given), **values)

        # This is where Click's own decorators put them, last first.
        vars(with_inputs).setdefault("__click_params__", []).extend(reversed(options))
        return with_inputs

    return decorate


def _most_particular_first(*records: type) -> list[Field]:
    """A job's own options come before those that it shares with others."""
    owners = [owner for record in records for owner in record.__mro__]
    names = [name for owner in owners for name in get_annotations(owner)]
    # The others are those of a request's parts, which are its own too.
    return sorted(
        fields_in(*records), key=lambda field: names.index(field.name) if field.name in names else 0
    )


def _options_for(field: Field) -> list[click.Option]:
    if field.name in _FILES:
        return [click.Option([flag], **details) for flag, details in _FILES[field.name].items()]
    if field.option is None or field.option.only == "json":
        return []
    option, flag = field.option, "--" + field.name.replace("_", "-")
    if field.default is True:
        flag = f"{flag}/--no-{flag[2:]}"
    is_worth_showing = field.default not in (None, False, ())
    usual = option.usual or (field.default if is_worth_showing else None)
    help = f"{option.help}  [default: {usual}]" if usual else option.help
    names = [option.flag or flag, field.name]
    return [click.Option(names, help=help, metavar=option.metavar, **_kind_of(field, option))]


def _kind_of(field: Field, option: Option) -> dict[str, Any]:
    """How Click is to read it."""
    if option.from_text:
        return {"type": option.from_text}
    kind = field.type
    if type(None) in get_args(kind):
        kind = get_args(kind)[0]
    if choices := list(option.choices or (get_args(kind) if get_origin(kind) is Literal else ())):
        return {"type": click.Choice(choices, case_sensitive=False)}
    if kind is date:
        day = click.DateTime(["%Y-%m-%d"])
        return {"type": day, "callback": lambda context, option, given: given and given.date()}
    if get_origin(kind) is Sequence:
        return {"multiple": True}
    return {"is_flag": True} if kind is bool else {"type": kind}


def format(*names: str) -> Decorator:
    choices = click.Choice(names)
    return click.option(
        "--format", type=choices, default=names[0], show_default=True, help="How to print."
    )


def seed(default: int) -> Decorator:
    help = "The same seed gives the same result."
    return click.option("--seed", metavar="N", default=default, show_default=True, help=help)


def require_suffix(output: Path | None, *suffixes: str) -> None:
    if output and output.suffix.lower() not in suffixes:
        raise InputError(f"{output}: the name of the output must end in {' or '.join(suffixes)}")
