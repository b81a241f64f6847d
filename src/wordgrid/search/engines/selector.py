"""The one place that chooses an engine: each is asked in turn, the quickest first. Compiled."""

from collections.abc import Callable

import cython
import numpy as np
from numpy.typing import NDArray

from wordgrid.errors import Failure
from wordgrid.lexicon import Lexicon
from wordgrid.rules import Rules
from wordgrid.search.clock import Deadline
from wordgrid.search.engines.boards import Boards
from wordgrid.search.engines.encoder import Encoder
from wordgrid.search.engines.engine import UNSCORED, Engine, Found, Scores
from wordgrid.search.engines.grid import Grid
from wordgrid.search.engines.lines import LinesEngine
from wordgrid.search.engines.packs import FrontierEngine
from wordgrid.search.engines.sweep import SweepEngine

if not cython.compiled:
    from wordgrid.search.engines.frontier import UNFIT

# The last declines nothing.
ENGINES: tuple[type[Engine], ...] = (FrontierEngine, LinesEngine, SweepEngine)


class Selector:
    """One thread's engines, for one lexicon that is already under its rules."""

    def __init__(self, lexicon: Lexicon, rules: Rules) -> None:
        self.rules, self.engines = rules, [engine(lexicon, rules) for engine in ENGINES]

    def solve(self, grid: Grid, deadline: Deadline, keep_paths: bool) -> Found:
        for engine in self.engines:
            if (found := engine.solve(grid, deadline, keep_paths)) is not None:
                return found
        raise AssertionError("every engine declined")

    def score(
        self, boards: Boards, deadline: Callable[[], Deadline]
    ) -> tuple[Scores, Failure | None]:
        """The scores up to the first board that fails, and its failure.

        `deadline` is asked again for each board that has to be solved alone.
        """
        scores = np.full(boards.count, UNSCORED, np.int64)
        for engine in self.engines:
            engine.score_many(boards, scores, Deadline(None, deadline().stop))
        for position in np.flatnonzero(scores == UNSCORED).tolist():
            try:
                scores[position] = self.solve(boards.grid(position), deadline(), False).score
            except Failure as error:
                return scores[:position], error
        return scores, None


class OneAtATime:
    """The same choice for a kernel that needs each score before it makes the next board."""

    def __init__(self, selector: Selector, encoder: Encoder, deadline: Deadline) -> None:
        """`encoder` must already have numbered every tile that will be used."""
        self.selector, self.encoder, self.deadline = selector, encoder, deadline
        self.frontier = getattr(selector.engines[0], "frontier", None)
        if self.frontier is not None:
            self.frontier.learn(encoder.played)

    def score(self, tiles: NDArray[np.uint32], height: int, width: int) -> int:
        if self.frontier is not None:
            self.frontier.clear()
            if self.frontier.add(tiles, 0, height, width) and self.frontier.run() != UNFIT:
                return int(self.frontier.scores[0])
        with cython.gil:
            score = self.solve(tiles, width)
        return score

    def solve(self, tiles: NDArray[np.uint32], width: int) -> int:
        grid = Grid(self.encoder.played, np.reshape(tiles, (-1, width)), self.selector.rules)
        return self.selector.solve(grid, self.deadline, False).score
