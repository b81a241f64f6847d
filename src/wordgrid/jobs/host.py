"""What a job needs from the front end that calls it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from wordgrid.lexicon.word_list import WordList
from wordgrid.reading import Reading
from wordgrid.reading.question import Question
from wordgrid.system.errors import LIBRARY_ADVICE, Advice

Progress = Callable[[float, str], None]
"""It takes how much is done, and a label for that."""


class Host:
    """This one shows nothing. Each front end has its own, which overrides what it can show."""

    advice: Advice = LIBRARY_ADVICE
    default_list: WordList | None = None
    """For a request with no words. None is `english`."""

    def say(self, note: str) -> None:
        """Tell the user something that is no part of the answer."""

    def report(self, reading: Reading) -> None:
        """Say what was chosen and left out in reading some input."""
        if note := reading.note(self.advice):
            self.say(f"{reading.source}: {note}" if reading.source else note)

    def report_on(self, question: Question) -> None:
        for reading in question.readings:
            self.report(reading)

    @contextmanager
    def progress(self, total: float | None) -> Iterator[Progress]:
        yield lambda done, label: None
