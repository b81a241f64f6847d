"""A text cut into lines and cells. Each piece keeps its place, so that none can be mislaid."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from wordgrid.system.clock import keep_time
from wordgrid.system.errors import Place

BARS = "|│┃║┆╎"

_QUOTED = r'(?<![^\s,;|])"(?:[^"]++|"")*+"|[“„][^“”„]*+[”“]|«[^«»]*+»'
_QUOTE_PAIRS = re.findall(r"\S\S", "\"\" '' “” ‘’ „“ „” ‚‘ ‚’ ”” ’’ «» »« ‹› 「」 『』 `` __ []")
# A spreadsheet's quoted cell may run over several lines.
_LINE = re.compile(
    r'(?:[^\n"]++|(?<=[,;\t])"(?:[^"]++|"")*+"(?![^,;\t\n])|^"(?:[^"]++|"")*+"(?=[,;\t])|")*+\n?',
    re.MULTILINE,
)
_BLANK = re.compile(r'[\s,;"]*')
# A line of dots, underscores or # is not here, since those are holes.
_FRAME = re.compile(
    r"[-=~+*|:`\s\u2010-\u2015\u2500-\u259f]+|\s*(?:```\w+|(?:\w+ ?= ?)?[\"']{3}|sep=.)\s*"
)


class Span(NamedTuple):
    """A piece of a text, or else a value, such as a workbook's cell, which is in no text."""

    text: str
    start: int
    line: int
    is_a_value: bool = False

    @staticmethod
    def of_value(value: str, line: int) -> "Span":
        return Span(value, 0, line, is_a_value=True)

    def part(self, start: int, stop: int | None = None) -> "Span":
        """Some of it, without spaces at the ends."""
        text = self.text[start:stop]
        trimmed = text.lstrip()
        place = self.start + start + len(text) - len(trimmed)
        return Span(trimmed.rstrip(), place, self.line, self.is_a_value)

    def find(self, sign: str) -> Iterator[re.Match[str]]:
        """Each place where a pattern stands outside quotes and brackets."""
        return (found for found in _outside_quotes(sign).finditer(self.text) if found[1])

    def split(self, separator: str) -> list["Span"]:
        """Its cells, of which some may be empty."""
        keep_time()
        if self.text.isalpha():
            return [self]
        cuts = [found.span() for found in self.find(separator)]
        edges = [(0, 0), *cuts, (len(self.text), 0)]
        return [self.part(start, stop) for (_, start), (stop, _) in pairwise(edges)]

    @property
    def value(self) -> str:
        """What it says, without any quotes or emphasis round it."""
        if self.text.isalpha():
            return self.text
        text = " ".join(self.text.split())
        if self.is_a_value:
            return text
        if text.startswith("**") or text.endswith("**"):
            text = text.strip("* ")
        for _ in range(2):  # as in [[a link]]
            if len(text) > 1 and text[0] + text[-1] in _QUOTE_PAIRS and "] " not in text:
                text = text[1:-1].replace('""', '"').strip()
        if text.count('"') == 1:
            text = text.strip('"')
        return text.rstrip("_ ") if text.endswith("__") else text  # a blank to copy it into

    @property
    def is_quoted(self) -> bool:
        return self.text[:1] in '"“„«' and re.fullmatch(_QUOTED, self.text) is not None


Cells = Sequence[Span]


def filled(cells: Cells) -> list[Span]:
    return [cell for cell in cells if cell.text.strip('"')]


@cache
def _outside_quotes(sign: str) -> re.Pattern[str]:
    return re.compile(rf"{_QUOTED}|\([^()\t]*+\)|({sign})")


class Line(NamedTuple):
    """A line of a text, or a row of a table."""

    span: Span
    apart: bool = False
    """Whether blank lines or a plain rule part it from the line above."""
    is_marked: bool = False
    """Whether it had a bullet or a number."""
    cells: tuple[Span, ...] = ()
    """A row's cells. Its `span` is then only for messages."""
    is_a_header: bool = False
    """Whether its source says that it is, as Markdown does."""

    @staticmethod
    def of_values(values: Sequence[str], number: int, apart: bool = False) -> "Line":
        cells = tuple(Span.of_value(value, number) for value in values)
        return Line(Span.of_value(" ".join(filter(None, values)), number), apart, cells=cells)

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def place(self) -> Place:
        return Place(line=self.span.line)


def cut_lines(raw: Iterable[Span]) -> tuple[list[Line], list[Span]]:
    """The lines that say something, and the borders and fences. Double spacing parts nothing."""
    found: list[tuple[Span, int]] = []
    frames = []
    blanks = 0
    for span in raw:
        if span.text.isalpha() or not (is_blank(span.text) or _FRAME.fullmatch(span.text)):
            found.append((span, blanks))
            blanks = 0
        elif is_blank(span.text):
            blanks += 1
        else:
            frames.append(span)
            if not span.text.strip("-= "):  # a plain rule
                blanks += 1
    spacing = min(blanks for _, blanks in found[1:]) if len(found) > 2 else 0
    return [Line(span, blanks > spacing) for span, blanks in found], frames


def raw_lines(whole: Span) -> Iterator[Span]:
    text, start, number, _ = whole
    for raw in _LINE.findall(text) if '"' in text else text.splitlines(keepends=True):
        yield Span(raw.rstrip(" \n"), start, number)
        start += len(raw)
        number += raw.count("\n")


def blocks_of(lines: Sequence[Line]) -> list[Sequence[Line]]:
    starts = [at for at, line in enumerate(lines) if line.apart or not at]
    return [lines[a:b] for a, b in pairwise([*starts, len(lines)])]


def is_blank(text: str) -> bool:
    return _BLANK.fullmatch(text) is not None


def most(truths: Iterable[object]) -> bool:
    """Whether more than half are true. It is for grids and pictures: no list is read by a vote."""
    return sum(1 if truth else -1 for truth in truths) > 0
