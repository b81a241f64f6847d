"""What only the program itself can see. A starter's `main` reports it on standard error."""

import re
from typing import NamedTuple


class Claim(NamedTuple):
    name: str
    rule: str
    advice: str
    """What to tell the author of a program that breaks the rule."""


RESTORED = Claim(
    "board restored",
    "The board is as it was after the call.",
    "The board was not restored. Put each letter back on every way out, success included.",
)
READ_ONLY = Claim(
    "board never written to",
    "The board is never written to.",
    "The board was written to. Keep the marks in a visited array of the search's own.",
)
TRIE_UNCHANGED = Claim(
    "trie unchanged",
    "The shared trie is as it was after all the searches.",
    "The shared trie was changed. Do not clear its words or prune it: collect the words in a set.",
)
SAME_WORDS = Claim(
    "same words",
    "The naive loop and the trie sweep find the same words at every W.",
    "The naive loop and the trie sweep found different words.",
)


def reports_in(errors: str) -> dict[str, bool]:
    """Whether each claim holds, by its name, from lines such as `check: board restored: yes`."""
    found = re.findall(r"check: ([a-z ]{1,40}): (yes|no)\s*$", errors, re.MULTILINE)
    return {name: verdict == "yes" for name, verdict in found}
