"""The pages of a book that hold no puzzle: those at the front, and any for notes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from wordgrid.render.marks import Mark
from wordgrid.render.paper.drawings import CREDIT
from wordgrid.render.paper.figure import compass
from wordgrid.render.paper.leaves import Leaves
from wordgrid.render.paper.markdown import Block, chapters_of
from wordgrid.render.paper.typesetting import (
    LEADING,
    Area,
    Strip,
    clean,
    height_of,
    in_pages,
    paragraph,
    size_for,
    stacked,
    width_of,
    wrapped,
)

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

_RULED_EVERY = 26  # points


def title_page(leaves: Leaves, title: str) -> list[Mark]:
    area, binding = leaves.area, leaves.binding
    least = leaves.type.words + 1
    size = size_for(title, area.width, 0.45 * area.height, area.width / 9, least)
    strips = paragraph(area, title, size, "middle", bold=True)
    smaller = max(size / 2, least)
    if binding.subtitle:
        strips += [Strip(6), *paragraph(area, clean(binding.subtitle), smaller, "middle")]
    rule = replace(area, top=0).rule(24, 0.35 * area.width, 0.65 * area.width)
    strips.append(Strip(44, [rule]))
    if binding.author:
        strips += paragraph(area, clean(binding.author), smaller, "middle")
    return [*stacked(strips, area.top + 0.36 * max(0, area.height - height_of(strips)))]


def copyright_page(leaves: Leaves, title: str, has_drawings: bool) -> list[list[Mark]]:
    area, binding = leaves.area, leaves.binding
    size = leaves.small
    owner = f"© {date.today().year} {binding.author or ''}"
    notice = binding.copyright or f"{owner}\n{leaves.language.paper['rights']}"
    strips = [*paragraph(area, title, size, bold=True), Strip(size)]
    for line in notice.splitlines():
        strips += paragraph(area, clean(line), size)
    if has_drawings:
        credit = f"{leaves.language.paper['drawings']}: {CREDIT} (openmoji.org)"
        strips += [Strip(size), *paragraph(area, credit, size)]
    space_above = Strip(max(0, area.height - height_of(strips)))
    return leaves.flowing("", [space_above, *strips], each=False)


def introduction(leaves: Leaves, puzzles: Sequence[Puzzle]) -> list[list[Mark]]:
    """The publisher's introduction or else ours, with the directions in which the words run."""
    said = leaves.language.paper
    size = leaves.type.words + (0 if leaves.binding.large_print else 2)
    ours = [Block(said["instructions"])]
    if any(puzzle.clues for puzzle in puzzles):
        ours.append(Block(said["clues"]))
    chapters = chapters_of(leaves.binding.front or "") or [(said["how_to_play"], ours)]
    directions = _directions(leaves, puzzles, size)
    with_directions = _chapter_headed(said["how_to_play"], chapters)
    pages = []
    for at, (title, blocks) in enumerate(chapters):
        strips = list(_set(blocks, leaves, size))
        if at == with_directions:
            strips.append(directions)
        pages += leaves.flowing(clean(title), strips, each=False)
    return pages


def _directions(leaves: Leaves, puzzles: Sequence[Puzzle], size: float) -> Strip:
    """The arrows and the sentence that leads to them, as one strip so that they stay together."""
    said = leaves.language.paper
    area = leaves.area
    moves = sorted({move for puzzle in puzzles for move in puzzle.moves})
    sentence = paragraph(area, said["bends" if puzzles[0].bends else "directions"], size)
    rose = Strip(9 * size, list(compass(moves, area.width / 2, 4.5 * size, 3.6 * size)))
    return _together([*sentence, rose])


def _chapter_headed(heading: str, chapters: Sequence[tuple[str, list[Block]]]) -> int:
    """The index of the first chapter with this title or block, or else of the last chapter."""
    for at, (title, blocks) in enumerate(chapters):
        texts = [title, *(block.text for block in blocks)]
        if heading.casefold() in map(str.casefold, texts):
            return at
    return len(chapters) - 1


