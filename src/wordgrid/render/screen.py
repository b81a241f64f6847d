"""A puzzle for playing on a screen, as text that fits in a link. The page search.html reads it."""

from __future__ import annotations

import json
import zlib
from base64 import urlsafe_b64encode
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from wordgrid.model.languages import as_language
from wordgrid.render.paper.captions import lengths_of, listed_answers
from wordgrid.render.paper.figure import corners
from wordgrid.render.paper.sheet import Sheet

if TYPE_CHECKING:
    from wordgrid.make.puzzle.result import Hidden, Puzzle

PAGE = "search.html"
_PAGES_OF_THE_APP = "puzzle", "puzzle.html"
_VERSION = 1


def token_of(puzzle: Puzzle, sheet: Sheet) -> str:
    """Compressed JSON, in base 64. Each byte shows in a QR code, so a path is only its corners."""
    shown, width = sheet.shown_tiles(puzzle), puzzle.board.width
    rows = [[shown[tile] if tile else " " for tile in row] for row in puzzle.board.rows]
    secrets = [answer for answer in puzzle.words if answer.entry in puzzle.secret]

    def word(answer: Hidden) -> list[object]:
        places = [row * width + column for row, column in corners(answer.path)]
        if clue := puzzle.clues.get(answer.entry):
            return [answer.entry, places, f"{clue} ({','.join(map(str, lengths_of(answer)))})"]
        return [answer.entry, places]

    optional = {
        "language": as_language(puzzle.language).code,
        "secrets": list(map(word, secrets)),
        "message": puzzle.message,
        "filler": bool(puzzle.message and puzzle.has_filler),
        "bends": puzzle.bends,
        "bank": bool(sheet.word_bank and puzzle.clues),
        "note": puzzle.note,
    }
    fields = {
        "v": _VERSION,
        "title": sheet.title_of(puzzle),
        "grid": ["".join(row) if max(map(len, row)) == 1 else row for row in rows],
        "words": list(map(word, listed_answers(puzzle))),
        **{name: value for name, value in optional.items() if value},
    }
    text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"))
    return urlsafe_b64encode(zlib.compress(text.encode(errors="replace"), 9)).decode().rstrip("=")


def link_to(puzzle: Puzzle, sheet: Sheet, address: str) -> str:
    """The `address` is that of wordgrid's pages, or of a file that `puzzle` has written."""
    parts = urlsplit(address)
    folder, _, name = parts.path.rpartition("/")
    if name in _PAGES_OF_THE_APP:
        parts = parts._replace(path=f"{folder}/{PAGE}")
    elif not name.lower().endswith((".html", ".htm")):
        parts = parts._replace(path=f"{parts.path.rstrip('/')}/{PAGE}" if address else PAGE)
    return parts._replace(fragment=token_of(puzzle, sheet)).geturl()
