"""A task's model solution and its starter, each one whole program, put together from parts/.

A part begins with `== name`, or with `== name: 5 8` if those tasks have a version of their own. A
line that ends in `@7` is for that task alone. A program is `main` and every part that it leads to.
A starter is the same, without the bodies of the functions that are left to write.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from string import Template
from textwrap import indent, wrap
from typing import Any

from wordgrid.learn.practice.claims import TRIE_UNCHANGED
from wordgrid.learn.practice.statement import limits
from wordgrid.learn.practice.tasks import Task

LANGUAGES = ("python", "go", "java")

_FOLDER = Path(__file__).with_name("parts")
_NOT_CODE = re.compile(r'""".*?"""|"(?:[^"\\\n]|\\.)*"|\'.\'|/\*.*?\*/|(?:#|//)[^\n]*', re.DOTALL)
# Its comment and its first line and, in Python, its docstring.
_HEAD = re.compile(r'(?:/.*\n)*.*\n(?: +""".*"""\n)?')


def solution(task: Task, language: str) -> str:
    return _program(task, language, _parts(task, language))


def starter(task: Task, language: str) -> str:
    parts, grammar = _parts(task, language), _grammar()[language]
    body = Template(grammar["stub"]).substitute(nothing=grammar["nothing"][task.returns])
    for name in task.functions:
        name = _spelled(name, language)
        parts[name] = _HEAD.findall(parts[name])[0] + body
    return _program(task, language, parts)


def lines_for(task: Task, file: str) -> str:
    """A file of parts, without the lines that are for other tasks."""
    text = (_FOLDER / file).read_text(encoding="utf-8")
    tagged = re.compile(r"^(.*) @([\w ]+)\n", re.MULTILINE)
    return tagged.sub(lambda line: f"{line[1]}\n" * (task.name in line[2].split()), text)


@cache
def _grammar() -> dict[str, Any]:
    return tomllib.loads((_FOLDER / "languages.toml").read_text(encoding="utf-8"))


def _spelled(name: str, language: str) -> str:
    return name if language == "python" else re.sub("_(.)", lambda at: at[1].upper(), name)


def _parts(task: Task, language: str) -> dict[str, str]:
    """By name, in the order in which they are printed."""
    text = "\n".join(lines_for(task, f"{language}-{kind}.txt") for kind in ("solutions", "frame"))
    # Task B has two functions, and one of them calls task 1's.
    text = text.replace(
        "$function", _spelled(task.functions[0], language) if len(task.functions) == 1 else "exist"
    )
    parts = {}
    for part in re.split("^== ", text, flags=re.MULTILINE)[1:]:
        heading, code = part.strip().split("\n", 1)
        name, _, tasks = heading.partition(": ")
        if not tasks or task.name in tasks.split():
            parts[name] = code
    parts["main"] = re.sub(
        r"([ \t]+)\$body",
        lambda at: indent("\n".join(filter(None, _statements(task, language))), at[1]),
        parts["main"],
    )
    return parts


def _statements(task: Task, language: str) -> Iterator[str]:
    grammar, names = _grammar()[language], [field.name for field in task.fields]
    for name in names:
        yield grammar["fields"].get(f"{name}: {task.name}") or grammar["fields"][name]
    if TRIE_UNCHANGED in task.claims:
        names[names.index("words")] = "trie"
    call = f"{_spelled(task.functions[0], language)}({', '.join(names)})"
    board = "boards" if "boards" in names else "board"
    checks = [
        [Template(line).substitute(claim=claim.name, board=board) for line in lines]
        for claim in task.claims
        for lines in [grammar["claims"][claim.name]]
    ]
    yield from (before for before, _ in checks)
    yield Template(grammar["results"][task.returns]).substitute(call=call)
    yield from (after for _, after in checks)


def _program(task: Task, language: str, parts: dict[str, str]) -> str:
    grammar, bare = _grammar()[language], {n: _NOT_CODE.sub("", code) for n, code in parts.items()}
    needed = ["main"]
    for name in needed:
        needed += parts.keys() & set(re.findall(r"\w+", bare[name])) - set(needed)
    code = "\n".join(bare[name] for name in needed)
    imports = [
        line
        for sign, line in grammar["imports"].items()
        if re.search(rf"\b{re.escape(sign)}", code)
    ]
    return Template(grammar["program"]).substitute(
        comment="\n".join(f"{grammar['comment']} {line}".rstrip() for line in _heading(task)),
        imports="\n".join(imports),
        parts=indent(
            grammar["gap"].join(parts[n] for n in parts if n in needed), grammar["indent"]
        ),
    )


def _heading(task: Task) -> list[str]:
    said = task.sentences
    notes = [
        f"Task {task.name}: {said.title}",
        said.problem,
        f"Output: {said.output}",
        limits(task),
    ]
    # Before Java 18, javac may read its source as ASCII.
    text = "\n\n".join("\n".join(wrap(note, 90)) for note in notes)
    return text.replace("≤", "<=").replace("×", "x").split("\n")
