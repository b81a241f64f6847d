"""What to remember from a trace, with its own figures."""

from collections import Counter
from typing import TYPE_CHECKING

from wordgrid.system.errors import plural

if TYPE_CHECKING:
    from wordgrid.jobs import replies
    from wordgrid.learn.trace import Trace

MOST_COUNTED = 100_000


def cells(cost: int | None) -> str:
    return f"over {MOST_COUNTED:,} cells" if cost is None else plural(cost, "cell")


def takeaways(trace: "Trace") -> "list[replies.Takeaway]":
    kinds = Counter(step["kind"] for step in trace.steps)
    run = "Up to the cut, this run" if trace.truncated else "This run"
    marking = (
        "The mark keeps a path off its own cells, and taking it off frees them for the next path. "
        f"{run} made {plural(kinds['enter'], 'mark')} and took {kinds['backtrack']:,} off."
    )
    lessons = {"Mark on the way in, and unmark on every way out.": marking}
    if trace.one_word:
        tried = f"{run} tried {cells(kinds['enter'] + kinds['reject'])}"
        stop = "It stopped at its first whole path." if trace.found else "No path has spelled it."
        lessons = {
            "One wrong letter ends a path.": f"{tried}, and turned {kinds['reject']:,} away.",
            **lessons,
            "One path is enough for true, but false needs them all.": stop,
        }
    else:
        lessons = {
            "The trie looks for every word at once.": _of_the_trie(trace),
            **lessons,
            "Clearing a word stops repeats. Pruning only saves time.": _of_pruning(trace),
        }
    return [{"title": title, "text": text} for title, text in lessons.items()]


def _of_the_trie(trace: "Trace") -> str:
    naive = trace.costs.word_by_word
    trie = trace.costs.trie
    text = (
        "Words that share a prefix share its search, and one missing branch rules them all out. "
        f"A search for each word tries {cells(naive)} here, and one sweep {cells(trie)}."
    )
    if naive is not None and (trie is None or trie > naive):
        text += " The sweep loses because it looks on after a find. It wins as the list grows."
    return text


def _of_pruning(trace: "Trace") -> str:
    plain, pruned = trace.costs.trie, trace.costs.pruned_trie
    text = "It cuts off the branches that have nothing left to find."
    if plain == pruned:
        both = "the sweep tries " + cells(plain)
        return f"{text} With or without it, {both} here. It pays on boards of few letters."
    return f"{text} With it the sweep tries {cells(pruned)} here, and without it {cells(plain)}."
