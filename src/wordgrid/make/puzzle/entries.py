"""A teacher's entries, as the letters to hide."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from wordgrid.lexicon import Lexicon
from wordgrid.model.board import Path
from wordgrid.model.games import Move
from wordgrid.model.letters import graphemes, is_letters_or_digits, is_right_to_left, visible
from wordgrid.model.rules import Rules
from wordgrid.system.errors import InputError, quote
from wordgrid.system.limits import MAX_CLUE_LENGTH, MAX_PUZZLE_WORDS


class Entry(NamedTuple):
    written: str
    tiles: tuple[str, ...]
    both_ways: bool = False
    """Whether another entry is read backwards from the same cells."""

    @property
    def word(self) -> str:
        return "".join(self.tiles)


@dataclass(frozen=True)
class Contents:
    """What a grid must hold, and must not."""

    to_place: list[Entry]
    message: tuple[str, ...]
    watched: tuple[Lexicon, ...]
    """The words that may be nowhere but within a placed one."""
    spare: list[str]
    """The letters for a cell in which the words' own keep spelling something."""

    @cached_property
    def letters(self) -> int:
        return sum(len(entry.tiles) for entry in self.to_place) + len(self.message)

    @property
    def right_to_left(self) -> bool:
        return is_right_to_left("".join(self.message) or self.to_place[0].word)


def read_entries(words: Iterable[str], spelling: Rules) -> list[Entry]:
    """The entries in order, less any repeat. `well` and `we'll` differ, though spelled alike."""
    listed = [tidied(written) for written in words if written]
    _refuse_what_is_not_a_list(listed)
    entries: dict[str, Entry] = {}
    for written in listed:
        entries.setdefault(spelling.writing.lower(written), as_entry(written, spelling))
        _refuse_too_many(len(entries))
    return list(entries.values())


def secret_entries(secret: list[str], listed: list[Entry], spelling: Rules) -> list[Entry]:
    entries: dict[tuple[str, ...], Entry] = {}
    for each in secret:
        for word in filter(None, map(tidied, re.split("[,;]", each))):
            entry = as_entry(word, spelling)
            entries[entry.tiles] = entry
    if both := next((entry for entry in listed if entry.tiles in entries), None):
        raise InputError(f"{quote(both.written)} is on the list, so it cannot be a secret too")
    _refuse_too_many(len(listed) + len(entries))
    return list(entries.values())


def clues_of(
    listed: list[Entry], clues: Mapping[str, str] | None, spelling: Rules
) -> dict[str, str]:
    if clues is None:
        return {}
    if not isinstance(clues, Mapping):
        raise InputError(f"give each clue under its word, not {quote(clues)}")
    given = {tidied(word): tidied(clue) for word, clue in clues.items()}
    first: dict[str, str] = {}
    for written, clue in given.items():
        if first.setdefault(spelling.writing.lower(written), clue) != clue:
            raise InputError(f"{quote(written)} has two clues, and is hidden only once. Keep one")
    for written, _, _ in listed:
        if not given.get(written):
            raise InputError(f"{quote(written)} has no clue")
        if len(given[written]) > MAX_CLUE_LENGTH:
            raise InputError(f"the clue to {quote(written)} is past {MAX_CLUE_LENGTH} characters")
    return {entry.written: given[entry.written] for entry in listed}


def _refuse_too_many(count: int) -> None:
    if count > MAX_PUZZLE_WORDS:
        raise InputError(f"the list is past the limit of {MAX_PUZZLE_WORDS:,} words a puzzle")


def tidied(written: str) -> str:
    return " ".join(visible(written).split())


def as_entry(written: str, spelling: Rules) -> Entry:
    word = spelling.spell(written)
    if not is_letters_or_digits(word):
        raise InputError(
            f"{quote(written)} cannot be hidden: it must be letters or digits, with or without "
            "spaces and punctuation. Spell out any symbols"
        )
    return Entry(written, tuple(graphemes(word)))


def _refuse_what_is_not_a_list(listed: list[str]) -> None:
    """Refuse meanings and sentences, which would be hidden whole as if phrases."""
    if not listed:
        raise InputError("there are no words to hide")
    glossed = [written for written in listed if re.search(r": | [-–—=] ", written)]
    if 2 * len(glossed) > len(listed):
        raise InputError(f"{quote(glossed[0])} looks like a word and its meaning. Keep just one")
    if len(listed) == 1 and listed[0].count(" ") >= 3:
        raise InputError(f"{quote(listed[0])} would be one phrase. Put each word on its own line")


def to_place(entries: list[Entry], moves: Collection[Move]) -> list[Entry]:
    """The entries that need cells of their own, longest first.

    One with the same letters as an earlier one shares its cells. So does its reversal, if words may
    run both ways along some line.
    """
    two_way = any((-down, -right) in moves for down, right in moves)
    own: dict[tuple[str, ...], Entry] = {}
    for entry in entries:
        key = min(entry.tiles, entry.tiles[::-1]) if two_way else entry.tiles
        first = own.setdefault(key, entry)
        if first.tiles != entry.tiles:
            own[key] = first._replace(both_ways=True)
    return sorted(own.values(), key=lambda entry: -len(entry.tiles))


def without_parts(entries: list[Entry], moves: Collection[Move]) -> list[Entry]:
    """Drop each word that lies within another, as a puzzle with a message must.

    If it had a second place, a solver might ring either.
    """
    two_way = all((-down, -right) in moves for down, right in moves)
    own: list[Entry] = []
    for entry in entries:
        backwards = entry.tiles[::-1]
        if any(_start(entry.tiles, other.tiles) is not None for other in own):
            continue
        host = next((other for other in own if _start(backwards, other.tiles) is not None), None)
        if host and not two_way:
            raise InputError(
                f"{quote(entry.written)} can be read backwards in {quote(host.written)}, so a "
                "solver who rang it there would garble the message. Leave one out, or choose the "
                "difficulty hard"
            )
        if not host:
            own.append(entry)
    return own


def path_within(tiles: tuple[str, ...], paths: Mapping[tuple[str, ...], Path]) -> Path:
    """The word's own path among these, or else a stretch of another's, either way round."""
    if tiles in paths:
        return paths[tiles]
    if tiles[::-1] in paths:
        return paths[tiles[::-1]][::-1]
    backwards = ((host[::-1], path[::-1]) for host, path in paths.items())
    hosts = [*paths.items(), *backwards]
    starts = ((_start(tiles, host), path) for host, path in hosts)
    return next(path[at : at + len(tiles)] for at, path in starts if at is not None)


def _start(tiles: tuple[str, ...], host: tuple[str, ...]) -> int | None:
    places = range(len(host) - len(tiles) + 1)
    return next((at for at in places if host[at : at + len(tiles)] == tiles), None)
