"""Setting text without a font, so that a preview and its PDF cannot differ."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from wordgrid.model.letters import is_mark, is_right_to_left, visible
from wordgrid.render.marks import BLACK, Line, Stamp, Text
from wordgrid.system.errors import printable

LEADING = 1.35
GREY = "#505050"
THINNEST = 0.75  # points: what a print-on-demand press will draw

Side = Literal["start", "middle", "end"]

# In ems, for the widest of Roboto, Arial and Helvetica.
_WIDTHS = {
    **dict.fromkeys(" ijlı.,:;!'’|IÍÎÌÏİ", 0.29),
    **dict.fromkeys("frt-()/·", 0.37),
    **dict.fromkeys("mwжшщюыфмæœωφψ%&", 0.86),
    **dict.fromkeys("MWЖШЩЮЫФМÆŒ@—…", 1.0),
}
_BOLDER = 1.07
_WORD = re.compile(r"(?:\S|\u00a0)+")  # a no-break space holds two together


@cache
def _width_of(character: str) -> float:
    if is_mark(character) or unicodedata.category(character) == "Cf":
        return 0
    if unicodedata.east_asian_width(character) in "WF" or unicodedata.category(character) == "So":
        return 1 if character.isalpha() else 1.25
    return _WIDTHS.get(character, 0.72 if character.isupper() else 0.57)


@lru_cache(maxsize=4096)
def width_of(text: str, bold: bool = False) -> float:
    """Estimate the width of text at a size of one point, erring on the wide side."""
    return sum(map(_width_of, text)) * (_BOLDER if bold else 1)


def clean(text: str) -> str:
    return unicodedata.normalize("NFC", printable(visible(text))).strip()


def wrapped(text: str, ems: float) -> list[str]:
    """Break text into lines. A word longer than a line is cut, as writing without spaces needs."""
    lines = [""]
    for word in _WORD.findall(text):
        if lines[-1] and width_of(f"{lines[-1]} {word}") > ems:
            lines.append("")
        if lines[-1]:
            lines[-1] += " "
        pieces = list(word) if width_of(word) > ems else [word]
        for piece in pieces:
            if lines[-1].strip() and width_of(lines[-1] + piece) > ems:
                lines.append("")
            lines[-1] += piece
    return lines


def shortened(text: str, ems: float, bold: bool = False) -> str:
    if width_of(text, bold) <= ems:
        return text
    while text and width_of(text + "…", bold) > ems:
        text = text[:-1]
    return text.rstrip() + "…"


def size_for(text: str, width: float, height: float, largest: float, least: float) -> float:
    """The largest size at which bold lines of `text` fit, with no word cut in two."""
    size = largest
    longest = max(map(width_of, text.split() or [""])) * _BOLDER
    while size > least:
        lines = wrapped(text, width / size / _BOLDER)
        if len(lines) * LEADING * size <= height and longest * size <= width:
            break
        size *= 0.96
    return max(size, least)


@dataclass(frozen=True)
class Area:
    """Part of a page. Distances across it are from the side on which its lines start."""

    left: float
    top: float
    width: float
    bottom: float
    mirrored: bool = False

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def below(self, height: float) -> "Area":
        return replace(self, top=self.top + height)

    def read_as(self, text: str) -> "Area":
        return replace(self, mirrored=is_right_to_left(text))

    def column(self, start: float, width: float) -> "Area":
        return replace(self, left=min(self.x(start), self.x(start + width)), width=width)

    def x(self, across: float) -> float:
        return self.left + (self.width - across if self.mirrored else across)

    def text(
        self,
        down: float,
        text: str,
        size: float,
        side: Side = "start",
        bold: bool = False,
        colour: str = BLACK,
    ) -> Text:
        """One line, with its baseline `down` from the top. It is smaller if it would not fit."""
        size = min(size, self.width / max(width_of(text, bold), 1))
        across = {"start": 0, "middle": self.width / 2, "end": self.width}[side]
        flipped: dict[Side, Side] = {"start": "end", "end": "start"} if self.mirrored else {}
        anchor = flipped.get(side, side)
        return Text(
            self.x(across), self.top + down, text, size, anchor, bold, colour, room=self.width
        )

    def rule(self, down: float, start: float, end: float, colour: str = BLACK) -> Line:
        ends = [(self.x(across), self.top + down) for across in (start, end)]
        return Line(ends, THINNEST, colour=colour)


class Strip(NamedTuple):
    """Marks across an area that stay together on a page. They are drawn as if its top were 0."""

    height: float
    marks: Sequence[Text | Line | Stamp] = ()

    def at(self, top: float) -> list[Text | Line | Stamp]:
        return [_lowered(mark, top) for mark in self.marks]


def _lowered(mark: Text | Line | Stamp, by: float) -> Text | Line | Stamp:
    if isinstance(mark, Text):
        return mark._replace(baseline=mark.baseline + by)
    if isinstance(mark, Stamp):
        return mark._replace(y=mark.y + by)
    return mark._replace(points=[(x, y + by) for x, y in mark.points])


def paragraph(
    area: Area, text: str, size: float, side: Side = "start", bold: bool = False
) -> list[Strip]:
    area = replace(area, top=0).read_as(text)
    ems = area.width / size / (_BOLDER if bold else 1)
    lines = wrapped(text, ems)
    # A few centred lines look best at about the same length.
    while side == "middle" and 1 < len(lines) < 4:
        ems *= 0.95
        narrower = wrapped(text, ems)
        if len(narrower) > len(lines) or " ".join(narrower) != " ".join(lines):
            break
        lines = narrower
    return [Strip(LEADING * size, [area.text(size, line, size, side, bold)]) for line in lines]


def headline(area: Area, text: str, largest: float, least: float) -> list[Strip]:
    """Set a bold, centred title. A long one is smaller, and has more lines if it must."""
    fitting = area.width / max(width_of(text, bold=True), 1) - 0.01
    return paragraph(area, text, min(largest, max(fitting, least)), "middle", bold=True)


def height_of(strips: Sequence[Strip]) -> float:
    return sum(strip.height for strip in strips)


def stacked(strips: Sequence[Strip], top: float) -> list[Text | Line | Stamp]:
    marks = []
    for strip in strips:
        marks += strip.at(top)
        top += strip.height
    return marks


def in_pages(strips: Sequence[Strip], height: float) -> list[list[Strip]]:
    pages: list[list[Strip]] = []
    used = 0.0
    for strip in strips:
        if not pages or used + strip.height > height:
            pages.append([])
            used = 0
        pages[-1].append(strip)
        used += strip.height
    return pages
