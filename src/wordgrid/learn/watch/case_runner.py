"""Trying a learner's code on many cases, and shrinking the first that it fails.

The code runs in one process, so hundreds of cases take a second. That process may hang or exit, so
the `Progress` is noted before each case.
"""

from collections.abc import Sequence
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import TypedDict

from wordgrid.learn.apart import Note, ending_the_process_after
from wordgrid.learn.practice.claims import RESTORED
from wordgrid.learn.practice.exam import Exam
from wordgrid.learn.practice.fields import Case
from wordgrid.learn.practice.judge import Judge, Miss, shrunk
from wordgrid.learn.practice.program import Fault, Outcome
from wordgrid.learn.practice.python_here import PythonHere

_MOST_SHRINKING_RUNS = 20_000
_SHRINKING_SECONDS = 5
_MOST_PAIRS = 100
_FEWEST_STEPS = 1_000_000  # after which a case is taken to be endless


class Progress(TypedDict):
    passed: int
    """How many cases have passed. If not all, the next has failed or has ended the process."""
    smallest: Case | None
    """The case that failed, as far as it has been shrunk."""
    is_endless: bool
    untidy: int | None
    """The index of the first case that passed, but whose board was left changed."""
    before: Case | None
    """A case after which `smallest` fails, though it passes by itself."""


def no_progress() -> Progress:
    return {"passed": 0, "smallest": None, "is_endless": False, "untidy": None, "before": None}


def try_cases(
    note: Note, exam: Exam, file: Path, source: str, cases: Sequence[Case], seconds: float
) -> None:
    """`seconds` is the time that each case may take."""
    trier = _Trier(note, exam, PythonHere(exam.task(), source, str(file), is_bare=True), seconds)
    if trier.passes_each_alone(cases):
        trier.try_in_pairs(cases)


class _Trier:
    def __init__(self, note: Note, exam: Exam, code: PythonHere, seconds: float) -> None:
        self.note, self.exam, self.code, self.seconds = note, exam, code, seconds
        self.judge = Judge(exam.task(), self._run)
        self.progress = no_progress()
        code.tells_why = False

    def passes_each_alone(self, cases: Sequence[Case]) -> bool:
        for case in cases:
            self.note(self.progress)
            outcome = self._run(case)
            if miss := self.judge.miss_in(case, outcome):
                self._keep_the_smallest(miss)
                return False
            if self.progress["untidy"] is None and not RESTORED.holds(case, outcome.errors):
                self.progress["untidy"] = self.progress["passed"]
            self.progress["passed"] += 1
        self.note(self.progress)
        return True

    def try_in_pairs(self, cases: Sequence[Case]) -> None:
        """LeetCode runs every case in one process, so nothing may be left over from the last."""
        every_few = max(len(cases) // _MOST_PAIRS, 1)
        for before, case in islice(pairwise(cases), 0, None, every_few):
            if miss := self._try(case, before):
                self.progress["before"] = before
                self._keep_the_smallest(miss, before)
                return

    def _keep_the_smallest(self, miss: Miss, before: Case | None = None) -> None:
        self._keep(miss)
        if miss.fault is not Fault.HANG:  # each try would take as long again
            fields, try_case = self.judge.task.fields, partial(self._try, before=before)
            shrunk(miss, fields, try_case, _MOST_SHRINKING_RUNS, _SHRINKING_SECONDS, self._keep)

    def _keep(self, miss: Miss) -> None:
        self.progress["smallest"] = miss.case
        self.progress["is_endless"] = miss.fault is Fault.HANG
        self.note(self.progress)

    def _try(self, case: Case, before: Case | None) -> Miss | None:
        _, words = case
        if not isinstance(words, str) and len(set(words)) < len(words):
            return None  # on LeetCode, they all differ
        if before:
            self._run(before)
        return self.judge.miss_in(case, self._run(case, afresh=before is None))

    def _run(self, case: Case, afresh: bool = True) -> Outcome:
        steps = max(_FEWEST_STEPS, 10 * self.exam.steps_for(case))
        with ending_the_process_after(2 * self.seconds):
            return self.code.run(case, self.seconds, steps, afresh)
