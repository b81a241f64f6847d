"""Each job that takes JSON, under its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import methodcaller
from typing import Any

from wordgrid.jobs import (
    explaining,
    finding,
    pasting,
    playing,
    printing,
    replies,
    rolling,
    scoring,
    solving,
)
from wordgrid.jobs.api import limits
from wordgrid.jobs.api.inputs import Inputs
from wordgrid.jobs.api.lists import Lists
from wordgrid.jobs.api.schema import Body, body_for, fields_given
from wordgrid.jobs.host import Host
from wordgrid.reading.options import ListOptions, TableOptions
from wordgrid.system.errors import Advice, Failure, Remedy

ADVICE: Advice = {
    Remedy.COLUMN: "Choose a column, or all of them",
    Remedy.FONT: "Take it out, or install a font that has it where wordgrid runs",
    Remedy.LAYOUT: "Choose how it holds its themes",
    Remedy.SHEET: "Choose a sheet",
    Remedy.THEME_COLUMN: "Choose the column of the themes",
}


def refusal_of(failure: Failure) -> replies.Refusal:
    """Why a request has no answer, in the words of a front end that has no flags."""
    refusal = replies.Refusal(detail=failure.worded(ADVICE))
    if failure.field:
        refusal["field"] = failure.field
    if choice := pasting.choice_in(failure):
        refusal["choice"] = choice
    return refusal


class Service(Host):
    """It keeps one request's notes for its reply."""

    advice = ADVICE

    def __init__(self, lists: Lists) -> None:
        self.default_list, self.notes = lists.default, list[str]()

    def say(self, note: str) -> None:
        self.notes.append(note)


@dataclass(frozen=True)
class Route:
    job: Callable[[Any, Host], Any]
    request: type
    reply: Any
    """The shape of its JSON, or else the media type of its file."""
    output: Callable[[Any], Any] = methodcaller("to_json")
    reading: type = ListOptions
    limit: Callable[[Any], None] | None = None
    most_cells: int = limits.MAX_SOLVED_CELLS
    most_words: int = limits.MAX_WORDS
    seconds: float = limits.MAX_SECONDS

    @cached_property
    def body(self) -> type[Body]:
        return body_for(self.request, self.reading)

    def answer(self, text: str | bytes, lists: Lists) -> Any:
        """The reply to a request's JSON, with a `note` if there is one, or else a file's bytes."""
        given = fields_given(text, self.body)
        inputs = Inputs(given, lists, self.most_cells, self.most_words)
        request: object = inputs.request(self.request)
        if self.limit:
            self.limit(request)
        host = Service(lists)
        reply = self.output(self.job(request, host))
        if host.notes and isinstance(reply, dict):
            reply["note"] = "; ".join(host.notes)
        return reply


def _explain(reply: Any, output: Callable[[explaining.Explained], Any]) -> Route:
    return Route(
        explaining.explain,
        explaining.ExplainRequest,
        reply,
        output,
        limit=limits.limit_explain,
        most_words=limits.MAX_EXPLAINED_WORDS,
    )


def _puzzle(reply: Any, output: Callable[[printing.Sheets], Any], seconds: float) -> Route:
    job, request = printing.puzzle, printing.PuzzleRequest
    return Route(job, request, reply, output, TableOptions, limits.limit_puzzle, seconds=seconds)


def _book(reply: Any, output: Callable[[printing.Bound], Any]) -> Route:
    job, request, seconds = printing.book, printing.BookRequest, limits.MAX_PRINTING_SECONDS
    return Route(job, request, reply, output, TableOptions, limits.limit_book, seconds=seconds)


ROUTES = {
    "read": Route(pasting.read, pasting.ReadRequest, replies.Pasted, dict),
    "solve": Route(solving.solve, solving.SolveRequest, replies.Solution),
    "find": Route(finding.find, finding.FindRequest, replies.Find, most_cells=limits.MAX_CELLS),
    "score": Route(
        scoring.score, scoring.ScoreRequest, replies.Scores, most_cells=limits.MAX_CELLS
    ),
    "check": Route(playing.check, playing.CheckRequest, replies.Checked),
    "round": Route(playing.score_round, playing.RoundRequest, replies.Round),
    "play": Route(playing.play, playing.PlayRequest, replies.Playable),
    "roll": Route(rolling.roll, rolling.RollRequest, replies.Roll, limit=limits.limit_roll),
    "explain": _explain(replies.Trace, explaining.Explained.to_json),
    "explain.html": _explain("text/html", explaining.Explained.to_page),
    "puzzle": _puzzle(replies.Sheets, printing.Sheets.to_json, limits.MAX_SECONDS),
    "puzzle.pdf": _puzzle("application/pdf", printing.Sheets.to_pdf, limits.MAX_PRINTING_SECONDS),
    "puzzle.zip": _puzzle("application/zip", printing.Sheets.to_zip, limits.MAX_PRINTING_SECONDS),
    "book": _book(replies.Book, printing.Bound.to_json),
    "book.pdf": _book("application/pdf", printing.Bound.to_pdf),
    "cover.pdf": _book("application/pdf", printing.Bound.cover_to_pdf),
}
