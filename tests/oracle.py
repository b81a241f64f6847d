"""Brute force, sharing no code with wordgrid. A board is rows of tiles, with None for a hole."""

import unicodedata
from itertools import pairwise

STEPS = {
    "N": (-1, 0), "S": (1, 0), "E": (0, 1), "W": (0, -1),
    "NE": (-1, 1), "NW": (-1, -1), "SE": (1, 1), "SW": (1, -1),
}  # fmt: skip


def tiles_of(rows, rules):
    return {
        (r, c): "qu" if tile == "q" and rules.q_is_qu else tile
        for r, row in enumerate(rows)
        for c, tile in enumerate(row)
        if tile
    }


def paths(rows, word, rules, reuse=False):
    """Every path that spells `word`."""
    tiles, steps = tiles_of(rows, rules), [STEPS[name] for name in rules.directions]

    def extend(path, rest, cells):
        if not rest:
            yield tuple(path)
            return
        for r, c in cells:
            if (r, c) in tiles and (reuse or (r, c) not in path) and rest.startswith(tiles[r, c]):
                onward = [(r + dr, c + dc) for dr, dc in steps]
                if rules.straight and path:
                    onward = [(2 * r - path[-1][0], 2 * c - path[-1][1])]
                yield from extend([*path, (r, c)], rest[len(tiles[r, c]) :], onward)

    return extend([], word, tiles) if word else iter(())


def length(word):
    return sum(not unicodedata.category(character).startswith("M") for character in word)


def solve(rows, words, rules):
    return sorted(
        word
        for word in set(words)
        if length(word) >= rules.min_length and next(paths(rows, word, rules), None)
    )


def points(word, rules):
    table = [0, *rules.points]
    while len(table) <= length(word):
        table.append(table[-1] + rules.points_per_extra_letter)
    return table[length(word)]


def score(rows, words, rules):
    return sum(points(word, rules) for word in solve(rows, words, rules))


def assert_legal(rows, match, rules):
    tiles = tiles_of(rows, rules)
    moves = {(r2 - r1, c2 - c1) for (r1, c1), (r2, c2) in pairwise(match.path)}
    assert "".join(tiles[cell] for cell in match.path) == match.word
    assert len(set(match.path)) == len(match.path)
    assert moves <= {STEPS[name] for name in rules.directions}
    assert len(moves) <= 1 or not rules.straight
    assert match.points == points(match.word, rules)
