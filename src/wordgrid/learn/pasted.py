"""Running Python that was written for LeetCode, which imports a good deal for it."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from wordgrid.system.files import decode, read_file
from wordgrid.system.limits import MAX_SETTINGS_BYTES

_LIBRARIES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json"
)
SEARCHES = {True: ("exist", "exist_boggle"), False: ("findWords", "find_words")}
"""The names of a search, by whether it is for one word: LeetCode's, and that of our starters."""
_RECURSION_LIMIT = 20_000  # LeetCode's is far above Python's own too


class NotThere(Exception):
    """The file lacks the class or the method that LeetCode would call."""


def prelude() -> dict[str, Any]:
    """The names that LeetCode imports for a solution."""
    names: dict[str, Any] = {}
    for library in _LIBRARIES.split():
        exec(f"from {library} import *", names)
    # A module's own name wins over a function's, and a built-in such as pow over both.
    exec(f"import {_LIBRARIES.replace(' ', ', ')}\nfrom builtins import *", names)
    return names


def read_code(file: Path) -> str:
    return decode(read_file(file, MAX_SETTINGS_BYTES))


def load(file: str) -> dict[str, Any]:
    """The names that `file` defines, among the `prelude`. Its own `__main__` block is not run."""
    module = sys.modules["solution"] = ModuleType("solution")  # dataclasses look it up there
    names = vars(module)
    names |= prelude()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    exec(compile(read_code(Path(file)), file, "exec"), names)
    return names


def search_method(names: dict[str, Any], one_word: bool) -> Callable[..., Any]:
    """Find the code's search: a method of a new `Solution` or, failing that, a bare function."""
    owner = names["Solution"]() if "Solution" in names else None
    for name in SEARCHES[one_word]:
        found: Callable[..., Any] | None = getattr(owner, name, None) or names.get(name)
        if found is not None:
            return found
    raise NotThere(f"there is no class Solution with a method {SEARCHES[one_word][0]}")


def as_words(answer: object) -> list[str] | None:
    """The answer as a list of words, or None if it is not a collection of strings."""
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        return None
    words = list(answer)
    return list(map(str, words)) if all(isinstance(word, str) for word in words) else None


def search(
    names: dict[str, Any], rows: Iterable[str], words: Sequence[str], one_word: bool
) -> tuple[list[str] | None, list[list[str]]]:
    """The words that the code says are on this board, and the board as it leaves it."""
    board = list(map(list, rows))
    method = search_method(names, one_word)
    if one_word:
        is_found = method(board, words[0])
        return [words[0]] if is_found else [], board
    return as_words(method(board, list(words))), board
