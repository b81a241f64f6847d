"""From what a command was given, such as the names of files, to the values of a job's request."""

import os.path
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar, cast

import click

from wordgrid.cli.output import TERMINAL, tell
from wordgrid.lexicon import BUILTIN_LISTS
from wordgrid.lexicon.word_list import WordList
from wordgrid.model.board import Board
from wordgrid.model.games import PRESETS
from wordgrid.model.languages import as_language
from wordgrid.model.rules import Adjustments, Rules
from wordgrid.reading import Expected, Reading, ReadOptions, files, parse_with
from wordgrid.reading.question import ChosenWords, WordsInput, resolve_words
from wordgrid.system.errors import InputError
from wordgrid.system.files import (
    FILE_ENDINGS,
    SPREADSHEETS,
    FileKind,
    blaming,
    decode,
    read_file,
    read_within,
    require_replaceable,
)
from wordgrid.system.limits import MAX_FRONT_BYTES, MAX_TABLE_BYTES
from wordgrid.system.options import build, fields_in

if TYPE_CHECKING:
    from wordgrid.make.shapes import Shape
    from wordgrid.reading.themes import Themes

Request = TypeVar("Request")

STANDARD_INPUT = "standard input"


@dataclass(frozen=True)
class Inputs:
    given: dict[str, Any]
    """By name, the options that the user gave."""

    def request(self, record: type[Request], **values: object) -> Request:
        """With these `values`, and with each file that an option names read."""
        readers: dict[str, Callable[[Any], object]] = {
            "rules": lambda name: self.game,
            "required": self.lists,
            "avoid": self._avoided,
            "shape": self._shape,
            "keep": self._board_alone,
            "front": self._front,
        }
        names = {field.name for field in fields_in(record)}
        read = {x: readers[x](self.given[x]) for x in readers if x in names and x in self.given}
        if "words" in names:
            read["words"] = self.lists(self.given.get("words", ()), self.given.get("word", ()))
        if self.given.get("scheduler"):  # Dask logs a traceback for each fault that we report
            import logging

            logging.disable()
        return build(record, self.given | read | values)

    @property
    def list_files(self) -> list[str]:
        """Those that no output may replace."""
        return [file for name in ("words", "avoid") for file in self.given.get(name, ())]

    @cached_property
    def game(self) -> Rules | None:
        """The one that --rules names."""
        return game_named(self.given["rules"]) if "rules" in self.given else None

    @cached_property
    def options(self) -> ReadOptions:
        options = build(ReadOptions, self.given)
        language = options.language or (self.game.language if self.game else None)
        return replace(options, language=as_language(language).code)

    # Boards

    def board(self, argument: str) -> Reading:
        reading = self.file_or_text(argument, "board")
        if reading.picture:  # whatever follows depends on its being right
            from wordgrid.render.terminal import picture_view

            tell("\n".join(picture_view(reading)))
        return reading

    def _board_alone(self, argument: str) -> Board:
        reading = self.file_or_text(argument, "board").without_words()
        TERMINAL.report(reading)
        return cast(Board, reading.board)

    def file_or_text(self, argument: str, expect: Expected) -> Reading:
        options = replace(self.options, expect=expect)
        if _is_a_source(argument):
            return _read(argument, options)
        missing = InputError(f"{argument}: no such file, and it is not a board either")
        like_a_name = re.search(r"\w\.[a-z]{3,4}$", argument)
        try:
            reading = parse_with(argument, options)
        except InputError as error:
            raise missing if like_a_name else error from None
        if like_a_name and not reading.rows:
            raise missing
        reading.source = "the board's text"
        return reading

    def _shape(self, argument: str) -> "Shape | str":
        """A mask from a file, or else the name of an outline."""
        from wordgrid.make.shapes import OUTLINES, Shape

        is_a_name = argument in OUTLINES or (argument.isalpha() and not _names_a_file(argument))
        return argument if is_a_name else Shape.read(argument, self.options.encoding)

    # Words

    def lists(self, names: Sequence[str], typed: Sequence[str] = ()) -> WordsInput:
        """The lists of these `names` and the words that were `typed`, all together."""
        # With no game named, a board may yet call for straight lines, which allow the most.
        rules = build(Adjustments, self.given).applied_to(self.game or Rules.preset("lines"))
        lists = list(map(self._list, names))
        if typed:
            are_phrases = bool(self.game and self.game.straight)
            lists.append([each for text in typed for each in _split(text, are_phrases)])
        if len(lists) < 2:
            return next(iter(lists), None)
        return WordList.joined([_reported(each, rules).words for each in lists])

    def chosen(self, names: Sequence[str], rules: Rules) -> ChosenWords:
        """For a command that has no job to read its words for it."""
        return _reported(self.lists(names), replace(rules, language=self.options.language))

    def _list(self, name: str) -> WordsInput:
        if name in BUILTIN_LISTS:
            return name
        if name.isalpha() and not _names_a_file(name):
            raise InputError(
                f"{name}: no such file, and the built-in lists are {', '.join(BUILTIN_LISTS)}. "
                "To look for one word, use --word"
            )
        return _read(name, replace(self.options, expect="words"))

    def _avoided(self, names: Sequence[str]) -> list[str]:
        readings = [_read(name, self.options.for_words_to_avoid()) for name in names]
        for reading in readings:
            TERMINAL.report(reading.without_board())
        return [word for reading in readings for word in reading.words or ()]

    def played(self, argument: str) -> list[str]:
        """The words that one player wrote."""
        from wordgrid.reading.played import played_words

        with blaming(name_of(argument)):
            data = _contents(argument, MAX_TABLE_BYTES)
            source, left_out, _ = files.contents_of(data, argument, self.options)
        reading = played_words(source, argument.lower().endswith(SPREADSHEETS))
        reading.left_out += left_out
        TERMINAL.report(replace(reading, source=name_of(argument)))
        return list(reading.words or ())

    # Puzzles and books

    def with_any_theme(self, argument: str | None) -> "tuple[str | None, Inputs]":
        """An argument that is a bare name, and that of no file, stands for --theme."""
        named = tuple(self.given.get("theme", ()))
        is_a_bare_name = argument and re.fullmatch(r"[^\W\d][\w '-]*", argument)
        if argument and is_a_bare_name and not os.path.lexists(argument):
            argument, named = None, (argument, *named)
        if argument is None and not named:
            raise InputError("give a file of words, or a --theme. wordgrid themes lists those")
        if named and self.given.get("clues"):
            raise InputError("the built-in themes have no clues, so leave out --clues")
        return argument, Inputs({**self.given, "theme": named})

    def themes(self, argument: str | None) -> "Themes":
        from wordgrid.reading.theme_files import themes_at, themes_in
        from wordgrid.reading.themes import Themes

        if argument is None:
            return Themes([], Reading())
        if argument == "-":
            with blaming(STANDARD_INPUT):
                themes = themes_in(_contents(argument, MAX_TABLE_BYTES), argument, self.options)
        else:
            themes = themes_at(argument, self.options)
        themes.reading.source = name_of(argument)
        return themes

    def themes_or_list(self, argument: str | None) -> "Themes | Reading":
        """A table of themes if it plainly is one, and otherwise one list."""
        from wordgrid.reading.theme_files import themes_in, themes_or_list

        if argument is None or os.path.isdir(argument):  # noqa: PTH112
            return self.themes(argument)
        options = replace(self.options, expect="words")
        with blaming(name_of(argument)):
            data = _contents(argument, files.size_limit("words"))
            found = themes_or_list(
                lambda: themes_in(data, argument, self.options),
                lambda: files.read_data(data, argument, options),
                options,
            )
        (found if isinstance(found, Reading) else found.reading).source = name_of(argument)
        return found

    def _front(self, file: Path) -> str:
        from wordgrid.render.paper.sheet import check_front

        with blaming(file):
            text = decode(read_file(file, MAX_FRONT_BYTES), self.options.encoding)
            check_front(text)
        return text


