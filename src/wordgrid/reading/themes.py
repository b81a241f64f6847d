"""The themes of a book, from one table or from a folder of lists."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from wordgrid.errors import InputError, NoWords, Place, quote
from wordgrid.files import DEFAULT_ENCODING, FilePath, blaming
from wordgrid.letters import visible
from wordgrid.limits import MAX_PUZZLES, MAX_TABLE_BYTES
from wordgrid.reading import SPREADSHEETS, entries, read, read_text_of, tables
from wordgrid.reading.columns import is_number, names_clues, names_themes, names_words
from wordgrid.reading.lines import most
from wordgrid.reading.markers import without_marker
from wordgrid.reading.result import Kind, Reading, counted

_FORMS = "Give rows of theme,word, or a column for each theme with its title on top"
_MOST_ABOVE_THE_HEADER = 10


class Theme(NamedTuple):
    title: str
    words: list[str]
    clues: Mapping[str, str] | None = None
    message: str | None = None


class Themes(list[Theme]):
    """With the `reading` that says how they were understood, and any title above them."""

    def __init__(self) -> None:
        super().__init__()
        self.reading = Reading()


def read_themes(
    source: FilePath, encoding: str = DEFAULT_ENCODING, *, clues: bool = False
) -> Themes:
    """From a table's file, or a folder with a list for each theme."""
    with blaming(source):
        if Path(source).is_dir():
            files = sorted(Path(source).iterdir(), key=_in_natural_order)
        else:
            with Path(source).open("rb") as stream:
                suffix = Path(source).suffix.lower()
                text, other_sheets = read_text_of(stream, encoding, suffix, MAX_TABLE_BYTES)
            themes = parse_themes(text, clues=clues)
            themes.reading.leave_out(Kind.SHEET, *other_sheets)
            return themes
    return _from_files(files, encoding, clues, str(source))


def parse_themes(text: str, *, clues: bool = False) -> Themes:
    """From a table's text.

    >>> parse_themes("Pets,Sky\\ncat,sun\\ndog,moon")[1].words
    ['sun', 'moon']
    """
    themes, lines = Themes(), visible(text).splitlines()
    if len(text) > MAX_TABLE_BYTES:
        raise InputError(f"this is longer than the limit of {MAX_TABLE_BYTES:,} bytes")
    if most(line.startswith("|") for line in lines if line):  # Markdown
        lines = [line.strip("| ").replace("|", "\t") for line in lines if line.strip("|-: ")]
    rows = [row for row in tables.cells_of(lines) if any(row) and not row[0].startswith("# ")]
    used = sorted({at for row in rows for at, cell in enumerate(row) if cell})
    if len(used) > MAX_PUZZLES + 1:
        raise InputError(f"this is past the limit of {MAX_PUZZLES:,} themes a book")
    rows = [[row[at] if at < len(row) else "" for at in used] for row in rows]
    wide = [at for at, row in enumerate(rows[:_MOST_ABOVE_THE_HEADER]) if sum(map(bool, row)) > 1]
    if not wide or len(rows) < 2:
        raise InputError(f"this is not a table of themes and words. {_FORMS}")
    above, rows = [next(filter(None, row)) for row in rows[: wide[0]]], rows[wide[0] :]
    themes.reading.title = next(iter(above), None)
    themes.reading.leave_out(Kind.REMARK, *above[1:])
    if roles := _roles(rows):
        has_header, columns = roles
        themes += _by_rows(rows[has_header:], columns, clues)
        taken = {*columns.words, columns.theme, columns.message, columns.clue if clues else None}
        themes.reading.leave_out(
            Kind.COLUMN, *(c for at, c in enumerate(rows[0]) if c and at not in taken)
        )
    elif clues:
        raise InputError("for clues, give rows of theme,word,clue")
    else:
        themes += _by_columns(rows)
    titles = [theme.title for theme in themes]
    themes.reading.choices.append(
        counted(titles, "theme", "themes") + (" from the rows" if roles else " from the columns")
    )
    return themes


class _Columns(NamedTuple):
    theme: int
    words: Sequence[int]
    clue: int | None = None
    message: int | None = None


