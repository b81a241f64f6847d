"""One run of simulated annealing, from a random board. Compiled.

Each step changes a letter or swaps two. A better board is always taken, and a worse one sometimes:
often at first, which lets the run leave a poor arrangement, and rarely by the end.
"""

import cython
import numpy as np

from wordgrid.chance import SplitMix64
from wordgrid.make.optimize.checkpoint import Position
from wordgrid.make.shapes import Shape
from wordgrid.search.clock import Deadline
from wordgrid.search.engines.encoder import Encoder
from wordgrid.search.engines.selector import OneAtATime, Selector

if not cython.compiled:
    from wordgrid.bits import lowest_bit

# The loss that a step typically tolerates, first and last, in cells' worth of the score.
HOT = 1.0
COLD = 0.3


class Annealer:
    def __init__(
        self,
        shape: Shape,
        pool: list[str],
        selector: Selector,
        deadline: Deadline,
        seed: int,
        steps: int,
        keep: int,
    ) -> None:
        """It remembers the `keep` best boards."""
        self.chance, self.step, self.steps = SplitMix64(seed), 0, steps
        self.height, self.width = shape.height, shape.width
        self.places = np.array([r * shape.width + c for r, c in shape.cells], np.int64)
        self.laid_out = np.zeros(shape.height * shape.width, np.uint32)
        self.faces = sorted(set(pool))
        index = {face: at for at, face in enumerate(self.faces)}
        self.pool = np.array([index[face] for face in pool], np.int64)
        encoder = Encoder(selector.rules)
        self.numbers = np.array([encoder[face] for face in self.faces], np.int64)
        self.scorer = OneAtATime(selector, encoder, deadline)
        self.tiles = np.array([index[self.chance.choice(pool)] for _ in shape.cells], np.int64)
        self.kept = np.zeros((keep, len(shape.cells)), np.int64)
        self.kept_scores = np.full(keep, -1, np.int64)
        self.weakest, self.score, self.best = 0, 0, -1

    def advance(self, steps: int, target: int) -> None:
        """Take up to `steps` more steps, or until the best score reaches `target`."""
        with cython.nogil:
            while steps and self.best < target:
                self.try_a_change()
                self.step += 1
                steps -= 1

    def position(self) -> Position:
        return Position(self.step, self.chance.state, self.current())

    def resume(self, position: Position) -> None:
        self.step, self.chance.state = position.step, position.chance
        self.tiles = np.array([self.faces.index(tile) for tile in position.tiles], np.int64)
        self.score = self.evaluate()

    def current(self) -> list[str]:
        return [self.faces[at] for at in np.asarray(self.tiles).tolist()]

    def best_boards(self) -> list[tuple[int, list[str]]]:
        rows = zip(
            np.asarray(self.kept_scores).tolist(), np.asarray(self.kept).tolist(), strict=True
        )
        return [(score, [self.faces[at] for at in row]) for score, row in rows if score >= 0]

    def try_a_change(self) -> int:
        cell = other = self.chance.below(len(self.tiles))
        old = new = self.tiles[cell]
        for _ in range(8):  # a step that changes nothing is wasted
            if self.chance.below(2):
                other = self.chance.below(len(self.tiles))
                new = self.tiles[other]
            else:
                other, new = cell, self.pool[self.chance.below(len(self.pool))]
            if new != old:
                break
        self.tiles[other] = old
        self.tiles[cell] = new
        score = self.evaluate()
        if score > self.kept_scores[self.weakest]:
            self.keep(score)
        if self.score - score <= self.score * self.tolerance():
            self.score = score
        else:
            self.tiles[other] = new
            self.tiles[cell] = old
        return 0

    def tolerance(self) -> float:
        """The share of the score that this step may lose."""
        # Close to exponential, yet with no logarithm, whose last bit differs between machines.
        bits = self.chance.next()
        luck = 0.69 * (lowest_bit(bits | 1 << 30) + (bits >> 48) / 65536.0)
        progress = self.step / (self.steps + 0.0)
        return luck * (HOT + (COLD - HOT) * progress) / len(self.tiles)

    def evaluate(self) -> int:
        for cell in range(len(self.tiles)):
            self.laid_out[self.places[cell]] = self.numbers[self.tiles[cell]]
        return self.scorer.score(self.laid_out, self.height, self.width)

    def keep(self, score: int) -> None:
        for row in range(len(self.kept)):
            same = self.kept_scores[row] == score
            for cell in range(len(self.tiles) if same else 0):
                same = same and self.kept[row, cell] == self.tiles[cell]
            if same:
                return
        for cell in range(len(self.tiles)):
            self.kept[self.weakest, cell] = self.tiles[cell]
        self.kept_scores[self.weakest] = score
        self.best = max(self.best, score)
        for row in range(len(self.kept)):
            if self.kept_scores[row] < self.kept_scores[self.weakest]:
                self.weakest = row
