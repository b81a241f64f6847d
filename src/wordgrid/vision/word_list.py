"""Telling a worksheet's word list from its other text. The list is what the grid hides.

This chooses the lines, and puts them in order. The reader of text then makes entries of them.
"""

import re
from bisect import bisect
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from wordgrid.model.languages import LANGUAGES
from wordgrid.model.letters import fold, without_punctuation
from wordgrid.reading import Kind, Reading, ReadOptions
from wordgrid.reading.headings import is_to_be_filled_in
from wordgrid.reading.lists import Hides, read_list
from wordgrid.reading.result import Ledger
from wordgrid.reading.spans import Line, Span, most
from wordgrid.reading.worksheets import ADDRESS
from wordgrid.system.clock import keep_time
from wordgrid.system.errors import InputError, quote
from wordgrid.vision.list_check import Settler
from wordgrid.vision.text import Run

_LONGEST_PHRASE = 5  # words
_SHORTEST = 3  # letters: any grid has shorter words by chance
_BEYOND_CHANCE = 20  # letters of hidden words, not counting the first two of each
_LEGIBLE = 0.85  # the recogniser's confidence, which is lower for a drawing
_LARGER, _SMALLER = 1.3, 0.7  # than the list's usual type
_LINES_APART = 2.4  # heights of the type, between entries of one column
_WORD = re.compile(r"(?!\d{1,3}[.)](?!\d))[^\s,;:()\[\]•·]*[^\W_][^\s,;:()\[\]•·]*")
_GLOSSED = re.compile(r"([^:,;(]+?)(?:: ?|\s[-–—=]\s| ?\()(\S.*)")
_SIGN = re.compile(r"(?::| [-–—])(?: |$)")
_BETWEEN_WORDS = re.compile(" [-–—/] ")  # if all are hidden, none is another's meaning
_BOX = re.compile(r"^[oO0Q口□○◯]\s+(?=\S{2})")  # to tick, which may be read as a letter
_FULL_STOP = re.compile(r"(,.*\w{3})\.$")  # after a list
_SLIPS = ("^[oO0Q](?=...)", ""), ("m", "rn"), ("rn", "m"), ("[l1]", "I"), ("[Ii1]", "l"), ("0", "O")
_HEADING = re.compile(r"(?i)\b(?:find|search|words?|puzzle|answers?|solutions?)\b|[:?!]$|^\d+$")
_TO_FILL_IN = re.compile(r"\w:\s*(?:_|$)")
_BLANKS = {label.lower() for language in LANGUAGES.values() for label in language.labels}


def candidates(runs: Sequence[Run]) -> set[str]:
    """The texts that the grid is likely to be asked about. Asking about all at once is quicker."""
    found = {run.text for run in runs}
    for words in (_WORD.findall(run.text) for run in runs):
        found.update(phrase for at in range(len(words)) for phrase in _openings(words[at:]))
        found.update(each for word in words for each in _misreadings(word))
    return found


def list_among(
    runs: Sequence[Run], grid: Settler, grid_top: float, options: ReadOptions
) -> Reading:
    """With the title, and the other text left out. It is empty if the grid hides no list."""
    hides = grid.hides
    runs = [run._replace(text=_mended(run.text, grid)) for run in _with_their_clues(runs)]
    listed = _with_their_neighbours(_anchors(runs, hides), runs, hides)
    if not listed:
        return Reading()
    columns = [[run.text for run in column] for column in _in_columns(listed)]
    try:
        reading = _read(columns, hides, options, grid.rules.straight)
    except InputError as error:
        return Reading(choices=[f"none of the text as a list, since {error.cause}"])
    others = [
        run for run in set(runs) - set(listed) if sum(map(str.isalpha, run.text)) >= _SHORTEST
    ]
    others.sort(key=lambda run: (run.middle, run.left, run.text))
    # By chance, a large grid holds a few of any page's short words.
    words = list(dict.fromkeys(reading.words or ()))
    found = list(filter(hides, words))
    evidence = sum(len(word) - 2 for word in found)
    is_likely = 2 * len(found) >= len(words) and (evidence >= 4 or sum(map(_is_plain, others)) <= 2)
    if not (found and (is_likely or (evidence >= _BEYOND_CHANCE and 3 * len(found) >= len(words)))):
        return Reading()
    usual = median(run.height for run in listed)
    above = [run for run in others if run.middle < grid_top and run.height > 1.15 * usual]
    title = max(above, key=lambda run: run.height, default=None)
    # The lines' numbers are not the page's.
    left_out = [part._replace(line=None) for part in reading.left_out]
    reading = replace(reading, words=words, left_out=left_out, parts=())
    reading.title = title.text if title else reading.title
    return reading.leaving_out(Kind.REMARK, (run.text for run in others if run is not title))


