"""Random paths for a word that bends. Compiled."""

from wordgrid.make.puzzle.layout import Layout
from wordgrid.system.chance import SplitMix64

_SNAKES_TRIED = 40


def snakes(layout: Layout, letters: list[int], chance: SplitMix64) -> list[list[int]]:
    """Half are grown from a letter that is already down. If any turns, they all do."""
    size = layout.lines.size
    shared = [each for each in range(size) if layout.letters[each] in letters]
    paths = []
    for attempt in range(_SNAKES_TRIED):
        cell = chance.below(size)
        at = 0  # which of the word's letters goes on that cell
        if shared and attempt % 2:
            cell = chance.choice(shared)
            at = chance.choice([n for n, x in enumerate(letters) if x == layout.letters[cell]])
        before = _grown(layout, [cell], letters[:at][::-1], chance)[::-1]
        path = _grown(layout, before, letters[at + 1 :], chance)
        if len(path) == len(letters):
            paths.append(path)
    return [path for path in paths if _turns(layout, path)] or paths


def first_move(layout: Layout, path: list[int]) -> int:
    start = path[0]
    for move in range(len(layout.moves)):
        if layout.lines.onward[move, start] in path[1:2]:
            return move
    return 0


def _grown(layout: Layout, path: list[int], letters: list[int], chance: SplitMix64) -> list[int]:
    """Add a cell to `path` for each letter: if possible, an empty one or one that has it."""
    for letter in letters:
        last = path[len(path) - 1]
        near = [layout.lines.onward[move, last] for move in range(len(layout.moves))]
        inside = [cell for cell in near if cell != layout.lines.size and cell not in path]
        if not inside:
            break
        free = [cell for cell in inside if layout.letters[cell] in (0, letter)]
        path.append(chance.choice(free or inside))
    return path


def _turns(layout: Layout, path: list[int]) -> bool:
    rows, columns = zip(*[layout.shape.cells[cell] for cell in path], strict=True)
    return len(set(rows)) > 1 and len(set(columns)) > 1
