"""Finding a font for each character of a PDF. It needs the extra `pdf`."""

import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple, cast

from find_system_fonts_filename import FindSystemFontsFilenameException, get_system_fonts_filename
from font_roboto import font_files
from fontTools.ttLib import TTFont
from fpdf import FPDF

from wordgrid.render.marks import Page
from wordgrid.system.errors import InputError, Remedy
from wordgrid.system.files import FilePath, blaming, read_file
from wordgrid.system.limits import MAX_FONT_BYTES

# FiraGO has Arabic, Devanagari, Georgian, Hebrew and Thai. The rest are Noto's, for symbols.
_PACKAGED = ("figo", "notos", "symbol2", "symbol1", "math")
_BOLD = {"figo": "figbo", "notos": "notosbo"}
_SHAPES = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}  # the tables that can draw a letter
_MAY_NOT_BE_EMBEDDED = 0x2  # in the OS/2 table
_EMBEDDING_BITS = 0xF
# Each of these in a file's name makes its font less plain.
_STYLES = ("serif", "mono", "bold", "italic", "oblique", "light", "thin", "black", "lastresort")

Face = Path | bytes | str
"""A font's file, its contents, or its name in pymupdf_fonts."""


class Font(NamedTuple):
    regular: Face
    bold: Face
    characters: Collection[int]

    def has(self, text: str) -> bool:
        return all(ord(each) in self.characters for each in text)


def fonts_for(pages: Iterable[Page], own: FilePath | None = None) -> list[Font]:
    """The fonts that these pages need, in order of preference."""
    texts = {text for page in pages for text in page.texts}
    lacking = set(filter(is_seen, "".join(texts)))
    chosen = []
    for font in _candidates(own, lacking):
        covered = set(filter(font.has, lacking))
        if covered:
            chosen.append(font)
        lacking -= covered
        if not lacking:
            return chosen
    letter = min(lacking)
    raise InputError(
        f"no font here has {letter} (U+{ord(letter):04X} {unicodedata.name(letter, '')})",
        remedy=Remedy.FONT,
    )


def is_seen(character: str) -> bool:
    """Whether it needs a glyph. Joiners and variation selectors only change their neighbours."""
    is_a_variation_selector = "\ufe00" <= character <= "\ufe0f"
    return unicodedata.category(character) != "Cf" and not is_a_variation_selector


def as_file(face: Face, folder: Path) -> Path:
    """Give a face a file, since fpdf2 takes only files, and only those with a font's extension."""
    if isinstance(face, Path):
        return face
    data = face if isinstance(face, bytes) else _packaged(face)
    file = folder / f"{hash(data)}.{'ttc' if data.startswith(b'ttcf') else 'ttf'}"
    file.write_bytes(data)
    return file


def _packaged(name: str) -> bytes:
    import pymupdf_fonts  # most sheets need none of its megabytes

    return cast(bytes, pymupdf_fonts.myfont(name))


def _candidates(own: FilePath | None, lacking: set[str]) -> Iterator[Font]:
    """The fonts to try, the best first. The caller shrinks `lacking` as it takes them."""
    if own:
        with blaming(own):
            data = read_file(own, MAX_FONT_BYTES)
            font = Font(data, data, _characters(BytesIO(data)))
            if not (font.characters and _can_print(font, lacking)):
                raise InputError(
                    "this is not a TrueType, OpenType or WOFF font that may be embedded. It must "
                    "be undamaged, and have outlines and a Unicode map"
                )
        yield font
    roboto = Path(font_files["Roboto"])
    yield Font(roboto, Path(font_files["RobotoBold"]), _characters_of(roboto))
    for name in _PACKAGED:
        yield Font(name, _BOLD.get(name, name), _characters_of(name))
    for file in _installed():
        font = Font(file, file, _characters_of(file))
        if any(map(font.has, lacking)) and _can_print(font, lacking):
            yield font


def _can_print(font: Font, characters: Iterable[str]) -> bool:
    """Try the font on these characters, since any of its tables may be missing or damaged."""
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            trial = FPDF()
            trial.add_font("trial", "", as_file(font.regular, Path(folder)))
            trial.add_page()
            trial.set_font("trial")
            trial.text(0, 0, "".join(filter(font.has, characters)))
            trial.output()
    except Exception:
        return False
    return True


@cache
def _installed() -> list[Path]:
    """This machine's fonts, the plainest first."""
    with suppress(FindSystemFontsFilenameException):
        files = sorted(map(Path, get_system_fonts_filename()))
        return sorted(files, key=lambda file: sum(word in file.name.lower() for word in _STYLES))
    return []


@cache
def _characters_of(face: Path | str) -> Collection[int]:
    if isinstance(face, str):
        return _characters(BytesIO(_packaged(face)))
    with suppress(OSError), face.open("rb") as data:
        return _characters(data)
    return ()


def _characters(data: BinaryIO) -> Collection[int]:
    try:
        font = TTFont(data, fontNumber=0, lazy=True)
        rights = getattr(font.get("OS/2"), "fsType", 0) & _EMBEDDING_BITS
        forbidden = rights == _MAY_NOT_BE_EMBEDDED
        is_blank = _SHAPES.isdisjoint(font.keys())
        return () if forbidden or is_blank else frozenset(font.getBestCmap() or ())
    except Exception:  # each table fails in its own way
        return ()
