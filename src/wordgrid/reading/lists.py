"""From the lines of a word list to its entries, by the five rules of docs/input.md.

1. Some lines say what they are: see `headings` and `markers`.
2. If any line is marked, only marked lines are entries. A plain list among them is a question.
3. Otherwise every line is, but for a title that stands alone.
4. A spaced dash, a tab or brackets at the end part a word from its meaning.
5. Colons and commas part a line if every line has them. If only some do, that is a question.

A worksheet's grid answers such questions, since it shows which texts are words.
"""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from wordgrid.reading import tables
from wordgrid.reading.headings import add_heading, without_headings
from wordgrid.reading.markers import BULLETS, without_markers
from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.spans import BARS, Line, Span, filled, most
from wordgrid.system.errors import InputError, Remedy, Tie, quote
from wordgrid.system.limits import MAX_PUZZLE_WORDS

SEPARATORS = f",;\t、，；،؛{BARS}{BULLETS}"
_GAP = r"(?<=[^\s,;])[ \xa0]{2,}+(?=[^\s,;])"
# The comma of 20,000 is part of its number.
SEPARATOR = rf"(?!(?<=\d),\d{{3}}(?!\d))[{SEPARATORS}]| · |{_GAP}"
DASH = r" ++[-–—=] ++"
COLON = r":\**+ ++"
_BRACKETS = re.compile(r"(?<=\S) *+(\([^()]*+\)|\[[^\[\]]*+\])$")
_LONGEST_BRACKETS = 400  # characters
_SHORTEST_PLAIN_LIST = 3  # words; fewer may be a title and a heading
_DEFINED = re.compile(r"[^\s,;|]++ \S")
_HUNSPELL = re.compile(r"[^\W\d]/(?:[A-Z\d,]+|[A-Za-z]*[a-z][A-Z]\w*)(?:\s|$)")

Hides = Callable[[str], bool]
"""Whether a worksheet's grid has this text in a straight line."""


class Item(NamedTuple):
    word: Span
    meanings: list[Span]
    """As in `seed (n.) - it grows`. The last is its clue."""
    uncut: Span | None = None
    """Its whole line, if a meaning has been cut from that."""


def read_list(lines: Sequence[Line], ledger: Ledger, hides: Hides | None = None) -> None:
    _refuse_hunspell(lines)
    lines = without_headings(lines, ledger)
    if not any(line.cells for line in lines) and not tables.has_a_header(lines, ledger.options):
        lines = _entry_lines(without_markers(lines, ledger), ledger, hides)
        if not _are_rows(lines, ledger, hides):
            return _read_entries(lines, ledger, hides)
    return tables.read_tables(tables.as_rows(lines), ledger)


def _entry_lines(lines: Sequence[Line], ledger: Ledger, hides: Hides | None) -> list[Line]:
    """Rules 2 and 3. A line that the grid hides is an entry wherever it stands."""
    unmarked = ledger.options.unmarked
    if unmarked != "entries" and any(line.is_marked for line in lines):
        if unmarked is None and hides is None:
            _ask_about_a_plain_list(lines)
        others = {line for line in lines if not (line.is_marked or _is_a_definition(line))}
    else:
        others = set(lines[:1]) if _has_a_title(lines, ledger) else set()
    if hides:
        others = {line for line in others if not _shows_words(line.span, hides)}
    for line in sorted(others, key=lambda line: line.span.line):
        add_heading(line.span, ledger)
    return [line for line in lines if line not in others] if others else list(lines)


def _ask_about_a_plain_list(lines: Sequence[Line]) -> None:
    """Headings and instructions do not come as a run of single words, but a plain list does."""
    for is_marked, run in groupby(lines, lambda line: line.is_marked):
        words = [] if is_marked else [line for line in run if len(line.text.split()) == 1]
        if len(words) >= _SHORTEST_PLAIN_LIST:
            marked = next(line for line in lines if line.is_marked)
            cause = (
                f"{quote(words[1].text)} has no number or bullet, as line {marked.span.line} has, "
                "so such plain lines could be entries too, or headings to leave out"
            )
            choices = {"entries": "Are entries too", "headings": "Are left out"}
            raise Tie.of(cause, Remedy.UNMARKED, choices).at(words[1].place)


def _has_a_title(lines: Sequence[Line], ledger: Ledger) -> bool:
    """Whether the first line stands alone, under no heading, above a blank line and a block."""
    if len(lines) < 2 or lines[0].is_marked or not lines[1].apart:
        return False
    if ledger.has_a_heading_above(lines[0].span):
        return False
    has_a_second_line = len(lines) > 2 and not lines[2].apart
    return has_a_second_line or _has_separators(lines[1].span)


