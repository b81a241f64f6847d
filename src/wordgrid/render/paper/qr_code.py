"""A link as a QR code."""

from itertools import groupby

from wordgrid.render.marks import Line
from wordgrid.system.errors import InputError

_MODULE = 1.45  # points, or half a millimetre; a phone reads that from an ordinary printer's page
_LONGEST_LINK = 1_700  # bytes, at which the code is a third as wide as the page
_OVERLAP = 0.1  # points, so that no seam shows between two rows


class QrCode:
    def __init__(self, link: str) -> None:
        import segno

        if len(link.encode()) > _LONGEST_LINK:
            raise InputError("this puzzle is too large for a QR code. Use fewer words, or no clues")
        self._rows = segno.make_qr(link, error="L").matrix
        self.side = _MODULE * len(self._rows)

    def at(self, left: float, top: float) -> list[Line]:
        """One stroke for each run of dark squares."""
        marks = []
        for number, row in enumerate(self._rows):
            x, y = left, top + _MODULE * (number + 0.5)
            for is_dark, run in groupby(row):
                start, x = x, x + _MODULE * len(list(run))
                if is_dark:
                    marks.append(Line([(start, y), (x, y)], _MODULE + _OVERLAP))
        return marks
