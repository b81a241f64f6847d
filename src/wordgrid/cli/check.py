"""wordgrid check"""

from collections.abc import Sequence
from pathlib import Path

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import emit_json, show
from wordgrid.model.rules import Rules
from wordgrid.play.rounds import score_round
from wordgrid.system.errors import InputError
from wordgrid.system.files import real_path


@click.command("check")
@click.argument("board")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@options.words()
@options.rules()
@options.format("table", "json")
@options.timeout()
@options.inputs()
def command(
    board: str,
    files: tuple[str, ...],
    words: tuple[str, ...],
    word: tuple[str, ...],
    rules: Rules,
    format: str,
    timeout: float,
    inputs: Inputs,
) -> None:
    """Score the words that each player found on one board.

    BOARD is the board itself, or a file. Each FILE is one player's list, and gives them its name.
    In Boggle, a word that two players have scores for neither. To score whole boards, use score.
    """
    question = inputs.question(board, words, word, rules, timeout)
    lists = {name: inputs.played(file) for name, file in zip(_names(files), files, strict=True)}
    played = score_round(question.board, lists, question.lexicon, question.rules, timeout=timeout)
    if format == "json":
        emit_json(played.to_json())
    else:
        from wordgrid.render.games import round_view

        show(round_view(played, question.words))


def _names(files: Sequence[str]) -> Sequence[str]:
    if len(set(map(real_path, files))) < len(files):
        raise InputError("one file is given twice. Give each player's list once")
    stems = ["you" if file == "-" else Path(file).stem for file in files]
    return stems if len(set(stems)) == len(stems) else files
