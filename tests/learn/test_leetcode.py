"""Solutions as they are copied out of LeetCode's editor."""

import json
from pathlib import Path

import pytest

from wordgrid.learn.practice.judge import Miss
from wordgrid.learn.practice.program import Fault
from wordgrid.learn.practice.tasks import TASKS
from wordgrid.learn.practice.verdict import Verdict

SOLUTIONS = Path(__file__).with_name("leetcode")


def source(name):
    return (SOLUTIONS / f"{name}.txt").read_text("utf-8")


@pytest.fixture
def judge(wordgrid, program):
    def judged(task, name, text, *options):
        if compiler := {"go": "go", "java": "javac"}.get(name.split(".")[1]):
            program(compiler)
        Path(name).write_text(text, encoding="utf-8")
        return wordgrid("practice", "judge", task, "--leetcode", name, *options)

    return judged


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["py", "go", "java"])
@pytest.mark.parametrize("task", [1, 4, 6])
def test_a_right_solution_passes_as_it_is(judge, task, suffix):
    status, out, _ = judge(task, f"mine.{suffix}", source(suffix))
    headline, *unchecked = out.splitlines()
    assert (status, "passed all" in headline) == (0, True)
    assert ["marks cells on the board itself" in line for line in unchecked] == [True] * (task == 1)


@pytest.mark.slow
def test_a_failing_case_is_printed_and_saved_as_leetcode_takes_it(judge, wordgrid):
    twice = source("py").replace('node.pop("$", None)', 'node.get("$")')
    status, out, _ = judge(6, "mine.py", twice, "--save", "case.txt")
    board, words = map(json.loads, Path("case.txt").read_text().splitlines())
    assert (status, len(board) * len(board[0]) <= 3, len(words)) == (1, True, 1)
    assert f'Expected\n  ["{words[0]}"]\nYour output\n  ["{words[0]}","{words[0]}"]' in out
    watch = out.split("Watch this case: wordgrid ")[1].splitlines()[0].split()
    assert "reported twice" in wordgrid(*watch).err


@pytest.mark.slow
def test_a_trie_s_case_is_a_list_of_calls(judge):
    out = judge(4, "mine.py", source("py").replace("in self.words", "in self.prefixes")).out
    assert '["Trie","insert","search"]' in out
    assert "Expected\n  [null,null,false]\nYour output\n  [null,null,true]" in out


def test_a_crash_shows_only_the_learner_s_lines(judge):
    out = judge(1, "mine.py", "\ufeffclass Solution:\r\n  def exist(s, b, w):\r\n    b[99]\r\n").out
    assert all(part in out for part in ('"mine.py", line 3', "IndexError"))
    assert "leetcode_python" not in out
    assert "needs findWords" in judge(6, "mine.py", "def exist(): pass").err


def test_a_solution_to_the_other_problem_is_told_what_this_one_needs(wordgrid):
    Path("mine.py").write_text("class Solution:\n  def exist(self, board, word):\n    return 1\n")
    assert "needs findWords" in wordgrid("practice", "judge", 6, "mine.py").err


def test_a_long_answer_s_missing_and_extra_words_are_named():
    words = [f"a{letter}" for letter in "bcdefghijklm"]
    miss = Miss(Fault.WRONG, "", (("a",), words), words, [*words[1:], "am", "zz"])
    comparison = Verdict(TASKS["6"], "", miss=miss, is_bare=True).comparison
    assert (comparison["Missing"], comparison["Extra"]) == (["ab"], ["am zz"])


def test_task_1_has_leetcode_s_mixed_case(judge):
    swapping = source("py").replace('board[r][c], "#"', "board[r][c], board[r][c].swapcase()")
    assert "capitals beside small letters" in judge(1, "mine.py", swapping).out


@pytest.mark.parametrize(
    ("name", "place"), [("mine.go", "mine.go:3"), ("mine.java", "mine.java:3")]
)
def test_a_compiler_s_error_keeps_its_line(judge, name, place):
    status, out, _ = judge(1, name, "\n\nexist is not a program")
    assert (status, "does not compile" in out, place in out) == (1, True, True)


@pytest.mark.parametrize(("task", "name"), [(3, "mine.py"), (1, "mine.cpp")])
def test_other_tasks_and_languages_are_refused(judge, task, name):
    assert judge(task, name, "x")[:2] == (2, "")
