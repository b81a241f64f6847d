"""Pages as a PDF, with its fonts embedded. It needs the extra `pdf`."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from fpdf import FPDF

from wordgrid.model.letters import JOINERS
from wordgrid.render.marks import Image, Line, Page, Shade, Text
from wordgrid.render.paper.fonts import Font, as_file, fonts_for, is_seen
from wordgrid.system.clock import keep_time
from wordgrid.system.files import FilePath

# They warn of each table that is left out of a font's subset, which nobody can act on.
logging.getLogger("fontTools").setLevel(logging.ERROR)
_THICK = 3  # points; a thicker line would show the shape of its corners
_TRIAL_SIZE = 10  # points, at which text is measured
_CELL_BASELINE = 0.8  # ems, from the top of one of fpdf2's cells
_SHARE_BEFORE_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}
_FIRST_THAT_JOINS = "\u0590"  # scripts before Hebrew neither join nor reorder their letters


def as_pdf(pages: Sequence[Page], title: str, font: FilePath | None = None) -> bytes:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        printer = _Printer(fonts_for(pages, font), Path(folder))
        printer.pdf.set_title(title)
        for page in pages:
            keep_time()
            printer.draw(page)
        return bytes(printer.pdf.output())


class _Printer:
    def __init__(self, fonts: Sequence[Font], folder: Path) -> None:
        self.pdf = pdf = FPDF(unit="pt")
        pdf.set_auto_page_break(False)
        pdf.c_margin = 0
        pdf.alias_nb_pages("")  # or {nb} in a title would be a count of pages
        pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # the same seed, the same bytes
        self.fonts = {f"font{number}": font for number, font in enumerate(fonts)}
        for family, font in self.fonts.items():
            pdf.add_font(family, "", as_file(font.regular, folder))
            if font.bold != font.regular:
                pdf.add_font(family, "B", as_file(font.bold, folder))
        pdf.set_fallback_fonts(list(self.fonts), exact_match=False)
        self.measured = cache(self._measured)
        self._pen: object = None  # setting it again for each letter would double the time

    def draw(self, page: Page) -> None:
        self.pdf.add_page(format=(page.width, page.height))
        with self.pdf.local_context(stroke_cap_style="butt"):  # as in an SVG
            self._pen = None
            self._draw_marks(page)

    def _draw_marks(self, page: Page) -> None:
        pdf = self.pdf
        for mark in page.marks:
            if isinstance(mark, Text):
                self._write(mark, page.indent)
                continue
            if isinstance(mark, Image):
                pdf.image(BytesIO(mark.jpeg), mark.left, mark.top, mark.width, mark.height)
                continue
            assert isinstance(mark, Shade | Line), "paper has no other marks"
            points = [(x + page.indent, y) for x, y in mark.points]
            if isinstance(mark, Shade):
                pdf.set_fill_color(mark.colour)
                pdf.polygon(points, style="F")
            else:
                pdf.set_draw_color(mark.colour)
                pdf.set_line_width(mark.width)
                pdf.set_dash_pattern(*mark.dashes or ())
                style = {"stroke_cap_style": "round"} if mark.has_round_ends else {}
                if mark.has_round_ends or mark.width > _THICK:
                    style["stroke_join_style"] = "round"
                with pdf.local_context(**style) if style else nullcontext():
                    pdf.polyline(points, polygon=mark.closed)

    def _measured(self, text: str, bold: bool) -> tuple[str, str, str, bool, float]:
        """The text to draw, its family and style, whether it needs shaping, and its ems."""
        seen = "".join(filter(is_seen, text))
        whole = [family for family, font in self.fonts.items() if font.has(seen)]
        family = next(iter(whole or self.fonts))
        has_bold = self.fonts[family].bold != self.fonts[family].regular
        style = "B" if bold and has_bold else ""
        shaped = not whole or any(c >= _FIRST_THAT_JOINS and c.isalpha() for c in text)
        kept = "".join(c for c in text if is_seen(c) or (shaped and c in JOINERS))
        self.pdf.set_font(family, style, _TRIAL_SIZE)
        self.pdf.set_text_shaping(shaped)
        self.pdf.set_stretching(100)
        self._pen = None
        return kept, family, style, shaped, self.pdf.get_string_width(kept) / _TRIAL_SIZE

    def _write(self, mark: Text, indent: float) -> None:
        pdf = self.pdf
        text, family, style, shaped, ems = self.measured(mark.text, mark.bold)
        # The layout only estimated its width. Wider type is narrowed, since none may be smaller.
        size = mark.size
        narrowing = min(1, mark.room / (ems * size)) if ems else 1
        before = _SHARE_BEFORE_ANCHOR[mark.anchor] * ems * size * narrowing
        pen = family, style, size, mark.colour, shaped, narrowing
        if pen != self._pen:
            pdf.set_font(family, style, size)
            pdf.set_text_color(mark.colour)
            pdf.set_text_shaping(shaped)
            pdf.set_stretching(100 * narrowing)
            self._pen = pen
        x = indent + mark.x
        with pdf.rotation(-mark.turn, x, mark.baseline) if mark.turn else nullcontext():
            if shaped:
                pdf.set_xy(x - before, mark.baseline - _CELL_BASELINE * size)
                pdf.cell(text=text)
            else:
                pdf.text(x - before, mark.baseline, text)
