"""Calling a function that runs a learner's code, in a process that can be ended.

The function takes notes as it goes, so that what it had found outlives a crash or a hang. In a
browser all of Python is such a process: the page ends its worker.
"""

import faulthandler
import json
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Concatenate, ParamSpec

from wordgrid.learn.practice.program import Outcome, Program
from wordgrid.system.platform import IN_A_BROWSER

P = ParamSpec("P")
Note = Callable[[object], None]
"""It keeps one value, which must be one that JSON can hold."""

_MOST_MEMORY = 4 << 30


def apart(
    function: Callable[Concatenate[Note, P], None],
    seconds: float,
    /,
    *arguments: P.args,
    **keywords: P.kwargs,
) -> tuple[list[Any], Outcome]:
    """The function's notes, and how its process ended."""
    if IN_A_BROWSER:
        lines: list[str] = []
        function(lambda value: lines.append(json.dumps(value)), *arguments, **keywords)
        return list(map(json.loads, lines)), Outcome("")
    with TemporaryDirectory() as folder:
        call, notes = Path(folder, "call"), Path(folder, "notes")
        call.write_bytes(pickle.dumps((function, arguments, keywords)))
        notes.touch()
        outcome = Program([sys.executable, "-P", "-m", __name__, folder], seconds)("")
        # A process that was killed may have left half a line.
        return list(map(json.loads, notes.read_text("utf-8").split("\n")[:-1])), outcome


@contextmanager
def ending_the_process_after(seconds: float) -> Iterator[None]:
    """This is for what an allowance cannot stop, such as `time.sleep`."""
    if IN_A_BROWSER:
        yield
        return
    faulthandler.dump_traceback_later(seconds, exit=True, file=1)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def _limit_memory() -> None:
    """A list that doubles in a loop would fill the machine long before its time is up."""
    if sys.platform == "linux":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_DATA)
        if most == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, most))


def _answer_the_call(folder: Path) -> None:
    function, arguments, keywords = pickle.loads((folder / "call").read_bytes())
    _limit_memory()
    with (folder / "notes").open("w", encoding="utf-8") as notes:
        function(
            lambda value: print(json.dumps(value), file=notes, flush=True), *arguments, **keywords
        )
    os._exit(0)  # a thread of the learner's would keep it waiting


if __name__ == "__main__":
    _answer_the_call(Path(sys.argv[1]))
