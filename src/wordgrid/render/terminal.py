"""Results as a person reads them in a terminal. Each view is a list of lines."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from click import style

from wordgrid.model.board import Board, Cell, cells_text
from wordgrid.model.games import COMPASS
from wordgrid.model.languages import evident_language
from wordgrid.model.rules import Rules
from wordgrid.reading import Reading
from wordgrid.reading.result import Kind, by_kind
from wordgrid.render.columns import Lines, beside, padded, room, table, width_of, wrapped
from wordgrid.render.looks import Look, looks_of
from wordgrid.render.report import Report
from wordgrid.search.results import Match
from wordgrid.system.errors import listing, plural

_LARGEST_DRAWING = 60  # cells a side
_WIDEST_BESIDE_TEXT = 36
_MOST_PLACED = 300  # words
_MOST_NEAR_MISSES = 10
_MOST_OTHER_PLACES = 5
_MOST_LEFT_OUT = 20
_GAP_BESIDE_THE_BOARD = 4
_GAP_AFTER_A_NAME = 2
_BONUS_COLOURS = {"dl": "green", "tl": "blue", "dw": "yellow", "tw": "red"}
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def solution_view(report: Report, source: str) -> Lines:
    """The board, its totals and its words. `source` describes the word list."""
    solution, rules = report.solution, report.solution.rules
    facts = {"Rules": describe(rules, solution.board), "List": source}
    if report.missing:
        facts["Not found"] = listing(sorted(report.missing, key=rules.writing.sort_key))
    if solution.matches and not (report.missing and rules.straight):
        facts["Longest"] = report.written(solution.longest)
    headline = totals(len(solution.matches), solution.score)
    summary = board_view(solution.board, rules, headline, facts)
    afterwards = _afterwards(report)
    if not report.listed:
        return [*summary, *afterwards]
    # A puzzle's solver wants to know where each word is. With a whole dictionary, only which.
    if report.ranked:
        words = _with_paths(report)
    elif rules.straight and len(report.listed) <= _MOST_PLACED:
        words = _by_place(report)
    else:
        words = _by_length(report)
    remarks = []
    if cut := len(solution.matches) - len(report.listed):
        remarks.append(f"… and {cut:,} more")
    if any(match.word in report.rare for match in report.listed):
        remarks.append("* rare: not in the list common")
    return [*summary, "", *words, *(style(note, dim=True) for note in remarks), *afterwards]


def _afterwards(report: Report) -> Lines:
    """What someone who is solving a puzzle from its own list wants last."""
    if report.missing is None or not report.solution.rules.straight:
        return []
    facts = [
        ("Nearly", f"{entry}: {spelled}, {_from_and_to(path)}")
        for entry, (spelled, path) in islice(report.near.items(), _MOST_NEAR_MISSES)
    ]
    for word, paths in report.twice.items():
        places = listing(list(map(_from_and_to, paths)), _MOST_OTHER_PLACES)
        facts.append(("Twice", f"{report.written(word)} is also {places}"))
    board = report.solution.board
    if report.listed and max(board.height, board.width) <= _LARGEST_DRAWING:
        facts.append(("Leftover", report.leftover))
    return _set_apart(notes(facts, room()))


def _from_and_to(path: Sequence[Cell]) -> str:
    return f"from {cells_text(path[:1])} to {cells_text(path[-1:])}"


def _set_apart(lines: Lines) -> Lines:
    """Put a blank line before these lines, if there are any."""
    return ["", *lines] if lines else []


def totals(words: int, score: int) -> str:
    return f"{plural(words, 'word')}, {plural(score, 'point')}"


def _shown(match: Match, report: Report) -> str:
    written = report.written(match.word)
    return f"{written}*" if match.word in report.rare else written


def _in_order(matches: Iterable[Match], report: Report) -> list[Match]:
    key = report.solution.rules.writing.sort_key
    return sorted(matches, key=lambda match: key(report.written(match.word)))


def _with_paths(report: Report) -> Lines:
    rows = [(f"{m.points:,}", _shown(m, report), cells_text(m.path)) for m in report.listed]
    return table(("Points", "Word", "Path"), rows, figures=1)


def _by_place(report: Report) -> Lines:
    compass = {move: name for name, move in COMPASS.items()}
    rows = []
    for match in _in_order(report.listed, report):
        path = match.path
        first = path[0]
        second = path[1] if len(path) > 1 else first
        runs = compass.get((second[0] - first[0], second[1] - first[1]), "")
        rows.append((_shown(match, report), cells_text(path[:1]), cells_text(path[-1:]), runs))
    return table(("Word", "From", "To", "Runs"), rows)


def _by_length(report: Report) -> Lines:
    rows = [
        (
            str(length),
            f"{matches[0].points:,}",
            f"{len(matches):,}",
            "  ".join(_shown(match, report) for match in _in_order(matches, report)),
        )
        for length, matches in report.solution.by_length().items()
    ]
    return table(("Letters", "Points", "Count", "Words"), rows, figures=3, ruled=True)


def reading_view(reading: Reading, keeping_names: str) -> Lines:
    facts = [("Title", reading.title or "")]
    if reading.words:
        entries = listing(list(reading.words), _MOST_PLACED, " · ")
        facts.append(("Words", f"{len(reading.words):,}: {entries}"))
    for kind, parts in by_kind(reading.left_out).items():
        texts = [f"{part.text} (line {part.line})" if part.line else part.text for part in parts]
        counted = f"{plural(len(texts), *kind.value)}: {listing(texts, _MOST_LEFT_OUT, ' · ')}"
        if kind is Kind.NAME:
            counted += f". {keeping_names}"
        facts.append(("Left out", counted))
    if reading.picture:
        settled = [
            f"{cells_text([cell])} by {word}" for cell, word in reading.picture.settled.items()
        ]
        said = notes([*facts, ("Settled", ", ".join(settled))], room())
        return [*picture_view(reading), *_set_apart(said)]
    said = notes(facts, room())
    if reading.board is None:
        return said
    rules = Rules("", language=reading.language).suited_to(
        reading.tiles + "".join(reading.board.tiles), ""
    )
    headline = f"A {reading.board.height:,}×{reading.board.width:,} board"
    return [*board_view(reading.board, rules, headline, {}), *_set_apart(said)]


def picture_view(reading: Reading) -> Lines:
    """The board as it was read, with a question mark after each cell that is unsure."""
    assert reading.board is not None and reading.picture is not None
    board, unsure = reading.board, reading.picture.unsure
    capital = evident_language(reading.language, reading.tiles).capital
    width = max(map(len, board.tiles))
    if unsure:
        width += len("?")
        doubts = f"Check the cells marked ?, which are unsure: {cells_text(unsure)}"
    else:
        doubts = "No cell is in doubt."

    def label_of(cell: Cell, tile: str | None) -> str:
        label = capital(tile) if tile else "·"
        return f"{label}?" if cell in unsure and tile != "?" else label

    rows = [
        [label_of((r, c), tile) for c, tile in enumerate(row)] for r, row in enumerate(board.rows)
    ]
    lines = [" ".join(padded(label, width) for label in row).rstrip() for row in rows]
    return [*lines, *wrapped(f"Read as {board.height}×{board.width}. {doubts}", room())]


def notes(facts: Iterable[tuple[str, str]], width: int) -> Lines:
    """Set each fact beside its name. An empty fact is left out."""
    given = [(name, fact) for name, fact in facts if fact]
    indent = max((len(name) for name, _ in given), default=0)
    lines = []
    for name, fact in given:
        label = style(name.ljust(indent), dim=True)
        text = wrapped(fact, width - indent - _GAP_AFTER_A_NAME)
        lines += beside([label], text, _GAP_AFTER_A_NAME)
    return lines


def board_view(
    board: Board, rules: Rules, headline: str, facts: Mapping[str, str], path: Sequence[Cell] = ()
) -> Lines:
    """The board, with `path` numbered on it, and beside or below it what there is to say."""

    def text(width: int) -> Lines:
        bold = [style(line, bold=True) for line in wrapped(headline, width)]
        return bold + notes(facts.items(), width)

    small = max(board.height, board.width) <= _LARGEST_DRAWING
    drawing = _drawing(board, rules, path) if small else []
    width = width_of(drawing[0]) if drawing else 0
    if width == 0 or width > room():
        return [f"A {board.height:,}×{board.width:,} board, too large to show here.", *text(room())]
    if width > _WIDEST_BESIDE_TEXT:
        return [*drawing, "", *text(room())]
    return beside(drawing, text(room() - width - _GAP_BESIDE_THE_BOARD), _GAP_BESIDE_THE_BOARD)


def describe(rules: Rules, board: Board) -> str:
    everywhere = len(rules.directions) == len(COMPASS)
    if rules.straight:
        details = ["straight " + ("in 8 directions" if everywhere else " ".join(rules.directions))]
    elif everywhere or rules.directions == ("N", "W", "E", "S"):
        details = [f"{len(rules.directions)} neighbours"]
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


def _drawing(board: Board, rules: Rules, path: Sequence[Cell]) -> Lines:
    # Numbers, so that the order shows without colour.
    order = {cell: str(number) for number, cell in enumerate(path, 1)}
    looks = looks_of(board, rules)
    labels = [
        [
            _label(looks[tile], order.get((r, c), ""), bool(path)) if tile else style("·", dim=True)
            for c, tile in enumerate(row)
        ]
        for r, row in enumerate(board.rows)
    ]
    width = max(width_of(label) for row in labels for label in row)
    return [" ".join(padded(label, width) for label in row) for row in labels]


def _label(look: Look, number: str, dim_others: bool) -> str:
    """A value is a subscript, as on the tile itself, so that it is not taken for the order."""
    if number:
        letters = style(look.label, bold=True, reverse=True) + style(number, bold=True)
    elif dim_others:
        letters = style(look.label.lower(), dim=True)
    else:
        letters = style(look.label, bold=True)
    value = "" if look.value is None else str(look.value).translate(_SUBSCRIPTS)
    bonus = style(f":{look.bonus}", fg=_BONUS_COLOURS[look.bonus]) if look.bonus else ""
    return letters + value + bonus
