"""The rows of a Markdown text's tables."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.spans import Line

if TYPE_CHECKING:
    from markdown_it.token import Token

_RULE_UNDER_A_HEADER = re.compile(r"\| ?:?-++:? ?\||^ ?:?-++:? ?\|", re.MULTILINE)


def with_tables(text: str, lines: Sequence[Line], ledger: Ledger) -> Sequence[Line]:
    """The `lines` of `text`, in which those of its tables have become rows of cells."""
    if "|" not in text or not _RULE_UNDER_A_HEADER.search(text):
        return lines
    rows = _rows_by_line(text)
    for line in lines:
        if line.span.line in rows:
            ledger.add_as(Kind.LITERAL, "", line.span)
    return [rows.get(line.span.line, line) for line in lines]


def _rows_by_line(text: str) -> dict[int, Line]:
    from markdown_it import MarkdownIt

    values: dict[int, list[str]] = {}
    headers = set()
    number = 0
    previous = ""
    for token in MarkdownIt().enable("table").parse(text):
        if token.type == "tr_open" and token.map:
            number = token.map[0] + 1
            values[number] = []
        elif token.type == "th_open":
            headers.add(number)
        elif token.type == "inline" and previous in ("th_open", "td_open"):
            values[number].append("".join(map(_text_of, token.children or ())))
        previous = token.type
    return {
        number: Line.of_values(cells, number)._replace(is_a_header=number in headers)
        for number, cells in values.items()
    }


def _text_of(piece: "Token") -> str:
    """A cell can break its line only with a tag."""
    return (
        "\n" if piece.type == "html_inline" and piece.content.startswith("<br") else piece.content
    )
