"""From any file to a reading: text, a workbook, a compiled lexicon, a picture or a PDF."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, cast

from wordgrid.lexicon import Lexicon, storage
from wordgrid.model.board import Board
from wordgrid.reading import Expected, Kind, Reading, ReadOptions, parse_with, require_clues
from wordgrid.reading.options import Unmarked
from wordgrid.reading.question import warn_of
from wordgrid.system.errors import InputError, Remedy, Tie, listing, needing_extra, quote
from wordgrid.system.files import (
    DEFAULT_ENCODING,
    PICTURE_SIGNS,
    SPREADSHEETS,
    WORKBOOKS,
    FilePath,
    blaming,
    decode,
    read_file,
    refuse_too_many_bytes,
)
from wordgrid.system.limits import (
    MAX_BOARD_BYTES,
    MAX_LIST_BYTES,
    MAX_PICTURE_BYTES,
    MAX_PUZZLE_WORDS,
)

if TYPE_CHECKING:
    from wordgrid.reading.result import Part
    from wordgrid.reading.texts import Source
    from wordgrid.reading.workbooks import Sheet

# Servers and mail programs put stray bytes before it, and PDF readers look past a thousand of them.
_PDF_HEADER = re.compile(rb"(?s)%PDF-|.{1,1024}?%PDF-\d\.\d\s+[%\d]")


def parse(
    text: str,
    expect: Expected = None,
    *,
    language: str | None = None,
    column: str | int | None = None,
    unmarked: Unmarked = None,
    names: bool = False,
    clues: bool = False,
) -> Reading:
    """Understand some text. With `expect`, it is an error if that part is missing.

    >>> reading = parse("Pets\\n\\nC A T\\nD O G\\n\\n1. cat\\n2. dog")
    >>> reading.title, str(reading.board), reading.words
    ('Pets', 'cat/dog', ['cat', 'dog'])
    """
    if not isinstance(text, str):
        raise InputError(f"parse() takes text, not {quote(text)}")
    options = ReadOptions(
        expect=expect, language=language, column=column, names=names, clues=clues, unmarked=unmarked
    )
    return parse_whole(text, options)


def read(
    file: FilePath,
    expect: Expected = None,
    encoding: str = DEFAULT_ENCODING,
    *,
    language: str | None = None,
    column: str | int | None = None,
    unmarked: Unmarked = None,
    names: bool = False,
    clues: bool = False,
    page: int | None = None,
    sheet: str | int | None = None,
) -> Reading:
    """`parse` for a text file, an Excel workbook, a compiled lexicon, a picture or a PDF."""
    options = ReadOptions(
        expect=expect,
        language=language,
        column=column,
        names=names,
        clues=clues,
        encoding=encoding,
        page=page,
        sheet=sheet,
        unmarked=unmarked,
    )
    with blaming(file):
        return read_data(read_file(file, size_limit(expect)), str(file), options)


def parse_whole(source: "Source", options: ReadOptions) -> Reading:
    """If clues are wanted, every word must have one."""
    reading = parse_with(source, options)
    if options.clues:
        require_clues(list(reading.words or ()), reading.clues)
    return reading


def size_limit(expect: Expected) -> int:
    return MAX_BOARD_BYTES if expect == "board" else MAX_LIST_BYTES


def read_data(data: bytes, name: str, options: ReadOptions, complete: bool = True) -> Reading:
    """The suffix of the file's `name` tells a spreadsheet. `complete` is as for `themes_in`."""
    if storage.is_compiled(data):
        if options.expect == "board":
            raise InputError("this is a compiled word list, not a board")
        return Reading(words=Lexicon.from_bytes(data))
    if is_a_picture(data):
        return _read_picture(data, options)
    if name.lower().endswith(".wgl"):
        raise InputError("the lexicon is damaged (its header is missing). Compile it again")
    source, left_out, sheets = contents_of(data, name, options)
    options = replace(options, spreadsheet=name.lower().endswith(SPREADSHEETS))
    try:
        reading = parse_whole(source, options) if complete else parse_with(source, options)
    except InputError as error:  # whose cause may be what a workbook's sheet lacks
        if lacking := [part for part in left_out if part.kind is not Kind.SHEET]:
            error.cause += f" (the reader {Reading(left_out=lacking).note()})"
        raise
    reading.left_out += left_out
    reading.sheets = sheets
    return reading


def is_a_picture(data: bytes) -> bool:
    return bool(re.match(PICTURE_SIGNS, data) or _PDF_HEADER.match(data))


def _read_picture(data: bytes, options: ReadOptions) -> Reading:
    refuse_too_many_bytes(len(data), MAX_PICTURE_BYTES)
    with needing_extra("vision"):
        from wordgrid.vision.read_picture import read_picture

    reading = read_picture(data, options, is_a_pdf=not re.match(PICTURE_SIGNS, data))
    if options.expect == "words" and not reading.words:
        raise InputError("this shows a grid of letters, with no word list")
    if options.clues:
        require_clues(list(reading.words or ()), reading.clues)
    return reading


class Contents(NamedTuple):
    source: "Source"
    left_out: "list[Part]"
    """What a workbook holds besides."""
    sheets: Sequence[str] = ()


def contents_of(data: bytes, name: str, options: ReadOptions) -> Contents:
    if not name.lower().endswith(WORKBOOKS):
        return Contents(decode(data, options.encoding), [])
    from wordgrid.reading.workbooks import sheets_of

    if not (sheets := sheets_of(data)):
        return Contents([], [])
    return contents_of_sheet(chosen_sheet(sheets, options.sheet), sheets)


def contents_of_sheet(sheet: "Sheet", sheets: "Sequence[Sheet]") -> Contents:
    others = [each.name for each in sheets if each is not sheet]
    besides = Reading(left_out=sheet.left_out).leaving_out(Kind.SHEET, others)
    return Contents(sheet.lines, besides.left_out, [each.name for each in sheets])


def chosen_sheet(sheets: "Sequence[Sheet]", wanted: str | int | None) -> "Sheet":
    """By its name or number, or as the one with twice the rows of all the others together."""
    if wanted is None:
        meant = [sheet for sheet in sheets if sheet.is_meant]
        all_rows = sum(len(sheet.rows) for sheet in meant)
        found = [sheet for sheet in meant if 3 * len(sheet.rows) >= 2 * all_rows]
        cause = "it is not clear which sheet to read" if meant else "no sheet in view has any words"
    else:
        found = [sheet for sheet in sheets if sheet.name.lower() == str(wanted).lower()]
        found += [sheet for sheet in sheets if sheet.tab and str(sheet.tab) == str(wanted)]
        cause = f"there is no sheet {quote(wanted)} with anything on it"
    if not found:
        names = {sheet.name: sheet.name for sheet in sheets[:50]}
        shown = listing([f"{each.tab or 'hidden'} ({quote(each.name)})" for each in sheets], 20)
        raise Tie.of(f"{cause}. The sheets are {shown}", Remedy.SHEET, names)
    return found[0]


def board_of(reading: Reading) -> Board:
    """For `Board.parse` and `Board.read`."""
    warn_of(reading.without_words())
    return cast(Board, reading.board)


def lexicon_of(reading: Reading) -> Lexicon:
    """For `Lexicon.read`. A list that is too long for a puzzle is a game's dictionary."""
    if len(reading.words or ()) > MAX_PUZZLE_WORDS:
        from wordgrid.reading.dictionaries import first_words

        reading = first_words(reading)
    warn_of(reading.without_board())
    words = reading.words
    return words if isinstance(words, Lexicon) else Lexicon(words or (), reading.language)
