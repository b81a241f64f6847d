"""Clients that leave, stall or send too much cost the others nothing."""

import json
import mimetypes
import signal
import socket
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from test_isolation import SLOW_TO_DRAW

import wordgrid as wg
from wordgrid.jobs.api.routes import ROUTES
from wordgrid.jobs.api.schema import fields_given
from wordgrid.system.clock import Deadline
from wordgrid.web import gate
from wordgrid.web.app import create_app

JSON = {"content-type": "application/json"}


def ask(address, method, path, **options):
    return httpx.request(method, address + path, trust_env=False, timeout=30, **options)


def begin(address, path, body, sent=None):
    """An open connection that has sent a request, up to the byte `sent`."""
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    connection = socket.create_connection(("127.0.0.1", urlsplit(address).port), timeout=30)
    connection.sendall((f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)[:sent])
    return connection


@pytest.mark.slow
@pytest.mark.parametrize("path", ["find", "solve", "score", "explain", "puzzle"])
def test_a_search_stops_when_its_client_leaves(own_server, endless, path):
    board, (word,) = endless
    many = ["".join(letters) for letters in zip(*(word[at:] for at in range(14)), strict=False)]
    body = {
        "find": {"board": board, "word": word[:1000], "rules": "orthogonal"},
        "solve": {"board": board, "words": [word[:1000]], "rules": "orthogonal"},
        "score": {"boards": [board], "words": [word[:1000]], "rules": "orthogonal"},
        "explain": {"board": board, "words": [each + word[:900] for each in many[:1000]]},
        "puzzle": {"words": many[:250], "size": "60x60", "bends": True},
    }[path]
    address = own_server("--workers", "1").address
    with begin(address, f"/api/{path}", body) as leaver:
        leaver.settimeout(0.7)
        with pytest.raises(TimeoutError):
            leaver.recv(1)
    # Had it waited for the other's 5 s, this would be refused as busy, and not as undecided.
    slow = {"board": board, "word": word[:1000], "rules": "orthogonal"}
    assert ask(address, "POST", "/api/find", json=slow).status_code == 504


@pytest.mark.slow
def test_stalled_uploads_count_towards_the_limit_and_are_closed(own_server):
    address, easy = own_server().address, {"board": "cats"}
    with ExitStack() as stack:
        headless = stack.enter_context(begin(address, "/api/solve", easy, sent=20))
        stalled = [
            stack.enter_context(begin(address, "/api/solve", easy, sent=-1))
            for _ in range(gate.MAX_REQUESTS)
        ]
        assert ask(address, "GET", "/health").status_code == 200
        # The server may not have seen the last of them yet.
        statuses = (ask(address, "POST", "/api/solve", json=easy).status_code for _ in range(50))
        assert 503 in statuses
        assert all(b" 408 " in each.makefile("rb").read() for each in stalled)
        assert headless.recv(1) == b""
    assert ask(address, "POST", "/api/solve", json=easy).status_code == 200


def test_ctrl_c_stops_the_server_though_an_upload_is_stalled(own_server):
    process = own_server()
    with begin(process.address, "/api/solve", {"board": "cats"}, sent=-1):
        assert ask(process.address, "GET", "/health").status_code == 200
        process.send_signal(signal.SIGINT)
        assert process.wait(gate.MAX_UPLOAD_SECONDS / 2) == 130


@pytest.mark.parametrize("listening", ["127.0.0.1", "0.0.0.0"])
def test_only_addresses_its_own_names_and_a_proxy_s_are_answered(own_server, listening):
    address = own_server("--host", listening, "--allow-host", "*.School.example:8443").address
    name = socket.gethostname().partition(".")[0]
    ours = "localhost:8000", "192.168.1.20:8000", "[::1]:80", "words.school.example"
    ours += name, f"{name.upper()}.local:8000"
    others = "other.example", "localhost.other.example", f"{name}.example", "10.0.0.1.example", ""
    for host in (*ours, *others):
        reply = ask(address, "GET", "/health", headers={"host": host})
        assert reply.status_code == (200 if host in ours else 400)
    assert "--allow-host" in reply.json()["detail"]


def test_with_no_options_another_site_s_name_is_refused_on_the_network_too(own_server):
    address = own_server("--host", "0.0.0.0").address
    assert ask(address, "GET", "/health", headers={"host": "other.example"}).status_code == 400


def test_a_file_is_not_decoded_once_its_client_has_left(own_server):
    process = own_server("--workers", "1")
    decoders = psutil.Process(process.pid).children
    # Its size earns it more time than the service allows.
    with begin(process.address, "/api/picture", SLOW_TO_DRAW + b" " * 3_000_000):
        while not decoders():
            time.sleep(0.01)
    # Had it waited for the other's 30 s, this would be refused as busy.
    assert ask(process.address, "POST", "/api/solve", json={"board": "cats"}).status_code == 200
    assert decoders() == []


@pytest.mark.parametrize(
    "body", [b"", b"{", b'{"board": "\xff"}', b"[" * 100_000, b'{"top": ' + b"1" * 9000 + b"}"]
)
def test_a_malformed_body_is_422(server, body):
    reply = ask(server, "POST", "/api/solve", content=body, headers=JSON)
    assert (reply.status_code, reply.json()["detail"][:9]) == (422, "the body ")


def test_a_large_body_is_refused_with_or_without_its_length(server):
    for content in b" " * 1_000_001, iter([b" " * 600_000] * 2):
        reply = ask(server, "POST", "/api/solve", content=content)
        assert (reply.status_code, "1,000,000 bytes" in reply.json()["detail"]) == (413, True)


def test_no_field_of_any_request_reports_an_error_for_each_item():
    for body in {route.body for route in ROUTES.values()}:
        for field in body.__struct_fields__:
            for value in [{}] * 500, [[{}] * 500], [[[{}] * 500]]:
                with pytest.raises(
                    wg.InputError, match=f"^(the request must give )?{field}.{{,99}}$"
                ):
                    fields_given(json.dumps({field: value}), body)


def test_a_script_is_a_script_whatever_the_system_calls_it(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    create_app()
    assert mimetypes.guess_type("dom.js")[0] == "text/javascript"


def test_reading_too_stops_when_nobody_waits_for_it():
    for text, expect in ("1. cat - a pet\n" * 500, "words"), ("a b\n" * 500, "board"):
        with Deadline(0).enclosing(), pytest.raises(wg.SearchTimeout):
            wg.parse(text, expect)


@pytest.mark.parametrize(
    ("path", "field"), [("read", "text"), ("solve", "board"), ("puzzle", "words_text")]
)
def test_a_text_of_far_too_many_lines_is_refused_unread(server, path, field):
    reply = ask(server, "POST", f"/api/{path}", json={field: "a b\n" * 150_000})
    assert (reply.status_code, "more lines" in reply.json()["detail"]) == (422, True)
