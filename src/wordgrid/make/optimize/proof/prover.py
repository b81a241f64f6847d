"""Settling one unit: finding its boards that may score enough, or that it has none."""

from collections.abc import Callable
from contextlib import suppress
from itertools import accumulate
from time import monotonic

import numpy as np
from numpy.typing import NDArray

from wordgrid.lexicon import Lexicon
from wordgrid.make.optimize.proof.branching import Brancher
from wordgrid.make.optimize.proof.space import Space
from wordgrid.make.optimize.proof.terms import TermWriter
from wordgrid.make.optimize.proof.tree import Tree
from wordgrid.make.optimize.proof.units import (
    MOST_LEVELS,
    MOST_TILES,
    Part,
    TooLarge,
    Unit,
    halves,
    open_cells,
    rest_of,
)
from wordgrid.system.clock import Deadline

MOST_TERMS = 24_000_000  # in a unit
BYTES_PER_TERM = 52  # that a prover may need
_TERM_BITS = 62
_MARGIN = 0.85  # for the error of a sample
_SECONDS_FOR_A_UNIT = 20  # after which its rest is handed back, to be shared and saved

Judge = Callable[[NDArray[np.int64]], int]
"""It takes boards that no bound has ruled out, and gives the least score that is still wanted."""


class Gauge:
    """Judges by a sample of the words whether a unit will fit, in a hundredth of the time."""

    def __init__(self, space: Space, most_terms: int) -> None:
        self.space = space
        self.writer = TermWriter(Lexicon(space.sample).graph, space)
        self.terms = np.empty(int(_MARGIN * most_terms / space.words_per_sample), np.int64)

    def fits(self, unit: Unit, deadline: Deadline) -> bool:
        deadline.check()
        with suppress(TooLarge):
            _write(self.writer, unit, self.space, self.terms, deadline)
            return True
        return not open_cells(unit, self.space)


class Prover:
    """Settles one unit after another, with the same large arrays."""

    def __init__(self, space: Space, lexicon: Lexicon, most_terms: int) -> None:
        self.space = space
        self.gauge = Gauge(space, most_terms)
        self.writer = TermWriter(lexicon.graph, space)
        self.tree = Tree(space.points, most_terms)
        self.terms = np.empty(most_terms + 1, np.int64)

    def advance(self, part: Part, judge: Judge, deadline: Deadline) -> list[Part]:
        """Settle as much of `part` as fits in memory and in a short time, and return the rest."""
        rest = [part]
        while rest and not self.gauge.fits(rest[-1].unit, deadline):
            rest += halves(rest.pop(), self.space)
        if not rest:
            return []
        fitting = rest.pop()
        return rest + self._search(fitting, judge, deadline)

    def _search(self, part: Part, judge: Judge, deadline: Deadline) -> list[Part]:
        unit = part.unit
        space = self.space
        cells = open_cells(unit, space)
        if not cells:
            judge(np.array([[tile for tile, _ in unit]], np.int64))
            return []
        end = monotonic() + _SECONDS_FOR_A_UNIT
        no_boards = np.empty((0, 0), int)
        least = space.scaled(judge(no_boards))

        def least_bound(boards: NDArray[np.int64]) -> int:
            deadline.check()
            return space.scaled(judge(boards))

        try:
            shifts = _write(self.writer, unit, space, self.terms[:-1], deadline)
            # On a short list, words with several paths make the bound more than all that there is.
            if self.writer.all_points < least:
                return []
            root = self.tree.build(self.terms[: self.writer.count + 1], shifts, deadline)
        except TooLarge:
            return halves(part, space)
        brancher = Brancher(self.tree, space, least_bound, lambda: monotonic() > end)
        reached = brancher.search(root, unit, cells, least)
        return [] if reached is None else rest_of(part, reached, space)


def _write(
    writer: TermWriter, unit: Unit, space: Space, terms: NDArray[np.int64], deadline: Deadline
) -> NDArray[np.int64]:
    """Write the unit's terms, and return where their fields lie, as `Tree.build` takes it."""
    cells = open_cells(unit, space)
    counts = [unit[cell][1] + 1 - unit[cell][0] for cell in cells]
    widths = [count.bit_length() for count in (len(space.points) - 1, *reversed(counts))]
    shifts = list(accumulate(widths))[::-1]
    if shifts[0] > _TERM_BITS or len(cells) > MOST_LEVELS or max(counts, default=0) > MOST_TILES:
        raise TooLarge
    cells_of = np.zeros(len(space.tiles), np.uint64)
    fields = np.zeros((len(space.tiles), len(unit)), np.int64)
    for cell, (first, last) in enumerate(unit):
        cells_of[first : last + 1] |= np.uint64(1 << cell)
    for cell, count, shift in zip(cells, counts, shifts[1:], strict=True):
        fields[unit[cell][0] : unit[cell][1] + 1, cell] = np.arange(1, count + 1) << shift
    writer.write(cells_of, fields, terms, deadline)
    return np.array(shifts, np.int64)
