"""Finding a small case on which a learner's code fails, watching it there, and repairing it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wordgrid.learn.apart import apart
from wordgrid.learn.lesson import Lesson
from wordgrid.learn.pasted import SEARCHES, is_unwritten
from wordgrid.learn.practice.exam import Exam
from wordgrid.learn.practice.fields import Case
from wordgrid.learn.repair.search import repair_of
from wordgrid.learn.watch.case_runner import Progress, no_progress, try_cases
from wordgrid.learn.watch.faults import RISK
from wordgrid.learn.watch.run import Run, Watching, case_of, source_of, watch
from wordgrid.model.board import Board
from wordgrid.model.rules import Rules
from wordgrid.system.errors import listing, plural

_SECONDS_FOR_A_SMALL_CASE = 2
_SECONDS_IN_ALL = 120
_LINES_OF_AN_ENDLESS_RUN = 100_000  # once it is known to be one
# A case of no more than this is shown as it is.
_FEW_CELLS = 20
_FEW_WORDS = 10


def hunt(watching: Watching, one_word: bool, rules: Rules) -> Run:
    """Watch the code on the judge's first case that it fails, made small, or else on a pass."""
    exam = Exam.of_word_search(one_word, rules.directions)
    cases = exam.small_cases()
    if is_unwritten(SEARCHES[one_word], source_of(watching.file)):
        return watch(watching, as_lesson(cases[0], rules))
    tried = _tried(watching.file, exam, cases, min(watching.timeout, _SECONDS_FOR_A_SMALL_CASE))
    passed, smallest, before = tried["passed"], tried["smallest"], tried["before"]
    if smallest:
        chosen = smallest
    elif passed < len(cases):  # the next one ended the process
        chosen = cases[passed]
    else:
        chosen = cases[tried["untidy"] or 0]
    if tried["is_endless"]:
        watching = watching._replace(most_lines=_LINES_OF_AN_ENDLESS_RUN)
    run = watch(watching, as_lesson(chosen, rules), before)
    if before:
        words = listing([before[1]] if one_word else before[1], 4)
        origin = (
            f"This case is right by itself, but not after one with {words}. "
            "LeetCode runs all its cases in one process, so keep nothing on a class or in a global."
        )
        return replace(run, origin=origin, has_failed_before=True)
    if passed == len(cases):
        advice = [fault for fault in run.faults if fault.kind != RISK]  # which has come to nothing
        return replace(run, cases_passed=passed, faults=advice)
    case = f"case {passed + 1:,} of {len(cases):,}"
    origin = f"This is {case}." if chosen == cases[passed] else f"This is cut down from {case}."
    if run.is_right:
        origin += " It failed there before, so your code depends on chance or on the clock."
    return replace(run, origin=origin, has_failed_before=True)


def watch_a_small_case(watching: Watching, question: Lesson) -> Run:
    """Watch the code on the given case, cut down if it fails and is too large to follow."""
    case = case_of(question)
    height, width = len(question.rows), len(question.rows[0])
    run = None
    if height * width <= _FEW_CELLS and len(question.words) <= _FEW_WORDS:
        run = watch(watching, question)
        if run.is_right or not run.truncated:
            return run
    exam = Exam.of_word_search(question.one_word, question.rules.directions)
    smallest = _tried(watching.file, exam, [case], watching.timeout)["smallest"]
    if smallest and smallest != case:
        small = watch(watching, as_lesson(smallest, question.rules))
        if not small.is_right:
            given = f"{height}×{width} board and {plural(len(question.words), 'word')}"
            return replace(small, origin=f"This is cut down from your {given}.")
    return run or watch(watching, question)


def with_a_repair(run: Run, watching: Watching) -> Run:
    """The run with a small edit that makes the code pass every case, if one is found."""
    if run.is_right or run.is_unwritten:
        return run
    question = run.question
    exam = Exam.of_word_search(question.one_word, question.rules.directions)
    repair = repair_of(watching.file, run.source, exam, case_of(question), watching.timeout)
    return run.with_repair(repair)


def as_lesson(case: Case, rules: Rules) -> Lesson:
    rows, asked = list(map(list, case[0])), case[1]
    one_word = isinstance(asked, str)
    words = [asked] if one_word else list(asked)
    return Lesson(Board(rows), rules, rows, words, one_word, capitals_count=one_word)


def _tried(file: Path, exam: Exam, cases: Sequence[Case], seconds: float) -> Progress:
    """How far the `case_runner` got with these cases."""
    seconds = max(seconds, 0.01)
    notes, _ = apart(
        try_cases, _SECONDS_IN_ALL + seconds, exam, file, source_of(file), cases, seconds
    )
    progress: Progress = notes[-1] if notes else no_progress()
    progress["smallest"] = _from_json(progress["smallest"])
    progress["before"] = _from_json(progress["before"])
    return progress


def _from_json(case: Case | None) -> Case | None:
    return case and tuple(part if isinstance(part, str) else tuple(part) for part in case)
