"""Dictionaries that pages have sent, so that they need not send them again with each board."""

from collections import OrderedDict
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import PurePath
from threading import Lock

from wordgrid.jobs import replies
from wordgrid.jobs.api.limits import MAX_LIST_WORDS
from wordgrid.jobs.host import Host
from wordgrid.lexicon.word_list import WordList
from wordgrid.reading import ReadOptions
from wordgrid.reading.files import read_data
from wordgrid.reading.question import resolve_words
from wordgrid.system.errors import InputError, blaming_field
from wordgrid.system.files import blaming

PREFIX = "sent:"
_MOST_KEPT = 8


class SentLists:
    """They are kept in memory only, under a hash that only their sender can know."""

    def __init__(self) -> None:
        self._kept: OrderedDict[str, WordList] = OrderedDict()
        self._lock = Lock()

    @blaming_field("dictionary")
    def add(self, data: bytes, name: str, language: str | None, host: Host) -> replies.SentList:
        if data.count(b"\n") > MAX_LIST_WORDS:
            raise InputError(f"the list has more than the limit of {MAX_LIST_WORDS:,} words")
        suffix = PurePath(name).suffix.lower()
        with blaming(name):
            reading = read_data(data, name, ReadOptions(expect="words", language=language))
            lexicon = resolve_words(reading, "lines").lexicon
        key = PREFIX + sha256(f"{language} {suffix}".encode() + data).hexdigest()[:32]
        with self._lock:
            self._kept[key] = WordList(name, lexicon, own=False)
            self._kept.move_to_end(key)
            while len(self._kept) > _MOST_KEPT:
                self._kept.popitem(last=False)
        return {"words": key, "count": len(lexicon), "note": reading.note(host.advice)}

    @blaming_field("dictionary")
    def named(self, key: str) -> WordList:
        with self._lock:
            if key not in self._kept:
                raise InputError("the server no longer has this dictionary. Choose its file again")
            self._kept.move_to_end(key)
            return self._kept[key]


@dataclass(frozen=True)
class Lists:
    """All that a request can name."""

    default: WordList
    sent: SentLists = field(default_factory=SentLists)

    def named(self, name: str) -> WordList:
        return self.sent.named(name) if name.startswith(PREFIX) else WordList.of(name)
