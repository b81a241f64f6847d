"""The forgiving edge: text and tables as people paste or save them. docs/input.md is the manual.

`texts` decides which part of a text is what. A board is read by `cells`, `blocks`, `grids` and
`frames`; words by `lists`, with `markers`, `headings`, `entries`, `tables` and `columns`; and
either from JSON or source code by `literals` and `values`.

Whatever they leave out or decide goes into the `Reading`, and text with two likely readings is
refused with both.
"""

from pathlib import Path

from wordgrid.board import Board, BoardLike
from wordgrid.errors import InputError, quote
from wordgrid.files import DEFAULT_ENCODING, FilePath, blaming, decode
from wordgrid.lexicon import Lexicon, storage
from wordgrid.reading.result import Kind, Reading
from wordgrid.reading.texts import read_text
from wordgrid.reading.values import rows_of_one_board
from wordgrid.reading.wishes import Expected, Wishes

__all__ = ["Reading", "as_board", "as_reading", "parse", "read", "read_bytes"]

WORKBOOKS = (".xlsx", ".xlsm")
SPREADSHEETS = (".csv", ".tsv", *WORKBOOKS)


def parse(
    text: str,
    expect: Expected = None,
    *,
    language: str | None = None,
    column: str | int | None = None,
    names: bool = False,
) -> Reading:
    """Understand some text. With `expect`, it is an error if that part is missing.

    >>> reading = parse("Pets\\n\\nC A T\\nD O G\\n\\n1. cat\\n2. dog")
    >>> reading.title, str(reading.board), reading.words
    ('Pets', 'cat/dog', ['cat', 'dog'])
    """
    if not isinstance(text, str):
        raise InputError(f"parse() takes text, not {quote(text)}")
    return _complete(text, Wishes(expect, language, column, names))


def read(
    file: FilePath,
    expect: Expected = None,
    encoding: str = DEFAULT_ENCODING,
    *,
    language: str | None = None,
    column: str | int | None = None,
    names: bool = False,
) -> Reading:
    """`parse` for a text file, an Excel workbook or a compiled lexicon."""
    suffix = Path(file).suffix.lower()
    wishes = Wishes(expect, language, column, names, suffix in SPREADSHEETS)
    with blaming(file):
        return read_bytes(Path(file).read_bytes(), wishes, encoding, suffix)


def read_bytes(data: bytes, wishes: Wishes, encoding: str, suffix: str = "") -> Reading:
    if storage.is_compiled(data):
        if wishes.expect == "board":
            raise InputError("this is a compiled word list, not a board")
        return Reading(words=Lexicon.from_bytes(data))
    if suffix == ".wgl":
        raise InputError("the lexicon is damaged (its header is missing). Compile it again")
    if suffix not in WORKBOOKS:
        return _complete(decode(data, encoding), wishes)
    from wordgrid.reading.workbooks import first_sheet

    text, other_sheets = first_sheet(data)
    reading = _complete(text, wishes)
    reading.leave_out(Kind.SHEET, *other_sheets)
    return reading


def _complete(text: str, wishes: Wishes) -> Reading:
    reading = read_text(text, wishes)
    if wishes.expect == "words" and not reading.words:
        raise InputError(
            "this is a grid of letters, with no word list"
            if reading.rows
            else "the word list is empty. Put one entry on each line"
        )
    _ = reading.board  # a bad tile is this text's fault, and is reported with its name
    return reading


def as_reading(board: BoardLike, language: str | None) -> Reading:
    """What a caller gave as a board, with its capitals and any word list that it holds."""
    if isinstance(board, str):
        return read_text(board, Wishes("board", language))
    return Reading(rows_of_one_board(board), language=language)


def as_board(board: BoardLike, language: str | None = None) -> Board:
    if isinstance(board, Board):
        return board
    return Board.from_rows(as_reading(board, language).rows, language)
