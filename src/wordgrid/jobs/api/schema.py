"""The JSON that a request takes: its declared options, and a form for each of its inputs."""

import json
import re
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from wordgrid.system import options
from wordgrid.system.errors import InputError, quote

_Board = str | Sequence[str | Sequence[str | None]]
_Words = Sequence[str] | str | None


# A misspelt option must not be quietly ignored.
class Body(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class PlayersList(Body):
    name: str
    words: list[str]


class SentFile(Body):
    name: str
    data: bytes


class PuzzleList(Body, kw_only=True):
    """One puzzle's words, as `/api/read` gives a theme."""

    title: str = ""
    words: list[str]
    clues: dict[str, str] = msgspec.field(default_factory=dict)
    message: str | None = None
    difficulty: str | None = None
    note: str | None = None
    size: str | None = None
    drawing: str | None = None


_LISTS = (Sequence[PuzzleList] | None, None, "In place of words_text: each theme, as values.")

# By the name of a request's input, its fields: each with a type, a default and a description.
# Three dots mean that it must be given. `inputs` turns these into the input's value.
_INPUTS: dict[str, dict[str, tuple[Any, Any, str]]] = {
    "board": {"board": (_Board, ..., "Text such as pers/latg/sine/ters, or a list of rows.")},
    "boards": {"boards": (Sequence[_Board], ..., "Each is text, or a list of rows.")},
    "source": {
        "text": (str | None, None, "What was pasted."),
        "file": (SentFile | None, None, "In place of text: a text file or a workbook."),
    },
    "word": {"word": (str, ..., "The word to look for.")},
    "words": {
        "words": (_Words, None, "The words, a built-in list's name, or a name from /api/lists."),
        "words_text": (str | None, None, "In place of words: a pasted word list."),
    },
    "required": {"required": (_Words, None, "As words. The demands count these.")},
    "players": {"players": (Sequence[PlayersList], ..., "Each one's name and words.")},
    "avoid": {
        "avoid": (Sequence[str], (), "More words that no grid may spell."),
        "avoid_text": (str | None, None, "The same, as a pasted list."),
    },
    "entries": {
        "words": (Sequence[str] | None, None, "The words to hide."),
        "words_text": (str | None, None, "In place of words: a list, or a table of themes."),
        "themes": (bool | None, None, "Whether that is a table of themes, if it is not plain."),
        "lists": _LISTS,
    },
    "themes": {"words_text": (str | None, None, "A table of themes and words."), "lists": _LISTS},
    "cover_picture": {"cover_picture": (bytes | None, None, "A PNG, a JPEG or a WebP.")},
}


def body_for(request: type, reading: type) -> type[Body]:
    """`reading` is the record of the options that say how its text is read."""
    declared: dict[str, tuple[Any, Any, str]] = {}
    for name, kind, default, option in options.fields_in(request, reading):
        if option and option.only != "command":
            choices = f" One of {', '.join(map(str, option.choices))}." if option.choices else ""
            declared[name] = kind, default, option.help + choices
        if option is None:
            declared |= _INPUTS.get(name, {})
    if "labels" in declared:
        declared["labels_text"] = str | None, None, "In place of labels: a line of CSV."
    fields = [
        (
            name,
            Annotated[kind, msgspec.Meta(description=description)],
            msgspec.NODEFAULT if default is ... else default,
        )
        for name, (kind, default, description) in declared.items()
    ]
    return msgspec.defstruct(request.__name__, fields, bases=(Body,), kw_only=True)  # type: ignore[return-value]


def fields_given(text: str | bytes, body: type[Body]) -> dict[str, Any]:
    """The fields that a request's JSON gives, each checked against its type."""
    try:
        given = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"the body is not valid JSON, from character {error.pos + 1:,}") from None
    except (ValueError, RecursionError):
        raise InputError("the body is not JSON that can be read") from None
    if not isinstance(given, dict):
        raise InputError("the body must be a JSON object")
    try:
        checked = msgspec.convert(given, body, strict=False)
    except msgspec.ValidationError as error:
        raise _in_our_words(str(error)) from None
    except UnicodeError:
        raise InputError("the body has half of a character") from None
    return {name: getattr(checked, name) for name in given}


def _in_our_words(fault: str) -> InputError:
    cause, _, place = fault.partition(" - at `$.")
    place = place.removesuffix("`")
    within = f"{place}." if place else ""
    if unknown := re.fullmatch("(?s)Object contains unknown field `(.*)`", cause):
        return InputError(f"this request has no field called {quote(within + unknown[1])}")
    if missing := re.fullmatch("Object missing required field `(.*)`", cause):
        place = within + missing[1]
        error = InputError(f"the request must give {place}")
    else:
        error = InputError(f"{place} is wrong: {cause[0].lower()}{cause[1:200].replace('`', '')}")
    error.field = re.split(r"\W", place)[0]
    return error
