"""A list's bullets, numbers and letters."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from wordgrid.reading.result import Kind, Ledger
from wordgrid.reading.spans import Line, Span

# The last five are those of Word's symbol fonts.
BULLETS = "•◦▪▫●○■□‣⁃➢➤➔►▶→⇒✓✔☐☑☒❏❑◆◇❖\uf076\uf0a7\uf0b7\uf0d8\uf0fc"
BULLETS += "".join(map(chr, range(ord("①"), ord("⑳") + 1)))
_BULLET = re.compile(
    rf"(?:(?:\[[ xX✓]?\]|\( ?\)|[-–—*+>·](?=\s)|o(?=\t|  )|\d\ufe0f?\u20e3|[{BULLETS}])"
    r"\ufe0f?\s*+){1,4}(?=\S)"
)
# A title may have a picture before it too, so that marks no line.
_PICTURE = re.compile(r"(?:[\u2600-\u27bf\u2b50\U0001f300-\U0001faff][\ufe0f\u200d]?\s*+)++(?=\w)")
_HYPHEN = re.compile(r"[-*](?=[^\W\d])")

_AT_A_WORD = r"(?<![^\s,;])"
_NUMBER = re.compile(
    rf"{_AT_A_WORD}\**+[#(\[]?(?:\d{{1,7}}\.){{0,3}}?(\d{{1,7}})[.)\]、）]{{1,2}}+(?!\d)"
    r"(?: -(?= ))?\s*+"
)
_BARE_NUMBER = re.compile(
    rf"{_AT_A_WORD}#?(\d{{1,7}})(?: ?[-–—:] |[-,;:](?=[^\W\d])|[,;]?\s)\s*+(?=\S)"
)
_LETTER = re.compile(rf"{_AT_A_WORD}\(?([^\W\d_]{{1,7}})(?:\)\s*+|\.\s++)(?=\S)")
_WIDE_GAPS = "  ", "\t"
_MEANING = re.compile(r" [-–—=] |: ")

_ONES = "", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"
_LETTERINGS = (
    [tens + ones for tens in ("", "x", "xx", "xxx", "xl") for ones in _ONES][1:],
    list("abcdefghijklmnopqrstuvwxyz"),
    list("abcdefghijklmnñopqrstuvwxyz"),
    list("абвгдежзиклмнопрстуфх"),
    list("αβγδεζηθικλμνξοπρστυφχψω"),
    list("אבגדהוזחטיכלמנסעפצקרשת"),
    ["الف", *"بپتثجچحخد"],
    ["الف", *"بجدهوزحطی"],
)


class Marker(NamedTuple):
    start: int
    end: int
    number: int


Markers = dict[int, list[Marker]]
"""Those of each line that begins with one, by the line's index."""


def without_markers(lines: Sequence[Line], ledger: Ledger) -> list[Line]:
    """The lines, marked if they had a marker. One with several markers becomes several lines."""
    # One hyphen before a word may belong to it, as in -ing, so even several mark no line.
    hyphens_are_bullets = sum(_HYPHEN.match(line.text.lstrip()) is not None for line in lines) > 1
    lines = [_without_a_bullet(line, hyphens_are_bullets, ledger) for line in lines]
    numbers = _markers(lines, _NUMBER, int)
    # Among plain entries, a bare number is part of its own, as in 1 Kings.
    if not numbers and ledger.options.unmarked != "entries":
        numbers = _bare_numbers(lines)
    lines = list(_cut_at(numbers, lines, ledger))
    return list(_cut_at(_letters(lines), lines, ledger))


def _without_a_bullet(line: Line, hyphens_are_bullets: bool, ledger: Ledger) -> Line:
    if line.text.isalpha():
        return line
    span = line.span.part(0)
    bullet = _BULLET.match(span.text)
    hyphen = _HYPHEN.match(span.text) if hyphens_are_bullets else None
    if sign := bullet or hyphen or _PICTURE.match(span.text):
        ledger.add(Kind.MARKER, span.part(0, sign.end()))
        span = span.part(sign.end())
    return line._replace(span=span, is_marked=bool(bullet))


def _markers(
    lines: Sequence[Line], pattern: re.Pattern[str], number_of: Callable[[str], int | None]
) -> Markers:
    """Within a line, a marker comes after a wide gap, or has a number that no line begins with."""

    def marker(found: re.Match[str] | None) -> Marker | None:
        number = number_of(found[1]) if found else None
        return Marker(*found.span(), number) if found and number is not None else None

    firsts = ((at, marker(pattern.match(line.text))) for at, line in enumerate(lines))
    markers = {at: [first] for at, first in firsts if first}
    taken = {first.number for (first,) in markers.values()}
    for at, own in markers.items():
        text = lines[at].text
        for inner in filter(None, map(marker, pattern.finditer(text, own[0].end))):
            is_next = inner.number == own[-1].number + 1 and inner.number not in taken
            # In a meaning, a number is more often part of that.
            is_next = is_next and not _MEANING.search(text, own[-1].end, inner.start)
            if inner.end < len(text) and (is_next or text.endswith(_WIDE_GAPS, 0, inner.start)):
                own.append(inner)
    return markers


def _bare_numbers(lines: Sequence[Line]) -> Markers:
    """They could be part of an entry, as in 3 bears. So they begin afresh only in a new block."""
    markers = _markers(lines, _BARE_NUMBER, int)
    starts = [at for at, own in markers.items() if own[0].number == 1]
    are_blocks = all(lines[at].apart for at in starts[1:])
    return markers if are_blocks and _run_in_order(markers) else {}


def _letters(lines: Sequence[Line]) -> Markers:
    """They could be initials, as in A. Reed."""
    if not any(_LETTER.match(line.text) for line in lines):
        return {}
    for lettering in _LETTERINGS:
        numbers = {letter: number for number, letter in enumerate(lettering, 1)}
        numbers |= {letter.upper(): number for letter, number in numbers.items()}
        if _run_in_order(markers := _markers(lines, _LETTER, numbers.get)):
            return markers
    return {}


def _run_in_order(markers: Markers) -> bool:
    """From the first, along the rows or down the columns."""
    numbers = [marker.number for own in markers.values() for marker in own]
    if len(numbers) < 2 or numbers[0] > 1:
        return False
    return any(
        all(after == before + 1 or after == 1 < before for before, after in pairwise(order))
        for order in (numbers, sorted(numbers))
    )


def _cut_at(markers: Markers, lines: Sequence[Line], ledger: Ledger) -> Iterator[Line]:
    # In text that was copied from a page, a marker may have a line to itself.
    is_waiting = False
    for at, line in enumerate(lines):
        if at not in markers:
            yield line._replace(is_marked=True) if is_waiting else line
            is_waiting = False
            continue
        stops = [*(marker.start for marker in markers[at][1:]), None]
        for marker, stop in zip(markers[at], stops, strict=True):
            ledger.add(Kind.MARKER, line.span.part(marker.start, marker.end))
            rest = line.span.part(marker.end, stop)
            is_waiting = not rest.text
            if rest.text:
                yield Line(rest, line.apart and not marker.start, is_marked=True)


def without_marker(span: Span) -> Span:
    """For a cell or a title, which is met alone, so that only a sure marker counts."""
    marker = _BULLET.match(span.text) or _NUMBER.match(span.text)
    return span.part(marker.end()) if marker and marker.end() < len(span.text) else span
