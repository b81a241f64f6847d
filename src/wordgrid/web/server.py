"""The service on a socket."""

import asyncio
import socket
from contextlib import suppress
from ipaddress import ip_address

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol

from wordgrid.system.errors import InputError
from wordgrid.web.gate import MAX_UPLOAD_SECONDS

_ELSEWHERE = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}  # reserved for examples


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, TypeError) as error:  # the second is a name that cannot be a host's
        cause = str(getattr(error, "strerror", None) or error).split(" (")[0].lower()
        raise InputError(f"cannot listen on {host} port {port}: {cause}. Try another") from None
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    """Where to open the pages. If it listens everywhere, that is its address on the network."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if listener.family == socket.AF_INET6 else "127.0.0.1"
        # Connecting a datagram socket sends nothing, but picks the address that would be used.
        with suppress(OSError), socket.socket(listener.family, socket.SOCK_DGRAM) as probe:
            probe.connect((_ELSEWHERE[listener.family], 9))
            host = probe.getsockname()[0]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def serve(app: ASGIApp, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app, http=_Connection, ws="none", log_level="warning", timeout_graceful_shutdown=1
    )
    uvicorn.Server(config).run([listener])


class _Connection(H11Protocol):
    """Uvicorn would wait for ever on half a request's headers, and at Ctrl-C on half its body."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._timer.cancel()
        self._watch()
        super().on_response_complete()

    def shutdown(self) -> None:
        self.transport.abort()  # which ends its search, as when a client leaves

    def _watch(self) -> None:
        self._timer = self.loop.call_later(MAX_UPLOAD_SECONDS, self._close_if_idle)

    def _close_if_idle(self) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
