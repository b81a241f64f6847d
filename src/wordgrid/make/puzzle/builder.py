"""Making one grid: place the words, fill the rest, and mend whatever the solver objects to."""

from collections import Counter, deque

from wordgrid.make.puzzle.entries import Contents, Entry
from wordgrid.make.puzzle.filler import own_letters
from wordgrid.make.puzzle.layout import Layout
from wordgrid.make.puzzle.strays import Stray, strays
from wordgrid.model.board import Board
from wordgrid.system.clock import keep_time
from wordgrid.system.errors import plural, quote

_FILLING_ROUNDS = 150
_DRAWS_FROM_OWN_LETTERS = 6  # for one cell
_MORE_ROOM = "Try a larger size, more directions or other words"


class Stuck(Exception):
    """This size did not work out. The message names the word, and the reason."""

    def __init__(self, reason: str, advice: str = _MORE_ROOM) -> None:
        super().__init__(reason)
        self.advice = advice


def misfit(letters: int, way: str) -> Stuck:
    advice = "Change the message, the words, the size or the shape"
    return Stuck(f"the message is {plural(letters, 'letter')} {way}", advice)


class GridBuilder:
    is_exact = False
    """Whether the message must take every cell that the words leave."""

    def __init__(self, contents: Contents, layout: Layout) -> None:
        self.contents, self.layout = contents, layout
        self.entries = contents.to_place
        self.shape, self.chance = layout.shape, layout.chance
        self.troubles: Counter[Entry] = Counter()
        self.reasons: dict[Entry, Counter[str]] = {entry: Counter() for entry in self.entries}

    def build(self, moves: int) -> Board:
        """A finished board, within `moves` placings of a word."""
        waiting = deque(self.entries)
        for _ in range(moves):
            keep_time()
            entry = waiting.popleft()
            pushed_out = self.place(entry)
            unplaced = [entry] if pushed_out is None else pushed_out
            for other in unplaced:
                self.blame(other, "there is no room for it beside the other words")
                waiting.append(other)
            if not waiting:
                waiting.extend(self.unsettled())
            if waiting:
                continue
            tiles = self.tiles()
            if found := self.strays(tiles) or self.fill(tiles):
                waiting.extend(self.lift_culprits(found))
            else:
                return self.shape.filled(tiles)
        raise self.obstacle()

    def place(self, entry: Entry) -> list[Entry] | None:
        return self.layout.place(entry, self.troubles[entry])

    def unsettled(self) -> list[Entry]:
        """Once every word is placed, take up any that must be placed again, and return them."""
        return []

    def obstacle(self) -> Stuck:
        worst = max(self.entries, key=self.troubles.__getitem__)
        ((reason, _),) = self.reasons[worst].most_common(1)
        return Stuck(f"{quote(worst.written)} could not be placed: {reason}")

    def blame(self, entry: Entry, reason: str) -> None:
        self.troubles[entry] += 1
        self.reasons[entry][reason] += 1

    def tiles(self) -> list[str | None]:
        tiles: list[str | None] = [None] * len(self.shape.cells)
        for entry, cells in self.layout.places.items():
            for cell, tile in zip(cells.tolist(), entry.tiles, strict=True):
                tiles[cell] = tile
        return tiles

    def strays(self, tiles: list[str | None]) -> list[Stray]:
        hidden = map(self.layout.path_of, self.layout.places)
        return strays(self.shape.filled(tiles), self.contents.watched, hidden, self.layout.bends)

    def fill(self, tiles: list[str | None]) -> list[Stray]:
        """Fill the empty cells, drawing again for those in a stray. Return the strays that last."""
        empty = [cell for cell, tile in enumerate(tiles) if tile is None]
        if self.contents.message:
            empty = self._write_the_message(tiles, empty)
        own = own_letters(self.entries, self.chance)
        draws: Counter[int] = Counter()
        due = self.chance.shuffled(empty)
        for _ in range(_FILLING_ROUNDS):
            for cell in due:
                draws[cell] += 1
                from_own = draws[cell] <= _DRAWS_FROM_OWN_LETTERS
                tiles[cell] = next(own) if from_own else self.chance.choice(self.contents.spare)
            if not (found := self.strays(tiles)):
                break
            fillers = [[c for c in self.cells_of(stray) if c in draws] for stray in found]
            if not all(fillers):  # the message is to blame, so the words must move
                break
            due = list(dict.fromkeys(map(self.chance.choice, fillers)))
        return found

    def _write_the_message(self, tiles: list[str | None], empty: list[int]) -> list[int]:
        """Put it on the `empty` cells in reading order, and return those that are left."""
        message = self.contents.message
        if len(empty) < len(message):
            raise misfit(len(message) - len(empty), "over")
        cells = self.shape.cells
        onward = -1 if self.contents.right_to_left else 1
        in_order = sorted(empty, key=lambda at: (cells[at][0], onward * cells[at][1]))
        for cell, letter in zip(in_order, message, strict=False):
            tiles[cell] = letter
        return in_order[len(message) :]

    def lift_culprits(self, found: list[Stray]) -> list[Entry]:
        """Take up one word from each stray, or any word if a stray is all filler."""
        culprits: dict[Entry, None] = {}
        for stray in found:
            involved = [
                entry for cell in self.cells_of(stray) for entry in self.layout.owners(cell)
            ]
            if culprits.keys().isdisjoint(involved):
                culprit = self.chance.choice(involved or self.entries)
                culprits[culprit] = None
                self.blame(culprit, self.objection(stray.word))
        for entry in culprits:
            self.layout.lift(entry)
        return list(culprits)

    def cells_of(self, stray: Stray) -> list[int]:
        return [self.shape.index[cell] for cell in stray.path]

    def objection(self, word: str) -> str:
        for entry in self.entries:
            if word in (entry.word, "".join(entry.tiles[::-1])):
                return f"wherever it goes, {quote(entry.written)} appears a second time"
        return f"wherever it goes, the grid spells {quote(word)}, which is to be avoided"
