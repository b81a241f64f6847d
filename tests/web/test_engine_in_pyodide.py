"""The app's own engine, with its 32 bits and its one thread, against the oracle."""

import gzip
import json
import re
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parents[2]
TARGET = "--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"


@pytest.fixture(scope="module")
def packages(app_folder, tmp_path_factory):
    """The app's packs, unpacked, with what the tests need besides."""
    folder = tmp_path_factory.mktemp("packages")
    pip = sys.executable, "-m", "pip", "install", "--quiet", "--only-binary", ":all:"
    # Hypothesis wants numpy.random, which the app leaves out.
    numpy = re.search(r"numpy==[\d.]+", (PROJECT / "scripts/app/packages.toml").read_text())[0]
    where = "--ignore-requires-python", "--target", folder
    subprocess.run([*pip, *TARGET, *where, "pytest", "hypothesis", numpy], check=True)
    (engine,) = app_folder.glob("engine-*")
    # Under Node, Pyodide has its own standard library.
    for file in set(engine.glob("*.pack")) - {engine / "python.pack", engine / "library.pack"}:
        pack = BytesIO(gzip.decompress(file.read_bytes()))
        for path, size in json.loads(pack.readline()):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(pack.read(size))
    return folder


@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    "tests",
    [
        "tests/engine tests/test_tiles.py tests/test_play.py",
        "tests/make/test_roll.py tests/make/test_puzzle.py",
    ],
)
def test_the_tests_pass_under_pyodide(program, packages, tests):
    runner = program("node"), Path(__file__).with_name("pytest_in_pyodide.mjs"), PROJECT, packages
    options = "--quick", "-q", "--tb=short", "--capture=sys", "-p", "no:cacheprovider"
    ran = subprocess.run([*runner, *options, *tests.split()], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout[-20_000:] + ran.stderr[-2_000:]
