"""What a caller can tell the reader, so that it need not guess or ask."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from wordgrid.model.languages import as_language
from wordgrid.model.options import language_option
from wordgrid.system.errors import InputError, quote
from wordgrid.system.files import DEFAULT_ENCODING, known_encoding
from wordgrid.system.options import option

Expected = Literal["board", "words"] | None
Layout = Literal["columns", "rows", "pairs", "blocks", "sheets"]
LAYOUTS = get_args(Layout)
Unmarked = Literal["entries", "headings"] | None


@dataclass(frozen=True, kw_only=True)
class ListOptions:
    """For any job that reads a word list."""

    language: str | None = language_option()
    column: str | int | None = option(
        None,
        "Which column of a table holds the words. In a list, 1 keeps each line whole, and all "
        "splits the lines.",
        "NAME|N|all",
        takes=str | None,
    )
    sheet: str | int | None = option(
        None, "Which sheet of a workbook to read.", "NAME|N", takes=str | None
    )
    unmarked: Unmarked = option(
        None, "What a list's plain lines are, where others have numbers or bullets."
    )
    names: bool = option(False, "Keep a dictionary's names and abbreviations.")
    encoding: str = option(
        DEFAULT_ENCODING, "How input files are encoded.", "NAME", usual="UTF-8", only="command"
    )
    restore: Sequence[str] = option(
        (), "Texts that would be left out, but are entries.", only="json"
    )
    remove: Sequence[str] = option((), "Entries to leave out.", only="json")


@dataclass(frozen=True, kw_only=True)
class PictureOptions(ListOptions):
    """For a job whose board may be a picture."""

    page: int | None = option(None, "Of a PDF.", "N", usual="the first with a grid", only="command")


@dataclass(frozen=True, kw_only=True)
class TableOptions(ListOptions):
    """For a job that takes clues and themes."""

    clues: bool = option(False, "List each word's clue, from the next column.")
    theme_column: str | int | None = option(
        None, "Which column of a table holds the themes.", "NAME|N", takes=str | None
    )
    layout: Layout | None = option(
        None,
        "How a table holds its themes: a column each, a row each, pairs of theme and word, blocks "
        "with titles, or a workbook's sheet each.",
    )


@dataclass(frozen=True, kw_only=True)
class ReadOptions(PictureOptions, TableOptions):
    expect: Expected = None
    """What the text must hold, which settles whether `cat`, `dog` and `emu` are rows or words."""
    spreadsheet: bool = False
    """Whether the text is known to be a table, as that of a .csv file is."""

    def for_words_to_avoid(self) -> "ReadOptions":
        """They come in a list of their own, all of which counts."""
        plain = ReadOptions(expect="words", language=self.language, encoding=self.encoding)
        return replace(plain, column="all", unmarked="entries", names=True)

    def __post_init__(self) -> None:
        if self.expect not in ("board", "words", None):
            raise InputError(f"expect is 'board', 'words' or None, not {quote(self.expect)}")
        if self.layout not in (*LAYOUTS, None):
            raise InputError(f"the layout is {', '.join(LAYOUTS)}, not {quote(self.layout)}")
        if self.unmarked not in ("entries", "headings", None):
            raise InputError(f"unmarked is 'entries' or 'headings', not {quote(self.unmarked)}")
        as_language(self.language)
        known_encoding(self.encoding)
