"""What the reader understood, and what it has to say about that."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.lexicon import Lexicon, sample
from wordgrid.model.board import Board, cells_text
from wordgrid.model.languages import evident_language
from wordgrid.model.rows import Row, packed, typed_tiles
from wordgrid.reading.options import ReadOptions
from wordgrid.reading.spans import Span
from wordgrid.system.errors import (
    LIBRARY_ADVICE,
    Advice,
    InputError,
    Place,
    Remedy,
    listing,
    plural,
    quote,
)

if TYPE_CHECKING:
    from wordgrid.jobs import replies
    from wordgrid.vision.picture import Picture

_EXAMPLES = 3
_MOST_IN_JSON = 100
_SOMETHING = re.compile(r"[^\W_]")


class Kind(Enum):
    """What a part of a text is. Those with a name for one and for many are said to be left out."""

    TILES, ENTRY, CLUE, TITLE, MARKER = range(5)
    LINES = 5  # a run of a dictionary's entries
    LITERAL = 6  # JSON, source code or a Markdown table, whose values are parts with no extent
    UNUSED = 7  # a header, a theme's title, or a cell that another part speaks for
    HEADING = "heading", "headings"
    REMARK = "remark", "remarks"
    TEXT = "other piece of text", "other pieces of text"
    MEANING = "meaning", "meanings"
    NUMBER = "number", "numbers"
    COLUMN = "other column", "other columns"
    CELL = "cell beyond the last header", "cells beyond the last header"
    SHEET = "other sheet", "other sheets"
    HIDDEN = "hidden row or column", "hidden rows or columns"
    FORMULA = "formula with no stored value", "formulas with no stored value"
    ERROR = "cell with an error", "cells with errors"
    FILE = "other file", "other files"
    FIELD = "other field", "other fields"
    ROW = "row of a grid", "rows of a grid"
    OWN_ENTRY = "entry of its own word list", "entries of its own word list"
    BONUS = "bonus that this game lacks", "bonuses that this game lacks"
    REMOVED = "entry that you removed", "entries that you removed"
    NAME = "name or abbreviation", "names and abbreviations"
    UNSPELLABLE = "entry that no board can spell", "entries that no board can spell"

    @property
    def nouns(self) -> tuple[str, str] | None:
        return self.value if isinstance(self.value, tuple) else None


RESTORABLE = {Kind.TITLE, Kind.HEADING, Kind.REMARK, Kind.MEANING, Kind.NUMBER, Kind.CELL}


class Part(NamedTuple):
    kind: Kind
    text: str
    """What it says, without quotes or extra spaces."""
    line: int | None = None
    source: str = ""
    """Exactly as the text has it. The sources of all a reading's parts make up that text."""
    start: int = 0


@dataclass
class Reading:
    """The board, the word list and the title in some text. Any of them may be absent."""

    rows: Sequence[Row] = ()
    words: list[str] | Lexicon | None = None
    """The entries as they were written, unless the file was a compiled lexicon."""
    title: str | None = None
    clues: dict[str, str] = field(default_factory=dict)
    left_out: list[Part] = field(default_factory=list)
    parts: Sequence[Part] = field(default=(), repr=False)
    choices: list[str] = field(default_factory=list)
    """What the reader took something for, where that was not obvious."""
    in_doubt: bool = False
    """Whether the lines could as well be the other of a board and a word list."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """If a table held the words, each value for the option `column`, and what it means."""
    sheets: Sequence[str] = ()
    """The names of all the sheets, if it is from a workbook."""
    first_words_will_do: bool = False
    """Whether each entry was a line of text with more than one word on it."""
    language: str | None = None
    picture: "Picture | None" = None
    game: str | None = None
    """The rules that the text or the picture calls for."""
    one_word: bool | None = None
    """For a case from LeetCode, whether it is of Word Search I or of II."""
    source: str = ""
    """What a note calls it, such as its file's name."""
    lacks_bonuses: bool = False
    """Whether it is a picture in which none was read, for a game that has them."""

    @cached_property
    def board(self) -> Board | None:
        language = evident_language(self.language, self.tiles, sample(self.words or ()))
        return Board.from_rows(self.rows, language.code) if self.rows else None

    @property
    def tiles(self) -> str:
        """The board's different tiles, with their capitals."""
        return "".join(typed_tiles(self.rows))

    def leaving_out(self, kind: Kind, texts: Iterable[str]) -> "Reading":
        more = [Part(kind, text) for text in texts]
        return replace(self, left_out=self.left_out + more) if more else self

    def without_words(self) -> "Reading":
        if not self.words:
            return self
        return replace(self, words=None).leaving_out(Kind.OWN_ENTRY, self.words)

    def without_board(self) -> "Reading":
        return replace(self, rows=()).leaving_out(Kind.ROW, map(packed, self.rows))

    def note(self, advice: Advice = LIBRARY_ADVICE) -> str:
        """One line that says what was chosen and what was left out. Empty if nothing was."""
        taken = [f"{quote(self.title)} as the title"] if self.title else []
        if self.rows and isinstance(self.words, list):
            taken.append(f"{counted(self.words, 'entry', 'entries')} as the word list")
        taken += ["the lines as rows" if self.rows else "the lines as words"] * self.in_doubt
        said = [f"took {_and(taken + self.choices)}"] if taken or self.choices else []
        if groups := by_kind(self.left_out):
            kinds = [counted([p.text for p in own], *kind.value) for kind, own in groups.items()]
            said.append(f"left out {_and(kinds)}")
        if self.picture and self.picture.settled:
            settled = self.picture.settled.items()
            cells = [f"{cells_text([cell])} by {quote(word, 24)}" for cell, word in settled]
            said.append(f"settled {listing(cells, 12)}")
        said += ["read no bonuses, so the points may be too low"] * self.lacks_bonuses
        remedies = (
            [Remedy.BONUSES] * self.lacks_bonuses
            + [Remedy.EXPECT] * self.in_doubt
            + [Remedy.NAMES] * (Kind.NAME in groups)
        )
        return ". ".join(["; ".join(said), *(advice[each] for each in remedies if each in advice)])

    def to_json(self) -> "replies.Read":
        reply: replies.Read = {
            "board": [list(row) for row in self.board.rows] if self.board else None,
            "words": list(self.words) if self.words else None,
            "title": self.title,
            "left_out": left_out_json(self.left_out) or None,
        }
        if self.clues:
            reply["clues"] = self.clues
        if self.picture:
            reply |= {"unsure": self.picture.unsure, "settled": list(self.picture.settled)}
        if self.picture or self.game:
            reply["game"] = self.game
        return reply


