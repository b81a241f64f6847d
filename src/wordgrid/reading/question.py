"""The one place where input becomes a question: a board and words under one set of rules.

The command line, the library and the service all come here, so they cannot disagree. Which letter a
capital stands for can depend on both the board and the words, so the language is settled here too.
"""

import re
from dataclasses import dataclass, replace
from itertools import filterfalse
from typing import NamedTuple

from wordgrid.lexicon import Lexicon, Words, sample
from wordgrid.lexicon.word_list import WordList
from wordgrid.model.board import Board, BoardLike
from wordgrid.model.languages import EXACT_CAPITALS, as_language
from wordgrid.model.letters import is_letters, scripts_of, without_punctuation
from wordgrid.model.rows import listed_rows
from wordgrid.model.rules import Adjustments, Rules, as_rules
from wordgrid.reading import Kind, Reading, read_board
from wordgrid.reading.result import Part
from wordgrid.search.results import ReadBoard
from wordgrid.search.solving import solve
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import InputError, quote, warn
from wordgrid.system.files import FILE_ENDINGS

BoardInput = BoardLike | Reading
WordsInput = Words | WordList | Reading

_WORKSHEET_GAMES = "lines", "orthogonal", "boggle"  # from the strictest to the loosest
_A_NAME = re.compile(r"[\w-]+\.\w+")  # which could be read as a square with a hole
_LARGEST_GAME = 36  # cells, as in Super Big Boggle
_FITS = 0.75  # of the words that a looser game finds; any grid has a few by chance


class ChosenWords(NamedTuple):
    """A list under the rules that it is for, with the `reading` that it came from."""

    words: WordList
    rules: Rules
    reading: Reading

    @property
    def lexicon(self) -> Lexicon:
        return self.words.lexicon(self.rules)

    @property
    def as_used(self) -> Reading:
        """The reading, with the entries that no board can spell among what it left out."""
        return self.reading.leaving_out(Kind.UNSPELLABLE, self.words.unspellable(self.rules))


@dataclass
class Question:
    board: Board
    rules: Rules
    words: WordList
    reading: Reading
    """The board's. It has no words, unless they are the question's."""
    words_reading: Reading | None = None

    @property
    def lexicon(self) -> Lexicon:
        return self.words.lexicon(self.rules).under(self.rules)

    @property
    def readings(self) -> list[Reading]:
        """Those of the board and of the words, for what each chose and left out."""
        if self.reading.words:
            return [ChosenWords(self.words, self.rules, self.reading).as_used]
        chosen = ChosenWords(self.words, self.rules, self.words_reading or Reading())
        return [self.reading, chosen.as_used]

    def hint(self) -> str:
        """Why it can have no words, if that is for want of a list in the board's own script."""
        own, listed = scripts_of("".join(self.board.tiles)), scripts_of(self.lexicon.graph.alphabet)
        if not (own and listed) or own & listed:
            return ""
        return (
            f"the board's letters are {min(own)}, and the word list's are {min(listed)}. "
            "Give a list in the board's language"
        )


