"""The criteria that a program shows on standard error. A starter's `main` reports on each."""

import re
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from wordgrid.learn.practice import reference
from wordgrid.learn.practice.fields import Case
from wordgrid.lexicon import Lexicon

_LARGEST_W = 10_000
_NUMBER = r"\d+(?:[.,]\d+)?"


class Claim(NamedTuple):
    name: str
    rule: str
    advice: str
    """What to tell the author of a program that breaks the rule."""
    needs_threads: bool = False
    is_required: bool = False
    """Whether a program that is silent on it fails, since its task is about little else."""
    is_timed: bool = False
    """Whether it is about time, so that a smaller input would show nothing."""
    evidence: Callable[[Case, str], bool | None] | None = None
    """How the judge reads a program's own figures, where a yes or a no would not do."""

    def holds(self, case: Case, errors: str) -> bool | None:
        """None if the program does not say, or says `check: NAME: untested`."""
        if self.evidence:
            return self.evidence(case, errors)
        said = re.findall(rf"(?m)check: {self.name}: (yes|no)\s*$", errors)
        return "no" not in said if said else None

    def is_mentioned_in(self, errors: str) -> bool:
        return f"check: {self.name}: " in errors


def _nodes_fall(case: Case, errors: str) -> bool | None:
    """The count may be with the root or without it. A word that is found may begin no other."""
    if not (counts := re.search(r"(\d+) before, (\d+) after", errors)):
        return None
    before, after = map(int, counts.groups())
    board, words = case
    lexicon, found = Lexicon(words), set(reference.found(board, words))
    starts = {word[:end] for word in words for end in range(len(word))}
    must_fall = not found <= starts
    is_counted_rightly = before in (lexicon.trie_nodes, lexicon.trie_nodes - 1)
    return is_counted_rightly and (after < before if must_fall else after <= before)


def _figures(text: str) -> list[float]:
    return [float(each.replace(",", ".")) for each in re.findall(_NUMBER, text)]


def _table(errors: str) -> dict[int, list[float]]:
    """The naive loop's milliseconds and the sweep's, by W."""
    rows = re.findall(rf"(?m)^ *(\d+)((?: +{_NUMBER}){{2}}) *\r?$", errors)
    return {int(size): _figures(times) for size, times in rows}


def _sweep_wins(case: Case, errors: str) -> bool | None:
    """The margins are wide, since a busy machine changes the times."""
    table = _table(errors)
    if not {100, _LARGEST_W} <= table.keys():
        return None
    naive, sweep = table[_LARGEST_W]
    is_named = re.search(r"crossover: *\d", errors) is not None
    return is_named and naive > sweep and naive > 3 * table[100][0]


def _are_means(case: Case, errors: str) -> bool | None:
    table = _table(errors)
    runs = re.findall(r"runs of (naive|trie) at W=(\d+):(.*)", errors)
    if not (table and runs):
        return None
    times = {(int(size), method): _figures(figures) for method, size, figures in runs}
    for size, means in table.items():
        for method, mean in zip(("naive", "trie"), means, strict=True):
            own = times.get((size, method), [])
            if len(own) < 3 or abs(fmean(own) - mean) > 0.02:
                return False
    return True


RESTORED = Claim(
    "board restored",
    "The board is as it was after the call.",
    "The board was not restored. Put each letter back on every way out, success included.",
)
IN_PLACE = Claim(
    "marks in place",
    "It marks cells on the board itself, and so needs no space but the stack.",
    "The marks were not on the board itself. Overwrite the cell: a visited array is for task 2.",
)
READ_ONLY = Claim(
    "board never written to",
    "The board is never written to.",
    "The board was written to. Keep the marks in a visited array of the search's own.",
)
TRIE_UNCHANGED = Claim(
    "trie unchanged",
    "The shared trie is never written to.",
    "The shared trie was changed, if only for a while. Do not clear its words or prune it: "
    "collect the words in a set.",
)
THREAD_SAFE = Claim(
    "safe for threads",
    "Several threads can search one board at once, with no data race.",
    "Threads that searched one board at once got other answers than a search by itself. They "
    "share something that they write to, such as a global visited array or the trie.",
    needs_threads=True,
)
AT_ONCE = Claim(
    "boards searched at once",
    "Several boards are searched at once.",
    "The boards were searched one after another. Hand them to a pool of workers.",
    needs_threads=True,
    is_required=True,
    is_timed=True,
)
NODES_FALL = Claim(
    "trie nodes",
    "It logs its count of nodes, which falls as words are found.",
    "The counts are wrong. Log the trie's nodes as `N before, M after`. A leaf whose word is found "
    "must be cut, so M is then less than N.",
    evidence=_nodes_fall,
)
FILTER_PAYS = Claim(
    "filter pays",
    "On a small board with a large list, it is faster with the filter than without.",
    "On a small board with a large list, filtering took longer than it saved. Count the board's "
    "letters once, and not once for each word.",
    is_timed=True,
)
ON_THE_GRAPH = Claim(
    "searched on the graph",
    "The search runs on the merged graph.",
    "The search found words that are not in the graph that it was given.",
)
SAME_WORDS = Claim(
    "same words",
    "The naive loop and the trie sweep find the same words at every W.",
    "The naive loop and the trie sweep found different words.",
)
SWEEP_WINS = Claim(
    "crossover",
    "The naive loop's time grows with W, the sweep ends ahead, and the table names the crossover.",
    "In your table the naive loop should slow down as W grows, and be behind the sweep at 10,000.",
    is_timed=True,
    evidence=_sweep_wins,
)
MEANS = Claim(
    "means",
    "Each time is a mean of three runs, without making or copying the input.",
    "Each time in the table must be the mean of three runs or more, as they are logged.",
    evidence=_are_means,
)
