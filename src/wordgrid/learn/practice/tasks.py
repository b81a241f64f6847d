"""The tasks: one row each. Their sentences are in tasks.toml."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from wordgrid.errors import InputError, quote
from wordgrid.learn.practice import checks
from wordgrid.learn.practice import reference as ref
from wordgrid.learn.practice.fields import (
    BOARD,
    BOARDS,
    COUNT,
    QUERIES,
    REUSE,
    SEED,
    STRAIGHT,
    WORD,
    WORDS,
    Case,
    Field,
    read_case,
)


class Limits(NamedTuple):
    side: int = 0
    letters: int = 0
    words: int = 0
    boards: int = 0


class Sentences(NamedTuple):
    title: str
    problem: str
    output: str
    hint: str
    example: str


@dataclass(frozen=True)
class Task:
    name: str
    fields: tuple[Field, ...]
    limits: Limits
    answer: Callable[..., list[str]]
    function: str
    """The name of the function that a starter leaves to be written."""
    returns: Literal["bool", "int", "text", "lines"]
    rules: str = "orthogonal"
    """How the generated cases plant their words."""
    accepts: Callable[[Case, list[str], list[str]], bool] = checks.same_lines

    @property
    def sentences(self) -> Sentences:
        return Sentences(**_sentences()[self.name])

    def run(self, text: str) -> str:
        """The reference solution, from the text of the input to the text of the output."""
        return "".join(f"{line}\n" for line in self.answer(*read_case(self.fields, text)))


ONE, MANY, BATCH = (BOARD, WORD), (BOARD, WORDS), (WORDS, BOARDS)

# fmt: off
TASKS = {task.name: task for task in (
    Task("1", ONE, Limits(200, 1000), ref.exists, "exist", "bool"),
    Task("2", ONE, Limits(200, 1000), ref.exists, "exist", "bool"),
    Task("3", ONE, Limits(50, 20), ref.starts, "count_starts", "int"),
    Task("4", (WORDS, QUERIES), Limits(0, 20, 10_000), ref.queries, "answer_queries", "lines"),
    Task("5", ONE, Limits(50, 50), partial(ref.exists, rules="squaredle"), "exist_boggle", "bool",
         "boggle"),
    Task("6", MANY, Limits(12, 10, 30_000), ref.found, "find_words", "lines"),
    Task("7", MANY, Limits(12, 20, 50_000), ref.found, "find_words", "lines"),
    Task("8", MANY, Limits(8, 16, 10_000), ref.score, "total_score", "int", "boggle"),
    Task("9", MANY, Limits(12, 20, 30_000), ref.longest, "longest_word", "text"),
    Task("10", ONE, Limits(50, 30), ref.path, "find_path", "text", accepts=checks.any_path),
    Task("11", BATCH, Limits(12, 20, 50_000, 20), ref.found_on_each, "find_on_each", "lines"),
    Task("12", MANY, Limits(12, 20, 100_000), ref.filtered, "filter_and_find", "lines"),
    Task("13", MANY, Limits(500, 20, 10_000), partial(ref.found, rules="lines-forward"),
         "find_in_lines", "lines", "lines"),
    Task("14", MANY, Limits(12, 10, 100_000), ref.node_counts, "count_and_find", "lines"),
    Task("15", (REUSE, STRAIGHT, COUNT), Limits(words=10_000), ref.verdict, "classify", "text"),
    Task("B", (SEED, COUNT), Limits(words=10_000), ref.benchmark_input, "generate", "lines"),
    Task("S1", ONE, Limits(8, 8), ref.paths, "find_paths", "lines", accepts=checks.same_paths),
    Task("S2", MANY, Limits(5, 17, 10_000), partial(ref.found, rules="boggle"), "find_words",
         "lines", "boggle"),
    Task("S3", BATCH, Limits(5, 16, 10_000, 1000), ref.scores, "score_boards", "lines", "boggle"),
)}
# fmt: on


def task_named(name: str) -> Task:
    if name.upper() not in TASKS:
        raise InputError(f"there is no task {quote(name)}: choose from {', '.join(TASKS)}")
    return TASKS[name.upper()]


@cache
def _sentences() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
