"""A unit of work: the boards on which each cell has one of a range of tiles."""

from typing import NamedTuple

from wordgrid.make.optimize.proof.space import Space

Unit = tuple[tuple[int, int], ...]
"""For each cell, its first and its last tile. A cell is *open* if those differ."""

MOST_LEVELS = 30  # open cells in a unit
MOST_TILES = 62  # on one cell
_FINER = 3  # times, that a cell is cut than the next one in the order


class TooLarge(Exception):
    """The unit needs too much memory or time, and must be split."""


class Part(NamedTuple):
    unit: Unit
    share: float
    """Its share of the whole proof's work, by estimate."""


def whole(space: Space) -> Unit:
    return tuple(space.ranges)


def halves(part: Part, space: Space) -> list[Part]:
    """Cut a part in two, and drop any half whose boards are all turns or flips of other units'.

    A word that skips the cell which is cut is in both halves, so busy cells are cut first.
    """
    unit = part.unit

    def claim(cell: int) -> float:
        return space.weight(*unit[cell]) / float(_FINER ** space.order.index(cell))

    cell = max(open_cells(unit, space), key=claim)
    first, last = unit[cell]
    middle = space.middle(first, last)
    cuts = _with(unit, cell, first, middle), _with(unit, cell, middle + 1, last)
    units = list(filter(None, (_narrowed(each, space) for each in cuts)))
    # Which half comes first varies, so that the pace of the first ones is a fair guide.
    if hash(unit) % 2 == 0:
        units.reverse()
    return [Part(each, part.share / len(units)) for each in units]


def rest_of(part: Part, reached: Unit, space: Space) -> list[Part]:
    """What is left if a search of `part` stops at `reached`, in which some more cells are fixed."""
    if reached == part.unit:
        return halves(part, space)
    unit, share = part
    rest = []
    for cell in open_cells(unit, space):
        first, last = unit[cell]
        tile, end = reached[cell]
        if tile < end:
            break
        each = share / space.weight(first, last)
        if tile < last:
            rest.append((_with(unit, cell, tile + 1, last), each * space.weight(tile + 1, last)))
        unit = _with(unit, cell, tile, tile)
        share = each * space.weight(tile, tile)
    narrowed = ((_narrowed(own, space), share) for own, share in [*rest, (unit, share)])
    return [Part(own, share) for own, share in narrowed if own]


def _with(unit: Unit, cell: int, first: int, last: int) -> Unit:
    return (*unit[:cell], (first, last), *unit[cell + 1 :])


def open_cells(unit: Unit, space: Space) -> list[int]:
    """The cells that have a choice of tiles, in the order in which they are fixed."""
    return [cell for cell in space.order if unit[cell][0] < unit[cell][1]]


def _narrowed(unit: Unit, space: Space) -> Unit | None:
    """Narrow it to the boards that may come before all their turns and flips, if there are any."""
    first, last = map(list, zip(*unit, strict=True))
    for symmetry in space.symmetries:
        for cell in space.order:
            image = symmetry[cell]
            first[image] = max(first[image], first[cell])
            last[cell] = min(last[cell], last[image])
            if first[cell] > last[cell] or first[image] > last[image]:
                return None
            if cell != image and last[image] > first[cell]:
                break  # the two may differ here, and then the later cells do not matter
    narrower = tuple(zip(first, last, strict=True))
    return unit if narrower == unit else _narrowed(narrower, space)
