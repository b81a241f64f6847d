"""wordgrid find"""

import json
import sys
from collections.abc import Iterable
from itertools import chain

import click

from wordgrid.cli import options, pictures
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import (
    TERMINAL,
    Exit,
    emit,
    emit_csv,
    emit_json,
    emit_lines,
    emit_matches_csv,
    show,
)
from wordgrid.jobs import finding
from wordgrid.jobs.finding import FindRequest
from wordgrid.lexicon.word_list import WordList, respelled
from wordgrid.model.board import Board, Cell, cells_text
from wordgrid.model.letters import count_letters
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import ANY_LETTER
from wordgrid.reading.options import PictureOptions
from wordgrid.reading.question import Question
from wordgrid.search.results import Match
from wordgrid.system.errors import InputError, plural, printable

Doubts = dict[str, list[Cell]]
"""What JSON says besides, if the board is a picture."""


@click.command("find")
@click.argument("board")
@click.argument("word")
@click.option("--all", "every", is_flag=True, help="List every path.")
@click.option("--starts", is_flag=True, help="List the cells on which a path can begin.")
@click.option("--walks", is_flag=True, help="Count the spellings when cells may be reused.")
@options.of(FindRequest, reading=PictureOptions, without=["word"])
@options.format("table", "words", "json", "csv")
@pictures.marking
def command(
    board: str,
    word: str,
    every: bool,
    starts: bool,
    walks: bool,
    inputs: Inputs,
    format: str,
    marking: pictures.Marking,
) -> Exit:
    """Look for one word on a board.

    BOARD is the board itself, such as pers/latg/sine/ters; a file; or - for standard input.
    In WORD, ? is any letter. It is looked for whether or not the list has it.
    With --walks, WORD may be a number, to count all walks of that many cells.
    The exit status is 0 if the word is there, 1 if it is not, and 3 if time ran out first.
    """
    if every + starts + walks > 1:
        raise InputError("give only one of --all, --starts and --walks")
    if "modulo" in inputs.given and not walks:
        raise InputError("--modulo needs --walks")
    if marking.is_wanted and (every or starts or walks):
        raise InputError(
            "--picture and --show draw one path, so leave out --all, --starts and --walks"
        )
    marking.check(board)
    request = inputs.request(FindRequest, board=inputs.board(board), word=word)
    if walks:
        is_there = _count_walks(request, format)
    elif every:
        question, matches = finding.find_all(request, TERMINAL)
        is_there = _print_all(matches, format, word, question.rules, _doubts(question))
    elif starts:
        question, cells = finding.find_starts(request, TERMINAL)
        _print_starts(cells, format, _doubts(question))
        is_there = bool(cells)
    else:
        is_there = _find_one(request, format, marking)
    return Exit.DONE if is_there else Exit.NO


def _doubts(question: Question) -> Doubts:
    picture = question.reading.picture
    return {"unsure": picture.unsure} if picture else {}


def _count_walks(request: FindRequest, format: str) -> bool:
    sys.set_int_max_str_digits(0)
    cells = int(request.word) if request.word.removeprefix("-").isdecimal() else None
    question, count = finding.count_walks(request, TERMINAL, cells)
    if format == "json":
        emit_json({"walks": count, **_doubts(question)})
    else:
        emit_lines(["walks", count] if format == "csv" else [count])
    return count > 0 or request.modulo is not None  # a remainder of 0 does not show absence


def _find_one(request: FindRequest, format: str, marking: pictures.Marking) -> bool:
    question, match = finding.find(request, TERMINAL)
    marking.draw(question.reading, [match.path] if match else [])
    if format == "table":
        chosen = request.chosen(TERMINAL).words
        _show_one(match, question.board, request.word, question.rules, chosen)
    else:
        _print_one(match, format, request.word, _doubts(question))
    return match is not None


def _print_one(match: Match | None, format: str, word: str, doubts: Doubts) -> None:
    if format == "json":
        emit_json({"match": match and match.to_json(), **doubts})
    elif format == "csv":
        emit_matches_csv([match] if match else [])
    else:
        emit_lines([_spelled(word, match)] if match else [])


def _show_one(match: Match | None, board: Board, word: str, rules: Rules, chosen: WordList) -> None:
    from wordgrid.render.terminal import board_view, describe

    board = board.map(rules.played)
    facts = {"Rules": describe(rules, board)}
    if match is None:
        show(board_view(board, rules, f"{word}: not on this board", facts))
        return
    if count_letters(match.word) < rules.min_length:
        verdict = "but too short to score"
    elif chosen.has(match.word, rules):
        verdict = plural(match.points, "point")
    else:
        verdict = f"but not in the list {chosen.name}, so it does not score"
    headline = f"{match.word if ANY_LETTER in word else word}: found, {verdict}"
    show(board_view(board, rules, headline, {"Path": cells_text(match.path)} | facts, match.path))


def _spelled(typed: str, match: Match) -> str:
    return match.word if ANY_LETTER in typed else printable(respelled(typed.strip(), match.word))


def _print_all(
    matches: Iterable[Match], format: str, word: str, rules: Rules, doubts: Doubts
) -> bool:
    """Print the matches as they come, since there may be more than memory holds."""
    rest = iter(matches)
    first = next(rest, None)
    matches = chain([first] if first else [], rest)
    if format == "json":
        emit(json.dumps({**doubts, "matches": []}).removesuffix("]}"))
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
            # Each path has its own word for a pattern, and its own points where tiles have values.
            spelled = f"  {match.word}" * (ANY_LETTER in word)
            points = f"  {plural(match.points, 'point')}" * rules.weighs_tiles
            emit(f"{cells_text(match.path)}{spelled}{points}\n")
            count += 1
        emit(plural(count, "path") + "\n")
    return first is not None


def _print_starts(cells: list[Cell], format: str, doubts: Doubts) -> None:
    if format == "json":
        emit_json({"starts": cells, **doubts})
    elif format == "csv":
        emit_csv(("row", "column"), cells)
    else:
        emit_lines(cells_text([cell]) for cell in cells)
        emit_lines([plural(len(cells), "start")] if format == "table" else [])
