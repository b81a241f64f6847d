"""A word list together with what its owner would want said about it."""

from dataclasses import dataclass
from typing import Any

from wordgrid.errors import plural
from wordgrid.lexicon import Lexicon
from wordgrid.rules import Rules
from wordgrid.search.results import Solution


@dataclass(frozen=True)
class ChosenWords:
    lexicon: Lexicon
    name: str
    entries: list[str] | None = None
    """As the user wrote them: empty for a compiled list, and None for a built-in one."""

    @staticmethod
    def builtin(name: str) -> "ChosenWords":
        return ChosenWords(Lexicon.builtin(name), name)

    @staticmethod
    def own(entries: list[str]) -> "ChosenWords":
        return ChosenWords(Lexicon(entries), "your own", [entry.strip() for entry in entries])

    def __str__(self) -> str:
        return f"{self.name} ({plural(len(self.lexicon), 'word')})"

    def in_order(self, rules: Rules) -> list[str]:
        """The entries as the user gave them, or else sorted."""
        self.lexicon.require_usable(rules)
        return self.entries or list(self.lexicon)

    def written(self, rules: Rules) -> dict[str, str]:
        """From each word as it is matched to the first entry that spells it."""
        return {rules.spell(entry): entry for entry in reversed(self.entries or ())}

    def missing(self, solution: Solution) -> list[str] | None:
        """In a straight-line puzzle with the user's own list, the entries that were not found."""
        if not solution.rules.straight or self.entries is None:
            return None
        written = self.written(solution.rules) or {solution.rules.spell(w): w for w in self.lexicon}
        return [written[word] for word in sorted(written.keys() - {"", *solution.words})]

    def report(self, solution: Solution) -> dict[str, Any]:
        """The JSON of `solve`, on the command line and over HTTP alike."""
        missing = self.missing(solution)
        return solution.to_json() | ({} if missing is None else {"missing": missing})
