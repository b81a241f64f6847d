"""A solution as its reader wants it: in order, and in the spelling of its word list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal

from wordgrid.lexicon.word_list import WordList, respelled
from wordgrid.model.board import Path
from wordgrid.model.letters import count_letters
from wordgrid.reading.result import Kind, Part, left_out_json
from wordgrid.search.leftovers import NearMiss, leftover, near_misses, other_places
from wordgrid.search.results import Match, Solution
from wordgrid.system.errors import whole_number
from wordgrid.system.limits import MAX_PUZZLE_WORDS
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.jobs import replies


@dataclass(frozen=True, kw_only=True)
class Listing:
    sort: Literal["points", "length", "word"] | None = option(
        None, "List each word with its path, in this order."
    )
    """By default, the order is by points if they vary with the path or if `top` is given."""
    top: int | None = option(None, "List only the first N: by default, the best.", "N")


@dataclass(frozen=True)
class Report:
    """What is said about a solution, which is the same on the command line and over HTTP."""

    solution: Solution
    listing: Listing
    spellings: dict[str, list[str]]
    missing: list[str] | None
    """The entries that were not found, if the list is a puzzle's."""
    twice: dict[str, list[Path]]
    """By word, the other places of those that a straight-line puzzle hides more than once."""
    unspellable: list[str]
    rare: set[str]

    @staticmethod
    def of(solution: Solution, chosen: WordList, listing: Listing) -> "Report":
        rules = solution.rules
        is_a_puzzle = chosen.is_short or (rules.straight and chosen.own)
        spellings = chosen.spellings(rules, None if is_a_puzzle else solution.words)
        missing = None
        if is_a_puzzle:
            absent = sorted(spellings.keys() - set(solution.words))
            missing = [entry for word in absent for entry in spellings[word]]
        rare = chosen.rare(rules, solution.words)
        twice = other_places(solution) if rules.straight and chosen.is_short else {}
        return Report(solution, listing, spellings, missing, twice, chosen.unspellable(rules), rare)

    @property
    def ranked(self) -> bool:
        asked = self.listing.sort or self.listing.top is not None
        return bool(asked or self.solution.rules.weighs_tiles)

    @cached_property
    def listed(self) -> list[Match]:
        if not self.ranked:
            return self.solution.matches
        alphabetical = self.solution.rules.writing.sort_key
        keys: dict[str, Callable[[Match], Any]] = {
            "points": lambda match: (-match.points, -count_letters(match.word)),
            "length": lambda match: (-count_letters(match.word), -match.points),
            "word": lambda match: alphabetical(match.word),
        }
        top = None if self.listing.top is None else whole_number("top", self.listing.top, 1)
        return sorted(self.solution.matches, key=keys[self.listing.sort or "points"])[:top]

    @cached_property
    def near(self) -> dict[str, NearMiss]:
        """The near miss of each missing entry that has one. Only straight lines have any."""
        rules = self.solution.rules
        missing = islice(self.missing or (), MAX_PUZZLE_WORDS if rules.straight else 0)
        words = {entry: rules.spell(entry) for entry in missing}
        found = near_misses(self.solution, words.values())
        return {entry: found[word] for entry, word in words.items() if word in found}

    @cached_property
    def leftover(self) -> str:
        return leftover(self.solution, (path for paths in self.twice.values() for path in paths))

    def written(self, word: str) -> str:
        return " / ".join(self.spellings.get(word, [word]))

    def entries(self, word: str) -> list[str]:
        return [respelled(entry, word) for entry in self.spellings.get(word, [word])]

    def to_json(self) -> "replies.Solution":
        reply = Solution(self.solution.board, self.solution.rules, self.listed).to_json()
        reply["score"] = self.solution.score
        for match in reply["words"]:
            if self.spellings and (entries := self.entries(match["word"])) != [match["word"]]:
                match["entries"] = entries
            if match["word"] in self.twice:
                match["again"] = self.twice[match["word"]]
            if match["word"] in self.rare:
                match["rare"] = True
        if self.listing.top is not None:
            reply["count"] = len(self.solution.matches)
        if self.missing is not None:
            reply["missing"] = self.missing
        if self.near:
            reply["near"] = [
                {"entry": entry, "spelled": spelled, "path": path}
                for entry, (spelled, path) in self.near.items()
            ]
        if self.solution.rules.straight:
            reply["leftover"] = self.leftover
        if self.unspellable:
            parts = (Part(Kind.UNSPELLABLE, entry) for entry in self.unspellable)
            reply["left_out"] = left_out_json(parts)
        return reply
