"""What the service accepts and returns, and its limits. The OpenAPI schema is made from these."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from wordgrid.errors import InputError
from wordgrid.learn.trace import MAX_STEPS
from wordgrid.reading import Reading, as_reading, parse
from wordgrid.render.chosen import ChosenWords
from wordgrid.render.sheet import Sheet
from wordgrid.rules import PRESETS, Rules, adjusted_rules

MAX_BODY_BYTES = 1_000_000
MAX_CELLS = 40_000
MAX_SOLVED_CELLS = 2_500  # `solve` and `explain` answer at far greater length than they are asked
MAX_BOARDS = 10_000
MAX_WORDS = 50_000
MAX_EXPLAINED_WORDS = 1_000
MAX_WORD_LETTERS = 1_000
MAX_PUZZLE_WORDS = 300
MAX_PUZZLE_WORD_LETTERS = 60
MAX_PUZZLE_CELLS = 3_600
MAX_PRINTED_CELLS = 12_000  # in one PDF, which cannot be interrupted
MAX_PUZZLES = 40
MAX_SECONDS = 5.0
MAX_REQUESTS = 128  # running or waiting

BoardField = Annotated[
    str | list[str | list[str | None]],
    Field(description="Text such as pers/latg/sine/ters, or a list of rows.", examples=["ca/ts"]),
]
Cell = tuple[int, int]


def limited_board(board: BoardField, most: int, language: str | None) -> Reading:
    reading = as_reading(board, language)
    if sum(len(row.tiles) for row in reading.rows) > most:
        raise InputError(f"the board has more than this service's limit of {most:,} cells")
    return reading


def limit_words(entries: list[str], most: int, letters: int = MAX_WORD_LETTERS) -> list[str]:
    if len(entries) > most:
        raise InputError(f"the list has more than this service's limit of {most:,} words")
    if max(map(len, entries), default=0) > letters:
        raise InputError(f"a word is past this service's limit of {letters:,} letters")
    return entries


class Request(BaseModel):
    # A misspelt option must not be quietly ignored.
    model_config = ConfigDict(extra="forbid")

    language: str | None = Field(None, description="A code from /api/options, such as es.")


class WithText(Request):
    column: str | None = Field(None, description="Of a pasted table: a name, a number or all.")
    names: bool = Field(False, description="Keep a pasted dictionary's names and abbreviations.")

    def pasted(self, text: str, expect: Literal["board", "words"] | None) -> Reading:
        return parse(text, expect, language=self.language, column=self.column, names=self.names)


class WithRules(Request):
    rules: str = Field("boggle", description=f"One of {', '.join(PRESETS)}.")
    directions: list[str] | None = Field(None, description="Compass points, such as E and SE.")
    min_length: int | None = None
    plain_q: bool = False
    fold_accents: bool = False

    def game(self) -> Rules:
        return adjusted_rules(
            self.rules,
            self.directions,
            self.min_length,
            self.plain_q,
            self.fold_accents,
            self.language,
        )


class WithWords(WithText, WithRules):
    words: list[str] | str | None = Field(
        None, description="The words, or english or common. By default, the server's list."
    )
    words_text: str | None = Field(None, description="In place of words: a pasted word list.")

    def chosen(
        self, default: ChosenWords | None, board: Reading | None = None, most: int = MAX_WORDS
    ) -> ChosenWords:
        """With no words in the request, those in the board's own text come before `default`."""
        if self.words_text is not None and self.words is not None:
            raise InputError("give either words or words_text, not both")
        if isinstance(self.words, list):
            return ChosenWords.typed(limit_words(self.words, most))
        reading = board if self.words_text is None else self.pasted(self.words_text, "words")
        if self.words is None and reading and reading.words:
            limit_words(list(reading.words), most)
            return ChosenWords.read("your words", reading, self.game())
        if default is None:
            raise InputError(f"give words as an array of at most {most:,}")
        return default if self.words is None else ChosenWords.builtin(self.words)


