"""Programs that read a task's input and print its output, with one function left to write."""

import re
import tomllib
from pathlib import Path
from string import Template
from textwrap import indent, wrap

from wordgrid.learn.practice.statement import limits
from wordgrid.learn.practice.tasks import Task

LANGUAGES = ("python", "go", "java")


def starter(task: Task, language: str) -> str:
    parts = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))[language]
    function = task.function
    if language != "python":
        function = re.sub("_(.)", lambda match: match[1].upper(), function)
    names = [field.name for field in task.fields]
    fields, result = [parts["fields"][name] for name in names], parts["results"][task.returns]
    said = task.sentences
    notes = [
        f"Task {task.name}: {said.title}",
        said.problem,
        f"Output: {said.output}",
        limits(task),
    ]
    comment = "\n\n".join("\n".join(wrap(note, 90)) for note in notes)
    # Before Java 18, javac may read its source as ASCII.
    comment = comment.replace("≤", "<=").replace("×", "x")
    call = f"{function}({', '.join(names)})"
    return Template(parts["program"]).substitute(
        comment="\n".join(f"{parts['comment']} {line}".rstrip() for line in comment.split("\n")),
        function=function,
        parameters=", ".join(field["parameter"] for field in fields),
        type=result["type"],
        nothing=result["nothing"],
        body=indent(
            "\n".join(
                [*(field["read"] for field in fields), result["print"].replace("CALL", call)]
            ),
            parts["indent"],
        ),
    )
