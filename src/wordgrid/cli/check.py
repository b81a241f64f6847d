"""wordgrid check"""

from collections.abc import Sequence
from pathlib import Path

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import TERMINAL, emit_json, show
from wordgrid.jobs.playing import RoundRequest, score_round
from wordgrid.system.errors import InputError
from wordgrid.system.files import real_path


@click.command("check")
@click.argument("board")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@options.of(RoundRequest)
@options.format("table", "json")
def command(board: str, files: tuple[str, ...], inputs: Inputs, format: str) -> None:
    """Score the words that each player found on one board.

    BOARD is the board itself, or a file. Each FILE is one player's list, and gives them its name.
    In Boggle, a word that two players have scores for neither. To score whole boards, use score.
    """
    reading = inputs.board(board)
    players = dict(zip(_names(files), map(inputs.played, files), strict=True))
    played = score_round(inputs.request(RoundRequest, board=reading, players=players), TERMINAL)
    if format == "json":
        emit_json(played.to_json())
    else:
        from wordgrid.render.games import round_view

        show(round_view(played.round, played.question.words))


def _names(files: Sequence[str]) -> Sequence[str]:
    if len(set(map(real_path, files))) < len(files):
        raise InputError("one file is given twice. Give each player's list once")
    stems = ["you" if file == "-" else Path(file).stem for file in files]
    return stems if len(set(stems)) == len(stems) else files
