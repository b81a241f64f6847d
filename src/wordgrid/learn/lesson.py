"""A board and words as the textbook, or a learner's code, is given them."""

import string
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from wordgrid.lexicon import checked_entries
from wordgrid.model.board import Board
from wordgrid.model.letters import count_letters, is_letters
from wordgrid.model.rules import Rules, as_rules
from wordgrid.reading.question import BoardInput, resolve
from wordgrid.search.finding import find
from wordgrid.system.errors import InputError, quote

LESSON_RULES = "orthogonal"
"""The rules of Word Search I and II."""


@dataclass(frozen=True)
class Lesson:
    board: Board
    """The board as the rules play it."""
    rules: Rules
    rows: Sequence[Sequence[str | None]]
    """The board's rows or, if capitals count, the rows as they were typed."""
    words: list[str]
    one_word: bool
    capitals_count: bool = False

    @staticmethod
    def of(given: BoardInput, words: Iterable[str], rules: Rules | str, one_word: bool) -> "Lesson":
        entries = [word for word in checked_entries(words) if word]
        rules = as_rules(rules)
        question = resolve(given, entries, rules)
        board, rules = question.board, question.rules
        if rules.straight:
            raise InputError("straight lines need no backtracking, so there is nothing to explain")
        board = board.map(rules.played)
        if special := sorted(tile for tile in board.tiles if not is_letters(tile)):
            raise InputError(
                f"the textbook knows only plain letters, not the tile {quote(special[0])}"
            )
        wanted = list(dict.fromkeys(map(rules.query, entries)))
        if one_word:
            wanted = wanted[:1]
        else:
            wanted = [word for word in wanted if count_letters(word) >= rules.min_length]
        if not wanted:
            raise InputError(
                f"give at least one word of {max(rules.min_length, 1)} or more letters"
            )
        if one_word and question.reading.rows:
            rows = [list(row.tiles) for row in question.reading.rows]
            if _is_for_leetcode_79(rows, board, entries[0]):
                return Lesson(board, rules, rows, entries[:1], True, capitals_count=True)
        return Lesson(board, rules, board.rows, wanted, one_word)


def capitals_apart(text: str) -> str:
    """The engine ignores case, so where that counts, capitals are given to it as other letters."""
    return text.translate(str.maketrans(string.ascii_uppercase, "абвгдежзиклмнопрстуфхцчшщы"))


def as_leetcode_plays(
    rows: Sequence[Sequence[str]], directions: Sequence[str]
) -> tuple[Board, Rules]:
    """The board and the rules under which the engine gives LeetCode's answers.

    The words must have their `capitals_apart` too. There is no Qu, and no accent is folded.
    """
    board = Board([capitals_apart(letter) for letter in row] for row in rows)
    return board, replace(Rules.preset(LESSON_RULES), directions=tuple(directions))


def words_on(rows: Sequence[str], words: Iterable[str], directions: Sequence[str]) -> list[str]:
    board, rules = as_leetcode_plays(rows, directions)
    return [word for word in words if find(board, capitals_apart(word), rules)]


def _is_for_leetcode_79(rows: list[list[str | None]], played: Board, word: str) -> bool:
    """Whether the case fits that problem, which tells `a` from `A`: no holes, accents or Qu."""
    typed = "".join(tile or "." for row in rows for tile in row)
    as_played = "".join(tile or "" for row in played.rows for tile in row)
    is_played_as_typed = typed.lower() == as_played
    has_one_letter_a_cell = len(typed) == played.height * played.width
    letters = typed + word
    return is_played_as_typed and has_one_letter_a_cell and letters.isascii() and letters.isalpha()
