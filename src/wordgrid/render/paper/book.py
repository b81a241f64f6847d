"""The pages of a puzzle book, in order, and held to the printer's rules."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import count
from math import ceil
from statistics import median
from typing import TYPE_CHECKING

from wordgrid.model.languages import LANGUAGES, Language, as_language
from wordgrid.render.marks import Mark, Page, Text
from wordgrid.render.paper import front
from wordgrid.render.paper.captions import to_find
from wordgrid.render.paper.figure import PADDING, arrows_after
from wordgrid.render.paper.keys import Keys
from wordgrid.render.paper.leaves import Leaves, gutter_for
from wordgrid.render.paper.press import FEWEST_PAGES
from wordgrid.render.paper.setting import GAP, Setting
from wordgrid.render.paper.sheet import KEYS_PER_PAGE, Binding
from wordgrid.render.paper.typesetting import Area, Strip, clean, height_of, stacked
from wordgrid.system.clock import keep_time
from wordgrid.system.errors import Failure, InputError, SearchTimeout, listing, plural, quote

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Puzzle

Titled = Sequence[tuple[str, "Puzzle"]]

_USUAL_KEYS = 4  # to a page
_MOST_FOR_WORDS = 0.45  # of a page; longer lists go on the facing page
_TALLEST, _WIDEST = 1.5, 0.75  # of a grid: its rows for each column


def book_pages(puzzles: Titled, binding: Binding) -> BookPages:
    """Lay the book out until it settles: more pages need a wider gutter, which may make more."""
    pages = BookPages(puzzles, binding, gutter_for(len(puzzles)))
    while (gutter := gutter_for(len(pages.all))) > pages.leaves.gutter:
        pages = BookPages(puzzles, binding, gutter)
    return pages


def grids_that_fill(puzzles: Titled, binding: Binding) -> Iterator[tuple[int, int]]:
    """Rows and columns that would fill a page above these puzzles' words, from the fewest up."""
    language = as_language(puzzles[0][1].language)
    likely_pages = len(puzzles) * 5 // 4 + 8  # with four keys to a page, and the front pages
    leaves = Leaves(binding, language, gutter_for(likely_pages))
    headings = (
        _heading(leaves, f"{len(puzzles)}. {clean(title)}", puzzle) for title, puzzle in puzzles
    )
    body = leaves.below(max(headings, key=height_of))
    sizes = leaves.type
    height_above_words = _height_above_words(puzzles, leaves, body)
    for columns in count(int(body.width / sizes.largest_cell) + 1):
        cell = body.width / (columns + 2 * PADDING)
        letter = cell * sizes.letter_share
        if letter < sizes.smallest_letter:
            return
        rows_alone = int(body.height / cell - 2 * PADDING)
        rows_above_words = int(height_above_words / cell - 2 * PADDING)
        tallest = int(_TALLEST * columns)
        fits_above_words = rows_above_words >= _WIDEST * columns
        if fits_above_words and letter >= sizes.good_letter:
            yield min(rows_above_words, tallest), columns
        # Only if one more column would make the letters too small do the words make way.
        next_letter = body.width / (columns + 1 + 2 * PADDING) * sizes.letter_share
        if not fits_above_words or next_letter < sizes.good_letter:
            yield min(rows_alone, tallest), columns


def _height_above_words(puzzles: Titled, leaves: Leaves, body: Area) -> float:
    """The room for a grid above its words, or 0 if most lists are too long to share its page."""
    heights = [
        height_of(to_find(puzzle, leaves.binding, body, leaves.type.words)) for _, puzzle in puzzles
    ]
    short = [height for height in heights if height <= _MOST_FOR_WORDS * body.height]
    if median(heights) > max(short, default=0):
        return 0
    return body.height - GAP - max(short)


