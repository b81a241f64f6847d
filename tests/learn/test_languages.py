"""The starters and the model solutions, built with the real toolchains."""

import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from wordgrid.learn.practice.cases import LESSONS, cases
from wordgrid.learn.practice.fields import write_case
from wordgrid.learn.practice.judge import Judge
from wordgrid.learn.practice.program import Fault, Outcome, Program
from wordgrid.learn.practice.programs import LANGUAGES, solution, starter
from wordgrid.learn.practice.tasks import TASKS

pytestmark = pytest.mark.slow

FILES = {"python": "main.py", "go": "main.go", "java": "Main.java"}
every_task = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
every_language = pytest.mark.parametrize("language", LANGUAGES)


def succeeds(command, **options):
    ran = subprocess.run(command, capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran


@pytest.fixture
def build(program, tmp_path):
    """From a program's text to the command that runs it."""

    def built(text, language, *flags):
        source = tmp_path / FILES[language]
        source.write_text(text, encoding="ascii")
        if language == "go":
            succeeds([program("go"), "build", *flags, "-o", tmp_path / "main", source])
            return [tmp_path / "main"]
        if language == "java":
            succeeds([program("javac"), "-Xlint:all", "-Werror", source])
            return [program("java"), "-XX:TieredStopAtLevel=1", "-cp", tmp_path, "Main"]
        return [sys.executable, "-S", source]

    return built


def in_a_process_each(command):
    def run(texts):
        with ThreadPoolExecutor(2) as pool:
            runs = pool.map(lambda text: succeeds(command, input=text), texts)
            return [Outcome(ran.stdout, errors=ran.stderr) for ran in runs]

    return run


@pytest.fixture(scope="module")
def in_one_jvm(program, tmp_path_factory):
    """Starting a JVM takes longer than almost any case."""
    harness = tmp_path_factory.mktemp("harness")
    succeeds([program("javac"), "-d", harness, Path(__file__).with_name("Cases.java")])

    def run(folder, texts):
        files = [folder / f"case-{at}" for at in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text)
        succeeds([program("java"), "-cp", harness, "Cases", folder, *files])
        printed = [(file.with_suffix(".out"), file.with_suffix(".err")) for file in files]
        return [Outcome(out.read_text(), errors=err.read_text()) for out, err in printed]

    return run


def outputs_of_a_right_program(task, run):
    named = [case for _, case in cases(task, seed=2026)]
    texts = [write_case(task.fields, case) for case in named]
    outcomes = dict(zip(texts, run(texts), strict=True))
    judge = Judge.of_program(task, outcomes.get)
    assert next(filter(None, map(judge.try_case, named)), None) is None
    assert judge.shown == set(task.claims)
    return [outcomes[text].output for text in texts]


@every_task
def test_the_model_solutions_pass_with_the_same_bytes(build, in_one_jvm, tmp_path, task):
    commands = {language: build(solution(task, language), language) for language in LANGUAGES}
    python = outputs_of_a_right_program(task, in_a_process_each(commands["python"]))
    go = outputs_of_a_right_program(task, in_a_process_each(commands["go"]))
    java = outputs_of_a_right_program(task, partial(in_one_jvm, tmp_path))
    assert python == go == java


@pytest.mark.parametrize("name", ["11", "S3"])
def test_go_s_race_detector_finds_nothing(build, name):
    command = build(solution(TASKS[name], "go"), "go", "-race")
    assert outputs_of_a_right_program(TASKS[name], in_a_process_each(command))


@every_language
@every_task
def test_every_starter_builds_reads_its_input_and_gives_nothing_away(build, task, language):
    text = starter(task, language)
    outcome = Program(build(text, language), timeout=60)(task.sentences.example)
    assert outcome.fault is None
    assert "neighbours(" not in text
    assert text.count("Your solution goes here") == len(task.functions)
    assert ("naive_ms" in outcome.errors) == (task.name == "B")


def test_the_programs_are_as_tidy_as_their_languages_ask(program, tmp_path):
    for task in TASKS.values():
        for make in solution, starter:
            (tmp_path / f"{make.__name__}{task.name}.py").write_text(make(task, "python"))
            (tmp_path / f"{make.__name__}{task.name}.go").write_text(make(task, "go"))
    assert succeeds([program("gofmt"), "-d", tmp_path]).stdout == ""
    succeeds([sys.executable, "-m", "ruff", "check", "--isolated", "--select=E4,E7,F", tmp_path])


def with_mistake(task, language, right, wrong):
    text = solution(TASKS[task], language)
    assert right in text
    return text.replace(right, wrong)


UNRESTORED = {
    "python": ("break  #", "return True  #"),
    "go": ("if len(rest) == 1 {\n", "if len(rest) == 1 {\nboard[at.r][at.c] = '#'\n"),
    "java": (
        "word.length()) return true;",
        "word.length()) { board[at.r][at.c] = '#'; return true; }",
    ),
}
# These clear a node's word as it is found, and put it back.
CLEARED_AND_PUT_BACK = {
    "python": (
        "found.add(node.word)",
        "found.add(node.word); kept, node.word = node.word, ''; node.word = kept",
    ),
    "go": (
        "found[node.word] = true",
        'found[node.word] = true; kept := node.word; node.word = ""; '
        "defer func() { node.word = kept }()",
    ),
    "java": ("found.add(node.word);", "{ found.add(node.word); node.children.remove('#'); }"),
}
ONE_AFTER_ANOTHER = {
    "python": ("list(pool.map(work,", "list(map(work, boards)) or list(pool.map(work,"),
    "go": ("n < runtime.NumCPU()", "n < 1"),
    "java": ("boards.parallelStream()", "boards.stream()"),
}
ONE_VISITED = {
    "python": (
        "visited: set[tuple[int, int]] = set()",
        "visited = vars(search).setdefault('visited', set())",
    ),
    "go": (
        "\tvisited := map[Cell]bool{}",
        "return shared(trie, board) }\nvar visited = map[Cell]bool{}\n"
        "func shared(trie *Trie, board Board) []string {",
    ),
    "java": (
        "boolean[][] visited = new",
        "return shared(trie, board); }\nstatic boolean[][] visited;\n"
        "static List<String> shared(Trie trie, List<String> board) { visited = new",
    ),
}
NOT_IN_PLACE = {
    "python": ("    sys.setrec", "    board = [row[:] for row in board]\n    sys.setrec"),
    "go": (
        "word string) bool {\n",
        "word string) bool {\nboard = append(Board{}, board...)\n"
        "for r := range board { board[r] = append([]byte{}, board[r]...) }\n",
    ),
    "java": (
        "board, String word) {\n",
        "board, String word) {\n"
        "board = Arrays.stream(board).map(char[]::clone).toArray(char[][]::new);\n",
    ),
}
# Chance decides which shows first: Go's detector, its check of maps, or a wrong answer.
ANY_SIGN_OF_A_RACE = "data race|concurrent map|share something"
# Every answer stays right, so only the detector can see this.
WRITTEN_UNCHANGED = (
    "found[node.word] = true",
    "found[node.word] = true; kept := node.word; node.word = kept",
)
MARKED_AND_RESTORED = "visited[r][c] = True", "visited[r][c] = True; board[r][c] = board[r][c]"
SLOWER_THAN_A_SEARCH = (
    "    supply = ",
    "    len(board) > 4 or [find_words(board, words) for _ in range(2)]\n    supply = ",
)


@pytest.mark.parametrize(
    ("task", "language", "mistake", "said"),
    [
        *(("1", each, UNRESTORED[each], "not restored") for each in LANGUAGES),
        *(("1", each, NOT_IN_PLACE[each], "not on the board itself") for each in LANGUAGES),
        *(("S3", each, ONE_AFTER_ANOTHER[each], "one after another") for each in LANGUAGES),
        ("11", "python", ONE_VISITED["python"], "share something"),
        ("11", "java", ONE_VISITED["java"], "share something"),
        ("11", "go", ONE_VISITED["go"], ANY_SIGN_OF_A_RACE),
        ("11", "python", CLEARED_AND_PUT_BACK["python"], "trie was changed"),
        ("S3", "go", CLEARED_AND_PUT_BACK["go"], ANY_SIGN_OF_A_RACE),
        ("S3", "go", WRITTEN_UNCHANGED, "data race"),
        ("S3", "java", CLEARED_AND_PUT_BACK["java"], "UnsupportedOperation"),
        ("2", "python", MARKED_AND_RESTORED, "was written to"),
        ("12", "python", SLOWER_THAN_A_SEARCH, "took longer than it saved"),
        ("B", "python", ("for word in words if any", "for word in words[1:] if any"), "different"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_right_answer_fails_if_it_breaks_a_rule(wordgrid, program, task, language, mistake, said):
    program({"go": "go", "java": "javac", "python": "python3"}[language])
    Path(FILES[language]).write_text(with_mistake(task, language, *mistake))
    status, out, _ = wordgrid("practice", "judge", task, FILES[language])
    assert status == 1, out
    assert re.search(said, " ".join(out.split())), out


NAIVE = {
    "4": """func answerQueries(words []string, queries [][2]string) (answers []string) {
        for _, query := range queries {
            known := false
            for _, word := range words { known = known || strings.HasPrefix(word, query[1]) }
            answers = append(answers, fmt.Sprint(known))
        }
        return
    }""",
    "13": """func findInLines(board Board, words []string) (found []string) {
        for _, word := range words {
            for turn := 0; turn < 4; turn++ {
                for _, row := range board {
                    if strings.Contains(string(row), word) { found = append(found, word) }
                }
            }
        }
        return
    }""",
}


@pytest.mark.parametrize("name", NAIVE)
def test_even_in_go_looking_through_all_the_words_runs_out_of_time(build, name):
    head = NAIVE[name].partition("(")[0]
    text = (
        starter(TASKS[name], "go").replace(head, "func unused").replace('"os"', '"os"\n"strings"')
    )
    (case,) = (case for label, case in cases(TASKS[name], 1) if label in LESSONS)
    judge = Judge.of_program(TASKS[name], Program(build(text + NAIVE[name], "go"), 4))
    assert judge.try_case(case).fault is Fault.HANG


@pytest.mark.parametrize("suffix", ["go", "java"])
def test_a_failing_case_is_shown_beside_the_textbook_s_trace(wordgrid, program, suffix):
    program({"go": "go", "java": "javac"}[suffix])
    language = solution(TASKS["1"], suffix)
    Path(f"mine.{suffix}").write_text(language.replace("{0, -1}, ", ""))
    status, out, err = wordgrid("explain", "--code", f"mine.{suffix}", "--format", "json")
    compared = json.loads(out)
    assert (status, compared["output"], compared["expected_output"]) == (1, ["false"], ["true"])
    assert (len(compared["trace"]["board"][0]), len(compared["trace"]["found"])) == (2, 1)
    assert f"mine.{suffix} answers false.\nThe answer is true." in err
    assert wordgrid("explain", "ab/", "--word", "ab", "--code", f"mine.{suffix}").status == 0


def test_even_in_go_a_search_for_each_word_runs_out_of_time(build):
    naive = solution(TASKS["B"], "go")
    parts = naive[naive.index("func spells") : naive.index("// Trie is")]
    loop = """var found []string
    for _, word := range words { if exist(board, word) { found = append(found, word) } }
    return found"""
    text = with_mistake("6", "go", "return sweep(board, buildTrie(words))", loop) + parts
    (case,) = (case for name, case in cases(TASKS["6"], 1) if name in LESSONS)
    assert (
        Judge.of_program(TASKS["6"], Program(build(text, "go"), 10)).try_case(case).fault
        is Fault.HANG
    )


def test_an_unpruned_trie_fails_task_7_and_is_told_why(wordgrid, build):
    command = build(solution(TASKS["6"], "go"), "go")
    status, out, _ = wordgrid("practice", "judge", 7, "--timeout", 3, "--", *command)
    assert (status, "hang" in out, "cut from the trie" in " ".join(out.split())) == (1, True, True)


def test_go_can_be_judged_without_its_race_detector(wordgrid, program):
    program("go")
    Path("main.go").write_text(solution(TASKS["11"], "go"))
    assert wordgrid("practice", "judge", 11, "main.go", "--no-race").status == 0
