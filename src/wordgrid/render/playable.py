"""A board as the game in a browser needs it, so that each verdict there is only a look-up."""

from typing import TYPE_CHECKING, cast

from wordgrid.model.board import Board
from wordgrid.model.letters import count_letters
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import Tile
from wordgrid.play.daily import Answers
from wordgrid.play.near_misses import one_tile_from
from wordgrid.render.looks import looks_json
from wordgrid.search.finding import find_all
from wordgrid.search.results import Match
from wordgrid.system.errors import InputError

if TYPE_CHECKING:
    from wordgrid.jobs import replies

LARGEST_SIDE = 10  # with more, a tile is too small for a finger


def refuse_unplayable(board: Board) -> None:
    tiles = map(Tile.parse, board.tiles)
    are_plain = all(not tile.is_wild and tile.spelling == tile.faces[0] for tile in tiles)
    if max(board.height, board.width) > LARGEST_SIDE or not are_plain:
        raise InputError(
            f"a board to play has plain letters, and at most {LARGEST_SIDE} rows and columns"
        )


def playable_json(answers: Answers, rules: Rules) -> "replies.Playable":
    board = answers.board
    near = one_tile_from(answers.required, [*answers.required, *answers.bonus], board)

    def word_json(match: Match) -> "replies.PlayableWord":
        reply = cast("replies.PlayableWord", answers.match_json(match))
        if reach := answers.reaches.get(match.word):
            reply["starts"] = sorted(r * board.width + c for r, c in reach.starts)
            reply["uses"] = sorted(r * board.width + c for r, c in reach.uses)
        if match.word in near:
            reply["near"] = near[match.word]
        if rules.weighs_tiles:
            plainest = min(find_all(board, match.word, rules), key=lambda each: each.points)
            if plainest.points < match.points:
                reply["plainest"] = {"points": plainest.points, "path": plainest.path}
        return reply

    worths = {}
    if rules.weighs_tiles:
        worths = {text: rules.worth(Tile.parse(text)) for text in sorted(board.tiles)}
    lengths = (count_letters(match.word) for match in (*answers.required, *answers.bonus))
    return {
        "board": board.rows,
        "looks": looks_json(board, rules),
        "shortest": rules.min_length,
        "moves": rules.moves,
        "worths": worths,
        "rates": [
            (rules.score(length), rules.hundredths(length))
            for length in range(max(lengths, default=0) + 1)
        ],
        "required": list(map(word_json, answers.required)),
        "bonus": list(map(word_json, answers.bonus)),
    }
