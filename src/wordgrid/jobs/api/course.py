"""What the workbench shows of each task, before it has an engine."""

from typing import Any

from wordgrid.learn.practice.course import file_name
from wordgrid.learn.practice.programs import starter
from wordgrid.learn.practice.statement import limits
from wordgrid.learn.practice.tasks import COURSE
from wordgrid.learn.practice.verdict import criteria_before_a_run


def course() -> list[dict[str, Any]]:
    return [
        {
            "name": task.name,
            "file": file_name(task, "python"),
            "title": task.sentences.title,
            "problem": task.sentences.problem,
            "output": task.sentences.output,
            "limits": limits(task),
            "example": [task.sentences.example.rstrip(), task.run(task.sentences.example).rstrip()],
            "hints": task.sentences.hints,
            "criteria": criteria_before_a_run(task, has_threads=False),
            "starter": starter(task, "python"),
        }
        for task in COURSE
    ]
