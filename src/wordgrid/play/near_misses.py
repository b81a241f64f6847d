"""Words that are one tile apart, as TRAINS and STRAIN are from TRAIN."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from wordgrid.model.board import Board
from wordgrid.search.results import Match

Tiles = tuple[str | None, ...]


def _tiles_of(match: Match, board: Board) -> Tiles:
    if len(match.word) == len(match.path):  # so that a tile's value or a wildcard does not count
        return tuple(match.word)
    return tuple(board.rows[row][column] for row, column in match.path)


def _with_a_gap(tiles: Tiles) -> Iterator[Tiles]:
    """With one tile taken for any other, and with a gap in each place for one more."""
    for at in range(len(tiles) + 1):
        yield (*tiles[:at], None, *tiles[at:])
    for at in range(len(tiles)):
        yield (*tiles[:at], None, *tiles[at + 1 :])


def one_tile_from(
    words: Iterable[Match], others: Iterable[Match], board: Board
) -> dict[str, list[str]]:
    """For each of `words`, the `others` that it is by a tile more, a tile less or another tile.

    The shortest come first.
    """
    # Two words have a pattern in common only if they differ by one tile.
    by_pattern = defaultdict(list)
    for match in others:
        tiles = _tiles_of(match, board)
        for pattern in _with_a_gap(tiles):
            by_pattern[pattern].append(match.word)
    near = {}
    for match in words:
        patterns = _with_a_gap(_tiles_of(match, board))
        found = {word for pattern in patterns for word in by_pattern.get(pattern, ())}
        if found := found - {match.word}:
            near[match.word] = sorted(found, key=lambda word: (len(word), word))
    return near
