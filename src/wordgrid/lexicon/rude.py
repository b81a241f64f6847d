"""Slurs and obscenities, from the published lists that data/RUDE-NOTICE.txt credits."""

import gzip
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from wordgrid.model.languages import LANGUAGES
from wordgrid.model.rules import Rules


def rude_words(rules: Rules, letters: Iterable[str]) -> list[str]:
    """Those that a grid of these `letters` could spell, in English and in the grid's language."""
    return sorted(_listed("rude", rules, set("".join(letters))))


def rude_among(texts: Iterable[str], rules: Rules) -> list[str]:
    """The texts that are rude, or have a rude word in them. `grape` only holds one.

    A word that also has an everyday sense, such as `perro`, is taken to be meant in that sense.
    """
    words = {text: {rules.spell(w) for w in (text, *re.split(r"[\s\-'’]", text))} for text in texts}
    letters = {letter for own in words.values() for word in own for letter in word}
    rude = _listed("rude", rules, letters) - _listed("innocent", rules, letters)
    return [text for text, own in words.items() if own & rude]


def _listed(kind: str, rules: Rules, letters: set[str]) -> set[str]:
    return {
        word
        for code in {"en", *_languages_of(rules, letters)}
        for word in _spelled(kind, code, rules)
        if letters.issuperset(word)
    }


def _languages_of(rules: Rules, letters: set[str]) -> list[str]:
    """The one that is named, or else each one that uses the letters which English lacks."""
    if rules.writing.code in _lists():
        return [rules.writing.code]
    foreign = {letter for letter in letters if not letter.isascii()}
    return [code for code in _lists() if foreign and _could_be(code, foreign)]


def _could_be(code: str, foreign: set[str]) -> bool:
    return not foreign.isdisjoint(LANGUAGES[code].alphabet) or foreign <= _letters(code)


@cache
def _letters(code: str) -> set[str]:
    return set("".join(_lists()[code]["rude"]))


@cache
def _spelled(kind: str, code: str, rules: Rules) -> set[str]:
    """With and without accents, since a reader knows the word either way."""
    words = _lists()[code][kind]
    return {rules.writing.respell(word, bare) for word in words for bare in (False, True)}


@cache
def _lists() -> dict[str, dict[str, list[str]]]:
    """By language, its `rude` words, and the `innocent` ones that also have an everyday sense."""
    packed = (Path(__file__).parent / "data/rude.json.gz").read_bytes()
    lists: dict[str, dict[str, list[str]]] = json.loads(gzip.decompress(packed))
    return lists
