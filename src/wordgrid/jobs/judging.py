"""The job of judging a learner's program, and of finding the line that is at fault."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wordgrid.jobs.host import Host
from wordgrid.learn.pasted import read_code
from wordgrid.learn.practice import leetcode
from wordgrid.learn.practice.cases import cases
from wordgrid.learn.practice.exam import Exam
from wordgrid.learn.practice.fields import Case
from wordgrid.learn.practice.judge import Judge
from wordgrid.learn.practice.program import Fault, Program
from wordgrid.learn.practice.programs import unwritten_in
from wordgrid.learn.practice.python_here import PythonHere
from wordgrid.learn.practice.tasks import Task
from wordgrid.learn.practice.verdict import Hearing, Verdict, criteria_before_a_run
from wordgrid.learn.repair.search import Repair, repair_of
from wordgrid.system.errors import listing
from wordgrid.system.files import blaming
from wordgrid.system.platform import IN_A_BROWSER

SECONDS = 10.0
"""The usual time for one case."""
_SECONDS_FOR_A_REPAIR = 30
_MOST_COMPILER_LINES = 30


@dataclass(frozen=True, kw_only=True)
class JudgeRequest:
    task: Task
    file: Path | None = None
    command: Sequence[str] = ()
    """What runs the program, if there is no `file`."""
    is_bare: bool = False
    """Whether the file is in LeetCode's form, whatever it looks like."""
    seed: int = 1
    hard: bool = False
    timeout: float = SECONDS
    finds_races: bool = True
    only: Sequence[tuple[str, Case]] | None = None
    """Cases with their names, in place of the task's own."""


class Blame(NamedTuple):
    """The only two reasons for which a line is said to be at fault."""

    raised: int | None = None
    repair: Repair | None = None


def judge(request: JudgeRequest, host: Host) -> Verdict:
    task, file = request.task, request.file
    source = _source_of(file)
    is_bare = request.is_bare or leetcode.is_a_bare_solution(task, source)
    named = list(request.only or cases(task, request.seed, request.hard))
    if is_bare and not request.only:
        task, named = leetcode.as_leetcode_sets_it(task, named)
    untried = criteria_before_a_run(task, has_threads=not IN_A_BROWSER)
    if file and (unwritten := unwritten_in(task, source, file.suffix)):
        details = [f"Write {listing(unwritten)} in {file.name}."]
        return Verdict(task, "there is no solution yet.", details=details, criteria=untried)
    try:
        with _judge_for(task, request, source, is_bare, host) as its_judge:
            hearing = Hearing(its_judge, named, request.seed, is_bare, has_threads=not IN_A_BROWSER)
            with host.progress(len(named)) as report:
                return hearing.verdict(report)
    except leetcode.DoesNotCompile as error:
        details = error.cause.splitlines()[:_MOST_COMPILER_LINES]
        return Verdict(task, f"{file} does not compile.", details=details, criteria=untried)


def blame(request: JudgeRequest, verdict: Verdict) -> Blame:
    """For a Python file that failed. Looking for a repair takes a few seconds."""
    file, miss = request.file, verdict.miss
    if not (file and miss and file.suffix.lower() == ".py"):
        return Blame()
    raised = verdict.line_that_raised(file.name)
    is_about_threads = any(claim.needs_threads for claim in miss.broken) or not verdict.repeats
    if verdict.is_about_speed or is_about_threads:
        return Blame(raised)
    has_claims = miss.fault is Fault.BROKEN_RULE
    exam = Exam(verdict.task.name, verdict.is_bare, has_claims=has_claims)
    return Blame(raised, repair_of(file, _source_of(file), exam, miss.case, _SECONDS_FOR_A_REPAIR))


def _source_of(file: Path | None) -> str:
    if file is None:
        return ""
    with blaming(file):
        return read_code(file)


@contextmanager
def _judge_for(
    task: Task, request: JudgeRequest, source: str, is_bare: bool, host: Host
) -> Iterator[Judge]:
    file = request.file
    if file is None:
        yield Judge.of_program(task, Program(request.command, request.timeout))
    elif IN_A_BROWSER:
        if is_bare:
            leetcode.require_its_entry(task, source)
        code = PythonHere(task, source, str(file), is_bare)
        yield Judge(task, partial(code.run, seconds=request.timeout))
    elif is_bare:
        with leetcode.command_for(task, file) as command:
            yield Judge.of_program(task, Program(command, request.timeout))
    else:
        with leetcode.command_to_run(file, _finds_races(request, file, host)) as command:
            yield Judge.of_program(task, Program(command, request.timeout))


def _finds_races(request: JudgeRequest, file: Path, host: Host) -> bool:
    """Go's detector makes a program several times slower, so it is for the tasks with threads."""
    has_threads = any(claim.needs_threads for claim in request.task.claims)
    if not (request.finds_races and has_threads and file.suffix.lower() == ".go"):
        return False
    if not leetcode.has_a_race_detector():
        host.say("Go's race detector is off, since it does not run here. It needs a C compiler.")
        return False
    return True
