"""A finished puzzle, and the forms in which it leaves."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.board import Board, Path
from wordgrid.errors import needing_extra
from wordgrid.files import FilePath
from wordgrid.render.sheet import Pages, Sheet

if TYPE_CHECKING:
    from wordgrid import replies


class Hidden(NamedTuple):
    word: str
    """The letters in the grid."""
    path: Path
    entry: str
    """As it was written, and is listed."""


@dataclass(frozen=True)
class Puzzle:
    board: Board
    words: list[Hidden]
    seed: int
    language: str | None = None

    def to_json(self) -> "replies.Puzzle":
        return {
            "board": self.board.rows,
            "words": [{"word": w.word, "path": w.path, "entry": w.entry} for w in self.words],
            "seed": self.seed,
        }

    def svg_pages(self, sheet: Sheet | None = None) -> list[str]:
        """The puzzle, any further pages of its words, and last its key."""
        pages = Pages(self, sheet or Sheet())
        return [page.svg() for page in (*pages.to_solve(), pages.key())]

    def _repr_svg_(self) -> str:
        return self.svg_pages()[0]


def to_pdf(
    puzzles: Puzzle | Iterable[Puzzle], sheet: Sheet | None = None, font: FilePath | None = None
) -> bytes:
    """A PDF of the puzzles and then their keys. It needs the extra `pdf`."""
    with needing_extra("pdf"):
        from wordgrid.render.pdf import puzzles_pdf

    return puzzles_pdf(
        [puzzles] if isinstance(puzzles, Puzzle) else puzzles, sheet or Sheet(), font
    )
