"""Each job that takes JSON, under its name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, cast

from wordgrid.jobs import replies
from wordgrid.jobs.api import limits
from wordgrid.jobs.api.inputs import Inputs
from wordgrid.jobs.api.lists import Lists
from wordgrid.jobs.api.schema import Body, body_for, fields_given
from wordgrid.jobs.choices import choice_in
from wordgrid.jobs.host import Host
from wordgrid.reading.options import ListOptions, TableOptions
from wordgrid.system.errors import Advice, Failure, Remedy

ADVICE: Advice = {
    Remedy.COLUMN: "Choose a column, or all of them",
    Remedy.FONT: "Take it out, or install a font that has it where wordgrid runs",
    Remedy.LAYOUT: "Choose how it holds its themes",
    Remedy.SHEET: "Choose a sheet",
    Remedy.THEME_COLUMN: "Choose the column of the themes",
    Remedy.UNMARKED: "Choose what they are",
}


def refusal_of(failure: Failure) -> replies.Refusal:
    """Why a request has no answer, in the words of a front end that has no flags."""
    refusal = replies.Refusal(detail=failure.worded(ADVICE))
    if failure.field:
        refusal["field"] = failure.field
    if choice := choice_in(failure):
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
    job_name: str
    """It is imported when it is first asked for, so that a browser starts sooner."""
    reply: Any
    """The shape of its JSON, or else the media type of its file."""
    output: str | None = "to_json"
    """The method of the job's result that gives the reply, unless the result is that."""
    reading: type = ListOptions
    limit: Callable[[Any], None] | None = None
    most_cells: int = limits.MAX_SOLVED_CELLS
    most_words: int = limits.MAX_WORDS
    seconds: float = limits.MAX_SECONDS

    @cached_property
    def job(self) -> Callable[[Any, Host], Any]:
        return cast(Callable[[Any, Host], Any], resolve_name(f"wordgrid.jobs.{self.job_name}"))

    @property
    def request(self) -> type:
        return cast(type, self.job.__annotations__["request"])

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
        result = self.job(request, host)
        reply = getattr(result, self.output)() if self.output else result
        if host.notes and isinstance(reply, dict):
            reply["note"] = "; ".join(host.notes)
        return reply


def _explain(reply: Any, output: str, seconds: float = limits.MAX_SECONDS) -> Route:
    limit, most = limits.limit_explain, limits.MAX_EXPLAINED_WORDS
    return Route("explaining:explain", reply, output, limit=limit, most_words=most, seconds=seconds)


def _puzzle(reply: Any, output: str, seconds: float = limits.MAX_PRINTING_SECONDS) -> Route:
    return Route(
        "printing:puzzle", reply, output, TableOptions, limits.limit_puzzle, seconds=seconds
    )


def _book(reply: Any, output: str) -> Route:
    seconds = limits.MAX_PRINTING_SECONDS
    return Route("printing:book", reply, output, TableOptions, limits.limit_book, seconds=seconds)


ROUTES = {
    "read": Route("pasting:read", replies.Pasted, None),
    "solve": Route("solving:solve", replies.Solution),
    "find": Route("finding:find", replies.Find, most_cells=limits.MAX_CELLS),
    "score": Route("scoring:score", replies.Scores, most_cells=limits.MAX_CELLS),
    "check": Route("playing:check", replies.Checked),
    "round": Route("playing:score_round", replies.Round),
    "play": Route("playing:play", replies.Playable),
    "roll": Route("rolling:roll", replies.Roll, limit=limits.limit_roll),
    "explain": _explain(replies.Trace, "to_json"),
    "explain.html": _explain("text/html", "to_page", limits.MAX_PRINTING_SECONDS),
    "puzzle": _puzzle(replies.Sheets, "to_json", limits.MAX_SECONDS),
    "puzzle.pdf": _puzzle("application/pdf", "to_pdf"),
    "puzzle.zip": _puzzle("application/zip", "to_zip"),
    "puzzle.html": _puzzle("text/html", "to_html"),
    "themes": Route("themes:themes", replies.Themes, None),
    "book": _book(replies.Book, "to_json"),
    "book.pdf": _book("application/pdf", "to_pdf"),
    "cover.pdf": _book("application/pdf", "cover_to_pdf"),
}
