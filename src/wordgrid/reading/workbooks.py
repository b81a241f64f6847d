"""An Excel workbook, as the tab-separated text that copying its cells would give."""

import csv
import io
import warnings
from zipfile import ZipFile

import openpyxl

from wordgrid.errors import InputError
from wordgrid.limits import MAX_WORKBOOK_BYTES, MAX_WORKBOOK_CELLS
from wordgrid.reading.lines import is_blank


def fullest_sheet(data: bytes) -> tuple[str, list[str]]:
    """The text of the sheet with the most lines, and the names of the others that have any."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it skips
            return _fullest_sheet(data)
    except InputError:
        raise
    except Exception:  # a damaged file fails in the zip, the XML or the schema, each in its own way
        raise InputError("this is not an Excel workbook, or is a damaged one") from None


def _fullest_sheet(data: bytes) -> tuple[str, list[str]]:
    if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MAX_WORKBOOK_BYTES:
        raise InputError(f"unpacked, this is past the limit of {MAX_WORKBOOK_BYTES:,} bytes")
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    cells, texts = 0, {}
    for sheet in sheets:
        sheet.reset_dimensions()  # programs state them wrongly
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t", lineterminator="\n")
        for row in sheet.iter_rows(values_only=True):
            if (cells := cells + len(row) + 1) > MAX_WORKBOOK_CELLS:
                raise InputError(f"this is past the limit of {MAX_WORKBOOK_CELLS:,} cells")
            writer.writerow(map(_text_of, row))
        texts[sheet.title] = text.getvalue()
    lines = {
        name: sum(not is_blank(line) for line in text.split("\n")) for name, text in texts.items()
    }
    fullest = max(lines, key=lines.__getitem__)
    return texts[fullest], [name for name in lines if lines[name] and name != fullest]


def _text_of(cell: object) -> str:
    lines = () if cell is None else str(cell).strip().splitlines()
    return "\n".join(" ".join(line.split()) for line in lines)
