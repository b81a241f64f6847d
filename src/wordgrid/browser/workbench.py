"""What the workbench's worker calls. It runs a learner's code, so no other worker imports it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import gettempdir
from typing import Any
from urllib.parse import urlencode

from wordgrid.jobs import explaining
from wordgrid.jobs.host import Host, Progress
from wordgrid.jobs.judging import SECONDS, Blame, JudgeRequest, blame, judge
from wordgrid.learn.pasted import SEARCHES, functions_in, misspelling_of
from wordgrid.learn.practice.fields import BOARD, WORD, Case
from wordgrid.learn.practice.tasks import TASKS, WATCHED, Limits, Task
from wordgrid.learn.practice.verdict import Verdict
from wordgrid.learn.trace import MAX_STEPS
from wordgrid.learn.watch.hunt import as_lesson
from wordgrid.learn.watch.run import Run, Watching, is_for_one_word, watch
from wordgrid.model.rules import Rules
from wordgrid.reading import Reading
from wordgrid.system.errors import Failure, InputError

Reply = dict[str, Any]
"""types/workbench.d.ts has its fields."""
Tell = Callable[[str], object]

_FILE = Path(gettempdir(), "solution.py")
_SECONDS = 3 * SECONDS  # Python is so much slower here
_LIMITS_OF_79 = Limits(side=6, letters=15)
_MOST_LINES = 300_000
_LONGEST_SHOWN_CASE = 400  # characters


class _Page(Host):
    def __init__(self, tell: Tell) -> None:
        self.tell = tell

    @contextmanager
    def progress(self, total: float | None) -> Iterator[Progress]:
        def report(done: float, label: str) -> None:
            self.tell(
                json.dumps({"kind": "progress", "share": done / (total or 1), "label": label})
            )

        yield report


def run(task_name: str, source: str, tell: Tell) -> str:
    """The reply, as JSON. A name that is no task's stands for a solution from LeetCode."""
    _FILE.write_text(source, encoding="utf-8", errors="replace")
    page = _Page(tell)
    try:
        if task_name in TASKS:
            reply = _judged(TASKS[task_name], page)
        else:
            reply = _as_on_leetcode(source, page)
    except Failure as failure:
        cause = str(failure).removeprefix(f"{_FILE}: ")
        reply = {"passed": False, "headline": cause, "details": []}
    return json.dumps({"kind": "result", **reply}).replace(str(_FILE), _FILE.name)


def _as_on_leetcode(source: str, page: _Page) -> Reply:
    """LeetCode judges only the answers, and has smaller boards for Word Search I."""
    searches = [*SEARCHES[True], *SEARCHES[False]]
    if set(searches).isdisjoint(functions_in(source)) and not misspelling_of(searches, source):
        if "class Trie" not in source:
            raise InputError(
                "this has no exist, findWords or class Trie, so it solves none of them"
            )
        return _judged(TASKS["4"], page)
    found = explaining.hunt(explaining.ExplainRequest(board=Reading()), _FILE)
    if not found.is_right:
        return _of_a_run(found)
    one_word = is_for_one_word(source, usual=False)
    task = replace(TASKS["1"], limits=_LIMITS_OF_79, claims=()) if one_word else TASKS["6"]
    reply = _judged(task, page)
    advice = [f"Advice. {fault.title}. {fault.text}" for fault in found.faults]
    return reply | {"details": [*reply["details"], *advice]}


def _judged(task: Task, page: _Page) -> Reply:
    request = JudgeRequest(task=task, file=_FILE, timeout=_SECONDS)
    verdict = judge(request, page)
    reply = _of_a_verdict(verdict)
    if verdict.miss is None:
        return reply
    page.tell(json.dumps({"kind": "verdict", **reply}).replace(str(_FILE), _FILE.name))
    found = blame(request, verdict)
    reply |= {"raised": found.raised, "repair": found.repair and found.repair.to_json()}
    return reply | _how_to_watch(task, verdict.miss.case, found)


def _of_a_verdict(verdict: Verdict) -> Reply:
    reasons = [
        f"{method}. Yours: {own} Ours: {our}" for method, (own, our) in verdict.reasons.items()
    ]
    return {
        "passed": verdict.is_passed,
        "headline": verdict.headline,
        "details": [*verdict.details, *reasons],
        "comparison": verdict.comparison,
        "criteria": verdict.criteria,
    }


def _of_a_run(run: Run) -> Reply:
    headline, *details = run.verdict
    # A fault at a step makes sense only beside that step.
    at_the_end = [f"{x.title}. {x.text}" for x in run.faults[-1:] if not run.has_an_answer]
    return {
        "passed": False,
        "headline": headline,
        "details": [*details, *at_the_end, run.origin],
        "comparison": {} if run.is_unwritten else {"Input": [run.case]},
        "raised": run.line_that_raised,
        "repair": run.repair and run.repair.to_json(),
        "run": run.to_json() if run.calls else None,
    }


def _how_to_watch(task: Task, case: Case, found: Blame) -> Reply:
    """The learner's own run if that shows the failure, or else a link to the textbook's."""
    if task.fields[0] is not BOARD or task.rules == "lines" or len(str(case)) > _LONGEST_SHOWN_CASE:
        return {}
    rules = replace(Rules.preset("orthogonal"), directions=Rules.preset(task.rules).directions)
    if task.name in WATCHED:
        with suppress(InputError):  # the search has another name
            run = watch(Watching(_FILE, MAX_STEPS, _SECONDS, _MOST_LINES), as_lesson(case, rules))
            if run.calls and run.faults:
                return {"run": run.with_repair(found.repair).to_json()}
    rows, asked = case
    link = {
        "board": "/".join(rows) + "/",
        "words": asked if WORD in task.fields else ",".join(asked),
        "method": "word" if WORD in task.fields else "trie",
        "neighbours": len(rules.moves),
    }
    return {"link": urlencode(link)}
