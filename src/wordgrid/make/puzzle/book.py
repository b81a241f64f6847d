"""A book: a puzzle for each theme, all of one size."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import count, islice, takewhile
from typing import TYPE_CHECKING

from wordgrid.lexicon import checked_entries
from wordgrid.make.puzzle.making import GridOptions, Maker, PuzzleOrder
from wordgrid.make.puzzle.result import Puzzle
from wordgrid.make.puzzle.sizing import given, has_room, smallest_side
from wordgrid.make.puzzle.themed import GivenThemes, checked_themes, for_each, labelled, order_for
from wordgrid.make.shapes import Shape
from wordgrid.model.sizes import Size
from wordgrid.reading.themes import Theme
from wordgrid.render.marks import Page
from wordgrid.render.paper import book as paper
from wordgrid.render.paper.cover import Cover
from wordgrid.render.paper.sheet import Binding
from wordgrid.system.calls import fields_of, spelled_out
from wordgrid.system.chance import chosen_seed
from wordgrid.system.errors import InputError, needing_extra, quote
from wordgrid.system.files import FilePath, blaming, read_file
from wordgrid.system.limits import MAX_MADE_SIDE, MAX_PICTURE_BYTES

if TYPE_CHECKING:
    from wordgrid.jobs import replies

_SIZES_TRIED = 4


@dataclass(frozen=True)
class BookOrder(GridOptions):
    themes: GivenThemes = ()
    size: Size | None = None
    _: KW_ONLY
    binding: Binding = field(default_factory=Binding)
    """The grids are made to fill its pages."""
    progress: Callable[[int], object] | None = None
    """It is told how many themes have been tried."""


@dataclass(frozen=True)
class Book:
    """A finished book. Its methods take another `binding`, but its grids may not fill that."""

    titles: list[str]
    puzzles: list[Puzzle]
    seed: int
    binding: Binding = field(default_factory=Binding)

    def pages(self, binding: Binding | None = None) -> paper.BookPages:
        titled = list(zip(self.titles, self.puzzles, strict=True))
        return paper.book_pages(titled, binding or self.binding)

    def to_pdf(self, binding: Binding | None = None, font: FilePath | None = None) -> bytes:
        """The book's pages as a PDF. It needs the extra `pdf`."""
        pages = self.pages(binding)
        return pdf_of(pages.all, pages.title, font)

    def cover_to_pdf(
        self,
        binding: Binding | None = None,
        font: FilePath | None = None,
        picture: FilePath | None = None,
    ) -> bytes:
        """The cover as a PDF, with any `picture` on its front. It needs the extra `pdf`."""
        pages = self.pages(binding)
        with blaming(picture) if picture else nullcontext():
            cover = Cover(pages, read_file(picture, MAX_PICTURE_BYTES) if picture else None)
        return pdf_of([cover.page], pages.title, font)

    @property
    def cautions(self) -> list[str]:
        pairs = zip(self.titles, self.puzzles, strict=True)
        return [f"in {quote(title)}, {made.caution}" for title, made in pairs if made.caution]

    def to_json(self) -> "list[replies.Puzzle]":
        pairs = zip(self.titles, self.puzzles, strict=True)
        return [{"title": title, **made.to_json()} for title, made in pairs]


def pdf_of(pages: list[Page], title: str, font: FilePath | None = None) -> bytes:
    with needing_extra("pdf"):
        from wordgrid.render.paper.pdf import as_pdf

    return as_pdf(pages, title, font)


def make_book(order: BookOrder) -> Book:
    """A puzzle for each of `themes`, or an error that names every theme that fails.

    >>> book({"Pets": ["cat", "dog"], "Sky": ["sun", "moon"]}, seed=1).titles
    ['Pets', 'Sky']
    """
    themes = checked_themes(order.themes)
    first = chosen_seed(order.seed)
    if any(theme.difficulty for theme in themes) and order.directions is None:
        themes = [x._replace(difficulty=x.difficulty or order.difficulty) for x in themes]
    common = PuzzleOrder(size=order.size, **fields_of(GridOptions, order))
    common = replace(common, avoid=checked_entries(order.avoid))
    makers: dict[int, Maker] = {}
    for at, theme in enumerate(themes):
        with suppress(InputError):  # it is raised again below, with every other theme's faults
            makers[at] = Maker(order_for(theme, common))
    # The table may settle a puzzle's size. All the others get the same one.
    free = [(themes[at], own) for at, own in makers.items() if not own.is_sized]

    def make(at: int, theme: Theme) -> Puzzle:
        try:
            maker = makers.get(at) or Maker(order_for(theme, common))
            return labelled(maker.make((first + at) % 2**64), theme)
        finally:
            if order.progress:
                order.progress(at + 1)

    outlines: list[Shape | None] = [*islice(_sizes_for(free, order), _SIZES_TRIED)]
    for outline in outlines or [None]:
        for _, maker in free:
            maker.outline = outline
        try:
            puzzles = for_each(themes, make)
            break
        except InputError:
            is_the_last_size = outline is None or outline == outlines[-1]
            has_a_faulty_theme = len(makers) < len(themes)
            if is_the_last_size or has_a_faulty_theme:
                raise
    return Book([theme.title for theme in themes], puzzles, first, order.binding)


def _sizes_for(themes: list[tuple[Theme, Maker]], order: BookOrder) -> Iterator[Shape]:
    """The shapes that have room for every theme, smallest first. Failing that, the largest."""
    if not themes:
        return
    if order.shape in (None, "rectangle"):
        drafts = [(theme.title, labelled(maker.draft(), theme)) for theme, maker in themes]
        sizes = paper.grids_that_fill(drafts, order.binding)
    else:
        sizes = ((side, side) for side in count(smallest_side(order.shape)))
    outline = None
    is_roomy = False
    for size in takewhile(lambda size: max(size) <= MAX_MADE_SIDE, sizes):
        outline = given(order.shape, size)
        is_roomy = all(has_room(outline, own.contents, own.moves, order.bends) for _, own in themes)
        if is_roomy:
            yield outline
    if outline and not is_roomy:
        yield outline


book = spelled_out("book", BookOrder, make_book)
