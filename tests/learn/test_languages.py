"""The starters and the examples, built with the real toolchains."""

import subprocess
import sys
from pathlib import Path

import pytest

from wordgrid.learn.practice.cases import cases
from wordgrid.learn.practice.fields import write_case
from wordgrid.learn.practice.program import Program
from wordgrid.learn.practice.starters import LANGUAGES, starter
from wordgrid.learn.practice.tasks import TASKS

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def build(program, tmp_path):
    """From a source file to the command that runs it."""

    def built(source):
        if source.suffix == ".go":
            subprocess.run([program("go"), "build", "-o", tmp_path / "main", source], check=True)
            return [tmp_path / "main"]
        if source.suffix == ".java":
            subprocess.run([program("javac"), "-d", tmp_path, source], check=True)
            return [program("java"), "-cp", tmp_path, source.stem]
        return [sys.executable, source]

    return built


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_every_starter_builds_and_reads_its_input(build, tmp_path, task, language):
    source = tmp_path / {"python": "main.py", "go": "main.go", "java": "Main.java"}[language]
    source.write_text(starter(task, language), encoding="ascii")
    output, fault, detail = Program(build(source), timeout=60)(task.sentences.example)
    assert (fault, detail) == (None, "")
    assert output.strip() == {"bool": "false", "int": "0"}.get(task.returns, "")


@pytest.mark.parametrize("language", ["go", "java"])
@pytest.mark.parametrize("name", ["1", "6", "8", "B"])
def test_the_examples_pass_with_the_same_bytes_as_python(wordgrid, build, name, language):
    file = f"task{name.lower()}.go" if language == "go" else f"Task{name}.java"
    command, task = build(EXAMPLES / language / file), TASKS[name]
    assert wordgrid("practice", "judge", name, "--", *command).status == 0
    *_, (_, largest) = cases(task, seed=2026)
    text = write_case(task.fields, largest)
    assert Program(command, timeout=60)(text).output == task.run(text)
