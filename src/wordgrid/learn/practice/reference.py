"""The reference answers. Each takes a task's fields, and returns its lines of output."""

from collections.abc import Sequence
from dataclasses import replace

from wordgrid.learn import textbook
from wordgrid.learn.classify import Problem, classify
from wordgrid.lexicon import Lexicon
from wordgrid.model.board import Board, cells_text
from wordgrid.model.rules import Rules
from wordgrid.search.finding import find, find_all, find_starts
from wordgrid.search.scoring import Scorer
from wordgrid.search.solving import solve
from wordgrid.system.chance import SplitMix64
from wordgrid.system.clock import Deadline

Strings = Sequence[str]

ORTHOGONAL = Rules.preset("orthogonal")
# Only task S2 has a Qu tile.
PLAIN_BOGGLE = replace(Rules.preset("boggle"), q_is_qu=False)


def exists(board: Strings, word: str, rules: str = "orthogonal") -> list[str]:
    return ["true" if find(Board(board), word, Rules.preset(rules)) else "false"]


def starts(board: Strings, word: str) -> list[str]:
    return [str(len(find_starts(Board(board), word, ORTHOGONAL)))]


def path(board: Strings, word: str) -> list[str]:
    match = find(Board(board), word, ORTHOGONAL)
    return [cells_text(match.path if match else ())]


def paths(board: Strings, word: str) -> list[str]:
    return [cells_text(match.path) for match in sorted(find_all(Board(board), word, ORTHOGONAL))]


def queries(words: Strings, asked: Sequence[tuple[str, str]]) -> list[str]:
    trie = textbook.Trie()
    for word in words:
        trie.insert(word)
    methods = {"search": trie.search, "startsWith": trie.starts_with}
    return ["true" if methods[name](text) else "false" for name, text in asked]


def found(board: Strings, words: Strings, rules: str = "orthogonal") -> list[str]:
    """The words on the board, in the case in which they were given."""
    given = {word.lower(): word for word in words}
    return [given[word] for word in solve(Board(board), Lexicon(words), Rules.preset(rules)).words]


def longest(board: Strings, words: Strings) -> list[str]:
    return [max(found(board, words), key=len, default="")]


def found_on_each(words: Strings, boards: Sequence[Strings]) -> list[str]:
    lexicon = Lexicon(words)
    solutions = (solve(Board(board), lexicon, ORTHOGONAL).words for board in boards)
    return [" ".join([str(len(each)), *each]) for each in solutions]


def scores(words: Strings, boards: Sequence[Strings]) -> list[str]:
    scorer = Scorer(Lexicon(words), PLAIN_BOGGLE)
    return list(map(str, scorer.within(list(map(Board, boards)), Deadline(None))))


def score(board: Strings, words: Strings) -> list[str]:
    return scores(words, [board])


def filtered(board: Strings, words: Strings) -> list[str]:
    kept, dropped = textbook.prefilter([list(row) for row in board], words)
    return [str(dropped), *found(board, kept)]


def node_counts(board: Strings, words: Strings) -> list[str]:
    lexicon = Lexicon(words)
    return [f"{lexicon.trie_nodes} {lexicon.dawg_nodes}", *found(board, words)]


def verdict(reuse: bool, straight: bool, count: int) -> list[str]:
    method = classify(Problem(reuse, straight, dictionary=count > 1))
    return [method, method.reason, method.complexity]


def generated(seed: int, count: int) -> tuple[list[str], list[str]]:
    """Task B's board and words."""
    chance = SplitMix64(seed)

    def letters(length: int) -> str:
        return "".join(chance.choice("abcde") for _ in range(length))

    board = [letters(12) for _ in range(12)]
    words = [letters(3 + chance.below(4)) for _ in range(count)]
    return board, words


def benchmark_input(seed: int, count: int) -> list[str]:
    board, words = generated(seed, count)
    return [*board, *words, str(len(found(board, words)))]
