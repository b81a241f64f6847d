"""From a file's bytes to an upright picture. Limits are checked before anything is decoded."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from threading import Lock

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from wordgrid.errors import InputError, plural, whole_number
from wordgrid.limits import MAX_PDF_PAGES, MAX_PIXELS

Pixels = NDArray[np.uint8]
LONGEST_SIDE = 2200  # pixels; more would only cost time

_PDFIUM = Lock()  # it is not safe in two threads at once
register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def decoded(data: bytes) -> Pixels:
    """In RGB, turned as its camera says, with anything transparent on a contrasting ground."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of its size, and of odd metadata
            image = Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP", "HEIF"])
            _refuse_too_many_pixels(image.width * image.height)
            image.draft(None, (LONGEST_SIDE * 3 // 4,) * 2)
            return _flattened(_reduced(image))
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise InputError("this picture is damaged, or was cut short") from None


def _reduced(image: Image.Image) -> Image.Image:
    image.load()
    if image.mode.startswith("I"):  # 16 bits
        image = image.point(lambda value: value / 257).convert("L")
    elif image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS, reducing_gap=1.5)
    return ImageOps.exif_transpose(image)


def _flattened(image: Image.Image) -> Pixels:
    if image.mode == "RGBA":
        opaque = np.asarray(image.convert("L"))[np.asarray(image.getchannel("A")) > 127]
        only_pale_ink = 0 < opaque.size < image.width * image.height / 3 and opaque.mean() > 170
        ground = Image.new("RGBA", image.size, "black" if only_pale_ink else "white")
        image = Image.alpha_composite(ground, image)
    return np.asarray(image.convert("RGB"))


@contextmanager
def pdf_document(data: bytes) -> Iterator[pdfium.PdfDocument]:
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > MAX_PDF_PAGES:
                raise InputError(f"this PDF is past the limit of {MAX_PDF_PAGES:,} pages")
            yield document
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower():
            raise InputError("this PDF needs a password. Save a copy without one") from None
        raise InputError("this PDF is damaged, or was cut short") from None


def checked_page(number: int, pages: int) -> int:
    if whole_number("page", number, 1) > pages:
        raise InputError(f"there is no page {number:,}: this has {plural(pages, 'page')}")
    return number


def scale_of(page: pdfium.PdfPage) -> float:
    """Pixels to a point."""
    return float(LONGEST_SIDE / max(*page.get_size(), 1))


def rendered(page: pdfium.PdfPage) -> Pixels:
    for image in page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        width, height = image.get_px_size()
        _refuse_too_many_pixels(width * height)
    return np.array(page.render(scale_of(page)).to_pil().convert("RGB"))


def _refuse_too_many_pixels(pixels: int) -> None:
    if pixels > MAX_PIXELS:
        raise _too_many_pixels()


def _too_many_pixels() -> InputError:
    return InputError(f"this picture is past the limit of {MAX_PIXELS:,} pixels. Make it smaller")
