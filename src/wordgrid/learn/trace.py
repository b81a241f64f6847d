"""A search explained step by step, from a real run of the textbook."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from types import FrameType
from typing import TYPE_CHECKING, Any

from wordgrid.learn import narration, textbook
from wordgrid.learn.lesson import LESSON_RULES, Lesson
from wordgrid.learn.listing import line_number, lines_of
from wordgrid.learn.recorder import Enough, Recorder, in_textbook, watching
from wordgrid.learn.takeaways import MOST_COUNTED, takeaways
from wordgrid.model.board import Board
from wordgrid.model.rules import Rules
from wordgrid.reading.question import BoardInput
from wordgrid.render.looks import looks_json
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import whole_number
from wordgrid.system.limits import MAX_TRACE_STEPS

if TYPE_CHECKING:
    from wordgrid.jobs import replies

MAX_STEPS = 20_000


@dataclass(frozen=True)
class Costs:
    """How many cells each method tries on the same question. None is more than MOST_COUNTED."""

    word_by_word: int | None
    trie: int | None
    pruned_trie: int | None


@dataclass(frozen=True, repr=False)
class Trace:
    """A search, step by step. docs/visualizer.md describes the fields, which are the JSON's."""

    board: Board
    rules: Rules
    words: list[str]
    one_word: bool
    prune: bool
    steps: "list[replies.Step]"
    nodes: list[dict[str, Any]]
    found: list[str]
    truncated: bool
    costs: Costs
    with_capitals: Sequence[Sequence[str | None]] | None = None
    """The rows as they were typed, if capitals and small letters do not match."""

    @property
    def notice(self) -> str | None:
        return narration.cut_short(len(self.steps)) if self.truncated else None

    def to_json(self) -> "replies.Trace":
        shown: list[Callable[..., Any]] = [textbook.exist]
        if not self.one_word:
            shown = [textbook.find_words, textbook.Trie.insert, textbook.Trie.prune]
        looks = looks_json(self.board, self.rules)
        if self.with_capitals:
            letters = {str(tile) for row in self.with_capitals for tile in row}
            looks = {tile: looks[tile.lower()] | {"label": tile} for tile in sorted(letters)}
        return {
            "board": self.with_capitals or self.board.rows,
            "rules": self.rules.name,
            "looks": looks,
            "words": self.words,
            "one_word": self.one_word,
            "prune": self.prune,
            "steps": self.steps,
            "nodes": self.nodes,
            "found": self.found,
            "truncated": self.truncated,
            "neighbours": len(self.rules.moves),
            "notice": self.notice,
            "costs": asdict(self.costs) | {"limit": MOST_COUNTED},
            "takeaways": takeaways(self),
            "code": [[line._asdict() for line in lines_of(function)] for function in shown],
        }

    def __repr__(self) -> str:
        return f"<Trace of {len(self.steps):,} steps>"


def textbook_board(rows: Sequence[Sequence[str | None]]) -> textbook.Board:
    """A copy that the textbook may write its marks on."""
    return [[tile or textbook.USED for tile in row] for row in rows]


def explain(
    board: BoardInput,
    words: Iterable[str],
    rules: Rules | str = LESSON_RULES,
    *,
    one_word: bool = False,
    prune: bool = True,
    max_steps: int = MAX_STEPS,
    timeout: float | None = None,
) -> Trace:
    """Run Word Search II on `words` or, if `one_word`, Word Search I on the first of them.

    >>> [step["kind"] for step in explain("a/", ["a"]).steps]
    ['grow', 'insert', 'enter', 'found', 'backtrack', 'prune', 'done']
    """
    deadline = Deadline(timeout)
    question = Lesson.of(board, words, rules, one_word)
    moves = question.rules.moves

    def word_by_word() -> None:
        cells = textbook_board(question.rows)
        for word in question.words:
            textbook.exist(cells, word, moves)

    def sweep(pruning: bool) -> None:
        textbook.find_words(textbook_board(question.rows), question.words, moves, pruning)

    recorder = Recorder(
        question, whole_number("max_steps", max_steps, 1, MAX_TRACE_STEPS), deadline
    )
    with watching(recorder.on_call):
        if one_word:
            word_by_word()
        else:
            sweep(prune)
    steps = recorder.steps
    if not recorder.cut and len(steps) < max_steps:
        steps.append(_last_step(question, recorder.found))
    costs = Costs(
        word_by_word=_cells_tried(word_by_word, deadline),
        trie=_cells_tried(lambda: sweep(pruning=False), deadline),
        pruned_trie=_cells_tried(lambda: sweep(pruning=True), deadline),
    )
    return Trace(
        board=question.board,
        rules=question.rules,
        words=question.words,
        one_word=one_word,
        prune=prune,
        steps=steps,
        nodes=recorder.nodes,
        found=sorted(recorder.found),
        truncated=recorder.cut,
        costs=costs,
        with_capitals=question.rows if question.capitals_count else None,
    )


def _last_step(question: Lesson, found: list[str]) -> "replies.Step":
    if question.one_word:
        line = line_number(textbook.exist, "return any(visit(r, c, 0) for r, c in cells(board))")
        text, why = narration.verdict(question.words[0], bool(found), question.capitals_count)
    else:
        line = lines_of(textbook.find_words)[-1].number
        text, why = narration.ending(found)
    return {
        "kind": "done",
        "line": line,
        "path": [],
        "text": text,
        "why": why,
        "cell": None,
        "node": None,
    }


def _cells_tried(method: Callable[[], None], deadline: Deadline) -> int | None:
    """How many cells `method` visits, or None if that is more than MOST_COUNTED."""
    count = 0

    def on_call(frame: FrameType, event: str, _: object) -> None:
        nonlocal count
        if in_textbook(frame, "visit", "insert"):
            deadline.check()
            if frame.f_code.co_name == "visit":
                count += 1
            if count > MOST_COUNTED:
                raise Enough

    with watching(on_call):
        method()
        return count
    return None
