"""Time limits. Kernels never read the clock: they work in slices, and Python checks between."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from numbers import Real
from threading import Event
from time import monotonic

from wordgrid.system.errors import InputError, SearchTimeout, plural, quote

# A few milliseconds of any kernel. Returning to Python this often is also what lets Ctrl-C in.
SLICE = 1 << 18
UNLIMITED = 1 << 62  # steps

_UNITS = {"year": 31_557_600, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_ENCLOSING: ContextVar["Deadline | None"] = ContextVar("enclosing deadline", default=None)


class Deadline:
    """When a search must give up: after `timeout` seconds, or once `stop` is set."""

    __slots__ = ("end", "outer", "stop", "timeout")

    def __init__(self, timeout: float | None, stop: Event | None = None) -> None:
        self.timeout, self.stop = checked_timeout(timeout), stop
        self.end = inf if timeout is None else monotonic() + timeout
        self.outer = _ENCLOSING.get()

    @contextmanager
    def enclosing(self) -> Iterator[None]:
        """No search that this thread starts meanwhile outlasts this deadline."""
        token = _ENCLOSING.set(self)
        try:
            yield
        finally:
            _ENCLOSING.reset(token)

    def renew(self) -> None:
        """Allow the same time again."""
        self.end = inf if self.timeout is None else monotonic() + self.timeout

    @property
    def allowed(self) -> float:
        """The seconds that were given to this search or, failing that, to the one around it."""
        if self.timeout is not None:
            return self.timeout
        return self.outer.allowed if self.outer else 0

    @property
    def left(self) -> float:
        return min(max(0.0, self.end - monotonic()), self.outer.left if self.outer else inf)

    @property
    def passed(self) -> bool:
        stopped = self.stop is not None and self.stop.is_set()
        return stopped or monotonic() > self.end or (self.outer is not None and self.outer.passed)

    def check(self) -> None:
        if self.passed:
            if self.outer is not None:
                self.outer.check()  # whose limit is then the one to name
            raise SearchTimeout(f"undecided after {self.allowed:g} s")


def keep_time() -> None:
    """For long work that has no deadline of its own, but may be within one."""
    if (deadline := _ENCLOSING.get()) is not None:
        deadline.check()


def checked_timeout(timeout: float | None) -> float | None:
    if timeout is not None and not (isinstance(timeout, float | int | Real) and timeout >= 0):
        raise InputError(f"timeout must be a number of seconds, not {quote(timeout)}")
    return timeout


def roughly(seconds: float) -> str:
    """A length of time in words, to two figures at most.

    >>> roughly(45), roughly(8000), roughly(4e10)
    ('45 seconds', '2 hours', '1,300 years')
    """
    unit = next((name for name, length in _UNITS.items() if seconds >= 2 * length), "second")
    count = round(float(f"{seconds / _UNITS[unit]:.2g}"))
    return plural(max(count, 1), unit) if count < 10**9 else "a billion years or more"
