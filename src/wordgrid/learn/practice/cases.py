"""The inputs on which a program is judged."""

from collections.abc import Iterator
from itertools import islice, permutations, product
from string import ascii_lowercase

from wordgrid.learn.practice.fields import (
    BOARD,
    BOARDS,
    QUERIES,
    REUSE,
    SEED,
    WORD,
    Case,
    read_case,
)
from wordgrid.learn.practice.reference import found
from wordgrid.learn.practice.tasks import Task
from wordgrid.model.rules import Rules
from wordgrid.system.chance import SplitMix64

Rows = tuple[str, ...]
Puzzle = tuple[Rows, list[str]]

RANDOM_CASES = 20
EXAMPLE = "the example"
MARKED = "a letter that a used cell may be marked with"
_USUAL_SIDE = 12  # for a task that sets no limit
_SHARED_START = "many words with one start"
_FOUND_EARLY = "words that are all found early"
_MANY_QUERIES = "many words and many queries"
_MANY_LINES = "long lines and many words"
# What it means to run out of time on a case.
LESSONS = {
    _SHARED_START: "A search for each word repeats the same work for all of them. One sweep that "
    "follows a trie does it once.",
    _FOUND_EARLY: "The first path holds every word. Unless the nodes that have no word left are "
    "cut from the trie, the search goes on to try every other path.",
    _MANY_QUERIES: "Each query looks through all the words. In a trie it takes one step for each "
    "of its letters, however many words there are.",
    _MANY_LINES: "A search for each word reads every line again. One automaton reads each line "
    "once, for all the words together.",
}

# Each is aimed at one common mistake, whatever the seed.
EDGES = {
    "one cell": ("a", "a b aa"),
    "a word that would need a cell twice": ("ab/dc", "aba abcda abcd"),
    "a dead end before the true path": ("aaab/cccc/baaa", "aab caab"),
    "a diagonal step": ("abc/def/ghi", "aei ceg iea gec"),
    "each straight direction": ("abc/def/ghi", "def fed beh heb"),
    "a word that would wrap round an edge": ("abcd/efgh/ijkl/mnop", "cda bad ima eam cde"),
    "a diagonal that would wrap": ("abc/def/ghi", "afh cdh"),
    "a single row": ("abcde", "cde edc"),
    "a single column": ("a/b/c/d/e", "cde edc"),
    "a word with several paths": ("cbc/bab/cbc", "abc abc ab"),
    "words within words": ("abc/fed/ghi", "a ab abc abcd abcde abcdef abcdefg abcdefgh abcdefghi"),
    "a word that fills the board": ("abcd/hgfe/ijkl", "abcdefghijkl"),
    # The next three catch code that numbers cells by too short a side, as in r * 5 + c.
    "a whole row, and then the next": ("abcdef/gzzzzz", "fedcbag"),
    "a long row, and then the next": ("abcdefghi/jzzzzzzzz", "ihgfedcbaj"),
    "a whole column, and then the next": ("ag/bz/cz/dz/ez/fz", "fedcbag"),
    MARKED: ("ab", "abx abv"),
    "a tie for the longest": ("ba/cd", "cba bad ad"),
    "the letter q": ("qit/ase", "qua quit quite qit qas qu"),
    "q beside u": ("qua/xxx", "qua quua"),
    "no word at all": ("ab/cd", "xyz"),
}


def cases(
    task: Task, seed: int, hard: bool = False, speed: bool = True
) -> Iterator[tuple[str, Case]]:
    """Each case with its name, easiest first. Those for `speed` need the task's own technique."""
    chance = SplitMix64(seed)
    yield EXAMPLE, read_case(task.fields, task.sentences.example)
    if REUSE in task.fields:
        facts = product((False, True), (False, True), (1, 2, task.limits.words))
        yield from (("a combination of the facts", case) for case in facts)
    elif SEED in task.fields:
        yield from (("an extreme seed", (each, 5)) for each in (0, 2**63 - 1))
        for count in 1, 10, 100, 1000, task.limits.words:
            yield "a random seed", (chance.below(2**63), count)
    else:
        for name, puzzles in _puzzles(task, chance):
            yield from ((name, case) for case in _as_cases(task, puzzles))
    if speed:
        yield from _for_speed(task, chance)
    if hard and not {REUSE, SEED}.intersection(task.fields):
        for puzzle in _hard(task.limits.side or _USUAL_SIDE, task.limits.letters):
            yield from (("a hard case", case) for case in _as_cases(task, [puzzle]))


