"""From a BOARD or LIST argument to the thing that it names."""

import os.path
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, cast

import click

from wordgrid import sources
from wordgrid.cli.output import ADVICE, tell
from wordgrid.lexicon import BUILTIN_LISTS
from wordgrid.lexicon.word_list import WordList
from wordgrid.model.board import Board
from wordgrid.model.games import PRESETS
from wordgrid.model.letters import visible
from wordgrid.model.rules import Adjustments, Rules
from wordgrid.question import ChosenWords, Question, WordsInput, resolve, resolve_words
from wordgrid.reading import Expected, Reading, ReadOptions, parse_with
from wordgrid.system.errors import InputError
from wordgrid.system.files import (
    FILE_ENDINGS,
    SPREADSHEETS,
    FileKind,
    blaming,
    read_within,
    require_replaceable,
)
from wordgrid.system.limits import MAX_TABLE_BYTES

if TYPE_CHECKING:
    from wordgrid.make.shapes import Shape
    from wordgrid.reading.themes import Themes

STANDARD_INPUT = "standard input"


@dataclass(frozen=True)
class Inputs:
    """Reads a command's arguments. Whatever the reader has to say goes to standard error."""

    options: ReadOptions
    adjustments: Adjustments | None = None
    """If no rules were named, the changes to make to whichever the board calls for."""

    def changed(self, **options: object) -> "Inputs":
        return replace(self, options=replace(self.options, **options))  # type: ignore[arg-type]

    def file(self, argument: str, expect: Expected) -> Reading:
        with blaming(_name_of(argument)):
            data = _contents(argument, sources.size_limit(expect))
            return sources.read_data(data, argument, replace(self.options, expect=expect))

    def file_or_text(self, argument: str, expect: Expected) -> Reading:
        if _is_a_source(argument):
            return self.file(argument, expect)
        missing = InputError(f"{argument}: no such file, and it is not a board either")
        like_a_name = re.search(r"\w\.[a-z]{3,4}$", argument)
        try:
            reading = parse_with(argument, replace(self.options, expect=expect))
        except InputError as error:
            raise missing if like_a_name else error from None
        if like_a_name and not reading.rows:
            raise missing
        return reading

    def board(self, argument: str) -> Board:
        """One that needs no words."""
        reading = self.file_or_text(argument, "board").without_words()
        _tell_about(argument if _is_a_source(argument) else "the board", reading.note(ADVICE))
        return cast(Board, reading.board)

    def question(
        self,
        board: str,
        words: Sequence[str],
        word: Sequence[str],
        rules: Rules,
        timeout: float | None,
    ) -> Question:
        """A board and its words, which are those of its own text unless others are given."""
        if len(words) + bool(word) > 1:
            return self.question_about(
                board, self._joined(words, word, rules), None, rules, timeout
            )
        name = next(iter(words), None)
        return self.question_about(board, self._words(name, word, rules), name, rules, timeout)

    def question_about(
        self, board: str, words: WordsInput, name: str | None, rules: Rules, timeout: float | None
    ) -> Question:
        """`name` is that of the words' file, if they have one."""
        reading = self.file_or_text(board, "board")
        if reading.picture:  # whatever follows depends on its being right
            from wordgrid.render.terminal import picture_view

            tell("\n".join(picture_view(reading)))
        named = None if self.adjustments else rules
        question = resolve(reading, words, named, self.adjustments, timeout=timeout)
        source = _name_of(board) if _is_a_source(board) else "the board's text"
        for subject, note in zip((source, name or "--word"), question.notes(ADVICE), strict=True):
            _tell_about(subject, note)
        if question.words.own and not isinstance(words, WordList):
            question.words = replace(question.words, name=_name_of(name or source))
        return question

    def words(self, words: Sequence[str], word: Sequence[str], rules: Rules) -> ChosenWords:
        if len(words) + bool(word) > 1:
            return resolve_words(self._joined(words, word, rules), rules)
        name = next(iter(words), None)
        chosen = resolve_words(self._words(name, word, rules), rules)
        _tell_about(name or "--word", chosen.note(ADVICE))
        if name and chosen.words.own:
            return chosen._replace(words=replace(chosen.words, name=_name_of(name)))
        return chosen

    def _joined(self, words: Sequence[str], word: Sequence[str], rules: Rules) -> WordList:
        # A board may yet call for straight lines, and those refuse the fewest entries.
        if self.adjustments:
            rules = self.adjustments.applied_to(Rules.preset("lines"))
        lists = [self.words([name], (), rules).words for name in words]
        return WordList.joined([*lists, self.words((), word, rules).words] if word else lists)

    def _words(self, words: str | None, word: Sequence[str], rules: Rules) -> WordsInput:
        if word:
            return WordList.of([each for text in word for each in _split(text, rules)])
        if words is None or words in BUILTIN_LISTS:
            return words
        if words.isalpha() and not _names_a_file(words):
            raise InputError(
                f"{words}: no such file, and the built-in lists are {', '.join(BUILTIN_LISTS)}. "
                "To look for one word, use --word"
            )
        return self.file(words, "words")

    def entries(self, argument: str) -> Reading:
        """A list for a puzzle, phrases and all."""
        reading = self.file(argument, "words").without_board()
        _tell_about(argument, reading.note(ADVICE))
        return reading

    def avoided(self, files: Sequence[str]) -> list[str]:
        """The words that a grid must not spell."""
        plainly = self.changed(column=None, sheet=None, clues=False, names=True)
        return [word for file in files for word in plainly.entries(file).words or ()]

    def played(self, argument: str) -> list[str]:
        """The words that one player wrote."""
        from wordgrid.reading.played import played_words

        with blaming(_name_of(argument)):
            data = _contents(argument, MAX_TABLE_BYTES)
            text, left_out = sources.text_of(data, argument, self.options)
        reading = played_words(visible(text), argument.lower().endswith(SPREADSHEETS))
        _tell_about(argument, replace(reading, left_out=reading.left_out + left_out).note(ADVICE))
        return list(reading.words or ())

    def themes(self, argument: str) -> "Themes":
        from wordgrid.theme_sources import themes_at, themes_in

        if argument == "-":
            with blaming(STANDARD_INPUT):
                themes = themes_in(_contents(argument, MAX_TABLE_BYTES), argument, self.options)
        else:
            themes = themes_at(argument, self.options)
        _tell_about(argument, themes.reading.note(ADVICE))
        return themes

    def themes_or_entries(self, argument: str) -> "Themes | Reading":
        """A table of themes if it plainly is one, and otherwise one list for a puzzle."""
        from wordgrid.theme_sources import themes_or_list

        if self.options.layout or os.path.isdir(argument):  # noqa: PTH112
            return self.themes(argument)
        with blaming(_name_of(argument)):
            data = _contents(argument, sources.size_limit("words"))
            found = themes_or_list(data, argument, self.options)
        reading = found if isinstance(found, Reading) else found.reading
        _tell_about(argument, reading.note(ADVICE))
        return found

    def shape(self, argument: str | None) -> "Shape | str | None":
        """A mask from a file, or else the name of an outline."""
        from wordgrid.make.shapes import OUTLINES, Shape

        if argument is None or argument in OUTLINES:
            return argument
        is_name = argument.isalpha() and not _names_a_file(argument)
        return argument if is_name else Shape.read(argument, self.options.encoding)


