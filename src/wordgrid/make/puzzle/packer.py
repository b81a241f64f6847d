"""Filling a grid that is too tight for `GridBuilder`, or that must just fit a message."""

from wordgrid.make.puzzle.builder import GridBuilder, Stuck, misfit
from wordgrid.make.puzzle.entries import Contents
from wordgrid.make.puzzle.layout import Word
from wordgrid.make.puzzle.places import Places


class Packer(GridBuilder):
    """A builder that packs the words tightly.

    With `overlaps`, the end of one word may be the start of another on the same line.
    """

    def __init__(self, contents: Contents, places: Places, overlaps: bool = False) -> None:
        super().__init__(contents, places)
        self.overlaps = overlaps
        self.is_exact = bool(contents.message)
        self._crossings_wanted = contents.letters - len(self.shape.cells)
        self._most_crossings: int | None = None  # with every word placed

    def place(self, word: Word) -> list[Word] | None:
        spare = max(0, self._crossings_wanted - self.layout.crossings)
        return self.places.pack(word, spare if self.is_exact else len(word.letters), self.overlaps)

    def unsettled(self) -> list[Word]:
        if not self.is_exact or self.layout.crossings == self._crossings_wanted:
            return []
        self._most_crossings = max(self._most_crossings or 0, self.layout.crossings)
        word = self.chance.choice(self.words)
        self.blame(word, "there is no room for it beside the message")
        self.layout.lift(word)
        return [word]

    def obstacle(self) -> Stuck:
        over = self._crossings_wanted - (self._most_crossings or 0)
        if self._most_crossings is None or over <= 0:
            return super().obstacle()
        return misfit(over, "over")
