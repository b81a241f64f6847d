import os
import sys
from pathlib import Path

import pytest

from wordgrid.learn.practice.cases import cases
from wordgrid.learn.practice.checks import any_path, same_paths
from wordgrid.learn.practice.judge import Judge
from wordgrid.learn.practice.program import Fault, Outcome, Program
from wordgrid.learn.practice.tasks import TASKS

LEARNER = sys.executable, "-S", Path(__file__).with_name("learner.py")


@pytest.mark.slow(after=4)
@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_the_reference_passes_and_silence_does_not(task):
    named = [case for _, case in cases(task, seed=7, hard=True)]
    assert not any(map(Judge(task, lambda text: Outcome(task.run(text))).try_case, named))
    assert Judge(task, lambda text: Outcome("")).try_case(named[0]).fault is Fault.WRONG


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("task", ["1", "3", "6", "S2"])
def test_plain_backtracking_in_python_passes(wordgrid, task):
    status, out, _ = wordgrid("practice", "judge", task, "--", *LEARNER, task)
    assert (status, "passed all" in out) == (0, True)


@pytest.mark.slow
def test_hard_cases_need_more_than_backtracking(wordgrid):
    status, out, _ = wordgrid("practice", "judge", "1", "--hard", "--", *LEARNER, "1", "tiring")
    assert (status, "a hard case" in out) == (1, True)


@pytest.mark.slow(after=3)
@pytest.mark.parametrize(
    ("task", "mistake"),
    [
        *((task, mistake) for task in ("1", "6") for mistake in (
            "reusing cells", "never unmarking", "wrong neighbours", "wrapping round an edge",
            "assuming a square",
        )),
        ("3", "counting paths"),
        ("6", "reporting twice"),
        ("S2", "reading Qu as q"),
        ("S2", "counting Qu as one letter"),
    ],
)  # fmt: skip
def test_each_usual_mistake_fails_on_a_small_board(wordgrid, task, mistake):
    command = "practice", "judge", task, "--save", "input.txt", "--", *LEARNER, task, mistake
    status, out, _ = wordgrid(*command)
    height, width = map(int, Path("input.txt").read_text().split()[:2])
    assert (status, height * width <= 6, "random" in out) == (1, True, False)
    assert all(part in out for part in ("Input", "Expected"))


def test_the_limits_overflow_a_default_stack():
    program = Program([*LEARNER, "1", "overflowing the stack"], timeout=30)
    at_the_limits = next(case for name, case in cases(TASKS["1"], 1) if name == "the limits")
    miss = Judge(TASKS["1"], program).try_case(at_the_limits)
    assert (miss.fault, "RecursionError" in miss.detail) == (Fault.CRASH, True)


def test_hard_cases_defeat_plain_backtracking():
    hard = next(case for name, case in cases(TASKS["1"], 1, hard=True) if name == "a hard case")
    assert (
        Judge(TASKS["1"], Program([*LEARNER, "1"], timeout=0.5)).try_case(hard).fault is Fault.HANG
    )


@pytest.mark.parametrize(
    ("script", "report"),
    [
        ("echo oh >&2; exit 3", "crash"),
        ("kill -SEGV $$", "signal 11"),
        ("sleep 60", "hang"),
        ("yes", "endless output"),
        ("yes >&2", "endless output"),
        (r"printf '\033[2J\377'", "wrong answer"),
    ],
)
def test_each_kind_of_failure_is_named(wordgrid, script, report):
    timeout = 0.2 if report == "hang" else 30
    status, out, _ = wordgrid(
        "practice", "judge", 15, "--timeout", timeout, "--", "sh", "-c", script
    )
    assert (status, report in out, "\x1b" in out) == (1, True, False)


@pytest.mark.slow(after=1)
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a process adopt orphans")
@pytest.mark.parametrize("ending", ["exit 0", "sleep 60"])
def test_no_process_is_left_behind(ending):
    script = f"sleep 60 & echo $!; setsid sleep 60 & echo $!; sleep 0.1; {ending}"
    children = Program(["sh", "-c", script], timeout=3)("").output.split()
    assert len(children) == 2
    for pid in children:
        with pytest.raises(ProcessLookupError):
            os.kill(int(pid), 0)


def test_saving_a_failure_never_replaces_the_program(wordgrid):
    Path("mine.py").write_text("print()")
    assert (
        wordgrid("practice", "judge", 1, "--save", "mine.py", "--", "python", "mine.py").status == 2
    )
    assert Path("mine.py").read_text() == "print()"


