"""Which way up letters are. The recogniser cannot say, since it reads them in any position."""

from collections.abc import Sequence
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
    models = np.concatenate(_forms(tuple(ascii_letters + digits))[0])
    unlike = 1 - np.tensordot(turned, models, ((2, 3), (1, 2))).max(axis=2).mean(axis=1)
    unlike[0] /= _PLAINLY_BETTER
    return int(np.argmin(unlike))


def misfits(ink: Pixels, texts: tuple[str, ...]) -> NDArray[np.float64]:
    """How unlike each of these it is as it stands."""
    (look, proportions, holes), (looks, their_proportions, their_holes) = _form(ink), _forms(texts)
    unlike = 1 - np.tensordot(looks, look, 2) + _FOR_A_HOLE * abs(holes - their_holes)
    unlike += _FOR_PROPORTIONS * abs(np.log(proportions / their_proportions))
    return np.asarray(unlike.min(axis=1))


class _Form(NamedTuple):
    look: NDArray[np.float32]
    proportions: float
    holes: int
    """They tell A from V, and C from O, in any font."""


def _form(ink: Pixels) -> _Form:
    solid = np.pad(ink > 100, 1).astype(np.uint8, order="C")
    _, _, width, height = cv2.boundingRect(solid)
    grounds = cv2.connectedComponents(1 - solid, connectivity=4)[0]
    return _Form(_look(ink), max(width, 1) / max(height, 1), grounds - 2)


@lru_cache(1024)
def _forms(texts: tuple[str, ...]) -> list[NDArray[np.float64]]:
    """Each part of a form, by text and by weight, in an ordinary font."""
    font = ImageFont.load_default(48)
    masks = (font.getmask(text, "L", stroke_width=bold) for text in texts for bold in (0, 2))
    forms = [_form(np.array(mask, np.uint8).reshape(mask.size[::-1])) for mask in masks]
    return [np.stack([part[::2], part[1::2]], axis=1) for part in zip(*forms, strict=True)]


def _look(ink: Pixels) -> NDArray[np.float32]:
    """Stretched to a square and blurred, so that fonts differ little."""
    left, top, width, height = cv2.boundingRect((ink > 100).astype(np.uint8, order="C"))
    side = max(width, height, 1)
    # An I is not stretched into a block.
    padding = [((side // 2 - each) // 2 if 2 * each < side else 0,) * 2 for each in (height, width)]
    box = np.pad(ink[top : top + max(height, 1), left : left + max(width, 1)], padding)
    square = cv2.resize(box.astype(np.float32), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    look = cv2.GaussianBlur(square, (0, 0), 1.2)
    look -= look.mean()
    return np.asarray(look / (np.linalg.norm(look) + 1e-6), np.float32)
