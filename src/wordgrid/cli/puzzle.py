"""wordgrid puzzle"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import click

from wordgrid.cli import options, printing
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import emit_json, emit_lines, progress, tell
from wordgrid.lexicon.word_list import WordList
from wordgrid.make.puzzle.making import PuzzleOrder, make_set
from wordgrid.make.puzzle.result import Puzzle, svg_files, to_pdf
from wordgrid.make.puzzle.themed import make_sheets
from wordgrid.model.board import Cell, cells_text
from wordgrid.reading.themes import Themes
from wordgrid.render.marks import OUR_SVG
from wordgrid.render.paper.sheet import PAPERS, Sheet, split_labels
from wordgrid.system.chance import chosen_seed
from wordgrid.system.errors import InputError, plural, printable
from wordgrid.system.files import PDF, SVG, write_whole


@click.command("puzzle")
@click.argument("words", metavar="LIST")
@click.option("-o", "--output", type=options.FILE, help="The sheet to write: FILE.pdf or FILE.svg.")
@printing.grid
@click.option("--message", metavar="TEXT", help="What the unused letters spell.")
@click.option("--secret", metavar="WORD", multiple=True, help="A word to hide, but not to list.")
@click.option("--count", metavar="N", type=int, default=1, help="Different puzzles.  [default: 1]")
@click.option("--title", help="The heading of the sheet.  [default: the list's own, if it has one]")
@click.option(
    "--labels",
    metavar="NAME,DATE,KEY",
    callback=lambda context, option, text: split_labels(text) if text else None,
    help="In place of the language's own. Put one that holds a comma in quotes.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@printing.looks
@options.inputs(of_themes=True)
@options.filling(PuzzleOrder, "order")
@options.filling(Sheet, "sheet")
def command(
    order: PuzzleOrder,
    sheet: Sheet,
    words: str,
    output: Path | None,
    shape: str | None,
    avoid: tuple[str, ...],
    count: int,
    font: Path | None,
    format: str,
    inputs: Inputs,
) -> None:
    """Hide your own words in a word search, with its answer key.

    LIST is a file of words or phrases, or - for standard input. It may also be a table of themes,
    as for a book, and then each theme gets a sheet. For random boards to play on, use roll.
    """
    options.require_suffix(output, ".pdf", ".svg")
    kind = PDF if output and output.suffix.lower() == ".pdf" else SVG
    if font and kind is not PDF:
        raise InputError("--font needs -o FILE.pdf")
    refuse_to_overwrite(output if kind is PDF or count == 1 else None, kind, words, *avoid)
    given, first = inputs.themes_or_entries(words), chosen_seed(order.seed)
    seed_was_chosen = order.seed is None
    order = replace(order, shape=inputs.shape(shape), avoid=inputs.avoided(avoid))
    order = replace(order, language=inputs.options.language, seed=first)
    puzzles: list[Puzzle] = []
    with progress(count * (len(given) if isinstance(given, Themes) else 1)) as report:
        if isinstance(given, Themes):
            puzzles = make_sheets(given, order, count, lambda n: report(n, plural(n, "puzzle")))
        else:
            entries, sheet = (
                WordList(words, given.words or []).entries(),
                sheet.titled_by(given.title),
            )
            clues = given.clues if inputs.options.clues else None
            for made in make_set(count, replace(order, words=entries, clues=clues)):
                puzzles.append(made)
                report(len(puzzles), plural(len(puzzles), "puzzle"))
    files = _files(puzzles, sheet, output, font) if output else {}
    for file in files:  # only now are the names of all the drawings known
        refuse_to_overwrite(file, kind if file == output else OUR_SVG, words, *avoid)
    for file, data in files.items():
        write_whole(file, data, kind)
    for made in puzzles:
        if format == "json":
            emit_json(made.to_json())
        elif not output:
            emit_lines([*([printable(made.title)] if made.title else []), *_as_text(made, sheet)])
    for caution in dict.fromkeys(made.caution for made in puzzles if made.caution):
        tell(f"Note: {caution}")
    if files or seed_was_chosen:
        wrote = f"Wrote {', '.join(map(str, files))}. " if files else ""
        tell(f"{wrote}Seed {first}")


def _files(
    puzzles: list[Puzzle], sheet: Sheet, output: Path, font: Path | None
) -> dict[Path, bytes]:
    if output.suffix.lower() == ".pdf":
        return {output: to_pdf(puzzles, sheet, font)}
    pages = svg_files(puzzles, sheet, output.stem)
    return {output.with_stem(stem): page.encode() for stem, page in pages.items()}


def _as_text(made: Puzzle, sheet: Sheet) -> list[str]:
    shown = sheet.shown_tiles(made)

    def grid(is_shown: Callable[[Cell], bool]) -> list[str]:
        return [
            " ".join(shown[x] if x and is_shown((r, c)) else "." for c, x in enumerate(row))
            for r, row in enumerate(made.board.rows)
        ]

    used = {cell for hidden in made.words for cell in hidden.path}
    bare_key = [*grid(lambda cell: cell in used or bool(made.message)), ""] * sheet.bare_key
    width = max(len(hidden.entry) for hidden in made.words)
    key = [
        f"{printable(entry):<{width}}  from {cells_text(path[:1])} to {cells_text(path[-1:])}"
        for _, path, entry in made.words
    ]
    notes = [f"Secret: {', '.join(made.secret)}"] * bool(made.secret)
    notes += [f"Message: {made.message}"] * bool(made.message)
    return [*grid(lambda cell: True), "", *bare_key, *key, *map(printable, notes), ""]
