"""Reading and writing users' files, with errors that name the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordgrid.errors import InputError, Place, Remedy, quote

FilePath = str | os.PathLike[str]
DEFAULT_ENCODING = "utf-8-sig"
_PACKED = ("7z", "bz2", "gz", "rar", "tar", "xz", "zip", "zst")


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
        return InputError(f"this is not {encoding} text", remedy=Remedy.ENCODING)
    action = "Unpack it first" if kind in _PACKED else "Save it as plain text, CSV or FILE.xlsx"
    return InputError(f"this is a {'gzip' if kind == 'gz' else kind} file, not text. {action}")


def known_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except LookupError:
        raise InputError(f"there is no text encoding called {quote(encoding)}") from None
    return encoding


def decode(data: bytes, encoding: str) -> str:
    text = data.decode(known_encoding(encoding))
    if "\0" in text:
        raise _not_text(data, "plain")
    return text


def write_whole(file: FilePath, data: bytes) -> None:
    """Write all of `data` or, if anything fails, leave the old file as it was."""
    target = Path(file)
    with blaming(file):
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be replaced
            return
        target = target.resolve()
        draft = target.with_name(f".wordgrid-{os.urandom(8).hex()}.part")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
