"""What all the pages of a book share: their margins, their type and their headings."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wordgrid.model.languages import Language
from wordgrid.model.letters import is_right_to_left
from wordgrid.render.marks import Mark, Page
from wordgrid.render.paper.drawings import drawing
from wordgrid.render.paper.press import INCH, SMALLEST_LARGE_PRINT, SMALLEST_TYPE, least_gutter
from wordgrid.render.paper.setting import GAP, Type
from wordgrid.render.paper.sheet import Binding
from wordgrid.render.paper.typesetting import (
    Area,
    Side,
    Strip,
    headline,
    height_of,
    in_pages,
    stacked,
)

_ROOM_FOR_A_PENCIL = 0.2 * INCH  # beyond the least gutter
_MARGIN = 0.42 * INCH  # the least is a quarter of an inch
_DRAWING = 2.4  # times the size of a title
_WIDE = 7 * INCH  # a page this wide has larger type


def gutter_for(pages: int) -> float:
    return least_gutter(pages) + _ROOM_FOR_A_PENCIL


@dataclass(frozen=True)
class Leaves:
    binding: Binding
    language: Language
    gutter: float

    @cached_property
    def type(self) -> Type:
        is_wide = self.binding.page_size.width >= _WIDE
        if self.binding.large_print:
            return Type(
                title=26 if is_wide else 22,
                words=18 if is_wide else SMALLEST_LARGE_PRINT,
                smallest_letter=SMALLEST_LARGE_PRINT,
                good_letter=SMALLEST_LARGE_PRINT,
                largest_cell=44,
                letter_share=0.8,
                smallest_words=SMALLEST_LARGE_PRINT,
            )
        return Type(
            title=24 if is_wide else 19,
            words=13 if is_wide else 11,
            smallest_letter=SMALLEST_TYPE,
            good_letter=10,
            largest_cell=36 if is_wide else 30,
            letter_share=0.64,
            smallest_words=SMALLEST_TYPE,
        )

    @property
    def small(self) -> float:
        """The size of a page's number, and of other such things."""
        return max(self.type.words - 2, self.type.smallest_words)

    @cached_property
    def area(self) -> Area:
        """The page within its margins and foot. A book read from the right is bound there too."""
        width, height = self.binding.page_size
        bottom = height - _MARGIN - self.small - 10
        mirrored = is_right_to_left(self.language.title)
        return Area(0, _MARGIN, width - self.gutter - _MARGIN, bottom, mirrored)

    def heading(self, text: str, emoji: str | None = None) -> list[Strip]:
        """A title, with any drawing on each side of it."""
        area, title = self.area, self.type.title
        side = _DRAWING * title if emoji else 0
        lines = headline(area.column(side, area.width - 2 * side), text, title, self.type.words)
        if emoji:
            marks = [drawing(emoji, left, 0, side) for left in (0, area.width - side)]
            lines.insert(0, Strip(max(0, side - height_of(lines)) / 2, marks))
        return [*lines, Strip(GAP / 2 + max(0, max(side, 1.35 * title) - height_of(lines)))]

    def below(self, heading: Sequence[Strip]) -> Area:
        return self.area.below(height_of(heading))

    def flowing(self, title: str, strips: Sequence[Strip], *, each: bool) -> list[list[Mark]]:
        """Spread the strips over pages, with the title on `each` or only on the first."""
        heading = self.heading(title) if title else []
        if each:
            bodies = in_pages(strips, self.below(heading).height + 0.01)
            pages = [[*heading, *body] for body in bodies]
        else:
            pages = in_pages([*heading, *strips], self.area.height + 0.01)
        return [[*stacked(page, self.area.top)] for page in pages]

    def bound(self, number: int, marks: list[Mark], *, is_numbered: bool) -> Page:
        """Make a page of the book. Odd pages have the gutter on the side where lines start."""
        is_odd = number % 2 == 1
        if marks and is_numbered:
            side: Side = "end" if is_odd else "start"
            foot = replace(self.area, top=self.area.bottom)
            marks = [*marks, foot.text(self.small + 7, str(number), self.small, side)]
        is_bound_on_the_left = is_odd != self.area.mirrored
        left = self.gutter if is_bound_on_the_left else _MARGIN
        return Page(*self.binding.page_size, marks, indent=left)
