"""The reader's time against the size of its input, for texts that repeat one piece."""

from contextlib import suppress
from functools import partial

from measure import arguments, best_times, header, row

import wordgrid as wg

REPEATED = {
    "numbered list": "12. some words\n",
    "table": 'apple,"A red, round fruit",12\n',
    "headings": "Some Words\n\nrake\nseed\n\n",
    "Python list": "words = ['rake', 'seed']\n",
    "spaced rows": "a b c d e f g h\n",
    "packed rows apart": "abcd\nefg\n\n",
    "spaces": " ",
    "open quotes and brackets": "“a ( ‘b [",
    "digits": "1.",
    "flags and marks": "\U0001f1e6\u0301",
}


def main():
    arguments(__doc__, word_list=False).parse_args()

    def read(text):
        with suppress(wg.InputError):
            wg.parse(text)

    header("text", "100 kB", "1 MB", "ratio")
    for name, piece in REPEATED.items():
        texts = ("a" + piece * (size // len(piece)) + "a" for size in (10**5, 10**6))
        small, large = best_times(*(partial(read, text) for text in texts), rounds=2)
        row(name, f"{small * 1e3:,.0f} ms", f"{large * 1e3:,.0f} ms", f"{large / small:.1f}×")


if __name__ == "__main__":
    main()
