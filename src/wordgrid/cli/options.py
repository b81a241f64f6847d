"""The arguments that several commands share, and what they turn into."""

import os.path
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from wordgrid.board import Board
from wordgrid.errors import InputError, plural
from wordgrid.files import blaming, decode
from wordgrid.letters import fold, without_accents
from wordgrid.lexicon import BUILTIN_LISTS, Lexicon, read_with_entries
from wordgrid.rules import PRESETS, Rules

DEFAULT_TIMEOUT = 60.0


class Format(StrEnum):
    TABLE = "table"
    WORDS = "words"
    JSON = "json"
    CSV = "csv"


BoardArgument = Annotated[
    str,
    Argument(
        metavar="BOARD",
        help="The board itself, such as pers/latg/sine/ters; a file; or - for standard input.",
    ),
]
WordsOption = Annotated[
    str | None,
    Option("--words", metavar="LIST", help="english (the default), common, or a file of words."),
]
WordOption = Annotated[
    list[str] | None,
    Option("--word", metavar="WORD", help="A word to use in place of a list. Repeat it for more."),
]
RulesOption = Annotated[
    str, Option("--rules", metavar="NAME", help=f"One of {', '.join(PRESETS)}.")
]
MinLengthOption = Annotated[
    int | None,
    Option("--min-length", metavar="N", help="The shortest word, in place of the rules' own."),
]
PlainQOption = Annotated[bool, Option("--plain-q", help="Read a q tile as Q, not as Qu.")]
FoldAccentsOption = Annotated[
    bool, Option("--fold-accents", help="Treat é as e, ñ as n and so on.")
]
EncodingOption = Annotated[
    str,
    Option("--encoding", metavar="NAME", show_default="UTF-8", help="How files are encoded."),
]
TimeoutOption = Annotated[
    float, Option("--timeout", metavar="SECONDS", help="How long one board may take.")
]
FormatOption = Annotated[Format, Option("--format", help="table is for people.")]
WorkersOption = Annotated[
    int | None, Option("--workers", metavar="N", show_default="every core", help="Threads to use.")
]


def board_from(argument: str, encoding: str) -> Board:
    if argument == "-":
        with blaming("standard input"):
            return Board.parse(decode(sys.stdin.buffer.read(), encoding))
    # Unlike Path, os.path does not object to a board that is too long to be a file's name.
    names_file = os.path.exists(argument) and not os.path.isdir(argument)  # noqa: PTH110, PTH112
    if names_file or argument.lower().endswith((".txt", ".csv", ".tsv", ".json")):
        return Board.read(argument, encoding)
    return Board.parse(argument)


def refuse_to_overwrite(source: str | None, output: Path) -> None:
    with suppress(OSError):  # either may not be a file at all
        if source is not None and output.is_file() and output.samefile(source):
            raise InputError(f"{output} is the input too, and would be lost. Choose another name")


def rules_from(
    name: str, min_length: int | None = None, plain_q: bool = False, fold_accents: bool = False
) -> Rules:
    rules = Rules.preset(name)
    return replace(
        rules,
        min_length=rules.min_length if min_length is None else min_length,
        q_is_qu=rules.q_is_qu and not plain_q,
        fold_accents=fold_accents,
    )


@dataclass(frozen=True)
class ChosenWords:
    lexicon: Lexicon
    name: str
    entries: list[str]
    """As the user wrote them. Built-in and compiled lists have none."""

    def __str__(self) -> str:
        return f"{self.name} ({plural(len(self.lexicon), 'word')})"

    def written(self, rules: Rules) -> dict[str, str]:
        """From each word as it is matched to the first entry that spells it."""
        spell = without_accents if rules.fold_accents else str
        return {spell(fold(entry)): entry for entry in reversed(self.entries)}


def words_from(words: str | None, word: list[str] | None, encoding: str) -> ChosenWords:
    if word and words is not None:
        raise InputError("give either --words or --word, not both")
    if word:
        return ChosenWords(Lexicon(word), "your own", [entry.strip() for entry in word])
    name = "english" if words is None else words
    if name in BUILTIN_LISTS:
        return ChosenWords(Lexicon.builtin(name), name, [])
    if name.isalpha() and not Path(name[:255]).exists():
        raise InputError(
            f"{name}: no such file, and the built-in lists are {' and '.join(BUILTIN_LISTS)}. "
            "To look for one word, use --word"
        )
    lexicon, entries = read_with_entries(name, encoding)
    return ChosenWords(lexicon, Path(name).name, entries)
