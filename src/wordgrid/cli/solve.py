"""wordgrid solve"""

from pathlib import Path

import click

import wordgrid as wg
from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import emit_json, emit_lines, emit_matches_csv, show, tell
from wordgrid.errors import InputError, listing, printable, quote
from wordgrid.files import write_whole
from wordgrid.render.chosen import Report
from wordgrid.render.svg import answer_key_svg, board_svg


@click.command("solve")
@click.argument("board")
@options.words()
@options.rules()
@options.format("table", "words", "json", "csv")
@click.option("--svg", type=options.FILE, help="Also draw a path, or for lines the answer key.")
@click.option("--draw", metavar="WORD", help="The word for --svg.  [default: the longest]")
@options.timeout()
@options.inputs()
def command(
    board: str,
    words: str | None,
    word: tuple[str, ...],
    rules: wg.Rules,
    format: str,
    svg: Path | None,
    draw: str | None,
    timeout: float,
    inputs: Inputs,
) -> None:
    """List every word on a board.

    BOARD is the board itself, such as pers/latg/sine/ters; a file; or - for standard input.
    If its text holds a word list too, those are the words, unless others are given.
    """
    if draw is not None and svg is None:
        raise InputError("--draw needs --svg FILE")
    refuse_to_overwrite(svg, board, words)
    reading, chosen, rules = inputs.question(board, words, word, rules)
    report = Report.of(wg.solve(reading, chosen.lexicon(rules), rules, timeout=timeout), chosen)
    if svg:
        write_whole(svg, _drawing(report, draw).encode())
    if format == "table":
        from wordgrid.render.terminal import solution_view

        show(solution_view(report, chosen.described(rules)))
    elif format == "json":
        emit_json(report.to_json())
    else:
        if format == "words":
            emit_lines(
                printable(e) for found in report.solution.words for e in report.entries(found)
            )
        else:
            emit_matches_csv(report.solution.matches)
        if report.missing:
            tell(f"Not found: {listing(report.missing)}")


def _drawing(report: Report, wanted: str | None) -> str:
    solution, language = report.solution, report.solution.rules.writing
    if solution.rules.straight and wanted is None:
        return answer_key_svg(solution.board, solution.matches, language)
    word = solution.longest if wanted is None else solution.rules.spell(wanted)
    match = next((match for match in solution.matches if match.word == word), None)
    if match is None and wanted is not None:
        raise InputError(f"--draw: {quote(wanted)} is not among the words found")
    captioned = match and match._replace(word=printable(report.entries(word)[0]))
    return board_svg(solution.board, captioned, language)
