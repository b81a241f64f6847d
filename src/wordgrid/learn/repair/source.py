"""A learner's text, with its syntax tree. Edits are made to the text, so its comments survive."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Placed = ast.expr | ast.stmt
Kind = Literal["change", "insert", "move", "delete"]

# A starter's own checks are no part of the solution.
_HARNESS = "main"


class Splice(NamedTuple):
    """The characters from `start` to `end` become `text`."""

    start: int
    end: int
    text: str


class Edit(NamedTuple):
    kind: Kind
    line: int
    """The line that is at fault or, for an insertion, the line above the gap."""
    splices: tuple[Splice, ...]

    def made_to(self, text: str) -> str:
        for start, end, new in sorted(self.splices, reverse=True):
            text = text[:start] + new + text[end:]
        return text


class Gap(NamedTuple):
    """A place for a statement: before `block[index]`, or at the end of the block."""

    block: list[ast.stmt]
    index_in_block: int
    line: int
    """The line above it."""
    indent: str


class Source:
    def __init__(self, text: str) -> None:
        self.text = text.rstrip("\n") + "\n"
        self.tree = ast.parse(self.text)
        self.lines: list[str] = re.findall(".*\n", self.text)
        self._starts = [0, *accumulate(map(len, self.lines))]
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }

    @cached_property
    def _solution(self) -> list[Placed]:
        """Every node that may be edited, in the order of the text."""
        editable = ast.FunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign
        tops = [top for top in self.tree.body if isinstance(top, editable)]
        nodes = [
            node for top in tops if getattr(top, "name", "") != _HARNESS for node in _walk(top)
        ]
        placed = (node for node in nodes if isinstance(node, Placed))
        return sorted(placed, key=lambda node: (node.lineno, node.col_offset))

    def every(self, kind: type[Node], within: ast.AST | None = None) -> list[Node]:
        nodes = self._solution if within is None else _walk(within)
        return [node for node in nodes if isinstance(node, kind)]

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """All that holds the node, with the innermost first."""
        while node in self.parents:
            node = self.parents[node]
            yield node

    def functions_around(self, node: ast.AST) -> Iterator[ast.FunctionDef]:
        return (each for each in self.around(node) if isinstance(each, ast.FunctionDef))

    def function_of(self, node: ast.AST) -> ast.FunctionDef | None:
        return next(self.functions_around(node), None)

    def own(self, kind: type[Node], function: ast.FunctionDef) -> list[Node]:
        """The nodes of `function` itself, and not of those that are defined within it."""
        return [node for node in self._by_function[function] if isinstance(node, kind)]

    @cached_property
    def _by_function(self) -> dict[ast.FunctionDef | None, list[Placed]]:
        nodes = defaultdict(list)
        for node in self._solution:
            nodes[self.function_of(node)].append(node)
        return nodes

    def variables_of(self, function: ast.FunctionDef) -> list[str]:
        arguments = [each.arg for each in function.args.args if each.arg != "self"]
        names = self.own(ast.Name, function)
        stored = [name.id for name in names if isinstance(name.ctx, ast.Store)]
        return list(dict.fromkeys(arguments + stored))

    def variables_at(self, node: ast.AST) -> list[str]:
        scopes = map(self.variables_of, self.functions_around(node))
        return list(dict.fromkeys(name for scope in scopes for name in scope))

    def start(self, node: Placed) -> int:
        return self._offset(node.lineno, node.col_offset)

    def end(self, node: Placed) -> int:
        return self._offset(last_line(node), node.end_col_offset or 0)

    def _offset(self, line: int, column: int) -> int:
        # The tree counts columns in bytes.
        return self._starts[line - 1] + len(self.lines[line - 1].encode()[:column].decode())

    def of(self, node: Placed) -> str:
        return self.text[self.start(node) : self.end(node)]

    def splice(self, node: Placed, text: str) -> Splice:
        return Splice(self.start(node), self.end(node), text)

    def change(self, node: Placed, text: str) -> Edit:
        return Edit("change", node.lineno, (self.splice(node, text),))

    def between(self, left: Placed, right: Placed, pattern: str, text: str) -> Splice:
        """Replace the operator that stands between two nodes."""
        start, end = self.end(left), self.start(right)
        return Splice(start, end, re.sub(pattern, text, self.text[start:end], count=1))

    def indent_of(self, node: Placed) -> str:
        line = self.lines[node.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    @cached_property
    def indent_step(self) -> str:
        statements: list[ast.stmt] = self.every(ast.stmt)
        indents = sorted(set(map(self.indent_of, statements)) - {""})
        return indents[0] if indents else "    "

    def starts_its_line(self, statement: ast.stmt) -> bool:
        return statement.col_offset == len(self.indent_of(statement))

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        return next(block for block in _blocks_in(self.parents[statement]) if statement in block)

    def gaps_in(self, function: ast.FunctionDef) -> list[Gap]:
        gaps = []
        owners = [each for each in self.own(ast.stmt, function) if not is_a_definition(each)]
        for owner in function, *owners:
            for block in _blocks_in(owner):
                if self.starts_its_line(block[0]):
                    lines_above = [block[0].lineno - 1, *map(last_line, block)]
                    indent = self.indent_of(block[0])
                    gaps += [Gap(block, at, line, indent) for at, line in enumerate(lines_above)]
        return sorted(gaps, key=lambda gap: (gap.line, len(gap.indent)))

    def filling(self, gap: Gap, code: str) -> Splice:
        lines = "".join(f"{gap.indent}{line}".rstrip() + "\n" for line in code.split("\n"))
        return Splice(self._starts[gap.line], self._starts[gap.line], lines)

    def insertion(self, gap: Gap, code: str) -> Edit:
        return Edit("insert", gap.line, (self.filling(gap, code),))

    def removal(self, first: Placed, last: Placed | None = None) -> Splice:
        """Take out whole lines."""
        return Splice(self._starts[first.lineno - 1], self._starts[last_line(last or first)], "")

    def unindented(self, first: ast.stmt, last: ast.stmt | None = None) -> str:
        lines = self.lines[first.lineno - 1 : last_line(last or first)]
        return "".join(line.removeprefix(self.indent_of(first)) for line in lines).rstrip()


def last_line(node: Placed) -> int:
    return node.end_lineno or node.lineno


def is_a_definition(node: ast.AST) -> bool:
    return isinstance(node, ast.FunctionDef | ast.ClassDef)


def _blocks_in(owner: ast.AST) -> Iterator[list[ast.stmt]]:
    for name in "body", "orelse", "finalbody":
        block = getattr(owner, name, None)
        if block and isinstance(block, list):
            yield block


def _walk(node: ast.AST) -> Iterator[ast.AST]:
    """The node and all below it, but for annotations, which change nothing."""
    yield node
    for name, value in ast.iter_fields(node):
        if name not in ("annotation", "returns"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from _walk(child)
