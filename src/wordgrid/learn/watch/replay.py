"""A run's events as steps, each with its calls, its marks and its path on the board.

Which variable holds the marks or the words, and which arguments name a cell, is told by behaviour.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, permutations
from math import dist
from typing import NamedTuple

from wordgrid.learn.watch.events import Event
from wordgrid.model.board import Cell, cells_text

OUTERMOST = 0  # the number of the call to the solution itself
Places = tuple[int, int]
"""Where a row and a column are among a call's numbers, or twice where a cell's one number is."""

# In order of how surely each is meant as a set of cells. Any small number could be the last two.
_FORMS = ("letters", "shared", "flags", "pairs", "numbers", "bits")

_MOST_NUMBERS = 6  # of a call's arguments, among which its cell is sought
# The share of a function's calls in which some arguments must name the cell that is touched. Any
# counter may pass for a cell's one number, so that needs better evidence than a pair.
_SHARE_FOR_A_PAIR = 0.6
_SHARE_FOR_ONE_NUMBER = 0.9


class _Merit(NamedTuple):
    """How likely a variable is to hold the marks. The weightiest sign comes first."""

    is_certain: bool
    is_plain: bool
    paths: int
    sureness_of_form: int
    is_the_board: bool


def _are_neighbours(one: Cell, other: Cell) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


@dataclass
class Meanings:
    """What the code's variables and arguments stand for, as the events of a whole run show it."""

    rows: Sequence[Sequence[str]]
    words: Sequence[str]
    events: Sequence[Event]

    def cell(self, number: int) -> Cell:
        return divmod(number, len(self.rows[0]))

    def wrapped(self, cell: Cell) -> Cell | None:
        """Where Python takes these indices to, unless that is off the board."""
        row, column = cell
        height, width = len(self.rows), len(self.rows[0])
        inside = -height <= row < height and -width <= column < width
        return (row % height, column % width) if inside else None

    def touched(self, event: Event) -> list[Cell]:
        """The cells that were read, as they were indexed."""
        reads = [(row, column) for row, column in event.get("reads", ())]
        looks = event.get("looks", ()) if self._searches_a_copy else ()
        return list(dict.fromkeys(filter(self.wrapped, reads or map(self.cell, looks))))

    @cached_property
    def _searches_a_copy(self) -> bool:
        """Whether no inner call reads the board itself, so that only its letters can be followed.

        Letters that are kept as keys get compared at odd times, so reads are trusted first.
        """
        return not any(event.get("reads") for event in self.events if event["call"] != OUTERMOST)

    @cached_property
    def marks(self) -> str | None:
        """The variable whose cells most often lie as a path does, and begin a word."""
        series: dict[str, set[tuple[int, ...]]] = defaultdict(set)
        for event in self.events:
            for key, cells in event.get("marks", {}).items():
                values = series[key]
                if cells:
                    values.add(tuple(cells))
        merits = {}
        for key, sets in series.items():
            form = key.partition(":")[0]
            paths = list(filter(self._is_like_a_path, sets))
            is_plain = form not in ("numbers", "bits")
            holds_paths = paths and (is_plain or self._is_no_mere_counter(form, sets, paths))
            if form == "shared" or holds_paths:
                merits[key] = _Merit(
                    is_certain=form in ("letters", "shared"),
                    is_plain=is_plain,
                    paths=len(paths),
                    sureness_of_form=-_FORMS.index(form),
                    is_the_board=key == "letters:",
                )
        return max(merits, key=merits.__getitem__, default=None)

    def _is_no_mere_counter(
        self, form: str, sets: set[tuple[int, ...]], paths: list[tuple[int, ...]]
    ) -> bool:
        if form == "bits":
            largest_index = max(len(self.rows), len(self.rows[0]), *map(len, self.words))
            masks = (sum(1 << cell for cell in path) for path in paths)
            if all(mask <= largest_index for mask in masks):
                return False
        four_in_five_are_paths = 5 * len(paths) >= 4 * len(sets)
        return four_in_five_are_paths and max(map(len, paths)) > 1

    @cached_property
    def _searchers(self) -> set[str]:
        """The functions that may be about a cell: those that call themselves, if any does.

        If none does and yet paths grow, the search keeps a stack of its own.
        """
        recursive: set[str] = set()
        stack: list[str] = []
        for event in self.events:
            if "function" in event:
                if event["function"] in stack:
                    recursive.add(event["function"])
                stack.append(event["function"])
            elif event["kind"] in ("return", "yield", "unwind"):
                stack.pop()
        if recursive:
            return recursive
        key = self.marks or ""
        paths_grow = any(len(event.get("marks", {}).get(key, ())) > 1 for event in self.events)
        marks_in_place = key.startswith(("letters", "shared", "flags"))
        if paths_grow and not marks_in_place:
            return set()
        return {event["function"] for event in self.events if "function" in event}

    def _is_like_a_path(self, numbers: tuple[int, ...]) -> bool:
        """Whether these cells hang together, and have the letters of a start of some word."""
        cells = set(map(self.cell, numbers))
        letters = Counter(self.rows[row][column] for row, column in cells)
        reached = set()
        waiting = [min(cells)]
        while waiting:
            cell = waiting.pop()
            reached.add(cell)
            waiting += [other for other in cells - reached if _are_neighbours(other, cell)]
        return reached == cells and "".join(sorted(letters.elements())) in self._starts

    @cached_property
    def _starts(self) -> set[str]:
        """The letters of each start of a word, read from either end."""
        texts = [text for word in self.words for text in (word, word[::-1])]
        return {"".join(sorted(text[: end + 1])) for text in texts for end in range(len(text))}

    def results(self, answer: object) -> str | None:
        """The collection of strings that ended most like the answer, and never shrank."""
        series: dict[str, list[list[str]]] = defaultdict(list)
        for event in self.events:
            for name, words in event.get("words", {}).items():
                series[name].append(words)
        wanted = set(answer if isinstance(answer, list) else self.words)
        merits = {}
        for name, values in series.items():
            sizes = list(map(len, values))
            never_shrank = sizes == sorted(sizes)
            if never_shrank and self._grew_in_the_search(name):
                final = set(values[-1])
                merit = len(final & wanted) - len(final - wanted)
                if merit > 0:
                    merits[name] = merit
        return max(merits, key=merits.__getitem__, default=None)

    def _grew_in_the_search(self, name: str) -> bool:
        """Whether it was first filled after the board was read, as a set of prefixes is not."""
        touched = False
        for event in self.events:
            touched = touched or bool(self.touched(event))
            if event.get("words", {}).get(name):
                return touched
        return False

    @cached_property
    def cells_of_calls(self) -> dict[int, Cell]:
        """By a call's number, the cell that its arguments name."""
        calls = [event for event in self.events if event.get("function") in self._searchers]
        best = self._best_places(calls)
        cells = {}
        for call in calls:
            for places, cell in self._readings(call):
                if places == best.get(call["function"]):
                    cells[call["call"]] = cell
        return cells

    def landing(self, call: int) -> Cell | None:
        """The cell that a call is on. A negative index wraps only if the code goes on to use it."""
        cell = self.cells_of_calls[call]
        is_used = cell in self._indexed or self._cells_touched[0].get(call) == self.wrapped(cell)
        return self.wrapped(cell) if min(cell) >= 0 or is_used else None

    @cached_property
    def _indexed(self) -> set[Cell]:
        return {cell for event in self.events for cell in self.touched(event)}

    @cached_property
    def _cells_touched(self) -> tuple[dict[int, Cell | None], dict[int, Cell | None]]:
        """By a call's number, the first cell that it touches and the last one touched before it."""
        first: dict[int, Cell | None] = {}
        before: dict[int, Cell | None] = {}
        latest = None
        for event in self.events:
            before.setdefault(event["call"], latest)
            for cell in self.touched(event):
                latest = self.wrapped(cell)
                first.setdefault(event["call"], latest)
        return first, before

    def _best_places(self, calls: Sequence[Event]) -> dict[str, Places]:
        """For each function, the arguments that most often name one of the `_cells_touched`."""
        kinds_of_evidence = self._cells_touched
        agreed: dict[tuple[str, Places, int], list[bool]] = defaultdict(list)
        for call in calls:
            for kind, evidence in enumerate(kinds_of_evidence):
                if touched := evidence.get(call["call"]):
                    for places, cell in self._readings(call):
                        agreed[call["function"], places, kind].append(self.wrapped(cell) == touched)
        merits = {key: (sum(each) / len(each), sum(each)) for key, each in agreed.items()}
        pairs: dict[str, Places] = {}
        single_numbers: dict[str, Places] = {}
        for key in sorted(merits, key=merits.__getitem__, reverse=True):
            function, places, _ = key
            share, _ = merits[key]
            is_a_pair = places[0] != places[1]
            if is_a_pair and share >= _SHARE_FOR_A_PAIR:
                pairs.setdefault(function, places)
            elif not is_a_pair and share >= _SHARE_FOR_ONE_NUMBER:
                single_numbers.setdefault(function, places)
        return single_numbers | pairs  # where a function has both, the pair wins

    def _readings(self, call: Event) -> Iterator[tuple[Places, Cell]]:
        """Each way to read a call's numbers as a cell: pairs first, and then single numbers."""
        numbers = call["numbers"][:_MOST_NUMBERS]
        pairs = permutations(range(len(numbers)), 2)
        # A column most likely comes straight after its row.
        for row, column in sorted(pairs, key=lambda pair: pair[1] != pair[0] + 1):
            yield (row, column), (numbers[row], numbers[column])
        for at, number in enumerate(numbers):
            yield (at, at), self.cell(number)


