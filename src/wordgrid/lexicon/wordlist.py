"""Splitting a word list, as people type or save it, into entries."""

import re
from dataclasses import dataclass

from wordgrid.errors import InputError, quote
from wordgrid.letters import INVISIBLE
from wordgrid.limits import MAX_WORDS

_COMMENT = re.compile(r"#.*")
_ENTRY = re.compile(r'(?:"[^"\n]*"|[^,;\t\n])+')  # a separator within quotes is no separator
_BULLETS = "•◦‣·*–-"
_BULLET = re.compile(rf"^[^\S\n]*[{_BULLETS}][^\S\n]+", re.MULTILINE)
_DIGIT_OR_SLASH = re.compile(r"[\d/]")
_INNER_SPACE = re.compile(r"\S[^\S\n]+\S")


@dataclass(frozen=True)
class WordList:
    """A user's entries as written, in order, with any repeats."""

    entries: list[str]
    phrase_fault: str | None = None
    """Why the list is useless where spaces never match, if it is."""

    @staticmethod
    def parse(text: str) -> "WordList":
        if "\0" in text:
            raise InputError(
                "this is not a plain-text word list. Save it as UTF-8 text, or name its "
                "encoding with --encoding (such as utf-16)"
            )
        if text.lstrip().startswith(("[", "{")):
            raise InputError("this looks like JSON, not a word list. Put one entry on each line")
        refuse_too_many_words(text.count("\n"))
        text = "\n".join(INVISIBLE.sub("", text).splitlines())
        text = _COMMENT.sub("", text)
        if any(bullet in text for bullet in _BULLETS):
            text = _BULLET.sub("", text)
        refuse_too_many_words(sum(map(text.count, ",;\t\n")) // 2)
        entries = _entries(text)
        if not entries:
            raise InputError("the word list is empty. Put one entry on each line")
        if example := _typical_line(text, entries, _DIGIT_OR_SLASH):
            raise InputError(
                f"{example} holds digits or /, as most of this list does, so it could never "
                "match. Remove the numbering, counts or Hunspell flags, and keep only the words"
            )
        example = _typical_line(text, entries, _INNER_SPACE)
        return WordList(
            entries,
            example
            and f"{example} holds a space, as most of this list does, so it could never match. "
            "Put one word on each line, with no meaning beside it; phrases need the lines rules",
        )


def refuse_too_many_words(count: int) -> None:
    if count > MAX_WORDS:
        raise InputError(f"the list has more than the limit of {MAX_WORDS:,} words")


def _entries(text: str) -> list[str]:
    if '"' in text:
        parts = [part.replace('"', "") for part in _ENTRY.findall(text)]
    else:  # the same, several times as fast
        parts = text.replace(",", "\n").replace(";", "\n").replace("\t", "\n").split("\n")
    return list(filter(None, map(str.strip, parts)))


def _typical_line(text: str, entries: list[str], fault: re.Pattern[str]) -> str | None:
    """A line to show, if most entries have `fault` or a column beside the words does."""
    if not fault.search(text):
        return None
    faulty = sum(1 for entry in entries if fault.search(entry))
    if 4 * faulty < len(entries):
        return None
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    examples = [
        (number, line)
        for number, line in lines
        if any(fault.search(entry) for entry in _entries(line))
    ]
    if 2 * faulty <= len(entries) and not 2 * len(examples) > len(lines) > 1:
        return None
    number, line = examples[:2][-1]  # the first is often a header
    return f"line {number}: {quote(line.strip())}"
