"""A table's cells, its header, and which of its columns holds the words."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from wordgrid.reading.headings import add_heading
from wordgrid.reading.markers import without_marker
from wordgrid.reading.names import WORDS_FOR_WORD, Role, role_of
from wordgrid.reading.options import ReadOptions
from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.spans import BARS, Cells, Line, Span, filled
from wordgrid.system.errors import InputError, Remedy, Tie, listing, quote
from wordgrid.system.limits import MAX_COLUMNS

# Each is less likely than the next to be part of a cell.
_DELIMITERS = "\t", f"[{BARS}]", ";", ",", r"(?<=\S) {2,}+(?=\S)"
_NUMBER = re.compile(r"[-+(#]?\d[\d.,/:\s]*+(?:e[-+]?\d+)?[%)]?")
_MOST_ABOVE_THE_HEADER = 10
_MOST_SPACES_IN_A_NAME = 5
_MOST_OFFERED = 20  # columns, in a question


def is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def as_rows(lines: Sequence[Line]) -> list[Line]:
    """Lines of text get their cells, at the delimiter of the first line that has one."""
    if any(line.cells for line in lines):
        return list(lines)
    delimiter = next(filter(None, map(_delimiter_of, lines)), _DELIMITERS[0])
    return [_as_row(line, delimiter) for line in lines]


def _delimiter_of(line: Line) -> str | None:
    return next((each for each in _DELIMITERS if any(line.span.find(each))), None)


def _as_row(line: Line, delimiter: str) -> Line:
    cells = line.span.split(delimiter)
    has_a_border = len(cells) > 1 and line.text.lstrip()[:1] in BARS
    return line._replace(cells=tuple(cells[1:] if has_a_border else cells))


def has_a_header(lines: Sequence[Line], options: ReadOptions) -> bool:
    return header_in(as_rows(lines[: _MOST_ABOVE_THE_HEADER + 1]), options) is not None


def header_in(rows: Sequence[Line], options: ReadOptions) -> int | None:
    """Which row is the header. Only its source or its names can show that one is."""
    opening = [[cell.value for cell in filled(row.cells)] for row in rows[:_MOST_ABOVE_THE_HEADER]]
    wide = [at for at, names in enumerate(opening) if len(names) > 1]
    wanted = {str(name).lower() for name in (options.column, options.theme_column) if name}
    wanted = {name for name in wanted if name != "all" and not name.isdecimal()}
    for at, names in enumerate(opening):
        if rows[at].is_a_header or not wanted.isdisjoint(map(str.lower, names)):
            return at
    if options.spreadsheet and not wide:  # one column, whose header may be under a title
        tops = enumerate(opening[:2])
        return next((at for at, names in tops if _are_names(names, {Role.WORD})), None)
    for at in wide:
        has_rows = any(len(row.cells) > 1 for row in rows[at + 1 : at + 2])
        if (has_rows or options.spreadsheet) and _is_a_header(opening[at], at == wide[0], options):
            return at
    return None


def _are_names(texts: Sequence[str], roles: set[Role]) -> bool:
    return all(role_of(text) in roles for text in texts)


def _is_a_header(names: Sequence[str], is_on_top: bool, options: ReadOptions) -> bool:
    is_numbered = names[0].rstrip(".)") == "1"
    if is_numbered or any(name.count(" ") > _MOST_SPACES_IN_A_NAME for name in names):
        return False
    roles = set(map(role_of, names))
    says_word = not WORDS_FOR_WORD.isdisjoint(map(str.lower, names))
    labels = {role_of(name) for name in names if name[:1].isupper()}
    if not is_on_top:
        return says_word and None not in roles and Role.WORD in labels
    are_names = None not in roles and roles not in ({Role.THEME}, {Role.OTHER})
    if options.spreadsheet:
        return are_names or says_word or not labels.isdisjoint({Role.WORD, Role.CLUE})
    # In a word bank, `word` may be just one of the words.
    return are_names or (says_word and Role.WORD in labels)


@dataclass(eq=False)
class Column:
    at: int
    header: str
    cells: dict[int, Span]
    """Those that are not empty, by row."""

    @property
    def name(self) -> str:
        return self.header or str(self.at + 1)

    @property
    def sign(self) -> str:
        """What a person would know it by."""
        return self.header or self.texts[0]

    @cached_property
    def role(self) -> Role | None:
        return role_of(self.header)

    @cached_property
    def texts(self) -> list[str]:
        return [cell.value for cell in self.cells.values()]

    @cached_property
    def holds_numbers(self) -> bool:
        return all(map(is_number, self.texts))

    @cached_property
    def holds_prose(self) -> bool:
        """Whether no cell is one word, and some are longer than a name such as polar bear."""
        spaces = [text.count(" ") for text in self.texts]
        return min(spaces) > 0 and max(spaces) > 1


class Table:
    def __init__(self, rows: Sequence[Cells], header: Cells = ()) -> None:
        self.rows = rows
        self.header = header
        self.width = max((at + 1 for at, cell in enumerate(header) if cell.value), default=0)
        cells: dict[int, dict[int, Span]] = {}
        for number, row in enumerate(rows):
            for at, cell in enumerate(row):
                if cell.text.strip('"'):
                    cells.setdefault(at, {})[number] = cell
        if len(cells) > MAX_COLUMNS and len(rows) > 1:
            raise InputError(f"this is past the limit of {MAX_COLUMNS:,} columns")
        self.columns = [
            Column(at, header[at].value if at < self.width else "", cells[at])
            for at in sorted(cells)
        ]

    def with_role(self, role: Role) -> list[Column]:
        return [column for column in self.columns if column.role is role]

    def is_beyond(self, column: Column) -> bool:
        """Whether it lies past the header's last cell."""
        return 0 < self.width <= column.at

    def named(self, wanted: str | int, remedy: Remedy = Remedy.COLUMN) -> list[Column]:
        name = str(wanted).strip().lower()
        chosen = [column for column in self.columns if column.header.lower() == name]
        chosen = chosen or [column for column in self.columns if name == str(column.at + 1)]
        if name == "all" and not chosen:  # of words, if there are any beside the numbers
            chosen = [column for column in self.columns if not column.holds_numbers] or self.columns
        if not chosen:
            raise question(f"there is no column {quote(wanted)}", self.columns, remedy)
        return chosen

    def word_columns(self, options: ReadOptions, besides: Column | None = None) -> list[Column]:
        """The column that is named, or else the only one of words. Otherwise it is a question."""
        if options.column is not None:
            return [column for column in self.named(options.column) if column is not besides]
        free = [each for each in self.columns if each is not besides and not self.is_beyond(each)]
        if len(self.rows) == 1 and not (self.header or options.clues):  # a list on its side
            return free
        texts = [column for column in free if not column.holds_numbers]
        unnamed = [column for column in texts if column.role in (None, Role.LANGUAGE)]
        likely = self.with_role(Role.WORD) or unnamed or texts or free
        wordy = [column for column in likely if not column.holds_prose]
        if len(likely) < 2:
            return likely
        # With no header, only its place tells a word from its clue.
        if not self.header and options.clues and likely[0] in wordy:
            return likely[:1]
        if len(wordy) == 1 and (self.header or wordy[0] is likely[0]):
            return wordy
        raise question("it is not clear which column holds the words", self.columns)


