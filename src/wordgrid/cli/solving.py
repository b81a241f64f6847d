"""The commands that work with a whole word list: solve, score and compile."""

import io
import os
import stat
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from pathlib import Path
from typing import Annotated, TextIO

from typer import Argument, Option

import wordgrid as wg
from wordgrid.cli import options as opt
from wordgrid.cli.options import Format
from wordgrid.cli.output import (
    cells_text,
    emit,
    emit_csv,
    emit_json,
    emit_lines,
    flush,
    progress,
    show,
)
from wordgrid.errors import InputError, plural, quote
from wordgrid.files import DEFAULT_ENCODING, blaming, known_encoding, write_whole
from wordgrid.letters import fold
from wordgrid.render.svg import board_svg
from wordgrid.search.scoring import Scorer


def solve(
    board: opt.BoardArgument,
    words: opt.WordsOption = None,
    word: opt.WordOption = None,
    rules: opt.RulesOption = "boggle",
    min_length: opt.MinLengthOption = None,
    plain_q: opt.PlainQOption = False,
    fold_accents: opt.FoldAccentsOption = False,
    format: opt.FormatOption = Format.TABLE,
    svg: Annotated[
        Path | None, Option(metavar="FILE", help="Also draw the board, with a word's path.")
    ] = None,
    draw: Annotated[
        str | None, Option(metavar="WORD", show_default="the longest", help="The word for --svg.")
    ] = None,
    timeout: opt.TimeoutOption = opt.DEFAULT_TIMEOUT,
    encoding: opt.EncodingOption = DEFAULT_ENCODING,
) -> None:
    """List every word on a board."""
    if draw is not None and svg is None:
        raise InputError("--draw needs --svg FILE")
    game = opt.rules_from(rules, min_length, plain_q, fold_accents)
    tiles = opt.board_from(board, encoding)
    chosen = opt.words_from(words, word, encoding)
    solution = wg.solve(tiles, chosen.lexicon, game, timeout=timeout)
    if svg:
        opt.refuse_to_overwrite(board, svg)
        opt.refuse_to_overwrite(words, svg)
        write_whole(svg, board_svg(solution.board, _match_to_draw(solution, draw)).encode())
    match format:
        case Format.TABLE:
            from wordgrid.render.terminal import solution_view

            show(solution_view(solution, str(chosen), chosen.written(game)))
        case Format.WORDS:
            emit_lines(solution.words)
        case Format.JSON:
            emit_json(solution.to_json())
        case Format.CSV:
            rows = ((m.word, m.points, cells_text(m.path)) for m in solution.matches)
            emit_csv(("word", "points", "path"), rows)


def _match_to_draw(solution: wg.Solution, wanted: str | None) -> wg.Match | None:
    word = solution.longest if wanted is None else fold(wanted)
    match = next((match for match in solution.matches if match.word == word), None)
    if match is None and wanted is not None:
        raise InputError(f"--draw: {quote(wanted)} is not among the words found")
    return match


def score(
    file: Annotated[
        str, Argument(metavar="FILE", help="One board a line, or - for standard input.")
    ],
    words: opt.WordsOption = None,
    word: opt.WordOption = None,
    rules: opt.RulesOption = "boggle",
    min_length: opt.MinLengthOption = None,
    plain_q: opt.PlainQOption = False,
    fold_accents: opt.FoldAccentsOption = False,
    workers: opt.WorkersOption = None,
    timeout: opt.TimeoutOption = opt.DEFAULT_TIMEOUT,
    encoding: opt.EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Score many boards: one board a line in, one score a line out."""
    game = opt.rules_from(rules, min_length, plain_q, fold_accents)
    scorer = Scorer(opt.words_from(words, word, encoding).lexicon, game, timeout)
    name = "standard input" if file == "-" else file
    with blaming(name):
        raw = sys.stdin.buffer if file == "-" else Path(file).open("rb")  # noqa: SIM115
    details = os.fstat(raw.fileno())
    size = details.st_size if stat.S_ISREG(details.st_mode) else None
    count = 0
    with (
        io.TextIOWrapper(raw, known_encoding(encoding)) as text,
        # On a terminal the scores themselves show the progress.
        progress(size, shown=not sys.stdout.isatty()) as report,
    ):
        lines = chain.from_iterable(_blocks_of_lines(text, name))
        for scores in scorer.stream(lines, workers, noun=f"{name}: line"):
            emit("%d\n" * len(scores) % tuple(scores.tolist()))
            flush()
            count += len(scores)
            report(raw.tell() if size else 0, plural(count, "board"))


def _blocks_of_lines(text: TextIO, name: str) -> Iterator[Iterator[str]]:
    """All lines but the blank ones at the very end, which displace no score."""
    held_back = 0
    with blaming(name):
        while block := text.readlines(1 << 16):
            blank = 0
            while block and not block[-1].strip(" \t\n,;"):
                block.pop()
                blank += 1
            if block:
                yield chain(repeat("", held_back), block)
                held_back = 0
            held_back += blank


def compile_list(
    words: Annotated[str, Argument(metavar="LIST", help="english, common, or a file of words.")],
    output: Annotated[
        Path, Option("--output", "-o", metavar="FILE", help="The file to write, such as list.wgl.")
    ],
    rules: opt.RulesOption = "boggle",
    fold_accents: opt.FoldAccentsOption = False,
    encoding: opt.EncodingOption = DEFAULT_ENCODING,
) -> None:
    """Turn a word list into a file that --words loads at once."""
    opt.refuse_to_overwrite(words, output)
    game = opt.rules_from(rules, fold_accents=fold_accents)
    lexicon = opt.words_from(words, None, encoding).lexicon.under(game)
    lexicon.save(output)
    emit_lines(
        [
            f"words       {len(lexicon):>11,}",
            f"trie nodes  {lexicon.trie_nodes:>11,}",
            f"DAWG nodes  {lexicon.dawg_nodes:>11,}",
        ]
    )
