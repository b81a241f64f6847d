"""Where a made board's tiles come from: a game's dice, or a list's own letters."""

import re
from collections.abc import Sequence

from wordgrid.errors import InputError, quote
from wordgrid.letters import graphemes, is_letters
from wordgrid.lexicon import Lexicon
from wordgrid.make.shapes import Shape, Size
from wordgrid.rules import Rules

Die = Sequence[str]
"""Its faces. A dot is a blocked one."""

# A capital starts a face.
DICE = {
    "classic": "AACIOT ABILTY ABJMOQu ACDEMP ACELRS ADENVZ AHMORS BIFORX DENOSW DKNOTU EEFHIY "
    "EGINTV EGKLUY EHINPS ELPSTU GILRUW",
    "new": "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY DISTTY EEGHNW EEINSU EHRTVW "
    "EIOSST ELRTTY HIMNQuU HLNNRZ",
    "big": "AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCENST CEIILT CEILPT "
    "CEIPST DDHNOT DHHLOR DHLNOR DHLNOR EIIITT EMOTTT ENSSSU FIPRSY GORRVW IPRRRY NOOTUW OOOTTU",
    "super-big": "AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU "
    "AFIRSY AnErHeInQuTh BBJKXZ CCENST CDDLNN CEIITT CEIPST CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR "
    "EHILRS EIILST EILPST EIO... EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU",
}
NO_DICE = "none"
_PRESET_DICE = {"boggle": "new", "big-boggle": "big", "super-big-boggle": "super-big"}
_SAMPLED_WORDS = 4000


def usual_size(rules: Rules, shape: Shape | str | None, dice: str | None = None) -> Size:
    if isinstance(shape, str) and shape != "rectangle":
        return 5
    return {"big": 5, "super-big": 6}.get(dice or _PRESET_DICE.get(rules.name, ""), 4)


def dice_for(shape: Shape, lexicon: Lexicon, rules: Rules, name: str | None) -> list[Die]:
    """One die for each cell. By default the preset's, if they fit the shape and the language."""
    cells = len(shape.cells)
    if name is None:
        name = _PRESET_DICE.get(rules.name, NO_DICE)
        pool = letter_pool(lexicon)
        english = 100 * sum(map(str.isascii, pool)) >= 99 * len(pool)
        if name != NO_DICE and not (english and len(DICE[name].split()) == cells):
            name = NO_DICE
    if name == NO_DICE:
        return [letter_pool(lexicon)] * cells
    if name not in DICE:
        raise InputError(f"no dice are called {quote(name)}: choose from {', '.join(DICE)} or none")
    dice = [re.findall(r"[A-Z.][a-z]?", die) for die in DICE[name].split()]
    if len(dice) != cells:
        raise InputError(f"there are {len(dice)} {name} dice, but the board has {cells} cells")
    qu = "q" if rules.q_is_qu else "qu"
    return [[qu if face == "Qu" else face.lower() for face in die] for die in dice]


def letter_pool(lexicon: Lexicon) -> list[str]:
    """Letters in the proportions in which the list uses them."""
    pool = lexicon.derived(_sampled_letters)
    if not pool:
        raise InputError("the word list has no letters to make a board from")
    return pool


def _sampled_letters(lexicon: Lexicon) -> list[str]:
    ranks = range(0, len(lexicon), len(lexicon) // _SAMPLED_WORDS + 1)
    letters = graphemes(" ".join(map(lexicon.graph.word_at, ranks)))
    usable = set(filter(is_letters, set(letters)))
    return [letter for letter in letters if letter in usable]
