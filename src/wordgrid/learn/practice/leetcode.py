"""Solutions and cases in LeetCode's form: a bare class or function, and JSON."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from wordgrid.learn.lesson import capitals_apart
from wordgrid.learn.pasted import misspelling_of, read_code
from wordgrid.learn.practice.cases import MARKED
from wordgrid.learn.practice.fields import Case
from wordgrid.learn.practice.programs import lines_for
from wordgrid.learn.practice.reference import exists
from wordgrid.learn.practice.tasks import Task
from wordgrid.system.errors import Failure, InputError
from wordgrid.system.files import blaming

PROBLEMS = {"1": 79, "4": 208, "6": 212}
_ENTRIES = {"1": "exist", "4": "Trie", "6": "findWords"}
# Problem 79 has both capitals and small letters, which do not match each other.
MIXED_CASE = "capitals beside small letters"
_MIXED_CASES = [
    (("aA",), "aAA"),
    (("aA",), "Aa"),
    (("a",), "A"),
    (("aB", "Ab"), "ab"),
    (("Aa",), "Aaa"),
]

# LeetCode imports these for a solution, and Go refuses an import that is not used.
_GO_PACKAGES = (
    "bytes cmp container/heap container/list fmt maps math math/bits slices sort strconv "
    "strings unicode"
)
_JAVA_PAIR = "\nrecord Pair<K, V>(K getKey, V getValue) {}\n"
_JAVA_IMPORTS = "import java.util.*; import java.util.function.*; import java.util.stream.*; "


class DoesNotCompile(Failure):
    """The cause is what the compiler said."""


@contextmanager
def command_for(task: Task, file: Path) -> Iterator[list[str]]:
    """A command that gives the task's input to the solution in `file`, and prints its answer."""
    if task.name not in PROBLEMS:
        raise InputError(f"only tasks {', '.join(PROBLEMS)} have a form on LeetCode")
    builders = {".py": _python, ".go": _go, ".java": _java}
    with blaming(file):
        if file.suffix.lower() not in builders:
            raise InputError("the name must end in .py, .go or .java, to say what it holds")
        source = read_code(file)
        require_its_entry(task, source)
    with TemporaryDirectory() as folder:
        yield builders[file.suffix.lower()](task, file, source, Path(folder))


def require_its_entry(task: Task, source: str) -> None:
    entry = _ENTRIES[task.name]
    if misspelt := misspelling_of([entry, *task.functions], source):
        raise InputError(f"task {task.name} needs {entry}, which is spelled {misspelt} here")
    if entry not in source:
        raise InputError(f"task {task.name} needs {entry}, which is not in this file")


def is_a_bare_solution(task: Task, source: str) -> bool:
    """Whether it is in LeetCode's form, and not a whole program that reads its own input."""
    reads = re.search(r"(?i)stdin|System\.in|\binput\(|open\(0|fmt\.F?Scan", source)
    if task.name not in PROBLEMS or reads:
        return False
    # A solution to another problem counts, so that it is told what this one needs.
    has_an_entry = any(entry in source for entry in _ENTRIES.values())
    return has_an_entry or misspelling_of([_ENTRIES[task.name]], source) is not None


@contextmanager
def command_to_run(file: Path, finding_races: bool = False) -> Iterator[list[str]]:
    """A command that runs a whole program, which is first compiled if it must be."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        code = read_code(file)
        if file.suffix.lower() == ".go":
            (folder / "program.go").write_text(code, "utf-8")
            race = ["-race"] if finding_races else []
            _compile(folder, "go", "build", *race, "-o", "program.exe", "program.go")
            yield [str(folder / "program.exe")]
        elif file.suffix.lower() == ".java":
            classes = re.findall(r"(?m)^(?:\w+ )*class (\w+)", code.partition("void main(")[0])
            main = classes[-1] if classes else file.stem
            (folder / f"{main}.java").write_text(code, "utf-8")
            _compile(folder, "javac", "-encoding", "UTF-8", f"{main}.java")
            yield ["java", "-cp", name, main]
        elif file.read_bytes().endswith(code.encode()):
            yield [sys.executable, str(file.resolve())]
        else:  # it is UTF-16, which Python does not run
            (folder / file.name).write_text(code, "utf-8")
            yield [sys.executable, str(folder / file.name)]


def has_a_race_detector() -> bool:
    """Go's needs a C compiler, and is not made for every machine."""
    with TemporaryDirectory() as name:
        Path(name, "empty.go").write_text("package main\nfunc main() {}\n")
        try:
            _compile(Path(name), "go", "run", "-race", "empty.go")
        except DoesNotCompile:
            return False
    return True


