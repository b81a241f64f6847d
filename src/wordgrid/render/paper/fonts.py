"""Finding a font for each character of a PDF. It needs the extra `pdf`."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

import pymupdf_fonts
from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename
from font_roboto import font_files
from fontTools.ttLib import TTFont, TTLibError

from wordgrid.errors import InputError, Remedy
from wordgrid.files import FilePath, blaming, real_path
from wordgrid.render.marks import Page, Text

# FiraGO has Arabic, Devanagari, Georgian, Hebrew and Thai. The rest are Noto's, for symbols.
_PACKAGED = ("figo", "notos", "symbol2", "symbol1", "math")
_BOLD = {"figo": "figbo", "notos": "notosbo"}
_MAY_NOT_BE_EMBEDDED = 0x2  # in the OS/2 table


class Font(NamedTuple):
    """Each face is a file, or the name of one in pymupdf_fonts."""

    regular: Path | str
    bold: Path | str
    characters: Collection[int]

    def has(self, text: str) -> bool:
        return all(ord(each) in self.characters for each in text)


def fonts_for(pages: Iterable[Page], own: FilePath | None = None) -> list[Font]:
    """The fonts that these pages need, in order of preference."""
    texts = {mark.text for page in pages for mark in page.marks if isinstance(mark, Text)}
    lacking, chosen = set(filter(is_seen, "".join(texts))), []
    for font in _candidates(own):
        covered = set(filter(font.has, lacking))
        chosen += [font] * bool(covered)
        if not (lacking := lacking - covered):
            return chosen
    letter = min(lacking)
    raise InputError(
        f"no font here has {letter} (U+{ord(letter):04X} {unicodedata.name(letter, '')})",
        remedy=Remedy.FONT,
    )


def is_seen(character: str) -> bool:
    """Joiners and variation selectors only change their neighbours."""
    return unicodedata.category(character) != "Cf" and not "\ufe00" <= character <= "\ufe0f"


def as_file(face: Path | str, folder: Path) -> Path:
    if isinstance(face, Path):
        return face
    (folder / f"{face}.ttf").write_bytes(pymupdf_fonts.myfont(face))
    return folder / f"{face}.ttf"


def _candidates(own: FilePath | None) -> Iterator[Font]:
    if own:
        with blaming(own), Path(own).open("rb") as data:
            if not (characters := _characters(data)):
                raise InputError("this is not a TrueType or OpenType font that may be embedded")
        yield Font(real_path(own), real_path(own), characters)
    roboto = Path(font_files["Roboto"])
    yield Font(roboto, Path(font_files["RobotoBold"]), _characters_of(roboto))
    for name in _PACKAGED:
        yield Font(name, _BOLD.get(name, name), _characters_of(name))
    for file in _installed():
        yield Font(file, file, _characters_of(file))


@cache
def _installed() -> list[Path]:
    """This machine's fonts, the plainest first."""
    with suppress(FindSystemFontsFilenameException):
        files = sorted(map(Path, get_system_fonts_filename()))
        styled = (
            "serif",
            "mono",
            "bold",
            "italic",
            "oblique",
            "light",
            "thin",
            "black",
            "lastresort",
        )
        return sorted(files, key=lambda file: sum(word in file.name.lower() for word in styled))
    return []


@cache
def _characters_of(face: Path | str) -> Collection[int]:
    if isinstance(face, str):
        return _characters(BytesIO(pymupdf_fonts.myfont(face)))
    with suppress(OSError), face.open("rb") as data:
        return _characters(data)
    return ()


def _characters(data: BinaryIO) -> Collection[int]:
    try:
        font = TTFont(data, fontNumber=0, lazy=True)
        forbidden = getattr(font.get("OS/2"), "fsType", 0) & 0xF == _MAY_NOT_BE_EMBEDDED
        return () if forbidden else frozenset(font.getBestCmap() or ())
    except (TTLibError, ValueError, KeyError, AssertionError):
        return ()