def _is_a_definition(line: Line) -> bool:
    """Markdown puts a word's meaning on the next line, after a colon."""
    return line.text.startswith(": ")


def _are_rows(lines: Sequence[Line], ledger: Ledger, hides: Hides | None) -> bool:
    """Whether the lines are a table's. They have several tabs, or columns that are asked for."""
    column, clues = ledger.options.column, ledger.options.clues
    if column == "all" or _parts_words("\t", lines, hides):
        return False
    if any(line.text.count("\t") > 1 and len(filled(line.span.split("\t"))) > 2 for line in lines):
        return True
    return (column is not None or clues) and all(map(_begins_with_a_cell, lines))


def _begins_with_a_cell(line: Line) -> bool:
    first, *others = line.span.split(SEPARATOR)
    return bool(others) and "\t" not in line.text and not any(first.find(f"{DASH}|{COLON}"))


def _parts_words(sign: str, lines: Sequence[Line], hides: Hides | None) -> bool:
    """Under a grid a sign does, unless the grid hides what comes before it and nothing after.

    With no grid, wide gaps part words and tabs do not.
    """
    if hides is None:
        return sign == _GAP
    rows = [cells for line in lines if (cells := filled(line.span.split(sign)))]
    hides_a_first = any(_shows_words(cells[0], hides) for cells in rows)
    hides_another = any(_shows_words(cell, hides) for cells in rows for cell in cells[1:])
    return any(cells[1:] for cells in rows) and (hides_another or not hides_a_first)


def _read_entries(lines: Sequence[Line], ledger: Ledger, hides: Hides | None) -> None:
    options = ledger.options
    spacings = () if options.column == "all" else ("\t", _GAP)
    before_meanings = [sign for sign in spacings if not _parts_words(sign, lines, hides)]
    items = _parted_from_meanings(lines, "|".join([DASH, *before_meanings]))
    if any("\t" in line.text.strip() for line in lines):
        ledger.reading.columns = {"1": "The first", "2": "The second", "all": "All of them"}
    keeps_whole = options.column not in (None, "all") or _are_definitions(items)
    settle = _settler(keeps_whole, options.column == "all", hides)
    items = _parted_at_colons(items, settle)
    if options.column not in (None, "all", 1, "1"):
        items = _meanings_first(items, options.column)
    if not keeps_whole:
        items = _parted_at_spaces(_parted_at_commas(items, settle), lines, ledger, hides)
    for item in items:
        _add(_without_brackets(item), ledger)
    each_line_has_more = all(" " in line.text or "\t" in line.text for line in lines)
    ledger.reading.first_words_will_do = each_line_has_more and len(items) == len(lines)


def _parted_from_meanings(lines: Sequence[Line], sign: str) -> list[Item]:
    """Rule 4. A separator at the end of a line parts nothing."""
    items: list[Item] = []
    for line in lines:
        span = line.span
        if span.text.isalpha():
            items.append(Item(span, []))
        elif items and _is_a_definition(line):
            items[-1].meanings.append(span.part(len(":")))
        else:
            start = len(span.text) - len(span.text.lstrip(f"{SEPARATORS} "))
            trimmed = span.part(start, len(span.text.rstrip(f"{SEPARATORS} ")))
            items.append(_cut(Item(trimmed, []), sign))
    return items


def _cut(item: Item, sign: str) -> Item:
    """What follows the first `sign` becomes a meaning."""
    if not (found := next(item.word.find(sign), None)):
        return item
    # A sign that comes before an earlier cut takes the rest of the line.
    line = item.uncut or item.word
    below = item.meanings[1:] if item.uncut else item.meanings
    return Item(line.part(0, found.start()), [line.part(found.end()), *below], line)


Settler = Callable[[Span, str, str], bool]
"""Whether to part a line at a sign that others lack. It takes the sign's name and its effect."""


def _are_definitions(items: Sequence[Item]) -> bool:
    """No puzzle has so many entries, and a game wants only the first word of each."""
    return len(items) > MAX_PUZZLE_WORDS and all(_DEFINED.match(item.word.text) for item in items)


def _settler(keeps_whole: bool, splits: bool, hides: Hides | None) -> Settler:
    def settle(text: Span, sign: str, parts: str) -> bool:
        if keeps_whole or splits:
            return splits
        if hides:
            return not hides(text.text)
        cause = f"only some lines have {sign}, so {quote(text.text)} could be one entry (1) or"
        choices = {"1": "Keep each line whole", "all": f"Split the lines at {sign}"}
        raise Tie.of(f"{cause} {parts} (all)", Remedy.COLUMN, choices).at(Line(text).place)

    return settle


