"""The main jobs leave nothing behind them, and switch off their libraries' telemetry."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from vision.drawn import game
from web.conftest import serving

import wordgrid as wg

COMMAND = [sys.executable, "-m", "wordgrid"]
DICE = [list(row) for row in ("teas", "rino", "ldep", "must")]


@pytest.fixture
def left_behind(tmp_path, monkeypatch):
    """Gives later processes an empty home and temporary folder, and lists what they hold."""
    for name in os.environ.keys() & {"CI", "ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME"}:
        monkeypatch.delenv(name)  # ONNX Runtime is silent where it sees CI
    for name in "HOME", "TMPDIR":
        (tmp_path / name).mkdir()
        monkeypatch.setenv(name, str(tmp_path / name))
    monkeypatch.chdir(tmp_path)
    game(DICE, "Roboto", "white", "white", "black").save("board.png")
    return lambda: [*tmp_path.glob("HOME/**/*"), *tmp_path.glob("TMPDIR/**/*")]


def test_the_commands_and_the_library(left_behind):
    Path("themes.csv").write_text("Theme,Word\nPets,cat\nPets,dog\n")
    for job in (
        [*COMMAND, "solve", "board.png"],
        [*COMMAND, "book", "themes.csv", "-o", "book.pdf"],
        [*COMMAND, "solve", "book.pdf"],
        [*COMMAND, "roll", "--answers"],
        [*COMMAND, "optimize", "--size", "3", "--steps", "100"],
        [sys.executable, "-c", "import wordgrid; wordgrid.read('board.png')"],
    ):
        subprocess.run(job, check=True, capture_output=True)
    assert left_behind() == []


def test_the_service_even_where_a_collector_is_named(left_behind, monkeypatch):
    # FastAPI would start exporting, or complain that it lacks the libraries to.
    monkeypatch.setenv("FASTAPI_OTEL_AUTO_CONFIGURE", "true")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", "not an address")
    with serving() as process:
        picture = Path("board.png").read_bytes()
        address = f"{process.address}/api/picture"
        reply = httpx.post(address, content=picture, trust_env=False, timeout=60)
    assert (wg.Board(reply.json()["board"]), left_behind()) == (wg.Board(DICE), [])


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("ending", [None, signal.SIGTERM, signal.SIGHUP, signal.SIGINT])
def test_a_picture_that_was_shown_is_deleted(left_behind, monkeypatch, ending):
    viewer = Path("xdg-open")
    viewer.write_text('#!/bin/sh\nhead -c 4 "$1" | tail -c 3 > seen\n')
    viewer.chmod(0o755)
    monkeypatch.setenv("PATH", f"{Path.cwd()}{os.pathsep}{os.environ['PATH']}")
    keyboard, terminal = os.openpty()
    command = [*COMMAND, "solve", "board.png", "--show"]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal) as process:
        said = b""
        while b"Press Enter" not in said or not Path("seen").is_file():
            said += b"" if b"Press Enter" in said else os.read(keyboard, 1 << 16)
        while Path("seen").read_text() != "PNG":
            pass
        assert len(left_behind()) == 2  # a folder, and the picture in it
        process.send_signal(ending) if ending else os.write(keyboard, b"\n")
    assert (process.returncode, left_behind()) == (128 + ending if ending else 0, [])
