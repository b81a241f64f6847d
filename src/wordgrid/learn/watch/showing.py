"""Values in a few characters. None of the learner's own code runs here, not even a `__repr__`."""

from collections import deque
from itertools import islice
from types import FunctionType, ModuleType

from wordgrid.learn.watch.letters import Board

_MOST_ITEMS = 8
_MOST_CHARACTERS = 40


def is_data(value: object) -> bool:
    return not (isinstance(value, FunctionType | ModuleType | type) or callable(value))


def fields_of(value: object) -> dict[str, object]:
    """Of an instance of one of the learner's classes."""
    if type(value).__module__ != "solution":
        return {}
    slots = [name for name in getattr(value, "__slots__", ()) if hasattr(value, name)]
    shared = {
        n: v
        for n, v in vars(type(value)).items()
        if isinstance(v, list | set | dict) and n[0] != "_"
    }
    return shared | {name: getattr(value, name) for name in slots} | getattr(value, "__dict__", {})


def shown(value: object, depth: int = 2) -> str:
    if isinstance(value, Board):
        return "board"
    if isinstance(value, str):
        return str.__repr__(value[:_MOST_CHARACTERS] + "…" * (len(value) > _MOST_CHARACTERS))
    if value is None or isinstance(value, bool | float | complex | range):
        return repr(value)
    if isinstance(value, int):
        return str(value) if value.bit_length() < 128 else f"{value:#x}"[:_MOST_CHARACTERS] + "…"
    if isinstance(value, dict):
        # A trie's keys say what can come next, and what lies below them is too much to show.
        inner = [
            f"{shown(k, 1)}: {shown(v, depth - 2)}"
            for k, v in islice(value.items(), _MOST_ITEMS * (depth > 0))
        ]
        return _listed("{}", inner, len(value))
    if isinstance(value, list | tuple | set | frozenset | deque):
        ends = (
            "()"
            if isinstance(value, tuple)
            else "{}"
            if isinstance(value, set | frozenset)
            else "[]"
        )
        count = _MOST_ITEMS * (depth > 0 or (ends == "()" and depth == 0))
        items = list.copy(value)[:count] if isinstance(value, list) else islice(value, count)
        inner = [shown(item, depth - 1) for item in items]
        return _listed(ends, sorted(inner) if ends == "{}" else inner, len(value))
    if depth < 0:
        return "…"
    fields = fields_of(value) if depth > 1 else {}
    inner = [f"{name}={shown(each, 1)}" for name, each in islice(fields.items(), _MOST_ITEMS)]
    return type(value).__name__ + (_listed("()", inner, len(fields)) if fields else "")


def _listed(ends: str, items: list[str], count: int) -> str:
    return ends[0] + ", ".join(items + ["…"] * (count > len(items))) + ends[1]
