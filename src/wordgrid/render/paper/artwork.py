"""A publisher's picture, made ready for a cover. It needs the extra `pdf`."""

import re
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageCms, ImageOps, ImageStat

from wordgrid.system.errors import InputError
from wordgrid.system.files import PICTURE_SIGNS, refuse_too_many_bytes
from wordgrid.system.isolation import isolated
from wordgrid.system.limits import MAX_PICTURE_BYTES, MAX_PIXELS

_DARK = 90  # the brightest primary of a ground for white text


class Artwork(NamedTuple):
    jpeg: bytes
    resolution: float
    """The pixels to an inch of the picture as it was given."""
    dark_colour: str
    """A ground for white text, in the picture's own hue."""


def fitted(data: bytes, width: float, height: float, resolution: int) -> Artwork:
    """Crop a picture about its middle to fill so many inches. Transparent parts become white."""
    refuse_too_many_bytes(len(data), MAX_PICTURE_BYTES)
    if not re.match(PICTURE_SIGNS, data) or data[4:8] == b"ftyp":
        raise InputError("a cover's picture must be a PNG, a JPEG or a WebP")
    with isolated(data, "picture", more_memory=12 * MAX_PIXELS) as file:
        return file.call(_fitted, width, height, resolution)


def _fitted(data: bytes, width: float, height: float, resolution: int) -> Artwork:
    Image.MAX_IMAGE_PIXELS = None  # ours is the lower limit, and says what to do
    opened = Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
    if opened.width * opened.height > MAX_PIXELS:
        raise InputError(f"this picture is past the limit of {MAX_PIXELS:,} pixels")
    image = _in_srgb(ImageOps.exif_transpose(opened))
    own = min(image.width / width, image.height / height)
    density = min(own, resolution)
    size = max(1, round(width * density)), max(1, round(height * density))
    image = ImageOps.fit(image, size, Image.Resampling.LANCZOS)
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    saved = BytesIO()
    flat.save(saved, "JPEG", quality=93, subsampling=0)
    mean = ImageStat.Stat(flat).mean
    dimming = min(1, _DARK / max(*mean, 1))
    dark = bytes(round(level * dimming) for level in mean)
    return Artwork(saved.getvalue(), own, f"#{dark.hex()}")


def _in_srgb(image: Image.Image) -> Image.Image:
    """Convert to sRGB with transparency. A designer's file is often in CMYK, or a wider space."""
    if image.mode.startswith("I"):  # 16 bits
        image = image.point(lambda value: value / 257).convert("L")
    profile = image.info.get("icc_profile")
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        mode = image.mode.replace("CMYK", "RGB")
        srgb = ImageCms.createProfile("sRGB")
        image = ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
    return image.convert("RGBA")
