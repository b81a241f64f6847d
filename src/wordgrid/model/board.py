"""The board: an immutable rectangle of tiles and holes."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

from wordgrid.model import letters
from wordgrid.model.languages import Language, evident_language
from wordgrid.model.rows import HOLES, Row, listed_rows, require_rectangle, typed_tiles
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import Tile
from wordgrid.system.errors import InputError
from wordgrid.system.files import DEFAULT_ENCODING, FilePath

Cell = tuple[int, int]
Path = tuple[Cell, ...]
Rows = Iterable[str | Iterable[str | None]]


class Board:
    """A rectangle of cells, each holding the text of a tile, or a hole (None).

    A row is a string with one letter a tile and `.` for a hole, or a list of tiles:

    >>> Board(["ca", ".t"]) == Board([["c", "a"], [None, "T"]]) == Board.parse("ca/.t")
    True
    """

    __slots__ = ("_rows", "_searchable", "_tiles")
    _rows: tuple[tuple[str | None, ...], ...]
    _tiles: tuple[str, ...]
    # Where the searches keep their own form of this board, with the rules that it is for.
    _searchable: tuple[Any, Any]

    def __init__(self, rows: Rows, language: str | None = None) -> None:
        """The `language` says which letter a capital stands for, as in Turkish I is ı."""
        self._fill(listed_rows(rows), language)

    @staticmethod
    def from_rows(rows: Sequence[Row], language: str | None) -> "Board":
        board = Board.__new__(Board)
        board._fill(rows, language)
        return board

    @staticmethod
    def parse(text: str, language: str | None = None) -> "Board":
        """Read a board as people type or save it: see docs/input.md."""
        from wordgrid.reading.files import board_of, parse

        return board_of(parse(text, "board", language=language))

    @staticmethod
    def read(
        file: FilePath, encoding: str = DEFAULT_ENCODING, language: str | None = None
    ) -> "Board":
        from wordgrid.reading.files import board_of, read

        return board_of(read(file, "board", encoding, language=language))

    def _fill(self, rows: Sequence[Row], language: str | None) -> None:
        require_rectangle(rows)
        typed = typed_tiles(rows)
        writing = evident_language(language, "".join(typed))
        try:
            folded: dict[str | None, str | None] = {
                tile: tile_text(tile, writing) for tile in typed
            }
        except InputError:
            raise _first_fault(rows, writing) from None
        self._tiles = tuple(filter(None, folded.values()))
        folded[None] = None
        # A narrow board has few different rows, and each tuple costs as much as six tiles.
        made: dict[tuple[str | None, ...], tuple[str | None, ...]] = {}
        self._rows = tuple(
            [made.setdefault(new := tuple(map(folded.__getitem__, row.tiles)), new) for row in rows]
        )
        self._searchable = None, None

    @property
    def rows(self) -> tuple[tuple[str | None, ...], ...]:
        return self._rows

    @property
    def height(self) -> int:
        return len(self._rows)

    @property
    def width(self) -> int:
        return len(self._rows[0])

    @property
    def tiles(self) -> set[str]:
        """The different tiles on the board."""
        return set(self._tiles)

    def map(self, change: Callable[[str], str]) -> "Board":
        """The board with `change` applied to each tile."""
        changed = {tile: new for tile in self.tiles if (new := change(tile)) != tile}
        if not changed:
            return self
        return Board([tile and changed.get(tile, tile) for tile in row] for row in self._rows)

    def __getitem__(self, cell: Cell) -> str | None:
        row, column = cell
        return self._rows[row][column]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def __reduce__(self) -> tuple[type["Board"], tuple[Rows]]:
        return Board, (self._rows,)

    def __str__(self) -> str:
        """One line that `Board.parse` reads back."""
        rows = [[tile or "." for tile in row] for row in self._rows]
        is_packed = all(letters.count_letters(tile) == 1 for tile in self._tiles)
        text = "/".join(map(("" if is_packed else " ").join, rows)) + "/" * (self.height == 1)
        # Packed letters may join, as Hangul's do, and with no spaces a long tile is a packed row.
        if is_packed:
            is_exact = text.isascii() or all(letters.graphemes("".join(r)) == r for r in rows)
        else:
            is_exact = self.width > 1
        return text if is_exact else json.dumps(self._rows, ensure_ascii=False)

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def _repr_svg_(self) -> str | None:
        from wordgrid.render.svg import board_svg

        # A larger drawing would be unreadable, and would stall the notebook.
        return board_svg(self, Rules("")) if self.height * self.width <= 10_000 else None


BoardLike = Board | str | Rows


def cells_text(cells: Iterable[Cell]) -> str:
    return " ".join(f"({row},{column})" for row, column in cells)


def _first_fault(rows: Sequence[Row], language: Language) -> InputError:
    for row in rows:
        try:
            for typed in filter(None, dict.fromkeys(row.tiles)):
                tile_text(typed, language)
        except InputError as error:
            return error.at(row.place)
    raise AssertionError("every tile is sound")


@lru_cache(maxsize=1024)
def tile_text(typed: str, language: Language) -> str | None:
    """A tile's one exact text, or None for a hole."""
    return None if typed in HOLES else str(Tile.parse(language.fold(typed)))