def _puzzles(task: Task, chance: SplitMix64) -> Iterator[tuple[str, list[Puzzle]]]:
    side = task.limits.side or _USUAL_SIDE
    letters = task.limits.letters
    rules = Rules.preset(task.rules)
    for name, (board, listed) in EDGES.items():
        rows = tuple(board.split("/"))
        fitting = [word for word in listed.split() if len(word) <= letters]
        if fitting and max(len(rows), len(rows[0])) <= side:
            yield name, [(rows, fitting)]
    for _ in range(RANDOM_CASES):
        yield "a random board", _small_random_puzzles(task, rules, chance)
    yield "the limits", _at_the_limits(task, chance)
    if WORD in task.fields:
        yield "a word that is everywhere", [(("a" * side,) * side, ["aa"])]
    if task.limits.boards:
        yield "the same board twice", [(("abc", "fed"), ["abc", "abcd", "bed"])] * 2


def tangles(task: Task, count: int) -> Iterator[Case]:
    """Long words on small boards of two letters, where a search must often turn back."""
    chance = SplitMix64(count)
    longest = min(task.limits.letters, 7)
    for _ in range(count if _has_a_board(task) else 0):
        rows = _random_rows(chance, 2 + chance.below(2), 2 + chance.below(3), "ab")
        lengths = (longest - chance.below(3) for _ in range(4))
        yield from _as_cases(task, [(rows, [_random_text(chance, n, "ab") for n in lengths])])


def turns_back(task: Task) -> Iterator[Case]:
    """Words that step back on to a used cell, and go on with each letter that could mark it."""
    if _has_a_board(task):
        yield from _as_cases(task, [(("ab",), [f"ab{mark}" for mark in ascii_lowercase])])


def _has_a_board(task: Task) -> bool:
    return BOARD in task.fields or BOARDS in task.fields


def _for_speed(task: Task, chance: SplitMix64) -> Iterator[tuple[str, Case]]:
    side, letters, words, _ = task.limits
    all_alike = ("a" * side,) * side
    endings = ("".join(ending) for ending in product(ascii_lowercase[1:], repeat=4))
    if task.name == "4":
        listed = tuple(islice(endings, words))
        absent = (("startsWith", word[:-1] + "a") for word in listed)
        yield _MANY_QUERIES, (listed, tuple(absent))
    if task.name in ("6", "7"):
        yield _SHARED_START, _with_one_start()
    if task.name == "7":
        yield _FOUND_EARLY, (all_alike, tuple("a" * n for n in range(1, letters + 1)))
    if task.name == "9":  # a word that is there would end a search from the longest down
        rows, listed = _with_one_start()
        present = set(found(rows, listed))
        yield _SHARED_START, (rows, tuple(word for word in listed if word not in present))
    if task.name == "12":
        long_words = (_random_text(chance, letters) for _ in range(10_000))
        yield "a small board and a large list", (("abc", "def", "ghi"), (*long_words, "abed"))
    if task.name == "13":
        start = "a" * (letters - 5)
        yield _MANY_LINES, (all_alike, tuple(f"{start}{end}a" for end in islice(endings, words)))


def _small_random_puzzles(task: Task, rules: Rules, chance: SplitMix64) -> list[Puzzle]:
    alphabet = chance.choice(["ab", "abc", "abcde", "aqu"])
    boards = 1 + chance.below(3) if task.limits.boards else 1
    puzzles = []
    for _ in range(boards):
        height = 1 + chance.below(4)
        width = 1 + chance.below(4)
        rows = _random_rows(chance, height, width, alphabet)
        count = 1 + chance.below(12) if task.limits.words else 1
        puzzles.append((rows, [_near_word(chance, rows, rules, longest=7) for _ in range(count)]))
    return puzzles


