"""The job of writing a daily game as static files, or of adding days to one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from typing import NamedTuple

from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import rules_option
from wordgrid.jobs.rolling import Lists, WithDemands
from wordgrid.make.roll.rolling import RollOrder, roll_to_order
from wordgrid.model.languages import LANGUAGES
from wordgrid.model.rules import Rules
from wordgrid.pages.site import DailyPuzzle, Look, Site
from wordgrid.render.playable import refuse_unplayable
from wordgrid.system.chance import SplitMix64, chosen_seed
from wordgrid.system.errors import InputError, listing, plural, whole_number
from wordgrid.system.options import option

_MOST_DAYS, _MOST_SECONDS = 3660, 3600
_WORDS_A_CELL, _SPREAD, _MOST_WORDS = 2.75, 0.12, 90
_LONG_WORD = 8  # letters


@dataclass(frozen=True, kw_only=True)
class SiteRequest(WithDemands):
    site: Site
    settings: Mapping[str, object] = field(default_factory=dict)
    """What the site is to keep for the next run."""
    title: str | None = option(None, "The game's name.", "TEXT")
    url: str | None = option(None, "Where it is published, for shared links.", "ADDRESS")
    start: date | None = option(
        None, "The first day.", "YYYY-MM-DD", usual="today, or the day after the site's last"
    )
    days: int = option(365, "How many days.", "N")
    time: int = option(0, "For each board.", "SECONDS", usual="no clock")
    replace_lost: bool = option(
        False, "Give new boards to days whose files are gone.", flag="--replace"
    )
    rules: Rules | str | None = rules_option("squaredle")
    # Python does most of a small board's rolling, so more threads would only take turns.
    workers: int | None = option(1, "How many threads to use.", "N", only="command")
    no_dead_tiles: bool = option(
        True,
        "Whether every tile must be in a required word.",
        usual="it must",
        flag="--no-dead-tiles/--dead-tiles",
    )


class Published(NamedTuple):
    added: list[date]
    edited: list[str]
    """The files that were left alone, since the user has changed them."""


def publish(request: SiteRequest, host: Host) -> Published:
    """Give a board to each day that has none. An order that fails leaves the folder as it was."""
    site = request.site
    if request.game().straight:
        raise InputError("a site's words are traced from tile to tile. Choose rules that may bend")
    lists = request.lists(host, for_puzzles=True)
    look = _look(request, lists)
    site.refuse_to_overwrite(look)
    days = _missing_days(request)
    replaced = sorted(site.lost.intersection(days))
    _refuse_to_replace(replaced, request)
    puzzles = _puzzles(request, lists, days, host)
    with site.alone():
        # First, so that a run that is cut short leaves its options.
        site.publish(look, request.settings)
        for day, puzzle in zip(days, puzzles, strict=True):
            site.add(day, puzzle)
        edited = site.publish(look, request.settings)
    if replaced:
        host.say(f"Gave a new board to {_named(replaced)}.")
    if site.lost:
        host.say(f"The folder lacks {_named(sorted(site.lost))}. Copy days/ back from your host.")
    return Published(days, edited)


def _look(request: SiteRequest, lists: Lists) -> Look:
    language = LANGUAGES.get(str(lists.rules.language), LANGUAGES["en"])
    return Look(
        request.title or language.game["name"],
        language,
        whole_number("time", request.time, 0, _MOST_SECONDS),
        # The built-in lists have café as cafe.
        folds_accents=lists.rules.fold_accents or not lists.words.own,
        url=request.url,
    )


def _missing_days(request: SiteRequest) -> list[date]:
    site, count = request.site, whole_number("days", request.days, 0, _MOST_DAYS)
    following = [day + timedelta(1) for day in site.published if day < date.max]
    # A site that has run out starts again today.
    first = request.start or max([date.today(), *following])
    if count > (date.max - first).days:
        raise InputError(f"the calendar ends before {plural(count, 'day')} from {first}")
    days = (first + timedelta(at) for at in range(count))
    return [day for day in days if day not in site.boards]


def _refuse_to_replace(replaced: list[date], request: SiteRequest) -> None:
    """To delete one coming day's file, and to ask for just that day, is plainly meant."""
    if not replaced or request.replace_lost:
        return
    if request.days == 1 and request.site.boards and replaced[0] > date.today():
        return
    raise InputError(
        f"{request.site.folder} lacks {_named(replaced)}. Copy days/ back from your host, or give "
        "--replace for new boards"
    )


def _named(days: list[date]) -> str:
    return f"{plural(len(days), 'published day')} ({listing(list(map(str, days)), 3)})"


def _puzzles(request: SiteRequest, lists: Lists, days: list[date], host: Host) -> list[DailyPuzzle]:
    outline = request.outline()
    refuse_unplayable(outline.filled(["a"] * len(outline.cells)))
    # Later days must not begin with the same throws as the first ones did.
    first = min(days, default=date.min).toordinal()
    seed = SplitMix64(chosen_seed(request.seed) ^ (first << 40)).next()
    order = _worth_playing(request.order(len(days), lists), len(outline.cells), lists.rules)
    puzzles = []
    with host.progress(len(days)) as report:
        for board in roll_to_order(
            replace(order, seed=seed, earlier=[*request.site.boards.values()])
        ):
            refuse_unplayable(board)
            puzzles.append(DailyPuzzle.of(request.answers_to(board, lists), lists.rules))
            report(len(puzzles), plural(len(puzzles), "day"))
    return puzzles


def _worth_playing(order: RollOrder, cells: int, rules: Rules) -> RollOrder:
    """With a long word, and about as many words each day, unless the order says otherwise."""
    if order.longest is None:
        order = replace(order, longest=max(min(_LONG_WORD, (cells + 3) // 2), rules.min_length))
    if {order.min_words, order.max_words, order.min_score, order.max_score} == {None}:
        usual = min(_WORDS_A_CELL * cells, _MOST_WORDS)
        least, most = round(usual * (1 - _SPREAD)), round(usual * (1 + _SPREAD))
        order = replace(order, min_words=least, max_words=most)
    return order
