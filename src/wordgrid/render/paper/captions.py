"""What stands below a grid: its words or clues, its notes, and the blanks for its message."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from math import ceil
from typing import TYPE_CHECKING

from wordgrid.model.languages import as_language
from wordgrid.model.letters import graphemes, without_punctuation
from wordgrid.render.marks import Line, Text
from wordgrid.render.paper.sheet import Looks
from wordgrid.render.paper.typesetting import (
    LEADING,
    Area,
    Strip,
    clean,
    paragraph,
    stacked,
    width_of,
    wrapped,
)

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Hidden, Puzzle

_MOST_COLUMNS = 6
_BETWEEN_COLUMNS = 1.1  # ems
_EMS_FOR_A_COLUMN_OF_CLUES = 19


def to_find(
    puzzle: Puzzle, looks: Looks, area: Area, size: float, rows: int | None = None
) -> list[Strip]:
    """A list of more than `rows` goes on in further sets of columns, one for each page."""
    area, said, listed = replace(area, top=0), as_language(puzzle.language).paper, _listed(puzzle)
    key = as_language(puzzle.language).sort_key
    entries = [clean(entry) for entry in sorted((each.entry for each in listed), key=key)]
    if puzzle.clues:
        strips = _clues([(puzzle.clues[x.entry], _lengths(x)) for x in listed], area, size)
        if looks.word_bank:
            strips += [Strip(0.5 * size), *paragraph(area, said["word_bank"], size, "middle", True)]
            strips += _in_a_run(entries, area, size)
    else:
        strips = _columns(entries, area, size, rows)
    notes = [said["bends"]] * puzzle.bends
    notes += [said["secret"].format(count=len(puzzle.secret))] * bool(puzzle.secret)
    notes += [said["message_first" if puzzle.has_filler else "message"]] * bool(puzzle.message)
    strips += [Strip(0.7 * size)] * bool(notes)
    strips += [strip for note in notes for strip in paragraph(area, note, min(size, 18), "middle")]
    strips += _blanks(clean(puzzle.message or ""), area, size)
    if puzzle.note:
        strips.append(
            Strip(1.5 * size, [area.rule(0.9 * size, 0.4 * area.width, 0.6 * area.width)])
        )
        strips += paragraph(area, clean(puzzle.note), size, "middle")
    return strips


def answers(puzzle: Puzzle, area: Area, size: float) -> list[Strip]:
    """What the sheet did not give away."""
    numbered = [f"{n}. {clean(each.entry)}" for n, each in enumerate(_listed(puzzle), 1)]
    strips = _in_a_run(numbered, area, size) if puzzle.clues else []
    if puzzle.secret:
        strips += paragraph(area, "+ " + ", ".join(map(clean, puzzle.secret)), size, "middle")
    if puzzle.message:
        strips += paragraph(area, clean(puzzle.message), size, "middle", bold=True)
    return strips


def _in_a_run(entries: Sequence[str], area: Area, size: float) -> list[Strip]:
    """A line breaks only between entries, unless one is longer than a line."""
    lines: list[str] = []
    for entry in entries:
        if lines and size * width_of(longer := f"{lines[-1]} · {entry}") <= area.width:
            lines[-1] = longer
        else:
            lines.append(entry)
    held = (re.sub(r"^(\d+\.) ", "\\1\u00a0", line) for line in lines)
    return [strip for line in held for strip in paragraph(area, line, size, "middle")]


def _listed(puzzle: Puzzle) -> list[Hidden]:
    """Clues keep their writer's order, since that of their answers would be a hint."""
    listed = [answer for answer in puzzle.words if answer.entry not in puzzle.secret]
    key = as_language(puzzle.language).sort_key
    return listed if puzzle.clues else sorted(listed, key=lambda answer: key(answer.entry))


