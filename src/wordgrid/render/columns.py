"""Text set out in columns for a terminal.

Rich would do this, but importing it takes as long as all the rest of a `solve` after NumPy. Users'
text passes through `wrapped` or `table`, which take out whatever a terminal would obey.
"""

from collections.abc import Sequence
from itertools import zip_longest
from shutil import get_terminal_size

from click import style, unstyle

from wordgrid.system.errors import printable

Lines = list[str]
_GAP = 3
_NARROWEST = 20


def room() -> int:
    return get_terminal_size().columns


def width_of(text: str) -> int:
    text = unstyle(text) if "\x1b" in text else text
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def wrapped(text: str, width: int) -> Lines:
    """Break text into lines at its spaces. A wider word is left for the terminal to break."""
    lines: list[list[str]] = [[]]
    used = 0
    for word in printable(text).split(" "):
        size = width_of(word)
        if used and word and used + size > max(width, _NARROWEST):
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += size + 1
    return [" ".join(line).rstrip() for line in lines]


def beside(left: Lines, right: Lines, gap: int) -> Lines:
    width = max(map(width_of, left)) + gap
    return [padded(one, width) + other for one, other in zip_longest(left, right, fillvalue="")]


def table(
    headings: Sequence[str], rows: Sequence[Sequence[str]], figures: int = 0, ruled: bool = False
) -> Lines:
    """Set out a table. The first `figures` columns are set to the right, and the last one wraps."""
    cells = [list(map(printable, row)) for row in (headings, *rows)]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)][:-1]
    indent = sum(widths) + _GAP * len(widths)

    def set_out(row: list[str]) -> Lines:
        opening = ""
        for at, (cell, width) in enumerate(zip(row, widths, strict=False)):
            opening += cell.rjust(width) if at < figures else padded(cell, width)
            opening += " " * _GAP
        first, *others = wrapped(row[-1], room() - indent)
        return [opening + first, *(" " * indent + line for line in others)]

    (heading,), *body = map(set_out, cells)
    widest = max(width_of(line) for lines in ([heading], *body) for line in lines)
    rule = style("─" * min(widest, room()), dim=True)
    lines = [style(heading, bold=True)]
    for at, row in enumerate(body):
        if ruled or at == 0:
            lines.append(rule)
        lines += row
    return lines
