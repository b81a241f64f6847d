"""Spreading units of work over threads or a cluster, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from math import inf
from pathlib import Path
from threading import Event
from typing import Any, Generic, TypeVar

from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, needing_extra, whole_number
from wordgrid.system.platform import IN_A_BROWSER

Unit = TypeVar("Unit")
Result = TypeVar("Result")

MAX_WORKERS = 1024
# Linux's control groups, of versions 2 and 1. Each holds a number of bytes, or "max".
_CONTAINER_LIMITS = (
    Path("/sys/fs/cgroup/memory.max"),
    Path("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
)


def worker_count(workers: int | None) -> int:
    """`workers`, checked. None is every core that this process may use."""
    if workers is not None:
        return whole_number("workers", workers, 1, MAX_WORKERS)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def free_memory() -> int:
    """In bytes. A container is told its host's, and is killed if it takes more than its limit."""
    import psutil

    limits = [file.read_text().strip() for file in _CONTAINER_LIMITS if file.exists()]
    return min([psutil.virtual_memory().available, *map(int, filter(str.isdigit, limits))])


class _ThisThread(Executor):
    """It does each unit as it is given, within any deadline that encloses the caller."""

    def submit(self, fn: Callable[..., Result], /, *args: Any, **kwargs: Any) -> Future[Result]:
        done: Future[Result] = Future()
        done.set_result(fn(*args, **kwargs))
        return done


@dataclass(frozen=True)
class Workers:
    """Threads here or, given the address of its `scheduler`, a Dask cluster."""

    threads: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        worker_count(self.threads)
        if self.threads is not None and self.scheduler is not None:
            raise InputError("give workers or a scheduler, not both: a cluster has its own workers")

    @contextmanager
    def doing(
        self,
        work: Callable[[Unit, Event], Result],
        bundle: int = 1,
        patience: Deadline | None = None,
    ) -> Iterator["Crew[Unit, Result]"]:
        """A crew that calls `work(unit, stop)`. A cluster is sent `bundle` units at a time.

        `stop` is set when the results are no longer wanted, as after Ctrl-C, which only the main
        thread hears. Long work must watch it. No result or reply is awaited beyond `patience`.
        """
        patience = patience or Deadline(None)
        if self.scheduler is not None:
            with needing_extra("dask"):
                from wordgrid.system.cluster import cluster_pool

            with cluster_pool(self.scheduler, work, patience) as (submit, capacity):
                yield Crew(submit, capacity, bundle, patience, None)
            return
        count = worker_count(self.threads)
        stop = Event()
        pool = _ThisThread() if IN_A_BROWSER else ThreadPoolExecutor(count, "wordgrid")
        try:
            yield Crew(
                lambda units: pool.submit(lambda: [work(unit, stop) for unit in units]),
                lambda: count,
                1,
                patience,
                lambda unit: work(unit, stop),
            )
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Crew(Generic[Unit, Result]):
    submit: Callable[[list[Unit]], Future[list[Result]]]
    capacity: Callable[[], int]
    bundle: int
    patience: Deadline
    in_this_thread: Callable[[Unit], Result] | None

    def map(
        self,
        units: Iterable[Unit],
        *,
        meanwhile: Callable[[], None] | None = None,
        ahead: float = inf,
    ) -> Iterator[Result]:
        """Each unit's result, in order, taking only a few units ahead of the results.

        `meanwhile` is called now and then while waiting, and may raise. No unit is taken until the
        result of the one that is `ahead` places before it has been used.
        """
        rest = iter(units)
        if self.in_this_thread and meanwhile is None:
            opening = list(islice(rest, 2 * (self.capacity() > 1)))
            rest = chain(opening, rest)
            if len(opening) < 2:
                yield from map(self.in_this_thread, rest)
                return
        running: deque[Future[list[Result]]] = deque()
        while some := list(islice(rest, self.bundle)):
            running.append(self.submit(some))
            while len(running) > min(2 * self.capacity(), ahead - 1):
                yield from self._awaited(running.popleft(), meanwhile)
        while running:
            yield from self._awaited(running.popleft(), meanwhile)

    def as_done(
        self, take: Callable[[], Unit | None], meanwhile: Callable[[], None]
    ) -> Iterator[tuple[Unit, Result]]:
        """Units with their results, in any order. `take` may have more after it has had none."""
        running: dict[Future[list[Result]], Unit] = {}
        while True:
            while len(running) < 2 * self.capacity() and (unit := take()) is not None:
                running[self.submit([unit])] = unit
            if not running:
                return
            self.patience.check()
            wait(running, 0.1, FIRST_COMPLETED)
            for future in [each for each in running if each.done()]:
                yield running.pop(future), future.result()[0]
            meanwhile()

    def _awaited(
        self, future: Future[list[Result]], meanwhile: Callable[[], None] | None
    ) -> list[Result]:
        # A notebook's interrupt, unlike a signal, does not wake a thread that waits without end.
        while not wait([future], timeout=0.1).done and not future.cancelled():
            self.patience.check()
            self.capacity()  # which fails once there is nobody left to do the work
            if meanwhile:
                meanwhile()
        return future.result()
