"""Pictures that mislead, by the hundred. Each is read rightly, marked or refused."""

import numpy as np
import pytest
from vision import traps

import wordgrid as wg

# Ink that is drawn over may be past reading. The other kinds must nearly always be exact.
LEAST_EXACT = {
    traps.struck_through: 0.2,
    traps.ringed_or_highlighted: 0.7,
    traps.faint_or_crossed_edge: 0.5,
    traps.accented: 0.7,
}
LEGIBLE = [kind for kind in traps.WITH_A_BOARD if kind is not traps.damaged]


def read(trap, tmp_path):
    (tmp_path / "picture").write_bytes(trap.file)
    try:
        return wg.read(tmp_path / "picture")
    except wg.InputError:
        return None


def silent_errors(reading, rows):
    if np.shape(reading.board.rows) != np.shape(rows):
        return ["its shape"]
    cells = np.argwhere(np.array(reading.board.rows) != np.array(rows)).tolist()
    return [cell for cell in map(tuple, cells) if cell not in reading.picture.unsure]


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("kind", LEGIBLE, ids=lambda kind: kind.__name__)
def test_no_board_is_wrong_without_saying_so(kind, seeds, tmp_path):
    silent, exact = {}, 0
    for seed in seeds:
        trap = traps.drawn(kind, seed)
        if reading := read(trap, tmp_path):
            silent[seed] = silent_errors(reading, trap.rows)
            words = sorted(map(str.lower, reading.words or ()))
            exact += reading.board == wg.Board(trap.rows) and words == sorted(trap.words or ())
    assert {seed: wrong for seed, wrong in silent.items() if wrong} == {}
    assert exact >= LEAST_EXACT.get(kind, 0.85) * len(seeds)


@pytest.mark.slow
def test_of_a_damaged_picture_only_the_damage_is_in_doubt(seeds, tmp_path):
    """Three blots are past reading, so no such picture can be read exactly."""
    drawn = [traps.drawn(traps.damaged, seed) for seed in seeds]
    answered = [(trap, reading) for trap in drawn if (reading := read(trap, tmp_path))]
    assert [silent_errors(reading, trap.rows) for trap, reading in answered] == [[]] * len(answered)
    assert sum(len(reading.picture.unsure) <= 6 for _, reading in answered) >= 0.7 * len(seeds)


@pytest.mark.slow(after=1)
@pytest.mark.timeout(600)
@pytest.mark.parametrize("kind", traps.WITH_NO_BOARD, ids=lambda kind: kind.__name__)
def test_no_board_is_invented(kind, seeds, tmp_path):
    assert [seed for seed in seeds if read(traps.drawn(kind, seed), tmp_path)] == []
