"""What a search returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.model.board import Board, Cell
from wordgrid.model.letters import count_letters
from wordgrid.model.rows import Row
from wordgrid.model.rules import Rules

if TYPE_CHECKING:
    from wordgrid.jobs import replies


class Match(NamedTuple):
    """A word, a path that spells it, and its points."""

    word: str
    path: tuple[Cell, ...]
    points: int

    def to_json(self) -> "replies.Match":
        return {"word": self.word, "points": self.points, "path": list(map(list, self.path))}


@dataclass(frozen=True, repr=False)
class Solution:
    """Every word on a board. `board` shows the tiles as they were played, so `q` may be `qu`."""

    board: Board
    rules: Rules
    matches: list[Match]

    @cached_property
    def words(self) -> list[str]:
        return [match.word for match in self.matches]

    @cached_property
    def score(self) -> int:
        return sum(match.points for match in self.matches)

    @property
    def longest(self) -> str:
        """Of the longest words, the first in sorted order. Empty if there are none."""
        return max(self.words, key=count_letters, default="")

    def by_length(self) -> dict[int, list[Match]]:
        """The matches grouped by their number of letters, longest first."""
        groups: dict[int, list[Match]] = {}
        for match in self.matches:
            groups.setdefault(count_letters(match.word), []).append(match)
        return dict(sorted(groups.items(), reverse=True))

    def to_json(self) -> "replies.Solution":
        return {
            "board": [list(row) for row in self.board.rows],
            "rules": self.rules.name,
            "score": self.score,
            "words": [match.to_json() for match in self.matches],
        }

    def __repr__(self) -> str:
        return f"<Solution: {len(self.matches):,} words, {self.score:,} points>"


class ReadBoard(NamedTuple):
    """One of many boards, which was not in a plain form."""

    rows: Sequence[Row]
    note: str = ""
    solution: "Solution | None" = None
    """If it brought its own words or rules, it has been solved by those."""
