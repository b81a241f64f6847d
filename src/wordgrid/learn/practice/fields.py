"""The parts that a task's input is made of: how each is read, written and made smaller."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from wordgrid.system.errors import InputError, quote

T = TypeVar("T")
Case = tuple[Any, ...]
"""One value for each of a task's fields."""


class Tokens:
    """The input, split at white space."""

    def __init__(self, text: str) -> None:
        lines = enumerate(text.splitlines(), 1)
        self._rest = ((number, token) for number, line in lines for token in line.split())

    def take(self, what: str, fits: Callable[[str], bool]) -> str:
        number, token = next(self._rest, (0, ""))
        if not token:
            raise InputError(f"the input ends where {what} should be")
        if not fits(token):
            raise InputError(f"line {number}: expected {what}, not {quote(token)}")
        return token

    def number(self, what: str, least: int = 0, most: int = 2**64 - 1) -> int:
        def fits(token: str) -> bool:
            return token.isdecimal() and len(token) <= 20 and least <= int(token) <= most

        return int(self.take(what, fits))

    def one_of(self, *choices: str) -> str:
        return self.take(" or ".join(choices), choices.__contains__)

    def letters(self, what: str, length: int | None = None) -> str:
        def fits(token: str) -> bool:
            return token.isascii() and token.isalpha() and length in (None, len(token))

        return self.take(what, fits)

    def end(self) -> None:
        for number, token in self._rest:
            raise InputError(f"line {number}: {quote(token)} comes after the end of the input")


def _on_one_line(value: object) -> list[str]:
    return [str(value)]


def _nothing_smaller(value: object) -> Iterator[Any]:
    return iter(())


@dataclass(frozen=True)
class Field:
    name: str
    description: str
    read: Callable[[Tokens], Any]
    write: Callable[[Any], list[str]] = _on_one_line
    smaller: Callable[[Any], Iterator[Any]] = _nothing_smaller


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Stretches to leave out, largest first. Something always remains."""
    size = length // 2
    while size:
        yield from ((start, start + size) for start in range(0, length, size))
        size //= 2


def _shorter(items: Any) -> Iterator[Any]:
    return (items[:start] + items[end:] for start, end in _cuts(len(items)))


def _read_board(tokens: Tokens) -> tuple[str, ...]:
    height = tokens.number("the number of rows", 1)
    width = tokens.number("the number of columns", 1)
    return tuple(tokens.letters(f"a row of {width} letters", width) for _ in range(height))


def _write_board(rows: Sequence[str]) -> list[str]:
    return [f"{len(rows)} {len(rows[0])}", *rows]


def _smaller_boards(rows: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The board without some of its rows or columns, the largest cut first."""
    cuts = [(end - start, start, True) for start, end in _cuts(len(rows))]
    cuts += [(end - start, start, False) for start, end in _cuts(len(rows[0]))]
    for size, start, of_rows in sorted(cuts, key=lambda cut: -cut[0]):
        if of_rows:
            yield rows[:start] + rows[start + size :]
        else:
            yield tuple(row[:start] + row[start + size :] for row in rows)


def _counted(name: str, description: str, item: Field) -> Field:
    """A field that is a count, and then that many of `item`."""

    def read(tokens: Tokens) -> tuple[Any, ...]:
        return tuple(item.read(tokens) for _ in range(tokens.number(f"the number of {name}")))

    def write(items: tuple[Any, ...]) -> list[str]:
        return [str(len(items)), *(line for each in items for line in item.write(each))]

    def smaller(items: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
        yield from _shorter(items)
        for at, each in enumerate(items):
            yield from ((*items[:at], less, *items[at + 1 :]) for less in item.smaller(each))

    return Field(name, description, read, write, smaller)


def _yes_or_no(name: str, meaning: str) -> Field:
    return Field(
        name,
        f"yes if {meaning}, and otherwise no.",
        lambda tokens: tokens.one_of("yes", "no") == "yes",
        lambda value: ["yes" if value else "no"],
    )


BOARD = Field(
    "board", "M and N, then M rows of N letters.", _read_board, _write_board, _smaller_boards
)
WORD = Field("word", "The word.", lambda tokens: tokens.letters("a word"), smaller=_shorter)
WORDS = _counted("words", "W, then W words, one a line. A word may be listed twice.", WORD)
BOARDS = _counted("boards", "B, then B boards, each as M and N and then M rows.", BOARD)
_QUERY = Field(
    "query",
    "",
    lambda tokens: (tokens.one_of("search", "startsWith"), tokens.letters("a word")),
    lambda query: [" ".join(query)],
)
QUERIES = _counted("queries", "Q, then Q lines: `search WORD` or `startsWith PREFIX`.", _QUERY)
REUSE = _yes_or_no("reuse", "a cell may be used again")
STRAIGHT = _yes_or_no("straight", "words must lie in straight lines")
SEED = Field("seed", "The seed.", lambda tokens: tokens.number("the seed"))
COUNT = Field(
    "count",
    "W, the number of words.",
    lambda tokens: tokens.number("a number of words from 1 to 10,000", 1, 10_000),
    smaller=lambda count: iter(sorted({1, count // 2, count - 1} - {0, count})),
)


def read_case(fields: Sequence[Field], text: str) -> Case:
    tokens = Tokens(text)
    case = tuple(field.read(tokens) for field in fields)
    tokens.end()
    return case


def write_case(fields: Sequence[Field], case: Case) -> str:
    parts = zip(fields, case, strict=True)
    return "".join(f"{line}\n" for field, value in parts for line in field.write(value))
