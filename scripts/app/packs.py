"""The Python that the app runs, as packs: one compressed file for each group of packages."""

import gzip
import json
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile, ZipInfo

from compiling import compile_module

_PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
_NEVER_NEEDED = "*.pyi", "*/__pycache__/*", "*.dist-info/*", "bin/*"

Files = dict[str, bytes]
"""Each file's contents, by its path."""


@dataclass(frozen=True)
class Packer:
    settings: Mapping[str, Any]
    """Those of packages.toml."""
    python: Path
    """A native one of Pyodide's version, whose bytecode is the same."""
    headers: Path
    cache: Path

    def installed(self, pack: Mapping[str, Sequence[str]]) -> Path:
        """A folder with a pack's packages. It is kept for as long as they are the same."""
        pins = [pack.get("wheels", ()), pack.get("compiled", ()), self.settings["platform"]]
        folder = self.cache / sha256(repr(pins).encode()).hexdigest()[:12]
        if not folder.exists():
            unfinished = folder.with_suffix(".part")
            shutil.rmtree(unfinished, ignore_errors=True)
            target = "--platform", self.settings["platform"]
            target += "--python-version", self.settings["python"]
            # pip would hold each package's need to its own Python, and not to the target.
            where = "--no-deps", "--no-compile", "--ignore-requires-python", "--target", unfinished
            subprocess.run([*_PIP, "install", *target, *where, *pack["wheels"]], check=True)
            for pin in pack.get("compiled", ()):
                self._build(pin, unfinished)
            unfinished.rename(folder)
        return folder

    def _build(self, pin: str, folder: Path) -> None:
        name = pin.partition("==")[0]
        with TemporaryDirectory() as scratch:
            source_only = "--no-deps", "--no-binary", name, "--dest", scratch
            subprocess.run([*_PIP, "download", *source_only, pin], check=True)
            with tarfile.open(next(Path(scratch).iterdir())) as archive:
                archive.extractall(Path(scratch, "source"), filter="data")
            source = next(Path(scratch, "source").iterdir())
            flags = [f"-I{self.headers}"]
            if name == "regex":
                shutil.copytree(source / "regex", folder / "regex")
                compile_module(sorted(source.glob("src/*.c")), flags, folder / "regex/_regex.so")
            else:
                flags.append("-DAHOCORASICK_UNICODE")
                compile_module([source / "src/pyahocorasick.c"], flags, folder / "ahocorasick.so")
            notices = folder / f"{pin.replace('==', '-')}.dist-info"
            notices.mkdir()
            for licence in source.glob("LICENSE*"):
                shutil.copy(licence, notices)

    def as_bytecode(self, files: Files, keep_docstrings: bool = False) -> Files:
        """Compiling Python at each start would take longer than all the rest."""
        with TemporaryDirectory() as scratch:
            for path, data in files.items():
                Path(scratch, path).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, path).write_bytes(data)
            how = "-b", "-q", "-j0", "-s", scratch, "--invalidation-mode", "unchecked-hash"
            level = "-o", "0" if keep_docstrings else "2"
            command = [self.python, "-W", "ignore", "-m", "compileall", *how, *level, scratch]
            subprocess.run(command, check=True)
            return files_in(Path(scratch), without=["*.py"])

    def standard_library(self, archive: Path) -> tuple[bytes, Files]:
        """A pack with the zip file that Pyodide starts from, and the modules that can wait."""
        without = self.settings["standard_library"]["without"]
        later = self.settings["standard_library"]["later"]
        with ZipFile(archive) as source:
            names = [name for name in source.namelist() if not name.endswith("/")]
            files = {name: source.read(name) for name in names if not _matches(name, without)}
        waiting = {name: files.pop(name) for name in list(files) if _matches(name, later)}
        # Its files are not compressed one by one, since the browser unpacks faster than Python.
        with ZipFile(contents := BytesIO(), "w") as zipped:
            for name, data in self.as_bytecode(files).items():
                zipped.writestr(ZipInfo(name), data)
        return gzip.compress(contents.getvalue(), mtime=0), self.as_bytecode(waiting)


def _matches(path: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def files_in(folder: Path, without: Sequence[str] = ()) -> Files:
    paths = (each.relative_to(folder) for each in sorted(folder.rglob("*")) if each.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not _matches(path.as_posix(), [*without, *_NEVER_NEEDED])
    }


def modules_in(files: Files) -> list[str]:
    """The names that an import of them begins with."""
    return sorted({path.partition("/")[0].partition(".")[0] for path in files})


def packed(files: Files) -> bytes:
    """A line of JSON with each path and size, and then the contents, all in gzip."""
    index = json.dumps([[path, len(data)] for path, data in files.items()])
    return gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)


def licences_in(folder: Path) -> Iterator[str]:
    for notices in sorted(folder.glob("*.dist-info")):
        texts = (each for each in sorted(notices.rglob("*")) if each.is_file())
        licences = [each for each in texts if _matches(str(each).upper(), ["*LICEN*", "*COPYING*"])]
        # A package with no file for it names its licence in its description.
        for file in licences or notices.glob("METADATA"):
            yield f"{notices.stem}: {file.name}\n\n{file.read_text(errors='replace')}"
