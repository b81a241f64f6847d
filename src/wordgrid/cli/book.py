"""wordgrid book"""

from pathlib import Path

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import TERMINAL, emit_json, tell
from wordgrid.jobs.printing import BookRequest, Bound, book
from wordgrid.reading.options import TableOptions
from wordgrid.system.errors import InputError
from wordgrid.system.files import PDF, blaming, read_file, real_path, write_whole
from wordgrid.system.limits import MAX_PICTURE_BYTES


@click.command("book")
@click.argument("table", required=False)
@click.option("-o", "--output", type=options.FILE, help="The book to write: FILE.pdf.")
@click.option("--cover", type=options.FILE, help="Also write its cover: FILE.pdf.")
@click.option("--cover-picture", type=options.FILE, help="A picture to fill the cover's front.")
@options.of(BookRequest, reading=TableOptions)
@options.format("table", "json")
def command(
    table: str | None,
    output: Path | None,
    cover: Path | None,
    cover_picture: Path | None,
    inputs: Inputs,
    format: str,
) -> None:
    """Make a book of word searches, ready for print on demand.

    TABLE has rows of theme,word; a column, a row or a titled block for each theme; or a workbook's
    sheet for each. It may also be a folder with a list for each, or - for standard input.
    With no words of your own, give a --theme such as animals.
    """
    table, inputs = inputs.with_any_theme(table)
    if not (output or cover or format == "json"):
        raise InputError("name the book with -o FILE.pdf")
    if cover_picture and not cover:
        raise InputError("--cover-picture needs --cover FILE.pdf")
    if output and cover and real_path(output) == real_path(cover):
        raise InputError("the book and its cover need a file each")
    for file in output, cover:
        options.require_suffix(file, ".pdf")
        refuse_to_overwrite(file, PDF, table, *inputs.list_files)
    picture = _contents(cover_picture) if cover_picture else None
    bound = book(
        inputs.request(BookRequest, themes=inputs.themes(table), cover_picture=picture), TERMINAL
    )
    if cover_picture:
        _check_the_picture(bound, cover_picture)
    for caution in bound.book.cautions:
        tell(f"Note: {caution}")
    if output or cover:
        _write(bound, output, cover)
    if format == "json":
        for puzzle in bound.book.to_json():
            emit_json(puzzle)
    if output or cover or bound.request.seed is None:
        tell(f"Seed {bound.book.seed}")


def _contents(picture: Path) -> bytes:
    with blaming(picture):
        return read_file(picture, MAX_PICTURE_BYTES)


def _check_the_picture(bound: Bound, picture: Path) -> None:
    """Laying out the cover opens it, and then a fault is to be reported under its name."""
    _ = bound.pages
    with blaming(picture):
        _ = bound.cover


def _write(bound: Bound, inside: Path | None, cover: Path | None) -> None:
    """Neither file is written until both have been made."""
    files = {}
    if inside:
        files[inside] = bound.to_pdf(), bound.pages.summary
    if cover:
        files[cover] = bound.cover_to_pdf(), bound.cover.summary
    for file, (data, summary) in files.items():
        write_whole(file, data, PDF)
        tell(f"Wrote {file}: {summary}")
    if cover and bound.cover.caution:
        tell(f"Note: {bound.cover.caution}.")
    if bound.pages.fault:
        tell(f"{bound.pages.fault}.")
