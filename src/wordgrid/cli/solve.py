"""wordgrid solve"""

from pathlib import Path

import click

import wordgrid as wg
from wordgrid.cli import options, pictures
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import emit_json, emit_lines, emit_matches_csv, show, tell
from wordgrid.render.report import Listing, Report
from wordgrid.search.solving import solve
from wordgrid.system.errors import InputError, listing, printable, quote
from wordgrid.system.files import SVG, write_whole


@click.command("solve")
@click.argument("board")
@options.words()
@options.rules()
@click.option(
    "--sort",
    type=click.Choice(["points", "length", "word"]),
    help="List each word with its path, in this order.",
)
@click.option("--top", metavar="N", type=int, help="List only the first N: by default, the best.")
@options.format("table", "words", "json", "csv")
@click.option("--svg", type=options.FILE, help="Also draw a path, or for lines the answer key.")
@click.option("--draw", metavar="WORD", help="The one word to draw.  [default: the best]")
@pictures.marking
@options.page
@options.timeout()
@options.inputs()
@options.filling(Listing, "listed")
@options.filling(pictures.Marking, "marking")
def command(
    board: str,
    words: tuple[str, ...],
    word: tuple[str, ...],
    rules: wg.Rules,
    listed: Listing,
    marking: pictures.Marking,
    format: str,
    svg: Path | None,
    draw: str | None,
    timeout: float,
    inputs: Inputs,
) -> None:
    """List every word on a board.

    BOARD is the board itself, such as pers/latg/sine/ters; a file, which may be a picture or a
    PDF; or - for standard input. If it holds a word list too, those are the words, unless others
    are given.
    """
    if draw is not None and not (svg or marking.is_wanted):
        raise InputError("--draw needs --svg FILE, --picture FILE or --show")
    refuse_to_overwrite(svg, SVG, board, *words)
    marking.check(board)
    question = inputs.question(board, words, word, rules, timeout)
    reading, chosen, rules = question.reading, question.words, question.rules
    report = Report.of(solve(question.board, question.lexicon, rules, timeout), chosen, listed)
    if not report.solution.matches and (hint := question.hint()):
        tell(f"No words, since {hint}.")
    if svg:
        write_whole(svg, _drawing(report, draw).encode(), SVG)
    if marking.is_wanted:
        is_a_key = (
            draw is None and chosen.own and (rules.straight or (reading.game and reading.words))
        )
        drawn = report.listed if is_a_key else filter(None, [_drawn(report, draw)])
        marking.draw(reading, [match.path for match in drawn])
    if format == "table":
        from wordgrid.render.terminal import solution_view

        show(solution_view(report, chosen.described(rules)))
    elif format == "json":
        reply = report.to_json()
        if reading.picture:
            reply["unsure"] = reading.picture.unsure
        emit_json(reply)
    else:
        if format == "words":
            emit_lines(printable(e) for match in report.listed for e in report.entries(match.word))
        else:
            emit_matches_csv(report.listed)
        if report.missing:
            tell(f"Not found: {listing(report.missing)}")
        if report.twice:
            tell(f"Hidden twice: {listing(list(map(report.written, report.twice)))}")


def _drawing(report: Report, wanted: str | None) -> str:
    from wordgrid.render.svg import answer_key_svg, board_svg

    solution, rules = report.solution, report.solution.rules
    if rules.straight and wanted is None:
        return answer_key_svg(solution.board, rules, report.listed)
    match = _drawn(report, wanted)
    captioned = match and match._replace(word=printable(report.entries(match.word)[0]))
    return board_svg(solution.board, rules, captioned)


def _drawn(report: Report, wanted: str | None) -> wg.Match | None:
    solution = report.solution
    usual = report.listed[0].word if report.ranked and report.listed else solution.longest
    word = usual if wanted is None else solution.rules.spell(wanted)
    match = next((match for match in solution.matches if match.word == word), None)
    if match is None and wanted is not None:
        raise InputError(f"--draw: {quote(wanted)} is not among the words found")
    return match
