"""A puzzle for each theme, for a book or for a week of worksheets."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice
from typing import TypeVar

from wordgrid.lexicon import checked_entries
from wordgrid.make.puzzle.making import DIFFICULTIES, PuzzleOptions, PuzzleOrder, make_set
from wordgrid.make.puzzle.result import Puzzle
from wordgrid.model.languages import LANGUAGES
from wordgrid.model.letters import fold
from wordgrid.model.sizes import Size
from wordgrid.reading.themes import Theme
from wordgrid.render.paper.book import failed_themes
from wordgrid.render.paper.sheet import refuse_a_long_title
from wordgrid.system.calls import fields_of, spelled_out
from wordgrid.system.chance import chosen_seed
from wordgrid.system.clock import keep_time
from wordgrid.system.errors import Failure, InputError, SearchTimeout, plural, quote
from wordgrid.system.limits import MAX_PUZZLES

GivenThemes = Mapping[str, Iterable[str]] | Iterable[Theme]
T = TypeVar("T")

_OTHER_NAMES = {
    "easy": "1 beginner simple",
    "medium": "2 intermediate moderate normal",
    "hard": "3 advanced difficult expert",
}


def checked_themes(given: GivenThemes) -> list[Theme]:
    if isinstance(given, Mapping):
        themes = [Theme(str(title), checked_entries(words)) for title, words in given.items()]
    else:
        themes = list(islice(given, MAX_PUZZLES + 1)) if isinstance(given, Iterable) else [given]
    if not themes or not all(isinstance(theme, Theme) for theme in themes):
        raise InputError(
            f"give each theme's words under its title, not {quote(given)}. "
            "For a file use read_themes()"
        )
    if len(themes) > MAX_PUZZLES:
        raise InputError(f"this is past the limit of {plural(MAX_PUZZLES, 'theme')}")
    return themes


def order_for(theme: Theme, common: PuzzleOrder) -> PuzzleOrder:
    """The theme's own order. Whatever it says overrules what is `common` to all."""
    refuse_a_long_title(theme.title)
    order = replace(common, words=theme.words, clues=theme.clues, size=theme.size or common.size)
    order = replace(order, message=theme.message or common.message)
    level = _difficulty(theme)
    return replace(order, difficulty=level, directions=None) if level else order


def labelled(made: Puzzle, theme: Theme) -> Puzzle:
    return replace(
        made,
        title=theme.title,
        difficulty=_difficulty(theme),
        note=theme.note,
        drawing=theme.drawing,
    )


def _difficulty(theme: Theme) -> str | None:
    """The theme's difficulty, which it may name in any language."""
    if not theme.difficulty:
        return None
    for level in DIFFICULTIES:
        names = [*_OTHER_NAMES[level].split(), *(each.paper[level] for each in LANGUAGES.values())]
        if fold(theme.difficulty) in map(fold, names):
            return level
    raise InputError(f"the difficulty is {', '.join(DIFFICULTIES)}, not {quote(theme.difficulty)}")


def for_each(themes: list[Theme], work: Callable[[int, Theme], T]) -> list[T]:
    """The results in order, or an error that names every theme that fails."""
    results = []
    failures: list[tuple[str, Failure]] = []
    for at, theme in enumerate(themes):
        try:
            results.append(work(at, theme))
        except (InputError, SearchTimeout) as failure:
            keep_time()  # a limit on the whole job is no theme's fault
            failures.append((theme.title, failure))
    if failures:
        raise failed_themes(failures)
    return results


@dataclass(frozen=True)
class ThemedOrder(PuzzleOptions):
    themes: GivenThemes = ()
    _: KW_ONLY
    count: int = 1
    size: Size | None = None
    progress: Callable[[int], object] | None = None
    """It is told how many puzzles have been made."""


def make_themed(order: ThemedOrder) -> list[Puzzle]:
    """A titled puzzle for each theme, or `count` of each.

    >>> [each.title for each in themed({"Monday": ["cat", "dog"], "Tuesday": ["sun", "moon"]})]
    ['Monday', 'Tuesday']
    """
    first = chosen_seed(order.seed)
    count = order.count
    common = PuzzleOrder(size=order.size, **fields_of(PuzzleOptions, order))
    common = replace(common, avoid=checked_entries(order.avoid))

    def sheets(at: int, theme: Theme) -> list[Puzzle]:
        own = replace(order_for(theme, common), seed=(first + at * count) % 2**64)
        puzzles = []
        for made in make_set(count, own):
            puzzles.append(labelled(made, theme))
            if order.progress:
                order.progress(at * count + len(puzzles))
        return puzzles

    return [made for each in for_each(checked_themes(order.themes), sheets) for made in each]


themed = spelled_out("themed", ThemedOrder, make_themed)
