"""Spreading units of work over threads or a cluster, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from math import inf
from threading import Event
from typing import Any, TypeVar

from wordgrid.errors import InputError, needing_extra, whole_number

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


@dataclass(frozen=True)
class Workers:
    """Threads here or, given the address of its `scheduler`, a Dask cluster."""

    threads: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        worker_count(self.threads)
        if self.threads is not None and self.scheduler is not None:
            raise InputError("give workers or a scheduler, not both: a cluster has its own workers")

    def map(
        self,
        work: Callable[[Unit, Event], Result],
        units: Iterable[Unit],
        *,
        bundle: int = 1,
        meanwhile: Callable[[], None] | None = None,
        ahead: float = inf,
    ) -> Generator[Result, None, None]:
        """`work(unit, stop)` for each unit, taking only a few units ahead of the results.

        `stop` is set when the results are no longer wanted, as after Ctrl-C, which only the main
        thread hears. Long work must watch it. A cluster is sent `bundle` units at a time.
        `meanwhile` is called now and then while waiting, and may raise. No unit is taken until the
        result of the one that is `ahead` places before it has been used.
        """
        rest = iter(units)
        if self.scheduler is not None:
            with needing_extra("dask"):
                from wordgrid.cluster import cluster_pool

            bundles = iter(lambda: list(islice(rest, bundle)), [])
            with cluster_pool(self.scheduler, work) as (submit, capacity):
                for results in _in_order(submit, capacity, bundles, meanwhile, ahead):
                    yield from results
            return
        count, opening = worker_count(self.threads), list(islice(rest, 2))
        if meanwhile is None and (count == 1 or len(opening) < 2):
            yield from (work(unit, Event()) for unit in chain(opening, rest))
            return
        with _thread_pool(count, work) as submit_here:
            yield from _in_order(submit_here, lambda: count, chain(opening, rest), meanwhile, ahead)


@contextmanager
def _thread_pool(
    count: int, work: Callable[[Unit, Event], Result]
) -> Iterator[Callable[[Unit], Future[Result]]]:
    pool, stop = ThreadPoolExecutor(count, "wordgrid"), Event()
    try:
        yield lambda unit: pool.submit(work, unit, stop)
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def _in_order(
    submit: Callable[[Any], Future[Result]],
    capacity: Callable[[], int],
    units: Iterable[Any],
    meanwhile: Callable[[], None] | None,
    ahead: float,
) -> Iterator[Result]:
    running: deque[Future[Result]] = deque()

    def oldest() -> Result:
        # A notebook's interrupt, unlike a signal, does not wake a thread that waits without end.
        while not wait([running[0]], timeout=0.1).done and not running[0].cancelled():
            capacity()  # which fails once there is nobody left to do the work
            if meanwhile:
                meanwhile()
        return running.popleft().result()

    for unit in units:
        running.append(submit(unit))
        while len(running) > min(2 * capacity(), ahead - 1):
            yield oldest()
    while running:
        yield oldest()
