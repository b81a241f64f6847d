"""Where a grid ends. It may have been found without a line, or with a heading or labels."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import pairwise, product
from statistics import fmean

import numpy as np

from wordgrid.model.board import Cell
from wordgrid.reading.spans import most
from wordgrid.system.limits import MAX_MADE_SIDE
from wordgrid.vision.cells import Read
from wordgrid.vision.doubts import ONLY_TEXT, Unreadable
from wordgrid.vision.lattice import Lattice
from wordgrid.vision.marks import DIFFERENT, Marks, difference
from wordgrid.vision.pixels import Pixels

SIDES = "top", "right", "bottom", "left"
"""Each comes to the top with one more turn of `np.rot90`."""

_COUNTING = "abcdefghijklmnopqrstuvwxyz 01234567890"
_FEWEST = 3  # letters in a line
_A_SHAPE = 0.7  # of its cells have letters, at most
_A_PATTERN = 0.75  # of the marks, each of which is like the last
_A_FULL_LINE = 0.84
# These two are shares of the cells that the line beside it has.
_PLAINLY_A_LINE = 0.6
_PERHAPS_A_LINE = 0.4


def with_its_true_edges(grey: Pixels, lattice: Lattice) -> tuple[Lattice, Marks]:
    """Add each next line that has letters like the grid's, and drop any that is running text."""
    trimmed = set[str]()
    fewest = lattice.found.sum() / 2
    while True:
        marks = Marks(grey, lattice)
        outside = {side: _next_line(marks, side) for side in SIDES if side not in trimmed}
        spare = {side for side in SIDES if _is_no_line(marks, side)}
        more = {side for side, share in outside.items() if share > _PLAINLY_A_LINE}
        if spare:
            lattice = lattice.part(*_inside(lattice, spare))
            trimmed |= spare
            if lattice.found.sum() < fewest or min(lattice.shape) < 3:
                raise Unreadable(ONLY_TEXT)
        elif more and max(lattice.shape) < MAX_MADE_SIDE:
            wider = lattice.with_a_border()
            wider.found[:] = marks.are_like
            wider.found[1:-1, 1:-1] = lattice.found
            lattice = wider.part(*_inside(wider, set(SIDES) - more))
        elif unclear := [side for side, share in outside.items() if share > _PERHAPS_A_LINE]:
            raise unclear_edge(unclear[0])
        else:
            return lattice, marks


def refuse_a_part(grey: Pixels, lattice: Lattice) -> None:
    """Refuse a grid that may go on beyond one empty line, as across a book's fold.

    What lies there could as well be another grid, so it is not joined on.
    """
    wider = replace(lattice.with_a_border(), found=np.pad(lattice.found, 1))
    like = Marks(grey, wider).are_like
    for turns, side in enumerate(SIDES):
        beyond, between = np.rot90(like, turns)[:2, 2:-2]
        if beyond.mean() > _A_FULL_LINE and not between.any():
            raise unclear_edge(side)


def unclear_edge(side: str) -> Unreadable:
    return Unreadable(f"has a grid whose {side} edge is unclear. Crop it to the grid")


def _next_line(marks: Marks, side: str) -> float:
    """How much of the line outside `side` is letters that stand free.

    One mark over and over is a border, and gets 0.
    """
    turns = SIDES.index(side)
    # Row 0 of each is the line outside, and row 1 is the grid's own last line.
    like, beside, found, crossed = (
        np.rot90(each, turns)[:2, 1:-1]
        for each in (marks.are_like, marks.beside, marks.found, marks.are_crossed)
    )
    expected = max(int(found[1].sum()), _FEWEST)
    if marks.found[1:-1, 1:-1].mean() < _A_SHAPE:
        # A shape's next line may be short, and its outline may run through that line.
        like = like & ~crossed
        expected = min(expected, 2 * _FEWEST)
    every_cell = np.moveaxis(np.indices(marks.shape), 0, -1)
    cells = np.rot90(every_cell, turns)[0, 1:-1]
    patches = [marks.patch((r, c)) for r, c in cells[like[0]]]
    repeats = [difference(*pair) < DIFFERENT for pair in pairwise(patches)]
    if len(repeats) > 2 and fmean(repeats) > _A_PATTERN:
        return 0
    return float((like[0].sum() - np.count_nonzero(beside[0])) / expected)


def _is_no_line(marks: Marks, side: str) -> bool:
    """Whether the grid's own last line is empty, or has more words than letters that stand free."""
    like, beside, found = (
        np.rot90(each, SIDES.index(side))[1, 1:-1]
        for each in (marks.are_like, marks.beside, marks.found)
    )
    return bool(not found.any() or np.count_nonzero(beside) > like.sum())


def lines_of(shape: tuple[int, int]) -> dict[str, list[Cell]]:
    """The cells along each side."""
    rows, columns = map(range, shape)
    return {
        "top": [(0, c) for c in columns],
        "right": [(r, columns[-1]) for r in rows],
        "bottom": [(rows[-1], c) for c in columns],
        "left": [(r, 0) for r in rows],
    }


def unlabelled(lattice: Lattice, reads: Mapping[Cell, Read]) -> tuple[Lattice, dict[Cell, Read]]:
    """Drop the numbers or the alphabet that may label a grid's edges, perhaps set apart from it."""
    numbers = most(read.tile.isdecimal() for read in reads.values())

    def is_labels(cells: Iterable[Cell]) -> bool:
        line = [reads[cell].tile.lower() for cell in cells if cell in reads]
        steps = [a + b in _COUNTING for a, b in pairwise(line)]
        is_in_sequence = len(steps) > 3 and fmean(steps) > _A_PATTERN
        # Digits are odd beside a grid of letters, and letters beside one of digits.
        odd = sum(tile.isdecimal() != numbers for tile in line if tile != "?")
        is_mostly_odd = 2 * odd > len(line) + 1 or odd == len(line)
        return is_in_sequence or is_mostly_odd

    height, width = lattice.shape
    labelled = set()
    for side, line in lines_of(lattice.shape).items():
        depth = height if side in ("top", "bottom") else width
        if depth > 3 and is_labels(line):
            labelled.add(side)
    if not labelled:
        return lattice, dict(reads)
    rows, columns = _inside(lattice, labelled)
    kept = product(range(height)[rows], range(width)[columns])
    moved = {(r - rows.start, c - columns.start): reads[r, c] for r, c in kept if (r, c) in reads}
    return unlabelled(lattice.part(rows, columns), moved)


def _inside(lattice: Lattice, sides: set[str]) -> tuple[slice, slice]:
    """The lattice's rows and columns, without the lines along these sides."""
    height, width = lattice.shape
    top, right, bottom, left = (1 if side in sides else 0 for side in SIDES)
    return slice(top, height - bottom), slice(left, width - right)
