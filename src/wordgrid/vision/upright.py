"""Which way up a grid is. The recogniser cannot say, since it reads letters in any position."""

from collections.abc import Sequence
from functools import cache
from string import ascii_letters, digits

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ImageFont

from wordgrid.vision.glyphs import Glyph
from wordgrid.vision.opening import Pixels

_SIDE = 20
_PLAINLY_BETTER = 1.12  # most pictures are upright, and some letters look the same either way


def quarter_turns(glyphs: Sequence[Glyph]) -> int:
    """To the left: those that make these glyphs most like the letters of an ordinary font."""
    looks = np.array([_look(glyph.ink) for glyph in glyphs])
    misfits = [
        np.mean(
            1 - (np.rot90(looks, turns, (1, 2)).reshape(len(looks), -1) @ _models().T).max(axis=1)
        )
        for turns in range(4)
    ]
    misfits[0] /= _PLAINLY_BETTER
    return int(np.argmin(misfits))


@cache
def _models() -> NDArray[np.float32]:
    font = ImageFont.load_default(48)
    masks = (
        font.getmask(each, "L", stroke_width=bold)
        for each in ascii_letters + digits
        for bold in (0, 2)
    )
    return np.array(
        [_look(np.array(mask, np.uint8).reshape(mask.size[::-1])).ravel() for mask in masks]
    )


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
