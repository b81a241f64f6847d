"""The library's functions. Each takes text or values, calls a job, and returns just its answer."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from wordgrid.jobs import finding, playing, scoring, solving
from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import WithBoard
from wordgrid.lexicon import Words
from wordgrid.lexicon.word_list import WordList
from wordgrid.model.board import Board, BoardLike, Cell
from wordgrid.model.rules import Rules, as_rules
from wordgrid.model.sizes import Size
from wordgrid.model.tiles import ANY_LETTER
from wordgrid.play import daily
from wordgrid.play.checking import Checked
from wordgrid.play.rounds import Round
from wordgrid.reading import Reading
from wordgrid.reading.question import BoardInput, Question, WordsInput, warn_of
from wordgrid.search.devices import Device
from wordgrid.search.engines.engine import Scores
from wordgrid.search.finding import find as find_on_a_board
from wordgrid.search.results import Match, Solution
from wordgrid.system.errors import warn

if TYPE_CHECKING:
    from wordgrid.search.changes import Changes

RulesInput = Rules | str | None


class _Library(Host):
    """It warns only about a board that was given as text, whose reading the caller never sees."""

    def __init__(self, board: object) -> None:
        self._is_text = isinstance(board, str)

    def report_on(self, question: Question) -> None:
        if self._is_text:
            warn_of(question.reading)


class _ManyBoards(Host):
    def say(self, note: str) -> None:
        warn(note)

    def report(self, reading: Reading) -> None:
        """Their words are given as values."""


def solve(
    board: BoardInput,
    words: WordsInput = None,
    rules: RulesInput = None,
    *,
    timeout: float | None = None,
) -> Solution:
    """Find each of `words` that can be traced on `board`, with its best path.

    A worksheet is solved under the rules that it fits, and for its own list if it has one.
    Otherwise the defaults are `english` and `boggle`.

    >>> solve("ca/ts", ["cat", "cats", "dog"]).words
    ['cat', 'cats']
    """
    request = solving.SolveRequest(board=board, words=words, rules=rules, timeout=timeout)
    return solving.solve(request, _Library(board)).solution


def find(
    board: BoardInput,
    word: str,
    rules: RulesInput = None,
    *,
    words: WordsInput = (),
    timeout: float | None = None,
) -> Match | None:
    """The best path that spells `word`, or None. One that is too short is found, for no points.

    In `word`, `?` is any letter, and any of `words` that fits is preferred.

    >>> find("ca/ts", "c?t")
    Match(word='cat', path=((0, 0), (0, 1), (1, 0)), points=1)
    """
    if isinstance(board, Board) and _needs_no_reading(word):  # it may take only a microsecond
        return find_on_a_board(board, word, as_rules("boggle" if rules is None else rules), timeout)
    request = finding.FindRequest(board=board, word=word, words=words, rules=rules, timeout=timeout)
    return finding.find(request, _Library(board)).answer


def _needs_no_reading(word: object) -> bool:
    """Whether it is the same word in every language, and no pattern."""
    return isinstance(word, str) and word.isascii() and "I" not in word and ANY_LETTER not in word


def find_all(
    board: BoardInput, word: str, rules: RulesInput = None, *, timeout: float | None = None
) -> Iterator[Match]:
    """Every path that spells `word`, each once and with its own points, lazily.

    `timeout` counts from this call. Like any generator, it is spent once it has raised.
    """
    request = finding.FindRequest(board=board, word=word, rules=rules, timeout=timeout)
    return finding.find_all(request, _Library(board)).answer


def find_starts(
    board: BoardInput, word: str, rules: RulesInput = None, *, timeout: float | None = None
) -> list[Cell]:
    """The cells, sorted, on which a path that spells `word` can begin."""
    request = finding.FindRequest(board=board, word=word, rules=rules, timeout=timeout)
    return finding.find_starts(request, _Library(board)).answer


def count_walks(
    board: BoardInput,
    word: str | int,
    rules: RulesInput = None,
    *,
    modulo: int | None = None,
    timeout: float | None = None,
) -> int:
    """How many walks spell `word` or, if it is an integer, have that many cells.

    >>> count_walks("ab/cd", "aba"), count_walks("ab/cd", 3)
    (1, 36)
    """
    request = finding.FindRequest(
        board=board, word=str(word), rules=rules, modulo=modulo, timeout=timeout
    )
    cells = None if isinstance(word, str) else word
    return finding.count_walks(request, _Library(board), cells).answer


def score_changes(
    board: BoardInput,
    words: WordsInput = None,
    rules: RulesInput = None,
    *,
    timeout: float | None = None,
) -> "Changes":
    """Exactly what scoring each changed board would give, in a fraction of the time.

    >>> letters, scores = score_changes("ca/tx", ["cat", "cats", "act"])
    >>> letters, scores[1, 1].tolist()
    (('a', 'c', 's', 't'), [2, 2, 3, 2])
    """
    from wordgrid.search import changes

    question = _question(board, words, rules, timeout)
    return changes.score_changes(question.board, question.lexicon, question.rules, timeout)


def score_boards(
    boards: Iterable[BoardLike],
    words: WordsInput = None,
    rules: RulesInput = None,
    workers: int | None = None,
    *,
    size: Size | None = None,
    timeout: float | None = None,
    scheduler: str | None = None,
    device: Device = "cpu",
    goal: str = "score",
) -> Scores:
    """The score of each board, in order. `timeout` is for each board; `workers=None` is every core.

    `boards` may be one NumPy array of letters or ASCII codes, by board, row and column. With a
    `size`, packed text need not be square. With the address of a Dask `scheduler`, the work goes
    to its cluster, and with `device="cuda"` to an NVIDIA GPU. `goal="words"` counts the words.

    >>> score_boards(["ca/ts", "dog/xxx"], ["cat", "cats", "dog"]).tolist()
    [2, 1]
    """
    request = scoring.ScoreRequest(
        boards=boards,
        words=words,
        rules=rules,
        workers=workers,
        size=size,
        timeout=timeout,
        scheduler=scheduler,
        device=device,
        goal=goal,
    )
    return scoring.score(request, _ManyBoards()).to_array()


def word_counts(
    boards: Iterable[BoardLike],
    words: WordsInput = None,
    rules: RulesInput = None,
    workers: int | None = None,
    *,
    size: Size | None = None,
    timeout: float | None = None,
) -> Counter[str]:
    """For each word, how many of the boards have it. They are given as for `score_boards`.

    >>> word_counts(["ca/ts", "ca/tx"], ["cat", "cats", "dog"]).most_common()
    [('cat', 2), ('cats', 1)]
    """
    request = scoring.ScoreRequest(
        boards=boards, words=words, rules=rules, workers=workers, size=size, timeout=timeout
    )
    return scoring.word_counts(request, _ManyBoards())


def check(
    board: BoardInput,
    word: str,
    words: Words = None,
    rules: RulesInput = None,
    path: Iterable[Sequence[int]] | None = None,
    *,
    timeout: float | None = None,
) -> Checked:
    """Whether `word` counts on `board`: along `path` if one is given, and else on its best path.

    >>> check("ca/ts", "cat").match.points, str(check("ca/ts", "dog").reason)
    (1, 'not-on-board')
    """
    request = playing.CheckRequest(
        board=board, word=word, words=words, rules=rules, path=path, timeout=timeout
    )
    return playing.check(request, _Library(board))


def score_round(
    board: BoardInput,
    lists: Mapping[str, Iterable[str]],
    words: Words = None,
    rules: RulesInput = None,
    *,
    timeout: float | None = None,
) -> Round:
    """Score each player's list. `lists` is by the player's name.

    >>> played = score_round("ca/ts", {"Ann": ["cat", "cats"], "Bo": ["cat", "dog"]})
    >>> [(player.name, player.score) for player in played.players]
    [('Ann', 1), ('Bo', 0)]
    """
    request = playing.RoundRequest(
        board=board, players=lists, words=words, rules=rules, timeout=timeout
    )
    return playing.score_round(request, _Library(board)).round


def answers(
    board: BoardInput,
    words: Words = None,
    rules: RulesInput = None,
    required: Words = None,
    *,
    uncensored: bool = False,
    timeout: float | None = None,
) -> daily.Answers:
    """The `required` words on a board, and the rest of `words` as a bonus.

    Unless `uncensored`, a rude word is neither.

    >>> daily = answers("ca/ts", ["cat", "cats", "scat"], required=["cat", "cats"])
    >>> [match.word for match in daily.bonus], daily.starts, daily.uses
    (['scat'], [[2, 0], [0, 0]], [[2, 2], [2, 1]])
    """
    question = _question(board, words, rules, timeout)
    return daily.answers(
        question.board,
        question.words,
        question.rules,
        None if required is None else WordList.of(required),
        uncensored=uncensored,
        timeout=timeout,
    )


def _question(
    board: BoardInput, words: WordsInput, rules: RulesInput, timeout: float | None
) -> Question:
    request = WithBoard(board=board, words=words, rules=rules, timeout=timeout)
    return request.question(_Library(board))
