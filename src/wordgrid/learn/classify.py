"""Which method a problem about words on a grid calls for."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from wordgrid.learn.phrases import facts_in
from wordgrid.system.errors import InputError, quote


class Verdict(StrEnum):
    WORD_SEARCH_DFS = "WORD_SEARCH_DFS"
    WORD_SEARCH_II_TRIE = "WORD_SEARCH_II_TRIE"
    AHO_CORASICK_LINES = "AHO_CORASICK_LINES"
    WALK_COUNT_MATRIX = "WALK_COUNT_MATRIX"

    @property
    def reason(self) -> str:
        return _ADVICE[self].reason

    @property
    def complexity(self) -> str:
        return _ADVICE[self].complexity

    @property
    def call(self) -> str:
        """The wordgrid call that does the job."""
        return _ADVICE[self].call


class _Advice(NamedTuple):
    reason: str
    complexity: str
    call: str


_ADVICE = {
    Verdict.WORD_SEARCH_DFS: _Advice(
        "No cell may be used twice, so the search must carry a visited set and backtrack. "
        "With one word there are no prefixes to share.",
        "O(M·N·4^L) for a word of L letters",
        'wordgrid.find(board, word, "orthogonal")',
    ),
    Verdict.WORD_SEARCH_II_TRIE: _Advice(
        "No cell may be used twice, so the search must backtrack. A trie lets one sweep follow "
        "every word at once, and stop where no word goes on.",
        "O(K + M·N·4^L) for K letters in the dictionary and a longest word of L",
        'wordgrid.solve(board, words, "orthogonal")',
    ),
    Verdict.AHO_CORASICK_LINES: _Advice(
        "A straight line cannot meet itself, so there is nothing to mark or undo. Each row, column "
        "and diagonal is a text, and one automaton finds every word in it.",
        "O(K + M·N + matches) for K letters in the dictionary",
        'wordgrid.solve(board, words, "lines")',
    ),
    Verdict.WALK_COUNT_MATRIX: _Advice(
        "Cells may be reused, so a walk is memoryless: what can follow depends only on the cell "
        "that it stands on, and all walks on one cell are counted together. A visited-set search "
        "cannot merge its paths so, as each has used different cells, which makes it exponential.",
        "O(k·M·N) layer by layer, or O((M·N)^3·log k) by matrix power, for k cells",
        'wordgrid.count_walks(board, word_or_k, "orthogonal")',
    ),
}


@dataclass(frozen=True)
class Problem:
    """The three facts that decide the method."""

    reuse: bool = False
    straight: bool = False
    dictionary: bool = False

    def __str__(self) -> str:
        if self.straight:
            return "straight lines"
        if self.reuse:
            return "cells may be reused"
        return f"distinct cells, {'a dictionary' if self.dictionary else 'one word'}"

    @staticmethod
    def parse(statement: str) -> "Problem":
        """Read the facts from the usual English phrases. A statement without them is refused."""
        return Problem(**facts_in(statement))


def classify(problem: Problem | str) -> Verdict:
    """The method for a problem, given as its facts or as a statement in English.

    >>> print(classify("Trace one word through distinct cells"), classify(Problem(reuse=True)))
    WORD_SEARCH_DFS WALK_COUNT_MATRIX
    """
    if isinstance(problem, str):
        problem = Problem.parse(problem)
    if not isinstance(problem, Problem):
        raise InputError(f"the problem must be a Problem or a statement, not {quote(problem)}")
    if problem.straight:
        return Verdict.AHO_CORASICK_LINES
    if problem.reuse:
        return Verdict.WALK_COUNT_MATRIX
    return Verdict.WORD_SEARCH_II_TRIE if problem.dictionary else Verdict.WORD_SEARCH_DFS
