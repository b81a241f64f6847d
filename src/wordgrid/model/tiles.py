"""A tile: the letters that it can spell, where in a word, and what it is worth."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from wordgrid.model.letters import count_letters, is_letters, letter_end
from wordgrid.system.errors import InputError, quote
from wordgrid.system.limits import MAX_TILE_LETTERS, MAX_TILE_VALUE

ANY_LETTER = "?"
BONUSES = {"dl": (2, 1), "tl": (3, 1), "dw": (1, 2), "tw": (1, 3)}
"""What each multiplies its own tile by, and the whole word."""

_SYNTAX = re.compile(r"(-?)([^-=:]+)(-?)(?:=([0-9]{1,9}))?(?::(\w+))?(?(4)|(?:=([0-9]{1,9}))?)")
_FORMS = "A tile is letters, or . for a hole, or such as ?, i|s, re-, -ing, ve=8 or t:dl"


class Tile(NamedTuple):
    """Boards hold tiles as their one exact text, which `parse` and `str` convert.

    >>> Tile.parse("y=9:tw"), str(Tile(("i", "s"), first=True))
    (Tile(faces=('y',), first=False, last=False, value=9, bonus='tw'), 'i|s-')
    """

    faces: tuple[str, ...]
    """What it can spell: one thing, or one of several, or ANY_LETTER."""
    first: bool = False
    """Whether it can only begin a word."""
    last: bool = False
    value: int | None = None
    """None leaves it to the game."""
    bonus: str = ""

    @staticmethod
    @lru_cache(maxsize=4096)
    def parse(folded: str) -> "Tile":
        parts = _SYNTAX.fullmatch(folded)
        faces = tuple(dict.fromkeys(parts[2].split("|"))) if parts else ("",)
        if not parts or (parts[1] and parts[3]) or not _are_faces(faces):
            raise InputError(f"{quote(folded)} is not a tile. {_FORMS}")
        value, bonus = parts[4] or parts[6], parts[5] or ""
        if bonus and bonus not in BONUSES:
            raise InputError(f"{quote(folded)} has no such bonus as {', '.join(BONUSES)}")
        if value and int(value) > MAX_TILE_VALUE:
            raise InputError(
                f"{quote(folded)} is past the limit of {MAX_TILE_VALUE:,} points a tile"
            )
        # The second bound stops a letter from carrying marks without end.
        if (
            sum(map(count_letters, faces)) > MAX_TILE_LETTERS
            or len(parts[2]) > 4 * MAX_TILE_LETTERS
        ):
            raise InputError(
                f"{quote(folded)} is past the limit of {MAX_TILE_LETTERS} letters a tile"
            )
        return Tile(faces, bool(parts[3]), bool(parts[1]), int(value) if value else None, bonus)

    def __str__(self) -> str:
        value = "" if self.value is None else f"={self.value}"
        return f"{self.spelling}{value}{':' * bool(self.bonus)}{self.bonus}"

    @property
    def spelling(self) -> str:
        """Its text without its worth: all that decides which words it can be in."""
        return "-" * self.last + "|".join(self.faces) + "-" * self.first

    @property
    def is_wild(self) -> bool:
        return self.faces == (ANY_LETTER,)

    def with_faces(self, change: Callable[[str], str]) -> "Tile":
        return self._replace(faces=tuple(dict.fromkeys(map(change, self.faces))))

    def fits(self, word: str, at: int) -> Iterator[tuple[str, int]]:
        """What it can spell of `word` from `at`, and where that ends. A `?` in `word` fits all."""
        for face in () if self.first and at else self.faces:
            end = _end(face, word, at)
            if end and (end == len(word) or not self.last):
                yield word[at:end] if face == ANY_LETTER else face, end


def _are_faces(faces: tuple[str, ...]) -> bool:
    is_a_digit = len(faces) == 1 == len(faces[0]) and faces[0].isdecimal()
    return faces == (ANY_LETTER,) or is_a_digit or all(map(is_letters, faces))


def _end(face: str, word: str, at: int) -> int:
    """Where `face` ends if it is laid on `word` at `at`, or 0 if it does not fit there."""
    if face == ANY_LETTER:
        return letter_end(word, at) if word[at].isalpha() or word[at] == ANY_LETTER else 0
    if word.startswith(face, at):
        return at + len(face)
    start = 0
    while start < len(face):
        stop = letter_end(face, start)
        if word.startswith(ANY_LETTER, at):
            at += 1
        elif word.startswith(face[start:stop], at):
            at += stop - start
        else:
            return 0
        start = stop
    return at
