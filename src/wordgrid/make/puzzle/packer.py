"""Filling a grid that is too tight for `GridBuilder`, or that must just fit a message."""

import numpy as np

from wordgrid.make.puzzle.builder import GridBuilder, Stuck, misfit
from wordgrid.make.puzzle.entries import Contents, Entry
from wordgrid.make.puzzle.layout import Cells, Flags, Layout

# What a place gains or loses.
_FOR_PUSHING_OUT = -1000  # times the troubles of that word, so that the easy words give way
_FOR_A_CROSSING = 400
_FOR_A_CROSSING_TOO_MANY = -3000
_FOR_A_BUSY_DIRECTION = -120
_FOR_AN_OVERLAP = -900
_CHANCE = 500
_NEVER = -(1 << 50)


class Packer(GridBuilder):
    """A builder that packs the words tightly.

    With `overlaps`, the end of one word may be the start of another on the same line.
    """

    def __init__(self, contents: Contents, layout: Layout, overlaps: bool = False) -> None:
        super().__init__(contents, layout)
        self.overlaps = overlaps
        self.is_exact = bool(contents.message)
        self._rank = {entry: rank for rank, entry in enumerate(self.entries, 1)}
        self._crossings_wanted = contents.letters - len(self.shape.cells)
        self._most_crossings: int | None = None  # with every word placed

    def place(self, entry: Entry) -> list[Entry] | None:
        layout = self.layout
        places = layout.places_for(entry)
        paths, crossing, along = places.paths, places.crossing, places.along
        if not len(paths):
            return None
        # A word that lay wholly along others would have no cell of its own.
        clash = places.clash | (along.all(axis=1, keepdims=True) if self.overlaps else along)
        crossings = (crossing & ~clash).sum(axis=1)
        spare = max(0, self._crossings_wanted - layout.crossings)
        too_many = np.maximum(crossings - spare, 0) if self.contents.message else 0
        troubles = self.troubles[entry]
        # After every other trouble, a word may not go back to where it last was.
        are_barred = (paths == layout.last_place(entry)).all(axis=1) if troubles % 2 else False
        merit = (
            _FOR_PUSHING_OUT * self._troubles_in_the_way(paths, clash)
            + _FOR_A_CROSSING * crossings
            + _FOR_A_CROSSING_TOO_MANY * too_many * (1 + troubles)
            + _FOR_A_BUSY_DIRECTION * layout.busyness[places.moves]
            + _FOR_AN_OVERLAP * (along & ~clash).sum(axis=1)
            + np.where(are_barred, np.int64(_NEVER), 0)
            + self.chance.many_below(_CHANCE * (1 + troubles // 4), len(paths))
        )
        best = int(merit.argmax())
        return layout.put(entry, places, best, clash[best])

    def _troubles_in_the_way(self, paths: Cells, clash: Flags) -> Cells:
        """For each path, the troubles of the words that it would push out.

        Cells in succession that have the same owners count once.
        """
        troubles, owners = np.zeros((2, len(self.shape.cells)), np.intp)
        for entry, cells in self.layout.places.items():
            troubles[cells] += 1 + self.troubles[entry]
            owners[cells] += self._rank[entry] ** 2
        met = owners[paths] * clash
        first = clash.copy()
        first[:, 1:] &= met[:, 1:] != met[:, :-1]
        total: Cells = (troubles[paths] * first).sum(axis=1)
        return total

    def unsettled(self) -> list[Entry]:
        if not self.contents.message or self.layout.crossings == self._crossings_wanted:
            return []
        self._most_crossings = max(self._most_crossings or 0, self.layout.crossings)
        entry = self.chance.choice(self.entries)
        self.blame(entry, "there is no room for it beside the message")
        self.layout.lift(entry)
        return [entry]

    def obstacle(self) -> Stuck:
        over = self._crossings_wanted - (self._most_crossings or 0)
        if self._most_crossings is None or over <= 0:
            return super().obstacle()
        return misfit(over, "over")
