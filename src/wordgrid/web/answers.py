"""The work behind each endpoint. These run on the queue's threads, within its deadline."""

from dataclasses import replace
from math import prod

import wordgrid as wg
from wordgrid import replies
from wordgrid.calls import fields_of
from wordgrid.chance import chosen_seed
from wordgrid.clock import Deadline
from wordgrid.learn.trace import Trace, explain
from wordgrid.make.puzzle.entries import read_entries
from wordgrid.make.puzzle.making import PuzzleOptions, PuzzleOrder, make_set
from wordgrid.render.looks import looks_json
from wordgrid.render.report import Report
from wordgrid.rules import Rules
from wordgrid.search.finding import through
from wordgrid.search.scoring import Scorer
from wordgrid.sizes import parse_size
from wordgrid.web import schema
from wordgrid.web.export import standalone_page
from wordgrid.web.lists import Lists
from wordgrid.web.refusals import blaming_field


def solve(request: schema.SolveRequest, lists: Lists) -> replies.Solution:
    board = schema.limited_board(request.board, schema.MAX_SOLVED_CELLS, request.language)
    chosen = request.chosen(lists, board)
    rules = chosen.suit(request.game(), board)
    solution = wg.solve(board, chosen.lexicon(rules), rules)
    report = Report.of(solution, chosen, request)
    if request.through:  # afterwards, since a word that this drops is not missing
        kept = through(report.solution, request.through, Deadline(None))
        report = replace(report, solution=kept)
    reply = report.to_json()
    if chosen.own and not isinstance(request.words, list):
        reply["written"] = {word: report.written(word) for word in report.solution.words}
    if request.looks:
        reply["looks"] = looks_json(solution.board, rules)
    return reply


def find(request: schema.FindRequest) -> replies.Find:
    board = schema.limited_board(request.board, schema.MAX_CELLS, request.language)
    (word,) = schema.limit_words([request.word], 1)
    match = wg.find(board, word, request.game())
    return {"match": match.to_json() if match else None}


def score(request: schema.ScoreRequest, lists: Lists) -> replies.Scores:
    for board in request.boards:
        # Shorter text cannot be too large, and is left for the batch to parse.
        if not isinstance(board, str) or len(board) > schema.MAX_CELLS:
            schema.limited_board(board, schema.MAX_CELLS, request.language)
    chosen = request.chosen(lists)
    rules = chosen.suit(request.game())
    scorer = Scorer(chosen.lexicon(rules), rules)
    return {"scores": scorer.within(request.boards, Deadline(None)).tolist()}


def trace(request: schema.ExplainRequest) -> replies.Trace:
    return _explained(request)[0].to_json()


def trace_page(request: schema.ExplainRequest) -> str:
    return standalone_page(*_explained(request), request.max_steps)


def _explained(request: schema.ExplainRequest) -> tuple[Trace, wg.Reading, list[str]]:
    board = schema.limited_board(request.board, schema.MAX_SOLVED_CELLS, request.language)
    words = request.chosen(None, board, schema.MAX_EXPLAINED_WORDS).entries()
    return (
        explain(
            board,
            words,
            request.game(),
            one_word=request.one_word,
            prune=request.prune,
            max_steps=request.max_steps,
        ),
        board,
        words,
    )


def puzzle(request: schema.PuzzleRequest) -> replies.Puzzle:
    reading = _list(request)
    (made,) = _puzzles(request, list(reading.words or ()), 1)
    reply = made.to_json()
    reply["pages"] = made.svg_pages(_sheet(request, reading))
    return reply


def puzzle_pdf(request: schema.PdfRequest) -> bytes:
    reading = _list(request)
    sheet = _sheet(request, reading)
    return wg.to_pdf(_puzzles(request, list(reading.words or ()), request.count), sheet)


@blaming_field("words")
def _list(request: schema.PuzzleRequest) -> wg.Reading:
    if (request.words is None) == (request.words_text is None):
        raise wg.InputError("give either words or words_text")
    if request.words:
        return wg.Reading(words=request.words)
    return request.pasted(request.words_text or "", "words", schema.MAX_PUZZLE_WORDS)


def _sheet(request: schema.PuzzleRequest, reading: wg.Reading) -> wg.Sheet:
    sheet = wg.Sheet()
    for name, value in fields_of(wg.Sheet, request).items():
        with blaming_field(name):
            sheet = replace(sheet, **{name: value})
    return sheet.titled_by(reading.title)


def _puzzles(request: schema.PuzzleRequest, words: list[str], count: int) -> list[wg.Puzzle]:
    with blaming_field("words"):
        schema.limit_words(words, schema.MAX_PUZZLE_WORDS, schema.MAX_PUZZLE_WORD_LETTERS)
        read_entries(words, Rules.preset("lines"))
    with blaming_field("avoid"):
        schema.limit_lines(request.avoid_text or "", schema.MAX_WORDS)
        avoided = (
            wg.parse(request.avoid_text, "words", column="all", names=True)
            if request.avoid_text
            else wg.Reading()
        )
        avoid = schema.limit_words(list(avoided.words or ()), schema.MAX_WORDS)
    with blaming_field("seed"):
        seed = chosen_seed(request.seed)
    order = PuzzleOrder(words, request.size, **fields_of(PuzzleOptions, request))
    order = replace(order, seed=seed, shape=request.shape, avoid=avoid, timeout=None)
    with blaming_field("size" if request.size else "words"):
        _limit_cells(request.size, words, count)
        return list(make_set(count, order))


def _limit_cells(size: str | None, words: list[str], count: int) -> None:
    letters, longest = sum(map(len, words)), max(map(len, words))
    cells = prod(parse_size(size)) if size else max(letters, longest**2)
    if cells > schema.MAX_PUZZLE_CELLS or count * cells > schema.MAX_PRINTED_CELLS:
        raise wg.InputError(
            f"this service makes puzzles of up to {schema.MAX_PUZZLE_CELLS:,} cells, and "
            f"{schema.MAX_PRINTED_CELLS:,} in all. Use the wordgrid puzzle command for more"
        )
