"""What the requests of many jobs share: a game, a list of words and a board."""

from dataclasses import dataclass

from wordgrid.jobs.host import Host
from wordgrid.model.games import PRESETS
from wordgrid.model.options import timeout_option
from wordgrid.model.rules import Adjustments, Rules, as_rules
from wordgrid.reading.question import (
    BoardInput,
    ChosenWords,
    Question,
    WordsInput,
    resolve,
    resolve_words,
)
from wordgrid.system.errors import blaming_field
from wordgrid.system.options import option


def rules_option(default: str | None) -> Rules | str | None:
    return option(
        default,
        f"One of {', '.join(PRESETS)}. The command also takes a game of your own, in FILE.toml.",
        "NAME|FILE",
        usual=default or "those that a worksheet fits, or else boggle",
        takes=str | None,
    )


@dataclass(frozen=True, kw_only=True)
class WithWords(Adjustments):
    words: WordsInput = None
    rules: Rules | str | None = rules_option("boggle")

    @blaming_field("rules")
    def game(self) -> Rules:
        return self.applied_to(as_rules("boggle" if self.rules is None else self.rules))

    def chosen(self, host: Host) -> ChosenWords:
        """The request's own words, or else the host's."""
        return self.list_of(host.default_list if self.words is None else self.words, host)

    def list_of(self, words: WordsInput, host: Host) -> ChosenWords:
        rules = self.game()
        with blaming_field("words"):
            chosen = resolve_words(words, rules)
        host.report(chosen.as_used)
        return chosen


@dataclass(frozen=True, kw_only=True)
class WithBoard(WithWords):
    board: BoardInput
    rules: Rules | str | None = rules_option(None)
    timeout: float | None = timeout_option()

    def question(self, host: Host) -> Question:
        return self.question_about(self.words, host)

    def question_about(self, words: WordsInput, host: Host) -> Question:
        game = self.game()
        named = None if self.rules is None else game
        with blaming_field("words"):
            question = resolve(
                self.board, words, named, self, default=host.default_list, timeout=self.timeout
            )
        host.report_on(question)
        return question
