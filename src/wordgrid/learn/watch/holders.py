"""Every way in which a variable could be holding the cells in use, or the words found."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from wordgrid.learn.watch.letters import Letter

_COLLECTIONS = (list, tuple, set, frozenset, deque, dict)


class Holders:
    def __init__(self, height: int, width: int, words: Collection[str]) -> None:
        self._height, self._width, self._area = height, width, height * width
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
        rows: list[Any] = (
            [row for row in value if isinstance(row, list)] if isinstance(value, list) else []
        )
        known, lost = set(), []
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
        cells = set()
        for item in members:
            match (int(item.real), int(item.imag)) if type(item) is complex else item:
                case [int(row), int(column)]:
                    if -1 <= row < self._height and -1 <= column < self._width:
                        cells.add(row % self._height * self._width + column % self._width)
                case _:
                    return None
        return sorted(cells)

    def _flags(self, value: Collection[Any]) -> list[int] | None:
        nested = all(isinstance(row, list | bytearray) and len(row) == self._width for row in value)
        flat = [flag for row in value for flag in row] if nested else list(value)
        return flat if len(flat) == self._area and set(map(type, flat)) <= {bool, int} else None
