"""The starters and the model solutions, built with the real toolchains."""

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
    judge = Judge(task, outcomes.get)
    assert (next(filter(None, map(judge.try_case, named)), None), judge.unchecked) == (None, set())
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
    assert (outcome.fault, outcome.errors.count("check: ")) == (None, len(task.claims))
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
# These change nothing that the answers depend on.
TRIE_CHANGED = {
    "python": ("found.add(node.word)", "found.add(node.word); node.hit = True"),
    "go": ("found[node.word] = true", "found[node.word] = true; trie.word = node.word"),
    "java": ("found.add(node.word);", "found.add(node.word);\nnode.children.put('#', new Trie());"),
}
MARKED_AND_RESTORED = "visited[r][c] = True", "visited[r][c] = True; board[r][c] = board[r][c]"


@pytest.mark.parametrize(
    ("task", "language", "mistake", "advice"),
    [
        *(("1", each, UNRESTORED[each], "not restored") for each in LANGUAGES),
        *(("11", each, TRIE_CHANGED[each], "trie was changed") for each in LANGUAGES),
        ("S3", "go", TRIE_CHANGED["go"], "trie was changed"),
        ("2", "python", MARKED_AND_RESTORED, "was written to"),
        ("B", "python", ("for word in words if any", "for word in words[1:] if any"), "different"),
    ],
)
def test_a_right_answer_fails_if_it_breaks_a_rule(wordgrid, build, task, language, mistake, advice):
    command = build(with_mistake(task, language, *mistake), language)
    status, out, _ = wordgrid("practice", "judge", task, "--", *command)
    assert (status, "broken rule" in out, advice in out) == (1, True, True)


def test_even_in_go_a_search_for_each_word_runs_out_of_time(build):
    naive = solution(TASKS["B"], "go")
    parts = naive[naive.index("func spells") : naive.index("// Trie is")]
    loop = """var found []string
    for _, word := range words { if exist(board, word) { found = append(found, word) } }
    return found"""
    text = with_mistake("6", "go", "return sweep(board, buildTrie(words))", loop) + parts
    (case,) = (case for name, case in cases(TASKS["6"], 1) if name in LESSONS)
    assert Judge(TASKS["6"], Program(build(text, "go"), 10)).try_case(case).fault is Fault.HANG


def test_an_unpruned_trie_fails_task_7_and_is_told_why(wordgrid, build):
    command = build(solution(TASKS["6"], "go"), "go")
    status, out, _ = wordgrid("practice", "judge", 7, "--timeout", 3, "--", *command)
    assert (status, "hang" in out, "cut from the trie" in " ".join(out.split())) == (1, True, True)
