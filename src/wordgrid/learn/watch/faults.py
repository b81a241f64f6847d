"""What went wrong in a run, and the step at which that shows. sentences.toml has the words.

A step shows where the run goes wrong, which need not be where the code is. So no line is blamed
here, unless it raised an exception.
"""

import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, filterfalse, islice
from pathlib import Path as File
from typing import NamedTuple

from wordgrid.learn.pasted import SEARCHES
from wordgrid.learn.watch.events import Ending, Job
from wordgrid.learn.watch.replay import Replay
from wordgrid.model.board import Cell, Path, cells_text
from wordgrid.model.rules import Rules

RISK = "risk"
NOT_AN_ANSWER = "not an answer"
UNWRITTEN = "unwritten"
ADVICE = RISK, "untidy", "reshaped"
"""The kinds of fault that have done no harm in this run."""
_MOST_OF_A_KIND = 3
_STEPS_TO_A_MARK = 12  # from the reading of a cell, at most


class Fault(NamedTuple):
    step: int
    kind: str
    title: str
    text: str
    path: Sequence[Cell]
    """The cells that it is about."""
    line: int | None = None
    """The line that raised an exception, or whose repair has been proved."""


@cache
def _sentences() -> dict[str, dict[str, str]]:
    return tomllib.loads(File(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))


def _fault(step: int, kind: str, path: Sequence[Cell] = (), **facts: object) -> Fault:
    said = _sentences()[kind]
    return Fault(step, kind, said["title"].format(**facts), said["text"].format(**facts), path)


def _longest_start_tried(paths: Sequence[Path], tried: Collection[Path]) -> tuple[Path, Path]:
    """The longest start of any of `paths` that the search tried, and the path that it starts."""
    longest: Path = ()
    its_path = paths[0]
    for path in paths:
        for end in range(len(longest) + 1, len(path) + 1):
            if path[:end] in tried:
                longest = path[:end]
                its_path = path
    return longest, its_path


