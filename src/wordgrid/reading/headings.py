"""The lines of a list that say by themselves that they are no entries: headings and remarks."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from wordgrid.model.languages import LANGUAGES
from wordgrid.reading.names import Role, role_of
from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.spans import Line, Span

_HASHES = re.compile(r"\s*+#++(?!\d+[.):]?\s+\S|\s*[,;\t|]|$)")
_BOLD = re.compile(r"\*\*[^*]+\*\*:?")
_ENDS_IN_A_COLON = re.compile(r"(?:(?! [-–—] )[^:\t])++:[*_]*+")
_LABEL = re.compile(r"\s*+\**+([^\W\d][^:,;\t]{0,59}):\**+ ++(?=\S)")
_BLANK_TO_FILL = re.compile(r"([^\W\d_][^_:.,;\t]{0,30}+)(:?)\s*+[_.]{3}[_./\s]*+")
_BLANKS_LABELS = {label.lower() for each in LANGUAGES.values() for label in each.labels}


class Heading(NamedTuple):
    kind: Kind
    """`TITLE` if it could be the title, and otherwise `HEADING` or `REMARK`."""
    text: str
    level: int = 0
    """How many # it has."""

    @property
    def names_a_theme(self) -> bool:
        """A remark does not, and nor does `Words:` under a theme's title."""
        only_says_words = role_of(self.text) is Role.WORD and " " not in self.text
        return self.kind is not Kind.REMARK and not only_says_words


def heading_in(span: Span) -> Heading | None:
    """What a line says, if it is a heading or a remark."""
    text = span.text.strip(",;\t ")
    if text.isalpha():
        return None
    if hashes := _HASHES.match(text):
        level = hashes[0].count("#")
        title = text[hashes.end() :].strip("#*: ")
        return Heading(Kind.TITLE if level == 1 else Kind.HEADING, title, level)
    if is_to_be_filled_in(text):
        return Heading(Kind.REMARK, " ".join(text.split()))
    if (label := _LABEL.match(text)) and role_of(label[1]) is Role.THEME:
        return Heading(Kind.TITLE, Span(text[label.end() :], 0, 0).value)
    if _BOLD.fullmatch(text) or _ENDS_IN_A_COLON.fullmatch(text):
        return as_heading(span)
    return None


def is_to_be_filled_in(text: str) -> bool:
    """`Name: ____` is, and `Name ____`. In `cat ____` the blank is for copying the word."""
    blanks = list(_BLANK_TO_FILL.finditer(text[:999])) if "___" in text or "..." in text else []
    if not blanks or sum(len(blank[0]) for blank in blanks) < len(text):
        return False
    return any(blank[2] or blank[1].strip().lower() in _BLANKS_LABELS for blank in blanks)


def as_heading(span: Span) -> Heading:
    """`Words:` and instructions only say what follows, so they are no title."""
    said = span.part(0, len(span.text.rstrip(",;\t "))).value.strip(",;\t ")
    text = re.sub(r"[,;]{2,}", " ", said).strip("*: ")
    is_a_label = said.endswith(":") and (role_of(text) or text.count(" ") > 1)
    return Heading(Kind.HEADING if is_a_label else Kind.TITLE, text)


def add_heading(span: Span, ledger: Ledger) -> None:
    """For a line that its place shows to be no entry. Only the first can become the title."""
    kind, text, _ = heading_in(span) or as_heading(span)
    if text:
        ledger.add_as(kind, text, span.part(0))


def without_headings(lines: Sequence[Line], ledger: Ledger) -> list[Line]:
    """The other lines, each without any `Words:` before it."""
    # Among words with their meanings, `topic: what it is about` is one more.
    entries = (line for line in lines if not heading_in(line.span))
    first = next(entries, None)
    is_a_glossary = first and all(_LABEL.match(line.text) for line in chain([first], entries))
    kept = []
    apart = False
    for line in lines:
        apart = apart or line.apart
        label = None if line.cells else _LABEL.match(line.text)
        is_glossed = is_a_glossary and label and label[1].lower() != "title"
        if not (line.cells or is_glossed) and heading_in(line.span):
            add_heading(line.span, ledger)
            continue
        if label and label[1].endswith("s") and role_of(label[1]) is Role.WORD:
            ledger.add_as(Kind.HEADING, label[1], line.span.part(0, label.end()))
            line = line._replace(span=line.span.part(label.end()))
        kept.append(line if line.apart == apart else line._replace(apart=apart))
        apart = False
    return kept
