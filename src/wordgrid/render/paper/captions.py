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
_CLUE_LEADING = 1.2
_LARGEST_NOTE = 18  # points


def to_find(
    puzzle: Puzzle, looks: Looks, area: Area, size: float, rows: int | None = None
) -> list[Strip]:
    """All that the solver is given below the grid.

    A list of more than `rows` goes on in further sets of columns, one for each page.
    """
    area = replace(area, top=0)
    language = as_language(puzzle.language)
    said = language.paper
    listed = listed_answers(puzzle)
    entries = [clean(each.entry) for each in listed]
    if puzzle.clues:
        entries.sort(key=language.sort_key)
        clues = [(puzzle.clues[answer.entry], lengths_of(answer)) for answer in listed]
        strips = _clues(clues, area, size)
        if looks.word_bank:
            strips += [Strip(0.5 * size), *paragraph(area, said["word_bank"], size, "middle", True)]
            strips += _in_a_run(entries, area, size)
    else:
        strips = _columns(entries, area, size, rows)
    if notes := _notes(puzzle):
        strips.append(Strip(0.7 * size))
        for note in notes:
            strips += paragraph(area, note, min(size, _LARGEST_NOTE), "middle")
    strips += _blanks(clean(puzzle.message or ""), area, size)
    if puzzle.note:
        rule = area.rule(0.9 * size, 0.4 * area.width, 0.6 * area.width)
        strips.append(Strip(1.5 * size, [rule]))
        strips += paragraph(area, clean(puzzle.note), size, "middle")
    return strips


def _notes(puzzle: Puzzle) -> list[str]:
    """A sentence for each thing that is unusual about this puzzle."""
    said = as_language(puzzle.language).paper
    notes = []
    if puzzle.bends:
        notes.append(said["bends"])
    if puzzle.secret:
        notes.append(said["secret"].format(count=len(puzzle.secret)))
    if puzzle.message:
        notes.append(said["message_first" if puzzle.has_filler else "message"])
    return notes


def answers(puzzle: Puzzle, area: Area, size: float) -> list[Strip]:
    """What a key adds in words: the clues' answers, the secret words and the message."""
    strips = []
    if puzzle.clues:
        numbered = enumerate(listed_answers(puzzle), 1)
        strips += _in_a_run([f"{n}. {clean(each.entry)}" for n, each in numbered], area, size)
    if puzzle.secret:
        strips += paragraph(area, "+ " + ", ".join(map(clean, puzzle.secret)), size, "middle")
    if puzzle.message:
        strips += paragraph(area, clean(puzzle.message), size, "middle", bold=True)
    return strips


def _in_a_run(entries: Sequence[str], area: Area, size: float) -> list[Strip]:
    """Run the entries on in lines, which break only between them unless one is too long."""
    lines: list[str] = []
    for entry in entries:
        if lines and size * width_of(longer := f"{lines[-1]} · {entry}") <= area.width:
            lines[-1] = longer
        else:
            lines.append(entry)
    # A no-break space keeps a number with its entry.
    held = (re.sub(r"^(\d+\.) ", "\\1\u00a0", line) for line in lines)
    return [strip for line in held for strip in paragraph(area, line, size, "middle")]


def listed_answers(puzzle: Puzzle) -> list[Hidden]:
    """The answers that are no secret, in order. Clues keep their own, since sorting would hint."""
    listed = [answer for answer in puzzle.words if answer.entry not in puzzle.secret]
    key = as_language(puzzle.language).sort_key
    return listed if puzzle.clues else sorted(listed, key=lambda answer: key(answer.entry))


def _columns(entries: list[str], area: Area, size: float, most_rows: int | None) -> list[Strip]:
    """Set the entries in as many columns as fit. Each is as wide as its own longest entry."""
    area = area.read_as(entries[0])
    gap = _BETWEEN_COLUMNS * size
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
    start = max(0, area.width - sum(widths) - gap * (len(widths) - 1)) / 2
    places = []
    for width in widths:
        places.append(area.column(start, min(width + 0.01, area.width)))
        start += width + gap
    strips = []
    for first in range(0, len(columns), count):
        for row in zip_longest(*columns[first : first + count]):
            placed = zip(places, row, strict=False)
            texts = [place.text(size, entry, size) for place, entry in placed if entry]
            strips.append(Strip(LEADING * size, texts))
    return strips


def lengths_of(answer: Hidden) -> list[int]:
    """The length of each word of an answer or, if some letter takes two cells, of the whole."""
    lengths = [len(graphemes(without_punctuation(word))) for word in answer.entry.split()]
    return list(filter(None, lengths)) if sum(lengths) == len(answer.path) else [len(answer.path)]


def _clues(clues: Sequence[tuple[str, list[int]]], area: Area, size: float) -> list[Strip]:
    """Number the clues across the page, so that any row of them can start a new page."""
    area = area.read_as(clues[0][0])
    gap = _BETWEEN_COLUMNS * size
    count = 2 if area.width >= 2 * _EMS_FOR_A_COLUMN_OF_CLUES * size else 1
    width = (area.width - gap * (count - 1)) / count
    indent = size * width_of(f"{len(clues)}. ")
    strips = []
    for first in range(0, len(clues), count):
        row = []
        for at, (clue, lengths) in enumerate(clues[first : first + count]):
            column = area.column(at * (width + gap), width)
            row.append(_clue(first + at + 1, clue, lengths, column, indent, size))
        marks = [mark for each in row for mark in each.marks]
        strips.append(Strip(max(each.height for each in row), marks))
    return strips


def _clue(
    number: int, clue: str, lengths: list[int], column: Area, indent: float, size: float
) -> Strip:
    """One clue, with its number, its answer's length, and a blank for the answer."""
    body = column.column(indent + 0.2 * size, column.width - indent - 0.2 * size)
    letters = ",".join(map(str, lengths))
    lines = wrapped(f"{clean(clue)}\u00a0({letters})", body.width / size)
    used = size * (width_of(lines[-1]) + 0.3)
    blank = size * (1.5 + 0.7 * sum(lengths))
    if used + blank > body.width:  # the blank needs a line of its own
        lines.append("")
        used = 0
    ems = _CLUE_LEADING * len(lines)
    rule = body.rule((ems - 0.05) * size, used, body.width)
    label = column.column(0, 1.1 * indent).text(size, f"{number}.", size, bold=True)
    texts = [Strip(_CLUE_LEADING * size, [body.text(size, line, size)]) for line in lines if line]
    return Strip((ems + 0.5) * size, [rule, label, *stacked(texts, 0)])


def _blanks(message: str, area: Area, size: float) -> list[Strip]:
    """A blank for each letter of the message, in words, with its punctuation printed."""
    area = area.read_as(message)
    pitch = 1.25 * max(size, 13)
    fitting = int(area.width / pitch)
    lines: list[list[str]] = []
    # ß takes two cells of a grid, and so two blanks.
    for word in map(graphemes, message.upper().split()):
        if lines and len(lines[-1]) + 1 + len(word) <= fitting:
            lines[-1] += [" ", *word]
        else:
            lines += [word[at : at + fitting] for at in range(0, len(word), fitting)]
    strips = []
    for line in lines:
        marks: list[Text | Line] = []
        start = (area.width - pitch * len(line)) / 2
        for at, sign in enumerate(line):
            place = area.column(start + at * pitch, pitch)
            if without_punctuation(sign):
                marks.append(place.rule(1.3 * pitch, 0.15 * pitch, 0.85 * pitch))
            elif sign != " ":
                marks.append(place.text(1.2 * pitch, sign, size, "middle"))
        strips.append(Strip(1.5 * pitch, marks))
    return strips