def _columns(entries: list[str], area: Area, size: float, most_rows: int | None) -> list[Strip]:
    """As many as fit. Each is as wide as its own longest entry."""
    area, gap = area.read_as(entries[0]), _BETWEEN_COLUMNS * size
    if size * max(map(width_of, entries)) > area.width:
        return _in_a_run(entries, area, size)
    for count in range(min(_MOST_COLUMNS, ceil(len(entries) / 2)), 0, -1):
        rows = min(ceil(len(entries) / count), most_rows or len(entries))
        columns = [entries[at : at + rows] for at in range(0, len(entries), rows)]
        widths = [
            size * max(width_of(entry) for column in columns[at::count] for entry in column)
            for at in range(min(count, len(columns)))
        ]
        if sum(widths) + gap * (len(widths) - 1) <= area.width:
            break
    gap = min((area.width - sum(widths)) / max(len(widths) - 1, 1), 3 * gap)
    start, places = max(0, area.width - sum(widths) - gap * (len(widths) - 1)) / 2, []
    for width in widths:
        places.append(area.column(start, min(width + 0.01, area.width)))
        start += width + gap
    return [
        Strip(
            LEADING * size,
            [place.text(size, e, size) for place, e in zip(places, row, strict=False) if e],
        )
        for at in range(0, len(columns), count)
        for row in zip_longest(*columns[at : at + count])
    ]


def _lengths(answer: Hidden) -> list[int]:
    """Of each of its words, unless some letter takes two cells."""
    lengths = [len(graphemes(without_punctuation(word))) for word in answer.entry.split()]
    return list(filter(None, lengths)) if sum(lengths) == len(answer.path) else [len(answer.path)]


def _clues(clues: Sequence[tuple[str, list[int]]], area: Area, size: float) -> list[Strip]:
    """Each has its answer's length and a blank. They run across, so any row can start a page."""
    area, gap = area.read_as(clues[0][0]), _BETWEEN_COLUMNS * size
    count = 2 if area.width >= 2 * _EMS_FOR_A_COLUMN_OF_CLUES * size else 1
    width, indent = (area.width - gap * (count - 1)) / count, size * width_of(f"{len(clues)}. ")
    strips = []
    for first in range(0, len(clues), count):
        marks, height = list[Text | Line](), 0.0
        for at, (clue, lengths) in enumerate(clues[first : first + count]):
            letters = ",".join(map(str, lengths))
            column = area.column(at * (width + gap), width)
            body = column.column(indent + 0.2 * size, width - indent - 0.2 * size)
            lines = wrapped(f"{clean(clue)}\u00a0({letters})", body.width / size)
            used, blank = size * (width_of(lines[-1]) + 0.3), size * (1.5 + 0.7 * sum(lengths))
            if used + blank > body.width:
                lines, used = [*lines, ""], 0
            marks.append(body.rule((1.2 * len(lines) - 0.05) * size, used, body.width))
            marks.append(
                column.column(0, 1.1 * indent).text(size, f"{first + at + 1}.", size, bold=True)
            )
            marks += stacked(
                [Strip(1.2 * size, [body.text(size, line, size)]) for line in lines if line], 0
            )
            height = max(height, (1.2 * len(lines) + 0.5) * size)
        strips.append(Strip(height, marks))
    return strips


def _blanks(message: str, area: Area, size: float) -> list[Strip]:
    """One for each letter, in words, with the punctuation printed."""
    area, pitch = area.read_as(message), 1.25 * max(size, 13)
    fitting, lines = int(area.width / pitch), list[list[str]]()
    # ß takes two cells of a grid, and so two blanks.
    for word in map(graphemes, message.upper().split()):
        if lines and len(lines[-1]) + 1 + len(word) <= fitting:
            lines[-1] += [" ", *word]
        else:
            lines += [word[at : at + fitting] for at in range(0, len(word), fitting)]
    strips = []
    for line in lines:
        marks, start = list[Text | Line](), (area.width - pitch * len(line)) / 2
        for at, sign in enumerate(line):
            place = area.column(start + at * pitch, pitch)
            if without_punctuation(sign):
                marks.append(place.rule(1.3 * pitch, 0.15 * pitch, 0.85 * pitch))
            elif sign != " ":
                marks.append(place.text(1.2 * pitch, sign, size, "middle"))
        strips.append(Strip(1.5 * pitch, marks))
    return strips
