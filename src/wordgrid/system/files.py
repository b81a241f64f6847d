"""Reading and writing users' files, with errors that name the file."""

import os
import re
import stat
from codecs import BOM_UTF8, IncrementalDecoder, getincrementaldecoder
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple, cast

import webencodings

from wordgrid.system.errors import InputError, Place, Remedy, quote

FilePath = str | os.PathLike[str]
DEFAULT_ENCODING = "utf-8-sig"
DRAFTS = ".wordgrid-*.part"
"""The names of files that are being written."""
_OTHER_PICTURES = ("avif", "bmp", "gif", "jxl", "tif")
_SAVE_AS_UTF8 = "Save it as UTF-8 (in Excel: Save As, then CSV UTF-8 or Excel Workbook)"
_PACKED = ("7z", "bz2", "gz", "rar", "tar", "xz", "zip", "zst")


class FileKind(NamedTuple):
    """What wordgrid writes. It replaces only files of the same kind, whatever their names."""

    name: str
    recognises: Callable[[FilePath], bool]

    @staticmethod
    def starting(name: str, pattern: bytes) -> "FileKind":
        def recognises(file: FilePath) -> bool:
            with Path(file).open("rb") as stream:
                return (
                    re.match(pattern, stream.read(4096).removeprefix(BOM_UTF8).lstrip()) is not None
                )

        return FileKind(name, recognises)


WORKBOOKS = (".xlsx", ".xlsm")
PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".pdf")
SPREADSHEETS = (".csv", ".tsv", *WORKBOOKS)
FILE_ENDINGS = (".txt", ".json", *SPREADSHEETS, *PICTURES)

SVG = FileKind.starting("an SVG drawing", rb"(?:<[?!][^>]*>\s*)*<svg")
PDF = FileKind.starting("a PDF", rb"%PDF-")
PICTURE_SIGNS = rb"(?s)\x89PNG|\xff\xd8\xff|RIFF....WEBP|....ftyp(?:hei|hev|mif1|msf1)"
PICTURE = FileKind.starting("a picture", PICTURE_SIGNS)
# Nothing shows that a text file is one of ours, so none is ever replaced.
NEW_TEXT = FileKind("one that wordgrid may replace", lambda _: False)
HTML = FileKind.starting("a web page", rb"(?i)<(?:!doctype )?html")


@contextmanager
def blaming(file: FilePath) -> Iterator[None]:
    """Report whatever is wrong with `file`, or with what it holds, under its name."""
    try:
        yield
    except InputError as error:
        raise error.within(file) from None
    except UnicodeError as error:
        data, encoding = getattr(error, "object", b""), getattr(error, "encoding", "readable")
        raise _not_text(data, encoding).within(file) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError((error.strerror or str(error)).lower(), Place(str(file))) from None


def _not_text(data: bytes, encoding: str) -> InputError:
    import filetype

    kind = filetype.guess_extension(data) if isinstance(data, bytes) else None
    if kind is None:
        return InputError(f"this is not {encoding} text. {_SAVE_AS_UTF8}", remedy=Remedy.ENCODING)
    action = "Unpack it first" if kind in _PACKED else "Save it as plain text, CSV or FILE.xlsx"
    action = "To read a picture, save it as PNG or JPEG" if kind in _OTHER_PICTURES else action
    name = f"{'an' if kind[0] in 'aeio' else 'a'} {'gzip' if kind == 'gz' else kind}"
    return InputError(f"this is {name} file, not text. {action}")


def known_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except LookupError:
        raise InputError(f"there is no text encoding called {quote(encoding)}") from None
    return encoding


def decoder_for(encoding: str) -> IncrementalDecoder:
    """By default UTF-8, unless a byte-order mark says UTF-16, as PowerShell's and Excel's do."""
    if encoding == DEFAULT_ENCODING:
        return cast(IncrementalDecoder, webencodings.IncrementalDecoder("utf-8", "strict"))
    return getincrementaldecoder(known_encoding(encoding))()


def decode(data: bytes, encoding: str = DEFAULT_ENCODING) -> str:
    text = decoder_for(encoding).decode(data, final=True)
    if "\0" in text:
        raise _not_text(data, "plain")
    return text


def read_within(stream: BinaryIO, limit: int) -> bytes:
    """All of `stream`, which is refused as soon as it passes `limit` bytes."""
    blocks, size = [], 0
    while block := stream.read(1 << 20):
        blocks.append(block)
        refuse_too_many_bytes(size := size + len(block), limit)
    return b"".join(blocks)


def read_file(file: FilePath, limit: int) -> bytes:
    with Path(file).open("rb") as stream:
        return read_within(stream, limit)


def refuse_too_many_bytes(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"this is longer than the limit of {limit:,} bytes")


def real_path(file: FilePath) -> Path:
    """Without links. Unlike `Path.resolve`, it leaves a loop for whoever opens the file to meet."""
    return Path(os.path.realpath(file))


def require_replaceable(file: FilePath, kind: FileKind) -> os.stat_result | None:
    """Refuse a file that writing would destroy. The result describes what is there, if anything."""
    with blaming(file):
        try:
            details = Path(file).stat()
        except FileNotFoundError:
            return None
        if not (details.st_mode & 0o222 and os.access(file, os.W_OK)):
            raise InputError("this file is read-only. Name another")
        if stat.S_ISREG(details.st_mode) and details.st_size and not kind.recognises(file):
            raise InputError(
                f"this file is not {kind.name}, and would be lost. Name another, or delete it first"
            )
        return details


def write_whole(file: FilePath, data: bytes, kind: FileKind) -> None:
    """Write all of `data` or, if anything fails, leave the old file as it was."""
    old = require_replaceable(file, kind)
    with blaming(file):
        if old and not stat.S_ISREG(old.st_mode):
            Path(file).write_bytes(data)  # a pipe or a device must not be replaced
            return
        target = real_path(file)
        draft = target.with_name(DRAFTS.replace("*", os.urandom(8).hex()))
        try:
            with draft.open("xb") as stream:
                if old:
                    draft.chmod(old.st_mode)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def reserving(file: FilePath) -> Iterator[None]:
    """Keep any other run from `file`. The system frees the lock however this process ends."""
    from filelock import FileLock, Timeout

    target = real_path(file)
    lock = FileLock(target.with_name(f".{target.name}.wordgrid-lock"), timeout=0)
    with blaming(file):
        target.parent.stat()  # or the lock would make the folder
        try:
            lock.acquire()
        except Timeout:
            raise InputError("another run is using this file. Stop it, or name another") from None
    try:
        yield
    finally:
        with suppress(OSError):  # Windows will not remove an open file, and then `release` does
            Path(lock.lock_file).unlink()
        lock.release()
