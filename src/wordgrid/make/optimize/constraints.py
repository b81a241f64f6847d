"""What a designer asks of every board: tiles that stay, words that are there, and real dice."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from wordgrid.lexicon import Lexicon, checked_entries
from wordgrid.make.dice import (
    BLOCKED,
    NO_DICE,
    Die,
    Planted,
    as_typed,
    assign_dice,
    can_show,
    dice_for,
    shape_for,
)
from wordgrid.make.optimize.tiles import further_tiles, is_one_letter
from wordgrid.make.planting import Planter
from wordgrid.make.shapes import Shape, symmetries
from wordgrid.model.board import Board
from wordgrid.model.letters import is_letters_or_digits
from wordgrid.model.rules import Rules
from wordgrid.model.sizes import Size
from wordgrid.model.tiles import ANY_LETTER, Tile
from wordgrid.search.finding import find
from wordgrid.system.chance import SplitMix64
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, SearchTimeout, listing, quote

_TRIES = 12  # at laying the words on a board


class Mended(NamedTuple):
    tiles: list[str]
    planted: Planted
    """The kept tiles, and those that spell the words."""


class Constraints:
    def __init__(
        self,
        shape: Shape,
        rules: Rules,
        kept: Planted | None = None,
        words: Sequence[str] = (),
        dice: Sequence[Die] = (),
        further: Sequence[str] = (),
    ) -> None:
        """A free cell holds a face of the `dice`. With none, a letter or a `further` tile."""
        self.shape, self.rules, self.dice = shape, rules, dice
        self.words = sorted(set(words))
        self.kept = {cell: as_typed(tile, rules) for cell, tile in (kept or {}).items()}
        self.faces = sorted({face for die in dice for face in die} - {BLOCKED})
        self.further = further
        if len(self.kept) == len(shape.cells):
            raise InputError("the board to keep has no free cell. Put ? on each that may change")
        if not can_show(dice, self.kept):
            raise InputError("the dice cannot show all the tiles that are kept")
        self._planter = Planter(shape, rules, dice, self.kept, self.plain_further)
        for word in self.words:
            self._planter.require_spellable(word)

    @staticmethod
    def asked_for(
        rules: Rules,
        lexicon: Lexicon,
        written: Iterable[str],
        shape: Shape | str | None,
        size: Size | None,
        keep: Board | None,
        containing: str | Iterable[str],
        dice: str | None,
    ) -> "Constraints":
        """Read a designer's options. `written` are the characters of the list, as it was given."""
        if keep is not None and (shape is not None or size is not None):
            raise InputError("the board to keep has its own size and shape, so leave those out")
        outline = shape_for(rules, shape, size, dice) if keep is None else Shape.of(keep)
        wanted = checked_entries([containing] if isinstance(containing, str) else containing)
        return Constraints(
            outline,
            rules,
            {} if keep is None else _kept_tiles(keep, outline, rules),
            list(map(rules.query, wanted)),
            () if dice in (None, NO_DICE) else dice_for(outline, lexicon, rules, dice),
            further_tiles({*written, *"".join(wanted)}, rules, with_dice=dice is None),
        )

    @property
    def plain_further(self) -> list[str]:
        """The further tiles that may be anywhere. A board of nothing but wildcards is no find."""
        return [
            tile
            for tile in self.further
            if is_letters_or_digits(tile) and all(map(self.rules.has_value_for, tile))
        ]

    def __bool__(self) -> bool:
        return bool(self.kept or self.words or self.dice)

    @property
    def key(self) -> dict[str, object]:
        """What a checkpoint records of these, so that it is resumed only with the same ones."""
        kept = [[cell, tile] for cell, tile in self.kept.items()]
        dice = list(map(list, self.dice))
        asked = {"board to keep": kept, "word to contain": self.words, "set of dice": dice}
        return {name: each for name, each in asked.items() if each}

    @cached_property
    def symmetries(self) -> list[list[int]]:
        """The shape's symmetries that leave the kept tiles where they are."""
        return [
            order
            for order in symmetries(self.shape, self.rules)
            if all(self.kept.get(order[cell]) == tile for cell, tile in self.kept.items())
        ]

    def allow(self, tiles: Sequence[str]) -> bool:
        return self.are_met_by(dict(enumerate(tiles)))

    def are_met_by(self, planted: Planted) -> bool:
        """Whether these tiles are allowed, and are enough whatever the other cells hold."""
        free = {tile for cell, tile in planted.items() if cell not in self.kept}
        has_the_kept_tiles = self.kept.items() <= planted.items()
        if not (has_the_kept_tiles and all(map(self._is_a_tile, free))):
            return False
        tiles = list(map(planted.get, range(len(self.shape.cells))))
        return can_show(self.dice, planted) and all(
            find(self.shape.filled(tiles), word, self.rules) for word in self.words
        )

    def _is_a_tile(self, text: str) -> bool:
        return is_one_letter(text) or text in self.further or text in self.faces

    def mended(self, tiles: list[str], letters: Sequence[str], chance: SplitMix64) -> Mended:
        """A board that is allowed, and differs little from these tiles."""
        planted = self.kept
        if self.words:
            tries = [self._planter.attempt(self.words, chance, tiles) for _ in range(_TRIES)]
            planted = min(
                [each for each in tries if each and can_show(self.dice, each)],
                key=lambda own: sum(tiles[cell] != tile for cell, tile in own.items()),
                default=self._one_planting,
            )
        # Breeding may have moved a kept tile, such as e:tw, to a free cell.
        tiles = [
            planted.get(cell) or (tile if self._is_a_tile(tile) else chance.choice(letters))
            for cell, tile in enumerate(tiles)
        ]
        if self.dice:
            dice = assign_dice(planted, self.dice, chance, tiles)
            assert dice is not None  # no planting is made that the dice cannot show
            tiles = [
                tile if tile in die else chance.choice([face for face in die if face != BLOCKED])
                for tile, die in zip(tiles, dice, strict=True)
            ]
        return Mended(tiles, planted)

    def require_room(self, deadline: Deadline) -> None:
        """Refuse words that no board can hold. Not to have found one in time is no refusal."""
        try:
            with deadline.enclosing():
                _ = self._one_planting
        except SearchTimeout:
            raise SearchTimeout(
                f"after {deadline.allowed:g} s it was undecided whether this board has room for "
                f"{listing(self.words)}"
            ) from None

    @cached_property
    def _one_planting(self) -> Planted:
        return self._planter.settle(self.words)


def _kept_tiles(keep: Board, shape: Shape, rules: Rules) -> Planted:
    tiles = {at: str(keep[cell]) for at, cell in enumerate(shape.cells) if keep[cell] != ANY_LETTER}
    for tile in tiles.values():
        if Tile.parse(tile).is_wild:
            raise InputError(f"a free cell is a plain ?, with no bonus or value, not {quote(tile)}")
    return {at: rules.played(tile) for at, tile in tiles.items()}
