"""The board: an immutable rectangle of tiles and holes."""

import json
import pathlib
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from wordgrid import letters
from wordgrid.boardtext import HOLES, Row, listed_rows, refuse_too_many_cells, split_board
from wordgrid.errors import InputError, plural, quote
from wordgrid.files import DEFAULT_ENCODING, FilePath, blaming, decode
from wordgrid.limits import MAX_TILE_LETTERS

Cell = tuple[int, int]
Path = tuple[Cell, ...]
Rows = Iterable[str | Iterable[str | None]]


class Board:
    """A rectangle of cells, each holding a tile of one or more letters, or a hole (None).

    A row is a string with one letter a tile and `.` for a hole, or a list of tiles:

    >>> Board(["ca", ".t"]) == Board([["c", "a"], [None, "T"]]) == Board.parse("ca/.t")
    True
    """

    __slots__ = ("_rows", "_searchable")
    _rows: tuple[tuple[str | None, ...], ...]
    # Where the searches keep their own forms of this board, so that each is made once.
    _searchable: dict[Any, Any]

    def __init__(self, rows: Rows) -> None:
        self._fill(listed_rows(rows))

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Read a board as people type or save it: see docs/input.md."""
        if not isinstance(text, str):
            raise InputError(f"Board.parse() takes text, not {quote(text)}")
        board = cls.__new__(cls)
        board._fill(split_board(text))
        return board

    @classmethod
    def read(cls, file: FilePath, encoding: str = DEFAULT_ENCODING) -> "Board":
        with blaming(file):
            return cls.parse(decode(pathlib.Path(file).read_bytes(), encoding))

    def _fill(self, rows: list[Row]) -> None:
        _require_rectangle(rows)
        folded = _FoldedTiles().__getitem__
        filled = []
        for row in rows:
            try:
                filled.append(tuple(map(folded, row.tiles)))
            except InputError as error:
                raise InputError(f"{row.place}: {error}") from None
            except TypeError:
                raise InputError(f"{row.place}: a tile must be a string or None") from None
        self._rows = tuple(filled)
        self._searchable = {}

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
        return {tile for tile in set(chain.from_iterable(self._rows)) if tile}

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
        tiles = self.tiles
        gap = "" if all(letters.count_letters(tile) == 1 for tile in tiles) else " "
        text = "/".join(gap.join(tile or "." for tile in row) for row in self._rows)
        text += "/" if self.height == 1 else ""
        if (not gap and text.isascii()) or self._reads_back(text):
            return text
        return json.dumps(self._rows, ensure_ascii=False)

    def _reads_back(self, text: str) -> bool:
        try:
            return Board.parse(text) == self
        except InputError:
            return False

    def __repr__(self) -> str:
        return f"Board.parse({str(self)!r})"

    def _repr_svg_(self) -> str | None:
        from wordgrid.render.svg import board_svg

        # A larger drawing would be unreadable, and would stall the notebook.
        return board_svg(self) if self.height * self.width <= 10_000 else None


BoardLike = Board | str | Rows


def as_board(board: BoardLike) -> Board:
    if isinstance(board, Board):
        return board
    return Board.parse(board) if isinstance(board, str) else Board(board)


def cells_text(cells: Iterable[Cell]) -> str:
    return " ".join(f"({row},{column})" for row, column in cells)


def _require_rectangle(rows: list[Row]) -> None:
    widths = [len(row.tiles) for row in rows]
    if not any(widths):
        raise InputError("the board is empty or blank. Give its rows, such as pers/latg/sine/ters")
    refuse_too_many_cells(sum(widths))
    if min(widths) == max(widths):
        return
    usual = Counter(widths).most_common(1)[0][0]
    odd = next(row for row in rows if len(row.tiles) != usual)
    tiles = [str(tile or ".") for tile in odd.tiles[:40]]
    shown = ("" if max(map(len, tiles), default=1) == 1 else " ").join(tiles)
    raise InputError(
        f"{odd.place}: {quote(shown)} has {plural(len(odd.tiles), 'tile')}, but "
        f"{rows[widths.index(usual)].place} has {usual}. Make every row as long, with . for a hole"
    )


class _FoldedTiles(dict[str | None, str | None]):
    """Checks and folds each different tile once, however large the board."""

    def __missing__(self, typed: object) -> str | None:
        if typed is not None and not isinstance(typed, str):
            raise TypeError
        self[typed] = tile = None if typed is None or typed in HOLES else _checked_tile(typed)
        return tile


def _checked_tile(typed: str) -> str:
    tile = letters.fold(typed)
    if not letters.is_letters(tile):
        raise InputError(f"{quote(typed)} is not a tile. A tile is letters, or . for a hole")
    # The second bound stops a letter from carrying marks without end.
    if letters.count_letters(tile) > MAX_TILE_LETTERS or len(tile) > 4 * MAX_TILE_LETTERS:
        raise InputError(f"{quote(typed)} is past the limit of {MAX_TILE_LETTERS} letters a tile")
    return str(tile)