def _with_their_clues(runs: Sequence[Run]) -> Iterator[Run]:
    """The wide spaces round a colon or a dash may have cut one line into several runs."""
    waiting, near = set(runs), _Neighbours(runs, 1)
    for run in sorted(runs, key=lambda run: run.left):
        if run not in waiting:
            continue
        waiting.remove(run)
        while following := [
            each
            for each in waiting.intersection(near.of(run))
            if abs(each.middle - run.middle) < run.height / 2
            and (_SIGN.search(run.text) or _SIGN.match(f" {each.text}"))
            and not (_SIGN.search(run.text) and _SIGN.search(each.text))
        ]:
            waiting.remove(each := min(following, key=lambda each: each.left))
            run = run._replace(text=f"{run.text} {each.text}", right=each.right)
        yield run


def _read(columns: list[list[str]], hides: Hides, options: ReadOptions, straight: bool) -> Reading:
    lines = [line for column in columns for line in column]
    keys = [without_punctuation(fold(line)) for line in lines]
    # With bends, one word often ends where the next begins. A sorted list has no broken lines.
    if straight and (len(keys) < 5 or keys != sorted(keys)):
        whole = [line for column in columns for line in _with_phrases_joined(column, hides, keys)]
    else:
        whole = lines
    glosses = [found for line in lines if (found := _GLOSSED.match(line))]
    if most(not _is_hidden(each[1], hides) and hides(each[2]) for each in glosses) and glosses:
        options = replace(options, column=options.column or 2)  # the clues come first
    ledger = Ledger(options)
    ledger.reading.choices += [f"{quote(line)} as one line" for line in whole if line not in lines]
    read_list([Line(Span(line, 0, at)) for at, line in enumerate(whole, 1)], ledger, hides)
    return ledger.closed("")


def _with_phrases_joined(lines: list[str], hides: Hides, keys: Collection[str]) -> list[str]:
    """An entry runs on to the next line if the grid has it so, and it has no line of its own."""
    joined = lines[:1]
    for line in lines[1:]:
        end, start = re.split("[,;]", joined[-1])[-1], re.split("[,;:(]", line)[0]
        phrase = " ".join([*_WORD.findall(end), start])
        is_listed = without_punctuation(fold(phrase)) in keys
        if _WORD.search(end) and start[:1].isalpha() and not is_listed and hides(phrase):
            joined[-1] += line if end.endswith("-") else f" {line}"
        else:
            joined.append(line)
    return joined


def _openings(words: Sequence[str]) -> list[str]:
    """The longest first."""
    return [" ".join(words[:end]) for end in range(min(len(words), _LONGEST_PHRASE), 0, -1)]


def _misreadings(word: str) -> Iterator[str]:
    """What the print may really say."""
    for seen, meant in _SLIPS:
        for slip in re.finditer(seen, word):
            yield word[: slip.start()] + meant + word[slip.end() :]


def _mended(text: str, grid: Settler) -> str:
    def meant(word: re.Match[str]) -> str:
        readings = (word[0], *_misreadings(word[0])) if len(word[0]) >= _SHORTEST else ()
        hidden = (x for doubts in (False, True) for x in readings if grid.hides(x, doubts))
        return next(hidden, word[0])

    if len(fields := _BETWEEN_WORDS.split(text)) > 1 and all(map(grid.hides, fields)):
        return ", ".join(fields)
    return _WORD.sub(meant, _FULL_STOP.sub(r"\1", _BOX.sub("", text)))


def _is_hidden(text: str, hides: Hides) -> bool:
    """Whether the grid hides most of it, or the word that goes with its clue."""
    glossed = _GLOSSED.match(text)
    if glossed and glossed[1].lower() not in _BLANKS:
        is_the_answer = len(glossed[2]) > _SHORTEST and hides(glossed[2])
        if is_the_answer or _is_hidden(glossed[1], hides):
            return True
    pieces = list(_pieces(text, hides))
    hidden = sum(len(piece) for piece in pieces if len(piece) >= _SHORTEST and hides(piece))
    return 2 * hidden > sum(map(len, pieces))


def _pieces(text: str, hides: Hides) -> Iterator[str]:
    """Its words, with those that the grid hides as a phrase kept together."""
    words = _WORD.findall(text)
    while words:
        yield (piece := next(filter(hides, _openings(words)), words[0]))
        words = words[piece.count(" ") + 1 :]


