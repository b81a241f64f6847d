"""The text around a grid, in runs, and the exact text of a PDF, which may hold the grid too."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

import cv2
import numpy as np

from wordgrid.model.board import Cell
from wordgrid.model.letters import is_letters_or_digits, is_mark, is_right_to_left
from wordgrid.reading.spans import most
from wordgrid.vision.ink import Blobs, Points
from wordgrid.vision.lattice import Lattice
from wordgrid.vision.lattice_search import Tolerance, lattices
from wordgrid.vision.pdf_file import Character
from wordgrid.vision.pixels import Pixels
from wordgrid.vision.recogniser import read_line, text_boxes

# Text that is recognised in a picture.
_MOST_LINES = 300
_GAP_BETWEEN_ENTRIES = 1.25  # heights of the line, from one character to the next

# A PDF's own text.
_SAME_SIZE = 1.03
_CAPITAL = 0.6  # of the height of a line
_SHOWS = 20  # grey levels
_SHORTEST_STRIP = 3
_NO_LIST = 8  # rows and columns
# The widest gaps between characters, in heights of their line.
_TOUCHING = 0.06
_WITHIN_A_WORD = 0.12
_WITHIN_A_RUN = 0.6


class Run(NamedTuple):
    """Some text on one line.

    Its place is measured along the page's rows and columns, so a tilt makes no difference.
    """

    text: str
    left: float
    right: float
    middle: float
    height: float
    is_cut: bool = False
    """Whether the picture's edge runs through it."""
    confidence: float = 1


class TextLayer(NamedTuple):
    lattice: Lattice
    tiles: dict[Cell, str]


def runs_around(grey: Pixels, lattice: Lattice) -> list[Run]:
    """Recognise the text outside the grid, the nearest first. `grey` has dark letters."""
    cells = lattice.corners(lattice.found)
    outline = cv2.convexHull(cells.reshape(-1, 2).astype(np.int32))
    within = cv2.fillConvexPoly(np.zeros_like(grey), outline, 1)
    side = int(lattice.letter_sizes.max() / 2) | 1
    wiped = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    outside = np.where(within > 0, wiped, grey).astype(np.uint8)
    middle = cells.mean(axis=(0, 1))

    def distance(box: Points) -> float:
        return float(np.hypot(*(box.mean(axis=0) - middle)))

    boxes = sorted(text_boxes(outside), key=distance)
    return [run for box in boxes[:_MOST_LINES] for run in _runs_in(outside, box, lattice)]


def _runs_in(grey: Pixels, box: Points, lattice: Lattice) -> Iterator[Run]:
    """Read one line, and cut it at each wide gap."""
    characters = read_line(grey, box)
    corners = lattice.flattened(box)
    (left, top), (right, _), _, (_, bottom) = corners
    height = float(bottom - top)
    middle = float(corners[:, 1].mean())
    places = [left + (right - left) * along for _, along, _ in characters]
    seen = [at for at, (character, *_) in enumerate(characters) if character != " "]
    if not seen:
        return
    breaks = [b for a, b in pairwise(seen) if places[b] - places[a] > _GAP_BETWEEN_ENTRIES * height]
    is_cut = bool((box[:, 1] < 2).any() or (box[:, 1] > len(grey) - 3).any())
    for start, stop in pairwise([0, *breaks, len(characters)]):
        text = "".join(character for character, *_ in characters[start:stop]).strip()
        confidence = fmean(chance for *_, chance in characters[start:stop])
        ends = places[start] - height / 4, places[stop - 1] + height / 2
        yield Run(text, float(ends[0]), float(ends[1]), middle, height, is_cut, confidence)


def text_layer(characters: Sequence[Character]) -> TextLayer | None:
    """The grid that these characters make, or None if they make none.

    A grid's letters stand apart, unless it is set solid in a typewriter's font.
    """
    apart = [_joined(group) for group in _touching(characters) if len(group) <= 2]
    return _grid_of(apart, is_solid=False) or _grid_of(characters, is_solid=True)


