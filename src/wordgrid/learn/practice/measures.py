"""The experiments of tasks 7, 12, 14 and B. Making the input is never timed."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from time import perf_counter
from typing import NamedTuple

from wordgrid.learn import textbook
from wordgrid.learn.practice.reference import generated
from wordgrid.lexicon import Lexicon
from wordgrid.model.board import Board
from wordgrid.model.rules import Rules
from wordgrid.search.solving import solve
from wordgrid.system.chance import SplitMix64
from wordgrid.system.errors import whole_number

SIZES = (1, 10, 100, 1000, 10_000)

Table = list[tuple[str, ...]]
"""A row of headings, and then the rows."""


def mean_times(runs: int, *methods: Callable[[], Sequence[str]]) -> list[float]:
    """Each method's mean time in milliseconds. They must all find the same words."""
    first, *others = (method() for method in methods)  # which also warms them up
    if any(words != first for words in others):
        raise AssertionError("the methods found different words")
    times: list[list[float]] = [[] for _ in methods]
    for _ in range(whole_number("runs", runs, 3)):
        for method, taken in zip(methods, times, strict=True):
            start = perf_counter()
            method()
            taken.append(1000 * (perf_counter() - start))
    return list(map(fmean, times))


class Timing(NamedTuple):
    """Milliseconds for `size` words, with the trie or the lexicon built within that time."""

    size: int
    naive: float
    trie: float
    engine: float


def crossover(seed: int, runs: int = 3, sizes: Sequence[int] = SIZES) -> list[Timing]:
    timings = []
    for size in sizes:
        rows, words = generated(seed, size)
        board = [list(row) for row in rows]
        methods = (partial(method, board, words) for method in (_word_by_word, _swept, _by_engine))
        timings.append(Timing(size, *mean_times(runs, *methods)))
    return timings


def crossover_size(timings: Sequence[Timing]) -> int | None:
    """The smallest size from which the trie is always ahead."""
    ahead = None
    for timing in reversed(timings):
        if timing.trie >= timing.naive:
            break
        ahead = timing.size
    return ahead


def pruning(seed: int, runs: int) -> Table:
    table: Table = [("words", "nodes before", "nodes after", "plain ms", "pruned ms", "speed-up")]
    five_letters = generated(seed, 50_000)
    one_letter = ["a" * 12] * 12, ["a" * length for length in range(1, 9)]
    questions = {"English": _english(seed, 12), "a to e": five_letters, "only a": one_letter}
    for name, (rows, words) in questions.items():
        board = [list(row) for row in rows]
        _, before, after = textbook.find_words(board, words)
        plain, pruned = mean_times(
            runs, partial(_swept, board, words, False), partial(_swept, board, words, True)
        )
        table.append((name, f"{before:,}", f"{after:,}", *_compared(plain, pruned)))
    return table


def filtering(seed: int, runs: int) -> Table:
    table: Table = [("board", "words", "filtered out", "plain ms", "filtered ms", "speed-up")]
    for side in 3, 4, 6, 12:
        rows, words = _english(seed, side)
        board = [list(row) for row in rows]
        dropped = textbook.prefilter(board, words).dropped
        times = mean_times(runs, partial(_swept, board, words), partial(_filtered, board, words))
        table.append((f"{side}×{side}", f"{len(words):,}", f"{dropped:,}", *_compared(*times)))
    return table


def merging(seed: int, runs: int) -> Table:
    table: Table = [("list", "words", "trie nodes", "DAWG nodes", "ratio")]
    lists = {name: Lexicon.builtin(name) for name in ("common", "english")}
    lists |= {
        "a to e": Lexicon(generated(seed, 10_000)[1]),
        "a, ab, abc": Lexicon(["a", "ab", "abc"]),
    }
    for name, words in lists.items():
        counts = len(words), words.trie_nodes, words.dawg_nodes
        ratio = words.trie_nodes / words.dawg_nodes
        table.append((name, *(f"{count:,}" for count in counts), f"{ratio:.1f}×"))
    return table


MEASURES = {"7": pruning, "12": filtering, "14": merging}


def _english(seed: int, side: int) -> tuple[list[str], list[str]]:
    """A board with English letter frequencies, and the common words."""
    words = list(Lexicon.builtin("common"))
    chance = SplitMix64(seed)
    letters = "".join(words)
    return ["".join(chance.choice(letters) for _ in range(side)) for _ in range(side)], words


def _compared(before: float, after: float) -> tuple[str, str, str]:
    return f"{before:.1f}", f"{after:.1f}", f"{before / after:.2f}×"


def _word_by_word(board: textbook.Board, words: list[str]) -> list[str]:
    return sorted({word for word in words if textbook.exist(board, word)})


def _swept(board: textbook.Board, words: list[str], prune: bool = False) -> list[str]:
    return textbook.find_words(board, words, prune=prune).words


def _filtered(board: textbook.Board, words: list[str]) -> list[str]:
    return _swept(board, textbook.prefilter(board, words).kept)


def _by_engine(board: textbook.Board, words: list[str]) -> list[str]:
    return solve(Board(board), Lexicon(words), Rules.preset("orthogonal")).words
