"""Watching the textbook run, as a debugger does, and turning certain of its lines into steps."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from types import FrameType
from typing import TYPE_CHECKING, Any

from wordgrid.learn import narration, textbook
from wordgrid.learn.lesson import Lesson
from wordgrid.learn.listing import line_number
from wordgrid.learn.textbook import Trie, exist, find_words
from wordgrid.model.board import Cell, cells_text
from wordgrid.system.clock import Deadline

if TYPE_CHECKING:
    from wordgrid.jobs import replies

Variables = dict[str, Any]
Watcher = Callable[[FrameType, str, Any], Any]

# Every step carries its path, so long paths must end a trace sooner than short ones.
_MOST_PATH_CELLS_PER_STEP = 125


class Enough(Exception):
    """Raised from within the textbook, to end a run that has gone on too long."""


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Call `watcher` on each function call in this thread, until it raises `Enough`."""
    previous = sys.gettrace()
    sys.settrace(watcher)
    try:
        with suppress(Enough):
            yield
    finally:
        sys.settrace(previous)


def in_textbook(frame: FrameType, *names: str) -> bool:
    return frame.f_globals is vars(textbook) and frame.f_code.co_name in names


class Recorder:
    """Records the steps of a run of the textbook, once `on_call` is passed to `watching`.

    The trie's nodes are numbered as they appear, from the root's 0.
    """

    def __init__(self, question: Lesson, max_steps: int, deadline: Deadline) -> None:
        self.rows = question.rows
        self.max_steps = max_steps
        self.deadline = deadline
        self._label = str if question.capitals_count else str.capitalize
        self.steps: list[replies.Step] = []
        self.nodes: list[dict[str, Any]] = [{"parent": None, "letter": ""}]
        self.found: list[str] = []
        self.cut = False
        self._path: list[Cell] = []
        self._path_cells = 0
        self._line = 0
        self._children: dict[tuple[int, str], int] = {}
        self._numbers: dict[Trie, int] = {}
        self._handlers = _handlers()

    def on_call(self, frame: FrameType, event: str, _: object) -> Watcher | None:
        return self._on_line if in_textbook(frame, "visit", "insert", "prune") else None

    def _on_line(self, frame: FrameType, event: str, _: object) -> Watcher:
        if event == "line" and (handler := self._handlers.get(frame.f_lineno)):
            too_heavy = self._path_cells > _MOST_PATH_CELLS_PER_STEP * self.max_steps
            self.cut = len(self.steps) >= self.max_steps or too_heavy
            if self.cut:
                raise Enough
            self.deadline.check()
            self._line = frame.f_lineno
            handler(self, frame.f_locals)
        return self._on_line

    def _add(self, event: str, cell: Cell | None, node: int | None, **facts: str) -> None:
        if cell:
            facts |= {"at": cells_text([cell]), "tile": self._label(self._tile(cell))}
        kind, text, why = narration.narrate(event, **facts)
        self.steps.append(
            {
                "kind": kind,
                "line": self._line,
                "path": self._path.copy(),
                "text": text,
                "why": why,
                "cell": cell,
                "node": node,
            }
        )
        self._path_cells += len(self._path)
        if kind in ("insert", "found"):
            self.steps[-1]["word"] = facts.get("word") or facts["prefix"]

    def _tile(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]] or ""

    def _spelled(self) -> str:
        return "".join(map(self._tile, self._path))

    def _number(self, node: Trie | None) -> int | None:
        return None if node is None else self._numbers.get(node, 0)

    def _prefix(self, number: int) -> str:
        letters = []
        while number:
            letters.append(self.nodes[number]["letter"])
            number = self.nodes[number]["parent"]
        return "".join(reversed(letters))

    # Each of these runs just before its line does, and is given that call's variables.

    def grow(self, local: Variables) -> None:
        parent = self._numbers.get(local["node"], 0)
        number = len(self.nodes)
        self._children[parent, local["letter"]] = number
        self.nodes.append({"parent": parent, "letter": local["letter"]})
        self._add("grow", None, number, prefix=self._prefix(number), word=local["word"])

    def descend(self, local: Variables) -> None:
        node, letter = local["node"], local["letter"]
        parent = self._numbers.get(node, 0)
        self._numbers[node.children[letter]] = self._children[parent, letter]

    def insert(self, local: Variables) -> None:
        self._add("insert", None, self._number(local["node"]), word=local["word"])

    def reject_used(self, local: Variables) -> None:
        cell = local["r"], local["c"]
        self._add("in use" if self._tile(cell) else "hole", cell, self._number(local.get("parent")))

    def reject_branch(self, local: Variables) -> None:
        # A branch that the trie ever had is still in `_children`, though it may have been pruned.
        former: int | None = self._number(local["parent"])
        for letter in local["tile"]:
            former = None if former is None else self._children.get((former, letter))
        self._add(
            "no branch" if former is None else "pruned branch",
            (local["r"], local["c"]),
            self._number(local["parent"]),
            prefix=self._spelled() + local["tile"],
        )

    def reject_letter(self, local: Variables) -> None:
        needed = local["word"][local["done"] :][: len(local["tile"])]
        self._add("mismatch", (local["r"], local["c"]), None, needed=needed)

    def enter(self, local: Variables) -> None:
        self._path.append((local["r"], local["c"]))
        node = self._number(local.get("node"))
        self._add("enter" if node else "match", self._path[-1], node, prefix=self._spelled())

    def find(self, local: Variables) -> None:
        self.found.append(self._spelled())
        node = self._number(local.get("node"))
        self._add("found" if node else "spelled", self._path[-1], node, prefix=self.found[-1])

    def backtrack(self, local: Variables) -> None:
        node = self._number(local.get("parent"))
        has_succeeded = node is None and self.found  # only Word Search I has no trie
        self._add("unwind" if has_succeeded else "backtrack", self._path.pop(), node)

    def prune(self, local: Variables) -> None:
        number = self._numbers[local["child"]]
        self._add("prune", None, number, prefix=self._prefix(number))


@cache
def _handlers() -> dict[int, Callable[[Recorder, Variables], None]]:
    """The handlers by line number. If a statement has left the textbook, this fails at once."""
    return {
        line_number(Trie.insert, "node.children[letter] = Trie()"): Recorder.grow,
        line_number(Trie.insert, "node = node.children[letter]"): Recorder.descend,
        line_number(Trie.insert, "node.word = word"): Recorder.insert,
        line_number(Trie.prune, "del self.children[letters[0]]"): Recorder.prune,
        line_number(find_words, "if tile == USED:", "return"): Recorder.reject_used,
        line_number(find_words, "if node is None:", "return"): Recorder.reject_branch,
        line_number(find_words, "board[r][c] = USED"): Recorder.enter,
        line_number(find_words, "found.append(node.word)"): Recorder.find,
        line_number(find_words, "board[r][c] = tile"): Recorder.backtrack,
        line_number(exist, "if tile == USED:", "return False"): Recorder.reject_used,
        line_number(
            exist, "if not word.startswith(tile, done):", "return False"
        ): Recorder.reject_letter,
        line_number(exist, "board[r][c] = USED"): Recorder.enter,
        line_number(exist, "if done == len(word):", "return True"): Recorder.find,
        line_number(exist, "board[r][c] = tile"): Recorder.backtrack,
    }
