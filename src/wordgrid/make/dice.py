"""Where a made board's shape and tiles come from: the game's own, or the list's letters."""

from collections.abc import Sequence
from math import isqrt

from wordgrid.lexicon import Lexicon
from wordgrid.make.shapes import OUTLINES, Shape, as_shape
from wordgrid.model.dice import DICE, as_dice
from wordgrid.model.letters import graphemes, is_letters
from wordgrid.model.rules import Rules
from wordgrid.model.sizes import Size
from wordgrid.system.chance import SplitMix64
from wordgrid.system.errors import InputError

Die = Sequence[str]
"""A die is its faces."""
Planted = dict[int, str]
"""Tiles, by their cell's index in the shape."""

BLOCKED = "."  # a face
OWN_DICE, NO_DICE = "own", "none"
DICE_NAMES = (*DICE, OWN_DICE, NO_DICE)
_SAMPLED_WORDS = 4000
_RECTANGLE_SIDE = 4
_OTHER_SHAPES_SIDE = 5
_ASCII_PER_CENT = 99  # of a list's letters, if English dice are to suit it


class LetterPool(list[str]):
    """A list's letters, in place of a die."""


def shape_for(
    rules: Rules, shape: Shape | str | None, size: Size | None, dice: str | None = None
) -> Shape:
    """The board's shape. Whatever is not asked for is the game's own."""
    if shape == "rectangle":
        return as_shape(shape, size, _usual_size(rules, dice, _RECTANGLE_SIDE))
    if shape is not None:
        return as_shape(shape, size, _OTHER_SHAPES_SIDE)
    if rules.shape is None or rules.shape in OUTLINES:
        side = _OTHER_SHAPES_SIDE if rules.shape else _RECTANGLE_SIDE
        return as_shape(rules.shape, size, _usual_size(rules, dice, side))
    is_an_unknown_name = rules.shape.isalpha() and len(set(rules.shape)) > 1
    if is_an_unknown_name:
        return Shape.named(rules.shape, _OTHER_SHAPES_SIDE)  # whose error lists the names
    if size is not None:
        return as_shape(None, size, size)
    return as_shape(Shape.parse(rules.shape), rules.size, 0)


def _usual_size(rules: Rules, named: str | None, otherwise: int) -> Size:
    if named not in (None, OWN_DICE, NO_DICE):
        return isqrt(len(as_dice(str(named), rules.writing)))
    side = isqrt(len(rules.dice))
    dice_make_a_square = side > 0 and side * side == len(rules.dice)
    return rules.size or (side if dice_make_a_square else otherwise)


def dice_for(shape: Shape, lexicon: Lexicon, rules: Rules, name: str | None) -> list[Die]:
    """One die for each cell. By default the game's, if they fit the shape and the language."""
    cells = len(shape.cells)
    if name == NO_DICE or (name is None and not _own_dice_suit(shape, lexicon, rules)):
        return [LetterPool(letter_pool(lexicon, rules))] * cells
    is_own = name in (None, OWN_DICE)
    dice = rules.dice if is_own else as_dice(str(name), rules.writing)
    if not dice:
        raise InputError(f"{rules.name} has no dice of its own")
    if len(dice) != cells:
        owner = rules.name if is_own else name
        raise InputError(f"there are {len(dice)} {owner} dice, but the board has {cells} cells")
    return [[as_typed(face, rules) for face in die] for die in dice]


def as_typed(tile: str, rules: Rules) -> str:
    """Where a game reads `q` as Qu, a made board has `q`, so that each tile has just one text."""
    return "q" if tile == "qu" and rules.q_is_qu else tile


def _own_dice_suit(shape: Shape, lexicon: Lexicon, rules: Rules) -> bool:
    """Whether to use the game's dice for this shape and this list."""
    if not rules.dice:
        return False
    # Dice that do not fit even the game's own board are a mistake, which `dice_for` reports.
    if len(rules.dice) != len(shape.cells) and shape != shape_for(rules, None, None):
        return False
    pool = letter_pool(lexicon, rules)
    english_dice = all(face.isascii() for die in rules.dice for face in die)
    return not english_dice or 100 * sum(map(str.isascii, pool)) >= _ASCII_PER_CENT * len(pool)


def letter_pool(lexicon: Lexicon, rules: Rules) -> list[str]:
    """Letters that the game can score, in the proportions in which the list uses them."""
    pool = lexicon.derived(_sampled_letters)
    if rules.weighs_tiles:
        pool = list(filter(rules.has_value_for, pool))
    if not pool:
        raise InputError(f"the word list has no letters to make a board for {rules.name} from")
    return pool


def _sampled_letters(lexicon: Lexicon) -> list[str]:
    ranks = range(0, len(lexicon), len(lexicon) // _SAMPLED_WORDS + 1)
    letters = graphemes(" ".join(map(lexicon.graph.word_at, ranks)))
    usable = set(filter(is_letters, set(letters)))
    return [letter for letter in letters if letter in usable]


def is_letter_pool(dice: Sequence[Die]) -> bool:
    return isinstance(dice[0], LetterPool)


def can_show(dice: Sequence[Die], planted: Planted) -> bool:
    """Whether each of these tiles can have a die of its own. With no dice, any tile will do."""
    return not dice or assign_dice(planted, dice, SplitMix64(0)) is not None


def assign_dice(
    planted: Planted, dice: Sequence[Die], chance: SplitMix64, near: Sequence[str] = ()
) -> list[Die] | None:
    """A shuffle of `dice` that gives each planted cell one with its tile: a matching.

    As many other cells as possible get one with their tile on the board `near`.
    """
    if is_letter_pool(dice):  # it may as well show any other letter
        return list(dice)
    shuffled = chance.shuffled(dice)
    wanted = dict(enumerate(near)) | planted
    cell_of: dict[int, int] = {}

    def claim(cell: int, asked: set[int]) -> bool:
        for die, faces in enumerate(shuffled):
            if wanted[cell] in faces and die not in asked:
                asked.add(die)
                if die not in cell_of or claim(cell_of[die], asked):
                    cell_of[die] = cell
                    return True
        return False

    if not all(claim(cell, set()) for cell in planted):
        return None
    for cell in chance.shuffled(sorted(wanted.keys() - planted.keys())):
        claim(cell, set())
    claimed = {cell: shuffled[die] for die, cell in cell_of.items()}
    spare = (faces for die, faces in enumerate(shuffled) if die not in cell_of)
    return [claimed.get(cell) or next(spare) for cell in range(len(dice))]
