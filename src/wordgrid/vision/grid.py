"""A picture's grid: which lattice it is, which way up, and its cells, checked against the ink."""

import unicodedata
from dataclasses import dataclass, field, replace
from itertools import islice
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np

from wordgrid.model.board import Cell
from wordgrid.model.languages import Language
from wordgrid.vision.bonuses import Bonuses, bonuses_on
from wordgrid.vision.cells import CLEAR, SURE, Read, likeness_to_letters, read_cells
from wordgrid.vision.dice import are_thrown, read_dice
from wordgrid.vision.doubts import Unreadable, doubts_about
from wordgrid.vision.edges import refuse_a_part, unlabelled, with_its_true_edges
from wordgrid.vision.glyphs import sampled
from wordgrid.vision.ink import dark_blobs, without_grain, without_strokes
from wordgrid.vision.lattice import MOST_TILES, Lattice
from wordgrid.vision.lattice_search import Tolerance, lattices
from wordgrid.vision.marks import Marks
from wordgrid.vision.pixels import Pixels
from wordgrid.vision.specimens import are_plainly_letters, quarter_turns
from wordgrid.vision.text import TextLayer

_DOUBTED, _UNCONFIRMED = 0.5, 0.8  # of its chance, which is what the check leaves to a cell

_LARGEST_TRAY = 6  # dice a side
_TOLERANCE = Tolerance(likeness=1.6, fewest_lines=3)  # a tall letter is that much larger than an o
_STRICTNESS = 0.45, 0.7, 0.25  # the last two part letters that touch, and join broken ones
_MOST_TRIED = 4
_SAMPLED_FOR_TURNS, _SAMPLED_FOR_LOOKS = 60, 16
_LIKE_LETTERS = 0.72


@dataclass(frozen=True)
class Grid:
    pixels: Pixels
    grey: Pixels
    """The same picture, with dark letters."""
    lattice: Lattice
    reads: dict[Cell, Read]
    """A hole has none."""
    is_pale: bool = False
    bonuses: dict[Cell, str] = field(default_factory=dict)
    unsure: set[Cell] = field(default_factory=set)
    """Those whose doubt is not about their letter, so that no word can settle it."""
    is_drawn_on: bool = False
    """Whether a line runs through a cell that is in doubt."""

    @property
    def clear_cells(self) -> int:
        return sum(read.chance >= CLEAR for read in self.reads.values())


def recognised_grid(pixels: Pixels, language: Language) -> Grid:
    """If lines that are drawn on it may be to blame for a doubt, it is tried without them too."""
    grey = without_grain(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8))
    first = _tried(pixels, grey, None, language)
    tries = [first]
    if (isinstance(first, Unreadable) or first.is_drawn_on) and (
        rubbed := without_strokes(pixels, grey)
    ):
        tries.append(_tried(pixels, *rubbed, language))
    grids = [each for each in tries if isinstance(each, Grid)]
    if not grids:
        raise first  # type: ignore[misc]
    *others, best = sorted(grids, key=lambda grid: grid.clear_cells)
    for other in others:
        if other.reads.keys() == best.reads.keys():
            reads = {cell: _surer(read, other.reads[cell]) for cell, read in best.reads.items()}
            best = replace(best, reads=reads, unsure=best.unsure | other.unsure)
    return best


def _surer(read: Read, other: Read) -> Read:
    # The end of a line can give a P the leg of an R, so neither try overrules the other.
    if min(read.chance, other.chance) > _DOUBTED and read.tile != other.tile:
        return Read({read.tile: _DOUBTED, other.tile: 1 - _DOUBTED})
    return other if other.chance >= SURE else read


def _tried(
    pixels: Pixels, grey: Pixels, strokes: Pixels | None, language: Language
) -> Grid | Unreadable:
    try:
        return _recognised(pixels, grey, strokes, language)
    except Unreadable as refusal:
        return refusal


def _recognised(pixels: Pixels, grey: Pixels, strokes: Pixels | None, language: Language) -> Grid:
    if (found := grid_in(grey, language)) is None:
        raise Unreadable(
            "has no grid of letters. A grid must have at least three rows and columns of Latin "
            "letters, in focus"
        )
    inked, lattice, turns, are_dice = found
    is_pale = inked is not grey
    for _ in range(turns):
        lattice = lattice.turned().in_picture_turned(inked.shape[1])
        pixels, inked = _turned(pixels), _turned(inked)
        strokes = None if strokes is None else _turned(strokes)
    lattice, marks = with_its_true_edges(inked, lattice)
    if lattice.found.size > MOST_TILES:
        refuse_a_part(inked, lattice)
    reads = (read_dice if are_dice else read_cells)(inked, lattice, language)
    return _checked(Grid(pixels, inked, lattice, reads, is_pale), marks, strokes, are_dice)


