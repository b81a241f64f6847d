"""The textbook's source, as the visualizer shows it and the trace refers to it."""

import ast
import inspect
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from wordgrid.learn import textbook


class Line(NamedTuple):
    number: int
    """Its number in textbook.py."""
    text: str


@cache
def lines_of(function: Callable[..., Any]) -> list[Line]:
    """A function's lines, without its indentation and its docstring."""
    texts, first = inspect.getsourcelines(function)
    indent = len(texts[0]) - len(texts[0].lstrip())
    prose = _docstring_lines()
    lines = [Line(number, text[indent:].rstrip()) for number, text in enumerate(texts, first)]
    return [line for line in lines if line.number not in prose]


def line_number(function: Callable[..., Any], *statements: str) -> int:
    """The number of the last of `statements`, which must stand together just once in `function`."""
    lines = lines_of(function)
    texts = [line.text.strip() for line in lines]
    (end,) = (
        at
        for at in range(len(lines))
        if tuple(texts[at + 1 - len(statements) : at + 1]) == statements
    )
    return lines[end].number


@cache
def _docstring_lines() -> set[int]:
    numbers: set[int] = set()
    for node in ast.walk(ast.parse(inspect.getsource(textbook))):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            numbers.update(range(node.lineno, (node.end_lineno or node.lineno) + 1))
    return numbers