def _grid_of(characters: Sequence[Character], is_solid: bool) -> TextLayer | None:
    if not (letters := [each for each in characters if is_letters_or_digits(each.text)]):
        return None
    centres = np.array([((each.left + each.right) / 2, each.middle) for each in letters])
    heights = np.array([each.height for each in letters])
    blobs = Blobs(centres, np.column_stack([heights / 2.5, heights]), np.ones(len(letters)))
    tolerance = Tolerance(_SAME_SIZE, fewest_lines=3 if is_solid else 1, any_outline=not is_solid)
    for _, lattice, members in lattices(blobs, tolerance):
        tiles = {c: letters[at].text for c, at in zip(lattice.found_cells, members, strict=True)}
        if is_solid:
            is_a_grid = lattice.is_a_figure
        else:
            is_a_grid = min(lattice.shape) > 2 or _is_a_strip(tiles, len(letters))
        if is_a_grid:
            capitals = _CAPITAL * lattice.letter_sizes
            return TextLayer(replace(lattice, letter_sizes=capitals), tiles)
    return None


def _is_a_strip(tiles: dict[Cell, str], letters_on_the_page: int) -> bool:
    """Whether one or two lines are a grid, and not a title in wide type or a table's numbers."""
    are_letters = most(map(str.isalpha, tiles.values()))
    are_most_of_the_page = 2 * len(tiles) > letters_on_the_page
    return are_letters and are_most_of_the_page and len(tiles) >= _SHORTEST_STRIP


def _touching(characters: Sequence[Character]) -> list[list[Character]]:
    groups: list[list[Character]] = [[]]
    for each in characters:
        if each.text == " ":
            groups.append([])
        elif groups[-1] and (is_mark(each.text) or _follows(groups[-1][-1], each, _TOUCHING)):
            groups[-1].append(each)
        else:
            groups.append([each])
    return list(filter(None, groups))


def _joined(group: Sequence[Character]) -> Character:
    text = unicodedata.normalize("NFC", "".join(each.text for each in group))
    left, right = min(each.left for each in group), max(each.right for each in group)
    return group[0]._replace(text=text, left=left, right=right)


def _follows(before: Character, after: Character, gap: float) -> bool:
    """Whether `after` comes next on the line, within `gap` times the line's height."""
    same_line = abs(before.middle - after.middle) < before.height / 2
    if is_right_to_left(before.text + after.text):
        before, after = after, before
    return same_line and before.left - 1 <= after.left < before.right + gap * before.height


def runs_outside(lattice: Lattice, characters: Sequence[Character]) -> list[Run]:
    others = _outside(lattice, characters)
    # The rows of a second grid, such as last week's solution, would pass for words.
    second = text_layer(others)
    if second and min(second.lattice.shape) >= _NO_LIST:
        others = _outside(second.lattice, others)
    return list(_runs(others))


def _outside(lattice: Lattice, characters: Sequence[Character]) -> list[Character]:
    corners = lattice.corners(lattice.found).reshape(-1, 2)
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    return [
        each
        for each in characters
        if not (left < (each.left + each.right) / 2 < right and top < each.middle < bottom)
    ]


def _runs(characters: Sequence[Character]) -> Iterator[Run]:
    """Join the characters that follow each other, with a space wherever there is a gap."""
    runs: list[list[Character]] = []
    for each in characters:
        if not runs or not _follows(runs[-1][-1], each, _WITHIN_A_RUN):
            runs.append([each])
        elif _follows(runs[-1][-1], each, _WITHIN_A_WORD):
            runs[-1].append(each)
        else:
            runs[-1].append(each._replace(text=" " + each.text))
    for whole in map(_joined, runs):
        if text := unicodedata.normalize("NFKC", whole.text).strip():
            yield Run(text, whole.left, whole.right, whole.middle, whole.height)


def visible(characters: Sequence[Character], text_ink: Pixels) -> list[Character]:
    """Drop the letters and digits that leave no mark on the page, such as a scan's hidden text."""

    def shows(each: Character) -> bool:
        top, bottom = (max(0, round(each.middle + side * each.height / 2)) for side in (-1, 1))
        box = text_ink[top : bottom + 1, max(0, int(each.left)) : max(0, int(each.right) + 1)]
        return bool(box.size and box.min() < 255 - _SHOWS)

    return [each for each in characters if not each.text.isalnum() or shows(each)]
