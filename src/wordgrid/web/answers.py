"""The work behind each endpoint. These run on the queue's threads."""

from dataclasses import fields, replace
from functools import lru_cache
from math import prod
from typing import Any

import wordgrid as wg
from wordgrid.learn.trace import explain
from wordgrid.make.shapes import parse_size
from wordgrid.render.chosen import ChosenWords, Report
from wordgrid.render.sheet import MAX_TITLE
from wordgrid.search.clock import Deadline
from wordgrid.search.finding import through
from wordgrid.search.scoring import Scorer
from wordgrid.web import schema
from wordgrid.web.queue import Allowance

Reply = dict[str, Any]


def solve(request: schema.SolveRequest, default: ChosenWords, time: Allowance) -> Reply:
    board = schema.limited_board(request.board, schema.MAX_SOLVED_CELLS, request.language)
    chosen = request.chosen(default, board)
    rules = chosen.suit(request.game(), board)
    report = Report.of(wg.solve(board, chosen.lexicon(rules), rules, timeout=time.seconds), chosen)
    if request.through:  # afterwards, since a word that this drops is not missing
        kept = through(report.solution, request.through, Deadline(None, time.stop))
        report = replace(report, solution=kept)
    reply = report.to_json()
    if chosen.own and not isinstance(request.words, list):
        reply["written"] = {word: report.written(word) for word in report.solution.words}
    return reply | ({"capitals": rules.writing.capitals} if rules.writing.capitals else {})


def find(request: schema.FindRequest, time: Allowance) -> Reply:
    board = schema.limited_board(request.board, schema.MAX_CELLS, request.language)
    (word,) = schema.limit_words([request.word], 1)
    match = wg.find(board, word, request.game(), timeout=time.seconds)
    return {"match": match and match.to_json()}


def score(request: schema.ScoreRequest, default: ChosenWords, time: Allowance) -> Reply:
    for board in request.boards:
        # Shorter text cannot be too large, and is left for the batch to parse.
        if not isinstance(board, str) or len(board) > schema.MAX_CELLS:
            schema.limited_board(board, schema.MAX_CELLS, request.language)
    chosen = request.chosen(default)
    make = _kept_scorer if chosen is default or not chosen.own else Scorer
    rules = chosen.suit(request.game())
    scorer = make(chosen.lexicon(rules), rules)
    return {"scores": scorer.within(request.boards, Deadline(time.seconds, time.stop)).tolist()}


_kept_scorer = lru_cache(maxsize=8)(Scorer)


def trace(request: schema.ExplainRequest, time: Allowance) -> Reply:
    board = schema.limited_board(request.board, schema.MAX_SOLVED_CELLS, request.language)
    words = request.chosen(None, board, schema.MAX_EXPLAINED_WORDS).entries()
    return explain(
        board,
        words,
        request.game(),
        one_word=request.one_word,
        prune=request.prune,
        max_steps=request.max_steps,
        timeout=time.seconds,
    ).to_json()


def puzzle(request: schema.PuzzleRequest, time: Allowance) -> Reply:
    reading = _list(request)
    (made,) = _puzzles(request, list(reading.words or ()), 1, time)
    return made.to_json() | {"pages": made.svg_pages(_sheet(request, reading))}


def puzzle_pdf(request: schema.PdfRequest, time: Allowance) -> bytes:
    reading = _list(request)
    sheet = _sheet(request, reading)
    return wg.to_pdf(_puzzles(request, list(reading.words or ()), request.count, time), sheet)


def _list(request: schema.PuzzleRequest) -> wg.Reading:
    if (request.words is None) == (request.words_text is None):
        raise wg.InputError("give either words or words_text")
    if request.words:
        return wg.Reading(words=request.words)
    return request.pasted(request.words_text or "", "words")


def _sheet(request: schema.PuzzleRequest, reading: wg.Reading) -> wg.Sheet:
    sheet = wg.Sheet(**request.model_dump(include={field.name for field in fields(wg.Sheet)}))
    if sheet.title is None and reading.title:
        return replace(sheet, title=reading.title[:MAX_TITLE])
    return sheet


def _puzzles(
    request: schema.PuzzleRequest, words: list[str], count: int, time: Allowance
) -> list[wg.Puzzle]:
    schema.limit_words(words, schema.MAX_PUZZLE_WORDS, schema.MAX_PUZZLE_WORD_LETTERS)
    avoid = (
        wg.parse(request.avoid_text, "words", column="all", names=True).words
        if request.avoid_text
        else None
    )
    letters = sum(map(len, words))
    cells = (
        prod(parse_size(request.size)) if request.size else max(letters, max(map(len, words)) ** 2)
    )
    if cells > schema.MAX_PUZZLE_CELLS or count * cells > schema.MAX_PRINTED_CELLS:
        raise wg.InputError(
            f"this service makes puzzles of up to {schema.MAX_PUZZLE_CELLS:,} cells, and "
            f"{schema.MAX_PRINTED_CELLS:,} in all. Use the wordgrid puzzle command for more"
        )
    options = request.model_dump(
        include={
            "size",
            "seed",
            "difficulty",
            "directions",
            "bends",
            "shape",
            "fold_accents",
            "language",
        }
    )
    avoid = schema.limit_words(list(avoid or ()), schema.MAX_WORDS)
    return list(wg.class_set(count, words, avoid=avoid, timeout=time.seconds / count, **options))
