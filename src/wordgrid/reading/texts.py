"""A whole text or a sheet's rows, read as a board, as a word list, or as whichever it is."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from wordgrid.lexicon import refuse_too_many_words
from wordgrid.model.letters import visible
from wordgrid.model.rows import packed, refuse_too_many_cells, require_rectangle
from wordgrid.reading import dictionaries, markdown, tables
from wordgrid.reading.grids import has_spaced_rows
from wordgrid.reading.lists import read_list
from wordgrid.reading.literals import split_literals
from wordgrid.reading.options import ReadOptions
from wordgrid.reading.records import read_literals
from wordgrid.reading.result import Kind, Ledger, Reading
from wordgrid.reading.rows import is_single, tall_rows
from wordgrid.reading.spans import Line, Span, blocks_of, cut_lines, most, raw_lines
from wordgrid.reading.worksheets import hider, read_worksheet
from wordgrid.system.errors import InputError, Tie, quote
from wordgrid.system.limits import MAX_JUDGED_LINES, MAX_PUZZLE_WORDS, MAX_WORD_LETTERS

_MOST_WORKSHEET_LINES = 1_500
_NO_WORD_IS_SO_LONG = 100 * MAX_WORD_LETTERS
_SEPARATOR = re.compile(r"[\s,;|]")
_FRONT_MATTER = re.compile(r"---\n\w+:.*\n(?:(?:\w+:| ).*\n){0,50}---\n")
_LONG_FOR_A_WORD = 9
_FEWEST_SURE_ROWS = 3  # two words of a list are often of one length

Source = str | Sequence[Line]
"""A text, or the rows of a sheet."""


def normalised(text: str) -> str:
    """Without invisible characters, and with one kind of line break."""
    text = visible(text).replace("\r\n", "\n") if "\r" in text else visible(text)
    for line_break in filter(text.__contains__, "\r\v\f\x1c\x1d\x1e\x85\u2028\u2029"):
        text = text.replace(line_break, "\n")
    return text


def lines_of(text: str, ledger: Ledger) -> list[Line]:
    return _lines_in([_body_of(text)], ledger)


def _body_of(text: str) -> Span:
    """Markdown's front matter is left for the ledger to report."""
    start = matter.end() if (matter := _FRONT_MATTER.match(text)) else 0
    return Span(text[start:], start, 1 + text.count("\n", 0, start))


def _lines_in(pieces: Sequence[Span], ledger: Ledger) -> list[Line]:
    lines, frames = cut_lines(line for piece in pieces for line in raw_lines(piece))
    ledger.add(Kind.MARKER, *frames)
    return lines


def with_their_cells(text: str, lines: Sequence[Line], ledger: Ledger) -> Sequence[Line]:
    """The lines of a .csv file are rows of cells, and so are those of a Markdown table."""
    if ledger.options.spreadsheet:
        return tables.as_rows(lines)
    return markdown.with_tables(text, lines, ledger)


def read_source(source: Source, options: ReadOptions) -> Reading:
    if options.expect is None:
        return _read_either(source, options)
    if isinstance(source, str):
        return _read_text(source, options)
    ledger = Ledger(options)
    if options.expect == "board":
        read_worksheet(source, ledger)
    elif worksheet := _as_a_worksheet(source, ledger):
        ledger = worksheet
    else:
        read_list(source, ledger)
    reading = ledger.closed("")
    dictionaries.leave_out_names(reading, "", options)
    return reading


def _read_text(text: str, options: ReadOptions) -> Reading:
    _refuse_what_is_plainly_too_much(text, options)
    text, ledger = normalised(text), Ledger(options)
    literals, spans = split_literals(text)
    if literals and _are_the_content(spans, text):
        for span in spans:
            ledger.add_as(Kind.LITERAL, "", span)
        read_literals(literals, ledger, are_code=len(literals) > 1 or bool(literals[0].name))
        if options.expect == "board" and not ledger.reading.rows:  # plain rows, and a literal list
            read_worksheet(lines_of(_without(spans, text), ledger), ledger)
    elif options.expect == "words":
        ledger = _read_words(text, ledger)
    elif max(map(text.count, "\n/")) > MAX_JUDGED_LINES:  # judging each would cost too much
        ledger.reading.rows = tall_rows(text)
        ledger.add_as(Kind.TILES, "", Span(text, 0, 1))
    else:
        read_worksheet(lines_of(text, ledger), ledger)
    reading = ledger.closed(text)
    dictionaries.leave_out_names(reading, text, options)
    if options.expect == "board":
        require_rectangle(reading.rows)
    return reading


def _are_the_content(spans: list[Span], text: str) -> bool:
    """A line such as `tags: [a, b]` among others is part of a list, unlike code or a board."""
    if spans[0].text is text or any(re.search(r"=|\[\s*\[", span.text[:200]) for span in spans):
        return True
    others = re.findall(r"(?m)^[^\w\n#/]*+\w", _without(spans, text))
    return len(others) < 3


