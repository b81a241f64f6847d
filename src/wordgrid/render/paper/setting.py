"""Fitting a grid and its captions into part of a page, for a worksheet and a book alike."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.render.marks import Mark
from wordgrid.render.paper import captions
from wordgrid.render.paper.figure import cell_within, figure, height_with
from wordgrid.render.paper.sheet import Looks
from wordgrid.render.paper.typesetting import LEADING, Area, Strip, height_of, in_pages, stacked
from wordgrid.system.errors import InputError

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

GAP = 14
_AMPLE_LETTER = 26  # points
_CRAMPED = 0.85  # of the letters that a grid would have on a page of its own


class Type(NamedTuple):
    """The sizes of a page's type, in points."""

    title: float
    words: float
    smallest_letter: float
    good_letter: float
    """The words stay below the grid as long as its letters are this large."""
    largest_cell: float
    letter_share: float  # of a cell
    smallest_words: float
    roomy_words: float = 0
    """The size of the words if the page has room to spare."""


@dataclass(frozen=True)
class Setting:
    puzzle: Puzzle
    looks: Looks
    type: Type

    def to_solve(self, area: Area, further: Area) -> list[list[Mark]]:
        """The grid and its words, which move to `further` pages if they would cramp it."""
        strips = self._captions(area)
        alone = self.letter(area)
        shared = self.letter(area, strips)
        uncramped = min(self.type.good_letter, _CRAMPED * alone)
        if shared >= max(self.type.smallest_letter, uncramped):
            return [self._drawn(area, strips, as_key=False)]
        return self.to_solve_apart(area, further)

    def to_solve_apart(self, area: Area, further: Area) -> list[list[Mark]]:
        """The grid on one page, and its words on the next."""
        rows = int(further.height / (LEADING * self.type.words))
        listed = captions.to_find(self.puzzle, self.looks, further, self.type.words, rows)
        pages = [self._drawn(area, [], as_key=False)]
        for page in in_pages(listed, further.height):
            pages.append([*stacked(page, further.top)])
        return pages

    def key(self, area: Area) -> tuple[list[Mark], list[Strip]]:
        """Draw the key above its answers. If they would cramp it, they are returned apart."""
        size = self.type.words
        while True:
            strips = captions.answers(self.puzzle, area, size)
            if height_of(strips) <= area.height / 3 or size == self.type.smallest_words:
                break
            size = max(0.9 * size, self.type.smallest_words)
        if self.letter(area, strips) >= self.type.smallest_letter:
            return self._drawn(area, strips, as_key=True), []
        return self._drawn(area, [], as_key=True), strips

    def letter(self, area: Area, strips: list[Strip] | None = None) -> float:
        """The size of the grid's letters, with `strips` below it."""
        below = self.gap + height_of(strips) if strips else 0
        cell = cell_within(self.puzzle.board, area.width, area.height - below)
        return self.type.letter_share * min(cell, self.type.largest_cell)

    def letter_to_solve(self, area: Area) -> float:
        shared = self.letter(area, self._captions(area))
        return shared if shared >= self.type.good_letter else self.letter(area)

    @property
    def gap(self) -> float:
        return min(GAP, 0.8 * self.type.words)

    def _captions(self, area: Area) -> list[Strip]:
        """Set what stands below the grid, in larger type if the page has room to spare."""
        usual = captions.to_find(self.puzzle, self.looks, area, self.type.words)
        if self.type.roomy_words <= self.type.words:
            return usual
        larger = captions.to_find(self.puzzle, self.looks, area, self.type.roomy_words)
        return larger if self.letter(area, larger) >= 0.95 * self.letter(area, usual) else usual

    def _drawn(self, area: Area, strips: list[Strip], as_key: bool) -> list[Mark]:
        board, size = self.puzzle.board, self.letter(area, strips)
        if size < self.type.smallest_letter:
            purpose = "for large print" if self.looks.large_print else "to read"
            raise InputError(
                f"a {board.height}×{board.width} grid would have letters of {size:.1f} points, "
                f"too small {purpose}. Use fewer words, a smaller size or a larger page"
            )
        cell = size / self.type.letter_share
        top = area.top + height_with(board, cell) + self.gap
        return [*figure(self.puzzle, self.looks, area, cell, size, as_key), *stacked(strips, top)]

    def enlarged(self, large: Type, area: Area) -> Setting:
        """Change to large print. The words make way rather than leave the letters no larger."""
        larger = max(large.good_letter, min(1.1 * self.letter_to_solve(area), _AMPLE_LETTER))
        return replace(self, type=large._replace(good_letter=larger))
