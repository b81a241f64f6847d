"""wordgrid puzzle"""

from pathlib import Path

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import Inputs, refuse_to_overwrite
from wordgrid.cli.output import TERMINAL, emit_json, emit_lines, tell
from wordgrid.jobs.printing import PuzzleRequest, Sheets, puzzle
from wordgrid.reading.options import TableOptions
from wordgrid.render.marks import OUR_SVG
from wordgrid.render.paper.plain_text import as_text
from wordgrid.system.errors import InputError
from wordgrid.system.files import HTML, PDF, SVG, write_whole


@click.command("puzzle")
@click.argument("entries", metavar="[LIST]", required=False)
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    help="FILE.pdf or FILE.svg to print, or FILE.html to play on a screen.",
)
@options.of(PuzzleRequest, reading=TableOptions)
@options.format("table", "json")
def command(entries: str | None, output: Path | None, inputs: Inputs, format: str) -> None:
    """Hide your own words in a word search, with its answer key.

    LIST is a file of words or phrases, or - for standard input. It may also be a table of themes,
    as for a book, and then each theme gets a sheet. With no words of your own, give a --theme
    such as halloween. For random boards to play on, use roll.
    """
    options.require_suffix(output, ".pdf", ".svg", ".html")
    entries, inputs = inputs.with_any_theme(entries)
    sources = list(filter(None, [entries, *inputs.list_files]))
    if _is_a_pdf(output):
        refuse_to_overwrite(output, PDF, *sources)
    elif "font" in inputs.given:
        raise InputError("--font needs -o FILE.pdf")
    request = inputs.request(PuzzleRequest, entries=inputs.themes_or_list(entries))
    sheets = puzzle(request, TERMINAL)
    written = _write(sheets, output, sources) if output else []
    for made in sheets.puzzles:
        if format == "json":
            emit_json(made.to_json())
        elif not output:
            emit_lines(as_text(made, sheets.sheet))
    for caution in sheets.cautions:
        tell(f"Note: {caution}")
    if written:
        tell(f"Wrote {', '.join(map(str, written))}. Seed {sheets.seed}")
    elif request.seed is None:
        tell(f"Seed {sheets.seed}")


def _is_a_pdf(output: Path | None) -> bool:
    return output is not None and output.suffix.lower() == ".pdf"


def _write(sheets: Sheets, output: Path, sources: list[str]) -> list[Path]:
    if _is_a_pdf(output):
        write_whole(output, sheets.to_pdf(), PDF)
        return [output]
    if output.suffix.lower() == ".html":
        refuse_to_overwrite(output, HTML, *sources)
        write_whole(output, sheets.to_html(), HTML)
        return [output]
    pages = {output.with_stem(stem): page for stem, page in sheets.to_svgs(output.stem).items()}
    for file in pages:  # all of them, before any is written
        refuse_to_overwrite(file, SVG if file == output else OUR_SVG, *sources)
    for file, page in pages.items():
        write_whole(file, page.encode(), SVG)
    return list(pages)
