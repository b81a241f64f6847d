"""A finished puzzle, and the forms in which it leaves."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.model.board import Board, Path
from wordgrid.model.games import Move
from wordgrid.render.marks import Page
from wordgrid.render.paper.sheet import Sheet
from wordgrid.render.paper.worksheet import Worksheet
from wordgrid.system.errors import InputError, listing, needing_extra, quote
from wordgrid.system.files import FilePath

if TYPE_CHECKING:
    from wordgrid.jobs import replies


class Hidden(NamedTuple):
    word: str
    """The letters in the grid."""
    path: Path
    entry: str
    """The word as it was written, and is listed."""


@dataclass(frozen=True)
class Puzzle:
    board: Board
    words: list[Hidden]
    seed: int
    language: str | None = None
    _: KW_ONLY
    message: str | None = None
    secret: Sequence[str] = ()
    """The entries that are not listed."""
    clues: Mapping[str, str] = field(default_factory=dict)
    repeated: Sequence[str] = ()
    """The entries that can also be read within another."""
    rude: Sequence[str] = ()
    """The entries, and the message, that are on a list of rude words. They are hidden as asked."""
    moves: Sequence[Move] = ()
    bends: bool = False
    number: tuple[int, int] | None = field(default=None, compare=False)
    """Which of how many it is, in a class set."""
    title: str | None = field(default=None, compare=False)
    """This and the next three are what its theme said of it."""
    difficulty: str | None = None
    note: str | None = None
    drawing: str | None = None
    has_filler: bool = True
    """Whether some cells are in no word and in no message."""

    def to_json(self) -> "replies.Puzzle":
        words: list[replies.Hidden] = []
        for word, path, entry in self.words:
            words.append({"word": word, "path": path, "entry": entry})
            if entry in self.clues:
                words[-1]["clue"] = self.clues[entry]
            if entry in self.secret:
                words[-1]["secret"] = True
        reply: replies.Puzzle = {"board": self.board.rows, "words": words, "seed": self.seed}
        if self.message:
            reply["message"] = self.message
        if self.message and self.has_filler:
            reply["filler"] = True
        if self.title:
            reply["title"] = self.title
        if self.difficulty:
            reply["difficulty"] = self.difficulty
        if self.note:
            reply["fact"] = self.note
        if self.repeated:
            reply["repeated"] = self.repeated
        if self.rude:
            reply["rude"] = self.rude
        return reply

    @property
    def caution(self) -> str:
        """What to tell its maker before it is printed. It is empty if there is nothing."""
        if not self.rude:
            return ""
        rude = listing(list(map(quote, self.rude)), 20)
        return f"{rude} may be rude, so check before you print"

    def pages(self, sheet: Sheet | None = None) -> list[Page]:
        """The puzzle, any further pages of its words, and last its key."""
        worksheet = Worksheet(self, sheet or Sheet())
        return [*worksheet.to_solve(), worksheet.key()]

    def svg_pages(self, sheet: Sheet | None = None) -> list[str]:
        return [page.svg() for page in self.pages(sheet)]

    def _repr_svg_(self) -> str:
        return self.svg_pages()[0]


def to_pdf(
    puzzles: Puzzle | Iterable[Puzzle], sheet: Sheet | None = None, font: FilePath | None = None
) -> bytes:
    """A PDF of the puzzles and then their keys. It needs the extra `pdf`."""
    with needing_extra("pdf"):
        from wordgrid.render.paper.pdf import as_pdf

    listed = [puzzles] if isinstance(puzzles, Puzzle) else puzzles
    sheets = [Worksheet(puzzle, sheet or Sheet()) for puzzle in listed]
    if not sheets:
        raise InputError("there are no puzzles to print")
    # The keys go last, so that a class set prints as one range of pages.
    pages = [page for each in sheets for page in each.to_solve()]
    pages += [each.key() for each in sheets]
    return as_pdf(pages, sheets[0].title, font)


def svg_files(puzzles: Sequence[Puzzle], sheet: Sheet, stem: str) -> dict[str, str]:
    """Each page by the name of its file, without the suffix."""
    files: dict[str, str] = {}
    for number, made in enumerate(puzzles, 1):
        own = f"{stem}-{number}" if len(puzzles) > 1 else stem
        grid, *lists, key = made.svg_pages(sheet)
        files |= {own: grid, f"{own}-key": key}
        files |= {f"{own}-words-{n}": page for n, page in enumerate(lists, 1)}
    return files
