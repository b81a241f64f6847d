"""The themes of a book. They are a list's entries, grouped in one of a few named layouts."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from wordgrid.reading import require_clues, tables
from wordgrid.reading.blocks import Block, blocks_in
from wordgrid.reading.headings import add_heading, without_headings
from wordgrid.reading.lists import COLON, DASH, SEPARATOR, read_list
from wordgrid.reading.literals import split_literals
from wordgrid.reading.markers import without_marker
from wordgrid.reading.names import Role, detail_of, role_of
from wordgrid.reading.options import Layout, ReadOptions
from wordgrid.reading.records import table_of
from wordgrid.reading.result import Kind, Ledger, Reading, counted
from wordgrid.reading.spans import Line, Span, filled
from wordgrid.reading.tables import Column, Table
from wordgrid.reading.texts import Source, lines_of, normalised, with_their_cells
from wordgrid.system.errors import InputError, NoWords, Place, Remedy, Tie, listing, plural, quote
from wordgrid.system.files import blaming, refuse_too_many_bytes
from wordgrid.system.limits import MAX_TABLE_BYTES

LAYOUT_MEANINGS = {
    "columns": "a theme in each column, with its title on top",
    "rows": "a theme in each row, with its title first",
    "pairs": "a theme and a word in each row",
    "blocks": "a title above each block of words",
    "sheets": "a theme on each sheet",
}
_NO_THEMES = (
    "this is not a table of themes and words. Give rows of theme,word, a column or a row for each "
    "theme, or blocks with titles"
)


class Theme(NamedTuple):
    title: str
    words: list[str]
    clues: Mapping[str, str] | None = None
    message: str | None = None
    difficulty: str | None = None
    note: str | None = None
    """What is printed under its puzzle."""
    size: str | None = None
    drawing: str | None = None
    """An emoji, which is printed as a line drawing."""


class Themes(list[Theme]):
    """With the `reading` that says how they were understood, and any title above them."""

    def __init__(self, themes: Iterable[Theme], reading: Reading, source: str = "") -> None:
        """The `source` is the layout that they were read from, if they were."""
        super().__init__(themes)
        self.reading = reading
        self.source = source
        if not source:
            return
        # Their sizes are given too, since a misreading shows in them.
        sizes = sorted({len(theme.words) for theme in self} or {0})
        titles = counted([theme.title for theme in self], "theme", "themes")
        words = f"{sizes[0]:,} to " * (len(sizes) > 1) + plural(sizes[-1], "word")
        reading.choices = [f"{titles} of {words} from the {source}"]


def which_layout(*layouts: str) -> Tie:
    meanings = ", or ".join(f"{LAYOUT_MEANINGS[each]} ({each})" for each in layouts)
    choices = {each: LAYOUT_MEANINGS[each].capitalize() for each in layouts}
    return Tie.of(f"this could have {meanings}", Remedy.LAYOUT, choices)


def parse_themes(
    source: Source, options: ReadOptions | None = None, complete: bool = True
) -> Themes:
    """From a text or a sheet's rows. If it is to be `complete`, no wanted clue may be missing.

    >>> parse_themes("Pets,Sky\\ncat,sun\\ndog,moon")[1].words
    ['sun', 'moon']
    """
    options = options or ReadOptions()
    if options.layout == "sheets":
        raise InputError("only a workbook has sheets")
    ledger = Ledger(options)
    text = ""
    if isinstance(source, str):
        refuse_too_many_bytes(len(source), MAX_TABLE_BYTES)
        text = normalised(source)
        themes, layout = _from_text(text, ledger)
    else:
        themes, layout = _from_lines(source, ledger)
    if not themes:
        raise NoWords("there are no themes and no words here")
    for theme in themes if options.clues and complete else ():
        with blaming(quote(theme.title)):
            require_clues(theme.words, dict(theme.clues or {}))
    reading = replace(ledger.closed(text), words=None, clues={})
    return Themes(_without_their_numbers(themes), reading, layout)


def _without_their_numbers(themes: list[Theme]) -> list[Theme]:
    """A book numbers its themes itself."""
    titles = [without_marker(Span.of_value(theme.title, 0)).value for theme in themes]
    if any(title == theme.title for title, theme in zip(titles, themes, strict=True)):
        return themes
    return [theme._replace(title=title) for title, theme in zip(titles, themes, strict=True)]


def _from_text(text: str, ledger: Ledger) -> tuple[list[Theme], str]:
    if re.match(r'\s*[\[{]\s*[\[{"]', text):
        return _from_json(text, ledger)
    return _from_lines(with_their_cells(text, lines_of(text, ledger), ledger), ledger)


def _from_lines(lines: Sequence[Line], ledger: Ledger) -> tuple[list[Theme], str]:
    if (blocks := blocks_in(lines, ledger)) is not None:
        return [_from_block(block, ledger) for block in blocks], "blocks"
    lines = without_headings(lines, ledger)
    if rows := _titles_before_lists(lines):
        table = Table(rows)
        return _from_rows(table, table.columns[0], table.columns[1:], ledger), "pairs"
    return _from_table(tables.as_rows(lines), ledger)


def _titles_before_lists(lines: Sequence[Line]) -> list[list[Span]]:
    """The title and the list of each line, if they are all like `Pets: cat, dog`."""
    rows = []
    for line in lines:
        sign = next(line.span.find(f"{DASH}|{COLON}"), None)
        if sign is None or len(line.span.part(0, sign.start()).split(SEPARATOR)) > 1:
            return []
        rows.append([line.span.part(0, sign.start()), line.span.part(sign.end())])
    return rows if any(any(words.find(SEPARATOR)) for _, words in rows) else []


def _theme(title: str, own: Ledger, ledger: Ledger, message: str | None = None) -> Theme:
    """From what a ledger of its own has gathered, which the whole text's then takes over."""
    words, clues = own.entries()
    ledger.parts += [
        p._replace(kind=Kind.HEADING) if p.kind is Kind.TITLE else p for p in own.parts
    ]
    return Theme(title, words, clues if ledger.options.clues else None, message)


