"""A player's list. A game's words come with no meanings, so each run of letters is one."""

import regex

from wordgrid.reading.columns import is_known_header
from wordgrid.reading.entries import uncommented
from wordgrid.reading.result import Kind, Reading

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:['’]\p{L}++)*+")
_REMARK = regex.compile(r"(?i)\W*(?:name|player|round|score|total|points) *[:=].*")
_LETTERING = regex.compile(r"(?<!\S)\(?\p{L}[.)](?= *\p{L}{2})")


def played_words(text: str, spreadsheet: bool) -> Reading:
    """With their repeats, so that each gets its verdict."""
    reading, words = Reading(), list[str]()
    for line in map(uncommented, text.splitlines()):
        found = _WORD.findall(_LETTERING.sub(" ", line))
        is_header = spreadsheet and not words and found and all(map(is_known_header, found))
        if is_header or _REMARK.fullmatch(line):
            reading.leave_out(Kind.HEADING if is_header else Kind.REMARK, line.strip())
        elif len(found) > 2 and max(map(len, found)) == 1:
            words.append("".join(found))  # as in: l a t e
        else:
            words += found
    reading.words = words
    return reading
