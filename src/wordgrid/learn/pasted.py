"""Running Python that was written for LeetCode, which imports a good deal for it."""

import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

_WHOLE = "typing re string random operator math itertools heapq functools copy collections bisect"
_RECURSION_LIMIT = 20_000  # LeetCode's is far above Python's own too


class NotThere(Exception):
    """The file lacks the class or the method that LeetCode would call."""


def prelude() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for library in _WHOLE.split():
        exec(f"from {library} import *", names)
    # A module's own name wins over a function's, and a built-in such as pow over both.
    exec(f"import sys, {_WHOLE.replace(' ', ', ')}\nfrom builtins import *", names)
    return names


def load(file: str) -> dict[str, Any]:
    """The names that `file` defines, among the `prelude`. Its own `__main__` block is not run."""
    module = sys.modules["solution"] = ModuleType("solution")  # dataclasses look it up there
    names = vars(module)
    names |= prelude()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    exec(compile(Path(file).read_bytes(), file, "exec"), names)
    return names


def method(names: dict[str, Any], name: str) -> Callable[..., Any]:
    """From a new `Solution` or, failing that, a bare function."""
    owner = names.get("Solution")
    found: Callable[..., Any] | None = getattr(owner(), name, None) if owner else names.get(name)
    if found is None:
        raise NotThere(f"there is no class Solution with a method {name}")
    return found