@dataclass
class Review:
    """A finished run, held up against the right answer."""

    replay: Replay
    ending: Ending
    job: Job
    rules: Rules
    paths: Mapping[str, Sequence[Path]]
    """Some true paths of each word that is on the board."""

    def faults(self) -> list[Fault]:
        """List the faults, with the earliest first, since it is the likeliest cause.

        A failure to end comes last.
        """
        certain = list(self._certain_faults())
        # Marks and paths are only inferred, so they may explain a fault but not make one.
        if not certain:
            inferred = [self._wrapped_indices(RISK), self._untidiness()]
        else:
            # Rows that are one list make marks seem to be left, though the code removes them.
            marks = chain(self._shared_rows(), self._marks_left())
            misses_a_word = any(fault.kind == "missed" for fault in certain)
            inferred = [self._wrapped_indices("wrapped"), self._false_moves()]
            inferred += [marks] if misses_a_word else []
        causes = [fault for each in inferred for fault in islice(each, 1)]
        return sorted(causes + certain, key=lambda fault: fault.step)

    def _untidiness(self) -> Iterator[Fault]:
        if self.ending["reshaped"]:
            yield _fault(self._last, "reshaped")
        changed = list(map(self.replay.meanings.cell, self.ending["changed"]))
        if not changed:
            return
        leavings = []
        if not self.ending["cut"]:
            leavings = [self._leaving(cell, self._last) for cell in changed]
        yield _fault(min(filter(None, leavings), default=self._last), "untidy", changed)

    def _certain_faults(self) -> Iterator[Fault]:
        if self.ending["kind"] != "returned":
            yield self._failure_to_end()
            return
        if self.ending["answer"] is None:
            wanted = "True or False" if self.job["one_word"] else "a list of words"
            yield _fault(self._last, NOT_AN_ANSWER, value=self.ending["text"], wanted=wanted)
            return
        for each in self._false_words(), self._repeated_words(), self._missed_words():
            yield from islice(each, _MOST_OF_A_KIND)

    def _shared_rows(self) -> Iterator[Fault]:
        form, _, name = (self.replay.meanings.marks or "").partition(":")
        if form != "shared":
            return
        for at, step in enumerate(self.replay.steps):
            if step.marked:
                yield _fault(at, "shared rows", step.marked, name=name)

    @property
    def _last(self) -> int:
        """The step that is added for the ending."""
        return len(self.replay.steps)

    def _wrapped_indices(self, kind: str) -> Iterator[Fault]:
        """Find the reads with a negative index. Any is a risk, and one that is stepped on harms."""
        replay = self.replay
        for at, event in enumerate(replay.meanings.events):
            for row, column in event.get("reads", ()):
                cell = replay.meanings.wrapped((row, column)) if min(row, column) < 0 else None
                if cell and (kind == RISK or self._soon_steps_on(cell, at)):
                    yield _fault(at, kind, [cell], row=row, column=column, cell=replay.named(cell))

    def _soon_steps_on(self, cell: Cell, at: int) -> bool:
        soon = self.replay.steps[max(0, at - 1) : at + _STEPS_TO_A_MARK]
        return cell not in soon[0].path and any(cell in step.path[1:] for step in soon)

    def _marks_left(self) -> Iterator[Fault]:
        """Find the marks that are left for a later call to meet."""
        replay = self.replay
        for at, event in enumerate(replay.meanings.events):
            if event["kind"] == "call" and replay.calls[event["call"]].cell:
                stranded = filterfalse(replay.trails[at].__contains__, replay.steps[at].marked)
                if leaving := self._earliest_leaving(stranded, at):
                    step, cell = leaving
                    yield _fault(step, "left marked", [cell], cell=replay.named(cell))

    def _earliest_leaving(self, cells: Iterable[Cell], before: int) -> tuple[int, Cell] | None:
        """The first step at which one of `cells` was left with its mark, and that cell."""
        leavings = ((self._leaving(cell, before), cell) for cell in cells)
        return min(((at, cell) for at, cell in leavings if at is not None), default=None)

    def _marking(self, cell: Cell, before: int) -> int:
        """The step that gave `cell` the mark that it has `before`."""
        while before and cell in self.replay.steps[before - 1].marked:
            before -= 1
        return before

    def _leaving(self, cell: Cell, before: int) -> int | None:
        """The step at which the call for `cell` returned with the mark that it has `before`."""
        replay = self.replay
        for at in range(self._marking(cell, before), before):
            gone = at + 1 == self._last or cell not in replay.trails[at + 1]
            if cell in replay.trails[at] and gone and replay.meanings.events[at]["kind"] != "yield":
                return at
        return None

    def _false_moves(self) -> Iterator[Fault]:
        replay = self.replay
        if not replay.meanings.cells_of_calls:
            return
        for at, step in enumerate(replay.steps):
            if len(step.path) < 2 or step.path == replay.steps[at - 1].path:
                continue
            start, cell = step.path[-2:]
            named = {"start": replay.named(start), "cell": replay.named(cell)}
            is_a_move = (cell[0] - start[0], cell[1] - start[1]) in self.rules.moves
            if cell in step.path[:-1]:
                yield _fault(at, "reused", [cell], **named)
            elif not (is_a_move or replay.has_wrapped(step)):
                yield _fault(at, "not adjacent", [start, cell], **named)

    @property
    def _answered(self) -> Counter[str]:
        """How often the answer gives each word. An answer of true gives the one word."""
        answer = self.ending["answer"]
        if isinstance(answer, list):
            return Counter(answer)
        return Counter(self.replay.meanings.words[:1] if answer else [])

    def _reports(self, word: str) -> list[int]:
        """The steps that report `word`, each as often as it does so."""
        reports = []
        for at, step in enumerate(self.replay.steps):
            reports += [at] * step.words.count(word)
        return reports

    def _false_words(self) -> Iterator[Fault]:
        reasons = _sentences()["false word"]
        for word in filterfalse(self.paths.__contains__, self._answered):
            why = reasons["no_path" if word in self.replay.meanings.words else "unlisted"]
            reports = self._reports(word)
            at = reports[0] if reports else self._decisive_success()
            yield _fault(at, "false word", word=word, why=why)

    def _decisive_success(self) -> int:
        """The first return of true after which no call is made."""
        if self.ending["cut"]:
            return self._last
        events = self.replay.meanings.events
        found = self._last
        for at in reversed(range(len(events))):
            if events[at]["kind"] == "call":
                break
            if events[at].get("value") == "True":
                found = at
        return found

    def _repeated_words(self) -> Iterator[Fault]:
        for word, count in self._answered.items():
            if count > 1 and word in self.paths:
                reports = self._reports(word)
                again = reports[1] if len(reports) > 1 else self._last
                yield _fault(again, "twice", word=word)

    def _missed_words(self) -> Iterator[Fault]:
        """Each is shown at the step that turned back from the longest start of a true path."""
        trails = [] if self.ending["cut"] else map(tuple, self.replay.trails)
        last_at = {trail: at for at, trail in enumerate(trails)}
        for word in filterfalse(self._answered.__contains__, self.paths):
            paths = list(self.paths[word])
            if isinstance(self.ending["answer"], bool):  # one word is often sought from its end
                paths += [path[::-1] for path in paths]
            start, path = _longest_start_tried(paths, last_at)
            at, how = self._turning_back(start, path, last_at[start] if start else self._last)
            cells = path if path in self.paths[word] else path[::-1]
            yield _fault(at, "missed", path, word=word, cells=cells_text(cells), how=how)

    def _turning_back(self, start: Path, path: Path, at: int) -> tuple[int, str]:
        """The step at which the search gave up `path` after `start`, and a sentence on how."""
        replay = self.replay
        ways = _sentences()["missed"]
        if not start:
            if self.ending["cut"]:
                way = "cut"
            elif replay.meanings.cells_of_calls:
                way = "unstarted"
            else:
                way = "unseen"
            return at, ways[way].format(first=replay.named(path[0]))
        if start == path and replay.meanings.events[at].get("value") == "True":
            return at + 1, ways["dropped"]
        entered = any(tuple(step.path) == start for step in replay.steps)
        marked = replay.steps[at].marked
        if start == path and (entered or path[-1] not in marked):
            return at, ways["unreported"]
        cell = path[len(start)] if entered else start[-1]
        facts = {"prefix": replay.spelled(start), "cell": replay.named(cell)}
        how = ways["dead_end" if entered else "refused"].format(**facts)
        if cell in marked:
            how += ways["marked"]
        return at, how

    def _failure_to_end(self) -> Fault:
        ending = self.ending
        at = self._last
        text = ending.get("text", "")
        if ending["kind"] == "raised":
            error = text.partition("\n")[0].rstrip(".")
            fault = _fault(at, "raised", error=error, why=self._why_it_raised(text))
            return fault._replace(line=ending["line"])
        count = self.job["most_lines"]
        if ending["kind"] == "endless" and (loop := ending["loop"]):
            lines = f"lines {loop[0]} to {loop[-1]}" if len(loop) > 1 else f"line {loop[0]}"
            return _fault(at, "endless", count=count, lines=lines)
        kind = "slow" if ending["kind"] == "endless" else ending["kind"]
        wanted = SEARCHES[self.job["one_word"]][0]
        seconds = ending.get("seconds")
        return _fault(at, kind, count=count, function=text, wanted=wanted, seconds=seconds)

    def _why_it_raised(self, error: str) -> str:
        reasons = _sentences()["raised"]
        call = self.replay.innermost
        cell = None if call is None or self.ending["cut"] else self.replay.calls[call].cell
        if error.startswith("IndexError") and cell and not self.replay.meanings.wrapped(cell):
            return reasons["off_board"].format(at=cells_text([cell]))
        is_unreadable = error.startswith(("SyntaxError", "IndentationError", "TabError"))
        return reasons["syntax" if is_unreadable else "uncaught"].format(line=self.ending["line"])
