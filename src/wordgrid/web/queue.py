"""Running searches off the event loop, a few at a time, for a bounded time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import TypeVar

from wordgrid.system.clock import Deadline
from wordgrid.system.errors import SearchTimeout

T = TypeVar("T")


class Busy(Exception):
    """The request was not tried, and may succeed later."""


class SearchQueue:
    def __init__(self, workers: int) -> None:
        self._pool = ThreadPoolExecutor(workers, "wordgrid")

    async def run(self, search: Callable[[], T], seconds: float) -> T:
        """The time allowed includes the wait for a thread. Cancelling this stops the search."""
        stop = Event()
        deadline = Deadline(seconds, stop)
        left = 0.0  # of its time, when it got a thread

        def in_turn() -> T:
            nonlocal left
            left = deadline.left
            deadline.check()
            with deadline.enclosing():
                return search()

        try:
            # The reply does not wait for the work to notice its deadline.
            async with asyncio.timeout(deadline.left):
                return await asyncio.get_running_loop().run_in_executor(self._pool, in_turn)
        except (SearchTimeout, TimeoutError):
            # With so little of its time, the search may have been an easy one.
            if left < deadline.allowed / 2:
                raise Busy from None
            limit = f"this service's limit of {deadline.allowed:g} s"
            raise SearchTimeout(f"the answer was undecided within {limit}") from None
        finally:
            stop.set()
