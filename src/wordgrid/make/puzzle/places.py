"""The places where a word could go, and the choice among them. Compiled."""

import numpy as np

from wordgrid.make.puzzle.layout import ZONES, Layout, Word
from wordgrid.make.puzzle.snakes import first_move, snakes
from wordgrid.system.chance import SplitMix64

# What a place gains or loses when words are spread out. Pushing a word out is the last resort.
SPREAD_CROSSING = 1000
SPREAD_BUSY_DIRECTION = -700  # for each word that it has more than the least used one
SPREAD_CROWDING = -90  # for each filled neighbour of its average cell
SPREAD_BUSY_ZONE = -40  # for each per cent of that ninth of the grid that is filled
SPREAD_CLASH = -100_000
MOST_CROSSINGS_REWARDED = 3
TROUBLES_TO_GIVE_UP_CROSSING = 4
MOST_TIMES_THE_CHANCE = 300

# The same when they are packed.
PACK_PUSHING_OUT = -1000  # times the weight of that word, so that the easy words give way
PACK_CROSSING = 400
PACK_CROSSING_TOO_MANY = -3000
PACK_BUSY_DIRECTION = -120
PACK_OVERLAP = -900
PACK_RETURNING = -(1 << 50)

CHANCE = 500
WORST = -(1 << 62)


