"""What is printed, and the choices of how."""

import csv
import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING

from wordgrid.model.languages import as_language
from wordgrid.render.paper.drawings import are_installed
from wordgrid.render.paper.press import PAGE_THICKNESS, Trim
from wordgrid.render.paper.typesetting import clean
from wordgrid.system.addresses import check_address
from wordgrid.system.errors import InputError, blaming_field, quote
from wordgrid.system.files import refuse_too_many_bytes
from wordgrid.system.limits import MAX_FRONT_BYTES
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
KEYS_PER_PAGE = 1, 2, 4, 6
MAX_TITLE = 100
_MAX_LABEL = 24
_MAX_COPYRIGHT = 2_000
_MAX_BLURB = 1_000
COLOURS = {
    "black": "#1d1d22",
    "blue": "#12355b",
    "brown": "#5b3a22",
    "green": "#0f5348",
    "orange": "#b8480f",
    "pink": "#f7c6d4",
    "purple": "#3b2a6b",
    "red": "#9b1c24",
    "teal": "#0b6472",
    "yellow": "#ffd45e",
}


def split_labels(text: str) -> tuple[str, ...] | None:
    plain = " ".join(text[:1000].split()).translate(str.maketrans("“”", '""'))
    return tuple(next(csv.reader([plain], skipinitialspace=True))) or None


@dataclass(frozen=True, kw_only=True)
class Looks:
    """How a grid and its words look, on a sheet or in a book."""

    large_print: bool = option(False, "Larger words, and larger letters.", label="Large print")
    lower_case: bool = option(False, "Print the grid in small letters.", label="Lower case")
    bare_key: bool = option(
        False, "Leave the filler out of the answer key.", label="No filler in the key"
    )
    word_bank: bool = option(False, "With clues, list their answers too.")
    drawing: str | None = option(
        None, "An emoji to print as a line drawing, or none.", "EMOJI", usual="the theme's own"
    )

    def drawing_of(self, puzzle: "Puzzle") -> str | None:
        """Without the extra, a theme goes without its own drawing."""
        if self.drawing:
            return None if self.drawing == "none" else self.drawing
        return puzzle.drawing if are_installed() else None

    def shown_tiles(self, puzzle: "Puzzle") -> dict[str, str]:
        """Each tile as it is printed."""
        case = str if self.lower_case else as_language(puzzle.language).capital
        return {tile: case(tile) for tile in puzzle.board.tiles}


@dataclass(frozen=True)
class Sheet(Looks):
    """How a puzzle is printed. The title and the labels are by default in its language."""

    title: str | None = option(
        None, "The heading of the sheet.", "TEXT", usual="the list's own, if it has one"
    )
    paper: str = option(
        "a4", "The size of the page.", choices={"a4": "A4", "letter": "Letter"}, label="Paper"
    )
    _: KW_ONLY
    labels: Sequence[str] | None = option(
        None,
        "In place of the language's own. Put one that holds a comma in quotes.",
        "NAME,DATE,KEY",
        from_text=split_labels,
    )
    url: str | None = option(
        None,
        "Where the app or a FILE.html is published. A QR code then opens the puzzle there.",
        "ADDRESS",
    )

    def __post_init__(self) -> None:
        with blaming_field("paper"):
            if self.paper not in PAPERS:
                raise InputError(f"the paper is {' or '.join(PAPERS)}, not {quote(self.paper)}")
        with blaming_field("labels"):
            _check_labels(self.labels)
        with blaming_field("title"):
            refuse_a_long_title(self.title)
        with blaming_field("url"):
            check_address(self.url)

    def title_of(self, puzzle: "Puzzle") -> str:
        titles = list(filter(None, [self.title, puzzle.title]))
        is_chosen = titles or self.title == ""  # an empty title asks for none
        return clean(": ".join(titles) if is_chosen else as_language(puzzle.language).title)

    def titled_by(self, found: str | None) -> "Sheet":
        """Take the title that was found above the word list, unless the sheet has its own."""
        return replace(self, title=found[:MAX_TITLE]) if found and self.title is None else self


