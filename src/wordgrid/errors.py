"""The ways in which a call can fail, and help with wording their messages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self


class Failure(Exception):
    def at(self, place: str) -> Self:
        """The same failure, said to be at `place` in something larger, such as a file of boards."""
        # A board that was parsed alone is on line 1 as far as the parser knew.
        cause = str(self).removeprefix("line 1: ").replace("line 1, ", "")
        return type(self)(f"{place}: {cause}")


class InputError(Failure, ValueError):
    """The input cannot be used. The message says what is wrong, where, and what to do."""


class ClusterLost(InputError):
    """A Dask cluster failed part of the way through."""


class SearchTimeout(Failure):
    """Time ran out before the answer was known. It never means that a word is absent."""


@contextmanager
def needing_extra(extra: str) -> Iterator[None]:
    """For imports of the libraries that only an optional extra installs."""
    try:
        yield
    except ModuleNotFoundError:
        raise InputError(
            f"this needs the extra {extra}. In wordgrid's source, run: pip install '.[{extra}]'"
        ) from None


def quote(text: object, width: int = 40) -> str:
    """Users' input as an error shows it: short, and with control characters made harmless."""
    if isinstance(text, str):
        return repr(text if len(text) <= width else text[:width] + "…")
    shown = repr(text)
    return shown if len(shown) <= width else shown[:width] + "…"


def printable(text: str) -> str:
    """Users' text, without the characters that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else " " for character in text)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def listing(items: Sequence[str], most: int = 200) -> str:
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + rest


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