def _python(task: Task, file: Path, source: str, folder: Path) -> list[str]:
    return [
        sys.executable,
        "-P",
        "-m",
        "wordgrid.learn.practice.leetcode_python",
        task.name,
        str(file),
    ]


def _go(task: Task, file: Path, source: str, folder: Path) -> list[str]:
    code = re.sub(r"(?m)^package \w+", "", source).replace("func main(", "func ownMain(")
    bare = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", code)
    imports = ""
    for package in _GO_PACKAGES.split():
        is_used = re.search(rf"(?<![\w.]){Path(package).name}\.[A-Z]", bare)
        is_imported = f'"{package}"' in bare
        if is_used and not is_imported:
            imports += f'import "{package}"\n'
    (folder / "solution.go").write_text(
        f"package main\n{imports}//line {file.name}:1\n{code}", "utf-8"
    )
    (folder / "judge.go").write_text(lines_for(task, "leetcode.go.txt"), "utf-8")
    _compile(folder, "go", "build", "-o", "solution.exe", "solution.go", "judge.go")
    return [str(folder / "solution.exe")]


def _java(task: Task, file: Path, source: str, folder: Path) -> list[str]:
    name = f"{file.stem}.java" if file.stem.isalnum() else "Solution.java"
    # A public class would need a file of its own name. No line is added, so errors keep theirs.
    code = re.sub(r"(?m)^package [\w.]+;|^public (?=(?:final )?class )", "", source)
    if "Pair<" in code and not re.search(r"(?:class|record) Pair\b", code):
        code += _JAVA_PAIR
    (folder / name).write_text(_JAVA_IMPORTS + code, "utf-8")
    (folder / "WordgridJudge.java").write_text(lines_for(task, "leetcode.java.txt"), "utf-8")
    _compile(folder, "javac", "-encoding", "UTF-8", name, "WordgridJudge.java")
    return ["java", "-cp", str(folder), "WordgridJudge"]


def _compile(folder: Path, compiler: str, *arguments: str) -> None:
    if not shutil.which(compiler):
        raise InputError(f"this needs {compiler}, which is not installed or is not on the path")
    # Go would otherwise download a module that the solution imports, or a newer Go.
    offline = os.environ | {"GOPROXY": "off", "GOTOOLCHAIN": "local", "GORACE": "atexit_sleep_ms=0"}
    done = subprocess.run([compiler, *arguments], cwd=folder, capture_output=True, env=offline)
    if done.returncode:
        raise DoesNotCompile(done.stderr.decode(errors="replace").replace(_JAVA_IMPORTS, ""))


def as_leetcode_sets_it(
    task: Task, named: list[tuple[str, Case]]
) -> tuple[Task, list[tuple[str, Case]]]:
    """Fit a task and its cases to LeetCode.

    There, Word Search I has capitals and small letters, and the words of Word Search II all differ.
    """
    if task.name == "1":
        mixed = [(MIXED_CASE, case) for case in _MIXED_CASES]
        small = [(MIXED_CASE, _in_small_letters(*case)) for name, case in named if name == MARKED]
        return replace(task, answer=_exists), [*named[:1], *mixed, *named[1:], *small]
    if task.name == "6":
        return task, [
            (name, (board, tuple(dict.fromkeys(words)))) for name, (board, words) in named
        ]
    return task, named


def _in_small_letters(board: Sequence[str], word: str) -> Case:
    return tuple(map(str.lower, board)), word.lower()


def _exists(board: Sequence[str], word: str) -> list[str]:
    return exists(list(map(capitals_apart, board)), capitals_apart(word))


def case_lines(task: Task, case: Case) -> list[str]:
    """A case as the lines that are pasted into LeetCode's box for test cases."""
    if task.name == "4":
        words, queries = case
        calls = [("insert", word) for word in words] + list(queries)
        methods = ["Trie", *(name for name, _ in calls)]
        arguments = [[], *([text] for _, text in calls)]
        return [_json(methods), _json(arguments)]
    rows, asked = case
    return [_json(list(map(list, rows))), _json(asked)]


def is_a_case(text: str) -> bool:
    return re.fullmatch(r'(?:\[\["[a-zA-Z]"|\["Trie").*\]\n["[].*\n', text) is not None


def answer_lines(task: Task, case: Case, lines: list[str]) -> list[str]:
    if task.name == "4":
        nulls = ["null"] * (1 + len(case[0]))  # from making the trie, and from each insert
        return [f"[{','.join(nulls + lines)}]"]
    return [_json(lines)] if task.name == "6" else lines


def _json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
