"""Games as data: the presets' files, and the checks on each field of `Rules`."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from wordgrid.model import letters
from wordgrid.model.dice import as_dice
from wordgrid.model.languages import Language, as_language
from wordgrid.model.tiles import BONUSES
from wordgrid.system.errors import InputError, listing, quote, whole_number
from wordgrid.system.files import FilePath, decode, read_file
from wordgrid.system.limits import MAX_POINTS, MAX_SETTINGS_BYTES, MAX_TILE_VALUE, MAX_WORD_LETTERS

Move = tuple[int, int]

# In reading order, so that a search meets a cell's neighbours as a reader would.
COMPASS: dict[str, Move] = {
    "NW": (-1, -1), "N": (-1, 0), "NE": (-1, 1),
    "W": (0, -1), "E": (0, 1),
    "SW": (1, -1), "S": (1, 0), "SE": (1, 1),
}  # fmt: skip

_FOLDER = Path(__file__).with_name("presets")
PRESETS = sorted(file.stem for file in _FOLDER.iterdir())


def menu() -> dict[str, dict[str, Any]]:
    """Each preset's title and description, in the order in which the pages offer them."""
    entries = {
        name: tomllib.loads(preset_file(name).read_text("utf-8"))["menu"] for name in PRESETS
    }
    return dict(sorted(entries.items(), key=lambda each: each[1]["place"]))


def preset_file(name: str) -> Path:
    return _FOLDER / f"{name}.toml"


def fields_in(file: FilePath, encoding: str, names: Sequence[str]) -> dict[str, Any]:
    """What a game's file gives for these fields and `based_on`. By default it names the game."""
    try:
        given = tomllib.loads(decode(read_file(file, MAX_SETTINGS_BYTES), encoding))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}") from None
    given.pop("menu", None)  # which a copy of a preset has
    known = ["based_on", *names]
    if unknown := [key for key in given if key not in known]:
        raise InputError(f"a game has no {quote(unknown[0])}. It may have {listing(known)}")
    values = given.get("letter_values")
    if misplaced := [key for key in known if isinstance(values, dict) and key in values]:
        raise InputError(
            f"{misplaced[0]} must stand above [letter_values], or it is read as letters"
        )
    return {"name": Path(file).stem} | given


def checked_fields(given: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that have one exact form, once all are known to make sense."""
    for flag in "straight", "q_is_qu", "fold_accents", "digits", "shared_words_cancel":
        if not isinstance(given[flag], bool):
            raise InputError(f"{flag} must be true or false")
    if not all(
        isinstance(text, str | None) for text in (given["name"], given["size"], given["shape"])
    ):
        raise InputError('name, size and shape must be text, such as size = "4x5"')
    whole_number("min_length", given["min_length"], 0, MAX_WORD_LETTERS)
    whole_number("points_per_extra_letter", given["points_per_extra_letter"], 0, MAX_POINTS)
    whole_number("long_tile_bonus", given["long_tile_bonus"], 0, MAX_TILE_VALUE)
    if given["either_value"] is not None:
        whole_number("either_value", given["either_value"], 0, MAX_TILE_VALUE)
    language = as_language(given["language"])
    bonuses = tuple(str(bonus).lower() for bonus in _listed("bonuses", given["bonuses"], 0))
    if not BONUSES.keys() >= set(bonuses):
        raise InputError(f"bonuses must be some of {', '.join(BONUSES)}")
    dice = as_dice(given["dice"], language)
    if digits := [face for die in dice for face in die if face[0].isdecimal()]:
        raise InputError(f"{quote(digits[0])} is not a tile that a die can have")
    multipliers = tuple(
        map(_multiplier, _listed("length_multipliers", given["length_multipliers"]))
    )
    valued_faces = [face for die in dice for face in die if "=" in face or ":" in face]
    weighing = bonuses, valued_faces, given["long_tile_bonus"], given["either_value"]
    if given["letter_values"] is None and (any(weighing) or set(multipliers) - {0, 1}):
        raise InputError("bonuses, multipliers and the values of tiles all need letter_values")
    return {
        "directions": _compass_points(given["directions"]),
        "points": tuple(
            whole_number("points", n, 0, MAX_POINTS) for n in _listed("points", given["points"])
        ),
        "language": language.code,
        "letter_values": _letter_values(given["letter_values"], language),
        "length_multipliers": multipliers,
        "dice": dice,
        "bonuses": bonuses,
    }


def _listed(name: str, values: object, least: int = 1) -> Sequence[Any]:
    if isinstance(values, str) or not isinstance(values, Sequence) or len(values) < least:
        raise InputError(f"{name} must be a list{' of one or more' * least}, not {quote(values)}")
    return values


def _compass_points(directions: tuple[str, ...]) -> tuple[str, ...]:
    listed = isinstance(directions, Iterable) and not isinstance(directions, str)
    wanted = {str(direction).strip().upper() for direction in directions} if listed else set()
    if not wanted or not wanted <= COMPASS.keys():
        raise InputError(
            f"directions must be a list of some of {', '.join(COMPASS)}, not {quote(directions)}"
        )
    return tuple(direction for direction in COMPASS if direction in wanted)


def _multiplier(value: object) -> float:
    if not (isinstance(value, int | float) and 0 <= value <= 1000 and round(value, 2) == value):
        raise InputError(f"a length multiplier is 0 to 1,000, to two places, not {quote(value)}")
    return value


def _is_one_tile(key: str) -> bool:
    """As on a die, Qu is one tile, and so is Ll. Any other key lists letters, such as aeiou."""
    return key.lower() == "qu" or (len(key) > 1 and key.istitle())


def _letter_values(given: object, language: Language) -> tuple[tuple[str, int], ...] | None:
    if given is None:
        return None
    if isinstance(given, Mapping):
        keys = {
            key: [key] if _is_one_tile(str(key)) else letters.graphemes(str(key)) for key in given
        }
        pairs = [(each, value) for key, value in given.items() for each in keys[key]]
    elif isinstance(given, tuple):
        pairs = list(given)
    else:
        raise InputError("letter_values must give a number for each letter, such as a = 1")
    values: dict[str, int] = {}
    for letter, value in pairs:
        number = whole_number(f"the value of {quote(letter)}", value, 0, MAX_TILE_VALUE)
        if not letters.is_letters(letter):
            raise InputError(f"in letter_values, {quote(letter)} is not a letter")
        if values.setdefault(language.fold(letter), number) != number:
            raise InputError(f"in letter_values, {quote(letter)} has two values")
    return tuple(sorted(values.items()))
