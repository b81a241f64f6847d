"""The work behind each endpoint. These run on the queue's threads."""

from dataclasses import replace
from math import prod

import wordgrid as wg
from wordgrid import replies
from wordgrid.calls import fields_of
from wordgrid.learn.trace import explain
from wordgrid.make.puzzle.making import PuzzleOptions, PuzzleOrder, make_set
from wordgrid.render.chosen import ChosenWords
from wordgrid.render.looks import looks_json
from wordgrid.render.report import Report
from wordgrid.search.clock import Deadline
from wordgrid.search.finding import through
from wordgrid.search.scoring import Scorer
from wordgrid.sizes import parse_size
from wordgrid.web import schema
from wordgrid.web.queue import Allowance


def solve(request: schema.SolveRequest, default: ChosenWords, time: Allowance) -> replies.Solution:
    board = schema.limited_board(request.board, schema.MAX_SOLVED_CELLS, request.language)
    chosen = request.chosen(default, board)
    rules = chosen.suit(request.game(), board)
    solution = wg.solve(board, chosen.lexicon(rules), rules, timeout=time.seconds)
    report = Report.of(solution, chosen, request)
    if request.through:  # afterwards, since a word that this drops is not missing
        kept = through(report.solution, request.through, Deadline(None, time.stop))
        report = replace(report, solution=kept)
    reply = report.to_json()
    if chosen.own and not isinstance(request.words, list):
        reply["written"] = {word: report.written(word) for word in report.solution.words}
    if request.looks:
        reply["looks"] = looks_json(solution.board, rules)
    return reply


def find(request: schema.FindRequest, time: Allowance) -> replies.Find:
    board = schema.limited_board(request.board, schema.MAX_CELLS, request.language)
    (word,) = schema.limit_words([request.word], 1)
    match = wg.find(board, word, request.game(), timeout=time.seconds)
    return {"match": match.to_json() if match else None}


def score(request: schema.ScoreRequest, default: ChosenWords, time: Allowance) -> replies.Scores:
    for board in request.boards:
        # Shorter text cannot be too large, and is left for the batch to parse.
        if not isinstance(board, str) or len(board) > schema.MAX_CELLS:
            schema.limited_board(board, schema.MAX_CELLS, request.language)
    chosen = request.chosen(default)
    rules = chosen.suit(request.game())
    scorer = Scorer(chosen.lexicon(rules), rules)
    return {"scores": scorer.within(request.boards, Deadline(time.seconds, time.stop)).tolist()}


def trace(request: schema.ExplainRequest, time: Allowance) -> replies.Trace:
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


def puzzle(request: schema.PuzzleRequest, time: Allowance) -> replies.Puzzle:
    reading = _list(request)
    (made,) = _puzzles(request, list(reading.words or ()), 1, time)
    reply = made.to_json()
    reply["pages"] = made.svg_pages(_sheet(request, reading))
    return reply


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
    return wg.Sheet(**fields_of(wg.Sheet, request)).titled_by(reading.title)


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
    avoid = schema.limit_words(list(avoid or ()), schema.MAX_WORDS)
    order = PuzzleOrder(words, request.size, **fields_of(PuzzleOptions, request))
    order = replace(order, shape=request.shape, avoid=avoid, timeout=time.seconds / count)
    return list(make_set(count, order))
