"""What each step of a learner's run says."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from wordgrid.learn.watch.events import Event
from wordgrid.learn.watch.replay import Replay, Step
from wordgrid.model.board import Cell, cells_text
from wordgrid.system.errors import listing, plural

_MOST_NAMED = 4
_LONGEST_QUOTE = 70


class _Test(NamedTuple):
    """The condition of an if or a while."""

    text: str
    lines: range
    body: range


def tell(replay: Replay, source: str) -> None:
    """Give each step its kind, its sentences and the cell that it is about."""
    lines = source.split("\n")
    tests = _tests_by_line(source)
    events = replay.meanings.events
    for at, (step, event) in enumerate(zip(replay.steps, events, strict=True)):
        before = replay.steps[at - 1].marked if at else []
        added = [cell for cell in step.marked if cell not in before]
        removed = [cell for cell in before if cell not in step.marked]
        following = events[at + 1] if at + 1 < len(events) else None
        said = [
            *_of_the_call(replay, step, event),
            *_of_the_board(replay, step, added, removed),
            *_of_the_line(step, event, following, tests.get(step.line)),
        ]
        said = said or [("line", f"Run {_quoted(lines[step.line - 1])}.")]
        step.kind, step.text = said[0]
        others = [text for _, text in said[1:]]
        if step.path and step.kind in ("mark", "found", "call"):
            others.append(f"The path spells “{replay.spelled(step.path)}”.")
        step.why = " ".join(others)
        only_read = step.reads if len(step.reads) == 1 else []
        about = added or removed or only_read
        if about and step.kind != "call":
            step.cell = about[-1]
        else:
            step.cell = replay.calls[event["call"]].cell


def _of_the_call(replay: Replay, step: Step, event: Event) -> Iterator[tuple[str, str]]:
    call = replay.calls[event["call"]]
    kind = event["kind"]
    value = event.get("value")
    if kind == "raise":
        yield "error", f"This line raises {value}."
    if step.words:
        quoted = [f"“{word}”" for word in step.words]
        yield "found", f"Report {listing(quoted, _MOST_NAMED)}."
    if kind in ("call", "resume"):
        yield "call", f"{kind.capitalize()} {call.function}({call.arguments})."
        if call.cell and min(call.cell) >= 0 and replay.meanings.wrapped(call.cell):
            yield "call", f"That is {replay.named(call.cell)}."
        elif call.cell:
            yield "call", f"{cells_text([call.cell])} is off the board."
    elif kind in ("return", "yield"):
        what = "" if value == "None" else f" {value}"
        yield "return", f"{call.function} {kind}s{what}."
    elif kind == "unwind":
        yield "return", f"{call.function} is left unfinished."


def _of_the_board(
    replay: Replay, step: Step, added: list[Cell], removed: list[Cell]
) -> Iterator[tuple[str, str]]:
    for kind, cells in ("mark", added), ("unmark", removed), ("read", step.reads):
        if len(cells) > _MOST_NAMED:
            yield kind, f"{kind.capitalize()} {plural(len(cells), 'cell')}."
        elif cells:
            yield kind, f"{kind.capitalize()} {listing(list(map(replay.named, cells)))}."


def _of_the_line(
    step: Step, event: Event, following: Event | None, test: _Test | None
) -> Iterator[tuple[str, str]]:
    if "printed" in event:
        yield "print", f"Print “{event['printed'].strip()}”."
    # Where the run goes next shows how a test came out.
    if test and following and event["kind"] == "line":
        has_left_the_test = following["line"] not in test.lines
        if following["call"] == event["call"] and has_left_the_test:
            outcome = "true" if following["line"] in test.body else "false"
            yield "test", f"{test.text} is {outcome}."
    if step.variables and event["kind"] not in ("call", "resume"):
        changes = [f"{name} = {text}" for name, text in step.variables.items()]
        yield "line", f"Now {listing(changes, _MOST_NAMED)}."


def _tests_by_line(source: str) -> dict[int, _Test]:
    """The conditions in the code, except those that share a line with their body."""
    tests: dict[int, _Test] = {}
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.If | ast.While):
                lines = range(node.lineno, (node.test.end_lineno or 0) + 1)
                body = range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1)
                if body.start not in lines:
                    text = _quoted(ast.get_source_segment(source, node.test) or "")
                    tests |= dict.fromkeys(lines, _Test(text, lines, body))
    return tests


def _quoted(code: str) -> str:
    code = " ".join(code.split())
    if len(code) > _LONGEST_QUOTE:
        code = code[:_LONGEST_QUOTE] + "…"
    return f"“{code}”"
