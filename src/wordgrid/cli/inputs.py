"""From a BOARD or LIST argument to the thing that it names."""

import os.path
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from wordgrid.board import Board
from wordgrid.errors import InputError
from wordgrid.files import blaming, decode
from wordgrid.lexicon import BUILTIN_LISTS, read_with_entries
from wordgrid.lexicon.wordlist import WordList
from wordgrid.make.shapes import OUTLINES, Shape
from wordgrid.search.chosen import ChosenWords

T = TypeVar("T")


def from_standard_input(parse: Callable[[str], T], encoding: str) -> T:
    with blaming("standard input"):
        return parse(decode(sys.stdin.buffer.read(), encoding))


def _names_a_file(argument: str) -> bool:
    # Unlike Path, os.path does not object to text that is too long to be a file's name.
    return os.path.exists(argument) and not os.path.isdir(argument)  # noqa: PTH110, PTH112


def board_from(argument: str, encoding: str) -> Board:
    if argument == "-":
        return from_standard_input(Board.parse, encoding)
    if _names_a_file(argument) or argument.lower().endswith((".txt", ".csv", ".tsv", ".json")):
        return Board.read(argument, encoding)
    try:
        return Board.parse(argument)
    except InputError:
        if re.search(r"\w\.[a-z]{3,4}$", argument):
            raise InputError(f"{argument}: no such file, and it is not a board either") from None
        raise


def refuse_to_overwrite(output: Path | None, *sources: str | None) -> None:
    for source in filter(None, sources):
        with suppress(OSError):  # either may not be a file at all
            if output and output.is_file() and output.samefile(source):
                raise InputError(f"{output} is an input too, and would be lost. Name another file")


def words_from(words: str | None, word: tuple[str, ...], encoding: str) -> ChosenWords:
    if word and words is not None:
        raise InputError("give either --words or --word, not both")
    if word:
        return ChosenWords.own(list(word))
    name = "english" if words is None else words
    if name in BUILTIN_LISTS:
        return ChosenWords.builtin(name)
    if name.isalpha() and not _names_a_file(name):
        raise InputError(
            f"{name}: no such file, and the built-in lists are {' and '.join(BUILTIN_LISTS)}. "
            "To look for one word, use --word"
        )
    lexicon, entries = read_with_entries(name, encoding)
    return ChosenWords(lexicon, name, entries)


def entries_from(argument: str, encoding: str) -> list[str]:
    """The entries of a list as they are written, phrases and all."""
    if argument == "-":
        return from_standard_input(WordList.parse, encoding).entries
    lexicon, entries = read_with_entries(argument, encoding)
    return entries or list(lexicon)


def shape_from(argument: str | None, encoding: str) -> Shape | str | None:
    """A mask from a file, or else the name of an outline."""
    if argument is None or argument in OUTLINES:
        return argument
    is_name = argument.isalpha() and not _names_a_file(argument)
    return argument if is_name else Shape.read(argument, encoding)
