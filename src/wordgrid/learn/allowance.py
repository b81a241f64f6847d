"""Stopping a learner's Python from within, where there may be no signal or process to do it.

The code is compiled with a step at the top of each function and each loop. Once the allowance is
spent every step raises, so no `except` can keep the code going.
"""

import ast
from math import inf
from time import monotonic
from types import CodeType

STEP = "__step__"
"""The name under which the code expects `Allowance.step`."""
_STEPS_BETWEEN_LOOKS = 2_000  # at the clock
_REPEATED = ast.FunctionDef, ast.For, ast.While
_BLOCKS = "body", "orelse", "finalbody", "handlers", "cases"


class TookTooLong(BaseException):
    pass


class Allowance:
    def __init__(self) -> None:
        self.steps = 0
        """How many have been taken in all."""
        self.renew()

    def renew(self, steps: float = inf, seconds: float = inf) -> None:
        self._last_step = self.steps + steps
        self._end = monotonic() + seconds
        self._next_look: float = self.steps
        self.is_spent = False

    def step(self) -> None:
        self.steps += 1
        if self.steps > self._next_look:
            if self.steps > self._last_step or monotonic() > self._end:
                self.is_spent = True
                raise TookTooLong
            self._next_look = min(self.steps + _STEPS_BETWEEN_LOOKS, self._last_step)


def compiled_with_steps(source: str, file: str) -> CodeType:
    tree = ast.parse(source, file)
    _add_steps(tree)
    return compile(tree, file, "exec")


def _add_steps(node: ast.AST) -> None:
    for name in _BLOCKS:
        for child in getattr(node, name, ()):
            _add_steps(child)
    if isinstance(node, _REPEATED):
        # The step shares a line with the first statement that runs, so a trace does not show it.
        at = next((at for at, each in enumerate(node.body) if _runs(each)), None)
        if at is not None:
            node.body.insert(at, _step_beside(node.body[at]))


def _runs(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant(str())) | ast.Global() | ast.Nonlocal():
            return False
    return True


def _step_beside(statement: ast.stmt) -> ast.stmt:
    line = statement.lineno
    name = ast.Name(STEP, ast.Load(), lineno=line, col_offset=0)
    return ast.Expr(ast.Call(name, [], [], lineno=line, col_offset=0), lineno=line, col_offset=0)
