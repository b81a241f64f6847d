"""The letters that go round the words."""

import unicodedata
from collections.abc import Iterator

from wordgrid.make.puzzle.entries import Entry
from wordgrid.model.rules import Rules
from wordgrid.system.chance import SplitMix64

_NEAR = 6  # code points to each side of a letter


def own_letters(entries: list[Entry], chance: SplitMix64) -> Iterator[str]:
    """The words' letters without end, in their proportions, so that none marks out an answer.

    Each comes once before any comes again, since a rare one might otherwise never be drawn.
    """
    letters = [tile for entry in entries for tile in entry.tiles]
    yield from chance.shuffled(sorted(set(letters)))
    while True:
        yield from chance.shuffled(letters)


def script_letters(entries: list[Entry], spelling: Rules) -> list[str]:
    """The words' letters and their plain neighbours in the same script.

    These are for a cell in which the words' own letters keep spelling something.
    """
    own = {tile for entry in entries for tile in entry.tiles}
    plain = {unicodedata.normalize("NFD", tile)[0] for tile in own}
    near = {chr(ord(letter) + step) for letter in plain for step in range(-_NEAR, _NEAR + 1)}
    scripts = set(map(_script, plain))
    usable = {c for c in near if c.isalnum() and c == spelling.spell(c) and _script(c) in scripts}
    return sorted(own | usable)


def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]
