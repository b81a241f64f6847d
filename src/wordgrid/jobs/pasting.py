"""The jobs that read what a page is given, once, into the values that it then holds."""

from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from wordgrid.jobs import replies
from wordgrid.jobs.api.limits import MAX_WORDS, limit_words
from wordgrid.jobs.choices import choice_in, choice_of
from wordgrid.jobs.host import Host
from wordgrid.lexicon import sample
from wordgrid.model.languages import TURKISH_CAPITALS, evident_language
from wordgrid.model.rows import HOLES
from wordgrid.model.rules import Rules
from wordgrid.reading import Expected, Kind, Reading, ReadOptions, files
from wordgrid.reading.dictionaries import first_words
from wordgrid.reading.options import TableOptions
from wordgrid.reading.result import RESTORABLE
from wordgrid.reading.theme_files import several_themes, themes_in, themes_or_list
from wordgrid.reading.themes import LAYOUT_MEANINGS, Theme, Themes
from wordgrid.system.calls import fields_of
from wordgrid.system.errors import InputError, Remedy, Tie, blaming_field
from wordgrid.system.files import blaming
from wordgrid.system.options import option

_MOST_PARTS = 300


class File(NamedTuple):
    """Pasted text is a file with no name."""

    name: str
    data: bytes


@dataclass(frozen=True, kw_only=True)
class ReadRequest(TableOptions):
    source: File
    expect: Expected = option(None, "What it must hold. A worksheet gives both, whichever this is.")
    rules: str | None = option(None, "The game that the words are for, if that is known.")
    themes: bool | None = option(
        False, "Whether to take it for a table of themes. With null, only if it plainly is one."
    )


def read(request: ReadRequest, host: Host) -> replies.Pasted:
    """How a pasted text or a file is understood, or why it is not."""
    options = ReadOptions(expect=request.expect, **fields_of(TableOptions, request))
    try:
        with blaming(request.source.name):
            found = _with_any_clues(request, options)
    except InputError as error:
        refusal = _as_json(Reading(), host)
        return {**refusal, "problem": error.worded(host.advice), "choice": choice_in(error)}
    if isinstance(found, Themes):
        reply = _as_json(found.reading, host)
        return {**reply, "themes": list(map(_theme_json, found)), "layout": found.source}
    if request.rules is not None and not Rules.preset(request.rules).straight:
        found = first_words(found)
    reply = _as_json(found, host)
    return reply if request.themes is False else _with_any_themes(reply, request, options)


def _with_any_themes(
    reply: replies.Pasted, request: ReadRequest, options: ReadOptions
) -> replies.Pasted:
    """A list's headings are themes too, in case each is later wanted on a sheet of its own."""
    name, data = request.source
    themes = None
    with suppress(Tie):
        themes = several_themes(lambda: themes_in(data, name, options, complete=False))
    if themes is None:
        return reply
    if _words_of(themes) != reply["words"]:
        offer = choice_of(
            Remedy.LAYOUT, {themes.source: LAYOUT_MEANINGS[themes.source].capitalize()}
        )
        return {**reply, "offers": [*reply["offers"], offer]}
    clued = (theme._replace(clues=reply.get("clues")) for theme in themes)
    return {**reply, "themes": list(map(_theme_json, clued))}


def _with_any_clues(request: ReadRequest, options: ReadOptions) -> Reading | Themes:
    """Whoever can take themes may want clues later. They come too, if they change no word."""
    found = _found_in(request, options)
    if request.themes is not False and not options.clues:
        with suppress(InputError):
            clued = _found_in(request, replace(options, clues=True))
            if _words_of(clued) == _words_of(found):
                return clued
    return found


def _found_in(request: ReadRequest, options: ReadOptions) -> Reading | Themes:
    name, data = request.source

    def as_themes() -> Themes:
        return themes_in(data, name, options, complete=False)

    def as_list() -> Reading:
        return files.read_data(data, name, options, complete=False)

    if request.themes is False:
        return as_list()
    if request.themes:
        try:
            return as_themes()
        except Tie:
            raise
        except InputError:
            return as_list()  # it is one theme's words
    return themes_or_list(as_themes, as_list, options)


def _words_of(found: Reading | Themes) -> list[str]:
    if isinstance(found, Themes):
        return [word for theme in found for word in theme.words]
    return list(found.words or ())


@blaming_field("text")
def _as_json(reading: Reading, host: Host) -> replies.Pasted:
    limit_words(reading.words or (), MAX_WORDS)
    offers = []
    if len(reading.sheets) > 1:
        offers.append(choice_of(Remedy.SHEET, {name: name for name in reading.sheets}))
    if reading.columns:
        offers.append(choice_of(Remedy.COLUMN, reading.columns))
    if any(part.kind is Kind.NAME for part in reading.left_out):
        offers.append(choice_of(Remedy.NAMES, {"true": "Keep names and abbreviations"}))
    written = evident_language(None, reading.tiles, sample(reading.words or ()))
    is_unheeded = written is TURKISH_CAPITALS and reading.language not in (None, "tr")
    restorable = [part for part in reading.left_out if part.kind in RESTORABLE and part.text]
    return {
        **reading.to_json(),
        "game": reading.game,
        "one_word": reading.one_word,
        "tiles": [list(map(_tile_json, row.tiles)) for row in reading.rows] or None,
        "themes": [],
        "layout": None,
        "parts": [part.text for part in restorable[:_MOST_PARTS]],
        "note": replace(reading, rows=()).note(host.advice),
        "hint": "to tell I from İ, choose the language Türkçe" if is_unheeded else None,
        "problem": None,
        "choice": None,
        "offers": offers,
    }


def _tile_json(tile: str | None) -> str | None:
    return None if not tile or tile in HOLES else tile


def _theme_json(theme: Theme) -> replies.ReadTheme:
    clues = theme.clues or {}
    return {
        "title": theme.title,
        "words": theme.words,
        "clues": {word: clues[word] for word in theme.words if word in clues},
        "message": theme.message,
        "difficulty": theme.difficulty,
        "note": theme.note,
        "size": theme.size,
    }


@blaming_field("board")
def picture(data: bytes, language: str | None, page: int | None, host: Host) -> replies.Pictured:
    """The board and the words in a picture. Nothing of it is kept."""
    if not files.is_a_picture(data):
        raise InputError("this file is not a PNG, JPEG, WebP, HEIC or PDF")
    reading = files.read_data(data, "", ReadOptions(expect="board", language=language, page=page))
    assert reading.picture is not None
    return {
        **_as_json(reading, host),
        "note": replace(reading, rows=(), left_out=[]).note(host.advice),
        "image": b64encode(reading.picture.plain("JPEG")).decode(),
        "centres": reading.picture.centres.round(1).tolist(),
    }
