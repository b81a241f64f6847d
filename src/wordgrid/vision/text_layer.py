"""A PDF that holds its letters as text, which can be read exactly."""

import ctypes
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium

from wordgrid.board import Cell
from wordgrid.errors import InputError
from wordgrid.letters import is_letters_or_digits, is_mark
from wordgrid.limits import MAX_PDF_CHARACTERS
from wordgrid.reading.lines import most
from wordgrid.vision.blobs import Blobs
from wordgrid.vision.fitting import Tolerance, lattices
from wordgrid.vision.lattice import Lattice
from wordgrid.vision.opening import scale_of
from wordgrid.vision.texts import Run

_SAME_SIZE = 1.03
_SHORTEST_STRIP = 3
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
    """None if its text has no grid. Places are in the pixels of the rendered page."""
    characters = list(_characters(page))
    groups = _touching(characters)
    # A grid's letters stand apart, unless it is set solid in a typewriter's font.
    apart = [_joined(group) for group in groups if len(group) <= 2]
    solid = [each for each in characters if each.text != " "]
    for candidates, is_solid in (apart, False), (solid, True):
        letters = [each for each in candidates if is_letters_or_digits(each.text)]
        if found := _grid_of(letters, is_solid):
            lattice, tiles = found
            low, high = (
                pick(lattice.corners(lattice.found), axis=(0, 1)) for pick in (np.min, np.max)
            )
            others = [
                each
                for each in characters
                if not (
                    low[0] < (each.left + each.right) / 2 < high[0]
                    and low[1] < each.middle < high[1]
                )
            ]
            return TextLayer(lattice, tiles, list(_runs(others)))
    return None


def _characters(page: pdfium.PdfPage) -> Iterator[_Character]:
    text, (width, height) = page.get_textpage(), page.get_size()
    if text.count_chars() > MAX_PDF_CHARACTERS:
        raise InputError(f"this page is past the limit of {MAX_PDF_CHARACTERS:,} characters")
    size = [round(_FINE * scale_of(page) * side) for side in (width, height)]

    def pixel(x: float, y: float) -> tuple[float, float]:
        across, down = ctypes.c_int(), ctypes.c_int()
        pdfium.raw.FPDF_PageToDevice(page, 0, 0, *size, 0, x, y, across, down)
        return across.value / _FINE, down.value / _FINE

    for at in range(text.count_chars()):
        character = chr(pdfium.raw.FPDFText_GetUnicode(text, at)).replace("\xa0", " ")
        if character.isprintable() and not pdfium.raw.FPDFText_IsGenerated(text, at):
            box = text.get_charbox(at, loose=True)
            (left, right), (top, bottom) = map(
                sorted, zip(pixel(*box[:2]), pixel(*box[2:]), strict=True)
            )
            if bottom > top:
                yield _Character(character, left, right, (top + bottom) / 2, bottom - top)


def _follows(before: _Character, after: _Character, gap: float) -> bool:
    same_line = abs(before.middle - after.middle) < before.height / 2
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
    return group[0]._replace(text=text, right=max(each.right for each in group))


def _grid_of(
    letters: Sequence[_Character], is_solid: bool
) -> tuple[Lattice, dict[Cell, str]] | None:
    if not letters:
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