def resolve(
    board: BoardInput,
    words: WordsInput = None,
    rules: Rules | str | None = None,
    options: Adjustments | None = None,
    *,
    default: WordList | None = None,
    timeout: float | None = None,
) -> Question:
    """What is not given comes from the board's own text, and failing that from the defaults.

    >>> resolve("C A T\\nD O G\\n\\ncat, god").rules.name
    'lines'
    """
    named = None if rules is None else as_rules(rules)
    language = (options.language if options else None) or (named.language if named else None)
    if isinstance(board, str) and board.endswith(FILE_ENDINGS) and _A_NAME.fullmatch(board):
        raise InputError(f"{quote(board)} looks like a file's name. Give what read() makes of it")
    if isinstance(board, Board):
        reading = Reading()
    else:
        reading = board if isinstance(board, Reading) else read_board(board, language)
    if not isinstance(words, Reading | None):
        words = WordList.of(words)
    given = default if words is None else words
    game = named or _rules_for(board, reading, given, timeout)
    if not named and game.name != "boggle":
        reading = replace(reading, choices=[*reading.choices, f"the rules {game.name}"])
    if named and named.straight and words is None and reading.words and lacks_accents(reading):
        game = replace(game, fold_accents=True)
    game = options.applied_to(game) if options else game
    if reading.picture:
        game = replace(game, q_is_qu=False)  # a picture shows a Qu as Qu
        reading = _with_the_bonuses_of(game, reading)
    if words is not None:
        reading = reading.without_words()
    elif _capitals_count(reading, game):
        game = replace(game, language=EXACT_CAPITALS.code)
    elif isinstance(reading.words, list) and not (named or reading.game or game.straight):
        reading = replace(reading, words=list(map(without_punctuation, reading.words)))
    tiles = "".join(board.tiles) if isinstance(board, Board) else reading.tiles
    given = reading if reading.words else given
    listed, game, source = _chosen(given, game, tiles)
    if not isinstance(board, Board):
        board = Board.from_rows(reading.rows, game.language or reading.language)
    return Question(board, game, listed, reading, source)


def _with_the_bonuses_of(rules: Rules, reading: Reading) -> Reading:
    """A picture's bonuses are left out of a game that has none. One that has them asks for them."""
    marked = [tile for row in reading.rows for tile in row.tiles if tile and ":" in tile]
    if rules.letter_values is not None:
        return replace(reading, lacks_bonuses=bool(rules.bonuses and not marked))
    rows = [
        row._replace(tiles=[tile and tile.partition(":")[0] for tile in row.tiles])
        for row in reading.rows
    ]
    return replace(reading, rows=rows).leaving_out(Kind.BONUS, marked)


def resolve_words(words: WordsInput, rules: Rules | str) -> ChosenWords:
    """As `resolve`, for the jobs that have no board or many."""
    return _chosen(words, as_rules(rules), "")


def _chosen(words: WordsInput, rules: Rules, tiles: str) -> ChosenWords:
    reading = words.without_board() if isinstance(words, Reading) else Reading()
    if reading.first_words_will_do and not rules.straight:
        from wordgrid.reading.dictionaries import first_words

        reading = first_words(reading)
    if isinstance(words, Reading):
        listed = WordList(
            reading.source or "your words", reading.words or [], language=reading.language
        )
    else:
        listed = WordList.of(words)
    if rules.language is None and listed.language:
        rules = replace(rules, language=listed.language)
    rules = rules.suited_to(tiles, sample(listed.words))
    if reading.words:
        _refuse_a_misread_list(listed, rules)
    return ChosenWords(listed, rules, reading)


def _refuse_a_misread_list(words: WordList, rules: Rules) -> None:
    if 2 * len(strays := words.unspellable(rules)) <= len(words.words):
        return
    example = strays[:2][-1]  # the first is often a header
    raise InputError(
        f"{quote(example)} holds a space, as most of the word list does, so it could never match. "
        "Put one word on each line, with a dash or a tab before any meaning. Only a word search "
        "(lines) has phrases"
        if " " in example and not rules.straight
        else f"{quote(example)} is not letters, as most of the word list is not, so it could never "
        "match"
    )


def _capitals_count(reading: Reading, rules: Rules) -> bool:
    """As they do in a case of LeetCode's Word Search I, which has only the letters a to z."""
    letters = reading.tiles + "".join(reading.words or ()) if reading.one_word else ""
    return letters.isascii() and letters.isalpha() and not (letters.islower() or rules.q_is_qu)


def _rules_for(
    board: BoardInput, reading: Reading, words: WordList | Reading | None, timeout: float | None
) -> Rules:
    """A large board with a short list is a worksheet, wherever the list comes from."""
    rows = board.rows if isinstance(board, Board) else [row.tiles for row in reading.rows]
    is_large = sum(map(len, rows[: _LARGEST_GAME + 1])) > _LARGEST_GAME
    if is_large and not reading.words and (entries := _short_list(words)):
        reading = replace(reading, rows=reading.rows or listed_rows(rows), words=entries)
    if (name := game_of(reading, timeout)) is None:
        return Rules.preset("boggle")
    game = _as_a_worksheet(name, is_large, reading.language)
    return replace(game, fold_accents=lacks_accents(reading))


