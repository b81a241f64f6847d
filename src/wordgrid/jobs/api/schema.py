"""The JSON that a request takes: its declared options, and a form for each of its inputs."""

from collections.abc import Sequence
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import Base64Bytes, BaseModel, ConfigDict, Field, create_model, model_validator

from wordgrid.system import options

_Board = str | Sequence[str | Sequence[str | None]]
_Words = Sequence[str] | str | None


class PlayersList(BaseModel):
    name: str
    words: Annotated[list[str], Field(fail_fast=True)]


class SentFile(BaseModel):
    name: str
    data: Base64Bytes


class SentList(BaseModel):
    """One puzzle's words, as `/api/read` gives a theme."""

    model_config = ConfigDict(extra="forbid")

    title: str = ""
    words: Annotated[list[str], Field(fail_fast=True)]
    clues: dict[str, str] = {}
    message: str | None = None
    difficulty: str | None = None
    note: str | None = None
    size: str | None = None


_LISTS = (Sequence[SentList] | None, None, "In place of words_text: each theme, as values.")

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
    "cover_picture": {"cover_picture": (Base64Bytes | None, None, "A PNG, a JPEG or a WebP.")},
}


class Body(BaseModel):
    # A misspelt option must not be quietly ignored.
    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _with_one_unknown_field_at_most(cls, given: object) -> object:
        """Each would be an error of its own, and a body can hold a great many."""
        if not isinstance(given, dict) or len(given) <= len(cls.model_fields):
            return given
        unknown = next(name for name in given if name not in cls.model_fields)
        return {name: given[name] for name in [*cls.model_fields, unknown] if name in given}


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
    model_fields: dict[str, Any] = {
        name: (_failing_fast(kind), Field(default, description=description))
        for name, (kind, default, description) in declared.items()
    }
    return create_model(request.__name__, __base__=Body, **model_fields)


def _failing_fast(kind: Any) -> Any:
    """Otherwise a list of 300,000 wrong items is reported in 300,000 errors."""
    inner = tuple(map(_failing_fast, get_args(kind)))
    if get_origin(kind) is Sequence:
        return Annotated[list[inner], Field(fail_fast=True)]  # type: ignore[valid-type]
    return Union[inner] if get_origin(kind) in (Union, UnionType) else kind  # noqa: UP007
