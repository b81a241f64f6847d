"""The reader's only vocabulary. A name counts only where a label can stand."""

import re
from enum import Enum, auto

from wordgrid.model.languages import LANGUAGES


class Role(Enum):
    OTHER = auto()
    LANGUAGE = auto()
    CLUE = auto()
    MESSAGE = auto()
    WORD = auto()
    THEME = auto()


_ALL = LANGUAGES.values()
WORDS_FOR_WORD = {name for language in _ALL for name in language.word_columns}
_OTHERS = """example sentence note pos count frequency freq rank score points length level
    difficulty id no number fun fact trivia grid size"""
_MORE_FOR_WORD = "answer entry entries headword item lemma term vocab vocabulary wordlist"
_NAMES = {
    Role.OTHER: _OTHERS.split(),
    Role.LANGUAGE: [
        "translation",
        *(name.lower() for language in _ALL for name in (language.name, language.english_name)),
    ],
    Role.CLUE: [name for language in _ALL for name in language.clue_columns],
    Role.MESSAGE: ["message"],
    Role.WORD: [*_MORE_FOR_WORD.split(), *WORDS_FOR_WORD],
    Role.THEME: [name for language in _ALL for name in language.theme_columns],
}
_DETAILS = {
    "difficulty": ("difficulty", "difficulty level"),
    "note": ("note", "fun fact", "fact", "trivia"),
    "size": ("size", "grid size"),
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names}


def role_of(label: str) -> Role | None:
    """What a label such as `Spelling words` or `Puzzle title` names. `Puzzle 1` names nothing."""
    words = re.findall(r"[^\W_]+", label[:60].lower())
    roles = [_ROLES.get(word) or _ROLES.get(word.removesuffix("s")) for word in words]
    known = sorted(filter(None, roles), key=lambda role: role.value)
    if not known or len(words) > 3:
        return Role.OTHER if label.strip() == "#" else None
    is_whole = len(known) + words.count("name") == len(words)
    known = [role for role in known if role is not Role.LANGUAGE] or known  # as in Spanish word
    return known[0] if is_whole or known[0] in (Role.WORD, Role.MESSAGE) else None


def detail_of(header: str) -> str | None:
    """Which of a theme's own details a column holds, if any."""
    name = " ".join(header[:60].lower().split()).removesuffix("s")
    return next((detail for detail, names in _DETAILS.items() if name in names), None)
