"""How a tile is shown, in the terminal, in SVG and on the pages alike."""

from typing import TYPE_CHECKING, NamedTuple

from wordgrid.model.board import Board
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import Tile

if TYPE_CHECKING:
    from wordgrid.jobs import replies


class Look(NamedTuple):
    label: str
    value: int | None
    """The tile's value before any bonus, in a game where tiles have values."""
    bonus: str


def looks_of(board: Board, rules: Rules) -> dict[str, Look]:
    return {text: _look(Tile.parse(text), rules) for text in board.tiles}


def _look(tile: Tile, rules: Rules) -> Look:
    label = tile.with_faces(rules.writing.capital).spelling
    value = rules.value(tile) if rules.weighs_tiles else tile.value
    return Look(label, value, tile.bonus)


def looks_json(board: Board, rules: Rules) -> "dict[str, replies.Look]":
    return {
        text: {"label": label, "value": value, "bonus": bonus}
        for text, (label, value, bonus) in sorted(looks_of(board, rules).items())
    }
