"""A learner's folder: a file for each task, and a record of how far they have come."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from wordgrid.learn.practice.programs import LANGUAGES, starter, suffix_of
from wordgrid.learn.practice.tasks import COURSE, Task
from wordgrid.system.errors import InputError
from wordgrid.system.files import NEW_TEXT, FileKind, blaming, decode, read_file, write_whole
from wordgrid.system.limits import MAX_SETTINGS_BYTES

RECORD = "progress.json"
_VERSION = 1
_RECORD_KIND = FileKind.starting("a record of progress", rb'\{\s*"wordgrid practice"')
# Each file is a program of its own, which an editor must be told.
_GO_HEADING = "//go:build ignore\n\n"


def file_name(task: Task, language: str) -> str:
    """The number in front keeps the files in the order of the course."""
    return f"{COURSE.index(task) + 1:02}_task_{task.name}{suffix_of(language)}"


def write_starters(folder: Path, language: str) -> tuple[int, int]:
    """How many were written, and how many were there already."""
    with blaming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        present = {file.name for file in folder.iterdir()}
    missing = [task for task in COURSE if file_name(task, language) not in present]
    for task in missing:
        text = (_GO_HEADING if language == "go" else "") + starter(task, language)
        write_whole(folder / file_name(task, language), text.encode(), NEW_TEXT)
    return len(missing), len(COURSE) - len(missing)


@dataclass
class Course:
    folder: Path
    language: str
    passed: set[str] = field(default_factory=set)
    """The names of the files that passed when they were last judged."""
    hints: dict[str, int] = field(default_factory=dict)
    """How many hints have been shown, by the task's name."""

    @staticmethod
    def of(folder: Path, language: str | None = None) -> "Course":
        with blaming(folder):
            names = {file.name for file in folder.iterdir()}
        present = [each for each in LANGUAGES if any(file_name(t, each) in names for t in COURSE)]
        if language not in (None, *present) or not present:
            cause = "there are no starters here. Write them with: wordgrid practice init FOLDER"
            raise InputError(cause).within(folder)
        if language is None and len(present) > 1:
            cause = f"there are starters in {' and '.join(present)}. Choose with --lang"
            raise InputError(cause).within(folder)
        course = Course(folder, language or present[0])
        if RECORD in names:
            course._read_the_record()
        return course

    def _read_the_record(self) -> None:
        with blaming(file := self.folder / RECORD):
            try:
                record = json.loads(decode(read_file(file, MAX_SETTINGS_BYTES)))
                version = record["wordgrid practice"]
                self.passed = set(map(str, record["passed"]))
                self.hints = {task: int(count) for task, count in record["hints"].items()}
            except (ValueError, LookupError, TypeError, AttributeError):
                raise InputError("this is no record of progress. Move it, to start anew") from None
            if version != _VERSION:
                raise InputError("this is from a later version of wordgrid")

    def _save(self) -> None:
        record = {"wordgrid practice": _VERSION, "passed": sorted(self.passed), "hints": self.hints}
        write_whole(
            self.folder / RECORD, f"{json.dumps(record, indent=1)}\n".encode(), _RECORD_KIND
        )

    def file_of(self, task: Task) -> Path:
        return self.folder / file_name(task, self.language)

    def has_passed(self, task: Task) -> bool:
        return self.file_of(task).name in self.passed

    @property
    def next_task(self) -> Task | None:
        return next((task for task in COURSE if not self.has_passed(task)), None)

    def record(self, task: Task, is_passed: bool) -> None:
        name = self.file_of(task).name
        self.passed = self.passed | {name} if is_passed else self.passed - {name}
        self._save()

    def one_more_hint(self, task: Task) -> list[str]:
        """The hints so far, with the next if there is one."""
        hints = task.sentences.hints
        self.hints[task.name] = min(self.hints.get(task.name, 0) + 1, len(hints))
        self._save()
        return hints[: self.hints[task.name]]
