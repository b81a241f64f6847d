"""Word-search puzzles in which the solver has found each word exactly once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from typing import Protocol

from wordgrid.lexicon import Lexicon, checked_entries
from wordgrid.lexicon.rude import rude_among, rude_lexicon
from wordgrid.make.puzzle.builder import GridBuilder, Stuck
from wordgrid.make.puzzle.entries import (
    Contents,
    as_entry,
    clues_of,
    path_within,
    read_entries,
    secret_entries,
    tidied,
    to_place,
    without_parts,
)
from wordgrid.make.puzzle.filler import script_letters
from wordgrid.make.puzzle.layout import Layout
from wordgrid.make.puzzle.packer import Packer
from wordgrid.make.puzzle.places import Places
from wordgrid.make.puzzle.result import Hidden, Puzzle
from wordgrid.make.puzzle.sizing import around_a_message, given, growing
from wordgrid.make.puzzle.strays import Tiles, copies, spelled
from wordgrid.make.shapes import Shape, shape_option
from wordgrid.model.board import Board
from wordgrid.model.games import COMPASS
from wordgrid.model.letters import is_right_to_left
from wordgrid.model.options import (
    directions_option,
    fold_accents_option,
    language_option,
    seed_option,
    timeout_option,
)
from wordgrid.model.rules import Rules
from wordgrid.model.sizes import Size
from wordgrid.system.calls import P, spelled_out
from wordgrid.system.chance import SplitMix64, chosen_seed
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import (
    InputError,
    SearchTimeout,
    blaming_field,
    plural,
    quote,
    whole_number,
)
from wordgrid.system.limits import MAX_PUZZLES
from wordgrid.system.options import option

DIFFICULTIES = {
    "easy": ("E", "S"),
    "medium": ("E", "S", "SE", "NE"),
    "hard": tuple(COMPASS),
}
_SIZES_TRIED_FOR_BALANCE = 4
_MOST_UNLUCKY_SEEDS = 5
_SPARE_SEEDS = 21  # for a set, beyond two for each puzzle


@dataclass(frozen=True, kw_only=True)
class GridOptions:
    """The options that a puzzle and a book share."""

    seed: int | None = seed_option()
    difficulty: str = option(
        "medium",
        "easy runs across and down, medium adds two diagonals, and hard runs backwards too.",
        choices=tuple(DIFFICULTIES),
        label="Difficulty",
    )
    directions: Sequence[str] | None = directions_option()
    shape: Shape | str | None = shape_option()
    bends: bool = option(False, "Words snake up, down, left and right.", label="Words bend")
    avoid: Iterable[str] = ()
    fold_accents: bool = fold_accents_option()
    language: str | None = language_option()
    timeout: float | None = timeout_option("one puzzle")


@dataclass(frozen=True, kw_only=True)
class PuzzleOptions(GridOptions):
    message: str | None = option(None, "What the unused letters spell.", "TEXT")
    secret: Sequence[str] = option((), "A word to hide, but not to list.", "WORD")


@dataclass(frozen=True)
class PuzzleOrder(PuzzleOptions):
    words: Iterable[str] = ()
    size: Size | None = None
    _: KW_ONLY
    clues: Mapping[str, str] | None = None
    """For each of the words, what the sheet has in its place."""


def make_puzzle(order: PuzzleOrder) -> Puzzle:
    """Hide every one of `words`, or raise an error that names the one that would not go.

    >>> made = puzzle(["Sun", "sunspot", "X-ray"], seed=1)
    >>> made.board.width, [hidden.word for hidden in made.words]
    (7, ['sun', 'sunspot', 'xray'])
    """
    return Maker(order).make(chosen_seed(order.seed))


def make_set(count: int, order: PuzzleOrder) -> Iterator[Puzzle]:
    """`count` different puzzles of one size, from `seed` onwards. The options are `puzzle`'s."""
    count = whole_number("count", count, 1, MAX_PUZZLES)
    first = chosen_seed(order.seed)
    maker = Maker(order)
    made = maker.make(first)
    maker.outline = Shape.of(made.board)
    boards = set[Board]()
    failures = 0
    for tries in range(1, 2 * count + _SPARE_SEEDS + 1):
        if made.board not in boards:
            boards.add(made.board)
            yield replace(made, number=(len(boards), count)) if count > 1 else made
        if len(boards) == count or failures > _MOST_UNLUCKY_SEEDS + len(boards):
            break
        try:
            made = maker.make((first + tries) % 2**64)
        except InputError:
            failures += 1
    if len(boards) < count:
        raise InputError(
            f"these words gave only {plural(len(boards), 'puzzle')}. Try a larger size"
        )


