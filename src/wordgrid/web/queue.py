"""Running searches off the event loop, a few at a time, with a bounded wait."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from time import monotonic
from typing import NamedTuple, TypeVar

from wordgrid.errors import SearchTimeout

T = TypeVar("T")


class Busy(Exception):
    """The request was not tried, and may succeed later."""


class Allowance(NamedTuple):
    seconds: float
    stop: Event
    """Set when the seconds are up, for work that is made of many searches."""


class SearchQueue:
    """Use it from the event loop only."""

    def __init__(self, workers: int, places: int, seconds: float) -> None:
        self._pool = ThreadPoolExecutor(workers, "wordgrid")
        self._places, self._seconds = places, seconds

    async def run(self, search: Callable[[Allowance], T]) -> T:
        """The time allowed counts from now, and so includes the wait for a thread."""
        if self._places == 0:
            raise Busy
        end, stop = monotonic() + self._seconds, Event()

        def in_turn() -> T:
            left = end - monotonic()
            if left <= 0:
                raise Busy
            try:
                return search(Allowance(left, stop))
            except SearchTimeout:
                # With so little of its time, the search may have been an easy one.
                if left < self._seconds / 2:
                    raise Busy from None
                raise

        loop = asyncio.get_running_loop()
        timer = loop.call_later(self._seconds, stop.set)
        self._places -= 1
        try:
            return await loop.run_in_executor(self._pool, in_turn)
        finally:
            self._places += 1
            timer.cancel()
            stop.set()
