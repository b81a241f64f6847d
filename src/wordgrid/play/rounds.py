"""A round in which each player has written a list."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from wordgrid.lexicon import checked_entries
from wordgrid.model.letters import count_letters
from wordgrid.play.checking import Reason, Referee
from wordgrid.play.near_misses import one_tile_from
from wordgrid.search.results import Match, Solution
from wordgrid.search.solving import solve
from wordgrid.system.clock import keep_time
from wordgrid.system.errors import InputError, quote

if TYPE_CHECKING:
    from wordgrid.jobs import replies


class Written(NamedTuple):
    """A word as a player wrote it."""

    word: str
    points: int
    reason: Reason | None


class Player(NamedTuple):
    name: str
    words: list[Written]

    @property
    def score(self) -> int:
        return sum(each.points for each in self.words)


@dataclass(frozen=True)
class Round:
    solution: Solution
    players: list[Player]
    missed: list[Match]
    """The words that nobody wrote, the best first."""
    near: dict[str, str]
    """For each of those that is one tile from a word that somebody found, that word."""

    def to_json(self) -> "replies.Round":
        return {
            "players": [
                {
                    "name": player.name,
                    "score": player.score,
                    "words": [
                        {"word": word, "points": points, "reason": reason}
                        for word, points, reason in player.words
                    ],
                }
                for player in self.players
            ],
            "missed": [match.word for match in self.missed],
            "near": self.near,
        }


def score_round(referee: Referee, lists: Mapping[str, Iterable[str]]) -> Round:
    """Score each player's list. `lists` is by the player's name."""
    if not isinstance(lists, Mapping) or any(isinstance(each, str) for each in lists.values()):
        raise InputError(f"give a list of each player's words under their name, not {quote(lists)}")
    rules = referee.rules
    entries = {name: list(filter(None, checked_entries(each))) for name, each in lists.items()}
    writers = Counter[str]()
    for each in entries.values():
        writers.update(set(map(rules.spell, each)))
    solution = solve(referee.board, referee.lexicon, rules)
    points = {match.word: match.points for match in solution.matches}

    def judged(entry: str, earlier: set[str]) -> Written:
        keep_time()
        word = rules.spell(entry)
        if word not in points:
            return Written(entry, 0, referee.check(entry).reason)
        if word in earlier:
            return Written(entry, 0, Reason.REPEATED)
        earlier.add(word)
        if rules.shared_words_cancel and writers[word] > 1:
            return Written(entry, 0, Reason.SHARED)
        return Written(entry, points[word], None)

    players = []
    for name, each in entries.items():
        earlier = set[str]()
        players.append(Player(name, [judged(entry, earlier) for entry in each]))
    missed = [match for match in solution.matches if match.word not in writers]
    missed.sort(key=lambda match: (-match.points, -count_letters(match.word)))
    found = [match for match in solution.matches if match.word in writers]
    near = one_tile_from(missed, found, solution.board)
    return Round(solution, players, missed, {word: others[0] for word, others in near.items()})
