"""Which sizes of grid are worth trying."""

from collections.abc import Iterator
from itertools import product
from math import isqrt

from wordgrid.make.puzzle.entries import Contents
from wordgrid.make.puzzle.lines import lines_of
from wordgrid.make.shapes import SMALLEST_SIDES, Shape, as_shape
from wordgrid.model.games import Move
from wordgrid.model.sizes import Size
from wordgrid.system.errors import InputError
from wordgrid.system.limits import MAX_MADE_SIDE

_LETTERS_PER_CELL = 0.85  # how full a grid is first tried when no size is given
_BENT_LETTERS_PER_CELL = 0.6  # words that bend pack so well that they would leave no filler
_EASY_LETTERS_PER_CELL = 0.75
_MOST_LOPSIDED = 1.5  # times as long as it is wide
_SIZES_TRIED = 30
_SIZES_WORTH_TRYING = 10
_ROOMY = 6  # times the cells that the words should need
_SMALLEST_SIDE = 5  # when no size is given
_CROSSINGS_PER_WORD = 0.25  # that a grid with a message is first tried with
_MOST_CROSSINGS_PER_WORD = 1.2
_MESSAGE_SIZES_TRIED = 8


def given(shape: Shape | str | None, size: Size | None) -> Shape:
    """The shape at a size that was asked for, which must be large enough to recognise."""
    outline = as_shape(shape, size, 0)
    least = smallest_side(shape)
    if min(outline.height, outline.width) < least:
        raise InputError(
            f"a {shape} cannot be recognised below {least}×{least}. Give a larger size"
        )
    return outline


def smallest_side(shape: Shape | str | None) -> int:
    return SMALLEST_SIDES.get(shape, 1) if isinstance(shape, str) else 1


def has_room(outline: Shape, contents: Contents, moves: tuple[Move, ...], bends: bool) -> bool:
    """Whether the words can run in all their directions, with no struggle."""
    density = _BENT_LETTERS_PER_CELL if bends else _EASY_LETTERS_PER_CELL
    if contents.letters > density * len(outline.cells):
        return False
    longest = len(contents.to_place[0].tiles)
    is_plain = len(outline.cells) == outline.height * outline.width
    if bends or (is_plain and longest <= min(outline.height, outline.width)):
        return True
    return longest <= lines_of(outline, moves).longest


def growing(shape: Shape | str | None, contents: Contents, bends: bool) -> Iterator[Shape]:
    """The shape at each size worth trying, smallest first."""
    density = _BENT_LETTERS_PER_CELL if bends else _LETTERS_PER_CELL
    cells = contents.letters / density
    longest_line = 0 if bends else len(contents.to_place[0].tiles)
    side = max(_SMALLEST_SIDE, smallest_side(shape), isqrt(int(cells)), longest_line)
    tried = 0
    while side < MAX_MADE_SIDE and tried < _SIZES_TRIED:
        outline = as_shape(shape, side, 0)
        if len(outline.cells) + 2 * side >= cells:  # to the size just below, not above
            tried += 1
            yield outline
        # So much room has not helped, as when every pair of digits is on the list.
        if tried >= _SIZES_WORTH_TRYING and len(outline.cells) > _ROOMY * cells:
            return
        side += 1 + tried * side // 40
    yield as_shape(shape, min(side, MAX_MADE_SIDE), 0)


def around_a_message(shape: str | None, contents: Contents, bends: bool) -> list[Shape]:
    """The shapes that the words and the message could fill exactly, the likeliest first.

    The more the words cross, the fewer cells they need. None is lopsided, and there may be none.
    """
    words = len(contents.to_place)
    letters = contents.letters
    longest = 1 if bends else len(contents.to_place[0].tiles)
    plain = shape in (None, "rectangle")
    outlines = [as_shape(shape, size, 0) for size in _sizes_near(shape, letters, words, longest)]
    if plain:
        outlines += _strips(letters, words, longest)

    def awkwardness(outline: Shape) -> float:
        """Many crossings are hard to find. Wide is better than tall, and whole than clipped."""
        crossings = letters - len(outline.cells)
        oblong: float = abs(outline.height - outline.width)
        if outline.height > outline.width:
            oblong += 0.1
        missing = outline.height * outline.width - len(outline.cells)
        clipped = 1 + missing / outline.width if plain and missing else 0
        return 6 * abs(crossings / words - _CROSSINGS_PER_WORD) + oblong / 2 + 8 * clipped

    most = _MOST_CROSSINGS_PER_WORD * words
    fitting = [each for each in outlines if 0 <= letters - len(each.cells) <= most]
    shapely = [each for each in dict.fromkeys(fitting) if not _is_lopsided(each)]
    return sorted(shapely, key=awkwardness)[:_MESSAGE_SIZES_TRIED]


def _is_lopsided(outline: Shape) -> bool:
    short, long = sorted([outline.height, outline.width])
    return long > _MOST_LOPSIDED * short


def _sizes_near(shape: str | None, letters: int, words: int, longest: int) -> list[tuple[int, int]]:
    """The nearly square sizes at which the shape may have about as many cells as `letters`."""
    side = max(isqrt(letters), longest)
    least = smallest_side(shape)
    sides = range(least, min(max(3 * side // 2, least) + 3, MAX_MADE_SIDE + 1))
    most_oblong = max(2, side // 3) if shape in (None, "rectangle") else 1 + side // 10
    # No shape fills less than about half of its rectangle.
    areas = range(letters - 2 * (words + side), 9 * letters // 4 + least**2)
    sizes = []
    for height, width in product(sides, sides):
        is_nearly_square = abs(height - width) <= most_oblong
        if is_nearly_square and max(height, width) >= longest and height * width in areas:
            sizes.append((height, width))
    return sizes


def _strips(letters: int, words: int, longest: int) -> list[Shape]:
    """Rectangles as wide as the longest word, with a last row that ends where the letters do."""
    strips = []
    for cells, wider in product(dict.fromkeys([letters - words // 3, letters]), (0, 1)):
        width = min(max(isqrt(cells - 1) + 1, longest) + wider, MAX_MADE_SIDE)
        height = -(-cells // width)
        missing = height * width - cells
        last = range(missing // 2, width - (missing + 1) // 2)
        rows = [*product(range(height - 1), range(width)), *product([height - 1], last)]
        if height <= MAX_MADE_SIDE:
            strips.append(Shape(height, width, tuple(rows)))
    return strips
