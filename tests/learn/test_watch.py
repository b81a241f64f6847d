"""Quite different solutions, right and wrong, under `explain --code`."""

import json
import re
from pathlib import Path

import oracle
import pytest

import wordgrid as wg

SOLUTIONS = {file.stem: file.read_text() for file in Path(__file__).with_name("watched").iterdir()}
FOUR = wg.Rules.preset("orthogonal")


@pytest.fixture
def watch(wordgrid):
    def watched(code, board, words, *options):
        Path("mine.py").write_text(code)
        ran = wordgrid(
            "explain", board, "--word", words, "--code", "mine.py", "--format", "json", *options
        )
        run = json.loads(ran.out)
        assert ran.status == (not run["right"])
        for fault in run["faults"]:
            fault["source"] = run["code"][run["steps"][fault["step"]]["line"] - 1].strip()
        return run

    return watched


def changed(name, right, wrong):
    assert right in SOLUTIONS[name]
    return SOLUTIONS[name].replace(right, wrong)


@pytest.mark.slow(after=8)
@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("oaan/etae/ihkr/iflv", "oath,pea,eat,rain"),
        ("abce/sfcs/adee", "seec,abcb"),
        ("aab/aaa/baa", "aaaabb,aab,baaab"),
        ("ab/", "ba,a"),
        ("ab/cd", "ba,cab"),
    ],
)
@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_right_solution_has_no_fault_and_its_paths_and_marks_are_true(watch, name, board, words):
    run, rows = watch(SOLUTIONS[name], board, words), list(filter(None, board.split("/")))
    assert (run["faults"], run["found"]) == ([], oracle.solve(rows, run["words"], FOUR))
    starts = {word[:end] for word in run["words"] for end in range(len(word) + 1)}
    spelled = {"".join(rows[r][c] for r, c in step["path"]) for step in run["steps"]}
    assert set(run["found"]) <= spelled <= starts
    assert max(len(step["marked"]) for step in run["steps"]) >= max(
        map(len, run["found"] or ["ab"])
    )
    if not run["one_word"]:
        assert sorted(word for step in run["steps"] for word in step["words"]) == run["found"]


# A solution, its right text and the wrong; then a board, words, the fault and its line.
MISTAKES = {
    "no unmarking": (
        "in_place", "board[r][c] = letter", "pass",
        "caa/aaa/bcd", "aab,", "left marked", "return found",
    ),
    "an early return": (
        "in_place", "board[r][c] = letter",
        "if found: return True\n" + " " * 12 + "board[r][c] = letter",
        "ab/", "ab", "untidy", "if found: return True",
    ),
    "no removal from a set": (
        "visited_set", "self.used.remove((ny, nx))", "pass",
        "abd/bcx/xxa", "abcbd", "left marked", "return False",
    ),
    "a flag left set": (
        "flags", "on[p[0]][p[1]] = False", "pass",
        "caa/aaa/bcd", "aab", "left marked", "return ok",
    ),
    "a copy left marked": (
        "copied", "grid[row][col] = text[-1]", "pass",
        "ab/cd", "ab,ba", "left marked", "pass",
    ),
    "no lower bound": (
        "in_place", "r < 0 or c < 0 or ", "",
        "abc/def", "ac", "wrapped", "if board[r][c] != word[i]:",
    ),
    "no lower bound on rows": (
        "trie", "0 <= x <", "x <",
        "ab/cd/ef", "ae,ab", "wrapped", "ch = board[i][j]",
    ),
    "no marking": (
        "in_place", "board[r][c] = \"#\"", "pass",
        "ab/cd", "aba", "reused", None,
    ),
    "diagonals": (
        "trie", "(i - 1, j),", "(i - 1, j), (i + 1, j + 1),",
        "ab/cd", "ad,ab", "not adjacent", None,
    ),
    "no clearing": (
        "trie", " node.word = None", " pass",
        "aba/", "ab,x", "twice", "answer.append(node.word)",
    ),
    "a return after a find": (
        "trie", " node.word = None", " node.word = None; return",
        "abc/", "ab,abc", "missed", "node.word = None; return",
    ),
    "a direction forgotten": (
        "in_place", " or dfs(r, c - 1, i + 1)", "",
        "cb/xa", "abc", "missed", "return found",
    ),
    "one letter short": (
        "in_place", "i == len(word)", "i == len(word) - 1",
        "ab/cd", "abx", "false word", "return True",
    ),
    "a result dropped": (
        "visited_set", "if self.go(k + 1, nx, ny):", "if self.go(k + 1, nx, ny) and False:",
        "ab/cd", "abd", "missed", "if self.go(k + 1, nx, ny) and False:",
    ),
    "one row for all": (
        "flags", "[[False] * w for _ in range(h)]", "[[False] * w] * h",
        "abc/def", "ad", "shared rows", "on[p[0]][p[1]] = True",
    ),
    "a border left on": (
        "in_place", "def dfs", "for row in board: row.append('.')\n        def dfs",
        "ab/cd", "ab", "reshaped", None,
    ),
    "no answer": (
        "trie", "return answer", "print(answer)",
        "ab/cd", "ab,cd", "not an answer", "print(answer)",
    ),
    "no upper bound": (
        "in_place", " or r >= len(board)", "",
        "ab/", "ab", "raised", "if board[r][c] != word[i]:",
    ),
    "a slip": (
        "trie", "if node.word:", "if node.word",
        "ab/", "ab,a", "raised", "if node.word",
    ),
    "an exit": (
        "in_place", "letter = board[r][c]", "exit(3)",
        "ab/", "ab", "raised", "exit(3)",
    ),
    "a stack never popped": (
        "own_stack", "todo.pop()", "todo[-1]",
        "ab/cd", "ab", "endless", None,
    ),
    "no progress": (
        "in_place", "letter = board[r][c]", "return dfs(r, c, i)",
        "ab/", "ab", "too deep", "return dfs(r, c, i)",
    ),
}  # fmt: skip


