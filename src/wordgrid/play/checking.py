"""Whether one word, or one traced path, counts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from typing import TYPE_CHECKING

from wordgrid.lexicon import Lexicon
from wordgrid.model.board import Board, Path
from wordgrid.model.letters import count_letters, is_letters_or_digits
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import Tile
from wordgrid.search.engines import one_word
from wordgrid.search.engines.grid import grid_of
from wordgrid.search.results import Match
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, quote
from wordgrid.system.limits import MAX_WORD_LETTERS

if TYPE_CHECKING:
    from wordgrid.jobs import replies


class Reason(StrEnum):
    """Why a word does not count. The last two arise only in a round."""

    TOO_SHORT = "too-short"
    NOT_A_WORD = "not-a-word"
    NOT_ON_BOARD = "not-on-board"
    NOT_ADJACENT = "not-adjacent"
    CELL_REUSED = "cell-reused"
    OTHER_LETTERS = "other-letters"
    REPEATED = "repeated"
    SHARED = "shared"


@dataclass(frozen=True)
class Checked:
    """The verdict on a word: true, with a `match`, if it counts, or else false, with a `reason`."""

    match: Match | None = None
    reason: Reason | None = None

    @property
    def ok(self) -> bool:
        return self.reason is None

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> "replies.Checked":
        return {"ok": self.ok, "reason": self.reason, "match": self.match and self.match.to_json()}


@dataclass(frozen=True)
class Referee:
    board: Board
    lexicon: Lexicon
    rules: Rules

    def check(self, entry: str, path: Path | None = None) -> Checked:
        if not isinstance(entry, str):
            raise InputError(f"the word must be a string, not {quote(entry)}")
        word = self.rules.spell(entry)
        grid = grid_of(self.board, self.rules)
        if count_letters(word) < max(1, self.rules.min_length):
            return Checked(reason=Reason.TOO_SHORT)
        if not self._is_listed(word):
            return Checked(reason=Reason.NOT_A_WORD)
        if path is None:
            match = one_word.best_match(grid, word, self.rules, Deadline(None))
            return Checked(match, None if match else Reason.NOT_ON_BOARD)
        if reason := self._fault_in(path, word):
            return Checked(reason=reason)
        return Checked(one_word.match_on(grid, word, path, self.rules))

    def _is_listed(self, word: str) -> bool:
        if len(word) > MAX_WORD_LETTERS or not is_letters_or_digits(word):
            return False
        if self.lexicon.graph.holds(word):
            return True
        # Only straight lines drop a phrase's spaces, and so need more than a look-up.
        has_phrases = self.rules.straight and not self.lexicon.graph.alphabet.isalpha()
        return has_phrases and word in map(self.rules.spell, self.lexicon)

    def _fault_in(self, path: Path, word: str) -> Reason | None:
        board = self.board
        inside = all(0 <= r < board.height and 0 <= c < board.width for r, c in path)
        if not (inside and all(map(board.__getitem__, path))):
            return Reason.NOT_ON_BOARD
        if len(set(path)) < len(path):
            return Reason.CELL_REUSED
        moves = {(r2 - r, c2 - c) for (r, c), (r2, c2) in pairwise(path)}
        if not any(map(moves.issubset, self.rules.courses)):
            return Reason.NOT_ADJACENT
        return None if self._spells(path, word) else Reason.OTHER_LETTERS

    def _spells(self, path: Path, word: str) -> bool:
        # A tile may fit in several ways, so every count of letters spelled so far is followed.
        spelled = {0}
        for cell in path:
            tile = Tile.parse(self.rules.played(self.board[cell] or ""))
            unfinished = spelled - {len(word)}
            spelled = {end for at in unfinished for _, end in tile.fits(word, at)}
        return len(word) in spelled


def as_path(cells: Iterable[Sequence[int]]) -> Path:
    try:
        return tuple((row.__index__(), column.__index__()) for row, column in cells)
    except (AttributeError, TypeError, ValueError):
        raise InputError(f"a path is pairs of a row and a column, not {quote(cells)}") from None
