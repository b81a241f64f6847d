"""Letting the textbook's recursion go as deep as a word is long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

_lock = Lock()


@contextmanager
def room_to_recurse(calls: int) -> Iterator[None]:
    """Raise Python's recursion limit for a while. It is shared, so each user adds its own part."""
    with _lock:
        sys.setrecursionlimit(sys.getrecursionlimit() + calls)
    try:
        yield
    finally:
        with _lock:
            sys.setrecursionlimit(sys.getrecursionlimit() - calls)