def choices_of(columns: Sequence[Column], remedy: Remedy = Remedy.COLUMN) -> dict[str, str]:
    """What the option can be, and how to offer each."""
    choices = {
        column.name: column.header or f"{column.name}: {column.sign[:24]}…"
        for column in columns[:_MOST_OFFERED]
    }
    return choices | {"all": "All of them"} if remedy is Remedy.COLUMN else choices


def question(cause: str, columns: Sequence[Column], remedy: Remedy = Remedy.COLUMN) -> Tie:
    shown = [f"{column.at + 1} ({quote(column.sign, 24)})" for column in columns]
    cause = f"{cause}. The columns are {listing(shown, _MOST_OFFERED)}"
    return Tie.of(cause, remedy, choices_of(columns, remedy))


def table_in(rows: Sequence[Line], ledger: Ledger) -> Table:
    """What stands above the header is a heading. A long table repeats its header on each page."""
    at = header_in(rows, ledger.options)
    if at is None:
        above = rows[:1] if _stands_alone(rows) else []
        header: Cells = ()
    else:
        above = rows[:at]
        header = rows[at].cells
    for cell in (cell for row in above for cell in filled(row.cells)):
        add_heading(cell, ledger)
    names = [cell.value for cell in header]
    body = []
    for row in rows[len(above) :]:
        if names and row.cells[0].value == names[0] and [x.value for x in row.cells] == names:
            ledger.add(Kind.UNUSED, *row.cells)
        else:
            body.append(row.cells)
    return Table(body, header)


