"""Whether a program's lines of output are right, where more than one answer can be."""

import re
from itertools import pairwise

from wordgrid.learn.practice.fields import Case

_CELL = re.compile(r"\((\d{1,9}), ?(\d{1,9})\)")

# What each method's complexity is like, once it is bare.
_COMPLEXITIES = {
    "WORD_SEARCH_DFS": r"o\((?:mn|nm)4?[34]\^\(?l",
    "WORD_SEARCH_II_TRIE": r"o\((?:[kw]l?\+)?(?:mn|nm)4?[34]\^\(?l",
    "AHO_CORASICK_LINES": r"o\([^^]*(?:mn|nm|lineslength)[^^]*\)",
    "WALK_COUNT_MATRIX": r"o\((?:[48]?(?:kmn|mnk)\)|.*3log\(?k)",
}


def same_lines(case: Case, expected: list[str], actual: list[str]) -> bool:
    return actual == expected


def same_paths(case: Case, expected: list[str], actual: list[str]) -> bool:
    return sorted(map(_cells, actual)) == sorted(map(_cells, expected))


def right_method(case: Case, expected: list[str], actual: list[str]) -> bool:
    """A method alone is accepted too, and the judge then says what it could not check."""
    if len(actual) != 3 or actual[0] != expected[0]:
        return actual == expected[:1]
    bare = re.sub(r"[ *·×⋅]", "", actual[2].lower().replace("**", "^").replace("³", "^3"))
    return bool(re.search(_COMPLEXITIES[expected[0]], bare))


def any_path(case: Case, expected: list[str], actual: list[str]) -> bool:
    if not expected or len(actual) != 1:
        return actual == expected
    board, word = case
    path = _cells(actual[0])
    letters = {(r, c): letter for r, row in enumerate(board) for c, letter in enumerate(row)}
    return (
        len(set(path)) == len(path)
        and [letters.get(cell) for cell in path] == list(word)
        and all(abs(r - r2) + abs(c - c2) == 1 for (r, c), (r2, c2) in pairwise(path))
    )


def _cells(line: str) -> list[tuple[int, int]]:
    """The cells of a line that holds nothing else."""
    if _CELL.sub("", line).strip():
        return []
    return [(int(row), int(column)) for row, column in _CELL.findall(line)]
