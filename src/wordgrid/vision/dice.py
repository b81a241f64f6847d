"""A tray of real dice, in which each letter lies its own way up."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np

from wordgrid.model.board import Cell
from wordgrid.model.languages import Language
from wordgrid.vision.cells import Read, read_glyphs
from wordgrid.vision.glyphs import Glyph, glyphs_of
from wordgrid.vision.lattice import Lattice
from wordgrid.vision.pixels import Pixels
from wordgrid.vision.specimens import misfits

_FACES = *ascii_uppercase, "Qu", "Th", "In", "Er", "He", "An"
_ANY_PRINT = *_FACES, *ascii_lowercase, *digits
_FEWEST_ASKEW = 2
# These three are misfits.
_PLAINLY = 0.15
_A_GOOD_LETTER = 0.25
_NO_LETTER = 0.7
_SHARPNESS = 16
_TURNS_READ = 2


def are_thrown(glyphs: Sequence[Glyph]) -> bool:
    """Whether, however the picture is held, some letters are much better ones when turned."""
    askew = np.zeros(4)
    for glyph in glyphs:
        unlike = np.array([misfits(np.rot90(glyph.ink, turns), _ANY_PRINT) for turns in range(4)])
        best = unlike[:, : len(_FACES)].min()
        if best < _A_GOOD_LETTER:
            askew += unlike.min(axis=1) > best + _PLAINLY
    return bool(askew.min() >= _FEWEST_ASKEW)


def read_dice(grey: Pixels, lattice: Lattice, language: Language) -> dict[Cell, Read]:
    dice = _each_way_up(grey, lattice)
    unlike = [[misfits(glyph.ink, _FACES).min() for glyph in die] for die in dice.values()]
    weights = {cell: defaultdict[str, float](float) for cell in dice}
    # The likeliest turns are read together, since the recogniser is misled by bad company.
    for turns in np.argsort(unlike).T[:_TURNS_READ]:
        glyphs = [die[turn] for die, turn in zip(dice.values(), turns, strict=True)]
        for cell, glyph, read in zip(dice, glyphs, read_glyphs(glyphs, language), strict=True):
            for tile, chance in read.chances.items():
                margin = _NO_LETTER - misfits(glyph.ink, (tile.capitalize(),))[0]
                weights[cell][tile] += chance * exp(_SHARPNESS * margin)
    return {cell: _read(weights.get(cell, {})) for cell in lattice.cells}


def _each_way_up(grey: Pixels, lattice: Lattice) -> dict[Cell, list[Glyph]]:
    """Each die's glyph at four quarter turns. One that lacks any of them is left out."""
    dice = defaultdict[Cell, list[Glyph]](list)
    for _ in range(4):
        for cell, glyph in glyphs_of(grey, lattice, lattice.cells).items():
            dice[cell].append(glyph)
        lattice = lattice.with_letters_turned()
    return {cell: die for cell, die in dice.items() if len(die) == 4}


def _read(weights: dict[str, float]) -> Read:
    m, w = weights.get("m", 0), weights.get("w", 0)
    weights = weights | {"m": m + w / 4, "w": w + m / 4}  # in some fonts they are the same
    total = 1 + sum(weights.values())  # the 1 is for no letter at all
    return Read({tile: weight / total for tile, weight in weights.items()})
