"""A tray of real dice, in which each letter lies its own way up."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from numpy.typing import NDArray

from wordgrid.board import Cell
from wordgrid.languages import Language
from wordgrid.vision.cells import Read, read_glyphs
from wordgrid.vision.glyphs import Glyph, glyphs_of
from wordgrid.vision.lattice import Lattice
from wordgrid.vision.opening import Pixels
from wordgrid.vision.upright import misfit

_FACES = *ascii_uppercase, "Qu", "Th", "In", "Er", "He", "An"
_ANY_PRINT = *_FACES, *ascii_lowercase, *digits
_FEWEST_ASKEW = 2
_PLAINLY, _A_GOOD_LETTER, _NO_LETTER = 0.15, 0.25, 0.7  # misfits
_SHARPNESS = 16
_TURNS_READ = 2


def read_dice(grey: Pixels, lattice: Lattice, language: Language) -> dict[Cell, Read] | None:
    """None if the letters all stand the same way."""
    dice = _each_way_up(grey, lattice)
    unlike = _misfits(dice, _FACES)
    if not dice or not _are_thrown(unlike, _misfits(dice, _ANY_PRINT)):
        return None
    weights = {cell: defaultdict[str, float](float) for cell in dice}
    # The likeliest turns are read together, since the recogniser is misled by bad company.
    for turns in unlike.argsort(axis=1).T[:_TURNS_READ]:
        glyphs = [die[turn] for die, turn in zip(dice.values(), turns, strict=True)]
        for cell, glyph, read in zip(dice, glyphs, read_glyphs(glyphs, language), strict=True):
            for tile, chance in read.chances.items():
                margin = _NO_LETTER - misfit(glyph, [tile.capitalize()])
                weights[cell][tile] += chance * exp(_SHARPNESS * margin)
    return {cell: _read(weights.get(cell, {})) for cell in lattice.cells}


def _each_way_up(grey: Pixels, lattice: Lattice) -> dict[Cell, list[Glyph]]:
    dice = defaultdict[Cell, list[Glyph]](list)
    for _ in range(4):
        for cell, glyph in glyphs_of(grey, lattice, lattice.cells).items():
            dice[cell].append(glyph)
        lattice = lattice.with_letters_turned()
    return {cell: die for cell, die in dice.items() if len(die) == 4}


def _misfits(dice: dict[Cell, list[Glyph]], texts: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[misfit(glyph, texts) for glyph in die] for die in dice.values()])


def _are_thrown(as_faces: NDArray[np.float64], as_print: NDArray[np.float64]) -> bool:
    """Whether, however the picture is held, some letters are much better ones when turned."""
    best = as_faces.min(axis=1)
    askew = (best + _PLAINLY < as_print.T) & (best < _A_GOOD_LETTER)
    return bool(askew.sum(axis=1).min() >= _FEWEST_ASKEW)


def _read(weights: dict[str, float]) -> Read:
    m, w = weights.get("m", 0), weights.get("w", 0)
    weights = weights | {"m": m + w / 4, "w": w + m / 4}  # in some fonts they are the same
    total = 1 + sum(weights.values())  # the 1 is for no letter at all
    return Read({tile: weight / total for tile, weight in weights.items()})
