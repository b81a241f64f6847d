"""The jobs of making worksheets and books."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from io import BytesIO
from typing import TYPE_CHECKING, cast
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from wordgrid.jobs.host import Host
from wordgrid.lexicon.word_list import WordList
from wordgrid.make.puzzle.book import Book, BookOrder, make_book, pdf_of
from wordgrid.make.puzzle.builtin_themes import named
from wordgrid.make.puzzle.making import GridOptions, PuzzleOptions, PuzzleOrder, make_set
from wordgrid.make.puzzle.result import Puzzle, svg_files, to_pdf
from wordgrid.make.puzzle.sizing import given
from wordgrid.make.puzzle.themed import ThemedOrder, make_themed
from wordgrid.make.shapes import Shape
from wordgrid.model.options import size_option
from wordgrid.model.sizes import Size
from wordgrid.pages.screen import to_html
from wordgrid.reading import Reading
from wordgrid.reading.themes import Theme, Themes
from wordgrid.render.marks import Page
from wordgrid.render.paper.book import BookPages
from wordgrid.render.paper.cover import Cover
from wordgrid.render.paper.sheet import Binding, Sheet
from wordgrid.render.screen import link_to
from wordgrid.system.calls import fields_of
from wordgrid.system.chance import chosen_seed
from wordgrid.system.errors import blaming_field, plural
from wordgrid.system.files import FilePath
from wordgrid.system.options import option, part

if TYPE_CHECKING:
    from wordgrid.jobs import replies


@dataclass(frozen=True, kw_only=True)
class PrintRequest(GridOptions):
    size: Size | None = size_option("to fit")
    font: FilePath | None = option(
        None, "For a PDF, a font to use before any other.", "FILE", takes=str, only="command"
    )

    theme: Sequence[str] = option(
        (), "A built-in theme, or a group of them. Repeat it for more.", "NAME"
    )

    @blaming_field("theme")
    def builtin_themes(self, seed: int, without: Sequence[str] = ()) -> list[Theme]:
        themes = named(self.theme)
        is_sized = self.size is not None or isinstance(self.shape, Shape)
        with blaming_field("size"):
            grid = given(self.shape, self.size) if themes and is_sized else None
        return [theme.for_a_puzzle(self.difficulty, seed, grid, without) for theme in themes]

    @blaming_field("seed")
    def first_seed(self) -> int:
        return chosen_seed(self.seed)


@dataclass(frozen=True, kw_only=True)
class PuzzleRequest(PuzzleOptions, PrintRequest):
    entries: Reading | Themes
    """One list, or a table with a sheet for each theme."""
    count: int = option(1, "How many different puzzles.", "N")
    sheet: Sheet = part(Sheet)


@dataclass(frozen=True)
class Sheets:
    request: PuzzleRequest
    seed: int
    puzzles: list[Puzzle]
    sheet: Sheet

    @property
    def cautions(self) -> list[str]:
        return list(dict.fromkeys(made.caution for made in self.puzzles if made.caution))

    def to_pdf(self) -> bytes:
        return to_pdf(self.puzzles, self.sheet, self.request.font)

    def to_svgs(self, stem: str) -> dict[str, str]:
        return svg_files(self.puzzles, self.sheet, stem)

    def to_zip(self) -> bytes:
        with ZipFile(packed := BytesIO(), "w") as archive:
            for stem, page in self.to_svgs("sheet").items():
                archive.writestr(ZipInfo(f"{stem}.svg"), page, ZIP_DEFLATED)
        return packed.getvalue()

    def to_html(self) -> bytes:
        return to_html(self.puzzles, self.sheet).encode()

    def to_json(self) -> "replies.Sheets":
        sheets = [made.pages(self.sheet) for made in self.puzzles]
        pages = [page for own in sheets for page in own[:-1]] + [own[-1] for own in sheets]
        reply = cast("replies.Sheets", self.puzzles[0].to_json())
        reply["sheets"] = [made.to_json() for made in self.puzzles]
        reply["cautions"], reply["pages"] = self.cautions, _previews(pages)
        reply["link"] = link_to(self.puzzles[0], self.sheet, address="")
        return reply


def puzzle(request: PuzzleRequest, host: Host) -> Sheets:
    """Word searches to print: one, a class set, or some for each theme of a table."""
    entries, seed = request.entries, request.first_seed()
    # A size that was given is the first suspect if the words will not go in, and then a message.
    with blaming_field("size" if request.size else "message" if request.message else "words"):
        host.report(entries.reading if isinstance(entries, Themes) else entries)
        if isinstance(entries, Themes) or request.theme:
            themes = [*_as_themes(entries), *request.builtin_themes(seed, request.secret)]
            if request.theme and len(themes) == 1 and request.sheet.title is not None:
                themes = [themes[0]._replace(title="")]  # the user's title takes its place
            puzzles = _for_each_theme(themes, replace(request, seed=seed), host)
            return Sheets(request, seed, puzzles, request.sheet)
        puzzles = _class_set(entries, replace(request, seed=seed), host)
        return Sheets(request, seed, puzzles, request.sheet.titled_by(entries.title))


def _as_themes(entries: Reading | Themes) -> list[Theme]:
    if isinstance(entries, Themes):
        return entries
    return [Theme(entries.title or "", list(entries.words or ()), entries.clues or None)]


def _class_set(reading: Reading, request: PuzzleRequest, host: Host) -> list[Puzzle]:
    order = PuzzleOrder(
        WordList("", reading.words or []).entries(),
        request.size,
        clues=reading.clues or None,
        **fields_of(PuzzleOptions, request),
    )
    puzzles = []
    with host.progress(request.count) as report:
        for made in make_set(request.count, order):
            puzzles.append(made)
            report(len(puzzles), plural(len(puzzles), "puzzle"))
    return puzzles


def _for_each_theme(themes: list[Theme], request: PuzzleRequest, host: Host) -> list[Puzzle]:
    with host.progress(request.count * len(themes)) as report:
        order = ThemedOrder(
            themes,
            count=request.count,
            size=request.size,
            progress=lambda done: report(done, plural(done, "puzzle")),
            **fields_of(PuzzleOptions, request),
        )
        return make_themed(order)


@dataclass(frozen=True, kw_only=True)
class BookRequest(PrintRequest):
    themes: Themes
    cover_picture: bytes | None = None
    binding: Binding = part(Binding)

    @property
    def suspect(self) -> str:
        """The field to change if the words will not go in."""
        return "size" if self.size else "words"


@dataclass(frozen=True)
class Bound:
    request: BookRequest
    book: Book

    @cached_property
    def pages(self) -> BookPages:
        has_a_layout = self.book.binding.keys_per_page
        with blaming_field("keys_per_page" if has_a_layout else self.request.suspect):
            return self.book.pages()

    @cached_property
    def cover(self) -> Cover:
        pages = self.pages
        with blaming_field("cover_picture"):
            return Cover(pages, self.request.cover_picture)

    def to_pdf(self) -> bytes:
        return pdf_of(self.pages.all, self.pages.title, self.request.font)

    def cover_to_pdf(self) -> bytes:
        return pdf_of([self.cover.page], self.pages.title, self.request.font)

    def to_json(self) -> "replies.Book":
        pages, cover = self.pages, self.cover
        _require_fonts(pages.all)
        *inside, outside = _previews([*pages.one_of_each_kind, cover.page])
        return {
            "puzzles": self.book.to_json(),
            "summary": pages.summary,
            "title": pages.title,
            "cautions": [*self.book.cautions, *filter(None, [cover.caution])],
            "fault": pages.fault,
            "pages": inside,
            "cover": outside,
        }


def book(request: BookRequest, host: Host) -> Bound:
    """A book with a puzzle for each theme, and its cover."""
    reading, seed = request.themes.reading, request.first_seed()
    themes = [*request.themes, *request.builtin_themes(seed)]
    host.report(reading)
    with host.progress(len(themes)) as report, blaming_field(request.suspect):
        order = BookOrder(
            themes,
            request.size,
            binding=request.binding.titled_by(reading.title),
            progress=lambda done: report(done, plural(done, "puzzle")),
            **fields_of(GridOptions, request),
        )
        made = make_book(replace(order, seed=seed))
    # The table and its ledger are let go, since the pages need the memory.
    return Bound(replace(request, themes=Themes([], Reading())), made)


def _previews(pages: Sequence[Page]) -> list[str]:
    _require_fonts(pages)
    return [page.svg() for page in pages]


def _require_fonts(pages: Sequence[Page]) -> None:
    """A preview must not pass what its PDF would refuse. Without the extra there is no PDF."""
    with suppress(ModuleNotFoundError):
        from wordgrid.render.paper.fonts import fonts_for

        fonts_for(pages)
