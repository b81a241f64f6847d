"""The built-in themes, which are model-written. lexicon/data/themes/ has a file for each group."""

import tomllib
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordgrid.make.puzzle.lines import lines_of
from wordgrid.make.shapes import Shape
from wordgrid.model.letters import count_letters, without_punctuation
from wordgrid.reading.themes import Theme
from wordgrid.system.chance import SplitMix64
from wordgrid.system.errors import InputError, listing, quote

EVERY_GROUP = "all"
_ACROSS_AND_DOWN = (0, 1), (1, 0)
_LETTERS_PER_CELL = 0.65  # so that the words go in with any seed
_FOLDER = Path(__file__).parents[2] / "lexicon/data/themes"


class _Level(NamedTuple):
    words: int
    most_letters: int


_LEVELS = {"easy": _Level(10, 7), "medium": _Level(16, 10), "hard": _Level(24, 99)}


class BuiltinTheme(NamedTuple):
    name: str
    title: str
    group: str
    words: list[str]
    drawing: str
    """An emoji, which is printed as a line drawing."""

    def for_a_puzzle(
        self, difficulty: str, seed: int, grid: Shape | None = None, without: Collection[str] = ()
    ) -> Theme:
        """With as many of its words, and as long ones, as suit the difficulty and any grid."""
        if difficulty not in _LEVELS:
            raise InputError(f"the difficulty is {', '.join(_LEVELS)}, not {quote(difficulty)}")
        count, longest = _LEVELS[difficulty]
        if grid:
            longest = min(longest, lines_of(grid, _ACROSS_AND_DOWN).longest)
        left_out = set(map(_as_a_name, without))
        fitting = [
            word
            for word in self.words
            if _length(word) <= longest and _as_a_name(word) not in left_out
        ]
        chosen = SplitMix64(seed).shuffled(fitting)[:count]
        while grid and sum(map(_length, chosen[1:])) > _LETTERS_PER_CELL * len(grid.cells):
            chosen.pop()
        words = [word for word in fitting if word in chosen]
        return Theme(self.title, words, drawing=self.drawing)


class Group(NamedTuple):
    title: str
    themes: list[BuiltinTheme]


def _length(word: str) -> int:
    return count_letters(without_punctuation(word))


@cache
def groups() -> dict[str, Group]:
    found = {}
    for file in sorted(_FOLDER.glob("*.toml")):
        tables = tomllib.loads(file.read_text(encoding="utf-8"))
        title = tables.pop("title")
        themes = [BuiltinTheme(name, group=file.stem, **each) for name, each in tables.items()]
        found[file.stem] = Group(title, themes)
    return found


def _as_a_name(text: str) -> str:
    return "-".join(text.lower().replace("'", "").replace("_", " ").split())


@cache
def _by_name() -> dict[str, list[BuiltinTheme]]:
    """Each name and title of a theme or a group, with the themes that it stands for."""
    every = [theme for group in groups().values() for theme in group.themes]
    by_title = {_as_a_name(each.title): each.themes for each in groups().values()}
    by_title |= {_as_a_name(theme.title): [theme] for theme in every}
    by_name = {name: group.themes for name, group in groups().items()}
    return by_title | by_name | {theme.name: [theme] for theme in every} | {EVERY_GROUP: every}


def is_a_theme(name: str) -> bool:
    return _as_a_name(name) in _by_name()


def matching(text: str = "") -> list[BuiltinTheme]:
    """Those with the text in their name, their title or their group, or as one of their words."""
    wanted = _as_a_name(text)
    return [
        theme
        for group in groups().values()
        for theme in group.themes
        if any(
            wanted in _as_a_name(each)
            for each in (theme.name, theme.title, theme.group, group.title)
        )
        or wanted in map(_as_a_name, theme.words)
    ]


def named(names: Iterable[str]) -> list[BuiltinTheme]:
    """A group's name stands for all its themes. Each comes once."""
    themes: dict[str, BuiltinTheme] = {}
    for name in names:
        if not is_a_theme(name):
            near = [each.name for each in matching(name)][:4] if name.strip() else []
            near = near or get_close_matches(_as_a_name(name), _by_name())
            advice = f"Try {listing(near)}" if near else "wordgrid themes lists them"
            raise InputError(f"no theme or group is called {quote(name)}. {advice}")
        themes |= {theme.name: theme for theme in _by_name()[_as_a_name(name)]}
    return list(themes.values())


def builtin_themes(*names: str, difficulty: str = "medium", seed: int = 0) -> list[Theme]:
    """These themes or groups, for `themed` or `book`. The seed chooses among their words.

    >>> (halloween,) = builtin_themes("halloween", difficulty="easy")
    >>> halloween.title, len(halloween.words)
    ('Halloween', 10)
    """
    return [theme.for_a_puzzle(difficulty, seed) for theme in named(names or [EVERY_GROUP])]
