"""From a file's bytes to pixels."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from wordgrid.system.errors import InputError, plural, whole_number
from wordgrid.system.isolation import isolated
from wordgrid.system.limits import MAX_PIXELS
from wordgrid.vision.image_file import decode_picture

Pixels = NDArray[np.uint8]

_PALE = 170  # grey level


def decoded(data: bytes) -> Pixels:
    """The picture in RGB, upright, with anything transparent on a contrasting ground."""
    # A blank picture is tiny, and may still need a second copy of all its pixels.
    with isolated(data, "picture", more_memory=4 * MAX_PIXELS) as file:
        image = file.call(decode_picture)
    if image.mode == "RGBA":
        opaque = np.asarray(image.convert("L"))[np.asarray(image.getchannel("A")) > 127]
        is_only_ink = 0 < opaque.size < image.width * image.height / 3
        only_pale_ink = is_only_ink and opaque.mean() > _PALE
        ground = Image.new("RGBA", image.size, "black" if only_pale_ink else "white")
        image = Image.alpha_composite(ground, image)
    return np.asarray(image.convert("RGB"))


def checked_page(number: int, pages: int) -> int:
    if whole_number("page", number, 1) > pages:
        raise InputError(f"there is no page {number:,}: this has {plural(pages, 'page')}")
    return number
