"""Many small cases of a task, on which to hunt for a failure and to prove a repair."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from wordgrid.learn.lesson import words_on
from wordgrid.learn.practice.cases import MARKED, cases, tangles, turns_back
from wordgrid.learn.practice.fields import Case
from wordgrid.learn.practice.judge import Judge
from wordgrid.learn.practice.leetcode import MIXED_CASE, as_leetcode_sets_it
from wordgrid.learn.practice.program import Outcome
from wordgrid.learn.practice.python_here import PythonHere
from wordgrid.learn.practice.tasks import TASKS, Limits, Task

_SEEDS = 15
_TANGLES_FOR_A_SEED = 20
_SMALL = Limits(side=12, letters=10, words=40, boards=3)
_PROBLEM_79 = Limits(side=6, letters=15)  # code for it need not be right beyond these
_SECONDS_FOR_A_CASE = 10
_LONGEST_FIRST_CASE = 300  # characters


@dataclass(frozen=True)
class Exam:
    task_name: str
    is_bare: bool
    """Whether the code is in LeetCode's form, and not a whole program."""
    directions: Sequence[str] | None = None
    """With these, it is Word Search I or II by itself: only the answers count, and not speed."""
    has_claims: bool = False

    @staticmethod
    def of_word_search(one_word: bool, directions: Sequence[str]) -> "Exam":
        return Exam("1" if one_word else "6", is_bare=True, directions=directions)

    def task(self) -> Task:
        task, _ = self._in_its_form(TASKS[self.task_name], [])
        if self.directions:
            answer = _whether_found if self.task_name == "1" else _words_found
            task = replace(task, answer=partial(answer, self.directions))
        return task if self.has_claims else replace(task, claims=())

    def small_cases(self, seeds: int = _SEEDS) -> list[Case]:
        """The judge's cases for many seeds, without repeats, and with the smallest first."""
        task = TASKS[self.task_name]
        is_problem_79 = self.task_name == "1" and self.directions
        limits = _PROBLEM_79 if is_problem_79 else Limits(*map(min, task.limits, _SMALL))
        task = replace(task, limits=limits)
        named = [each for seed in range(1, seeds + 1) for each in cases(task, seed, speed=False)]
        named += [("a tangle", case) for case in tangles(task, _TANGLES_FOR_A_SEED * seeds)]
        named += [(MARKED, case) for case in turns_back(task)]
        _, named = self._in_its_form(task, named)
        # A fault that shows on any board would seem to be about capitals, if those came first.
        in_order = sorted(named, key=lambda each: (each[0] == MIXED_CASE, size_of(each[1])))
        return list(dict.fromkeys(case for _, case in in_order))

    def large_cases(self) -> list[Case]:
        if self.directions:
            return []
        task = TASKS[self.task_name]
        _, named = self._in_its_form(task, list(cases(task, seed=1)))
        return [case for _, case in named]

    def steps_for(self, case: Case) -> int:
        """Several times as many as a plain search takes. Eight directions make far more paths."""
        has_diagonals = len(self.directions or ()) > 4 or TASKS[self.task_name].rules == "boggle"
        return (300 if has_diagonals else 20) * size_of(case) ** 2

    def _in_its_form(
        self, task: Task, named: list[tuple[str, Case]]
    ) -> tuple[Task, list[tuple[str, Case]]]:
        return as_leetcode_sets_it(task, named) if self.is_bare else (task, named)


def _words_found(directions: Sequence[str], rows: Sequence[str], words: Sequence[str]) -> list[str]:
    return sorted(words_on(rows, words, directions))


def _whether_found(directions: Sequence[str], rows: Sequence[str], word: str) -> list[str]:
    return ["true" if words_on(rows, [word], directions) else "false"]


def size_of(case: Case) -> int:
    return len(str(case))


class Examiner:
    """Tries one version of some code after another. Most fail at once, on what failed the last."""

    def __init__(self, exam: Exam, file: Path, failed: Case) -> None:
        self.exam, self.file = exam, file
        self.task = exam.task()
        self.steps = 0
        """How many steps all the versions have taken."""
        small = exam.small_cases()
        in_order = [failed, *small] if size_of(failed) <= _LONGEST_FIRST_CASE else [*small, failed]
        self._cases = list(dict.fromkeys(in_order))
        self._has_the_large_cases = False
        self._judge = Judge(self.task, self._run)

    @property
    def case_count(self) -> int:
        return len(self._cases)

    def passes(self, source: str) -> bool:
        """A bare solution must pass one case after another, as on LeetCode, and each by itself."""
        self._code = PythonHere(self.task, source, str(self.file), self.exam.is_bare)
        self._code.tells_why = False
        try:
            if not self._passes_each(afresh=False):
                return False
            if not self._has_the_large_cases:  # they take a while to make
                self._cases = list(dict.fromkeys([*self._cases, *self.exam.large_cases()]))
                self._has_the_large_cases = True
            return self._passes_each(afresh=True)
        finally:
            self.steps += self._code.allowance.steps

    def _passes_each(self, afresh: bool) -> bool:
        self._afresh = afresh
        for at, case in enumerate(self._cases):
            if self._judge.try_case(case):
                if size_of(case) <= _LONGEST_FIRST_CASE:
                    self._cases.insert(0, self._cases.pop(at))
                return False
        return True

    def _run(self, case: Case) -> Outcome:
        # Many edits make a loop endless, so a small case gets few steps.
        steps = self.exam.steps_for(case)
        return self._code.run(case, _SECONDS_FOR_A_CASE, steps, self._afresh)
