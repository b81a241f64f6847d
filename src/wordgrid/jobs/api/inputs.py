"""From the fields of a JSON body to the values that a request holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import asdict

from wordgrid.jobs.api import limits
from wordgrid.jobs.api.limits import limit, limit_lines, limit_words
from wordgrid.jobs.api.lists import Lists
from wordgrid.model.board import Rows
from wordgrid.reading import Reading, ReadOptions, read_board, require_clues
from wordgrid.reading.files import parse_whole
from wordgrid.reading.question import WordsInput
from wordgrid.system.errors import InputError, blaming_field
from wordgrid.system.files import refuse_too_many_bytes
from wordgrid.system.options import build, fields_in

# Most requests need none of these, so each is imported where it is used.
if TYPE_CHECKING:
    from wordgrid.jobs.pasting import File
    from wordgrid.reading.themes import Theme, Themes

Request = TypeVar("Request")

# Whoever calls a route gives it one thread, and a deadline round the whole job.
_FIXED = {"timeout": None, "workers": 1}


@dataclass(frozen=True)
class Inputs:
    given: dict[str, Any]
    lists: Lists
    most_cells: int
    most_words: int

    def request(self, record: type[Request]) -> Request:
        readers: dict[str, Callable[[], object]] = {
            "board": self._board,
            "boards": self._boards,
            "source": self._source,
            "word": self._word,
            "words": self._words,
            "required": self._required,
            "players": self._players,
            "avoid": self._avoid,
            "entries": self._entries,
            "themes": self._themes,
        }
        inputs = [field.name for field in fields_in(record) if field.option is None]
        values = {name: readers[name]() for name in inputs if name in readers}
        if text := self.given.get("labels_text"):
            from wordgrid.render.paper.sheet import split_labels

            values["labels"] = split_labels(text)
        return build(record, self.given | values | _FIXED)

    @property
    def _how_to_read(self) -> ReadOptions:
        return replace(build(ReadOptions, self.given), expect="words")

    def _board(self) -> Reading:
        reading = self._limited_board(self.given["board"])
        with blaming_field("words"):
            limit_words(reading.words or (), self.most_words)
        return reading

    @blaming_field("board")
    def _limited_board(self, board: str | Sequence[Any]) -> Reading:
        if isinstance(board, str):
            limit_lines(board, limits.MAX_WORDS)
        else:
            limit(len(board), self.most_cells, "cells")
        reading = read_board(board, self.given.get("language"))
        limit(sum(len(row.tiles) for row in reading.rows), self.most_cells, "cells")
        _ = reading.board  # a bad tile is this field's fault
        return reading

    @blaming_field("boards")
    def _boards(self) -> list[str | Rows]:
        boards = self.given["boards"]
        limit(len(boards), limits.MAX_BOARDS, "boards")
        # Short text cannot be too large, and is left for the batch to parse.
        if set(map(type, boards)) - {str} or max(map(len, boards), default=0) > self.most_cells:
            for board in boards:
                if not isinstance(board, str) or len(board) > self.most_cells:
                    self._limited_board(board)
        return list(boards)

    @blaming_field("text")
    def _source(self) -> File:
        from wordgrid.jobs.pasting import File

        text, file = self.given.get("text"), self.given.get("file")
        if (text is None) == (file is None):
            raise InputError("give either text or file")
        if file:
            return File(file.name[-100:], file.data)
        limit_lines(str(text), self.most_words)
        return File("", str(text).encode(errors="replace"))

    @blaming_field("word")
    def _word(self) -> str:
        return limit_words([self.given["word"]], 1)[0]

    @blaming_field("words")
    def _words(self) -> WordsInput:
        words, text = self.given.get("words"), self.given.get("words_text")
        if text is not None and words is not None:
            raise InputError("give either words or words_text, not both")
        return self._list(words) if text is None else self._pasted(text, self._how_to_read)

    @blaming_field("required")
    def _required(self) -> WordsInput:
        return self._list(self.given.get("required"))

    def _list(self, words: list[str] | str | None) -> WordsInput:
        if not isinstance(words, str):
            return None if words is None else limit_words(words, self.most_words)
        if self.most_words < limits.MAX_WORDS:  # so that no dictionary would fit
            raise InputError(f"give words as an array of at most {self.most_words:,}")
        return self.lists.named(words)

    def _pasted(self, text: str, options: ReadOptions) -> Reading:
        limit_lines(text, self.most_words)
        reading = parse_whole(text, options)
        limit_words(reading.words or (), self.most_words)
        return reading

    @blaming_field("players")
    def _players(self) -> dict[str, list[str]]:
        players = self.given["players"]
        limit(len(players), limits.MAX_PLAYERS, "players")
        lists = {player.name: player.words for player in players}
        if len(lists) < len(players):
            raise InputError("two players have the same name")
        limit_words((word for words in lists.values() for word in words), self.most_words)
        return lists

    @blaming_field("avoid")
    def _avoid(self) -> list[str]:
        words = list(self.given.get("avoid", ()))
        if text := self.given.get("avoid_text"):
            words += self._pasted(text, self._how_to_read.for_words_to_avoid()).words or ()
        return limit_words(words, self.most_words)

    @property
    def _has_only_builtin_themes(self) -> bool:
        own = (self.given.get(name) for name in ("words", "words_text", "lists"))
        return bool(self.given.get("theme")) and not any(own)

    @blaming_field("words")
    def _entries(self) -> Reading | Themes:
        from wordgrid.reading.theme_files import themes_or_list

        words, text = self.given.get("words"), self.given.get("words_text")
        lists = self.given.get("lists")
        if self._has_only_builtin_themes:
            return self._themes()
        if [words, text, lists].count(None) != 2:
            raise InputError("give either words or words_text, or else lists")
        if lists is not None:
            themes = self._themes()
            if self.given.get("themes", len(themes) > 1):
                return themes
            clues = {word: clue for each in themes for word, clue in (each.clues or {}).items()}
            return Reading(words=[word for each in themes for word in each.words], clues=clues)
        options = self._how_to_read
        if words:
            if options.clues:
                require_clues(words, {})
            return Reading(words=words)
        as_list = partial(self._pasted, text or "", options)
        if (are_themes := self.given.get("themes")) is None:
            return themes_or_list(self._themes, as_list, options)
        return self._themes() if are_themes else as_list().without_board()

    @blaming_field("words")
    def _themes(self) -> Themes:
        from wordgrid.reading.themes import Themes, parse_themes

        if self._has_only_builtin_themes:
            return Themes([], Reading())
        if (lists := self.given.get("lists")) is not None:
            limit(len(lists), limits.MAX_THEMES, "themes")
            return Themes(map(self._theme, lists), Reading())
        text = self.given.get("words_text") or ""
        refuse_too_many_bytes(len(text), limits.MAX_BODY_BYTES)
        limit_lines(text, self.most_words)
        return parse_themes(text, self._how_to_read)

    def _theme(self, sent: Any) -> Theme:
        from wordgrid.reading.themes import Theme

        theme = Theme(**asdict(sent))
        if not self.given.get("clues"):
            return theme._replace(clues=None)
        require_clues(theme.words, sent.clues)
        return theme