def _contents(argument: str, limit: int) -> bytes:
    with click.open_file(argument, "rb") as stream:
        return read_within(cast(BinaryIO, stream), limit)


def _names_a_file(argument: str) -> bool:
    # Unlike Path, os.path does not object to text that is too long to be a file's name.
    return os.path.exists(argument) and not os.path.isdir(argument)  # noqa: PTH110, PTH112


def _is_a_source(argument: str) -> bool:
    named_like_one = argument.lower().endswith(FILE_ENDINGS)
    return argument == "-" or named_like_one or _names_a_file(argument)


def _name_of(argument: str) -> str:
    return STANDARD_INPUT if argument == "-" else argument


def _tell_about(argument: str, note: str) -> None:
    if note:
        tell(f"{_name_of(argument)}: {note}")


def _split(word: str, rules: Rules) -> list[str]:
    """`mop,top` is two words. Where phrases count, `Washington, D.C.` is one."""
    phrase = rules.straight and word.count(", ") == word.count(",") == 1 and not word.islower()
    return [word] if phrase else list(filter(str.strip, re.split(r"[,;\n]", word))) or [word]


def game_named(argument: str) -> Rules:
    """A preset, or a game's file."""
    if argument not in PRESETS and (argument.lower().endswith(".toml") or _names_a_file(argument)):
        try:
            return Rules.read(argument)
        except InputError as error:
            error.remedy = None  # TOML is UTF-8, whatever --encoding says
            raise
    return Rules.preset(argument)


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
