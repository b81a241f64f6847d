"""The lexicon: an immutable set of words, in the form that every search shares."""

import gzip
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, cast

from wordgrid.lexicon import storage
from wordgrid.lexicon.builder import build_graph
from wordgrid.lexicon.graph import Graph
from wordgrid.model import letters
from wordgrid.model.languages import Language, evident_language
from wordgrid.model.rules import Rules
from wordgrid.system.errors import InputError, quote
from wordgrid.system.files import DEFAULT_ENCODING, FilePath, write_whole
from wordgrid.system.limits import MAX_WORDS

if TYPE_CHECKING:
    from wordgrid.reading.options import Unmarked

BUILTIN_LISTS = ("english", "common", "everyday")
_SAMPLED_WORDS = 1000
_PLAINLY_ENGLISH = ("thought", "laughed", "weather", "shoulder", "quickly", "knowing")

T = TypeVar("T")


class Lexicon:
    """An immutable set of words, which any number of threads may share.

    >>> words = Lexicon(["Pea", "oath", "PEA"])
    >>> list(words), "oath" in words, words.has_prefix("oa")
    (['oath', 'pea'], True, True)
    """

    __slots__ = ("_derived", "_graph", "_lock")
    _graph: Graph
    _derived: dict[object, Any]

    def __init__(self, words: Iterable[str], language: str | None = None) -> None:
        """The `language` says which letter a capital stands for, as in Turkish I is ı."""
        entries = checked_entries(words)
        writing = evident_language(language, words=sample(entries))
        self._adopt(build_graph(sorted(letters.each(writing.fold, entries))))

    def _adopt(self, graph: Graph) -> "Lexicon":
        self._graph, self._derived, self._lock = graph, {}, RLock()
        return self

    @staticmethod
    def from_bytes(data: bytes) -> "Lexicon":
        """From the contents of a file that `save` wrote."""
        return Lexicon.__new__(Lexicon)._adopt(storage.from_bytes(data))

    @staticmethod
    def read(
        file: FilePath,
        encoding: str = DEFAULT_ENCODING,
        *,
        language: str | None = None,
        column: str | int | None = None,
        unmarked: "Unmarked" = None,
        names: bool = False,
    ) -> "Lexicon":
        """Read a word list, or a lexicon that `save` wrote: see docs/input.md."""
        from wordgrid.reading.files import lexicon_of, read

        reading = read(
            file,
            "words",
            encoding,
            language=language,
            column=column,
            unmarked=unmarked,
            names=names,
        )
        return lexicon_of(reading)

    @staticmethod
    @cache
    def builtin(name: str = "english") -> "Lexicon":
        """`english` is the largest. `common` is a part of it, and `everyday` a part of that."""
        if name not in BUILTIN_LISTS:
            raise InputError(
                f"no built-in list is called {quote(name)}: choose {', '.join(BUILTIN_LISTS)}, "
                "or give the words as a list"
            )
        packed = (Path(__file__).parent / "data" / f"{name}.wgl.gz").read_bytes()
        return Lexicon.from_bytes(gzip.decompress(packed))

    def save(self, file: FilePath) -> None:
        write_whole(file, storage.to_bytes(self._graph), storage.LEXICON)

    def has_prefix(self, prefix: str) -> bool:
        """Whether some word starts with `prefix`."""
        return len(self) > 0 and self._look_up(prefix)[0]

    @property
    def graph(self) -> Graph:
        return self._graph

    @property
    def trie_nodes(self) -> int:
        """How many nodes a plain trie of these words would have, its root included."""
        return self._graph.trie_nodes

    @property
    def dawg_nodes(self) -> int:
        return self._graph.root + 1

    @property
    def checksum(self) -> int:
        """The CRC-32 of the graph, computed afresh. Equal sets of words have equal checksums."""
        return storage.checksum(storage.to_bytes(self._graph))

    def under(self, rules: Rules) -> "Lexicon":
        """These words, in the letters that a board has under `rules`."""
        if self._graph.alphabet.isascii():
            return self
        return self.derived(_Respelling(rules.writing, rules.fold_accents)) or self

    def derived(self, make: Callable[["Lexicon"], T]) -> T:
        """`make(self)`, computed once and kept: a search's own view of these words."""
        with self._lock:
            if make not in self._derived:
                self._derived[make] = make(self)
            return cast(T, self._derived[make])

    def _look_up(self, text: str) -> tuple[bool, bool]:
        """Whether some word starts with `text`, and whether it is a word."""
        writing = evident_language(None, words=sample(self))
        graph = (self.derived(_Respelling(writing, False)) or self)._graph
        node = graph.node_after(writing.fold(text))
        return node >= 0, node >= 0 and bool(graph.arrays[-1][node])

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._look_up(word)[1]

    def __or__(self, other: "Lexicon") -> "Lexicon":
        """The words of both."""
        return Lexicon([*self, *other]) if isinstance(other, Lexicon) else NotImplemented

    def __len__(self) -> int:
        return self._graph.word_count

    def __iter__(self) -> Iterator[str]:
        return map(self._graph.word_at, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lexicon) and (
            storage.to_bytes(self._graph) == storage.to_bytes(other._graph)
        )

    def __hash__(self) -> int:
        return hash((len(self), self.dawg_nodes, self.trie_nodes))

    def __reduce__(self) -> tuple[Callable[..., "Lexicon"], tuple[bytes]]:
        return Lexicon.from_bytes, (storage.to_bytes(self._graph),)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words>"


