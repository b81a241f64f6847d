"""A worksheet's words settle its doubtful cells, and cast doubt on those that they contradict."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from wordgrid.lexicon import Lexicon
from wordgrid.model.board import Board, Cell
from wordgrid.model.letters import graphemes, is_letters_or_digits
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import ANY_LETTER
from wordgrid.search.leftovers import near_misses
from wordgrid.search.results import Match, Solution
from wordgrid.search.solving import solve
from wordgrid.vision.cells import SURE, Read

_POSSIBLE = 0.02
_AGREEING = 0.6  # of a word's letters, since unsure cells alone would fit any word
_SHORTEST_TO_SETTLE = 4  # letters; a shorter word may fit by chance
_SHORTEST_TO_CONTRADICT = 6
_JUST_UNSURE = SURE - 0.01
_LIKELY_ONE_OF_THEM = 0.6  # the chance of all of a cell's readings together


class Settler:
    def __init__(
        self,
        reads: dict[Cell, Read],
        shape: tuple[int, int],
        game: str,
        language: str | None,
        candidates: Iterable[str],
    ) -> None:
        self.reads = dict(reads)
        self.shape = shape
        # A list keeps its accents where its grid has none.
        self.rules = replace(Rules.preset(game), language=language, fold_accents=True)
        self.rules = self.rules.suited_to("".join(read.tile for read in reads.values()), "")
        self.settled: dict[Cell, str] = {}
        """The cells that have been settled, each with the word that did it."""
        self._boards = {doubts: self._as_board(doubts) for doubts in (False, True)}
        self._known = {doubts: dict[str, bool]() for doubts in (False, True)}
        self._look_for(set(map(self._spelled, candidates)))

    def hides(self, text: str, doubts: bool = True) -> bool:
        """Whether the grid holds it. With `doubts`, an unsure cell may be another letter."""
        if (word := self._spelled(text)) not in self._known[doubts]:
            self._look_for({word})
        return self._known[doubts][word]

    def _look_for(self, words: Collection[str]) -> None:
        lexicon = Lexicon(filter(is_letters_or_digits, words))
        for doubts, board in self._boards.items():
            found = set(solve(board, lexicon, self.rules).words)
            self._known[doubts] |= {word: word in found for word in words}

    def settle(self, entries: Collection[str]) -> None:
        """Settle the doubtful cells that these entries cross, and doubt any that they belie."""
        words = {self._spelled(entry): entry for entry in entries}
        plain = self._solved(words, doubts=False)
        lacking = words.keys() - set(plain.words)
        for match in *plain.matches, *self._solved(lacking, doubts=True).matches:
            if len(match.word) >= _SHORTEST_TO_SETTLE:
                self._settle_on(match, words[match.word])
        self._doubt_near_misses(words)

    def _doubt_near_misses(self, words: Collection[str]) -> None:
        """Where a long word is all but there, the cell that differs may have been misread."""
        solution = self._solved(words, doubts=False)
        if not self.rules.straight:
            return
        lacking = set(words) - set(solution.words)
        long = sorted(word for word in lacking if len(word) >= _SHORTEST_TO_CONTRADICT)
        confirmed = {cell for match in solution.matches for cell in match.path}
        for word, near in near_misses(solution, long).items():
            for cell, letter in zip(near.path, graphemes(word), strict=False):
                read = self.reads[cell]
                if self.rules.spell(read.tile) != letter and cell not in confirmed:
                    self.reads[cell] = Read({read.tile: min(read.chance, _JUST_UNSURE)})

    def _settle_on(self, match: Match, entry: str) -> None:
        letters = graphemes(match.word)
        if len(letters) != len(match.path):
            return
        along = list(zip(match.path, letters, strict=True))
        agreeing = sum(self.rules.spell(self.reads[cell].tile) == letter for cell, letter in along)
        if agreeing < _AGREEING * len(along):
            return
        for cell, letter in along:
            chances = self.reads[cell].chances
            fitting = [
                tile
                for tile, chance in chances.items()
                if chance > _POSSIBLE and self.rules.spell(tile) == letter
            ]
            # A list that lacks an accent says nothing of whether the grid has it.
            spelled = {letter, *self.rules.writing.fold(entry)}
            is_plain = len(fitting) < 2 and spelled.issuperset(fitting)
            if self.reads[cell].chance < SURE and is_plain:
                self.reads[cell] = Read({fitting[0] if fitting else letter: 1})
                self.settled[cell] = entry

    def _spelled(self, text: str) -> str:
        return replace(self.rules, straight=True).spell(text)

    def _solved(self, words: Iterable[str], doubts: bool) -> Solution:
        lexicon = Lexicon(filter(is_letters_or_digits, words))
        return solve(self._as_board(doubts), lexicon, self.rules)

    def _as_board(self, doubts: bool) -> Board:
        rows, columns = map(range, self.shape)
        return Board([[self._tile((r, c), doubts) for c in columns] for r in rows])

    def _tile(self, cell: Cell, doubts: bool) -> str | None:
        """The cell as a tile. With `doubts`, an unsure one is an either/or tile or a wildcard."""
        if (read := self.reads.get(cell)) is None:
            return None
        if not doubts or read.chance >= SURE:
            return read.tile
        possible = [tile for tile, chance in read.chances.items() if chance > _POSSIBLE]
        is_one_of_them = sum(read.chances.values()) > _LIKELY_ONE_OF_THEM
        are_two_letters = len(possible) == 2 and all(map(str.isalpha, possible))
        return "|".join(possible) if is_one_of_them and are_two_letters else ANY_LETTER
