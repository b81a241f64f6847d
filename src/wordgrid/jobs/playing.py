"""The jobs of a game: checking a word, scoring a round, and all that a page needs to play."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import WithBoard
from wordgrid.model.board import Cell
from wordgrid.model.rules import Rules
from wordgrid.play import daily, rounds
from wordgrid.play.checking import Checked, Referee, as_path
from wordgrid.reading.question import Question
from wordgrid.render.playable import playable_json, refuse_unplayable
from wordgrid.system.clock import Deadline
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.jobs import replies


@dataclass(frozen=True, kw_only=True)
class CheckRequest(WithBoard):
    word: str
    path: Iterable[Sequence[int]] | None = option(
        None, "The cells that were traced.", takes=Sequence[Cell] | None
    )


def check(request: CheckRequest, host: Host) -> Checked:
    """Whether a word or a traced path counts, and if not, why."""
    referee = _referee(request.question(host))
    path = None if request.path is None else as_path(request.path)
    with Deadline(request.timeout).enclosing():
        return referee.check(request.word, path)


@dataclass(frozen=True, kw_only=True)
class RoundRequest(WithBoard):
    players: Mapping[str, Iterable[str]]
    """Each one's words, by their name."""


class Played(NamedTuple):
    question: Question
    round: rounds.Round

    def to_json(self) -> "replies.Round":
        return self.round.to_json()


def score_round(request: RoundRequest, host: Host) -> Played:
    """Each player's score, with shared words cancelled if the game does that."""
    question = request.question(host)
    with Deadline(request.timeout).enclosing():
        return Played(question, rounds.score_round(_referee(question), request.players))


def _referee(question: Question) -> Referee:
    return Referee(question.board, question.lexicon, question.rules)


@dataclass(frozen=True, kw_only=True)
class PlayRequest(WithBoard):
    pass


class Playable(NamedTuple):
    answers: daily.Answers
    rules: Rules

    def to_json(self) -> "replies.Playable":
        return playable_json(self.answers, self.rules)


def play(request: PlayRequest, host: Host) -> Playable:
    """All that the game needs to judge a board's words, and to give hints."""
    question = request.question(host)
    refuse_unplayable(question.board)
    # The board is the player's own choice, so all that it spells counts.
    answers = daily.answers(question.board, question.words, question.rules, uncensored=True)
    return Playable(answers, question.rules)
