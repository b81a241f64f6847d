"""wordgrid practice init and wordgrid practice watch"""

import os
import shlex
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from queue import Empty, Queue
from textwrap import fill
from threading import Thread

import click

from wordgrid.cli.judge import blame_lines, edit_lines, end_with_the_judge, verdict_lines
from wordgrid.cli.output import TERMINAL, emit_lines, flush, show, tell
from wordgrid.jobs.judging import Blame, JudgeRequest, blame, judge
from wordgrid.learn.practice.course import Course, write_starters
from wordgrid.learn.practice.programs import LANGUAGES
from wordgrid.learn.practice.statement import statement
from wordgrid.learn.practice.tasks import COURSE, Task
from wordgrid.system.errors import InputError, plural, printable

language_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), default="python", show_default=True
)

_SECONDS_BETWEEN_LOOKS = 0.2
_KEYS = "h: a hint · t: the task · l: all tasks · r: judge again · q: quit"


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@language_option
def init(folder: Path, lang: str) -> None:
    """Write a starter for each task into FOLDER. No file is overwritten."""
    written, kept = write_starters(folder, lang)
    others = f", and left the {kept} that were there" if kept else ""
    tell(f"Wrote {plural(written, 'starter')} in {folder}{others}.")
    tell(f"Now run: wordgrid practice watch {shlex.quote(str(folder))}")


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), default=".")
@click.option("--lang", type=click.Choice(LANGUAGES), help="For a folder with several languages.")
def watch(folder: Path, lang: str | None) -> None:
    """Judge each file in FOLDER as it is saved, and name the next task."""
    end_with_the_judge()
    _Watcher(Course.of(folder, lang)).run()


@dataclass
class _Watcher:
    course: Course
    task: Task = COURSE[0]
    """The one that a hint is about."""
    blame: Blame = field(default_factory=Blame)

    def run(self) -> None:
        typed: Queue[str] = Queue()
        Thread(target=_read_keys, args=[typed], daemon=True).start()
        seen = self._times()
        self._judge(self.course.next_task or COURSE[-1])
        while True:
            try:
                key = typed.get(timeout=_SECONDS_BETWEEN_LOOKS)
            except Empty:
                earlier, seen = seen, self._times()
                # An editor may take a file away for a moment as it saves.
                for task in (each for each in seen if seen[each] != earlier.get(each)):
                    self._judge(task)
                continue
            if key == "q":
                return
            if key == "r":
                self._judge(self.task)
            else:
                self._answer(key)
                self._prompt()

    def _times(self) -> dict[Task, int]:
        """When each file that is there was last saved."""
        times = {}
        for task in COURSE:
            with suppress(OSError):
                times[task] = self.course.file_of(task).stat().st_mtime_ns
        return times

    def _judge(self, task: Task) -> None:
        click.clear()
        request = JudgeRequest(task=task, file=self.course.file_of(task))
        self.task, self.blame = task, Blame()
        try:
            verdict = judge(request, TERMINAL)
        except InputError as error:
            _say([f"Task {task.name}: {error}"])
        else:
            self.course.record(task, verdict.is_passed)
            _say(verdict_lines(verdict, request))
            self.blame = blame(request, verdict)
            _say(blame_lines(self.blame))
        if self.course.has_passed(task):  # the keys then act on the next task
            self.task = self.course.next_task or task
        self._prompt()

    def _answer(self, key: str) -> None:
        if key == "h":
            hints = self.course.one_more_hint(self.task)
            _say(hint_text(self.task, number) for number in range(1, len(hints) + 1))
        elif key == "e" and self.blame.repair:
            _say(edit_lines(self.blame.repair))
        elif key == "t":
            _say([statement(self.task).rstrip()])
        elif key == "l":
            _say(map(self._listed, COURSE))

    def _listed(self, task: Task) -> str:
        sign = "✓" if self.course.has_passed(task) else "→" if task is self.task else " "
        return f"{sign} {self.course.file_of(task).name:16} {task.sentences.title}"

    def _prompt(self) -> None:
        course, task = self.course, self.task
        are_passed = list(map(course.has_passed, COURSE))
        bar = "".join(click.style("█", "green") if each else "░" for each in are_passed)
        step = f"Next is task {task.name}, in {course.file_of(task)}: {task.sentences.title}"
        edit = "e: show the edit · " if self.blame.repair else ""
        show(
            [
                "",
                f"{bar} {sum(are_passed)} of {len(COURSE)} passed",
                printable(step) if course.next_task else "You have passed every task.",
                click.style(f"Type a letter, and Enter. {edit}{_KEYS}", dim=True),
            ]
        )
        flush()


def hint_text(task: Task, number: int) -> str:
    hints = task.sentences.hints
    return fill(f"Hint {number} of {len(hints)}: {hints[number - 1]}", 88, subsequent_indent="  ")


def _say(texts: Iterable[str]) -> None:
    emit_lines(printable(line) for text in texts for line in text.split("\n"))
    flush()


def _read_keys(typed: Queue[str]) -> None:
    """With no keyboard, the files are watched all the same."""
    with suppress(OSError):
        # Python cannot exit cleanly while a thread waits in its own buffered standard input.
        while keys := os.read(sys.stdin.fileno(), 1024):
            for key in keys.decode(errors="replace").lower().split():
                typed.put(key[0])
