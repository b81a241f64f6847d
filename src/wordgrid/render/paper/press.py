"""What Amazon KDP publishes as its rules for a paperback in black ink. Lengths are in points."""

import re
from typing import NamedTuple

from wordgrid.system.errors import InputError, quote

INCH = 72
FEWEST_PAGES = 24
SMALLEST_TYPE, SMALLEST_LARGE_PRINT = 7, 16
BLEED = 0.125 * INCH
BARCODE, BARCODE_MARGIN = (2 * INCH, 1.2 * INCH), 0.25 * INCH
FEWEST_PAGES_FOR_SPINE_TEXT, SPINE_MARGIN = 79, 0.0625 * INCH
PAGE_THICKNESS = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}

_NAMED_TRIMS = {"a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612.0, 792.0)}
_SMALLEST_TRIM, _LARGEST_TRIM = (4, 6), (8.5, 11.69)  # inches
_TRIM = re.compile(r'(\d+(?:\.\d+)?)(?:in|")?[x×](\d+(?:\.\d+)?)(?:in|")?')
_GUTTERS = {150: 0.375, 300: 0.5, 500: 0.625, 700: 0.75}  # inches, up to so many pages
_WIDEST_GUTTER = 0.875


class Trim(NamedTuple):
    """The size of a page."""

    width: float
    height: float

    @staticmethod
    def parse(text: str) -> "Trim":
        """Read a width and a height in inches, or the name of a size.

        >>> Trim.parse("5.5 × 8.5")
        Trim(width=396.0, height=612.0)
        """
        plain = "".join(str(text)[:40].lower().replace(",", ".").split())
        if plain in _NAMED_TRIMS:
            return Trim(*_NAMED_TRIMS[plain])
        found = _TRIM.fullmatch(plain)
        sides = list(map(float, found.groups())) if found else [0, 0]
        bounded = zip(_SMALLEST_TRIM, sides, _LARGEST_TRIM, strict=True)
        if not all(least <= side <= most for least, side, most in bounded):
            raise InputError(
                "the trim is a width and a height in inches, from 4x6 to 8.5x11.69, or "
                f"{', '.join(_NAMED_TRIMS)}; not {quote(text)}"
            )
        return Trim(INCH * sides[0], INCH * sides[1])

    def most_pages(self, paper: str) -> int:
        """A size that KDP does not list is held to the limit of the next wider one that it does."""
        width, height = (round(side / INCH, 2) for side in self)
        if width > 8.27:
            white, cream = 590, 550
        elif width > 8 and height > 8.25:
            white, cream = 780, 730
        elif width > 8:
            white, cream = 800, 750
        else:
            white, cream = 828, 776
        return cream if paper == "cream" else white


def least_gutter(pages: int) -> float:
    for most_pages, inches in _GUTTERS.items():
        if pages <= most_pages:
            return INCH * inches
    return INCH * _WIDEST_GUTTER
