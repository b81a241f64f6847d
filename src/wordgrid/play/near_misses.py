"""Words that are one tile apart, as TRAINS and STRAIN are from TRAIN. Compiled."""

from collections.abc import Iterable

from wordgrid.model.board import Board
from wordgrid.search.results import Match

_FIRST_SIGN = 0xE000  # of the characters for private use


def one_tile_from(
    words: Iterable[Match], others: Iterable[Match], board: Board
) -> dict[str, list[str]]:
    """For each of `words`, the `others` that it is by a tile more, a tile less or another tile.

    The shortest come first.
    """
    by_end: dict[str, list[tuple[str, str]]] = {}
    for match in others:
        text = _one_sign_a_tile(match, board)
        for end in _ends(text):
            by_end.setdefault(end, []).append((match.word, text))
    near = {}
    for match in words:
        text = _one_sign_a_tile(match, board)
        found = set()
        for end in _ends(text):
            for word, other in by_end.get(end, ()):
                if _are_one_apart(text, other):
                    found.add(word)
        if found := found - {match.word}:
            near[match.word] = sorted(sorted(found), key=len)
    return near


def _one_sign_a_tile(match: Match, board: Board) -> str:
    if len(match.word) == len(match.path):  # so that a tile's value or a wildcard does not count
        return match.word
    known = sorted(board.tiles)
    tiles = [board[cell] or "" for cell in match.path]
    return "".join([x if len(x) == 1 else chr(_FIRST_SIGN + known.index(x)) for x in tiles])


def _ends(text: str) -> list[str]:
    """Two words that are one apart share one of these. Only short ones may change at both ends."""
    ends = [f"{text[:2]} ", f" {text[max(0, len(text) - 2) :]}"]
    return ends if len(text) > 4 else [*ends, "short"]


def _are_one_apart(one: str, other: str) -> bool:
    """They are if, after what they begin and end with alike, at most one sign is left of each."""
    shortest, longest = min(len(one), len(other)), max(len(one), len(other))
    start = end = 0
    while start < shortest and one[start] == other[start]:
        start += 1
    while start + end < shortest and one[len(one) - 1 - end] == other[len(other) - 1 - end]:
        end += 1
    return longest - start - end == 1
