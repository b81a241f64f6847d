"""Blame by repair: the natural edit comes first, and whatever is called a repair is one."""

import random
import re
from itertools import islice
from pathlib import Path

import oracle
import pytest

import wordgrid as wg
from wordgrid.learn import pasted
from wordgrid.learn.allowance import STEP, Allowance, TookTooLong, compiled_with_steps
from wordgrid.learn.practice.exam import Exam, Examiner
from wordgrid.learn.repair.search import repair_of

SOLUTIONS = {file.stem: file.read_text() for file in Path(__file__).with_name("watched").iterdir()}
FOUR = wg.Rules.preset("orthogonal")

# A solution, its right text and the wrong. The repair must give back the very same code.
SLIPS = {
    "a bound, twice": ("in_place", "r < 0 or c < 0", "r <= 0 or c <= 0"),
    "an indent": ("trie", "        return answer", "            return answer"),
    "no unmarking": ("in_place", "            board[r][c] = letter\n", ""),
    "one letter short": ("in_place", "i == len(word)", "i == len(word) - 1"),
    "no step on": ("visited_set", "self.go(k + 1, nx", "self.go(k, nx"),
    "rows for columns": ("in_place", "c >= len(board[0])", "c >= len(board)"),
    "a direction missing": ("visited_set", ", (-1, 0)]", "]"),
    "a direction twice": ("trie", "(i, j + 1):", "(i - 1, j):"),
    "no lower bounds": ("in_place", "r < 0 or c < 0 or ", ""),
    "one row for all": ("flags", "[[False] * w for _ in range(h)]", "[[False] * w] * h"),
    "no clearing": ("trie", "                node.word = None\n", ""),
    "no answer": ("trie", "        return answer\n", ""),
    "a printed answer": ("trie", "return answer", "print(answer)"),
    "a cache": ("in_place", "        def dfs", "        @cache\n        def dfs"),
    "a return after a find": (
        "trie",
        '            board[i][j] = "*"',
        '                return\n            board[i][j] = "*"',
    ),
    "a misspelt method": ("in_place", "def exist(", "def exists("),
    "a misspelt name": ("trie", "answer.append", "anwser.append"),
    "no self": ("visited_set", "if self.go(1", "if go(1"),
    "text for truth": ("visited_set", "return True", "return 'true'"),
    "a colon": ("trie", "if node.word:", "if node.word"),
    "a result dropped": (
        "visited_set",
        "if self.go(k + 1, nx, ny):\n                    return True",
        "self.go(k + 1, nx, ny)",
    ),
    "the wrong name": ("visited_set", "y + dy, x + dx", "y + dy, x + dy"),
    "a comparison for an assignment": ("in_place", "board[r][c] = letter", "board[r][c] == letter"),
    "a test that comes late": (
        "trie",
        "        for word in words:\n            node = root\n",
        "        node = root\n        for word in words:\n",
    ),
}


def repaired(source):
    one_word = "findWords" not in source
    exam = Exam.of_word_search(one_word, FOUR.directions)
    return repair_of(Path("mine.py"), source, exam, exam.small_cases(1)[0], seconds=200)


@pytest.mark.slow(after=3)
@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_is_put_back_as_it_was(slip):
    name, right, wrong = SLIPS[slip]
    assert right in SOLUTIONS[name]
    faulty = SOLUTIONS[name].replace(right, wrong)
    repair = repaired(faulty)
    assert repair.source.rstrip() == SOLUTIONS[name].rstrip()
    first_changed = 1 + SOLUTIONS[name].partition(right)[0].count("\n")
    assert abs(repair.line - first_changed) <= 1


def test_tabs_and_other_scripts_do_not_move_an_edit():
    right = SOLUTIONS["in_place"].replace("    ", "\t").replace("letter", "письмо")
    assert repaired(right.replace("= письмо", "== письмо")).source == right


def passes(source):
    exam = Exam.of_word_search("findWords" not in source, FOUR.directions)
    return Examiner(exam, Path("mine.py"), exam.small_cases(1)[0]).passes(source)


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(
    ("name", "mark", "is_right"),
    [("in_place", "X", False), ("in_place", "j", False), ("trie", "j", False), ("trie", "X", True)],
)
def test_a_letter_is_no_mark_if_a_word_may_have_it(name, mark, is_right):
    marked = re.sub(r'\] = "[#*]"', f'] = "{mark}"', SOLUTIONS[name])
    assert passes(marked) is is_right


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("number", ["{y} * {side} + {x}", "{x} * {side} + {y}"])
@pytest.mark.parametrize(("side", "is_right"), [(5, False), (6, True)])
def test_cells_may_be_numbered_by_leetcode_s_largest_side_and_no_less(number, side, is_right):
    numbered = SOLUTIONS["visited_set"]
    for y, x in ("y", "x"), ("ny", "nx"):
        cell = number.format(y=y, x=x, side=side)
        numbered = numbered.replace(f"(({y}, {x}))", f"({cell})")
        numbered = numbered.replace(f"({y}, {x}) not in", f"{cell} not in")
    assert passes(numbered) is is_right


def test_right_code_has_no_repair():
    assert repaired(SOLUTIONS["trie"]) is None


@pytest.mark.slow
@pytest.mark.parametrize("name", ["in_place", "visited_set", "own_stack", "trie"])
def test_whatever_is_called_a_repair_agrees_with_brute_force(name):
    lines = SOLUTIONS[name].split("\n")
    chance = random.Random(name)
    simple = [at for at, line in enumerate(lines) if line.strip() and not line.endswith(":")]
    without_one = ("\n".join(lines[:at] + lines[at + 1 :]) for at in reversed(simple))
    repairs = list(islice(filter(None, map(repaired, without_one)), 2))
    assert repairs
    for repair in repairs:
        names = pasted.load(compile(repair.source, "mine.py", "exec"))
        for _ in range(300):
            width = chance.randint(1, 4)
            rows = ["".join(chance.choices("ab", k=width)) for _ in range(chance.randint(1, 4))]
            word = "".join(chance.choices("ab", k=chance.randint(1, 7)))
            search = pasted.search_method(names, one_word=name != "trie")
            answer = search(list(map(list, rows)), [word] if name == "trie" else word)
            assert bool(answer) == bool(oracle.solve(rows, [word], FOUR))


@pytest.mark.parametrize(
    "code",
    [
        "while True:\n try:\n  while True: pass\n except BaseException: pass",
        "def f():\n 'A docstring.'\n try: f()\n except: f()\nf()",
    ],
)
def test_no_code_outlasts_its_allowance(code):
    allowance = Allowance()
    allowance.renew(steps=300)
    with pytest.raises(TookTooLong):
        exec(compiled_with_steps(code, "mine.py"), {STEP: allowance.step})
