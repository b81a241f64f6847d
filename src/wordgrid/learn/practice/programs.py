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

from wordgrid.learn.pasted import is_unwritten
from wordgrid.learn.practice.statement import limits
from wordgrid.learn.practice.tasks import Task

LANGUAGES = ("python", "go", "java")

_FOLDER = Path(__file__).with_name("parts")
_NOT_CODE = re.compile(r'""".*?"""|"(?:[^"\\\n]|\\.)*"|\'.\'|/\*.*?\*/|(?:#|//)[^\n]*', re.DOTALL)
# The head of a function: its comment, its first line and, in Python, its docstring.
_HEAD = re.compile(r'(?:/.*\n)*.*\n(?: +""".*"""\n)?')


def solution(task: Task, language: str) -> str:
    return _program(task, language, _parts(task, language))


def starter(task: Task, language: str) -> str:
    return _program(task, language, _parts(task, language) | _stubs(task, language))


def _stubs(task: Task, language: str) -> dict[str, str]:
    """The functions that are left to write, by name."""
    parts, grammar = _parts(task, language), _grammar()[language]
    stubs = {}
    for function in task.functions:
        name = _spelled(function, language)
        nothing = grammar["nothing"].get(function, grammar["nothing"][task.returns])
        body = Template(grammar["stub"]).substitute(nothing=nothing)
        stubs[name] = _HEAD.findall(parts[name])[0] + body
    return stubs


def suffix_of(language: str) -> str:
    return str(_grammar()[language]["suffix"])


def unwritten_in(task: Task, source: str, suffix: str) -> list[str]:
    """The task's functions that are still as its starter, or LeetCode, leaves them."""
    language = next((each for each in LANGUAGES if suffix_of(each) == suffix.lower()), None)
    if language is None:
        return []
    packed = "".join(source.split())
    stubs = _stubs(task, language)
    empty = [name for name, stub in stubs.items() if "".join(stub.split()) in packed]
    if language == "python":
        names = dict.fromkeys([*stubs, "findWords"])
        return [name for name in names if name in empty or is_unwritten([name], source)]
    return empty


def lines_for(task: Task, file: str) -> str:
    """A file of parts, without the lines that are for other tasks."""
    text = (_FOLDER / file).read_text(encoding="utf-8")
    tagged = re.compile(r"^(.*) @([\w ]+)\n", re.MULTILINE)

    def kept(line: re.Match[str]) -> str:
        code, tasks = line.groups()
        return f"{code}\n" if task.name in tasks.split() else ""

    return tagged.sub(kept, text)


@cache
def _grammar() -> dict[str, Any]:
    return tomllib.loads((_FOLDER / "languages.toml").read_text(encoding="utf-8"))


def _spelled(name: str, language: str) -> str:
    """A function's name as the language writes it: in snake case or in camel case."""
    if language == "python":
        return name
    return re.sub("_(.)", lambda match: match[1].upper(), name)


def _parts(task: Task, language: str) -> dict[str, str]:
    """The task's parts by name, in the order in which they are printed."""
    text = "\n".join(lines_for(task, f"{language}-{kind}.txt") for kind in ("solutions", "frame"))
    # Of the tasks that have two functions, B calls task 1's.
    function = _spelled(task.functions[0], language) if len(task.functions) == 1 else "exist"
    text = text.replace("$function", function)
    parts = {}
    for part in re.split("^== ", text, flags=re.MULTILINE)[1:]:
        heading, code = part.strip().split("\n", 1)
        name, _, tasks = heading.partition(": ")
        if not tasks or task.name in tasks.split():
            parts[name] = code

    def body(match: re.Match[str]) -> str:
        return indent("\n".join(filter(None, _statements(task, language))), match[1])

    parts["main"] = re.sub(r"([ \t]+)\$body", body, parts["main"])
    return parts


def _statements(task: Task, language: str) -> Iterator[str]:
    """The body of `main`: read the fields, call the function, and report on each claim."""
    grammar = _grammar()[language]
    names = [field.name for field in task.fields]
    for name in names:
        yield grammar["fields"].get(f"{name}: {task.name}") or grammar["fields"][name]
    call = f"{_spelled(task.functions[0], language)}({', '.join(names)})"
    checks = [
        [Template(line).substitute(claim=claim.name) for line in grammar["claims"][claim.name]]
        for claim in task.claims
        if not claim.evidence  # which the solution itself prints
    ]
    yield from (before for before, _ in checks)
    yield Template(grammar["results"][task.returns]).substitute(call=call)
    yield from (after for _, after in checks)


def _program(task: Task, language: str, parts: dict[str, str]) -> str:
    grammar = _grammar()[language]
    bare = {name: _NOT_CODE.sub("", code) for name, code in parts.items()}
    needed = ["main"]
    for name in needed:  # which grows, until no part leads to a new one
        mentioned = parts.keys() & set(re.findall(r"\w+", bare[name]))
        needed += mentioned - set(needed)
    code = "\n".join(bare[name] for name in needed)
    imports = [
        line
        for sign, line in grammar["imports"].items()
        if re.search(rf"\b{re.escape(sign)}", code)
    ]
    printed = grammar["gap"].join(parts[name] for name in parts if name in needed)
    return Template(grammar["program"]).substitute(
        comment="\n".join(f"{grammar['comment']} {line}".rstrip() for line in _heading(task)),
        imports="\n".join(imports),
        parts=indent(printed, grammar["indent"]),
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
