"""The routes."""

import mimetypes
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles

from wordgrid.lexicon import BUILTIN_LISTS
from wordgrid.lexicon.word_list import WordList
from wordgrid.model import replies
from wordgrid.model.games import menu
from wordgrid.model.languages import LANGUAGES
from wordgrid.model.rules import Rules
from wordgrid.question import resolve_words
from wordgrid.reading.options import Layout
from wordgrid.system.parallel import worker_count
from wordgrid.web import answers, pasting, playing, printing, schema
from wordgrid.web.gate import BOOK_PATH, COVER_PATH, LISTS_PATH, PICTURE_PATH, Gate
from wordgrid.web.lists import Lists
from wordgrid.web.pages import STATIC, page_text
from wordgrid.web.queue import SearchQueue
from wordgrid.web.refusals import REFUSED, json_reply, refusal

PAGES = {"/": "solve.html", "/play": "play.html", "/learn": "learn.html", "/puzzle": "puzzle.html"}
_POLICY = {"Content-Security-Policy": "default-src 'self'; img-src 'self' blob:"}
# Python takes these from the Windows registry, which may call a script text/plain.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(
    words: WordList | None = None, workers: int | None = None, hosts: Sequence[str] = ()
) -> FastAPI:
    """By default, requests use `words`. `hosts` are its names besides this machine's own."""
    default = words or WordList.of("english")
    word_count = len(resolve_words(default, "boggle").lexicon)
    lists, queue = Lists(default), SearchQueue(worker_count(workers))
    # FastAPI's pages for browsing the schema load their scripts from another host.
    # Its telemetry would send requests to any collector that the environment names.
    app = FastAPI(
        title="wordgrid",
        version=version("wordgrid"),
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.add_middleware(Gate, hosts, schema.MAX_REQUESTS)
    post = partial(app.post, responses=schema.PROBLEMS)

    async def answer(work: Callable[..., object], *arguments: object) -> Response:
        return await queue.run(lambda: json_reply(work(*arguments)))

    async def read_file(work: Callable[..., object], *arguments: object) -> Response:
        return await queue.run(lambda: json_reply(work(*arguments)), schema.MAX_READING_SECONDS)

    @post("/api/read", response_model=replies.Pasted)
    async def read(request: schema.ReadRequest) -> Response:
        """How some pasted text is understood, or why it is not."""
        return await answer(pasting.read, request)

    @post("/api/solve", response_model=replies.Solution)
    async def solve(request: schema.SolveRequest) -> Response:
        """Every word on a board, each with one path."""
        return await answer(answers.solve, request, lists)

    @post("/api/find", response_model=replies.Find)
    async def find(request: schema.FindRequest) -> Response:
        """One path for one word, or null if there is none."""
        return await answer(answers.find, request)

    @post("/api/score", response_model=replies.Scores)
    async def score(request: schema.ScoreRequest) -> Response:
        """The score of each board, in order."""
        return await answer(answers.score, request, lists)

    @post("/api/check", response_model=replies.Checked)
    async def check(request: schema.CheckRequest) -> Response:
        """Whether a word or a traced path counts, and if not, why."""
        return await answer(playing.check, request, lists)

    @post("/api/round", response_model=replies.Round)
    async def score_round(request: schema.RoundRequest) -> Response:
        """Each player's score, with shared words cancelled if the game does that."""
        return await answer(playing.score_round, request, lists)

    @post("/api/roll", response_model=replies.Roll)
    async def roll(request: schema.RollRequest) -> Response:
        """Random boards, to order, and perhaps with their answers."""
        return await answer(playing.roll, request, lists)

    @post("/api/play", response_model=replies.Playable)
    async def play(request: schema.PlayRequest) -> Response:
        """All that the game needs to judge a board's words, and to give hints."""
        return await answer(playing.playable, request, lists)

    @post(LISTS_PATH, response_model=replies.SentList)
    async def send_list(request: Request, name: str = "", language: str | None = None) -> Response:
        """The body is a dictionary's file. Later requests can name it as their `words`."""
        return await read_file(lists.sent.add, await request.body(), name[:100], language)

    @post(PICTURE_PATH, response_model=replies.Pictured)
    async def picture(
        request: Request, language: str | None = None, page: int | None = None
    ) -> Response:
        """The body is a photo, a screenshot or a PDF. The reply is its board and its words."""
        return await read_file(pasting.picture, await request.body(), language, page)

    @post("/api/explain", response_model=replies.Trace)
    async def explain(request: schema.ExplainRequest) -> Response:
        """The steps of the textbook search."""
        return await answer(answers.trace, request)

    @post("/api/explain.html", response_class=Response)
    async def explain_page(request: schema.ExplainRequest) -> Response:
        """The visualizer with these steps, as one file that works offline."""
        page = await queue.run(partial(answers.trace_page, request))
        return Response(page, headers={"Content-Disposition": "attachment"}, media_type="text/html")

    @post("/api/puzzle", response_model=replies.Puzzle)
    async def puzzle(request: schema.PuzzleRequest) -> Response:
        """A word search, with its pages as SVG."""
        return await answer(printing.puzzle, request)

    @post("/api/puzzle.pdf", response_class=Response)
    async def puzzle_pdf(request: schema.PdfRequest) -> Response:
        """One or more word searches as a PDF."""
        pdf = await queue.run(partial(printing.puzzle_pdf, request), schema.MAX_PRINTING_SECONDS)
        return Response(pdf, media_type="application/pdf")

    @post(BOOK_PATH, response_model=replies.Book)
    async def book(request: schema.BookRequest) -> Response:
        """A puzzle for each theme, and one page of each kind as SVG."""
        return await queue.run(
            lambda: json_reply(printing.book(request)), schema.MAX_PRINTING_SECONDS
        )

    @post("/api/book.pdf", response_class=Response)
    async def book_pdf(request: schema.BookRequest) -> Response:
        """The whole book as a PDF."""
        pdf = await queue.run(partial(printing.book_pdf, request), schema.MAX_PRINTING_SECONDS)
        return Response(pdf, media_type="application/pdf")

    @post(COVER_PATH, response_class=Response)
    async def cover_pdf(request: schema.BookRequest) -> Response:
        """That book's cover as a PDF."""
        pdf = await queue.run(partial(printing.cover_pdf, request), schema.MAX_PRINTING_SECONDS)
        return Response(pdf, media_type="application/pdf")

    @post("/api/puzzle.zip", response_class=Response)
    async def puzzle_zip(request: schema.PdfRequest) -> Response:
        """Every page of one or more word searches, as SVG files in a ZIP."""
        data = await queue.run(partial(printing.puzzle_zip, request), schema.MAX_PRINTING_SECONDS)
        return Response(data, media_type="application/zip")

    @post("/api/table", response_model=replies.Table)
    async def table(
        request: Request,
        name: str = "",
        themes: bool = False,
        sheet: str | None = None,
        layout: Layout | None = None,
    ) -> Response:
        """The body is a text file or a workbook. The reply is its text, for a list or `themes`."""
        body = await request.body()
        return await read_file(pasting.table, body, name[-100:], themes, sheet, layout)

    @app.get("/api/options")
    async def options() -> dict[str, Any]:
        """The names of the rules, the lists and the languages."""
        return _options(default)

    @app.get("/health")
    async def health() -> dict[str, Any]:
        return {"status": "ok", "words": word_count}

    for path, name in PAGES.items():
        app.add_route(path, _page(name, _options(default)), include_in_schema=False)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))
    for failure in REFUSED:
        app.add_exception_handler(failure, _report)
    return app


def _options(default: WordList) -> dict[str, Any]:
    rules = {
        name: {
            "title": entry["title"],
            "about": entry["about"],
            "straight": game.straight,
            "values": game.weighs_tiles,
            "bonuses": bool(game.bonuses),
            "shortest": game.min_length,
            "qu": game.played("q") == "qu",
            "moves": game.moves,
            "size": game.size,
        }
        for name, entry in menu().items()
        for game in [Rules.preset(name)]
    }
    languages = {
        code: {"name": each.name, "labels": each.labels} for code, each in LANGUAGES.items()
    }
    lists = {"lists": BUILTIN_LISTS, "default_list": default.name}
    return {"rules": rules, "languages": languages, **lists}


def _page(name: str, options: dict[str, Any]) -> Callable[[Request], Awaitable[Response]]:
    """With its options in it, so that it can restore its form before it has asked anything."""
    text = page_text(name, options)

    async def page(request: Request) -> Response:
        return HTMLResponse(text, headers=_POLICY)

    return page


async def _report(request: Request, error: Exception) -> Response:
    return refusal(error)
