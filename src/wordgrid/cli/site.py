"""wordgrid site"""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import wordgrid as wg
from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import emit_lines, progress, tell
from wordgrid.cli.roll import demands
from wordgrid.lexicon import BUILTIN_LISTS
from wordgrid.make.dice import shape_for
from wordgrid.make.roll.rolling import RollOrder, roll_to_order
from wordgrid.make.shapes import OUTLINES
from wordgrid.model.games import PRESETS
from wordgrid.model.languages import LANGUAGES
from wordgrid.model.rules import Rules
from wordgrid.play.daily import puzzle_lists
from wordgrid.render.playable import refuse_unplayable
from wordgrid.system.chance import SplitMix64, chosen_seed
from wordgrid.system.errors import InputError, listing, plural
from wordgrid.web.pages import phrases_in
from wordgrid.web.site import Look, Site, worth_playing

_FOR_ONE_RUN = {
    "folder",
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
@click.argument("folder", type=click.Path(path_type=Path), is_eager=True, callback=_opened)
@click.option("--title", help="The game's name.")
@click.option(
    "--url", metavar="ADDRESS", help="Where it is published, for links that players share."
)
@click.option(
    "--start",
    metavar="YYYY-MM-DD",
    type=click.DateTime(["%Y-%m-%d"]),
    help="The first day.  [default: today, or the day after the site's last]",
)
@click.option(
    "--days",
    metavar="N",
    type=click.IntRange(0, 3660),
    default=365,
    help="How many.  [default: 365]",
)
@click.option(
    "--time",
    metavar="SECONDS",
    type=click.IntRange(0, 3600),
    default=0,
    help="For each board.  [default: no clock]",
)
@click.option(
    "--afresh",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_forget,
    help="Forget the options of earlier runs. Their days stay.",
)
@click.option(
    "--replace", "replace_lost", is_flag=True, help="Give new boards to days whose files are gone."
)
@demands
@click.option(
    "--no-dead-tiles/--dead-tiles",
    default=True,
    help="Whether every tile must be in a required word.  [default: it must]",
)
@options.word_list()
@options.rules("squaredle")
@options.workers
@options.timeout()
@options.inputs()
@options.filling(RollOrder, "order")
def command(
    folder: Site,
    title: str | None,
    url: str | None,
    replace_lost: bool,
    start: datetime | None,
    days: int,
    time: int,
    order: RollOrder,
    shape: str | None,
    avoid: tuple[str, ...],
    required: tuple[str, ...],
    words: tuple[str, ...],
    rules: Rules,
    inputs: Inputs,
) -> None:
    """Write a daily game that any web host can serve.

    FOLDER gets the game, and a file for each day. By default each board has a long word, no dead
    tiles, and about as many words as the others. Run it again to add days. It keeps its options,
    and never changes a day that is there.
    """
    site, settings = folder, _settings(click.get_current_context(), folder)
    if rules.straight:
        raise InputError("a site's words are traced from tile to tile. Choose rules that may bend")
    listed, rules, _ = inputs.words(words, (), rules)
    needed = inputs.words(required, (), rules).words if required else None
    listed, needed = puzzle_lists(listed, needed, rules, words_were_named=bool(words))
    language = LANGUAGES.get(rules.language, LANGUAGES["en"])
    title = title or phrases_in(str(language.code))["name"]
    # The built-in lists have café as cafe.
    look = Look(title, language, time, rules.fold_accents or not listed.own, url)
    site.refuse_to_overwrite(look)

    outline = shape_for(rules, inputs.shape(shape), order.size, order.dice)
    refuse_unplayable(outline.filled(["a"] * len(outline.cells)))
    missing = list(_missing_days(site, start, days))
    replaced = sorted(site.lost.intersection(missing))
    if not replace_lost:
        _refuse_to_replace(replaced, site, days)
    # Later days must not begin with the same throws as the first ones did.
    seed = SplitMix64(chosen_seed(order.seed) ^ min(missing, default=date.min).toordinal() << 40)
    order = replace(
        worth_playing(order, len(outline.cells), rules), count=len(missing), rules=rules
    )
    order = replace(
        order, required=needed.lexicon(rules), shape=outline, size=None, seed=seed.next()
    )
    order = replace(order, avoid=inputs.avoided(avoid), earlier=list(site.boards.values()))
    # All are made before any is written, so that an order that fails leaves the folder as it was.
    made = []
    with progress(len(missing)) as report:
        for board in roll_to_order(order):
            refuse_unplayable(board)
            made.append(wg.answers(board, listed, rules, needed, uncensored=order.uncensored))
            report(len(made), plural(len(made), "day"))
    with site.alone():
        site.publish(look, settings)  # first, so that a run that is cut short leaves its options
        for day, answers in zip(missing, made, strict=True):
            site.add(day, answers, rules)
        edited = site.publish(look, settings)
    if edited:
        tell(
            f"You have edited {listing(edited)}, so no option changes that. Delete it to renew it."
        )
    if replaced:
        tell(f"Gave a new board to {_named(replaced)}.")
    if site.lost:
        tell(f"The folder lacks {_named(sorted(site.lost))}. Copy days/ back from your host.")
    where = shlex.quote(str(site.folder))
    span = f", from {min(site.boards)} to {max(site.boards)}" if site.boards else ""
    if site.boards and (gaps := (max(site.boards) - min(site.boards)).days + 1 - len(site.boards)):
        span += f", with no board for {plural(gaps, 'day')} between"
    emit_lines(
        [
            f"Added {plural(len(made), 'day')}. {site.folder} has {len(site.boards):,}{span}.",
            f"Upload that folder, or try it with: python -m http.server --directory {where}",
        ]
    )


def _refuse_to_replace(replaced: list[date], site: Site, days: int) -> None:
    """To delete one coming day's file and ask for just that day is plainly meant."""
    is_meant = days == 1 and bool(site.boards) and all(day > date.today() for day in replaced)
    if replaced and not is_meant:
        raise InputError(
            f"{site.folder} lacks {_named(replaced)}. Copy days/ back from your host, or give "
            "--replace for new boards"
        )


def _named(days: list[date]) -> str:
    return f"{plural(len(days), 'published day')} ({listing(list(map(str, days)), 3)})"


def _settings(context: click.Context, site: Site) -> dict[str, Any]:
    """The options to keep. A site is public, so of a file it keeps only that there was one."""
    given = {
        name: ",".join(value) if name == "directions" else value
        for name, value in context.params.items()
        if name not in _FOR_ONE_RUN
        and context.get_parameter_source(name) is not ParameterSource.DEFAULT
    }
    files = [name for name, names in _FILES.items() if not set(_each(given, name)) <= set(names)]
    needed = [] if context.meta.get("afresh") else site.settings.get("files", [])
    if lacking := [f"--{name}" for name in needed if name not in given]:
        raise InputError(
            f"this site was made with a file for {listing(lacking)}. Give it again, or --afresh"
        )
    if kept := [x for x in given if context.get_parameter_source(x) is ParameterSource.DEFAULT_MAP]:
        shown = [
            f"{name.replace('_', '-')} {value}".removesuffix(" True")
            for name in kept
            for value in _each(given, name)
        ]
        tell(f"Going on with the site's own options: {listing(shown, 20)}.")
    return {"options": {name: given[name] for name in sorted(given.keys() - files)}, "files": files}


def _each(given: dict[str, Any], name: str) -> tuple[Any, ...]:
    """The values of an option, which may have been given once, many times or never."""
    value = given.get(name, ())
    return value if isinstance(value, tuple) else (value,)


def _missing_days(site: Site, start: datetime | None, count: int) -> Iterator[date]:
    today = date.today()
    # A site that has run out starts again today.
    following = max([today, *(day + timedelta(1) for day in site.published if day < date.max)])
    first = start.date() if start else following
    if count > (date.max - first).days:
        raise InputError(f"the calendar ends before {plural(count, 'day')} from {first}")
    return (day for at in range(count) if (day := first + timedelta(at)) not in site.boards)