def _stands_alone(rows: Sequence[Line]) -> bool:
    """As a list's title does."""
    is_above_a_block = len(rows) > 2 and rows[1].apart and not rows[2].apart
    return is_above_a_block and len(filled(rows[0].cells)) == 1


def read_tables(lines: Sequence[Line], ledger: Ledger) -> None:
    """A Markdown text may have several tables, and other lines round them."""
    rows = [line for line in lines if line.cells]
    for line in lines:
        if not line.cells:
            add_heading(line.span, ledger)
    starts = [at for at, row in enumerate(rows) if row.is_a_header or not at]
    for start, stop in pairwise([*starts, len(rows)]):
        read_table(table_in(rows[start:stop], ledger), ledger)


def read_table(table: Table, ledger: Ledger) -> None:
    words = table.word_columns(ledger.options)
    clues = clue_columns(table, words, ledger.options)
    reading = ledger.reading
    reading.columns = choices_of(table.columns) if len(table.columns) > 1 else {}
    if len(words) == 1 and words[0].header:
        taken = f"the clues from the column {quote(clues[0].name)}" if clues else ""
        if (choice := taken or f"the column {quote(words[0].header)}") not in reading.choices:
            reading.choices.append(choice)
    for column in words:
        if len(words) > 1 and column.header:
            ledger.mention(Kind.HEADING, column.header, table.header[0].line)
        add_entries(column.cells, clues if column is words[0] else [], ledger)
    leave_out_the_rest(table, words, [*words, *clues], ledger)


def clue_columns(table: Table, used: Sequence[Column], options: ReadOptions) -> list[Column]:
    """The column of clues, and any cells after it, which are a clue's unquoted commas at work."""
    if not options.clues:
        return []
    taken = set(used)
    others = [column for column in table.columns if column not in taken]
    named = [each for each in others if each.role is Role.CLUE]
    unnamed = [each for each in others if each.role in (None, Role.LANGUAGE)]
    texts = [each for each in unnamed if not each.holds_numbers]
    prose = [each for each in others if each.holds_prose]
    if not (found := named or texts or prose or unnamed):
        return []
    clues = found[0]
    is_last = used[-1].at < clues.at and clues.at >= table.width - 1
    return [each for each in others if each is clues or (is_last and each.at > clues.at)]


def add_entries(cells: dict[int, Span], clues: Sequence[Column], ledger: Ledger) -> None:
    """One column's cells as they are, each with its clue. If all are numbered, the numbers go."""
    bare = {row: without_marker(cell) for row, cell in cells.items()}
    are_marked = all(bare[row] is not cell for row, cell in cells.items())
    for row, word in (bare if are_marked else cells).items():
        ledger.add(Kind.ENTRY, word)
        ledger.add_clue([column.cells[row] for column in clues if row in column.cells])
    for row, cell in cells.items() if are_marked else ():
        ledger.add(Kind.MARKER, cell.part(0, bare[row].start - cell.start))


def leave_out_the_rest(
    table: Table, words: Collection[Column], used: Collection[Column], ledger: Ledger
) -> None:
    """A column is named once. A cell in a row that has no word is named by itself."""
    rows = {row for column in words for row in column.cells}
    words, used = frozenset(words), frozenset(used)
    for column in table.columns:
        if column not in used and not table.is_beyond(column):
            ledger.mention(Kind.COLUMN, column.sign, next(iter(column.cells.values())).line)
        for row, cell in column.cells.items():
            if row not in rows and column not in words:
                ledger.add(Kind.REMARK, cell)
            elif column not in used:
                ledger.add(Kind.CELL if table.is_beyond(column) else Kind.UNUSED, cell)