class Places:
    """Those of one word at a time. Each is a move, and a position in `track` where its cells begin.

    The more troubles a word has had, the more is left to chance, so that it tries new places.
    """

    def __init__(self, layout: Layout, bends: bool, chance: SplitMix64) -> None:
        self.layout, self.bends, self.chance = layout, bends, chance
        self.track = self.layout.lines.track
        self.allocate(len(self.track))
        self.wanted = np.zeros(max([len(word.letters) for word in layout.words]), np.int64)
        self.busyness = np.zeros(len(layout.moves), np.int64)
        self.zone_merits = np.zeros(ZONES, np.int64)
        self.count = self.length = 0
        self.are_all_lines = False

    def allocate(self, count: int) -> None:
        self.starts, self.moves = np.zeros((2, count), np.int32)

    def spread(self, word: Word) -> list[Word] | None:
        """Put it where it crosses others and has room. Return the words that it pushes out.

        None means that no place was found at all.
        """
        layout = self.layout
        self.gather(word)
        for zone in range(len(self.zone_merits)):
            per_cent = 100 * layout.zone_fills[zone] // max(layout.zone_sizes[zone], 1)
            self.zone_merits[zone] = SPREAD_BUSY_ZONE * per_cent
        for_a_crossing = SPREAD_CROSSING if word.troubles < TROUBLES_TO_GIVE_UP_CROSSING else 0
        self.begin_choosing(CHANCE * min(1 + word.troubles, MOST_TIMES_THE_CHANCE))
        for place in range(self.count):
            self.consider(place, self.merit_spread(place, for_a_crossing))
        return self.put(word, False)

    def merit_spread(self, place: int, for_a_crossing: int) -> int:
        layout = self.layout
        merit = SPREAD_BUSY_DIRECTION * self.busyness[self.moves[place]]
        crossings = surroundings = 0
        for at in range(self.length):
            cell = self.cell(place, at)
            if layout.letters[cell]:
                crossings += self.crosses(place, at)
                if self.clashes(place, at, False):
                    merit += SPREAD_CLASH
                    if self.is_hopeless(merit + for_a_crossing * MOST_CROSSINGS_REWARDED):
                        return WORST
            surroundings += self.zone_merits[layout.zone[cell]]
            surroundings += SPREAD_CROWDING * layout.crowding[cell]
        average = -((self.length - 1 - surroundings) // self.length)  # rounded down
        return int(merit + average + for_a_crossing * min(crossings, MOST_CROSSINGS_REWARDED))

    def pack(self, word: Word, most_crossings: int, overlaps: bool) -> list[Word] | None:
        """As `spread`, but where it costs least. With `overlaps` it may share a line's cells."""
        self.gather(word)
        self.begin_choosing(CHANCE * (1 + word.troubles // 4))
        for place in range(self.count):
            may_overlap = overlaps and not self.is_wholly_along(place)
            self.consider(place, self.merit_packed(place, word, most_crossings, may_overlap))
        return self.put(word, overlaps and self.best >= 0 and not self.is_wholly_along(self.best))

    def merit_packed(self, place: int, word: Word, most_crossings: int, may_overlap: bool) -> int:
        layout = self.layout
        merit = PACK_BUSY_DIRECTION * self.busyness[self.moves[place]]
        crossings = last_owners = 0
        for at in range(self.length):
            cell = self.cell(place, at)
            if not self.clashes(place, at, may_overlap):
                crossings += self.crosses(place, at)
                merit += PACK_OVERLAP * self.is_along(place, at)
                last_owners = 0
            elif layout.signatures[cell] != last_owners:  # the same words count once
                merit += PACK_PUSHING_OUT * layout.weights[cell]
                last_owners = layout.signatures[cell]
                if self.is_hopeless(merit + PACK_CROSSING * (crossings + self.length - at)):
                    return WORST
        # After every other trouble, a word may not go back to where it last was.
        if word.troubles % 2 and self.is_last_place_of(place, word):
            merit += PACK_RETURNING
        too_many = max(crossings - most_crossings, 0)
        merit += PACK_CROSSING_TOO_MANY * too_many * (1 + word.troubles)
        return int(merit + PACK_CROSSING * crossings)

    def begin_choosing(self, most_luck: int) -> None:
        self.most_luck, self.best, self.best_merit = most_luck, -1, WORST

    def is_hopeless(self, merit: int) -> bool:
        return merit + self.most_luck <= self.best_merit

    def consider(self, place: int, merit: int) -> None:
        """Every place uses up one random number, whether or not that could help it."""
        if self.is_hopeless(merit):
            self.chance.skip()
            return
        merit += self.chance.below(self.most_luck)
        if merit > self.best_merit:
            self.best, self.best_merit = place, merit

    def put(self, word: Word, may_overlap: bool) -> list[Word] | None:
        """On the best place. That pushes out the words in its way, and any wholly within it."""
        layout, place = self.layout, self.best
        if place < 0:
            return None
        cells = tuple([self.cell(place, at) for at in range(self.length)])
        in_the_way, met = [], []
        for at in range(self.length):
            if self.clashes(place, at, may_overlap):
                in_the_way += layout.owners[cells[at]]
            if self.is_along(place, at):
                met += layout.owners[cells[at]]
        within = [other for other in met if set(other.cells).issubset(cells)]
        pushed_out = list(dict.fromkeys(in_the_way + within))
        for other in pushed_out:
            layout.lift(other)
        layout.put(word, cells, self.moves[place])
        return pushed_out

    # Listing the places

    def gather(self, word: Word) -> None:
        layout = self.layout
        both_ways = word.entry.both_ways
        are_listed = self.are_all_lines and self.length == len(word.letters) and not both_ways
        self.length = len(word.letters)
        for at in range(self.length):
            self.wanted[at] = word.letters[at]
        fewest = min([layout.uses[move] for move in range(len(layout.uses))])
        for move in range(len(layout.uses)):
            self.busyness[move] = layout.uses[move] - fewest
        if self.bends:
            self.list_snakes(snakes(layout, word.letters, self.chance))
        elif not are_listed:
            self.list_lines(both_ways)

    def list_lines(self, only_reversible: bool) -> None:
        lines, moves = self.layout.lines, self.layout.moves
        count = 0
        for move, (down, right) in enumerate(moves):
            if only_reversible and (-down, -right) not in moves:
                continue
            for cell in range(lines.size):
                self.starts[count], self.moves[count] = lines.position[move, cell], move
                count += lines.reach[lines.position[move, cell]] >= self.length
        self.count, self.are_all_lines = count, not only_reversible

    def list_snakes(self, paths: list[list[int]]) -> None:
        self.count = len(paths)
        self.track = np.array(paths, np.int32).ravel()
        self.allocate(self.count)
        for place, path in enumerate(paths):
            self.starts[place] = place * self.length
            self.moves[place] = first_move(self.layout, path)

    # What a place meets under the word's letter `at`

    def cell(self, place: int, at: int) -> int:
        return int(self.track[self.starts[place] + at])

    def crosses(self, place: int, at: int) -> bool:
        return bool(self.layout.letters[self.cell(place, at)] == self.wanted[at])

    def is_along(self, place: int, at: int) -> bool:
        """Whether another word runs there on the same line."""
        if self.bends:  # two shared cells in a row would blur two words into one
            return at > 0 and self.crosses(place, at) and self.crosses(place, at - 1)
        axis = self.layout.axis[self.moves[place]]
        return bool(self.layout.along[axis, self.cell(place, at)] > 0)

    def clashes(self, place: int, at: int, may_overlap: bool) -> bool:
        if not self.layout.letters[self.cell(place, at)]:
            return False
        return not self.crosses(place, at) or (not may_overlap and self.is_along(place, at))

    def is_wholly_along(self, place: int) -> bool:
        """A word there would have no cell of its own."""
        at = 0
        while at < self.length and self.is_along(place, at):
            at += 1
        return at == self.length

    def is_last_place_of(self, place: int, word: Word) -> bool:
        at = 0
        while at < len(word.cells) and self.cell(place, at) == word.cells[at]:
            at += 1
        return at == self.length