@dataclass
class Call:
    parent: int | None
    function: str
    arguments: str
    cell: Cell | None
    """The cell as the code gave it, and so perhaps off the board."""


@dataclass
class Step:
    line: int
    call: int | None
    kind: str = ""
    text: str = ""
    why: str = ""
    cell: Cell | None = None
    path: list[Cell] = field(default_factory=list)
    """The cells of the calls under way, of which the last counts once it is marked."""
    marked: list[Cell] = field(default_factory=list)
    reads: list[Cell] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    """The variables of this call that have changed."""
    words: list[str] = field(default_factory=list)
    """The words that this step reports."""


class Replay:
    """The steps of a run, one for each event, and the calls to which they belong."""

    def __init__(self, meanings: Meanings, answer: object) -> None:
        self.meanings = meanings
        self.results = meanings.results(answer)
        self.calls: list[Call] = []
        self.steps: list[Step] = []
        self.trails: list[list[Cell]] = []
        """For each step, its path with the cell that is being tried."""
        self._open: list[int] = []
        self._marked: list[Cell] = []
        self._fresh: Cell | None = None
        """The latest cell to be marked, until a call has taken it as its own."""
        self._reported = Counter[str]()
        self._entered: set[int] = set()
        for event in meanings.events:
            self._add(event)

    @property
    def innermost(self) -> int | None:
        """The call that was under way at the end."""
        return self._open[-1] if self._open else None

    def named(self, cell: Cell) -> str:
        return f"{self.meanings.rows[cell[0]][cell[1]]} at {cells_text([cell])}"

    def spelled(self, path: Sequence[Cell]) -> str:
        return "".join(self.meanings.rows[row][column] for row, column in path)

    def has_wrapped(self, step: Step) -> bool:
        """Whether a call that is under way has a negative index."""
        number = step.call
        while number is not None:
            call = self.calls[number]
            if call.cell and min(call.cell) < 0:
                return True
            number = call.parent
        return False

    def _add(self, event: Event) -> None:
        meanings = self.meanings
        number = event["call"]
        before = self._marked
        if "function" in event:
            cell = meanings.cells_of_calls.get(number)
            self.calls.append(Call(self.innermost, event["function"], event["arguments"], cell))
            self._open.append(number)
        if (numbers := event.get("marks", {}).get(meanings.marks or "")) is not None:
            self._marked = self._in_order(set(map(meanings.cell, numbers)))
        held = Counter(event.get("words", {}).get(self.results or "", self._reported))
        words = sorted((held - self._reported).elements())
        self._reported = held
        step = Step(event["line"], number, marked=self._marked, words=words)
        step.reads = list(filter(None, map(meanings.wrapped, meanings.touched(event))))
        step.variables = event.get("variables", {})
        if added := [cell for cell in self._marked if cell not in before]:
            self._fresh = added[-1]
        if meanings.cells_of_calls:
            self._follow_calls(step, event)
        else:  # a search with a stack of its own
            step.path = self._marked
            self.trails.append(step.path)
        self.steps.append(step)
        if event["kind"] in ("return", "yield", "unwind"):
            self._open.pop()

    def _in_order(self, cells: set[Cell]) -> list[Cell]:
        """Order the cells as they were marked. Several at once go so as to spell a word's start."""
        order = [cell for cell in self._marked if cell in cells]

        def unlikelihood(cell: Cell) -> tuple[bool, float]:
            prefix = self.spelled([*order, cell])
            begins = any(word.startswith(prefix) for word in self.meanings.words)
            distance = dist(cell, order[-1]) if order else 0
            return not begins, distance

        while rest := sorted(cells.difference(order)):
            order.append(min(rest, key=unlikelihood) if len(rest) > 1 else rest[0])
        return order

    def _follow_calls(self, step: Step, event: Event) -> None:
        """Give the step its path, from the cells of the calls that are under way."""
        calls = [(number, cell) for number in self._open if (cell := self.calls[number].cell)]
        # A helper that is handed its caller's cell has not moved.
        moves = [next(same) for _, same in groupby(calls, lambda call: call[1])]
        trail = list(filter(None, (self.meanings.landing(number) for number, _ in moves)))
        step.path = trail
        self.trails.append(trail)
        self._entered |= {number for number, _ in moves[:-1]}
        if not (moves and self.meanings.landing(moves[-1][0])):
            return
        number = moves[-1][0]
        reporting = self.spelled(trail) in step.words
        if event.get("value") == "True" and step.call == number:
            reporting = reporting or self.spelled(trail) in self.meanings.words
        # The mark may be made by this call, or by its caller just before it.
        if reporting or trail[-1] == self._fresh:
            self._entered.add(number)
            self._fresh = None
        unmarked = self.meanings.marks and trail[-1] not in self._marked and not reporting
        if number not in self._entered or unmarked:
            step.path = trail[:-1]
