"""An optimizer's progress, as a JSON file. docs/making.md describes the format."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from wordgrid.errors import InputError, whole_number
from wordgrid.files import FilePath, blaming, write_whole

FORMAT, VERSION = "wordgrid checkpoint", 1


@dataclass(frozen=True)
class Checkpoint:
    question: dict[str, Any]
    """Everything that decides a board's score, so that different searches are never mixed."""
    seed: int
    runs: int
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
        newer = fields["format"] == FORMAT and fields["version"] > VERSION
        if not newer and fields["format"] == FORMAT:
            boards = [list(map(str.lower, tiles)) for tiles in fields["boards"]]
            numbers = (whole_number(name, fields[name]) for name in ("seed", "runs"))
            saved = Checkpoint(dict(fields["question"]), next(numbers), next(numbers), boards)
            if all(len(tiles) == len(saved.question["shape"]["cells"]) for tiles in boards):
                return saved
    except (ValueError, TypeError, KeyError, RecursionError):
        newer = False
    if newer:
        raise InputError("this checkpoint is in a newer format. Upgrade wordgrid")
    raise InputError("this is not a checkpoint, or is a damaged one. Name a new file")
