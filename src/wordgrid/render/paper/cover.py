"""A book's cover: its back, its spine and its front on one page, with bleed all round."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, product
from math import ceil
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from wordgrid.model.board import Cell, Path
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
from wordgrid.system.errors import InputError, blaming_field, needing_extra

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

_SAFE = 0.5 * INCH  # from the cut and from the fold
_CAPITALS = 0.72  # of the type's size
_RINGED = 4  # words; the rest of that puzzle is left to its buyer
_MOST_CARD_COLUMNS = 12
_FEWEST_CARD_ROWS = 6
_LARGEST_ON_THE_SPINE = 18  # points
_GOOD_RESOLUTION = 300  # pixels to an inch
_LIGHT = 135  # of 255
_PAPER, _INK = "#fffaf0", "#22201c"
_RINGS = "#ffc94d", "#8fd9c4", "#ffa8a0", "#a9c8ff"


class _Colours(NamedTuple):
    ground: str
    pattern: str
    accent: str
    text: str = WHITE

    @staticmethod
    def on(ground: str) -> _Colours:
        """Light type on a dark ground, and dark type on a light one."""
        red, green, blue = levels = bytes.fromhex(ground[1:])
        is_light = 0.3 * red + 0.59 * green + 0.11 * blue > _LIGHT
        towards = 0 if is_light else 255
        pattern = bytes(round(level + 0.08 * (towards - level)) for level in levels)
        accent, text = (_INK, _INK) if is_light else ("#ffe3a3", WHITE)
        return _Colours(ground, f"#{pattern.hex()}", accent, text)


# A title always gets the same one, and the books of a series are likely to differ.
_SCHEMES = (
    _Colours("#12355b", "#1c4470", "#ffc94d"),
    _Colours("#0f5348", "#19655a", "#ffd98a"),
    _Colours("#6b1f35", "#7d2c44", "#ffd3a1"),
    _Colours("#3b2a6b", "#4a387e", "#ffcf70"),
)


class Cover:
    """The cover of a book. A `picture` takes the whole front, and needs the extra `pdf`."""

    def __init__(self, book: BookPages, picture: bytes | None = None) -> None:
        self.book = book
        self.binding = book.binding
        self.language = book.leaves.language
        self.said = self.language.paper
        self.caution = ""
        width, height = book.binding.page_size
        self.spine = len(book.all) * press.PAGE_THICKNESS[book.binding.paper]
        self.colours = _SCHEMES[crc32(book.title.encode()) % len(_SCHEMES)]
        if ground_colour := book.binding.ground:
            self.colours = _Colours.on(ground_colour)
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
        """Lay the picture over the front and its bleed, and take the cover's colours from it."""
        with needing_extra("pdf"):
            from wordgrid.render.paper.artwork import fitted

        left = front.left if _is_on_the_right(front) else 0
        width = front.width + BLEED
        art = fitted(picture, width / INCH, self.size[1] / INCH, _GOOD_RESOLUTION)
        if not self.binding.ground:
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
        area = _within(panel)
        binding = self.binding
        accent = self.colours.accent
        unit = area.width / 22
        title = self.book.title
        size = size_for(title, area.width, 0.25 * area.height, 3.2 * unit, unit)
        top = _lines(area, title, size, self.colours.text, bold=True, leading=1.12)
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
            foot += [Strip(0.4 * unit), *_lines(area, author, large, self.colours.text)]
        between = replace(
            area.below(height_of(top) + 1.3 * unit), bottom=area.bottom - height_of(foot) - unit
        )
        yield from self._pattern(panel)
        yield from stacked(top, area.top)
        yield from self._card(self.book.puzzles[0], between)
        yield from stacked(foot, area.bottom - height_of(foot))

    def _facts(self) -> str:
        facts = []
        if len(self.book.puzzles) > 1:
            facts.append(self.said["count"].format(count=len(self.book.puzzles)))
        if self.binding.large_print:
            facts.append(self.said["large_print"])
        return " · ".join(facts)

    def _pattern(self, panel: Area) -> Iterator[Shade]:
        """Two broad strokes, like rings round words, which run off the front's outer edges."""
        width = panel.width
        if _is_on_the_right(panel):
            outer = panel.left + width
            inwards = -width
        else:
            outer = panel.left
            inwards = width
        for down, length in (0.1, 0.62), (0.52, 0.75):
            start = outer - 0.1 * inwards, panel.top + down * panel.height
            end = start[0] + length * inwards, start[1] + length * width
            outline = capsule([start, end], 0.13 * width)
            yield Shade(list(map(self._on_the_page, outline)), self.colours.pattern)

    def _on_the_page(self, point: Point) -> Point:
        x, y = point
        width, height = self.size
        return min(max(x, 0), width), max(min(y, height), 0)

    def _card(self, puzzle: Puzzle, area: Area) -> Iterator[Mark]:
        """As much of a puzzle as fits in letters that show from across a shop."""
        board = puzzle.board
        shown = self.book.leaves.binding.shown_tiles(puzzle)
        columns = min(board.width, _MOST_CARD_COLUMNS)
        fewest_rows = min(board.height, _FEWEST_CARD_ROWS)
        cell = min(area.width / (columns + 1), area.height / (fewest_rows + 1))
        rows = min(board.height, int(area.height / cell - 0.99))
        (first_row, first_column), paths = _fullest_window(puzzle, rows, columns)
        x = area.left + (area.width - cell * columns) / 2
        y = area.top + (area.height - cell * rows) / 2

        def centre(at: Cell) -> Point:
            return x + cell * (at[1] - first_column + 0.5), y + cell * (at[0] - first_row + 0.5)

        card = _rectangle(x, y, cell * columns, cell * rows, _PAPER)
        yield card
        yield Line(card.points, 0.9 * cell, closed=True, colour=_PAPER)
        # One word for each direction shows best what the book is like.
        ringed = {_slant(path): path for path in paths}
        for path, colour in zip(list(ringed.values())[:_RINGED], cycle(_RINGS), strict=False):
            yield Shade(capsule(list(map(centre, path)), 0.42 * cell), colour)
        for r in range(first_row, first_row + rows):
            for c in range(first_column, first_column + columns):
                if tile := board.rows[r][c]:
                    across, down = centre((r, c))
                    size = max(0.62 * cell, press.SMALLEST_TYPE)
                    yield Text(across, down + 0.355 * size, shown[tile], size, "middle", True, _INK)

    def _back(self, panel: Area) -> Iterator[Mark]:
        barcode = _barcode_area(panel)
        yield _rectangle(barcode.left, barcode.top, *press.BARCODE, WHITE)
        area = replace(_within(panel), bottom=barcode.top - press.BARCODE_MARGIN)
        unit = area.width / 25
        title = self.book.title
        size = size_for(title, area.width, 0.2 * area.height, 1.8 * unit, unit)
        strips = [*_lines(area, title, size, self.colours.text, bold=True), Strip(unit)]
        strips += [*self._blurb(area, area.height - height_of(strips), 1.1 * unit), Strip(unit)]
        strips += self._themes(area, area.height - height_of(strips), unit)
        yield from stacked(strips, area.top + 0.3 * max(0, area.height - height_of(strips)))

    def _blurb(self, area: Area, height: float, size: float) -> list[Strip]:
        """Its paragraphs, in smaller type if they would not fit in `height`."""
        binding = self.binding
        text = (binding.blurb or binding.subtitle or "").strip() or self.said["find"]
        paragraphs = [clean(" ".join(each.split())) for each in re.split(r"\n\s*\n", text)]
        while size >= press.SMALLEST_TYPE:
            strips = []
            for each in paragraphs:
                strips += [*_lines(area, each, size, self.colours.accent), Strip(0.55 * size)]
            if height_of(strips) <= height:
                return strips
            size *= 0.95
        with blaming_field("blurb"):
            raise InputError("the blurb does not fit on the back of this cover. Shorten it")

    def _themes(self, area: Area, height: float, size: float) -> list[Strip]:
        """List as many of the puzzles' titles as fit in `height`, in one column or two."""
        names = list(dict.fromkeys(map(clean, self.book.titles)))
        pitch = 1.6 * size
        most_rows = max(0, int(height / pitch))
        if most_rows == 0:
            return []
        count = 2 if len(names) > most_rows else 1
        if len(names) > count * most_rows:
            listed = count * most_rows - 1
            names = [*names[:listed], f"+ {len(names) - listed}"]
        rows = ceil(len(names) / count)
        flat = replace(area, top=0, mirrored=self.book.leaves.area.mirrored)
        places = [flat.column(at * area.width / count, area.width / count) for at in range(count)]
        strips = []
        for row in range(rows):
            texts = []
            for place, name in zip(places, names[row::rows], strict=False):
                fitting = min(size, max(place.width / (width_of(name) + 2), press.SMALLEST_TYPE))
                short = shortened(name, place.width / fitting - 1)
                texts.append(place.text(size, short, fitting, "middle", colour=self.colours.text))
            strips.append(Strip(pitch, texts))
        return strips

    def _on_the_spine(self) -> Iterator[Text]:
        """The title and the author, in capitals, which have no tails and so fit a thin spine."""
        fitting = (self.spine - 2 * press.SPINE_MARGIN) / _CAPITALS
        size = min(fitting, 0.5 * self.spine + 1, _LARGEST_ON_THE_SPINE)
        if len(self.book.all) < press.FEWEST_PAGES_FOR_SPINE_TEXT or size < press.SMALLEST_TYPE:
            return
        length = self.size[1] - 2 * (BLEED + _SAFE)
        names = [clean(name) for name in (self.book.title, self.binding.author) if name]
        text = "  ·  ".join("".join(map(self.language.capital, name)).upper() for name in names)
        size = max(min(size, length / width_of(text, True)), press.SMALLEST_TYPE)
        x, y = self.size[0] / 2 - _CAPITALS * size / 2, self.size[1] / 2
        text = shortened(text, length / size + 0.01, bold=True)
        yield Text(x, y, text, size, "middle", True, self.colours.text, turn=90, room=length)