def _heading(leaves: Leaves, text: str, puzzle: Puzzle) -> list[Strip]:
    """A puzzle's heading. If it has a difficulty of its own, that and its directions follow."""
    heading = leaves.heading(text, leaves.binding.drawing_of(puzzle))
    if not puzzle.difficulty:
        return heading
    level = leaves.language.paper[puzzle.difficulty]
    line = arrows_after(level, () if puzzle.bends else puzzle.moves, leaves.area, leaves.type.words)
    return [*heading[:-1], *line, Strip(GAP / 2)]


class BookPages:
    def __init__(self, puzzles: Titled, binding: Binding, gutter: float) -> None:
        language = as_language(puzzles[0][1].language)
        self.binding = binding
        self.leaves = Leaves(binding, language, gutter)
        self.titles = [title for title, _ in puzzles]
        self.puzzles = [puzzle for _, puzzle in puzzles]
        self.headings = [f"{n}. {clean(title)}" for n, title in enumerate(self.titles, 1)]
        self.title = clean(binding.title or language.title)
        self.most_pages = binding.page_size.most_pages(binding.paper)
        self.all, self.one_of_each_kind = self._in_order()
        self._refuse_small_type()

    def _in_order(self) -> tuple[list[Page], list[Page]]:
        """All the pages, and a sample of them."""
        leaves = self.leaves
        _, _, keys_title = leaves.language.labels
        names = [*self.headings, keys_title]
        has_drawings = any(map(self.binding.drawing_of, self.puzzles))
        unnumbered = [
            front.title_page(leaves, self.title),
            *front.copyright_page(leaves, self.title, has_drawings),
        ]
        before = [*unnumbered, *front.introduction(leaves, self.puzzles)]
        # The contents are as long with any numbers, so a trial shows where the puzzles begin.
        trial_contents = front.contents(leaves, names, [0] * len(names))
        first = len(before) + len(trial_contents) + 1
        inside, starts = self._puzzle_pages(first)
        first_key = first + len(inside)
        keys = self._keys(first_key - 1).pages(self.headings, starts)
        printed = [*before, *front.contents(leaves, names, [*starts, first_key]), *inside, *keys]
        # A book has whole leaves, each of two pages.
        self.pages_for_notes = max(FEWEST_PAGES - len(printed), len(printed) % 2)
        printed += [front.notes_page(leaves)] * self.pages_for_notes
        bound = [
            leaves.bound(number, marks, is_numbered=number > len(unnumbered))
            for number, marks in enumerate(printed, 1)
        ]
        up_to_the_contents = range(1, len(before) + 2)
        first_two_inside = range(starts[0], min(starts[0] + 2, first_key))
        sample = [*up_to_the_contents, *first_two_inside, first_key]
        return bound, [bound[number - 1] for number in sample]

    def _puzzle_pages(self, first: int) -> tuple[list[list[Mark]], list[int]]:
        """The puzzles' pages, numbered from `first`, and the number at which each puzzle starts."""
        inside: list[list[Mark]] = []
        starts: list[int] = []
        for at, pages in enumerate(self._grids()):
            is_on_an_odd_page = (first + len(inside)) % 2 == 1
            if len(pages) > 1 and is_on_an_odd_page:  # a grid must face its words
                follows_a_single_page = at > 0 and starts[-1] == first + len(inside) - 1
                if follows_a_single_page and (spread := self._on_two_pages(at - 1)):
                    inside[-1:] = spread
                else:
                    inside.append(front.notes_page(self.leaves))
            starts.append(first + len(inside))
            inside += pages
        return inside, starts

    def _on_two_pages(self, at: int) -> list[list[Mark]]:
        """A puzzle of one page, with its words moved opposite, so that no page is left blank."""
        pages = self._pages_of(at, Setting.to_solve_apart)
        return pages if len(pages) == 2 else []

    @property
    def summary(self) -> str:
        made = f"{plural(len(self.puzzles), 'puzzle')} on {len(self.all):,} pages"
        if self.pages_for_notes > 1:
            return f"{made}, of which {self.pages_for_notes} are for notes."
        return f"{made}."

    @property
    def fault(self) -> str:
        """Why the printer would refuse it. Empty if there is no reason."""
        languages = self._likely_languages()
        if languages and not any(each.is_printed_by_kdp for each in languages):
            return (
                "KDP may not print this book: its list of languages lacks "
                f"{languages[0].english_name}. Check that list, or use another printer"
            )
        if len(self.all) <= self.most_pages:
            return ""
        return (
            f"KDP will not print this book: at this size it takes at most {self.most_pages} pages "
            f"of {self.binding.paper} paper. Make two books, or leave some themes out"
        )

    def _likely_languages(self) -> list[Language]:
        """The language that is named, or else each that has all the grids' letters."""
        if self.leaves.language.code in LANGUAGES:
            return [self.leaves.language]
        tiles = "".join({tile for puzzle in self.puzzles for tile in puzzle.board.tiles})
        return [
            each
            for each in LANGUAGES.values()
            if set(filter(str.isalpha, each.respell(tiles, True))) <= set(each.alphabet)
        ]

    def _grids(self) -> list[list[list[Mark]]]:
        """The pages of each puzzle. All those that do not fit are refused together."""
        laid_out = []
        faults = []
        for at, title in enumerate(self.titles):
            keep_time()
            try:
                laid_out.append(self._pages_of(at, Setting.to_solve))
            except InputError as error:
                faults.append((title, error))
        if faults:
            raise failed_themes(faults)
        return laid_out

    def _pages_of(
        self, at: int, lay_out: Callable[[Setting, Area, Area], list[list[Mark]]]
    ) -> list[list[Mark]]:
        leaves, puzzle = self.leaves, self.puzzles[at]
        heading = _heading(leaves, self.headings[at], puzzle)
        top = stacked(heading, leaves.area.top)
        body = leaves.below(heading)
        pages = lay_out(Setting(puzzle, leaves.binding, leaves.type), body, body)
        return [[*top, *marks] for marks in pages]

    def _keys(self, pages_before: int) -> Keys:
        """Choose how many keys share a page, unless the binding says.

        It is four, if they can be read so and the book is then neither too thin nor too thick.
        """
        wanted = self.binding.keys_per_page
        ways = [Keys(self.leaves, self.puzzles, each) for each in KEYS_PER_PAGE]
        fitting = [keys for keys in ways if keys.fit]

        def length(keys: Keys) -> int:
            return pages_before + ceil(len(self.puzzles) / keys.a_page)

        if wanted is None:
            usual = [keys for keys in fitting if keys.a_page <= _USUAL_KEYS]
            thick_enough = [keys for keys in usual if length(keys) >= FEWEST_PAGES - 1]
            best = thick_enough[-1] if thick_enough else usual[0]
            return best if length(best) <= self.most_pages else fitting[-1]
        (keys,) = (each for each in ways if each.a_page == wanted)
        if not keys.fit:
            raise InputError(
                f"{wanted} keys to a page would have letters of less than "
                f"{keys.type.smallest_letter:g} points. At most {fitting[-1].a_page} will fit"
            )
        return keys

    def _refuse_small_type(self) -> None:
        """Whatever could not be broken into lines has been made smaller to fit."""
        least = self.leaves.type.smallest_words
        for number, page in enumerate(self.all, 1):
            for mark in page.marks:
                if isinstance(mark, Text) and mark.size < least - 0.005:
                    raise InputError(
                        f"{quote(mark.text)} on page {number} would be smaller than {least:g} "
                        "points. Shorten it, or choose a larger trim"
                    )


def failed_themes(failures: Sequence[tuple[str, Failure]]) -> Failure:
    faults = [f"{quote(title)}: {failure.cause}" for title, failure in failures]
    all_timed_out = all(isinstance(failure, SearchTimeout) for _, failure in failures)
    kind = SearchTimeout if all_timed_out else InputError
    if len(faults) == 1:
        return kind(f"the theme {faults[0]}")
    return kind(f"{len(faults):,} themes fail:\n  " + listing(faults, 50, "\n  "))
