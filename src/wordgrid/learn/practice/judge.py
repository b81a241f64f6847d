"""Holding a program to the reference, and making its first failure small enough to read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from time import monotonic

from wordgrid.learn.practice.checks import right_method
from wordgrid.learn.practice.claims import reports_in
from wordgrid.learn.practice.fields import Case, Field, write_case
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
    expected: list[str]
    actual: list[str]


@dataclass
class Judge:
    task: Task
    run: Run
    unchecked: set[str] = field(default_factory=set)
    """The criteria on which the program has been silent."""
    reasons: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By method, the program's reason and ours. Only a reader can judge those."""
    has_printed: bool = False

    def try_case(self, case: Case) -> Miss | None:
        task = self.task
        output, fault, detail, errors = self.run(write_case(task.fields, case))
        expected = _tidy(task.answer(*case))
        actual = _tidy(output.splitlines())
        reports = reports_in(errors)
        self.has_printed |= bool(actual or reports)
        self.unchecked |= {claim.rule for claim in task.claims if claim.name not in reports}
        if task.accepts is right_method and len(actual) < len(expected):
            self.unchecked.add("The complexity is the right one for the method.")
        elif task.accepts is right_method:
            self.reasons.setdefault(expected[0], (actual[1], expected[1]))
        broken = [claim.advice for claim in task.claims if reports.get(claim.name) is False]
        if fault is None and not task.accepts(case, expected, actual):
            fault = Fault.WRONG
        elif fault is None and broken:
            fault = Fault.BROKEN_RULE
        if fault is None:
            return None
        return Miss(fault, "\n".join([detail, *broken]).strip(), case, expected, actual)

    def shrink(self, miss: Miss) -> Miss:
        fields = self.task.fields
        return shrunk(miss, fields, self.try_case, _MOST_SHRINKING_RUNS, _SHRINKING_SECONDS)


def shrunk(
    miss: Miss,
    fields: Sequence[Field],
    try_case: Callable[[Case], Miss | None],
    most_runs: int,
    seconds: float,
    on_smaller: Callable[[Miss], object] | None = None,
) -> Miss:
    """Cut rows, columns, words and letters for as long as the program fails in the same way."""
    runs = count(1)
    end = monotonic() + seconds
    progress = True
    while progress:
        progress = False
        for at, part in enumerate(fields):
            candidates = part.smaller(miss.case[at])
            while (value := next(candidates, None)) is not None:
                if next(runs) > most_runs or monotonic() > end:
                    return miss
                smaller = try_case((*miss.case[:at], value, *miss.case[at + 1 :]))
                if smaller and smaller.fault is miss.fault:
                    miss = smaller
                    progress = True
                    candidates = part.smaller(value)
                    if on_smaller:
                        on_smaller(miss)
    return miss


def _tidy(lines: Iterable[str]) -> list[str]:
    """Spacing within a line, and blank lines at the end, do not matter."""
    tidied = [" ".join(line.split()) for line in lines]
    while tidied and not tidied[-1]:
        tidied.pop()
    return tidied
