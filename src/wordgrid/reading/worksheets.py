"""A grid, and what stands round it: its size, a title, remarks and a word list."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise

from wordgrid.model.letters import fold, without_punctuation
from wordgrid.model.rows import Row, require_rectangle
from wordgrid.reading.frames import read_rows
from wordgrid.reading.grids import Cut, find_grid, several_boards
from wordgrid.reading.headings import add_heading, without_headings
from wordgrid.reading.lists import Hides, read_list
from wordgrid.reading.names import Role, role_of
from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.rows import Shape, in_shape, one_line, size, stated_shape
from wordgrid.reading.spans import Line, filled, most
from wordgrid.reading.tables import header_in
from wordgrid.system.errors import InputError

_COLUMN_NUMBERS = (0, 1), (1, 2)
_MOST_SEARCHED = 40_000  # cells
_ONE_PHRASE = re.compile(r"[^\W\d]{2}[\w'’!.:]*+(?: [\w'’!.:]++)*+")
_SIGNS_IN_A_ROW = re.compile(r"\s*+(?:\S{1,2}\s++){2,}+\S{1,2}\s*+")
ADDRESS = re.compile(r"://|\bwww\.\w|©|^\d+×\d+ · |(?i:^page \d+\b)")
"""What a worksheet may have at its foot. The last is that of wordgrid's own."""


def read_worksheet(lines: Sequence[Line], ledger: Ledger) -> None:
    """The list is below or beside the grid or, failing that, above it."""
    _refuse_several_sizes(lines)
    lines, shape, stated_on = _without_size(lines, ledger)
    above, grid, below = find_grid(lines) if lines else ((), [], ())
    if shape and len(grid) > shape[0] and most(shape[1] in cut.widths for cut in grid[: shape[0]]):
        rest = grid[shape[0] :]  # is a list that touches the rows, unless it could be more of them
        if not all(shape[1] in cut.widths for cut in rest):
            grid, below = grid[: shape[0]], [*(cut.line for cut in rest), *below]
    if len(grid) == 1:
        ledger.add_as(Kind.TILES, "", grid[0].line.span)
        ledger.reading.rows = one_line(grid[0].line.text, grid[0].line.span.line, shape)
    elif grid:
        if not (shape or below) and all(_is_a_whole_board(cut, len(grid)) for cut in grid):
            raise several_boards([cut.line for cut in grid])
        below = [*read_rows(grid, ledger), *below]
    ledger.reading.rows = in_shape(list(ledger.reading.rows), shape, stated_on)
    require_rectangle(ledger.reading.rows)
    hides = hider(ledger.reading.rows)
    below = _without_notes(below, hides, ledger)
    if not below and _is_a_list(above, hides, ledger):
        above, below = (), above
    for line in above:
        add_heading(line.span, ledger)
    _refuse_a_second_layer(below)
    read_list(_as_a_list(below, ledger), ledger, hides)


def _refuse_several_sizes(lines: Sequence[Line]) -> None:
    """As in a contest's input, which has each board under its size."""
    starts = [
        following
        for line, following in pairwise(lines)
        if (shape := stated_shape(line.text))
        and not any(map(str.isdecimal, following.text))
        and not Cut(following).widths.isdisjoint(shape)
    ]
    if len(starts) > 1:
        raise several_boards(starts)


def _refuse_a_second_layer(lines: Sequence[Line]) -> None:
    """Such as a map of the bonuses, whose signs would otherwise be taken for the words."""
    if len(lines) > 1 and all(_SIGNS_IN_A_ROW.fullmatch(line.text) for line in lines):
        raise InputError(
            "these lines have neither the grid's letters nor words. A bonus goes on its tile, as "
            "in t:dl",
            lines[0].place,
        )


def _as_a_list(lines: Sequence[Line], ledger: Ledger) -> Sequence[Line]:
    """Under a grid, each of a sheet's cells is an entry, unless they have a header."""
    if not any(line.cells for line in lines) or header_in(lines, ledger.options) is not None:
        return lines
    return [Line(cell) for line in lines for cell in filled(line.cells or [line.span])]


