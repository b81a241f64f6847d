"""The options that several commands share. Each is a decorator."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from wordgrid.cli.inputs import Inputs, game_named
from wordgrid.model.games import PRESETS
from wordgrid.model.languages import LANGUAGES, as_language
from wordgrid.model.rules import Adjustments
from wordgrid.reading.options import LAYOUTS, ReadOptions
from wordgrid.system.errors import InputError
from wordgrid.system.files import DEFAULT_ENCODING

Command = Callable[..., int | None]
Decorator = Callable[[Command], Command]

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def filling(kind: Any, name: str) -> Decorator:
    """The command receives the dataclass `kind` as `name`, made from the options of its fields.

    A field that the command takes as a parameter of its own is left for it to fill.
    """

    def decorate(command: Command) -> Command:
        own = signature(command).parameters
        filled = [field.name for field in fields(kind) if field.name not in own]

        @wraps(command)
        def with_value(**given: Any) -> int | None:
            value = kind(**{field: given.pop(field) for field in filled if field in given})
            return command(**{name: value}, **given)

        return with_value

    return decorate


def rules(default: str = "boggle") -> Decorator:
    """--rules and the options that adjust it. The command receives one `Rules`."""

    def resolving(command: Command) -> Command:
        @wraps(command)
        def resolved(rules: str, **given: Any) -> int | None:
            asked = {f.name: given.pop(f.name) for f in fields(Adjustments) if f.name in given}
            adjustments = Adjustments(**asked)
            game = adjustments.applied_to(game_named(rules))
            source = click.get_current_context().get_parameter_source("rules")
            if source is ParameterSource.DEFAULT and default == "boggle":
                given["adjustments"] = adjustments
            return command(rules=game, **given | {"language": game.language})

        return resolved

    shortest = click.option(
        "--min-length", metavar="N", type=int, help="The shortest word that counts."
    )
    return together(
        click.option(
            "--rules",
            metavar="NAME|FILE",
            default=default,
            show_default=True,
            help=f"One of {', '.join(PRESETS)}; or a game of your own, in FILE.toml.",
        ),
        directions,
        shortest,
        click.option("--plain-q", is_flag=True, help="Read a q tile as Q, not as Qu."),
        fold_accents,
        resolving,
    )


def inputs(of_themes: bool = False) -> Decorator:
    """The options that say how files are read. The command receives one `Inputs`."""

    def resolving(command: Command) -> Command:
        @wraps(command)
        def resolved(
            language: str | None, adjustments: Adjustments | None = None, **given: Any
        ) -> int | None:
            asked = {f.name: given.pop(f.name) for f in fields(ReadOptions) if f.name in given}
            options = ReadOptions(language=as_language(language).code, **asked)
            return command(inputs=Inputs(options, adjustments), **given)

        return resolved

    language = click.option(
        "--language",
        metavar="CODE",
        help=f"For its letters, capitals and labels: {', '.join(sorted(map(str, LANGUAGES)))}.",
    )
    column = click.option(
        "--column", metavar="NAME|N|all", help="Which column of a table holds the words."
    )
    names = click.option(
        "--names", is_flag=True, help="Keep a dictionary's names and abbreviations."
    )
    encoding = click.option(
        "--encoding",
        metavar="NAME",
        default=DEFAULT_ENCODING,
        help="How input files are encoded.  [default: UTF-8]",
    )
    sheet = click.option("--sheet", metavar="NAME|N", help="Which sheet of a workbook to read.")
    layout = click.option(
        "--layout",
        type=click.Choice(LAYOUTS),
        help="How a table holds its themes: a column each, a row each, pairs of theme and word, "
        "blocks with titles, or a workbook's sheet each.",
    )
    return together(language, *[layout] * of_themes, column, sheet, names, encoding, resolving)


def format(*names: str) -> Decorator:
    choices = click.Choice(names)
    return click.option(
        "--format", type=choices, default=names[0], show_default=True, help="How to print."
    )


def timeout(help: str = "How long one board may take.", default: float = 60) -> Decorator:
    return click.option(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=default,
        help=f"{help}  [default: {default:g}]",
    )


def seed(default: int | None = None) -> Decorator:
    shown = "a new one" if default is None else default
    help = f"The same seed gives the same result.  [default: {shown}]"
    return click.option("--seed", metavar="N", type=int, default=default, help=help)


def size(default: str) -> Decorator:
    help = f"Such as 4x5.  [default: {default}]"
    return click.option("--size", metavar="ROWSxCOLUMNS", help=help)


def require_suffix(output: Path | None, *suffixes: str) -> None:
    if output and output.suffix.lower() not in suffixes:
        raise InputError(f"{output}: the name of the output must end in {' or '.join(suffixes)}")


def word_list(default: str | None = "english") -> Decorator:
    help = "english, common, everyday or a file of words. Repeat it to join lists." + (
        f"  [default: {default}]" if default else ""
    )
    return click.option("--words", metavar="LIST", multiple=True, help=help)


def words(default: str | None = "english") -> Decorator:
    help = "A word, alone or added to --words. Repeat it for more."
    return together(
        word_list(default), click.option("--word", metavar="WORD", multiple=True, help=help)
    )


def _without_logs(
    context: click.Context, option: click.Parameter, address: str | None
) -> str | None:
    if address:  # Dask logs a traceback for each fault that we report in a line
        import logging

        logging.disable()
    return address


directions = click.option(
    "--directions",
    metavar="LIST",
    callback=lambda context, option, text: text and tuple(text.replace(",", " ").split()),
    help="The compass points in which words may run, such as E,S,SE.",
)
fold_accents = click.option(
    "--fold-accents",
    is_flag=True,
    help="Treat é as e and so on, but keep the language's own letters.",
)
page = click.option(
    "--page", metavar="N", type=int, help="Of a PDF.  [default: the first with a grid]"
)
workers = click.option(
    "--workers", metavar="N", type=int, help="How many threads to use.  [default: every core]"
)
scheduler = click.option(
    "--scheduler",
    metavar="ADDRESS",
    callback=_without_logs,
    help="Use this Dask cluster in place of threads.",
)
device = click.option(
    "--device",
    type=click.Choice(["cpu", "cuda"]),
    default="cpu",
    show_default=True,
    help="Where to search: on the processor, or on an NVIDIA GPU.",
)
shape = click.option(
    "--shape",
    metavar="NAME",
    help="circle, diamond, heart, donut, cross, or a file with X for a cell and . for a hole.",
)
