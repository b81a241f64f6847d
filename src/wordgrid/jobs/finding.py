"""The jobs of looking for one word, whether or not any list has it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import WithBoard
from wordgrid.lexicon import Lexicon
from wordgrid.lexicon.word_list import WordList
from wordgrid.model.board import Cell
from wordgrid.model.letters import graphemes, is_letters_or_digits
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import ANY_LETTER
from wordgrid.reading.question import Question, resolve_words
from wordgrid.search import finding, solving
from wordgrid.search.results import Match
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import quote
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.jobs import replies

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class FindRequest(WithBoard):
    word: str
    """In it, `?` is any letter."""
    modulo: int | None = option(None, "Give the count of walks modulo M.", "M", only="command")

    def question(self, host: Host) -> Question:
        return self.question_about(WordList("", [str(self.word)], own=False), host)


class Found(NamedTuple, Generic[T]):
    question: Question
    answer: T


class FoundOne(NamedTuple):
    question: Question
    answer: Match | None

    def to_json(self) -> "replies.Find":
        return {"match": self.answer.to_json() if self.answer else None}


def find(request: FindRequest, host: Host) -> FoundOne:
    """The best path for one word, or none. For a `?`, a word of the list is preferred."""
    question = _question(request, host)
    board, rules = question.board, question.rules
    fitting = Lexicon(_listed_words_that_fit(request, rules, host), rules.language)
    with Deadline(request.timeout).enclosing():
        listed = solving.solve(board, fitting, rules).matches if len(fitting) else []
        best = max(listed, key=lambda match: match.points, default=None)
        return FoundOne(question, best or finding.find(board, request.word, rules))


def find_all(request: FindRequest, host: Host) -> Found[Iterator[Match]]:
    question = _question(request, host)
    matches = finding.find_all(question.board, request.word, question.rules, request.timeout)
    return Found(question, matches)


def find_starts(request: FindRequest, host: Host) -> Found[list[Cell]]:
    question = _question(request, host)
    cells = finding.find_starts(question.board, request.word, question.rules, request.timeout)
    return Found(question, cells)


def count_walks(request: FindRequest, host: Host, cells: int | None = None) -> Found[int]:
    """The spellings of the word if cells may be reused, or else all walks of so many `cells`."""
    from wordgrid.search import walks

    question = request.question(host)
    wanted = request.word if cells is None else cells
    board, rules = question.board, question.rules
    return Found(question, walks.count_walks(board, wanted, rules, request.modulo, request.timeout))


def _question(request: FindRequest, host: Host) -> Question:
    question = request.question(host)
    if not is_letters_or_digits(question.rules.query(request.word).replace(ANY_LETTER, "a")):
        host.say(f"No board can spell {quote(request.word)}, since it is not all letters.")
    return question


def _listed_words_that_fit(request: FindRequest, rules: Rules, host: Host) -> list[str]:
    """Whoever types a `?` is hoping for a real word."""
    if ANY_LETTER not in request.word:
        return []
    pattern = graphemes(rules.query(request.word))

    def fits(word: str) -> bool:
        letters = graphemes(word)
        return len(letters) == len(pattern) and all(
            wanted in (letter, ANY_LETTER) for letter, wanted in zip(letters, pattern, strict=True)
        )

    chosen = resolve_words(host.default_list if request.words is None else request.words, rules)
    return list(filter(fits, rules.spell_all(list(chosen.lexicon))))
