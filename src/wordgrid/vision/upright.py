"""Which way up letters are. The recogniser cannot say, since it reads them in any position."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import ascii_letters, digits
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from wordgrid.vision.glyphs import Glyph
from wordgrid.vision.opening import Pixels

_SIDE = 20
_FOR_PROPORTIONS, _FOR_A_HOLE = 0.5, 0.2
_PLAINLY_BETTER = 1.12  # most pictures are upright, and some letters look the same either way


def quarter_turns(glyphs: Sequence[Glyph]) -> int:
    """To the left: those that make these glyphs most like the letters of an ordinary font."""
    looks = np.array([_look(glyph.ink) for glyph in glyphs])
    turned = np.array([np.rot90(looks, turns, (1, 2)) for turns in range(4)])
    models = np.array([form.look for each in ascii_letters + digits for form in _printed(each)])
    misfits = 1 - np.tensordot(turned, models, ((2, 3), (1, 2))).max(axis=2).mean(axis=1)
    misfits[0] /= _PLAINLY_BETTER
    return int(np.argmin(misfits))


def misfit(glyph: Glyph, texts: Iterable[str]) -> float:
    """How unlike any of these it is as it stands."""
    look, proportions, holes = _form(glyph.ink)
    forms = (form for text in texts for form in _printed(text))
    looks, their_proportions, their_holes = map(np.array, zip(*forms, strict=True))
    misfits = 1 - np.tensordot(looks, look)
    misfits += _FOR_PROPORTIONS * abs(np.log(proportions / their_proportions))
    misfits += _FOR_A_HOLE * abs(holes - their_holes)
    return float(misfits.min())


class _Form(NamedTuple):
    look: NDArray[np.float32]
    proportions: float
    holes: int
    """They tell A from V, and C from O, in any font."""


def _form(ink: Pixels) -> _Form:
    solid = np.pad(ink > 100, 1).astype(np.uint8)
    _, _, width, height = cv2.boundingRect(solid)
    grounds = cv2.connectedComponents(1 - solid, connectivity=4)[0]
    return _Form(_look(ink), max(width, 1) / max(height, 1), grounds - 2)


@lru_cache(1024)
def _printed(text: str) -> list[_Form]:
    """In an ordinary font, light and bold."""
    masks = (ImageFont.load_default(48).getmask(text, "L", stroke_width=bold) for bold in (0, 2))
    return [_form(np.array(mask, np.uint8).reshape(mask.size[::-1])) for mask in masks]


def _look(ink: Pixels) -> NDArray[np.float32]:
    """Stretched to a square and blurred, so that fonts differ little."""
    left, top, width, height = cv2.boundingRect((ink > 100).astype(np.uint8))
    side = max(width, height, 1)
    # An I is not stretched into a block.
    padding = [((side // 2 - each) // 2 if 2 * each < side else 0,) * 2 for each in (height, width)]
    box = np.pad(ink[top : top + max(height, 1), left : left + max(width, 1)], padding)
    square = cv2.resize(box.astype(np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    look = cv2.GaussianBlur(square, (0, 0), 1.2)
    look -= look.mean()
    return np.asarray(look / (np.linalg.norm(look) + 1e-6), np.float32)
