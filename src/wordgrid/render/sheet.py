"""The layout of a printed puzzle and of its answer key, for PDF and SVG alike."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil
from typing import NamedTuple, Protocol

from wordgrid.board import Board, Cell, Path
from wordgrid.errors import InputError, printable, quote
from wordgrid.languages import as_language
from wordgrid.letters import visible
from wordgrid.render.marks import BLACK, Line, Page, Point, Shade, Text, capsule

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
MARGIN = 40
GAP = 18
MAX_TITLE = 100

Measure = Callable[[str], float]
"""The width of some text at a size of one point, at its boldest."""


class Answer(Protocol):
    @property
    def entry(self) -> str: ...
    @property
    def path(self) -> Path: ...


class Printable(Protocol):
    @property
    def board(self) -> Board: ...
    @property
    def words(self) -> Sequence[Answer]: ...
    @property
    def seed(self) -> int: ...
    @property
    def language(self) -> str | None: ...


class _Sizes(NamedTuple):
    title: float
    words: float
    smallest_letter: float
    letter_share: float  # of a cell
    good_cell: float
    largest_cell: float


@dataclass(frozen=True)
class Sheet:
    """How a puzzle is printed. The title and the labels are by default in its language."""

    title: str | None = None
    paper: str = "a4"
    large_print: bool = False
    lower_case: bool = False
    labels: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if self.paper not in PAPERS:
            raise InputError(f"the paper is {' or '.join(PAPERS)}, not {quote(self.paper)}")
        if self.labels is not None and (len(self.labels) != 3 or isinstance(self.labels, str)):
            raise InputError("give three labels, such as Nombre,Fecha,Soluciones")
        if len(self.title or "") > MAX_TITLE or max(map(len, self.labels or [""])) > 24:
            raise InputError(f"a title has at most {MAX_TITLE} characters, and a label 24")

    def titled_by(self, found: str | None) -> "Sheet":
        """With the title that was found above its word list, unless it has one of its own."""
        return replace(self, title=found[:MAX_TITLE]) if found and self.title is None else self

    def shown_title(self, puzzle: Printable) -> str:
        return _clean(as_language(puzzle.language).title if self.title is None else self.title)

    def shown_tiles(self, puzzle: Printable) -> dict[str, str]:
        """Each tile as it is printed."""
        case = str if self.lower_case else as_language(puzzle.language).capital
        return {tile: case(tile) for tile in puzzle.board.tiles}


def estimated_width(text: str) -> float:
    """On the wide side, since an SVG is shown in whatever font its viewer has."""
    full = sum(unicodedata.east_asian_width(c) in "WF" or c.lower() in "mwжшщюыф" for c in text)
    return 0.64 * len(text) + 0.36 * full + 0.12 * sum(map(str.isupper, text))


class Pages:
    """One puzzle on paper."""

    def __init__(self, puzzle: Printable, sheet: Sheet, measure: Measure = estimated_width) -> None:
        self.puzzle, self.sheet, self.measure = puzzle, sheet, measure
        self.sizes = (
            _Sizes(30, 18, 14, 0.7, 26, 64)
            if sheet.large_print
            else _Sizes(24, 12, 5, 0.62, 21, 60)
        )
        self.width, self.height = PAPERS[sheet.paper]
        self.room, self.bottom = self.width - 2 * MARGIN, self.height - MARGIN - 10
        language = as_language(puzzle.language)
        self.labels = list(map(_clean, sheet.labels or language.labels))
        entries = (_clean(answer.entry) for answer in puzzle.words)
        self.entries = sorted(entries, key=language.sort_key)

    def to_solve(self) -> list[Page]:
        """The grid and its words, which move to further pages if they would cramp it."""
        page, top = self._titled()
        name, date, _ = self.labels
        top += self.sizes.words + 14
        self._blank(page, name, MARGIN, 0.58 * self.room, top)
        self._blank(page, date, MARGIN + 0.62 * self.room, 0.38 * self.room, top)
        top += GAP
        size, columns = self._columns()
        list_height = GAP + 1.5 * size * ceil(len(self.entries) / columns)
        alone, shared = self._cell(self.bottom - top), self._cell(self.bottom - top - list_height)
        together = shared >= min(self.sizes.good_cell, 0.85 * alone)
        top = self._grid(page, top, shared if together else alone, ()) + GAP
        pages, entries = [page], self.entries
        if together:
            self._list(page, top, entries)
        while entries and not together:
            page, top = self._titled()
            fitting = columns * int((self.bottom - top - GAP) / (1.5 * size))
            self._list(page, top + GAP, entries[:fitting])
            pages, entries = [*pages, page], entries[fitting:]
        return pages

    def key(self) -> Page:
        page, top = self._titled()
        top += self.sizes.words + 14
        page.marks.append(Text(self.width / 2, top, self.labels[2], self.sizes.words + 2, "middle"))
        paths = [answer.path for answer in self.puzzle.words]
        self._grid(page, top + GAP, self._cell(self.bottom - top - GAP), paths)
        return page

    def _titled(self) -> tuple[Page, float]:
        title, board = self.sheet.shown_title(self.puzzle), self.puzzle.board
        size = min(self.sizes.title, self.room / max(self.measure(title), 1))
        # The seed tells which key goes with which sheet, and how to make it again.
        footer = f"{board.height}×{board.width} · seed {self.puzzle.seed}"
        page = Page(self.width, self.height)
        page.marks += [
            Text(self.width / 2, MARGIN + 0.8 * self.sizes.title, title, size, "middle", bold=True),
            Text(self.width - MARGIN, self.height - MARGIN + 6, footer, 8, "end", colour="#505050"),
        ]
        return page, MARGIN + self.sizes.title

    def _blank(self, page: Page, label: str, left: float, width: float, baseline: float) -> None:
        size = min(self.sizes.words, 0.6 * width / max(self.measure(label), 1))
        start = left + size * self.measure(label) + 6
        page.marks += [
            Text(left, baseline, label, size),
            Line([(start, baseline + 2), (left + width, baseline + 2)], 0.6),
        ]

    def _cell(self, height: float) -> float:
        board = self.puzzle.board
        # Half a cell more each way is the frame's padding.
        fitting = self.room / (board.width + 0.5), height / (board.height + 0.5)
        return min(*fitting, self.sizes.largest_cell)

    def _grid(self, page: Page, top: float, cell: float, answers: Sequence[Path]) -> float:
        """Draw the letters, with a capsule round each answer, and return where they end."""
        board, size = self.puzzle.board, self.sizes.letter_share * cell
        if size < self.sizes.smallest_letter:
            purpose = "for large print" if self.sheet.large_print else "to read"
            raise InputError(
                f"a {board.height}×{board.width} grid would have letters of {size:.1f} points, "
                f"too small {purpose}. Use fewer words or a smaller size"
            )
        width, height = cell * (board.width + 0.5), cell * (board.height + 0.5)
        left = (self.width - width) / 2

        def centre(at: Cell) -> Point:
            return left + cell * (at[1] + 0.75), top + cell * (at[0] + 0.75)

        page.marks += _capsules(answers, centre, cell)
        if all(map(all, board.rows)):
            corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
            page.marks.append(
                Line([(left + x * width, top + y * height) for x, y in corners], 1.2, True)
            )
        used, shown = {at for path in answers for at in path}, self.sheet.shown_tiles(self.puzzle)
        for r, row in enumerate(board.rows):
            for c, tile in enumerate(row):
                if tile:
                    x, y = centre((r, c))
                    colour = "#787878" if answers and (r, c) not in used else BLACK
                    drop = (0.3 if self.sheet.lower_case else 0.355) * size
                    page.marks.append(
                        Text(x, y + drop, shown[tile], size, "middle", (r, c) in used, colour)
                    )
        return top + height

    def _columns(self) -> tuple[float, int]:
        """The size of the list's text, and how many columns of it fit."""
        widest = max(map(self.measure, self.entries))
        wanted = max(self.sizes.words, 16 * (len(self.entries) <= 16))  # a short list has room
        size = min(wanted, self.room / widest)
        fitting = int((self.room + GAP) / (size * widest + GAP))
        return size, max(1, min(fitting, 6, ceil(len(self.entries) / 2)))

    def _list(self, page: Page, top: float, entries: list[str]) -> None:
        size, most = self._columns()
        rows = ceil(len(entries) / most)
        columns, text_width = ceil(len(entries) / rows), size * max(map(self.measure, entries))
        pitch = min((self.room - text_width) / max(columns - 1, 1), text_width + 3 * GAP)
        left = (self.width - text_width - pitch * (columns - 1)) / 2
        for at, entry in enumerate(entries):
            column, row = divmod(at, rows)
            page.marks.append(
                Text(left + column * pitch, top + size * (1 + 1.5 * row), entry, size)
            )


def _capsules(
    answers: Sequence[Path], centre: Callable[[Cell], Point], cell: float
) -> list[Shade | Line]:
    # Two words that share their cells share a capsule too.
    paths = dict.fromkeys(min(path, path[::-1]) for path in answers)
    outlines = [capsule(list(map(centre, path)), 0.37 * cell) for path in paths]
    # A word that bends is hard to follow without knowing where it starts.
    rings = [capsule([centre(path[0])], 0.43 * cell) for path in answers if _bends(path)]
    return [
        *(Shade(outline, "#e8e8e8") for outline in outlines),
        *(Line(outline, max(0.5, cell / 36), closed=True) for outline in outlines),
        *(Line(ring, cell / 14, closed=True) for ring in rings),
    ]


def _bends(path: Path) -> bool:
    return len({(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(path)}) > 1


def _clean(text: str) -> str:
    return unicodedata.normalize("NFC", printable(visible(text))).strip()
