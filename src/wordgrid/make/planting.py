"""Laying given words on a board whose other tiles are yet to be chosen. Compiled."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordgrid.make.dice import BLOCKED, Die, Planted, can_show, is_letter_pool
from wordgrid.make.shapes import Shape
from wordgrid.model.games import Move
from wordgrid.model.letters import graphemes, is_letters, is_letters_or_digits
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import ANY_LETTER, Tile
from wordgrid.system.chance import SplitMix64
from wordgrid.system.clock import keep_time
from wordgrid.system.errors import InputError, Remedy, listing, quote

_STRAYS_ONCE_IN = 8  # steps, from the cells that already have the word's tiles
_LONGEST_LETTER = 32  # code points


class Piece(NamedTuple):
    """A tile, and where in a word it ends."""

    tile: str
    end: int


class Planter:
    def __init__(
        self,
        shape: Shape,
        rules: Rules,
        dice: Sequence[Die] = (),
        kept: Planted | None = None,
        long_tiles: Iterable[str] = (),
    ) -> None:
        """A free cell takes a face of the `dice`. With none, any letter or one of `long_tiles`."""
        self.shape, self.rules = shape, rules
        self.kept = kept or {}
        self.dice = () if not dice or is_letter_pool(dice) else dice
        # A face is listed once for each die that has it, and so is tried that much more often.
        faces = [face for die in self.dice for face in dict.fromkeys(die) if face != BLOCKED]
        self._faces = faces or list(long_tiles)
        self._tiles: dict[str, Tile] = {}
        self._first_letters: dict[str, str] = {}
        self._known: list[list[list[int]]] = []
        self._known_pieces: dict[tuple[int, str, str], list[Piece]] = {}
        self._longest_tile = max([len(rules.played(tile)) for tile in ("q", *self._faces)])

    def __reduce__(self) -> tuple[object, ...]:
        return Planter, (self.shape, self.rules, self.dice, self.kept, self._faces)

    @property
    def _courses(self) -> list[list[list[int]]]:
        """They are listed only once a word is to be laid, since a board may be large."""
        self._known = self._known or [_neighbours(self.shape, each) for each in self.rules.courses]
        return self._known

    def require_spellable(self, word: str) -> None:
        """Refuse a word that no board could hold, wherever it lay."""
        is_allowed = is_letters_or_digits if self.rules.digits else is_letters
        if not is_allowed(word):
            raise InputError(f"{quote(word)} cannot be on a board: it is not all letters")
        fewest = self._fewest_tiles(word)
        cells = len(self.shape.cells)
        if fewest is None and self.rules.q_is_qu and "q" in word.replace("qu", ""):
            raise InputError(f"{quote(word)} needs a Q without a U", remedy=Remedy.PLAIN_Q)
        if fewest is not None and fewest > cells:
            raise InputError(f"{quote(word)} needs {fewest} cells, and the board has {cells}")
        if self.dice and not self._dice_can_spell(word, 0, []):
            raise InputError(f"the dice cannot spell {quote(word)}", remedy=Remedy.DICE)

    def attempt(
        self, words: Sequence[str], chance: SplitMix64, near: Sequence[str] = ()
    ) -> Planted | None:
        """Try once, at random, to lay the words. They may share cells, and may not suit the dice.

        They mostly take the cells on which the board `near` already has their tiles.
        """
        planted, courses = dict(self.kept), self._courses
        for word in words:
            course = chance.choice(courses) if len(courses) > 1 else courses[0]
            path: list[int] = []
            at = 0
            while at < len(word):
                pieces = self._pieces(word, at)
                fresh = [_any_of(pieces, chance)] if pieces else []
                steps = self._steps(word, at, self._ahead(path, course), planted, fresh)
                if not steps:
                    return None
                alike = [(c, piece) for c, piece in steps if near[c] == piece.tile] if near else []
                if alike and chance.below(_STRAYS_ONCE_IN):
                    steps = alike
                cell, (tile, at) = chance.choice(steps)
                planted[cell] = tile
                path.append(cell)
        return planted

    def settle(self, words: Sequence[str]) -> Planted:
        """One way to lay all the words, or an error if there is none. It may take any time.

        A complete search decides it. Random tries take turns with that, and often win.
        """
        chance = SplitMix64(0)
        kept = [self.kept.get(at, "") for at in range(len(self.shape.cells))]
        for found in self._search(words, self.kept):
            keep_time()
            for planted in found, self.attempt(words, chance, kept):
                if planted is not None and can_show(self.dice, planted):
                    return planted
        raise InputError(f"there is no room on this board for {listing(words)}")

    def _search(self, words: Sequence[str], planted: Planted) -> Iterator[Planted | None]:
        """Every way to lay `words`. It gives None at each step, so that its caller can stop it."""
        if not words:
            yield planted
            return
        # An explicit stack, since a word may be longer than Python's recursion allows.
        stack = [(0, list[int](), course, planted) for course in self._courses]
        while stack:
            yield None
            at, path, course, planted = stack.pop()
            if not (self._has_cells_for(words, planted) and can_show(self.dice, planted)):
                continue
            if at == len(words[0]):
                yield from self._search(words[1:], planted)
                continue
            fresh = list(dict.fromkeys(self._pieces(words[0], at)))
            steps = self._steps(words[0], at, self._ahead(path, course), planted, fresh)
            stack += [
                (end, [*path, cell], course, planted | {cell: tile}) for cell, (tile, end) in steps
            ]

    def _has_cells_for(self, words: Sequence[str], planted: Planted) -> bool:
        """Whether the free cells could hold the letters that the planted ones lack."""
        needed = Counter[str]()
        for word in words:
            needed |= Counter(filter(str.isalnum, word))
        faces = [face for tile in planted.values() for face in self._parsed(tile).faces]
        lacking = (needed - Counter("".join(faces))).total() - faces.count(ANY_LETTER)
        tiles = set[str]()
        for word in words:
            for at in range(len(word)):
                tiles.update(piece.tile for piece in self._pieces(word, at))
        longest = max([len(self.rules.played(tile)) for tile in tiles], default=1)
        return lacking <= longest * (len(self.shape.cells) - len(planted))

    def _ahead(self, path: list[int], course: list[list[int]]) -> list[int]:
        """The cells to which `path` may go next."""
        if not path:
            return list(range(len(course)))
        return [cell for cell in course[path[len(path) - 1]] if cell not in path]

    def _steps(
        self, word: str, at: int, cells: list[int], planted: Planted, fresh: list[Piece]
    ) -> list[tuple[int, Piece]]:
        """The ways to go on from `at`: by a planted tile, or with a `fresh` one on a free cell."""
        steps = []
        for cell in cells:
            tile = planted.get(cell)
            for piece in fresh if tile is None else self._fit([tile], word, at):
                steps.append((cell, piece))
        return steps

    def _pieces(self, word: str, at: int) -> list[Piece]:
        """What a free cell could spell of `word` from `at`."""
        letter = graphemes(word[at : at + _LONGEST_LETTER])[0]
        # That depends only on the few letters there, and on whether the word goes on after them.
        place = at, letter, word[at : at + len(letter) + self._longest_tile]
        pieces = self._known_pieces.get(place)
        if pieces is None:
            takes_any_letter = not self.dice and is_letters_or_digits(letter)
            tiles = [letter, *self._faces] if takes_any_letter else self._faces
            pieces = self._known_pieces[place] = self._fit(tiles, word, at)
        return pieces

    def _fit(self, tiles: list[str], word: str, at: int) -> list[Piece]:
        pieces = []
        for tile in tiles:
            if tile not in self._first_letters:
                self._first_letters[tile] = "".join([face[:1] for face in self._parsed(tile).faces])
            first_letters = self._first_letters[tile]
            if word[at] in first_letters or ANY_LETTER in first_letters:  # which few tiles pass
                pieces += [Piece(tile, end) for _, end in self._parsed(tile).fits(word, at)]
        return pieces

    def _parsed(self, tile: str) -> Tile:
        if tile not in self._tiles:
            self._tiles[tile] = Tile.parse(self.rules.played(tile))
        return self._tiles[tile]

    def _fewest_tiles(self, word: str) -> int | None:
        """The fewest tiles that spell `word`, or None if none do."""
        fewest = {0: 0}  # by how much of the word they spell
        kept = list(set(self.kept.values()))
        for at in range(len(word)):
            if at not in fewest:
                continue
            for _, end in *self._pieces(word, at), *self._fit(kept, word, at):
                fewest[end] = min(fewest.get(end, len(word)), fewest[at] + 1)
        return fewest.get(len(word))

    def _dice_can_spell(self, word: str, at: int, tiles: list[str]) -> bool:
        """Whether they can show `tiles`, which spell `word` up to `at`, and also the rest of it."""
        if not can_show(self.dice, dict(enumerate(tiles))):
            return False
        return at == len(word) or any(
            self._dice_can_spell(word, end, [*tiles, tile])
            for tile, end in set(self._pieces(word, at))
        )


def _neighbours(shape: Shape, moves: Sequence[Move]) -> list[list[int]]:
    """For each cell, those to which these moves lead."""
    index = shape.index
    reached = ([(r + down, c + right) for down, right in moves] for r, c in shape.cells)
    return [[index[cell] for cell in cells if cell in index] for cells in reached]


def _any_of(options: list[Piece], chance: SplitMix64) -> Piece:
    """Choose at random, but spend no chance where there is no choice."""
    return options[0] if options.count(options[0]) == len(options) else chance.choice(options)
