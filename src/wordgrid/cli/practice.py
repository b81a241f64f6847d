"""wordgrid practice"""

import signal
import sys
from pathlib import Path
from textwrap import fill, indent

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import refuse_to_overwrite
from wordgrid.cli.output import Exit, emit, emit_lines, emit_table, progress
from wordgrid.errors import InputError, printable
from wordgrid.files import DEFAULT_ENCODING, SVG, blaming, decode, read_within, write_whole
from wordgrid.learn.classify import Problem, classify
from wordgrid.learn.practice import measures
from wordgrid.learn.practice.cases import cases
from wordgrid.learn.practice.fields import CASE
from wordgrid.learn.practice.judge import Miss, shrink, try_case
from wordgrid.learn.practice.program import Fault, Program
from wordgrid.learn.practice.starters import LANGUAGES, starter
from wordgrid.learn.practice.statement import statement
from wordgrid.learn.practice.tasks import TASKS, Task, task_named
from wordgrid.limits import MAX_BOARD_BYTES
from wordgrid.render.chart import log_chart
from wordgrid.search.clock import checked_timeout

task_argument = click.argument("task", callback=lambda context, option, name: task_named(name))
runs_option = click.option(
    "--runs", metavar="N", type=int, default=3, show_default=True, help="Runs to take the mean of."
)


@click.group("practice")
def command() -> None:
    """Work through 19 tasks, with a judge for any language."""


@command.command("list")
def list_tasks() -> None:
    """List the tasks."""
    emit_lines(f"{task.name:>2}  {task.sentences.title}" for task in TASKS.values())


@command.command()
@task_argument
def show(task: Task) -> None:
    """State a task, with its limits, a hint and an example."""
    emit(statement(task))


@command.command()
@task_argument
def run(task: Task) -> None:
    """Run the reference solution on standard input."""
    with blaming("standard input"):
        answer = task.run(decode(read_within(sys.stdin.buffer, MAX_BOARD_BYTES), DEFAULT_ENCODING))
    emit(answer)


@command.command()
@task_argument
@click.option("--lang", type=click.Choice(LANGUAGES), default="python", show_default=True)
def start(task: Task, lang: str) -> None:
    """Print a starter program, with one function left to write."""
    emit(starter(task, lang))


@command.command()
@task_argument
@click.argument("program", metavar="-- COMMAND...", nargs=-1, required=True)
@options.seed(1)
@click.option("--hard", is_flag=True, help="Add cases that need more than backtracking.")
@options.timeout("How long the program may take on one case.", 10)
@click.option("--save", type=options.FILE, help="Write the input that it fails on to this file.")
def judge(
    task: Task, program: tuple[str, ...], seed: int, hard: bool, timeout: float, save: Path | None
) -> Exit:
    """Judge your program, as in: judge 1 -- python solution.py"""
    checked_timeout(timeout)
    refuse_to_overwrite(save, CASE, *program)
    # The program is in a session of its own, so only the judge can stop it.
    for name in {"SIGTERM", "SIGHUP", "SIGBREAK"}.intersection(signal.Signals.__members__):
        signal.signal(signal.Signals[name], signal.default_int_handler)
    learner, named = Program(program, timeout), list(cases(task, seed, hard))
    with progress(len(named)) as report:
        for number, (name, case) in enumerate(named, 1):
            report(number - 1, name)
            if miss := try_case(task, case, learner):
                report(number - 1, "making the failure smaller")
                miss = shrink(task, miss, learner)
                break
    if miss is None:
        emit(f"Task {task.name}: passed all {len(named)} cases (seed {seed}).\n")
        return Exit.DONE
    emit(
        f"Task {task.name}: {miss.fault} on case {number} of {len(named)}, {name} (seed {seed}).\n"
    )
    emit_lines(map(printable, _report(miss)))
    if save:
        write_whole(save, miss.input.encode(), CASE)
    return Exit.NO


