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
_A_SHAPE = 0.9  # of its cells have a blob, at most
_SAME_IN_BOTH_CASES = set("cikjlmopsuvwxyz")
_SPECIAL = re.compile(r"-[A-Zl]{2,3}|[A-Zl]{2,3}-|[A-Zl]/[A-Zl]")  # Wordament's
_LOOKALIKES = dict(zip("01|!5289×", "OIIISZBqX", strict=True))
_GREEK_AS_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧονι", "ABEZHIKMNOPTYXovi", strict=True))
_LATIN_AS_GREEK = {latin: greek for greek, latin in _GREEK_AS_LATIN.items()}
_AS_DIGITS = dict(zip("OoDIl|SsZzBgq", "0001115522899", strict=True))
# How much less likely each is than a plain letter.
_FOR_A_DIGIT = 0.03
_FOR_TWO_LETTERS = 0.5
_FOR_A_LETTER_READ_AS_A_DIGIT = 0.1
_FOR_NO_TILE = 0.5
_FOR_NO_TEXT = 0.1
_NARROWEST_LETTER = 0.42  # of its height

# Comparing a grid's letters with each other.
_FEWEST_TO_COMPARE = 30
_FEWEST_MODELS, _MOST_MODELS = 10, 1500
_MOST_TWINS = 5
_OWN_VOTES = 1.5  # for a cell's own reading, where each twin has one


class Read(NamedTuple):
    chances: dict[str, float]
    """The chance of each tile. What is left of 1 is the chance that it is none of them."""

    @property
    def tile(self) -> str:
        return max(self.chances, key=self.chances.__getitem__, default="?")

    @property
    def chance(self) -> float:
        return max(self.chances.values(), default=0)


def likeness_to_letters(grey: Pixels, lattice: Lattice, language: Language) -> float:
    """How like letters a few of its cells are, from 0 to 1. One mark over and over gets 0."""
    glyphs = sampled(grey, lattice, _SAMPLED)
    reads = read_glyphs(glyphs, language)
    if len({read.tile for read in reads if read.chance > 0.5}) < 2:
        return 0.0
    return sum(read.chance for read in reads) / min(_SAMPLED, int(lattice.found.sum()))


def read_cells(grey: Pixels, lattice: Lattice, language: Language) -> dict[Cell, Read]:
    """Read every cell of an upright grid. A hole has no entry."""
    glyphs = LetterStyle(grey, lattice).glyphs(lattice, lattice.cells)
    listed = list(glyphs.values())
    mended = _by_their_likes(read_glyphs(listed, language), listed)
    reads = dict(zip(glyphs, mended, strict=True))
    if lattice.found.mean() < _A_SHAPE:  # the other cells may hold its outline, or a picture
        reads = {
            cell: read
            for cell, read in reads.items()
            if lattice.found[cell] or _is_within(cell, read, lattice)
        }
    reads = dict.fromkeys(lattice.found_cells, Read({})) | reads
    holes = np.array([cell not in reads for cell in lattice.cells]).reshape(lattice.shape)
    return reads if _are_meant(holes) else dict.fromkeys(lattice.cells, Read({})) | reads


def _are_meant(holes: NDArray[np.bool_]) -> bool:
    """Whether they are a game's, a shape's or a gap for a picture, and not glare or a thumb."""
    is_a_gap = holes.sum() >= 4 and holes[np.ix_(holes.any(axis=1), holes.any(axis=0))].all()
    is_a_shape = holes.mean() > FEW_HOLES or are_mirrored(holes)
    return bool(holes.size <= MOST_TILES or is_a_shape or is_a_gap)


