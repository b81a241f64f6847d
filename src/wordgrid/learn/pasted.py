"""Running Python that was written for LeetCode, which imports a good deal for it."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from wordgrid.system.files import decode, read_file
from wordgrid.system.limits import MAX_SETTINGS_BYTES

_WHOLE = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json"
)
SEARCHES = {True: ("exist", "exist_boggle"), False: ("findWords", "find_words")}
"""By whether it is for one word: LeetCode's name, and that of our starters."""
_RECURSION_LIMIT = 20_000  # LeetCode's is far above Python's own too


class NotThere(Exception):
    """The file lacks the class or the method that LeetCode would call."""


def prelude() -> dict[str, Any]:
    names: dict[str, Any] = {}
    for library in _WHOLE.split():
        exec(f"from {library} import *", names)
    # A module's own name wins over a function's, and a built-in such as pow over both.
    exec(f"import {_WHOLE.replace(' ', ', ')}\nfrom builtins import *", names)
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
    """From a new `Solution` or, failing that, a bare function."""
    owner = names["Solution"]() if "Solution" in names else None
    for name in SEARCHES[one_word]:
        found: Callable[..., Any] | None = getattr(owner, name, None) or names.get(name)
        if found is not None:
            return found
    raise NotThere(f"there is no class Solution with a method {SEARCHES[one_word][0]}")


def as_words(answer: object) -> list[str] | None:
    words = list(answer) if isinstance(answer, Iterable) and not isinstance(answer, str) else [0]
    return list(map(str, words)) if all(isinstance(word, str) for word in words) else None


def search(
    names: dict[str, Any], rows: Iterable[str], words: Sequence[str], one_word: bool
) -> tuple[list[str] | None, list[list[str]]]:
    """The words that the code says are on this board, and the board as it leaves it."""
    board = list(map(list, rows))
    answer = search_method(names, one_word)(board, words[0] if one_word else list(words))
    return list(words[: bool(answer)]) if one_word else as_words(answer), board
