"""Games differ by data, not by code: the moves, the shortest word and the points."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from wordgrid import letters
from wordgrid.errors import InputError, quote, whole_number
from wordgrid.languages import Language, as_language, evident_language
from wordgrid.limits import MAX_POINTS, MAX_WORD_LETTERS

Move = tuple[int, int]

# In reading order, so that a search meets a cell's neighbours as a reader would.
COMPASS: dict[str, Move] = {
    "NW": (-1, -1), "N": (-1, 0), "NE": (-1, 1),
    "W": (0, -1), "E": (0, 1),
    "SW": (1, -1), "S": (1, 0), "SE": (1, 1),
}  # fmt: skip


@dataclass(frozen=True)
class Rules:
    """How words are traced and scored. Start from `Rules.preset` and `dataclasses.replace`."""

    name: str
    directions: tuple[str, ...] = tuple(COMPASS)
    """The compass points in which a path may move."""
    straight: bool = False
    """Whether a path must keep to the direction in which it starts."""
    min_length: int = 1
    points: tuple[int, ...] = (1,)
    """Points for a word of 1, 2, 3… letters."""
    points_per_extra_letter: int = 0
    """What each letter beyond the end of `points` adds to its last entry."""
    q_is_qu: bool = False
    """Whether a tile typed `q` is the die face Qu."""
    fold_accents: bool = False
    """Whether `é` is the same letter as `e`."""
    language: str | None = None
    """A code such as `es`. It decides how capitals map, and which letters keep their accents."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "directions", _compass_points(self.directions))
        if not isinstance(self.points, Sequence):
            raise InputError("points must be a list: the points for 1, 2, 3… letters")
        if not all(
            isinstance(flag, bool) for flag in (self.straight, self.q_is_qu, self.fold_accents)
        ):
            raise InputError("straight, q_is_qu and fold_accents must be True or False")
        points = tuple(whole_number("points", each, 0, MAX_POINTS) for each in self.points)
        if not points:
            raise InputError("points needs at least one entry")
        object.__setattr__(self, "points", points)
        object.__setattr__(self, "language", as_language(self.language).code)
        whole_number("min_length", self.min_length, 0, MAX_WORD_LETTERS)
        whole_number("points_per_extra_letter", self.points_per_extra_letter, 0, MAX_POINTS)

    @staticmethod
    def preset(name: str) -> "Rules":
        if name not in PRESETS:
            raise InputError(f"no rules are called {quote(name)}: choose from {', '.join(PRESETS)}")
        return PRESETS[name]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The directions as (row, column) steps."""
        return tuple(COMPASS[direction] for direction in self.directions)

    def points_for(self, length: int) -> int:
        """What a word of `length` letters is worth, whatever `min_length` is."""
        extra = length - len(self.points)
        if extra > 0:
            return self.points[-1] + extra * self.points_per_extra_letter
        return self.points[length - 1] if length else 0

    def counting_words(self) -> "Rules":
        """The same game with a point for each word, so that a score is a count."""
        return replace(self, points=(1,), points_per_extra_letter=0)

    @property
    def writing(self) -> Language:
        return as_language(self.language)

    def suited_to(self, tiles: str, words: str) -> "Rules":
        """With no language of their own, these rules take the one that the material shows."""
        language = evident_language(self.language, tiles, words).code
        return self if language == self.language else replace(self, language=language)

    def face(self, tile: str) -> str:
        """The letters that `tile` spells in this game."""
        tile = self.writing.respell(tile, self.fold_accents)
        return "qu" if self.q_is_qu and tile == "q" else tile

    def spell(self, entry: str) -> str:
        """The letters that a path must spell for a user's `entry` to count as found."""
        word = self._respelled(entry.strip())
        return letters.without_punctuation(word) if self.straight else word

    def spell_all(self, entries: Sequence[str]) -> Iterator[str]:
        """`spell` for each of many entries that have no spaces at their ends."""
        words = letters.each(self._respelled, entries)
        return map(letters.without_punctuation, words) if self.straight else words

    def _respelled(self, text: str) -> str:
        writing = self.writing
        return writing.respell(writing.fold(text), self.fold_accents)

    def query(self, entry: str) -> str:
        """`spell` for the one word of a search, which must be worth searching for."""
        word = self.spell(entry) if isinstance(entry, str) else ""
        if not word:
            raise InputError(f"the word must be a string of letters, not {quote(entry)}")
        if len(word) > MAX_WORD_LETTERS:
            raise InputError(f"the word is past the limit of {MAX_WORD_LETTERS:,} letters a word")
        return word


def _compass_points(directions: tuple[str, ...]) -> tuple[str, ...]:
    wanted = {str(direction).strip().upper() for direction in directions}
    if isinstance(directions, str) or not wanted or not wanted <= COMPASS.keys():
        raise InputError(
            f"directions must be a list of some of {', '.join(COMPASS)}, not {quote(directions)}"
        )
    return tuple(direction for direction in COMPASS if direction in wanted)


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return Rules.preset(rules)
    raise InputError(f"rules must be a Rules or the name of a preset, not {quote(rules)}")


def adjusted_rules(
    name: str,
    directions: Sequence[str] | None = None,
    min_length: int | None = None,
    plain_q: bool = False,
    fold_accents: bool = False,
    language: str | None = None,
) -> Rules:
    """A preset, with the changes that the command line and the service offer."""
    preset = Rules.preset(name)
    return replace(
        preset,
        directions=preset.directions if directions is None else tuple(directions),
        min_length=preset.min_length if min_length is None else min_length,
        q_is_qu=preset.q_is_qu and not plain_q,
        fold_accents=fold_accents,
        language=language,
    )


_BOGGLE = Rules("boggle", min_length=3, points=(0, 0, 1, 1, 2, 3, 5, 11), q_is_qu=True)

PRESETS = {
    rules.name: rules
    for rules in (
        _BOGGLE,
        replace(_BOGGLE, name="big-boggle", min_length=4),
        replace(
            _BOGGLE,
            name="super-big-boggle",
            min_length=4,
            points=(*_BOGGLE.points, 18),
            points_per_extra_letter=2,
        ),
        Rules(
            "word-hunt",
            min_length=3,
            points=(0, 0, 100, 400, 800, 1400),
            points_per_extra_letter=400,
        ),
        Rules("squaredle", min_length=4),
        Rules("orthogonal", directions=("N", "W", "E", "S")),
        Rules("lines", straight=True),
        Rules("lines-forward", directions=("E", "S", "SE", "SW"), straight=True),
    )
}
