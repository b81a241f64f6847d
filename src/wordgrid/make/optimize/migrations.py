"""Bringing a checkpoint that a released wordgrid wrote up to date."""

import json
import re
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from wordgrid.lexicon import Lexicon, storage
from wordgrid.lexicon.builder import build_graph
from wordgrid.model.rules import Rules

Fields = dict[str, Any]

RULES, WORDS = "set of rules or goal", "word list"
"""Two parts of a checkpoint's question, named as a message names them."""

# By their checksums, the built-in lists of earlier releases. Each has gained words since.
_EARLIER_EDITIONS = {2459049090: "english", 4285671991: "common", 1455202936: "everyday"}


@dataclass(frozen=True)
class Migration:
    """Upgrades a file for the search with these `rules` and `words`. `entries` are as given."""

    rules: Rules
    words: Lexicon
    entries: Iterable[str]

    def question_of(self, fields: Fields) -> Fields:
        """The file's question, as it would be written today."""
        question: Fields = fields["question"]
        if fields["version"] == 1:
            question = self._question_of_version_1(question)
        if self._had_an_earlier_edition(fields):
            question = question | {WORDS: self.words.checksum}
        return question

    def upgraded(self, fields: Fields) -> Fields:
        """Today's fields for a file that is known to be this search's. Damage is a ValueError."""
        version = fields["version"]
        if version <= 1:
            fields = fields | _with_a_pool(fields)
        if version <= 2:
            fields = fields | {"bests": [], "proof": None}
        if version <= 3 and fields["proof"]:
            fields = fields | {"proof": self._proof_of_version_3(fields)}
        if self._had_an_earlier_edition(fields):
            fields = fields | {"bests": []}  # the only scores that are not counted again
        return fields | {"question": self.question_of(fields)}

    def _had_an_earlier_edition(self, fields: Fields) -> bool:
        name = _EARLIER_EDITIONS.get(fields["question"][WORDS])
        return name is not None and self.words == Lexicon.builtin(name)

    def _proof_of_version_3(self, fields: Fields) -> Fields:
        """Version 3 gave a proof its own checksum, which took in that of its words."""
        proof = {name: value for name, value in fields["proof"].items() if name != "checksum"}
        for words in fields["question"][WORDS], self.words.under(self.rules).checksum:
            text = json.dumps([words, proof], sort_keys=True)
            if zlib.crc32(text.encode()) == fields["proof"]["checksum"]:
                return proof | {"words": words}
        raise ValueError

    def _question_of_version_1(self, old: Fields) -> Fields:
        """Version 1 named the rules, and summed the list with no accent at all."""
        rules = {name: value for name, value in old[RULES].items() if name != "name"}
        # Its presets gave 0 to words that were too short for them, and now give their lowest score.
        lowest = next(filter(None, rules["points"]), 0)
        if [points or lowest for points in rules["points"]] == list(self.rules.points):
            rules["points"] = list(self.rules.points)
        checksum = self.words.checksum if old[WORDS] in self._sums_of_version_1() else None
        return old | {RULES: rules | {"language": self.rules.language}, WORDS: checksum}

    def _sums_of_version_1(self) -> Iterator[int]:
        """Lazily, the list's checksum for each way in which version 1 may have folded it."""
        yield self.words.checksum
        folded = (unicodedata.normalize("NFD", word).casefold() for word in self.entries)
        bare = map(_bare, folded) if self.rules.fold_accents else folded
        graph = build_graph(sorted(unicodedata.normalize("NFC", word) for word in bare))
        yield storage.checksum(storage.to_bytes(graph))


def _with_a_pool(old: Fields) -> Fields:
    """Version 1 had long, independent runs. Its boards and unfinished runs become the pool."""
    run_steps = min(40 * len(old["question"]["shape"]["cells"]) ** 2, 1_000_000)
    unfinished = old["positions"].values()
    return {
        "pool": old["boards"] + [tiles for _, _, tiles in unfinished],
        "earlier_steps": old["runs"] * run_steps + sum(step for step, _, _ in unfinished),
        "positions": {},
        "runs": 0,
        "founded": 0,
        "improved": 0,
    }


def _bare(word: str) -> str:
    stripped = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return stripped.translate(str.maketrans("łøđħ", "lodh"))