@pytest.mark.slow(after=8)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_first_fault_is_the_mistake_and_is_at_its_step(watch, mistake):
    name, right, wrong, board, words, kind, source = MISTAKES[mistake]
    first = watch(changed(name, right, wrong), board, words)["faults"][0]
    assert (first["kind"], first["source"] if source else None) == (kind, source)


@pytest.mark.slow
def test_an_endless_loop_is_cut_to_a_few_turns_though_it_catches_everything(watch):
    code = "def exist(b, w):\n while True:\n  try:\n   b[0][0]\n  except BaseException:\n   pass"
    run = watch(code, "ab/", "ab")
    assert (len(run["steps"]) < 50, "lines 2 to 4" in run["faults"][0]["text"]) == (True, True)


@pytest.mark.slow
def test_a_line_that_blocks_is_named(watch):
    code = "import time\ndef exist(b, w):\n  x = 1\n  time.sleep(99)"
    (fault,) = watch(code, "ab/", "ab", "--timeout", 3)["faults"]
    assert (fault["kind"], fault["source"]) == ("blocked", "time.sleep(99)")


def test_a_run_that_is_cut_is_still_judged(watch):
    run = watch(SOLUTIONS["trie"], "oaan/etae/ihkr/iflv", "oath,eat", "--max-steps", 20)
    assert (len(run["steps"]), run["truncated"], run["right"]) == (21, True, True)


def test_capitals_reach_the_code_as_they_were_typed(watch):
    assert watch(SOLUTIONS["in_place"], "aB/Ab", "ab")["expected"] == []
    assert watch(SOLUTIONS["in_place"], "AB/CD", "ABD")["found"] == ["ABD"]


def test_a_wrap_that_is_never_followed_is_only_a_risk(watch):
    run = watch(changed("in_place", "r < 0 or c < 0 or ", ""), "ab/cd", "ab")
    assert ([fault["kind"] for fault in run["faults"]], run["right"]) == (["risk"], True)


def test_what_cannot_be_watched_is_refused(wordgrid):
    refused = {"ab/cd": "no class Solution", "a./cd": "no holes", "a" * 441: "400 cells"}
    for board, cause in refused.items():
        Path("mine.py").write_text("x = 1" if "class" in cause else SOLUTIONS["in_place"])
        status, _, err = wordgrid("explain", board, "--word", "ab", "--code", "mine.py")
        assert (status, cause in err) == (2, True)