class ReadRequest(WithText):
    text: str
    expect: Literal["board", "words"] | None = Field(
        None, description="What to try first. If the text is plainly the other, that is given."
    )
    rules: str | None = Field(None, description="Leave out what no board can spell under these.")


class SolveRequest(WithWords):
    board: BoardField
    through: Cell | None = Field(None, description="Keep the words that can use this cell.")


class FindRequest(WithRules):
    board: BoardField
    word: str


class ScoreRequest(WithWords):
    boards: list[BoardField] = Field(max_length=MAX_BOARDS)


class ExplainRequest(WithWords):
    board: BoardField
    one_word: bool = Field(False, description="Run Word Search I on the first word.")
    prune: bool = True
    max_steps: int = Field(MAX_STEPS, ge=1, le=MAX_STEPS)


class PuzzleRequest(WithText):
    words: list[str] | None = None
    words_text: str | None = Field(None, description="In place of words: a pasted word list.")
    avoid_text: str | None = Field(None, description="More words that the grid must not spell.")
    size: str | None = Field(None, description="Such as 15x15. By default, one that fits.")
    seed: int | None = None
    difficulty: str = "medium"
    directions: list[str] | None = None
    bends: bool = False
    shape: str = "rectangle"
    fold_accents: bool = False
    title: str | None = Field(None, description="By default the list's own, or the language's.")
    labels: tuple[str, ...] | None = None
    paper: str = Sheet.paper
    large_print: bool = False
    lower_case: bool = False


class PdfRequest(PuzzleRequest):
    count: int = Field(1, ge=1, le=MAX_PUZZLES)


class LeftOut(BaseModel):
    kind: str
    count: int
    texts: list[str] = Field(description="The first hundred.")


class ReadReply(BaseModel):
    board: list[list[str | None]] | None
    words: list[str] | None
    title: str | None
    left_out: list[LeftOut] | None
    note: str = Field(description="What was chosen and left out, in one line.")
    problem: str | None = Field(description="Why nothing was read.")
    hint: str | None = Field(description="Such as that another language would suit the text.")
    columns: list[str] = Field(description="Of the table that held the words.")
    board_text: str | None = Field(description="The board alone, as text that reads back.")
    words_text: str | None = Field(description="The words alone, as text that reads back.")


class HiddenReply(BaseModel):
    word: str
    path: list[Cell]
    entry: str


class PuzzleReply(BaseModel):
    board: list[list[str | None]]
    words: list[HiddenReply]
    seed: int
    pages: list[str] = Field(description="Each page as SVG. The last is the answer key.")


class MatchReply(BaseModel):
    word: str
    points: int
    path: list[Cell]
    entries: list[str] = Field([], description="The list's spellings, where they are not `word`.")


class SolveReply(BaseModel):
    board: list[list[str | None]]
    rules: str
    score: int
    words: list[MatchReply]
    missing: list[str] = Field([], description="Under lines, your entries that were not found.")
    left_out: list[LeftOut] = Field([], description="Your entries that no board can spell.")
    written: dict[str, str] = Field({}, description="With words_text, each word as you wrote it.")
    capitals: dict[str, str] = Field({}, description="The language's own, such as İ for i.")


class FindReply(BaseModel):
    match: MatchReply | None


class ScoreReply(BaseModel):
    scores: list[int]


class Step(BaseModel):
    kind: str
    line: int
    path: list[Cell]
    text: str
    why: str
    cell: Cell | None
    node: int | None
    word: str | None = None


class ExplainReply(BaseModel):
    model_config = ConfigDict(extra="allow")

    steps: list[Step]
    found: list[str]
    truncated: bool


class Problem(BaseModel):
    detail: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    413: {"description": f"The body is past the limit of {MAX_BODY_BYTES:,} bytes."},
    422: {"model": Problem, "description": "The input is bad, or past a limit."},
    503: {"model": Problem, "description": "The service is busy."},
    504: {"model": Problem, "description": "Time ran out before the answer was known."},
}
