"""A daily game as a folder of static files. docs/site.md describes them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from wordgrid.model.board import Board
from wordgrid.model.languages import Language
from wordgrid.model.letters import is_right_to_left
from wordgrid.model.rules import Rules
from wordgrid.pages.files import STATIC, imports_of, packed, page_text, static_text
from wordgrid.play.daily import Answers
from wordgrid.render.playable import playable_json
from wordgrid.system.addresses import check_address
from wordgrid.system.errors import InputError, listing, printable
from wordgrid.system.files import DRAFTS, FileKind, blaming, read_file, reserving, write_whole
from wordgrid.system.limits import MAX_SETTINGS_BYTES

RECORD = "wordgrid-site.json"

_DAY, _SITE = "wordgrid day", "wordgrid site"
_VERSIONS = {_DAY: 1, _SITE: 2}
_NOT_OURS = "this is not one of the site's files. Move it away"
_DATES, _DAYS = "days.json", "days/????-??-??.json"
_STYLES = "site.css", "play.css", "daily.css", "icon.svg"
_ICON_SIDES = 192, 512  # pixels
_MANIFEST = "static/manifest.json"
_FIRST_ACCENTED, _LAST_ACCENTED = 0xC0, 0x6FF  # from Latin to Arabic
# Each file has been checked by the time that it is written.
_OURS = FileKind("the site's", lambda _: True)


@dataclass(frozen=True)
class Look:
    title: str
    language: Language
    seconds: int
    """For each board, or 0 for no clock."""
    folds_accents: bool
    """Whether a player may type é for e."""
    url: str | None = None
    """Where it is published, for the links that players share."""

    def __post_init__(self) -> None:
        check_address(self.url)

    @property
    def folds(self) -> dict[str, str]:
        """Each small letter that the tiles spell otherwise, with their spelling."""
        letters = map(chr, range(_FIRST_ACCENTED, _LAST_ACCENTED + 1))
        language = self.language
        spellings = {
            letter: language.respell(language.fold(letter), self.folds_accents)
            for letter in letters
            if letter == letter.lower()
        }
        return {letter: own for letter, own in spellings.items() if own != letter}


class DailyPuzzle(NamedTuple):
    """It is packed at once, since years of answers would otherwise take hundreds of megabytes."""

    board: Board
    packed_answers: str

    @staticmethod
    def of(answers: Answers, rules: Rules) -> "DailyPuzzle":
        return DailyPuzzle(answers.board, packed(playable_json(answers, rules)))


class Site:
    """A folder, which may already hold a site and other files. Only the site's own are replaced."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.boards = folder, dict[date, Board]()
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder}: this is a file. Name a folder")
        record = self._record() if (folder / RECORD).exists() else {}
        self._id: str | None = record.get("id")
        self.settings: dict[str, Any] = record.get("settings", {})
        """Those of the last run, for the next one to go on with."""
        self._hashes: dict[str, str] = record.get("files", {})
        for file in sorted(folder.glob(_DAYS)):
            held = self._own(file, _DAY)
            with blaming(file):
                try:
                    self.boards[date.fromisoformat(file.stem)] = Board(held["board"])
                except (ValueError, LookupError):
                    raise InputError(_NOT_OURS) from None
        with blaming(folder / RECORD):
            self.published = {*self.boards, *_dates_in(record.get("days", []))}
        """Every day that has had a board, even if its file is gone."""

    def _record(self) -> dict[str, Any]:
        record = self._own(self.folder / RECORD, _SITE)
        if record[_SITE] == 1:  # which kept one name for each list, and no days of its own
            options = record.get("settings", {}).get("options", {})
            options |= {name: [options[name]] for name in ("words", "required") if name in options}
            with suppress(OSError, ValueError):
                record["days"] = json.loads(read_file(self.folder / _DATES, MAX_SETTINGS_BYTES))
        return record

    @property
    def id(self) -> str | None:
        """Players' rounds are kept under it. The same order gives the same one."""
        first = min(self.boards.items(), default=None)
        return self._id or (_hash(f"{first[0]} {first[1]}".encode()) if first else None)

    @property
    def lost(self) -> set[date]:
        return self.published - self.boards.keys()

    @staticmethod
    def _own(file: Path, kind: str) -> dict[str, Any]:
        with blaming(file):
            try:
                held: dict[str, Any] = json.loads(read_file(file, 20 * MAX_SETTINGS_BYTES))
                version = held[kind]
            except (ValueError, LookupError, TypeError):
                raise InputError(_NOT_OURS) from None
            if version not in range(1, _VERSIONS[kind] + 1):
                raise InputError("a later wordgrid wrote this. Upgrade wordgrid to add to the site")
        return held

    def refuse_to_overwrite(self, look: Look) -> None:
        """This is for before any work is done."""
        if theirs := [
            name
            for name, data in self._shell(look, self.boards).items()
            if name not in self._hashes and self._hash_of(name) not in (None, _hash(data))
        ]:
            raise InputError(
                f"{self.folder} has files of its own that the site would replace: "
                f"{listing(theirs)}. Name another folder, such as {self.folder / 'game'}"
            )

    @contextmanager
    def alone(self) -> Iterator[None]:
        """For writing. Another run may have published days since this one read the folder."""
        with blaming(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        with reserving(self.folder / RECORD):
            if {file.stem for file in self.folder.glob(_DAYS)} != set(map(str, self.boards)):
                raise InputError(f"{self.folder} has other days than it had. Run this again")
            # A run that was killed outright may have left one.
            for pattern in DRAFTS, f"days/{DRAFTS}", f"static/{DRAFTS}":
                for draft in self.folder.glob(pattern):
                    draft.unlink(missing_ok=True)
            yield

    def add(self, day: date, puzzle: DailyPuzzle) -> None:
        held = {_DAY: _VERSIONS[_DAY], "date": day.isoformat(), "board": puzzle.board.rows}
        self._write(f"days/{day}.json", _json(held | {"answers": puzzle.packed_answers}))
        self.boards[day] = puzzle.board
        self.published.add(day)

    def publish(self, look: Look, settings: Mapping[str, object]) -> list[str]:
        """Write the game itself. The result names the files that were kept, for their edits."""
        edited = []
        for name, data in self._shell(look, self.boards).items():
            now = self._hash_of(name)
            if name != _DATES and now not in (None, _hash(data), self._hashes.get(name)):
                edited.append(name)
                continue
            if now != _hash(data):
                self._write(name, data)
            self._hashes[name] = _hash(data)
        days = sorted(map(str, self.published))
        record = {"id": self.id, "settings": settings, "files": self._hashes, "days": days}
        self._write(RECORD, _json({_SITE: _VERSIONS[_SITE], **record}))
        return edited

    def _shell(self, look: Look, days: Iterable[date]) -> dict[str, bytes]:
        code, modules = str(look.language.code), ["daily.js"]
        for module in modules:  # which grows
            modules += [each for each in imports_of(module) if each not in modules]
        texts = {f"static/{name}": static_text(name) for name in (*modules, *_STYLES)}
        way = "rtl" if is_right_to_left(look.language.game["today"]) else "ltr"
        options: dict[str, object] = {
            "id": self.id,
            "url": look.url,
            "time": look.seconds,
            "folds": look.folds,
        }
        options["files"] = ["./", _DATES, *texts]
        texts["index.html"] = page_text(
            "daily.html", options, code, title=printable(look.title), lang=code, dir=way
        )
        texts["offline.js"] = static_text("offline.js")
        files = {name: text.encode() for name, text in texts.items()}
        icons = [f"icon-{side}.png" for side in _ICON_SIDES]
        files |= {f"static/{name}": (STATIC / name).read_bytes() for name in icons}
        files[_MANIFEST] = _manifest(look)
        return files | {_DATES: _json([day.isoformat() for day in sorted(days)])}

    def _hash_of(self, name: str) -> str | None:
        file = self.folder / name
        with blaming(file):
            return _hash(file.read_bytes()) if file.exists() else None

    def _write(self, name: str, data: bytes) -> None:
        file = self.folder / name
        with blaming(file.parent):
            file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, data, _OURS)


def _manifest(look: Look) -> bytes:
    """It lets a phone put the game on its home screen, where Safari keeps its storage."""
    icons = [
        {"src": f"icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in _ICON_SIDES
    ]
    return _json(
        {
            "name": printable(look.title),
            "lang": look.language.code,
            "start_url": "../index.html",
            "scope": "../",
            "display": "standalone",
            "background_color": "#f6f1e7",
            "icons": icons,
        }
    )


def _dates_in(texts: Iterable[str]) -> set[date]:
    try:
        return set(map(date.fromisoformat, texts))
    except (ValueError, TypeError):
        raise InputError(_NOT_OURS) from None


def _hash(data: bytes) -> str:
    """Git may change a file's line endings, and that is no edit."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"
