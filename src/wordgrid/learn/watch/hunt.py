"""Finding a small case on which a learner's code fails, and watching it there."""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from wordgrid.learn.lesson import Lesson
from wordgrid.learn.practice.cases import LESSONS, cases
from wordgrid.learn.practice.leetcode import as_leetcode_sets_it
from wordgrid.learn.practice.program import Program
from wordgrid.learn.practice.tasks import TASKS, Limits
from wordgrid.learn.watch.case_runner import Progress, Trials, no_progress
from wordgrid.learn.watch.events import Puzzle
from wordgrid.learn.watch.run import Run, plain_rows, watch
from wordgrid.model.board import Board
from wordgrid.model.rules import Rules
from wordgrid.system.errors import listing, plural

_SEEDS = 15
_LIMITS = Limits(side=12, letters=10, words=40)  # speed is for the judge to try
_SECONDS_FOR_A_SMALL_CASE = 2
_SECONDS_IN_ALL = 120
# A case of no more than this is shown as it is.
_FEW_CELLS = 20
_FEW_WORDS = 10


def hunt(file: Path, one_word: bool, rules: Rules, max_steps: int, timeout: float) -> Run:
    """Watch the code on the judge's first case that it fails, made small, or else on a pass."""
    puzzles = _generated(one_word)
    seconds = min(timeout, _SECONDS_FOR_A_SMALL_CASE)
    tried = _tried(file, puzzles, one_word, rules, seconds)
    passed = tried["passed"]
    smallest = tried["smallest"]
    before = tried["before"]
    if smallest:
        chosen = smallest
    elif passed < len(puzzles):  # the next one ended the process
        chosen = puzzles[passed]
    else:
        chosen = puzzles[tried["untidy"] or 0]
    run = watch(file, _as_lesson(chosen, one_word, rules), max_steps, timeout, before)
    if before:
        origin = (
            f"This case is right by itself, but not after one with {listing(before[1], 4)}. "
            "LeetCode runs all its cases in one process, so keep nothing on a class or in a global."
        )
        return replace(run, origin=origin, has_failed_before=True)
    if passed == len(puzzles):
        return replace(run, cases_passed=passed)
    case = f"case {passed + 1:,} of {len(puzzles):,}"
    origin = f"This is cut down from {case}." if smallest else f"This is {case}."
    if run.is_right:
        origin += " It failed there before, so your code depends on chance or on the clock."
    return replace(run, origin=origin, has_failed_before=True)


def watch_a_small_case(file: Path, question: Lesson, max_steps: int, timeout: float) -> Run:
    """Watch the code on the given case, cut down if it fails and is too large to follow."""
    rows = list(map("".join, plain_rows(question)))
    words = question.words
    run = None
    if len(rows) * len(rows[0]) <= _FEW_CELLS and len(words) <= _FEW_WORDS:
        run = watch(file, question, max_steps, timeout)
        if run.is_right or not run.truncated:
            return run
    smallest = _tried(file, [(rows, words)], question.one_word, question.rules, timeout)["smallest"]
    if smallest and (list(smallest[0]), list(smallest[1])) != (rows, words):
        smaller = _as_lesson(smallest, question.one_word, question.rules)
        if not (small := watch(file, smaller, max_steps, timeout)).is_right:
            given = f"{len(rows)}×{len(rows[0])} board and {plural(len(words), 'word')}"
            return replace(small, origin=f"This is cut down from your {given}.")
    return run or watch(file, question, max_steps, timeout)


def _generated(one_word: bool) -> list[Puzzle]:
    """The judge's cases for many seeds, without repeats, and with the largest boards last."""
    task = replace(TASKS["1" if one_word else "6"], limits=_LIMITS)
    named = [each for seed in range(1, _SEEDS + 1) for each in cases(task, seed)]
    _, named = as_leetcode_sets_it(task, named)
    usable = (case for name, case in named if name not in LESSONS)
    puzzles = dict.fromkeys((rows, (words,) if one_word else words) for rows, words in usable)
    return sorted(puzzles, key=lambda puzzle: len(puzzle[0]) == _LIMITS.side)


def _as_lesson(puzzle: Puzzle, one_word: bool, rules: Rules) -> Lesson:
    rows = list(map(list, puzzle[0]))
    return Lesson(Board(rows), rules, rows, list(puzzle[1]), one_word, capitals_count=one_word)


def _tried(
    file: Path, puzzles: Sequence[Puzzle], one_word: bool, rules: Rules, seconds: float
) -> Progress:
    """Run the `case_runner` on these puzzles, and return how far it got."""
    with TemporaryDirectory() as folder:
        log = Path(folder, "progress")
        log.touch()
        job: Trials = {
            "file": str(file),
            "log": str(log),
            "one_word": one_word,
            "directions": rules.directions,
            "puzzles": puzzles,
            "seconds": max(seconds, 0.01),
        }
        command = [sys.executable, "-P", "-m", "wordgrid.learn.watch.case_runner"]
        Program(command, _SECONDS_IN_ALL + seconds)(json.dumps(job))
        lines = log.read_text("utf-8").split("\n")[:-1]
    return json.loads(lines[-1]) if lines else no_progress()
