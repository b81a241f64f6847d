"""Running Python that was written for LeetCode, which imports a good deal for it."""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from wordgrid.system.files import decode, read_file
from wordgrid.system.limits import MAX_SETTINGS_BYTES

_LIBRARIES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json"
)
SEARCHES = {True: ("exist", "exist_boggle", "existBoggle"), False: ("findWords", "find_words")}
"""The names of a search, by whether it is for one word: LeetCode's, and that of our starters."""
# It follows Python's def, Go's func, or the type of a search in Java.
_FUNCTION = re.compile(r"(?m)(?:^[ \t]*def|^func|\bboolean|\bList<String>)\s+(\w+)(?=\s*[(\[])")
RECURSION_LIMIT = 20_000  # LeetCode's is far above Python's own too


class NotThere(Exception):
    """The file lacks the class or the method that LeetCode would call."""


@cache
def prelude() -> Mapping[str, Any]:
    """The names that LeetCode imports for a solution."""
    names: dict[str, Any] = {}
    for library in _LIBRARIES.split():
        exec(f"from {library} import *", names)
    # A module's own name wins over a function's, and a built-in such as pow over both.
    exec(f"import {_LIBRARIES.replace(' ', ', ')}\nfrom builtins import *", names)
    return names


def read_code(file: Path) -> str:
    text = decode(read_file(file, MAX_SETTINGS_BYTES))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def load(code: CodeType, **more: object) -> dict[str, Any]:
    """The names that `code` defines, among the `prelude`. Its own `__main__` block is not run."""
    module = sys.modules["solution"] = ModuleType("solution")  # dataclasses look it up there
    names = vars(module)
    names.update(prelude(), **more)
    exec(code, names)
    return names


def functions_in(source: str) -> list[str]:
    """The functions' names. Nothing is parsed, so code with a slip in it still has them."""
    return _FUNCTION.findall(source)


def misspelling_of(wanted: Iterable[str], source: str) -> str | None:
    """The name of a function that is nearly one of those `wanted`, if none has its very name."""
    names = functions_in(source)
    if set(names) & set(wanted):
        return None
    lowered = {name.lower(): name for name in names}
    near = [each for name in wanted for each in get_close_matches(name.lower(), lowered, 1, 0.8)]
    return lowered[near[0]] if near else None


def is_unwritten(names: Iterable[str], source: str) -> bool:
    """Whether a function with one of these names is still as a starter or LeetCode leaves it."""
    for text in source, f"{source.rstrip()} pass":  # LeetCode's has no body at all
        try:
            nodes = list(ast.walk(ast.parse(text)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        return any(all(map(_does_nothing, each.body)) for each in functions if each.name in names)
    return False


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(ast.List([])):
            return True
        case ast.Return(ast.Constant(value)):
            return not value
    return False


def search_method(names: dict[str, Any], one_word: bool) -> Callable[..., Any]:
    """Find the code's search: a method of a new `Solution` or, failing that, a bare function."""
    owner = names["Solution"]() if "Solution" in names else None
    for name in SEARCHES[one_word]:
        found: Callable[..., Any] | None = getattr(owner, name, None) or names.get(name)
        if found is not None:
            return found
    raise NotThere(f"there is no class Solution with a method {SEARCHES[one_word][0]}")


def as_truth(answer: object) -> bool | None:
    """The answer as True or False, or None if it is neither. 1 and 0 are equal to those."""
    return bool(answer) if answer in (True, False) else None


def as_words(answer: object) -> list[str] | None:
    """The answer as a list of words, or None if it is not a collection of strings."""
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return None
    words = list(answer)
    return list(map(str, words)) if all(isinstance(word, str) for word in words) else None
