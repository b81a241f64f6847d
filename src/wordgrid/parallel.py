"""Spreading units of work over threads, with results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from itertools import chain, islice
from threading import Event
from typing import TypeVar

from wordgrid.errors import whole_number

Unit = TypeVar("Unit")
Result = TypeVar("Result")

MAX_WORKERS = 1024


def worker_count(workers: int | None) -> int:
    """`workers`, checked. None is every core that this process may use."""
    if workers is not None:
        return whole_number("workers", workers, 1, MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def ordered_map(
    work: Callable[[Unit, Event], Result], units: Iterable[Unit], workers: int | None
) -> Generator[Result, None, None]:
    """`work(unit, stop)` for each unit, taking only a few units ahead of the results.

    `stop` is set when the results are no longer wanted, as after Ctrl-C, which only the main
    thread hears. Long work must watch it.
    """
    count, stop, remaining = worker_count(workers), Event(), iter(units)
    opening = list(islice(remaining, 2))
    if count == 1 or len(opening) < 2:
        yield from (work(unit, stop) for unit in chain(opening, remaining))
        return

    running: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(count, "wordgrid")
    try:
        for unit in chain(opening, remaining):
            running.append(pool.submit(work, unit, stop))
            if len(running) > 2 * count:
                yield _awaited(running.popleft())
        while running:
            yield _awaited(running.popleft())
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _awaited(future: Future[Result]) -> Result:
    # A notebook's interrupt, unlike a signal, does not wake a thread that waits without end.
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()
