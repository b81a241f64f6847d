"""The pages of one puzzle for a class, and of its answer key."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from wordgrid.model.languages import as_language
from wordgrid.render.marks import Mark, Page
from wordgrid.render.paper.drawings import CREDIT, drawing
from wordgrid.render.paper.figure import arrows_after
from wordgrid.render.paper.qr_code import QrCode
from wordgrid.render.paper.setting import GAP, Setting, Type
from wordgrid.render.paper.sheet import PAPERS, Sheet
from wordgrid.render.paper.typesetting import (
    GREY,
    LEADING,
    Area,
    Strip,
    clean,
    headline,
    height_of,
    stacked,
    width_of,
)
from wordgrid.render.screen import link_to

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

MARGIN = 40
_DRAWING = 72  # points
_RAISED = 14  # how far a drawing or a QR code stands in the top margin
_USUAL = Type(
    title=24,
    words=12,
    smallest_letter=5,
    good_letter=13,
    largest_cell=60,
    letter_share=0.62,
    smallest_words=7,
    roomy_words=16,
)
_LARGE = Type(
    title=30,
    words=18,
    smallest_letter=14,
    good_letter=18,
    largest_cell=72,
    letter_share=0.8,
    smallest_words=16,
    roomy_words=20,
)


class Worksheet:
    def __init__(self, puzzle: Puzzle, sheet: Sheet) -> None:
        self.puzzle = puzzle
        self.type = _LARGE if sheet.large_print else _USUAL
        language = as_language(puzzle.language)
        self.title = sheet.title_of(puzzle)
        self.labels = list(map(clean, sheet.labels or language.labels))
        self.size = PAPERS[sheet.paper]
        self.emoji = sheet.drawing_of(puzzle)
        self.code = QrCode(link_to(puzzle, sheet, sheet.url)) if sheet.url else None
        width, height = self.size
        self.whole = Area(MARGIN, MARGIN, width - 2 * MARGIN, height - MARGIN - 10)
        self.whole = self.whole.read_as("".join(self.labels))
        # All that is above the grid keeps clear of the QR code.
        beside_the_code = self.code.side + GAP if self.code else 0
        head = self.whole.column(0, self.whole.width - beside_the_code)
        self.heading, extra_height = self._heading(head)
        self.area = head.below(extra_height)
        self.subtitle = self.type.title + self.type.words + 14  # its baseline
        self.how_to_play = self._how_to_play()
        above = extra_height + self.subtitle + GAP + height_of(self.how_to_play) + 4
        self.body = self.whole.below(max(above, beside_the_code - _RAISED))
        self.further = self.whole.below(extra_height + self.type.title + GAP)
        self.setting = Setting(puzzle, sheet, _USUAL)
        if sheet.large_print:
            self.setting = self.setting.enlarged(_LARGE, self.body)

    def _heading(self, area: Area) -> tuple[list[Mark], float]:
        """The title between its drawings, and how far they move all the rest down."""
        side = _DRAWING if self.emoji else 0
        # Beside a QR code there is room for only one.
        starts = [0] if self.code else [0, area.width - side]
        between = area.column(side, area.width - side * len(starts))
        lines = headline(between, self.title, self.type.title, self.type.roomy_words)
        extra_height = max(height_of(lines), side - _RAISED) - LEADING * self.type.title
        spare = max(0, side - 2 * _RAISED - height_of(lines) + 0.4 * self.type.title)
        marks: list[Mark] = [*stacked(lines, area.top - 0.2 * self.type.title + spare / 2)]
        for start in starts if self.emoji else ():
            left = area.column(start, side).left
            marks.append(drawing(str(self.emoji), left, area.top - _RAISED, side))
        return marks, max(0, extra_height)

    def _how_to_play(self) -> list[Strip]:
        puzzle = self.puzzle
        said = as_language(puzzle.language).paper
        sentences = []
        if puzzle.difficulty:
            sentences.append(f"{said[puzzle.difficulty]}.")
        if puzzle.clues:
            sentences.append(said["clues"])
        text = " ".join([*sentences, said["find"]])
        size = max(self.type.words - 1, self.type.smallest_words)
        return arrows_after(text, () if puzzle.bends else puzzle.moves, self.area, size)

    def to_solve(self) -> list[Page]:
        grid, *lists = self.setting.to_solve(self.body, self.further)
        name, date, _ = self.labels
        blanks = [*self._blank(name, 0, 0.58), *self._blank(date, 0.62, 0.38)]
        how = stacked(self.how_to_play, self.area.top + self.subtitle + GAP - 3)
        first = [*blanks, *how, *grid]
        if self.code:
            corner = self.whole.column(self.whole.width - self.code.side, self.code.side)
            first += self.code.at(corner.left, corner.top - _RAISED)
        return [self._page(marks) for marks in (first, *lists)]

    def key(self) -> Page:
        _, _, label = self.labels
        heading = self.area.text(self.subtitle, label, self.type.words + 2, "middle")
        # A key is one page, so its grid and its answers give way as far as they must.
        shrinking = self.setting.type._replace(smallest_letter=0, smallest_words=1)
        grid, _ = replace(self.setting, type=shrinking).key(self.body)
        return self._page([heading, *grid])

    def _page(self, marks: list[Mark]) -> Page:
        puzzle, area = self.puzzle, self.whole
        # The seed tells how to make it again.
        made = f"{puzzle.board.height}×{puzzle.board.width} · seed {puzzle.seed}"
        if self.emoji:
            made += f" · {CREDIT}"
        footer = [area.text(area.height + 16, made, 8, "end", colour=GREY)]
        if puzzle.number:
            number, count = puzzle.number
            said = as_language(puzzle.language).paper
            which = said["numbered"].format(number=number, count=count)
            footer.insert(0, area.text(area.height + 16, which, 11, bold=True))
        return Page(*self.size, [*self.heading, *marks, *footer])

    def _blank(self, label: str, start: float, share: float) -> list[Mark]:
        place = self.area.column(start * self.area.width, share * self.area.width)
        text = place.column(0, 0.6 * place.width).text(self.subtitle, label, self.type.words)
        return [text, place.rule(self.subtitle + 2, text.size * width_of(label) + 6, place.width)]
