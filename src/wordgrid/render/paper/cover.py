"""A book's cover: its back, its spine and its front on one page, with bleed all round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from wordgrid.model.board import Cell
from wordgrid.render.marks import WHITE, Image, Line, Mark, Page, Point, Shade, Text, capsule
from wordgrid.render.paper import press
from wordgrid.render.paper.book import BookPages
from wordgrid.render.paper.press import BLEED, INCH
from wordgrid.render.paper.typesetting import (
    Area,
    Strip,
    clean,
    height_of,
    paragraph,
    shortened,
    size_for,
    stacked,
    width_of,
)
from wordgrid.system.errors import needing_extra

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

_SAFE = 0.5 * INCH  # from the cut and from the fold
_CAPITALS = 0.72  # of the type's size
_RINGED = 4  # words; the rest of that puzzle is left to its buyer
_GOOD_RESOLUTION = 300  # pixels to an inch
_PAPER, _INK = "#fffaf0", "#22201c"
_RINGS = "#ffc94d", "#8fd9c4", "#ffa8a0", "#a9c8ff"


class _Colours(NamedTuple):
    ground: str
    pattern: str
    accent: str


# A title always gets the same one, and the books of a series are likely to differ.
_SCHEMES = (
    _Colours("#12355b", "#1c4470", "#ffc94d"),
    _Colours("#0f5348", "#19655a", "#ffd98a"),
    _Colours("#6b1f35", "#7d2c44", "#ffd3a1"),
    _Colours("#3b2a6b", "#4a387e", "#ffcf70"),
)


class Cover:
    """With a `picture`, that is the whole front. It needs the extra `pdf`."""

    def __init__(self, book: BookPages, picture: bytes | None = None) -> None:
        self.book, self.binding, self.language = book, book.binding, book.leaves.language
        self.said, self.caution = self.language.paper, ""
        width, height = book.binding.page_size
        self.spine = len(book.all) * press.PAGE_THICKNESS[book.binding.paper]
        self.colours = _SCHEMES[crc32(book.title.encode()) % len(_SCHEMES)]
        self.size = 2 * (BLEED + width) + self.spine, 2 * BLEED + height
        left, right = (
            Area(start, BLEED, width, BLEED + height)
            for start in (BLEED, BLEED + width + self.spine)
        )
        # A book that is read from the right opens the other way.
        back, front = (right, left) if book.leaves.area.mirrored else (left, right)
        face = list(self._front(front)) if picture is None else [self._laid(picture, front)]
        ground = _rectangle(0, 0, *self.size, self.colours.ground)
        self.page = Page(*self.size, [ground, *face, *self._back(back), *self._on_the_spine()])

    @property
    def summary(self) -> str:
        width, height, spine = (side / INCH for side in (*self.size, self.spine))
        return (
            f"{width:.3f}×{height:.3f} inches, with a spine of {spine:.3f} for "
            f"{self.binding.paper} paper."
        )

    def _laid(self, picture: bytes, front: Area) -> Image:
        with needing_extra("pdf"):
            from wordgrid.render.paper.artwork import fitted

        left, width = (front.left if front.left > BLEED else 0), front.width + BLEED
        art = fitted(picture, width / INCH, self.size[1] / INCH, _GOOD_RESOLUTION)
        self.colours = _Colours(art.dark_colour, art.dark_colour, WHITE)
        if art.resolution < _GOOD_RESOLUTION - 1:
            wanted = "×".join(
                f"{side / INCH * _GOOD_RESOLUTION:.0f}" for side in (width, self.size[1])
            )
            self.caution = (
                f"the picture has {art.resolution:.0f} pixels to the inch, and KDP asks for "
                f"{_GOOD_RESOLUTION}. It may print blurred, so give one of {wanted} pixels or more"
            )
        return Image(left, 0, width, self.size[1], art.jpeg)

    def _front(self, panel: Area) -> Iterator[Mark]:
        area, binding, accent = _within(panel), self.binding, self.colours.accent
        unit, title = area.width / 22, self.book.title
        size = size_for(title, area.width, 0.25 * area.height, 3.2 * unit, unit)
        top = _lines(area, title, size, WHITE, bold=True, leading=1.12)
        if binding.subtitle:
            subtitle = clean(binding.subtitle)
            small = size_for(
                subtitle, area.width, 0.1 * area.height, min(1.15 * unit, 0.7 * size), 8
            )
            top += [Strip(0.4 * unit), *_lines(area, subtitle, small, accent)]
        foot = _lines(area, self._facts().upper(), 0.85 * unit, accent, bold=True)
        if binding.author:
            author = clean(binding.author)
            large = size_for(author, area.width, 0.09 * area.height, 1.4 * unit, 8)
            foot += [Strip(0.4 * unit), *_lines(area, author, large, WHITE)]
        between = replace(
            area.below(height_of(top) + 1.3 * unit), bottom=area.bottom - height_of(foot) - unit
        )
        yield from self._pattern(panel)
        yield from stacked(top, area.top)
        yield from self._card(self.book.puzzles[0], between)
        yield from stacked(foot, area.bottom - height_of(foot))

    def _facts(self) -> str:
        facts = [self.said["count"].format(count=len(self.book.puzzles))] * (
            len(self.book.puzzles) > 1
        )
        return " · ".join(facts + [self.said["large_print"]] * self.binding.large_print)

    def _pattern(self, panel: Area) -> Iterator[Shade]:
        """Two broad strokes, like rings round words, which run off the front's outer edges."""
        outer = panel.left + panel.width if panel.left > BLEED else panel.left
        inwards, width = (-1 if panel.left > BLEED else 1) * panel.width, panel.width
        for down, length in (0.1, 0.62), (0.52, 0.75):
            start = outer - 0.1 * inwards, panel.top + down * panel.height
            end = start[0] + length * inwards, start[1] + length * width
            ends = [
                (min(max(x, 0), self.size[0]), min(y, self.size[1]))
                for x, y in capsule([start, end], 0.13 * width)
            ]
            yield Shade([(x, max(y, 0)) for x, y in ends], self.colours.pattern)

    def _card(self, puzzle: Puzzle, area: Area) -> Iterator[Mark]:
        """As much of a puzzle as fits in letters that show from across a shop."""
        board, shown = puzzle.board, self.book.leaves.binding.shown_tiles(puzzle)
        columns = min(board.width, 12)
        cell = min(area.width / (columns + 1), area.height / (min(board.height, 6) + 1))
        rows = min(board.height, int(area.height / cell - 0.99))
        corners = [
            (r, c) for r in range(board.height - rows + 1) for c in range(board.width - columns + 1)
        ]

        def within(corner: Cell) -> list[Sequence[Cell]]:
            (top, left), paths = corner, (answer.path for answer in puzzle.words)
            return [
                p
                for p in paths
                if all(0 <= r - top < rows and 0 <= c - left < columns for r, c in p)
            ]

        first_row, first_column = corner = max(corners, key=lambda each: len(within(each)))
        x, y = (
            area.left + (area.width - cell * columns) / 2,
            area.top + (area.height - cell * rows) / 2,
        )

        def centre(at: Cell) -> Point:
            return x + cell * (at[1] - first_column + 0.5), y + cell * (at[0] - first_row + 0.5)

        box = [
            (x, y),
            (x + cell * columns, y),
            (x + cell * columns, y + cell * rows),
            (x, y + cell * rows),
        ]
        yield Shade(box, _PAPER)
        yield Line(box, 0.9 * cell, closed=True, colour=_PAPER)
        # One word for each direction shows best what the book is like.
        ringed = {
            (p[-1][0] - p[0][0] > 0, p[-1][0] == p[0][0], p[-1][1] == p[0][1]): p
            for p in within(corner)
        }
        for path, colour in zip(list(ringed.values())[:_RINGED], cycle(_RINGS), strict=False):
            yield Shade(capsule(list(map(centre, path)), 0.42 * cell), colour)
        for r in range(first_row, first_row + rows):
            for c in range(first_column, first_column + columns):
                if tile := board.rows[r][c]:
                    across, down = centre((r, c))
                    size = max(0.62 * cell, press.SMALLEST_TYPE)
                    yield Text(across, down + 0.355 * size, shown[tile], size, "middle", True, _INK)

    def _back(self, panel: Area) -> Iterator[Mark]:
        area, (width, height) = _within(panel), press.BARCODE
        # The printer's barcode goes at the foot, beside the spine.
        is_left = panel.left == BLEED
        x = panel.left + (
            panel.width - press.BARCODE_MARGIN - width if is_left else press.BARCODE_MARGIN
        )
        y = panel.bottom - press.BARCODE_MARGIN - height
        yield _rectangle(x, y, width, height, WHITE)
        area, unit = replace(area, bottom=y - press.BARCODE_MARGIN), area.width / 25
        title, accent = self.book.title, self.colours.accent
        size = size_for(title, area.width, 0.2 * area.height, 1.8 * unit, unit)
        strips = [*_lines(area, title, size, WHITE, bold=True), Strip(unit)]
        blurb = clean(self.binding.subtitle or "") or self.said["find"]
        strips += [*_lines(area, blurb, 1.1 * unit, accent), Strip(1.6 * unit)]
        names = list(dict.fromkeys(map(clean, self.book.titles)))
        room = max(0, int((area.height - height_of(strips)) / (1.6 * unit)))
        count = 2 if len(names) > room else 1
        names = (
            names
            if len(names) <= count * room
            else [*names[: count * room - 1], "…"][: count * room]
        )
        flat, rows = (
            replace(area, top=0, mirrored=self.book.leaves.area.mirrored),
            -(-len(names) // count),
        )
        for row in range(rows):
            places = (
                flat.column(at * area.width / count, area.width / count) for at in range(count)
            )
            texts = [
                place.text(
                    unit, shortened(name, place.width / unit - 1), unit, "middle", colour=WHITE
                )
                for place, name in zip(places, names[row::rows], strict=False)
            ]
            strips.append(Strip(1.6 * unit, texts))
        yield from stacked(strips, area.top + 0.3 * max(0, area.height - height_of(strips)))

    def _on_the_spine(self) -> Iterator[Text]:
        """In capitals, which have no tails, and so fit the thinnest spine that may have text."""
        size = min((self.spine - 2 * press.SPINE_MARGIN) / _CAPITALS, 0.5 * self.spine + 1, 18)
        if len(self.book.all) < press.FEWEST_PAGES_FOR_SPINE_TEXT or size < press.SMALLEST_TYPE:
            return
        length, names = self.size[1] - 2 * (BLEED + _SAFE), (self.book.title, self.binding.author)
        text = "  ·  ".join(
            "".join(map(self.language.capital, clean(x))).upper() for x in names if x
        )
        size = max(min(size, length / width_of(text, True)), press.SMALLEST_TYPE)
        x, y = self.size[0] / 2 - _CAPITALS * size / 2, self.size[1] / 2
        text = shortened(text, length / size + 0.01, bold=True)
        yield Text(x, y, text, size, "middle", True, WHITE, turn=90, room=length)


def _within(panel: Area) -> Area:
    return Area(
        panel.left + _SAFE, panel.top + _SAFE, panel.width - 2 * _SAFE, panel.bottom - _SAFE
    )


def _rectangle(x: float, y: float, width: float, height: float, colour: str) -> Shade:
    return Shade([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)


def _lines(
    area: Area, text: str, size: float, colour: str, bold: bool = False, leading: float = 1.3
) -> list[Strip]:
    return [
        Strip(leading * size, [mark._replace(colour=colour) for mark in strip.marks])
        for strip in (paragraph(area, text, size, "middle", bold) if text else ())
    ]
