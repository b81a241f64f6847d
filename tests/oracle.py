"""Brute force, sharing no code with wordgrid. A board is rows of tiles, with None for a hole."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from itertools import islice, pairwise
from math import prod

STEPS = {
    "N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1),
    "NE": (-1, 1), "NW": (-1, -1), "SE": (1, 1), "SW": (1, -1),
}  # fmt: skip


def tiles_of(rows, rules):
    def played(tile):
        return re.sub(r"(?<![^|-])q(?![^|=:-])", "qu", tile) if rules.q_is_qu else tile

    return {
        (r, c): played(tile) for r, row in enumerate(rows) for c, tile in enumerate(row) if tile
    }


@cache
def letters(text):
    """Each with its marks."""
    found = []
    for character in text:
        if unicodedata.category(character).startswith("M") and found:
            found[-1] += character
        else:
            found.append(character)
    return tuple(found)


@cache
def faces(tile):
    return re.split("[=:]", tile)[0].strip("-").split("|")


def remainders(tile, rest, opens):
    """What can be left of a word's letters once `tile` has spelled its part."""
    spelling = tile.partition("=")[0].partition(":")[0]
    for face in map(letters, faces(tile)):
        pairs = zip(face, rest, strict=False)
        fits = all(a == b or b == "?" or (a == "?" and b[0].isalpha()) for a, b in pairs)
        placed = (opens or not spelling.endswith("-")) and (
            len(face) == len(rest) or not spelling.startswith("-")
        )
        if fits and placed and len(face) <= len(rest):
            yield rest[len(face) :]


def paths(rows, word, rules, reuse=False):
    """Every path that spells `word`, each once."""
    tiles, steps = tiles_of(rows, rules), [STEPS[name] for name in rules.directions]

    def extend(path, rests, cells):
        if () in rests:
            yield tuple(path)
        for r, c in cells if any(rests) else ():
            if (r, c) in tiles and (reuse or (r, c) not in path):
                left = {end for rest in rests for end in remainders(tiles[r, c], rest, not path)}
                onward = [(r + dr, c + dc) for dr, dc in steps]
                if rules.straight and path:
                    onward = [(2 * r - path[-1][0], 2 * c - path[-1][1])]
                yield from extend([*path, (r, c)], left, onward) if left else ()

    return extend([], {tuple(letters(word))}, tiles) if word else iter(())


def solve(rows, words, rules):
    return sorted(
        word
        for word in set(words)
        if len(letters(word)) >= rules.min_length and next(paths(rows, word, rules), None)
    )


def value(tile, rules):
    if "=" in tile:
        return int(re.search(r"=(\d+)", tile)[1])
    if faces(tile) == ["?"]:
        return 0
    if len(faces(tile)) > 1 and rules.either_value is not None:
        return rules.either_value
    values = dict(rules.letter_values)
    return max(
        sum(map(values.get, letters(face))) + rules.long_tile_bonus * (len(letters(face)) > 1)
        for face in faces(tile)
    )


def points(word, rules, tiles=()):
    """`tiles` are those on its path."""
    length, table = len(letters(word)), [0, *rules.points]
    while len(table) <= length:
        table.append(table[-1] + rules.points_per_extra_letter)
    earned = 0
    if rules.letter_values is not None:
        earned = sum(
            value(t, rules) * {"dl": 2, "tl": 3}.get(t.partition(":")[2], 1) for t in tiles
        )
        earned *= prod({"dw": 2, "tw": 3}.get(tile.partition(":")[2], 1) for tile in tiles)
        earned *= Fraction(str(rules.length_multipliers[:length][-1]))
    return table[length] + int(earned) if length >= rules.min_length else 0


def best(rows, word, rules):
    """The most points of any path, or None if there is no path."""
    tiles, found = tiles_of(rows, rules), paths(rows, word, rules)
    found = islice(found, 1 if rules.letter_values is None else None)
    return max(
        (points(word, rules, [tiles[cell] for cell in path]) for path in found), default=None
    )


def score(rows, words, rules):
    return sum(best(rows, word, rules) for word in solve(rows, words, rules))


def assert_legal(rows, match, rules):
    tiles = list(map(tiles_of(rows, rules).get, match.path))
    moves = {(r2 - r1, c2 - c1) for (r1, c1), (r2, c2) in pairwise(match.path)}
    rests = {tuple(letters(match.word))}
    for at, tile in enumerate(tiles):
        rests = {left for rest in rests for left in remainders(tile, rest, at == 0)}
    assert () in rests
    assert len(set(match.path)) == len(match.path)
    assert moves <= {STEPS[name] for name in rules.directions}
    assert len(moves) <= 1 or not rules.straight
    assert match.points == points(match.word, rules, tiles)
