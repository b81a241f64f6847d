"""From a picture's bytes to an upright image. This runs in a process of its own."""

from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image

from wordgrid.system.errors import InputError
from wordgrid.system.limits import MAX_PIXELS

LONGEST_SIDE = 2200  # pixels; more would only cost time
_WORTH_REDUCING = 1.2  # times that, which most phones' screenshots are not
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def decode_picture(data: bytes) -> Image.Image:
    """The image in grey, RGB or RGBA, with no metadata, and turned as its camera says."""
    Image.MAX_IMAGE_PIXELS = None  # ours is the lower limit, and says what to do
    formats = ["PNG", "JPEG", "WEBP"]
    if data[4:8] == b"ftyp":  # its library is under the GPL, so no other picture loads it
        from pillow_heif import register_heif_opener

        register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
        formats = ["HEIF"]
    opened = Image.open(BytesIO(data), formats=formats)
    refuse_too_many_pixels(opened.width * opened.height)
    opened.draft(None, (LONGEST_SIDE * 3 // 4,) * 2)
    image = _reduced(opened)
    # Pillow's own exif_transpose writes the metadata again, and fails on any that is odd.
    with suppress(Exception):
        image = image.transpose(_UPRIGHT[opened.getexif()[ExifTags.Base.Orientation]])
    return Image.frombytes(image.mode, image.size, image.tobytes())


def _reduced(image: Image.Image) -> Image.Image:
    image.load()
    if image.mode.startswith("I"):  # 16 bits
        image = image.point(lambda value: value / 257).convert("L")
    elif image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if max(image.size) > _WORTH_REDUCING * LONGEST_SIDE:
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS, reducing_gap=1.5)
    return image


def refuse_too_many_pixels(pixels: int) -> None:
    if pixels > MAX_PIXELS:
        raise InputError(
            f"this picture is past the limit of {MAX_PIXELS:,} pixels. Make it smaller"
        )