@dataclass(frozen=True, kw_only=True)
class Binding(Looks):
    """How a book is printed."""

    title: str | None = option(None, "Of the book.", "TEXT", usual="the table's own, if it has one")
    subtitle: str | None = option(None, "For the title page and the cover.", "TEXT")
    author: str | None = option(None, "For the title page and the cover.", "TEXT")
    blurb: str | None = option(None, "For the back of the cover.", "TEXT", usual="the subtitle")
    cover_colour: str | None = option(
        None, f"Such as #1c4470, or {', '.join(COLOURS)}.", "COLOUR", usual="one for each title"
    )
    copyright: str | None = option(None, "In place of the usual copyright notice.", "TEXT")
    front: str | None = option(None, "Your introduction and instructions, in Markdown.")
    trim: str = option(
        "6x9", "The size of a page in inches, from 4x6 to 8.5x11.69; or a4, a5 or letter.", "WxH"
    )
    paper: str = option(
        "white", "It decides the spine's width, and the most pages.", choices=tuple(PAGE_THICKNESS)
    )
    keys_per_page: int | None = option(
        None,
        "How many answer keys share a page.",
        usual="as needed",
        choices=KEYS_PER_PAGE,
        label="Keys to a page",
    )

    def __post_init__(self) -> None:
        with blaming_field("trim"):
            Trim.parse(self.trim)
        with blaming_field("paper"):
            if self.paper not in PAGE_THICKNESS:
                raise InputError(f"a book's paper is white or cream, not {quote(self.paper)}")
        with blaming_field("keys_per_page"):
            if self.keys_per_page not in (None, *KEYS_PER_PAGE):
                raise InputError(f"a page has 1, 2, 4 or 6 keys, not {quote(self.keys_per_page)}")
        with blaming_field("copyright"):
            if len(self.copyright or "") > _MAX_COPYRIGHT:
                raise InputError(f"a copyright page has at most {_MAX_COPYRIGHT:,} characters")
        with blaming_field("blurb"):
            if len(self.blurb or "") > _MAX_BLURB:
                raise InputError(f"a blurb has at most {_MAX_BLURB:,} characters")
        with blaming_field("cover_colour"):
            if self.ground and not re.fullmatch("#[0-9a-f]{6}", self.ground):
                named = ", ".join(COLOURS)
                raise InputError(
                    f"a colour is such as #1c4470 or {named}, not {quote(self.ground)}"
                )
        with blaming_field("front"):
            check_front(self.front)
        for name in "title", "subtitle", "author":
            with blaming_field(name):
                refuse_a_long_title(getattr(self, name))

    @property
    def ground(self) -> str | None:
        """The cover's colour, as its code."""
        colour = (self.cover_colour or "").strip().lower()
        return COLOURS.get(colour, colour) or None

    @property
    def page_size(self) -> Trim:
        return Trim.parse(self.trim)

    def titled_by(self, found: str | None) -> "Binding":
        """Take the title that was found above the table, unless the book has its own."""
        return replace(self, title=found[:MAX_TITLE]) if found and not self.title else self


def _check_labels(labels: Sequence[str] | None) -> None:
    if labels is None:
        return
    if len(labels) != 3 or isinstance(labels, str):
        raise InputError(
            "give three labels, such as Nombre,Fecha,Soluciones. Put one that holds a comma in "
            'quotes, as in "Last, first",Date,Key'
        )
    if max(map(len, labels)) > _MAX_LABEL:
        raise InputError(f"a label has at most {_MAX_LABEL} characters")


def check_front(front: str | None) -> None:
    """Refuse an introduction that cannot be printed, before any puzzle is made."""
    if front:
        from wordgrid.render.paper.markdown import chapters_of

        refuse_too_many_bytes(len(front), MAX_FRONT_BYTES)
        chapters_of(front)


def refuse_a_long_title(title: str | None) -> None:
    if title and len(title) > MAX_TITLE:
        raise InputError(f"{quote(title)} is past the limit of {MAX_TITLE} characters for a title")