def test_each_step_says_what_its_line_did(watch):
    steps = watch(SOLUTIONS["in_place"], "ab/", "ab")["steps"]
    said = [f"{step['text']} {step['why']}".strip() for step in steps]
    assert said[2:9] == [
        "Call dfs(r=0, c=0, i=0). That is a at (0,0).",
        "“i == len(word)” is false.",
        "“r < 0 or c < 0 or r >= len(board) or c >= len(board[0])” is false.",
        "Read a at (0,0). “board[r][c] != word[i]” is false.",
        "Read a at (0,0). Now letter = 'a'.",
        "Mark a at (0,0). The path spells “a”.",
        "Call dfs(r=1, c=0, i=1). (1,0) is off the board. The path spells “a”.",
    ]


def test_an_inference_alone_does_not_fault_a_right_answer(watch):
    untidy = changed("visited_set", "self.used.remove((ny, nx))", "pass")
    assert watch(untidy, "abx/bxx/cxx", "abd")["faults"] == []


@pytest.fixture
def hunt(wordgrid):
    def hunted(code, *options):
        Path("mine.py").write_text(code)
        ran = wordgrid("explain", "--code", "mine.py", "--format", "json", *options)
        return ran.status, json.loads(ran.out)

    return hunted


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_hunt_finds_a_small_case_for_each_mistake(hunt, mistake):
    name, right, wrong, *_ = MISTAKES[mistake]
    status, run = hunt(changed(name, right, wrong), "--timeout", 5)
    rows = ["".join(row) for row in run["board"]]
    assert (status, bool(run["faults"])) == (
        int(mistake not in ("an early return", "a border left on")),
        True,
    )
    if "cut down" in run["origin"]:
        assert (len("".join(rows)) <= 9, len(run["words"]) <= 2) == (True, True)
        assert run["expected"] == sorted(w for w in run["words"] if has(rows, w))


def has(rows, word):
    """The oracle ignores case, so capitals become other letters."""
    apart = str.maketrans("ABCDEFS", "αβγδεζη")
    return bool(
        list(oracle.paths([row.translate(apart) for row in rows], word.translate(apart), FOUR))
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", SOLUTIONS)
def test_a_hunt_says_on_how_many_cases_a_solution_is_right(hunt, name):
    status, run = hunt(SOLUTIONS[name])
    assert (status, run["faults"]) == (0, [])
    assert re.fullmatch(r"The answer is right on all [\d,]{3,} cases\.", *run["verdict"])


@pytest.mark.slow
@pytest.mark.parametrize("task", [1, 2, 5, 6, 7])
def test_our_own_starters_and_solutions_are_taken(wordgrid, hunt, task):
    status, run = hunt(wordgrid("practice", "start", task).out)
    assert (status, run["verdict"], run["repair"]) == (1, ["There is no solution yet."], None)
    assert hunt(wordgrid("practice", "solution", task).out)[0] == 0


@pytest.mark.slow
def test_leetcode_s_prelude(hunt):
    names = "maxsize, dumps, StringIO, timedelta, mean, datetime.date, json.loads, sys.path, inf"
    assert hunt(f"{names}\nassert pow(2, 3, 5) == 3\n{SOLUTIONS['in_place']}")[0] == 0


def test_a_large_case_that_fails_is_cut_down_unless_it_is_to_be_kept_whole(watch):
    board = "/".join(["abababababab"] * 11 + ["zyxababababa"])
    words = ",".join(["xyz", *("ab" * 3 + letter for letter in "cdefghijklm")])
    code = changed("trie", "(i, j - 1),", "")
    small, whole = (
        watch(code, board, words),
        watch(code, board, words, "--no-shrink", "--max-steps", 2000),
    )
    assert (len(small["board"]), len(small["words"]), small["truncated"]) == (1, 1, False)
    assert "your 12×12 board and 12 words" in small["origin"]
    assert (whole["missing"], whole["truncated"]) == (["xyz"], True)
    assert "The trace is cut after 2,000 steps" in whole["notice"]


def test_the_verdict_counts_missing_extra_and_repeated_words(watch):
    code = "def findWords(board, words):\n  return ['ab', 'ab', 'ab', 'bc', 'cd']"
    assert watch(code, "ab/cd", "ab,bc,cd,ac,db")["verdict"] == [
        "The answer is wrong.",
        "2 missing: ac, db.",
        "1 extra: bc.",
        "1 repeated: ab (3 times).",
    ]


NESTED = """def findWords(board, words):
    root = {}
    for word in words:
        node = root
        for letter in word:
            node = node.setdefault(letter, {})
        node["$"] = word
    found = []
    def go(r, c, node, seen):
        if (r, c) in seen or not (0 <= r < len(board) and 0 <= c < len(board[0])):
            return
        if board[r][c] not in node:
            return
        node = node[board[r][c]]
        if "$" in node:
            found.append(node.pop("$"))
        for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
            go(y, x, node, seen | {(r, c)})
    for r in range(len(board)):
        for c in range(len(board[0])):
            go(r, c, root, frozenset())
    return found
"""


def test_with_no_repair_no_line_is_blamed(hunt):
    twice_wrong = NESTED.replace("0 <= c <", "1 <= c <").replace("in words:", "in words[:1]:")
    status, run = hunt(twice_wrong)
    assert (status, run["repair"], {fault["line"] for fault in run["faults"]}) == (1, None, {None})


def test_a_repair_gives_the_first_fault_its_line(hunt):
    run = hunt(NESTED.replace("0 <= c <", "1 <= c <"))[1]
    assert (run["faults"][0]["line"], run["repair"]["line"]) == (10, 10)
    assert run["repair"]["source"] == NESTED


@pytest.mark.slow(after=2)
@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def findWords(board, words):\n  print(words)", "It does not return a list of words"),
        ("def exist(board, word):\n  return 'true'", "It does not return True or False"),
        ("class Solution:\n  def exists(self, b, w):\n    return b", "exist is misspelt"),
        ("class Solution:\n  def exist(self, board, word) -> bool:\n  ", "exist is still empty"),
    ],
)
def test_what_is_no_answer_is_not_called_right(watch, code, said):
    run = watch(code, "a/", "b" if "findWords" in code else "a")
    assert (run["right"], run["faults"][0]["title"]) == (False, said)
    assert "right" not in run["verdict"][0]


