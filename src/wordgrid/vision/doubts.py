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

# Telling a grid from other text.
_MOST_ASTRAY = 0.25  # of the cells
_MOST_LONG_TILES = 0.45  # of the cells
_MOST_DRIFT = 0.14  # of a cell
_SEQUENCES = {
    "a keyboard": "qwertyuiop asdfghjkl zxcvbnm azertzu qsdfghjklm yx wx",
    "the alphabet": ascii_lowercase,
}
_FEWEST_IN_SEQUENCE = 8  # pairs of neighbours

# Ink in a hole, and accents.
_WELL_WITHIN = 4  # of a hole's neighbours have letters
_A_SPECK = 0.3  # of a letter's height
_AS_TALL_AS_EACH_OTHER = "acemnorsuvwxz", "bdfhikl", "gpy", "t", "q", "j"  # in either case
_WITH_AN_ACCENT = 1.17  # times as tall
_TOO_SHORT_FOR_AN_ACCENT = _WITH_AN_ACCENT ** (1 / 3)
_ADDS_HEIGHT = re.compile("[\u0300-\u030c\u0327\u0328]")

UNLIKE_ITS_SPECIMENS = 0.55, 0.2
"""A letter's misfit, and by how much another letter's specimens may fit it better."""

# Comparing the prints of a letter.
_FOR_A_STYLE = 1.8  # times as much, if it has the same odd look wherever it is printed
_NOISE = 0.08  # a difference that says nothing
_MOST_ODD_ONES = 0.3  # of a letter's prints; with more, there is no telling which are right
_MOST_AVERAGED = 25
_MOST_TWINS = 3
_MOSTLY_HIDDEN = 0.7  # of what tells two letters apart


class Unreadable(InputError):
    """The picture shows no board, or none that can be trusted. Its cause lacks a subject."""


@dataclass
class Doubts:
    letters: set[Cell]
    """The cells whose ink is not what was read."""
    accents: set[Cell] = field(default_factory=set)
    """The cells whose accent is in doubt. A list cannot settle it, as its grid may lack accents."""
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
    """The cells in doubt. It refuses a picture of something other than a grid.

    `strokes` are where lines were rubbed out of the picture. `marks` counts its cells from a
    border, so a tile's row and column are each one more there.
    """
    _refuse_a_sequence(tiles)
    # The second letter of Qu is a stray that its tile explains, and so is a bonus's badge.
    spare = {cell: len(tile) - 1 for cell, tile in tiles.items()}
    _refuse_running_text(tiles, spare, marks)
    inks = {(r, c): marks.patch((r + 1, c + 1)) for r, c in tiles}
    unexplained = _in_holes(tiles, marks)
    for r, c in tiles:
        explained = spare[r, c] + 1 if (r, c) in badges else spare[r, c]
        if marks.strays[r + 1, c + 1] > explained or not inks[r, c].any():
            unexplained.add((r, c))
    if are_dice:
        return Doubts(unexplained | {cell for cell in tiles if _is_no_die(tiles[cell], inks[cell])})
    near = _near(tiles, marks)
    hidden = {} if strokes is None else _covers(near, marks, strokes)
    crossed = {(r, c) for r, c in near if marks.are_crossed[r + 1, c + 1]} | hidden.keys()
    typeface = Typeface(tiles, inks, crossed)
    return Doubts(
        letters=unexplained | set(typeface.misprints()),
        accents=set(_with_doubtful_accents(tiles, marks)) - crossed,
        unconfirmed={cell for cell in hidden if typeface.could_be_another(cell, hidden[cell])},
        crossed=crossed,
    )


def _refuse_a_sequence(tiles: Mapping[Cell, str]) -> None:
    pairs = [(tile.lower(), tiles.get((r, c + 1), "").lower()) for (r, c), tile in tiles.items()]
    neighbours = sum(1 for _, second in pairs if second)
    for name, sequence in _SEQUENCES.items():
        following = set(pairwise(sequence))
        count = sum(pair in following for pair in pairs)
        if count >= max(_FEWEST_IN_SEQUENCE, neighbours / 2):
            raise Unreadable(f"shows {name}, which is no board")


def _refuse_running_text(
    tiles: Mapping[Cell, str], spare: Mapping[Cell, int], marks: Marks
) -> None:
    """Letters of text have others beside them or, if it is spaced out, drift off their places."""
    is_ragged = _is_ragged(tiles, marks)
    astray = 0
    for r, c in _near(tiles, marks):
        has_company = marks.beside[r + 1, c + 1] > spare.get((r, c), 0)
        drifts = is_ragged and (r, c) in tiles and marks.drifts[r + 1, c + 1] > _MOST_DRIFT
        if has_company or drifts:
            astray += 1
    short_words = sum(
        len(tile) > 1 and tile.isascii() and tile.isalpha() for tile in tiles.values()
    )
    if astray > _MOST_ASTRAY * len(tiles) or short_words > _MOST_LONG_TILES * len(tiles):
        raise Unreadable(ONLY_TEXT)


def _near(tiles: Mapping[Cell, str], marks: Marks) -> set[Cell]:
    """The tiles' cells and the holes beside them. Other holes may hold a title, or the list."""
    columns = range(marks.shape[1] - 2)
    return {(r, beside) for r, c in tiles for beside in (c - 1, c, c + 1) if beside in columns}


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


