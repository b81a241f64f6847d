"""A book's answer keys, several to a page."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from typing import TYPE_CHECKING

from wordgrid.render.marks import Mark
from wordgrid.render.paper.captions import answers
from wordgrid.render.paper.figure import height_with
from wordgrid.render.paper.leaves import Leaves
from wordgrid.render.paper.setting import GAP, Setting
from wordgrid.render.paper.typesetting import LEADING, Area, Strip, height_of, shortened, width_of
from wordgrid.system.clock import keep_time

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

_ROWS_AND_COLUMNS = {1: [(1, 1)], 2: [(2, 1), (1, 2)], 4: [(2, 2)], 6: [(3, 2), (2, 3)]}
_LETTER_SHARE = 0.72  # of a cell, at least, since a small key needs all the size that it can get


class Keys:
    """The keys at `a_page` to a page, in whichever rows and columns give the largest letters."""

    def __init__(self, leaves: Leaves, puzzles: Sequence[Puzzle], a_page: int) -> None:
        self.leaves = leaves
        self.a_page = a_page
        _, _, self.title = leaves.language.labels
        own = leaves.type
        words = own.words if a_page == 1 else max(own.smallest_words, own.words - a_page / 2 - 2)
        self.type = own._replace(words=words, letter_share=max(own.letter_share, _LETTER_SHARE))
        self.label = max(words, leaves.small)
        self.body = leaves.below(leaves.heading(self.title))
        self.settings = [Setting(puzzle, leaves.binding, self.type) for puzzle in puzzles]
        sizes = {each: self._smallest_letter(*each) for each in _ROWS_AND_COLUMNS[a_page]}
        self.rows, self.columns = max(sizes, key=sizes.__getitem__)
        self.smallest_letter = sizes[self.rows, self.columns]

    @property
    def fit(self) -> bool:
        """Whether the keys can be read. One to a page can, as its answers may go on the next."""
        return self.a_page == 1 or self.smallest_letter >= self.type.smallest_letter

    def _slot(self, rows: int, columns: int) -> Area:
        """The room for a key, below its label."""
        width = (self.body.width - GAP * (columns - 1)) / columns
        height = (self.body.height - GAP / 2 * (rows - 1)) / rows - LEADING * self.label
        return replace(self.body, width=width, top=0, bottom=height)

    def _answers(self, setting: Setting, slot: Area) -> list[Strip]:
        return answers(setting.puzzle, slot, self.type.words)

    def _smallest_letter(self, rows: int, columns: int) -> float:
        slot = self._slot(rows, columns)
        letters = (each.letter(slot, self._answers(each, slot)) for each in self.settings)
        return min(letters, default=inf)

    def pages(self, headings: Sequence[str], starts: Sequence[int]) -> list[list[Mark]]:
        """Lay out all the keys. `starts` are the numbers of the puzzles' own pages."""
        slot = self._slot(self.rows, self.columns)
        tallest = LEADING * self.label + max(self._height(each, slot) for each in self.settings)
        # What is left over is shared out, above, between and below the rows.
        spare = max(0, self.body.height - self.rows * tallest)
        if spare > self.rows * GAP / 2:
            between = spare / self.rows
        else:
            between = spare / max(self.rows - 1, 1)
        first = self.body.top + (spare - between * (self.rows - 1)) / 3
        pages: list[list[Mark]] = []
        keys = zip(self.settings, headings, starts, strict=True)
        for at, (setting, heading, start) in enumerate(keys):
            keep_time()
            if at % self.a_page == 0:
                pages += self.leaves.flowing(self.title, [Strip(0)], each=True)
            row, column = divmod(at % self.a_page, self.columns)
            place = self.body.column(column * (slot.width + GAP), slot.width)
            top = first + row * (tallest + between)
            pages[-1].append(self._label(replace(place, top=top), heading, start))
            top += LEADING * self.label
            grid, further = setting.key(replace(place, top=top, bottom=top + slot.height))
            pages[-1] += grid
            pages += self.leaves.flowing(self.title, further, each=True)
        return pages

    def _height(self, setting: Setting, slot: Area) -> float:
        below = self._answers(setting, slot)
        if (letter := setting.letter(slot, below)) < self.type.smallest_letter:
            return slot.height
        grid = height_with(setting.puzzle.board, letter / self.type.letter_share)
        return grid + (setting.gap + height_of(below) if below else 0)

    def _label(self, place: Area, heading: str, start: int) -> Mark:
        page = " · " + self.leaves.language.paper["page"].format(number=start)
        name = shortened(heading, place.width / self.label - width_of(page, True), bold=True)
        return place.text(0.9 * self.label, name + page, self.label, "middle", bold=True)
