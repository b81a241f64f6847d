"""A letter's accent. The recogniser often drops one, or gives a commoner one in its place."""

import unicodedata
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from math import exp, log
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from wordgrid.model.languages import Language
from wordgrid.vision.glyphs import Glyph
from wordgrid.vision.ink import pieces_of
from wordgrid.vision.pixels import Pixels

_ACCENTED = set("àáâãäåăąçćčďèéêëęěėğìíîïńñňòóôõöřśşšťùúûüůýÿźžż")
_RING = "\u030a"
_WIDE = "\u0302\u0308"  # the circumflex and the diaeresis, which no dot could be taken for
_BELOW = "\u0327\u0328"  # the cedilla and the ogonek, which never go with the same letter
_STROKES = {
    "\u0300": [[(3, 2), (13, 10)]],  # grave
    "\u0301": [[(3, 10), (13, 2)]],  # acute
    "\u0302": [[(1, 10), (8, 2), (15, 10)]],  # circumflex
    "\u0303": [[(1, 9), (5, 3), (11, 9), (15, 3)]],  # tilde
    "\u0306": [[(1, 2), (4, 9), (12, 9), (15, 2)]],  # breve
    "\u0308": [[(2, 2), (2, 10)], [(14, 2), (14, 10)]],  # diaeresis
    "\u030a": [[(8, 1), (14, 4), (14, 8), (8, 11), (2, 8), (2, 4), (8, 1)]],  # ring
    "\u030c": [[(1, 2), (8, 10), (15, 2)]],  # caron
    "\u0307": [[(6, 4), (10, 4), (10, 8), (6, 8), (6, 4)]],  # dot
}
_PROPORTIONS = {
    "\u0300": 1.3,
    "\u0301": 1.3,
    "\u0303": 2.5,
    "\u0308": 2.5,
    "\u030a": 1.2,
    "\u0307": 1,
}
_USUAL_PROPORTIONS = 1.8  # an accent's width over its height
_SIZE = 17, 13
_SHARPNESS = 11
_INK = 110
_TALL = 1.15  # times the usual height
_FOREIGN = 0.15  # how much less likely a letter is if the language lacks it, and its ink shows none
_MISSED = 0.15  # how often the recogniser has not seen the accent that is there


class Capitals(NamedTuple):
    """Where a grid's plain capitals begin and end in their glyphs."""

    top: float
    bottom: float

    @staticmethod
    def among(glyphs: Sequence[Glyph]) -> "Capitals":
        boxes = np.array([_box(glyph.ink) for glyph in glyphs] or [(0, 0, 0, 0)])
        return Capitals(np.median(boxes[:, 1]), np.median(boxes[:, 1] + boxes[:, 3]))


def with_its_accent(
    weights: Mapping[str, float], ink: Pixels, capitals: Capitals | None, language: Language
) -> dict[str, float]:
    """Share out the recogniser's `weights` among each letter's accented forms.

    The ink says whether there is an accent. It and the weights together say which.
    """
    seen = _beyond(capitals, ink) if capitals else _apart_above(ink)
    is_wide = max(seen.get(mark, 0) for mark in _WIDE) > _FOREIGN
    weighed = defaultdict[str, float](float)
    for tile, weight in weights.items():
        bare = unicodedata.normalize("NFD", tile)[0]
        forms = _accented_forms(bare, seen, language)
        is_dotted = tile in ("i", "j") and not capitals and not is_wide
        if len(tile) > 1 or is_dotted or not forms:
            # The ink says nothing against a letter such as ł, whose stroke is no accent.
            is_likely = tile == bare or tile.isascii() or tile in language.alphabet
            weighed[tile] += weight * (1 if is_likely else _FOREIGN)
            continue
        forms = {form: _MISSED * fit for form, fit in forms.items()}
        # A speck may pass for an accent, so the ink alone is not sure of one that is not expected.
        is_expected = bare != tile or any(form in language.alphabet for form in forms)
        forms[tile] = forms.get(tile, 0) / _MISSED + _MISSED / (10 if is_expected else 4)
        for form, share in forms.items():
            weighed[form] += weight * share / sum(forms.values())
    return weighed


def _accented_forms(bare: str, seen: Mapping[str, float], language: Language) -> dict[str, float]:
    """The letters that `bare` makes with the marks that were `seen`, and how well each fits."""
    forms = {}
    for mark, fit in seen.items():
        form = unicodedata.normalize("NFC", bare + mark)
        if form in _ACCENTED:
            forms[form] = fit
    if language.code and any(form in language.alphabet for form in forms):
        for form in forms:
            if form not in language.alphabet:
                forms[form] *= _FOREIGN
    return forms


def _box(ink: Pixels) -> Sequence[int]:
    return cv2.boundingRect((ink > _INK).astype(np.uint8))


def _beyond(capitals: Capitals, ink: Pixels) -> dict[str, float]:
    """How well each combining mark fits what makes a capital taller, with 1 for the best."""
    _, top, _, height = _box(ink)
    usual = capitals.bottom - capitals.top
    if height < _TALL * usual:
        return {}
    above = capitals.top - top
    below = top + height - capitals.bottom
    if above < below:
        return dict.fromkeys(_BELOW, 1)
    line = round(top + height - usual)
    grounds = pieces_of(np.pad(ink[: line + 3] <= _INK, 1, constant_values=True))
    # A ring is joined to its A, and the part above the letter's line is only an arch.
    return {_RING: 1} if len(grounds.boxes) > 2 else _fits(ink[: line - 1])


def _apart_above(ink: Pixels) -> dict[str, float]:
    """How well each mark fits the ink apart above a small letter, whose height says nothing."""
    count, _, stats, _ = cv2.connectedComponentsWithStats((ink > _INK).astype(np.uint8))
    if count < 3:  # the ground, the letter and an accent
        return {}
    _, top, _, height, _ = stats[1 + stats[1:, cv2.CC_STAT_AREA].argmax()]
    above = top - _box(ink)[1]
    return _fits(ink[:top]) if 3 < above < height * 0.7 else {}


def _fits(ink: Pixels) -> dict[str, float]:
    x, y, width, height = _box(ink)
    if min(width, height) < 2:
        return {}
    look = _look(ink[y : y + height, x : x + width])
    fits = {}
    for mark, model in _models().items():
        stretch = abs(log(width / height / _PROPORTIONS.get(mark, _USUAL_PROPORTIONS)))
        fits[mark] = float((look * model).sum()) - stretch / 4
    best = max(fits.values())
    return {mark: exp(_SHARPNESS * (fit - best)) for mark, fit in fits.items()}


@cache
def _models() -> dict[str, NDArray[np.float32]]:
    def drawn(strokes: list[list[tuple[int, int]]]) -> Pixels:
        ink = np.zeros(_SIZE[::-1], np.uint8)
        cv2.polylines(ink, [np.array(each) for each in strokes], False, 255, 4)
        return ink

    return {mark: _look(drawn(strokes)) for mark, strokes in _STROKES.items()}


def _look(ink: Pixels) -> NDArray[np.float32]:
    look = cv2.GaussianBlur(cv2.resize(ink.astype(np.float32), _SIZE), (0, 0), 1.3)
    look -= look.mean()
    return np.asarray(look / (np.linalg.norm(look) + 1e-6), np.float32)
