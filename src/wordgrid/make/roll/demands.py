"""What a rolled board must be like, and how far a board is from that."""

from dataclasses import dataclass

from wordgrid.model.letters import count_letters
from wordgrid.search.finding import dead_cells
from wordgrid.search.results import Solution
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, plural, whole_number


@dataclass(frozen=True)
class Range:
    noun: str
    least: int | None
    most: int | None

    def __post_init__(self) -> None:
        least = whole_number(f"the fewest {self.noun}s", 0 if self.least is None else self.least)
        if self.most is not None and whole_number(f"the most {self.noun}s", self.most) < least:
            raise InputError(f"no board can have {self}")

    def __bool__(self) -> bool:
        return bool(self.least) or self.most is not None

    def __str__(self) -> str:
        if self.most is None:
            return f"at least {plural(self.least or 0, self.noun)}"
        start = f"from {self.least:,} to" if self.least else "at most"
        return f"{start} {plural(self.most, self.noun)}"

    def miss(self, value: int) -> float:
        """The gap from `value` to the range, as a share of the nearer end. It is 0 inside."""
        if self.least and value < self.least:
            return (self.least - value) / self.least
        if self.most is not None and value > self.most:
            return (value - self.most) / (self.most + 1)
        return 0


@dataclass(frozen=True)
class Demands:
    words: Range
    points: Range
    no_dead_tiles: bool
    containing: tuple[str, ...]
    longest: int = 0
    """Some word must have at least so many letters."""
    is_made_to_order: bool = False
    """It is so even if any counts will do, for a board that is to be played or to avoid words."""

    def __bool__(self) -> bool:
        wanted = self.words, self.points, self.no_dead_tiles, self.containing, self.longest
        return any(wanted) or self.is_made_to_order

    def __str__(self) -> str:
        parts = [str(wanted) for wanted in (self.words, self.points) if wanted]
        parts += [f"the word {word}" for word in self.containing]
        if self.longest:
            parts.append(self._a_long_word)
        if self.no_dead_tiles:
            parts.append("no dead tiles")
        return " and ".join(parts) or "no word that is to be avoided"

    @property
    def _a_long_word(self) -> str:
        return f"a word of {plural(self.longest, 'letter')} or more"

    def faults(self, solution: Solution, deadline: Deadline) -> list[str]:
        """Each demand on the counts and the tiles that `solution` fails, and by how much."""
        counts = (self.words, len(solution.matches)), (self.points, solution.score)
        faults = [f"{wanted} (the nearest had {n:,})" for wanted, n in counts if wanted.miss(n)]
        if self.longest and max(map(count_letters, solution.words), default=0) < self.longest:
            faults.append(self._a_long_word)
        if self.no_dead_tiles and (dead := dead_cells(solution, deadline)):
            faults.append(f"no dead tiles (the nearest had {len(dead):,})")
        return faults
