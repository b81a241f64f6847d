"""Guessing where a word lies that fills much of a board of few letters. Compiled.

This is belief propagation. A *place* is a cell at an offset. Weighted walks say how likely each
place is. A place then loses weight as other offsets lay claim to its cell, and the walks are
weighed again. The result is only a guess at where to search first: it never proves absence.
"""

from collections import Counter
from itertools import pairwise

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.search.engines.hard.spelling import Spelling, from_set, to_set


def worth_guessing(spelling: Spelling) -> bool:
    """Whether the letters tell places apart, and the places are few enough to weigh."""
    tiles = spelling.only_split()
    if not tiles or 4 * max(Counter(tiles).values()) > 3 * len(tiles):
        return False
    return sum([cells.bit_count() for cells in spelling.allowed]) <= 1_000_000


class Beliefs:
    def __init__(self, spelling: Spelling) -> None:
        self.spelling, size = spelling, spelling.grid.size
        layers = [
            np.flatnonzero(from_set(spelling.allowed[at], size)) for at in spelling.boundaries
        ]
        self.first_place = first_place = np.cumsum([0, *map(len, layers)], dtype=np.int64)
        self.cells = cells = np.concatenate(layers)
        self.offsets = np.repeat(np.arange(len(layers)), list(map(len, layers)))

        # A *link* is a move from a place to one at the next offset.
        steps = np.array(spelling.steps)
        onward = np.full((len(cells), len(steps)), -1)
        place_of = np.full(size, -1)
        for turn in range(1, len(layers)):
            place_of[layers[turn]] = np.arange(first_place[turn], first_place[turn + 1])
            onward[first_place[turn - 1] : first_place[turn]] = place_of[
                layers[turn - 1][:, None] + steps
            ]
            place_of[layers[turn]] = -1
        source, move = np.nonzero(onward >= 0)
        target, links = onward[source, move], len(source)
        self.source, self.target = source.astype(np.int32), target.astype(np.int32)
        self.first_link = np.searchsorted(source, first_place).astype(np.int64)

        # For each link, the links just before and after it that it must not follow or lead to,
        # since the pair would step straight back. `links` stands for none, and carries nothing.
        link_of = np.full((len(cells), len(steps) + 1), links, np.int32)
        link_of[source, move] = np.arange(links)
        opposite = [(*spelling.steps, -step).index(-step) for step in spelling.steps]
        self.back_after = back_after = link_of[target, np.array(opposite)[move]]
        back_before = np.full(links + 1, links, np.int32)
        back_before[back_after] = np.arange(links)
        self.back_before = back_before

        self.ahead, self.behind = np.zeros((2, links + 1))
        self.arriving, self.leaving, self.through, self.pull, self.belief = np.ones((5, len(cells)))

    def refine(self) -> None:
        """One round. It uses only arithmetic that IEEE 754 fixes, so every machine agrees."""
        pull: NDArray[np.float64] = self.pull
        self.weigh(pull)
        through = np.asarray(self.through)
        weight = through * pull
        total = np.bincount(self.offsets, weight)[self.offsets]
        self.belief = weight / total
        # Capped, since two offsets that both need one cell would outbid each other without end.
        claim = np.minimum(through / np.maximum(total - weight, 1e-6 * total), 1e30)
        rivals = np.maximum(np.bincount(self.cells, claim)[self.cells] - claim, 0)
        # An eighth of the way at a time: all at once, the offsets stampede between the best spots.
        self.pull = pull / np.sqrt(np.sqrt(np.sqrt(pull * (1 + rivals))))

    def weigh(self, pull: NDArray[np.float64]) -> None:
        with cython.nogil:
            self.weigh_walks(pull)

    def weigh_walks(self, pull: NDArray[np.float64]) -> None:
        """Set `through`: the weight of the walks through each place, leaving out its own pull."""
        last = len(self.first_place) - 2
        for place in range(len(pull)):
            self.arriving[place] = place < self.first_place[1]
            self.leaving[place] = place >= self.first_place[last]
            self.through[place] = 1e-200
        # Each layer is scaled by the one before, and has a floor, so that nothing underflows.
        scale = 1.0
        for turn in range(last):
            total = 1e-100
            for link in range(self.first_link[turn], self.first_link[turn + 1]):
                place = self.source[link]
                flow = max(0.0, self.arriving[place] - self.ahead[self.back_before[link]])
                self.ahead[link] = flow = flow * pull[place] * scale + 1e-100
                self.arriving[self.target[link]] += flow
                total += flow
            scale = 1 / total
        scale = 1.0
        for turn in range(last - 1, -1, -1):
            total = 1e-100
            for link in range(self.first_link[turn], self.first_link[turn + 1]):
                place = self.target[link]
                flow = max(0.0, self.leaving[place] - self.behind[self.back_after[link]])
                self.through[place] += flow * self.ahead[link]
                self.behind[link] = flow = flow * pull[place] * scale + 1e-100
                self.leaving[self.source[link]] += flow
                total += flow
            scale = 1 / total
        for place in range(self.first_place[1]):
            self.through[place] = self.leaving[place]

    def likely(self) -> Spelling:
        """The spelling, cut down to the places that have a fair chance."""
        spelling: Spelling = self.spelling
        allowed = [0] * len(spelling.allowed)
        for offset, ends in zip(spelling.boundaries, pairwise(self.first_place), strict=True):
            places = slice(*ends)
            chosen = np.zeros(spelling.grid.size, np.bool_)
            chosen[self.cells[places]] = self.belief[places] >= 0.001
            allowed[offset] = to_set(chosen)
        return spelling.narrowed(allowed)
