"""Holding a program to the reference, and making its first failure small enough to read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from time import monotonic

from wordgrid.learn.practice.fields import Case, write_case
from wordgrid.learn.practice.program import Fault, Outcome
from wordgrid.learn.practice.tasks import Task

Run = Callable[[str], Outcome]

_MOST_SHRINKING_RUNS = 300
_SHRINKING_SECONDS = 15


@dataclass(frozen=True)
class Miss:
    """A case on which the program failed."""

    fault: Fault
    detail: str
    case: Case
    input: str
    expected: list[str]
    actual: list[str]


def try_case(task: Task, case: Case, run: Run) -> Miss | None:
    text = write_case(task.fields, case)
    outcome = run(text)
    expected, actual = _tidy(task.answer(*case)), _tidy(outcome.output.splitlines())
    if outcome.fault is None and task.accepts(case, expected, actual):
        return None
    return Miss(outcome.fault or Fault.WRONG, outcome.detail, case, text, expected, actual)


def shrink(task: Task, miss: Miss, run: Run) -> Miss:
    """Cut rows, columns, words and letters for as long as the program fails in the same way."""
    runs, end = count(1), monotonic() + _SHRINKING_SECONDS
    progress = True
    while progress:
        progress = False
        for at, field in enumerate(task.fields):
            candidates = field.smaller(miss.case[at])
            while (value := next(candidates, None)) is not None:
                if next(runs) > _MOST_SHRINKING_RUNS or monotonic() > end:
                    return miss
                smaller = try_case(task, (*miss.case[:at], value, *miss.case[at + 1 :]), run)
                if smaller and smaller.fault is miss.fault:
                    miss, progress, candidates = smaller, True, field.smaller(value)
    return miss


def _tidy(lines: Iterable[str]) -> list[str]:
    """Spacing within a line, and blank lines at the end, do not matter."""
    tidied = [" ".join(line.split()) for line in lines]
    while tidied and not tidied[-1]:
        tidied.pop()
    return tidied
