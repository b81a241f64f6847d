"""From a grid's lines to its rows, without the numbers, letters and words that frame them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from wordgrid.reading.grids import ROW_NUMBER, Cut
from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.rows import is_single, rows_of, size, used_columns
from wordgrid.reading.spans import Line, most
from wordgrid.system.errors import InputError

_DIGIT_TILE = re.compile(r"(?<![=\d])\d")


def read_rows(cuts: Sequence[Cut], ledger: Ledger) -> list[Line]:
    """Gives the ledger its rows, and returns the words that stood beside them.

    A cell that is no tile is emptied, so that the others keep their columns.
    """
    body, unlabelled = _without_labels(cuts)
    ledger.add(Kind.MARKER, *(cut.line.span for cut in {cuts[0], cuts[-1]} - set(body)))
    tiles, beside = _without_words(unlabelled), []
    if len(body) > 2 and all(map(_has_only_a_number, body, unlabelled)):
        cause = "the numbers before these rows do not count up. Put them right, or remove them"
        raise InputError(cause, body[0].line.place)
    for cut, with_words, cells in zip(body, unlabelled, tiles, strict=True):
        span = cut.line.span
        first, last = _extent(cut, with_words)
        start, stop = _extent(cut, cells)
        ledger.add_as(Kind.TILES, "", span.part(start, stop))
        ledger.add(Kind.MARKER, span.part(0, first), span.part(last))
        if cut.line.cells:
            fates = zip(cut.line.cells, with_words, cells, strict=True)
            words = [
                cell for cell, is_unlabelled, is_a_tile in fates if is_unlabelled and not is_a_tile
            ]
        else:
            words = [span.part(first, start), span.part(stop, last)]
        beside += [Line(each) for each in words if any(map(str.isalnum, each.text))]
    ledger.reading.rows = rows_of(tiles, [cut.line.place for cut in body])
    return beside


def _has_only_a_number(cut: Cut, cells: Sequence[str]) -> bool:
    return cut.is_numbered and cells == cut.cells and not _DIGIT_TILE.search(" ".join(cut.tiles))


def _extent(cut: Cut, kept: Sequence[str]) -> tuple[int, int]:
    """Where in its line are the cells that have not been emptied."""
    if kept == cut.cells:
        return 0, len(cut.line.text)
    edges, at = [], 0
    for cell, is_kept in zip(cut.cells, kept, strict=True):
        start = max(at, cut.line.text.find(cell, at))
        at = start + len(cell)
        edges += [start, at] if is_kept else []
    return min(edges, default=0), max(edges, default=0)


def _without_labels(cuts: Sequence[Cut]) -> tuple[Sequence[Cut], list[list[str]]]:
    """Numbers or letters that count along an edge label it, unless they could as well be tiles."""
    top, bottom = (_count(_ruler(cut)) if len(cuts) > 2 else "" for cut in (cuts[0], cuts[-1]))
    for has_top in (True, False) if top else (False,):
        body = cuts[has_top : -1 if bottom == "numbers" else None]
        firsts = [next(filter(None, cut.cells), "") for cut in body]
        is_indented = has_top and len(_ruler(cuts[0])) < sum(map(bool, body[0].cells))
        left = _count(firsts)
        has_left = left == "numbers" or bool(left and is_indented)
        rows = [_unlabelled(cut.cells) if has_left else cut.cells for cut in body]
        # Where digits are tiles, it takes more than counting to make a label.
        is_sure = has_left and (is_indented or not firsts[0].isdecimal())
        has_digits = any(_DIGIT_TILE.search(" ".join(cells)) for cells in rows)
        if (is_sure or not has_digits) and (has_left or not has_top or top == "numbers"):
            return body, rows
    return cuts, [cut.cells for cut in cuts]


def _ruler(cut: Cut) -> list[str]:
    """What would label the columns, if this line did."""
    cells = [cell for cell in cut.cells if cell.isalnum()]
    return list(cells[0]) if len(cells) == 1 and cells[0].isdecimal() else cells


def _unlabelled(cells: list[str]) -> list[str]:
    """A row's number may stand at both of its ends."""
    first, *_, last = [at for at, cell in enumerate(cells) if cell] * 2
    ends = {first, last if cells[last] == cells[first] and cells[last].isdecimal() else first}
    return ["" if at in ends else cell for at, cell in enumerate(cells)]


def _count(cells: Sequence[str]) -> str:
    """`numbers` up or down, `letters` from the start of an alphabet, or else nothing."""
    numbers = [int(found[1]) for found in map(ROW_NUMBER.fullmatch, cells) if found]
    if len(numbers) == len(cells):
        return "numbers" if {(b - a) % 10 for a, b in pairwise(numbers)} in ({1}, {9}) else ""
    points = [ord(cell.lower()[0]) if len(cell.rstrip(".:)")) == 1 else 0 for cell in cells]
    counts = {b - a for a, b in pairwise(points)} in ({1}, {1, 2})  # some alphabets skip a letter
    return "letters" if counts and chr(points[0]) in "aаα" else ""


def _without_words(rows: list[list[str]]) -> list[list[str]]:
    """Words that stand clear of every row's tiles are a list. Any others are long tiles."""
    if all(max(map(len, cells), default=0) < 3 for cells in rows):
        return rows
    tiles = list(map(_longest_run_of_tiles, rows))
    used = used_columns(tiles)
    kept, given = (
        [c for row in each for c in row[used.start : used.stop]] for each in (tiles, rows)
    )
    is_narrow = len(used) < 2 or all(len(cells) == 3 and all(cells) for cells in rows)  # a b ing
    are_clear = kept == given and most(map(is_single, filter(None, kept[:99])))
    return tiles if are_clear and not is_narrow else rows


def _longest_run_of_tiles(cells: list[str]) -> list[str]:
    long = {at for at, cell in enumerate(cells) if size(cell) > 2}
    markers = {at - 1 for at in long if at and _is_a_marker(cells[at - 1])}
    words = [-1, *sorted(long | markers), len(cells)]
    before, after = max(pairwise(words), key=lambda run: sum(map(bool, cells[run[0] + 1 : run[1]])))
    return [cell if before < at < after else "" for at, cell in enumerate(cells)]


def _is_a_marker(cell: str) -> bool:
    return bool(cell) and not is_single(cell) and not any(map(str.isalpha, cell))
