"""What counts as a letter, and when two spellings are the same word."""

import re
import unicodedata
from collections.abc import Iterable

# Soft hyphens, joiners and direction marks arrive unseen with text pasted from a page.
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
# Only this block: the vowel signs of Indic scripts and kana voicing marks are not accents.
_ACCENT = re.compile("[\u0300-\u036f]")
_STROKED = str.maketrans("łøđħ", "lodh")


def fold(text: str) -> str:
    """The form in which tiles and words are compared: case-folded, in NFC."""
    if text.isascii():
        return text.lower()
    visible = INVISIBLE.sub("", text)
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", visible).casefold())


def without_accents(folded: str) -> str:
    if folded.isascii():
        return folded
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", folded)).translate(_STROKED)
    return unicodedata.normalize("NFC", bare)


def without_punctuation(folded: str) -> str:
    """A phrase as a puzzle hides it. Sk holds the loose accents that get typed as apostrophes."""
    if folded.isalpha():
        return folded
    kept = (c for c in folded if not unicodedata.category(c).startswith(("P", "Z", "Sk", "Cc")))
    return "".join(kept)


def is_turkish(words: Iterable[str]) -> bool:
    """Whether these use the alphabet in which the capital of i is İ, and that of ı is I."""
    return any("ı" in word or "İ" in word for word in words)


def is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def split_letters(text: str) -> list[str]:
    """The characters of `text`, each with the combining marks that follow it."""
    composed = unicodedata.normalize("NFC", INVISIBLE.sub("", text))
    if not any(map(is_mark, set(composed))):
        return list(composed)
    starts = [at for at, character in enumerate(composed) if at == 0 or not is_mark(character)]
    return [composed[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def count_letters(folded: str) -> int:
    """The length that the rules go by. A combining mark adds nothing to it."""
    if folded.isalpha():
        return len(folded)
    return len(folded) - sum(map(is_mark, folded))


def is_letters(text: str) -> bool:
    """Whether `text` is one or more letters, with or without combining marks."""
    return text.isalpha() or (text[:1].isalpha() and all(c.isalpha() or is_mark(c) for c in text))
