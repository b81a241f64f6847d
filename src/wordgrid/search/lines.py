"""Straight lines cannot cross themselves, so they take text search, not backtracking. Compiled."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordgrid.board import Path
from wordgrid.letters import without_punctuation
from wordgrid.lexicon import Lexicon
from wordgrid.lexicon.graph import Graph
from wordgrid.search.clock import Deadline
from wordgrid.search.grid import Grid

Span = tuple[int, int, int]  # the first cell's index, the step, and the number of cells

# An automaton cannot be interrupted, and returns all its matches at once. These bound one call.
_LETTERS_PER_SHARE = 1 << 19
_LENGTHS_PER_GROUP = 32  # at most one word of each length ends at any letter
_BYTES_PER_SCAN = 1 << 15
_MOST_SHARES_KEPT = 10


def _encoded(word: str) -> bytes:
    return word.encode("utf-8", "replace")


class Lines:
    """Every line in one direction, joined into UTF-8 text, with a break at each hole and edge."""

    def __init__(self, grid: Grid, step: int) -> None:
        self.step = step
        # Taking every step-th cell runs along a line, over the rim, and on along another line.
        self.height = grid.size // abs(step) + 1
        padded = np.zeros(self.height * abs(step), np.uint32)
        padded[: grid.size] = grid.tile_array
        tiles = padded.reshape(self.height, -1).T.ravel()[:: 1 if step > 0 else -1]
        self.count = len(tiles)
        faces = np.array([_encoded(tile or "\n") for tile in grid.tiles])
        text = faces.view(np.uint8).reshape(len(faces), -1).take(tiles, axis=0)
        self.tile_starts: NDArray[np.int64] | None = None
        if faces.itemsize > 1:
            self.tile_starts = np.concatenate([[0], np.cumsum(np.count_nonzero(text, axis=1))])
            text = text[text > 0]
        self.text = text.tobytes()

    def span(self, start: int, end: int) -> Span | None:
        """Where `text[start:end]` lies on the board, unless it splits a tile."""
        if self.tile_starts is not None:
            first, last = np.searchsorted(self.tile_starts, (start, end)).tolist()
            if (self.tile_starts[first], self.tile_starts[last]) != (start, end):
                return None
            start, end = first, last
        at = start if self.step > 0 else self.count - 1 - start
        return at % self.height * abs(self.step) + at // self.height, self.step, end - start


def directions(grid: Grid, deadline: Deadline) -> Iterator[Lines]:
    for step in grid.offsets:
        deadline.check()
        yield Lines(grid, step)


def spans(texts: Iterable[Lines], word: str, deadline: Deadline) -> Iterator[Span]:
    pattern = _encoded(word)
    for lines in texts:
        at = -1
        while (at := lines.text.find(pattern, at + 1)) >= 0:
            deadline.check()
            if span := lines.span(at, at + len(pattern)):
                yield span


def paths(grid: Grid, word: str, deadline: Deadline) -> Iterator[Path]:
    for index, step, cells in spans(directions(grid, deadline), word, deadline):
        if cells > 1 or step == grid.offsets[0]:  # one cell is the same path in every direction
            yield grid.line(index, step, cells)


def starts(grid: Grid, word: str, deadline: Deadline) -> Iterator[int]:
    return (index for index, _, _ in spans(directions(grid, deadline), word, deadline))


class _Group:
    """Words that are searched for together."""

    def __init__(self, words: list[str]) -> None:
        from ahocorasick_rs import BytesAhoCorasick

        patterns = list(map(_encoded, words))
        self.words, self.automaton = words, BytesAhoCorasick(patterns)
        self.size, self.longest = sum(map(len, patterns)), max(map(len, patterns), default=0)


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


def every_path(grid: Grid, lexicon: Lexicon, deadline: Deadline) -> Iterator[tuple[str, Path]]:
    """Each copy of each word, in each direction, on a board of a puzzle's size."""
    for group in _groups(lexicon, deadline):
        for lines in directions(grid, deadline):
            matches = group.automaton.find_matches_as_indexes(lines.text, overlapping=True)
            for index, start, end in matches:
                if span := lines.span(start, end):
                    yield group.words[index], grid.line(*span)


def first_paths(grid: Grid, lexicon: Lexicon, deadline: Deadline) -> dict[str, Path]:
    """One path for each word that is on the board."""
    found: dict[str, Path] = {}
    for group in _groups(lexicon, deadline):
        _scan(grid, group, found, deadline)
    return found


def _scan(grid: Grid, group: _Group, found: dict[str, Path], deadline: Deadline) -> None:
    repeats = 0
    for lines in directions(grid, deadline):
        for at in range(0, len(lines.text), _BYTES_PER_SCAN):
            deadline.check()
            piece, words = lines.text[at : at + _BYTES_PER_SCAN + group.longest], group.words
            matches = group.automaton.find_matches_as_indexes(piece, overlapping=True)
            for index, start, end in matches:
                if words[index] in found:
                    repeats += 1
                elif span := lines.span(at + start, at + end):
                    found[words[index]] = grid.line(span[0], span[1], span[2])
                else:
                    deadline.check()
            # Once meeting the same words again has cost more than a new automaton, drop them.
            if repeats > group.size:
                group, repeats = _Group([word for word in words if word not in found]), 0
                if not group.words:
                    return
