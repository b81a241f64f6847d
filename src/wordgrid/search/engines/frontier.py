"""The frontier: scoring small boards with almost no branches for the processor to guess. Compiled.

Depth-first search loses most of its time to mispredicted branches. This search keeps a list of
every live path instead, and advances them all by one move in a straight loop. Each result is
written whether or not it is wanted, and the write position moves on by 0 or 1.

A set of cells is one 64-bit word. Several boards share that word (four of 4×4), and are scored
in one pass: no cell is a neighbour of a cell on another board.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.model.letters import is_letters
from wordgrid.model.rules import Rules
from wordgrid.search.engines.encoder import Played, encode
from wordgrid.search.engines.slots import SlotTable
from wordgrid.system.limits import MAX_TILE_LETTERS

if not cython.compiled:
    from wordgrid.bits import bit, count_bits, lowest_bit
    from wordgrid.search.engines.slots import LENGTH_BITS, RANK_BITS

# Defined in frontier.pxd.
CELLS: int
BOARDS: int
EVERY_CELL: int
UNFIT: int
UNFIT_CODE: int

# A live path: where it is in the graph, the cells it has not used, and its untried moves.
BRANCH = np.dtype([("link", "u8"), ("free", "u8"), ("moves", "u8")])
# A move just made: the slot that it reached, the cells still unused, and the cell it is on.
STEP = np.dtype([("letters", "u8"), ("link", "u8"), ("free", "u8"), ("cell", "u8")])
# Real boards of 64 cells stay well below this. One of a single letter would exceed any number.
CAPACITY = 1 << 16


class Frontier:
    """One thread's scorer. After `learn`: `clear` it, `add` boards while they fit, and `run` it."""

    # Arrays of a fixed size, declared in frontier.pxd. By cell:
    tile: list[int]
    code: list[int]  # of the tile's first letter
    board_bit: list[int]
    neighbours: list[int]
    shape_neighbours: list[int]
    cell_scores: list[int]
    # By board:
    scores: list[int]
    ends: list[int]
    # Sets of cells, by one letter's code and by any set out of 7 codes:
    cells_of: list[int]
    holding: list[list[int]]

    def __init__(self, table: SlotTable, rules: Rules) -> None:
        self.table = table
        self.slots: NDArray[Any] = table.slot_array
        self.worth = np.array(list(map(rules.score, range(1 << LENGTH_BITS))), np.int64)
        self.moves = np.array(rules.moves, np.int64)
        # Each tile's letter codes, ending in 0.
        self.spelling = np.zeros((0, MAX_TILE_LETTERS + 1), np.uint8)
        self.branches: NDArray[Any] = np.empty(2 * CAPACITY, BRANCH)
        self.steps: NDArray[Any] = np.empty(CAPACITY, STEP)
        # The cell on which a word ended, in the high half, and its length and rank in the low.
        self.hits = np.empty(4 * CAPACITY, np.uint64)
        self.chunks = (len(table.codes) + 6) // 7
        self.seen = np.zeros(table.graph.word_count, np.uint8)
        self.tally = np.zeros(0, np.int64)
        """If a caller gives it room, then by each word's rank, the boards that it was on."""
        self.height = self.width = self.hit_count = 0
        self.clear()

    def learn(self, played: Sequence[Played]) -> None:
        """Catch up with an encoder's tiles. One with a letter that no word has is a hole."""
        if len(played) == len(self.spelling):
            return
        tiles = [tile.spelling for tile in played[len(self.spelling) :]]
        graph, codes = self.table.graph, self.table.codes
        faces = encode(tiles, lambda c: codes.get(c, UNFIT_CODE) if c in graph.letter_ids else None)
        starts = faces.first_code[faces.first_face].tolist()
        rows = np.zeros((len(tiles), MAX_TILE_LETTERS + 1), np.uint8)
        for row, tile, start, end in zip(rows, tiles, starts, starts[1:], strict=False):
            spelled = faces.codes[start:end].tolist()
            special = tile and not is_letters(tile)
            if special or UNFIT_CODE in spelled or len(spelled) > MAX_TILE_LETTERS:
                spelled = [UNFIT_CODE]
            row[: len(spelled)] = spelled
        self.spelling = np.concatenate([self.spelling, rows])

    def clear(self) -> None:
        self.boards = self.cells = self.long_tiles = 0

    def add(self, tiles: NDArray[np.uint32], start: int, height: int, width: int) -> bool:
        """Add the board whose tile numbers begin at `tiles[start]`, if it fits."""
        if self.boards == BOARDS or self.cells + height * width > CELLS:
            return False
        if height != self.height or width != self.width:
            self.reshape(height, width)
        long_tiles, letters, codes = 0, height * width, 0
        for at in range(height * width):
            cell, tile = self.cells + at, tiles[start + at]
            self.neighbours[cell] = self.shape_neighbours[at] << self.cells
            self.code[cell] = code = self.spelling[tile, 0]
            codes |= code
            self.tile[cell] = tile
            self.board_bit[cell] = 1 << self.boards
            self.cell_scores[cell] = 0
            extra = 0
            while self.spelling[tile, extra + 1]:
                long_tiles |= bit(cell)
                extra += 1
            letters += extra
        if letters >> LENGTH_BITS or codes & UNFIT_CODE:
            return False
        self.long_tiles |= long_tiles
        self.cells += height * width
        self.ends[self.boards] = self.cells
        self.boards += 1
        return True

    def reshape(self, height: int, width: int) -> None:
        self.height, self.width = height, width
        for row in range(height):
            for column in range(width):
                near = 0
                for move in range(len(self.moves)):
                    to_row, to_column = row + self.moves[move, 0], column + self.moves[move, 1]
                    if 0 <= to_row < height and 0 <= to_column < width:
                        near |= bit(to_row * width + to_column)
                self.shape_neighbours[row * width + column] = near

    def run(self) -> int:
        """Score the boards, and return the steps taken, or UNFIT if they have too many paths."""
        self.index_letters()
        live = 0
        for cell in range(self.cells):
            self.branches[live].link = self.table.root.link
            self.branches[live].free = EVERY_CELL
            self.branches[live].moves = bit(cell)
            live += self.table.root.letters >> self.code[cell] & 1
        steps = self.spread(live, False)
        if steps != UNFIT:
            self.count_hits(self.hits, self.seen, self.worth)
            if len(self.tally):
                self.tally_hits(self.hits, self.seen, self.tally)
        return steps

    def spread(self, live: int, keep_steps: bool) -> int:
        """Follow the first `live` branches to their ends, and return the steps taken, or UNFIT."""
        self.hit_count = steps = 0
        while live:
            first = steps if keep_steps else 0
            steps += live
            if first + live > len(self.steps) or self.hit_count + live > len(self.hits):
                return UNFIT
            if steps > 16 * len(self.steps):
                return UNFIT
            live = self.branch_out(first, live, self.take_moves(first, live))
        return steps

    def put(self, cell: int, tile: int) -> bool:
        """Change one tile of a lone board whose letters are indexed, if the new one fits."""
        code = self.spelling[tile, 0]
        if code == UNFIT_CODE or (self.spelling[tile, 1] and self.most_letters() >> LENGTH_BITS):
            return False
        if code != self.code[cell]:
            self.toggle(cell, self.code[cell])
            self.toggle(cell, code)
        self.tile[cell], self.code[cell] = tile, code
        self.long_tiles = self.long_tiles & ~bit(cell) | bit(cell) * (self.spelling[tile, 1] != 0)
        return True

    def most_letters(self) -> int:
        """That the board could have, with one more long tile."""
        return self.cells + (count_bits(self.long_tiles) + 1) * (self.spelling.shape[1] - 2)

    def toggle(self, cell: int, code: int) -> None:
        """Add `cell` to those that hold `code`, or take it away."""
        if code:
            chunk, place = (code - 1) // 7, (code - 1) % 7
            for at in range(128):
                self.holding[chunk][at] ^= bit(cell) & -(at >> place & 1)

    def index_letters(self) -> None:
        """Fill `holding`: for each 7 codes, a table from any set of them to the cells with one."""
        for code in range(64):
            self.cells_of[code] = 0
        for cell in range(self.cells):
            self.cells_of[self.code[cell]] |= bit(cell)
        for chunk in range(self.chunks):
            for place in range(7):
                size, cells = 1 << place, self.cells_of[7 * chunk + place + 1]
                for at in range(size):
                    self.holding[chunk][size + at] = self.holding[chunk][at] | cells

    def take_moves(self, first: int, live: int) -> int:
        """Make a step of each branch's next move, and return how many branches have more."""
        kept, long_tiles, low = 0, self.long_tiles, 0xFFFFFFFF
        for index in range(live):
            link, free = self.branches[index].link, self.branches[index].free
            moves = self.branches[index].moves
            cell, later = lowest_bit(moves), moves & (moves - 1)
            slot = self.slots[(link >> 32) + self.code[cell]]
            slot.link += link & low
            if (moves ^ later) & long_tiles:
                slot = self.finish_tile(self.tile[cell], slot)
            self.steps[first + index].letters = slot.letters
            self.steps[first + index].link = slot.link
            self.steps[first + index].free = free ^ moves ^ later
            self.steps[first + index].cell = cell
            self.branches[kept].link = link
            self.branches[kept].free = free
            self.branches[kept].moves = later
            kept += later != 0
        return kept

    def branch_out(self, first: int, count: int, live: int) -> int:
        """Note each step that ends a word, and add a branch for each that can go on."""
        hit, low = self.hit_count, 0xFFFFFFFF
        for index in range(first, first + count):
            step = self.steps[index]
            holding = (
                self.holding[0][step.letters >> 1 & 127]
                | self.holding[1][step.letters >> 8 & 127]
                | self.holding[2][step.letters >> 15 & 127]
                | self.holding[3][step.letters >> 22 & 127]
            )
            if step.letters >> 29:
                for chunk in range(4, self.chunks):
                    holding |= self.holding[chunk][step.letters >> (7 * chunk + 1) & 127]
            moves = holding & step.free & self.neighbours[step.cell]
            self.hits[hit] = step.cell << 32 | step.link & low
            hit += step.letters & 1
            self.branches[live].link = step.link
            self.branches[live].free = step.free
            self.branches[live].moves = moves
            live += moves != 0
        self.hit_count = hit
        return live

    def finish_tile(self, tile: int, slot: Any) -> Any:
        """Follow the letters after a tile's first. Where no word goes on so, nothing does."""
        at, low = 1, 0xFFFFFFFF
        while self.spelling[tile, at]:
            if not slot.letters >> self.spelling[tile, at] & 1:
                slot.letters = 0
                break
            carried = slot.link & low
            slot = self.slots[(slot.link >> 32) + self.spelling[tile, at]]
            slot.link += carried
            at += 1
        return slot

    def count_hits(
        self, hits: NDArray[np.uint64], seen: NDArray[np.uint8], worth: NDArray[np.int64]
    ) -> None:
        """Score each word once for each board that it is on.

        The arrays come as arguments since C would reload attributes after each write to `seen`.
        """
        count, rank_mask = self.hit_count, (1 << RANK_BITS) - 1
        for index in range(count):
            cell, rank = hits[index] >> 32, hits[index] & rank_mask
            length = hits[index] >> RANK_BITS & ((1 << LENGTH_BITS) - 1)
            before, board_bit = seen[rank], self.board_bit[cell]
            seen[rank] = before | board_bit
            # Summed by cell, since additions to one total would each wait for the last.
            self.cell_scores[cell] += worth[length] * ((before & board_bit) == 0)
        for index in range(count):
            seen[hits[index] & rank_mask] = 0
        cell = 0
        for board in range(self.boards):
            total = 0
            while cell < self.ends[board]:
                total += self.cell_scores[cell]
                cell += 1
            self.scores[board] = total

    def tally_hits(
        self, hits: NDArray[np.uint64], seen: NDArray[np.uint8], tally: NDArray[np.int64]
    ) -> None:
        rank_mask = (1 << RANK_BITS) - 1
        for index in range(self.hit_count):
            seen[hits[index] & rank_mask] |= self.board_bit[hits[index] >> 32]
        for index in range(self.hit_count):
            rank = hits[index] & rank_mask
            tally[rank] += count_bits(seen[rank])
            seen[rank] = 0
