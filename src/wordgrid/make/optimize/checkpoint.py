"""An optimizer's progress, as JSON. docs/checkpoint-format.md describes the format."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from wordgrid.lexicon import Lexicon
from wordgrid.make.optimize.constraints import Constraints
from wordgrid.make.optimize.migrations import RULES, WORDS, Migration
from wordgrid.model.rules import Rules
from wordgrid.model.tiles import Tile
from wordgrid.system.clock import UNLIMITED
from wordgrid.system.errors import InputError, whole_number
from wordgrid.system.files import FileKind, FilePath, blaming, read_file, write_whole
from wordgrid.system.limits import MAX_LIST_BYTES

FORMAT, VERSION = "wordgrid checkpoint", 4
_CHECKPOINT = FileKind("a checkpoint", lambda file: True)  # it was checked when it was read


class _Refused(InputError):
    """The file is a sound checkpoint, but not one for this search."""


@dataclass(frozen=True)
class Question:
    """Everything that decides a board's score, so that different searches are never mixed."""

    constraints: Constraints
    words: Lexicon
    """With their accents."""
    entries: Iterable[str]
    """The same words as they were given."""

    @property
    def rules(self) -> Rules:
        return self.constraints.rules

    @property
    def key(self) -> dict[str, Any]:
        """Field by field, so that `Rules` can grow and leave saved files as good as they were."""
        rules, shape = self.rules, self.constraints.shape
        scoring: dict[str, object] = {
            "directions": list(rules.directions),
            "straight": rules.straight,
            "min_length": rules.min_length,
            "points": list(rules.points),
            "points_per_extra_letter": rules.points_per_extra_letter,
            "q_is_qu": rules.q_is_qu,
            "fold_accents": rules.fold_accents,
            "language": rules.language,
        }
        if rules.weighs_tiles:
            scoring["letter_values"] = dict(rules.letter_values or ())
            scoring["length_multipliers"] = list(rules.length_multipliers)
            scoring["long_tile_bonus"] = rules.long_tile_bonus
        cells = list(map(list, shape.cells))
        return {
            "shape": {"height": shape.height, "width": shape.width, "cells": cells},
            RULES: scoring,
            WORDS: self.words.checksum,
            **self.constraints.key,
        }


class Position(NamedTuple):
    """How far one run has got: enough to go on exactly as it would have."""

    step: int
    chance: int
    tiles: list[str]
    best: list[str]
    """The tiles of the first board to reach the run's best score."""
    planted: tuple[int, ...] = ()
    """The cells that this run may not change."""


def run_length(cells: int) -> int:
    return min(max(3 * cells**2 // 2, 1000), 10_000)


@dataclass(frozen=True)
class Checkpoint:
    question: dict[str, Any]
    seed: int
    boards: list[list[str]]
    """The tiles alone. They are scored again on resuming, so that no score is taken on trust."""
    pool: list[list[str]] = field(default_factory=list)
    runs: int = 0
    """How many runs, from the first, are finished."""
    positions: dict[int, Position] = field(default_factory=dict)
    """The runs that come next, by number."""
    founded: int = 0
    """The first run of this pool."""
    improved: int = 0
    """The run that found the pool's best board."""
    earlier_steps: int = 0
    """Those of a version 1 search, whose runs were of another length."""
    bests: list[int] = field(default_factory=list)
    """The best score of each pool, or -1 for one that has none yet."""
    proof: dict[str, Any] | None = None
    """As `Proof.saved` gives it."""

    def save(self, file: FilePath) -> None:
        positions = {str(run): position for run, position in self.positions.items()}
        fields = {"format": FORMAT, "version": VERSION, **vars(self), "positions": positions}
        text = json.dumps(fields | {"checksum": _checksum(fields)})
        write_whole(file, text.encode(), _CHECKPOINT)

    @staticmethod
    def read(file: FilePath, question: Question, seed: int | None) -> "Checkpoint | None":
        """The run that a file holds, or None if there is no such file yet."""
        with blaming(file):
            try:
                saved = read_file(file, MAX_LIST_BYTES)
            except FileNotFoundError:
                return None
            try:
                return _parsed(json.loads(saved), question, seed)
            except _Refused:
                raise
            except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
                cause = "this is not a checkpoint, or is a damaged one. Name a new file"
                raise InputError(cause) from None


def _checksum(fields: dict[str, Any]) -> int:
    """One changed letter, or one lost part, could make a proof false."""
    return zlib.crc32(json.dumps(fields, sort_keys=True).encode())


def _parsed(fields: dict[str, Any], question: Question, seed: int | None) -> Checkpoint:
    """Damage raises any of Python's usual errors."""
    if fields["format"] != FORMAT or fields["version"] < 1:
        raise ValueError
    if fields["version"] > VERSION:
        raise _Refused("this checkpoint is in a newer format. Upgrade wordgrid")
    if fields["version"] == VERSION and fields.pop("checksum") != _checksum(fields):
        raise ValueError
    migration = Migration(question.rules, question.words, question.entries)
    asked, saved = question.key, migration.question_of(fields)
    changed = [name for name in asked | saved if asked.get(name) != saved.get(name)]
    if seed not in (None, fields["seed"]):
        changed.append("seed")
    if changed:
        raise _Refused(
            f"this checkpoint is from a search with another {' and '.join(changed)}. "
            "Repeat that search's options, or name a new file"
        )
    return _checked(migration.upgraded(fields), question.constraints)


def _count(value: object, most: int = 2**48) -> int:
    return whole_number("a number", value, 0, most)


def _checked(fields: dict[str, Any], constraints: Constraints) -> Checkpoint:
    """Without any board that the constraints forbid, which a file before version 4 may hold."""
    cells = len(constraints.shape.cells)

    def board(texts: list[str]) -> list[str]:
        if len(texts) != cells:
            raise ValueError
        return [str(Tile.parse(text)) for text in texts]

    def position(
        step: int, chance: int, tiles: list[str], best: list[str], planted: Iterable[int] = ()
    ) -> Position:
        numbers = _count(step, run_length(cells)), _count(chance, 2**64 - 1)
        fixed = tuple(_count(at, cells - 1) for at in planted)
        return Position(*numbers, board(tiles), board(best), fixed)

    def can_go_on(run: Position) -> bool:
        fixed = {at: run.tiles[at] for at in run.planted}
        return all(map(constraints.allow, (run.tiles, run.best))) and constraints.are_met_by(fixed)

    first, *others = filter(constraints.allow, map(board, fields["boards"]))
    positions = {int(number): position(*own) for number, own in fields["positions"].items()}
    return Checkpoint(
        fields["question"],
        _count(fields["seed"], 2**64 - 1),
        [first, *others],
        list(filter(constraints.allow, map(board, fields["pool"]))),
        positions={number: run for number, run in positions.items() if can_go_on(run)},
        bests=[_count(best + 1, UNLIMITED) - 1 for best in fields["bests"]],
        proof=fields["proof"] and dict(fields["proof"]),
        **{name: _count(fields[name]) for name in ("runs", "founded", "improved", "earlier_steps")},
    )
