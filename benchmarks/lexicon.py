"""Building a lexicon from a list in memory, beside dawg2 (pip install dawg2), and its size."""

from pathlib import Path
from tempfile import TemporaryDirectory

import dawg
from measure import WORDGRID, arguments, best_times, header, row, run

import wordgrid as wg
from wordgrid.search.engines.slots import SlotTable


def main():
    parser = arguments(__doc__)
    parser.add_argument("--large", type=Path, help="a list to compile, such as Debian's wpolish")
    chosen = parser.parse_args()
    words = chosen.words.read_text().split()
    ours, theirs = best_times(lambda: wg.Lexicon(words), lambda: dawg.DAWG(words))
    lexicon = wg.Lexicon(words)
    with TemporaryDirectory() as folder:
        file = Path(folder, "list.wgl")
        lexicon.save(file)
        sizes = lexicon.graph.byte_size, file.stat().st_size, SlotTable(lexicon).slot_array.nbytes
        header("build", "dawg2", "ratio", "in memory", "file", "frontier's table")
        times = f"{ours * 1e3:.0f} ms", f"{theirs * 1e3:.0f} ms", f"{ours / theirs:.1f}×"
        row(*times, *(f"{size / 1e6:.2f} MB" for size in sizes))
        if chosen.large:
            seconds, megabytes = run(*WORDGRID, "compile", chosen.large, "-o", file)
            header("words", "`compile`", "peak memory")
            row(f"{len(wg.Lexicon.read(file)):,}", f"{seconds:.1f} s", f"{megabytes:.0f} MB")


if __name__ == "__main__":
    main()
