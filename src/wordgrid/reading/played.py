"""A player's list. A game's words come with no meanings, so each run of letters is one."""

import regex

from wordgrid.model.letters import visible
from wordgrid.reading.names import role_of
from wordgrid.reading.result import Kind, Part, Reading
from wordgrid.reading.texts import Source

_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*+(?:['’]\p{L}++)*+")
_REMARK = regex.compile(r"(?i)(?:^\W*(?:name|player|round|score|total|points) *[:=]|#(?!\d)).*")
_POINTS = regex.compile(r"(?i)(?<=\d ?)pts?\b")
_LETTERING = regex.compile(r"(?<!\S)\(?\p{L}[.)](?= *\p{L}{2})")


def played_words(source: Source, spreadsheet: bool) -> Reading:
    """The words that a player wrote. Repeats are kept, so that each gets its verdict."""
    reading = Reading()
    words: list[str] = []
    if isinstance(source, str):
        lines = list(enumerate(visible(source).splitlines(), 1))
    else:
        lines = [(row.span.line, row.text) for row in source]
    for number, line in lines:
        if remark := _REMARK.search(line):
            reading.left_out.append(Part(Kind.REMARK, remark[0].strip(), number))
        played = _POINTS.sub("", _REMARK.sub("", line))
        found = _WORD.findall(_LETTERING.sub(" ", played))
        if spreadsheet and not words and found and all(map(role_of, found)):
            reading.left_out.append(Part(Kind.HEADING, line.strip(), number))
        elif len(found) > 2 and max(map(len, found)) == 1:
            words.append("".join(found))  # as in: l a t e
        else:
            words += found
    reading.words = words
    return reading
