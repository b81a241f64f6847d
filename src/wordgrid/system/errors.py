"""The ways in which a call can fail, and help with wording their messages."""

import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from enum import StrEnum, auto
from itertools import takewhile
from traceback import walk_stack
from typing import NamedTuple, Self


class Remedy(StrEnum):
    """A setting that would help. Each front end has its own name for it, and its own words."""

    BONUSES = auto()
    COLUMN = auto()
    DICE = auto()
    ENCODING = auto()
    EXPECT = auto()
    FONT = auto()
    LAYOUT = auto()
    NAMES = auto()
    PLAIN_Q = auto()
    SHEET = auto()
    THEME_COLUMN = auto()
    TIMEOUT = auto()
    UNMARKED = auto()
    WORDS = auto()


Advice = Mapping[Remedy, str]

LIBRARY_ADVICE: Advice = {
    Remedy.BONUSES: "If the board has some, give it as text, with tiles such as t:dl",
    Remedy.COLUMN: "Choose one with column=, or take them all with column='all'",
    Remedy.DICE: "Use dice='none'",
    Remedy.ENCODING: "Or name its encoding with encoding= (such as 'cp1252')",
    Remedy.EXPECT: "If they are not, give expect='board' or expect='words'",
    Remedy.FONT: "Give a font that has it with font=",
    Remedy.LAYOUT: "Say which with layout=",
    Remedy.SHEET: "Choose one with sheet=",
    Remedy.THEME_COLUMN: "Choose one with theme_column=",
    Remedy.UNMARKED: "Say which with unmarked='entries' or unmarked='headings'",
    Remedy.NAMES: "names=True keeps them",
    Remedy.PLAIN_Q: "Use rules with q_is_qu=False, and dice='none'",
}


class Place(NamedTuple):
    """Where a fault is. Any of the three may be unknown."""

    source: str = ""
    """Such as a file's name, or one board among many."""
    line: int | None = None
    part: str = ""
    """Such as a row."""

    def __str__(self) -> str:
        within = ", ".join(filter(None, [f"line {self.line}" if self.line else "", self.part]))
        return ": ".join(filter(None, [self.source, within]))


NOWHERE = Place()


class Failure(Exception):
    """Any of the ways in which a call can fail."""

    field = ""
    """The part of a request that is to blame, if that is known."""

    def __init__(
        self, cause: str = "", place: Place = NOWHERE, remedy: Remedy | None = None
    ) -> None:
        super().__init__(cause)
        self.cause, self.place, self.remedy = cause, place, remedy

    def at(self, place: Place) -> Self:
        moved = copy(self)
        moved.place = place
        return moved

    def within(self, source: object) -> Self:
        """The same failure, said to lie in `source`."""
        outer = ": ".join(filter(None, [str(source), self.place.source]))
        return self.at(self.place._replace(source=outer))

    def of_item(self, item: str) -> Self:
        """The same failure, in one of many items. An item's first line needs no number."""
        line = None if self.place.line == 1 else self.place.line
        return self.at(self.place._replace(line=line)).within(item)

    def worded(self, advice: Advice) -> str:
        fault = ": ".join(filter(None, [str(self.place), self.cause]))
        return f"{fault}. {advice[self.remedy]}" if self.remedy and self.remedy in advice else fault

    def __str__(self) -> str:
        return self.worded(LIBRARY_ADVICE)


class InputError(Failure, ValueError):
    """The input cannot be used. The message says what is wrong, where, and what to do."""


class NoWords(InputError):
    """A word list is empty."""


class Tie(InputError):
    """The input has two likely readings. Giving its `remedy` one of the `choices` settles it."""

    choices: Mapping[str, str]
    """Each value, with what it means."""

    @staticmethod
    def of(cause: str, remedy: Remedy, choices: Mapping[str, str]) -> "Tie":
        tie = Tie(cause, remedy=remedy)
        tie.choices = choices
        return tie


class ReadingWarning(UserWarning):
    """A call was given text, and left out more of it than numbering and borders."""


def warn(note: str) -> None:
    """Give a `ReadingWarning` that points to the line from which wordgrid was called."""
    frames = (frame for frame, _ in walk_stack(sys._getframe()))
    ours = takewhile(
        lambda frame: frame.f_globals.get("__name__", "").startswith("wordgrid."), frames
    )
    warnings.warn(note, ReadingWarning, stacklevel=len(list(ours)) + 1)


class MissingExtra(Failure):
    """The call needs libraries that only one of wordgrid's extras installs."""


class NoGpu(Failure):
    """The device cuda was asked for, on a machine that cannot use it."""


class ClusterLost(Failure):
    """A Dask cluster failed part of the way through."""


class SearchTimeout(Failure):
    """Time ran out before the answer was known. It never means that a word is absent."""

    def __init__(self, cause: str = "") -> None:
        super().__init__(cause, remedy=Remedy.TIMEOUT)


@contextmanager
def blaming_field(field: str) -> Iterator[None]:
    """So that a page can show an error beside its cause. The innermost blame holds."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """For imports of the libraries that only an optional extra installs."""
    try:
        yield
    except ModuleNotFoundError:
        raise MissingExtra(
            f"this needs the extra {extra}. Install wordgrid again with it, such as from its "
            f'source with pip install ".[{extra}]" or pipx install --force ".[{extra}]"'
        ) from None


def quote(text: object, width: int = 40) -> str:
    """Users' input as an error shows it: short, and with control characters made harmless."""
    if isinstance(text, str):
        return repr(text if len(text) <= width else text[:width] + "…")
    shown = repr(text)
    return shown if len(shown) <= width else shown[:width] + "…"


def printable(text: str) -> str:
    """Users' text, without the characters that a terminal would obey. Joiners are spelling."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Sequence[str], most: int = 200, gap: str = ", ") -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return gap.join(items[:most]) + rest


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """`value` as an int, if it is a whole number in range."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise InputError(f"{name} must be a whole number, not {quote(value)}")
    number: int = value.__index__()
    if number < least:
        raise InputError(f"{name} must be at least {least:,}, not {number:,}")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most:,}, not {number:,}")
    return number
