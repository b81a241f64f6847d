import os
import sys
from pathlib import Path

import pytest

from wordgrid.learn.practice import claims
from wordgrid.learn.practice.cases import cases
from wordgrid.learn.practice.checks import any_path, same_paths
from wordgrid.learn.practice.judge import Judge
from wordgrid.learn.practice.program import Fault, Outcome, Program
from wordgrid.learn.practice.programs import LANGUAGES, suffix_of
from wordgrid.learn.practice.tasks import TASKS
from wordgrid.learn.practice.verdict import Hearing

LEARNER = sys.executable, "-S", Path(__file__).with_name("learner.py")


@pytest.mark.slow(after=4)
@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_the_reference_passes_and_silence_does_not(task):
    named = [case for _, case in cases(task, seed=7, hard=True)]
    assert not any(
        map(Judge.of_program(task, lambda text: Outcome(task.run(text))).try_case, named)
    )
    assert Judge.of_program(task, lambda text: Outcome("")).try_case(named[0]).fault is Fault.WRONG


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
    miss = Judge.of_program(TASKS["1"], program).try_case(at_the_limits)
    assert (miss.fault, "RecursionError" in miss.detail) == (Fault.CRASH, True)


def test_hard_cases_defeat_plain_backtracking():
    hard = next(case for name, case in cases(TASKS["1"], 1, hard=True) if name == "a hard case")
    assert (
        Judge.of_program(TASKS["1"], Program([*LEARNER, "1"], timeout=0.5)).try_case(hard).fault
        is Fault.HANG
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
    judge = Judge.of_program(TASKS["15"], lambda text: Outcome("\n".join(lines)))
    assert (judge.try_case(facts) is None) == right
    assert judge.lacks_a_complexity == (len(lines) < 3)


def test_task_15_shows_our_reason_beside_the_program_s(wordgrid):
    Path("mine.py").write_text(wordgrid("practice", "solution", 15).out)
    status, out, _ = wordgrid("practice", "judge", 15, "mine.py")
    assert (status, out.count("\n  Yours  "), out.count("\n  Ours   ")) == (0, 4, 4)


def test_a_file_is_judged_whether_it_is_a_program_or_a_bare_solution(wordgrid):
    Path("whole.py").write_text(wordgrid("practice", "start", 6).out.replace("n []", "n words"))
    Path("bare.py").write_text(
        "class Solution:\n def findWords(self, board, words):\n  return words"
    )
    whole, bare = (wordgrid("practice", "judge", 6, name) for name in ("whole.py", "bare.py"))
    assert (whole.status, "wrong answer" in whole.out, "Input\n  1 1" in whole.out) == (
        1,
        True,
        True,
    )
    assert (bare.status, "wrong answer" in bare.out, 'Input\n  [["' in bare.out) == (1, True, True)
    assert "none.py: no such file" in wordgrid("practice", "judge", 6, "none.py").err


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("task", ["1", "14"])
def test_an_untouched_starter_has_no_solution_yet(wordgrid, task, language):
    name = f"mine{suffix_of(language)}"
    wordgrid("practice", "start", task, "--lang", language, "-o", name)
    status, out, _ = wordgrid("practice", "judge", task, name)
    assert (status, out.splitlines()[0]) == (1, f"Task {task}: there is no solution yet.")


def test_a_misspelt_method_is_named(wordgrid):
    Path("mine.py").write_text("class Solution:\n def exists(self, board, word):\n  return True")
    assert "needs exist, which is spelled exists" in wordgrid("practice", "judge", 1, "mine.py").err


@pytest.mark.parametrize(
    ("task", "returned"), [(6, "print(words)"), (1, "'true'"), (1, "print(words)")]
)
def test_what_is_not_an_answer_is_not_taken_for_one(wordgrid, task, returned):
    name = "exist" if task == 1 else "findWords"
    Path("mine.py").write_text(f"def {name}(board, words):\n  return {returned}")
    status, out, _ = wordgrid("practice", "judge", task, "mine.py")
    assert (status, "Your output\n  not an answer: " in out) == (1, True)


def test_a_whole_program_s_faulty_line_is_named_and_its_edit_is_a_hint(wordgrid):
    right = wordgrid("practice", "solution", 3).out
    Path("mine.py").write_text(right.replace("0 <= c + right", "0 < c + right"))
    line = 1 + right.partition("0 <= c + right")[0].count("\n")
    out = wordgrid("practice", "judge", 3, "mine.py").out
    assert (f"Line {line} is at fault" in out, "0 <= c" in out) == (True, False)
    assert "0 <= c + right" in wordgrid("practice", "judge", 3, "mine.py", "--show-edit").out


def test_a_failure_that_does_not_repeat_points_to_threads(wordgrid):
    once = "if [ -e ran ]; then echo true; else touch ran; echo false; fi"
    out = wordgrid("practice", "judge", 1, "--", "sh", "-c", once).out
    assert "does not repeat" in out
    assert "does not repeat" not in wordgrid("practice", "judge", 1, "--", "echo", "no").out


@pytest.mark.parametrize("name", ["11", "S3"])
def test_right_answers_alone_do_not_pass_a_parallel_task(name):
    task = TASKS[name]
    judge = Judge.of_program(task, lambda text: Outcome(task.run(text)))
    verdict = Hearing(judge, list(cases(task, 1))[:3], 1, False, True).verdict(print)
    assert (verdict.is_passed, verdict.miss) == (False, None)
    assert "  check: boards searched at once: yes" in verdict.details


@pytest.mark.parametrize(
    ("logged", "holds"),
    [
        ("", None),
        ("5 before, 2 after", True),
        ("4 before, 1 after", True),
        ("5 before, 5 after", False),
        ("9 before, 2 after", False),
    ],
)
def test_task_7_s_counts_of_nodes_are_read(logged, holds):
    assert claims.NODES_FALL.holds((("ab",), ("ab", "ba")), logged) is holds


def test_task_b_s_table_is_read():
    def table(last_naive, runs):
        rows = f"   100 10.00 5.00\n 10000 {last_naive} 50.00\ncrossover: 100\n"
        times = {"naive at W=100": "10 10 10", "trie at W=100": "4 5 6", "trie at W=10000": runs}
        times["naive at W=10000"] = f"{last_naive} " * 3
        return rows + "".join(f"runs of {name}: {each}\n" for name, each in times.items())

    good, bad = table("900.00", "40 50 60"), table("12.00", "50")
    for claim in claims.SWEEP_WINS, claims.MEANS:
        assert [claim.holds((), each) for each in (good, bad, "")] == [True, False, None]


def test_at_most_four_criteria_are_not_judged_and_each_says_why():
    unjudged = [each for task in TASKS.values() for each in task.sentences.unjudged]
    assert [len(each) for each in unjudged] == [2] * 4
