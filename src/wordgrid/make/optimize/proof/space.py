"""All the boards that a proof covers, as numbers: the tiles, the cells and the points."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from wordgrid.lexicon import Lexicon
from wordgrid.make.optimize.constraints import Constraints
from wordgrid.make.optimize.tiles import single_letters
from wordgrid.model.board import Cell
from wordgrid.model.games import Move
from wordgrid.model.letters import count_letters, graphemes, is_letters_or_digits
from wordgrid.system.errors import InputError, Remedy, quote

MOST_CELLS = 64
_SAMPLED_WORDS = 1500
_MOST_POINTS = 4096  # for a word, in the bounds' own scale


class Space:
    def __init__(self, constraints: Constraints, lexicon: Lexicon) -> None:
        self.shape, self.rules = constraints.shape, constraints.rules
        self.symmetries = constraints.symmetries
        _refuse_other_games(constraints)
        self.words_per_sample = len(lexicon) // _SAMPLED_WORDS + 1
        ranks = range(0, len(lexicon), self.words_per_sample)
        self.sample = list(map(lexicon.graph.word_at, ranks))
        """Words by which to judge the size of a unit."""
        self._number_tiles(constraints, lexicon)
        self._link_cells()
        self._order_cells()
        self._code_points()

    def _number_tiles(self, constraints: Constraints, lexicon: Lexicon) -> None:
        """Give like letters neighbouring numbers, since a range of them has a tight bound."""
        asked = {tile for word in constraints.words for tile in graphemes(word)}
        letters = lexicon.derived(single_letters)
        free = constraints.faces or list({*letters, *asked, *constraints.further})
        words = list(map(graphemes, self.sample))
        counts = Counter(tile for word in words for tile in word)
        vowels = _vowels(words)
        free = sorted(free, key=lambda tile: (tile not in vowels, -counts[tile], tile))
        self._last_vowel = len(vowels.intersection(free)) - 1
        self._weights = [0, *accumulate(counts[tile] + 1 for tile in free)]
        kept = sorted(set(constraints.kept.values()))
        self.tiles = [*free, *kept]
        alphabetical = sorted(map(self.rules.played, free), key=self.rules.writing.sort_key)
        self.tried = sorted(alphabetical, key=len)
        """The tiles that each free cell is tried with."""
        self.ranges = [(0, len(free) - 1)] * len(self.shape.cells)
        for cell, tile in constraints.kept.items():
            number = len(free) + kept.index(tile)
            self.ranges[cell] = number, number

    def weight(self, first: int, last: int) -> int:
        """How much the words use this range of tiles."""
        return self._weights[last + 1] - self._weights[first]

    def middle(self, first: int, last: int) -> int:
        """The last tile of this range's first half."""
        if first <= self._last_vowel < last:
            return self._last_vowel
        whole = self.weight(first, last)
        return min(range(first, last), key=lambda at: abs(whole - 2 * self.weight(first, at)))

    def _reached(self, cell: Cell, moves: Iterable[Move]) -> list[int]:
        """The indices of the cells to which these moves lead."""
        row, column = cell
        targets = ((row + down, column + right) for down, right in moves)
        return [self.shape.index[each] for each in targets if each in self.shape.index]

    def _link_cells(self) -> None:
        self.neighbours: list[list[int]] = []
        """By course and by cell, the mask of the cells to which a path may go on."""
        for course in self.rules.courses:
            onward = [self._reached(cell, course) for cell in self.shape.cells]
            self.neighbours.append([sum(1 << at for at in each) for each in onward])

    def _order_cells(self) -> None:
        """The busiest come first, since to fix one of them lowers the bound most."""
        cells = self.shape.cells
        either_way = {*self.rules.moves, *((-down, -right) for down, right in self.rules.moves)}
        near = [self._reached(cell, either_way) for cell in cells]
        degrees = list(map(len, near))
        along = -1 if self.shape.width > self.shape.height else 1

        def rank(cell: int) -> tuple[int, ...]:
            around = sum(degrees[other] for other in near[cell])
            return -degrees[cell], -around, *cells[cell][::along]

        self.order = sorted(range(len(cells)), key=rank)

    def _code_points(self) -> None:
        """Large points are scaled down and rounded up, which leaves every bound a bound."""
        longest = max(count_letters(self.rules.played(tile)) for tile in self.tiles)
        points = [self.rules.score(length) for length in range(len(self.order) * longest + 1)]
        self.scale = max(points) // _MOST_POINTS + 1
        scaled = list(map(self.scaled, points))
        self.points = sorted(set(scaled))
        self.codes = list(map(self.points.index, scaled))
        """By a word's length, the place of its points in `points`."""

    def scaled(self, points: int) -> int:
        return -(-points // self.scale)


def _refuse_other_games(constraints: Constraints) -> None:
    rules = constraints.rules
    if rules.weighs_tiles:
        raise InputError(
            f"a proof needs a game in which length decides the points, and in {rules.name} the "
            "tiles earn them. The most words can still be proved"
        )
    if len(constraints.shape.cells) > MOST_CELLS:
        raise InputError(f"a proof takes a board of at most {MOST_CELLS} cells")
    for tile in *constraints.kept.values(), *constraints.faces:
        if not is_letters_or_digits(tile):
            raise InputError(f"a proof takes only tiles of plain letters, not {quote(tile)}")
    for tile in constraints.further:
        if not is_letters_or_digits(tile):
            raise InputError(
                f"a proof takes only tiles of plain letters, and the dice of {rules.name} have "
                f"{quote(tile)}",
                remedy=Remedy.DICE,
            )


def _vowels(words: Sequence[Sequence[str]]) -> set[str]:
    """Find the vowels by Sukhotin's method: most of a vowel's neighbours are consonants."""
    pairs = Counter((a, b) for word in words for a, b in pairwise(word) if a != b)
    contacts = Counter[str]()
    for (a, b), count in pairs.items():
        contacts[a] += count
        contacts[b] += count
    vowels: set[str] = set()
    while contacts:
        vowel = max(contacts, key=contacts.__getitem__)
        if contacts[vowel] <= 0:
            break
        vowels.add(vowel)
        del contacts[vowel]
        for other in contacts:
            contacts[other] -= 2 * (pairs[vowel, other] + pairs[other, vowel])
    return vowels
