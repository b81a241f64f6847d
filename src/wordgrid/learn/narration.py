"""What each step of a trace says: one sentence on what happened, and one on why."""

from wordgrid.system.errors import plural

# By event: its kind, what happened, and why. {at} is a cell, and {prefix} the letters so far.
SENTENCES = {
    "grow": (
        "grow",
        "Add a node for “{prefix}”.",
        "No earlier word starts this way, so “{word}” needs a branch of its own here.",
    ),
    "insert": (
        "insert",
        "“{word}” is now in the trie.",
        "Its last node keeps the word, so the search can tell a whole word from a mere prefix.",
    ),
    "hole": ("reject", "{at} is a hole.", "A path cannot cross a hole."),
    "in use": (
        "reject",
        "{tile} at {at} is already on the path.",
        "A word may use each cell only once, and the mark is how the search knows.",
    ),
    "no branch": (
        "reject",
        "{tile} at {at} leads nowhere: the trie has no “{prefix}”.",
        "No word starts that way, so one look-up rules out every path from here for all words.",
    ),
    "pruned branch": (
        "reject",
        "{tile} at {at} leads nowhere: “{prefix}” has been pruned.",
        "Every word that starts that way is already found, so pruning has just saved a search.",
    ),
    "mismatch": (
        "reject",
        "{tile} at {at} does not fit: the word needs “{needed}” next.",
        "One wrong letter rules out every path that would go on from here.",
    ),
    "enter": (
        "enter",
        "Step on to {tile} at {at} and mark it. The path spells “{prefix}”.",
        "Some word starts that way, and the mark stops this path from using the cell twice.",
    ),
    "match": (
        "enter",
        "Step on to {tile} at {at} and mark it. The path spells “{prefix}”.",
        "It is the next letter of the word, and the mark stops this path from using it twice.",
    ),
    "found": (
        "found",
        "Found “{prefix}”.",
        "This node holds a word, which is now cleared so that no other path reports it again.",
    ),
    "spelled": (
        "found",
        "Found “{prefix}”.",
        "Every letter is matched, and one path is enough, so the search can stop.",
    ),
    "backtrack": (
        "backtrack",
        "Back out of {tile} at {at} and unmark it.",
        "Every neighbour has been tried, and other paths must be free to use this cell.",
    ),
    "unwind": (
        "backtrack",
        "Unmark {tile} at {at} on the way out.",
        "Even after a success the board must be left as it was found.",
    ),
    "prune": (
        "prune",
        "Prune “{prefix}” from the trie.",
        "No word is left at or below this node, so later paths need not come this way.",
    ),
}


def narrate(event: str, **facts: str) -> tuple[str, str, str]:
    kind, text, why = SENTENCES[event]
    return kind, text.format_map(facts), why.format_map(facts)


def ending(found: list[str]) -> tuple[str, str]:
    text = f"Done: found {plural(len(found), 'word')}." if found else "Done: nothing was found."
    return text, "No path is left to try, and every mark has been taken off the board."


def verdict(word: str, found: bool, capitals_differ: bool) -> tuple[str, str]:
    if found:
        why = "One path is enough, so the rest were never tried. Every mark has been taken off."
        return f"Done: true. “{word}” is on the board.", why
    why = "Every start was tried, and no path spells it."
    if capitals_differ:
        why += " As on LeetCode, a capital and a small letter do not match."
    return f"Done: false. “{word}” is not on the board.", why


def cut_short(steps: int) -> str:
    return f"The trace was cut at its limit after {steps:,} steps, so the search is not finished."
