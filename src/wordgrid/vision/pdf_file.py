"""A PDF's characters, and its pages as images. This runs in a process of its own."""

import ctypes
from collections.abc import Iterable, Iterator
from functools import cache
from math import atan2, hypot, pi, prod
from statistics import mode
from typing import NamedTuple

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageFilter
from pypdfium2 import raw

from wordgrid.system.errors import InputError
from wordgrid.system.limits import MAX_PDF_CHARACTERS, MAX_PDF_PAGES, MAX_PIXELS
from wordgrid.vision.image_file import LONGEST_SIDE, refuse_too_many_pixels

_LINE = 1.17  # of the font's size
_TO_THE_MIDDLE = 0.34  # of the font's size, from the baseline
_SHOWS = 12  # grey levels
_DRAWINGS = [raw.FPDF_PAGEOBJ_PATH, raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING]
_AS_PRINTED = str.maketrans("\xa0\x02", " -")  # pdfium has a code for a hyphen that ends a line
_FINE = 16  # pdfium gives whole pixels


class Character(NamedTuple):
    """A printed character. Its place is in the pixels of the upright page."""

    text: str
    left: float
    right: float
    middle: float
    height: float


def count_pages(data: bytes) -> int:
    return len(_document(data))


def characters_on(data: bytes, number: int) -> list[Character]:
    return list(_characters(_upright_page(data, number)))


def render(data: bytes, number: int) -> Image.Image:
    page = _upright_page(data, number)
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        refuse_too_many_pixels(prod(image.get_px_size()))
    return _rendered(page)


def render_with_its_text(data: bytes, number: int) -> tuple[Image.Image, Image.Image]:
    """The page, and in black on white the text that shows on it. A huge photo is left grey."""
    page = _upright_page(data, number)
    for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        if prod(image.get_px_size()) > MAX_PIXELS:
            image.set_bitmap(pdfium.PdfBitmap.from_pil(Image.new("L", (1, 1), "silver")))
    whole = _rendered(page)
    texts = list(page.get_objects(filter=[raw.FPDF_PAGEOBJ_TEXT]))
    _show(texts, False)
    shows = ImageChops.difference(whole, _rendered(page)).convert("L")
    # A line of the text's own colour hides none of it, so the ink is that of the text alone.
    _show(texts, True)
    _show(page.get_objects(filter=_DRAWINGS), False)
    ink = page.render(_scale_of(page), fill_color=(0, 0, 0, 0)).to_pil().getchannel("A")
    near = _above(_above(shows, _SHOWS).filter(ImageFilter.BoxBlur(4)), 0)
    return whole, ImageChops.invert(ImageChops.darker(ink, near))


def _above(image: Image.Image, threshold: int) -> Image.Image:
    """A mask that is white wherever `image` is brighter than `threshold`."""
    return image.point(lambda level: 255 if level > threshold else 0)


def _show(objects: Iterable[pdfium.PdfObject], is_shown: bool) -> None:
    for each in objects:
        raw.FPDFPageObj_SetIsActive(each, is_shown)


def _rendered(page: pdfium.PdfPage) -> Image.Image:
    rendered: Image.Image = page.render(_scale_of(page)).to_pil().convert("RGB")
    return rendered


@cache
def _document(data: bytes) -> pdfium.PdfDocument:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("this PDF needs a password. Save a copy without one") from None
        raise
    if len(document) > MAX_PDF_PAGES:
        raise InputError(f"this PDF is past the limit of {MAX_PDF_PAGES:,} pages")
    return document


def _upright_page(data: bytes, number: int) -> pdfium.PdfPage:
    """The page, turned so that most of its text runs from left to right."""
    page = _document(data)[number - 1]
    page.set_rotation(_rotation(data, number))
    return page


@cache
def _rotation(data: bytes, number: int) -> int:
    page = _document(data)[number - 1]
    matrices = [matrix for _, _, matrix in _printed(_text_of(page))]
    turns = [round(atan2(matrix.b, matrix.a) / (pi / 2)) % 4 for matrix in matrices]
    return 90 * mode(turns) if turns else int(page.get_rotation())


def _scale_of(page: pdfium.PdfPage) -> float:
    """How many pixels a point of this page becomes."""
    return float(LONGEST_SIDE / max(*page.get_size(), 1))


def _text_of(page: pdfium.PdfPage) -> pdfium.PdfTextPage:
    text = page.get_textpage()
    if text.count_chars() > MAX_PDF_CHARACTERS:
        raise InputError(f"this page is past the limit of {MAX_PDF_CHARACTERS:,} characters")
    return text


def _printed(text: pdfium.PdfTextPage) -> Iterator[tuple[int, str, raw.FS_MATRIX]]:
    """Each character's index, text and matrix, without those that pdfium has made up."""
    for at in range(text.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text, at)).translate(_AS_PRINTED)
        if character.isprintable() and not raw.FPDFText_IsGenerated(text, at):
            matrix = raw.FS_MATRIX()
            raw.FPDFText_GetMatrix(text, at, matrix)
            yield at, character, matrix


def _characters(page: pdfium.PdfPage) -> Iterator[Character]:
    text = _text_of(page)
    scale = _scale_of(page)
    size = [round(_FINE * scale * side) for side in page.get_size()]

    def pixel(x: float, y: float) -> tuple[float, float]:
        across, down = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, *size, 0, x, y, across, down)
        return across.value / _FINE, down.value / _FINE

    for at, character, matrix in _printed(text):
        box = text.get_charbox(at, loose=True)
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(text, at, x, y)
        left, right = sorted([pixel(*box[:2])[0], pixel(*box[2:])[0]])
        # The height comes from the font, since a character's box grows with its accents.
        em = scale * abs(raw.FPDFText_GetFontSize(text, at)) * hypot(matrix.c, matrix.d)
        if em > 0:
            middle = pixel(x.value, y.value)[1] - _TO_THE_MIDDLE * em
            yield Character(character, left, right, middle, _LINE * em)
