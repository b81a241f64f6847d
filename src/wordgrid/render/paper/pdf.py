"""Pages as a PDF, with its fonts embedded. It needs the extra `pdf`."""

import logging
from collections.abc import Sequence
from contextlib import nullcontext
from datetime import UTC, datetime
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fpdf import FPDF

from wordgrid.model.letters import JOINERS
from wordgrid.render.marks import BLACK, Image, Letters, Line, Page, Shade, Stamp, Text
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
        printer.set_title(title)
        for page in pages:
            keep_time()
            printer.draw(page)
        return bytes(printer.output())


class _Setting(NamedTuple):
    """How a text is to be set."""

    text: str
    family: str
    style: str
    is_shaped: bool
    ems: float


class _Printer(FPDF):
    """fpdf2 embeds the fonts, shapes the text and writes the file.

    Outlines and grids go straight into a page's content, since a call of its own for each point
    and each letter would take five times as long.
    """

    def __init__(self, fonts: Sequence[Font], folder: Path) -> None:
        super().__init__(unit="pt")
        self.set_auto_page_break(False)
        self.c_margin = 0
        self.alias_nb_pages("")  # or {nb} in a title would be a count of pages
        self.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # the same seed, the same bytes
        self.families = {f"font{number}": font for number, font in enumerate(fonts)}
        for family, font in self.families.items():
            self.add_font(family, "", as_file(font.regular, folder))
            if font.bold != font.regular:
                self.add_font(family, "B", as_file(font.bold, folder))
        self.set_fallback_fonts(list(self.families), exact_match=False)
        self.setting_of = lru_cache(maxsize=4096)(self._setting_of)
        self.content_of = cache(lambda pattern: "".join(map(_content_of, pattern.marks)))
        self._pen: object = None  # setting it again for each text would double the time

    def draw(self, page: Page) -> None:
        self.add_page(format=(page.width, page.height))
        self._pen = None
        for mark in page.marks:
            if isinstance(mark, Text):
                self._write(mark, page.indent)
            elif isinstance(mark, Letters):
                self._write_letters(mark, page.indent)
            elif isinstance(mark, Image):
                self.image(BytesIO(mark.jpeg), mark.left, mark.top, mark.width, mark.height)
            elif isinstance(mark, Stamp):
                self._paint(self.content_of(mark.pattern), page.indent + mark.x, mark.y)
            else:
                assert isinstance(mark, Shade | Line), "paper has no other marks"
                self._paint(_content_of(mark), page.indent, 0)

    def _paint(self, content: str, x: float, y: float) -> None:
        """With its origin at this point, and its y going down."""
        self._out(f"q 1 0 0 -1 {x:.2f} {self.h - y:.2f} cm {content}Q")

    def _setting_of(self, text: str, bold: bool) -> _Setting:
        seen = "".join(filter(is_seen, text))
        whole = [family for family, font in self.families.items() if font.has(seen)]
        family = next(iter(whole or self.families))
        has_bold = self.families[family].bold != self.families[family].regular
        style = "B" if bold and has_bold else ""
        if whole and not any(c >= _FIRST_THAT_JOINS and c.isalpha() for c in text):
            _, ems = self.fonts[family + style].get_text_width(seen, 1, None)
            return _Setting(seen, family, style, False, ems)
        kept = "".join(c for c in text if is_seen(c) or c in JOINERS)
        self._take_pen(_Setting(kept, family, style, True, 0), _TRIAL_SIZE, BLACK, 1)
        return _Setting(kept, family, style, True, self.get_string_width(kept) / _TRIAL_SIZE)

    def _take_pen(self, setting: _Setting, size: float, colour: str, narrowing: float) -> None:
        pen = setting.family, setting.style, setting.is_shaped, size, colour, narrowing
        if pen != self._pen:
            self.set_font(setting.family, setting.style, size)
            self.set_text_color(colour)
            self.set_text_shaping(setting.is_shaped)
            self.set_stretching(100 * narrowing)
            self._pen = pen

    def _write(self, mark: Text, indent: float) -> None:
        setting = self.setting_of(mark.text, mark.bold)
        # The layout only estimated its width. Wider type is narrowed, since none may be smaller.
        width = setting.ems * mark.size
        narrowing = min(1, mark.room / width) if width else 1
        before = _SHARE_BEFORE_ANCHOR[mark.anchor] * width * narrowing
        self._take_pen(setting, mark.size, mark.colour, narrowing)
        x = indent + mark.x
        with self.rotation(-mark.turn, x, mark.baseline) if mark.turn else nullcontext():
            if setting.is_shaped:
                self.set_xy(x - before, mark.baseline - _CELL_BASELINE * mark.size)
                self.cell(text=setting.text)
            else:
                self.text(x - before, mark.baseline, setting.text)

    def _write_letters(self, letters: Letters, indent: float) -> None:
        first, pitch = letters.first, letters.pitch
        settings = {text: self.setting_of(text, first.bold) for text in sorted(letters.distinct)}
        if len({each.family for each in settings.values()}) != 1 or any(
            each.is_shaped for each in settings.values()
        ):
            for mark in letters.plain():
                self._write(mark, indent)
            return
        any_one = next(iter(settings.values()))
        self._take_pen(any_one, first.size, first.colour, 1)
        self.text(0, 0, "")  # which puts the font on the page
        font = self.fonts[any_one.family + any_one.style]
        # Each letter has a gap on both sides, in thousandths of an em, which fills its cell.
        cell = 1000 * pitch / first.size
        shown: dict[str | None, str] = {None: f"{-cell:.1f} "}
        for text, setting in settings.items():
            spare = cell - 1000 * setting.ems
            letter = font.encode_text(setting.text).removesuffix(" Tj")
            shown[text] = f"{-round(spare / 2)}{letter}{round(spare / 2) - spare:.1f} "
        left = indent + first.x - pitch / 2
        rows = [
            f"BT {left:.2f} {self.h - first.baseline - r * pitch:.2f} Td "
            f"[{''.join(map(shown.__getitem__, row))}] TJ ET "
            for r, row in enumerate(letters.rows)
        ]
        self._out(f"q {_levels(first.colour)} rg {''.join(rows)}Q")


def _content_of(mark: Line | Shade) -> str:
    """In PDF's own operators."""
    (x, y), *others = mark.points
    path = f"{x:.1f} {y:.1f} m " + "".join([f"{x:.1f} {y:.1f} l " for x, y in others])
    if isinstance(mark, Shade):
        return f"{_levels(mark.colour)} rg {path}f "
    has_round_corners = mark.has_round_ends or mark.width > _THICK
    dashes = " ".join(f"{each:.2f}" for each in mark.dashes or ())
    pen = f"{mark.width:.2f} w {mark.has_round_ends:d} J {has_round_corners:d} j [{dashes}] 0 d"
    return f"{_levels(mark.colour)} RG {pen} {path}{'h S' if mark.closed else 'S'} "


@cache
def _levels(colour: str) -> str:
    return " ".join(f"{level / 255:.4g}" for level in bytes.fromhex(colour[1:]))
