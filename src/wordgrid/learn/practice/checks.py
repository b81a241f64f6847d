"""Whether a program's lines of output are right, where more than one answer can be."""

import re
from itertools import pairwise

from wordgrid.learn.practice.fields import Case

_CELL = re.compile(r"\((\d{1,9}), ?(\d{1,9})\)")


def same_lines(case: Case, expected: list[str], actual: list[str]) -> bool:
    return actual == expected


def same_paths(case: Case, expected: list[str], actual: list[str]) -> bool:
    return sorted(map(_cells, actual)) == sorted(map(_cells, expected))


def any_path(case: Case, expected: list[str], actual: list[str]) -> bool:
    if not expected or len(actual) != 1:
        return actual == expected
    (board, word), path = case, _cells(actual[0])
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
