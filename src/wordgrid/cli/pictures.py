"""The answers that the commands draw on a picture."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from pathlib import Path as File
from threading import Thread
from time import sleep

import click

from wordgrid.cli import options
from wordgrid.cli.inputs import refuse_to_overwrite
from wordgrid.cli.output import flush, tell
from wordgrid.model.board import Path
from wordgrid.reading import Reading
from wordgrid.system.errors import InputError
from wordgrid.system.files import PICTURE, write_whole

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_SECONDS_TO_OPEN = 5


@dataclass(frozen=True)
class Marking:
    picture: File | None = None
    show: bool = False

    @property
    def is_wanted(self) -> bool:
        return self.picture is not None or self.show

    def check(self, board: str) -> None:
        """Before any work is done."""
        options.require_suffix(self.picture, *_FORMATS)
        refuse_to_overwrite(self.picture, PICTURE, board)

    def draw(self, reading: Reading, paths: Iterable[Path]) -> None:
        if not self.is_wanted:
            return
        if reading.picture is None:
            raise InputError("--picture and --show need a board that is a picture or a PDF")
        context = click.get_current_context()
        file = self.picture or context.with_resource(_until_seen())
        write_whole(file, reading.picture.draw(paths, _FORMATS[file.suffix.lower()]), PICTURE)
        if self.show:
            tell(f"Opening {file}")
            click.launch(str(file.absolute()))


@contextmanager
def _until_seen() -> Iterator[File]:
    """A place for a picture that is deleted as the command ends, however it is ended.

    No system says when its viewer has read a file, and some viewers close one that is deleted.
    """
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="wordgrid-", ignore_cleanup_errors=True) as folder:
        yield File(folder, "answers.png")
        flush()
        if sys.stdin.isatty() and sys.stderr.isatty():
            tell("Press Enter to delete the picture. --picture FILE would keep it.")
            _wait_for_enter()
        else:
            sleep(_SECONDS_TO_OPEN)


def _wait_for_enter() -> None:
    """In short spells, since Python misses a signal that comes just as a read begins."""
    reader = Thread(target=os.read, args=(sys.stdin.fileno(), 4096), daemon=True)
    reader.start()
    while reader.is_alive():
        reader.join(0.1)


def marking(command: options.Command) -> options.Command:
    """--picture and --show. The command gets them as one `Marking`."""

    @click.option(
        "--picture", type=options.FILE, help="Save BOARD's picture with the answers on it."
    )
    @click.option("--show", is_flag=True, help="Open that picture in your viewer.")
    @wraps(command)
    def with_marking(picture: File | None, show: bool, **values: object) -> int | None:
        return command(marking=Marking(picture, show), **values)

    return with_marking
