"""The jobs of showing a search step by step: the textbook's, or a learner's own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import WithBoard, rules_option
from wordgrid.learn.lesson import LESSON_RULES, Lesson
from wordgrid.learn.textbook import prefilter
from wordgrid.learn.trace import MAX_STEPS, Trace, textbook_board
from wordgrid.learn.trace import explain as traced
from wordgrid.model.games import COMPASS
from wordgrid.model.rules import Rules
from wordgrid.pages.export import standalone_page
from wordgrid.reading import Reading
from wordgrid.system.clock import Deadline, checked_timeout
from wordgrid.system.errors import InputError, Remedy, blaming_field, plural, quote, whole_number
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.jobs import replies
    from wordgrid.learn.watch.run import Run

_MOST_UNFILTERED = 1000  # words; building a larger trie would take most of the steps
_SECONDS, SECONDS_FOR_OWN_CODE = 60, 20


@dataclass(frozen=True, kw_only=True)
class ExplainRequest(WithBoard):
    rules: Rules | str | None = rules_option(LESSON_RULES)
    one_word: bool | None = option(
        None, "Run Word Search I on the first word, with no trie. A pasted case chooses by itself."
    )
    prune: bool = option(True, "Cut found words from the trie.", usual="cut them")
    max_steps: int = option(MAX_STEPS, "Where to stop.", "N")
    step: int = option(1, "The step at which an offline page opens.", only="json")
    shrink: bool = option(
        True, "With --code, cut down a large case that fails.", usual="cut it", only="command"
    )
    timeout: float | None = option(
        None,
        "How long it may take.",
        "SECONDS",
        usual=f"{_SECONDS}, or {SECONDS_FOR_OWN_CODE} with --code",
        only="command",
    )

    def seconds(self, usual: float) -> float:
        return usual if checked_timeout(self.timeout) is None else self.timeout or 0


class Case(NamedTuple):
    board: Reading
    words: list[str]
    rules: Rules
    one_word: bool


class Explained(NamedTuple):
    request: ExplainRequest
    case: Case
    trace: Trace
    deadline: Deadline

    def to_json(self) -> "replies.Trace":
        return self.trace.to_json()

    def to_page(self, beside: Sequence[str] = ()) -> bytes:
        """The visualizer with these steps, and any sentences `beside` them, as one file."""
        case, request = self.case, self.request
        step = whole_number("step", request.step, 1)
        with self.deadline.enclosing():
            page = standalone_page(
                self.trace, case.board, case.words, request.max_steps, step, beside
            )
        return page.encode()


def explain(request: ExplainRequest, host: Host) -> Explained:
    """The steps of the textbook search."""
    case = _filtered(_case(request, host), host)
    deadline = Deadline(request.seconds(_SECONDS))
    with deadline.enclosing():
        trace = traced(
            case.board,
            case.words,
            case.rules,
            one_word=case.one_word,
            prune=request.prune,
            max_steps=request.max_steps,
        )
    return Explained(request, case, trace, deadline)


def watch(request: ExplainRequest, code: Path, host: Host) -> "Run":
    """What a learner's Python does on the request's case."""
    from wordgrid.learn.watch import hunt, run

    lesson = lesson_for(request, code, host)
    watching = run.Watching(code, request.max_steps, request.seconds(SECONDS_FOR_OWN_CODE))
    watched = hunt.watch_a_small_case if request.shrink else run.watch
    return hunt.with_a_repair(watched(watching, lesson), watching)


def hunt(request: ExplainRequest, code: Path) -> "Run":
    """A small case that a learner's Python fails, if there is one. It needs no board."""
    from wordgrid.learn.watch import hunt, run

    source = run.source_of(code)
    one_word = bool(request.one_word) or run.is_for_one_word(source, usual=False)
    watching = run.Watching(code, request.max_steps, request.seconds(SECONDS_FOR_OWN_CODE))
    found = hunt.hunt(watching, one_word, suited_to(source, request.game()))
    return hunt.with_a_repair(found, watching)


def lesson_for(request: ExplainRequest, code: Path, host: Host) -> Lesson:
    """The request's case, as the problem that the code is for."""
    from wordgrid.learn.watch import run

    case, source = _case(request, host), run.source_of(code)
    one_word = bool(request.one_word) or run.is_for_one_word(source, case.one_word)
    case = _filtered(case._replace(one_word=one_word), host)
    if one_word and len(case.words) > 1:
        host.say(f"exist takes one word, so it is given only {quote(case.words[0])}.")
    return Lesson.of(case.board, case.words, suited_to(source, case.rules), one_word)


def _case(request: ExplainRequest, host: Host) -> Case:
    question = request.question(host)
    has_own_words = request.words is None
    if has_own_words and not question.reading.words:
        with blaming_field("words"):
            raise InputError("give the words to look for", remedy=Remedy.WORDS)
    is_stated = has_own_words and bool(question.reading.one_word)
    one_word = is_stated if request.one_word is None else request.one_word
    # A lesson decides for itself whether capitals count.
    rules = replace(question.rules, language=request.game().language)
    return Case(question.reading, question.words.entries(), rules, one_word)


def _filtered(case: Case, host: Host) -> Case:
    if case.one_word or len(case.words) <= _MOST_UNFILTERED:
        return case
    lesson = Lesson.of(*case)
    words, dropped = prefilter(textbook_board(lesson.rows), lesson.words)
    host.say(f"Left out {plural(dropped, 'word')} whose letters are not all on the board.")
    return case._replace(words=words)


def suited_to(source: str, rules: Rules) -> Rules:
    """The starter for task 5 moves in eight directions."""
    from wordgrid.learn.pasted import functions_in

    is_task_5 = not {"exist_boggle", "existBoggle"}.isdisjoint(functions_in(source))
    return replace(rules, directions=tuple(COMPASS)) if is_task_5 else rules