def _roles(rows: tables.Table) -> tuple[bool, _Columns] | None:
    """Whether there is a header, and what each column holds. None if each is a theme."""
    header, places = rows[0], range(len(rows[0]))
    words = [at for at in places if names_words(re.sub(r"\d", "", header[at]))]
    clue = next((at for at in places if names_clues(header[at])), None)
    message = next(
        (at for at in places if header[at].lower() in ("message", "hidden message")), None
    )
    others = [at for at in places if at not in (*words, clue, message) and header[at]]
    named = [at for at in others if names_themes(header[at])]
    # A column of numbers beside one of titles only counts them.
    named.sort(key=lambda at: most(is_number(row[at]) for row in rows[1:] if row[at]))
    if named and _is_a_theme_column(rows[1:], named[0]) | bool(words):
        words = words or [at for at in others if at not in named][:1]
        words += [at for at in places if not header[at] and words and at > words[-1]]
        return (True, _Columns(named[0], words, clue, message)) if words else None
    if len(header) <= 3 and header[0] and _is_a_theme_column(rows, 0):
        return bool(words), _Columns(0, [1], 2 if len(header) == 3 else None)
    return None


def _is_a_theme_column(rows: tables.Table, at: int) -> bool:
    """Its titles repeat, or are given once above the gaps that merged cells leave."""
    cells = [row[at] for row in rows]
    filled = list(filter(None, cells))
    return 2 * len(filled) >= 3 * len({cell.casefold() for cell in filled}) or any(
        b and not a for a, b in pairwise(cells)
    )


def _by_rows(rows: tables.Table, columns: _Columns, clues: bool) -> Iterator[Theme]:
    if clues and columns.clue is None:
        raise InputError("there is no column of clues. Give rows of theme,word,clue")
    found: dict[str, tuple[str, dict[str, str], list[str]]] = {}
    titles = list(accumulate((row[columns.theme] for row in rows), lambda above, own: own or above))
    counts = Counter(titles)
    for title, row in zip(titles, rows, strict=True):
        if not title:
            raise InputError(f"{quote(next(filter(None, row)))} has no theme")
        _, clued, messages = found.setdefault(title.casefold(), (title, {}, []))
        # Where a theme has one row, its words may all be in one cell.
        alone = counts[title] == 1 and len(columns.words) == 1 and not clues
        for cell in (row[at] for at in columns.words):
            for word in map(_entry, entries.fields(cell) if alone else [cell]):
                clued.setdefault(word, row[columns.clue] if columns.clue is not None else "")
        messages += filter(None, [row[columns.message]] if columns.message is not None else [])
    for title, clued, messages in found.values():
        yield Theme(
            title, list(filter(None, clued)), clued if clues else None, next(iter(messages), None)
        )


def _by_columns(rows: tables.Table) -> Iterator[Theme]:
    for at, (title, *cells) in enumerate(zip(*rows, strict=True)):
        filled = list(filter(None, map(_entry, cells)))
        if at == 0 and filled == [str(n) for n in range(1, len(filled) + 1)]:
            continue  # it numbers the rows
        if not title:
            raise InputError(f"the column with {quote(filled[0])} has no title. {_FORMS}")
        yield Theme(title, filled)


def _entry(cell: str) -> str:
    return entries.unquoted(without_marker(cell))


def _from_files(files: Sequence[Path], encoding: str, clues: bool, folder: str) -> Themes:
    """A list's title is its own, or else its file's name without a leading number."""
    themes = Themes()
    for file in (each for each in files if not each.name.startswith((".", "~$"))):
        if file.suffix.lower() not in (".txt", ".md", ".json", *SPREADSHEETS):
            themes.reading.leave_out(Kind.FILE, file.name)
            continue
        try:
            reading = read(file, "words", encoding, clues=clues)
        except NoWords:
            reading = Reading()
        name = re.sub(r"^\d+[\s._-]+", "", file.stem).replace("_", " ")
        title = reading.title or name[:1].upper() + name[1:]
        themes.append(Theme(title, list(reading.words or ()), reading.clues if clues else None))
        for kind, texts in reading.left_out.items():
            themes.reading.leave_out(kind, *texts)
    if not themes:
        raise InputError("this folder has no word lists, such as FILE.txt", Place(folder))
    themes.reading.choices.append(counted([theme.title for theme in themes], "theme", "themes"))
    return themes


def _in_natural_order(file: Path) -> list[str]:
    return [
        part.zfill(20) if part.isdecimal() else part
        for part in re.split(r"(\d+)", file.name.casefold())
    ]
