"""Word-search puzzles in which the solver has found each word exactly once."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Protocol

from wordgrid.board import Board
from wordgrid.calls import P, spelled_out
from wordgrid.chance import SplitMix64, chosen_seed
from wordgrid.clock import Deadline
from wordgrid.errors import InputError, SearchTimeout, plural, quote, whole_number
from wordgrid.games import COMPASS
from wordgrid.letters import is_right_to_left
from wordgrid.lexicon import Lexicon, checked_entries
from wordgrid.lexicon.rude import rude_words
from wordgrid.limits import MAX_PUZZLES
from wordgrid.make.puzzle.builder import GridBuilder, Stuck
from wordgrid.make.puzzle.entries import Entry, read_entries, to_place
from wordgrid.make.puzzle.filler import script_letters
from wordgrid.make.puzzle.layout import Layout
from wordgrid.make.puzzle.result import Hidden, Puzzle
from wordgrid.make.puzzle.sizing import growing, require_room
from wordgrid.make.shapes import Shape, as_shape
from wordgrid.rules import Rules
from wordgrid.sizes import Size

DIFFICULTIES = {
    "easy": ("E", "S"),
    "medium": ("E", "S", "SE", "NE"),
    "hard": tuple(COMPASS),
}
_SIZES_TRIED_FOR_BALANCE = 4


@dataclass(frozen=True, kw_only=True)
class PuzzleOptions:
    """Those that are the same plain data in the library, on the command line and in a request."""

    seed: int | None = None
    difficulty: str = "medium"
    directions: Sequence[str] | None = None
    bends: bool = False
    fold_accents: bool = False
    language: str | None = None


@dataclass(frozen=True)
class PuzzleOrder(PuzzleOptions):
    words: Iterable[str] = ()
    size: Size | None = None
    _: KW_ONLY
    shape: Shape | str | None = None
    avoid: Iterable[str] = ()
    timeout: float | None = 60


def make_puzzle(order: PuzzleOrder) -> Puzzle:
    """Hide every one of `words`, or raise an error that names the one that would not go.

    >>> made = puzzle(["Sun", "sunspot", "X-ray"], seed=1)
    >>> made.board.width, [hidden.word for hidden in made.words]
    (7, ['sun', 'sunspot', 'xray'])
    """
    words, size, shape, bends = checked_entries(order.words), order.size, order.shape, order.bends
    spelling = replace(
        Rules.preset("lines"), fold_accents=order.fold_accents, language=order.language
    )
    spelling = spelling.suited_to(tiles="".join(words), words="")  # their letters become the tiles
    entries, seed = read_entries(words, spelling), chosen_seed(order.seed)
    avoided = map(spelling.spell, checked_entries(order.avoid))
    rude = rude_words(spelling, script_letters(entries, spelling))
    watched = Lexicon([*(entry.word for entry in entries), *rude, *avoided], spelling.language)
    moves = replace(spelling, directions=_directions(order)).moves
    if order.directions is None and is_right_to_left(entries[0].word):
        moves = tuple((down, -right) for down, right in moves)  # forwards is to the left
    own, deadline = to_place(entries), Deadline(order.timeout)
    fixed = size is not None or isinstance(shape, Shape)
    problem, made = "", []
    for outline in [as_shape(shape, size, 0)] if fixed else growing(shape, own, bends):
        layout = Layout(outline, moves, bends, SplitMix64(seed))
        # A size of our own choosing is not worth a struggle, which would also spoil the spread.
        patience = 3000 + 40 * len(own) if fixed else 40 + 3 * len(own)
        builder = GridBuilder(own, spelling, watched, layout, deadline)
        try:
            require_room(own, layout)
            with deadline.enclosing():
                board = builder.build(patience)
        except Stuck as stuck:
            problem = f"in {outline.height}×{outline.width}, {stuck}"
        except SearchTimeout:
            cause = f": so far, {builder.obstacle()}" if builder.troubles else ""
            raise SearchTimeout(
                f"no puzzle was finished in {deadline.allowed:g} s{cause}"
            ) from None
        else:
            made.append(Puzzle(board, _hidden(entries, layout), seed, spelling.language))
            # In a tight fit, the words may all have had to run the same way.
            if fixed or bends or layout.is_balanced or len(made) == _SIZES_TRIED_FOR_BALANCE:
                break
    if made:
        return made[-1]
    raise InputError(f"{problem}. Try a larger size, more directions or other words")


def make_set(count: int, order: PuzzleOrder) -> Iterator[Puzzle]:
    """`count` different puzzles, from `seed` and the seeds after it. The options are `puzzle`'s."""
    count, first = whole_number("count", count, 1, MAX_PUZZLES), chosen_seed(order.seed)
    order = replace(order, words=checked_entries(order.words), avoid=checked_entries(order.avoid))
    boards: set[Board] = set()
    for tries in range(2 * count + 20):
        made = make_puzzle(replace(order, seed=(first + tries) % 2**64))
        if made.board not in boards:
            boards.add(made.board)
            yield made
            if len(boards) == count:
                return
    raise InputError(f"these words gave only {plural(len(boards), 'puzzle')}. Try a larger size")


class _ClassSet(Protocol[P]):
    def __call__(
        self, count: int, *arguments: P.args, **keywords: P.kwargs
    ) -> Iterator[Puzzle]: ...


def _in_sets(order: Callable[P, PuzzleOrder]) -> _ClassSet[P]:
    def class_set(count: int, *arguments: P.args, **keywords: P.kwargs) -> Iterator[Puzzle]:
        return make_set(count, order(*arguments, **keywords))

    class_set.__doc__ = make_set.__doc__
    return class_set


puzzle = spelled_out("puzzle", PuzzleOrder, make_puzzle)
class_set = _in_sets(PuzzleOrder)


def _directions(options: PuzzleOptions) -> tuple[str, ...]:
    difficulty, directions, bends = options.difficulty, options.directions, options.bends
    if difficulty not in DIFFICULTIES:
        raise InputError(f"the difficulty is {', '.join(DIFFICULTIES)}, not {quote(difficulty)}")
    if bends and directions is not None:
        raise InputError("words that bend go up, down, left and right, so leave out the directions")
    if bends:
        return Rules.preset("orthogonal").directions
    if isinstance(directions, str):
        raise InputError(f"directions must be a list, such as ['E', 'S'], not {quote(directions)}")
    return DIFFICULTIES[difficulty] if directions is None else tuple(directions)


def _hidden(entries: list[Entry], layout: Layout) -> list[Hidden]:
    paths = {entry.tiles: layout.path_of(entry) for entry in layout.places}
    return [
        Hidden(entry.word, paths.get(entry.tiles) or paths[entry.tiles[::-1]][::-1], entry.written)
        for entry in entries
    ]