def _from_json(text: str, ledger: Ledger) -> tuple[list[Theme], str]:
    """Lists under their titles, or records of a theme and a word."""
    literals, spans = split_literals(text)
    if len(literals) != 1 or not (table := table_of(literals[0].value, 1, ledger)):
        raise InputError(_NO_THEMES)
    ledger.add_as(Kind.LITERAL, "", spans[0])
    if isinstance(literals[0].value, list):
        return _from_named_columns(table, ledger), "pairs"
    return [_from_column(each.header, each.cells, ledger) for each in table.columns], "columns"


def _from_block(block: Block, ledger: Ledger) -> Theme:
    """Unless they have a header or clues, all of a block's cells are words."""
    options = ledger.options
    own = Ledger(options)
    has_cells = all(line.cells for line in block.lines)
    is_a_table = options.clues or options.column is not None
    if has_cells and not is_a_table and tables.header_in(block.lines, options) is None:
        cells = [cell for line in block.lines for cell in filled(line.cells)]
        _add_cells(dict(enumerate(cells)), (), own)
    else:
        read_list(block.lines, own)
    return _theme(block.title, own, ledger)


def _from_table(lines: Sequence[Line], ledger: Ledger) -> tuple[list[Theme], str]:
    options = ledger.options
    rows = [line for line in lines if line.cells]
    for line in lines:
        if not line.cells:
            add_heading(line.span, ledger)
    header = tables.header_in(rows, replace(options, spreadsheet=True))
    if header is not None and _names_the_themes(rows[header:], options):
        ledger.options = replace(options, spreadsheet=True)
        return _from_named_columns(tables.table_in(rows, ledger), ledger), "pairs"
    wide = (at for at, row in enumerate(rows[:10]) if len(filled(row.cells)) > 1)
    if (top := next(wide, None)) is None:
        raise InputError(_NO_THEMES)
    for cell in (cell for row in rows[:top] for cell in filled(row.cells)):
        add_heading(cell, ledger)
    table = Table([row.cells for row in rows[top:]])
    for column in [each for each in table.columns[:-2] if _only_counts(each)]:
        for cell in column.cells.values():
            ledger.add(Kind.MARKER if tables.is_number(cell.value) else Kind.HEADING, cell)
        table.columns.remove(column)
    columns = table.columns
    pair = _theme_and_word(columns)
    apart = [row.apart for row in rows[top:]]
    layout = options.layout or _layout_of(columns, pair, apart, options)
    if layout == "columns":
        return _from_columns(columns, apart, ledger), layout
    if layout == "rows":
        return _from_rows(table, columns[0], columns[1:], ledger), layout
    titles, *words = pair or columns[:2]
    if options.theme_column is not None:
        titles = table.named(options.theme_column, Remedy.THEME_COLUMN)[0]
    if options.column is not None or options.theme_column is not None:
        words = table.word_columns(options, titles)
    return _from_rows(table, titles, words, ledger), "pairs"


def _names_the_themes(rows: Sequence[Line], options: ReadOptions) -> bool:
    """Whether a header is that of rows of themes, and not itself the titles or the first theme."""
    roles = [role_of(cell.value) for cell in filled(rows[0].cells)]
    if options.layout == "columns" or (options.layout == "rows" and not all(roles)):
        return False
    return options.theme_column is not None or not {Role.THEME, Role.WORD}.isdisjoint(roles)


