"""Which of a text's lines are its grid.

The block that is most like a grid is the core, and it takes in the neighbours that could be more of
its rows. A faulty row is taken in too, so that it is blamed and not passed over as a title.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import groupby, pairwise, takewhile

from wordgrid.model.rows import packed_tiles, usual_width
from wordgrid.reading.rows import cells_of, is_single, size, square_side, with_qu
from wordgrid.reading.spans import Line, most
from wordgrid.system.errors import InputError, quote

ROW_NUMBER = re.compile(r"(?:[Rr]ow ?|[Rr])?(\d{1,7})[.:)]?")
_PACKED = re.compile(r"[^\s:•☐*()!,]+")
_HEADING = re.compile(r"^#+ [^\W\d]{3}|:$|\w:? _{3}")


class Style(IntEnum):
    """In order of how sure a sign of a grid each is."""

    TEXT = 0
    PACKED = 1  # cats
    SLASHED = 2  # ca/ts
    SPACED = 3  # c a t s


class Cut:
    """A line, cut as if it were a row."""

    def __init__(self, line: Line) -> None:
        self.line, self.text = line, line.text.strip(" /")
        self.cells = [cell.value for cell in line.cells] or cells_of(self.text)
        filled = self.cells if all(self.cells) else list(filter(None, self.cells))
        self.is_numbered = len(filled) > 1 and ROW_NUMBER.fullmatch(filled[0]) is not None
        self.tiles = filled[1:] if self.is_numbered else filled
        # A phone's capital first letter is no change of case.
        self.is_upper = not any(map(str.islower, self.text[:999].replace("Qu", "")))

    @cached_property
    def style(self) -> Style:
        singles = [is_single(tile) or tile.isdecimal() for tile in self.tiles[:50]]
        if _HEADING.search(self.text[:999]) and not all(singles):
            return Style.TEXT
        if "/" in self.text:
            parts = self.line.span.part(0, 999).split("/")[:-1]
            are_rows = all(Cut(Line(part)).style for part in parts if part.text)
            is_text = self.text.istitle() and " " not in self.text  # as in Name/Date
            has_letters = any(map(str.isalpha, self.text))
            return Style.SLASHED if are_rows and has_letters and not is_text else Style.TEXT
        if len(self.tiles) == 1 and (len(self.cells) == 1 or not is_single(self.tiles[0])):
            return Style.PACKED if _PACKED.fullmatch(self.tiles[0]) else Style.TEXT
        is_spaced = most(singles) or singles[:3] == [True] * 3  # words may stand beside a row
        return Style.SPACED if is_spaced else Style.TEXT

    @cached_property
    def widths(self) -> set[int]:
        """How many tiles it could have."""
        if self.style is Style.SPACED:
            return {len(self.tiles)}
        packed = packed_tiles("".join(self.tiles))
        return {len(packed), len(with_qu(packed))}

    @property
    def kind(self) -> object:
        """Equal for the rows of one grid."""
        if self.style is Style.PACKED:
            return self.is_upper, self.is_numbered
        return "spaced" if self.style is Style.SPACED else self


@dataclass(eq=False)
class Block:
    style: Style
    cuts: Sequence[Cut]

    def __len__(self) -> int:
        return len(self.cuts)

    @property
    def top(self) -> Cut:
        return self.cuts[0]

    @cached_property
    def width(self) -> int:
        return usual_width(Counter(n for cut in self.cuts for n in sorted(cut.widths)), len(self))

    @property
    def is_even(self) -> bool:
        return all(self.width in cut.widths for cut in self.cuts)

    def is_like(self, other: "Block") -> bool:
        return self.top.kind == other.top.kind and self.width == other.width


def find_grid(lines: Sequence[Line]) -> tuple[Sequence[Line], list[Cut], Sequence[Line]]:
    """The lines above, in and below the grid. If none is like a grid, all must be its rows."""
    cuts = list(map(Cut, lines))
    blocks = list(_blocks(cuts))
    if (at := _core(blocks)) is None:
        return (), cuts, ()
    first = at - _more_rows(blocks[at::-1], upwards=True)
    last = at + _more_rows(blocks[at:], upwards=False)
    # A lone spaced line is only a title in wide type, or an entry like Q & A.
    rivals = [
        block.top.line
        for block in (*blocks[:first], *blocks[last + 1 :])
        if block.style is blocks[at].style > Style.PACKED and _has_rows(block)
    ]
    if rivals:
        raise several_boards([blocks[at].top.line, *rivals])
    start, stop = (sum(map(len, blocks[:end])) for end in (first, last + 1))
    return lines[:start], cuts[start:stop], lines[stop:]


def several_boards(starts: Sequence[Line]) -> InputError:
    second = sorted(starts, key=lambda line: line.span.line)[1]
    cause = f"there are {len(starts):,} boards here, of which the second starts with"
    return InputError(f"{cause} {quote(second.text.strip())}. Give one at a time", second.place)


def has_spaced_rows(lines: Sequence[Line]) -> bool:
    """Whether two lines in succession are plainly rows of tiles, as no entries could be."""
    openings = (Cut(line).tiles[:3] for line in lines)
    spaced = (len(tiles) > 1 and all(map(is_single, tiles)) for tiles in openings)
    return any(map(all, pairwise(spaced)))


def _blocks(cuts: Sequence[Cut]) -> Iterator[Block]:
    """A block ends at a blank line or a change of kind. Lone lines that are alike make one."""
    starts = [
        at
        for at, cut in enumerate(cuts)
        if not at or cut.line.apart or cut.kind != cuts[at - 1].kind
    ]
    blocks = (Block(cuts[a].style, cuts[a:b]) for a, b in pairwise([*starts, len(cuts)]))
    for _, alike in groupby(blocks, lambda b: (b.top.kind, b.width) if len(b) == 1 else b):
        own = [cut for block in alike for cut in block.cuts]
        side = len(list(takewhile(own[0].widths.intersection, (cut.widths for cut in own))))
        is_square = own[0].style is Style.PACKED and side in own[0].widths
        # A square of packed rows may touch its list.
        if is_square and 1 < side < len(own) - 1 and most(side not in c.widths for c in own[side:]):
            yield from (Block(Style.PACKED, own[:side]), Block(Style.TEXT, own[side:]))
        else:
            yield Block(own[0].style, own)


def _has_rows(block: Block) -> bool:
    return block.style is Style.SLASHED or (block.style is not Style.TEXT and len(block) > 1)


def _core(blocks: Sequence[Block]) -> int | None:
    if not (grids := [at for at, block in enumerate(blocks) if _has_rows(block)]):
        whole = [
            (block.style, at)  # the last, since a title of nine letters is a square too
            for at, block in enumerate(blocks)
            if block.style and any(map(square_side, block.top.widths))
        ]
        return max(whole)[1] if whole else None
    style = max(blocks[at].style for at in grids)
    first, *others = [at for at in grids if blocks[at].style is style]
    later = (at for at in others[:5] if style is Style.PACKED and _hides(blocks[at], blocks[first]))
    return next(later, first)


def _hides(grid: Block, words: Block) -> bool:
    """A list that comes first has short words, and hardly a letter that its grid lacks."""
    letters, listed = ("".join(c.tiles[0] for c in each.cuts).casefold() for each in (grid, words))
    lacking = sum(map(listed.count, set(listed) - set(letters)))
    return grid.is_even and grid.width > words.width and 10 * lacking < len(listed)


def _more_rows(blocks: Sequence[Block], upwards: bool) -> int:
    """How many of the blocks that lead away from the core, which is the first, belong to it."""
    core, rows = blocks[0], len(blocks[0])
    touch = [not (a if upwards else b).top.line.apart for a, b in pairwise(blocks)] + [False]
    for at, block in enumerate(blocks[1:]):
        beyond = blocks[at + 2] if touch[at + 1] else None
        if core.style is Style.SLASHED or not (
            _could_be_rows(core, block, beyond)
            if touch[at]
            else _is_needed(core, block, rows, upwards)
        ):
            return at
        rows += len(block)
    return len(blocks) - 1


def _could_be_rows(core: Block, block: Block, beyond: Block | None) -> bool:
    """Of a block that touches the grid, and may touch another on its far side."""
    cut, is_alike = block.top, block.top.is_upper == core.top.is_upper
    if cut.kind == core.top.kind:
        return True
    if block.style is core.style and not is_alike:  # only the right length will do
        is_lone = len(block) == 1 and not (beyond or cut.text.istitle())
        fits = block.is_even and block.width == core.width
        return fits and (is_lone or len(core) + len(block) <= core.width)
    if len(block) > 1 or _HEADING.search(cut.text):
        return False
    are_words = len(cut.tiles) > 1 and min(map(len, cut.tiles)) > 2
    if beyond and beyond.is_like(core) and not are_words:
        return True
    if core.style is Style.PACKED:
        is_as_long = abs(block.width - core.width) <= 1 or block.style is Style.PACKED
        return is_alike and is_as_long and not (are_words and "," in cut.text)
    if len(cut.tiles) == core.width:  # its tiles may be long, as in: th er
        return max(map(size, cut.tiles)) <= 2 or not most(size(tile) > 1 for tile in cut.tiles)
    is_as_long = abs(len(cut.text) - len(core.top.text)) <= 1 and any(map(is_single, cut.tiles))
    return is_alike and (is_as_long or core.width in cut.widths) and not (are_words or beyond)


def _is_needed(core: Block, block: Block, rows: int, upwards: bool) -> bool:
    """A blank line is a slip if the rows on both sides make a square. If not, it is a question."""
    if not (block.is_like(core) and (block.is_even or core.style is Style.SPACED)):
        return False
    is_a_band = core.style is Style.SPACED and len(block) == len(core) <= core.width / 3
    if rows + len(block) == core.width or (is_a_band and rows < core.width):
        return True
    if (upwards and len(block) == 1 and rows == core.width) or (
        core.style is Style.SPACED and len(block) == rows
    ):
        return False  # a title, or a second board
    other, label = (
        ("a title", "Title: before it") if upwards else ("a word list", "Words: above it")
    )
    raise InputError(
        f"beyond a blank line, this could be more rows, another board or {other}. Remove the blank "
        f"line, keep one board, or put {label}",
        block.top.line.place,
    )
