"""The sweep: one depth-first walk of the board and the word graph together. Compiled.

It works on any board and gives a path for each word. The stack is explicit, so that no word is too
long for it, and so that it can pause between slices.

Each cell earns the sweep a number of visits. When it has run through them, it hands the word that
it is working towards to the one-word search, and earns about what that search will cost. The words
that waste the most time are the likeliest to go, and an ordinary board hands over none.
"""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.board import Cell
from wordgrid.letters import count_letters
from wordgrid.lexicon.graph import Graph
from wordgrid.rules import Rules
from wordgrid.search.grid import Grid
from wordgrid.search.worth import worth_by_length

if not cython.compiled:
    from wordgrid.bits import lowest_bit
    from wordgrid.lexicon.graph import SHARED_BIT

    VISITS_PER_CELL = 1000

# One cell of the path, the prefix that ends there, and a bit for each move still to try.
FRAME = np.dtype([(field, "u4") for field in ("cell", "node", "rank", "length", "untried")])
# A tile's first letter as a mask bit, its slice of `spelling`, and its length in letters.
TILE = np.dtype([("bit", "u8"), ("start", "u4"), ("end", "u4"), ("length", "u4")], align=True)


class Sweep:
    """One search's private state. The graph and the grid are only read."""

    def __init__(
        self, grid: Grid, graph: Graph, rules: Rules, keep_paths: bool, credit: int
    ) -> None:
        """`credit` is the most visits that can be saved up."""
        self.grid, self.graph, self.keep_paths = grid, graph, keep_paths
        self.worth = worth_by_length(rules, graph.longest)
        self.min_length = rules.min_length
        tiles, spelling = _spell_tiles(grid.tiles, graph.letter_ids)
        self.tiles: NDArray[Any] = tiles
        self.spelling = spelling
        # Zero at holes and along the path, so that one test covers them and the graph's letters.
        self.open_bit = tiles["bit"][grid.tile_array]
        self.stack: NDArray[Any] = np.zeros(graph.longest + 1, FRAME)
        self.stack[0].node = graph.root
        # For a word that is no longer wanted, how far to jump towards the next one that is.
        self.jump = np.zeros(graph.word_count + 1, np.uint32)
        self.record = np.empty(2 * graph.longest + 4096, np.uint32)
        self.depth = self.start = self.recorded = 0
        self.score = self.set_aside_count = 0
        self.credit = self.most_credit = credit
        self.set_aside = np.empty(1024, np.uint32)
        self.handed_over: list[str] = []
        self.finished = False
        self.found: list[tuple[str, tuple[Cell, ...], int]] = []

    def advance(self, steps: int) -> None:
        """Search for at most `steps` steps, and add what turns up to the results."""
        with cython.nogil:
            self.search(steps)
        at = 0
        while at < self.recorded:
            length, end = self.record[at], at + 2 + self.record[at + 1]
            tiles = [
                self.grid.tiles[self.grid.tile[self.record[index]]] for index in range(at + 2, end)
            ]
            path = [self.grid.cell(self.record[index]) for index in range(at + 2, end)]
            self.found.append(("".join(tiles), tuple(path), self.worth[length]))
            at = end
        for index in range(self.set_aside_count):
            self.handed_over.append(self.graph.word_at(self.set_aside[index]))
        self.recorded = self.set_aside_count = 0

    def search(self, steps: int) -> None:
        room = len(self.record) - len(self.stack) - 2
        while steps > 0 and self.recorded < room and self.set_aside_count < len(self.set_aside):
            steps -= 1
            untried = self.stack[self.depth].untried
            if untried:
                self.stack[self.depth].untried = untried & (untried - 1)
                self.enter(self.stack[self.depth].cell + self.grid.step[lowest_bit(untried)])
            elif self.depth:
                cell = self.stack[self.depth].cell
                self.open_bit[cell] = self.tiles[self.grid.tile[cell]].bit
                self.depth -= 1
            elif self.start < self.grid.size:
                if self.open_bit[self.start]:
                    self.credit = min(self.credit + VISITS_PER_CELL, self.most_credit)
                    self.enter(self.start)
                self.start += 1
            else:
                self.finished = True
                return

    def enter(self, cell: int) -> None:
        """Extend the path to `cell`, if that leads towards a word that is still wanted."""
        tile = self.tiles[self.grid.tile[cell]]
        node, rank = self.stack[self.depth].node, self.stack[self.depth].rank
        for at in range(tile.start, tile.end):
            edge = self.graph.edge(node, self.spelling[at])
            if edge < 0:
                return
            node = self.graph.target[edge]
            rank += self.graph.skipped[edge]
        # The words with this prefix have consecutive ranks. Skipping them once they are all found
        # does what pruning a trie's leaves does, and leaves the graph untouched.
        wanted = self.first_wanted(rank)
        if wanted >= rank + self.graph.words_below[node]:
            return

        self.open_bit[cell] = 0
        untried = 0
        for direction in range(self.grid.directions):
            neighbour = self.open_bit[cell + self.grid.step[direction]]
            untried |= ((neighbour & self.graph.mask[node]) != 0) << direction
        length = self.stack[self.depth].length + tile.length
        self.depth += 1
        self.stack[self.depth].cell = cell
        self.stack[self.depth].node = node
        self.stack[self.depth].rank = rank
        self.stack[self.depth].length = length
        self.stack[self.depth].untried = untried
        if wanted == rank and self.graph.final[node]:
            self.report(rank, length)
        elif self.credit <= 0:
            self.jump[wanted] = 1
            self.set_aside[self.set_aside_count] = wanted
            self.set_aside_count += 1
            self.credit += self.grid.area
        self.credit -= 1

    def first_wanted(self, rank: int) -> int:
        """The first rank from `rank` on that is still wanted. Jumps lengthen as they are used."""
        while self.jump[rank]:
            self.jump[rank] += self.jump[rank + self.jump[rank]]
            rank += self.jump[rank]
        return rank

    def report(self, rank: int, length: int) -> None:
        self.jump[rank] = 1
        self.score += self.worth[length]
        if self.keep_paths and length >= self.min_length:
            self.record[self.recorded] = length
            self.record[self.recorded + 1] = self.depth
            for depth in range(1, self.depth + 1):
                self.record[self.recorded + 1 + depth] = self.stack[depth].cell
            self.recorded += self.depth + 2


def _spell_tiles(
    tiles: tuple[str, ...], letter_ids: dict[str, int]
) -> tuple[NDArray[Any], NDArray[np.uint32]]:
    """The tiles in the graph's letters. One with a letter that no word has is as good as a hole."""
    table = []
    spelling: list[int] = []
    for tile in tiles:
        ids = [letter_ids[letter] for letter in tile if letter in letter_ids]
        bit = pow(2, min(ids[0], SHARED_BIT)) if ids and len(ids) == len(tile) else 0
        table.append((bit, len(spelling), len(spelling) + len(ids), count_letters(tile)))
        spelling += ids
    return np.array(table, TILE), np.array(spelling, np.uint32)
