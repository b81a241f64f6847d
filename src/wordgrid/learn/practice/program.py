"""Running a learner's program within limits, and leaving nothing of it behind.

This is no sandbox: the program runs with the rights of whoever starts the judge.
"""

import ctypes
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import IO, NamedTuple

from wordgrid.system.errors import InputError

MAX_OUTPUT_BYTES = 20_000_000  # several times the longest right answer
_KEPT_ERROR_BYTES = 1 << 16
_SET_CHILD_SUBREAPER = 36  # Linux's prctl option
_GO_S_WARNING = "WARNING: DATA RACE"
# Go's race detector would otherwise go on after a race, and wait for a second at each exit.
_ENVIRONMENT = {"GORACE": "halt_on_error=1 atexit_sleep_ms=0"}


class Fault(StrEnum):
    WRONG = "wrong answer"
    CRASH = "crash"
    BROKEN_RULE = "broken rule"
    HANG = "hang"
    FLOOD = "endless output"
    RACE = "data race"


class Outcome(NamedTuple):
    output: str
    fault: Fault | None = None
    detail: str = ""
    errors: str = ""
    """The end of its standard error."""


def flooded() -> Outcome:
    return Outcome("", Fault.FLOOD, f"It printed more than {MAX_OUTPUT_BYTES // 10**6} MB.")


def hung(output: str, seconds: float) -> Outcome:
    return Outcome(output, Fault.HANG, f"It was still running after {seconds:g} s.")


def crashed(output: str, status: int, errors: str) -> Outcome:
    _, race, its_report = errors.partition(_GO_S_WARNING)
    if race:
        # Each access is named, and then its function and its line.
        accesses = re.findall(r"(?m)^(?:\w+ )?(?:[Rr]ead|[Ww]rite) at .*\n.*\n.*", its_report)[:2]
        lines = [re.sub(r" at 0x\w+| \+0x\w+|/.*/", "", each) for each in accesses]
        cause = "Go's race detector saw two goroutines use the same memory, and one wrote to it."
        return Outcome(output, Fault.RACE, "\n".join([cause, *lines]))
    ending = f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
    lines = [line for line in errors.strip().splitlines() if line.strip("~^ ")]  # Python's carets
    # Python puts the cause last, and Go and Java put it first.
    shown = lines if len(lines) <= 12 else [*lines[:6], "…", *lines[-5:]]
    report = "\n".join([f"It {ending}.", *(f"  {line[:160]}" for line in shown)])
    return Outcome(output, Fault.CRASH, report, errors[-_KEPT_ERROR_BYTES:])


@dataclass(frozen=True)
class Program:
    command: Sequence[str]
    timeout: float

    def __call__(self, text: str) -> Outcome:
        # Files, unlike pipes, cannot block either side or be held open by a stray child.
        with TemporaryFile() as source, TemporaryFile() as output, TemporaryFile() as errors:
            source.write(text.encode())
            source.seek(0)
            with _adopting_orphans():
                process = self._start(source, output, errors)
                try:
                    fault = self._watch(process, output, errors)
                finally:
                    _kill_with_children(process)
                    process.wait()
            printed = _tail(output, MAX_OUTPUT_BYTES)
            if fault is Fault.FLOOD:
                return flooded()
            if fault is Fault.HANG:
                return hung(printed, self.timeout)
            if process.returncode:
                return crashed(printed, process.returncode, _tail(errors, MAX_OUTPUT_BYTES))
            return Outcome(printed, errors=_tail(errors, _KEPT_ERROR_BYTES))

    def _start(
        self, source: IO[bytes], output: IO[bytes], errors: IO[bytes]
    ) -> subprocess.Popen[bytes]:
        try:
            return subprocess.Popen(
                self.command,
                stdin=source,
                stdout=output,
                stderr=errors,
                env=_ENVIRONMENT | dict(os.environ),
                start_new_session=True,
            )
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            raise InputError(f"cannot run {self.command[0]}: {cause}") from None

    def _watch(self, process: subprocess.Popen[bytes], *files: IO[bytes]) -> Fault | None:
        end = monotonic() + self.timeout
        while True:
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.01)
            if sum(os.fstat(file.fileno()).st_size for file in files) > MAX_OUTPUT_BYTES:
                return Fault.FLOOD
            if process.returncode is not None:
                return None
            if monotonic() > end:
                return Fault.HANG


def _kill_with_children(process: subprocess.Popen[bytes]) -> None:
    if sys.platform == "win32":
        if process.poll() is None:  # afterwards its children cannot be found
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def _tail(file: IO[bytes], size: int) -> str:
    length = file.seek(0, os.SEEK_END)
    file.seek(max(0, length - size))
    return file.read().decode(errors="replace")


@contextmanager
def _adopting_orphans() -> Iterator[None]:
    """On Linux, catch and kill the processes that leave the program's process group."""
    listing = Path(f"/proc/self/task/{os.getpid()}/children")
    if sys.platform != "linux" or not listing.exists():
        yield
        return
    prctl = ctypes.CDLL(None).prctl
    ours = set(listing.read_text().split())
    prctl(_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    try:
        yield
    finally:
        while orphans := set(listing.read_text().split()) - ours:
            for pid in map(int, orphans):
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)
        prctl(_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