def _from_named_columns(table: Table, ledger: Ledger) -> list[Theme]:
    """The words are in each column such as `Word 1`, and run on after a last one, `Words`."""
    if not table.rows:
        return []
    titles = _theme_column(table, ledger.options)
    words = table.with_role(Role.WORD)
    if ledger.options.column is not None or not words:
        words = table.word_columns(ledger.options, titles)
    elif words[-1].at == table.width - 1 and words[-1].header.lower().endswith("s"):
        words += filter(table.is_beyond, table.columns)
    return _from_rows(table, titles, words, ledger)


def _theme_column(table: Table, options: ReadOptions) -> Column:
    """The one that is named. Two that would make different themes are a question."""
    if options.theme_column is not None:
        return table.named(options.theme_column, Remedy.THEME_COLUMN)[0]
    unnamed = [each for each in table.columns if each.header and not each.role]
    could_be = table.with_role(Role.THEME) or [each for each in unnamed if not each.holds_numbers]
    if not could_be:
        raise InputError(_NO_THEMES)
    # A column of numbers may only number the titles beside it.
    texts = [column for column in could_be if not column.holds_numbers] or could_be
    if len(texts) > 1 or len({_grouping(column) for column in could_be}) > 1:
        cause = "it is not clear which column holds the themes"
        raise tables.question(cause, could_be, Remedy.THEME_COLUMN)
    return texts[0]


def _grouping(column: Column) -> frozenset[int]:
    """The rows in which it has a text for the first time."""
    firsts: dict[str, int] = {}
    for row, text in zip(column.cells, column.texts, strict=True):
        firsts.setdefault(text.casefold(), row)
    return frozenset(firsts.values())


def _only_counts(column: Column) -> bool:
    """Whether it numbers the rows or the themes, under any header."""
    below = [cell.value for row, cell in column.cells.items() if row]
    are_small = all(tables.is_number(text) and len(text) < 4 for text in below)
    return are_small and "1" in column.texts[:2]


def _theme_and_word(columns: Sequence[Column]) -> tuple[Column, Column] | None:
    """Beside its words a title is repeated, is left blank, or has them all in one cell."""
    if len(columns) < 2:
        return None
    first, second = columns[:2]
    is_left_blank = any(b - a > 1 for a, b in pairwise(first.cells))
    are_lists = all(len(_entries_in(cell, SEPARATOR)) > 1 for cell in second.cells.values())
    has_every_word = first.cells.keys() <= second.cells.keys()
    if 0 in first.cells and (_repeats(first) or (is_left_blank and has_every_word) or are_lists):
        return first, second
    return (second, first) if 0 in second.cells and _repeats(second) else None


def _repeats(column: Column) -> bool:
    """Whether it has one text twice in succession, or several texts twice, as no list would."""
    texts = [text.casefold() for text in column.texts]
    return any(a == b for a, b in pairwise(texts)) or len(texts) > len(set(texts)) + 1


def _layout_of(
    columns: Sequence[Column],
    pair: tuple[Column, Column] | None,
    apart: Sequence[bool],
    options: ReadOptions,
) -> Layout:
    if options.clues or options.theme_column is not None:
        return "pairs"
    if pair:
        if all(each.holds_numbers or each.holds_prose for each in columns[2:]):
            return "pairs"
        raise which_layout("pairs", "rows")
    if any(map(_repeats, columns)):
        raise which_layout("pairs", "columns", "rows")
    top = [each.cells[0].value for each in columns[1:] if 0 in each.cells]
    # A row under a blank one may have more titles.
    below = {row for row in range(1, len(apart)) if not apart[row]}
    left = [without_marker(cell).value for row, cell in columns[0].cells.items() if row in below]
    body = [cell.value for each in columns[1:] for row, cell in each.cells.items() if row in below]
    # Every word needs a title, and titles stand out from their words.
    on_top = all(0 in each.cells for each in columns) and bool(left or body)
    on_the_left = all(b.cells.keys() <= a.cells.keys() for a, b in pairwise(columns))
    if on_top and on_the_left:
        on_top = _stand_out(top, left + body)
        on_the_left = _stand_out(left, top + body)
    if on_top == on_the_left:
        raise which_layout("columns", "rows")
    return "columns" if on_top else "rows"


def _stand_out(titles: Sequence[str], words: Sequence[str]) -> bool:
    """Whether all the titles have a look, such as a capital or a digit, that no word has."""
    shared = set.intersection(*map(_looks, titles)) if titles else set()
    return bool(shared.difference(*map(_looks, words)))


