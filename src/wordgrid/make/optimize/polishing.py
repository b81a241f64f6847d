"""A last look all round the top boards, for near neighbours that no run happened to visit."""

from contextlib import suppress
from itertools import combinations, product
from math import comb

from wordgrid.make.optimize.leaders import Leaders
from wordgrid.make.optimize.runs import Job
from wordgrid.system.clock import Deadline
from wordgrid.system.errors import SearchTimeout

_STEPPING_STONES = 100  # boards below the top, by way of which a better one may be reached


def polish(leaders: Leaders, job: Job, most_boards: int, deadline: Deadline) -> None:
    """Try each change of a letter and each swap, from the best board down, until none is new."""
    constraints = job.constraints
    letters = sorted(set(job.letters))
    free = [cell for cell in range(len(job.shape.cells)) if cell not in constraints.kept]
    near = Leaders(constraints, 2 * leaders.size + _STEPPING_STONES)
    near.add(leaders.ranked)
    tried = set[tuple[str, ...]]()
    neighbours_of_each = len(free) * len(letters) + comb(len(free), 2)
    with suppress(SearchTimeout):
        for _ in range(most_boards // neighbours_of_each):
            tiles = next((own for _, own in near.ranked if tuple(own) not in tried), None)
            if tiles is None or deadline.passed:
                break
            tried.add(tuple(tiles))
            boards = _neighbours(tiles, free, letters)
            scores = job.shape.scores(boards, job.scorer, deadline)
            near.add(
                (score, board)
                for score, board in zip(scores, boards, strict=True)
                if score >= near.floor and constraints.allow(board)
            )
    leaders.add(near.ranked)


def _neighbours(tiles: list[str], free: list[int], letters: list[str]) -> list[list[str]]:
    """The boards that are one change of a letter, or one swap, away."""
    boards = []
    for cell, letter in product(free, letters):
        changed = tiles.copy()
        changed[cell] = letter
        boards.append(changed)
    for a, b in combinations(free, 2):
        swapped = tiles.copy()
        swapped[a], swapped[b] = tiles[b], tiles[a]
        boards.append(swapped)
    return boards
