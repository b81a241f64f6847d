"""Running a learner's Python in this very process, which is quick, and all that a browser can do.

Natively that process must be one that is `apart`.
"""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from math import inf
from types import CodeType, ModuleType
from typing import Any

from wordgrid.learn import pasted
from wordgrid.learn.allowance import STEP, Allowance, compiled_with_steps
from wordgrid.learn.practice import leetcode_python
from wordgrid.learn.practice.fields import Case, write_case
from wordgrid.learn.practice.program import (
    MAX_OUTPUT_BYTES,
    Fault,
    Outcome,
    crashed,
    flooded,
    hung,
)
from wordgrid.learn.practice.tasks import Task

NO_THREADS = "WORDGRID_NO_THREADS"
"""With this in its environment, a starter's `main` starts no thread and no process."""
_USUAL_RECURSION_LIMIT = 1_000
_OUR_OWN_FRAMES = 40


class _Flood(BaseException):
    pass


class _Bounded(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() > MAX_OUTPUT_BYTES:
            raise _Flood
        return super().write(data)

    def close(self) -> None:
        """It is read after the program has ended."""


class PythonHere:
    """The code is a whole program or, if it `is_bare`, a solution in LeetCode's form."""

    def __init__(self, task: Task, source: str, file: str, is_bare: bool) -> None:
        self.task, self.source, self.file, self.is_bare = task, source, file, is_bare
        self.allowance = Allowance()
        self.tells_why = True
        """Whether a crash comes with its traceback, which takes longer than most cases."""
        self._names: dict[str, Any] | None = None

    @cached_property
    def _code(self) -> CodeType:
        return compiled_with_steps(self.source, self.file)

    def run(self, case: Case, seconds: float, steps: float = inf, afresh: bool = True) -> Outcome:
        """Unless it is `afresh`, a bare solution keeps what the last case left, as on LeetCode."""
        text = "" if self.is_bare else write_case(self.task.fields, case)
        output, errors = _Bounded(), _Bounded()
        self.allowance.renew(steps, seconds)
        failure: BaseException | None = None
        try:
            if self.is_bare:
                with _as_a_process(text, errors, errors, _depth_for(case)):
                    lines = self._call(case, afresh)
                output.write("\n".join(lines).encode(errors="replace"))
            else:
                with _as_a_process(text, output, errors, _USUAL_RECURSION_LIMIT):
                    self._run_as_main()
        except SystemExit as exit:
            failure = exit if exit.code or self.is_bare else None
        except BaseException as error:
            failure = error
        printed = output.getvalue().decode(errors="replace")
        if isinstance(failure, _Flood):
            return flooded()
        if self.allowance.is_spent:
            return hung(printed, seconds)
        if failure is None:
            return Outcome(printed, errors=errors.getvalue().decode(errors="replace"))
        if not self.tells_why:
            return Outcome(printed, Fault.CRASH)
        return crashed(printed, 1, leetcode_python.own_traceback(failure, self.file))

    def _call(self, case: Case, afresh: bool) -> list[str]:
        if afresh or self._names is None:
            self._names = pasted.load(self._code, **{STEP: self.allowance.step})
        return leetcode_python.answer(self.task.name, self._names, case)

    def _run_as_main(self) -> None:
        module = ModuleType("__main__")
        vars(module)[STEP] = self.allowance.step
        ours, sys.modules["__main__"] = sys.modules["__main__"], module  # pickle looks there
        try:
            exec(self._code, vars(module))
        finally:
            sys.modules["__main__"] = ours


def _depth_for(case: Case) -> int:
    """No right search goes deeper. A browser's stack would not hold LeetCode's own limit."""
    return min(200 + 4 * len(str(case)), pasted.RECURSION_LIMIT)


@contextmanager
def _as_a_process(text: str, output: io.BytesIO, errors: io.BytesIO, depth: int) -> Iterator[None]:
    streams, limit = (sys.stdin, sys.stdout, sys.stderr), sys.getrecursionlimit()
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")
    sys.stdout, sys.stderr = (
        io.TextIOWrapper(each, "utf-8", "replace", write_through=True) for each in (output, errors)
    )
    os.environ[NO_THREADS] = "1"
    sys.setrecursionlimit(depth + _OUR_OWN_FRAMES)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        sys.stdin, sys.stdout, sys.stderr = streams
