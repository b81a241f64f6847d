"""An option is declared once, as a field of a dataclass, which is called a record here.

The command line, the service's schema and the puzzle maker's form all take it from there.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, cast

T = TypeVar("T")
FrontEnd = Literal["command", "json"]


@dataclass(frozen=True)
class Option:
    help: str
    metavar: str | None
    usual: str | None
    choices: Collection[Any]
    takes: Any
    from_text: Callable[[str], object] | None
    flag: str | None
    label: str | None
    only: FrontEnd | None


def option(
    default: T,
    help: str,
    metavar: str | None = None,
    *,
    usual: str | None = None,
    choices: Collection[Any] = (),
    takes: Any = None,
    from_text: Callable[[str], object] | None = None,
    flag: str | None = None,
    label: str | None = None,
    only: FrontEnd | None = None,
) -> T:
    """A field that users can set.

    metavar:   what stands for its value in --help
    usual:     its default in words, if the value would say too little
    choices:   the values to offer; a mapping gives each its title on the form
    takes:     its type for the front ends, if the field also takes what only Python can give
    from_text: how the command reads it, if that is not plain from its type
    flag:      its name on the command line, if that is not the field's
    label:     puts it on the puzzle maker's form, under this label
    only:      the one front end that has it
    """
    declared = Option(help, metavar, usual, choices, takes, from_text, flag, label, only)
    return field(default=default, metadata={"option": declared})


def part(record: type[T]) -> T:
    """A field that is a record itself. Users set its options as they do any other."""
    return field(default_factory=record, metadata={"part": record})


class Field(NamedTuple):
    """One with no `option` is an input, such as a board, which each front end reads for itself."""

    name: str
    type: Any
    default: Any
    option: Option | None

    @property
    def is_required(self) -> bool:
        return self.default is MISSING


def fields_in(*records: Any) -> list[Field]:
    """Those of these records and of their parts. Each name comes once."""
    found: dict[str, Field] = {}
    for record in records:
        for each in _fields_in(record):
            found.setdefault(each.name, each)
    return list(found.values())


@cache
def _fields_in(record: Any) -> list[Field]:
    found = []
    for each in fields(record):
        if "part" in each.metadata:
            found += _fields_in(each.metadata["part"])
        else:
            declared = each.metadata.get("option")
            kind = declared.takes if declared and declared.takes else each.type
            found.append(Field(each.name, kind, each.default, declared))
    return found


def build(record: type[T], given: Mapping[str, Any]) -> T:
    """A record from those of the `given` values that it or its parts have a field for."""
    values = {}
    for each in fields(cast(Any, record)):
        if "part" in each.metadata:
            values[each.name] = build(each.metadata["part"], given)
        elif each.name in given:
            values[each.name] = given[each.name]
    return record(**values)
