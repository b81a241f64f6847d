"""Results as a person reads them in a terminal.

Users' text goes into Rich only as `Text`, which is never read as markup.
"""

from collections.abc import Mapping, Sequence
from shutil import get_terminal_size

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from wordgrid.board import Board, Cell, cells_text
from wordgrid.errors import listing, plural, printable
from wordgrid.rules import COMPASS, Rules
from wordgrid.search.results import Solution

_LARGEST_DRAWING = 60  # cells a side
_MOST_PLACED = 300  # words


def solution_view(
    solution: Solution, source: str, written: Mapping[str, str], missing: Sequence[str]
) -> RenderableType:
    """`source` describes the word list, and `written` gives words as the user spelled them."""
    facts = {"Rules": describe(solution.rules, solution.board), "List": source}
    if missing:
        facts["Not found"] = listing(missing)
    elif solution.matches:
        facts["Longest"] = written.get(solution.longest, solution.longest)
    summary = board_view(solution.board, totals(len(solution.matches), solution.score), facts)
    if not solution.matches:
        return summary
    # A puzzle's solver wants to know where each word is. With a whole dictionary, only which.
    placed = solution.rules.straight and len(solution.matches) <= _MOST_PLACED
    return Group(summary, "", (_by_place if placed else _by_length)(solution, written))


def totals(words: int, score: int) -> str:
    return f"{plural(words, 'word')}, {plural(score, 'point')}"


def _table() -> Table:
    return Table(box=box.HORIZONTALS, show_edge=False, pad_edge=False, border_style="dim")


def _by_place(solution: Solution, written: Mapping[str, str]) -> Table:
    table, compass = _table(), {move: name for name, move in COMPASS.items()}
    for heading in ("Word", "From", "To", "Runs"):
        table.add_column(heading, overflow="fold")
    for word, path, _ in solution.matches:
        (row, column), second = path[0], path[:2][-1]
        runs = compass.get((second[0] - row, second[1] - column), "")
        table.add_row(
            _plain(written.get(word, word)), cells_text(path[:1]), cells_text(path[-1:]), runs
        )
    return table


def _by_length(solution: Solution, written: Mapping[str, str]) -> Table:
    table = _table()
    for heading in ("Letters", "Points", "Count"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Words", overflow="fold")
    table.show_lines = True
    for length, matches in solution.by_length().items():
        words = "  ".join(written.get(match.word, match.word) for match in matches)
        table.add_row(str(length), f"{matches[0].points:,}", f"{len(matches):,}", _plain(words))
    return table


def board_view(
    board: Board, headline: str, facts: Mapping[str, str], path: Sequence[Cell] = ()
) -> RenderableType:
    """The board, with `path` numbered on it, and beside or below it what there is to say."""
    notes = Table.grid(padding=(0, 2))
    notes.add_column(style="dim", no_wrap=True)
    notes.add_column(overflow="fold")
    for name, fact in facts.items():
        notes.add_row(name, _plain(fact))
    text = Group(_plain(headline, "bold"), notes)
    drawing = _drawing(board, path) if max(board.height, board.width) <= _LARGEST_DRAWING else None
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
    if rules.fold_accents:
        details.append("accents ignored")
    return f"{rules.name}: {', '.join(details)}"


def _drawing(board: Board, path: Sequence[Cell]) -> Text:
    # Numbers, so that the order shows without colour.
    order = {cell: str(number) for number, cell in enumerate(path, 1)}
    labels = [
        [_label(tile, order.get((r, c), ""), bool(path)) for c, tile in enumerate(row)]
        for r, row in enumerate(board.rows)
    ]
    width = max(label.cell_len for row in labels for label in row)
    for row in labels:
        for label in row:
            label.align("left", width)
    return Text("\n", no_wrap=True, overflow="ignore").join(Text(" ").join(row) for row in labels)


def _label(tile: str | None, number: str, dim_others: bool) -> Text:
    if tile is None:
        return Text("·", "dim")
    if number:
        return Text.assemble((tile.capitalize(), "bold reverse"), (number, "bold"))
    return Text(tile, "dim") if dim_others else Text(tile.capitalize(), "bold")


def _plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)
