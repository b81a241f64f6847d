"""The most that one request may ask for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from math import prod
from typing import TYPE_CHECKING

from wordgrid.model.sizes import Size, parse_size
from wordgrid.reading import Reading
from wordgrid.system.errors import InputError, blaming_field, whole_number

if TYPE_CHECKING:
    from wordgrid.jobs.explaining import ExplainRequest
    from wordgrid.jobs.printing import BookRequest, PuzzleRequest
    from wordgrid.jobs.rolling import RollRequest
    from wordgrid.reading.themes import Theme

MAX_BODY_BYTES = 1_000_000
MAX_FILE_BYTES = 30_000_000  # of a dictionary or a picture
MAX_SECONDS = 5.0
MAX_READING_SECONDS = 30.0  # for a file
MAX_PRINTING_SECONDS = 60.0
MAX_CELLS = 40_000
MAX_SOLVED_CELLS = 2_500  # `solve` and `explain` answer at far greater length than they are asked
MAX_ROLLED_CELLS = 10_000  # in all the boards of one request
MAX_BOARDS = 10_000
MAX_WORDS = 50_000
MAX_LIST_WORDS = 2_000_000  # in a dictionary's file
MAX_EXPLAINED_WORDS = 1_000
MAX_CONTAINED_WORDS = 20
MAX_WORD_LETTERS = 1_000
MAX_PLAYERS = 50
MAX_PUZZLES = 40  # in a class set
MAX_PUZZLE_WORDS = 300
MAX_PUZZLE_WORD_LETTERS = 60
MAX_PUZZLE_CELLS = 3_600
MAX_THEMES = 300
MAX_PRINTED_CELLS = 150_000  # in one PDF
_SPARE_LINES = 2_500  # for a grid, headings and blank rows


def limit(count: int, most: int, nouns: str) -> None:
    if count > most:
        raise InputError(f"this has more than the limit of {most:,} {nouns}")


def limit_lines(text: str, most: int) -> None:
    """Reading is the slow part of refusing a text, so one that is plainly too long is not read."""
    if next(islice(re.finditer(r"[^\r\n]+", text), most + _SPARE_LINES, None), None):
        raise InputError(f"the text has more lines than the limit of {most:,} words")


def limit_words(words: Iterable[str], most: int, letters: int = MAX_WORD_LETTERS) -> list[str]:
    entries = list(words)
    if len(entries) > most:
        raise InputError(f"the list has more than the limit of {most:,} words")
    if max(map(len, entries), default=0) > letters:
        raise InputError(f"a word is past the limit of {letters:,} letters")
    return entries


def limit_roll(request: RollRequest) -> None:
    limit_words(request.containing, MAX_CONTAINED_WORDS)
    if whole_number("count", request.count, 1) * len(request.outline().cells) > MAX_ROLLED_CELLS:
        raise InputError(f"at most {MAX_ROLLED_CELLS:,} cells can be rolled at once")


@blaming_field("max_steps")
def limit_explain(request: ExplainRequest) -> None:
    from wordgrid.learn.trace import MAX_STEPS

    whole_number("max_steps", request.max_steps, 1, MAX_STEPS)


def limit_puzzle(request: PuzzleRequest) -> None:
    from wordgrid.reading.themes import Theme

    with blaming_field("count"):
        whole_number("count", request.count, 1, MAX_PUZZLES)
    with blaming_field("secret"):
        secret = _limited(word for each in request.secret for word in re.split("[,;]", each))
    with blaming_field("message"):
        limit_words([request.message or ""], 1)
    entries = request.entries
    themes = [Theme("", list(entries.words or ()))] if isinstance(entries, Reading) else entries
    _limit_themes([*themes, *request.builtin_themes(0)] * request.count, request.size, secret)


def limit_book(request: BookRequest) -> None:
    _limit_themes([*request.themes, *request.builtin_themes(0)], request.size, [])


def _limit_themes(themes: Sequence[Theme], size: Size | None, secret: list[str]) -> None:
    with blaming_field("words"):
        if len(themes) > MAX_THEMES:
            raise InputError(f"at most {MAX_THEMES} puzzles can be made from themes at once")
        limit_words([theme.message or "" for theme in themes], MAX_THEMES)
        lists = [_limited(theme.words) + secret for theme in themes]
    with blaming_field("size" if size else "words"):
        cells = [_cells(theme.size or size, own) for theme, own in zip(themes, lists, strict=True)]
        if max(cells, default=0) > MAX_PUZZLE_CELLS or sum(cells) > MAX_PRINTED_CELLS:
            raise InputError(
                f"a puzzle may have up to {MAX_PUZZLE_CELLS:,} cells here, and there may be "
                f"{MAX_PRINTED_CELLS:,} in all. Use the wordgrid command for more"
            )


def _limited(words: Iterable[str]) -> list[str]:
    return limit_words(words, MAX_PUZZLE_WORDS, MAX_PUZZLE_WORD_LETTERS)


def _cells(size: Size | None, words: list[str]) -> int:
    """With no size, roughly as many as the words need."""
    if size:
        return prod(parse_size(size))
    return max(sum(map(len, words)), max(map(len, words), default=0) ** 2)
