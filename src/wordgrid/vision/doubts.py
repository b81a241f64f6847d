"""The last step: whether a reading accounts for the picture, however it was arrived at.

A grid has one typeface, so all prints of a letter are alike, and unlike any other letter's.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

import cv2
import numpy as np

from wordgrid.model.board import Cell
from wordgrid.system.clock import keep_time
from wordgrid.system.errors import InputError
from wordgrid.vision.lattice import FEW_HOLES
from wordgrid.vision.marks import DIFFERENT, Marks, difference
from wordgrid.vision.pixels import Pixels
from wordgrid.vision.specimens import misfits, specimens_of

ONLY_TEXT = "has lines of text, but no grid of letters"

_MOST_ASTRAY, _MOST_LONG_TILES = 0.25, 0.45  # of the cells
_MOST_DRIFT = 0.14  # of a cell
_WELL_WITHIN = 4  # of a hole's neighbours have letters
_A_SPECK = 0.3  # of a letter's height
_SEQUENCES = {
    "a keyboard": "qwertyuiop asdfghjkl zxcvbnm azertzu qsdfghjklm yx wx",
    "the alphabet": ascii_lowercase,
}
_FEWEST_IN_SEQUENCE = 8  # pairs of neighbours
_AS_TALL_AS_EACH_OTHER = "acemnorsuvwxz", "bdfhikl", "gpy", "t", "q", "j"  # in either case
_WITH_AN_ACCENT = 1.17  # times as tall
_ADDS_HEIGHT = re.compile("[\u0300-\u030c\u0327\u0328]")

UNLIKE_ITS_SPECIMENS = 0.55, 0.2
"""A letter's misfit, and by how much another letter's specimens may fit it better."""

_FOR_A_STYLE = 1.8  # times as much, if it has the same odd look wherever it is printed
_NOISE = 0.08  # a difference that says nothing
_MOST_ODD_ONES = 0.3  # of a letter's prints; with more, there is no telling which are right
_MOSTLY_HIDDEN = 0.7  # of what tells two letters apart


class Unreadable(InputError):
    """The picture shows no board, or none that can be trusted. Its cause lacks a subject."""


@dataclass
class Doubts:
    letters: set[Cell]
    """The cells whose ink is not what was read."""
    accents: set[Cell] = field(default_factory=set)
    """A word list cannot settle these, since it may have accents that its grid lacks."""
    unconfirmed: set[Cell] = field(default_factory=set)
    """What shows of these is what was read, but a line may have hidden a part that matters."""
    crossed: set[Cell] = field(default_factory=set)
    """A line touches these, and what seems to be an accent may be a piece of it."""


def doubts_about(
    tiles: Mapping[Cell, str],
    marks: Marks,
    *,
    badges: Collection[Cell] = (),
    strokes: Pixels | None = None,
    are_dice: bool = False,
) -> Doubts:
    """`strokes` are where lines were rubbed out of the picture."""
    _refuse_a_sequence(tiles)
    # The second letter of Qu is a stray that its tile explains, and so is a bonus's badge.
    spare = {cell: len(tile) - 1 for cell, tile in tiles.items()}
    _refuse_running_text(tiles, spare, marks)
    inks = {(r, c): marks.patch((r + 1, c + 1)) for r, c in tiles}
    unexplained = _in_holes(tiles, marks) | {
        (r, c)
        for r, c in tiles
        if marks.strays[r + 1, c + 1] > spare[r, c] + ((r, c) in badges) or not inks[r, c].any()
    }
    if are_dice:
        return Doubts(unexplained | {cell for cell in tiles if _is_no_die(tiles[cell], inks[cell])})
    near, hidden = _near(tiles, marks), {}
    if strokes is not None:
        flat = np.asarray(cv2.dilate(marks.flattened(strokes), np.ones((3, 3))), np.uint8)
        covers = {(r, c): marks.patch((r + 1, c + 1), flat) for r, c in near}
        hidden = {cell: cover for cell, cover in covers.items() if cover.any()}
    crossed = {(r, c) for r, c in near if marks.are_crossed[r + 1, c + 1]} | hidden.keys()
    typeface = Typeface(tiles, inks, crossed)
    letters = unexplained | set(typeface.misprints())
    return Doubts(
        letters,
        set(_with_doubtful_accents(tiles, marks)) - crossed,
        {cell for cell, cover in hidden.items() if typeface.could_be_another(cell, cover)},
        crossed,
    )


def _refuse_running_text(
    tiles: Mapping[Cell, str], spare: Mapping[Cell, int], marks: Marks
) -> None:
    """Its letters have others beside them or, if it is spaced out, drift off their places."""
    is_ragged = _is_ragged(tiles, marks)
    astray = sum(
        marks.beside[r + 1, c + 1] > spare.get((r, c), 0)
        or (is_ragged and (r, c) in tiles and marks.drifts[r + 1, c + 1] > _MOST_DRIFT)
        for r, c in _near(tiles, marks)
    )
    short_words = sum(
        len(tile) > 1 and tile.isascii() and tile.isalpha() for tile in tiles.values()
    )
    if astray > _MOST_ASTRAY * len(tiles) or short_words > _MOST_LONG_TILES * len(tiles):
        raise Unreadable(ONLY_TEXT)


def _near(tiles: Mapping[Cell, str], marks: Marks) -> set[Cell]:
    """With the holes beside them. A shape's other holes may hold a title, or the list."""
    return {(r, c + by) for r, c in tiles for by in (-1, 0, 1) if 0 <= c + by < marks.shape[1] - 2}


