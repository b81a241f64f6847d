"""Games differ by data, not by code: the moves, the shortest word, the points and the dice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any

from wordgrid.model import letters
from wordgrid.model.games import COMPASS, PRESETS, Move, checked_fields, fields_in, preset_file
from wordgrid.model.languages import Language, as_language, evident_language
from wordgrid.model.options import directions_option, fold_accents_option, language_option
from wordgrid.model.tiles import ANY_LETTER, BONUSES, Tile
from wordgrid.system.errors import InputError, quote
from wordgrid.system.files import DEFAULT_ENCODING, FilePath, blaming
from wordgrid.system.limits import MAX_PATH_POINTS, MAX_WORD_LETTERS
from wordgrid.system.options import option


@dataclass(frozen=True)
class Rules:
    """One game. Start from `Rules.preset` or `Rules.read`, and use `dataclasses.replace`."""

    name: str
    directions: tuple[str, ...] = tuple(COMPASS)
    """The compass points in which a path may move."""
    straight: bool = False
    """Whether a path must keep to the direction in which it starts."""
    min_length: int = 1
    points: tuple[int, ...] = (1,)
    """Points for a word of 1, 2, 3… letters, besides any that its tiles earn."""
    points_per_extra_letter: int = 0
    """What each letter beyond the end of `points` adds to its last entry."""
    q_is_qu: bool = False
    """Whether a tile typed `q` is the die face Qu."""
    fold_accents: bool = False
    """Whether `é` is the same letter as `e`."""
    language: str | None = None
    """A code such as `es`. It decides how capitals map, and which letters keep their accents."""

    letter_values: Mapping[str, int] | tuple[tuple[str, int], ...] | None = None
    """With these, tiles earn points. A key may list several letters. It is kept as sorted pairs."""
    length_multipliers: tuple[float, ...] = (1,)
    """For what the tiles of a word of 1, 2, 3… letters earn. The last is for longer words too."""
    long_tile_bonus: int = 0
    """What a tile of several letters is worth beyond their sum."""
    either_value: int | None = None
    """Of an either/or tile. By default it is worth its dearer face."""

    size: str | None = None
    """Of a board that is made, such as `4x5`."""
    shape: str | None = None
    """Of a board that is made: an outline's name, or a mask."""
    dice: str | Sequence[str | Sequence[str]] = ()
    """A set's name, or each die's faces. It is kept as tuples of faces."""
    bonuses: tuple[str, ...] = ()
    """Those that a rolled board has, each on a random cell."""
    digits: bool = False
    """Whether a tile may be a digit. In most games one is a slip, such as 0 for O."""
    shared_words_cancel: bool = False
    """Whether, in a round, a word that two players have scores for neither."""

    def __post_init__(self) -> None:
        for name, value in checked_fields(vars(self)).items():
            object.__setattr__(self, name, value)

    @staticmethod
    def preset(name: str) -> "Rules":
        return _preset(name)

    @staticmethod
    def read(file: FilePath, encoding: str = DEFAULT_ENCODING) -> "Rules":
        """A game from a TOML file, whose keys are these fields and `based_on`."""
        with blaming(file):
            given = fields_in(file, encoding, [field.name for field in fields(Rules)])
            base = Rules.preset(str(given.pop("based_on"))) if "based_on" in given else Rules("")
            if not given.keys().isdisjoint({"size", "shape", "dice"}):
                base = replace(base, size=None, shape=None, dice=())  # these belong together
            return replace(base, **given)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """The directions as (row, column) steps."""
        return tuple(COMPASS[direction] for direction in self.directions)

    @property
    def courses(self) -> list[tuple[Move, ...]]:
        """The sets of moves, of which a path must keep to one."""
        return [(move,) for move in self.moves] if self.straight else [self.moves]

    @cached_property
    def writing(self) -> Language:
        return as_language(self.language)

    def suited_to(self, tiles: str, words: str) -> "Rules":
        """With no language of their own, these rules take the one that the material shows."""
        language = evident_language(self.language, tiles, words).code
        return self if language == self.language else replace(self, language=language)

    # Scoring

    @cached_property
    def weighs_tiles(self) -> bool:
        """Whether a word's points depend on its path, and not just on its length."""
        return self.letter_values is not None and any(self.length_multipliers)

    def score(self, length: int, weight: int = 0) -> int:
        """The points for a word of `length` letters on a path of this `weight`.

        A path's weight is the sum of its tiles' worth, times all its word bonuses.
        """
        if length < self.min_length or not length:
            return 0
        if (extra := length - len(self.points)) > 0:
            points = self.points[-1] + extra * self.points_per_extra_letter
        else:
            points = self.points[length - 1]
        if not weight:
            return points
        points += weight * self.hundredths(length) // 100
        if points > MAX_PATH_POINTS:
            raise InputError(f"a word is past the limit of {MAX_PATH_POINTS:,} points")
        return points

    def hundredths(self, length: int) -> int:
        """The multiplier for a word of `length` letters, in a form that rounds down exactly."""
        return round(100 * self.length_multipliers[: max(length, 1)][-1])

    def worth(self, tile: Tile) -> tuple[int, int]:
        """What `tile` adds to a path's sum, and what it multiplies that sum by."""
        for_the_tile, for_the_word = BONUSES.get(tile.bonus, (1, 1))
        return for_the_tile * self.value(tile), for_the_word

    def value(self, tile: Tile) -> int:
        if tile.value is not None or tile.is_wild:
            return tile.value or 0
        if len(tile.faces) > 1 and self.either_value is not None:
            return self.either_value
        return max(map(self._face_value, tile.faces))

    def _face_value(self, face: str) -> int:
        if face in self._values:
            return self._values[face]
        parts = letters.graphemes(face)
        if unknown := [part for part in parts if part not in self._values]:
            raise InputError(
                f"{self.name} has no value for {quote(unknown[0])}. Give the tile its own, as in "
                f"{face}=2, or use a game that has one"
            )
        return sum(map(self._values.__getitem__, parts)) + self.long_tile_bonus

    @cached_property
    def _values(self) -> dict[str, int]:
        return dict(self.letter_values or ())

    def has_value_for(self, letter: str) -> bool:
        return not self.weighs_tiles or letter in self._values

    def counting_words(self) -> "Rules":
        """The same game with a point for each word, so that a score is a count."""
        return replace(self, points=(1,), points_per_extra_letter=0, length_multipliers=(0,))

    # Spelling

    def played(self, text: str) -> str:
        """A board's tile as this game reads it."""
        if text.isalpha():
            return text if text.isascii() and text != "q" else self._face(text)
        tile = Tile.parse(text)
        if tile.faces[0].isdecimal() and not self.digits:
            raise InputError(f"{quote(text)} is not a letter. For digits, use the lines rules")
        if self.letter_values is None and (tile.bonus or tile.value is not None):
            raise InputError(
                f"{self.name} scores a word by its length, so it cannot use the "
                f"{'bonus' if tile.bonus else 'value'} of {quote(text)}. Choose a game with letter "
                "values, such as ruzzle"
            )
        return str(tile.with_faces(self._face))

    def _face(self, face: str) -> str:
        face = self.writing.respell(face, self.fold_accents)
        return "qu" if self.q_is_qu and face == "q" else face

    def spell(self, entry: str) -> str:
        """The letters that a path must spell for a user's `entry` to count as found."""
        word = self._respelled(entry.strip())
        return letters.without_punctuation(word) if self.straight else word

    def spell_all(self, entries: Sequence[str]) -> Iterator[str]:
        """`spell` for each of many entries that have no spaces at their ends."""
        words = letters.each(self._respelled, entries)
        return map(letters.without_punctuation, words) if self.straight else words

    def _respelled(self, text: str) -> str:
        return self.writing.respell(self.writing.fold(text), self.fold_accents)

    def query(self, entry: str) -> str:
        """`spell` for the one word of a search, in which `?` stands for any letter."""
        if not isinstance(entry, str):
            word = ""
        elif entry.isascii() and entry.isalpha() and entry.islower():
            word = entry
        elif ANY_LETTER in entry:
            word = ANY_LETTER.join(map(self.spell, entry.split(ANY_LETTER)))
        else:
            word = self.spell(entry)
        if not word:
            raise InputError(f"the word must be a string of letters, not {quote(entry)}")
        if len(word) > MAX_WORD_LETTERS:
            raise InputError(f"the word is past the limit of {MAX_WORD_LETTERS:,} letters a word")
        return word


