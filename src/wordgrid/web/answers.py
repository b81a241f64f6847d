"""The work behind each endpoint. These run on the queue's threads."""

from dataclasses import fields
from functools import lru_cache
from math import prod
from typing import Any

import wordgrid as wg
from wordgrid.learn.trace import explain
from wordgrid.lexicon.wordlist import WordList
from wordgrid.make.shapes import parse_size
from wordgrid.search.chosen import ChosenWords
from wordgrid.search.clock import Deadline
from wordgrid.search.finding import through
from wordgrid.search.scoring import Scorer
from wordgrid.web import schema
from wordgrid.web.queue import Allowance

Reply = dict[str, Any]


def solve(request: schema.SolveRequest, default: ChosenWords, time: Allowance) -> Reply:
    board = schema.limited_board(request.board, schema.MAX_SOLVED_CELLS)
    chosen, rules = request.chosen(default), request.game()
    solution = wg.solve(board, chosen.lexicon, rules, timeout=time.seconds)
    reply = chosen.report(solution)  # first, since a word that `through` drops is not missing
    if request.through:
        solution = through(solution, request.through, Deadline(None, time.stop))
        reply |= solution.to_json()
    if request.words_text is not None:
        written = chosen.written(rules)
        reply["written"] = {word: written[word] for word in solution.words}
    return reply


def find(request: schema.FindRequest, time: Allowance) -> Reply:
    board = schema.limited_board(request.board, schema.MAX_CELLS)
    (word,) = schema.limit_words([request.word], 1)
    match = wg.find(board, word, request.game(), timeout=time.seconds)
    return {"match": match and match.to_json()}


def score(request: schema.ScoreRequest, default: ChosenWords, time: Allowance) -> Reply:
    for board in request.boards:
        # Shorter text cannot be too large, and is left for the batch to parse.
        if not isinstance(board, str) or len(board) > schema.MAX_CELLS:
            schema.limited_board(board, schema.MAX_CELLS)
    chosen = request.chosen(default)
    make = _kept_scorer if chosen is default or chosen.entries is None else Scorer
    scorer = make(chosen.lexicon, request.game())
    return {"scores": scorer.within(request.boards, Deadline(time.seconds, time.stop)).tolist()}


_kept_scorer = lru_cache(maxsize=8)(Scorer)


def trace(request: schema.ExplainRequest, time: Allowance) -> Reply:
    board, rules = schema.limited_board(request.board, schema.MAX_SOLVED_CELLS), request.game()
    words = request.chosen(None, schema.MAX_EXPLAINED_WORDS).in_order(rules)
    return explain(
        board,
        words,
        rules,
        one_word=request.one_word,
        prune=request.prune,
        max_steps=request.max_steps,
        timeout=time.seconds,
    ).to_json()


def puzzle(request: schema.PuzzleRequest, time: Allowance) -> Reply:
    (made,) = _puzzles(request, 1, time)
    return made.to_json() | {"pages": made.svg_pages(_sheet(request))}


def puzzle_pdf(request: schema.PdfRequest, time: Allowance) -> bytes:
    sheet = _sheet(request)
    return wg.to_pdf(_puzzles(request, request.count, time), sheet)


def _sheet(request: schema.PuzzleRequest) -> wg.Sheet:
    return wg.Sheet(**request.model_dump(include={field.name for field in fields(wg.Sheet)}))


def _puzzles(request: schema.PuzzleRequest, count: int, time: Allowance) -> list[wg.Puzzle]:
    if (request.words is None) == (request.words_text is None):
        raise wg.InputError("give either words or words_text")
    words = request.words or WordList.parse(request.words_text or "").entries
    schema.limit_words(words, schema.MAX_PUZZLE_WORDS, schema.MAX_PUZZLE_WORD_LETTERS)
    avoid = WordList.parse(request.avoid_text).entries if request.avoid_text else []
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
        include={"size", "seed", "difficulty", "directions", "bends", "shape", "fold_accents"}
    )
    avoid = schema.limit_words(avoid, schema.MAX_WORDS)
    return list(wg.class_set(count, words, avoid=avoid, timeout=time.seconds / count, **options))
