"""The engine for straight lines: an Aho-Corasick automaton over the lines as text. Compiled."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from wordgrid.lexicon import Lexicon
from wordgrid.lexicon.graph import Graph
from wordgrid.model.board import Path
from wordgrid.model.letters import count_letters, without_punctuation
from wordgrid.search.engines.engine import Engine, Found
from wordgrid.search.engines.grid import Grid
from wordgrid.search.engines.line_texts import directions, encoded
from wordgrid.search.engines.own_places import at_own_places
from wordgrid.search.results import Match
from wordgrid.system.clock import Deadline
from wordgrid.system.limits import MAX_PUZZLE_WORDS

# An automaton cannot be interrupted while it is built or while it scans. These bound one call.
_LETTERS_PER_SHARE = 1 << 19
_LENGTHS_PER_GROUP = 32  # at most one word of each length ends at any letter
_BYTES_PER_SCAN = 1 << 15
_MOST_SHARES_KEPT = 10


class LinesEngine(Engine):
    """For plain tiles, where length decides the points."""

    def solve(self, grid: Grid, deadline: Deadline, keep_paths: bool) -> Found | None:
        if not (grid.straight and grid.plain) or grid.weighed:
            return None
        found: dict[str, Path] = {}
        for group in _groups(self.lexicon, deadline):
            _scan(grid, group, found, deadline)
        if keep_paths and len(self.lexicon) <= MAX_PUZZLE_WORDS:
            found = at_own_places(grid, found, deadline)
        points, shortest = cache(self.rules.score), self.rules.min_length
        matches = [
            Match(word, path, points(length))
            for word, path in found.items()
            if (length := count_letters(word)) >= shortest
        ]
        return Found(sum([match.points for match in matches]), matches)


class _Group:
    """Words that are searched for together."""

    def __init__(self, words: list[str]) -> None:
        from ahocorasick import Automaton

        patterns = [_as_text(encoded(word)) for word in words]
        self.words = words
        self.size = sum(map(len, patterns))
        self.longest = max(map(len, patterns))
        self._automaton = Automaton()
        for word, pattern in zip(words, patterns, strict=True):
            self._automaton.add_word(pattern, (word, len(pattern)))
        self._automaton.make_automaton()

    def matches_in(self, text: bytes) -> Iterator[tuple[int, tuple[str, int]]]:
        """For each match, the place of its last byte, and its word and its length in bytes."""
        return self._automaton.iter(_as_text(text))  # type: ignore[no-any-return]


def _as_text(data: bytes) -> str:
    """The automaton takes only text. A character for each byte keeps the places the same."""
    return data.decode("latin-1")


class _Share(NamedTuple):
    """The groups for a run of ranks, and the rank after it."""

    groups: list[_Group]
    end: int


def _share(graph: Graph, rank: int) -> _Share:
    words, letters = [], 0
    while rank < graph.word_count and letters < _LETTERS_PER_SHARE:
        word = graph.word_at(rank)
        words.append(word)
        letters += len(word)
        rank += 1
    if not graph.alphabet.isalpha():
        words = list(filter(None, map(without_punctuation, words)))
    lengths = sorted(set(map(len, words)))
    bands = [
        set(lengths[at : at + _LENGTHS_PER_GROUP])
        for at in range(0, len(lengths), _LENGTHS_PER_GROUP)
    ]
    return _Share([_Group([word for word in words if len(word) in band]) for band in bands], rank)


def _kept_shares(lexicon: Lexicon) -> dict[int, _Share]:
    return {}


def _groups(lexicon: Lexicon, deadline: Deadline) -> Iterator[_Group]:
    kept, rank = lexicon.derived(_kept_shares), 0
    while rank < len(lexicon):
        deadline.check()
        share = kept.get(rank) or _share(lexicon.graph, rank)
        if len(kept) < _MOST_SHARES_KEPT:
            kept[rank] = share
        yield from share.groups
        rank = share.end


def _scan(grid: Grid, group: _Group, found: dict[str, Path], deadline: Deadline) -> None:
    repeats = 0
    for lines in directions(grid, deadline):
        for at in range(0, len(lines.text), _BYTES_PER_SCAN):
            deadline.check()
            piece = lines.text[at : at + _BYTES_PER_SCAN + group.longest]
            for last, (word, length) in group.matches_in(piece):
                if word in found:
                    repeats += 1
                elif span := lines.span(at + last + 1 - length, at + last + 1):
                    found[word] = grid.line(span[0], span[1], span[2])
                else:
                    deadline.check()
            # Once meeting the same words again has cost more than a new automaton, drop them.
            if repeats > group.size:
                if not (wanted := [word for word in group.words if word not in found]):
                    return
                group = _Group(wanted)
                repeats = 0