def _read(argument: str, options: ReadOptions) -> Reading:
    with blaming(name_of(argument)):
        data = _contents(argument, files.size_limit(options.expect))
        reading = files.read_data(data, argument, options)
    reading.source = name_of(argument)
    return reading


def _reported(words: WordsInput, rules: Rules) -> ChosenWords:
    chosen = resolve_words(words, rules)
    TERMINAL.report(chosen.as_used)
    return chosen


def _contents(argument: str, limit: int) -> bytes:
    with click.open_file(argument, "rb") as stream:
        return read_within(cast(BinaryIO, stream), limit)


def _names_a_file(argument: str) -> bool:
    # Unlike Path, os.path does not object to text that is too long to be a file's name.
    return os.path.exists(argument) and not os.path.isdir(argument)  # noqa: PTH110, PTH112


def _is_a_source(argument: str) -> bool:
    named_like_one = argument.lower().endswith(FILE_ENDINGS)
    return argument == "-" or named_like_one or _names_a_file(argument)


def name_of(argument: str) -> str:
    return STANDARD_INPUT if argument == "-" else argument


def _split(text: str, are_phrases: bool) -> list[str]:
    """`mop,top` is two words. Where phrases count, `Washington, D.C.` is one."""
    if are_phrases and text.count(", ") == text.count(",") == 1 and not text.islower():
        return [text]
    return list(filter(str.strip, re.split(r"[,;\n]", text))) or [text]


def game_named(argument: str) -> Rules:
    """A preset, or a game's file."""
    if argument in PRESETS or not (argument.lower().endswith(".toml") or _names_a_file(argument)):
        return Rules.preset(argument)
    try:
        return Rules.read(argument)
    except InputError as error:
        error.remedy = None  # TOML is UTF-8, whatever --encoding says
        raise


def refuse_to_overwrite(output: Path | None, kind: FileKind, *sources: str | None) -> None:
    """Before any work is done. The `sources` are the inputs that could be of the same `kind`."""
    if output:
        with blaming(output):
            output.parent.stat()
    if output and require_replaceable(output, kind) and output.is_file():
        for source in filter(None, sources):
            with suppress(OSError):  # it may not be a file at all
                details = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
                if os.path.samestat(details, output.stat()):
                    raise InputError(f"{output} is an input too, and would be lost. Name another")
