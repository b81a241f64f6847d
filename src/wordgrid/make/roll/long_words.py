"""The words of a list from which each board gets one, so that it has a long word."""

from wordgrid.lexicon import Lexicon
from wordgrid.make.planting import Planter
from wordgrid.model.letters import count_letters, graphemes, is_letters
from wordgrid.system.errors import InputError, plural

_LONGER_BY = 2  # letters


def long_words(lexicon: Lexicon, letters: int, planter: Planter) -> list[str]:
    """The words of about so many `letters`. Much longer ones seldom fit, and crowd out the rest."""
    # `len` is never less than the count of letters, and is far quicker.
    long = [word for word in lexicon if len(word) >= letters and count_letters(word) >= letters]
    most = min(map(count_letters, long), default=0) + _LONGER_BY
    words = [word for word in long if count_letters(word) <= most and is_letters(word)]
    if planter.rules.weighs_tiles:
        words = [word for word in words if all(map(planter.rules.has_value_for, graphemes(word)))]
    if not any(_can_be_shown(word, planter) for word in words):
        wanted = plural(letters, "letter")
        raise InputError(f"the list has no word of {wanted} or more that this board can show")
    return words


def _can_be_shown(word: str, planter: Planter) -> bool:
    try:
        planter.require_spellable(word)
    except InputError:
        return False
    return True
