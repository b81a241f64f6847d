"""From a learner's file to the story of its run."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from wordgrid.learn.apart import apart
from wordgrid.learn.lesson import Lesson, as_leetcode_plays, capitals_apart
from wordgrid.learn.pasted import SEARCHES, functions_in, is_unwritten, misspelling_of, read_code
from wordgrid.learn.practice.fields import Case
from wordgrid.learn.practice.program import Fault as Failing
from wordgrid.learn.repair.search import Repair
from wordgrid.learn.watch.events import Ending, Event, Job
from wordgrid.learn.watch.faults import ADVICE, NOT_AN_ANSWER, UNWRITTEN, Fault, Review
from wordgrid.learn.watch.narration import tell
from wordgrid.learn.watch.replay import Call, Meanings, Replay, Step
from wordgrid.learn.watch.tracer import trace
from wordgrid.search.finding import find_all
from wordgrid.system.errors import InputError, listing, plural, whole_number
from wordgrid.system.files import blaming
from wordgrid.system.limits import MAX_TRACE_STEPS, MAX_WATCHED_CELLS

_MOST_PATHS = 200  # of one word, among which to look for the one that was nearly taken
_STEPS_OF_A_LOOP = 30
_MOST_NAMED = 12


class Watching(NamedTuple):
    """A learner's file, and the limits within which it runs."""

    file: Path
    max_steps: int
    timeout: float
    most_lines: int = 3_000_000
    """After so many lines, a run is taken to be endless."""


@dataclass(frozen=True)
class Run:
    """A watched run. docs/visualizer.md describes the fields, which are those of the JSON."""

    file: str
    source: str
    question: Lesson
    steps: list[Step]
    calls: list[Call]
    found: list[str]
    expected: list[str]
    faults: list[Fault]
    truncated: bool
    origin: str = ""
    """Where the case came from, unless it is just as it was given."""
    cases_passed: int = 0
    """How many cases were tried, in a hunt that found no fault."""
    has_failed_before: bool = False
    repair: Repair | None = None

    @property
    def first_fault(self) -> Fault | None:
        """The first that is more than advice."""
        return next((fault for fault in self.faults if fault.kind not in ADVICE), None)

    @property
    def is_right(self) -> bool:
        return not (self.has_failed_before or self.first_fault)

    def with_repair(self, repair: Repair | None) -> "Run":
        """The first fault gets the repair's line, unless it has one of its own."""
        faults = list(self.faults)
        if repair and (first := self.first_fault) and first.line is None:
            faults[faults.index(first)] = first._replace(line=repair.line)
        return replace(self, repair=repair, faults=faults)

    @property
    def line_that_raised(self) -> int | None:
        return next((fault.line for fault in self.faults if fault.kind == "raised"), None)

    @property
    def is_unwritten(self) -> bool:
        return any(fault.kind == UNWRITTEN for fault in self.faults)

    @property
    def has_an_answer(self) -> bool:
        is_one = all(fault.kind != NOT_AN_ANSWER for fault in self.faults)
        return is_one and self.steps[-1].kind == "done"

    @property
    def differences(self) -> dict[str, list[str]]:
        found = Counter(self.found if self.has_an_answer else self.expected)
        return {
            "missing": [word for word in self.expected if word not in found],
            "extra": sorted(found.keys() - set(self.expected)),
            "repeated": [word for word, count in found.items() if count > 1],
        }

    @property
    def verdict(self) -> list[str]:
        """A headline, and then what bears it out."""
        if self.is_unwritten:
            return ["There is no solution yet."]
        if not self.has_an_answer:
            return ["It gives no answer."]
        if self.found == self.expected:
            where = f"on all {self.cases_passed:,} cases" if self.cases_passed else "on this case"
            return [f"The answer is right {where}."]
        if self.question.one_word:
            given = bool(self.found)
            return ["The answer is wrong.", f"It is {given}, and should be {not given}."]
        counts = Counter(self.found)

        def counted(word: str) -> str:
            return f"{word} ({counts[word]:,} times)" if counts[word] > 1 else word

        said = [
            f"{len(words):,} {name}: {listing(list(map(counted, words)), _MOST_NAMED)}."
            for name, words in self.differences.items()
            if words
        ]
        return ["The answer is wrong.", *said]

    @property
    def notice(self) -> str:
        kept = plural(len(self.steps) - 1, "step")
        return f"The trace is cut after {kept}. The code ran on unseen." if self.truncated else ""

    @property
    def case(self) -> str:
        """The board and the words, as LeetCode writes a test case."""
        board = _compact(list(map(list, self.question.rows)))
        if self.question.one_word:
            return f"board = {board}, word = {_compact(self.question.words[0])}"
        return f"board = {board}, words = {_compact(self.question.words)}"

    def to_json(self) -> dict[str, Any]:
        return {
            "file": self.file,
            "code": self.source.split("\n"),
            "board": self.question.rows,
            "words": self.question.words,
            "one_word": self.question.one_word,
            "steps": list(map(vars, self.steps)),
            "calls": list(map(vars, self.calls)),
            "found": self.found,
            "expected": self.expected,
            "faults": [fault._asdict() for fault in self.faults],
            "raised": self.line_that_raised,
            "repair": self.repair and self.repair.to_json(),
            **self.differences,
            "right": self.is_right,
            "verdict": self.verdict,
            "origin": self.origin,
            "case": self.case,
            "notice": self.notice,
            "truncated": self.truncated,
        }


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def source_of(file: Path) -> str:
    with blaming(file):
        return read_code(file).rstrip()


