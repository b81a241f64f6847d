"""wordgrid solve"""

from pathlib import Path

import click

from wordgrid.cli import options, pictures
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import TERMINAL, emit_json, emit_lines, emit_matches_csv, show, tell
from wordgrid.jobs.solving import Solved, SolveRequest, solve
from wordgrid.model.board import Path as Cells
from wordgrid.reading.options import PictureOptions
from wordgrid.render.report import Report
from wordgrid.search.results import Match
from wordgrid.system.errors import InputError, listing, printable, quote
from wordgrid.system.files import SVG, write_whole


@click.command("solve")
@click.argument("board")
@options.of(SolveRequest, reading=PictureOptions)
@options.format("table", "words", "json", "csv")
@click.option("--svg", type=options.FILE, help="Also draw a path, or for lines the answer key.")
@click.option("--draw", metavar="WORD", help="The one word to draw.  [default: the best]")
@pictures.marking
def command(
    board: str,
    inputs: Inputs,
    format: str,
    svg: Path | None,
    draw: str | None,
    marking: pictures.Marking,
) -> None:
    """List every word on a board.

    BOARD is the board itself, such as pers/latg/sine/ters; a file, which may be a picture or a
    PDF; or - for standard input. If it holds a word list too, those are the words, unless others
    are given. Otherwise the list is english.
    """
    if draw is not None and not (svg or marking.is_wanted):
        raise InputError("--draw needs --svg FILE, --picture FILE or --show")
    refuse_to_overwrite(svg, SVG, board, *inputs.list_files)
    marking.check(board)
    solved = solve(inputs.request(SolveRequest, board=inputs.board(board)), TERMINAL)
    if solved.hint:
        tell(f"No words, since {solved.hint}.")
    if svg:
        write_whole(svg, _drawing(solved.report, draw).encode(), SVG)
    if marking.is_wanted:
        marking.draw(solved.question.reading, _marked_paths(solved, draw))
    _print(solved, format)


def _print(solved: Solved, format: str) -> None:
    report, question = solved.report, solved.question
    if format == "table":
        from wordgrid.render.terminal import solution_view

        return show(solution_view(report, question.words.described(question.rules)))
    if format == "json":
        return emit_json(solved.to_json())
    if format == "words":
        emit_lines(printable(e) for match in report.listed for e in report.entries(match.word))
    else:
        emit_matches_csv(report.listed)
    if report.missing:
        tell(f"Not found: {listing(report.missing)}")
    if report.twice:
        tell(f"Hidden twice: {listing(list(map(report.written, report.twice)))}")
    return None


def _marked_paths(solved: Solved, wanted: str | None) -> list[Cells]:
    """Every word of a worksheet, and otherwise just one."""
    question, reading = solved.question, solved.question.reading
    is_a_worksheet = question.rules.straight or (reading.game and reading.words)
    if wanted is None and question.words.own and is_a_worksheet:
        return [match.path for match in solved.report.listed]
    match = _drawn(solved.report, wanted)
    return [match.path] if match else []


def _drawing(report: Report, wanted: str | None) -> str:
    from wordgrid.render.svg import answer_key_svg, board_svg

    solution, rules = report.solution, report.solution.rules
    if rules.straight and wanted is None:
        return answer_key_svg(solution.board, rules, report.listed)
    match = _drawn(report, wanted)
    captioned = match and match._replace(word=printable(report.entries(match.word)[0]))
    return board_svg(solution.board, rules, captioned)


def _drawn(report: Report, wanted: str | None) -> Match | None:
    solution = report.solution
    usual = report.listed[0].word if report.ranked and report.listed else solution.longest
    word = usual if wanted is None else solution.rules.spell(wanted)
    match = next((match for match in solution.matches if match.word == word), None)
    if match is None and wanted is not None:
        raise InputError(f"--draw: {quote(wanted)} is not among the words found")
    return match
