"""Reading and writing users' files, with errors that name the file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wordgrid.errors import InputError, quote

FilePath = str | os.PathLike[str]
DEFAULT_ENCODING = "utf-8-sig"


@contextmanager
def blaming(file: FilePath) -> Iterator[None]:
    """Report whatever is wrong with `file`, or with what it holds, under its name."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    except UnicodeError as error:
        raise InputError(
            f"{file}: this is not {getattr(error, 'encoding', 'readable')} text. Save it as "
            "UTF-8, or name its encoding with --encoding (such as cp1252 or utf-16)"
        ) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"{file}: {(error.strerror or str(error)).lower()}") from None


def known_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except LookupError:
        raise InputError(f"there is no text encoding called {quote(encoding)}") from None
    return encoding


def decode(data: bytes, encoding: str) -> str:
    return data.decode(known_encoding(encoding))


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
