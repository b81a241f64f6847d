"""What each cell holds, and how sure that is."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from wordgrid.model.board import Cell
from wordgrid.model.languages import Language
from wordgrid.vision.accents import Capitals, with_its_accent
from wordgrid.vision.glyphs import Glyph, LetterStyle, sampled
from wordgrid.vision.lattice import FEW_HOLES, MOST_TILES, Lattice, are_mirrored
from wordgrid.vision.pixels import Pixels
from wordgrid.vision.recogniser import guess_cells

SURE = 0.85
CLEAR = 0.7
"""A cell between the two is marked as unsure, but is no reason to refuse its grid."""

_SAMPLED = 10
_SAME_IN_BOTH_CASES = set("cikjlmopsuvwxyz")
_SPECIAL = re.compile(r"-[A-Zl]{2,3}|[A-Zl]{2,3}-|[A-Zl]/[A-Zl]")  # Wordament's
_LOOKALIKES = dict(zip("01|!5289×", "OIIISZBqX", strict=True))
_GREEK_AS_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονι", "ABEZHIKMNOPTYXovi", strict=True))
_LATIN_AS_GREEK = {latin: greek for greek, latin in _GREEK_AS_LATIN.items()}
_AS_DIGITS = dict(zip("OoDIl|SsZzBgq", "0001115522899", strict=True))
# How much less likely each is than a plain letter.
_FOR_A_DIGIT, _FOR_TWO_LETTERS = 0.03, 0.5


class Read(NamedTuple):
    chances: dict[str, float]
    """Of each tile that it may be. What is left of 1 is the chance that it is none of them."""

    @property
    def tile(self) -> str:
        return max(self.chances, key=self.chances.__getitem__, default="?")

    @property
    def chance(self) -> float:
        return max(self.chances.values(), default=0)


def likeness_to_letters(grey: Pixels, lattice: Lattice, language: Language) -> float:
    """From 0 to 1, by a few of its cells. A pattern of one mark counts for nothing."""
    glyphs = sampled(grey, lattice, _SAMPLED)
    reads = read_glyphs(glyphs, language)
    varied = len({read.tile for read in reads if read.chance > 0.5}) > 1
    return varied * sum(read.chance for read in reads) / min(_SAMPLED, int(lattice.found.sum()))


def read_cells(grey: Pixels, lattice: Lattice, language: Language) -> dict[Cell, Read]:
    """A hole has no entry."""
    glyphs = LetterStyle(grey, lattice).glyphs(lattice, lattice.cells)
    listed = list(glyphs.values())
    reads = dict(zip(glyphs, _by_their_likes(read_glyphs(listed, language), listed), strict=True))
    if lattice.found.mean() < 0.9:  # in a shape, the rest may hold its outline, or a picture
        reads = {
            cell: read
            for cell, read in reads.items()
            if lattice.found[cell] or _is_within(cell, read, lattice)
        }
    reads = dict.fromkeys(lattice.found_cells, Read({})) | reads
    holes = np.array([cell not in reads for cell in lattice.cells]).reshape(lattice.shape)
    return reads if _are_meant(holes) else dict.fromkeys(lattice.cells, Read({})) | reads


def _are_meant(holes: NDArray[np.bool_]) -> bool:
    """As a game's are, or a shape's, or a gap for a picture. Glare or a thumb makes others."""
    is_a_gap = holes.sum() >= 4 and holes[np.ix_(holes.any(axis=1), holes.any(axis=0))].all()
    is_a_shape = holes.mean() > FEW_HOLES or are_mirrored(holes)
    return bool(holes.size <= MOST_TILES or is_a_shape or is_a_gap)


def _is_within(cell: Cell, read: Read, lattice: Lattice) -> bool:
    row, column = cell
    around = lattice.found[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
    return bool(read.chance > SURE and around.sum() >= 3) or around.sum() == around.size - 1 == 8


def read_glyphs(glyphs: Sequence[Glyph], language: Language) -> list[Read]:
    """In the light of the whole grid: its case, and whether it is of digits."""
    guesses = guess_cells(glyphs)
    firsts = [max(each, key=each.__getitem__, default="") for each in guesses]
    cases = Counter(
        text.islower()
        for text in firsts
        if text.isalpha() and text.lower() not in _SAME_IN_BOTH_CASES
    )
    lower = cases[True] > cases[False]
    digits = sum(text.isdecimal() and text not in "01" for text in firsts) > len(firsts) / 3
    capitals, reads = None if lower else Capitals.among(glyphs), []
    for each, glyph in zip(guesses, glyphs, strict=True):
        weights: dict[str, float] = defaultdict(float)
        junk = 0.0
        for text, chance in each.items():
            tiles = _as_digit(text) if digits else _as_tiles(text, glyph, lower, language)
            junk += chance * (not tiles) * (0.5 if text else 0.1)
            for tile, weight in tiles.items():
                weights[tile] += chance * weight
        weights = with_its_accent(weights, glyph.ink, capitals, language)
        total = sum(weights.values()) + junk + max(0, 1 - sum(each.values())) / 4 + 1e-9
        reads.append(Read({tile: weight / total for tile, weight in weights.items()}))
    return reads


def _as_digit(text: str) -> Mapping[str, float]:
    digit = _AS_DIGITS.get(text, text)
    return {digit: 1} if len(digit) == 1 and digit.isdecimal() else {}


def _as_tiles(text: str, glyph: Glyph, lower: bool, language: Language) -> Mapping[str, float]:
    """The tiles that the recogniser could have taken for `text`, and how likely each is at all."""
    if _SPECIAL.fullmatch(text) and glyph.width > 1.3 * glyph.height:
        return {language.fold(text.replace("l", "I")).replace("/", "|"): 1}
    tiles = {text: _FOR_A_DIGIT} if len(text) == 1 and text in "23456789" else {}
    script = _LATIN_AS_GREEK if language.code == "el" else _GREEK_AS_LATIN
    letters = "".join(_LOOKALIKES.get(each, each) for each in text)
    # A bare stroke is I among capitals, and l among small letters.
    letters = (
        letters.replace("I", "l")
        if lower
        else letters[:1].replace("l", "I").replace("i", "I") + letters[1:]
    )
    letters = "".join(script.get(each, each) for each in letters)
    own = unicodedata.name(language.alphabet[0]).split()[0]
    if not letters.isalpha() or any(not unicodedata.name(each).startswith(own) for each in letters):
        return tiles
    if len(letters) > 1 and glyph.width < 0.42 * len(letters) * glyph.height:
        return tiles  # too narrow for so many
    weight = _FOR_TWO_LETTERS ** (len(letters) - 1) * (0.1 if tiles else 1)
    return tiles | {language.fold(letters): weight}


def _by_their_likes(reads: list[Read], glyphs: Sequence[Glyph]) -> list[Read]:
    """A grid has one font, so a letter that looks just like others is probably what they are."""
    if len(reads) < 30:
        return reads
    blurred = [cv2.GaussianBlur(_centred(glyph), (0, 0), 1.2)[::2, ::2].ravel() for glyph in glyphs]
    looks = np.array(blurred, np.float32)
    looks /= np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9
    sure = np.flatnonzero([read.chance > SURE for read in reads])[:1500]
    if len(sure) < 10:
        return reads
    unlike = 1 - looks @ looks[sure].T
    unlike[sure, np.arange(len(sure))] = 1
    usual = max(float(np.median(unlike[sure].min(axis=1))), 0.002)
    mended = []
    for read, distances in zip(reads, unlike, strict=True):
        twins = [
            reads[sure[at]].tile for at in np.argsort(distances)[:5] if distances[at] < 3 * usual
        ]
        votes = Counter(twins)
        chances = {
            tile: (1.5 * read.chances.get(tile, 0) + votes[tile]) / (1.5 + len(twins))
            for tile in (*read.chances, *votes)
        }
        mended.append(Read(chances))
    return mended


def _centred(glyph: Glyph) -> Pixels:
    moments = cv2.moments(glyph.ink)
    height, width = glyph.ink.shape
    x, y = (moments[name] / max(moments["m00"], 1) for name in ("m10", "m01"))
    shift = np.array([[1, 0, width / 2 - x], [0, 1, height / 2 - y]])
    return np.asarray(cv2.warpAffine(glyph.ink, shift, (width, height)), np.uint8)
