"""One run of simulated annealing. Compiled.

Each step changes a letter or swaps two. A better board is always taken, and a worse one sometimes:
often at first, which lets the run leave a poor arrangement, and rarely by the end.
"""

from typing import NamedTuple

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.chance import SplitMix64
from wordgrid.make.optimize.checkpoint import Position
from wordgrid.make.shapes import Shape
from wordgrid.search.clock import Deadline
from wordgrid.search.scoring import Engines

if not cython.compiled:
    from wordgrid.bits import lowest_bit


class Schedule(NamedTuple):
    steps: int
    hot: float
    """The loss that the first step typically tolerates, in cells' worth of the score."""
    cold: float
    """And the last."""


class Annealer:
    def __init__(
        self,
        shape: Shape,
        letters: list[str],
        engines: Engines,
        schedule: Schedule,
        position: Position,
        keep: int,
        deadline: Deadline,
    ) -> None:
        """It goes on from `position`, and remembers the `keep` best boards."""
        self.steps, self.hot, self.cold = schedule
        self.chance, self.step = SplitMix64(position.chance), position.step
        self.places = np.array([r * shape.width + c for r, c in shape.cells], np.int64)
        self.width = shape.width
        self.letters = engines.numbers(letters)
        self.tiles = engines.numbers(shape.with_holes(position.tiles))
        self.best_tiles = engines.numbers(shape.with_holes(position.best))
        self.texts = {number: text for text, number in engines.boards.encoder.items() if text}
        self.climber = engines.climber
        self.best = self.score = self.climber.start(self.best_tiles, shape.width, deadline)
        if position.best != position.tiles:
            self.score = self.climber.start(self.tiles, shape.width, deadline)
        self.kept = np.zeros((keep, len(self.tiles)), np.uint32)
        self.kept_scores = np.full(keep, -1, np.int64)
        self.weakest = 0
        self.keep(self.best_tiles, self.best)

    def advance(self, steps: int, target: int) -> None:
        """Take up to `steps` more steps, or until the best score reaches `target`."""
        with cython.nogil:
            while steps and self.best < target:
                self.try_a_change()
                self.step += 1
                steps -= 1

    def position(self) -> Position:
        tiles, best = self.as_text(self.tiles), self.as_text(self.best_tiles)
        return Position(self.step, self.chance.state, tiles, best)

    def best_boards(self, floor: int) -> list[tuple[int, list[str]]]:
        rows = [row for row in range(len(self.kept)) if self.kept_scores[row] >= floor]
        return [(self.kept_scores[row], self.as_text(self.kept[row])) for row in rows]

    def as_text(self, tiles: object) -> list[str]:
        return [self.texts[number] for number in np.asarray(tiles)[self.places].tolist()]

    def try_a_change(self) -> int:
        cell = other = self.places[self.chance.below(len(self.places))]
        old = new = self.tiles[cell]
        for _ in range(8):  # a step that changes nothing is wasted
            if self.chance.below(3) == 0:
                other = self.partner(cell)
                new = self.tiles[other]
            else:
                other, new = cell, self.letters[self.chance.below(len(self.letters))]
            if new != old:
                break
        self.tiles[other] = old
        self.tiles[cell] = new
        score = self.climber.propose(self.tiles)
        if score > self.kept_scores[self.weakest]:
            self.keep(self.tiles, score)
        if score > self.best:
            self.best = score
            for at in range(len(self.tiles)):
                self.best_tiles[at] = self.tiles[at]
        if self.score - score <= self.score * self.tolerance():
            self.score = score
            self.climber.accept(self.tiles)
        else:
            self.tiles[other] = new
            self.tiles[cell] = old
        return 0

    def partner(self, cell: int) -> int:
        """Mostly a neighbour, since a letter that moves one cell keeps many of its words."""
        other = cell - self.width - 1 + self.width * self.chance.below(3) + self.chance.below(3)
        if 0 <= other < len(self.tiles) and self.tiles[other]:
            return other
        return int(self.places[self.chance.below(len(self.places))])

    def tolerance(self) -> float:
        """The share of the score that this step may lose."""
        # Close to exponential, yet with no logarithm, whose last bit differs between machines.
        bits = self.chance.next()
        luck = 0.69 * (lowest_bit(bits | 1 << 30) + (bits >> 48) / 65536.0)
        progress = self.step / (self.steps + 0.0)
        return luck * (self.hot + (self.cold - self.hot) * progress) / len(self.places)

    def keep(self, tiles: NDArray[np.uint32], score: int) -> None:
        for row in range(len(self.kept)):
            same = self.kept_scores[row] == score
            for cell in range(len(self.tiles) if same else 0):
                same = same and self.kept[row, cell] == tiles[cell]
            if same:
                return
        for cell in range(len(self.tiles)):
            self.kept[self.weakest, cell] = tiles[cell]
        self.kept_scores[self.weakest] = score
        for row in range(len(self.kept)):
            if self.kept_scores[row] < self.kept_scores[self.weakest]:
                self.weakest = row