def _at_the_limits(task: Task, chance: SplitMix64) -> list[Puzzle]:
    """The largest puzzles. With 26 letters a wrong turn soon ends, so backtracking is quick."""
    side = task.limits.side or _USUAL_SIDE
    letters = task.limits.letters
    boards = task.limits.boards or 1
    rules = Rules.preset(task.rules)
    puzzles: list[Puzzle] = []
    for _ in range(boards):
        rows = _random_rows(chance, side, side, ascii_lowercase)
        snake = "".join(row[::-1] if r % 2 else row for r, row in enumerate(rows))[-letters:]
        wrong_end = "y" if snake[-1] == "z" else "z"
        listed = [snake, snake[:-1] + wrong_end]
        for at in range(task.limits.words // boards - 2):
            if at % 8 == 0:
                listed.append(_near_word(chance, rows, rules, longest=letters))
            else:
                # Most words start on the board and then go astray, as a real dictionary's do.
                start = _near_word(chance, rows, rules, longest=3)
                listed.append(start + _random_text(chance, chance.below(7)))
        puzzles.append((rows, listed))
    return puzzles


def _with_one_start() -> tuple[Rows, tuple[str, ...]]:
    """Many words with one start. The board has their letters, so counting them rules none out."""
    others = ascii_lowercase[1:]
    rows = (*["a" * 12] * 9, others[:12], others[12:24], others[24] + "a" * 11)
    endings = ["".join(ending) for ending in permutations(others, 3)]
    return rows, tuple(start + end for start in ("a" * 7, "a" * 6 + "b") for end in endings)


def _hard(side: int, letters: int) -> Iterator[Puzzle]:
    """Boards of one letter, on which backtracking alone has astronomically many paths to try."""
    plain = ("a" * side,) * side
    run = "a" * (letters - 2)
    yield plain, [run + "ab", run]
    walled = (*plain[2:], "a" * (side - 2) + "cc", "a" * (side - 2) + "cb")
    yield walled, [run + "ab", "b" + run, run + "cb"]
    lone = (*plain[1:], "a" * (side - 1) + "b")
    half = run[: len(run) // 2]
    yield lone, [half + "b" + half, half[1:] + "bab" + half]


def _as_cases(task: Task, puzzles: list[Puzzle]) -> Iterator[Case]:
    words = tuple(word for _, listed in puzzles for word in listed)
    rows = puzzles[0][0]
    if WORD in task.fields:
        yield from ((tuple(map(str.upper, rows)), word.upper()) for word in dict.fromkeys(words))
    elif BOARDS in task.fields:
        yield words, tuple(rows for rows, _ in puzzles)
    elif QUERIES in task.fields:
        texts = [text for word in words for text in (word, word[:-1] or "z", word[::-1])]
        queries = [(name, text) for text in texts for name in ("search", "startsWith")]
        yield words, tuple(queries[: task.limits.words])
    else:
        yield rows, words


def _random_text(chance: SplitMix64, length: int, alphabet: str = ascii_lowercase) -> str:
    return "".join([chance.choice(alphabet) for _ in range(length)])


def _random_rows(chance: SplitMix64, height: int, width: int, alphabet: str) -> Rows:
    return tuple(_random_text(chance, width, alphabet) for _ in range(height))


def _near_word(chance: SplitMix64, rows: Rows, rules: Rules, longest: int) -> str:
    """What a walk spells. It may reuse a cell or wrap round an edge, and so be no true path."""
    row, column = chance.below(len(rows)), chance.below(len(rows[0]))
    moves = [chance.choice(rules.moves)] if rules.straight else rules.moves
    word = rows[row][column]
    used = {(row, column)}
    for _ in range(chance.below(longest)):
        onward = [
            ((row + down) % len(rows), (column + right) % len(rows[0])) for down, right in moves
        ]
        fresh = [cell for cell in onward if cell not in used]
        keeps_off_its_path = fresh and chance.below(8) != 0
        row, column = chance.choice(fresh if keeps_off_its_path else onward)
        used.add((row, column))
        word += rows[row][column]
    if chance.below(2):
        word = word.replace("q", "qu")
    return word[:longest]
