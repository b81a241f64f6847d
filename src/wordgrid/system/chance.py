"""The one source of randomness. Compiled, so its arithmetic wraps at 64 bits."""

import os
from collections.abc import Iterable, Sequence
from typing import TypeVar

from wordgrid.system.errors import whole_number

T = TypeVar("T")

GOLDEN = 0x9E3779B97F4A7C15
FIRST_MIX = 0xBF58476D1CE4E5B9
SECOND_MIX = 0x94D049BB133111EB


def chosen_seed(seed: int | None) -> int:
    """`seed`, checked, or else a new one that is short enough to note down."""
    if seed is None:
        return int.from_bytes(os.urandom(4)) % 1_000_000_000
    return whole_number("seed", seed, 0, 0xFFFFFFFFFFFFFFFF)


class SplitMix64:
    """Steele, Lea and Flood's generator: a few lines in any language, and the same everywhere."""

    def __init__(self, seed: int) -> None:
        self.state = seed & 0xFFFFFFFFFFFFFFFF

    def next(self) -> int:
        self.state += GOLDEN
        mixed = (self.state ^ self.state >> 30) * FIRST_MIX
        mixed = (mixed ^ mixed >> 27) * SECOND_MIX
        return mixed ^ mixed >> 31

    def below(self, count: int) -> int:
        return self.next() % count

    def skip(self) -> None:
        self.state += GOLDEN

    def choice(self, items: Sequence[T]) -> T:
        if not items:
            raise IndexError("nothing to choose from")
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