class Maker:
    """An order, read once for all the puzzles that are made to it."""

    def __init__(self, order: PuzzleOrder) -> None:
        self.order = order
        words = checked_entries(order.words)
        secret = checked_entries([order.secret] if isinstance(order.secret, str) else order.secret)
        rules = Rules.preset("lines")
        rules = replace(rules, fold_accents=order.fold_accents, language=order.language)
        self.spelling = spelling = rules.suited_to(tiles="".join(words + secret), words="")
        with blaming_field("words"):
            listed = read_entries(words, spelling)
            self.clues = clues_of(listed, order.clues, spelling)
        with blaming_field("secret"):
            self.secret = secret_entries(secret, listed, spelling)
        with blaming_field("message"):
            self.message = as_entry(tidied(order.message), spelling) if order.message else None
        self.entries = listed + self.secret
        self.moves = replace(spelling, directions=_directions(order)).moves
        if order.directions is None and is_right_to_left(listed[0].word):
            # Forwards is leftwards.
            self.moves = tuple((down, -right) for down, right in self.moves)
        self.contents = self._contents()
        written = [entry.written for entry in (*self.entries, self.message) if entry]
        self.rude = rude_among(written, spelling)
        self.is_sized = order.size is not None or isinstance(order.shape, Shape)
        self.outline = given(order.shape, order.size) if self.is_sized else None

    def _contents(self) -> Contents:
        spelling = self.spelling
        message = self.message.tiles if self.message else ()
        own = to_place(self.entries, self.moves)
        if message:
            own = without_parts(own, self.moves)
        spare = script_letters(own, spelling)
        avoided = checked_entries(self.order.avoid)
        words = [*(entry.word for entry in self.entries), *map(spelling.spell, avoided)]
        watched = Lexicon(words, spelling.language), rude_lexicon(spelling, [*spare, *message])
        return Contents(own, message, watched, spare)

    def make(self, seed: int) -> Puzzle:
        deadline = Deadline(self.order.timeout)
        problem = advice = ""
        most_placed = 0
        made = []
        for builder, patience in self._attempts(seed, self.outline):
            layout = builder.layout
            try:
                made.append((builder.build(patience, deadline), layout))
            except Stuck as stuck:
                most_placed = max(most_placed, builder.most_placed)
                problem = f"in {layout.shape.height}×{layout.shape.width}, {stuck}"
                advice = stuck.advice
            else:
                # In a tight fit, the words may all have had to run the same way.
                no_choice = self.outline or builder.is_exact or self.order.bends
                if no_choice or layout.is_balanced or len(made) == _SIZES_TRIED_FOR_BALANCE:
                    break
        if not made:
            raise InputError(f"{problem}. {self._what_fits(most_placed, seed, deadline) or advice}")
        return self._finished(*made[-1], seed)

    def _what_fits(self, most_placed: int, seed: int, deadline: Deadline) -> str | None:
        """For a size that was given: how many words went in, and a size that holds them all."""
        if self.order.size is None or self.message or not self.outline:
            return None
        words, cells = len(self.contents.to_place), len(self.outline.cells)
        went_in = f"{most_placed} of the {words} words fit, and " if most_placed else ""
        for builder, patience in self._attempts(seed, None):
            shape = builder.shape
            with suppress(Stuck, SearchTimeout):
                if len(shape.cells) > cells and builder.build(patience, deadline):
                    return f"{went_in}{shape.height}×{shape.width} holds them all"
        return None

    def _attempts(self, seed: int, size: Shape | None) -> Iterator[tuple[GridBuilder, int]]:
        """The builders to try in turn, each with its patience in moves."""
        contents = self.contents
        shape, bends = self.order.shape, self.order.bends
        words = len(contents.to_place)

        def empty(outline: Shape) -> Places:
            return Places(Layout(outline, self.moves, contents.to_place), bends, SplitMix64(seed))

        if size:
            patience = 3000 + 40 * words
            if not self.message:
                yield GridBuilder(contents, empty(size)), patience
            yield Packer(contents, empty(size)), patience
            yield Packer(contents, empty(size), overlaps=not bends), patience
            if self.message and not self.is_sized:  # filler may follow it in a size of ours
                yield GridBuilder(contents, empty(size)), patience
            return
        if self.message:
            assert not isinstance(shape, Shape)  # a mask is an outline
            outlines = around_a_message(shape, contents, bends)
            patiences = [100 + 25 * words]
            # A message of less than a letter for each word seldom fits, however long it is tried.
            if len(contents.message) >= words:
                patiences.append(1000 + 100 * words)
            for patience in patiences:
                yield from ((Packer(contents, empty(each)), patience) for each in outlines)
        # A size of our own choosing is not worth a struggle, which would also spoil the spread.
        for outline in growing(shape, contents, bends):
            yield GridBuilder(contents, empty(outline)), 40 + 3 * words

    def draft(self) -> Puzzle:
        """The puzzle without its grid, for measuring what will be printed beside that."""
        words = [Hidden(e.word, ((0, 0),) * len(e.tiles), e.written) for e in self.entries]
        return self._puzzle(Board(["a"]), words, 0)

    def _finished(self, tiles: Tiles, layout: Layout, seed: int) -> Puzzle:
        paths = {word.entry.tiles: layout.path_of(word) for word in layout.placed}
        words = [Hidden(e.word, path_within(e.tiles, paths), e.written) for e in self.entries]
        places = defaultdict[str, set[frozenset[int]]](set)
        for cells in copies(layout, tiles, self.contents.watched, self.order.bends):
            places[spelled(cells, tiles)].add(frozenset(cells))
        used = {cell for hidden in words for cell in hidden.path}
        return replace(
            self._puzzle(layout.shape.filled(tiles), words, seed),
            repeated=[hidden.entry for hidden in words if len(places[hidden.word]) > 1],
            has_filler=len(used) + len(self.contents.message) < len(layout.shape.cells),
        )

    def _puzzle(self, board: Board, words: list[Hidden], seed: int) -> Puzzle:
        return Puzzle(
            board,
            words,
            seed,
            self.spelling.language,
            message=self.message and self.message.written,
            secret=[entry.written for entry in self.secret],
            clues=self.clues,
            rude=self.rude,
            moves=self.moves,
            bends=self.order.bends,
        )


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


def _directions(options: GridOptions) -> tuple[str, ...]:
    difficulty = options.difficulty
    directions = options.directions
    if difficulty not in DIFFICULTIES:
        raise InputError(f"the difficulty is {', '.join(DIFFICULTIES)}, not {quote(difficulty)}")
    if options.bends and directions is not None:
        raise InputError("words that bend go up, down, left and right, so leave out the directions")
    if options.bends:
        return Rules.preset("orthogonal").directions
    if isinstance(directions, str):
        raise InputError(f"directions must be a list, such as ['E', 'S'], not {quote(directions)}")
    return DIFFICULTIES[difficulty] if directions is None else tuple(directions)
