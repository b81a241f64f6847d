import io
import random
import shutil
import signal
import sys
import time
from collections import Counter
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from wordgrid.system.platform import IN_A_BROWSER

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=30)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=5000
)
settings.load_profile("seeded")

# These import what only the extra `test-all` installs.
NEED_MORE_PACKAGES = {"test_cluster.py", "test_cuda.py", "test_other_browsers.py"}

# A shell starts its background jobs with Ctrl-C ignored, and some tests press it.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail where a program is missing")
    parser.addoption("--quick", action="store_true", help="leave out slow tests; try fewer seeds")
    parser.addoption("--app", action="store_true", help="run only the pages' tests, on build/app")


def pytest_configure(config):
    if config.getoption("--quick"):
        settings.load_profile("quick")


def pytest_ignore_collect(collection_path, config):
    if config.getoption("--quick") and collection_path.name in NEED_MORE_PACKAGES:
        return True
    return None


def pytest_collection_modifyitems(config, items):
    only_pages = config.getoption("--app")
    is_the_app = IN_A_BROWSER or only_pages
    cases_seen, wanted, unwanted = Counter(), [], []
    for item in items:
        test = item.path, item.originalname
        cases_seen[test] += 1
        mark = item.get_closest_marker("slow")
        is_slow = mark is not None and cases_seen[test] > mark.kwargs.get("after", 0)
        is_native = item.get_closest_marker("native") or "wordgrid" in item.fixturenames
        is_left_out = (is_slow and config.getoption("--quick")) or bool(is_native and is_the_app)
        is_left_out |= only_pages and "home" not in item.fixturenames
        (unwanted if is_left_out else wanted).append(item)
    config.hook.pytest_deselected(items=unwanted)
    items[:] = wanted


@pytest.fixture(scope="session")
def seeds(pytestconfig):
    """The seeds for material that is drawn without Hypothesis."""
    return range(1 if pytestconfig.getoption("--quick") else 14)


@pytest.fixture(scope="session")
def program(pytestconfig):
    """Finds a program on PATH, under any of its names, or skips the test that needs it."""

    def find(*names):
        if path := next(filter(None, map(shutil.which, names)), None):
            return path
        give_up = pytest.fail if pytestconfig.getoption("--no-skips") else pytest.skip
        return give_up(f"needs {names[0]}, which is not installed")

    return find


@pytest.fixture(autouse=True)
def time_limits_count_only_our_own_work(request, monkeypatch):
    """So that a busy machine changes no result. A cluster's work is done in other processes."""
    if not IN_A_BROWSER and request.path.name not in ("test_cluster.py", "test_isolation.py"):
        for module in "system.clock", "make.optimize.runs", "make.optimize.optimizing":
            monkeypatch.setattr(f"wordgrid.{module}.monotonic", time.process_time)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def wordgrid(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, from an empty folder."""
    from wordgrid import cli

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments, stdin=""):
        (tmp_path / ".stdin").write_bytes(stdin.encode())
        with (tmp_path / ".stdin").open("rb") as source:
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(source))
            status = cli.run(list(map(str, arguments)))
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def endless():
    """A board and words that no search decides: a random word that would nearly fill the board."""
    chance = random.Random(1)
    board = "/".join("".join(chance.choices("ab", k=40)) for _ in range(40))
    return board, ["".join(chance.choices("ab", k=1500))]
