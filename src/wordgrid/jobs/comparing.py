"""The job of finding the bug in Go or Java, which cannot be watched.

The judge finds a small case that the code fails, and the textbook's search is shown on that.
"""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from wordgrid.jobs import explaining
from wordgrid.jobs.explaining import SECONDS_FOR_OWN_CODE, Explained, ExplainRequest
from wordgrid.jobs.host import Host
from wordgrid.jobs.judging import JudgeRequest, judge
from wordgrid.learn.practice.exam import Exam
from wordgrid.learn.practice.fields import Case
from wordgrid.learn.practice.leetcode import case_lines, is_a_bare_solution
from wordgrid.learn.practice.tasks import TASKS
from wordgrid.learn.practice.verdict import Verdict
from wordgrid.learn.watch.run import case_of, is_for_one_word, source_of
from wordgrid.reading import parse_with
from wordgrid.reading.options import ReadOptions

_SEEDS = 1  # each case starts the program anew


class Compared(NamedTuple):
    file: Path
    verdict: Verdict
    case: str
    """The case that is shown, as LeetCode writes it."""
    cases_tried: int
    explained: Explained

    @property
    def sentences(self) -> list[str]:
        """A headline, and then what bears it out."""
        verdict = self.verdict
        if verdict.is_passed:
            where = f"all {self.cases_tried:,} cases" if self.cases_tried > 1 else "this case"
            return [f"The answer is right on {where}."]
        if verdict.miss is None:
            return [verdict.headline[0].upper() + verdict.headline[1:], *verdict.details]
        answers = {name: ", ".join(lines) for name, lines in verdict.comparison.items()}
        given = answers.get("Your output")
        own = f"answers {given}" if given else f"gives no answer ({verdict.miss.fault})"
        return [
            f"{self.file.name} {own}.",
            f"The answer is {answers['Expected']}.",
            *verdict.details,
        ]

    def to_json(self) -> dict[str, Any]:
        miss = self.verdict.miss
        return {
            "file": self.file.name,
            "right": self.verdict.is_passed,
            "verdict": self.sentences,
            "case": self.case,
            "output": miss and miss.actual,
            "expected_output": miss and miss.expected,
            "faults": [],
            "repair": None,
            "trace": self.explained.to_json(),
        }

    def to_page(self) -> bytes:
        return self.explained.to_page(beside=self.sentences)


def compare(request: ExplainRequest, code: Path, has_a_case: bool, host: Host) -> Compared:
    source = source_of(code)
    lesson = explaining.lesson_for(request, code, host) if has_a_case else None
    one_word = lesson.one_word if lesson else is_for_one_word(source, bool(request.one_word))
    rules = explaining.suited_to(source, request.game())
    name = "1" if one_word else "6"
    exam = Exam(name, is_a_bare_solution(TASKS[name], source), rules.directions)
    cases = [case_of(lesson)] if lesson else exam.small_cases(_SEEDS)
    judging = JudgeRequest(
        task=exam.task(),
        file=code,
        is_bare=exam.is_bare,
        timeout=request.seconds(SECONDS_FOR_OWN_CODE),
        only=[("a small board", case) for case in cases],
    )
    verdict = judge(judging, host)
    shown = verdict.miss.case if verdict.miss else cases[0]
    text = _as_leetcode_writes(shown, name)
    board = parse_with(text, ReadOptions(expect="board"))
    asked = replace(request, board=board, words=None, rules=rules, one_word=one_word)
    return Compared(code, verdict, text, len(cases), explaining.explain(asked, Host()))


def _as_leetcode_writes(case: Case, task_name: str) -> str:
    board, asked = case_lines(TASKS[task_name], case)
    return f"board = {board}, {'word' if task_name == '1' else 'words'} = {asked}"