def test_a_program_that_cannot_start_is_bad_input(wordgrid):
    assert wordgrid("practice", "judge", 1, "--", "./missing")[:2] == (2, "")


@pytest.mark.parametrize(
    ("printed", "right"),
    [
        (["(0,0) (1,0) (1,1)"], True),
        (["(1, 1) (0, 1) (0, 0)"], True),
        (["(0,0) (0,1) (0,0)"], False),
        (["(0,0) (1,1) (0,1)"], False),
        (["(0,0) (0,1) (0,2)"], False),
        (["(0,0) (0,1) (1,1) done"], False),
        ([], False),
    ],
)
def test_any_legal_path_is_accepted(printed, right):
    assert any_path((("AB", "BA"), "ABA"), ["(0,0) (0,1) (1,1)"], printed) == right


def test_all_paths_may_come_in_any_order_but_only_once():
    assert same_paths((), ["(0,0)", "(0,1)"], ["(0,1)", "(0,0)"])
    assert not same_paths((), ["(0,0)", "(0,1)"], ["(0,1)", "(0,0)", "(0,0)"])


def test_a_cut_down_input_is_not_called_the_example(wordgrid):
    out = wordgrid("practice", "judge", 1, "--", "echo", "false").out
    assert ("an input cut down from case 1 of" in out, "example" in out) == (True, False)


def test_a_program_that_prints_nothing_is_told_of_leetcode_s_form(wordgrid):
    assert "judge 6 --leetcode FILE" in wordgrid("practice", "judge", 6, "--", "true").out
    assert "--leetcode" not in wordgrid("practice", "judge", 6, "--", "echo", "x").out


def test_a_right_program_that_reports_nothing_passes_and_is_told_what_was_not_checked(wordgrid):
    status, out, _ = wordgrid("practice", "judge", 1, "--", *LEARNER, 1)
    assert (status, "does not report it: The board is as it was" in out) == (0, True)


@pytest.mark.parametrize(
    ("facts", "lines", "right"),
    [
        ((False, False, 1), ["WORD_SEARCH_DFS"], True),
        ((False, False, 1), ["WORD_SEARCH_DFS", "No reuse", "O(m * n * 3^L)"], True),
        ((False, False, 1), ["WORD_SEARCH_DFS", "No reuse", "O(M*N)"], False),
        ((False, False, 1), ["WORD_SEARCH_DFS", "No reuse"], False),
        ((False, False, 9), ["WORD_SEARCH_II_TRIE", "A trie", "O(W*M*N*4^L)"], False),
        ((False, True, 9), ["AHO_CORASICK_LINES", "Lines", "O(lines·length + matches)"], True),
        ((True, False, 1), ["WALK_COUNT_MATRIX", "Only its cell matters", "O(k*M*N)"], True),
        ((False, True, 9), ["AHO_CORASICK_LINES", "Each row is a 1D text", "O(K + M*N)"], True),
        ((True, False, 1), ["WALK_COUNT_MATRIX", "No memory of visits", "O((MN)³ log k)"], True),
        ((True, False, 1), ["WALK_COUNT_MATRIX", "No memory of visits", "O(M*N*4^k)"], False),
    ],
)
def test_task_15_s_method_and_complexity(facts, lines, right):
    judge = Judge(TASKS["15"], lambda text: Outcome("\n".join(lines)))
    assert (judge.try_case(facts) is None) == right
    assert bool(judge.unchecked) == (len(lines) < 3)


def test_task_15_shows_our_reason_beside_the_program_s(wordgrid):
    Path("mine.py").write_text(wordgrid("practice", "solution", 15).out)
    status, out, _ = wordgrid("practice", "judge", 15, "mine.py")
    assert (status, out.count("\n  Yours  "), out.count("\n  Ours   ")) == (0, 4, 4)


def test_a_file_is_judged_whether_it_is_a_program_or_a_bare_solution(wordgrid):
    Path("whole.py").write_text(wordgrid("practice", "start", 6).out)
    Path("bare.py").write_text("class Solution:\n def findWords(self, board, words):\n  return []")
    whole, bare = (wordgrid("practice", "judge", 6, name) for name in ("whole.py", "bare.py"))
    assert (whole.status, "wrong answer" in whole.out, "Input\n  1 1" in whole.out) == (
        1,
        True,
        True,
    )
    assert (bare.status, "wrong answer" in bare.out, 'Input\n  [["' in bare.out) == (1, True, True)
    assert "none.py: no such file" in wordgrid("practice", "judge", 6, "none.py").err
