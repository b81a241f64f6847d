"""Each task's reference answer against brute force, and the commands around the tasks."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import oracle
import pytest

import wordgrid as wg
from wordgrid.learn.practice import measures
from wordgrid.learn.practice.cases import LESSONS, cases
from wordgrid.learn.practice.fields import read_case, write_case
from wordgrid.learn.practice.tasks import TASKS

FOUR, QU, FORWARD = map(wg.Rules.preset, ("orthogonal", "boggle", "lines-forward"))
EIGHT = replace(QU, q_is_qu=False)


def paths(board, word, rules=FOUR):
    return sorted(oracle.paths(board, word, rules))


def shown(path):
    return " ".join(f"({r},{c})" for r, c in path)


def dropped(board, words):
    return sum(not Counter(word) <= Counter("".join(board)) for word in words)


def nodes(words):
    prefixes = {word[:end] for word in words for end in range(len(word) + 1)}
    endings = {frozenset(w[len(p) :] for w in words if w.startswith(p)) for p in prefixes}
    return f"{len(prefixes)} {len(endings)}"


def found(board, words):
    return oracle.solve(board, words, FOUR)


def asked(words, queries):
    tests = {"search": str.__eq__, "startsWith": str.startswith}
    return [any(tests[name](word, text) for word in words) for name, text in queries]


BRUTE_FORCE = {
    "1": lambda board, word: [bool(paths(board, word))],
    "2": lambda board, word: [bool(paths(board, word))],
    "3": lambda board, word: [len({path[0] for path in paths(board, word)})],
    "4": asked,
    "5": lambda board, word: [bool(paths(board, word, EIGHT))],
    "6": found,
    "7": found,
    "8": lambda board, words: [oracle.score(board, words, EIGHT)],
    "9": lambda board, words: [min(["", *found(board, words)], key=lambda w: (-len(w), w))],
    "10": lambda board, word: [shown(path) for path in paths(board, word)[-1:]],
    "11": lambda words, boards: [
        " ".join([str(len(found(board, words))), *found(board, words)]) for board in boards
    ],
    "12": lambda board, words: [dropped(board, words), *found(board, words)],
    "13": lambda board, words: oracle.solve(board, words, FORWARD),
    "14": lambda board, words: [nodes(words), *found(board, words)],
    "S1": lambda board, word: list(map(shown, paths(board, word))),
    "S2": lambda board, words: oracle.solve(board, words, QU),
    "S3": lambda words, boards: [oracle.score(board, words, EIGHT) for board in boards],
}


@pytest.mark.slow(after=6)
@pytest.mark.parametrize("name", BRUTE_FORCE)
def test_the_reference_agrees_with_brute_force(name):
    task = TASKS[name]
    for label, case in cases(task, seed=3):
        if label != "the limits" and label not in LESSONS:
            expected = [str(line).lower() for line in BRUTE_FORCE[name](*case)]
            answer = task.answer(*case)
            assert task.accepts(case, expected, answer if expected else list(filter(None, answer)))


@pytest.mark.parametrize("name", BRUTE_FORCE)
def test_cases_reach_the_limits_and_keep_within_them(name):
    task, most = TASKS[name], Counter()
    for _, case in cases(task, seed=3, hard=True):
        assert read_case(task.fields, write_case(task.fields, case)) == case
        parts = {field.name: value for field, value in zip(task.fields, case, strict=True)}
        boards = parts.get("boards", [parts.get("board", [""])])
        most |= Counter(
            side=max(len(board[0]) and max(len(board), len(board[0])) for board in boards),
            letters=max(map(len, parts.get("words") or [parts["word"]])),
            words=len(parts.get("words", ())),
            boards=len(parts.get("boards", ())),
        )
    assert most == Counter(task.limits._asdict())


def test_there_are_nineteen_tasks_and_each_is_stated(wordgrid):
    names = [line.split()[0] for line in wordgrid("practice", "list").out.splitlines()]
    assert names == [*map(str, range(1, 16)), "B", "S1", "S2", "S3"]
    for name in names:
        out = wordgrid("practice", "show", name.lower()).out
        assert all(
            part in out
            for part in ("Input", "Output", "Limits", "judged", "Hints", "Example output")
        )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 2\nAB\nC\nA", "line 3: expected a row of 2 letters"),
        ("2 2\nAB\nCD\n", "ends where a word should be"),
        ("1 1\nA\nA\nB", "line 4: 'B' comes after the end"),
        ("0 0\nA", "the number of rows"),
    ],
)
def test_run_refuses_malformed_input(wordgrid, text, cause):
    status, out, err = wordgrid("practice", "run", 1, stdin=text)
    assert (status, out, cause in err) == (2, "", True)


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("Distinct-cell trace of one word", "WORD_SEARCH_DFS"),
        ("Find a word; the same cell may not be used more than once.", "WORD_SEARCH_DFS"),
        ("A single word, and reuse is not allowed", "WORD_SEARCH_DFS"),
        ("Find one word. Don't reuse cells", "WORD_SEARCH_DFS"),
        ("A straightforward task: one word, and reuse is prohibited", "WORD_SEARCH_DFS"),
        ("One word, distinct cells, moving along rows and columns", "WORD_SEARCH_DFS"),
        ("One word, distinct cells, no straight lines required", "WORD_SEARCH_DFS"),
        ("Distinct-cell trace of a dictionary", "WORD_SEARCH_II_TRIE"),
        ("All words need not be straight, but can't revisit a cell", "WORD_SEARCH_II_TRIE"),
        ("Words along rows/cols/diagonals only", "AHO_CORASICK_LINES"),
        ("Count length-k label sequences with reuse allowed", "WALK_COUNT_MATRIX"),
        ("A word that may use a cell twice", "WALK_COUNT_MATRIX"),
    ],
)
def test_classify(statement, verdict):
    assert wg.classify(statement) == verdict


@pytest.mark.parametrize(
    "statement",
    [
        "Find a word",
        "no reuse",
        "One word, distinct cells, never in straight lines",
        "One word, not distinct cells",
        "A dictionary, reuse allowed, except for corners",
        "Straight lines that may bend",
        "one word; reuse: no",
        "a word, with no limit on reuse",
        "distinct cells, reuse allowed",
        7,
    ],
)
def test_classify_does_not_guess(statement):
    with pytest.raises(wg.InputError):
        wg.classify(statement)


def test_verdicts_give_their_reasons_and_calls_that_work(wordgrid):
    out = wordgrid("practice", "classify", "--reuse").out
    assert all(part in out for part in ("WALK_COUNT_MATRIX", "memoryless", "visited-set"))
    assert "O(M·N·4^L)" in wordgrid("practice", "classify", "--one-word").out
    assert "AHO_CORASICK_LINES" in wordgrid("practice", "classify", "--straight").out
    assert "WORD_SEARCH_II_TRIE" in wordgrid("practice", "classify", "--dictionary").out
    names = {"wordgrid": wg, "board": "ca/st", "word": "cat", "words": ["ca"], "word_or_k": 2}
    assert all(eval(verdict.call, names) for verdict in wg.Verdict)


@pytest.mark.slow
def test_crossover_prints_its_table_and_plots_it(wordgrid):
    out = wordgrid("practice", "crossover", "--runs", 3, "-o", "plot.svg").out
    assert [line.split()[0] for line in out.splitlines()[1:6]] == [
        "1",
        "10",
        "100",
        "1,000",
        "10,000",
    ]
    assert "Crossover" in out
    assert (
        len(ElementTree.parse(Path("plot.svg")).findall("{*}polyline[@stroke-width='3.00']")) == 3
    )


def test_the_crossover_is_where_the_trie_stays_ahead():
    timings = [measures.Timing(size, 2, trie, 0) for size, trie in [(1, 1), (10, 3), (100, 1)]]
    assert measures.crossover_size(timings) == 100
    assert measures.crossover_size(timings[:2]) is None


def test_timing_needs_equal_words_and_three_runs():
    with pytest.raises(AssertionError):
        measures.mean_times(3, lambda: ["a"], lambda: ["b"])
    with pytest.raises(wg.InputError):
        measures.mean_times(2, list)


@pytest.mark.slow
@pytest.mark.parametrize(("task", "figure"), [(7, "nodes after"), (12, "65,184"), (14, "254,662")])
def test_measurements(wordgrid, task, figure):
    assert figure in wordgrid("practice", "measure", task).out


def test_a_starter_comes_in_the_language_that_is_asked_for(wordgrid):
    assert wordgrid("practice", "start", "1", "--lang", "go").out.count("package main") == 1


def test_a_solution_comes_in_the_language_that_is_asked_for(wordgrid):
    assert "static boolean exist" in wordgrid("practice", "solution", 2, "--lang", "java").out
