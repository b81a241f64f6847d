"""Random boards, to order."""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice

from wordgrid.lexicon import Words, as_lexicon, checked_entries
from wordgrid.lexicon.rude import rude_words
from wordgrid.make.dice import BLOCKED, DICE_NAMES, Die, dice_for, shape_for
from wordgrid.make.roll.demands import Demands, Range
from wordgrid.make.roll.roller import Made, Roller
from wordgrid.make.shapes import Shape, shape_option, symmetries
from wordgrid.model.board import Board
from wordgrid.model.letters import count_letters, is_letters
from wordgrid.model.options import (
    containing_option,
    seed_option,
    size_option,
    timeout_option,
    workers_option,
)
from wordgrid.model.rules import Rules, as_rules
from wordgrid.model.sizes import Size
from wordgrid.model.tiles import Tile
from wordgrid.search.solving import solve
from wordgrid.system.calls import spelled_out
from wordgrid.system.chance import SplitMix64, chosen_seed
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, plural, whole_number
from wordgrid.system.options import option
from wordgrid.system.parallel import Workers

_BOARDS_PER_UNIT = 64
_MOST_REPEATS = 1000  # in succession, before the order is taken to have no more boards


@dataclass(frozen=True, kw_only=True)
class RollOptions:
    seed: int | None = seed_option()
    size: Size | None = size_option("the game's own")
    shape: Shape | str | None = shape_option()
    dice: str | None = option(
        None,
        "own is the game's, and none draws letters as often as the list uses them.",
        usual="the game's, if they fit",
        choices=DICE_NAMES,
    )
    min_words: int | None = option(None, "The fewest words on a board.", "N")
    max_words: int | None = option(None, "The most words.", "N")
    min_score: int | None = option(None, "The lowest score of a board.", "N")
    max_score: int | None = option(None, "The highest score.", "N")
    longest: int | None = option(
        None,
        "Each board has a word of at least N letters, and no two have the same longest word.",
        "N",
    )
    containing: str | Iterable[str] = containing_option()
    avoid: Iterable[str] = ()
    no_dead_tiles: bool = option(False, "Every tile must be in some word.")
    uncensored: bool = option(False, "Let a board that is made to order spell anything.")
    workers: int | None = workers_option()
    timeout: float | None = timeout_option()


@dataclass(frozen=True)
class RollOrder(RollOptions):
    count: int = 1
    words: Words = None
    rules: Rules | str = "boggle"
    _: KW_ONLY
    earlier: Iterable[Board] = ()
    required: Words = None


def roll_to_order(order: RollOrder) -> Iterator[Board]:
    """`count` boards that meet every demand, lazily. `timeout` is for each board.

    With `required`, the demands count those words in place of `words`. Boards that are made to
    order differ from each other and from the `earlier` ones, as do their longest words if
    `longest` is given. They spell nothing in `avoid` and, unless `uncensored`, nothing rude.

    >>> from wordgrid import solve
    >>> [100 <= len(solve(board).words) <= 110 for board in roll(2, min_words=100, max_words=110)]
    [True, True]
    """
    count = whole_number("count", order.count)
    rules = as_rules(order.rules)
    lexicon = as_lexicon(order.words if order.required is None else order.required, rules)
    outline = shape_for(rules, order.shape, order.size, order.dice)
    avoided = list(filter(is_letters, map(rules.spell, checked_entries(order.avoid))))
    demands = _demands_of(order, rules, avoids_words=bool(avoided))
    if (order.min_words or 0) > len(lexicon):
        raise InputError(f"no board can have {demands.words}: the list has {len(lexicon):,}")
    dice = dice_for(outline, lexicon, rules, order.dice)
    rude = rude_words(rules, {*map(rules.played, _faces_of(dice)), *demands.containing})
    # A word that was asked for brings its own parts with it.
    asked = " ".join(word + " " + word[::-1] for word in demands.containing)
    unwanted = avoided + rude if demands and not order.uncensored else avoided
    banned = [word for word in unwanted if word not in asked]
    roller = Roller(outline, dice, lexicon, rules, demands, banned, order.timeout)
    boards = _endless(roller, Workers(order.workers), SplitMix64(chosen_seed(order.seed)), count)
    if not demands:
        return _first(count, boards, boards)

    orders = symmetries(outline, Rules(""))
    only_long = replace(rules.counting_words(), min_length=max(demands.longest, rules.min_length))

    def as_made(earlier: Board) -> Made:
        if not demands.longest:
            return Made(earlier)
        # An earlier board may have the bonuses of another game.
        plain = earlier.map(lambda tile: Tile.parse(tile).spelling)
        return Made(earlier, solve(plain, lexicon, only_long).words)

    def traits(made: Made) -> set[str]:
        own = {_whichever_way_up(made.board, outline, orders)}
        if demands.longest:
            own |= _longest_words(made.words, asked, demands.longest)
        return own

    different = _different(boards, map(as_made, order.earlier), traits, order.timeout)
    return _first(count, different, boards)


