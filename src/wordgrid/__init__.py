"""Words on letter grids: Word Search I and II, Boggle and its relatives, straight-line puzzles."""

from wordgrid.board import Board
from wordgrid.errors import InputError, SearchTimeout
from wordgrid.learn.classify import Problem, Verdict, classify
from wordgrid.lexicon import Lexicon
from wordgrid.make.optimizing import Optimum, optimize
from wordgrid.make.puzzle.making import class_set, puzzle
from wordgrid.make.puzzle.result import Puzzle, to_pdf
from wordgrid.make.rolling import roll
from wordgrid.make.shapes import Shape
from wordgrid.reading import Reading, parse, read
from wordgrid.render.sheet import Sheet
from wordgrid.rules import Rules
from wordgrid.search.finding import find, find_all, find_starts
from wordgrid.search.results import Match, Solution
from wordgrid.search.scoring import score_boards
from wordgrid.search.solving import solve
from wordgrid.search.walks import count_walks

__all__ = [
    "Board",
    "InputError",
    "Lexicon",
    "Match",
    "Optimum",
    "Problem",
    "Puzzle",
    "Reading",
    "Rules",
    "SearchTimeout",
    "Shape",
    "Sheet",
    "Solution",
    "Verdict",
    "class_set",
    "classify",
    "count_walks",
    "find",
    "find_all",
    "find_starts",
    "optimize",
    "parse",
    "puzzle",
    "read",
    "roll",
    "score_boards",
    "solve",
    "to_pdf",
]
