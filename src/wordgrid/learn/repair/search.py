"""Trying edits, with the most natural first, until one makes the code pass every case."""

import difflib
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from wordgrid.learn.apart import Note, apart
from wordgrid.learn.practice.exam import Exam, Examiner
from wordgrid.learn.practice.fields import Case
from wordgrid.learn.repair import omissions, statements, tokens
from wordgrid.learn.repair.source import Edit, Kind, Source, Splice
from wordgrid.learn.repair.tokens import Edits

# Where several edits would do, the one that is proposed first is shown. So those that put right a
# known slip come before those that merely happen to work, and removing code comes late.
_PROPOSERS: list[Callable[[Source], Edits]] = [
    tokens.misspellings,
    tokens.truths_as_text,
    statements.sharing,
    omissions.declarations,
    omissions.directions,
    tokens.needless_offsets,
    tokens.comparisons,
    statements.indents,
    statements.dropped_results,
    statements.other_forms,
    omissions.returns,
    tokens.other_marks,
    tokens.logic,
    tokens.arithmetic,
    tokens.rows_for_columns,
    tokens.other_cells,
    omissions.tests_before_pruning,
    tokens.missing_offsets,
    statements.deletions,
    statements.moves,
    omissions.unmarking,
    omissions.steps_in_the_trie,
    omissions.marking,
    omissions.bounds,
    omissions.tests_of_marks,
    tokens.other_names,
    tokens.traded_names,
    statements.overwritten_in_a_loop,
    omissions.last_letter,
    omissions.marking_the_start,
    tokens.needless_tests,
    statements.copies,
    statements.other_answers,
    omissions.marking_and_unmarking,
]

# The search ends after so much work, and not by the clock, so that it finds the same everywhere.
# Work is counted in the code's own steps, and compiling a character takes as long as about three.
_MOST_WORK = 12_000_000
_WORK_FOR_A_CHARACTER = 3
_LONGEST_SOURCE = 20_000  # characters

_SENTENCES: dict[Kind, str] = {
    "change": "Line {line} is at fault: a small change to it",
    "insert": "Something is missing after line {line}: adding it",
    "move": "Line {line} is in the wrong place: moving it",
    "delete": "Line {line} is at fault: taking it out",
}


@dataclass(frozen=True)
class Repair:
    kind: Kind
    line: int
    source: str
    """The whole of the code, with the edit made."""
    diff: list[str]
    """The lines that go, each after a minus, and those that come, each after a plus."""
    cases: int
    """How many cases the edited code has passed."""

    @property
    def text(self) -> str:
        blame = _SENTENCES[self.kind].format(line=self.line)
        return f"{blame} makes the code pass all {self.cases:,} cases."

    def to_json(self) -> dict[str, object]:
        return vars(self) | {"text": self.text}


def repair_of(file: Path, source: str, exam: Exam, failed: Case, seconds: float) -> Repair | None:
    """An edit with which the code, which has `failed` one case, passes that and all the others."""
    if len(source) > _LONGEST_SOURCE:
        return None
    notes, _ = apart(_search, seconds, file, source, exam, failed)
    return Repair(**notes[-1]) if notes else None


def _search(note: Note, file: Path, text: str, exam: Exam, failed: Case) -> None:
    examiner = Examiner(exam, file, failed)
    if examiner.passes(text):  # the fault is one that does not show here, so nothing is proved
        return
    tried = {text}
    compiled = 0
    for edit, edited in _edited(text):
        if edited in tried:
            continue
        tried.add(edited)
        compiled += len(edited)
        if examiner.steps + _WORK_FOR_A_CHARACTER * compiled > _MOST_WORK:
            return
        if examiner.passes(edited):
            diff = _diff(text, edited)
            note(vars(Repair(edit.kind, edit.line, edited, diff, examiner.case_count)))
            return


def _edited(text: str) -> Iterator[tuple[Edit, str]]:
    try:
        source = Source(text)
    except SyntaxError as error:
        yield from ((edit, edit.made_to(text)) for edit in _for_syntax(text, error.lineno or 1))
        return
    for propose in _PROPOSERS:
        yield from ((edit, edit.made_to(source.text)) for edit in propose(source))


def _for_syntax(text: str, number: int) -> Edits:
    """A forgotten colon or bracket, or `=` for `==`, on the line that Python cannot read."""
    lines = text.split("\n")
    with suppress(IndexError):
        start = sum(len(line) + 1 for line in lines[: number - 1])
        line = re.sub(r"\s#\s.*", "", lines[number - 1]).rstrip()  # without its comment
        mended = [f"{line}:", f"{line})", f"{line}]", f"{line[:-1]}):", line.replace(" = ", " == ")]
        for each in mended:
            yield Edit("change", number, (Splice(start, start + len(line), each),))


def _diff(old: str, new: str) -> list[str]:
    lines = difflib.unified_diff(old.rstrip().split("\n"), new.rstrip().split("\n"), n=1)
    changes = list(lines)[3:]  # after the names of two files, and the first range of lines
    return ["…" if line.startswith("@@") else line for line in changes]
