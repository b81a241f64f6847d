"""The lexicon: an immutable set of words, in the form that every search shares."""

import gzip
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar, cast

from wordgrid import letters
from wordgrid.errors import InputError, quote
from wordgrid.files import DEFAULT_ENCODING, FilePath, blaming, decode, write_whole
from wordgrid.lexicon import storage
from wordgrid.lexicon.builder import build_graph
from wordgrid.lexicon.graph import Graph
from wordgrid.lexicon.wordlist import WordList, refuse_too_many_words
from wordgrid.limits import MAX_WORDS
from wordgrid.rules import Rules

BUILTIN_LISTS = ("english", "common")

T = TypeVar("T")


class Lexicon:
    """An immutable set of words, which any number of threads may share.

    >>> words = Lexicon(["Pea", "oath", "PEA"])
    >>> list(words), "oath" in words, words.has_prefix("oa")
    (['oath', 'pea'], True, True)
    """

    __slots__ = ("_derived", "_graph", "_lock", "_phrase_fault")
    _graph: Graph
    _phrase_fault: str | None
    _derived: dict[object, Any]

    def __init__(self, words: Iterable[str]) -> None:
        self._adopt(build_graph(sorted(map(letters.fold, checked_entries(words)))))

    def _adopt(self, graph: Graph, phrase_fault: str | None = None) -> "Lexicon":
        self._graph, self._phrase_fault = graph, phrase_fault
        self._derived, self._lock = {}, RLock()
        return self

    @staticmethod
    def read(file: FilePath, encoding: str = DEFAULT_ENCODING) -> "Lexicon":
        """Read a word list, or a lexicon that `save` wrote."""
        return read_with_entries(file, encoding)[0]

    @staticmethod
    def from_list(words: WordList, source: object = "the word list") -> "Lexicon":
        lexicon = Lexicon(words.entries)
        lexicon._phrase_fault = words.phrase_fault and f"{source}: {words.phrase_fault}"
        return lexicon

    @staticmethod
    @cache
    def builtin(name: str = "english") -> "Lexicon":
        """`english` has about 254,000 words, and `common` the 65,000 best known of them."""
        if name not in BUILTIN_LISTS:
            raise InputError(
                f"no built-in list is called {quote(name)}: choose {' or '.join(BUILTIN_LISTS)}"
            )
        packed = (Path(__file__).parent / "data" / f"{name}.wgl.gz").read_bytes()
        return _wrap(storage.from_bytes(gzip.decompress(packed)))

    def save(self, file: FilePath) -> None:
        write_whole(file, storage.to_bytes(self._graph))

    def has_prefix(self, prefix: str) -> bool:
        """Whether some word starts with `prefix`."""
        return len(self) > 0 and self._graph.node_after(letters.fold(prefix)) >= 0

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

    def require_usable(self, rules: Rules) -> None:
        """Refuse a list that was read from a file if most of it could never match."""
        if self._phrase_fault and not rules.straight:
            raise InputError(self._phrase_fault)

    def under(self, rules: Rules) -> "Lexicon":
        """These words, with their accents as `rules` treat them."""
        self.require_usable(rules)
        return self.derived(_without_accents) if rules.fold_accents else self

    def derived(self, make: Callable[["Lexicon"], T]) -> T:
        """`make(self)`, computed once and kept: a search's own view of these words."""
        with self._lock:
            if make not in self._derived:
                self._derived[make] = make(self)
            return cast(T, self._derived[make])

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        node = self._graph.node_after(letters.fold(word))
        return node >= 0 and bool(self._graph.arrays[-1][node])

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

    def __reduce__(self) -> tuple[Callable[..., "Lexicon"], tuple[bytes, str | None]]:
        return _unpickle, (storage.to_bytes(self._graph), self._phrase_fault)

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words>"


Words = Lexicon | Iterable[str] | None


def as_lexicon(words: Words) -> Lexicon:
    if words is None:
        return Lexicon.builtin("english")
    return words if isinstance(words, Lexicon) else Lexicon(words)


def read_with_entries(file: FilePath, encoding: str) -> tuple[Lexicon, list[str]]:
    """A file's lexicon and, unless it is compiled, its entries as the user wrote them."""
    with blaming(file):
        data = Path(file).read_bytes()
        if storage.is_compiled(data):
            return _wrap(storage.from_bytes(data)), []
        if Path(file).suffix == ".wgl":
            raise InputError("the lexicon is damaged (its header is missing). Compile it again")
        words = WordList.parse(decode(data, encoding))
        return Lexicon.from_list(words, file), words.entries


def checked_entries(words: Iterable[str]) -> list[str]:
    """The words as a list, without spaces at their ends."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise InputError(
            f"words must be a list of strings, not {quote(words)}. For a file use "
            "Lexicon.read(), and for a built-in list Lexicon.builtin()"
        )
    entries = list(islice(words, MAX_WORDS + 1))
    refuse_too_many_words(len(entries))
    for kind in set(map(type, entries)):
        if not issubclass(kind, str):
            raise InputError(f"every word must be a string, not {kind.__name__}")
    return list(map(str.strip, entries))


def _wrap(graph: Graph, phrase_fault: str | None = None) -> Lexicon:
    return Lexicon.__new__(Lexicon)._adopt(graph, phrase_fault)


def _unpickle(data: bytes, phrase_fault: str | None) -> Lexicon:
    return _wrap(storage.from_bytes(data), phrase_fault)


def _without_accents(lexicon: Lexicon) -> Lexicon:
    if lexicon.graph.alphabet.isascii():
        return lexicon
    return Lexicon(map(letters.without_accents, lexicon))