def _in_holes(tiles: Mapping[Cell, str], marks: Marks) -> set[Cell]:
    """The holes that have ink, unless it may be a shape's outline, or a drawing beside it."""
    is_nearly_full = not _is_ragged(tiles, marks)

    def is_doubtful(r: int, c: int) -> bool:
        if marks.are_crossed[r, c]:
            neighbours = marks.found[r - 1 : r + 2, c - 1 : c + 2].sum()
            return bool(marks.are_like[r, c] and neighbours >= _WELL_WITHIN)
        return bool(marks.are_like[r, c] or (is_nearly_full and marks.heights[r, c] > _A_SPECK))

    return {(r, c) for r, c in _near(tiles, marks) - tiles.keys() if is_doubtful(r + 1, c + 1)}


def _is_ragged(tiles: Mapping[Cell, str], marks: Marks) -> bool:
    return len(tiles) < (1 - FEW_HOLES) * marks.found[1:-1, 1:-1].size


def _refuse_a_sequence(tiles: Mapping[Cell, str]) -> None:
    pairs = [(tile.lower(), tiles.get((r, c + 1), "").lower()) for (r, c), tile in tiles.items()]
    for name, sequence in _SEQUENCES.items():
        following = set(pairwise(sequence))
        count = sum(pair in following for pair in pairs)
        if count >= max(_FEWEST_IN_SEQUENCE, sum(bool(second) for _, second in pairs) / 2):
            raise Unreadable(f"shows {name}, which is no board")


def _is_no_die(tile: str, ink: Pixels) -> bool:
    fits = (against_specimens(tile, np.rot90(ink, turns)) for turns in range(4))
    return all(np.greater(fit, UNLIKE_ITS_SPECIMENS).any() for fit in fits)


def _with_doubtful_accents(tiles: Mapping[Cell, str], marks: Marks) -> Iterator[Cell]:
    """An accent makes a letter taller than the plain ones of its kind."""
    heights = {(r, c): marks.heights[r + 1, c + 1] for r, c in tiles}
    forms = {cell: unicodedata.normalize("NFD", tile).lower() for cell, tile in tiles.items()}
    for kind in _AS_TALL_AS_EACH_OTHER:
        if not (plain := [heights[cell] for cell, form in forms.items() if form in set(kind)]):
            continue
        usual = np.median(plain)
        for cell, form in forms.items():
            if form in set(kind) and heights[cell] > _WITH_AN_ACCENT * usual:
                yield cell
            # An accent takes the place of the dot on an i.
            elif form[0] in kind.replace("i", "") and _ADDS_HEIGHT.match(form, 1):
                yield from [cell] * bool(heights[cell] < _WITH_AN_ACCENT ** (1 / 3) * usual)


