"""A teacher's entries, as the letters to hide."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from wordgrid.errors import InputError, quote
from wordgrid.letters import graphemes, is_letters, visible
from wordgrid.limits import MAX_PUZZLE_WORDS
from wordgrid.rules import Rules


class Entry(NamedTuple):
    written: str
    tiles: tuple[str, ...]

    @property
    def word(self) -> str:
        return "".join(self.tiles)


def read_entries(words: Iterable[str], spelling: Rules) -> list[Entry]:
    """In order, less the repeats. `well` and `we'll` are no repeat, though their letters are."""
    listed = [" ".join(visible(written).split()) for written in words if written]
    _refuse_what_is_not_a_list(listed)
    entries: dict[str, Entry] = {}
    for written in listed:
        word = spelling.spell(written)
        if not is_letters(word):
            raise InputError(
                f"{quote(written)} cannot be hidden: it must be letters, with or without spaces "
                "and punctuation. Spell out any numbers or symbols"
            )
        entries.setdefault(spelling.writing.lower(written), Entry(written, tuple(graphemes(word))))
        if len(entries) > MAX_PUZZLE_WORDS:
            raise InputError(f"the list is past the limit of {MAX_PUZZLE_WORDS:,} words a puzzle")
    return list(entries.values())


def _refuse_what_is_not_a_list(listed: list[str]) -> None:
    """Phrases are allowed, so these would otherwise be hidden whole, without a word said."""
    if not listed:
        raise InputError("there are no words to hide")
    if heading := next((written for written in listed if written.endswith(":")), None):
        raise InputError(f"{quote(heading)} looks like a heading. Remove it, or start it with #")
    glossed = [written for written in listed if re.search(r": | [-–—=] ", written)]
    if 2 * len(glossed) > len(listed):
        raise InputError(f"{quote(glossed[0])} looks like a word and its meaning. Keep just one")
    if len(listed) == 1 and listed[0].count(" ") >= 3:
        raise InputError(f"{quote(listed[0])} would be one phrase. Put each word on its own line")


def to_place(entries: list[Entry]) -> list[Entry]:
    """The entries that need cells of their own, longest first.

    One with the same letters as an earlier one, read either way, shares its cells.
    """
    own: dict[tuple[str, ...], Entry] = {}
    for entry in entries:
        own.setdefault(min(entry.tiles, entry.tiles[::-1]), entry)
    return sorted(own.values(), key=lambda entry: -len(entry.tiles))
