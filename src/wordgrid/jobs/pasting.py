"""What a page needs to know about a file, or about the text in one of its boxes."""

import csv
import io
import json
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from wordgrid.jobs import replies
from wordgrid.jobs.api.limits import MAX_BODY_BYTES, MAX_WORDS, limit_words
from wordgrid.jobs.host import Host
from wordgrid.lexicon import sample
from wordgrid.model.languages import TURKISH_CAPITALS, evident_language
from wordgrid.model.rules import Rules
from wordgrid.reading import Expected, Kind, Reading, ReadOptions, files, parse_with, theme_files
from wordgrid.reading.options import LAYOUTS, Layout, TableOptions
from wordgrid.reading.question import game_of, lacks_accents, without_unspellable
from wordgrid.reading.result import RESTORABLE, Part
from wordgrid.reading.texts import read_text
from wordgrid.reading.themes import Theme, parse_themes
from wordgrid.reading.workbooks import Sheet, sheets_of
from wordgrid.system.calls import fields_of
from wordgrid.system.errors import InputError, NoWords, Tie, blaming_field
from wordgrid.system.files import WORKBOOKS, blaming, refuse_too_many_bytes
from wordgrid.system.options import option

_MOST_PARTS = 300


@dataclass(frozen=True, kw_only=True)
class ReadRequest(TableOptions):
    text: str
    expect: Expected = option(
        None, "What to try first. If the text is plainly the other, that is given."
    )
    rules: str | None = option(None, "Leave out what no board can spell under these.")
    themes: bool = option(False, "Whether the text is a book's table of themes.")

    def options(self, expect: Expected) -> ReadOptions:
        return ReadOptions(expect=expect, **fields_of(TableOptions, self))


def choice_in(error: Exception) -> replies.Choice | None:
    if isinstance(error, Tie) and error.remedy and error.choices:
        return {"option": error.remedy, "values": error.choices}
    return None


def read(request: ReadRequest, host: Host) -> replies.Pasted:
    """How some pasted text is understood, or why it is not."""
    reading, themes, problem, choice = Reading(), list[Theme](), None, None
    try:
        if request.themes:
            themes = found = parse_themes(request.text, request.options("words"), complete=False)
            reading = found.reading
            choice = replies.Choice(option="layout", values=LAYOUTS[:-1], taken=found.source)
        else:
            reading = _reading(request)
    except InputError as error:
        problem, choice = error.worded(host.advice), choice_in(error)
    with blaming_field("text"):
        entries = limit_words(list(reading.words or ()), MAX_WORDS)
    if len(reading.columns) > 1 and not choice:
        choice = replies.Choice(option="column", values=[*reading.columns, "all"])
    game, left_out = game_of(reading), reading.left_out
    if request.rules is not None:
        reading = without_unspellable(reading, Rules.preset(request.rules))
    turkish = evident_language(None, reading.tiles, sample(entries)) is TURKISH_CAPITALS
    unheeded = turkish and request.language not in (None, "tr")
    titles = [part for part in reading.parts if part.kind is Kind.TITLE]
    return {
        **reading.to_json(),
        "game": game,
        "one_word": reading.one_word,
        "lacks_accents": bool(game) and lacks_accents(reading),
        "note": replace(reading, rows=()).note(host.advice),
        "problem": problem,
        "hint": "to tell I from İ, choose the language Türkçe" if unheeded else None,
        "columns": choice["values"][:-1] if choice and choice["option"] == "column" else (),
        "choice": choice,
        "parts": list(map(_part_json, [*titles, *reading.left_out[:_MOST_PARTS]])),
        "themes": [
            {"title": each.title, "words": each.words, "clues": dict(each.clues or {})}
            for each in themes
        ],
        "board_text": _board_text(reading) if reading.rows else None,
        "words_text": _words_text(entries, [*titles, *left_out]) if entries else None,
    }


def _part_json(part: Part) -> replies.ReadPart:
    kind = part.kind.nouns[0] if part.kind.nouns else "title"
    restorable = part.kind in (*RESTORABLE, Kind.REMOVED) and bool(part.text)
    return {"kind": kind, "text": part.text, "line": part.line, "restorable": restorable}


