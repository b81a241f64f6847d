"""Rebuild the built-in word lists from Debian's `scowl` package (apt-get install scowl)."""

import gzip
import re
from pathlib import Path

from wordgrid.lexicon import Lexicon, storage

SCOWL = Path("/usr/share/dict/scowl")
NOTICE = Path("/usr/share/doc/scowl/copyright")
DATA = Path(__file__).parents[1] / "src/wordgrid/lexicon/data"

SPELLINGS = ["english", "american", "british", "variant_1", "variant_2"]
LARGEST_SIZE = {"english": 80, "common": 50}


def words_up_to(size: int) -> list[bytes]:
    files = [file for spelling in SPELLINGS for file in SCOWL.glob(f"{spelling}-words.*")]
    if not files:
        raise SystemExit(f"no word lists in {SCOWL}: install Debian's scowl package")
    entries = {
        entry
        for file in files
        if int(file.suffix[1:]) <= size
        for entry in file.read_bytes().splitlines()
    }
    return sorted(entry for entry in entries if re.fullmatch(rb"[a-z]+", entry))


def main() -> None:
    for name, size in LARGEST_SIZE.items():
        words = words_up_to(size)
        # Stored compiled, since building the graph would take a third of every command's time.
        compiled = storage.to_bytes(Lexicon(word.decode() for word in words).graph)
        (DATA / f"{name}.wgl.gz").write_bytes(gzip.compress(compiled, mtime=0))
        print(f"{name}: {len(words):,} words")
    notice = NOTICE.read_text(encoding="utf-8")
    start = notice.index("The collective work is Copyright")
    (DATA / "SCOWL-NOTICE.txt").write_text(
        "english.wgl.gz and common.wgl.gz are derived from SCOWL, whose notice follows.\n\n"
        + notice[start:],
        encoding="utf-8",
    )


if __name__ == "__main__":
    main()
