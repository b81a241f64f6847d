"""The badges that give a game's tiles their bonuses: two pale characters on a coloured ground."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from wordgrid.model.board import Cell
from wordgrid.vision.glyphs import HEIGHT, WIDTH, Glyph, straightened
from wordgrid.vision.ink import Flags, pieces_of
from wordgrid.vision.lattice import Lattice
from wordgrid.vision.pixels import Pixels
from wordgrid.vision.recogniser import guess_once

# Games shorten "letter" and "word" in their own languages.
_MULTIPLIERS = {"d": "D2", "t": "T3"}
_INITIALS = {"l": "LB", "w": "WMPO"}
_PITCH = 120  # pixels from one cell to the next, once they are straightened
_HALF = 80
_SHORTEST_TEXT, _TALLEST_TEXT = 6, 26  # pixels
_NARROWEST_TEXT, _WIDEST_TEXT = 1.05, 3.2  # times its height
_COLOURED = 40  # levels
_PALER = 25  # levels
_FAINTEST = 0.2  # of the faintest badge that was read
_LIKELY = 0.45
_UNLIKELY = 0.05
_SLIPS = str.maketrans("1IZJ", "LL23")
_MOST_READ = 24

Box = tuple[int, int, int, int]


def _bonuses_by_badge() -> dict[str, str]:
    bonuses = {}
    for times, what in product(_MULTIPLIERS, _INITIALS):
        for number, initial in product(_MULTIPLIERS[times], _INITIALS[what]):
            # Some games put the number last.
            bonuses[number + initial] = bonuses[initial + number] = times + what
    return bonuses


_NAMES = _bonuses_by_badge()


class Bonuses(NamedTuple):
    read: dict[Cell, str]
    unread: set[Cell]
    """The cells that have a badge which could not be read."""


def bonuses_on(pixels: Pixels, lattice: Lattice) -> Bonuses:
    inks: dict[Cell, Pixels] = {}
    boxes: list[tuple[Cell, Box]] = []
    for cell in lattice.cells:
        inks[cell], on_colour = _pale_ink(pixels, lattice, cell)
        boxes += [(cell, box) for box in _pairs_in(inks[cell] * on_colour)]
    del boxes[_MOST_READ:]
    named = zip(boxes, _names([_cut(inks[cell], box) for cell, box in boxes]), strict=True)
    found = {cell: (box, name) for (cell, box), name in named if name}
    if not found:
        return Bonuses({}, set())

    # A game has its badges in one place on every tile, so the others are looked for there.
    x, y, width, height = np.median([box for box, _ in found.values()], axis=0).astype(int).tolist()
    cuts = {cell: _cut(ink, (x - 1, y - 1, width + 2, height + 2)) for cell, ink in inks.items()}
    amounts = {cell: float(cut.std()) for cell, cut in cuts.items()}
    without_a_badge = np.percentile(list(amounts.values()), 25)
    faintest_badge = min(amounts[cell] for cell in found)
    least = max(2.5 * without_a_badge, _FAINTEST * faintest_badge)
    others = [cell for cell in inks if cell not in found and amounts[cell] > least]
    names = dict(zip(others, _names([cuts[cell] for cell in others]), strict=True))
    read = {cell: name for cell, name in names.items() if name}
    unread = set(names) - set(read)
    read |= {cell: name for cell, (_, name) in found.items()}
    return Bonuses(read, unread)


def _pale_ink(pixels: Pixels, lattice: Lattice, cell: Cell) -> tuple[Pixels, Flags]:
    """The fine, pale ink in a cell and a little beyond, and where the ground is coloured."""
    axes = lattice.steps[cell] / _PITCH
    patch = straightened(pixels, lattice.centres[cell], axes, np.array([_HALF, _HALF]))
    # White has much of every primary, and any colour lacks one.
    red, green, blue = cv2.split(patch)
    white = cv2.min(cv2.min(red, green), blue)
    brightest = cv2.max(cv2.max(red, green), blue)
    square = np.ones((9, 9), np.uint8)
    ground, top = (cv2.morphologyEx(each, cv2.MORPH_OPEN, square) for each in (white, brightest))
    return np.asarray(cv2.subtract(white, ground), np.uint8), cv2.subtract(top, ground) > _COLOURED


def _pairs_in(ink: Pixels) -> Iterator[Box]:
    """The boxes round what could be two small characters, nearer to this cell than to another."""
    strong = (ink > _PALER) & (ink > 0.5 * cv2.dilate(ink, np.ones((7, 7), np.uint8)))
    labels, stats, _ = pieces_of(strong)
    heights = stats[:, cv2.CC_STAT_HEIGHT]
    are_small = (heights >= _SHORTEST_TEXT) & (heights <= _TALLEST_TEXT)
    joined = cv2.morphologyEx(are_small[labels].astype(np.uint8), cv2.MORPH_CLOSE, np.ones((1, 7)))
    for x, y, width, height, _ in pieces_of(joined > 0).boxes[1:].tolist():
        is_near = max(abs(x + width / 2 - _HALF), abs(y + height / 2 - _HALF)) < _PITCH / 2
        # Two characters fill much of their box, and have gaps across it. A tile's edge has none.
        box = strong[y : y + height, x : x + width]
        is_text = box.mean() > 0.25 and np.diff(box, prepend=False).sum(axis=1).max() > 2
        if is_near and is_text and _NARROWEST_TEXT < width / height < _WIDEST_TEXT:
            yield x, y, width, height


def _cut(ink: Pixels, box: Box) -> Pixels:
    x, y, width, height = box
    return ink[max(y - 1, 0) : y + height + 1, max(x - 1, 0) : x + width + 1]


def _names(inks: Sequence[Pixels]) -> list[str]:
    """The bonus that each badge names, or an empty text where that is unclear."""
    names = []
    for guesses in guess_once(list(map(_as_a_glyph, inks))):
        chances = dict.fromkeys(_NAMES.values(), 0.0)
        for text, chance in guesses.items():
            if name := _NAMES.get(text.upper().translate(_SLIPS)):
                chances[name] += chance
        *_, second, best = sorted(chances, key=chances.__getitem__)
        names.append(best if chances[best] > _LIKELY and chances[second] < _UNLIKELY else "")
    return names


def _as_a_glyph(ink: Pixels) -> Glyph:
    height = 2 * HEIGHT // 3
    width = min(round(height * ink.shape[1] / ink.shape[0]), WIDTH - 8)
    large = cv2.resize(ink, (width, height), interpolation=cv2.INTER_CUBIC)
    top, left = (HEIGHT - height) // 2, (WIDTH - width) // 2
    whole = np.zeros((HEIGHT, WIDTH), np.uint8)
    whole[top : top + height, left : left + width] = large * (255 / max(int(large.max()), 1))
    return Glyph(whole, contrast=255, width=width, height=height, offset=0, clearance=0, fill=0)
