"""A book's themes, from a table's file, a workbook's sheets or a folder of lists."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from wordgrid.reading import Kind, Reading, ReadOptions, parse_with
from wordgrid.reading.files import chosen_sheet, contents_of_sheet, parse_whole, read_data
from wordgrid.reading.names import Role, role_of
from wordgrid.reading.options import Layout, Unmarked
from wordgrid.reading.themes import Theme, Themes, parse_themes, which_layout
from wordgrid.system.errors import InputError, NoWords, Remedy, Tie, quote
from wordgrid.system.files import (
    DEFAULT_ENCODING,
    SPREADSHEETS,
    WORKBOOKS,
    FilePath,
    blaming,
    decode,
    read_file,
)
from wordgrid.system.limits import MAX_TABLE_BYTES

if TYPE_CHECKING:
    from wordgrid.reading.workbooks import Sheet

_NUMBERED = re.compile(r"(\d{1,9})([.)] *|[\s_-]+)(\D.*|\d+ .*)")


def read_themes(
    source: FilePath,
    encoding: str = DEFAULT_ENCODING,
    *,
    clues: bool = False,
    layout: Layout | None = None,
    column: str | int | None = None,
    theme_column: str | int | None = None,
    sheet: str | int | None = None,
    unmarked: Unmarked = None,
) -> Themes:
    """From a table's file, or a folder with a list for each theme."""
    options = ReadOptions(
        encoding=encoding,
        clues=clues,
        layout=layout,
        column=column,
        theme_column=theme_column,
        sheet=sheet,
        unmarked=unmarked,
    )
    return themes_at(source, options)


def themes_at(source: FilePath, options: ReadOptions) -> Themes:
    with blaming(source):
        if Path(source).is_dir():
            return _from_files(sorted(Path(source).iterdir(), key=_in_natural_order), options)
        return themes_in(read_file(source, MAX_TABLE_BYTES), str(source), options)


def themes_in(data: bytes, name: str, options: ReadOptions, complete: bool = True) -> Themes:
    """If it is to be `complete`, no clue that is wanted may be missing."""
    options = replace(options, spreadsheet=name.lower().endswith(SPREADSHEETS))
    if not name.lower().endswith(WORKBOOKS):
        return parse_themes(decode(data, options.encoding), options, complete)
    from wordgrid.reading.workbooks import sheets_of  # openpyxl is slow to import

    sheets = sheets_of(data)
    if (table := _table_sheet(sheets, options)) is None:
        return _from_sheets(sheets, options, complete)
    rows, left_out, names = contents_of_sheet(table, sheets)
    themes = parse_themes(rows, options, complete)
    themes.reading.left_out += left_out
    themes.reading.sheets = names
    return themes


def themes_or_list(
    as_themes: Callable[[], Themes], as_list: Callable[[], Reading], options: ReadOptions
) -> Themes | Reading:
    """Themes, if a list would lose a column of titles or would be in doubt."""
    if options.layout or options.theme_column is not None:
        return as_themes()
    if options.column is not None:
        return as_list().without_board()
    try:
        reading = as_list().without_board()
    except Tie:
        themes = several_themes(as_themes)
        # Columns under the names of languages are more likely one list and its translation.
        if themes and not all(role_of(theme.title) is Role.LANGUAGE for theme in themes):
            return themes
        raise
    has_titles = Role.THEME in map(role_of, reading.columns)
    return (several_themes(as_themes) if has_titles else None) or reading


def several_themes(as_themes: Callable[[], Themes]) -> Themes | None:
    """The themes, if there plainly are some."""
    try:
        themes = as_themes()
    except InputError as error:
        if error.remedy is Remedy.THEME_COLUMN:  # there are themes, whichever column has them
            raise
        return None
    # With one word under each title, it is a list after all.
    return themes if 1 < len(themes) < sum(len(theme.words) for theme in themes) else None