@blaming_field("words")
def table(
    data: bytes, name: str, themes: bool, sheet: str | None, layout: Layout | None, host: Host
) -> replies.Table:
    options = ReadOptions(sheet=sheet, layout=layout)
    with blaming(name):
        refuse_too_many_bytes(len(data), MAX_BODY_BYTES)
        sheets = sheets_of(data) if name.lower().endswith(WORKBOOKS) else []
        if not sheets:
            text, left_out = files.text_of(data, name, options)
        elif (
            chosen := theme_files.table_sheet(sheets, options)
            if themes
            else files.chosen_sheet(sheets, sheet)
        ):
            text, left_out = files.text_of_sheet(chosen, sheets)
        else:
            text, left_out = _sheets_as_blocks(sheets)
        refuse_too_many_bytes(len(text), MAX_BODY_BYTES)
    note = Reading(left_out=left_out).note(host.advice)
    return {"text": text, "note": note, "sheets": [each.name for each in sheets]}


def _sheets_as_blocks(sheets: Sequence[Sheet]) -> files.FileText:
    """With the clues if there are any, since the page may ask for them later."""
    try:
        themes = theme_files.from_sheets(sheets, ReadOptions(clues=True))
    except InputError:
        themes = theme_files.from_sheets(sheets, ReadOptions())
    writer = csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n")
    for title, words, clues, *_ in themes:
        text.write(f"Title: {title}\n")
        writer.writerows(
            [["Word", "Clue"], *([word, (clues or {}).get(word)] for word in words), []]
        )
    return files.FileText(text.getvalue(), themes.reading.left_out)


@blaming_field("board")
def picture(data: bytes, language: str | None, page: int | None, host: Host) -> replies.Pictured:
    """Nothing of it is kept."""
    if not files.is_a_picture(data):
        raise InputError("this file is not a PNG, JPEG, WebP, HEIC or PDF")
    reading = files.read_data(data, "", ReadOptions(expect="board", language=language, page=page))
    assert reading.picture is not None
    image, centres = reading.picture.plain("JPEG"), reading.picture.centres
    return {
        **reading.to_json(),
        "note": replace(reading, rows=(), left_out=[]).note(host.advice),
        "lacks_accents": bool(reading.game) and lacks_accents(reading),
        "words_text": _words_text(list(reading.words), []) if reading.words else None,
        "image": b64encode(image).decode(),
        "centres": centres.round(1).tolist(),
    }


def _reading(request: ReadRequest) -> Reading:
    """What was expected or, if the text is plainly the other thing, that."""
    try:
        return parse_with(request.text, request.options(request.expect))
    except InputError as error:
        if isinstance(error, NoWords) and request.remove:  # each of which must stay within reach
            return read_text(request.text, request.options("words"))
        other = parse_with(request.text, request.options(None))
        # A ragged board reads as words too, but has no numbering and few lengths of line.
        entries = list(other.words or ())
        listed = len(set(map(len, entries))) > 2 or entries != request.text.split()
        if other.rows or (len(entries) > 2 and listed and request.expect == "board"):
            return other
        raise


def _board_text(reading: Reading) -> str:
    """With its capitals, since they can tell the language."""
    tiles = [[tile or "." for tile in row.tiles] for row in reading.rows]
    text = "\n".join(map(" ".join, tiles))
    with suppress(InputError):
        if [list(row.tiles) for row in files.parse(text, "board").rows] == tiles:
            return text
    return json.dumps(tiles, ensure_ascii=False)


def _words_text(entries: list[str], left_out: Sequence[Part]) -> str:
    """The lines that were left out come along as comments, so that a tap can restore them."""
    comments = [f"## {part.text}" for part in left_out if part.kind in RESTORABLE]
    for quoted in ",", ", :":  # a second try puts quotes round every phrase
        lines = [f'"{entry}"' if set(quoted) & set(entry) else entry for entry in entries]
        with suppress(InputError):
            if (
                files.parse(text := "\n".join(lines + comments), "words", names=True).words
                == entries
            ):
                return text
    return json.dumps(entries, ensure_ascii=False, indent=1)
