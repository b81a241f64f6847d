"""wordgrid practice"""

import sys
from pathlib import Path
from textwrap import fill, indent

import click

from wordgrid.cli import options
from wordgrid.cli.course import hint_text, init, language_option, watch
from wordgrid.cli.inputs import refuse_to_overwrite
from wordgrid.cli.judge import judge, task_argument
from wordgrid.cli.output import emit, emit_lines, emit_table, tell
from wordgrid.learn.classify import Problem, classify
from wordgrid.learn.practice import measures
from wordgrid.learn.practice.programs import solution, starter
from wordgrid.learn.practice.statement import statement
from wordgrid.learn.practice.tasks import TASKS, Task
from wordgrid.render.chart import log_chart
from wordgrid.system.errors import InputError, whole_number
from wordgrid.system.files import NEW_TEXT, SVG, blaming, decode, read_within, write_whole
from wordgrid.system.limits import MAX_BOARD_BYTES

output_option = click.option(
    "-o", "--output", type=options.FILE, help="Write it to this new file, and do not print it."
)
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
    """State a task, with its limits, its criteria and an example."""
    emit(statement(task))


@command.command()
@task_argument
@click.argument("number", type=int, default=1)
def hint(task: Task, number: int) -> None:
    """Give one of a task's hints. Each gives away a little more."""
    count = len(task.sentences.hints)
    emit_lines([hint_text(task, whole_number("NUMBER", number, 1, count))])
    if number < count:
        tell(f"For the next: wordgrid practice hint {task.name} {number + 1}")


@command.command()
@task_argument
def run(task: Task) -> None:
    """Run the reference solution on standard input."""
    with blaming("standard input"):
        answer = task.run(decode(read_within(sys.stdin.buffer, MAX_BOARD_BYTES)))
    emit(answer)


@command.command()
@task_argument
@language_option
@output_option
def start(task: Task, lang: str, output: Path | None) -> None:
    """Give a starter program, with the search left to write."""
    _give(starter(task, lang), output)


@command.command("solution")
@task_argument
@language_option
@output_option
def model_solution(task: Task, lang: str, output: Path | None) -> None:
    """Give a model solution, as one whole program."""
    _give(solution(task, lang), output)


def _give(program: str, output: Path | None) -> None:
    if output:
        write_whole(output, program.encode(), NEW_TEXT)
        tell(f"Wrote {output}")
    else:
        emit(program)


for subcommand in init, watch, judge:
    command.add_command(subcommand)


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
