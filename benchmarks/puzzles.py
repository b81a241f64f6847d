"""The smallest grid for a list, beside word-search-generator's, which must be installed."""

import random
from contextlib import suppress

from measure import header, row

import wordgrid as wg

ORDINARY = [word for word in wg.Lexicon.builtin("common") if 4 <= len(word) <= 10]
PEER_LEVELS = {"medium": 2, "hard": 3}  # the same directions


def sample(size, seed):
    return random.Random(seed).sample(ORDINARY, size)


def peer_smallest(words, difficulty):
    """The peer gets five tries at each size, and we get one."""
    from word_search_generator import WordSearch

    for side in range(max(5, *map(len, words)), 51):
        for seed in range(5):
            random.seed(seed)
            made = WordSearch(",".join(words), PEER_LEVELS[difficulty], side, validators=None)
            if len(made.placed_words) == len(words):
                return side
    return None


def our_smallest(words, difficulty, side):
    with suppress(wg.InputError):
        while True:
            wg.puzzle(words, side - 1, seed=1, difficulty=difficulty)
            side -= 1
    return side


def sizes():
    header("words", "difficulty", "word-search-generator", "with no size given", "smallest")
    for size in 10, 20, 40, 80:
        for difficulty in PEER_LEVELS:
            sides = []
            for words in (sample(size, seed) for seed in range(3)):
                chosen = wg.puzzle(words, seed=1, difficulty=difficulty).board.width
                ours = our_smallest(words, difficulty, chosen)
                sides.append((peer_smallest(words, difficulty), chosen, ours))
            row(size, difficulty, *(", ".join(map(str, each)) for each in zip(*sides, strict=True)))


if __name__ == "__main__":
    sizes()