def _anchors(runs: Sequence[Run], hides: Hides) -> list[Run]:
    """The runs that the grid hides, less a title or a stray word that it happens to hide too."""
    runs = [run for run in runs if not _TO_FILL_IN.search(run.text)]
    anchors = [run for run in runs if _is_hidden(run.text, hides)]
    if len(anchors) < _SHORTEST:
        anchors += [x for x in runs if len(x.text) == 2 and _is_legible(x) and hides(x.text)]
    if sum(run.text.lower() not in _BLANKS for run in anchors) >= 3:
        usual = median(run.height for run in anchors)
        anchors = [run for run in anchors if _type_size(run) < _LARGER * usual]
    words = {run for run in anchors if run.text.lower() not in _BLANKS}
    near = _Neighbours(words, 3)
    return [
        run
        for run in anchors
        if (run in words and (len(words) < 4 or not hides(run.text))) or any(near.of(run))
    ]


def _type_size(run: Run) -> float:
    """Accents above and below make its box taller."""
    return run.height if run.text.isascii() else run.height / 1.3


def _with_their_neighbours(anchors: list[Run], runs: Sequence[Run], hides: Hides) -> list[Run]:
    """An entry that is not hidden is kept if it is like those that are, and stands in line."""
    if not anchors:
        return []
    usual = median(run.height for run in anchors)
    phrases = (piece for run in anchors for piece in _pieces(run.text, hides))
    longest = max(phrase.count(" ") + 1 for phrase in phrases) + 1
    are_glossed = most(_GLOSSED.match(run.text) for run in anchors)
    waiting = {
        run
        for run in runs
        if _SMALLER < run.height / usual < _LARGER
        and _is_legible(run)
        and not _TO_FILL_IN.search(run.text)
        and (
            _GLOSSED.match(run.text)
            if are_glossed
            else _is_plain(run) and _longest_field(run.text) <= longest
        )
    }.difference(anchors)
    drops = [b - a for a, b in pairwise(sorted(run.middle for run in anchors)) if b - a > usual]
    spacing = min(drops, default=0) / usual
    listed, near = list(anchors), _Neighbours(waiting, 1, max(_LINES_APART, 1.15 * spacing))
    for known in listed:  # which grows
        found = waiting.intersection(near.of(known))
        listed += sorted(found)
        waiting -= found
    return listed


def _longest_field(text: str) -> int:
    """In words."""
    return max(len(_WORD.findall(field)) for field in re.split("[,;]", text))


def _is_legible(run: Run) -> bool:
    return run.confidence > _LEGIBLE and sum(map(str.isalnum, run.text)) > 1


def _is_plain(run: Run) -> bool:
    is_a_label = run.text.lower() in _BLANKS or _HEADING.search(run.text)
    return not (run.is_cut or is_a_label or _is_a_remark(run.text))


def _is_a_remark(text: str) -> bool:
    """Unlike `Martin Luther King Jr.`, a sentence has a capital and then some small words."""
    first, *others = text.split(maxsplit=9) or [""]
    is_closed = len(others) > 1 and text.endswith((".", "!", "?"))
    is_long = is_closed or len(others) > 6
    is_a_sentence = is_long and not first.islower() and any(map(str.islower, others))
    return is_a_sentence or bool(ADDRESS.search(text)) or is_to_be_filled_in(text)


class _Neighbours:
    """Runs from the top down, so that each is compared with only a few lines of the others."""

    def __init__(self, runs: Collection[Run], reach: float, lines: float = _LINES_APART) -> None:
        """`lines` is how many heights of the type may part a column's entries."""
        self._runs, self._reach = sorted(runs, key=lambda run: run.middle), reach
        self._middles, self._lines = [run.middle for run in self._runs], lines * reach
        self._tallest = max((run.height for run in runs), default=0)

    def of(self, run: Run) -> Iterator[Run]:
        keep_time()
        far = self._lines * max(run.height, self._tallest)
        first, last = (bisect(self._middles, run.middle + side) for side in (-far, far))
        return (each for each in self._runs[first:last] if self._are_near(run, each))

    def _are_near(self, run: Run, other: Run) -> bool:
        """On one line, or in one column that is set to the left, the right or the middle."""
        height, apart = max(run.height, other.height), abs(run.middle - other.middle)
        if apart < height / 2:
            gap = max(run.left - other.right, other.left - run.right)
            return run is not other and gap < 1.5 * self._reach**3 * height
        left, right = run.left - other.left, run.right - other.right
        aligned = min(abs(left), abs(right), abs(left + right) / 2) < 0.6 * self._reach * height
        return aligned and apart < self._lines * height


def _in_columns(runs: Sequence[Run]) -> Iterator[list[Run]]:
    waiting = sorted(runs, key=lambda run: run.left)
    while waiting:
        edge = max(waiting[0].left, waiting[0].right)
        column = (run for run in waiting if run.left <= edge)
        yield sorted(column, key=lambda run: (run.middle, run.left))
        waiting = [run for run in waiting if run.left > edge]