def _without(spans: list[Span], text: str) -> str:
    """With spaces in their place, so that all else stays where it is."""
    pieces, at = [], 0
    for span in spans:
        pieces += [text[at : span.start], re.sub(".", " ", span.text)]
        at = span.start + len(span.text)
    return "".join([*pieces, text[at:]])


def _refuse_what_is_plainly_too_much(text: str, options: ReadOptions) -> None:
    """By counting, which takes no memory. The exact limits apply once the text is read."""
    if options.expect == "board":
        return refuse_too_many_cells(max(map(text.count, "\n\r/,[")) // 2)
    separators = sum(map(text.count, ",;\t\n"))
    refuse_too_many_words(max(*map(text.count, "\n\r"), separators // 2))
    for at in range(0, len(text) - _NO_WORD_IS_SO_LONG, _NO_WORD_IS_SO_LONG):
        if not _SEPARATOR.search(text, at, at + _NO_WORD_IS_SO_LONG):
            shown = quote(text[at : at + 99])
            raise InputError(f"{shown} is past the limit of {MAX_WORD_LETTERS:,} letters a word")
    return None


def _read_words(text: str, ledger: Ledger) -> Ledger:
    # A line that is restored does not share its neighbours' fate, so it cannot stand for them.
    if text.count("\n") > _MOST_WORKSHEET_LINES and not ledger.options.restore:
        abridged = dictionaries.Abridged(_body_of(text))
        read_list(with_their_cells(text, _lines_in(abridged.kept, ledger), ledger), ledger)
        abridged.add_the_rest(ledger)
        return ledger
    lines = lines_of(text, ledger)
    if worksheet := _as_a_worksheet(lines, ledger):
        return worksheet
    read_list(with_their_cells(text, lines, ledger), ledger)
    return ledger


def _as_a_worksheet(lines: Sequence[Line], ledger: Ledger) -> Ledger | None:
    """A list may come with its grid. Packed rows are one only if they hide the other words."""
    if len(lines) > _MOST_WORKSHEET_LINES:
        return None
    worksheet = Ledger(ledger.options)
    worksheet.parts += ledger.parts
    if has_spaced_rows(lines):
        read_worksheet(lines, worksheet)
        return worksheet
    if len(blocks_of(lines)) > 1:
        with suppress(InputError):
            read_worksheet(lines, worksheet)
            return worksheet if _hides_its_list(worksheet) else None
    return None


def _hides_its_list(worksheet: Ledger) -> bool:
    """`play` at the start of `played` shows nothing, so some word must lie elsewhere."""
    rows, (listed, _) = worksheet.reading.rows, worksheet.entries()
    found = [word.casefold() for word in filter(hider(rows), listed) if len(word) > 2]
    edges = "\n".join(["", *map(packed, rows), ""]).casefold()
    inner = [word for word in found if f"\n{word}" not in edges and f"{word}\n" not in edges]
    return len(rows) > 2 and bool(inner) and len(found) >= max(2, len(listed) / 2)


def _read_either(source: Source, options: ReadOptions) -> Reading:
    """Lines of one length are rows if they make a square, or are too long for words."""
    as_words = _tried(source, replace(options, expect="words"))
    if isinstance(as_words, Reading) and _is_a_dictionary(as_words):
        return as_words
    as_board = _tried(source, replace(options, expect="board"))
    rows = [] if isinstance(as_board, InputError) else as_board.rows
    tiles = [tile or "." for row in rows[:10] for tile in row.tiles[:10]]
    if isinstance(as_board, InputError) or not most(map(is_single, tiles)):
        if isinstance(as_words, InputError):
            raise as_words
        if not (as_words.rows or as_words.words):
            raise InputError("there is no board or word list here")
        return as_words
    if isinstance(as_words, Tie) and len(rows) < _FEWEST_SURE_ROWS:
        raise as_words
    if isinstance(as_words, InputError) or as_words.rows:
        return as_board
    texts = list(map(packed, rows))
    if {*texts, "".join(texts)}.isdisjoint(as_words.words or ()):
        return as_board
    is_like_a_board = len(rows) == len(texts[0]) or len(texts[0]) >= _LONG_FOR_A_WORD
    is_listed = any(p.kind is Kind.MARKER and p.text for p in as_words.parts)
    likelier = as_board if is_like_a_board and not is_listed else as_words
    likelier.in_doubt = True
    return likelier


def _is_a_dictionary(reading: Reading) -> bool:
    words = reading.words or ()
    return not reading.rows and len(words) > MAX_PUZZLE_WORDS and len(set(map(len, words))) > 3


def _tried(source: Source, options: ReadOptions) -> Reading | InputError:
    try:
        reading = read_source(source, options)
        _ = reading.board
    except InputError as error:
        return error
    return reading
