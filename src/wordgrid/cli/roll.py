"""wordgrid roll"""

import sys
from dataclasses import replace

import click

import wordgrid as wg
from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs
from wordgrid.cli.output import emit, emit_json, progress, show, tell
from wordgrid.make.dice import DICE_NAMES, shape_for
from wordgrid.make.roll.rolling import RollOrder, roll_to_order
from wordgrid.model.rules import Rules
from wordgrid.play.daily import Answers, puzzle_lists, refuse_too_large_to_answer
from wordgrid.system.chance import chosen_seed
from wordgrid.system.errors import plural

demands = options.together(
    options.seed(),
    options.size("the game's own"),
    options.shape,
    click.option(
        "--dice",
        type=click.Choice(DICE_NAMES),
        help="own is the game's, and none draws letters as often as the list uses them.  "
        "[default: the game's, if they fit]",
    ),
    click.option("--min-words", metavar="N", type=int, help="The fewest words on a board."),
    click.option("--max-words", metavar="N", type=int, help="The most."),
    click.option("--min-score", metavar="N", type=int, help="The lowest score of a board."),
    click.option("--max-score", metavar="N", type=int, help="The highest."),
    click.option(
        "--longest",
        metavar="N",
        type=int,
        help="Each board has a word of at least N letters, and no two have the same longest word.",
    ),
    click.option("--containing", metavar="WORD", multiple=True, help="A word that must be there."),
    click.option(
        "--avoid", metavar="FILE", multiple=True, help="More words that no board may spell."
    ),
    click.option(
        "--required",
        metavar="LIST",
        multiple=True,
        help="The words that must be found, and that the demands count.  "
        "[default: everyday, for a puzzle in English]",
    ),
    click.option(
        "--uncensored", is_flag=True, help="Let a board that is made to order spell anything."
    ),
)


@click.command("roll")
@click.option("--count", metavar="N", type=int, default=1, help="How many boards.  [default: 1]")
@demands
@click.option("--no-dead-tiles", is_flag=True, help="Every tile must be in some word.")
@click.option("--answers", is_flag=True, help="Give each board's words, hints and difficulty.")
@options.words()
@options.rules()
@options.format("table", "json")
@options.workers
@options.timeout()
@options.inputs()
@options.filling(RollOrder, "order")
def command(
    order: RollOrder,
    shape: str | None,
    avoid: tuple[str, ...],
    answers: bool,
    required: tuple[str, ...],
    words: tuple[str, ...],
    word: tuple[str, ...],
    rules: Rules,
    format: str,
    inputs: Inputs,
) -> None:
    """Roll random boards for games such as Boggle.

    Each is printed on one line. To hide a list of your own in a grid, use puzzle.
    """
    listed, rules, _ = inputs.words(words, word, rules)
    needed = inputs.words(required, (), rules).words if required else None
    order = replace(order, rules=rules, shape=inputs.shape(shape), avoid=inputs.avoided(avoid))
    if answers:
        listed, needed = puzzle_lists(listed, needed, rules, words_were_named=bool(words or word))
        refuse_too_large_to_answer(len(shape_for(rules, order.shape, order.size, order.dice).cells))
    counted = needed.lexicon(rules) if needed else None
    order = replace(order, words=listed.lexicon(rules), required=counted)
    boards = roll_to_order(replace(order, seed=(seed := chosen_seed(order.seed))))
    if order.seed is None:
        tell(f"Seed {seed}")
    with progress(order.count, shown=not sys.stdout.isatty()) as report:
        for done, board in enumerate(boards, 1):
            if answers:
                daily = wg.answers(
                    board, listed, rules, needed, uncensored=order.uncensored, timeout=order.timeout
                )
                _print(daily, rules, format)
            elif format == "json":
                emit_json({"board": board.map(rules.played).rows})
            else:
                emit(f"{board}\n")
            report(done, plural(done, "board"))


def _print(daily: Answers, rules: Rules, format: str) -> None:
    if format == "json":
        emit_json(daily.to_json())
    else:
        from wordgrid.render.games import answers_view

        show(answers_view(daily, rules))
