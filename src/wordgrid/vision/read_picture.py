"""From a picture or a PDF to a `Reading`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from statistics import fmean

import numpy as np

from wordgrid.model.board import Cell
from wordgrid.model.languages import as_language
from wordgrid.model.letters import without_punctuation
from wordgrid.model.rows import Row
from wordgrid.reading import Reading, ReadOptions
from wordgrid.reading.spans import most
from wordgrid.system.errors import InputError, Place
from wordgrid.system.isolation import IsolatedFile, isolated
from wordgrid.system.limits import MAX_PIXELS
from wordgrid.vision import pdf_file, word_list
from wordgrid.vision.cells import CLEAR, SURE, Read
from wordgrid.vision.doubts import ONLY_TEXT, Unreadable
from wordgrid.vision.edges import lines_of, unclear_edge
from wordgrid.vision.grid import Grid, printed_grid, recognised_grid
from wordgrid.vision.lattice import MOST_TILES, Lattice
from wordgrid.vision.list_check import Settler
from wordgrid.vision.picture import Picture
from wordgrid.vision.pixels import Pixels, checked_page, decoded
from wordgrid.vision.recogniser import characters
from wordgrid.vision.text import Run, runs_around, runs_outside, text_layer, visible

_PAGES_LOOKED_AT, _CHARACTERS_LOOKED_AT = 20, 60_000
_MOST_OF_A_LIST = 0.85
_MOST_UNSURE, _MOST_UNSURE_ON_AN_EDGE = 0.25, 0.7  # of the cells
_MOST_FOR_A_LIST_TO_SETTLE = 0.6


def read_picture(data: bytes, options: ReadOptions, is_a_pdf: bool) -> Reading:
    if is_a_pdf:
        return _read_pdf(data, options)
    checked_page(1 if options.page is None else options.page, 1)
    return _recognised(decoded(data), options, "this picture")


def _read_pdf(data: bytes, options: ReadOptions) -> Reading:
    """With no page named, the first whose text is a grid, or else the first that seems to be."""
    with isolated(data, "PDF", more_memory=4 * MAX_PIXELS) as file:
        pages = file.call(pdf_file.count_pages)
        first = checked_page(1 if options.page is None else options.page, pages)
        numbers = range(1, min(pages, _PAGES_LOOKED_AT) + 1) if options.page is None else [first]
        number, reading = _first_grid(file, numbers, options)
        if reading is None:
            page = file.call(pdf_file.render, number)
    if reading is None:
        name = f"this PDF's page {number:,} of {pages:,}" if pages > 1 else "this PDF"
        reading = _recognised(np.array(page), options, name)
    reading.choices += [f"page {number:,} of {pages:,}"] * (pages > 1 and options.page is None)
    return reading


def _first_grid(
    file: IsolatedFile, numbers: Sequence[int], options: ReadOptions
) -> tuple[int, Reading | None]:
    """With no reading if that page must be recognised, as a scan with hidden text must."""
    seen = 0
    for number in numbers:
        printed = file.call(pdf_file.characters_on, number)
        if layer := text_layer(printed):
            page, text_ink = map(np.array, file.call(pdf_file.render_with_its_text, number))
            shown = visible(printed, text_ink)
            if len(shown) < len(printed) and not (layer := text_layer(shown)):
                return number, None
            with suppress(Unreadable):
                grid = printed_grid(page, text_ink, layer)
                # A font may say that its letters are other than they look.
                is_honest = grid.clear_cells >= (1 - _MOST_UNSURE) * len(grid.reads)
                runs = runs_outside(grid.lattice, shown)
                return number, _assembled(grid, runs, options) if is_honest else None
        if (seen := seen + len(printed)) > _CHARACTERS_LOOKED_AT:
            break
    return numbers[0], None


def _recognised(pixels: Pixels, options: ReadOptions, name: str) -> Reading:
    language = as_language(options.language)
    if language.alphabet[0] not in characters():
        raise InputError(
            f"{language.name} cannot be read from a picture: only Latin and Greek letters can"
        )
    try:
        grid = recognised_grid(pixels, language)
        _refuse_doubts(grid.reads, _MOST_FOR_A_LIST_TO_SETTLE)
        runs = [] if _is_a_game(grid) else runs_around(grid.grey, grid.lattice)
        return _assembled(grid, runs, options)
    except Unreadable as refusal:
        refusal.cause = f"{name} {refusal.cause}"
        raise


def _is_a_game(grid: Grid) -> bool:
    """A game may list the words that have been found, and those are no worksheet's list."""
    cells = grid.lattice.found.size
    has_tiles = cells <= 16 or grid.is_pale or not _is_on_paper(grid.grey, grid.lattice)
    return cells <= MOST_TILES and has_tiles


