"""A teacher's entries, as the letters to hide."""

from collections.abc import Iterable
from typing import NamedTuple

from wordgrid.errors import InputError, quote
from wordgrid.letters import is_letters, is_turkish, split_letters
from wordgrid.lexicon import checked_entries
from wordgrid.limits import MAX_PUZZLE_WORDS
from wordgrid.rules import Rules

_TURKISH_CASE = str.maketrans("Iİ", "ıi")


class Entry(NamedTuple):
    written: str
    tiles: tuple[str, ...]

    @property
    def word(self) -> str:
        return "".join(self.tiles)


def read_entries(words: Iterable[str], spelling: Rules) -> list[Entry]:
    """In order. Of entries with the same letters, such as X-ray and xray, the first is kept."""
    entries: dict[str, Entry] = {}
    listed = list(filter(None, checked_entries(words)))
    turkish = is_turkish(listed)
    for written in listed:
        word = spelling.spell(written.translate(_TURKISH_CASE) if turkish else written)
        if not is_letters(word):
            raise InputError(
                f"{quote(written)} cannot be hidden: it must be letters, with or without spaces "
                "and punctuation. Spell out any numbers"
            )
        entries.setdefault(word, Entry(" ".join(written.split()), tuple(split_letters(word))))
        if len(entries) > MAX_PUZZLE_WORDS:
            raise InputError(f"the list is past the limit of {MAX_PUZZLE_WORDS:,} words a puzzle")
    if not entries:
        raise InputError("there are no words to hide")
    return list(entries.values())


def to_place(entries: list[Entry]) -> list[Entry]:
    """The entries that need cells of their own, longest first. A reversal shares its partner's."""
    own: dict[tuple[str, ...], Entry] = {}
    for entry in entries:
        if entry.tiles[::-1] not in own:
            own[entry.tiles] = entry
    return sorted(own.values(), key=lambda entry: -len(entry.tiles))
