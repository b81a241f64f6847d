"""What went wrong in a run, and the step at which it did. sentences.toml has the words."""

import tomllib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, filterfalse, islice
from pathlib import Path as File
from typing import NamedTuple

from wordgrid.learn.watch.events import MOST_LINES, Ending, Event
from wordgrid.learn.watch.replay import Replay
from wordgrid.model.board import Cell, Path, cells_text
from wordgrid.model.rules import Rules
from wordgrid.system.errors import plural

RISK = "risk"
UNTIDY = "untidy"
ADVICE = RISK, UNTIDY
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
    """The line that caused it, unless none was seen to."""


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
    rules: Rules
    paths: Mapping[str, Sequence[Path]]
    """Some true paths of each word that is on the board."""
    conditions: Collection[int]
    """The lines of the code's ifs and whiles."""

    def faults(self) -> list[Fault]:
        """List the faults, with the earliest first, since it is the likeliest cause.

        A failure to end comes last.
        """
        certain = list(self._certain_faults())
        inferred = [self._wrapped_indices()]
        # Marks and paths are only inferred, so they may explain a fault but not make one.
        if not certain and self.ending["answer"] is True:
            inferred.append(self._untidiness())
        elif certain or self.ending["changed"]:
            # Rows that are one list make marks seem to be left, though the code removes them.
            inferred += [chain(self._shared_rows(), self._marks_left()), self._false_moves()]
        causes = [fault for each in inferred for fault in islice(each, 1)]
        return sorted(map(self._with_its_line, causes + certain), key=lambda fault: fault.step)

    def _with_its_line(self, fault: Fault) -> Fault:
        """Give the fault its line: that of its step, or of a condition that led straight there."""
        at = fault.step
        events = self.replay.meanings.events
        if at >= self._last:
            is_seen = self.ending["kind"] != "returned" or fault.kind == "not a list"
            return fault._replace(line=self.ending["line"] if is_seen else None)
        before = events[max(at - 1, 0)]
        own = events[at]
        may_be_led = fault.kind in ("missed", "false word", "not in the trie")
        cause = before if may_be_led and self._leads_straight_to(before, own) else own
        return fault._replace(line=cause["line"])

    def _leads_straight_to(self, test: Event, outcome: Event) -> bool:
        """Whether `test` is a condition, and `outcome` the plain statement on the next line."""
        return (
            test["call"] == outcome["call"]
            and test["line"] in self.conditions
            and outcome["line"] == test["line"] + 1
            and outcome["line"] not in self.conditions
        )

    def _untidiness(self) -> Iterator[Fault]:
        changed = list(map(self.replay.meanings.cell, self.ending["changed"]))
        if not changed:
            return
        leavings = []
        if not self.ending["cut"]:
            leavings = [self._leaving(cell, self._last) for cell in changed]
        yield _fault(min(filter(None, leavings), default=self._last), UNTIDY, changed)

    def _certain_faults(self) -> Iterator[Fault]:
        if self.ending["kind"] != "returned":
            yield self._failure_to_end()
            return
        if self.ending["reshaped"]:
            yield _fault(self._last, "reshaped")
        if self.ending["answer"] is None:
            yield _fault(self._last, "not a list", value=self.ending["text"])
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

    def _wrapped_indices(self) -> Iterator[Fault]:
        """Find the reads with a negative index. Those that the search steps on to come first."""
        replay = self.replay
        harmless = []
        for at, event in enumerate(replay.meanings.events):
            for row, column in event.get("reads", ()):
                if min(row, column) < 0 and (cell := replay.meanings.wrapped((row, column))):
                    facts = {"row": row, "column": column, "cell": replay.named(cell)}
                    if self._soon_steps_on(cell, at):
                        yield _fault(at, "wrapped", [cell], **facts)
                    harmless.append(_fault(at, RISK, [cell], **facts))
        yield from harmless

    def _soon_steps_on(self, cell: Cell, at: int) -> bool:
        soon = self.replay.steps[max(0, at - 1) : at + _STEPS_TO_A_MARK]
        return cell not in soon[0].path and any(cell in step.path[1:] for step in soon)

    def _marks_left(self) -> Iterator[Fault]:
        """Find the marks that are left for a later call to meet, and then for the caller."""
        replay = self.replay
        for at, event in enumerate(replay.meanings.events):
            if event["kind"] == "call" and replay.calls[event["call"]].cell:
                stranded = filterfalse(replay.trails[at].__contains__, replay.steps[at].marked)
                if leaving := self._earliest_leaving(stranded, at):
                    yield self._left_marked(*leaving, harm="later")
        if changed := list(map(replay.meanings.cell, self.ending.get("changed", ()))):
            leaving = None if self.ending["cut"] else self._earliest_leaving(changed, self._last)
            at, cell = leaving or (self._last, changed[0])
            yield self._left_marked(at, cell, harm="caller")

    def _left_marked(self, at: int, cell: Cell, harm: str) -> Fault:
        said = _sentences()["left marked"]
        marking = self.replay.steps[self._marking(cell, at) : at] if at < self._last else []
        since = said["since"].format(line=marking[0].line) if marking else ""
        named = self.replay.named(cell)
        return _fault(at, "left marked", [cell], cell=named, since=since, harm=said[harm])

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
        """Blame the step that turned back from the longest start of a true path."""
        trails = [] if self.ending["cut"] else map(tuple, self.replay.trails)
        last_at = {trail: at for at, trail in enumerate(trails)}
        for word in filterfalse(self._answered.__contains__, self.paths):
            paths = list(self.paths[word])
            if isinstance(self.ending["answer"], bool):  # one word is often sought from its end
                paths += [path[::-1] for path in paths]
            start, path = _longest_start_tried(paths, last_at)
            at, how = self._turning_back(start, path, last_at[start] if start else self._last)
            cells = path if path in self.paths[word] else path[::-1]
            yield self._lost_in_the_trie(word, path, start) or _fault(
                at, "missed", path, word=word, cells=cells_text(cells), how=how
            )

    def _lost_in_the_trie(self, word: str, path: Path, start: Path) -> Fault | None:
        """The fault, if the trie never held this word or lost it. The search got to `start`."""
        if self.ending["cut"]:
            return None
        changes = [
            (at, event["trie"][word])
            for at, event in enumerate(self.replay.meanings.events)
            if word in event.get("trie", ())
        ]
        if not changes:
            return None
        peak, depth = max(changes, key=lambda change: change[1])
        was_stored = depth > len(word)
        if was_stored:
            lost = next((at for at, later in changes if at > peak and later < depth), None)
            return None if lost is None else _fault(lost, "cut from the trie", path, word=word)
        if self._is_the_trie_blameless(word, depth, path, start):
            return None
        return self._never_stored(word, path, peak, depth)

    def _is_the_trie_blameless(self, word: str, depth: int, path: Path, start: Path) -> bool:
        """Whether the word's letters in the trie, of which there are `depth`, explain nothing."""
        went_beyond_the_trie = len(start) > depth + 1
        # An empty dictionary may be no trie.
        began_without_it = depth == 0 and any(
            step.marked == [path[0]] for step in self.replay.steps
        )
        # The end need not be marked in the trie itself.
        stopped_short = depth == len(word) and start != path
        return went_beyond_the_trie or began_without_it or stopped_short

    def _never_stored(self, word: str, path: Path, peak: int, depth: int) -> Fault:
        """The fault for a word that got no more than `depth` letters in, at the step `peak`."""
        turn = self._turn_of(word)
        if depth and (not turn or peak in turn):
            at = peak
            how = "unmarked" if depth == len(word) else "partly"
        else:
            at = turn[-1] if turn else self._last
            how = "absent"
        said = _sentences()["not in the trie"][how].format(count=plural(depth, "letter"))
        return _fault(at, "not in the trie", path, word=word, how=said)

    def _turn_of(self, word: str) -> range:
        """The steps of the first loop's turn in which a variable is this word."""
        events = self.replay.meanings.events
        for at, event in enumerate(events):
            if repr(word) in event.get("variables", {}).values():
                again = (n for n in range(at + 1, self._last) if events[n]["line"] == event["line"])
                return range(at, next(again, at + 1))
        return range(0)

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
            return _fault(at, "raised", error=error, why=self._why_it_raised(text))
        if ending["kind"] == "endless" and (loop := ending["loop"]):
            lines = f"lines {loop[0]} to {loop[-1]}" if len(loop) > 1 else f"line {loop[0]}"
            return _fault(at, "endless", count=MOST_LINES, lines=lines)
        kind = "slow" if ending["kind"] == "endless" else ending["kind"]
        return _fault(at, kind, count=MOST_LINES, function=text, seconds=ending.get("seconds"))

    def _why_it_raised(self, error: str) -> str:
        reasons = _sentences()["raised"]
        call = self.replay.innermost
        cell = None if call is None or self.ending["cut"] else self.replay.calls[call].cell
        if error.startswith("IndexError") and cell and not self.replay.meanings.wrapped(cell):
            return reasons["off_board"].format(at=cells_text([cell]))
        is_unreadable = error.startswith(("SyntaxError", "IndentationError", "TabError"))
        return reasons["syntax" if is_unreadable else "uncaught"].format(line=self.ending["line"])
