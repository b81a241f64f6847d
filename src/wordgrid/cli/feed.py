"""The lines of a file or a pipe as they arrive, for a writer that may be waiting on an answer."""

import io
import os
import stat
from collections.abc import Iterable, Iterator
from itertools import repeat
from queue import Empty, Queue
from threading import Thread

from wordgrid.model.board import BoardLike
from wordgrid.reading.spans import is_blank
from wordgrid.search.chunks import as_array
from wordgrid.system.errors import InputError, Place
from wordgrid.system.files import blaming, decoder_for, refuse_too_many_bytes
from wordgrid.system.limits import MAX_BOARD_BYTES

_BLOCK_BYTES = 1 << 16
# A writer that has just sent much will probably send more, and one that sent little will not.
_PATIENCE_PER_BYTE = 2e-7  # seconds


class Feed:
    """A thread does the reading, since no portable call says whether a pipe has more."""

    def __init__(
        self, file: str | int, encoding: str, name: str, size: tuple[int, int] | None, scale: int
    ) -> None:
        """Boards may have to be of one `size`. Blocks are `scale` times as large as usual."""
        source = io.FileIO(file, closefd=isinstance(file, str))
        details = os.fstat(source.fileno())
        self.length = details.st_size if stat.S_ISREG(details.st_mode) else None
        self.taken = 0
        self._name, self._size, self._block_bytes = name, size, scale * _BLOCK_BYTES
        self._decoder = io.IncrementalNewlineDecoder(decoder_for(encoding), True)
        self._unended: list[str] = []
        self._lines = self._blanks = self._line_bytes = 0
        self._ended = False
        self._blocks: Queue[bytes | OSError] = Queue(8)
        Thread(target=self._read, args=[source], daemon=True).start()

    def bursts(self) -> Iterator[Iterator[Iterable[BoardLike]]]:
        """The lines that came without a pause. Each burst must be used up before the next."""
        while not self._ended:
            yield self._burst()

    def _read(self, source: io.FileIO) -> None:
        try:
            with source:
                while block := os.read(source.fileno(), self._block_bytes):
                    self._blocks.put(block)
            self._blocks.put(b"")
        except OSError as error:
            self._blocks.put(error)

    def _burst(self) -> Iterator[Iterable[BoardLike]]:
        patience = None
        while not self._ended:
            try:
                block = self._blocks.get(timeout=patience)
            except Empty:
                return
            with blaming(self._name):
                if isinstance(block, OSError):
                    raise block
                lines = self._whole_lines(block)
            yield from self._boards(lines)
            self.taken += len(block)
            self._ended, patience = not block, len(block) * _PATIENCE_PER_BYTE

    def _whole_lines(self, block: bytes) -> str:
        text = self._decoder.decode(block, not block) + "\n" * (not block)
        lines, end = "", text.rfind("\n") + 1
        if end:
            lines = "".join([*self._unended, text[:end]])
            self._unended, self._line_bytes = [], 0
        self._unended.append(text[end:])
        self._line_bytes += len(block)
        try:
            refuse_too_many_bytes(self._line_bytes - self._block_bytes, MAX_BOARD_BYTES)
        except InputError as error:
            raise error.at(Place(line=self._lines + 1)) from None
        return lines

    def _boards(self, lines: str) -> Iterator[Iterable[BoardLike]]:
        """Blank lines wait for a board, since those at the very end displace no score."""
        array = as_array(lines, self._size)
        boards = lines.split("\n")[:-1] if array is None else array
        count = len(boards)
        while isinstance(boards, list) and boards and is_blank(boards[-1]):
            boards.pop()
        if len(boards):
            yield from (repeat("", self._blanks), boards)
            self._blanks = 0
        self._lines += count
        self._blanks += count - len(boards)
