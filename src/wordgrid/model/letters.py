"""What counts as a letter, and when two spellings are the same word in any language."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain

# Soft hyphens, zero-width spaces and direction marks arrive unseen with text pasted from a page.
_UNSEEN = "\u00ad\u061c\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068"
_UNSEEN += "\u2069\ufeff"
JOINERS = "\u200c\u200d"
"""These shape a word in print, as in Persian, but take no cell."""
DOT_ABOVE = "\u0307"

_WORDS_AT_A_TIME = 10_000
_TERMINAL_CODE = re.compile(r"\x1b(?:\[[0-?]*+[ -/]*+[@-~]|\(B|\][^\a\x1b]*+(?:\a|\x1b\\))")
_NOT_IN_A_GRID = re.compile(f"[{_UNSEEN}{JOINERS}]")


def visible(text: str) -> str:
    """`text` without the invisible characters that mean nothing, or a terminal's colour codes."""
    if "\x1b" in text:
        text = _TERMINAL_CODE.sub("", text)
    for character in "" if text.isascii() else _UNSEEN:
        text = text.replace(character, "")
    return text


def fold(text: str) -> str:
    """The form in which tiles and words are compared: case-folded, in NFC."""
    if text.isascii():
        return text.lower()
    text = _NOT_IN_A_GRID.sub("", text)
    if text == text.casefold() and DOT_ABOVE not in text:  # as most of a dictionary is
        return unicodedata.normalize("NFC", text)
    folded = unicodedata.normalize("NFD", text).casefold()
    # Unicode gives the small letter of İ a second dot, which no language writes.
    return unicodedata.normalize("NFC", folded.replace("i" + DOT_ABOVE, "i"))


def each(change: Callable[[str], str], words: Sequence[str]) -> Iterator[str]:
    """`map(change, words)` for a change that leaves line breaks alone, in far fewer calls."""

    def changed(at: int) -> Iterable[str]:
        some = words[at : at + _WORDS_AT_A_TIME]
        lines = change("\n".join(some)).split("\n")
        return lines if len(lines) == len(some) else map(change, some)

    return chain.from_iterable(map(changed, range(0, len(words), _WORDS_AT_A_TIME)))


def without_punctuation(folded: str) -> str:
    """A phrase as a puzzle hides it. Sk holds the loose accents that get typed as apostrophes."""
    if folded.isalpha():
        return folded
    kept = (c for c in folded if not unicodedata.category(c).startswith(("P", "Z", "Sk", "Cc")))
    return "".join(kept)


def is_right_to_left(text: str) -> bool:
    """By its first letter."""
    return unicodedata.bidirectional(next(filter(str.isalpha, text), "a")) in ("R", "AL")


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def letter_end(text: str, at: int) -> int:
    """Where the letter at `at` ends, with its marks."""
    at += 1
    while at < len(text) and is_mark(text[at]):
        at += 1
    return at


def graphemes(text: str) -> list[str]:
    """`text` cut into what a reader takes for single letters, and so into tiles."""
    if text.isascii():
        return list(text)
    composed = unicodedata.normalize("NFC", _NOT_IN_A_GRID.sub("", text))
    return list(composed) if all(map(stands_alone, set(composed))) else _clusters(composed)


@lru_cache(maxsize=1 << 16)
def stands_alone(character: str) -> bool:
    """Whether it never joins a neighbour, as a mark, a Hangul jamo or the Thai vowel am does."""
    return character < "\u0300" or len(_clusters(2 * character)) == 2


def _clusters(text: str) -> list[str]:
    import regex  # slow to import, and Latin letters never need it

    # Flags are no letters, and a run of them would take quadratic time to pair up.
    return regex.findall(r"\p{Regional_Indicator}|\X", text)


def count_letters(folded: str) -> int:
    """The length that the rules go by. A combining mark adds nothing to it."""
    if folded.isalpha():
        return len(folded)
    return len(folded) - sum(map(is_mark, folded))


def is_letters(text: str) -> bool:
    """Whether `text` is one or more letters, with or without combining marks."""
    return text.isalpha() or (text[:1].isalpha() and all(c.isalpha() or is_mark(c) for c in text))


def is_letters_or_digits(text: str) -> bool:
    """Whether some tiles of a word search could spell `text`."""
    return is_letters(text) or is_letters(re.sub(r"\d", "a", text))


def scripts_of(text: str) -> set[str]:
    """Those of its letters.

    >>> sorted(scripts_of("кот, cat 2"))
    ['Cyrillic', 'Latin']
    """
    names = (unicodedata.name(each, "") for each in set(text) if each.isalpha())
    return {name.partition(" ")[0].capitalize() for name in names}