def _turned(picture: Pixels) -> Pixels:
    return np.ascontiguousarray(np.rot90(picture))


def printed_grid(pixels: Pixels, text_ink: Pixels, layer: TextLayer) -> Grid:
    """`text_ink` is the page with nothing on it but its text."""
    lattice, marks = with_its_true_edges(text_ink, layer.lattice)
    down, right = lattice.place_of(layer.lattice)
    moved = {(r + down, c + right): Read({tile: 1}) for (r, c), tile in layer.tiles.items()}
    reads = {cell: moved.get(cell, Read({})) for cell in lattice.found_cells}
    if not reads:
        raise Unreadable("has no grid of letters")
    return _checked(Grid(pixels, text_ink, lattice, reads), marks, None, are_dice=False)


def _checked(grid: Grid, marks: Marks, strokes: Pixels | None, are_dice: bool) -> Grid:
    lattice, reads = unlabelled(grid.lattice, grid.reads)
    marks = marks if lattice is grid.lattice else Marks(grid.grey, lattice)
    is_a_game = lattice.found.size <= MOST_TILES and not are_dice
    bonuses = bonuses_on(grid.pixels, lattice) if is_a_game else Bonuses({}, set())
    tiles = {cell: read.tile for cell, read in reads.items()}
    doubts = doubts_about(tiles, marks, badges=bonuses.read, strokes=strokes, are_dice=are_dice)
    accented = {cell for cell in doubts.crossed if not tiles.get(cell, "").isascii()}
    for cell in accented:
        reads[cell] = Read({unicodedata.normalize("NFD", tiles[cell])[0]: reads[cell].chance})
    for cell in (failed := doubts.letters | accented) | doubts.unconfirmed:
        share = _DOUBTED if cell in failed else _UNCONFIRMED
        chances = reads[cell].chances if cell in reads else {}
        reads[cell] = Read({tile: share * chance for tile, chance in chances.items()})
    unsure = doubts.accents | bonuses.unread
    lined = {(r - 1, c - 1) for r, c in np.argwhere(marks.have_lines).tolist()}
    is_drawn_on = any(reads[cell].chance < SURE for cell in lined & reads.keys())
    grid = replace(grid, lattice=lattice, reads=reads, bonuses=bonuses.read)
    return replace(grid, unsure=unsure, is_drawn_on=is_drawn_on)


class Located(NamedTuple):
    grey: Pixels
    """The picture, with dark letters."""
    lattice: Lattice
    turns: int
    """The quarter turns that set it upright."""
    are_dice: bool
    """Whether each letter lies its own way up."""


def grid_in(grey: Pixels, language: Language) -> Located | None:
    best, its_merit = None, 0.0
    for strictness in _STRICTNESS:
        found = [
            (merit, inked, lattice)
            for inked in (grey, 255 - grey)
            for merit, lattice, _ in lattices(dark_blobs(inked, strictness), _TOLERANCE)
            if lattice.is_a_figure
        ]
        for merit, inked, lattice in islice(sorted(found, key=lambda each: -each[0]), _MOST_TRIED):
            if merit <= 1.2 * its_merit:
                break
            likeness, grid = _judged(inked, lattice, language)
            if likeness > _LIKE_LETTERS and merit * likeness**3 > its_merit:
                best, its_merit = grid, merit * likeness**3
        if best and best.lattice.found.mean() > 0.97:
            break
    return best


def _judged(grey: Pixels, lattice: Lattice, language: Language) -> tuple[float, Located]:
    """With how like letters its cells are, from 0 to 1."""
    glyphs = sampled(grey, lattice, _SAMPLED_FOR_TURNS)
    if max(lattice.shape) <= _LARGEST_TRAY and are_thrown(glyphs):
        dice = read_dice(grey, lattice, language)
        return fmean(read.chance for read in dice.values()), Located(grey, lattice, 0, True)
    turns, upright = quarter_turns(glyphs) if glyphs else 0, lattice
    if are_plainly_letters([np.rot90(glyph.ink, turns) for glyph in glyphs[:_SAMPLED_FOR_LOOKS]]):
        return 1, Located(grey, lattice, turns, False)  # which spares the recogniser's time
    for _ in range(turns):
        upright = upright.turned()
    return likeness_to_letters(grey, upright, language), Located(grey, lattice, turns, False)
