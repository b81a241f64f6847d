"""Handing units of work to dask.distributed, which schedules them and retries what is lost."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager, suppress
from math import inf
from threading import Event
from time import monotonic
from typing import Any
from uuid import uuid4

from distributed import Client, KilledWorker, Worker, WorkerPlugin, get_worker

from wordgrid.errors import ClusterLost, InputError

CONNECT_SECONDS = 5
WORKER_SECONDS = 20  # without any, before giving up

Work = Callable[[Any, Event], Any]


class _Job(WorkerPlugin):
    """Dask gives a plugin to each worker once, late joiners too. So the lexicon travels in it."""

    def __init__(self, work: Work) -> None:
        self.work = work

    def setup(self, worker: Worker) -> None:
        self.stop = Event()

    def teardown(self, worker: Worker) -> None:
        self.stop.set()


def _run_bundle(job_name: str, pickled_units: bytes) -> list[Any]:
    job: Any = get_worker().plugins[job_name]
    return [job.work(unit, job.stop) for unit in pickle.loads(pickled_units)]


class _Census:
    """Dask waits for ever on a cluster that has gone, so whoever waits must keep asking."""

    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address = client, address
        self.count, self.counted_at, self.staffed_at = 0, -inf, monotonic()

    def threads(self) -> int:
        if self.client.status != "running":
            raise ClusterLost(f"lost the scheduler at {self.address}")
        if monotonic() > self.counted_at + 0.25:
            self.count, self.counted_at = sum(self.client.nthreads().values()), monotonic()
            if self.count:
                self.staffed_at = self.counted_at
            elif self.counted_at > self.staffed_at + WORKER_SECONDS:
                raise ClusterLost(f"the scheduler at {self.address} has no workers. Start some")
        return max(1, self.count)


@contextmanager
def cluster_pool(
    address: str, work: Work
) -> Iterator[tuple[Callable[[list[Any]], Future[list[Any]]], Callable[[], int]]]:
    """A function that submits a list of units, and one that counts the cluster's threads."""
    name = f"wordgrid-{uuid4().hex}"
    with _connected(address) as client:
        executor = client.get_executor(pure=False)

        def submit(units: list[Any]) -> Future[list[Any]]:
            # As bytes, since Dask would otherwise look through every board for futures.
            future: Future[list[Any]] = executor.submit(_run_bundle, name, pickle.dumps(units))
            return future

        try:
            client.register_plugin(_Job(work), name=name)
            yield submit, _Census(client, address).threads
        except ImportError as error:
            raise InputError(
                f"{address}: {error}. Install wordgrid throughout the cluster"
            ) from None
        except (CancelledError, KilledWorker, OSError) as error:
            raise ClusterLost(f"lost the cluster at {address} ({type(error).__name__})") from None
        finally:
            with suppress(Exception):  # the scheduler may be gone, and that is already reported
                client.unregister_worker_plugin(name)


def _connected(address: str) -> Any:
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise InputError(
            f"no Dask scheduler answers at {address}. Start one with `dask scheduler`, and give "
            "the address that it prints"
        ) from None
