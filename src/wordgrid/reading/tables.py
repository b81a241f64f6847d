"""Whether a list's lines are a table, and whether it has a header."""

import csv
import re
from collections.abc import Sequence

from wordgrid.reading.columns import (
    Content,
    columns_of,
    is_known_header,
    is_number,
    which_column,
    words_of,
)
from wordgrid.reading.lines import BARS, JUDGED_LINES, Line, case_of, csv_fields, most
from wordgrid.reading.result import Kind, Reading
from wordgrid.reading.wishes import Wishes

Table = Sequence[Sequence[str]]

_GAP = re.compile(rf"(?<=[^\s,;])(?: *+[{BARS}] *+|[ \u00a0]{{2,}}+(?=[^\s,;]))")
MOST_ABOVE_THE_HEADER = 10


def with_tabs(lines: Sequence[Line]) -> list[Line]:
    """Columns that bars or wide gaps part, as tabs. Two spaces in a stray line are only a slip."""
    judged = lines[:JUDGED_LINES]
    gapped = sum(_GAP.search(line.text.strip()) is not None for line in judged)
    usual = gapped >= min(len(judged) / 2, 3)

    def tabbed(line: Line) -> Line:
        text = line.text.strip(" " + BARS)
        if text.isalpha() or not (usual or "   " in text or "|" in text):
            return line
        return line._replace(text=_GAP.sub("\t", text))

    return list(map(tabbed, lines))


def cells_of(texts: Sequence[str], delimiter: str | None = None, breaks: bool = False) -> Table:
    """A quoted cell may run over several lines, unless that makes the quotes go wrong."""
    judged = texts[:JUDGED_LINES]
    delimiter = delimiter or max("\t;,", key=lambda mark: sum(mark in text for text in judged))
    whole = (text + "\n" for text in texts)
    try:
        table = csv.reader(whole, delimiter=delimiter, skipinitialspace=True, strict=True)
        return [
            [cell.strip() if breaks else " ".join(cell.split()) for cell in row] for row in table
        ]
    except csv.Error:
        return [csv_fields(text, delimiter) for text in texts]


def under_a_header(rows: Table, wishes: Wishes, reading: Reading) -> list[str] | None:
    """The word column of a table that has a header. None if these rows are no such table."""
    at = _header_row(rows[:JUDGED_LINES], wishes)
    if at is None:
        return None
    above = [" ".join(filter(None, row)) for row in rows[:at]]
    if above and reading.title is None:
        reading.title = above.pop(0)
    reading.leave_out(Kind.REMARK, *above)
    body = rows[at + 1 :]
    if body and _is_total(body[-1]):
        body = body[:-1]
        reading.leave_out(Kind.REMARK, "Total")
    return words_of(columns_of(body, rows[at]), wishes.column, reading)


def _is_total(row: Sequence[str]) -> bool:
    label, *sums = [cell for cell in row if cell] or [""]
    return (
        label.rstrip(":") in ("Total", "TOTAL")
        and len(sums) < len(row) - 1
        and most(map(is_number, sums))
    )


def _header_row(rows: Table, wishes: Wishes) -> int | None:
    candidates = range(min(len(rows), MOST_ABOVE_THE_HEADER))
    wanted = str(wishes.column).lower()
    named = [at for at in candidates if wanted in map(str.lower, rows[at])]
    if named and len(rows) > 1 and wishes.column not in (None, "all") and not wanted.isdecimal():
        return named[0]
    wide = [at for at in candidates if sum(map(bool, rows[at])) > 1]
    known = [at for at in wide[:3] if all(map(is_known_header, filter(None, rows[at])))]
    known = known if wishes.spreadsheet else [at for at in known if at + 1 < len(rows)]
    first = [at for at in wide[:1] if _is_header(rows[at], rows[at + 1 :], wishes.spreadsheet)]
    return next(iter(known + first), None)


def _is_header(first: Sequence[str], body: Table, spreadsheet: bool) -> bool:
    """A header is unlike the cells below it: in kind, in its words, or in its capitals."""
    if any(map(is_number, first)) or not most(len(row) <= len(first) for row in body):
        return False
    columns = [column for column in columns_of(body, first) if column.header]
    contents = {column.content for column in columns}
    known = any(is_known_header(column.header) for column in columns)
    if Content.NUMBERS in contents or (known and (spreadsheet or contents != {Content.WORDS})):
        return True
    if len(body) < 2 or any(case_of(column.header) == "lower" for column in columns):
        return False
    unlike = [case_of(each.header) not in map(case_of, each.cells) for each in columns]
    return any(unlike) and (all(unlike) or spreadsheet or known)


def without_a_header(rows: Table, wishes: Wishes, reading: Reading) -> list[str] | None:
    """The word column of a table with no header. None if every cell is a word, as in a bank."""
    columns = [column for column in columns_of(rows) if column.content is not Content.NOTHING]
    if len(columns) < 2 or wishes.column == "all":
        return None
    wordy = [column.cells for column in columns if column.content is Content.WORDS]
    if wishes.column is not None or (len(wordy) == 1 and 10 * len(wordy[0]) >= 9 * len(rows)):
        return words_of(columns, wishes.column, reading)
    # A spreadsheet's first row may be a header after all, and phrases beside words their meanings.
    phrases = [{" " in cell for cell in cells} for cells in wordy]
    if (
        len(wordy) > 1
        and len(wordy[1]) > 2
        and (wishes.spreadsheet or phrases == [{False}, {True}])
    ):
        raise which_column(columns)
    if len(wordy) == len(columns) == 2 and len(wordy[0]) == len(wordy[1]) > 2:  # perhaps pairs
        reading.columns = [column.name for column in columns]
        reading.choices.append("both columns as words")
    return None
