"""Scoring a small change to a board by searching only what it changed. Compiled.

For the current board it keeps every live prefix, by its last cell, and every path of every word.
A word survives a change if one of its paths avoids the changed cells. Any new path has a first
changed cell, on which it starts or which it enters from a kept prefix that avoids them all. So the
frontier is run from those seeds alone.
"""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.search.engines.frontier import Frontier

if not cython.compiled:
    from wordgrid.bits import bit, lowest_bit
    from wordgrid.search.engines.frontier import CELLS, EVERY_CELL, UNFIT
    from wordgrid.search.engines.slots import LENGTH_BITS, RANK_BITS

# Defined in rescorer.pxd.
PREFIXES_PER_CELL: int
MOST_PATHS: int

# A prefix that some word continues: the slot that it reached, and the cells that it has not used.
PREFIX = np.dtype([("letters", "u8"), ("link", "u8"), ("free", "u8")])
# One path of a word: its cells, the word's length and rank, and the word's next path, or 0.
PATH = np.dtype([("cells", "u8"), ("word", "u4"), ("next", "u4")])
# For each word of the lexicon: its number on this board or 0, and the last search that found it.
MARK = np.dtype([("number", "u2"), ("search", "u2")])


class Rescorer:
    """`start` with a board. Then `propose` any number of others, and `accept` the last or not.

    A score of UNFIT means that the frontier cannot take the board.
    """

    # By cell, declared in rescorer.pxd:
    current: list[int]
    prefix_count: list[int]
    entered_from: list[int]
    # By letter code:
    bucket_size: list[int]

    def __init__(self, frontier: Frontier) -> None:
        self.frontier = frontier
        self.prefixes: NDArray[Any] = np.empty((CELLS, PREFIXES_PER_CELL), PREFIX)
        self.near: NDArray[Any] = np.empty(8 * PREFIXES_PER_CELL + 1, PREFIX)
        self.buckets = np.empty(64 * len(self.near), np.uint32)
        self.paths: NDArray[Any] = np.empty(MOST_PATHS + 1, PATH)
        self.marks: NDArray[Any] = np.zeros(self.frontier.table.graph.word_count, MARK)
        # By a word's number: the cells on all its paths and on any, its points and its first path.
        # Number 0 stands for every word that is not on the board, and so never survives.
        self.needs, self.touches = np.full((2, MOST_PATHS), EVERY_CELL).astype(np.uint64)
        self.points = np.zeros(MOST_PATHS, np.int64)
        self.first_path, self.doubled, self.doomed = np.zeros((3, MOST_PATHS), np.uint32)
        self.doomed_needs = np.zeros(MOST_PATHS, np.uint64)
        self.path_count = self.words = self.doubled_count = self.searches = 0
        self.ready = False

    def start(self, tiles: NDArray[np.uint32], height: int, width: int) -> int:
        self.frontier.clear()
        self.ready = self.frontier.add(tiles, 0, height, width)
        if not self.ready:
            return UNFIT
        self.frontier.index_letters()
        for cell in range(self.frontier.cells):
            self.prefix_count[cell] = self.entered_from[cell] = 0
        for cell in range(self.frontier.cells):
            onward = self.frontier.neighbours[cell]
            while onward:
                self.entered_from[lowest_bit(onward)] |= bit(cell)
                onward &= onward - 1
        self.changed = EVERY_CELL
        self.step_count = self.frontier.spread(self.seed(), True)
        return self.score if self.accept() else UNFIT

    def propose(self, tiles: NDArray[np.uint32]) -> int:
        """The score of a board of the same shape."""
        self.changed, self.step_count = 0, UNFIT
        for cell in range(self.frontier.cells if self.ready else 0):
            self.changed |= bit(cell) * (tiles[cell] != self.current[cell])
            if tiles[cell] != self.frontier.tile[cell] and not self.frontier.put(cell, tiles[cell]):
                return UNFIT
        if self.ready:
            self.step_count = self.frontier.spread(self.seed(), True)
        if self.step_count == UNFIT:
            return UNFIT
        doomed = self.doom()
        score = self.surviving(self.needs, self.points) + self.gained(
            self.frontier.hits, self.marks
        )
        for at in range(doomed):
            self.needs[self.doomed[at]] = self.doomed_needs[at]
        return score

    def seed(self) -> int:
        """Give the frontier each first step on to a changed cell, and return how many there are."""
        live, changed = 0, self.changed
        for cell in range(self.frontier.cells):
            if changed >> cell & 1:
                code, count = self.frontier.code[cell], self.gather(cell)
                if live + count >= len(self.frontier.steps):
                    return len(self.frontier.steps) + 1
                for at in range(count):
                    self.frontier.branches[live].link = self.near[at].link
                    self.frontier.branches[live].free = self.near[at].free
                    self.frontier.branches[live].moves = bit(cell)
                    live += self.near[at].letters >> code & (code != 0)
        return live

    def gather(self, cell: int) -> int:
        """Fill `near` with the empty prefix, and those beside `cell` that avoid every change."""
        changed, count = self.changed, 1
        self.near[0].letters = self.frontier.table.root.letters
        self.near[0].link, self.near[0].free = self.frontier.table.root.link, EVERY_CELL
        sources = self.entered_from[cell] & ~changed
        while sources:
            source = lowest_bit(sources)
            sources &= sources - 1
            for at in range(self.prefix_count[source]):
                self.near[count] = self.prefixes[source, at]
                count += (self.prefixes[source, at].free & changed) == changed
        return count

    def doom(self) -> int:
        """Mark as needing the changed cells each word whose paths are cut by different ones."""
        count, changed = 0, self.changed
        for at in range(self.doubled_count if changed & (changed - 1) else 0):
            number = self.doubled[at]
            touched = self.touches[number] & changed
            if touched & (touched - 1) and not self.needs[number] & changed:
                path = self.first_path[number]
                while path and self.paths[path].cells & changed:
                    path = self.paths[path].next
                if not path:
                    self.doomed[count], self.doomed_needs[count] = number, self.needs[number]
                    self.needs[number] = EVERY_CELL
                    count += 1
        return count

    def surviving(self, needs: NDArray[np.uint64], points: NDArray[np.int64]) -> int:
        total, changed = 0, self.changed
        for number in range(1, self.words + 1):
            total += points[number] if (needs[number] & changed) == 0 else 0
        return total

    def gained(self, hits: NDArray[np.uint64], marks: NDArray[Any]) -> int:
        """The points of the words that the frontier just found, other than those that survived."""
        self.searches = search = self.searches % 0xFFFF + 1
        for rank in range(len(marks) if search == 1 else 0):
            marks[rank].search = 0
        total, changed = 0, self.changed
        for at in range(self.frontier.hit_count):
            rank = hits[at] & (bit(RANK_BITS) - 1)
            is_new = (marks[rank].search != search) & (
                (self.needs[marks[rank].number] & changed) != 0
            )
            total += self.frontier.worth[hits[at] >> RANK_BITS & (bit(LENGTH_BITS) - 1)] * is_new
            marks[rank].search = search
        return total

    def accept(self) -> bool:
        """Make the last board that was proposed the current one. If this fails, `start` again."""
        self.ready = self.step_count != UNFIT and self.keep_prefixes() and self.keep_paths()
        for cell in range(self.frontier.cells):
            self.current[cell] = self.frontier.tile[cell]
        return self.ready

    def keep_prefixes(self) -> bool:
        changed = self.changed
        for cell in range(self.frontier.cells):
            kept = 0
            for at in range(0 if changed >> cell & 1 else self.prefix_count[cell]):
                self.prefixes[cell, kept] = self.prefixes[cell, at]
                kept += (self.prefixes[cell, at].free & changed) == changed
            self.prefix_count[cell] = kept
        for at in range(self.step_count):
            cell = self.frontier.steps[at].cell
            kept = self.prefix_count[cell]
            if kept == PREFIXES_PER_CELL:
                return False
            self.prefixes[cell, kept].letters = self.frontier.steps[at].letters
            self.prefixes[cell, kept].link = self.frontier.steps[at].link
            self.prefixes[cell, kept].free = self.frontier.steps[at].free
            self.prefix_count[cell] = kept + (self.frontier.steps[at].letters > 1)
        return True

    def keep_paths(self) -> bool:
        kept = 1
        for at in range(1, self.path_count + 1):
            self.marks[self.paths[at].word & (bit(RANK_BITS) - 1)].number = 0
            self.paths[kept] = self.paths[at]
            kept += (self.paths[at].cells & self.changed) == 0
        self.path_count = 0
        if kept + self.frontier.hit_count >= MOST_PATHS:
            return False
        for at in range(self.step_count):
            self.paths[kept].cells = ~self.frontier.steps[at].free
            self.paths[kept].word = self.frontier.steps[at].link  # its low half
            kept += self.frontier.steps[at].letters & 1
        self.path_count = kept - 1
        self.number_words()
        return True

    def number_words(self) -> None:
        words = doubled = score = 0
        for at in range(1, self.path_count + 1):
            cells, rank = self.paths[at].cells, self.paths[at].word & (bit(RANK_BITS) - 1)
            number = self.marks[rank].number
            if number:
                self.doubled[doubled] = number
                doubled += not self.paths[self.first_path[number]].next
                self.paths[at].next = self.first_path[number]
                self.needs[number] &= cells
                self.touches[number] |= cells
            else:
                self.marks[rank].number = number = words = words + 1
                self.paths[at].next = 0
                self.needs[number] = self.touches[number] = cells
                self.points[number] = self.frontier.worth[self.paths[at].word >> RANK_BITS]
                score += self.points[number]
            self.first_path[number] = at
        self.words, self.doubled_count, self.score = words, doubled, score

    def each_tile(self, cell: int, tiles: NDArray[np.uint32], scores: NDArray[np.int64]) -> None:
        """The current board's score with each of `tiles` on `cell`, for much less than proposals.

        `scores` must come filled with UNFIT, which stays where the frontier cannot take a board.
        Survival is worked out once, and the prefixes are sorted by their next letters in one pass.
        """
        for other in range(self.frontier.cells):
            if (
                other != cell
                and self.frontier.tile[other] != self.current[other]
                and not self.frontier.put(other, self.current[other])
            ):
                return
        self.changed, self.step_count = bit(cell), UNFIT
        base, count = self.surviving(self.needs, self.points), self.gather(cell)
        for code in range(64):
            self.bucket_size[code] = 0
        for at in range(count):
            codes = self.near[at].letters >> 1 << 1
            while codes:
                code = lowest_bit(codes)
                codes &= codes - 1
                self.buckets[code * count + self.bucket_size[code]] = at
                self.bucket_size[code] += 1
        for index in range(len(tiles)):
            if self.frontier.put(cell, tiles[index]):
                code = self.frontier.code[cell]
                for live in range(self.bucket_size[code]):
                    at = self.buckets[code * count + live]
                    self.frontier.branches[live].link = self.near[at].link
                    self.frontier.branches[live].free = self.near[at].free
                    self.frontier.branches[live].moves = bit(cell)
                if self.frontier.spread(self.bucket_size[code], False) != UNFIT:
                    scores[index] = base + self.gained(self.frontier.hits, self.marks)
