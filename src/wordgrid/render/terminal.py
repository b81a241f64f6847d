"""Results as a person reads them in a terminal.

Users' text goes into Rich only as `Text`, which is never read as markup.
"""

from collections.abc import Iterable, Mapping, Sequence
from shutil import get_terminal_size

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from wordgrid.board import Board, Cell, cells_text
from wordgrid.errors import listing, plural, printable
from wordgrid.languages import Language, evident_language
from wordgrid.reading import Reading
from wordgrid.reading.result import Kind
from wordgrid.render.chosen import Report
from wordgrid.rules import COMPASS, Rules
from wordgrid.search.results import Match

_LARGEST_DRAWING = 60  # cells a side
_MOST_PLACED = 300  # words


def solution_view(report: Report, source: str) -> RenderableType:
    """`source` describes the word list."""
    solution, rules = report.solution, report.solution.rules
    facts = {"Rules": describe(rules, solution.board), "List": source}
    if report.missing:
        facts["Not found"] = listing(sorted(report.missing, key=rules.writing.sort_key))
    elif solution.matches:
        facts["Longest"] = report.written(solution.longest)
    headline = totals(len(solution.matches), solution.score)
    summary = board_view(solution.board, rules.writing, headline, facts)
    if not solution.matches:
        return summary
    # A puzzle's solver wants to know where each word is. With a whole dictionary, only which.
    placed = rules.straight and len(solution.matches) <= _MOST_PLACED
    return Group(summary, "", (_by_place if placed else _by_length)(report))


def reading_view(reading: Reading, keeping_names: str) -> RenderableType:
    facts = {"Title": reading.title or ""}
    if reading.words:
        entries = listing(list(reading.words), _MOST_PLACED, " · ")
        facts["Words"] = f"{len(reading.words):,}: {entries}"
    left_out = [
        f"{plural(len(texts), *kind.value)}: {listing(texts, 20, ' · ')}"
        + f". {keeping_names}" * (kind is Kind.NAME)
        for kind, texts in reading.left_out.items()
    ]
    notes = _notes([*facts.items(), *(("Left out", text) for text in left_out)])
    if reading.board is None:
        return notes
    language = evident_language(reading.language, reading.tiles, "".join(reading.board.tiles))
    headline = f"A {reading.board.height:,}×{reading.board.width:,} board"
    board = board_view(reading.board, language, headline, {})
    return Group(board, "", notes) if notes.rows else board


def totals(words: int, score: int) -> str:
    return f"{plural(words, 'word')}, {plural(score, 'point')}"


def _table() -> Table:
    return Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, border_style="dim")


def _in_order(matches: Iterable[Match], report: Report) -> list[Match]:
    """Sorted as the list's language sorts them."""
    key = report.solution.rules.writing.sort_key
    return sorted(matches, key=lambda match: key(report.written(match.word)))


def _by_place(report: Report) -> Table:
    table, compass = _table(), {move: name for name, move in COMPASS.items()}
    for heading in ("Word", "From", "To", "Runs"):
        table.add_column(heading, overflow="fold")
    for word, path, _ in _in_order(report.solution.matches, report):
        (row, column), second = path[0], path[:2][-1]
        runs = compass.get((second[0] - row, second[1] - column), "")
        table.add_row(
            _plain(report.written(word)), cells_text(path[:1]), cells_text(path[-1:]), runs
        )
    return table


def _by_length(report: Report) -> Table:
    table = _table()
    for heading in ("Letters", "Points", "Count"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Words", overflow="fold")
    table.show_lines = True
    for length, matches in report.solution.by_length().items():
        words = "  ".join(report.written(match.word) for match in _in_order(matches, report))
        table.add_row(str(length), f"{matches[0].points:,}", f"{len(matches):,}", _plain(words))
    return table


def _notes(facts: Iterable[tuple[str, str]]) -> Table:
    notes = Table.grid(padding=(0, 2))
    notes.add_column(style="dim", no_wrap=True)
    notes.add_column(overflow="fold")
    for name, fact in facts:
        if fact:
            notes.add_row(name, _plain(fact))
    return notes


def board_view(
    board: Board,
    language: Language,
    headline: str,
    facts: Mapping[str, str],
    path: Sequence[Cell] = (),
) -> RenderableType:
    """The board, with `path` numbered on it, and beside or below it what there is to say."""
    text = Group(_plain(headline, "bold"), _notes(facts.items()))
    drawing = (
        _drawing(board, language, path)
        if max(board.height, board.width) <= _LARGEST_DRAWING
        else None
    )
    if drawing is None or drawing.split()[0].cell_len > get_terminal_size().columns:
        return Group(f"A {board.height:,}×{board.width:,} board, too large to show here.", text)
    if drawing.split()[0].cell_len > 36:
        return Group(drawing, "", text)
    both = Table.grid(padding=(0, 4))
    both.add_column(no_wrap=True)
    both.add_row(drawing, text)
    return both


def describe(rules: Rules, board: Board) -> str:
    if rules.straight:
        everywhere = len(rules.directions) == len(COMPASS)
        details = ["straight " + ("in 8 directions" if everywhere else " ".join(rules.directions))]
    elif len(rules.directions) == len(COMPASS):
        details = ["8 neighbours"]
    elif rules.directions == Rules.preset("orthogonal").directions:
        details = ["4 neighbours"]
    else:
        details = ["moves " + " ".join(rules.directions)]
    if rules.min_length > 1:
        details.append(f"{rules.min_length} letters or more")
    if rules.q_is_qu and "qu" in board.tiles:
        details.append("q is read as Qu (--plain-q turns that off)")
    if rules.language:
        details.append(rules.writing.name)
    if rules.fold_accents:
        details.append("accents ignored")
    return f"{rules.name}: {', '.join(details)}"


def _drawing(board: Board, language: Language, path: Sequence[Cell]) -> Text:
    # Numbers, so that the order shows without colour.
    order = {cell: str(number) for number, cell in enumerate(path, 1)}
    labels = [
        [_label(tile, language, order.get((r, c), ""), bool(path)) for c, tile in enumerate(row)]
        for r, row in enumerate(board.rows)
    ]
    width = max(label.cell_len for row in labels for label in row)
    for row in labels:
        for label in row:
            label.align("left", width)
    return Text("\n", no_wrap=True, overflow="ignore").join(Text(" ").join(row) for row in labels)


def _label(tile: str | None, language: Language, number: str, dim_others: bool) -> Text:
    if tile is None:
        return Text("·", "dim")
    if number:
        return Text.assemble((language.capital(tile), "bold reverse"), (number, "bold"))
    return Text(tile, "dim") if dim_others else Text(language.capital(tile), "bold")


def _plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
