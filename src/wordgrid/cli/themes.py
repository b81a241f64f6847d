"""wordgrid themes"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import wrap

import click

from wordgrid.cli import options
from wordgrid.cli.output import TERMINAL, Exit, emit_json, show, tell
from wordgrid.jobs.replies import BuiltinTheme
from wordgrid.jobs.themes import ThemesRequest, themes
from wordgrid.make.puzzle.builtin_themes import groups
from wordgrid.render.columns import room
from wordgrid.system.errors import quote

_MOST_WITH_WORDS = 8


@click.command("themes")
@click.argument("text", required=False, default="")
@options.format("table", "json")
def command(text: str, format: str) -> Exit:
    """List the built-in themes for puzzles and books, or search them.

    TEXT is part of a theme's name or of its group's, or one of its words. The themes are in
    American English, and are model-written.
    """
    found = themes(ThemesRequest(text=text), TERMINAL)["themes"]
    if format == "json":
        emit_json(found)
    elif found:
        show(_with_words(found) if len(found) <= _MOST_WITH_WORDS else _by_group(found))
        tell(f"Try: wordgrid puzzle --theme {found[0]['name']} -o sheet.pdf")
    else:
        tell(f"No theme has {quote(text)}.")
    return Exit.DONE if found else Exit.NO


def _indented(texts: Sequence[str]) -> list[str]:
    lines = wrap(", ".join(texts), room() - 2, break_on_hyphens=False)
    return [*(f"  {line}" for line in lines), ""]


def _with_words(found: Sequence[BuiltinTheme]) -> Iterator[str]:
    for theme in found:
        yield f"{click.style(theme['name'], bold=True)}: {theme['title']}, in {theme['group']}"
        yield from _indented(theme["words"])


def _by_group(found: Sequence[BuiltinTheme]) -> Iterator[str]:
    for name, own in groupby(found, lambda theme: theme["group"]):
        names = [theme["name"] for theme in own]
        yield f"{click.style(name, bold=True)}: {groups()[name].title} ({len(names)})"
        yield from _indented(names)
