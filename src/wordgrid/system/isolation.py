"""Decoding a user's file in a process of its own, which can be stopped.

A few kilobytes of PDF, picture or workbook can keep a decoder busy for hours, or fill the memory.
Decoders cannot be interrupted, so each runs in a child that ends itself when it passes its budget.
This is no defence against a file that takes over its decoder. In a browser all of Python is such
a child: the page ends its worker when a job overruns.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from threading import Thread
from typing import Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from wordgrid.system.clock import keep_time
from wordgrid.system.errors import Failure, InputError
from wordgrid.system.limits import DECODING_BYTES, DECODING_SECONDS
from wordgrid.system.platform import IN_A_BROWSER

P = ParamSpec("P")
T = TypeVar("T")

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer);"
    "from wordgrid.system.isolation import answer_calls; answer_calls()"
)
_OUT_OF_TIME, _OUT_OF_MEMORY = 91, 92  # the child's exit statuses
_TICK = 0.02  # seconds


class Budget(NamedTuple):
    seconds: float
    """Processor time for each call, so a busy machine refuses no more than an idle one."""
    memory: int


class IsolatedFile(Protocol):
    def call(
        self, decode: Callable[Concatenate[bytes, P], T], *arguments: P.args, **keywords: P.kwargs
    ) -> T:
        """What `decode` makes of the file's bytes. Ctrl-C or a deadline stops it at once."""


def _damaged(kind: str) -> InputError:
    return InputError(f"this {kind} is damaged, or was cut short")


class _InThisWorker(NamedTuple):
    data: bytes
    kind: str

    def call(
        self, decode: Callable[Concatenate[bytes, P], T], *arguments: P.args, **keywords: P.kwargs
    ) -> T:
        try:
            return decode(self.data, *arguments, **keywords)
        except (Failure, ImportError, MemoryError):
            raise
        except Exception:  # each decoder fails in its own ways
            raise _damaged(self.kind) from None


class _InAChild:
    def __init__(self, child: subprocess.Popen[bytes], data: bytes, kind: str, budget: Budget):
        self._child, self._kind, self._budget = child, kind, budget
        self._unsent: list[object] = [sys.path, (data, budget)]

    def call(
        self, decode: Callable[Concatenate[bytes, P], T], *arguments: P.args, **keywords: P.kwargs
    ) -> T:
        with ThreadPoolExecutor(1) as pool:
            reply = pool.submit(self._exchange, (decode, arguments, keywords))
            try:
                while not wait([reply], _TICK).done:
                    keep_time()
            except BaseException:
                self._child.kill()
                raise
        result: T | Exception = reply.result()  # type: ignore[assignment]
        if isinstance(result, Exception):
            raise result
        return result

    def _exchange(self, call: object) -> object:
        assert self._child.stdin and self._child.stdout
        messages, self._unsent = [*self._unsent, call], []
        try:
            for message in messages:
                pickle.dump(message, self._child.stdin)
            self._child.stdin.flush()
            return pickle.load(self._child.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            return self._refusal(self._child.wait())

    def _refusal(self, status: int) -> InputError:
        limits = {
            _OUT_OF_TIME: f"{self._budget.seconds:.0f} s",
            _OUT_OF_MEMORY: f"{self._budget.memory // 10**6:,} MB of memory",
        }
        if status not in limits:
            return _damaged(self._kind)
        return InputError(
            f"decoding this {self._kind} is past the limit of {limits[status]} for a file of its "
            "size. Save just the part that you need"
        )


@contextmanager
def isolated(data: bytes, kind: str, more_memory: int = 0) -> Iterator[IsolatedFile]:
    """`kind` is what errors call the file. A larger file has a larger budget."""
    if IN_A_BROWSER:
        yield _InThisWorker(data, kind)
        return
    megabytes = len(data) / 10**6
    budget = Budget(
        DECODING_SECONDS[0] + DECODING_SECONDS[1] * megabytes,
        DECODING_BYTES[0] + int(DECODING_BYTES[1] * megabytes) + more_memory,
    )
    # With -I, nothing is imported from the folder that the user's files are in.
    child = subprocess.Popen(
        [sys.executable, "-I", "-c", _START],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    with suppress(BrokenPipeError), child:  # what it had not yet read cannot be flushed
        try:
            yield _InAChild(child, data, kind, budget)
        finally:
            child.kill()


def answer_calls() -> None:
    """The child's side. Any other failure ends it, which tells the parent of a damaged file."""
    calls, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that a decoder's own messages cannot get among the replies
    data, budget = pickle.load(calls)
    started = time.process_time()

    def police() -> None:
        time.sleep(5 * _TICK)  # most files are done by now, and need not wait for the import
        import psutil

        process = psutil.Process()
        while process.memory_info().rss < budget.memory:
            if time.process_time() - started > budget.seconds:
                os._exit(_OUT_OF_TIME)
            time.sleep(_TICK)
        os._exit(_OUT_OF_MEMORY)

    Thread(target=police, daemon=True).start()
    while True:
        started = float("inf")  # waiting and importing are not the file's fault
        try:
            decode, arguments, keywords = pickle.load(calls)
            started = time.process_time()
            result = decode(data, *arguments, **keywords)
        except (Failure, ImportError) as failure:
            result = failure
        except MemoryError:
            os._exit(_OUT_OF_MEMORY)
        pickle.dump(result, replies)
        replies.flush()
