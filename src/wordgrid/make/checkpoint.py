"""An optimizer's progress, as a JSON file. docs/making.md describes the format."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from wordgrid.errors import InputError, whole_number
from wordgrid.files import FilePath, blaming, write_whole
from wordgrid.letters import is_letters

FORMAT, VERSION = "wordgrid checkpoint", 1


class Position(NamedTuple):
    """How far one run has got: enough to go on exactly as it would have."""

    step: int
    chance: int
    tiles: list[str]


@dataclass(frozen=True)
class Checkpoint:
    question: dict[str, Any]
    """Everything that decides a board's score, so that different searches are never mixed."""
    seed: int
    runs: int
    """How many runs, from the first, are finished."""
    positions: dict[int, Position]
    """The later runs that have begun, by number."""
    boards: list[list[str]]
    """The tiles alone. They are scored again on resuming, so that no score is taken on trust."""

    def save(self, file: FilePath) -> None:
        write_whole(
            file, json.dumps({"format": FORMAT, "version": VERSION, **asdict(self)}).encode()
        )

    @staticmethod
    def read(file: FilePath, question: dict[str, Any], seed: int | None) -> "Checkpoint | None":
        """None if there is no such file yet."""
        if not Path(file).exists():
            return None
        with blaming(file):
            saved = _parsed(Path(file).read_bytes())
            asked = json.loads(json.dumps(question))
            changed = [name for name in asked if asked[name] != saved.question.get(name)]
            changed += ["seed"] * (seed not in (None, saved.seed))
            if changed:
                raise InputError(
                    f"this checkpoint is from a search with another {' and '.join(changed)}. "
                    "Repeat that search's options, or name a new file"
                )
            return saved


def _parsed(data: bytes) -> Checkpoint:
    try:
        fields = json.loads(data)
        if (fields["format"], fields["version"]) == (FORMAT, VERSION):
            return _checked(fields)
        newer = fields["format"] == FORMAT and fields["version"] > VERSION
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        newer = False
    if newer:
        raise InputError("this checkpoint is in a newer format. Upgrade wordgrid")
    raise InputError("this is not a checkpoint, or is a damaged one. Name a new file")


def _checked(fields: dict[str, Any]) -> Checkpoint:
    def number(value: object) -> int:
        return whole_number("a number", value, 0, 2**64 - 1)

    def board(tiles: list[str]) -> list[str]:
        if len(tiles) != len(fields["question"]["shape"]["cells"]) or not all(
            map(is_letters, tiles)
        ):
            raise ValueError
        return list(tiles)

    best, *others = map(board, fields["boards"])
    positions = {
        int(run): Position(number(step), number(chance), board(tiles))
        for run, (step, chance, tiles) in fields["positions"].items()
    }
    return Checkpoint(
        fields["question"],
        number(fields["seed"]),
        number(fields["runs"]),
        positions,
        [best, *others],
    )
