"""The vector kernel: as it is installed, under sanitizers, and on the other kind of processor."""

import platform
import subprocess
from pathlib import Path

import engine_checks as checks
import numpy as np
import pytest
from effort import tried
from hypothesis import given
from strategies import HAN, trie_games

import wordgrid as wg
from wordgrid.search.engines.engine import UNSCORED
from wordgrid.search.engines.vector.engine import IS_AVAILABLE, VectorEngine

HERE = Path(__file__).parent
OTHER = "aarch64" if platform.machine() == "x86_64" else "x86_64"

pytestmark = pytest.mark.skipif(not IS_AVAILABLE, reason="this processor has no vector kernel")


def built(folder, compiler, *flags):
    strict = "-O2", "-Wall", "-Wextra", "-Werror", f"-I{HERE.parents[1] / 'src'}"
    command = compiler, *strict, *flags, HERE / "vector_driver.c", "-o", folder / "driver"
    subprocess.run(command, check=True)
    return folder / "driver"


def engine_that_runs(*command):
    class Driven(VectorEngine):
        def score_codes(self, game, codes, deadline):
            trie, points, neighbours = game
            head = np.array([len(trie.slots), *trie.root, len(neighbours), len(codes)], np.uint32)
            given = b"".join(x.tobytes() for x in (head, trie.slots, points, neighbours, codes))
            done = subprocess.run(
                command,
                input=given,
                stdout=subprocess.PIPE,
                check=True,
                env={"ASAN_OPTIONS": "detect_leaks=0"},
            )
            return np.frombuffer(done.stdout, np.int64)

    return Driven


@pytest.fixture(scope="module")
def for_the_other(program, tmp_path_factory):
    return built(tmp_path_factory.mktemp("other"), program(f"{OTHER}-linux-gnu-gcc"), "-static")


@pytest.fixture(scope="module", params=["installed", "sanitized", "other processor"])
def engine(request, program, tmp_path_factory):
    if request.param == "sanitized":
        flags = "-fsanitize=address,undefined,bounds-strict", "-fno-sanitize-recover=all"
        return engine_that_runs(built(tmp_path_factory.mktemp("safe"), program("gcc"), *flags))
    if request.param == "other processor":
        return engine_that_runs(program(f"qemu-{OTHER}"), request.getfixturevalue("for_the_other"))
    return VectorEngine


@pytest.mark.slow(after=1)
@tried(0.4)
@given(game=trie_games())
def test_it_agrees_with_the_oracle(engine, game):
    checks.assert_agrees_with_the_oracle(engine, game)


def test_more_boards_than_there_are_stamps(engine):
    checks.assert_scores_english(engine, 300)


def test_a_board_that_overflows_is_left_to_the_next_engine(engine):
    checks.assert_gives_up_only_the_board_that_overflows(engine)


@pytest.mark.skipif(OTHER != "x86_64", reason="the driver is built for Arm")
def test_an_old_processor_is_found_out(program, for_the_other):
    command = program("qemu-x86_64"), "-cpu", "qemu64", for_the_other
    assert subprocess.run(command, stdin=subprocess.DEVNULL).returncode == 3


def test_only_boards_with_tiles_that_have_no_code_are_left():
    rules, words = wg.Rules.preset("orthogonal"), [HAN[0] + each for each in HAN[:40]]
    boards = [[[HAN[0], tile]] for tile in (HAN[1], HAN[39], "?", "z", HAN[1] * 6)]
    scores = checks.scores_alone(VectorEngine, boards, words, rules)
    assert scores == [1, UNSCORED, UNSCORED, 0, UNSCORED]


def test_a_trie_that_is_too_large_for_its_links_is_not_used(monkeypatch):
    monkeypatch.setattr("wordgrid.search.engines.trie_engine.MOST_SLOTS", 64)
    assert checks.scores_alone(VectorEngine, [["cat"]], ["cat"]) == [UNSCORED]


def test_a_word_counts_once_however_tiles_spell_it():
    board = [["h", "er"], ["e", "r"], ["he", "her"]]
    assert checks.scores_alone(VectorEngine, [board], ["her", "here"]) == [2]


def test_long_tiles_may_come_late_in_a_batch():
    plain = [[list("dogs"), list("cate")]] * 3000
    late = [[[tile, "i", "n"], ["e", "a", "t"]] for tile in ("th", "qu", "st", "ch", "sh") * 700]
    boards = [*plain, *checks.english_boards(3000, 3, 3), *late, *checks.english_boards(3000, 3, 3)]
    scores = wg.score_boards(boards, checks.COMMON, workers=1).tolist()
    assert scores[::97] == [wg.solve(rows, checks.COMMON).score for rows in boards[::97]]


def test_a_large_batch_gets_it_by_default(monkeypatch):
    counts, score_codes = [], VectorEngine.score_codes

    def counted(engine, game, codes, deadline):
        counts.append(len(codes))
        return score_codes(engine, game, codes, deadline)

    monkeypatch.setattr(VectorEngine, "score_codes", counted)
    wg.score_boards(np.random.default_rng(0).integers(97, 123, (9000, 4, 4)), "common", workers=1)
    assert sum(counts) >= 8192