def _short_list(words: WordList | Reading | None) -> list[str]:
    """The entries of a list that could be a worksheet's. Any other gives none."""
    listed = WordList("", words.words or []) if isinstance(words, Reading) else words
    return listed.entries() if listed and listed.is_short else []


def _as_a_worksheet(name: str, is_large: bool, language: str | None) -> Rules:
    """No set of dice fills a large board, so its Q is no Qu."""
    game = Rules.preset(name)
    return replace(game, q_is_qu=game.q_is_qu and not is_large, language=language)


def game_of(reading: Reading, timeout: float | None = None) -> str | None:
    """The game that a board's text names, or else the strictest that its own short list fits."""
    board, entries = reading.words and reading.board, reading.words
    if reading.game or not (board and isinstance(entries, list) and WordList("", entries).is_short):
        return reading.game
    if not all(is_letters(tile) or tile.isdecimal() for tile in board.tiles):
        return None  # no worksheet has wildcards or bonuses
    words, found = Lexicon(map(without_punctuation, entries), reading.language), dict[str, int]()
    is_large = board.height * board.width > _LARGEST_GAME
    with Deadline(timeout).enclosing():
        for name in _WORKSHEET_GAMES[: 2 if any(map(str.isdecimal, board.tiles)) else 3]:
            game = replace(_as_a_worksheet(name, is_large, reading.language), fold_accents=True)
            found[name] = len(solve(board, words, game).matches)
            if found[name] >= _FITS * len(words):
                break
    return next(name for name, count in found.items() if count >= _FITS * max(found.values()))


def lacks_accents(reading: Reading) -> bool:
    """Whether a worksheet's list has accents that its grid leaves out.

    A letter such as Ñ is no sign of accents, though the language that is named may lack it.
    """
    named = as_language(reading.language)
    tiles = named.fold(reading.tiles)
    letters = named.fold("".join(reading.words or ()))
    has_none = any(each.respell(tiles, True) == tiles for each in (named, as_language(None)))
    return has_none and named.respell(letters, True) != letters


def without_unspellable(reading: Reading, rules: Rules) -> Reading:
    """`reading` as a game would use it, with the entries that no board can spell left out."""
    if not (strays := WordList("", reading.words or []).unspellable(rules)):
        return reading
    words = list(filterfalse(set(strays).__contains__, reading.words or ()))
    lines = {part.text: part.line for part in reading.parts}
    more = [Part(Kind.UNSPELLABLE, entry, lines.get(entry)) for entry in strays]
    return replace(reading, words=words, left_out=reading.left_out + more)


def warn_of(reading: Reading) -> None:
    """For the library's shortcuts, whose callers never see the reading."""
    if reading.left_out or reading.title:
        warn(reading.note())


@dataclass(frozen=True)
class BatchReader:
    """Reads those of many boards that the engine cannot take as they are."""

    words: WordList
    rules: Rules
    size: tuple[int, int] | None
    default_words: bool
    adjustments: Adjustments | None
    """If no rules were named, the changes to make to whichever a board calls for."""

    def __call__(self, board: BoardLike, timeout: float | None) -> ReadBoard:
        assert not isinstance(board, Board)
        reading, solution = read_board(board, self.rules.language, self.size), None
        if reading.game or reading.words:  # so it is a question of its own
            words = None if self.default_words else self.words
            rules = None if self.adjustments else self.rules
            asked = resolve(
                reading, words, rules, self.adjustments, default=self.words, timeout=timeout
            )
            reading = asked.reading
            solution = solve(asked.board, asked.lexicon, asked.rules, timeout)
        is_plain = not (reading.left_out or reading.title or reading.choices)
        return ReadBoard(reading.rows, "" if is_plain else reading.note(), solution)