@cache
def _preset(name: str) -> Rules:
    if name not in PRESETS:
        raise InputError(f"no rules are called {quote(name)}: choose from {', '.join(PRESETS)}")
    return Rules.read(preset_file(name))


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return _preset(rules)
    raise InputError(f"rules must be a Rules or the name of a preset, not {quote(rules)}")


@dataclass(frozen=True, kw_only=True)
class Adjustments:
    """The changes to a game that the command line and the service offer."""

    directions: Sequence[str] | None = directions_option()
    min_length: int | None = option(None, "The shortest word that counts.", "N")
    plain_q: bool = option(False, "Read a q tile as Q, not as Qu.")
    fold_accents: bool = fold_accents_option()
    language: str | None = language_option()

    def applied_to(self, rules: Rules) -> Rules:
        wanted: dict[str, Any] = {
            "directions": rules.directions if self.directions is None else tuple(self.directions),
            "min_length": rules.min_length if self.min_length is None else self.min_length,
            "q_is_qu": rules.q_is_qu and not self.plain_q,
            "fold_accents": rules.fold_accents or self.fold_accents,
            "language": self.language or rules.language,
        }
        # New rules are checked whole, which takes as long as solving a board.
        return rules if wanted.items() <= vars(rules).items() else replace(rules, **wanted)
