"""A daily puzzle's answers: its required and bonus words, each tile's hints, and its difficulty."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from wordgrid.lexicon import is_english_dictionary
from wordgrid.lexicon.rude import all_rude_words
from wordgrid.lexicon.word_list import WordList, respelled
from wordgrid.model.board import Board, Cell
from wordgrid.model.rules import Rules
from wordgrid.play.reach import Reach, reach_of
from wordgrid.reading.spans import most
from wordgrid.search.engines.grid import grid_of
from wordgrid.search.results import Match
from wordgrid.search.solving import solve
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError
from wordgrid.system.limits import MAX_ANSWERED_CELLS

if TYPE_CHECKING:
    from wordgrid.jobs import replies


@dataclass(frozen=True)
class Answers:
    board: Board
    required: list[Match]
    bonus: list[Match]
    reaches: dict[str, Reach] = field(repr=False)
    """The reach of each required word."""
    spellings: dict[str, list[str]] = field(repr=False)
    """How the lists write those words that a board spells otherwise, such as without accents."""

    @cached_property
    def starts(self) -> list[list[int]]:
        """For each cell, how many required words can start on it, by any path."""
        return _counts_by_cell(self.board, (reach.starts for reach in self.reaches.values()))

    @cached_property
    def uses(self) -> list[list[int]]:
        """For each cell, how many required words can use it."""
        return _counts_by_cell(self.board, (reach.uses for reach in self.reaches.values()))

    @property
    def difficulty(self) -> float:
        """The tiles and the turns on each required word's straightest path, in hundreds."""
        return sum(reach.effort for reach in self.reaches.values()) / 100

    def written(self, word: str) -> str:
        return "/".join(self.spellings.get(word, [word]))

    def match_json(self, match: Match) -> "replies.Match":
        reply = match.to_json()
        if match.word in self.spellings:
            reply["entries"] = self.spellings[match.word]
        return reply

    def to_json(self) -> "replies.Rolled":
        return {
            "board": self.board.rows,
            "required": list(map(self.match_json, self.required)),
            "bonus": list(map(self.match_json, self.bonus)),
            "starts": self.starts,
            "uses": self.uses,
            "difficulty": self.difficulty,
        }


def usual_required(words: WordList, rules: Rules) -> WordList:
    """Only English has a list of its everyday words. From any other list, all are required."""
    return WordList.of("everyday") if is_english_dictionary(words.lexicon(rules)) else words


def puzzle_lists(
    words: WordList, required: WordList | None, rules: Rules, *, words_were_named: bool
) -> tuple[WordList, WordList]:
    """All the words that count, and the required ones. English is no bonus in another language."""
    if required is None:
        if not (words_were_named or rules.language in (None, "en")):
            raise InputError("the built-in lists are English. Give this language's as the words")
        return words, usual_required(words, rules)
    is_english = most(map(words.lexicon(rules).graph.holds, required.lexicon(rules)))
    if words_were_named or is_english:
        return words, required
    return required, required


def refuse_too_large_to_answer(cells: int) -> None:
    if cells > MAX_ANSWERED_CELLS:
        raise InputError(f"answers are given for boards of at most {MAX_ANSWERED_CELLS:,} cells")


def answers(
    board: Board,
    words: WordList,
    rules: Rules,
    required: WordList | None = None,
    *,
    uncensored: bool = False,
    timeout: float | None = None,
) -> Answers:
    """The `required` words on a board, and the rest of `words` as a bonus."""
    refuse_too_large_to_answer(board.height * board.width)
    required = required or usual_required(words, rules)
    deadline = Deadline(timeout)
    with deadline.enclosing():
        wanted = solve(board, required.lexicon(rules), rules)
        every = solve(board, words.lexicon(rules), rules)
        rude = () if uncensored else all_rude_words(rules, wanted.board.tiles)
        listed = [match for match in wanted.matches if match.word not in rude]
        grid = grid_of(board, rules)
        reaches = {match.word: reach_of(match.word, grid, deadline) for match in listed}
    bonus = [match for match in every.matches if not (match.word in reaches or match.word in rude)]
    spellings = _spellings(words, bonus, rules) | _spellings(required, listed, rules)
    return Answers(wanted.board, listed, bonus, reaches, spellings)


def _counts_by_cell(board: Board, sets: Iterable[set[Cell]]) -> list[list[int]]:
    counts = Counter(cell for cells in sets for cell in cells)
    return [[counts[r, c] for c in range(board.width)] for r in range(board.height)]


def _spellings(words: WordList, matches: list[Match], rules: Rules) -> dict[str, list[str]]:
    found = words.spellings(rules, [match.word for match in matches])
    own = {word: [respelled(entry, word) for entry in entries] for word, entries in found.items()}
    return {word: entries for word, entries in own.items() if entries != [word]}
