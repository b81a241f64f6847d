"""Languages differ by data, not by code. Each is one file in locales/, with these fields."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from wordgrid.model import letters
from wordgrid.system.errors import InputError, quote

# The vowel signs of Indic scripts and the voicing marks of kana are not accents. Hebrew and Arabic
# vowel points are, though the hamza and madda that make letters of their own are not.
_ACCENT = (
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
    "\u0610-\u061a\u0640\u064b-\u0652\u0656-\u065f\u0670\u06d6-\u06dc]"
)
_STROKED = str.maketrans("łøđħ", "lodh")
_LIGATURES = {"æ": "ae", "œ": "oe"}
_FOLDER = Path(__file__).with_name("locales")


@dataclass(frozen=True, eq=False)
class Language:
    code: str | None
    name: str
    alphabet: str
    """Its own letters, in sorted order. Folding accents keeps these."""
    english_name: str = ""
    title: str = "Word search"
    labels: Sequence[str] = ("Name", "Date", "Answer key")
    word_columns: Sequence[str] = ()
    """What heads a table's column of words. The next two are for its clues and its themes."""
    clue_columns: Sequence[str] = ()
    theme_columns: Sequence[str] = ()
    is_printed_by_kdp: bool = True
    """Whether it is on Amazon KDP's list of the languages that it prints."""
    capitals: Mapping[str, str] = field(default_factory=dict)
    """Those that are not Unicode's usual ones."""
    same_letter: Mapping[str, str] = field(default_factory=dict)
    """Differences that a grid never shows."""
    unaccented: Mapping[str, str] = field(default_factory=dict)
    """How letters are written without accents, where the bare letter will not do."""
    other_letters: str = ""
    """Those that it also writes, but that sort and fold with the letters of its alphabet."""
    noun_endings: Sequence[str] = ()
    """Typical ones, in a language that gives every noun a capital."""
    capitals_count: bool = False
    """Whether A and a are different letters."""

    def __reduce__(self) -> tuple[Callable[[str | None], "Language"], tuple[str | None]]:
        """There is one of each, also after copying or pickling."""
        return as_language, (self.code,)

    @property
    def paper(self) -> Mapping[str, str]:
        """What sheets and books say."""
        return self._sentences["paper"]

    @property
    def game(self) -> Mapping[str, str]:
        """What the game says. It avoids plurals that depend on a number."""
        return self._sentences["game"]

    @cached_property
    def _sentences(self) -> dict[str, dict[str, str]]:
        return tomllib.loads(_text_of(self.code if self.code in LANGUAGES else "en"))

    def fold(self, text: str) -> str:
        """`letters.fold`, with this language's capitals."""
        if self.capitals_count:
            return text
        return letters.fold(self._with_own_capitals_lowered(text))

    def lower(self, text: str) -> str:
        """Unlike `fold`, this keeps spellings apart, such as ß and ss."""
        lowered = self._with_own_capitals_lowered(text).lower().replace("’", "'")
        return unicodedata.normalize("NFC", lowered)

    def _with_own_capitals_lowered(self, text: str) -> str:
        for small, capital in self.capitals.items():
            text = unicodedata.normalize("NFC", text).replace(capital, small)
        return text

    def respell(self, folded: str, fold_accents: bool) -> str:
        """Folded text in the letters that a grid has."""
        if folded.isascii():
            return folded
        if fold_accents:
            return unicodedata.normalize("NFC", folded.translate(self._without_accents))
        for letter, same in self.same_letter.items():
            folded = folded.replace(letter, same)
        return folded

    def capital(self, tile: str) -> str:
        """A tile as a grid shows it."""
        if self.capitals_count:
            return tile
        return self.capitals.get(tile) or unicodedata.normalize("NFC", tile.capitalize())

    def sort_key(self, text: str) -> tuple[str, str]:
        return self.fold(text).translate(self._ranks), text

    @cached_property
    def _without_accents(self) -> dict[int, str]:
        return _Translation(self._unaccented)

    def _unaccented(self, letter: str) -> str:
        if letter in self.alphabet:
            return letter
        return self.unaccented.get(letter) or _bare(self.same_letter.get(letter, letter))

    @cached_property
    def _ranks(self) -> dict[int, str]:
        """Other letters sort with their bare forms, so that German ä goes with a."""
        ranks = {ord(letter): chr(0x80 + at) for at, letter in enumerate(self.alphabet)}
        return _Translation(
            lambda letter: (
                ranks.get(ord(letter)) or _LIGATURES.get(letter, _bare(letter)).translate(ranks)
            )
        )


class _Translation(dict[int, str]):
    """A table for `str.translate` that works out each character when it first meets it."""

    def __init__(self, change: Callable[[str], str]) -> None:
        self._change = change

    def __missing__(self, point: int) -> str:
        self[point] = changed = self._change(chr(point))
        return changed


def _bare(letter: str) -> str:
    stripped = re.sub(_ACCENT, "", unicodedata.normalize("NFD", letter))
    return unicodedata.normalize("NFC", stripped.translate(_STROKED))


def _text_of(code: str) -> str:
    return (_FOLDER / f"{code}.toml").read_text("utf-8")


def _read(code: str) -> Language:
    """Without its tables of sentences, which every command would otherwise wait for."""
    return Language(code, **tomllib.loads(_text_of(code).partition("\n[")[0]))


def _in_menu_order(language: Language) -> tuple[bool, str]:
    return language.code != "en", language.name


LANGUAGES = {
    str(language.code): language
    for language in sorted((_read(file.stem) for file in _FOLDER.iterdir()), key=_in_menu_order)
}

UNKNOWN = Language(
    None, "any language", LANGUAGES["es"].alphabet + "абвгґдеєжзиіїйклмнопрстуфхцчшщъыьэюя"
)
"""It keeps the letters whose loss turns one word into another, such as año into ano."""

TURKISH_CAPITALS = replace(
    UNKNOWN, code="und-TR", name="Turkish capitals", capitals=LANGUAGES["tr"].capitals
)
"""All that is assumed of text that has ı or İ but names no language."""

EXACT_CAPITALS = replace(UNKNOWN, code="und-x-case", name="capitals count", capitals_count=True)
"""For LeetCode's Word Search I."""

_BY_CODE = {
    each.code: each for each in (*LANGUAGES.values(), UNKNOWN, TURKISH_CAPITALS, EXACT_CAPITALS)
}


def as_language(code: str | None) -> Language:
    """From a code such as `es`. A region, as in `pt-BR`, makes no difference."""
    if isinstance(code, str | None):
        found = _BY_CODE.get(code) or _BY_CODE.get(re.split("[-_.]", str(code).lower())[0])
        if found:
            return found
    known = ", ".join(sorted(LANGUAGES))
    raise InputError(f"no language has the code {quote(code)}: choose from {known}")


def evident_language(code: str | None, tiles: str = "", words: str = "") -> Language:
    """The language with this code or, for None, what a board's letters and its words show.

    One ı or İ on a board settles it. A list needs more, since it may hold a Turkish name.
    """
    if code is not None or (tiles.isascii() and words.isascii()):
        return as_language(code)
    if _turkish_letters(tiles) or 3 * _turkish_letters(words) > words.count("i") + words.count("I"):
        return TURKISH_CAPITALS
    return UNKNOWN


def _turkish_letters(text: str) -> int:
    return sum(map(text.count, ("ı", "İ", "I" + letters.DOT_ABOVE)))
