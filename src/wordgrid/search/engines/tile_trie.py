"""The words as a trie whose edges are whole tiles, for the vector and GPU kernels. Compiled.

Those kernels cannot stop to follow the second letter of Qu, or to add up a word's rank. So the word
graph is unfolded: each long tile gets edges of its own, and each word a node of its own.

As in `slots`, the edge that leaves a node by a tile is in slot `base + code`. A slot holds the
codes by which its target can be left, and a link: the target's base in the low 24 bits, and above
them the length of the word that ends there, or 0. No two words share a base, so it names the word.
"""

from dataclasses import dataclass
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.lexicon.graph import Graph
from wordgrid.model.letters import count_letters

if not cython.compiled:
    from wordgrid.bits import bit, lowest_bit

# Defined in tile_trie.pxd.
CODES: int
EMPTY_SLOTS: int

SLOT = np.dtype([("codes", "u4"), ("link", "u4")])


@dataclass(frozen=True, eq=False)
class TileTrie:
    tiles: tuple[str, ...]
    """Their spellings, by code."""
    slots: NDArray[Any]
    """The first few are empty, for the lanes of a kernel that have no path."""
    root: tuple[int, int]


def build_trie(graph: Graph, tiles: tuple[str, ...], shortest: int) -> TileTrie:
    """Words of fewer than `shortest` letters are left out. The tiles are in the graph's letters."""
    unfolded = Unfolded(graph, tiles)
    slots = unfolded.fill(unfolded.interlock(shortest))
    slots.flags.writeable = False
    return TileTrie(tiles, slots, unfolded.root())


class Unfolded:
    """The trie's nodes, breadth first, so that the busy ones near the root share cache."""

    def __init__(self, graph: Graph, tiles: tuple[str, ...]) -> None:
        self.graph = graph
        # Each tile's letters, ending in -1.
        self.spelling = spelling = np.full(
            (len(tiles), max(map(len, ("", *tiles))) + 1), -1, np.int64
        )
        for row, tile in zip(spelling, tiles, strict=True):
            row[: len(tile)] = [graph.letter_ids[letter] for letter in tile]
        # By node of the trie. A node's children follow one another, in the order of its edges.
        self.in_graph, self.first_child, self.links = np.zeros((3, graph.trie_nodes), np.uint32)
        self.lengths = np.zeros(graph.trie_nodes, np.uint8)
        self.unfold(np.array(list(map(count_letters, graph.alphabet)), np.uint8))
        self.codes = np.zeros(graph.root + 1, np.uint32)  # by node of the graph
        self.find_codes()

    def unfold(self, letter_lengths: NDArray[np.uint8]) -> None:
        graph, count = self.graph, 1
        self.in_graph[0] = graph.root
        for node in range(graph.trie_nodes):
            self.first_child[node], source = count, self.in_graph[node]
            for edge in range(graph.first[source], graph.first[source + 1]):
                self.in_graph[count] = graph.target[edge]
                length = self.lengths[node] + letter_lengths[graph.letter[edge]]
                self.lengths[count] = min(length, 255)  # which is more than any board can spell
                count += 1

    def find_codes(self) -> None:
        for source in range(self.graph.root + 1):
            for code in range(len(self.spelling)):
                node, at = source, 0
                while node >= 0 and self.spelling[code, at] >= 0:
                    edge = self.graph.edge(node, self.spelling[code, at])
                    node, at = edge if edge < 0 else self.graph.target[edge], at + 1
                self.codes[source] |= bit(code) * (node >= 0)

    def interlock(self, shortest: int) -> int:
        """Give each node its link, with the first base that is free, and return the table's size.

        Only the 64 slots from `start` are still open. Sets of bits say which of them are taken,
        and which are already the base of a word.
        """
        start, taken, named = EMPTY_SLOTS, 0, 0
        for node in range(len(self.links)):
            source = self.in_graph[node]
            length = self.lengths[node] * self.graph.final[source]
            length *= length >= shortest
            if (start + 3 * CODES) >> 16 != start >> 16:  # so that a kernel may add in 16 bits
                start, taken, named = start + 3 * CODES, 0, 0
            blocked, rest = named if length else 0, self.codes[source]
            while rest:
                blocked |= taken >> lowest_bit(rest)
                rest &= rest - 1
            at = lowest_bit(~blocked)
            passed = max(0, at - (CODES - 1))
            start, taken, named, at = start + passed, taken >> passed, named >> passed, at - passed
            taken |= bit(at) * self.codes[source]
            named |= bit(at) * (length != 0)
            self.links[node] = length << 24 | start + at
        return start + 2 * CODES

    def fill(self, size: int) -> NDArray[Any]:
        slots: NDArray[Any] = np.zeros(size, SLOT)
        for node in range(len(self.links)):
            base, rest = self.links[node] & 0xFFFFFF, self.codes[self.in_graph[node]]
            while rest:
                code = lowest_bit(rest)
                rest &= rest - 1
                target = self.after(node, code)
                slots[base + code].codes = self.codes[self.in_graph[target]]
                slots[base + code].link = self.links[target]
        return np.asarray(slots)

    def after(self, node: int, code: int) -> int:
        at = 0
        while self.spelling[code, at] >= 0:
            source = self.in_graph[node]
            edge = self.graph.edge(source, self.spelling[code, at])
            node, at = self.first_child[node] + edge - self.graph.first[source], at + 1
        return node

    def root(self) -> tuple[int, int]:
        return self.codes[self.graph.root], self.links[0]
