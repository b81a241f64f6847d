"""The page on which a word search is played."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from wordgrid.pages.files import search_phrases, whole_page
from wordgrid.render.paper.sheet import Sheet
from wordgrid.render.screen import token_of
from wordgrid.system.errors import InputError

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle


def to_html(puzzles: "Puzzle | Iterable[Puzzle]", sheet: Sheet | None = None) -> str:
    """One file on which the puzzles can be played, with no engine and no network."""
    listed = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if not listed:
        raise InputError("there are no puzzles to play")
    tokens = [token_of(puzzle, sheet or Sheet()) for puzzle in listed]
    phrases = search_phrases({puzzle.language for puzzle in listed})
    return whole_page("search", {"tokens": tokens, "phrases": phrases})
