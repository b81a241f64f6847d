"""How letters look in a dozen typefaces.

It is a second opinion beside the recogniser's, and it alone can say which way up letters are.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from string import ascii_letters, digits
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from wordgrid.vision.glyphs import Glyph
from wordgrid.vision.pixels import Pixels

CHARACTERS = ascii_letters + digits
SIDE, BASELINE, CAPITAL_HEIGHT = 32, 25, 20  # of each square of the sheet, in pixels

_LOOK = 20  # pixels a side
_INK = 100  # of 255
_A_GOOD_FIT = 0.25
# What a difference in each adds to a misfit.
_FOR_PROPORTIONS = 0.5
_FOR_A_HOLE = 0.2
_PLAINLY_BETTER = 1.12  # most pictures are upright, and some letters look the same either way


class _Form(NamedTuple):
    look: NDArray[np.float32]
    proportions: float
    holes: int
    """They tell A from V, and C from O, in any font."""


@cache
def _sheet() -> Pixels:
    """The specimens by typeface, y, character and x. scripts/draw_specimens.py draws them."""
    with (files(__package__) / "specimens.png").open("rb") as file:
        return np.asarray(Image.open(file)).reshape(-1, SIDE, len(CHARACTERS), SIDE)


def specimens_of(character: str) -> Pixels:
    """The character's ink in each typeface."""
    return _sheet()[:, :, CHARACTERS.index(character)]


def misfits(ink: Pixels, texts: tuple[str, ...]) -> NDArray[np.float64]:
    """How unlike each of `texts` the ink is as it stands, in the typeface that suits it best."""
    own, proportions, holes = _form(ink)
    looks, their_proportions, their_holes = _all(texts)
    unlike = 1 - np.tensordot(looks, own, 2) + _FOR_A_HOLE * abs(holes - their_holes)
    unlike += _FOR_PROPORTIONS * abs(np.log(proportions / their_proportions))
    return np.asarray(unlike.min(axis=1))


def are_plainly_letters(inks: Sequence[Pixels]) -> bool:
    """Whether nearly all are just like some letter, and not all like one."""
    unlike = np.reshape(
        [misfits(ink, tuple(ascii_letters)) for ink in inks], (-1, len(ascii_letters))
    )
    is_varied = len(set(unlike.argmin(axis=1))) > 3
    return bool(is_varied and np.mean(unlike.min(axis=1) < _A_GOOD_FIT) > 0.85)


def quarter_turns(glyphs: Sequence[Glyph]) -> int:
    """How many quarter turns to the left make these glyphs most like an ordinary font's letters."""
    looks = np.array([look(glyph.ink) for glyph in glyphs])
    turned = np.array([np.rot90(looks, turns, (1, 2)) for turns in range(4)])
    models = np.concatenate(looks_of(tuple(CHARACTERS)))
    unlike = 1 - np.tensordot(turned, models, ((2, 3), (1, 2))).max(axis=2).mean(axis=1)
    unlike[0] /= _PLAINLY_BETTER
    return int(np.argmin(unlike))


def looks_of(texts: tuple[str, ...]) -> NDArray[np.float64]:
    """The `look` of each text in each typeface."""
    return _all(texts)[0]


def look(ink: Pixels) -> NDArray[np.float32]:
    """The ink stretched to a square and blurred, so that fonts differ little."""
    left, top, width, height = cv2.boundingRect((ink > _INK).astype(np.uint8, order="C"))
    side = max(width, height, 1)
    # An I is not stretched into a block.
    above, beside = (max(side // 2 - each, 0) // 2 for each in (height, width))
    box = ink[top : top + max(height, 1), left : left + max(width, 1)].astype(np.float32)
    padded = cv2.copyMakeBorder(box, above, above, beside, beside, cv2.BORDER_CONSTANT)
    square = cv2.resize(padded, (_LOOK, _LOOK), interpolation=cv2.INTER_AREA)
    blurred = cv2.GaussianBlur(square, (0, 0), 1.2)
    blurred -= blurred.mean()
    return np.asarray(blurred / (np.linalg.norm(blurred) + 1e-6), np.float32)


def _form(ink: Pixels) -> _Form:
    solid = cv2.copyMakeBorder((ink > _INK).astype(np.uint8, order="C"), 1, 1, 1, 1, 0)
    _, _, width, height = cv2.boundingRect(solid)
    grounds = cv2.connectedComponents(1 - solid, connectivity=4)[0]
    holes = grounds - 2  # one label is for the ink, and one for the ground around it
    return _Form(look(ink), max(width, 1) / max(height, 1), holes)


@lru_cache(256)
def _all(texts: tuple[str, ...]) -> list[NDArray[np.float64]]:
    """Each part of a form, by text and by typeface."""
    return [np.array(part) for part in zip(*map(_forms, texts), strict=True)]


@lru_cache(1024)
def _forms(text: str) -> list[NDArray[np.float64]]:
    known = [each for each in unicodedata.normalize("NFD", text) if each in CHARACTERS]
    inks = np.concatenate(list(map(specimens_of, known or "I")), axis=2)
    forms = (_form(ink[:, ink.any(axis=0)]) for ink in inks)
    return [np.array(part) for part in zip(*forms, strict=True)]