Words = Lexicon | Iterable[str] | None
"""A lone string is the name of a built-in list."""


def as_lexicon(words: Words, rules: Rules) -> Lexicon:
    """A caller's words, ready for a search under `rules`."""
    return as_given(words, rules).under(rules)


def as_given(words: Words, rules: Rules) -> Lexicon:
    """A caller's words, with their accents."""
    if words is None or isinstance(words, str):
        return Lexicon.builtin("english" if words is None else words)
    return words if isinstance(words, Lexicon) else Lexicon(words, rules.language)


def sample(words: Lexicon | Sequence[str]) -> str:
    """Words from all parts of a list, which are enough to tell its language."""
    if isinstance(words, Lexicon):
        return "" if words.graph.alphabet.isascii() else words.derived(_sample)
    return " ".join(words[:: len(words) // _SAMPLED_WORDS + 1])


def _sample(lexicon: Lexicon) -> str:
    ranks = range(0, len(lexicon), len(lexicon) // _SAMPLED_WORDS + 1)
    return " ".join(map(lexicon.graph.word_at, ranks))


def is_english_dictionary(lexicon: Lexicon) -> bool:
    return all(map(lexicon.graph.holds, _PLAINLY_ENGLISH))


def letters_of(lexicon: Lexicon) -> list[str]:
    """What a wildcard can be: each letter, with each run of marks that it has in some word."""
    alphabet = lexicon.graph.alphabet
    words = lexicon if any(map(letters.is_mark, alphabet)) else alphabet
    found = {word[at : letters.letter_end(word, at)] for word in words for at in range(len(word))}
    return sorted(filter(letters.is_letters, found))


def checked_entries(words: Iterable[str]) -> list[str]:
    """The words as a list, without spaces at their ends."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise InputError(
            f"words must be a list of strings, not {quote(words)}. For a file use "
            "read(file).words, and for a built-in list Lexicon.builtin()"
        )
    entries = list(islice(words, MAX_WORDS + 1))
    refuse_too_many_words(len(entries))
    try:
        return list(map(str.strip, entries))
    except TypeError:
        odd = next(entry for entry in entries if not isinstance(entry, str))
        raise InputError(f"every word must be a string, not {type(odd).__name__}") from None


def refuse_too_many_words(count: int) -> None:
    if count > MAX_WORDS:
        raise InputError(f"the list has more than the limit of {MAX_WORDS:,} words")


@dataclass(frozen=True)
class _Respelling:
    language: Language
    fold_accents: bool

    def __call__(self, lexicon: Lexicon) -> Lexicon | None:
        """None if no word changes. A saved lexicon may predate a change in how words are folded."""
        alphabet = lexicon.graph.alphabet
        if letters.DOT_ABOVE not in alphabet and all(self.respell(c) == c for c in alphabet):
            return None
        return Lexicon(letters.each(self.respell, list(lexicon)))

    def respell(self, text: str) -> str:
        return self.language.respell(letters.fold(text), self.fold_accents)
