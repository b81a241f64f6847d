"""The job of rolling boards, perhaps with their answers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import WithWords
from wordgrid.lexicon.word_list import WordList
from wordgrid.make.dice import shape_for
from wordgrid.make.roll.rolling import RollOptions, RollOrder, roll_to_order
from wordgrid.make.shapes import Shape
from wordgrid.model.board import Board
from wordgrid.model.rules import Rules
from wordgrid.play import daily
from wordgrid.reading.question import WordsInput
from wordgrid.system.calls import fields_of
from wordgrid.system.chance import chosen_seed
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.jobs import replies


class Lists(NamedTuple):
    words: WordList
    required: WordList | None
    rules: Rules
    """In the language that the words show, if none was named."""


@dataclass(frozen=True, kw_only=True)
class WithDemands(WithWords, RollOptions):
    required: WordsInput = None

    def lists(self, host: Host, *, for_puzzles: bool) -> Lists:
        """Daily puzzles always have required words."""
        words, rules, _ = self.chosen(host)
        required = None if self.required is None else self.list_of(self.required, host).words
        if for_puzzles:
            were_named = self.words is not None or words.name != "english"
            words, required = daily.puzzle_lists(
                words, required, rules, words_were_named=were_named
            )
        return Lists(words, required, rules)

    def outline(self) -> Shape:
        return shape_for(self.game(), self.shape, self.size, self.dice)

    def order(self, count: int, lists: Lists) -> RollOrder:
        words, required, rules = lists
        return RollOrder(
            count,
            words.lexicon(rules),
            rules,
            required=required.lexicon(rules) if required else None,
            **fields_of(RollOptions, self),
        )

    def answers_to(self, board: Board, lists: Lists) -> daily.Answers:
        words, required, rules = lists
        return daily.answers(
            board, words, rules, required, uncensored=self.uncensored, timeout=self.timeout
        )


@dataclass(frozen=True, kw_only=True)
class RollRequest(WithDemands):
    count: int = option(1, "How many boards.", "N")
    answers: bool = option(False, "Give each board's words, hints and difficulty.")


class Rolled(NamedTuple):
    seed: int
    rules: Rules
    boards: Iterator[Board | daily.Answers]
    """Each is made as it is asked for."""

    def json_of(self, rolled: Board | daily.Answers) -> "replies.Rolled":
        if isinstance(rolled, Board):
            return {"board": rolled.map(self.rules.played).rows}
        return rolled.to_json()

    def to_json(self) -> "replies.Roll":
        return {"seed": self.seed, "boards": list(map(self.json_of, self.boards))}


def roll(request: RollRequest, host: Host) -> Rolled:
    """Random boards, to order, and perhaps with their answers."""
    lists, seed = request.lists(host, for_puzzles=request.answers), chosen_seed(request.seed)
    if request.answers:
        daily.refuse_too_large_to_answer(len(request.outline().cells))
    boards = roll_to_order(replace(request.order(request.count, lists), seed=seed))
    if request.answers:
        return Rolled(seed, lists.rules, (request.answers_to(board, lists) for board in boards))
    return Rolled(seed, lists.rules, boards)
