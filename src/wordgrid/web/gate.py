"""What a request must pass before it is parsed, and the end of its work if its client leaves."""

import asyncio
import re
import socket
from collections.abc import Sequence
from fnmatch import fnmatchcase
from ipaddress import ip_address

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordgrid.jobs.api.limits import MAX_BODY_BYTES, MAX_FILE_BYTES
from wordgrid.system.errors import quote
from wordgrid.web.queue import Busy
from wordgrid.web.refusals import refusal

LISTS_PATH, PICTURE_PATH = "/api/lists", "/api/picture"
BOOK_PATH, COVER_PATH = "/api/book", "/api/cover.pdf"  # whose requests may hold a picture
MAX_UPLOAD_SECONDS, MAX_FILE_SECONDS = 10.0, 60.0  # for a body to arrive
MAX_REQUESTS = 128  # uploading, waiting or running
_PLACES_OF_A_FILE = 32  # so that few such large bodies are held at once


class Gate:
    """A request holds one of the `places` from its headers to its reply, uploading included."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str], places: int) -> None:
        self._app, self._places = app, places
        self._hosts = list(map(_name_of, [*_own_names(), *hosts]))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        try:
            self._require_our_name(request)
            if request.method != "POST":
                return await self._app(scope, receive, send)
            is_a_file = scope["path"] in (LISTS_PATH, PICTURE_PATH, BOOK_PATH, COVER_PATH)
            places = _PLACES_OF_A_FILE if is_a_file else 1
            limits = (
                (MAX_FILE_BYTES, MAX_FILE_SECONDS)
                if is_a_file
                else (MAX_BODY_BYTES, MAX_UPLOAD_SECONDS)
            )
            if self._places < places:
                raise Busy
            self._places -= places
            try:
                await self._while_wanted(request, await _body(request, *limits), send)
            finally:
                self._places += places
        except ClientDisconnect:
            pass
        except (Busy, HTTPException) as error:
            await refusal(error)(scope, receive, send)

    def _require_our_name(self, request: Request) -> None:
        """Any site can point its own name at our address, and then read what is served here."""
        name = _name_of(request.headers.get("host", ""))
        if not (_is_an_address(name) or any(fnmatchcase(name, own) for own in self._hosts)):
            advice = "If that name is yours, give it to wordgrid serve with --allow-host"
            raise HTTPException(400, f"this service does not answer as {quote(name)}. {advice}")

    async def _while_wanted(self, request: Request, body: bytes, send: Send) -> None:
        async def receive_body() -> Message:
            return {"type": "http.request", "body": body}

        work = asyncio.ensure_future(self._app(request.scope, receive_body, send))
        # After the body, the only message that can come is that the client has gone.
        gone = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([work, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            work.cancel()
        if work.done():
            work.result()


def _own_names() -> list[str]:
    """Found without asking a name server. No other site can own a name that ends in .local."""
    name = socket.gethostname()
    short = name.partition(".")[0]
    return ["localhost", "*.localhost", name, short, f"{short}.local"]


def _is_an_address(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return False
    return True


def _name_of(host: str) -> str:
    """Without its port, or an IPv6 address's brackets."""
    return re.sub(r"^\[(.*)\](?::\d*)?$|^([^:]*):\d*$", r"\1\2", host.lower())


async def _body(request: Request, most: int, seconds: float) -> bytes:
    too_long = f"the body is longer than this service's limit of {most:,} bytes"
    if int(request.headers.get("content-length", 0)) > most:
        raise HTTPException(413, too_long)
    body = bytearray()
    try:
        async with asyncio.timeout(seconds):
            async for block in request.stream():
                body += block
                if len(body) > most:
                    raise HTTPException(413, too_long)
    except TimeoutError:
        too_slow = f"the body did not arrive within {seconds:g} s"
        raise HTTPException(408, too_slow, {"Connection": "close"}) from None
    return bytes(body)
