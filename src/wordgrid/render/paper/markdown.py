"""A publisher's own pages, from Markdown to chapters of plain blocks."""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from wordgrid.system.errors import InputError, Place


class Block(NamedTuple):
    text: str
    marker: str = ""
    depth: int = 0
    is_heading: bool = False
    is_bold: bool = False


def chapters_of(text: str) -> list[tuple[str, list[Block]]]:
    """Split Markdown into chapters, at each heading of the first level and at each rule.

    >>> chapters_of("# Hello\\n\\n1. Find *all*.")
    [('Hello', [Block(text='Find all.', marker='1.', depth=1, is_heading=False, is_bold=False)])]
    """
    tokens = MarkdownIt("commonmark").enable("table").parse(text)
    chapters: list[tuple[str, list[Block]]] = [("", [])]
    counts: list[int | None] = []  # for each list or quotation that is open
    marker = ""
    for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        _refuse_unprintable(token)
        if token.type in ("bullet_list_open", "blockquote_open", "ordered_list_open"):
            counts.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type in ("bullet_list_close", "blockquote_close", "ordered_list_close"):
            counts.pop()
        elif token.type == "list_item_open":
            count = counts[-1]
            if count is None:
                marker = "•"
            else:
                marker = f"{count}."
                counts[-1] = count + 1
        elif token.type == "hr" or (token.type == "inline" and before.tag == "h1"):
            chapters.append((_plain(token), []))
        elif token.type in ("inline", "fence", "code_block", "html_block") and _plain(token):
            is_heading = before.type == "heading_open"
            is_bold = is_heading or _is_all_bold(token)
            chapters[-1][1].append(Block(_plain(token), marker, len(counts), is_heading, is_bold))
            marker = ""
    return [(title, blocks) for title, blocks in chapters if title or blocks]


def _refuse_unprintable(token: Token) -> None:
    kinds = {token.type, *(child.type for child in token.children or ())}
    if unprintable := kinds & {"image", "table_open"}:
        name = "a picture" if "image" in unprintable else "a table"
        line = token.map[0] + 1 if token.map else 1
        raise InputError(
            f"{name} cannot be printed in the front pages. Take it out", Place(line=line)
        )


def _plain(token: Token) -> str:
    """A token's text. A link cannot be followed on paper, so its address is printed too."""
    if token.children is None:
        return _content(token).strip("\n")
    text = ""
    address = ""
    for child in token.children:
        if child.type == "link_open" and child.markup != "autolink":
            address = f" ({child.attrs['href']})"
        elif child.type == "link_close":
            text += address
            address = ""
        else:
            text += {"softbreak": " ", "hardbreak": "\n"}.get(child.type, _content(child))
    return text


def _content(token: Token) -> str:
    """HTML's comments and line breaks work. Anything else in angle brackets is only text."""
    if not token.type.startswith("html"):
        return token.content
    uncommented = re.sub(r"(?s)<!--.*?(?:-->|$)", "", token.content)
    return re.sub(r"(?i)<br ?/?>", "\n", uncommented)


def _is_all_bold(token: Token) -> bool:
    kinds = [child.type for child in token.children or () if child.content or child.tag]
    return kinds == ["strong_open", "text", "strong_close"]
