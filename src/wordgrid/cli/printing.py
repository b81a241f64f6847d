"""The options that `puzzle` and `book` share."""

import click

from wordgrid.cli import options
from wordgrid.make.puzzle.making import DIFFICULTIES

grid = options.together(
    options.size("a small square that fits"),
    options.seed(),
    click.option(
        "--difficulty",
        type=click.Choice(list(DIFFICULTIES)),
        default="medium",
        show_default=True,
        help="easy runs across and down; medium adds two diagonals; hard runs backwards too.",
    ),
    options.directions,
    click.option("--bends", is_flag=True, help="Words snake up, down, left and right."),
    options.shape,
    click.option("--clues", is_flag=True, help="List each word's clue, from the next column."),
    click.option(
        "--avoid", metavar="FILE", multiple=True, help="More words that the grid must not spell."
    ),
    options.fold_accents,
)
looks = options.together(
    click.option("--large-print", is_flag=True, help="Larger words, and larger letters."),
    click.option("--lower-case", is_flag=True, help="Print the grid in small letters."),
    click.option("--word-bank", is_flag=True, help="With --clues, list their answers too."),
    click.option("--bare-key", is_flag=True, help="Leave the filler out of the answer key."),
    click.option("--font", type=options.FILE, help="For a PDF, a font to use before any other."),
    options.format("table", "json"),
    options.timeout("How long one puzzle may take."),
)
