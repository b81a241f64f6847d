"""wordgrid book"""

from dataclasses import replace
from pathlib import Path

import click

from wordgrid.cli import options, printing
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import emit_json, progress, tell
from wordgrid.make.puzzle.book import Book, BookOrder, cover_of, make_book, pdf_of
from wordgrid.render.paper.press import PAGE_THICKNESS
from wordgrid.render.paper.sheet import KEYS_PER_PAGE, MAX_TITLE, Binding
from wordgrid.system.errors import InputError, plural
from wordgrid.system.files import PDF, blaming, decode, read_file, real_path, write_whole
from wordgrid.system.limits import MAX_FRONT_BYTES


@click.command("book")
@click.argument("table")
@click.option("-o", "--output", type=options.FILE, help="The book to write: FILE.pdf.")
@click.option("--cover", type=options.FILE, help="Also write its cover: FILE.pdf.")
@click.option("--cover-picture", type=options.FILE, help="A picture to fill the cover's front.")
@click.option(
    "--trim",
    metavar="WxH",
    default="6x9",
    show_default=True,
    help="The size of a page in inches, from 4x6 to 8.5x11.69; or a4, a5 or letter.",
)
@click.option(
    "--paper",
    type=click.Choice(list(PAGE_THICKNESS), case_sensitive=False),
    default="white",
    show_default=True,
    help="It decides the spine's width, and the most pages.",
)
@click.option("--title", help="[default: the table's own, if it has one]")
@click.option("--subtitle")
@click.option("--author")
@click.option("--copyright", metavar="TEXT", help="In place of the usual copyright notice.")
@click.option("--front", type=options.FILE, help="Your introduction and instructions: FILE.md.")
@click.option(
    "--keys-per-page", type=click.Choice(KEYS_PER_PAGE), help="[default: as the book needs]"
)
@printing.grid
@printing.looks
@options.inputs(of_themes=True)
@options.filling(BookOrder, "order")
@options.filling(Binding, "binding")
def command(
    order: BookOrder,
    binding: Binding,
    table: str,
    output: Path | None,
    cover: Path | None,
    cover_picture: Path | None,
    front: Path | None,
    shape: str | None,
    avoid: tuple[str, ...],
    font: Path | None,
    format: str,
    inputs: Inputs,
) -> None:
    """Make a book of word searches, ready for print on demand.

    TABLE has rows of theme,word; a column, a row or a titled block for each theme; or a workbook's
    sheet for each. It may also be a folder with a list for each, or - for standard input.
    """
    if not (output or cover or format == "json"):
        raise InputError("name the book with -o FILE.pdf")
    if cover_picture and not cover:
        raise InputError("--cover-picture needs --cover FILE.pdf")
    if output and cover and real_path(output) == real_path(cover):
        raise InputError("the book and its cover need a file each")
    for file in output, cover:
        options.require_suffix(file, ".pdf")
        refuse_to_overwrite(file, PDF, table, *avoid)
    if front:
        with blaming(front):
            text = decode(read_file(front, MAX_FRONT_BYTES), inputs.options.encoding)
            binding = replace(binding, front=text)
    themes = inputs.themes(table)
    if binding.title is None and themes.reading.title:
        binding = replace(binding, title=themes.reading.title[:MAX_TITLE])
    order = replace(order, themes=themes, shape=inputs.shape(shape), avoid=inputs.avoided(avoid))
    order = replace(order, language=inputs.options.language, binding=binding)
    with progress(len(themes)) as report:
        made = make_book(replace(order, progress=lambda done: report(done, plural(done, "puzzle"))))
    said = [f"Note: {caution}" for caution in made.cautions]
    said += _written(made, output, cover, cover_picture, font) if output or cover else []
    if format == "json":
        for puzzle in made.to_json():
            emit_json(puzzle)
    for line in said + [f"Seed {made.seed}"] * bool(output or cover or order.seed is None):
        tell(line)


def _written(
    made: Book, inside: Path | None, cover: Path | None, picture: Path | None, font: Path | None
) -> list[str]:
    """What to say of the files. Neither is written until both have been made."""
    pages, files, said = made.pages(), {}, []
    if inside:
        files[inside] = pdf_of(pages.all, pages.title, font)
        said.append(f"Wrote {inside}: {pages.summary}")
    if cover:
        outside = cover_of(pages, picture)
        files[cover] = pdf_of([outside.page], pages.title, font)
        said += [
            f"Wrote {cover}: {outside.summary}",
            outside.caution and f"Note: {outside.caution}.",
        ]
    for file, data in files.items():
        write_whole(file, data, PDF)
    return list(filter(None, [*said, pages.fault and f"{pages.fault}."]))
