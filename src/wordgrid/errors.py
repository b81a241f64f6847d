"""The two ways in which a call can fail, and help with wording their messages."""

from collections.abc import Sequence


class InputError(ValueError):
    """The input cannot be used. The message says what is wrong, where, and what to do."""


class SearchTimeout(Exception):
    """Time ran out before the answer was known. It never means that a word is absent."""


def quote(text: object, width: int = 40) -> str:
    """Users' input as an error shows it: short, and with control characters made harmless."""
    if isinstance(text, str):
        return repr(text if len(text) <= width else text[:width] + "…")
    shown = repr(text)
    return shown if len(shown) <= width else shown[:width] + "…"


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