def _is_within(cell: Cell, read: Read, lattice: Lattice) -> bool:
    """Whether a cell in which no blob was found is part of the shape all the same."""
    row, column = cell
    around = lattice.found[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
    neighbours = int(around.sum())
    is_surrounded = neighbours == 8
    return is_surrounded or (read.chance > SURE and neighbours >= 3)


def read_glyphs(glyphs: Sequence[Glyph], language: Language) -> list[Read]:
    """Read each glyph in the light of the whole grid: its case, and whether it is of digits."""
    guesses = guess_cells(glyphs)
    likeliest = [max(each, key=each.__getitem__, default="") for each in guesses]
    lower = _are_lower_case(likeliest)
    digits = _are_digits(likeliest)
    capitals = None if lower else Capitals.among(glyphs)
    reads = []
    for each, glyph in zip(guesses, glyphs, strict=True):
        weights: dict[str, float] = defaultdict(float)
        junk = 0.0
        for text, chance in each.items():
            tiles = _as_digit(text) if digits else _as_tiles(text, glyph, lower, language)
            if not tiles:
                junk += chance * (_FOR_NO_TILE if text else _FOR_NO_TEXT)
            for tile, weight in tiles.items():
                weights[tile] += chance * weight
        weights = with_its_accent(weights, glyph.ink, capitals, language)
        unguessed = max(0, 1 - sum(each.values()))
        total = sum(weights.values()) + junk + unguessed / 4 + 1e-9
        reads.append(Read({tile: weight / total for tile, weight in weights.items()}))
    return reads


def _are_lower_case(texts: Sequence[str]) -> bool:
    telling = [text for text in texts if text.isalpha() and text.lower() not in _SAME_IN_BOTH_CASES]
    return sum(map(str.islower, telling)) > len(telling) / 2


def _are_digits(texts: Sequence[str]) -> bool:
    """Whether a third are digits. 0 and 1 do not count, since they may be O and I."""
    return sum(text.isdecimal() and text not in "01" for text in texts) > len(texts) / 3


def _as_digit(text: str) -> Mapping[str, float]:
    digit = _AS_DIGITS.get(text, text)
    return {digit: 1} if len(digit) == 1 and digit.isdecimal() else {}


def _as_tiles(text: str, glyph: Glyph, lower: bool, language: Language) -> Mapping[str, float]:
    """The tiles that the recogniser could have taken for `text`, and how likely each is at all."""
    if _SPECIAL.fullmatch(text) and glyph.width > 1.3 * glyph.height:
        return {language.fold(text.replace("l", "I")).replace("/", "|"): 1}
    tiles = {text: _FOR_A_DIGIT} if len(text) == 1 and text in "23456789" else {}
    letters = _as_letters(text, lower, language)
    script = unicodedata.name(language.alphabet[0]).split()[0]
    if not letters.isalpha() or not all(unicodedata.name(x).startswith(script) for x in letters):
        return tiles
    if len(letters) > 1 and glyph.width < _NARROWEST_LETTER * len(letters) * glyph.height:
        return tiles
    weight = _FOR_TWO_LETTERS ** (len(letters) - 1)
    if tiles:
        weight *= _FOR_A_LETTER_READ_AS_A_DIGIT
    return tiles | {language.fold(letters): weight}


def _as_letters(text: str, lower: bool, language: Language) -> str:
    """Replace each character that looks like a letter of the language with that letter."""
    letters = "".join(_LOOKALIKES.get(each, each) for each in text)
    # A bare stroke is I among capitals, and l among small letters.
    if lower:
        letters = letters.replace("I", "l")
    elif letters.startswith(("l", "i")):
        letters = "I" + letters[1:]
    in_script = _LATIN_AS_GREEK if language.code == "el" else _GREEK_AS_LATIN
    return "".join(in_script.get(each, each) for each in letters)


def _by_their_likes(reads: list[Read], glyphs: Sequence[Glyph]) -> list[Read]:
    """A grid has one font, so a letter that looks just like others is probably what they are."""
    if len(reads) < _FEWEST_TO_COMPARE:
        return reads
    blurred = [cv2.GaussianBlur(_centred(glyph), (0, 0), 1.2)[::2, ::2].ravel() for glyph in glyphs]
    looks = np.array(blurred, np.float32)
    looks /= np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9
    sure = np.flatnonzero([read.chance > SURE for read in reads])[:_MOST_MODELS]
    if len(sure) < _FEWEST_MODELS:
        return reads
    unlike = 1 - looks @ looks[sure].T
    unlike[sure, np.arange(len(sure))] = 1  # no glyph is its own twin
    usual = max(float(np.median(unlike[sure].min(axis=1))), 0.002)
    mended = []
    for read, distances in zip(reads, unlike, strict=True):
        nearest = np.argsort(distances)[:_MOST_TWINS]
        votes = Counter(reads[sure[at]].tile for at in nearest if distances[at] < 3 * usual)
        all_votes = _OWN_VOTES + votes.total()
        chances = {
            tile: (_OWN_VOTES * read.chances.get(tile, 0) + votes[tile]) / all_votes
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
