"""What a learner's variables hold: as short text, as marks, and as words.

They are known by their shapes alone. None of the learner's code runs here, not even a `__repr__`.
"""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

from wordgrid.learn.watch.board import Board, Letter

_MOST_ITEMS = 8
_MOST_CHARACTERS = 40
_BITS_FOR_HEXADECIMAL = 128  # a number so long is shown by its first hexadecimal digits

_COLLECTIONS = (list, tuple, set, frozenset, deque, dict)


def is_data(value: object) -> bool:
    return not (isinstance(value, FunctionType | ModuleType | type) or callable(value))


def fields_of(value: object) -> dict[str, object]:
    """The attributes of an instance of one of the learner's classes. Other values have none."""
    if type(value).__module__ != "solution":
        return {}
    slots = [name for name in getattr(value, "__slots__", ()) if hasattr(value, name)]
    shared = {
        name: each
        for name, each in vars(type(value)).items()
        if isinstance(each, list | set | dict) and not name.startswith("_")
    }
    return shared | {name: getattr(value, name) for name in slots} | getattr(value, "__dict__", {})


def shown(value: object, depth: int = 2) -> str:
    """A value as short text, with what it holds shown to `depth` levels."""
    if isinstance(value, Board):
        return "board"
    if isinstance(value, str):
        cut = "…" if len(value) > _MOST_CHARACTERS else ""
        return str.__repr__(value[:_MOST_CHARACTERS] + cut)
    if value is None or isinstance(value, bool | float | complex | range):
        return repr(value)
    if isinstance(value, int):
        if value.bit_length() < _BITS_FOR_HEXADECIMAL:
            return str(value)
        return f"{value:#x}"[:_MOST_CHARACTERS] + "…"
    if isinstance(value, dict):
        # A trie's keys say what can come next, and what lies below them is too much to show.
        pairs = islice(value.items(), _MOST_ITEMS if depth > 0 else 0)
        inner = [f"{shown(key, 1)}: {shown(each, depth - 2)}" for key, each in pairs]
        return _listed("{}", inner, len(value))
    if isinstance(value, list | tuple | set | frozenset | deque):
        return _shown_collection(value, depth)
    if depth < 0:
        return "…"
    fields = fields_of(value) if depth > 1 else {}
    inner = [f"{name}={shown(each, 1)}" for name, each in islice(fields.items(), _MOST_ITEMS)]
    return type(value).__name__ + (_listed("()", inner, len(fields)) if fields else "")


def _shown_collection(value: Collection[object], depth: int) -> str:
    # A tuple is often a cell, so it is opened one level further down.
    is_opened = depth >= 0 if isinstance(value, tuple) else depth > 0
    count = _MOST_ITEMS if is_opened else 0
    items = list.copy(value)[:count] if isinstance(value, list) else islice(value, count)
    inner = [shown(item, depth - 1) for item in items]
    if isinstance(value, set | frozenset):
        return _listed("{}", sorted(inner), len(value))
    return _listed("()" if isinstance(value, tuple) else "[]", inner, len(value))


def _listed(ends: str, items: list[str], count: int) -> str:
    """The items between two brackets, with an ellipsis if they are fewer than `count`."""
    if count > len(items):
        items = [*items, "…"]
    return ends[0] + ", ".join(items) + ends[1]


