"""Long lists: reading them quickly, and leaving out their names and their definitions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse

from wordgrid.model.languages import LANGUAGES, as_language
from wordgrid.reading.lists import SEPARATORS
from wordgrid.reading.options import ReadOptions
from wordgrid.reading.result import Kind, Ledger, Part, Reading
from wordgrid.reading.spans import Span, raw_lines
from wordgrid.system.limits import MAX_PUZZLE_WORDS

# A line with none of these is a bare word, which the rules of a list leave as it is.
_SIGNS = f' \u00a0\u3000{SEPARATORS}:#*_`"“”„«‘()[]'
_SIGNS_AT_THE_START = "-=~+–—─═'0123456789"
# Only words may stand for a run. A border that did would take the run's words with it.
_A_FEW_WORDS = re.compile(r"(?:\n*+\w[^\n]*+){4}\n")
_SHORTEST_RUN = 200  # characters


class Abridged:
    """A long list, in which a few words stand for each run of bare words.

    More bare words change nothing for the other lines, so the rules need not see them all.
    """

    def __init__(self, whole: Span) -> None:
        self.kept: list[Span] = []
        self._skipped: dict[int | None, Span] = {}
        """Each is under the number of the line before it, whose fate it shares."""
        text, offset, line, _ = whole
        at = 0
        for start, stop in _runs_of_bare_words(text):
            if few := _A_FEW_WORDS.match(text, start, stop):
                self.kept.append(Span(text[at : few.end()], offset + at, line))
                line += text.count("\n", at, few.end())
                run = Span(text[few.end() : stop], offset + few.end(), line)
                self._skipped[line - 1] = run
                line += run.text.count("\n")
                at = stop
        self.kept.append(Span(text[at:], offset + at, line))

    def add_the_rest(self, ledger: Ledger) -> None:
        parts, ledger.parts = ledger.parts, []
        for part in parts:
            ledger.parts.append(part)
            if not (run := self._skipped.get(part.line)):
                continue
            if part.kind in (Kind.ENTRY, Kind.REMOVED):
                ledger.parts.append(Part(Kind.LINES, "", run.line, run.text, run.start))
            else:
                ledger.add(part.kind, *raw_lines(run))


def _runs_of_bare_words(text: str) -> Iterator[tuple[int, int]]:
    """Most dictionaries have few of the signs, so only those that are there are looked for."""
    anywhere, at_the_start = (
        re.escape("".join(filter(text.__contains__, signs)))
        for signs in (_SIGNS, _SIGNS_AT_THE_START)
    )
    patterns = [anywhere and f"[{anywhere}]", at_the_start and f"\n[{at_the_start}]"]
    sign = "|".join(filter(None, patterns))
    odd_lines = re.finditer(f"(?:{sign}).*+", text) if sign else ()
    start = 0
    for found in odd_lines:
        stop = text.rfind("\n", 0, found.start() + 1) + 1
        if stop - start > _SHORTEST_RUN:
            yield start, stop
        start = found.end() + 1
    if len(text) - start > _SHORTEST_RUN:
        yield start, len(text)


def first_words(reading: Reading) -> Reading:
    """For a game whose words hold no spaces. What follows each is a count or a definition."""
    if not (reading.first_words_will_do and isinstance(reading.words, list)):
        return reading
    parted = [entry.partition(" ") for entry in reading.words]
    reading = replace(reading, words=[word for word, _, _ in parted])
    return reading.leaving_out(Kind.MEANING, (rest for _, _, rest in parted if rest))


def leave_out_names(reading: Reading, text: str, options: ReadOptions) -> None:
    """In a long list that is mostly in lower case, a capital marks a name or an abbreviation."""
    words = reading.words
    if options.names or not isinstance(words, list) or len(words) <= MAX_PUZZLE_WORDS:
        return
    names = [word for word in filterfalse(str.islower, words) if word != word.lower()]
    if names and 2 * len(names) < len(words) and not _are_nouns(names, options.language):
        lines = {x: n for n, x in enumerate(text.split("\n"), 1) if not x.islower()}
        reading.left_out += [Part(Kind.NAME, name, lines.get(name)) for name in names]
        reading.words = list(filterfalse(set(names).__contains__, words))


def _are_nouns(capitalised: Sequence[str], code: str | None) -> bool:
    """A tenth of German nouns have a typical ending, and fewer than one name in a thousand."""
    if code is not None:
        return bool(as_language(code).noun_endings)
    endings = tuple(end for language in LANGUAGES.values() for end in language.noun_endings)
    return 100 * sum(word.endswith(endings) for word in capitalised) > len(capitalised) + 100
