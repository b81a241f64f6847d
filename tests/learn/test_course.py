"""practice init and practice watch."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest


def test_init_writes_the_starters_in_order_and_overwrites_nothing(wordgrid):
    Path("course").mkdir()
    Path("course/02_task_2.py").write_text("mine")
    status, _, err = wordgrid("practice", "init", "course")
    names = sorted(file.name for file in Path("course").iterdir())
    assert (status, len(names), names[3], names[-1]) == (0, 19, "04_task_10.py", "19_task_B.py")
    assert (Path("course/02_task_2.py").read_text(), "Wrote 18" in err) == ("mine", True)


@pytest.mark.parametrize(
    ("languages", "record", "cause"),
    [
        ([], None, "practice init"),
        (["go", "java"], None, "Choose with --lang"),
        (["go"], "[1]", "no record of progress"),
        (["go"], '{"wordgrid practice": 2, "passed": [], "hints": {}}', "later version"),
    ],
)
def test_watch_refuses_a_folder_that_it_cannot_use(wordgrid, languages, record, cause):
    for language in languages:
        wordgrid("practice", "init", ".", "--lang", language)
    if record:
        Path("progress.json").write_text(record)
    status, _, err = wordgrid("practice", "watch")
    assert (status, cause in err) == (2, True)


def test_hints_come_one_at_a_time(wordgrid):
    first, last = (wordgrid("practice", "hint", 1, number) for number in (1, 3))
    assert (first.out[:12], "hint 1 2" in first.err, last.err) == ("Hint 1 of 3:", True, "")
    assert wordgrid("practice", "hint", 1, 4).status == 2


@contextmanager
def watching():
    """A function that types a key, if it is given one, and reads up to the next prompt."""
    command = [sys.executable, "-m", "wordgrid", "practice", "watch"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:

        def screen(key=None):
            if key:
                print(key, file=process.stdin, flush=True)
            lines = []
            while not (line := process.stdout.readline()).startswith("Type a letter"):
                assert line, lines
                lines.append(line)
            return "".join(lines)

        try:
            yield screen
        finally:
            print("q", file=process.stdin, flush=True)
    assert process.returncode == 0


def test_a_course_from_its_first_starter_to_its_next_task(wordgrid):
    wordgrid("practice", "init", ".")
    right = wordgrid("practice", "solution", 1).out
    with watching() as screen:
        assert all(map(screen().__contains__, ["no solution yet", "0 of 19", "Next is task 1"]))
        hints = screen("h")
        assert ("Hint 1 of 3" in hints, "Hint 2" in hints) == (True, False)
        Path("01_task_1.py").write_text(right.replace("done + 1):", "done):"))
        assert "is at fault" in screen()
        assert "r2, c2, done + 1):" in screen("e")
        Path("01_task_1.py").write_text(right)
        assert all(map(screen().__contains__, ["passed all", "1 of 19", "Next is task 2"]))
    assert json.loads(Path("progress.json").read_text())["passed"] == ["01_task_1.py"]
    with watching() as screen:
        assert "Task 2: there is no solution yet" in screen()