def _fullest_window(puzzle: Puzzle, rows: int, columns: int) -> tuple[Cell, list[Path]]:
    """The top left corner of the part of the grid that holds most whole words, and their paths."""

    def paths_within(corner: Cell) -> list[Path]:
        top, left = corner
        return [
            answer.path
            for answer in puzzle.words
            if all(0 <= r - top < rows and 0 <= c - left < columns for r, c in answer.path)
        ]

    board = puzzle.board
    corners = product(range(board.height - rows + 1), range(board.width - columns + 1))
    best = max(corners, key=lambda corner: len(paths_within(corner)))
    return best, paths_within(best)


def _slant(path: Path) -> tuple[bool, bool, bool]:
    """Whether a word runs downwards, whether it is level, and whether it is upright."""
    first_row, first_column = path[0]
    last_row, last_column = path[-1]
    return last_row > first_row, last_row == first_row, last_column == first_column


def _is_on_the_right(panel: Area) -> bool:
    return panel.left > BLEED


def _barcode_area(back: Area) -> Area:
    """The printer's barcode goes at the foot of the back, beside the spine."""
    width, height = press.BARCODE
    margin = press.BARCODE_MARGIN
    across = margin if _is_on_the_right(back) else back.width - margin - width
    bottom = back.bottom - margin
    return Area(back.left + across, bottom - height, width, bottom)


def _within(panel: Area) -> Area:
    """The part of a panel that is safe from the cut and the fold."""
    return Area(
        panel.left + _SAFE, panel.top + _SAFE, panel.width - 2 * _SAFE, panel.bottom - _SAFE
    )


def _rectangle(x: float, y: float, width: float, height: float, colour: str) -> Shade:
    return Shade([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)


def _lines(
    area: Area, text: str, size: float, colour: str, bold: bool = False, leading: float = 1.3
) -> list[Strip]:
    if not text:
        return []
    return [
        Strip(leading * size, [x._replace(colour=colour) for x in marks if isinstance(x, Text)])
        for _, marks in paragraph(area, text, size, "middle", bold)
    ]
