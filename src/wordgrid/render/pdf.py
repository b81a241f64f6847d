"""Puzzles as a PDF. It needs the extra `pdf`."""

import logging
import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from font_roboto import font_files
from fontTools.ttLib import TTLibError
from fpdf import FPDF

from wordgrid.errors import InputError, Remedy
from wordgrid.files import FilePath, blaming, real_path
from wordgrid.letters import JOINERS
from wordgrid.render.marks import Line, Page, Shade, Text
from wordgrid.render.sheet import PAPERS, Pages, Printable, Sheet

# It warns of each table that it leaves out of a font's subset, which nobody can act on.
logging.getLogger("fontTools.subset").setLevel(logging.ERROR)


def puzzles_pdf(puzzles: Iterable[Printable], sheet: Sheet, font: FilePath | None = None) -> bytes:
    """All the puzzles and then all their keys, so that a class set prints as one range of pages."""
    printer = _Printer(sheet, font)
    laid_out = [Pages(puzzle, sheet, printer.measure) for puzzle in puzzles]
    for each in laid_out[:1]:
        printer.pdf.set_title(sheet.shown_title(each.puzzle))
    for page in [*(p for each in laid_out for p in each.to_solve()), *(e.key() for e in laid_out)]:
        printer.draw(page)
    return bytes(printer.pdf.output())


class _Printer:
    def __init__(self, sheet: Sheet, font: FilePath | None) -> None:
        self.pdf = pdf = FPDF(unit="pt", format=PAPERS[sheet.paper])
        pdf.set_auto_page_break(False)
        pdf.c_margin = 0
        pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # the same seed, the same bytes
        self.own_font = font
        pdf.add_font("built-in", "", font_files["Roboto"])
        pdf.add_font("built-in", "B", font_files["RobotoBold"])
        if font:
            with blaming(font):
                Path(font).stat()  # for the system's word on what is wrong with the name
                try:
                    pdf.add_font("own", "", real_path(font))
                except (TTLibError, ValueError, KeyError):
                    raise InputError("this is not a TrueType or OpenType font") from None
            pdf.set_text_shaping(True)  # for scripts whose letters join or reorder

    def use_font_for(self, text: str, size: float, bold: bool) -> None:
        """The user's font if it has all of `text`, and otherwise ours."""
        fonts = [("own", "")] * bool(self.own_font) + [("built-in", "B" * bold)]
        missing = []
        for family, style in fonts:
            self.pdf.set_font(family, style, size)
            glyphs = getattr(self.pdf.current_font, "cmap", {})
            missing.append(
                next((c for c in text if ord(c) not in glyphs and c not in JOINERS), None)
            )
            if missing[-1] is None:
                return
        letter = str(missing[0])
        raise InputError(
            f"{self.own_font or 'the built-in font'} has no {letter} (U+{ord(letter):04X} "
            f"{unicodedata.name(letter, '')})",
            remedy=Remedy.FONT,
        )

    def measure(self, text: str) -> float:
        self.use_font_for(text, 10, bold=True)
        return self.pdf.get_string_width(text) / 10

    def draw(self, page: Page) -> None:
        pdf = self.pdf
        pdf.add_page()
        for mark in page.marks:
            if isinstance(mark, Text):
                self.use_font_for(mark.text, mark.size, mark.bold)
                pdf.set_text_color(mark.colour)
                share = {"start": 0, "middle": 0.5, "end": 1}[mark.anchor]
                # A cell, unlike `text`, is shaped. Its baseline is 0.8 of its size below its top.
                left = mark.x - share * pdf.get_string_width(mark.text)
                pdf.set_xy(left, mark.baseline - 0.8 * mark.size)
                pdf.cell(text=mark.text or " ")
            elif isinstance(mark, Shade):
                pdf.set_fill_color(mark.colour)
                pdf.polygon(mark.points, style="F")
            elif isinstance(mark, Line):
                pdf.set_line_width(mark.width)
                pdf.polyline(mark.points, polygon=mark.closed)
            else:
                raise AssertionError(f"no sheet has a {type(mark).__name__}")