def _covers(cells: Collection[Cell], marks: Marks, strokes: Pixels) -> dict[Cell, Pixels]:
    """What the strokes hid of each cell that they touched."""
    flat = np.asarray(cv2.dilate(marks.flattened(strokes), np.ones((3, 3))), np.uint8)
    covers = {(r, c): marks.patch((r + 1, c + 1), flat) for r, c in cells}
    return {cell: cover for cell, cover in covers.items() if cover.any()}


def _is_no_die(tile: str, ink: Pixels) -> bool:
    fits = (against_specimens(tile, np.rot90(ink, turns)) for turns in range(4))
    return all(np.greater(fit, UNLIKE_ITS_SPECIMENS).any() for fit in fits)


def _with_doubtful_accents(tiles: Mapping[Cell, str], marks: Marks) -> Iterator[Cell]:
    """The cells whose height belies their reading, since an accent makes a letter taller."""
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
                is_too_short = heights[cell] < _TOO_SHORT_FOR_AN_ACCENT * usual
                if is_too_short:
                    yield cell


class Typeface:
    """How each letter looks in this grid, going by its prints: the cells that were read as it."""

    def __init__(
        self, tiles: Mapping[Cell, str], inks: Mapping[Cell, Pixels], crossed: Collection[Cell]
    ) -> None:
        self._tiles = tiles
        self._inks = inks
        self._prints = defaultdict[str, list[Cell]](list)
        for cell, tile in tiles.items():
            self._prints[tile].append(cell)
        # The prints that no line touches show best how a letter looks.
        self._whole = {
            tile: [cell for cell in cells if cell not in crossed]
            for tile, cells in self._prints.items()
        }
        self._usual: dict[str, Pixels] = {}
        for tile in self._prints:
            models = [inks[cell] for cell in self._models(tile)[:_MOST_AVERAGED]]
            self._usual[tile] = np.median(models, 0).astype(np.uint8)

    def _models(self, tile: str) -> list[Cell]:
        return self._whole[tile] or self._prints[tile]

    def misprints(self) -> Iterator[Cell]:
        """The cells whose ink is not that of the letter that was read."""
        fits = {tile: against_specimens(tile, ink) for tile, ink in self._usual.items()}
        oddness = float(np.median([misfit for misfit, _ in fits.values()]))
        limits = np.maximum(UNLIKE_ITS_SPECIMENS, (3 * oddness, 1.2 * oddness))
        for tile, cells in self._prints.items():
            keep_time()
            odd = set(filter(self._is_odd, cells))
            models = self._models(tile)
            is_split = len(odd.intersection(models)) > _MOST_ODD_ONES * len(models)
            allowance = 1 if len(models) == 1 else _FOR_A_STYLE
            is_unlike = (fits[tile] > limits * allowance).any()
            yield from cells if is_split or is_unlike else odd

    def _is_odd(self, cell: Cell) -> bool:
        """Whether it is unlike its own letter's other prints, or far more like another letter's."""
        ink = self._inks[cell]
        tile = self._tiles[cell]
        twins = [each for each in self._models(tile)[:_MOST_TWINS] if each != cell]
        # The median of two prints lies halfway between them, and would excuse both.
        usual = self._inks[twins[0]] if len(twins) == 1 else self._usual[tile]
        own = difference(ink, usual) if twins else _NOISE / 2
        if own > DIFFERENT:
            return True
        if twins and own < _NOISE:
            return False
        common = (other for other in self._usual if other != tile and len(self._whole[other]) > 2)
        return any(2 * difference(ink, self._usual[other]) < own for other in common)

    def could_be_another(self, cell: Cell, cover: Pixels) -> bool:
        """Whether `cover` may hide what tells it from another letter, such as the tail of a Q."""
        tile = self._tiles.get(cell, "")
        if len(tile) != 1 or tile not in ascii_letters:
            return True
        ink = self._inks[cell]
        if not self._whole[tile] and (ink & cover).any():  # a K without its stem is a good X
            return True
        own = difference(ink, self._usual[tile], cover) + _NOISE / 2
        others = (self._usual[x] for x in self._usual if x != tile and self._whole[x])
        if any(difference(ink, other, cover) < own for other in others):
            return True
        # A letter that has no whole print in this grid is judged by its specimen.
        for other in ascii_uppercase.replace(tile.upper(), ""):
            is_printed = self._whole.get(other.lower()) or self._whole.get(other)
            if not is_printed and _hides_the_difference(cover, tile.upper(), other):
                return True
        return False


def against_specimens(tile: str, ink: Pixels) -> tuple[float, float]:
    """The ink's misfit as `tile`, and how far that is behind the best character's.

    Only Latin letters and digits have specimens, so any other tile fits perfectly.
    """
    characters = digits if tile.isdecimal() else ascii_letters
    if len(tile) > 1 or tile not in characters:
        return 0, 0
    bold = np.asarray(cv2.convertScaleAbs(ink, alpha=1.4), np.uint8)  # to keep its hairlines
    unlike = dict(zip(characters, misfits(bold, tuple(characters)).tolist(), strict=True))
    own = min(unlike[tile.lower()], unlike[tile.upper()])
    return own, own - min(unlike.values())


def _hides_the_difference(cover: Pixels, letter: str, other: str) -> bool:
    """Whether `cover` hides most of where the two letters differ in a plain typeface."""
    # Specimens stand a pixel higher than a cell's ink.
    first, second = (np.roll(specimens_of(x)[0] // 128, 1, axis=0) for x in (letter, other))
    slack = np.ones((3, 3), np.uint8)
    differing = (first > cv2.dilate(second, slack)) | (second > cv2.dilate(first, slack))
    return bool(differing.any() and (cover[differing] > 64).mean() > _MOSTLY_HIDDEN)