class Typeface:
    def __init__(
        self, tiles: Mapping[Cell, str], inks: Mapping[Cell, Pixels], crossed: Collection[Cell]
    ) -> None:
        self._tiles, self._inks, self._prints = tiles, inks, defaultdict[str, list[Cell]](list)
        for cell, tile in tiles.items():
            self._prints[tile].append(cell)
        # The prints that no line touches show best how a letter looks.
        self._whole = {
            tile: [cell for cell in cells if cell not in crossed]
            for tile, cells in self._prints.items()
        }
        self._usual = {
            tile: np.median([inks[cell] for cell in self._models(tile)[:25]], 0).astype(np.uint8)
            for tile in self._prints
        }

    def _models(self, tile: str) -> list[Cell]:
        return self._whole[tile] or self._prints[tile]

    def misprints(self) -> Iterator[Cell]:
        """The cells whose ink is not that of the letter that was read."""
        fits = {tile: against_specimens(tile, ink) for tile, ink in self._usual.items()}
        oddness = float(np.median([misfit for misfit, _ in fits.values()]))
        limits = np.maximum(UNLIKE_ITS_SPECIMENS, (3 * oddness, 1.2 * oddness))
        for tile, cells in self._prints.items():
            keep_time()
            odd, models = set(filter(self._is_odd, cells)), self._models(tile)
            is_split = len(odd.intersection(models)) > _MOST_ODD_ONES * len(models)
            is_unlike = (fits[tile] > limits * (1 if len(models) == 1 else _FOR_A_STYLE)).any()
            yield from cells if is_split or is_unlike else odd

    def _is_odd(self, cell: Cell) -> bool:
        """Whether it is unlike its own letter's other prints, or far more like another letter's."""
        ink, tile = self._inks[cell], self._tiles[cell]
        twins = [each for each in self._models(tile)[:3] if each != cell]
        # The median of two prints lies halfway between them, and would excuse both.
        usual = self._inks[twins[0]] if len(twins) == 1 else self._usual[tile]
        own = difference(ink, usual) if twins else _NOISE / 2
        if own > DIFFERENT or (twins and own < _NOISE):
            return own > DIFFERENT
        common = (other for other in self._usual if other != tile and len(self._whole[other]) > 2)
        return any(2 * difference(ink, self._usual[other]) < own for other in common)

    def could_be_another(self, cell: Cell, cover: Pixels) -> bool:
        """Whether `cover` may hide what tells it from another letter, such as the tail of a Q."""
        if len(tile := self._tiles.get(cell, "")) != 1 or tile not in ascii_letters:
            return True
        ink = self._inks[cell]
        if not self._whole[tile] and (ink & cover).any():  # a K without its stem is a good X
            return True
        own = difference(ink, self._usual[tile], cover) + _NOISE / 2
        others = (self._usual[x] for x in self._usual if x != tile and self._whole[x])
        return any(difference(ink, other, cover) < own for other in others) or any(
            _hides_the_difference(cover, tile.upper(), other)
            for other in ascii_uppercase.replace(tile.upper(), "")
            if not self._whole.get(other.lower()) and not self._whole.get(other)
        )


def against_specimens(tile: str, ink: Pixels) -> tuple[float, float]:
    """Its misfit, and how far that is behind the best. Only Latin letters have specimens."""
    characters = digits if tile.isdecimal() else ascii_letters
    if len(tile) > 1 or tile not in characters:
        return 0, 0
    bold = np.asarray(cv2.convertScaleAbs(ink, alpha=1.4), np.uint8)  # to keep its hairlines
    unlike = dict(zip(characters, misfits(bold, tuple(characters)).tolist(), strict=True))
    own = min(unlike[tile.lower()], unlike[tile.upper()])
    return own, own - min(unlike.values())


def _hides_the_difference(cover: Pixels, letter: str, other: str) -> bool:
    """By their specimens in a plain typeface, which stand a pixel higher than a cell's ink."""
    first, second = (np.roll(specimens_of(x)[0] // 128, 1, axis=0) for x in (letter, other))
    slack = np.ones((3, 3), np.uint8)
    differing = (first > cv2.dilate(second, slack)) | (second > cv2.dilate(first, slack))
    return bool(differing.any() and (cover[differing] > 64).mean() > _MOSTLY_HIDDEN)