def _without_size(
    lines: Sequence[Line], ledger: Ledger
) -> tuple[Sequence[Line], Shape | None, int]:
    """One or two numbers above the rows, and under any title, give the size."""
    at = 0
    while at < min(len(lines) - 1, 2) and not Cut(lines[at]).style:
        at += 1
    if len(lines) < at + 2:
        return lines, None, 0
    line, following = lines[at : at + 2]
    shape = stated_shape(line.text)
    is_a_ruler = shape in _COLUMN_NUMBERS and len(lines) > at + 2
    is_a_row = len(following.text) == len(line.text) and any(map(str.isdecimal, following.text))
    if is_a_ruler or is_a_row or not (shape or re.fullmatch(r"\d\d?[,;\t]*", line.text)):
        return lines, None, 0
    ledger.add(Kind.MARKER, line.span)
    return [*lines[:at], following._replace(apart=True), *lines[at + 2 :]], shape, line.span.line


def _is_a_whole_board(cut: Cut, lines: int) -> bool:
    """As in a file for `score`: a square's rows as groups, or all of a game's dice."""
    tiles = size(cut.cells[0]) if len(cut.cells) == 1 else len(cut.cells)
    are_groups = len(cut.cells) > 2 and set(map(size, cut.cells[:10])) == {len(cut.cells)}
    return are_groups or (tiles in (16, 25, 36) and 3 * lines < tiles)


def hider(rows: Sequence[Row]) -> Hides:
    @cache
    def straight_lines() -> str:
        lines: dict[tuple[str, int], list[str]] = {}
        for r, row in enumerate(rows if len(rows) * len(rows[0].tiles) <= _MOST_SEARCHED else ()):
            for c, tile in enumerate(row.tiles):
                for line in ("across", r), ("down", c), ("falling", r - c), ("rising", r + c):
                    lines.setdefault(line, []).append(tile or ".")
        text = fold("\n".join(map("".join, lines.values())))
        return f"{text}\n{text[::-1]}"

    return lambda text: (without_punctuation(fold(text)) or "\0") in straight_lines()


def _without_notes(lines: Sequence[Line], hides: Hides, ledger: Ledger) -> Sequence[Line]:
    """Without a credit or an instruction below the grid, or numbers that it could not hold."""
    lines = without_headings(lines, ledger)
    credits = {line for line in lines if ADDRESS.search(line.text)}
    ledger.add(Kind.REMARK, *(line.span for line in credits))
    numbers = set[Line]()
    if not any(map(str.isdecimal, ledger.reading.tiles)):
        numbers = {line for line in lines if line.text.strip(" ,;\t").isdecimal()}
        ledger.add(Kind.NUMBER, *(line.span for line in numbers))
    lines = [line for line in lines if line not in credits and line not in numbers]
    if len(lines) > 2 and lines[-1].apart and _is_a_note(lines[-1], hides):
        add_heading(lines[-1].span, ledger)
        lines = lines[:-1]
    if lines and _is_a_note(lines[0], hides):
        add_heading(lines[0].span, ledger)
        lines = lines[1:]
    return lines


def _is_a_note(line: Line, hides: Hides) -> bool:
    """It is one phrase that the grid does not hide, such as Word Bank or Find these animals."""
    text = line.text.strip(" ,;\t")
    if not _ONE_PHRASE.fullmatch(text) or hides(text) or most(map(hides, text.split())):
        return False
    is_in_one_style = text.islower() or text.isupper() or text.istitle()
    names_the_list = role_of(text) is Role.WORD and not text.islower()
    return names_the_list or (text.count(" ") > 1 and not is_in_one_style)


def _is_a_list(lines: Sequence[Line], hides: Hides, ledger: Ledger) -> bool:
    """Above a grid, a line or two of text is more often its title."""
    trial = Ledger(ledger.options)
    with suppress(InputError):
        read_list(_as_a_list(lines, trial), trial, hides)
    entries, _ = trial.entries()
    is_listed = len(lines) > 2 or any(re.search(r"[,;\t]\s*\w", line.text) for line in lines)
    are_words = is_listed and most(" " not in entry for entry in entries)
    return len(entries) > 1 and (are_words or 2 * sum(map(hides, entries)) >= len(entries))
