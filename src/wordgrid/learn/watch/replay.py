"""A run's events as steps, each with its calls, its marks and its path on the board.

Which variable holds the marks or the words, and which arguments name a cell, is told by behaviour.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, permutations, product
from math import dist

from wordgrid.learn.watch.events import Event
from wordgrid.model.board import Cell, cells_text

OUTERMOST = 0  # the number of the call to the solution itself
Places = tuple[int, int]
"""Where a row and a column are among a call's numbers, or twice where a cell's one number is."""

# In order of how surely each is meant as a set of cells. Any small number could be the last two.
_FORMS = ("letters", "shared", "flags", "pairs", "numbers", "bits")


@dataclass
class Meanings:
    rows: Sequence[Sequence[str]]
    words: Sequence[str]
    events: Sequence[Event]

    def cell(self, number: int) -> Cell:
        return divmod(number, len(self.rows[0]))

    def wrapped(self, cell: Cell) -> Cell | None:
        """Where Python takes these indices to, unless that is off the board."""
        (row, column), height, width = cell, len(self.rows), len(self.rows[0])
        inside = -height <= row < height and -width <= column < width
        return (row % height, column % width) if inside else None

    def touched(self, event: Event) -> list[Cell]:
        """The cells that were read, as they were indexed."""
        reads = [(row, column) for row, column in event.get("reads", ())]
        looks = event.get("looks", ()) if self._searches_a_copy else ()
        return list(dict.fromkeys(filter(self.wrapped, reads or map(self.cell, looks))))

    @cached_property
    def _searches_a_copy(self) -> bool:
        """Letters that are kept as keys get compared at odd times, so reads are trusted first."""
        return not any(event.get("reads") for event in self.events if event["call"] != OUTERMOST)

    @cached_property
    def marks(self) -> str | None:
        """The variable whose cells most often lie as a path does, and begin a word."""
        series: dict[str, set[tuple[int, ...]]] = defaultdict(set)
        for event in self.events:
            for key, cells in event.get("marks", {}).items():
                series[key] |= {tuple(cells)} - {()}
        merits = {}
        for key, sets in series.items():
            form, paths = key.partition(":")[0], list(filter(self._is_like_a_path, sets))
            plain = form not in ("numbers", "bits")
            if form == "shared" or (
                paths and (plain or self._is_no_mere_counter(form, sets, paths))
            ):
                surely = form in ("letters", "shared")
                merits[key] = surely, plain, len(paths), -_FORMS.index(form), key == "letters:"
        return max(merits, key=merits.__getitem__, default=None)

    def _is_no_mere_counter(
        self, form: str, sets: set[tuple[int, ...]], paths: list[tuple[int, ...]]
    ) -> bool:
        largest_index = max(len(self.rows), len(self.rows[0]), *map(len, self.words))
        large = form != "bits" or any(sum(1 << cell for cell in p) > largest_index for p in paths)
        return large and 5 * len(paths) >= 4 * len(sets) and max(map(len, paths)) > 1

    @cached_property
    def _searchers(self) -> set[str]:
        """The functions that may be about a cell: those that call themselves, if any does.

        If none does and yet paths grow, the search keeps a stack of its own.
        """
        recursive, stack = set[str](), list[str]()
        for event in self.events:
            if "function" in event:
                recursive |= {event["function"]}.intersection(stack)
                stack.append(event["function"])
            elif event["kind"] in ("return", "yield", "unwind"):
                stack.pop()
        grew = any(len(e.get("marks", {}).get(self.marks or "", ())) > 1 for e in self.events)
        in_place = self.marks is not None and self.marks.startswith(("letters", "shared", "flags"))
        every = {event["function"] for event in self.events if "function" in event}
        return recursive if recursive or (grew and not in_place) else every

    def _is_like_a_path(self, numbers: tuple[int, ...]) -> bool:
        cells = set(map(self.cell, numbers))
        letters = Counter(self.rows[row][column] for row, column in cells)
        reached, waiting = set(), [min(cells)]
        while waiting:
            reached.add(cell := waiting.pop())
            waiting += [
                c for c in cells - reached if max(abs(c[0] - cell[0]), abs(c[1] - cell[1])) == 1
            ]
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
        merits = {
            name: len(wanted & set(values[-1])) - len(set(values[-1]) - wanted)
            for name, values in series.items()
            if list(map(len, values)) == sorted(map(len, values)) and self._grew_in_the_search(name)
        }
        return max(
            (name for name in merits if merits[name] > 0), key=merits.__getitem__, default=None
        )

    def _grew_in_the_search(self, name: str) -> bool:
        """A set of the words or of their prefixes is filled before the board is read."""
        touched = False
        for event in self.events:
            touched = touched or bool(self.touched(event))
            if event.get("words", {}).get(name):
                return touched
        return False

    @cached_property
    def cells_of_calls(self) -> dict[int, Cell]:
        """For each function, the arguments that most often name the cell that it is about.

        That is either the first that the call touches, or the last that was touched before it.
        """
        calls = [event for event in self.events if event.get("function") in self._searchers]
        first: dict[int, Cell | None] = {}
        before: dict[int, Cell | None] = {}
        latest = None
        for event in self.events:
            before.setdefault(event["call"], latest)
            for cell in self.touched(event):
                first.setdefault(event["call"], latest := self.wrapped(cell))
        agreed = defaultdict[tuple[str, Places, int], list[bool]](list)
        for event, (which, evidence) in product(calls, enumerate([first, before])):
            for places, cell in self._readings(event) if evidence.get(event["call"]) else ():
                agrees = self.wrapped(cell) == evidence[event["call"]]
                agreed[event["function"], places, which].append(agrees)
        merits = {key: (sum(each) / len(each), sum(each)) for key, each in agreed.items()}
        best: dict[str, Places] = {}
        # Any counter may pass for a cell's one number, so that needs better evidence than a pair.
        for is_one_number, share in (False, 0.6), (True, 0.9):
            for key in sorted(merits, key=merits.__getitem__, reverse=True):
                function, places, _ = key
                if merits[key][0] >= share and (places[0] == places[1]) == is_one_number:
                    best.setdefault(function, places)
        return {
            event["call"]: cell
            for event in calls
            for places, cell in self._readings(event)
            if places == best.get(event["function"])
        }

    def _readings(self, call: Event) -> Iterator[tuple[Places, Cell]]:
        """As a row and a column, the likeliest first, and then as one number for a cell."""
        numbers = call["numbers"][:6]
        for first, second in sorted(
            permutations(range(len(numbers)), 2), key=lambda p: p[1] != p[0] + 1
        ):
            yield (first, second), (numbers[first], numbers[second])
        for at, number in enumerate(numbers):
            yield (at, at), self.cell(number)


@dataclass
class Call:
    parent: int | None
    function: str
    arguments: str
    cell: Cell | None
    """As the code gave it, and so perhaps off the board."""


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
    """Those of this call that have changed."""
    words: list[str] = field(default_factory=list)
    """Those that this step reports."""


class Replay:
    """There is one step for each event."""

    def __init__(self, meanings: Meanings, answer: object) -> None:
        self.meanings, self.results = meanings, meanings.results(answer)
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
        while number is not None and min(self.calls[number].cell or [0]) >= 0:
            number = self.calls[number].parent
        return number is not None

    def _add(self, event: Event) -> None:
        meanings, number, before = self.meanings, event["call"], self._marked
        if "function" in event:
            cell = meanings.cells_of_calls.get(number)
            self.calls.append(Call(self.innermost, event["function"], event["arguments"], cell))
            self._open.append(number)
        if (numbers := event.get("marks", {}).get(meanings.marks or "")) is not None:
            self._marked = self._in_order(set(map(meanings.cell, numbers)))
        held = Counter(event.get("words", {}).get(self.results or "", self._reported))
        words, self._reported = sorted((held - self._reported).elements()), held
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
        """As they were marked or, for several at once, so that they spell the start of a word."""
        order = [cell for cell in self._marked if cell in cells]

        def unlikelihood(cell: Cell) -> tuple[bool, float]:
            prefix = self.spelled([*order, cell])
            begins = any(word.startswith(prefix) for word in self.meanings.words)
            return not begins, dist(cell, order[-1]) if order else 0

        while rest := sorted(cells.difference(order)):
            order.append(min(rest, key=unlikelihood) if len(rest) > 1 else rest[0])
        return order

    def _follow_calls(self, step: Step, event: Event) -> None:
        calls = [(number, cell) for number in self._open if (cell := self.calls[number].cell)]
        # A helper that is handed its caller's cell has not moved.
        moves = [next(same) for _, same in groupby(calls, lambda call: call[1])]
        step.path = trail = list(filter(None, (self.meanings.wrapped(at) for _, at in moves)))
        self.trails.append(trail)
        self._entered |= {number for number, _ in moves[:-1]}
        if not (moves and self.meanings.wrapped(moves[-1][1])):
            return
        number, reporting = moves[-1][0], self.spelled(trail) in step.words
        if event.get("value") == "True" and step.call == number:
            reporting = reporting or self.spelled(trail) in self.meanings.words
        # The mark may be made by this call, or by its caller just before it.
        if reporting or trail[-1] == self._fresh:
            self._entered.add(number)
            self._fresh = None
        unmarked = self.meanings.marks and trail[-1] not in self._marked and not reporting
        if number not in self._entered or unmarked:
            step.path = trail[:-1]
