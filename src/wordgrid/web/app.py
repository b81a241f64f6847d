"""The routes."""

import mimetypes
import re
from collections.abc import Awaitable, Callable, Sequence
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from msgspec.json import schema_components

from wordgrid.jobs import pasting, replies
from wordgrid.jobs.api.limits import MAX_READING_SECONDS
from wordgrid.jobs.api.lists import Lists
from wordgrid.jobs.api.menus import menus
from wordgrid.jobs.api.routes import ROUTES, Service
from wordgrid.lexicon.word_list import WordList
from wordgrid.pages.files import PAGES, STATIC, page_text
from wordgrid.reading.question import resolve_words
from wordgrid.system.errors import InputError
from wordgrid.system.parallel import worker_count
from wordgrid.web.gate import LISTS_PATH, MAX_REQUESTS, PICTURE_PATH, Gate
from wordgrid.web.queue import SearchQueue
from wordgrid.web.refusals import PROBLEMS, REFUSED, json_reply, refusal

_JSON = re.compile(r"application/(?:.*\+)?json\b", re.IGNORECASE)
_SCHEMAS = "#/components/schemas/"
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
    # FastAPI's pages for browsing the schema load their scripts from another host.
    # Its telemetry would send requests to any collector that the environment names.
    app = FastAPI(
        title="wordgrid",
        version=version("wordgrid"),
        docs_url=None,
        redoc_url=None,
        telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False},
    )
    app.add_middleware(Gate, hosts, MAX_REQUESTS)
    lists, queue = Lists(words or WordList.of("english")), SearchQueue(worker_count(workers))
    bodies = {route.request: route.body for route in ROUTES.values()}
    references, schemas = schema_components(bodies.values(), ref_template=_SCHEMAS + "{name}")
    schema_of = dict(zip(bodies, references, strict=True))
    for name, route in ROUTES.items():
        _add_job(app, name, schema_of[route.request], lists, queue)
    _describe_requests(app, schemas)
    _add_files(app, lists, queue)
    _add_pages(app, lists.default)
    for failure in REFUSED:
        app.add_exception_handler(failure, _report)
    return app


def _add_job(app: FastAPI, name: str, schema: object, lists: Lists, queue: SearchQueue) -> None:
    route = ROUTES[name]
    is_a_file = isinstance(route.reply, str)

    def answer(body: bytes) -> Response:
        reply = route.answer(body, lists)
        if is_a_file:
            return Response(reply, 200, {"Content-Disposition": "attachment"}, route.reply)
        return json_reply(reply)

    async def endpoint(request: Request) -> Response:
        # Another site's page can send any other type without asking the browser's leave.
        if not _JSON.match(request.headers.get("content-type", "")):
            raise InputError(
                "the body must be a JSON object, with the content type application/json"
            )
        body = await request.body()
        return await queue.run(lambda: answer(body), route.seconds)

    app.post(
        f"/api/{name}",
        name=name,
        description=route.job.__doc__,
        response_model=None if is_a_file else route.reply,
        responses={200: {"content": {route.reply: {}}} if is_a_file else {}, **PROBLEMS},
        openapi_extra={
            "requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}
        },
    )(endpoint)


def _describe_requests(app: FastAPI, schemas: dict[str, Any]) -> None:
    """FastAPI knows only the replies' schemas."""
    describe = app.openapi

    def with_requests() -> dict[str, Any]:
        description = describe()
        description["components"]["schemas"] |= schemas
        return description

    app.openapi = with_requests  # type: ignore[method-assign]


def _add_files(app: FastAPI, lists: Lists, queue: SearchQueue) -> None:
    """The routes whose body is a file, as it is."""

    async def read(work: Callable[..., object], request: Request, *more: object) -> Response:
        data, host = await request.body(), Service(lists)
        return await queue.run(lambda: json_reply(work(data, *more, host)), MAX_READING_SECONDS)

    @app.post(LISTS_PATH, response_model=replies.SentList, responses=PROBLEMS)
    async def send_list(request: Request, name: str = "", language: str | None = None) -> Response:
        """The body is a dictionary's file. Later requests can name it as their `words`."""
        return await read(lists.sent.add, request, name[:100], language)

    @app.post(PICTURE_PATH, response_model=replies.Pictured, responses=PROBLEMS)
    async def picture(
        request: Request, language: str | None = None, page: int | None = None
    ) -> Response:
        """The body is a photo, a screenshot or a PDF. The reply is its board and its words."""
        return await read(pasting.picture, request, language, page)


def _add_pages(app: FastAPI, default: WordList) -> None:
    offered, word_count = menus(default), len(resolve_words(default, "boggle").lexicon)

    @app.get("/api/options")
    async def options() -> dict[str, Any]:
        """The names of the rules, the lists and the languages."""
        return offered

    @app.get("/health")
    async def health() -> dict[str, Any]:
        return {"status": "ok", "words": word_count}

    for path, name in PAGES.items():
        app.add_route(path, _page(name, offered), include_in_schema=False)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static", StaticFiles(directory=STATIC))


def _page(name: str, options: dict[str, Any]) -> Callable[[Request], Awaitable[Response]]:
    """With its options in it, so that it can restore its form before it has asked anything."""
    text = page_text(name, options)

    async def page(request: Request) -> Response:
        return HTMLResponse(text, headers=_POLICY)

    return page


async def _report(request: Request, error: Exception) -> Response:
    return refusal(error)
