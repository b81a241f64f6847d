"""An Excel workbook's sheets, as rows of the cells that they show."""

import io
import re
from datetime import date, time
from typing import Any, NamedTuple
from zipfile import ZipFile

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils.escape import unescape

# Its public readers tell neither a hidden row nor a formula with no value, unless they are slow.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from wordgrid.reading.result import Kind, Part
from wordgrid.reading.spans import Line
from wordgrid.system.errors import InputError
from wordgrid.system.isolation import isolated
from wordgrid.system.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS

_CELL_TAGS = b"<c ", b"<c>", b"<c/"
_NO_VALUE = "f"  # as a cell's type
_DATE_CODES = re.compile(r'\[.*?\]|;.*|"(.*?)"|\\(.)|(am/pm|y+|m+|d+|h+|s+)', re.I)
_STRFTIME = {"yy": "%y", "yyy": "%Y", "yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a"}
_STRFTIME |= {"dddd": "%A", "am/pm": "%p"}


class Sheet(NamedTuple):
    name: str
    rows: dict[int, list[str]]
    """Those that show anything, by their numbers."""
    left_out: list[Part]
    tab: int | None
    """Its place among the tabs that Excel shows, from 1. None if it is hidden."""

    @property
    def lines(self) -> list[Line]:
        """A hidden row parts nothing, unlike a blank one."""
        used = self.rows.keys() | {part.line for part in self.left_out}
        return [
            Line.of_values(values, number, apart=number - 1 not in used)
            for number, values in self.rows.items()
        ]

    @property
    def is_meant(self) -> bool:
        """Apple's Numbers adds a summary to what it exports."""
        return self.tab is not None and self.name != "Export Summary"


def sheets_of(data: bytes) -> list[Sheet]:
    """Those that hold anything."""
    if not data.startswith(b"PK"):
        raise InputError("this is not an Excel workbook, or is one that needs a password")
    with isolated(data, "workbook") as file:
        return file.call(_sheets_of)


def _sheets_of(data: bytes) -> list[Sheet]:
    archive, cells = ZipFile(io.BytesIO(data)), 0
    if sum(part.file_size for part in archive.infolist()) > MAX_WORKBOOK_BYTES:
        raise InputError(f"unpacked, this is past the limit of {MAX_WORKBOOK_BYTES:,} bytes")
    for part in map(archive.open, archive.infolist()):  # openpyxl builds a whole row at a time
        while block := part.read(1 << 20):
            _refuse_too_many_cells(cells := cells + sum(map(block.count, _CELL_TAGS)))
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    shown = (name for name in book.sheetnames if book[name].sheet_state == "visible")
    tabs = {name: at for at, name in enumerate(shown, 1)}
    sheets = (_read_sheet(each, tabs.get(each.title)) for each in book.worksheets)
    return [each for each in sheets if each.rows or each.left_out]


def _refuse_too_many_cells(cells: int) -> None:
    if cells > MAX_WORKBOOK_CELLS:
        raise InputError(f"this is past the limit of {MAX_WORKBOOK_CELLS:,} cells")


class _Parser(WorkSheetParser):
    def parse_cell(self, element: Any) -> Any:
        cell: Any = super().parse_cell(element)
        is_empty = cell["value"] is None and cell["data_type"] != "str"
        if is_empty and (formula := element.find(FORMULA_TAG)) is not None:
            return cell | {"value": f"={formula.text or ''}", "data_type": _NO_VALUE}
        return cell


def _read_sheet(sheet: Any, tab: int | None) -> Sheet:
    book = sheet.parent
    rows: dict[int, list[str]] = {}
    left_out = []
    cells = 0
    source, strings = sheet._get_source(), sheet._shared_strings
    parser: Any = _Parser(
        source, strings, True, book.epoch, book._date_formats, book._timedelta_formats
    )
    hidden: list[range] | None = None
    for number, row in parser.parse():
        if hidden is None:
            columns = filter(_is_hidden, parser.column_dimensions.values())
            hidden = [range(int(each["min"]), int(each["max"]) + 1) for each in columns]
        shown, unseen = {}, []
        is_hidden = _is_hidden(parser.row_dimensions.pop(str(number), {}))
        for cell in (ReadOnlyCell(sheet, **each) for each in row if each["value"] is not None):
            if is_hidden or any(cell.column in each for each in hidden):
                unseen.append(_as_shown(cell))
            elif cell.data_type in ("e", _NO_VALUE):
                kind = Kind.ERROR if cell.data_type == "e" else Kind.FORMULA
                left_out.append(Part(kind, f"{cell.coordinate}: {cell.value!s}", number))
            else:
                shown[cell.column] = _as_shown(cell)
        left_out += [Part(Kind.HIDDEN, ", ".join(unseen), number)] if unseen else []
        _refuse_too_many_cells(cells := cells + max(shown, default=0))
        if any(shown.values()):
            rows[number] = [shown.get(at + 1, "") for at in range(max(shown))]
    return Sheet(sheet.title, rows, left_out, tab)


def _is_hidden(dimension: dict[str, str]) -> bool:
    return dimension.get("hidden") in ("1", "true")


def _as_shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        lines = unescape(value).splitlines() if "_x" in value else value.splitlines()
        return "\n".join(" ".join(line.split()) for line in lines if line.strip())
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date | time):
        return _date_as_shown(value, cell.number_format.replace("mm-dd-yy", "m/d/yyyy"))
    if isinstance(value, int | float):  # Excel shows 15 digits, and a code such as 007 its zeros
        return f"{value:.15g}".zfill(len(cell.number_format) * (not cell.number_format.strip("0")))
    return str(value)


def _date_as_shown(value: date | time, format: str) -> str:
    def field(found: re.Match[str]) -> str:
        if not (code := (found[3] or "").lower()):
            return found[1] or found[2] or ""
        is_minutes = ":" in format[max(found.start() - 1, 0) : found.end() + 1]
        hours = "%I" if "am/pm" in format.lower() else "%H"
        short = {"m": "%M" if is_minutes else "%m", "d": "%d", "h": hours, "s": "%S", "y": "%y"}
        text = value.strftime(_STRFTIME.get(code) or short[code[0]])
        return text.removeprefix("0") if len(code) == 1 else text

    return _DATE_CODES.sub(field, format)
