"""wordgrid find"""

import json
import sys
from collections.abc import Iterable
from itertools import chain

import click

import wordgrid as wg
from wordgrid.cli import options, pictures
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
from wordgrid.lexicon.word_list import WordList, respelled
from wordgrid.model.board import Cell, cells_text
from wordgrid.model.letters import count_letters, graphemes, is_letters_or_digits
from wordgrid.model.tiles import ANY_LETTER
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, plural, printable, quote

Doubts = dict[str, list[Cell]]
"""What JSON says besides, if the board is a picture."""


@click.command("find")
@click.argument("board")
@click.argument("word")
@click.option("--all", "every", is_flag=True, help="List every path.")
@click.option("--starts", is_flag=True, help="List the cells on which a path can begin.")
@click.option("--walks", is_flag=True, help="Count the spellings when cells may be reused.")
@click.option("--modulo", metavar="M", type=int, help="Give the count of walks modulo M.")
@options.word_list()
@options.rules()
@options.format("table", "words", "json", "csv")
@pictures.marking
@options.page
@options.timeout()
@options.inputs()
@options.filling(pictures.Marking, "marking")
def command(
    board: str,
    word: str,
    every: bool,
    starts: bool,
    walks: bool,
    modulo: int | None,
    words: tuple[str, ...],
    rules: wg.Rules,
    format: str,
    timeout: float,
    inputs: Inputs,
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
    if modulo is not None and not walks:
        raise InputError("--modulo needs --walks")
    if marking.is_wanted and (every or starts or walks):
        raise InputError(
            "--picture and --show draw one path, so leave out --all, --starts and --walks"
        )
    marking.check(board)
    question = inputs.question_about(board, WordList("", [word], own=False), None, rules, timeout)
    reading, tiles, rules = question.reading, question.board, question.rules
    if not (walks or is_letters_or_digits(rules.query(word).replace(ANY_LETTER, "a"))):
        tell(f"No board can spell {quote(word)}, since it is not all letters.")
    doubts = {"unsure": reading.picture.unsure} if reading.picture else {}
    if walks:
        sys.set_int_max_str_digits(0)
        wanted = int(word) if word.lstrip("-").isdecimal() and word.count("-") < 2 else word
        count = wg.count_walks(tiles, wanted, rules, modulo=modulo, timeout=timeout)
        _print_walks(count, format, doubts)
        found = count > 0 or modulo is not None  # a remainder of 0 does not show absence
    elif every:
        matches = wg.find_all(tiles, word, rules, timeout=timeout)
        found = _print_all(matches, format, word, rules, doubts)
    elif starts:
        cells = wg.find_starts(tiles, word, rules, timeout=timeout)
        _print_starts(cells, format, doubts)
        found = bool(cells)
    else:
        wild = ANY_LETTER in word
        chosen = inputs.words(words, (), rules).words if wild or format == "table" else None
        fitting = _fitting(word, rules, chosen) if wild and chosen else []
        with Deadline(timeout).enclosing():
            # Whoever types a `?` is hoping for a real word.
            listed = wg.solve(tiles, fitting, rules).matches if fitting else []
            match = max(listed, key=lambda match: match.points, default=None)
            match = match or wg.find(tiles, word, rules)
        marking.draw(reading, [match.path] if match else [])
        if chosen and format == "table":
            _show_one(match, tiles, word, rules, chosen)
        else:
            _print_one(match, format, word, doubts)
        found = match is not None
    return Exit.DONE if found else Exit.NO


def _fitting(pattern: str, rules: wg.Rules, chosen: WordList) -> list[str]:
    wanted = graphemes(rules.query(pattern))

    def fits(word: str) -> bool:
        letters = graphemes(word)
        return len(letters) == len(wanted) and all(map(_is_allowed, letters, wanted))

    return list(filter(fits, rules.spell_all(list(chosen.lexicon(rules)))))


def _is_allowed(letter: str, wanted: str) -> bool:
    return wanted in (letter, ANY_LETTER)


def _print_one(match: wg.Match | None, format: str, word: str, doubts: Doubts) -> None:
    if format == "json":
        emit_json({"match": match and match.to_json(), **doubts})
    elif format == "csv":
        emit_matches_csv([match] if match else [])
    else:
        emit_lines([_spelled(word, match)] if match else [])


def _show_one(
    match: wg.Match | None, board: wg.Board, word: str, rules: wg.Rules, chosen: WordList
) -> None:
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


def _spelled(typed: str, match: wg.Match) -> str:
    return match.word if ANY_LETTER in typed else printable(respelled(typed.strip(), match.word))


def _print_all(
    matches: Iterable[wg.Match], format: str, word: str, rules: wg.Rules, doubts: Doubts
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


def _print_walks(count: int, format: str, doubts: Doubts) -> None:
    if format == "json":
        emit_json({"walks": count, **doubts})
    else:
        emit_lines(["walks", count] if format == "csv" else [count])
