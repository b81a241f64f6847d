"""wordgrid site"""

import shlex
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import TERMINAL, emit_lines, tell
from wordgrid.jobs.publishing import SiteRequest, publish
from wordgrid.lexicon import BUILTIN_LISTS
from wordgrid.make.shapes import OUTLINES
from wordgrid.model.games import PRESETS
from wordgrid.pages.site import Site
from wordgrid.system.errors import InputError, listing, plural

_FOR_ONE_RUN = {
    "start",
    "days",
    "seed",
    "containing",
    "workers",
    "timeout",
    "replace_lost",
}
# These options take a file, or else one of these names.
_FILES = {
    "words": BUILTIN_LISTS,
    "required": BUILTIN_LISTS,
    "rules": PRESETS,
    "shape": OUTLINES,
    "avoid": (),
}


def _opened(context: click.Context, parameter: click.Parameter, folder: Path) -> Site:
    """The site's own settings become the defaults, so that a later run makes the same game."""
    site = Site(folder)
    context.default_map = None if context.meta.get("afresh") else site.settings.get("options")
    return site


def _forget(context: click.Context, parameter: click.Parameter, is_given: bool) -> None:
    """This may be called before `_opened`, or after."""
    if is_given:
        context.meta["afresh"], context.default_map = True, None


@click.command("site")
@click.argument(
    "site", metavar="FOLDER", type=click.Path(path_type=Path), is_eager=True, callback=_opened
)
@click.option(
    "--afresh",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_forget,
    help="Forget the options of earlier runs. Their days stay.",
)
@options.of(SiteRequest, without=["word"])
def command(site: Site, inputs: Inputs) -> None:
    """Write a daily game that any web host can serve.

    FOLDER gets the game, and a file for each day. By default each board has a long word, no dead
    tiles, and about as many words as the others. Run it again to add days. It keeps its options,
    and never changes a day that is there.
    """
    request = inputs.request(SiteRequest, site=site, settings=_settings(inputs, site))
    added, edited = publish(request, TERMINAL)
    if edited:
        tell(
            f"You have edited {listing(edited)}, so no option changes that. Delete it to renew it."
        )
    where = shlex.quote(str(site.folder))
    emit_lines(
        [
            f"Added {plural(len(added), 'day')}. {site.folder} has {_extent(site)}.",
            f"Upload that folder, or try it with: python -m http.server --directory {where}",
        ]
    )


def _extent(site: Site) -> str:
    if not site.boards:
        return "0"
    first, last = min(site.boards), max(site.boards)
    extent = f"{len(site.boards):,}, from {first} to {last}"
    gaps = (last - first).days + 1 - len(site.boards)
    return f"{extent}, with no board for {plural(gaps, 'day')} between" if gaps else extent


def _settings(inputs: Inputs, site: Site) -> dict[str, Any]:
    """The options to keep. A site is public, so of a file it keeps only that there was one."""
    context = click.get_current_context()
    given = {name: value for name, value in inputs.given.items() if name not in _FOR_ONE_RUN}
    if "directions" in given:
        given["directions"] = ",".join(given["directions"])
    files = [name for name, names in _FILES.items() if not set(_each(given, name)) <= set(names)]
    needed = [] if context.meta.get("afresh") else site.settings.get("files", [])
    if lacking := [f"--{name}" for name in needed if name not in given]:
        raise InputError(
            f"this site was made with a file for {listing(lacking)}. Give it again, or --afresh"
        )
    kept = [
        f"{name.replace('_', '-')} {value}".removesuffix(" True")
        for name in given
        if context.get_parameter_source(name) is ParameterSource.DEFAULT_MAP
        for value in _each(given, name)
    ]
    if kept:
        tell(f"Going on with the site's own options: {listing(kept, 20)}.")
    return {"options": {name: given[name] for name in sorted(given.keys() - files)}, "files": files}


def _each(given: dict[str, Any], name: str) -> tuple[Any, ...]:
    """The values of an option, which may have been given once, many times or never."""
    value = given.get(name, ())
    return value if isinstance(value, tuple) else (value,)
