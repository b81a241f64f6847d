"""Splitting a board, as people type or save it, into rows of tiles. docs/input.md is the manual.

The rule throughout is never to guess: text with two readings, or none, is refused.
"""

import csv
import json
import re
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from wordgrid.errors import InputError, plural, quote
from wordgrid.letters import INVISIBLE, is_letters, split_letters
from wordgrid.limits import MAX_CELLS

HOLES = frozenset({"", ".", "_", "#"})
_HEADER = re.compile(r'[\s,;]*"?(\d{1,9})"?[\s,;x×]+"?(\d{1,9})"?[\s,;]*')
_DELIMITER = re.compile("[,;\t]")
_AS_JSON = 'write the rows as JSON, such as [["qu", "i"], ["t", null]]'


class Row(NamedTuple):
    """One row's tiles, not yet folded or checked, and where an error should point."""

    tiles: Sequence[str | None]
    place: str


def split_board(text: str) -> list[Row]:
    text = INVISIBLE.sub("", text)
    if text.lstrip().startswith(("[", "{")):
        return _json_rows(text)
    lines = [(n, line) for n, line in enumerate(text.splitlines(), 1) if not is_blank(line)]
    header = _HEADER.fullmatch(lines[0][1]) if lines else None
    if header is None:
        return _text_rows(lines, None)
    height, width = int(header[1]), int(header[2])
    refuse_too_many_cells(height * width)
    rows = _text_rows(lines[1:], (height, width))
    # Puzzle sites disagree on which number comes first, and the rows settle it.
    if rows and sorted((len(rows), len(rows[0].tiles))) != sorted((height, width)):
        raise InputError(
            f"line {lines[0][0]} says that the board is {height}×{width}, but it has "
            f"{plural(len(rows), 'row')} and the first has {plural(len(rows[0].tiles), 'tile')}"
        )
    return rows


def listed_rows(rows: object) -> list[Row]:
    """Rows given as Python or JSON values: each a string of letters, or a list of tiles."""
    if isinstance(rows, str):
        raise InputError("Board() takes a list of rows; use Board.parse() for a board as text")
    listed, cells = [], 0
    for number, row in enumerate(_items(rows, "a board must be a list of rows"), 1):
        place = f"row {number}"
        tiles = _letters(row) if isinstance(row, str) else _items(row, f"{place} must hold tiles")
        cells += len(tiles)
        refuse_too_many_cells(cells)
        listed.append(Row(tiles, place))
    return listed


def refuse_too_many_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise InputError(f"the board has more than the limit of {MAX_CELLS:,} cells")


def _items(value: object, demand: str) -> list[str | None]:
    if isinstance(value, bytes | dict | set | frozenset) or not hasattr(value, "__iter__"):
        raise InputError(f"{demand}, not {quote(value)}")
    return list(value)


def _json_rows(text: str) -> list[Row]:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        cause = "it needs double quotes" if "'" in text else error.msg
        raise InputError(f"line {error.lineno}: this is not valid JSON ({cause})") from None
    except (RecursionError, ValueError):
        raise InputError("this JSON is not a list of rows") from None
    if isinstance(value, dict) and isinstance(value.get("board"), list):
        value = value["board"]  # what --format json wrote
    return listed_rows(value)


def is_blank(line: str) -> bool:
    return re.fullmatch(r'[\s,;"]*', line) is not None


