"""The search for one word on input that defeats plain backtracking. docs/design.md has the tour."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from wordgrid.board import Cell
from wordgrid.chance import SplitMix64
from wordgrid.limits import MAX_HARD_SEARCH
from wordgrid.search.clock import SLICE, Deadline
from wordgrid.search.grid import Grid
from wordgrid.search.hard.counting import starts_with_enough_tiles
from wordgrid.search.hard.guided import Guided
from wordgrid.search.hard.reach import narrow_by_walks
from wordgrid.search.hard.rooms import too_few_doors
from wordgrid.search.hard.spelling import Spelling, to_set

BOUND_PATIENCE = 64
FIRST_BUDGET = 2_000


def within_reach(grid: Grid, word: str) -> bool:
    """Whether a bit for each cell at each offset is affordable."""
    return grid.size * len(word) <= MAX_HARD_SEARCH


def narrow(spelling: Spelling, deadline: Deadline) -> Spelling | None:
    """What reasoning alone leaves of the possibilities, or None if it leaves nothing."""
    spelling = narrow_by_walks(spelling, deadline)
    if spelling.allowed[0] & ~(starts := starts_with_enough_tiles(spelling, deadline)):
        spelling = narrow_by_walks(spelling.starting_on(starts), deadline)
    return spelling if spelling.allowed[0] and not too_few_doors(spelling) else None


class HardSearch:
    """Use either `paths` or `starts`, once."""

    def __init__(
        self, grid: Grid, word: str, deadline: Deadline, starts: list[int] | None = None
    ) -> None:
        self.grid, self.deadline, self.length = grid, deadline, len(word)
        spelling = Spelling.of(grid, word)
        if starts is not None:
            spelling = spelling.starting_on(to_set(np.isin(np.arange(grid.size), starts)))
        self.ends: list[Guided] = []
        if narrowed := narrow(spelling, deadline):
            chance = SplitMix64(0)
            for each in narrowed, narrowed.reversed():
                deadline.check()
                self.ends.append(Guided(each, chance, BOUND_PATIENCE))

    def paths(self) -> Iterator[tuple[Cell, ...]]:
        search = self._first_to_succeed()
        while search:
            yield tuple(map(self.grid.cell, self._cells(search)))
            if not self._run(search, float("inf")):
                return

    def starts(self) -> Iterator[Cell]:
        while search := self._first_to_succeed():
            start = self._cells(search)[0]
            yield self.grid.cell(start)
            forwards, backwards = self.ends
            forwards.forbid(0, start)
            backwards.forbid(self.length - len(self.grid.tiles[self.grid.tile_array[start]]), start)

    def _first_to_succeed(self) -> Guided | None:
        """Short runs from each end in turn, with a budget that grows.

        One unlucky early move can doom a run for ages, so many short runs beat a long one. Since
        the budget has no limit, some run in the end is complete.
        """
        budget = FIRST_BUDGET + 8 * self.length
        for turn in count() if self.ends else ():
            search = self.ends[turn % 2]
            search.restart(0)
            if self._run(search, budget):
                return search
            if search.exhausted or self._ending_is_absent(search, turn, budget // 2):
                break
            budget += budget // 8 + 1
        return None

    def _ending_is_absent(self, search: Guided, turn: int, budget: int) -> bool:
        """Try only the end of the word, from a place that looks like trouble.

        Sound, since a path for the word holds a path for each of its endings. The places take
        turns: the offset with the fewest cells, and a little before where the last run got stuck.
        """
        spelling = search.spelling
        if turn // 2 % 2:
            stuck = search.furthest - 4 ** (1 + turn // 4 % 3)
            offset = max(at for at in spelling.boundaries if at <= max(stuck, 0))
        else:
            offset = spelling.narrowest
        search.restart(offset)
        return not self._run(search, budget) and search.exhausted

    def _run(self, search: Guided, budget: float) -> bool:
        while not search.exhausted and search.work < budget:
            self.deadline.check()
            if search.advance(min(SLICE, budget - search.work)):
                return True
        return False

    def _cells(self, search: Guided) -> list[int]:
        return search.cells()[:: 1 if search is self.ends[0] else -1]
