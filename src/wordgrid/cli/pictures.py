"""The answers that the commands draw on a picture."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path as File

import click

from wordgrid.board import Path
from wordgrid.cli import options
from wordgrid.cli.inputs import refuse_to_overwrite
from wordgrid.cli.output import tell
from wordgrid.errors import InputError
from wordgrid.files import PICTURE, write_whole
from wordgrid.reading import Reading

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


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
        from tempfile import mkdtemp

        file = self.picture or File(mkdtemp(prefix="wordgrid-"), "answers.png")
        write_whole(file, reading.picture.draw(paths, _FORMATS[file.suffix.lower()]), PICTURE)
        if self.show:
            tell(f"Opening {file}")
            click.launch(str(file.absolute()))


marking = options.together(
    click.option(
        "--picture", type=options.FILE, help="Save BOARD's picture with the answers on it."
    ),
    click.option("--show", is_flag=True, help="Open that picture in your viewer."),
)
