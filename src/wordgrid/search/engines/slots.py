"""The word graph laid out again for the frontier, so that an edge costs one load. Compiled.

The edge that leaves a node by a letter is in slot `base + code`. Nodes have few edges each, so
their slots interlock like the teeth of combs, and almost none stay empty. A slot holds:

- `letters`: the codes by which its target can be left, and in bit 0 whether a word ends there;
- `link`: its target's base in the high half; in the low half, what the edge adds to the word's
  rank and length. One addition then updates all three.
"""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.lexicon import Lexicon
from wordgrid.lexicon.graph import Graph
from wordgrid.model.letters import count_letters

if not cython.compiled:
    from wordgrid.bits import bit, lowest_bit

# Defined in slots.pxd.
RANK_BITS: int
LENGTH_BITS: int

SLOT = np.dtype([("letters", "u8"), ("link", "u8")])


class SlotTable:
    """The 63 commonest letters get codes 1 to 63. A board with any other is left to the sweep."""

    root: Any

    def __init__(self, lexicon: Lexicon) -> None:
        self.graph = graph = lexicon.graph
        self.codes = {letter: code for code, letter in enumerate(commonest_letters(graph)[:63], 1)}
        self.fill(
            np.array([self.codes.get(letter, 0) for letter in graph.alphabet], np.uint8),
            np.array([count_letters(letter) << RANK_BITS for letter in graph.alphabet], np.uint64),
        )

    def fill(self, code: NDArray[np.uint8], adds: NDArray[np.uint64]) -> int:
        graph = self.graph
        letters = np.array(graph.final, np.uint64)
        for node in range(graph.root + 1):
            for edge in range(graph.first[node], graph.first[node + 1]):
                letters[node] |= bit(code[graph.letter[edge]]) & ~bit(0)
        base = np.zeros(graph.root + 1, np.uint64)
        size = _interlock(letters, _busiest_first(graph), base)

        self.slot_array = np.zeros(size, SLOT)
        slots: NDArray[Any] = self.slot_array
        for node in range(graph.root + 1):
            for edge in range(graph.first[node], graph.first[node + 1]):
                letter, child = graph.letter[edge], graph.target[edge]
                if code[letter]:
                    at = base[node] + code[letter]
                    slots[at].letters = letters[child]
                    slots[at].link = base[child] << 32 | adds[letter] | graph.skipped[edge]
        self.slot_array.flags.writeable = False
        self.root.letters = letters[graph.root]
        self.root.link = base[graph.root] << 32
        return 0


def commonest_letters(graph: Graph) -> list[str]:
    """The alphabet, with the letters that are on the most edges first."""
    return [graph.alphabet[letter] for letter in np.argsort(-_uses(graph), kind="stable").tolist()]


def _uses(graph: Graph) -> NDArray[np.intp]:
    return np.bincount(graph.arrays[1], minlength=len(graph.alphabet))


def _busiest_first(graph: Graph) -> NDArray[np.int64]:
    """The nodes by how often a search may reach them, so that the busy ones share cache."""
    uses = _uses(graph)
    chance = np.minimum(1.0, 4.0 * uses / max(1, uses.sum()))  # that a neighbour has the letter
    traffic = np.zeros(graph.root + 1)
    traffic[graph.root] = 1
    for node in range(graph.root, -1, -1):
        for edge in range(graph.first[node], graph.first[node + 1]):
            traffic[graph.target[edge]] += traffic[node] * chance[graph.letter[edge]]
    return np.argsort(np.negative(traffic), kind="stable").astype(np.int64)


def _interlock(
    letters: NDArray[np.uint64], order: NDArray[np.int64], base: NDArray[np.uint64]
) -> int:
    """Give each node the first base at which its slots are free, and return the table's size."""
    taken = np.zeros(1024, np.uint8)
    start = end = 0
    for turn in range(len(order)):
        node = order[turn]
        # Gaps far behind are given up, which keeps the work linear.
        start = max(start, end - 64)
        if end + 128 > len(taken):
            taken = np.pad(taken, (0, len(taken)))
        at, rest = start, letters[node] >> 1 << 1
        while rest:
            if taken[at + lowest_bit(rest)]:
                at, rest = at + 1, letters[node] >> 1 << 1
            else:
                rest &= rest - 1
        base[node], rest = at, letters[node] >> 1 << 1
        while rest:
            taken[at + lowest_bit(rest)] = True
            rest &= rest - 1
        end = max(end, at)
    return end + 64
