"""The JSON that the command line prints and the service returns.

mypy holds each `to_json` to these, and the service's schema is made from them. Only the service
imports this module when it runs, and pydantic needs these very `TypedDict`s.
"""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

Cell = Sequence[int]
Rows = Sequence[Sequence[str | None]]


class Noted(TypedDict):
    """`note` says what was chosen or left out in reading the request's text."""

    note: NotRequired[str]


class Look(TypedDict):
    """How to draw a tile."""

    label: str
    value: int | None
    bonus: str


class LeftOut(TypedDict):
    """One kind of thing that the reader left out, with the first hundred of its texts."""

    kind: str
    count: int
    texts: list[str]
    lines: list[int | None]


class Read(TypedDict):
    board: Rows | None
    words: list[str] | None
    title: str | None
    left_out: list[LeftOut] | None
    clues: NotRequired[dict[str, str]]
    unsure: NotRequired[Sequence[Cell]]
    settled: NotRequired[Sequence[Cell]]
    game: NotRequired[str | None]


class ReadTheme(TypedDict):
    title: str
    words: list[str]
    clues: dict[str, str]
    message: str | None
    difficulty: str | None
    note: str | None
    size: str | None


class Choice(TypedDict):
    """A question. Give the request's `option` one of the `values`, which the `titles` explain."""

    option: str
    values: Sequence[str]
    titles: Sequence[str]


class Pasted(Read):
    """`tiles` are the board's as they were written, and `parts` the texts that were left out.

    A `choice` would settle the `problem`. The `offers` are other ways to read what has been read.
    """

    tiles: Rows | None
    one_word: bool | None
    themes: list[ReadTheme]
    layout: str | None
    parts: list[str]
    note: str
    hint: str | None
    problem: str | None
    choice: Choice | None
    offers: list[Choice]


class Pictured(Pasted):
    """`image` is an upright JPEG in base 64, and `centres` has each cell's x and y on it."""

    image: str
    centres: list[list[list[float]]]


class Match(TypedDict):
    """`entries` are the list's spellings where they differ. A `rare` word is not in `common`.

    `again` has the other paths of a word that a puzzle hides more than once.
    """

    word: str
    points: int
    path: Sequence[Cell]
    entries: NotRequired[list[str]]
    rare: NotRequired[bool]
    again: NotRequired[Sequence[Sequence[Cell]]]


class Near(TypedDict):
    """The line that has all but one letter of a missing entry."""

    entry: str
    spelled: str
    path: Sequence[Cell]


class Solution(Noted):
    """`missing` is for a short list, `near` and `leftover` for lines, and `written` for text.

    `count` is for when `top` cuts.
    """

    board: Rows
    rules: str
    score: int
    words: list[Match]
    count: NotRequired[int]
    missing: NotRequired[list[str]]
    near: NotRequired[list[Near]]
    leftover: NotRequired[str]
    unsure: NotRequired[Sequence[Cell]]
    hint: NotRequired[str]
    left_out: NotRequired[list[LeftOut]]
    written: NotRequired[dict[str, str]]
    looks: NotRequired[dict[str, Look]]


class Find(Noted):
    match: Match | None


class Scores(Noted):
    scores: list[int]


class Checked(Noted):
    ok: bool
    reason: str | None
    match: Match | None


class Written(TypedDict):
    word: str
    points: int
    reason: str | None


class Player(TypedDict):
    name: str
    score: int
    words: list[Written]


class Round(Noted):
    """`missed` has the best words first. `near` gives some a found word one tile off."""

    players: list[Player]
    missed: list[str]
    near: dict[str, str]


class Rolled(TypedDict):
    """All but `board` come with answers."""

    board: Rows
    required: NotRequired[list[Match]]
    bonus: NotRequired[list[Match]]
    starts: NotRequired[list[list[int]]]
    uses: NotRequired[list[list[int]]]
    difficulty: NotRequired[float]


class Routed(TypedDict):
    points: int
    path: Sequence[Cell]


class PlayableWord(Match):
    """`plainest` is its path of fewest points, if that is not its best.

    A required word `starts` on these cells and `uses` those, by any path. They count row by row.
    """

    near: NotRequired[list[str]]
    plainest: NotRequired[Routed]
    starts: NotRequired[list[int]]
    uses: NotRequired[list[int]]


class Playable(TypedDict):
    """A path earns `rates[letters]`: so many points, and so many hundredths of its weight.

    Its weight is the sum of its tiles' first `worths`, times all their second ones.
    """

    board: Rows
    looks: dict[str, Look]
    shortest: int
    moves: Sequence[Cell]
    worths: dict[str, tuple[int, int]]
    rates: list[tuple[int, int]]
    required: list[PlayableWord]
    bonus: list[PlayableWord]


class Roll(Noted):
    seed: int
    boards: list[Rolled]


class SentList(TypedDict):
    """`words` is the name by which requests can use it."""

    words: str
    count: int
    note: str


class Hidden(TypedDict):
    word: str
    path: Sequence[Cell]
    entry: str
    clue: NotRequired[str]
    secret: NotRequired[bool]


class Puzzle(TypedDict):
    """`repeated` entries are also within others."""

    board: Rows
    words: list[Hidden]
    seed: int
    message: NotRequired[str]
    repeated: NotRequired[Sequence[str]]
    rude: NotRequired[Sequence[str]]
    filler: NotRequired[bool]
    title: NotRequired[str]
    difficulty: NotRequired[str]
    fact: NotRequired[str]


class Sheets(Puzzle, Noted):
    """The first puzzle, and all of them as `sheets`. `pages` are SVG, with the keys last.

    The `link` plays the first on a screen. It is relative to the pages' address.
    """

    sheets: list[Puzzle]
    cautions: list[str]
    pages: list[str]
    link: str


class BuiltinTheme(TypedDict):
    name: str
    title: str
    group: str
    words: list[str]
    drawing: str


class Themes(Noted):
    themes: list[BuiltinTheme]


class Book(Noted):
    """`pages` are one of each kind, as SVG. A `fault` is why the printer would refuse it."""

    puzzles: list[Puzzle]
    title: str
    summary: str
    cautions: list[str]
    fault: str
    pages: list[str]
    cover: str


class Step(TypedDict):
    kind: str
    line: int
    path: Sequence[Cell]
    text: str
    why: str
    cell: Cell | None
    node: int | None
    word: NotRequired[str]


class Takeaway(TypedDict):
    title: str
    text: str


class Trace(Noted):
    board: Rows
    rules: str
    neighbours: int
    words: list[str]
    one_word: bool
    prune: bool
    steps: list[Step]
    nodes: list[dict[str, object]]
    found: list[str]
    truncated: bool
    notice: str | None
    costs: dict[str, int | None]
    takeaways: list[Takeaway]
    code: list[list[dict[str, object]]]
    looks: dict[str, Look]


class Refusal(TypedDict):
    """`field` is the part of the request that is to blame, where that is known."""

    detail: str
    field: NotRequired[str]
    choice: NotRequired[Choice]