def _report(miss: Miss) -> list[str]:
    lines = [*miss.detail.splitlines(), "", "Input", *_excerpt(miss.input.splitlines())]
    pairs = enumerate(zip(miss.expected, miss.actual, strict=False))
    alike = next((at for at, (a, b) in pairs if a != b), min(len(miss.expected), len(miss.actual)))
    first = max(0, alike - 10) if miss.fault is Fault.WRONG else 0
    lines += ["Expected", *_excerpt(miss.expected, first)]
    if miss.fault is Fault.WRONG or miss.actual:
        lines += ["Your output", *_excerpt(miss.actual, first)]
    if len(miss.input) > 1000:
        lines += ["", "Use --save FILE to keep the whole input."]
    return lines


def _excerpt(lines: list[str], first: int = 0, most: int = 24) -> list[str]:
    shown = [line if len(line) <= 76 else line[:75] + "…" for line in lines[first : first + most]]
    before = [f"… {first:,} lines"] * (first > 0)
    after = [f"… {len(lines) - first - most:,} more lines"] * (len(lines) > first + most)
    return [f"  {line}" for line in before + shown + after or ["(nothing)"]]


@command.command("classify")
@click.argument("statement", nargs=-1)
@click.option("--reuse", is_flag=True, help="A cell may be used again.")
@click.option("--straight", is_flag=True, help="Words lie in straight lines.")
@click.option("--dictionary", is_flag=True, help="There are many words.")
@click.option("--one-word", is_flag=True, help="There is one word.")
def classify_problem(
    statement: tuple[str, ...], reuse: bool, straight: bool, dictionary: bool, one_word: bool
) -> None:
    """Name the method for a problem, and say why.

    Give the facts as options, or a STATEMENT such as "one word, distinct cells".
    """
    if bool(statement) == (reuse or straight or dictionary or one_word) or (
        dictionary and one_word
    ):
        raise InputError(
            "give a statement, or some of --reuse, --straight, and --dictionary or --one-word"
        )
    problem = (
        Problem.parse(" ".join(statement)) if statement else Problem(reuse, straight, dictionary)
    )
    verdict = classify(problem)
    reason = indent(fill(verdict.reason, 72), " " * 6).lstrip()
    emit_lines(
        [
            verdict,
            f"Given {problem}",
            f"Why   {reason}",
            f"Cost  {verdict.complexity}",
            f"Call  {verdict.call}",
        ]
    )


@command.command()
@options.seed(42)
@runs_option
@click.option("-o", "--output", "--plot", type=options.FILE, help="Also write a plot, FILE.svg.")
def crossover(seed: int, runs: int, output: Path | None) -> None:
    """Time a search for each word against one sweep (task B)."""
    options.require_suffix(output, ".svg")
    refuse_to_overwrite(output, SVG)
    timings = measures.crossover(seed, runs)
    sizes, *columns = zip(*timings, strict=True)
    methods = "naive loop", "trie sweep", "engine"
    rows = [(f"{size:,}", *(f"{ms:.2f}" for ms in times)) for size, *times in timings]
    emit_table([("W", *(f"{method} ms" for method in methods)), *rows])
    size = measures.crossover_size(timings)
    verdict = f"ahead from W = {size:,}" if size else "not ahead at any of these sizes"
    emit(f"\nCrossover: the trie sweep is {verdict}. Means of {runs} runs, seed {seed}.\n")
    if output:
        lines = dict(zip(methods, columns, strict=True))
        chart = log_chart("Finding W words on a 12×12 board", "W", "milliseconds", sizes, lines)
        write_whole(output, chart.encode(), SVG)


@command.command()
@click.argument("task", type=click.Choice(list(measures.MEASURES)))
@options.seed(42)
@runs_option
def measure(task: str, seed: int, runs: int) -> None:
    """Measure pruning (7), filtering (12) or merging (14)."""
    emit_table(measures.MEASURES[task](seed, runs))