class Holders:
    """Follows every variable that could hold the marks or the words that have been found."""

    def __init__(self, height: int, width: int, words: Collection[str]) -> None:
        self._height, self._width = height, width
        self._area = height * width
        self._most_words = 10 * len(words) + 100
        self._inverted: dict[str, bool] = {}
        # Where letters have been seen in each container, which is kept so that its id stays unique.
        self._places: dict[int, tuple[object, dict[Any, Letter]]] = {}
        self._marks: dict[str, list[int] | None] = {}
        self._words: dict[str, list[str] | None] = {}

    def changed_marks(self, variables: dict[str, Any]) -> dict[str, list[int]]:
        changes = {}
        for name, value in variables.items():
            for form, cells in self._as_cells(name, value):
                key = f"{form}:{name}"
                # Marks start from one cell at most. A table of moves or of starts does not.
                last = self._marks.setdefault(key, [] if len(cells) <= 1 else None)
                if last is not None and last != cells:
                    changes[key] = self._marks[key] = cells
        return changes

    def changed_words(self, variables: dict[str, Any]) -> dict[str, list[str]]:
        changes = {}
        for name, value in variables.items():
            if isinstance(value, _COLLECTIONS):
                last = self._words.setdefault(name, None if value else [])
                if last is not None and len(last) != len(value) and len(value) <= self._most_words:
                    texts = all(isinstance(item, str) for item in value)
                    self._words[name] = list(map(str, value)) if texts else None
                    changes[name] = self._words[name] or []
        return changes

    def overwritten(self, value: object) -> list[int] | None:
        """If `value` is the board or any copy of it, the cells that have lost their letters."""
        if not isinstance(value, list | dict) or len(value) > 9 * self._area:
            return None
        rows: list[Any] = []
        if isinstance(value, list):
            rows = [row for row in value if isinstance(row, list)]
        known = set()
        lost = []
        for part in rows or [value]:
            held = dict(part) if isinstance(part, dict) else dict(enumerate(list.copy(part)))
            places = self._places.get(id(part), (part, {}))[1]
            places |= {
                at: item for at, item in held.items() if type(item) is Letter and at not in places
            }
            if places:
                self._places[id(part)] = part, places
            for at, letter in places.items():
                known.add(letter.cell)
                if held.get(at) is not letter and str.__eq__(letter, held.get(at)) is not True:
                    lost.append(letter.cell)
        return sorted(lost) if len(known) == self._area else None

    def _as_cells(self, name: str, value: object) -> Iterator[tuple[str, list[int]]]:
        """Each form in which `value` could stand for a set of cells, with those cells."""
        if type(value) is int and 0 <= value < 1 << self._area:
            yield "bits", [cell for cell in range(value.bit_length()) if value >> cell & 1]
        if not isinstance(value, (*_COLLECTIONS, bytearray)):
            return
        if (lost := self.overwritten(value)) is not None:
            yield "letters", lost
        elif isinstance(value, list | bytearray) and (flags := self._flags(value)):
            # A flag may as well mean that its cell is free.
            inverted = self._inverted.setdefault(name, all(flags))
            cells = [cell for cell, flag in enumerate(flags) if bool(flag) != inverted]
            shared = isinstance(value[0], list) and len(set(map(id, value))) < len(value)
            yield "shared" if shared else "flags", cells
        elif len(value) <= 2 * self._area:
            members = [key for key in value if value[key]] if isinstance(value, dict) else value
            if (paired := self._paired(members)) is not None:
                yield "pairs", paired
            if all(type(item) is int and 0 <= item < self._area for item in members):
                yield "numbers", sorted(members)

    def _paired(self, members: Iterable[Any]) -> list[int] | None:
        """The cells that `members` name, if each of them is a row and a column."""
        cells = set()
        for item in members:
            if type(item) is complex:
                item = int(item.real), int(item.imag)
            match item:
                case [int(row), int(column)]:
                    if -1 <= row < self._height and -1 <= column < self._width:
                        cells.add(row % self._height * self._width + column % self._width)
                case _:
                    return None
        return sorted(cells)

    def _flags(self, value: Collection[Any]) -> list[int] | None:
        """The flags in `value`, if it has one for each cell, whether in rows or flat."""
        nested = all(isinstance(row, list | bytearray) and len(row) == self._width for row in value)
        flat = [flag for row in value for flag in row] if nested else list(value)
        return flat if len(flat) == self._area and set(map(type, flat)) <= {bool, int} else None
