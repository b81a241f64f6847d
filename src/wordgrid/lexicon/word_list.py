"""A word list together with what its owner would want said about it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from wordgrid.lexicon import (
    Lexicon,
    Words,
    checked_entries,
    is_english_dictionary,
    refuse_too_many_words,
    sample,
)
from wordgrid.model.letters import is_mark, without_punctuation
from wordgrid.model.rules import Rules
from wordgrid.system.errors import plural
from wordgrid.system.limits import MAX_PUZZLE_WORDS


@dataclass(frozen=True)
class WordList:
    name: str
    words: Lexicon | list[str]
    """The entries as the user wrote them, unless the list is compiled."""
    own: bool = True
    language: str | None = None
    _lexicons: dict[str | None, Lexicon] = field(default_factory=dict, repr=False, compare=False)
    _indexes: dict[object, "_EntryIndex"] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @staticmethod
    def of(words: "Words | WordList") -> "WordList":
        """A built-in list by its name, or a caller's own."""
        if isinstance(words, WordList):
            return words
        if words is None or isinstance(words, str):
            name = "english" if words is None else words
            return WordList(name, Lexicon.builtin(name), own=False)
        return WordList("your own", words if isinstance(words, Lexicon) else checked_entries(words))

    @staticmethod
    def joined(lists: "Sequence[WordList]") -> "WordList":
        """All their words together. With a built-in list among them, it is no puzzle's list."""
        if len(lists) == 1:
            return lists[0]
        entries = [entry for each in lists for entry in each.entries()]
        refuse_too_many_words(len(entries))
        name = " + ".join(dict.fromkeys(each.name for each in lists))
        return WordList(name, entries, all(each.own for each in lists), lists[0].language)

    @property
    def is_short(self) -> bool:
        """Whether it is a puzzle's, so that its owner expects to find each word."""
        return self.own and len(self.words) <= MAX_PUZZLE_WORDS

    def lexicon(self, rules: Rules) -> Lexicon:
        if isinstance(self.words, Lexicon):
            return self.words
        capitals = rules.writing.fold("AI")  # all in which languages fold differently
        if capitals not in self._lexicons:
            self._lexicons[capitals] = Lexicon(self.words, rules.language)
        return self._lexicons[capitals]

    def described(self, rules: Rules) -> str:
        return f"{self.name} ({plural(len(self.lexicon(rules)), 'word')})"

    def entries(self) -> list[str]:
        """As the user gave them, or else sorted."""
        if isinstance(self.words, list):
            return self.words
        return [re.sub(r"(?<=\w)σ\b", "ς", word) if "σ" in word else word for word in self.words]

    def characters(self) -> set[str]:
        """As the entries have them, before any is folded."""
        return set(
            self.words.graph.alphabet if isinstance(self.words, Lexicon) else "".join(self.words)
        )

    def unspellable(self, rules: Rules) -> list[str]:
        """The entries that hold something that no tile can."""
        if isinstance(self.words, Lexicon) or not self.own:
            return []
        alphabet = self.lexicon(rules).graph.alphabet
        strays = "".join(c for c in alphabet if not (c.isalpha() or is_mark(c)))
        strays = without_punctuation(strays) if rules.straight else strays
        strays = re.sub(r"\d", "", strays) if rules.digits else strays
        return (
            list(filter(re.compile(f"[{re.escape(strays)}]").search, self.words)) if strays else []
        )

    def has(self, word: str, rules: Rules) -> bool:
        """Whether some entry is matched as `word`."""
        lexicon = self.lexicon(rules).under(rules)
        phrases = rules.straight and not lexicon.graph.alphabet.isalpha()
        return lexicon.graph.holds(word) or (phrases and word in map(without_punctuation, lexicon))

    def rare(self, rules: Rules, words: Iterable[str]) -> set[str]:
        """Those that are not in `common`, if this is an English dictionary."""
        if not is_english_dictionary(self.lexicon(rules)):
            return set()
        common = Lexicon.builtin("common").graph
        return {word for word in words if not common.holds(word)}

    def spellings(self, rules: Rules, wanted: Collection[str] | None) -> dict[str, list[str]]:
        """From words as they are matched to the different entries that spell them."""
        if not self.own or (
            isinstance(self.words, Lexicon) and wanted is not None and not sample(self.words)
        ):
            return {}
        entries = self.entries() if wanted is None else self._index(rules).likely(wanted)
        kept = None if wanted is None else set(wanted)
        found: dict[str, dict[str, str]] = {}
        for word, entry in zip(rules.spell_all(entries), entries, strict=True):
            if word and (kept is None or word in kept):
                found.setdefault(word, {}).setdefault(rules.writing.lower(entry), entry)
        return {word: list(entries.values()) for word, entries in found.items()}

    def _index(self, rules: Rules) -> "_EntryIndex":
        """It is kept, since a service asks the same long list about every board."""
        spelling = rules.language, rules.fold_accents, rules.straight
        if (index := self._indexes.get(spelling)) is None:
            self._indexes.clear()
            index = self._indexes[spelling] = _EntryIndex(self.entries(), rules)
        return index


class _EntryIndex:
    """Entries by the hashes of their words, which take far less room than a dict would."""

    def __init__(self, entries: list[str], rules: Rules) -> None:
        hashes = np.fromiter(map(hash, rules.spell_all(entries)), np.int64, len(entries))
        self._entries, self._order = entries, np.argsort(hashes)
        self._hashes = hashes[self._order]

    def likely(self, words: Iterable[str]) -> list[str]:
        """In the list's order, all that spell one of `words`, and by chance perhaps another."""
        hashes = np.fromiter(set(map(hash, words)), np.int64)
        starts = np.searchsorted(self._hashes, hashes, "left").tolist()
        ends = np.searchsorted(self._hashes, hashes, "right").tolist()
        places = self._order[[at for span in map(range, starts, ends) for at in span]]
        return [self._entries[at] for at in sorted(places.tolist())]


def respelled(entry: str, word: str) -> str:
    """`word` as its entry spells it. Capitals alone are no other spelling."""
    return word if entry.lower() == word else entry
