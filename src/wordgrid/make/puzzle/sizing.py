"""Which sizes of grid are worth trying."""

from collections.abc import Iterator
from math import isqrt

from wordgrid.errors import plural, quote
from wordgrid.limits import MAX_MADE_SIDE
from wordgrid.make.puzzle.builder import Stuck
from wordgrid.make.puzzle.entries import Entry
from wordgrid.make.puzzle.layout import Layout
from wordgrid.make.shapes import Shape, as_shape

_LETTERS_PER_CELL = 0.85  # how full a grid is first tried when no size is given
_BENT_LETTERS_PER_CELL = 0.6  # words that bend pack so well that they would leave no filler
_SIZES_TRIED = 30


def growing(shape: Shape | str | None, entries: list[Entry], bends: bool) -> Iterator[Shape]:
    """The shape at each size worth trying, smallest first."""
    density = _BENT_LETTERS_PER_CELL if bends else _LETTERS_PER_CELL
    cells = sum(len(entry.tiles) for entry in entries) / density
    side = max(5, isqrt(int(cells)), 0 if bends else len(entries[0].tiles))
    tried = 0
    while side < MAX_MADE_SIDE and tried < _SIZES_TRIED:
        outline = as_shape(shape, side, 0)
        if len(outline.cells) + 2 * side >= cells:  # to the size just below, not above
            tried += 1
            yield outline
        side += 1 + tried * side // 40
    yield as_shape(shape, min(side, MAX_MADE_SIDE), 0)


def require_room(entries: list[Entry], layout: Layout) -> None:
    longest, cells = entries[0], len(layout.shape.cells)
    room = cells if layout.bends else layout.longest_line()
    if len(longest.tiles) > room:
        where = "the grid has" if layout.bends else "the longest line in its directions has"
        raise Stuck(
            f"{quote(longest.written)} has {len(longest.tiles)} letters, but {where} "
            f"{plural(room, 'cell')}"
        )
