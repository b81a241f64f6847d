"""The job of listing every word on a board."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from wordgrid.jobs.host import Host
from wordgrid.jobs.requests import WithBoard
from wordgrid.model.board import Cell
from wordgrid.reading import Reading
from wordgrid.reading.question import Question
from wordgrid.render.looks import looks_json
from wordgrid.render.report import Listing, Report
from wordgrid.search import finding, solving
from wordgrid.search.results import Solution
from wordgrid.system.clock import Deadline
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.jobs import replies


@dataclass(frozen=True, kw_only=True)
class SolveRequest(Listing, WithBoard):
    through: Cell | None = option(None, "Keep the words that can use this cell.", only="json")
    worksheet: bool = option(
        False, "The words are the board's own list, as if one text had both.", only="json"
    )
    looks: bool = option(False, "Say how to draw each tile, and to write each word.", only="json")


@dataclass(frozen=True)
class Solved:
    request: SolveRequest
    question: Question
    solution: Solution

    @cached_property
    def report(self) -> Report:
        report = Report.of(self.solution, self.question.words, self.request)
        if self.request.through is None:
            return report
        # Afterwards, since a word that this drops is not missing.
        kept = finding.through(self.solution, self.request.through, Deadline(None))
        return replace(report, solution=kept)

    @property
    def hint(self) -> str:
        """Why there are no words, if that is plain."""
        return "" if self.solution.matches else self.question.hint()

    def to_json(self) -> "replies.Solution":
        question, report = self.question, self.report
        reply = report.to_json()
        if self.hint:
            reply["hint"] = self.hint
        if question.reading.picture:
            reply["unsure"] = question.reading.picture.unsure
        if self.request.looks:
            reply["looks"] = looks_json(self.solution.board, question.rules)
        if self.request.looks and question.words.own:
            reply["written"] = {word: report.written(word) for word in report.solution.words}
        return reply


def solve(request: SolveRequest, host: Host) -> Solved:
    """Every word on a board, each with one path."""
    if request.worksheet and isinstance(request.board, Reading) and isinstance(request.words, list):
        request = replace(request, board=replace(request.board, words=request.words), words=None)
    question = request.question(host)
    solution = solving.solve(question.board, question.lexicon, question.rules, request.timeout)
    return Solved(request, question, solution)
