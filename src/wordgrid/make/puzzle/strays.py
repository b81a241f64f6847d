"""The check on a grid: every copy of a word that should not be there. Compiled."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from wordgrid.lexicon import Lexicon
from wordgrid.make.puzzle.layout import Layout
from wordgrid.make.puzzle.lines import Lines
from wordgrid.model.rules import Rules
from wordgrid.search.finding import find_all
from wordgrid.search.solving import solve

Cells = tuple[int, ...]
Tiles = list[str | None]

_MOST_PATHS_OF_A_WORD = 2000  # enough to show the strays of a word that has countless paths


def strays(layout: Layout, tiles: Tiles, watched: Sequence[Lexicon], bends: bool) -> list[Cells]:
    """Each copy of a `watched` word that is not a stretch of a hidden word, read either way.

    That leaves a word its own place, and any copy that a longer word cannot help holding.
    """
    return [cells for cells in copies(layout, tiles, watched, bends) if not layout.holds(cells)]


def copies(layout: Layout, tiles: Tiles, watched: Sequence[Lexicon], bends: bool) -> list[Cells]:
    # All eight directions, whichever the puzzle uses: a reader's eye does not keep to the rules.
    lines = layout.around
    spans: set[tuple[int, int]] = set()
    for lexicon in watched:
        lexicon.derived(LineReader).read(lines, tiles, spans)
    found = [lines.path(first, last + 1 - first) for last, first in sorted(spans)]
    if bends:
        board, rules = layout.shape.filled(tiles), Rules.preset("orthogonal")
        index = layout.shape.index
        for word in sorted({w for lexicon in watched for w in solve(board, lexicon, rules).words}):
            for match in islice(find_all(board, word, rules), _MOST_PATHS_OF_A_WORD):
                found.append(tuple([index[cell] for cell in match.path]))
    return found


def spelled(cells: Cells, tiles: Tiles) -> str:
    return "".join([tiles[cell] or "" for cell in cells])


class LineReader:
    """It follows a lexicon's graph from every cell. A grid is read dozens of times as it is made,
    and building the solver's texts each time would cost ten times as much."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.graph = lexicon.graph
        codes = list(map(ord, self.graph.alphabet))
        letter_of_code = np.full(max(codes, default=0) + 1, -1, np.int32)
        letter_of_code[codes] = range(len(codes))
        self.letter_of_code = letter_of_code

    def read(self, lines: Lines, tiles: Tiles, spans: set[tuple[int, int]]) -> None:
        """Add the last and the first position of each word to `spans`."""
        for first in range(len(lines.track)):
            node = self.graph.root
            for last in range(first, first + lines.reach[first]):
                node = self.after(node, tiles[lines.track[last]])
                if node < 0:
                    break
                if self.graph.final[node]:
                    spans.add((last, first))

    def after(self, node: int, tile: str | None) -> int:
        """The node that a tile leads to, or -1."""
        if tile is None:
            return -1
        for character in tile:
            code = ord(character)
            letter = self.letter_of_code[code] if code < len(self.letter_of_code) else -1
            edge = self.graph.edge(node, letter) if letter >= 0 else -1
            if edge < 0:
                return -1
            node = self.graph.target[edge]
        return node
