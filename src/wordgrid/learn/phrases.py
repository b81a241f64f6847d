"""Reading a problem's facts from an English statement, by a small table of phrases.

Each phrase that is recognised is taken out of the statement. If a negation or a key word is then
left, the statement says something that was not understood, and is refused.
"""

import re

from wordgrid.system.errors import InputError, quote

_REUSE = r"(?:re-?us\w+|revisit\w*|(?:us|visit)\w* (?:\w+ ){0,3}(?:twice|again|more than once))"
_REUSE_IS = rf"{_REUSE} (?:of |a |the )*(?:cells? )?(?:is )?"
_NOT = r"(?:not|cannot|never|\w+n't)"
_LINES = r"straight[- ]lines?"

# In order: a phrase that denies something comes before the one that it holds.
PHRASES = {
    rf"(?:no|non|without|avoid)[- ](?:cell )?{_REUSE}": ("reuse", False),
    rf"(?:{_NOT}|no cell (?:may|can|is)) (?:be |ever )?{_REUSE}": ("reuse", False),
    rf"{_REUSE_IS}(?:not allowed|not permitted|forbidden|prohibited|disallowed)": ("reuse", False),
    r"distinct[- ]cells?|(?:only|at most|exactly) once|simple paths?": ("reuse", False),
    rf"{_REUSE_IS}(?:allowed|permitted)": ("reuse", True),
    rf"(?:may|can|allows?|with) (?:be |cell )?{_REUSE}": ("reuse", True),
    rf"(?:need not|needn't|{_NOT} (?:have|need) to) be (?:in )?(?:a )?straight(?: lines?)?": (
        "straight",
        False,
    ),
    rf"no {_LINES} (?:is |are )?(?:required|needed)|(?:may|can) (?:turn|bend)": ("straight", False),
    rf"{_LINES}|along (?:\w+ ){{0,2}}rows?\b[^.]{{0,30}}\bdiagonals?": ("straight", True),
    r"dictionary|word list|(?:list|set) of words|(?:all|many) words": ("dictionary", True),
    r"(?:one|single|a|given|the) word|(?:a )?few words": ("dictionary", False),
    r"words": ("dictionary", True),
}
_LEFT_OVER = re.compile(
    rf"\b(?:{_NOT}|no|non|nor|neither|without|except|unless|avoid\w*|forbid\w*|prohibit\w*|optional"
    rf"|disallow\w*|{_REUSE}|repeat\w*|distinct|once|twice|straight|bend\w*|turn\w*)\b"
)
_ASKING = (
    "Say whether it is 'straight lines', 'reuse allowed' or 'distinct cells', and with the last "
    "whether 'one word' or 'a dictionary'"
)


def facts_in(statement: str) -> dict[str, bool]:
    """Read enough of `reuse`, `straight` and `dictionary` to decide the method."""
    text = " ".join(statement.lower().replace("’", "'").split())
    said: dict[str, set[bool]] = {"reuse": set(), "straight": set(), "dictionary": set()}
    for phrase, (fact, value) in PHRASES.items():
        text, count = re.subn(rf"\b(?:{phrase})\b", ";", text)
        if count:
            said[fact].add(value)
    if left := _LEFT_OVER.search(text):
        raise InputError(f"in {quote(statement)}, {quote(left[0])} was not understood. {_ASKING}")
    if len(said["reuse"]) > 1 or len(said["straight"]) > 1:
        raise InputError(f"{quote(statement)} says both one thing and its opposite. {_ASKING}")
    # A statement about a dictionary often speaks of a word in it too.
    facts = {fact: True in values for fact, values in said.items() if values}
    is_decided = (
        facts.get("straight") or facts.get("reuse") or ("reuse" in facts and "dictionary" in facts)
    )
    if not is_decided:
        raise InputError(f"{quote(statement)} leaves the method open. {_ASKING}")
    return facts
