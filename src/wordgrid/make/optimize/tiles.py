"""The tiles that a game can show, all of which a search must try."""

from collections.abc import Iterable

from wordgrid.lexicon import Lexicon, letters_of
from wordgrid.make.dice import BLOCKED, as_typed
from wordgrid.model.letters import graphemes, is_letters, stands_alone
from wordgrid.model.rules import Rules


def single_letters(lexicon: Lexicon) -> list[str]:
    """Each letter, and each cluster of letters that a reader takes for one, as in Hindi."""
    has_clusters = not all(map(stands_alone, lexicon.graph.alphabet))
    words = lexicon if has_clusters else ()
    clusters = {tile for word in words for tile in graphemes(word)}
    return sorted({*letters_of(lexicon), *filter(is_letters, clusters)})


def further_tiles(written: Iterable[str], rules: Rules, with_dice: bool) -> list[str]:
    """What the game has besides single letters. `written` are the characters of its words.

    A tile can be a digit, a letter that is played as two (as ß is), or a face of the game's dice.
    """
    characters = {*written, *rules.writing.other_letters}
    letters = {rules.spell(each) for each in characters if each.isalpha()}
    tiles = {each for each in letters if len(graphemes(each)) > 1}
    if rules.digits:
        tiles.update(filter(str.isdecimal, characters))
    if with_dice:
        faces = {face for die in rules.dice for face in die} - {BLOCKED}
        played = {as_typed(rules.played(face), rules) for face in faces}
        tiles.update(tile for tile in played if not is_one_letter(tile))
    # A tile of letters that no word has could only be a dead one.
    used = set("".join(letters))
    return sorted(tile for tile in tiles if not is_letters(tile) or used.issuperset(tile))


def is_one_letter(tile: str) -> bool:
    return is_letters(tile) and len(graphemes(tile)) == 1
