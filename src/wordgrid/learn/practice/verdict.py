"""What the judge makes of a program, in words that a terminal or a page can show."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import wrap
from typing import Literal, NamedTuple

from wordgrid.learn.practice import leetcode
from wordgrid.learn.practice.cases import EXAMPLE, LESSONS
from wordgrid.learn.practice.claims import Claim
from wordgrid.learn.practice.fields import Case, write_case
from wordgrid.learn.practice.judge import Judge, Miss
from wordgrid.learn.practice.leetcode_python import NOT_AN_ANSWER
from wordgrid.learn.practice.program import Fault
from wordgrid.learn.practice.tasks import Task

State = Literal["met", "broken", "open", "unreported", "terminal", "unjudged"]
"""While a program fails, each criterion is `open` but for those that it is known to break."""

MOST_SHOWN = 1000  # characters of an input
_MOST_TO_COMPARE = 10  # words, by eye
_COMPLEXITY = "The complexity is the right one for the method."
_DOES_NOT_REPEAT = (
    "This failure does not repeat: on the same input, the program does not always do the same. "
    "That points to threads, which share something that they write to. If there are none, look "
    "for chance, the clock, or the order of a set or a map."
)


class Criterion(NamedTuple):
    text: str
    state: State


@dataclass(frozen=True)
class Verdict:
    task: Task
    headline: str
    is_passed: bool = False
    details: Sequence[str] = ()
    criteria: Sequence[Criterion] = ()
    miss: Miss | None = None
    is_bare: bool = False
    """Whether the solution, and so its case, is in LeetCode's form."""
    is_about_speed: bool = False
    repeats: bool = True
    has_printed: bool = True
    reasons: dict[str, tuple[str, str]] = field(default_factory=dict)

    @property
    def given(self) -> list[str]:
        """The lines of the input that it failed on."""
        if self.miss is None:
            return []
        if self.is_bare:
            return leetcode.case_lines(self.task, self.miss.case)
        return write_case(self.task.fields, self.miss.case).splitlines()

    @property
    def comparison(self) -> dict[str, list[str]]:
        """The input, and both outputs about where they first differ, each under its heading."""
        if (miss := self.miss) is None or (self.is_about_speed and miss.broken):
            return {}
        expected, actual = miss.expected, miss.actual
        width = MOST_SHOWN if self.is_bare else 76
        if self.is_bare:
            expected = leetcode.answer_lines(self.task, miss.case, expected)
            is_no_answer = any(line.startswith(NOT_AN_ANSWER) for line in actual)
            actual = actual if is_no_answer else leetcode.answer_lines(self.task, miss.case, actual)
        pairs = enumerate(zip(expected, actual, strict=False))
        alike = next((at for at, (a, b) in pairs if a != b), min(len(expected), len(actual)))
        first = max(0, alike - 10) if miss.fault is Fault.WRONG else 0
        parts = {"Input": _excerpt(self.given, width), "Expected": _excerpt(expected, width, first)}
        if miss.fault is Fault.WRONG or miss.actual:
            parts["Your output"] = _excerpt(actual, width, first)
        is_a_list = self.is_bare and self.task.name == "6"
        if is_a_list and miss.fault is Fault.WRONG and len(miss.expected) > _MOST_TO_COMPARE:
            parts |= _differences(miss, width)
        return parts

    def line_that_raised(self, file: str) -> int | None:
        """The last of the file's lines in Python's traceback."""
        if self.miss is None or self.miss.fault is not Fault.CRASH:
            return None
        frames = re.findall(r'(?m)^ *File "(.*)", line (\d+)', self.miss.errors)
        return next((int(line) for name, line in reversed(frames) if name.endswith(file)), None)


def _differences(miss: Miss, width: int) -> dict[str, list[str]]:
    """LeetCode's form has all the words on one line, where a wrong one is hard to see."""
    expected, actual = Counter(miss.expected), Counter(miss.actual)
    words = {"Missing": expected - actual, "Extra": actual - expected}
    return {heading: _excerpt([" ".join(each)], width) for heading, each in words.items() if each}


