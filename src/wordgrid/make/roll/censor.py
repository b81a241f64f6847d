"""Where a board spells what it must not."""

from dataclasses import replace
from itertools import islice

from wordgrid.lexicon import Lexicon
from wordgrid.make.shapes import Shape
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import ANY_LETTER
from wordgrid.search.engines import one_word
from wordgrid.search.engines.grid import grid_of
from wordgrid.search.scoring import Scorer
from wordgrid.search.solving import solve
from wordgrid.system.clock import Deadline


class Censor:
    def __init__(self, shape: Shape, banned: list[str], rules: Rules) -> None:
        self.shape = shape
        # A player can trace a word that is too short to score.
        self.rules = replace(rules.counting_words(), min_length=1)
        self.scorer = Scorer(Lexicon(banned, rules.language), self.rules)

    def counts(self, boards: list[list[str]], deadline: Deadline) -> list[int]:
        """How many banned words each board has."""
        return self.shape.scores(list(map(_shown, boards)), self.scorer, deadline)

    def paths(self, tiles: list[str], deadline: Deadline) -> list[list[int]]:
        """The paths that spell a banned word, as indices of the shape's cells."""
        board = self.shape.filled(_shown(tiles))
        grid = grid_of(board, self.rules)
        paths = []
        for word in solve(board, self.scorer.lexicon, self.rules).words:
            for path in islice(one_word.all_paths(grid, word, deadline), len(tiles)):
                paths.append([self.shape.index[cell] for cell in path])
        return paths


def _shown(tiles: list[str]) -> list[str]:
    """Block each wildcard. It could be any letter, but shows none."""
    return ["." if tile == ANY_LETTER else tile for tile in tiles]
