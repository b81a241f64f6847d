"""Which of a text's literals is the board, which the word list and which the title."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from wordgrid.model.games import PRESETS
from wordgrid.reading import tables
from wordgrid.reading.literals import Literal
from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.rows import is_single, rows_of_one_board
from wordgrid.reading.spans import Span, most
from wordgrid.system.errors import InputError, Place
from wordgrid.system.limits import MAX_COLUMNS, MAX_PUZZLE_WORDS

_MOST_FIELDS = 30
_BOARD = re.compile("board|grid|matrix|^(?:puzzle|rows|tiles|letters)$", re.I)
_WORDS = re.compile("word|dict|answers|entries|^list$", re.I)
_TITLE = re.compile("title|theme|name|topic", re.I)
_RESULT = re.compile("output|expected|result|solution|explanation", re.I)
# What wordgrid's own JSON says about a board.
_OURS = re.compile(
    "clues|difficulty|left_out|missing|repeated|rude|seed|settled|starts|unsure|uses"
)


def read_literals(literals: Sequence[Literal], ledger: Ledger, are_code: bool) -> None:
    boards: list[Literal] = []
    lists: list[Literal] = []
    fields = list(_named(_with_rows_joined(literals), ledger))
    is_ours = any(each.name == "board" for each in fields) and not are_code
    is_a_daily = {"required", "starts"} <= {each.name for each in fields}
    for each in fields:
        name, value, line = each
        if isinstance(value, str) and _TITLE.fullmatch(name):
            ledger.mention(Kind.TITLE, value, line)
        elif name == "game" and value in PRESETS:
            ledger.reading.game = value
        elif value is None or (
            is_ours and (_OURS.fullmatch(name) or (is_a_daily and name != "board"))
        ):
            continue
        elif _RESULT.match(name) or not (isinstance(value, list | dict) or name.lower() == "word"):
            ledger.mention(Kind.FIELD, name or str(value)[:99], line)
        elif (_BOARD.search(name) and isinstance(value, list)) or _is_grid(each):
            boards.append(each)
        else:
            lists.append(each)
    unnamed = [each for each in lists if not _WORDS.search(each.name)]
    if ledger.options.expect == "board" and not boards and unnamed:
        boards.append(lists.pop(lists.index(unnamed.pop(0))))
    if len(boards) > 1:
        cause = f"there are {len(boards):,} boards here. Give one at a time"
        raise InputError(cause, Place(line=boards[1].line))
    if len(unnamed) < len(lists):
        for each in unnamed:
            ledger.mention(Kind.FIELD, each.name or str(each.value)[:99], each.line)
        lists = [each for each in lists if _WORDS.search(each.name)]
    if len({each.name for each in lists} - {""}) == len(lists) > 1:
        lists = [lists[0]._replace(value={each.name: each.value for each in lists})]
    for each in lists:
        _add_entries(each.value, each.line, ledger)
    if boards:
        ledger.reading.rows = rows_of_one_board(boards[0].value)
        # As LeetCode gives them. In its examples, "Input: board" looks like a name and its type.
        if are_code and lists and boards[0].name in ("board", "Input", ""):
            ledger.reading.game = "orthogonal"
            ledger.reading.one_word = isinstance(lists[0].value, str)


def _with_rows_joined(literals: Sequence[Literal]) -> Sequence[Literal]:
    """A program that prints its board a row at a time gives one list on each line."""
    rows = [e for e in literals if not e.name and _is_grid(e._replace(value=[e.value]))]
    if len(rows) < 2:
        return literals
    board, lines = Literal("board", [e.value for e in rows], rows[0].line), {e.line for e in rows}
    return [board, *(each for each in literals if each.line not in lines)]


def _named(literals: Sequence[Literal], ledger: Ledger, depth: int = 0) -> Iterator[Literal]:
    """The fields of a record, in place of the record. A dictionary of words stays whole."""
    for each in literals:
        fields = each.value if isinstance(each.value, dict) else {}
        inner = [str(name) for name, value in fields.items() if isinstance(value, list | dict)]
        telling = [name for name in inner if _BOARD.search(name) or _WORDS.search(name)]
        if depth < 3 and inner and (len(fields) <= _MOST_FIELDS if telling else len(inner) == 1):
            if "score" in fields and ledger.options.expect == "board":  # an old answer's words
                fields = {"board": fields.get("board")}
            parts = [Literal(str(name), value, each.line) for name, value in fields.items()]
            yield from _named(parts, ledger, depth + 1)
        else:
            yield each


def _is_grid(each: Literal) -> bool:
    rows = each.value if isinstance(each.value, list) and not _WORDS.search(each.name) else []
    are_rows = bool(rows) and all(isinstance(row, list) for row in rows)
    tiles = (tile for row in rows[:20] for tile in row[:20]) if are_rows else ()
    return most(tile is None or (isinstance(tile, str) and is_single(tile)) for tile in tiles)


def table_of(value: Any, line: int, ledger: Ledger) -> tables.Table | None:
    """Named lists are a table's columns, and records or unnamed lists are its rows."""

    def cell(value: Any) -> Span:
        if isinstance(value, list | dict):
            ledger.mention(Kind.FIELD, str(value)[:99], line)
        return Span.of_value(_text(value), line)

    items = list(value.values()) if isinstance(value, dict) else value
    kinds = set(map(type, items)) if isinstance(items, list) else set()
    if isinstance(value, dict) and kinds == {list} and len(value) <= MAX_COLUMNS:
        header, rows = list(value), list(zip_longest(*items))
    elif isinstance(value, list) and kinds == {dict}:
        header = list(dict.fromkeys(name for item in value for name in item))[:_MOST_FIELDS]
        rows = [row for item in value for row in _rows_of_record(item, header)]
    elif isinstance(value, list) and kinds == {list}:
        header, rows = [], value
    else:
        return None
    return tables.Table([list(map(cell, row)) for row in rows], list(map(cell, header)))


