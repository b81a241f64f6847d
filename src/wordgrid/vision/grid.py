"""A picture's grid: which lattice it is, which way up, and its cells, checked against the ink."""

import unicodedata
from dataclasses import dataclass, field, replace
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

# Finding the grid.
_TOLERANCE = Tolerance(likeness=1.6, fewest_lines=3)  # a tall letter is that much larger than an o
_STRICTNESS = 0.45, 0.7, 0.25  # the last two part letters that touch, and join broken ones
_MOST_TRIED = 4
_WORTH_JUDGING = 1.2  # times the merit of the best so far
_NEARLY_FULL = 0.97  # of the cells
_LARGEST_TRAY = 6  # dice a side
_SAMPLED_FOR_TURNS = 60
_SAMPLED_FOR_LOOKS = 16
_LIKE_LETTERS = 0.72

# The share of its chance that the check leaves to a cell.
_DOUBTED = 0.5
_UNCONFIRMED = 0.8


@dataclass(frozen=True)
class Grid:
    pixels: Pixels
    grey: Pixels
    """The same picture, with dark letters."""
    lattice: Lattice
    reads: dict[Cell, Read]
    """What each cell holds. A hole has no entry."""
    is_pale: bool = False
    bonuses: dict[Cell, str] = field(default_factory=dict)
    unsure: set[Cell] = field(default_factory=set)
    """The cells whose doubt is not about their letter, so that no word can settle it."""
    is_drawn_on: bool = False
    """Whether a line runs through a cell that is in doubt."""

    @property
    def clear_cells(self) -> int:
        return sum(read.chance >= CLEAR for read in self.reads.values())


class Located(NamedTuple):
    grey: Pixels
    """The picture, with dark letters."""
    lattice: Lattice
    turns: int
    """The quarter turns that set it upright."""
    are_dice: bool
    """Whether each letter lies its own way up."""


def recognised_grid(pixels: Pixels, language: Language) -> Grid:
    """Find and read the grid. If drawn lines may be to blame for a doubt, try without them too."""
    grey = without_grain(np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8))
    first = _tried(pixels, grey, None, language)
    tries = [first]
    may_be_drawn_on = isinstance(first, Unreadable) or first.is_drawn_on
    if may_be_drawn_on and (without := without_strokes(pixels, grey)):
        rubbed, strokes = without
        tries.append(_tried(pixels, rubbed, strokes, language))
    grids = [each for each in tries if isinstance(each, Grid)]
    if not grids:
        raise first  # type: ignore[misc]
    *others, best = sorted(grids, key=lambda grid: grid.clear_cells)
    for other in others:
        if other.reads.keys() == best.reads.keys():
            reads = {cell: _surer(read, other.reads[cell]) for cell, read in best.reads.items()}
            best = replace(best, reads=reads, unsure=best.unsure | other.unsure)
    return best


def printed_grid(pixels: Pixels, text_ink: Pixels, layer: TextLayer) -> Grid:
    """Check a PDF's grid against `text_ink`, which is the page with nothing on it but its text."""
    lattice, marks = with_its_true_edges(text_ink, layer.lattice)
    down, right = lattice.place_of(layer.lattice)
    moved = {(r + down, c + right): Read({tile: 1}) for (r, c), tile in layer.tiles.items()}
    reads = {cell: moved.get(cell, Read({})) for cell in lattice.found_cells}
    if not reads:
        raise Unreadable("has no grid of letters")
    return _checked(Grid(pixels, text_ink, lattice, reads), marks, None, are_dice=False)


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
    read = read_dice if are_dice else read_cells
    reads = read(inked, lattice, language)
    return _checked(Grid(pixels, inked, lattice, reads, is_pale), marks, strokes, are_dice)


def _turned(picture: Pixels) -> Pixels:
    return np.ascontiguousarray(np.rot90(picture))


def grid_in(grey: Pixels, language: Language) -> Located | None:
    """The best lattice of letters, whether dark on pale or pale on dark, or None."""
    best = None
    its_merit = 0.0
    for strictness in _STRICTNESS:
        for merit, inked, lattice in _figures(grey, strictness)[:_MOST_TRIED]:
            if merit <= _WORTH_JUDGING * its_merit:
                break
            likeness, grid = _judged(inked, lattice, language)
            judged_merit = merit * likeness**3
            if likeness > _LIKE_LETTERS and judged_merit > its_merit:
                best = grid
                its_merit = judged_merit
        if best and best.lattice.found.mean() > _NEARLY_FULL:
            break
    return best


def _figures(grey: Pixels, strictness: float) -> list[tuple[float, Pixels, Lattice]]:
    """The lattices that are full or shaped, best first, each with its merit and its picture."""
    found = []
    for inked in grey, 255 - grey:
        for merit, lattice, _ in lattices(dark_blobs(inked, strictness), _TOLERANCE):
            if lattice.is_a_figure:
                found.append((merit, inked, lattice))
    return sorted(found, key=lambda each: -each[0])


def _judged(grey: Pixels, lattice: Lattice, language: Language) -> tuple[float, Located]:
    """How like letters the cells are, from 0 to 1, and which way up they lie."""
    glyphs = sampled(grey, lattice, _SAMPLED_FOR_TURNS)
    if max(lattice.shape) <= _LARGEST_TRAY and are_thrown(glyphs):
        dice = read_dice(grey, lattice, language)
        return fmean(read.chance for read in dice.values()), Located(grey, lattice, 0, True)
    turns = quarter_turns(glyphs) if glyphs else 0
    if are_plainly_letters([np.rot90(glyph.ink, turns) for glyph in glyphs[:_SAMPLED_FOR_LOOKS]]):
        return 1, Located(grey, lattice, turns, False)  # which spares the recogniser's time
    upright = lattice
    for _ in range(turns):
        upright = upright.turned()
    return likeness_to_letters(grey, upright, language), Located(grey, lattice, turns, False)


def _checked(grid: Grid, marks: Marks, strokes: Pixels | None, are_dice: bool) -> Grid:
    """Drop any labels, read any bonuses, and lower the chance of each cell that its ink belies."""
    lattice, reads = unlabelled(grid.lattice, grid.reads)
    if lattice is not grid.lattice:
        marks = Marks(grid.grey, lattice)
    is_a_game = lattice.found.size <= MOST_TILES and not are_dice
    bonuses = bonuses_on(grid.pixels, lattice) if is_a_game else Bonuses({}, set())
    tiles = {cell: read.tile for cell, read in reads.items()}
    doubts = doubts_about(tiles, marks, badges=bonuses.read, strokes=strokes, are_dice=are_dice)
    accented = {cell for cell in doubts.crossed if not tiles.get(cell, "").isascii()}
    for cell in accented:
        reads[cell] = Read({unicodedata.normalize("NFD", tiles[cell])[0]: reads[cell].chance})
    failed = doubts.letters | accented
    for cell in failed | doubts.unconfirmed:
        share = _DOUBTED if cell in failed else _UNCONFIRMED
        chances = reads[cell].chances if cell in reads else {}
        reads[cell] = Read({tile: share * chance for tile, chance in chances.items()})
    unsure = doubts.accents | bonuses.unread
    lined = {(r - 1, c - 1) for r, c in np.argwhere(marks.have_lines).tolist()}
    is_drawn_on = any(reads[cell].chance < SURE for cell in lined & reads.keys())
    grid = replace(grid, lattice=lattice, reads=reads, bonuses=bonuses.read)
    return replace(grid, unsure=unsure, is_drawn_on=is_drawn_on)
