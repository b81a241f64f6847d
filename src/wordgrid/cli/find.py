"""wordgrid find"""

import json
import sys
from collections.abc import Iterable
from itertools import chain

import click

import wordgrid as wg
from wordgrid.board import Cell, cells_text
from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import (
    Exit,
    emit,
    emit_csv,
    emit_json,
    emit_lines,
    emit_matches_csv,
    show,
    tell,
)
from wordgrid.errors import InputError, plural, printable, quote
from wordgrid.letters import is_letters
from wordgrid.render.chosen import respelled
from wordgrid.search.question import suited


@click.command("find")
@click.argument("board")
@click.argument("word")
@click.option("--all", "every", is_flag=True, help="List every path.")
@click.option("--starts", is_flag=True, help="List the cells on which a path can begin.")
@click.option("--walks", is_flag=True, help="Count the spellings when cells may be reused.")
@click.option("--modulo", metavar="M", type=int, help="Give the count of walks modulo M.")
@options.rules(min_length=False)
@options.format("table", "words", "json", "csv")
@options.timeout()
@options.inputs(lists=False)
def command(
    board: str,
    word: str,
    every: bool,
    starts: bool,
    walks: bool,
    modulo: int | None,
    rules: wg.Rules,
    format: str,
    timeout: float,
    inputs: Inputs,
) -> Exit:
    """Look for one word on a board.

    BOARD is the board itself, such as pers/latg/sine/ters; a file; or - for standard input.
    With --walks, WORD may be a number, to count all walks of that many cells.
    The exit status is 0 if the word is there, 1 if it is not, and 3 if time ran out first.
    """
    if every + starts + walks > 1:
        raise InputError("give only one of --all, --starts and --walks")
    if modulo is not None and not walks:
        raise InputError("--modulo needs --walks")
    tiles, rules = suited(inputs.board(board), word, rules)
    if not (walks or is_letters(rules.query(word))):
        tell(f"No board can spell {quote(word)}, since it is not all letters.")
    if walks:
        sys.set_int_max_str_digits(0)
        wanted = int(word) if word.lstrip("-").isdecimal() and word.count("-") < 2 else word
        count = wg.count_walks(tiles, wanted, rules, modulo=modulo, timeout=timeout)
        _print_walks(count, format)
        found = count > 0 or modulo is not None  # a remainder of 0 does not show absence
    elif every:
        found = _print_all(wg.find_all(tiles, word, rules, timeout=timeout), format, word)
    elif starts:
        cells = wg.find_starts(tiles, word, rules, timeout=timeout)
        _print_starts(cells, format)
        found = bool(cells)
    else:
        match = wg.find(tiles, word, rules, timeout=timeout)
        _print_one(match, format, tiles, word, rules)
        found = match is not None
    return Exit.DONE if found else Exit.NO


def _print_one(
    match: wg.Match | None, format: str, board: wg.Board, word: str, rules: wg.Rules
) -> None:
    if format == "json":
        emit_json({"match": match and match.to_json()})
    elif format == "csv":
        emit_matches_csv([match] if match else [])
    elif format == "words":
        emit_lines([_spelled(word, match)] if match else [])
    else:
        from wordgrid.render.terminal import board_view, describe

        board = board.map(rules.face)
        facts = {"Rules": describe(rules, board)}
        if match:
            headline = f"{word}: found, {plural(match.points, 'point')}"
            show(
                board_view(
                    board,
                    rules.writing,
                    headline,
                    {"Path": cells_text(match.path)} | facts,
                    match.path,
                )
            )
        else:
            show(board_view(board, rules.writing, f"{word}: not on this board", facts))


def _spelled(typed: str, match: wg.Match) -> str:
    return printable(respelled(typed.strip(), match.word))


def _print_all(matches: Iterable[wg.Match], format: str, word: str) -> bool:
    """Print the matches as they come, since there may be more than memory holds."""
    rest = iter(matches)
    first = next(rest, None)
    matches = chain([first] if first else [], rest)
    if format == "json":
        emit('{"matches": [')
        for number, match in enumerate(matches):
            emit(", " * (number > 0) + json.dumps(match.to_json(), ensure_ascii=False))
        emit("]}\n")
    elif format == "csv":
        emit_matches_csv(matches)
    elif format == "words":
        emit_lines(_spelled(word, match) for match in matches)
    else:
        count = 0
        for match in matches:
            emit(cells_text(match.path) + "\n")
            count += 1
        emit(plural(count, "path") + "\n")
    return first is not None


def _print_starts(cells: list[Cell], format: str) -> None:
    if format == "json":
        emit_json({"starts": cells})
    elif format == "csv":
        emit_csv(("row", "column"), cells)
    else:
        emit_lines(cells_text([cell]) for cell in cells)
        emit_lines([plural(len(cells), "start")] if format == "table" else [])


def _print_walks(count: int, format: str) -> None:
    if format == "json":
        emit_json({"walks": count})
    else:
        emit_lines(["walks", count] if format == "csv" else [count])