def _looks(text: str) -> set[str]:
    looks = {
        "a capital": text[:1].isupper() and not text.isupper(),
        "all capitals": text.isupper(),
        "a digit": any(map(str.isdecimal, text)),
        "a space": " " in text,
    }
    return {look for look, has_it in looks.items() if has_it}


def _entries_in(cell: Span, separator: str) -> list[Span]:
    inner = cell.part(1, -1) if cell.is_quoted else cell
    return filled(inner.split(rf"\n|{separator}"))


def _add_cells(cells: dict[int, Span], clues: Sequence[Column], own: Ledger) -> None:
    """A theme's only cell may hold its whole list. Any other has a word on each of its lines."""
    separator = SEPARATOR if len(cells) == 1 else "\n"
    entries = [entry for cell in cells.values() for entry in _entries_in(cell, separator)]
    if len(entries) > len(cells) and not clues:
        cells = dict(enumerate(entries))
    tables.add_entries(cells, clues, own)


def _from_columns(columns: Sequence[Column], apart: Sequence[bool], ledger: Ledger) -> list[Theme]:
    """After a blank row, more titles may begin another band of themes."""
    tops = [0, *(row for row in range(1, len(apart)) if apart[row])]
    starts = set(tops)
    words = [x.value for each in columns for row, x in each.cells.items() if row not in starts]
    tops[1:] = [
        row
        for row in tops[1:]
        if _stand_out([each.cells[row].value for each in columns if row in each.cells], words)
    ]
    themes = []
    for top, stop in pairwise([*tops, len(apart)]):
        for column in columns:
            cells = {row: column.cells[row] for row in range(top, stop) if row in column.cells}
            if cells and top not in cells:
                raise InputError(
                    f"the column with {quote(min(cells.items())[1].value)} has no title"
                )
            if cells:
                ledger.add(Kind.UNUSED, title := cells.pop(top))
                themes.append(_from_column(title.value, cells, ledger))
    return themes


def _from_column(title: str, cells: dict[int, Span], ledger: Ledger) -> Theme:
    _add_cells(cells, (), own := Ledger(ledger.options))
    return _theme(title, own, ledger)


def _from_rows(
    table: Table, titles: Column, words: Sequence[Column], ledger: Ledger
) -> list[Theme]:
    """A row with no title belongs to the theme above it."""
    groups: dict[str, list[int]] = {}
    key = ""
    messages = [each for each in table.with_role(Role.MESSAGE) if each not in words][:1]
    others = (each for each in table.columns if each not in (titles, *words))
    details = {name: each for each in others if (name := detail_of(each.header))}
    own_columns = [titles, *messages, *details.values()]
    for row in sorted({row for column in (*own_columns, *words) for row in column.cells}):
        if row in titles.cells:
            key = unicodedata.normalize("NFKC", titles.cells[row].value).casefold().rstrip(".:")
        elif not key:
            raise InputError(f"{quote(filled(table.rows[row])[0].value)} has no theme")
        groups.setdefault(key, []).append(row)
    clues = tables.clue_columns(table, [*own_columns, *words], ledger.options)
    themes = []
    for rows in groups.values():
        own = Ledger(ledger.options)
        if len(words) == 1:
            cells = {row: words[0].cells[row] for row in rows if row in words[0].cells}
        else:
            cells = dict(enumerate(w.cells[row] for row in rows for w in words if row in w.cells))
        _add_cells(cells, clues if len(words) == 1 else (), own)
        said = [each.cells[row].value for each in messages for row in rows if row in each.cells]
        for extra in sorted(set(said) - set(said[:1])):
            own.mention(Kind.REMARK, extra, titles.cells[rows[0]].line)
        theme = _theme(titles.cells[rows[0]].value, own, ledger, next(iter(said), None))
        themes.append(_with_details(theme, details, rows))
    for column in own_columns:
        ledger.add(Kind.UNUSED, *column.cells.values())
    table.columns = [each for each in table.columns if each not in own_columns]
    tables.leave_out_the_rest(table, words, [*words, *clues], ledger)
    return themes


def _with_details(theme: Theme, columns: Mapping[str, Column], rows: Sequence[int]) -> Theme:
    """Each may be on any of the theme's rows, or on all. Different notes are joined."""
    details = {}
    for name, column in columns.items():
        cells = [column.cells[row] for row in rows if row in column.cells]
        texts = list({cell.value.casefold(): cell.value for cell in cells}.values())
        if len(texts) > 1 and name != "note":
            cause = f"{quote(theme.title)} has more than one {name}: {listing(texts)}. Keep one"
            raise InputError(cause, Place(line=cells[0].line))
        details[name] = " ".join(texts) or None
    return theme._replace(**details)  # type: ignore[arg-type]
