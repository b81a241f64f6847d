"""Where the next run starts: a good board, changed by more than annealing could manage.

Good boards often hold the right cluster of letters in the wrong place, or the wrong way round.
Single steps cannot move it without passing through very poor boards.
"""

from collections.abc import Callable, Sequence

from wordgrid.make.optimize.leaders import Leaders
from wordgrid.make.shapes import Shape
from wordgrid.system.chance import SplitMix64

Tiles = list[str]

_MELTED_ONCE_IN = 2  # children of a pool that is stuck


def random_board(shape: Shape, letters: list[str], chance: SplitMix64) -> Tiles:
    return [chance.choice(letters) for _ in shape.cells]


class Breeder:
    def __init__(self, pool: Leaders, letters: list[str], chance: SplitMix64) -> None:
        self.pool, self.letters, self.chance = pool, letters, chance
        self.shape = pool.shape

    def child(self, is_stuck: bool) -> tuple[Tiles, list[int]]:
        """A board to start from, and the cells that its run is to leave alone."""
        if not self.pool.ranked:
            return random_board(self.shape, self.letters, self.chance), []
        # Melting frees a pool that is stuck, but slows one that is still improving.
        if is_stuck and not self.chance.below(_MELTED_ONCE_IN):
            return self._melted(self._parent())
        # A change that is listed twice is chosen twice as often.
        changes: Sequence[Callable[[Tiles], Tiles]] = (
            self._shifted,
            self._block_turned,
            self._block_turned,
            self._spliced_with_a_parent,
            self._spliced_with_a_parent,
            self._spliced_with_a_random_board,
        )
        return self.chance.choice(changes)(self._parent()), []

    def _melted(self, tiles: Tiles) -> tuple[Tiles, list[int]]:
        """The rows or columns along one side start afresh, and get all of the run's steps."""
        band = self._band()
        fresh = random_board(self.shape, self.letters, self.chance)
        rest = [at for at in range(len(tiles)) if at not in band]
        return [fresh[at] if at in band else tile for at, tile in enumerate(tiles)], rest

    def _parent(self) -> Tiles:
        _, tiles = self.chance.choice(self.pool.ranked)
        return [tiles[at] for at in self.chance.choice(self.pool.symmetries)]

    def _shifted(self, tiles: Tiles) -> Tiles:
        """The whole board moves by up to one cell each way, wrapping round."""
        down, right = self.chance.below(3) - 1, self.chance.below(3) - 1
        rows = [(row + down) % self.shape.height for row in range(self.shape.height)]
        columns = [(column + right) % self.shape.width for column in range(self.shape.width)]
        return self._moved(tiles, lambda row, column: (rows[row], columns[column]))

    def _block_turned(self, tiles: Tiles) -> Tiles:
        """A block in a corner is mirrored, or given half a turn."""
        rows = self._edge(self.shape.height, self.shape.height)
        columns = self._edge(self.shape.width, self.shape.width)
        down, right = self.chance.choice([(1, -1), (-1, 1), (-1, -1)])

        def source(row: int, column: int) -> tuple[int, int]:
            if row not in rows or column not in columns:
                return row, column
            return rows[::down][row - rows.start], columns[::right][column - columns.start]

        return self._moved(tiles, source)

    def _spliced_with_a_parent(self, tiles: Tiles) -> Tiles:
        return self._spliced(tiles, self._parent())

    def _spliced_with_a_random_board(self, tiles: Tiles) -> Tiles:
        return self._spliced(tiles, random_board(self.shape, self.letters, self.chance))

    def _spliced(self, tiles: Tiles, other: Tiles) -> Tiles:
        """The rows or columns along one side come from `other`."""
        band = self._band()
        return [other[at] if at in band else tile for at, tile in enumerate(tiles)]

    def _band(self) -> set[int]:
        """The cells of a few rows or columns along one side."""
        axis = self.chance.below(2)
        side = (self.shape.height, self.shape.width)[axis]
        lines = self._edge(side, side // 2 + 1)
        return {at for at, cell in enumerate(self.shape.cells) if cell[axis] in lines}

    def _edge(self, side: int, most: int) -> range:
        """Up to `most` lines at one end or the other of `side` lines."""
        count = 1 + self.chance.below(most)
        return range(count) if self.chance.below(2) else range(side - count, side)

    def _moved(self, tiles: Tiles, source: Callable[[int, int], tuple[int, int]]) -> Tiles:
        """Give each cell the tile of its `source`. One whose source is a hole keeps its own."""
        index = self.shape.index
        return [tiles[index.get(source(*cell), at)] for cell, at in index.items()]