def _letters(packed: str) -> Sequence[str]:
    # A string is already a sequence of tiles, and costs nothing to measure against the limit.
    if packed.isascii():
        return packed
    refuse_too_many_cells(len(packed) // 8)
    return split_letters(packed)


def _text_rows(lines: list[tuple[int, str]], shape: tuple[int, int] | None) -> list[Row]:
    if len(lines) == 1 and "/" not in lines[0][1]:
        return _one_line(*lines[0], shape)
    texts, places = [], []
    for number, line in lines:
        parts = [part for part in line.split("/") if not is_blank(part)]
        texts += parts
        refuse_too_many_cells(len(texts))
        if len(parts) == 1:
            places.append(f"line {number}")
        else:
            prefix = f"line {number}, " if len(lines) > 1 else ""
            places += [f"{prefix}row {n}" for n in range(1, len(parts) + 1)]
    fields = _fields(texts)
    if all(len(row) == 1 for row in fields):
        first, *others = [row[0] for row in fields] or [""]
        if len(lines) > 2 and len(first) > 2 and first.istitle() and all(map(str.isupper, others)):
            raise InputError(f"{places[0]}: {quote(first)} looks like a title. Remove it")
        packed = _join_qu([_letters(row[0]) for row in fields])
        return list(map(Row, packed, places))
    rows = list(map(Row, fields, places))
    _refuse_title(rows)
    _refuse_mixed_spacing(rows)
    if any(map(_DELIMITER.search, texts)):
        _refuse_column_of_words(rows)
    return rows


def _fields(texts: list[str]) -> list[list[str]]:
    """Split rows at commas, semicolons or tabs if they have any, and otherwise at spaces."""
    if delimiters := {found[0] for text in texts if (found := _DELIMITER.search(text))}:
        table = _spreadsheet(texts, min(delimiters, key=",;\t".index))
        filled = [[field for field in row if field] for row in table]
        one_column = all(len(row) == 1 for row in table)
        indented = all(len(row) == 1 and len(row[0]) > 2 for row in filled)
        if not (one_column or indented):
            return table
        texts = ["".join(row) for row in table]  # each holds a whole row, in one field
    fields, count = [], 0
    for text in texts:
        fields.append(text.strip().strip('"').split(maxsplit=MAX_CELLS))
        count += len(fields[-1])
        refuse_too_many_cells(count)
    return fields


def _spreadsheet(texts: list[str], delimiter: str) -> list[list[str]]:
    """The fields of each row, less the columns at either edge that are empty throughout."""
    refuse_too_many_cells(sum(text.count(delimiter) for text in texts) // 2)
    try:
        # One reader to a row, so that a stray quote cannot swallow the rows below it.
        readers = (csv.reader([text], delimiter=delimiter, skipinitialspace=True) for text in texts)
        table = [[field.strip() for field in next(reader)] for reader in readers]
    except csv.Error as error:
        raise InputError(f"this cannot be read as CSV ({error})") from None
    filled = {column for row in table for column, field in enumerate(row) if field}
    return [row[min(filled, default=0) : max(filled, default=0) + 1] for row in table]


def _one_line(number: int, line: str, shape: tuple[int, int] | None) -> list[Row]:
    """A line with no `/`: groups that are the rows, or the tiles of a square."""
    (fields,) = _fields([line])
    place = f"line {number}"
    if len(fields) > 1 and all(len(_letters(field)) >= 3 for field in fields):
        groups = _join_qu([_spaced_or_packed(field) for field in fields])
        return [Row(tiles, f"{place}, group {n}") for n, tiles in enumerate(groups, 1)]
    tiles = fields if len(fields) != 1 else _letters(fields[0])
    refuse_too_many_cells(len(tiles))
    height, width = shape or (isqrt(len(tiles)),) * 2
    if len(fields) == 1 and len(tiles) - _count_qu(tiles) == height * width:
        tiles = _with_qu(tiles)
    if len(tiles) != height * width or not tiles:
        if stray := next((t for t in tiles if t not in HOLES and not is_letters(t)), None):
            raise InputError(f"{place}: {quote(stray)} is not a letter. Put / after each row")
        raise InputError(
            f"{place}: {quote(line.strip())} has {plural(len(tiles), 'tile')}, which do not make "
            f"a {f'{height}×{width} board' if shape else 'square'}. Put / after each row"
        )
    return [Row(tiles[at : at + width], place) for at in range(0, len(tiles), width)]


def _spaced_or_packed(group: str) -> Sequence[str]:
    return spaced if len(spaced := group.split()) > 1 else _letters(group)


def _join_qu(rows: list[Sequence[str]]) -> list[Sequence[str]]:
    """Make `qu` one tile if that, in just one way, makes ragged rows a rectangle."""
    lengths = {len(row) for row in rows}
    if len(lengths) <= 1:
        return rows
    width = min(lengths)
    shortest = [len(row) - _count_qu(row) for row in rows]
    if max(shortest) != width or any(
        width not in (len(row), least) for row, least in zip(rows, shortest, strict=True)
    ):
        return rows
    return [row if len(row) == width else _with_qu(row) for row in rows]


def _count_qu(packed: Sequence[str]) -> int:
    return len(packed) - len(_with_qu(packed))


def _with_qu(packed: Sequence[str]) -> list[str]:
    tiles: list[str] = []
    for letter in packed:
        if letter in ("u", "U") and tiles and tiles[-1] in ("q", "Q"):
            tiles[-1] += letter
        else:
            tiles.append(letter)
    return tiles


def _refuse_mixed_spacing(rows: list[Row]) -> None:
    packed = next((row for row in rows if len(row.tiles) == 1 < len(row.tiles[0] or "")), None)
    if packed:
        spaced = next(row for row in rows if len(row.tiles) != 1)
        raise InputError(
            f"{spaced.place} is split into {plural(len(spaced.tiles), 'tile')}, but {packed.place} "
            f"({quote(packed.tiles[0])}) is not. Remove any title, and space every row or none"
        )


def _refuse_column_of_words(rows: list[Row]) -> None:
    """In a spreadsheet, a word list or remarks beside the grid would pass for long tiles."""
    long = [(row, at) for row in rows for at, tile in enumerate(row.tiles) if len(tile or "") >= 3]
    if len({at for _, at in long}) != 1 or len(rows[0].tiles) < 3:
        return
    (row, at), *_ = long
    beside = [each.tiles[at] for each in rows if at < len(each.tiles) and each.tiles[at]]
    if at in (0, len(row.tiles) - 1) and len(beside) == len(long):
        raise InputError(
            f"{row.place}: {quote(row.tiles[at])} is in a column of words, not of letters. "
            f"Remove the column or, if these are tiles, {_AS_JSON}"
        )


def _refuse_title(rows: list[Row]) -> None:
    """A title with as many words as the board has columns would pass for a row of long tiles."""
    wordy = [row for row in rows if any(len(tile or "") >= 3 for tile in row.tiles)]
    if len(wordy) != 1 or len(rows) == 1 or wordy[0] not in (rows[0], rows[-1]):
        return
    words = [tile for tile in wordy[0].tiles if tile and tile not in HOLES]
    lengths = [len(_letters(word)) for word in words]
    if max(lengths) >= 3 and 2 * sum(length > 1 for length in lengths) > len(words):
        raise InputError(
            f"{wordy[0].place}: {quote(' '.join(words))} looks like a title or a note, not a row. "
            f"Remove it or, if these are tiles, {_AS_JSON}"
        )
