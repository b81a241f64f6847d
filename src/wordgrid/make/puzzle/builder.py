"""Making one grid: place the words, fill the rest, and mend whatever the solver objects to."""

from collections import Counter, deque

from wordgrid.board import Board
from wordgrid.clock import Deadline
from wordgrid.errors import quote
from wordgrid.lexicon import Lexicon
from wordgrid.make.puzzle.entries import Entry
from wordgrid.make.puzzle.filler import own_letters, script_letters
from wordgrid.make.puzzle.layout import Layout
from wordgrid.make.puzzle.strays import Stray, strays
from wordgrid.rules import Rules

_FILLING_ROUNDS = 150
_DRAWS_FROM_OWN_LETTERS = 6  # for one cell


class Stuck(Exception):
    """This size did not work out. The message names the word, and the reason."""


class GridBuilder:
    def __init__(
        self,
        entries: list[Entry],
        spelling: Rules,
        watched: Lexicon,
        layout: Layout,
        deadline: Deadline,
    ) -> None:
        self.entries, self.watched, self.layout, self.deadline = entries, watched, layout, deadline
        self.spare = script_letters(entries, spelling)
        self.shape, self.chance = layout.shape, layout.chance
        self.troubles: Counter[Entry] = Counter()
        self.reasons: dict[Entry, Counter[str]] = {entry: Counter() for entry in entries}

    def build(self, moves: int) -> Board:
        """A finished board, within `moves` placings of a word."""
        waiting = deque(self.entries)
        for _ in range(moves):
            self.deadline.check()
            entry = waiting.popleft()
            pushed_out = self.layout.place(entry, self.troubles[entry])
            for other in [entry] if pushed_out is None else pushed_out:
                self.blame(other, "there is no room for it beside the other words")
                waiting.append(other)
            if waiting:
                continue
            tiles = self.tiles()
            if found := self.strays(tiles) or self.fill(tiles):
                waiting.extend(self.lift_culprits(found))
            else:
                return self.shape.filled(tiles)
        raise Stuck(self.obstacle())

    def obstacle(self) -> str:
        worst = max(self.entries, key=self.troubles.__getitem__)
        ((reason, _),) = self.reasons[worst].most_common(1)
        return f"{quote(worst.written)} could not be placed: {reason}"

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
        return strays(
            self.shape.filled(tiles), self.watched, hidden, self.layout.bends, self.deadline
        )

    def fill(self, tiles: list[str | None]) -> list[Stray]:
        """Fill the empty cells, drawing again for those in a stray. Return the strays that last."""
        empty = [cell for cell, tile in enumerate(tiles) if tile is None]
        own = own_letters(self.entries, self.chance)
        draws: Counter[int] = Counter()
        due = self.chance.shuffled(empty)
        for _ in range(_FILLING_ROUNDS):
            for cell in due:
                draws[cell] += 1
                from_own = draws[cell] <= _DRAWS_FROM_OWN_LETTERS
                tiles[cell] = next(own) if from_own else self.chance.choice(self.spare)
            if not (found := self.strays(tiles)):
                break
            fillers = ([c for c in self.cells_of(stray) if c in draws] for stray in found)
            due = list(dict.fromkeys(map(self.chance.choice, fillers)))
        return found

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
