"""The tasks: one row each. Their sentences are in tasks.toml."""

import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from wordgrid.learn.practice import checks
from wordgrid.learn.practice import reference as ref
from wordgrid.learn.practice.claims import (
    AT_ONCE,
    FILTER_PAYS,
    IN_PLACE,
    MEANS,
    NODES_FALL,
    ON_THE_GRAPH,
    READ_ONLY,
    RESTORED,
    SAME_WORDS,
    SWEEP_WINS,
    THREAD_SAFE,
    TRIE_UNCHANGED,
    Claim,
)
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
from wordgrid.system.errors import InputError, quote


class Limits(NamedTuple):
    """The most of each thing that a task's input may have, or 0 if the task sets no limit."""

    side: int = 0
    letters: int = 0
    words: int = 0
    boards: int = 0


class Sentences(NamedTuple):
    title: str
    problem: str
    output: str
    hints: list[str]
    """Each gives away a little more."""
    example: str
    judged: list[str]
    """The criteria that the judge checks from the output, or from the time taken."""
    unjudged: Sequence[Sequence[str]] = ()
    """Each is a criterion, and why it is not judged."""


@dataclass(frozen=True)
class Task:
    name: str
    fields: tuple[Field, ...]
    limits: Limits
    answer: Callable[..., list[str]]
    to_write: str
    """The names of the functions that a starter leaves empty."""
    returns: Literal["bool", "int", "text", "lines"]
    """What `main` prints, unless the task has a `main` of its own."""
    rules: str = "orthogonal"
    """How the generated cases plant their words."""
    accepts: Callable[[Case, list[str], list[str]], bool] = checks.same_lines
    claims: tuple[Claim, ...] = ()

    @property
    def functions(self) -> list[str]:
        return self.to_write.split()

    @property
    def sentences(self) -> Sentences:
        return Sentences(**_sentences()[self.name])

    def run(self, text: str) -> str:
        """The reference solution, from the text of the input to the text of the output."""
        return "".join(f"{line}\n" for line in self.answer(*read_case(self.fields, text)))


ONE = BOARD, WORD
MANY = BOARD, WORDS
BATCH = WORDS, BOARDS
SHARING = TRIE_UNCHANGED, THREAD_SAFE._replace(is_required=True), AT_ONCE

# fmt: off
TASKS = {task.name: task for task in (
    Task("1", ONE, Limits(200, 1000), ref.exists, "exist", "bool", claims=(RESTORED, IN_PLACE)),
    Task("2", ONE, Limits(200, 1000), ref.exists, "exist", "bool",
         claims=(READ_ONLY, THREAD_SAFE)),
    Task("3", ONE, Limits(50, 20), ref.starts, "count_starts", "int", claims=(RESTORED,)),
    Task("4", (WORDS, QUERIES), Limits(0, 20, 100_000), ref.queries, "answer_queries", "lines"),
    Task("5", ONE, Limits(50, 50), partial(ref.exists, rules="squaredle"), "exist_boggle", "bool",
         "boggle", claims=(RESTORED,)),
    Task("6", MANY, Limits(12, 10, 30_000), ref.found, "find_words", "lines"),
    Task("7", MANY, Limits(12, 20, 50_000), ref.found, "find_words", "lines",
         claims=(NODES_FALL,)),
    Task("8", MANY, Limits(8, 16, 10_000), ref.score, "total_score", "int", "boggle"),
    Task("9", MANY, Limits(12, 20, 30_000), ref.longest, "longest_word", "text"),
    Task("10", ONE, Limits(50, 30), ref.path, "find_path", "text", accepts=checks.any_path),
    Task("11", BATCH, Limits(12, 20, 50_000, 20), ref.found_on_each, "search in_parallel",
         "lines", claims=(READ_ONLY, *SHARING)),
    Task("12", MANY, Limits(12, 20, 100_000), ref.filtered, "keep_possible find_words", "lines",
         claims=(FILTER_PAYS,)),
    Task("13", MANY, Limits(500, 20, 10_000), partial(ref.found, rules="lines-forward"),
         "find_in_lines", "lines", "lines"),
    Task("14", MANY, Limits(12, 10, 100_000), ref.node_counts, "merge_endings search_graph",
         "lines", claims=(ON_THE_GRAPH,)),
    Task("15", (REUSE, STRAIGHT, COUNT), Limits(words=10_000), ref.verdict, "classify", "lines",
         accepts=checks.right_method),
    Task("B", (SEED, COUNT), Limits(words=10_000), ref.benchmark_input, "naive_loop trie_sweep",
         "lines", claims=(SAME_WORDS, SWEEP_WINS, MEANS)),
    Task("S1", ONE, Limits(8, 8), ref.paths, "find_paths", "lines", accepts=checks.same_paths,
         claims=(RESTORED,)),
    Task("S2", MANY, Limits(5, 17, 10_000), partial(ref.found, rules="boggle"), "find_words",
         "lines", "boggle", claims=(RESTORED,)),
    Task("S3", BATCH, Limits(5, 16, 10_000, 1000), ref.scores, "search in_parallel", "lines",
         "boggle", claims=SHARING),
)}
# fmt: on

WATCHED = "1", "2", "5", "6", "7"
"""The tasks that are Word Search I or II, and so can be watched step by step."""

_ORDER = "1 2 3 10 4 5 6 7 8 9 11 12 13 14 15 S1 S2 S3 B"
COURSE = [TASKS[name] for name in _ORDER.split()]
"""The tasks in the order in which each builds on the last."""


def task_named(name: str) -> Task:
    if name.upper() not in TASKS:
        raise InputError(f"there is no task {quote(name)}: choose from {', '.join(TASKS)}")
    return TASKS[name.upper()]


@cache
def _sentences() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
