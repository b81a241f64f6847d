"""A search explained step by step, from a real run of the textbook."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from types import FrameType
from typing import TYPE_CHECKING, Any

from wordgrid.board import Board
from wordgrid.errors import InputError, quote, whole_number
from wordgrid.learn import narration, textbook
from wordgrid.learn.listing import line_number, lines_of
from wordgrid.learn.recorder import Enough, Recorder, in_textbook, watching
from wordgrid.letters import count_letters, is_letters
from wordgrid.lexicon import checked_entries, sample
from wordgrid.limits import MAX_TRACE_STEPS
from wordgrid.render.looks import looks_json
from wordgrid.rules import Rules
from wordgrid.search.clock import Deadline
from wordgrid.search.question import Material, suited

if TYPE_CHECKING:
    from wordgrid import replies

MAX_STEPS = 20_000
MOST_COUNTED = 100_000


@dataclass(frozen=True)
class Costs:
    """How many cells each method tries on the same question. None is more than MOST_COUNTED."""

    word_by_word: int | None
    trie: int | None
    pruned_trie: int | None


@dataclass(frozen=True, repr=False)
class Trace:
    """docs/web.md describes the fields, which are those of the JSON."""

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

    @property
    def notice(self) -> str | None:
        return narration.cut_short(len(self.steps)) if self.truncated else None

    def to_json(self) -> "replies.Trace":
        shown: list[Callable[..., Any]] = [textbook.exist]
        if not self.one_word:
            shown = [textbook.find_words, textbook.Trie.insert, textbook.Trie.prune]
        return {
            "board": self.board.rows,
            "rules": self.rules.name,
            "looks": looks_json(self.board, self.rules),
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
            "code": [[line._asdict() for line in lines_of(function)] for function in shown],
        }

    def __repr__(self) -> str:
        return f"<Trace of {len(self.steps):,} steps>"


def textbook_board(board: Board) -> textbook.Board:
    """A copy that the textbook may write its marks on."""
    return [[tile or textbook.USED for tile in row] for row in board.rows]


def explain(
    board: Material,
    words: Iterable[str],
    rules: Rules | str = "boggle",
    *,
    one_word: bool = False,
    prune: bool = True,
    max_steps: int = MAX_STEPS,
    timeout: float | None = None,
) -> Trace:
    """Run Word Search II on `words` or, if `one_word`, Word Search I on the first of them.

    >>> [step["kind"] for step in explain("a/", ["a"], "orthogonal").steps]
    ['grow', 'insert', 'enter', 'found', 'backtrack', 'prune', 'done']
    """
    deadline, entries = Deadline(timeout), checked_entries(words)
    board, rules = suited(board, sample(entries), rules)
    if rules.straight:
        raise InputError("straight lines need no backtracking, so there is nothing to explain")
    played = board.map(rules.played)
    if special := sorted(tile for tile in played.tiles if not is_letters(tile)):
        raise InputError(f"the textbook knows only plain letters, not the tile {quote(special[0])}")
    wanted = list(dict.fromkeys(rules.query(word) for word in entries if word))
    wanted = wanted[:1] if one_word else [w for w in wanted if count_letters(w) >= rules.min_length]
    if not wanted:
        raise InputError(f"give at least one word of {max(rules.min_length, 1)} or more letters")

    def word_by_word() -> None:
        cells = textbook_board(played)
        for word in wanted:
            textbook.exist(cells, word, rules.moves)

    def sweep(pruning: bool) -> None:
        textbook.find_words(textbook_board(played), wanted, rules.moves, pruning)

    recorder = Recorder(played, whole_number("max_steps", max_steps, 1, MAX_TRACE_STEPS), deadline)
    with watching(recorder.on_call):
        word_by_word() if one_word else sweep(prune)
    steps = recorder.steps
    truncated = recorder.cut
    if not truncated and len(steps) < max_steps:
        steps.append(_last_step(one_word, recorder.found))
    methods = word_by_word, lambda: sweep(False), lambda: sweep(True)
    costs = Costs(*(_cells_tried(method, deadline) for method in methods))
    found = sorted(recorder.found)
    return Trace(
        played, rules, wanted, one_word, prune, steps, recorder.nodes, found, truncated, costs
    )


def _last_step(one_word: bool, found: list[str]) -> "replies.Step":
    if one_word:
        line = line_number(textbook.exist, "return any(visit(r, c, 0) for r, c in cells(board))")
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
    count = 0

    def on_call(frame: FrameType, event: str, _: object) -> None:
        nonlocal count
        if in_textbook(frame, "visit", "insert"):
            deadline.check()
            count += frame.f_code.co_name == "visit"
            if count > MOST_COUNTED:
                raise Enough

    with watching(on_call):
        method()
        return count
    return None
