"""Words with their clues: a table's two columns, or lines such as `cat - it purrs`."""

import re
from collections.abc import Sequence

from wordgrid.errors import InputError, quote
from wordgrid.letters import visible
from wordgrid.reading import entries, headings, tables
from wordgrid.reading.columns import is_known_header, is_number, names_clues, names_words
from wordgrid.reading.lines import Line, content_lines, most
from wordgrid.reading.markers import without_marker
from wordgrid.reading.result import Kind, Reading
from wordgrid.reading.wishes import Wishes

_SIGN = re.compile(r"\s*\t\s*| [-–—=→]+>? |: |[—=]")
_FIRST_COMMA = re.compile(r"[,;] *")
_MOST_ABOVE_THE_HEADER = 10


def read_clues(text: str, wishes: Wishes) -> Reading:
    reading = Reading(language=wishes.language)
    lines = [
        line for line in content_lines(visible(text).splitlines()) if not line.text.startswith("# ")
    ]
    rows = _rows(lines)
    header = next(
        (at for at, row in enumerate(rows[:_MOST_ABOVE_THE_HEADER]) if _is_header(row, wishes)),
        None,
    )
    # A title stands apart or looks like one. Any other lone word has lost its clue.
    titled = (
        len(lines) > 1
        and sum(map(bool, rows[0])) == 1
        and (lines[1].apart or not rows[0][0].islower())
    )
    above, body = (
        (rows[:header], rows[header + 1 :])
        if header is not None
        else (rows[:titled], rows[titled:])
    )
    for at, row in enumerate(above):
        headings.add_heading(" ".join(filter(None, row)), at == 0, reading)
    if not any(sum(map(bool, row)) > 1 for row in body):
        raise InputError("there are no clues here. Put each in a second column, or after a dash")
    names = rows[header] if header is not None else []
    word_at, clue_at = _columns(names, body, wishes.column)
    if names:
        reading.choices.append(f"the clues from the column {quote(names[clue_at])}")
        reading.leave_out(
            Kind.COLUMN, *(n for at, n in enumerate(names) if n and at not in (word_at, clue_at))
        )
    for row in body:
        cells = [*row, *[""] * (1 + max(word_at, clue_at))]
        word, clue = entries.unquoted(without_marker(cells[word_at])), cells[clue_at]
        if (
            len(row) > max(len(names), 2)
            and clue_at == max(len(names), 2) - 1
            and not wishes.spreadsheet
        ):
            clue = ", ".join(filter(None, row[clue_at:]))  # its commas were not quoted
        if not (word and clue):
            lacking = (
                f"{quote(word)} has no clue" if word else f"the clue {quote(clue)} has no word"
            )
            raise InputError(lacking)
        if reading.clues.setdefault(word, clue) != clue:
            raise InputError(f"{quote(word)} has two clues, and is hidden only once. Keep one")
    reading.words = list(reading.clues)
    return reading


def _rows(lines: Sequence[Line]) -> tables.Table:
    texts = [line.text for line in tables.with_tabs(lines)]
    signs = [_SIGN.search(text) for text in texts]
    signed = most(
        sign and "\t" not in text and not _FIRST_COMMA.search(text[: sign.start()])
        for text, sign in zip(texts, signs, strict=True)
    )
    if signed:
        return [[" ".join(cell.split()) for cell in _SIGN.split(text, 1)] for text in texts]
    return tables.cells_of(texts, "\t" if most("\t" in text for text in texts) else None)


def _is_header(row: Sequence[str], wishes: Wishes) -> bool:
    cells = [cell for cell in row if cell]
    named = str(wishes.column).lower() in map(str.lower, cells)
    return len(cells) > 1 and (
        named or any(map(names_clues, cells)) or all(map(is_known_header, cells))
    )


def _columns(names: Sequence[str], body: tables.Table, wanted: str | int | None) -> tuple[int, int]:
    """Of the words and of the clues. With nothing to go by, the words are the shorter."""
    width = max(len(names) or max(map(len, body)), 2)
    cells = [[row[at] for row in body if at < len(row) and row[at]] for at in range(width)]
    texts = [at for at in range(width) if cells[at] and not most(map(is_number, cells[at]))]
    filled = texts if len(texts) > 1 else [at for at in range(width) if cells[at]][-2:]
    clue = [at for at, name in enumerate(names) if names_clues(name)]
    if wanted is None:
        word = [at for at, name in enumerate(names) if names_words(name)]
    else:
        lower = str(wanted).lower()
        word = [
            at for at in range(width) if lower in (str(at + 1), *map(str.lower, names[at : at + 1]))
        ]
        if not word:
            raise InputError(f"there is no column {quote(wanted)}")
    others = [at for at in filled if at not in clue[:1]][:2]
    word_at = (
        word[0]
        if word
        else min(others, key=lambda at: sum(cell.count(" ") for cell in cells[at]) > len(body))
    )
    return word_at, next(at for at in [*clue, *filled] if at != word_at)
