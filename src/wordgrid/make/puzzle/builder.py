"""Making one grid: place the words, fill the rest, and mend whatever the solver objects to."""

from collections import Counter, defaultdict, deque
from typing import NamedTuple

from wordgrid.make.puzzle.entries import Contents
from wordgrid.make.puzzle.filler import own_letters
from wordgrid.make.puzzle.layout import Word
from wordgrid.make.puzzle.places import Places
from wordgrid.make.puzzle.strays import Cells, Tiles, spelled, strays
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import SearchTimeout, plural, quote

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


class _Stray(NamedTuple):
    word: str


class GridBuilder:
    is_exact = False
    """Whether the message must take every cell that the words leave."""

    def __init__(self, contents: Contents, places: Places) -> None:
        self.contents, self.places, self.layout = contents, places, places.layout
        self.words = self.layout.words
        self.shape, self.chance = self.layout.shape, places.chance
        self.most_placed = 0
        self.reasons: dict[Word, list[str | _Stray]] = defaultdict(list)

    def build(self, moves: int, deadline: Deadline) -> Tiles:
        """The tiles of a finished grid, within `moves` placings of a word."""
        self._require_room()
        try:
            with deadline.enclosing():
                return self._build(moves, deadline)
        except SearchTimeout:
            cause = f": so far, {self.obstacle()}" if self.reasons else ""
            late = f"no puzzle was finished in {deadline.allowed:g} s{cause}"
            raise SearchTimeout(late) from None

    def _require_room(self) -> None:
        longest, cells = self.contents.to_place[0], len(self.shape.cells)
        bends = self.places.bends
        room = cells if bends else self.layout.lines.longest
        if len(longest.tiles) > room:
            where = "the grid has" if bends else "the longest line in its directions has"
            raise Stuck(
                f"{quote(longest.written)} has {len(longest.tiles)} letters, but {where} "
                f"{plural(room, 'cell')}"
            )
        if self.is_exact and cells > self.contents.letters:
            raise misfit(cells - self.contents.letters, "short")

    def _build(self, moves: int, deadline: Deadline) -> Tiles:
        waiting = deque(self.words)
        for _ in range(moves):
            deadline.check()
            word = waiting.popleft()
            pushed_out = self.place(word)
            unplaced = [word] if pushed_out is None else pushed_out
            for other in unplaced:
                self.blame(other, "there is no room for it beside the other words")
                waiting.append(other)
            if not waiting:
                waiting.extend(self.unsettled())
            if waiting:
                self.most_placed = max(self.most_placed, len(self.words) - len(waiting))
                continue
            tiles = self.layout.tiles.copy()
            if found := self.strays(tiles) or self.fill(tiles):
                waiting.extend(self.lift_culprits(found, tiles))
            else:
                return tiles
        raise self.obstacle()

    def place(self, word: Word) -> list[Word] | None:
        return self.places.spread(word)

    def unsettled(self) -> list[Word]:
        """Once every word is placed, take up any that must be placed again, and return them."""
        return []

    def obstacle(self) -> Stuck:
        worst = max(self.words, key=lambda word: word.troubles)
        ((reason, _),) = Counter(map(self._in_words, self.reasons[worst])).most_common(1)
        return Stuck(f"{quote(worst.entry.written)} could not be placed: {reason}")

    def _in_words(self, reason: str | _Stray) -> str:
        if isinstance(reason, str):
            return reason
        for entry in self.contents.to_place:
            if reason.word in (entry.word, "".join(entry.tiles[::-1])):
                return f"wherever it goes, {quote(entry.written)} appears a second time"
        return f"wherever it goes, the grid spells {quote(reason.word)}, which is to be avoided"

    def blame(self, word: Word, reason: str | _Stray) -> None:
        word.troubles += 1
        self.reasons[word].append(reason)

    def strays(self, tiles: Tiles) -> list[Cells]:
        return strays(self.layout, tiles, self.contents.watched, self.places.bends)

    def fill(self, tiles: Tiles) -> list[Cells]:
        """Fill the empty cells, drawing again for those in a stray. Return the strays that last."""
        empty = [cell for cell, tile in enumerate(tiles) if tile is None]
        if self.contents.message:
            empty = self._write_the_message(tiles, empty)
        own = own_letters(self.contents.to_place, self.chance)
        draws = dict.fromkeys(empty, 0)
        due = self.chance.shuffled(empty)
        for _ in range(_FILLING_ROUNDS):
            for cell in due:
                draws[cell] += 1
                from_own = draws[cell] <= _DRAWS_FROM_OWN_LETTERS
                tiles[cell] = next(own) if from_own else self.chance.choice(self.contents.spare)
            if not (found := self.strays(tiles)):
                break
            fillers = [[cell for cell in stray if cell in draws] for stray in found]
            if not all(fillers):  # the message is to blame, so the words must move
                break
            due = list(dict.fromkeys(map(self.chance.choice, fillers)))
        return found

    def _write_the_message(self, tiles: Tiles, empty: list[int]) -> list[int]:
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

    def lift_culprits(self, found: list[Cells], tiles: Tiles) -> list[Word]:
        """Take up one word from each stray, or any word if a stray is all filler."""
        owners = self.layout.owners
        culprits: dict[Word, None] = {}
        for stray in found:
            involved = [word for cell in stray for word in owners[cell]]
            if culprits.keys().isdisjoint(involved):
                culprit = self.chance.choice(involved or self.words)
                culprits[culprit] = None
                self.blame(culprit, _Stray(spelled(stray, tiles)))
        for word in culprits:
            self.layout.lift(word)
        return list(culprits)