def _is_on_paper(grey: Pixels, lattice: Lattice) -> bool:
    """Whether at most one thin rule parts the cells. Tiles have an edge each, and a gap."""
    along = np.linspace(0.3, 0.7, 60)[:, None, None, None]
    between = (1 - along) * lattice.centres[:, :-1] + along * lattice.centres[:, 1:]
    x, y = np.moveaxis(np.clip(between, 0, np.array(grey.shape[::-1]) - 1).astype(int), -1, 0)
    profiles = grey[y, x].reshape(len(along), -1).astype(int)
    dark = profiles < profiles.max(axis=0) - 12
    edges = (dark[1:] & ~dark[:-1]).sum(axis=0)
    return bool(np.median(edges) <= 1 and np.median(dark.mean(axis=0)) < 0.25)


def _assembled(grid: Grid, runs: list[Run], options: ReadOptions) -> Reading:
    height, width = grid.lattice.shape
    are_numbers = most(read.tile.isdecimal() for read in grid.reads.values())
    if are_numbers and any(len(read.tile) > 1 for read in grid.reads.values()):
        raise Unreadable("shows a table of numbers")
    reading, settler = _with_its_list(grid, runs, options)
    reads = settler.reads
    if (
        are_numbers
        and not reading.words
        and (options.expect is None or len(reads) < height * width)
    ):
        raise Unreadable("shows a table of numbers, with no list of those to find")
    if min(height, width) < 3 and not reading.words:  # such as a title in spaced capitals
        raise Unreadable(ONLY_TEXT)
    _refuse_doubts(reads, _MOST_UNSURE)
    unsure = {cell for cell, read in reads.items() if read.chance < SURE}
    for side, line in lines_of((height, width)).items():
        own = [reads[cell].chance < CLEAR for cell in line if cell in reads]
        if len(own) > 2 and fmean(own) > _MOST_UNSURE_ON_AN_EDGE:
            raise unclear_edge(side)
    tiles = {cell: read.tile for cell, read in reads.items()}
    tiles |= {cell: f"{tiles[cell]}:{name}" for cell, name in grid.bonuses.items() if cell in tiles}
    rows = [
        Row([tiles.get((r, c)) for c in range(width)], Place(part=f"row {r + 1}"))
        for r in range(height)
    ]
    settled = {cell: word for cell, word in settler.settled.items() if cell not in grid.unsure}
    picture = Picture(grid.pixels, grid.lattice.centres, sorted(unsure | grid.unsure), settled)
    game = "ruzzle" if grid.bonuses else "lines" if height * width > MOST_TILES else None
    return replace(
        reading, rows=rows, language=options.language, picture=picture, game=reading.game or game
    )


def _with_its_list(grid: Grid, runs: list[Run], options: ReadOptions) -> tuple[Reading, Settler]:
    """The list, with the game in which it is hidden, and the cells as it has settled them."""
    lattice, candidates = grid.lattice, word_list.candidates(runs)
    top, straight = float(lattice.flattened(lattice.centres[0])[:, 1].min()), Reading()
    for game in "lines", "orthogonal":
        settler = Settler(grid.reads, lattice.shape, game, options.language, candidates)
        reading = word_list.list_among(runs, settler, top, options)
        words = list(reading.words or ())
        if game == "lines":
            straight = reading
        # With bends, some short words can be traced on any grid.
        elif words and fmean(map(settler.hides, words)) > _MOST_OF_A_LIST:
            words = list(map(without_punctuation, words))  # only straight lines match a phrase
        else:
            words = []
        if words:
            settler.settle(words)
            return replace(reading, words=words, game=game), settler
    return straight, settler


def _refuse_doubts(reads: dict[Cell, Read], most_unsure: float) -> None:
    unsure = sum(read.chance < CLEAR for read in reads.values())
    if unsure > most_unsure * len(reads):
        raise Unreadable(
            f"has a grid in which {unsure:,} of {len(reads):,} letters are unclear, drawn over, "
            "or not Latin"
        )
