"""A board that behaves as LeetCode's list of lists does, and notes how it is used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self


@dataclass
class Touches:
    """The cells that the code has read or compared since the last event."""

    reads: list[tuple[int, int]] = field(default_factory=list)
    looks: list[int] = field(default_factory=list)
    noting: bool = False
    wrapped_row: "Row | None" = None
    """The row that the board gave last, if its index was below 0."""


class Letter(str):
    """A letter that knows its cell, and so can be followed into any copy of the board."""

    cell: int
    touches: Touches

    def _look(self) -> None:
        if self.touches.noting:
            self.touches.looks.append(self.cell)

    def __eq__(self, other: object) -> bool:
        self._look()
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        self._look()
        return str.__ne__(self, other)

    def __hash__(self) -> int:
        self._look()
        return str.__hash__(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Row(list[Any]):
    def __init__(self, letters: Sequence[Letter], number: int, height: int) -> None:
        super().__init__(letters)
        self._number = number
        self._height = height
        self._touches = letters[0].touches
        self._width = len(letters)

    def __getitem__(self, index: Any) -> Any:
        value = super().__getitem__(index)
        touches = self._touches
        if len(self) != self._width:  # it has been given a border, and indices mean other cells
            return value
        if touches.noting and isinstance(index, int):
            is_wrapped = touches.wrapped_row is self
            row = self._number - self._height if is_wrapped else self._number
            touches.reads.append((row, index))
        return value

    def __iter__(self) -> Iterator[Any]:
        self._touches.wrapped_row = None
        column = 0
        while column < len(self):
            yield self[column]
            column += 1

    def __deepcopy__(self, memo: object) -> list[Any]:
        return self.copy()


class Board(list[Any]):
    def __init__(self, rows: Sequence[Sequence[str]], touches: Touches) -> None:
        self._touches = touches
        width = len(rows[0])
        letters = [Letter(letter) for row in rows for letter in row]
        for cell, letter in enumerate(letters):
            letter.cell = cell
            letter.touches = touches
        super().__init__(
            Row(letters[r * width : (r + 1) * width], r, len(rows)) for r in range(len(rows))
        )

    def __getitem__(self, index: Any) -> Any:
        row = super().__getitem__(index)
        if self._touches.noting:
            self._touches.wrapped_row = row if isinstance(index, int) and index < 0 else None
        return row

    def __deepcopy__(self, memo: object) -> list[list[Any]]:
        return [row.copy() for row in self]
