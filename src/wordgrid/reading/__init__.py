"""The one place where text becomes a board, a word list or themes. docs/input.md is the manual.

It keeps four laws, each of which is a test in tests/reading/test_laws.py:

1. Nothing vanishes. Rules claim `spans` of the text in a `Ledger`, and what none claims is said.
2. Shape decides, not vocabulary. `names` count only where a label can stand.
3. A plain list is itself.
4. A tie is a question.

`files` and `workbooks` give a text or rows of cells, and `texts` chooses how to read those.
`worksheets` reads a grid, with `grids`, `frames` and `rows`. `lists` reads words by five rules,
with `headings` and `markers`. `tables` reads rows of cells, and `themes` and `blocks` group the
entries. `literals` and `records` read JSON and source code.
"""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordgrid.model.board import Rows
from wordgrid.model.letters import visible
from wordgrid.model.rows import Row, require_rectangle
from wordgrid.reading.options import Expected, ReadOptions
from wordgrid.reading.result import Kind, Part, Reading
from wordgrid.reading.rows import Shape, one_line, rows_of_one_board
from wordgrid.system.errors import InputError, NoWords, quote
from wordgrid.system.limits import MAX_JUDGED_LINES

if TYPE_CHECKING:
    from wordgrid.reading.texts import Source

__all__ = ["Expected", "Kind", "ReadOptions", "Reading", "parse_with", "read_board"]

_PLAIN_LINE = re.compile(r"[a-zA-Z.][a-zA-Z./ ,;\t]*+\r?\n?|[a-z.?\d |=:-]*+/[a-z.?\d /|=:-]*+\n?")


def parse_with(source: "Source", options: ReadOptions) -> Reading:
    reading = _read(source, options)
    if options.expect == "words" and not reading.words:
        if reading.rows:
            raise InputError("this is a grid of letters, with no word list")
        raise NoWords("the word list is empty. Put one entry on each line")
    _ = reading.board  # a bad tile is this text's fault, and is reported with its name
    return reading


def require_clues(words: Sequence[str], clues: dict[str, str]) -> None:
    if not clues:
        raise InputError("there are no clues here. Put each in a second column, or after ' - '")
    if bare := next((word for word in words if word not in clues), None):
        raise InputError(f"{quote(bare)} has no clue")


def read_board(board: str | Rows, language: str | None, shape: Shape | None = None) -> Reading:
    """What a caller gave as a board. With a `shape`, one line of tiles is cut into such rows."""
    if not isinstance(board, str):
        return Reading(rows_of_one_board(board), language=language)
    if shape and board.strip() and not re.search(r"[\[{]|\n.", board):
        return Reading(one_line(visible(board).strip(), 1, shape), language=language)
    if rows := _plain_rows(board):
        return Reading(rows, language=language)
    return _read(board, ReadOptions(expect="board", language=language))


def _read(source: "Source", options: ReadOptions) -> Reading:
    if options.expect == "board" and isinstance(source, str) and (rows := _plain_rows(source)):
        require_rectangle(rows)
        return Reading(rows, parts=[Part(Kind.TILES, "", 1, source)], language=options.language)
    from wordgrid.reading.texts import read_source

    return read_source(source, options)


def _plain_rows(text: str) -> list[Row]:
    """Most boards are one line of letters, and need not wait for the rest of the reader to load."""
    is_plain = len(text) < MAX_JUDGED_LINES and _PLAIN_LINE.fullmatch(text)
    return one_line(text.rstrip("\r\n "), 1) if is_plain else []
