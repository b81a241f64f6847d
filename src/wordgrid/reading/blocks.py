"""Themes that are blocks: a title, and then a list."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from wordgrid.reading.headings import Heading, add_heading, as_heading, heading_in
from wordgrid.reading.lists import SEPARATOR
from wordgrid.reading.markers import without_markers
from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.spans import Line, Span, blocks_of, filled
from wordgrid.system.errors import Remedy, Tie, quote


class Block(NamedTuple):
    title: str
    lines: Sequence[Line]


Titles = dict[int, Heading]
"""By the index of each one's line."""


def blocks_in(lines: Sequence[Line], ledger: Ledger) -> list[Block] | None:
    """The blocks under headings or else above marked lines, if there are several."""
    layout = ledger.options.layout
    if layout not in (None, "blocks"):
        return None
    titles = _headings(lines)
    if not _part_the_words(titles, lines):
        titles = _lines_above_marked_ones(lines, ledger)
    if not _part_the_words(titles, lines):
        titles = _tops_of_blocks(lines, is_asked_for=layout == "blocks")
    if not titles:
        return None
    for line in lines[: min(titles)]:
        add_heading(_only_cell(line) or line.span, ledger)
    blocks = []
    for start, stop in pairwise([*titles, len(lines)]):
        title = titles[start]
        top = _only_cell(lines[start]) or lines[start].span
        body = lines[start + 1 : stop]
        if body and not _is_the_book_s(title, titles):
            ledger.add(Kind.UNUSED, top)
            blocks.append(Block(title.text, body))
        else:
            ledger.add_as(Kind.TITLE, title.text, top)
            ledger.add(Kind.REMARK, *(line.span for line in body))
    return blocks


def _only_cell(line: Line) -> Span | None:
    """A row is a title only if it has one cell."""
    cells = filled(line.cells or [line.span])
    return cells[0] if len(cells) == 1 else None


def _headings(lines: Sequence[Line]) -> Titles:
    found = ((at, heading_in(cell)) for at, x in enumerate(lines) if (cell := _only_cell(x)))
    return {at: heading for at, heading in found if heading and heading.names_a_theme}


def _part_the_words(titles: Titles, lines: Sequence[Line]) -> bool:
    """A title and a subtitle above one table make no themes."""
    return sum(at + 1 not in titles for at in titles if at + 1 < len(lines)) > 1


def _is_the_book_s(title: Heading, titles: Titles) -> bool:
    """In Markdown, the one `#` above several `##` is the book's, with its introduction."""
    levels = (heading.level for heading in titles.values() if heading is not title)
    return title.level > 0 and all(level > title.level for level in levels)


def _lines_above_marked_ones(lines: Sequence[Line], ledger: Ledger) -> Titles:
    spans = [_only_cell(line) or line.span for line in lines]
    trial = without_markers(list(map(Line, spans)), Ledger(ledger.options))
    marked = {line.span.line for line in trial if line.is_marked}
    titles: Titles = {}
    for is_marked, run in groupby(range(len(lines)), lambda at: spans[at].line in marked):
        *_, last = indices = list(run)
        if not is_marked and last + 1 < len(lines):
            headings = {at: heading_in(spans[at]) or as_heading(spans[at]) for at in indices}
            named = [at for at, heading in headings.items() if heading.names_a_theme]
            titles |= {at: headings[at] for at in named[-1:]}
    return titles


def _tops_of_blocks(lines: Sequence[Line], is_asked_for: bool) -> Titles:
    """Nothing shows that these are titles, so it takes a question."""
    tops = [at for at, line in enumerate(lines) if line.apart or not at]
    if is_asked_for:
        spans = {at: _only_cell(lines[at]) or lines[at].span for at in tops}
        return {at: heading_in(span) or as_heading(span) for at, span in spans.items()}
    blocks = blocks_of(lines)
    if len(blocks) > 1 and all(rest and _is_one_phrase(top) for top, *rest in blocks):
        cause = f"the first line of each block, such as {quote(blocks[1][0].text)}, may be a word"
        choices = {"blocks": "The first line of each block is its title"}
        raise Tie.of(f"{cause} or a title (blocks)", Remedy.LAYOUT, choices)
    return {}


def _is_one_phrase(line: Line) -> bool:
    cell = _only_cell(line)
    return cell is not None and len(filled(cell.split(SEPARATOR))) == 1
