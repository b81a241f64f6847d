"""A board laid out for searching: one flat array of tile numbers, with a rim of holes. Compiled.

The rim means that a move is one addition, with no test for the edge of the board.
"""

from itertools import chain

import numpy as np

from wordgrid.board import Board, Cell, Path
from wordgrid.rules import Rules


class Grid:
    """Immutable, so that searches in any number of threads share it."""

    def __init__(self, board: Board, rules: Rules) -> None:
        played = board.map(rules.face)
        # None if no tile changes: a board keeps its grid, and a cycle would delay freeing both.
        self.played = None if played is board else played
        board = played
        self.tiles = ("", *sorted(board.tiles))  # tile 0 is a hole
        self.area = board.height * board.width
        # With an odd stride, a cell's index is odd or even by its colour on a chessboard.
        self.stride = (board.width + 1) | 1
        self.size = (board.height + 2) * self.stride + 1
        self.offsets = tuple([down * self.stride + right for down, right in rules.moves])
        self.directions = len(self.offsets)
        self.step = np.array(self.offsets, np.int64)

        numbers = {tile or None: number for number, tile in enumerate(self.tiles)}
        cells = np.fromiter(map(numbers.get, chain.from_iterable(board.rows)), np.uint32, self.area)
        flat = np.zeros(self.size, np.uint32)
        inside = flat[1:].reshape(-1, self.stride)[1 : board.height + 1, : board.width]
        inside[:] = cells.reshape(board.height, board.width)
        flat.flags.writeable = False
        self.tile = self.tile_array = flat

        self.tile_start = np.cumsum([0, *map(len, self.tiles)], dtype=np.uint32)
        self.tile_letters = np.array([ord(c) for c in "".join(self.tiles)], np.uint32)
        self.letter_counts: dict[str, int] = {}
        for tile, count in zip(self.tiles, np.bincount(cells).tolist(), strict=True):
            for letter in tile:
                self.letter_counts[letter] = self.letter_counts.get(letter, 0) + count

    def cell(self, index: int) -> Cell:
        return (index - 1) // self.stride - 1, (index - 1) % self.stride

    def index(self, cell: Cell) -> int:
        return int((cell[0] + 1) * self.stride + cell[1] + 1)

    def line(self, index: int, step: int, cells: int) -> Path:
        return tuple([self.cell(index + step * at) for at in range(cells)])

    def pieces(self, word: str) -> list[list[tuple[int, int]]]:
        """For each place in `word`, the tiles that spell what comes next, and where each ends."""
        numbers = {tile: number for number, tile in enumerate(self.tiles) if tile}
        sizes = sorted(set(map(len, numbers)))
        return [
            [
                (numbers[word[at : at + size]], at + size)
                for size in sizes
                if at + size <= len(word) and word[at : at + size] in numbers
            ]
            for at in range(len(word))
        ]


def grid_of(board: Board, rules: Rules) -> Grid:
    """The board's grid under `rules`, made once."""
    key = rules.directions, rules.q_is_qu, rules.fold_accents, rules.language
    grid: Grid | None = board._searchable.get(key)
    if grid is None:
        grid = board._searchable[key] = Grid(board, rules)
    return grid
