"""From what a caller gives to what a search needs: a board and words under one set of rules.

Which letter a capital stands for can depend on both, so neither is folded until both are seen.
"""

from collections.abc import Sequence

from wordgrid.board import Board, BoardLike
from wordgrid.lexicon import Lexicon, Words, as_given, as_lexicon, checked_entries, sample
from wordgrid.reading import Reading, as_reading, as_rows
from wordgrid.rules import Rules, as_rules

Material = BoardLike | Reading


def with_words(board: Material, words: Words, rules: Rules | str) -> tuple[Board, Lexicon, Rules]:
    """With no `words`, those that came with the board, or else `english`."""
    rules = as_rules(rules)
    given = board if isinstance(board, Board | Reading) else as_reading(board, rules.language)
    if words is None and isinstance(given, Reading):
        words = given.words
    if words is None or isinstance(words, str | Lexicon):
        listed: Lexicon | Sequence[str] = as_given(words, rules)
    else:
        listed = checked_entries(words)
    board, rules = suited(given, sample(listed), rules)
    return board, as_lexicon(listed, rules), rules


def suited(board: Material, words: str, rules: Rules | str) -> tuple[Board, Rules]:
    rules = as_rules(rules)
    if isinstance(board, Board):
        if words.isascii() and "I" not in words:
            return board, rules
        return board, rules.suited_to("".join(board.tiles), words)
    if isinstance(board, str) and board.isascii() and words.isascii():  # so nothing is Turkish
        return Board.from_rows(as_rows(board, rules.language), rules.language), rules
    reading = board if isinstance(board, Reading) else as_reading(board, rules.language)
    rules = rules.suited_to(reading.tiles, words)
    return Board.from_rows(reading.rows, rules.language or reading.language), rules
