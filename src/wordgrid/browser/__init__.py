"""The front end that runs in a browser's worker, under Pyodide. `make app` builds it.

pages/static/worker.js calls `answer` as the service's routes would be called.
"""

import json
from collections.abc import Callable
from threading import Event
from time import monotonic
from typing import Any

from wordgrid.jobs.api.limits import MAX_FILE_BYTES, MAX_READING_SECONDS
from wordgrid.jobs.api.lists import Lists
from wordgrid.jobs.api.routes import ROUTES, Service, refusal_of
from wordgrid.lexicon.word_list import WordList
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import Failure, InputError, MissingExtra, SearchTimeout, quote
from wordgrid.system.files import refuse_too_many_bytes

_LISTS = Lists(WordList.of("english"))
_NO_PICTURES = (
    "a browser cannot read photos or PDFs, or put a picture on a cover. For those, install "
    "wordgrid with its extras web, pdf and vision, and run wordgrid serve"
)
_FOR_PICTURES = {"PIL", "wordgrid"}  # of which only wordgrid.vision is left out
_SECONDS_BETWEEN_POLLS = 0.1


class _Unwanted(Event):
    """It is set once the page no longer waits. Asking the page is slow, so that is done seldom."""

    def __init__(self, is_wanted: Callable[[], bool]) -> None:
        super().__init__()
        self._is_wanted = is_wanted
        self._asked = monotonic()

    def is_set(self) -> bool:
        if not super().is_set() and monotonic() > self._asked + _SECONDS_BETWEEN_POLLS:
            if not self._is_wanted():
                self.set()
            self._asked = monotonic()
        return super().is_set()


def seconds_for(job: str) -> float:
    return ROUTES[job].seconds if job in ROUTES else MAX_READING_SECONDS


def answer(
    job: str, request: str, file: bytes | None, is_wanted: Callable[[], bool]
) -> tuple[str, str | bytes]:
    """The kind of the reply, and the reply.

    The kinds are `json`, `refused`, `undecided`, and the media type of a file. A reply of the kind
    `lacks` is the name of a module that must be fetched before the job is tried again.
    """
    try:
        with Deadline(seconds_for(job), _Unwanted(is_wanted)).enclosing():
            return _reply(job, request, file)
    except (ModuleNotFoundError, MissingExtra) as error:
        missing = error if isinstance(error, ModuleNotFoundError) else error.__context__
        package = str(getattr(missing, "name", "")).partition(".")[0]
        return (
            _refusal(InputError(_NO_PICTURES)) if package in _FOR_PICTURES else ("lacks", package)
        )
    except Failure as failure:
        return _refusal(failure)
    except MemoryError:
        return _refusal(InputError("this needs more memory than the browser allows"))


def _reply(job: str, request: str, file: bytes | None) -> tuple[str, str | bytes]:
    if job == "lists" and file is not None:
        refuse_too_many_bytes(len(file), MAX_FILE_BYTES)
        asked = json.loads(request)
        sent = _LISTS.sent.add(file, asked.get("name", ""), asked.get("language"), Service(_LISTS))
        return "json", json.dumps(sent)
    if job == "picture":
        raise InputError(_NO_PICTURES)
    if job not in ROUTES:
        raise InputError(f"there is no job called {quote(job)}: choose {', '.join(ROUTES)}")
    route = ROUTES[job]
    reply: Any = route.answer(request, _LISTS)
    return (route.reply, reply) if isinstance(route.reply, str) else ("json", json.dumps(reply))


def _refusal(failure: Failure) -> tuple[str, str]:
    kind = "undecided" if isinstance(failure, SearchTimeout) else "refused"
    return kind, json.dumps(refusal_of(failure))