def test_stopping_once_every_word_is_found_is_only_advice(hunt):
    early = "            if len(answer) == len(words):\n                return\n"
    restoring = "            board[i][j] = ch\n"
    status, run = hunt(changed("trie", restoring, early + restoring))
    assert (status, [fault["kind"] for fault in run["faults"]]) == (0, ["untidy"])


def test_a_pasted_case_chooses_its_problem(wordgrid):
    one, many = (
        json.loads(wordgrid("explain", "-", "--format", "json", stdin=text).out)
        for text in ('[["a","B"]], word = "ab"', 'board = [["a","B"]], words = ["ab"]')
    )
    assert (one["one_word"], one["found"], one["board"]) == (True, [], [["a", "B"]])
    assert (many["one_word"], many["found"]) == (False, ["ab"])
    capitals = json.loads(wordgrid("explain", '[["A","B"]]\n"AB"', "--format", "json").out)
    assert (capitals["board"], capitals["found"]) == ([["A", "B"]], ["AB"])


def test_a_hunt_catches_what_one_case_leaves_for_the_next(hunt):
    status, run = hunt("found = []\n" + NESTED.replace("    found = []\n", ""))
    assert (status, "right by itself, but not after" in run["origin"]) == (1, True)
    assert run["extra"] or run["repeated"]


@pytest.mark.parametrize(
    "text",
    [
        'Input: board = [["A","B"]], word = "ab"\nOutput: false',
        'board =\n[["A","B"]]\nword =\n"ab"',
    ],
)
def test_leetcode_s_own_layouts_are_word_search_i(wordgrid, text):
    trace = json.loads(wordgrid("explain", "-", "--format", "json", stdin=text).out)
    assert (trace["one_word"], trace["words"], trace["found"]) == (True, ["ab"], [])


def test_a_call_that_a_guard_turns_away_is_no_visit_to_the_last_row(wordgrid):
    Path("mine.py").write_text("""
def exist(board, word):
    def dfs(r, c, i):
        if i == len(word):
            return True
        if not (0 <= r < len(board) and 0 <= c < len(board[0])) or board[r][c] != word[i]:
            return False
        return dfs(r - 1, c, i + 1) or dfs(r, c + 1, i + 1) or dfs(r, c - 1, i + 1)
    return any(dfs(r, c, 0) for r in range(len(board)) for c in range(len(board[0])))
""")
    _, out, err = wordgrid("explain", "A/D", "--word", "AD", "--code", "mine.py")
    assert "without going on to D" in " ".join((out + err).split())