def _table_sheet(sheets: Sequence["Sheet"], options: ReadOptions) -> "Sheet | None":
    """The sheet that is a table of themes. None if each sheet is a theme."""
    meant = [sheet for sheet in sheets if sheet.is_meant]
    if options.layout == "sheets" or not sheets:
        return None
    if options.sheet is not None or options.layout or len(meant) < 2:
        return chosen_sheet(sheets, options.sheet)
    tables = [sheet for sheet in meant if _could_hold_themes(sheet, options)]
    if not tables:
        return None
    if len(tables) == 1 and 2 * len(tables[0].rows) > sum(len(sheet.rows) for sheet in meant):
        return tables[0]
    raise which_layout("sheets", "pairs", "columns", "rows")


def _could_hold_themes(sheet: "Sheet", options: ReadOptions) -> bool:
    try:
        return len(parse_themes(sheet.lines, options, complete=False)) > 1
    except InputError as error:
        return isinstance(error, Tie)


def _from_sheets(sheets: Sequence["Sheet"], options: ReadOptions, complete: bool) -> Themes:
    options = replace(options, expect="words")
    lists = []
    for sheet in (each for each in sheets if each.is_meant):
        with blaming(f"the sheet {quote(sheet.name)}"):
            reading = Reading()
            with suppress(NoWords):
                reading = (parse_whole if complete else parse_with)(sheet.lines, options)
        first, *others = reading.words or [""]
        if first.casefold() == sheet.name.casefold():  # the title again, in the first cell
            reading = replace(reading, title=first, words=others)
        lists.append((sheet.name, replace(reading, left_out=reading.left_out + sheet.left_out)))
    unused = Reading().leaving_out(Kind.SHEET, (each.name for each in sheets if not each.is_meant))
    unused.sheets = [sheet.name for sheet in sheets]
    return _from_lists(lists, unused, "sheets", options)


def _from_files(files: Sequence[Path], options: ReadOptions) -> Themes:
    files = [file for file in files if not file.name.startswith((".", "~$"))]
    others = [f for f in files if f.suffix.lower() not in (".txt", ".md", ".json", *SPREADSHEETS)]
    files, lists = [file for file in files if file not in others], []
    for file, name in zip(files, _unnumbered([file.stem for file in files]), strict=True):
        reading = Reading()
        with blaming(file.name), suppress(NoWords):
            data = read_file(file, MAX_TABLE_BYTES)
            reading = read_data(data, file.name, replace(options, expect="words"))
        lists.append((name[:1].upper() + name[1:].replace("_", " "), reading))
    unused = Reading().leaving_out(Kind.FILE, (file.name for file in others))
    return _from_lists(lists, unused, "files", options)


def _unnumbered(names: Sequence[str]) -> list[str]:
    """Without numbers that only put the files in order. The 101 of `101 Dalmatians` stays.

    Those have a stop or a bracket, are padded with zeros, or are part of a run 1, 2, 3 and so on.
    """
    matches = list(map(_NUMBERED.fullmatch, names))
    numbers = {match[1] for match in matches if match}
    padded_widths = {len(number) for number in numbers if number.startswith("0")}
    run = set(takewhile(numbers.__contains__, map(str, count(1))))

    def is_only_an_order(number: str, gap: str) -> bool:
        return gap[0] in ".)" or len(number) in padded_widths or (number in run and len(run) > 1)

    return [
        match[3] if match and is_only_an_order(match[1], match[2]) else name
        for name, match in zip(names, matches, strict=True)
    ]


def _from_lists(
    lists: Sequence[tuple[str, Reading]], unused: Reading, source: str, options: ReadOptions
) -> Themes:
    """A list's title is its own, or else the name that it comes with."""
    if not lists:
        raise InputError("there are no word lists here, such as FILE.txt in a folder")
    themes = [
        Theme(each.title or name, list(each.words or ()), each.clues if options.clues else None)
        for name, each in lists
    ]
    left_out = [part for _, each in lists for part in each.without_board().left_out]
    return Themes(themes, replace(unused, left_out=unused.left_out + left_out), source)


def _in_natural_order(file: Path) -> list[str]:
    parts = re.split(r"(\d+)", file.name.casefold())
    return [part.zfill(20) if part.isdecimal() else part for part in parts]
