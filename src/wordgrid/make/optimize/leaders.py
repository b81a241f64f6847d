"""The best boards so far, with each one's rotations and reflections counted once."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from wordgrid.make.optimize.constraints import Constraints
from wordgrid.model.board import Board

ScoredTiles = tuple[int, list[str]]
"""A score, and the tiles on a shape's cells."""


class Leader(NamedTuple):
    board: Board
    score: int


class Leaders:
    def __init__(self, constraints: Constraints, size: int) -> None:
        self.shape, self.symmetries = constraints.shape, constraints.symmetries
        self.size = size
        self.ranked: list[ScoredTiles] = []

    def add(self, boards: Iterable[ScoredTiles]) -> None:
        """The order in which boards are added makes no difference to the result."""
        floor = self.floor
        ranked = list(self.ranked)
        for score, tiles in boards:
            if score >= floor:
                first_way_up = min([tiles[at] for at in order] for order in self.symmetries)
                ranked.append((score, first_way_up))
        if len(ranked) > len(self.ranked):
            ranked.sort(key=lambda board: (-board[0], board[1]))
            self.ranked = [board for board, _ in groupby(ranked)][: self.size]

    @property
    def best(self) -> int:
        return self.ranked[0][0] if self.ranked else -1

    @property
    def floor(self) -> int:
        """The score below which a board cannot get in."""
        return self.ranked[-1][0] if len(self.ranked) == self.size else 0

    @property
    def boards(self) -> list[Leader]:
        return [Leader(self.shape.filled(tiles), score) for score, tiles in self.ranked]