def _rows_of_record(record: dict[Any, Any], header: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    """A list of words runs down its column, and the other fields stand in the first row."""
    values = [None if name == "path" else record.get(name) for name in header]
    return zip_longest(
        *(
            value if isinstance(value, list) and _WORDS.search(str(name)) else [value]
            for name, value in zip(header, values, strict=True)
        )
    )


def _add_entries(value: Any, line: int, ledger: Ledger) -> None:
    """An array of strings is taken exactly as it is, and an object's values are meanings."""
    is_a_dictionary = isinstance(value, dict) and len(value) > _MOST_FIELDS
    if not is_a_dictionary and (table := table_of(value, line, ledger)):
        # A puzzle's own JSON has each word as it was written, too.
        if ledger.options.column is None and any(c.header == "entry" for c in table.columns):
            ledger.options = replace(ledger.options, column="entry")
        tables.read_table(table, ledger)
        return
    entries = value if isinstance(value, list | dict) else [value]
    meanings = value if isinstance(value, dict) else {}
    if len(entries) > MAX_PUZZLE_WORDS and set(map(type, entries)) == {str}:
        ledger.exact += filter(None, map(str.strip, entries))
        return
    for entry in entries:
        if isinstance(entry, list | dict):
            ledger.mention(Kind.FIELD, str(entry)[:99], line)
        elif text := _text(entry):
            ledger.mention(Kind.ENTRY, text, line)
            if isinstance(meaning := meanings.get(entry), str | list | dict) and meaning:
                is_a_clue = ledger.options.clues and isinstance(meaning, str)
                ledger.mention(Kind.CLUE if is_a_clue else Kind.MEANING, str(meaning), line)


def _text(value: Any) -> str:
    return "" if isinstance(value, list | dict | None) else str(value).strip()