def _parted_at_colons(items: Sequence[Item], settle: Settler) -> list[Item]:
    have_one = [": " in word.text or ":*" in word.text for word, *_ in items]
    cut = [_cut(item, COLON) if has else item for item, has in zip(items, have_one, strict=True)]
    if all(map(_differ, items, cut)):
        return cut
    return [
        parted
        if _differ(item, parted) and settle(item.word, "a colon", "a word and its meaning")
        else item
        for item, parted in zip(items, cut, strict=True)
    ]


def _differ(item: Item, other: Item) -> bool:
    return item.word is not other.word


def _meanings_first(items: Sequence[Item], column: object) -> list[Item]:
    """For a list that has each clue before its word."""
    if str(column) != "2" or not any(item.meanings for item in items):
        choices = {"1": "What comes first", "2": "What follows the dash"}
        raise Tie.of(f"there is no column {quote(column)}", Remedy.COLUMN, choices)
    return [
        Item(meanings[-1], [*meanings[:-1], word]) if meanings else Item(word, [])
        for word, meanings, _ in items
    ]


def _has_separators(span: Span) -> bool:
    return len(filled(span.split(SEPARATOR))) > 1


def _parted_at_commas(items: Sequence[Item], settle: Settler) -> list[Item]:
    """A word bank's last row may be short. A line's meanings go with its last entry."""
    cells = [filled(word.split(SEPARATOR)) for word, *_ in items]
    full_rows = cells[:-1] if sum(map(len, cells[:-1])) > 2 else cells
    all_have_some = all(len(row) > 1 for row in full_rows)
    entries = []
    for item, row in zip(items, cells, strict=True):
        parts = "several entries, if no meaning follows its word without a dash"
        if len(row) > 1 and (all_have_some or settle(item.word, "commas or gaps", parts)):
            entries += [*(Item(cell, []) for cell in row[:-1]), Item(row[-1], item.meanings)]
        else:
            entries.append(item)
    return entries


def _parted_at_spaces(
    items: list[Item], lines: Sequence[Line], ledger: Ledger, hides: Hides | None
) -> list[Item]:
    """A text of one line is split, and so is a line whose words the grid hides one by one."""

    def is_several(item: Item) -> bool:
        if item.meanings or " " not in item.word.text or (hides and hides(item.word.text)):
            return False
        is_the_only_line = len(items) == 1 and not lines[0].is_marked
        if is_the_only_line and len(_words_in(item.word)) > 2:
            return True
        return hides is not None and _shows_words(item.word, hides)

    if hides is None and len(items) > 1:
        return items
    entries = []
    for item in items:
        words = _words_in(item.word) if is_several(item) else []
        entries += [Item(word, []) for word in words] or [item]
    if len(entries) > len(items):
        ledger.reading.choices.append("each word between spaces as an entry")
        ledger.reading.columns = {"all": "Each word is an entry", "1": "Keep each line whole"}
    return entries


def _words_in(span: Span) -> list[Span]:
    return [word for word in span.split(" ") if any(map(str.isalnum, word.text))]


def _shows_words(span: Span, hides: Hides) -> bool:
    """Whether a grid hides a text, or most of its words. Any grid has short ones by chance."""
    first = span.split(f"{DASH}|{COLON}|{SEPARATOR}")[0]
    hidden = [len(word.text) > 2 and hides(word.text) for word in _words_in(first)]
    return (len(first.text) > 2 and hides(first.text)) or most(hidden)


def _without_brackets(item: Item) -> Item:
    word, meanings, _ = item
    earliest = max(len(word.text) - _LONGEST_BRACKETS, 0)
    while word.text.endswith((")", "]")) and (found := _BRACKETS.search(word.text, earliest)):
        meanings = [word.part(found.start(1)), *meanings]
        word = word.part(0, found.start())
    return Item(word, meanings)


def _add(item: Item, ledger: Ledger) -> None:
    word, meanings, _ = item
    ledger.add(Kind.ENTRY, word)
    if meanings and ledger.options.clues:
        *meanings, clue = meanings
        ledger.add(Kind.MEANING, *meanings)
        ledger.add(Kind.CLUE, clue.part(1, -1) if _is_bracketed(clue) else clue)
    else:
        ledger.add(Kind.MEANING, *meanings)


def _is_bracketed(span: Span) -> bool:
    return span.text.startswith("(") and span.text.find(")") == len(span.text) - 1


def _refuse_hunspell(lines: Sequence[Line]) -> None:
    """Such a file begins with its size. It has only stems, so it lacks most of the language."""
    if not (lines and lines[0].text.isdecimal()):
        return
    flagged = (line for line in lines if _HUNSPELL.search(line.text) and not line.text.isupper())
    if line := next(flagged, None):
        raise InputError(
            f"{quote(line.text)} is from a Hunspell dictionary, which holds only the stems "
            "of words. Expand it first, such as with unmunch",
            line.place,
        )
