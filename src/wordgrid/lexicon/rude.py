"""Slurs and obscenities, from the published lists that data/RUDE-NOTICE.txt credits."""

import gzip
import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from wordgrid.lexicon import Lexicon
from wordgrid.model.languages import LANGUAGES
from wordgrid.model.letters import is_letters_or_digits
from wordgrid.model.rules import Rules


def all_rude_words(rules: Rules, letters: Iterable[str]) -> frozenset[str]:
    """Those of English, and of the language of a grid that has these `letters`."""
    return _listed("rude", rules, _languages_of(rules, set("".join(letters))))


def rude_words(rules: Rules, letters: Iterable[str]) -> list[str]:
    """Only those that a grid of these `letters` could spell."""
    known = set("".join(letters))
    return sorted(filter(known.issuperset, all_rude_words(rules, known)))


def rude_lexicon(rules: Rules, letters: Iterable[str]) -> Lexicon:
    """It has `all_rude_words`, so that all grids of one language can share it."""
    return _lexicon(rules, _languages_of(rules, set("".join(letters))))


def rude_among(texts: Iterable[str], rules: Rules) -> list[str]:
    """The texts that are rude, or have a rude word in them. `grape` only holds one.

    A word that also has an everyday sense, such as `perro`, is taken to be meant in that sense.
    """
    words = {text: {rules.spell(w) for w in (text, *re.split(r"[\s\-'’]", text))} for text in texts}
    letters = {letter for own in words.values() for word in own for letter in word}
    codes = _languages_of(rules, letters)
    rude, innocent = _listed("rude", rules, codes), _listed("innocent", rules, codes)
    return [text for text, own in words.items() if (own & rude) - innocent]


@lru_cache(maxsize=32)
def _lexicon(rules: Rules, codes: tuple[str, ...]) -> Lexicon:
    return Lexicon(filter(is_letters_or_digits, _listed("rude", rules, codes)), rules.language)


@lru_cache(maxsize=64)
def _listed(kind: str, rules: Rules, codes: tuple[str, ...]) -> frozenset[str]:
    """With and without accents, since a reader knows the word either way."""
    words = [word for code in {"en", *codes} for word in _lists()[code][kind]]
    return frozenset(rules.writing.respell(word, bare) for word in words for bare in (False, True))


def _languages_of(rules: Rules, letters: set[str]) -> tuple[str, ...]:
    """The one that is named, or else each one that uses the letters which English lacks."""
    if rules.writing.code in _lists():
        return (rules.writing.code,)
    foreign = {letter for letter in letters if not letter.isascii()}
    return tuple(code for code in _lists() if foreign and _could_be(code, foreign))


def _could_be(code: str, foreign: set[str]) -> bool:
    return not foreign.isdisjoint(LANGUAGES[code].alphabet) or foreign <= _letters(code)


@cache
def _letters(code: str) -> set[str]:
    return set("".join(_lists()[code]["rude"]))


@cache
def _lists() -> dict[str, dict[str, list[str]]]:
    """By language, its `rude` words, and the `innocent` ones that also have an everyday sense."""
    packed = (Path(__file__).parent / "data/rude.json.gz").read_bytes()
    lists: dict[str, dict[str, list[str]]] = json.loads(gzip.decompress(packed))
    return lists
