"""wordgrid solve"""

from pathlib import Path

import click

import wordgrid as wg
from wordgrid.cli import inputs, options
from wordgrid.cli.output import emit_json, emit_lines, emit_matches_csv, show, tell
from wordgrid.errors import InputError, listing, quote
from wordgrid.files import write_whole
from wordgrid.render.svg import answer_key_svg, board_svg


@click.command("solve")
@click.argument("board")
@options.words()
@options.rules()
@options.format("table", "words", "json", "csv")
@click.option("--svg", type=options.FILE, help="Also draw a path, or for lines the answer key.")
@click.option("--draw", metavar="WORD", help="The word for --svg.  [default: the longest]")
@options.timeout()
@options.encoding
def command(
    board: str,
    words: str | None,
    word: tuple[str, ...],
    rules: wg.Rules,
    format: str,
    svg: Path | None,
    draw: str | None,
    timeout: float,
    encoding: str,
) -> None:
    """List every word on a board.

    BOARD is the board itself, such as pers/latg/sine/ters; a file; or - for standard input.
    """
    if draw is not None and svg is None:
        raise InputError("--draw needs --svg FILE")
    inputs.refuse_to_overwrite(svg, board, words)
    tiles = inputs.board_from(board, encoding)
    chosen = inputs.words_from(words, word, encoding)
    solution = wg.solve(tiles, chosen.lexicon, rules, timeout=timeout)
    if svg:
        write_whole(svg, _drawing(solution, draw).encode())
    if format == "table":
        from wordgrid.render.terminal import solution_view

        missing = chosen.missing(solution)
        show(solution_view(solution, str(chosen), chosen.written(rules), missing or ()))
    elif format == "json":
        emit_json(chosen.report(solution))
    else:
        if format == "words":
            emit_lines(solution.words)
        else:
            emit_matches_csv(solution.matches)
        if missing := chosen.missing(solution):
            tell(f"Not found: {listing(missing)}")


def _drawing(solution: wg.Solution, wanted: str | None) -> str:
    if solution.rules.straight and wanted is None:
        return answer_key_svg(solution.board, solution.matches)
    word = solution.longest if wanted is None else solution.rules.spell(wanted)
    match = next((match for match in solution.matches if match.word == word), None)
    if match is None and wanted is not None:
        raise InputError(f"--draw: {quote(wanted)} is not among the words found")
    return board_svg(solution.board, match)
