"""Holding a program to the reference, and making its first failure small enough to read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from time import monotonic

from wordgrid.learn.practice.checks import right_method
from wordgrid.learn.practice.claims import Claim
from wordgrid.learn.practice.fields import Case, Field, write_case
from wordgrid.learn.practice.program import Fault, Outcome
from wordgrid.learn.practice.tasks import Task

_MOST_SHRINKING_RUNS = 300
_SHRINKING_SECONDS = 15
_REPEATS = 4


@dataclass(frozen=True)
class Miss:
    """A case on which the program failed."""

    fault: Fault
    detail: str
    case: Case
    expected: list[str]
    actual: list[str]
    broken: Sequence[Claim] = ()
    errors: str = ""
    """The end of its standard error."""


@dataclass
class Judge:
    task: Task
    run: Callable[[Case], Outcome]
    shown: set[Claim] = field(default_factory=set)
    """The criteria that the program has shown to hold, or not to."""
    mentioned: set[Claim] = field(default_factory=set)
    """The criteria that it has a report on, even if it could not test them."""
    reasons: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By method, the program's reason and ours. Only a reader can judge those."""
    lacks_a_complexity: bool = False
    has_printed: bool = False
    _answers: dict[Case, list[str]] = field(default_factory=dict)

    @staticmethod
    def of_program(task: Task, program: Callable[[str], Outcome]) -> "Judge":
        """For a program that reads each case as text."""
        return Judge(task, lambda case: program(write_case(task.fields, case)))

    def try_case(self, case: Case) -> Miss | None:
        return self.miss_in(case, self.run(case))

    def miss_in(self, case: Case, outcome: Outcome) -> Miss | None:
        task = self.task
        output, fault, detail, errors = outcome
        if case not in self._answers:
            self._answers[case] = _tidy(task.answer(*case))
        expected = self._answers[case]
        actual = _tidy(output.splitlines())
        self.has_printed |= bool(actual) or "check: " in errors
        if task.accepts is right_method and len(actual) < len(expected):
            self.lacks_a_complexity = True
        elif task.accepts is right_method:
            self.reasons.setdefault(expected[0], (actual[1], expected[1]))
        broken = [] if fault else self._broken_claims(case, errors)
        if fault is None and not task.accepts(case, expected, actual):
            fault = Fault.WRONG
        elif broken:
            fault = Fault.BROKEN_RULE
        if fault is None:
            return None
        said = "\n".join([detail, *(claim.advice for claim in broken)]).strip()
        return Miss(fault, said, case, expected, actual, broken, errors)

    def _broken_claims(self, case: Case, errors: str) -> list[Claim]:
        verdicts = {claim: claim.holds(case, errors) for claim in self.task.claims}
        self.shown |= {claim for claim, holds in verdicts.items() if holds is not None}
        self.mentioned |= {claim for claim in verdicts if claim.is_mentioned_in(errors)}
        return [claim for claim, holds in verdicts.items() if holds is False]

    def shrink(self, miss: Miss) -> Miss:
        fields = self.task.fields
        return shrunk(miss, fields, self.try_case, _MOST_SHRINKING_RUNS, _SHRINKING_SECONDS)

    def repeats(self, miss: Miss) -> bool:
        """Whether the program fails its case in just the same way each time."""
        again = (self.try_case(miss.case) for _ in range(_REPEATS))
        return all(
            each and (each.fault, each.actual) == (miss.fault, miss.actual) for each in again
        )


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
