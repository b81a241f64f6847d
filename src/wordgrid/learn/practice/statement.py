"""A task as `practice show` states it."""

from collections.abc import Iterator
from textwrap import fill, indent

from wordgrid.learn.practice.fields import QUERIES, SEED, WORD
from wordgrid.learn.practice.tasks import Task

_WIDTH = 78
_LABEL_WIDTH = 12


def statement(task: Task) -> str:
    said = task.sentences
    sections = {
        "Input": "\n".join(_wrapped(field.description) for field in task.fields),
        "Output": _wrapped(said.output),
        "Limits": _wrapped(limits(task)),
        "Criteria": "\n".join(_criteria(task)),
        "Hints": f"There are {len(said.hints)}. For the first: wordgrid practice hint {task.name}",
        "Example input": said.example.rstrip(),
        "Example output": task.run(said.example).rstrip(),
    }
    parts = [f"{heading}\n{indent(text, '  ')}" for heading, text in sections.items()]
    return "\n\n".join([f"Task {task.name}: {said.title}", _wrapped(said.problem), *parts]) + "\n"


def _criteria(task: Task) -> Iterator[str]:
    said = task.sentences
    kinds = {
        "judged": said.judged,
        "judged*": [claim.rule for claim in task.claims],
        "not judged": list(map(" ".join, said.unjudged)),
    }
    for kind, criteria in kinds.items():
        for text in criteria:
            label = kind.ljust(_LABEL_WIDTH)
            yield fill(text, _WIDTH, initial_indent=label, subsequent_indent=" " * _LABEL_WIDTH)
    if task.claims:
        yield "* From what the program reports, as the starter's main does."


def limits(task: Task) -> str:
    side, letters, words, boards = task.limits
    queries = words if QUERIES in task.fields else 0
    bounds = {"M, N": side, "W": words, "Q": queries, "B": boards}
    parts = [f"1 ≤ {name} ≤ {most:,}" for name, most in bounds.items() if most]
    if SEED in task.fields:
        parts.append("0 ≤ seed < 2^63")
    if letters:
        alphabet = "A to Z" if WORD in task.fields else "a to z"
        parts.append(f"words have 1 to {letters:,} letters, from {alphabet}")
    return "; ".join(parts) + "."


def _wrapped(text: str) -> str:
    return fill(text, _WIDTH, break_on_hyphens=False)