class Ledger:
    """The parts of a text that have been recognised so far. A meaning follows its entry."""

    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.parts: list[Part] = []
        self.reading = Reading(language=options.language)
        self._removed = set(options.remove)
        self._restored = set(options.restore)
        self.exact: list[str] = []  # a literal's entries, which may be too many to be parts

    def add(self, kind: Kind, *spans: Span) -> None:
        for span in spans:
            if value := span.value:
                self.add_as(kind, value, span)

    def add_as(self, kind: Kind, value: str, span: Span) -> None:
        if kind is Kind.ENTRY and value in self._removed:
            kind = Kind.REMOVED
        elif kind in RESTORABLE and value in self._restored:
            kind = Kind.ENTRY
        source, start = ("", 0) if span.is_a_value else (span.text, span.start)
        self.parts.append(Part(kind, value, span.line, source, start))

    def add_clue(self, pieces: Sequence[Span]) -> None:
        """The last entry's clue, which its unquoted commas may have cut into several cells."""
        if pieces:
            self.add_as(Kind.CLUE, ", ".join(piece.value for piece in pieces), pieces[0])
            self.add(Kind.UNUSED, *pieces[1:])

    def mention(self, kind: Kind, value: str, line: int) -> None:
        """A part with no extent of its own."""
        self.add_as(kind, value, Span.of_value(value, line))

    def has_a_heading_above(self, span: Span) -> bool:
        headings = (part for part in self.parts if part.kind in (Kind.TITLE, Kind.HEADING))
        return any((part.line or 0) <= span.line for part in headings)

    def entries(self) -> tuple[list[str], dict[str, str]]:
        """The words so far, and their clues."""
        words: list[str] = []
        clues: dict[str, str] = {}
        word = ""
        for part in self.parts:
            if part.kind is Kind.LINES:
                words += part.source.split()
            elif part.kind is Kind.ENTRY:
                words.append(word := part.text)
            elif part.kind is Kind.REMOVED:
                word = ""
            elif part.kind is Kind.CLUE and word and clues.setdefault(word, part.text) != part.text:
                cause = f"{quote(word)} has two clues, and is hidden only once. Keep one"
                raise InputError(cause, Place(line=part.line))
        words += self.exact
        if self._removed:  # also from the entries that are no parts of their own
            words = [word for word in words if word not in self._removed]
        return words, clues

    def closed(self, text: str) -> Reading:
        """Whatever no rule has claimed is left out and said, unless it is mere punctuation."""
        content = (p.line or 0 for p in self.parts if p.kind in (Kind.TILES, Kind.ENTRY))
        first = min(content, default=len(text))
        titles = [p for p in self.parts if p.kind is Kind.TITLE and (p.line or 0) <= first]
        title = min(titles, key=lambda part: part.line or 0, default=None)
        parts = [
            p._replace(kind=Kind.HEADING) if p.kind is Kind.TITLE and p is not title else p
            for p in self.parts
        ]
        reading, (words, clues) = self.reading, self.entries()
        reading.words, reading.clues = words or None, clues
        reading.title, reading.parts = title.text if title else None, _with_the_gaps(text, parts)
        left_out = (part for part in reading.parts if part.kind.nouns)
        reading.left_out = sorted(left_out, key=lambda part: part.line or 0)
        return reading


def _with_the_gaps(text: str, parts: Sequence[Part]) -> list[Part]:
    whole, at, line = [], 0, 1
    for part in *sorted(parts, key=lambda part: part.start), Part(Kind.MARKER, "", start=len(text)):
        for gap in text[at : part.start].splitlines(keepends=True):
            kind = Kind.TEXT if _SOMETHING.search(gap) else Kind.MARKER
            whole.append(Part(kind, gap.strip(" \t\n,;"), line, gap, at))
            at, line = at + len(gap), line + gap.count("\n")
        whole.append(part)
        at += len(part.source)
        line += part.source.count("\n") if at < len(text) else 0
    return whole[:-1]


def by_kind(parts: Iterable[Part]) -> dict[Kind, list[Part]]:
    groups: dict[Kind, list[Part]] = {}
    for part in parts:
        groups.setdefault(part.kind, []).append(part)
    return groups


def left_out_json(parts: Iterable[Part]) -> "list[replies.LeftOut]":
    return [
        {
            "kind": kind.name.lower(),
            "count": len(own),
            "texts": [part.text for part in own[:_MOST_IN_JSON]],
            "lines": [part.line for part in own[:_MOST_IN_JSON]],
        }
        for kind, own in by_kind(parts).items()
    ]


def counted(texts: Sequence[str], noun: str, nouns: str) -> str:
    """Such as: 2 headings ('Fruit', 'Nuts')"""
    examples = [quote(text, 24) for text in texts[:_EXAMPLES]] + ["…"] * (len(texts) > _EXAMPLES)
    return f"{plural(len(texts), noun, nouns)} ({', '.join(examples)})"


def _and(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
