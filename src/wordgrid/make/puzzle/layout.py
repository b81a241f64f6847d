"""Words laid on an empty shape. Compiled."""

import numpy as np

from wordgrid.make.puzzle.entries import Entry
from wordgrid.make.puzzle.lines import lines_of
from wordgrid.make.shapes import Shape
from wordgrid.model.board import Path
from wordgrid.model.games import Move
from wordgrid.model.rules import Rules

ZONES = 9  # three by three
EVERY_MOVE = Rules.preset("lines").moves


class Word:
    """An entry, and how it has fared in one layout."""

    def __init__(self, entry: Entry, rank: int, letters: list[int]) -> None:
        self.entry, self.rank, self.letters = entry, rank, letters
        self.cells: tuple[int, ...] = ()  # where it is, or last was
        self.move = 0
        self.troubles = 0
        self.weight = 0  # how hard it is to push out


class Layout:
    """A cell is an index into the shape's cells, and a move is an index into `moves`."""

    def __init__(self, shape: Shape, moves: tuple[Move, ...], entries: list[Entry]) -> None:
        self.shape, self.moves = shape, moves
        self.lines, self.around = lines_of(shape, moves), lines_of(shape, EVERY_MOVE)
        numbers: dict[str, int] = {}
        self.words = []
        for rank, entry in enumerate(entries, 1):
            letters = [numbers.setdefault(tile, len(numbers) + 1) for tile in entry.tiles]
            # If a word of one letter were crossed, it would lie wholly within the other word.
            self.words.append(Word(entry, rank, letters if len(letters) > 1 else [-letters[0]]))
        self.placed: dict[Word, None] = {}  # in the order of their placing
        self.crossings = 0  # how many cells are saved by sharing
        self.uses = np.zeros(len(moves), np.int64)
        # A move and its opposite get the same number, from 1 to 4.
        self.axis = np.array([abs(3 * down + right) for down, right in moves], np.int64)

        size = len(shape.cells)
        self.owners: list[list[Word]] = [[] for _ in range(size)]
        self.tiles: list[str | None] = [None] * size
        self.letters = np.zeros(size, np.int64)  # 0 where empty
        self.weights = np.zeros(size, np.int64)
        self.signatures = np.zeros(size, np.int64)  # alike where cells have the same owners
        self.crowding = np.zeros(size + 1, np.int64)  # the letters on and round each cell
        self.along = np.zeros((5, size), np.int64)  # the words on each axis through a cell
        zones = [3 * r // shape.height * 3 + 3 * c // shape.width for r, c in shape.cells]
        self.zone = np.array(zones, np.int64)
        self.zone_sizes = np.bincount(zones, minlength=ZONES).astype(np.int64)
        self.zone_fills = np.zeros(ZONES, np.int64)

    def path_of(self, word: Word) -> Path:
        return tuple([self.shape.cells[cell] for cell in word.cells])

    @property
    def is_balanced(self) -> bool:
        """Whether the words run about equally in all their directions."""
        uses = list(self.uses)
        return bool(max(uses) - min(uses) <= 2 + sum(uses) / len(uses) / 2)

    def put(self, word: Word, cells: tuple[int, ...], move: int) -> None:
        word.cells, word.move, word.weight = cells, move, 1 + word.troubles
        self.placed[word] = None
        self.count(word, 1)
        tiles = word.entry.tiles
        for at, cell in enumerate(cells):
            if self.letters[cell]:
                self.crossings += 1
            else:
                self.zone_fills[self.zone[cell]] += 1
            self.letters[cell], self.tiles[cell] = word.letters[at], tiles[at]
            self.owners[cell].append(word)

    def lift(self, word: Word) -> None:
        del self.placed[word]
        self.count(word, -1)
        for cell in word.cells:
            owners = self.owners[cell]
            owners.remove(word)
            if owners:
                self.crossings -= 1
            else:
                self.zone_fills[self.zone[cell]] -= 1
                self.letters[cell], self.tiles[cell] = 0, None

    def count(self, word: Word, change: int) -> None:
        self.uses[word.move] += change
        for cell in word.cells:
            self.along[self.axis[word.move], cell] += change
            self.weights[cell] += change * word.weight
            self.signatures[cell] += change * word.rank * word.rank
            self.crowding[cell] += change
            for move in range(len(self.around.onward)):
                self.crowding[self.around.onward[move, cell]] += change

    def holds(self, cells: tuple[int, ...]) -> bool:
        """Whether these cells are a stretch of a placed word, read either way."""
        for word in self.owners[cells[0]]:
            at = word.cells.index(cells[0])
            if word.cells[at : at + len(cells)] == cells:
                return True
            if word.cells[at::-1][: len(cells)] == cells:
                return True
        return False