def _demands_of(order: RollOrder, rules: Rules, avoids_words: bool) -> Demands:
    wanted = [order.containing] if isinstance(order.containing, str) else order.containing
    is_a_puzzle = order.required is not None
    # A puzzle with nothing to find is no puzzle.
    fewest = 1 if is_a_puzzle and order.min_words is None else order.min_words
    return Demands(
        Range("word", fewest, order.max_words),
        Range("point", order.min_score, order.max_score),
        order.no_dead_tiles,
        tuple(map(rules.query, checked_entries(wanted))),
        0 if order.longest is None else whole_number("longest", order.longest, 1),
        is_made_to_order=is_a_puzzle or avoids_words,
    )


def _faces_of(dice: list[Die]) -> set[str]:
    # One long pool of letters may stand for every die, and is read only once.
    distinct = {id(die): die for die in dice}.values()
    return {face for die in distinct for face in die} - {BLOCKED}


def _first(
    count: int, boards: Iterator[Made], source: Generator[Made, None, None]
) -> Iterator[Board]:
    with closing(source):  # which stops its threads
        for made in islice(boards, count):
            yield made.board


def _endless(
    roller: Roller, workers: Workers, seeds: SplitMix64, count: int
) -> Generator[Made, None, None]:
    """Boards without end. Each round has only the units that `count` could need, to waste none."""
    size = min(_BOARDS_PER_UNIT, count)
    needed = count if roller.demands else -(-count // _BOARDS_PER_UNIT)
    with workers.doing(roller.work) as crew:
        while True:
            for boards, failure in crew.map((seeds.next(), size) for _ in range(needed)):
                yield from boards
                if failure:
                    raise failure


def _whichever_way_up(board: Board, shape: Shape, orders: Iterable[Sequence[int]]) -> str:
    """The same text for a board, however it is turned or flipped."""
    if (board.height, board.width) != (shape.height, shape.width):
        return str(board)
    tiles = [board[cell] or "." for cell in shape.cells]
    return min(" ".join([tiles[at] for at in order]) + "/" for order in orders)


def _longest_words(words: Iterable[str], asked: str, least: int) -> set[str]:
    """The longest words, apart from any within the `asked` ones. None is shorter than `least`."""
    lengths = {word: count_letters(word) for word in words if word not in asked}
    most = max([least, *lengths.values()])
    return {word for word, length in lengths.items() if length == most}


def _different(
    boards: Iterator[Made],
    earlier: Iterable[Made],
    traits: Callable[[Made], set[str]],
    timeout: float | None,
) -> Iterator[Made]:
    """Leave out each board that shares a trait with one before it."""
    seen = set[str]().union(*map(traits, earlier))
    count = 0
    repeats = 0
    deadline = Deadline(timeout)
    for made in boards:
        own = traits(made)
        repeats = 0 if seen.isdisjoint(own) else repeats + 1
        if repeats > _MOST_REPEATS:
            raise InputError(f"only {plural(count, 'different board')} could be made to this order")
        if repeats:
            deadline.check()
            continue
        count += 1
        seen.update(own)
        yield made
        deadline.renew()


roll = spelled_out("roll", RollOrder, roll_to_order)
