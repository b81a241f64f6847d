"""Random boards, to order."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass

from wordgrid.board import Board
from wordgrid.calls import spelled_out
from wordgrid.chance import SplitMix64, chosen_seed
from wordgrid.errors import InputError, whole_number
from wordgrid.lexicon import Words, as_lexicon, checked_entries
from wordgrid.make.dice import dice_for, shape_for
from wordgrid.make.roll.demands import Demands, Range
from wordgrid.make.roll.roller import Roller
from wordgrid.make.shapes import Shape
from wordgrid.parallel import Workers
from wordgrid.rules import Rules, as_rules
from wordgrid.sizes import Size

_BOARDS_PER_UNIT = 64


@dataclass(frozen=True)
class RollOrder:
    count: int = 1
    words: Words = None
    rules: Rules | str = "boggle"
    _: KW_ONLY
    size: Size | None = None
    shape: Shape | str | None = None
    dice: str | None = None
    min_words: int | None = None
    max_words: int | None = None
    min_score: int | None = None
    max_score: int | None = None
    containing: str | Iterable[str] = ()
    no_dead_tiles: bool = False
    seed: int | None = None
    workers: int | None = None
    timeout: float | None = 60


def roll_to_order(order: RollOrder) -> Iterator[Board]:
    """`count` boards that meet every demand, lazily. `timeout` is for each board.

    >>> from wordgrid import solve
    >>> [100 <= len(solve(board).words) <= 110 for board in roll(2, min_words=100, max_words=110)]
    [True, True]
    """
    count, rules = whole_number("count", order.count), as_rules(order.rules)
    lexicon = as_lexicon(order.words, rules)
    outline = shape_for(rules, order.shape, order.size, order.dice)
    wanted = [order.containing] if isinstance(order.containing, str) else order.containing
    demands = Demands(
        Range("word", order.min_words, order.max_words),
        Range("point", order.min_score, order.max_score),
        order.no_dead_tiles,
        tuple(map(rules.query, checked_entries(wanted))),
    )
    if (order.min_words or 0) > len(lexicon):
        raise InputError(f"no board can have {demands.words}: the list has {len(lexicon):,}")
    dice = dice_for(outline, lexicon, rules, order.dice)
    roller = Roller(outline, dice, lexicon, rules, demands, order.timeout)
    seeds, pool = SplitMix64(chosen_seed(order.seed)), Workers(order.workers)
    unit = min(_BOARDS_PER_UNIT, count)
    # Each unit gives at least one board, so `count` of them are enough.
    units = (
        (seeds.next(), unit) for _ in range(count if demands else -(-count // _BOARDS_PER_UNIT))
    )
    return _first(count, roller, pool, units)


def _first(
    count: int, roller: Roller, workers: Workers, units: Iterable[tuple[int, int]]
) -> Iterator[Board]:
    with workers.doing(roller.work) as crew:
        for boards, failure in crew.map(units):
            yield from boards[:count]
            count -= len(boards)
            if count <= 0:
                return
            if failure:
                raise failure


roll = spelled_out("roll", RollOrder, roll_to_order)
