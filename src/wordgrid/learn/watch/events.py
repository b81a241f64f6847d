"""What the `tracer` writes and the other modules read: one line of JSON for each event.

Cells are given by their numbers.
"""

from typing import Literal, NotRequired, TypedDict

from wordgrid.learn.practice.fields import Case

EventKind = Literal["line", "call", "return", "resume", "yield", "raise", "unwind"]


class Job(TypedDict):
    file: str
    source: str
    rows: list[list[str]]
    words: list[str]
    before: Case | None
    """A case to run first, unseen."""
    one_word: bool
    max_steps: int
    most_lines: int


class Event(TypedDict):
    """A line once it has run, or the part of one that ran before a call."""

    kind: EventKind
    line: int
    call: int
    """The calls are numbered in order."""
    function: NotRequired[str]
    arguments: NotRequired[str]
    numbers: NotRequired[list[int]]
    """The whole numbers among a call's arguments, of which two may name its cell."""
    value: NotRequired[str]
    reads: NotRequired[list[tuple[int, int]]]
    """The rows and columns that were read, as they were indexed, and so perhaps below 0."""
    looks: NotRequired[list[int]]
    """The cells whose letters were compared or looked up, wherever those had been copied to."""
    marks: NotRequired[dict[str, list[int]]]
    """The variables that changed and could stand for a set of cells, as `form:name`."""
    words: NotRequired[dict[str, list[str]]]
    variables: NotRequired[dict[str, str]]
    printed: NotRequired[str]


class Ending(TypedDict):
    """How the run ended. It is the last line of the log."""

    kind: Literal[
        "returned",
        "raised",
        "endless",
        "too deep",
        "blocked",
        "ended",
        "unusable",
        "misspelt",
        "unwritten",
    ]
    line: NotRequired[int]
    text: NotRequired[str]
    answer: NotRequired[bool | list[str] | None]
    changed: NotRequired[list[int]]
    """The cells of the board that no longer have their letters."""
    reshaped: NotRequired[bool]
    event: NotRequired[int]
    """The index of the event at which an exception began."""
    loop: NotRequired[list[int]]
    """The lines that an endless run keeps to, if it has stopped making calls of any depth."""
    seconds: NotRequired[float]
    cut: NotRequired[bool]
