"""A PDF that holds its letters as text, which can be read exactly."""

import ctypes
import unicodedata
from collections.abc import Iterator, Sequence
from math import atan2, hypot, pi
from statistics import mode
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from wordgrid.board import Cell
from wordgrid.errors import InputError
from wordgrid.letters import is_letters_or_digits, is_mark, is_right_to_left
from wordgrid.limits import MAX_PDF_CHARACTERS
from wordgrid.reading.lines import most
from wordgrid.vision.blobs import Blobs
from wordgrid.vision.fitting import Tolerance, lattices
from wordgrid.vision.lattice import Lattice
from wordgrid.vision.opening import scale_of
from wordgrid.vision.texts import Run

_SAME_SIZE = 1.03
_SHORTEST_STRIP = 3
_NO_LIST = 8  # rows and columns
_LINE, _TO_THE_MIDDLE = 1.17, 0.34  # of the font's size
_FINE = 16  # pdfium gives whole pixels


class _Character(NamedTuple):
    text: str
    left: float
    right: float
    middle: float
    height: float


class TextLayer(NamedTuple):
    lattice: Lattice
    tiles: dict[Cell, str]
    runs: list[Run]


def text_layer(page: pdfium.PdfPage) -> TextLayer | None:
    """None if its text has no grid. It turns the page upright, and places are in its pixels."""
    _set_upright(page)
    characters = list(_characters(page))
    if not (found := _grid_among(characters)):
        return None
    others = _outside(found[0], characters)
    # Such as last week's solution, whose rows would pass for words.
    if (second := _grid_among(others)) and min(second[0].shape) >= _NO_LIST:
        others = _outside(second[0], others)
    return TextLayer(*found, list(_runs(others)))


def _grid_among(characters: Sequence[_Character]) -> tuple[Lattice, dict[Cell, str]] | None:
    """A grid's letters stand apart, unless it is set solid in a typewriter's font."""
    apart = [_joined(group) for group in _touching(characters) if len(group) <= 2]
    return _grid_of(apart, is_solid=False) or _grid_of(characters, is_solid=True)


def _outside(lattice: Lattice, characters: Sequence[_Character]) -> list[_Character]:
    corners = lattice.corners(lattice.found).reshape(-1, 2)
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    return [
        each
        for each in characters
        if not (left < (each.left + each.right) / 2 < right and top < each.middle < bottom)
    ]


def _text_of(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    text = page.get_textpage()
    if text.count_chars() > MAX_PDF_CHARACTERS:
        raise InputError(f"this page is past the limit of {MAX_PDF_CHARACTERS:,} characters")
    return text


def _printed(text: pdfium.PdfTextPage) -> Iterator[tuple[int, str, raw.FS_MATRIX]]:
    for at in range(text.count_chars()):
        character, matrix = (
            chr(raw.FPDFText_GetUnicode(text, at)).replace("\xa0", " "),
            raw.FS_MATRIX(),
        )
        if character.isprintable() and not raw.FPDFText_IsGenerated(text, at):
            raw.FPDFText_GetMatrix(text, at, matrix)
            yield at, character, matrix


def _set_upright(page: pdfium.PdfPage) -> None:
    turns = [round(atan2(m.b, m.a) / (pi / 2)) % 4 for *_, m in _printed(_text_of(page))]
    if turns:
        page.set_rotation(90 * mode(turns))


def _characters(page: pdfium.PdfPage) -> Iterator[_Character]:
    text, scale = _text_of(page), scale_of(page)
    size = [round(_FINE * scale * side) for side in page.get_size()]

    def pixel(x: float, y: float) -> tuple[float, float]:
        across, down = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, *size, 0, x, y, across, down)
        return across.value / _FINE, down.value / _FINE

    for at, character, matrix in _printed(text):
        box, x, y = text.get_charbox(at, loose=True), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        left, right = sorted([pixel(*box[:2])[0], pixel(*box[2:])[0]])
        # By its font, since its box grows with its accents.
        em = scale * abs(raw.FPDFText_GetFontSize(text, at)) * hypot(matrix.c, matrix.d)
        if em > 0:
            middle = pixel(x.value, y.value)[1] - _TO_THE_MIDDLE * em
            yield _Character(character, left, right, middle, _LINE * em)


def _follows(before: _Character, after: _Character, gap: float) -> bool:
    same_line = abs(before.middle - after.middle) < before.height / 2
    if is_right_to_left(before.text + after.text):
        before, after = after, before
    return same_line and before.left - 1 <= after.left < before.right + gap * before.height


def _touching(characters: Sequence[_Character]) -> list[list[_Character]]:
    groups: list[list[_Character]] = [[]]
    for each in characters:
        if each.text == " ":
            groups.append([])
        elif groups[-1] and (is_mark(each.text) or _follows(groups[-1][-1], each, 0.06)):
            groups[-1].append(each)
        else:
            groups.append([each])
    return list(filter(None, groups))


def _joined(group: Sequence[_Character]) -> _Character:
    text = unicodedata.normalize("NFC", "".join(each.text for each in group))
    left, right = min(each.left for each in group), max(each.right for each in group)
    return group[0]._replace(text=text, left=left, right=right)


def _grid_of(
    characters: Sequence[_Character], is_solid: bool
) -> tuple[Lattice, dict[Cell, str]] | None:
    if not (letters := [each for each in characters if is_letters_or_digits(each.text)]):
        return None
    centres = np.array([((each.left + each.right) / 2, each.middle) for each in letters])
    heights = np.array([each.height for each in letters])
    blobs = Blobs(centres, np.column_stack([heights / 2.5, heights]), np.ones(len(letters)))
    for _, lattice in lattices(blobs, Tolerance(_SAME_SIZE, 3 if is_solid else 1, not is_solid)):
        tiles = {
            (r, c): letters[int(np.hypot(*(centres - lattice.centres[r, c]).T).argmin())].text
            for r, c in lattice.found_cells
        }
        # One or two lines may be only a title in wide type, or a table's numbers.
        lettered = most(map(str.isalpha, tiles.values()))
        is_a_strip = lettered and 2 * len(tiles) > len(letters) and len(tiles) >= _SHORTEST_STRIP
        if lattice.is_a_figure if is_solid else min(lattice.shape) > 2 or is_a_strip:
            return lattice, tiles
    return None


def _runs(characters: Sequence[_Character]) -> Iterator[Run]:
    run: list[_Character] = []
    for each in *characters, None:
        if run and not (each and _follows(run[-1], each, 0.6)):
            whole = _joined(run)
            if text := unicodedata.normalize("NFKC", whole.text).strip():
                yield Run(text, *whole[1:])
            run = []
        if each:
            spaced = bool(run) and not _follows(run[-1], each, 0.12)
            run.append(each._replace(text=" " * spaced + each.text))
