"""Running a learner's code under Python's debugging hook, and noting what each line changes."""

import sys
import traceback
from collections import deque
from contextlib import redirect_stderr, redirect_stdout, suppress
from dis import opname
from io import StringIO
from types import FrameType
from typing import Any, NoReturn

from wordgrid.learn import pasted
from wordgrid.learn.allowance import STEP, Allowance, TookTooLong, compiled_with_steps
from wordgrid.learn.apart import Note
from wordgrid.learn.practice import leetcode_python
from wordgrid.learn.watch.board import Board, Touches
from wordgrid.learn.watch.events import Ending, Event, EventKind, Job
from wordgrid.learn.watch.variables import Holders, fields_of, is_data, shown

_MOST_PRINTED = 300
_TOO_LARGE_FOR_A_CELL = 1 << 30
_LAST_LINES = 10_000  # from which the loop of an endless run is told
_LONGEST_ERROR = 300


class Printed(StringIO):
    """Standard output for the learner's code. It keeps only the start of what a step prints."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)

    def take(self) -> str:
        text = self.getvalue()
        self.seek(self.truncate(0))
        return text


class Log:
    """Writes each event, with whatever has changed since the one before."""

    def __init__(self, job: Job, note: Note) -> None:
        rows = job["rows"]
        self.note = note
        self.count = 0
        self.touches = Touches()
        self.printed = Printed()
        self.board = Board(rows, self.touches)
        self.holders = Holders(len(rows), len(rows[0]), job["words"])
        self.holders.changed_marks({"": self.board})
        self.own_globals: list[str] = []
        self._last_shown: dict[int, dict[str, str]] = {}

    def write(
        self,
        frame: FrameType,
        call: int,
        kind: EventKind,
        line: int,
        value: str = "",
        *,
        always: bool = True,
    ) -> None:
        self.touches.noting = False
        facts = {name: each for name, each in self._facts(frame, call).items() if each}
        if facts or always:
            event: Event = {"kind": kind, "line": line, "call": call}
            if kind in ("call", "resume"):
                event |= _arguments(frame)
            elif value:
                event["value"] = value
            self.note(event | facts)
            self.count += 1
        self.touches.noting = True

    def _facts(self, frame: FrameType, call: int) -> dict[str, Any]:
        variables = self._variables(frame)
        last = self._last_shown.setdefault(call, {})
        # Of an enclosing function's variables, only those that a search fills are shown here.
        hidden = {
            name
            for name in frame.f_code.co_freevars
            if type(variables.get(name)) not in (set, list)
        }
        own = variables.keys() - {"self", *hidden}
        texts = {name: shown(value) for name, value in variables.items() if name in own}
        changed = {name: text for name, text in texts.items() if last.get(name) != text}
        last |= changed
        reads, looks = self.touches.reads, self.touches.looks
        self.touches.reads, self.touches.looks = [], []
        return {
            "reads": reads,
            "looks": looks,
            "marks": self.holders.changed_marks(variables | {"": self.board}),
            "words": self.holders.changed_words(variables),
            "variables": changed,
            "printed": self.printed.take(),
        }

    def _variables(self, frame: FrameType) -> dict[str, Any]:
        named = {name: frame.f_globals.get(name) for name in self.own_globals} | frame.f_locals
        fields = {f"self.{name}": each for name, each in fields_of(named.get("self")).items()}
        return {name: value for name, value in (named | fields).items() if is_data(value)}


def _arguments(frame: FrameType) -> Any:
    code = frame.f_code
    names = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
    given = {name: frame.f_locals.get(name) for name in names}
    return {
        "function": code.co_name,
        "arguments": ", ".join(f"{name}={shown(value, 0)}" for name, value in given.items()),
        "numbers": [number for value in given.values() for number in _numbers(value)],
    }


def _numbers(value: object) -> list[int]:
    """The whole numbers in an argument that could name a cell."""
    if type(value) is complex:
        value = int(value.real), int(value.imag)
    match value:
        case [int(row), int(column)]:
            return [row, column]
        case int(number) if type(number) is int and abs(number) < _TOO_LARGE_FOR_A_CELL:
            return [number]
    return []


class Spy:
    """Runs the code under the debugging hook, and decides what is an event.

    Once the log is full, the code runs on unrecorded, so that its answer can still be judged.
    """

    def __init__(self, job: Job, log: Log) -> None:
        self.job = job
        self.log = log
        rows = job["rows"]
        # Each cell may take a few calls, and so may each letter of a word that is being inserted.
        self.deepest = 100 + 3 * (len(rows) * len(rows[0]) + max(map(len, job["words"])))
        self.recording = False
        self.unwinding = False
        self.calls = 0
        self.lines = 0
        """How many lines have run."""
        self.line = 0
        """The number of the line that is under way."""
        self.stack: list[int] = []
        self.unwritten: tuple[FrameType, bool] | None = None
        """The frame whose `line` is under way, and whether it is at the start of that line."""
        self.latest: deque[tuple[int, int]] = deque(maxlen=_LAST_LINES)
        """The depth and the number of each of the last lines of an endless run."""
        self.raised: tuple[object, int] = None, 0
        """The latest exception, and the event at which it began."""
        self.allowance = Allowance()
        self.has_ended = False

    def run(self) -> None:
        sys.settrace(self._on_call)
        with suppress(TookTooLong):
            try:
                ending = self._search()
            except pasted.NotThere as error:
                ending = {"kind": "unusable", "text": str(error)}
            except BaseException as error:
                ending = self._exception(error)
            self._end(ending)

    def _search(self) -> Ending:
        job, log = self.job, self.log
        code = compiled_with_steps(job["source"], job["file"])
        names = pasted.load(code, **{STEP: self.allowance.step})
        if job["before"]:
            leetcode_python.answer("1" if job["one_word"] else "6", names, job["before"])
            self.lines = 0
        method = pasted.search_method(names, job["one_word"])
        log.own_globals = _own_globals(names)
        log.printed.take()
        self.recording = True
        answer = method(log.board, job["words"][0] if job["one_word"] else list(job["words"]))
        plain = pasted.as_truth(answer) if job["one_word"] else pasted.as_words(answer)
        log.touches.noting = False
        reshaped = list(map(len, log.board)) != list(map(len, job["rows"]))
        return {
            "kind": "returned",
            "answer": plain,
            "text": shown(answer),
            "changed": [] if reshaped else log.holders.overwritten(log.board) or [],
            "reshaped": reshaped,
        }

    def _exception(self, error: BaseException) -> Ending:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == self.job["file"]]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        ending: Ending = {"kind": "raised", "line": line or 1, "text": _worded(error)}
        if self.raised[0] is error:
            ending["event"] = self.raised[1]
        return ending

    def _end(self, ending: Ending) -> NoReturn:
        """Only the first ending counts. The code cannot go on, whatever it catches."""
        sys.settrace(None)
        if not self.has_ended:
            cut = self.log.count >= self.job["max_steps"]
            self.log.note({"line": self.line or 1, "cut": cut, **ending})
        self.has_ended = True
        self.allowance.renew(steps=0)
        raise TookTooLong

    def _is_a_call(self, frame: FrameType) -> bool:
        """Whether this is one of the code's functions. A comprehension or a lambda is not."""
        return frame.f_code.co_filename == self.job["file"] and frame.f_code.co_name[0] != "<"

    def _on_call(self, frame: FrameType, event: str, _: object) -> Any:
        if not self._is_a_call(frame):
            return self._count_line if frame.f_code.co_filename == self.job["file"] else None
        self._finish_line(always=False)
        if len(self.stack) >= self.deepest:
            self._end({"kind": "too deep", "text": frame.f_code.co_name})
        self.stack.append(self.calls)
        if self.recording:
            self.calls += 1
        self._write(frame, "resume" if frame.f_trace else "call", self.line or frame.f_lineno)
        return self._on_line

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self._count_line()
            if self.recording:
                self._finish_line(always=True)
                self.unwritten = frame, True
                self.log.note(frame.f_lineno)  # in case it never ends
            self.line = frame.f_lineno
            self.unwinding = False
        elif event == "exception" and argument[0] is not StopIteration:
            self.unwinding = True
            kind, error, _ = argument
            is_new = self.raised[0] is not error
            if self.recording and is_new and kind is not GeneratorExit:
                self.raised = error, self.log.count
                self._write(frame, "raise", frame.f_lineno, _worded(error))
        elif event == "return":
            if self.recording:
                self._write_return(frame, argument)
            self.stack.pop()
        return self._on_line

    def _write_return(self, frame: FrameType, value: object) -> None:
        operation = opname[frame.f_code.co_code[frame.f_lasti]]
        kind: EventKind = "return" if operation.startswith("RETURN") else "yield"
        self.log.touches.noting = False
        self._write(frame, "unwind" if self.unwinding else kind, frame.f_lineno, shown(value))
        caller = frame.f_back
        while caller and not self._is_a_call(caller):
            caller = caller.f_back
        if caller:
            self.unwritten = caller, False
            self.line = caller.f_lineno

    def _count_line(self, *_: object) -> Any:
        self.lines += 1
        if self.lines > self.job["most_lines"] - _LAST_LINES:
            self.latest.append((len(self.stack), self.line))
        if self.lines > self.job["most_lines"]:
            depths, lines = zip(*self.latest, strict=True)
            loop = sorted(set(lines)) if max(depths) - min(depths) <= 1 else []
            self._end({"kind": "endless", "loop": loop, "line": min(self.latest)[1]})
        return self._count_line

    def _finish_line(self, always: bool) -> None:
        """A part of a line, before or after a call, is a step only if it did something."""
        if self.unwritten:
            frame, from_its_start = self.unwritten
            self._write(frame, "line", self.line, always=always and from_its_start)

    def _write(
        self, frame: FrameType, kind: EventKind, line: int, value: str = "", *, always: bool = True
    ) -> None:
        self.unwritten = None
        if self.recording:
            self.log.write(frame, self.stack[-1], kind, line, value, always=always)
            self.recording = self.log.count < self.job["max_steps"]
            self.log.touches.noting = self.recording


def _own_globals(names: dict[str, Any]) -> list[str]:
    """The names that the code has defined itself, and not been given by the prelude."""
    usual = pasted.prelude()
    own = (name for name, value in names.items() if name not in usual or usual[name] is not value)
    return sorted(name for name in own if not name.startswith("__"))


def _worded(error: BaseException) -> str:
    return traceback.format_exception_only(error)[-1].strip()[:_LONGEST_ERROR]


def trace(note: Note, job: Job) -> None:
    log = Log(job, note)
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(pasted.RECURSION_LIMIT)
    try:
        with redirect_stdout(log.printed), redirect_stderr(log.printed):
            Spy(job, log).run()
    finally:
        sys.setrecursionlimit(limit)
