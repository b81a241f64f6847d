"""Meeting an order: boards are rolled again while that will do, and then improved step by step."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from threading import Event
from typing import NamedTuple

from wordgrid.lexicon import Lexicon
from wordgrid.make.dice import Die, Planted, assign_dice
from wordgrid.make.planting import Planter
from wordgrid.make.roll.censor import Censor
from wordgrid.make.roll.demands import Demands
from wordgrid.make.roll.long_words import long_words
from wordgrid.make.shapes import Shape
from wordgrid.model.board import Board
from wordgrid.model.rules import Rules
from wordgrid.search.finding import dead_cells, find
from wordgrid.search.results import Solution
from wordgrid.search.scoring import Scorer
from wordgrid.search.solving import solve
from wordgrid.system.chance import SplitMix64
from wordgrid.system.clock import Deadline, checked_timeout
from wordgrid.system.errors import Failure, SearchTimeout, listing

# Past this many cells tried, a unit hands in what it has, so that hard boards come one by one.
_CELLS_PER_UNIT = 8000
_CELLS_PER_BATCH = 512
_ROUNDS_OF_CLEANING = 60
_MISS_OF_A_RUDE_WORD = 0.01
_BATCHES_OF_ROLLS = 48  # before turning to improvement
_BATCHES_WITHOUT_GAIN = 100  # before starting afresh
_CELLS_PER_CHANGE = 16  # a larger board may have more of its dice changed in one step
_SECONDS_TO_EXPLAIN = 0.3  # a failure


class Made(NamedTuple):
    board: Board
    words: Sequence[str] = ()
    """Those on it, if it was made to order."""


class _Throw(NamedTuple):
    """The dice by cell, the faces that they show, and the cells that must keep theirs."""

    dice: list[Die]
    tiles: list[str]
    planted: Planted
    bonuses: dict[int, str]

    @property
    def shown(self) -> list[str]:
        """The tiles with their bonuses. A face that has its own keeps that."""
        tiles = self.tiles.copy() if self.bonuses else self.tiles
        for cell, bonus in self.bonuses.items():
            if tiles[cell] != "." and ":" not in tiles[cell]:
                tiles[cell] += f":{bonus}"
        return tiles


class _Rated(NamedTuple):
    miss: float
    """How far the throw is from meeting the demands. It is 0 if it meets them."""
    throw: _Throw
    dead: list[int]
    solution: Solution | None = None
    """If it had to be solved to be rated."""


class Roller:
    def __init__(
        self,
        shape: Shape,
        dice: list[Die],
        lexicon: Lexicon,
        rules: Rules,
        demands: Demands,
        banned: list[str],
        timeout: float | None,
    ) -> None:
        self.shape, self.dice, self.lexicon, self.rules = shape, dice, lexicon, rules
        self.demands = demands
        self.timeout = checked_timeout(timeout)
        self.planter = Planter(shape, rules, dice)
        for word in demands.containing:
            self.planter.require_spellable(word)
        longest = demands.longest
        self.long_words = long_words(lexicon, longest, self.planter) if longest else []
        ranges = (demands.words, rules.counting_words()), (demands.points, rules)
        self.measures = [(wanted, Scorer(lexicon, game)) for wanted, game in ranges if wanted]
        self.censor = Censor(shape, banned, rules) if banned else None
        self.batch = max(2, _CELLS_PER_BATCH // len(dice))

    def work(self, unit: tuple[int, int], stop: Event) -> tuple[list[Made], Failure | None]:
        """Make up to so many boards from a seed. A timeout is returned beside the boards so far."""
        seed, count = unit
        chance = SplitMix64(seed)
        if not self.demands:
            throws = filter(None, (self.fresh(chance) for _ in range(count)))
            return [Made(self.shape.filled(throw.shown)) for throw in throws], None
        boards: list[Made] = []
        deadline = Deadline(self.timeout, stop)
        nearest = None
        try:
            with deadline.enclosing():
                for tried, rated in enumerate(self.tries(chance, deadline)):
                    if rated and rated.miss == 0 and (made := self.confirmed(rated, deadline)):
                        boards.append(made)
                        deadline.renew()
                        nearest = None
                    elif rated and (nearest is None or rated.miss < nearest.miss):
                        nearest = rated
                    has_tried_enough = tried * len(self.dice) > _CELLS_PER_UNIT
                    if len(boards) == count or (boards and has_tried_enough):
                        break
                    deadline.check()
        except SearchTimeout:
            if stop.is_set():
                raise
            return boards, self.failure(nearest)
        return boards, None

    def tries(self, chance: SplitMix64, deadline: Deadline) -> Iterator[_Rated | None]:
        """Candidates without end. None is a try at which the words would not fit."""
        while True:
            best = None
            failures = 0
            while failures < _BATCHES_OF_ROLLS * self.batch:
                throws = list(filter(None, (self.fresh(chance) for _ in range(self.batch))))
                yield None
                for rated in self.rate(throws, chance, deadline):
                    yield rated
                    failures = failures + 1 if rated.miss else 0
                    if rated.miss and (best is None or rated.miss < best.miss):
                        best = rated
            if best:
                yield from self.improve(best, chance, deadline)

    def improve(self, current: _Rated, chance: SplitMix64, deadline: Deadline) -> Iterator[_Rated]:
        """Climb from `current`, and give the best of each batch of changes."""
        idle = 0
        while current.miss and idle < _BATCHES_WITHOUT_GAIN:
            throws = [self.changed(current, chance) for _ in range(self.batch)]
            best = min(self.rate(throws, chance, deadline), key=lambda rated: rated.miss)
            yield best
            idle = 0 if best.miss < current.miss else idle + 1
            if best.miss <= current.miss:
                current = best

    def fresh(self, chance: SplitMix64) -> _Throw | None:
        """A new throw with the words planted, or None if they did not fit this time."""
        long = [chance.choice(self.long_words)] if self.long_words else []
        planted = self.planter.attempt([*long, *self.demands.containing], chance)
        if planted is None:
            return None
        dice = assign_dice(planted, self.dice, chance)
        if dice is None:
            return None
        tiles = list(map(chance.choice, dice))
        for cell, tile in planted.items():
            tiles[cell] = tile
        cells = chance.shuffled(range(len(dice))) if self.rules.bonuses else []
        return _Throw(dice, tiles, planted, dict(zip(cells, self.rules.bonuses, strict=False)))

    def changed(self, rated: _Rated, chance: SplitMix64) -> _Throw:
        """Swap or roll again a few dice, so that it is still a throw of the same dice."""
        dice, tiles, planted, bonuses = rated.throw
        dice, tiles = dice.copy(), tiles.copy()
        most_extra = max(len(rated.dead), len(dice) // _CELLS_PER_CHANGE)
        for _ in range(1 + chance.below(1 + most_extra)):
            # Three changes in four go to a dead tile, and one in three is a swap.
            at_fault = rated.dead and chance.below(4)
            cell = chance.choice(rated.dead) if at_fault else chance.below(len(dice))
            other = chance.below(len(dice))
            if cell in planted:
                continue
            if other in planted or chance.below(3):
                tiles[cell] = chance.choice(dice[cell])
            else:
                dice[cell], dice[other] = dice[other], dice[cell]
                tiles[cell], tiles[other] = tiles[other], tiles[cell]
        return _Throw(dice, tiles, planted, bonuses)

    def rate(
        self, throws: list[_Throw], chance: SplitMix64, deadline: Deadline
    ) -> Iterator[_Rated]:
        for throw, miss in self.censored(throws, self.misses(throws, deadline), chance, deadline):
            if miss or not self.demands.no_dead_tiles:
                # Dead tiles count for at most 1, so any miss on the counts is worse.
                yield _Rated(1 + miss if miss else 0, throw, [])
                continue
            solution = self.solved(throw)
            dead = [self.shape.index[cell] for cell in dead_cells(solution, deadline)]
            yield _Rated(len(dead) / len(self.dice), throw, dead, solution)

    def misses(self, throws: list[_Throw], deadline: Deadline) -> list[float]:
        tiles = list(chain.from_iterable(self.shape.with_holes(throw.shown) for throw in throws))
        size = self.shape.height, self.shape.width
        misses = [0.0] * len(throws)
        for wanted, scorer in self.measures:
            scores = scorer.of_tiles(tiles, size, deadline).tolist()
            misses = [miss + wanted.miss(n) for miss, n in zip(misses, scores, strict=True)]
        return misses

    def censored(
        self, throws: list[_Throw], misses: list[float], chance: SplitMix64, deadline: Deadline
    ) -> list[tuple[_Throw, float]]:
        """Pair each throw with its miss, to which rudeness adds.

        If all those with the right counts are rude, one is cleaned.
        """
        rated = list(zip(throws, misses, strict=True))
        fitting = [at for at, miss in enumerate(misses) if not miss]
        if self.censor is None or not fitting:
            return rated
        counts = self.censor.counts([throws[at].tiles for at in fitting], deadline)
        for at, count in zip(fitting, counts, strict=True):
            rated[at] = throws[at], _MISS_OF_A_RUDE_WORD * count
        if all(counts):
            first = fitting[0]
            if clean := self.cleaned(throws[first], self.censor, chance, deadline):
                rated[first] = clean, self.misses([clean], deadline)[0]
        return rated

    def cleaned(
        self, throw: _Throw, censor: Censor, chance: SplitMix64, deadline: Deadline
    ) -> _Throw | None:
        """Roll one die of each rude path again until there is none. Return None if that fails."""
        for _ in range(_ROUNDS_OF_CLEANING):
            paths = censor.paths(throw.tiles, deadline)
            if not paths:
                return throw
            tiles = throw.tiles.copy()
            rolled = set[int]()
            for path in paths:
                if not rolled.isdisjoint(path):
                    continue
                free = [cell for cell in path if cell not in throw.planted]
                if not free:
                    return None
                cell = chance.choice(free)
                rolled.add(cell)
                tiles[cell] = chance.choice(throw.dice[cell])
            throw = throw._replace(tiles=tiles)
        return None

    def solved(self, throw: _Throw) -> Solution:
        return solve(self.shape.filled(throw.shown), self.lexicon, self.rules)

    def confirmed(self, rated: _Rated, deadline: Deadline) -> Made | None:
        solution = rated.solution or self.solved(rated.throw)
        if self.faults(solution, deadline):
            return None
        return Made(self.shape.filled(rated.throw.shown), solution.words)

    def faults(self, solution: Solution, deadline: Deadline) -> list[str]:
        """The verdict of `solve` and `find`, which share no shortcut with the scorers."""
        board = solution.board
        absent = [word for word in self.demands.containing if not find(board, word, self.rules)]
        return self.demands.faults(solution, deadline) + [f"the word {word}" for word in absent]

    def failure(self, nearest: _Rated | None) -> SearchTimeout:
        faults = []
        if nearest:
            brief = Deadline(_SECONDS_TO_EXPLAIN)
            with suppress(SearchTimeout), brief.enclosing():
                faults = self.faults(self.solved(nearest.throw), brief)
        elif self.demands.containing:
            faults = [f"room for {listing(self.demands.containing)}"]
        wanted = " and ".join(faults) or self.demands
        return SearchTimeout(
            f"in {Deadline(self.timeout).allowed:g} s, no board was found with {wanted}"
        )