def is_for_one_word(source: str, usual: bool) -> bool:
    """Whether the code is for Word Search I. If its methods do not tell, the answer is `usual`."""
    names = set(functions_in(source))
    seeks_one, seeks_many = (not names.isdisjoint(SEARCHES[one]) for one in (True, False))
    if not (seeks_one or seeks_many):
        seeks_one, seeks_many = (
            bool(misspelling_of(SEARCHES[one], source)) for one in (True, False)
        )
    return usual if seeks_one == seeks_many else seeks_one


def plain_rows(question: Lesson) -> list[list[str]]:
    rows = [[tile or "" for tile in row] for row in question.rows]
    if any(len(tile) != 1 for row in rows for tile in row):
        raise InputError("LeetCode's boards have one letter in every cell, and no holes")
    return rows


def case_of(question: Lesson) -> Case:
    rows = tuple(map("".join, plain_rows(question)))
    return rows, question.words[0] if question.one_word else tuple(question.words)


def watch(watching: Watching, question: Lesson, before: Case | None = None) -> Run:
    """Run the code on one case, and tell what it did.

    The code runs with the caller's rights, and so must never come from a request.
    """
    rows = plain_rows(question)
    if len(rows) * len(rows[0]) > MAX_WATCHED_CELLS:
        raise InputError(f"code can be watched on at most {MAX_WATCHED_CELLS:,} cells")
    source = source_of(watching.file)
    words = question.words
    paths = _true_paths(rows, question)
    job: Job = {
        "file": str(watching.file),
        "source": source,
        "rows": rows,
        "words": words,
        "one_word": question.one_word,
        "before": before,
        "max_steps": whole_number("max_steps", watching.max_steps, 1, MAX_TRACE_STEPS),
        "most_lines": watching.most_lines,
    }
    events, ending = _traced(job, watching.timeout)
    answer = ending.get("answer")
    replay = Replay(Meanings(rows, words, _up_to_the_trouble(events, ending)), answer)
    faults = Review(replay, ending, job, question.rules, paths).faults()
    tell(replay, source)
    steps = [*replay.steps, _last_step(replay, ending, faults)]
    found = words[:1] if answer is True else sorted(answer or [])
    return Run(
        file=watching.file.name,
        source=source,
        question=question,
        steps=steps,
        calls=replay.calls,
        found=found,
        expected=sorted(paths),
        faults=faults,
        truncated=ending["cut"] and not ending.get("loop"),
    )


def _traced(job: Job, timeout: float) -> tuple[list[Event], Ending]:
    """Run the `tracer` apart, and read its notes."""
    source, searches = job["source"], SEARCHES[job["one_word"]]
    if is_unwritten(searches, source):
        name = next(name for name in searches if name in functions_in(source))
        return [], {"kind": "unwritten", "text": name, "line": _line_of(name, source), "cut": False}
    entries, outcome = apart(trace, timeout, job)
    events: list[Any] = [entry for entry in entries if isinstance(entry, dict)]
    has_its_ending = events and "call" not in events[-1]
    if has_its_ending and events[-1]["kind"] == "unusable":
        if not (misspelt := misspelling_of(searches, source)):
            raise InputError(events[-1]["text"]).within(job["file"])
        line = _line_of(misspelt, source)
        return [], {"kind": "misspelt", "text": misspelt, "line": line, "cut": False}
    if has_its_ending:
        return events[:-1], events[-1]
    # A bare number is a line that has begun.
    line = next((entry for entry in reversed(entries) if isinstance(entry, int)), 1)
    cut = len(events) >= job["max_steps"]
    if outcome.fault is Failing.HANG:
        return events, {"kind": "blocked", "line": line, "cut": cut, "seconds": timeout}
    return events, {"kind": "ended", "line": line, "cut": cut}


def _line_of(function: str, source: str) -> int:
    lines = enumerate(source.split("\n"), 1)
    return next(number for number, line in lines if function in functions_in(line))


def _up_to_the_trouble(events: list[Event], ending: Ending) -> list[Event]:
    """Drop the events of an exception's way out, or all but a few turns of an endless loop."""
    if "event" in ending:
        return events[: ending["event"]]
    start = len(events)
    while start and events[start - 1]["line"] in ending.get("loop", ()):
        start -= 1
    return events[: start + _STEPS_OF_A_LOOP]


def _true_paths(rows: list[list[str]], question: Lesson) -> dict[str, list[Any]]:
    board, rules = as_leetcode_plays(rows, question.rules.directions)
    paths = {}
    for word in question.words:
        matches = islice(find_all(board, capitals_apart(word), rules), _MOST_PATHS)
        if found := [match.path for match in matches]:
            paths[word] = found
    return paths


def _last_step(replay: Replay, ending: Ending, faults: list[Fault]) -> Step:
    last = Step(ending["line"], None, "done", f"Done: it returned {ending.get('text')}.")
    if ending["cut"] and not ending.get("loop"):
        last.why = f"Only the first {plural(len(replay.steps), 'step')} were kept."
    elif replay.innermost is not None:
        last.call = replay.innermost
        last.cell = replay.calls[replay.innermost].cell
        last.path = replay.steps[-1].path
        last.marked = replay.steps[-1].marked
    if ending["kind"] == "returned":
        last.marked = list(map(replay.meanings.cell, ending["changed"]))
    else:
        last.kind = "error"
        last.text = f"{faults[-1].title}."
    return last
