"""The choice between the processor and a GPU."""

from typing import Literal

from wordgrid.system.errors import InputError, quote
from wordgrid.system.options import option
from wordgrid.system.parallel import Workers, worker_count

Device = Literal["cpu", "cuda"]

# A GPU needs this many times more boards at once than a core does, to be kept busy.
CHUNK_SCALE: dict[Device, int] = {"cpu": 1, "cuda": 64}
_MOST_FEEDERS = 12  # threads for a GPU, each of which holds such a chunk


def device_option() -> Device:
    return option("cpu", "Where to search: on the processor, or on an NVIDIA GPU.", only="command")


def workers_for(device: Device, threads: int | None, scheduler: str | None) -> Workers:
    """This also checks, before any work is begun, that the device can be used."""
    if device == "cpu":
        return Workers(threads, scheduler)
    if device != "cuda":
        raise InputError(f"the device must be cpu or cuda, not {quote(device)}")
    if scheduler is not None:
        raise InputError("give the device cuda or a scheduler, not both")
    from wordgrid.search.engines.cuda.gpu import require_gpu

    require_gpu()
    return Workers(min(worker_count(None), _MOST_FEEDERS) if threads is None else threads)
