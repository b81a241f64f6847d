"""On how many of some boards each word is."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import numpy as np

from wordgrid.lexicon import Lexicon
from wordgrid.model.letters import count_letters
from wordgrid.model.rules import Rules
from wordgrid.search.engines.engine import Found
from wordgrid.search.engines.frontier_engine import FrontierEngine
from wordgrid.search.engines.grid import Grid
from wordgrid.search.engines.lines import LinesEngine
from wordgrid.search.engines.selector import Selector
from wordgrid.search.engines.sweep import SweepEngine
from wordgrid.search.results import Solution
from wordgrid.search.scoring import Engines, Scorer
from wordgrid.system.clock import Deadline


class _Tallier(Selector):
    """It has only those engines that can tell which words they met."""

    def __init__(self, lexicon: Lexicon, rules: Rules) -> None:
        self.rules = rules
        self.by_rank, self.by_word = np.zeros(len(lexicon), np.int64), Counter[str]()
        quickest = FrontierEngine(lexicon, rules)
        if quickest.frontier is not None:
            quickest.frontier.tally = self.by_rank
        self.engines = [quickest, LinesEngine(lexicon, rules), SweepEngine(lexicon, rules)]

    def solve(self, grid: Grid, deadline: Deadline, keep_paths: bool) -> Found:
        found = super().solve(grid, deadline, True)
        self.by_word.update([match.word for match in found.matches])
        return found


@dataclass
class WordCounter(Scorer):
    """A scorer that counts the words as it goes, on this machine's processors."""

    _talliers: list[_Tallier] = field(default_factory=list)
    _idle: list[Engines] = field(default_factory=list)
    _solved_apart: list[str] = field(default_factory=list)

    @contextmanager
    def engines(self) -> Iterator[Engines]:
        try:
            engines = self._idle.pop()
        except IndexError:
            engines = Engines(self.lexicon, self.rules, self.size, "cpu")
            engines.selector = tallier = _Tallier(self.lexicon, self.rules)
            self._talliers.append(tallier)
        yield engines
        self._idle.append(engines)

    def score_of(self, solution: Solution) -> int:
        self._solved_apart += solution.words
        return super().score_of(solution)

    def counts(self) -> Counter[str]:
        """Of all the boards that have been scored."""
        counts = Counter(self._solved_apart)
        by_rank = np.zeros(len(self.lexicon), np.int64)
        for tallier in self._talliers:
            counts.update(tallier.by_word)
            by_rank += tallier.by_rank
        for rank in np.flatnonzero(by_rank).tolist():
            word = self.lexicon.graph.word_at(rank)
            if count_letters(word) >= self.rules.min_length:
                counts[word] += int(by_rank[rank])
        return counts
