"""The pages of a book that hold no puzzle: those at the front, and any for notes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from wordgrid.render.marks import Mark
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
    area, binding, least = leaves.area, leaves.binding, leaves.type.words + 1
    size = size_for(title, area.width, 0.45 * area.height, area.width / 9, least)
    strips = paragraph(area, title, size, "middle", bold=True)
    if binding.subtitle:
        strips += [
            Strip(6),
            *paragraph(area, clean(binding.subtitle), max(size / 2, least), "middle"),
        ]
    rule = replace(area, top=0).rule(24, 0.35 * area.width, 0.65 * area.width)
    strips.append(Strip(44, [rule]))
    if binding.author:
        strips += paragraph(area, clean(binding.author), max(size / 2, least), "middle")
    return [*stacked(strips, area.top + 0.36 * max(0, area.height - height_of(strips)))]


def copyright_page(leaves: Leaves, title: str) -> list[list[Mark]]:
    binding, area, size = leaves.binding, leaves.area, leaves.small
    owner = f"© {date.today().year} {binding.author or ''}"
    notice = binding.copyright or f"{owner}\n{leaves.language.paper['rights']}"
    strips = [*paragraph(area, title, size, bold=True), Strip(size)]
    strips += [each for line in notice.splitlines() for each in paragraph(area, clean(line), size)]
    return leaves.flowing("", [Strip(max(0, area.height - height_of(strips))), *strips], each=False)


def introduction(leaves: Leaves, puzzles: Sequence[Puzzle]) -> list[list[Mark]]:
    """The publisher's own or else ours, and then the directions in which the words run."""
    said, area = leaves.language.paper, leaves.area
    size = leaves.type.words + (0 if leaves.binding.large_print else 2)
    ours = [said["instructions"], *[said["clues"]] * any(puzzle.clues for puzzle in puzzles)]
    chapters = chapters_of(leaves.binding.front or "") or [
        (said["how_to_play"], list(map(Block, ours)))
    ]
    moves = sorted({move for puzzle in puzzles for move in puzzle.moves})
    ways = paragraph(area, said["bends" if puzzles[0].bends else "directions"], size)
    rose = Strip(9 * size, list(compass(moves, area.width / 2, 4.5 * size, 3.6 * size)))
    # The arrows stay with the sentence that leads to them.
    together = Strip(height_of([*ways, rose]), stacked([*ways, rose], 0))
    pages, how_to_play = [], said["how_to_play"].casefold()
    explain = [
        how_to_play in (text.casefold() for text in (title, *(block.text for block in blocks)))
        for title, blocks in chapters
    ]
    with_arrows = explain.index(True) if any(explain) else len(chapters) - 1
    for at, (title, blocks) in enumerate(chapters):
        strips = list(_set(blocks, leaves, size)) + [together] * (at == with_arrows)
        pages += leaves.flowing(clean(title), strips, each=False)
    return pages


def _set(blocks: Sequence[Block], leaves: Leaves, size: float) -> Iterator[Strip]:
    held: list[Strip] = []
    for text, marker, depth, is_heading, is_bold in blocks:
        area = replace(leaves.area, top=0).read_as(text)
        indent = min(1.7 * size * depth, area.width / 3)
        body = area.column(indent, area.width - indent)
        own = size + 2 * is_heading
        lines = [
            x for line in text.split("\n") for x in paragraph(body, clean(line), own, bold=is_bold)
        ]
        if marker:
            place = area.column(indent - 3 * size, 2.6 * size)
            lines[0] = Strip(
                lines[0].height, [*lines[0].marks, place.text(size, marker, size, "end")]
            )
        if is_heading:  # which is never the last thing on a page
            held += [Strip(0.4 * size), *lines, Strip(0.2 * size)]
            continue
        yield Strip(height_of([*held, lines[0]]), stacked([*held, lines[0]], 0))
        yield from [*lines[1:], Strip((0.35 if depth else 0.8) * size)]
        held = []
    yield from held


def contents(leaves: Leaves, names: Sequence[str], starts: Sequence[int]) -> list[list[Mark]]:
    """The last of the `names` is that of the keys."""
    heading = leaves.heading(leaves.language.paper["contents"])
    size, area = leaves.type.words, replace(leaves.area, top=0)
    height = leaves.below(heading).height
    count = 2 if len(names) * LEADING * size > height and area.width > 30 * size else 1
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
    pages, first = list[list[Mark]](), 0
    for at, column in enumerate(columns):
        own, first = set_in[at % count][first : first + len(column)], first + len(column)
        if at % count == 0:
            pages.append([*stacked(heading, leaves.area.top)])
        spaced = [each._replace(height=each.height + air) for each in own]
        pages[-1] += stacked(spaced, leaves.area.bottom - height)
    return pages


def _entry(place: Area, name: str, start: int, size: float, is_bold: bool) -> Strip:
    """Its further lines are indented, and the last leads to the number of its page."""
    width, indent = place.width - size * width_of("8888"), 1.2 * size
    texts = wrapped(name, (width - indent) / size)
    lines = [(indent * bool(at), line) for at, line in enumerate(texts)]
    strips = [
        Strip(LEADING * size, [place.column(x, width - x).text(size, line, size, bold=is_bold)])
        for x, line in lines
    ]
    marks, down = stacked(strips, 0), size + height_of(strips[1:])
    marks.append(place.text(down, str(start), size, "end"))
    if (used := lines[-1][0] + size * width_of(texts[-1], is_bold) + 4) < width - 4:
        marks.append(place.rule(down, used, width)._replace(dashes=(0.75, 2.5)))
    return Strip(height_of(strips), marks)


def notes_page(leaves: Leaves) -> list[Mark]:
    heading, area = (
        leaves.heading(leaves.language.paper["notes"]),
        replace(leaves.area, top=0),
    )
    line = Strip(_RULED_EVERY, [area.rule(_RULED_EVERY, 0, area.width, "#808080")])
    lines = [line] * int(leaves.below(heading).height / _RULED_EVERY)
    return [*stacked([*heading, *lines], leaves.area.top)]