def _together(strips: Sequence[Strip]) -> Strip:
    return Strip(height_of(strips), stacked(strips, 0))


def _set(blocks: Sequence[Block], leaves: Leaves, size: float) -> Iterator[Strip]:
    """Set a chapter's blocks in lines. A heading is held back, to join the line after it."""
    held: list[Strip] = []
    for text, marker, depth, is_heading, is_bold in blocks:
        area = replace(leaves.area, top=0).read_as(text)
        indent = min(1.7 * size * depth, area.width / 3)
        body = area.column(indent, area.width - indent)
        own_size = size + 2 if is_heading else size
        lines = []
        for line in text.split("\n"):
            lines += paragraph(body, clean(line), own_size, bold=is_bold)
        if marker:
            place = area.column(indent - 3 * size, 2.6 * size)
            bullet = place.text(size, marker, size, "end")
            lines[0] = Strip(lines[0].height, [*lines[0].marks, bullet])
        if is_heading:  # which is never the last thing on a page
            held += [Strip(0.4 * size), *lines, Strip(0.2 * size)]
            continue
        yield _together([*held, lines[0]])
        yield from [*lines[1:], Strip((0.35 if depth else 0.8) * size)]
        held = []
    yield from held


def contents(leaves: Leaves, names: Sequence[str], starts: Sequence[int]) -> list[list[Mark]]:
    """The pages of the table of contents. The last of the `names` is that of the keys."""
    heading = leaves.heading(leaves.language.paper["contents"])
    size = leaves.type.words
    area = replace(leaves.area, top=0)
    height = leaves.below(heading).height
    overflows = len(names) * LEADING * size > height
    count = 2 if overflows and area.width > 30 * size else 1
    width = (area.width - 2 * size * (count - 1)) / count

    def entries(column: int) -> list[Strip]:
        place = area.column(column * (width + 2 * size), width)
        pairs = enumerate(zip(names, starts, strict=True), 1)
        return [_entry(place, name, start, size, at == len(names)) for at, (name, start) in pairs]

    set_in = [entries(column) for column in range(count)]
    even = height_of(set_in[0]) / count + max(each.height for each in set_in[0]) - 0.01
    columns = in_pages(set_in[0], min(height, even))
    # A short list is given more air.
    air = min(0.65 * size, *((height - height_of(each)) / len(each) for each in columns))
    pages: list[list[Mark]] = []
    first = 0
    for at, column in enumerate(columns):
        own = set_in[at % count][first : first + len(column)]
        first += len(column)
        if at % count == 0:
            pages.append([*stacked(heading, leaves.area.top)])
        spaced = [each._replace(height=each.height + air) for each in own]
        pages[-1] += stacked(spaced, leaves.area.bottom - height)
    return pages


def _entry(place: Area, name: str, start: int, size: float, is_bold: bool) -> Strip:
    """One entry of the contents. Further lines are indented, and the last leads to its page."""
    width = place.width - size * width_of("8888")
    indent = 1.2 * size
    texts = wrapped(name, (width - indent) / size)
    strips = []
    for at, line in enumerate(texts):
        left = indent if at else 0
        text = place.column(left, width - left).text(size, line, size, bold=is_bold)
        strips.append(Strip(LEADING * size, [text]))
    marks = stacked(strips, 0)
    down = size + height_of(strips[1:])
    marks.append(place.text(down, str(start), size, "end"))
    last_left = indent if len(texts) > 1 else 0
    used = last_left + size * width_of(texts[-1], is_bold) + 4
    if used < width - 4:
        marks.append(place.rule(down, used, width)._replace(dashes=(0.75, 2.5)))
    return Strip(height_of(strips), marks)


def notes_page(leaves: Leaves) -> list[Mark]:
    heading = leaves.heading(leaves.language.paper["notes"])
    area = replace(leaves.area, top=0)
    line = Strip(_RULED_EVERY, [area.rule(_RULED_EVERY, 0, area.width, "#808080")])
    lines = [line] * int(leaves.below(heading).height / _RULED_EVERY)
    return [*stacked([*heading, *lines], leaves.area.top)]