def _excerpt(lines: list[str], width: int, first: int = 0, most: int = 24) -> list[str]:
    part = lines[first : first + most]
    shown = [line if len(line) <= width else line[: width - 1] + "…" for line in part]
    before = [f"… {first:,} lines"] * (first > 0)
    after = [f"… {len(lines) - first - most:,} more lines"] * (len(lines) > first + most)
    return before + shown + after or ["(nothing)"]


def criteria_before_a_run(task: Task, has_threads: bool) -> list[Criterion]:
    return list(_criteria(task, "open", lambda claim: "open", has_threads))


def _criteria(
    task: Task, of_the_output: State, of_a_claim: Callable[[Claim], State], has_threads: bool
) -> Iterator[Criterion]:
    said = task.sentences
    yield from (Criterion(text, of_the_output) for text in said.judged)
    for claim in task.claims:
        is_testable = has_threads or not claim.needs_threads
        yield Criterion(claim.rule, of_a_claim(claim) if is_testable else "terminal")
    yield from (Criterion(" ".join(each), "unjudged") for each in said.unjudged)


@dataclass
class Hearing:
    """One program before the judge, on one list of cases."""

    judge: Judge
    named: Sequence[tuple[str, Case]]
    seed: int
    is_bare: bool
    has_threads: bool

    def verdict(self, report: Callable[[float, str], object]) -> Verdict:
        for number, (name, case) in enumerate(self.named, 1):
            report(number - 1, name)
            if miss := self.judge.try_case(case):
                report(number - 1, "making the failure smaller")
                return self._failed(miss, f"case {number} of {len(self.named)}", name)
        return self._with_right_answers()

    def _failed(self, first: Miss, which: str, name: str) -> Verdict:
        judge = self.judge
        is_slow = first.fault is Fault.HANG
        is_timed = first.fault is Fault.BROKEN_RULE and all(each.is_timed for each in first.broken)
        is_about_speed = is_timed or (is_slow and name in LESSONS)
        miss = first if is_about_speed else judge.shrink(first)
        account = f"{which}, {name}"
        if miss is not first:
            account = f"an input cut down from {which if name == EXAMPLE else account}"
        details = miss.detail.splitlines()
        if is_slow and is_about_speed:
            details += wrap(LESSONS[name], 88)
        is_explained = is_slow or is_about_speed or miss.fault is Fault.RACE
        repeats = is_explained or (judge.repeats(miss) and (miss is first or judge.repeats(first)))
        if not repeats:
            details += wrap(_DOES_NOT_REPEAT, 88)
        criteria = _criteria(
            judge.task,
            "open",
            lambda claim: "broken" if claim in miss.broken else "open",
            self.has_threads,
        )
        return Verdict(
            judge.task,
            f"{miss.fault} on {account} (seed {self.seed}).",
            details=details,
            criteria=list(criteria),
            miss=miss,
            is_bare=self.is_bare,
            is_about_speed=is_about_speed,
            repeats=repeats,
            has_printed=judge.has_printed,
        )

    def _with_right_answers(self) -> Verdict:
        judge, task = self.judge, self.judge.task
        criteria = [
            Criterion(
                text, "unreported" if text == _COMPLEXITY and judge.lacks_a_complexity else state
            )
            for text, state in _criteria(
                task,
                "met",
                lambda claim: "met" if claim in judge.shown else "unreported",
                self.has_threads,
            )
        ]
        required = [claim for claim in task.claims if claim.is_required and self.has_threads]
        if silent := [claim for claim in required if claim not in judge.mentioned]:
            details = [
                "The answers are right, but they would be without threads too. Use the starter's",
                "main, which tests the rest. Or test that, and print these on standard error:",
                *(f"  check: {claim.name}: yes" for claim in silent),
            ]
            headline = "it does not show that it is parallel, and safely so."
            return Verdict(task, headline, details=details, criteria=criteria)
        headline = f"passed all {len(self.named)} cases (seed {self.seed})."
        return Verdict(task, headline, is_passed=True, criteria=criteria, reasons=judge.reasons)
