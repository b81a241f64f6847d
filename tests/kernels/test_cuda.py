"""The GPU kernels: on a GPU if there is one, and otherwise on an emulated warp."""

import random
from threading import Event

import engine_checks as checks
import pytest
from effort import tried
from emulated_gpu import EMULATED_CUPYX, emulated_cupy
from hypothesis import given
from strategies import trie_games

import wordgrid as wg
from wordgrid.make.dice import shape_for
from wordgrid.make.optimize.checkpoint import Position
from wordgrid.make.optimize.constraints import Constraints
from wordgrid.make.optimize.runs import Job, Run

cupy = pytest.importorskip("cupy")

from wordgrid.make.optimize import cuda_runs  # noqa: E402
from wordgrid.search.engines.cuda import gpu  # noqa: E402
from wordgrid.search.engines.cuda.engine import CudaEngine  # noqa: E402

try:
    gpu.require_gpu()
    HAS_GPU = True
except wg.NoGpu:
    HAS_GPU = False


@pytest.fixture(scope="module")
def stand_in(program, tmp_path_factory):
    return None if HAS_GPU else emulated_cupy(program("c++"), tmp_path_factory.mktemp("kernels"))


@pytest.fixture
def card(stand_in, monkeypatch):
    if stand_in:
        monkeypatch.setattr(gpu, "cupy", stand_in)
        monkeypatch.setattr(gpu, "cupyx", EMULATED_CUPYX)


@pytest.fixture
def small_search(card, monkeypatch):
    """Short runs in small groups, which an emulated warp has time for."""
    monkeypatch.setattr("wordgrid.make.optimize.runs.run_length", lambda cells: 40)
    monkeypatch.setattr(cuda_runs.CudaJob, "group", 2)
    monkeypatch.setattr(cuda_runs.CudaJob, "ahead", 6)


@pytest.mark.parametrize("cells", [16, 48])
@pytest.mark.parametrize("architecture", ["75", "90"])
def test_the_kernels_compile_for_real_gpus(cells, architecture):
    source = gpu.program(cells, gpu.ROOMS[-1], cuda_runs.SOURCE)
    from cuda.bindings import nvrtc

    _, program = nvrtc.nvrtcCreateProgram(source.encode(), b"wordgrid.cu", 0, [], [])
    options = [each.encode() for each in (*gpu.OPTIONS, f"-arch=sm_{architecture}")]
    (result,) = nvrtc.nvrtcCompileProgram(program, len(options), options)
    log = bytearray(nvrtc.nvrtcGetProgramLogSize(program)[1])
    nvrtc.nvrtcGetProgramLog(program, log)
    assert (result, log.strip(b"\0")) == (nvrtc.nvrtcResult.NVRTC_SUCCESS, b"")


@tried(0.3)
@given(game=trie_games(boards=5, sizes=[(1, 3), (4, 4), (8, 4), (6, 8)]))
def test_it_agrees_with_the_oracle(card, game):
    checks.assert_agrees_with_the_oracle(CudaEngine, game)


def test_english_boards(card):
    checks.assert_scores_english(CudaEngine, 8)


def test_a_board_that_overflows_is_left_to_the_processor(card):
    checks.assert_gives_up_only_the_board_that_overflows(CudaEngine)


def test_a_dense_board_moves_up_to_a_larger_room(card):
    boards = [*checks.english_boards(9, 4, 4), ["pers", "latg", "sine", "ters"]]
    english = wg.Lexicon.builtin("english")
    expected = [wg.solve(rows, english).score for rows in boards]
    assert checks.scores_alone(CudaEngine, boards, english) == expected


def test_every_board_gets_the_processors_score(card, wordgrid, tmp_path):
    boards = ["perslatgsineters", "c?t/dog/xyz", "/".join(["aeirstln"] * 8), "catsdogqaeioutre"]
    for rules in "boggle", "ruzzle", "lines":
        expected = wg.score_boards(boards, "common", rules).tolist()
        assert wg.score_boards(boards, "common", rules, device="cuda").tolist() == expected
    (tmp_path / "boards.txt").write_text("\n".join(boards[::3] * 4))
    command = "score", tmp_path / "boards.txt", "--words", "common"
    assert wordgrid(*command, "--device", "cuda") == (0, wordgrid(*command).out, "")


@pytest.mark.parametrize("shape", [(None, "4x4"), ("diamond", "5x5"), (None, "6x6")])
@pytest.mark.parametrize("rooms", [gpu.ROOMS, (gpu.Room(128, 7),)], ids=["roomy", "overflowing"])
def test_a_run_takes_the_same_steps_as_on_the_processor(small_search, monkeypatch, shape, rooms):
    monkeypatch.setattr(gpu, "ROOMS", rooms)
    monkeypatch.setattr(cuda_runs, "_STEPS_PER_LAUNCH", 25)
    shape = shape_for(checks.BOGGLE, *shape)
    letters, chance = list("aaeeiostrnlq"), random.Random(0)
    given = Constraints(shape, checks.BOGGLE), checks.COMMON, letters, 5, 1 << 62
    starts = [[chance.choices(letters, k=len(shape.cells)) for _ in "ab"] for _ in range(3)]
    runs = [
        Run(at, 40 - at, 100, Position(3 * at, 1 << 63 | at, *boards), 0)
        for at, boards in enumerate(starts)
    ]
    results = []
    for job in Job(*given, remote=False), cuda_runs.CudaJob(*given, remote=False):
        reports = job(runs, Event())
        job.no_leaders.add(board for report in reports for board in report.boards)
        results.append(([report[:3] for report in reports], job.no_leaders.ranked))
        assert job.under_way == {report.number: report for report in reports}
    assert results[0] == results[1]


def test_optimize_gives_true_scores_whatever_the_threads(small_search):
    order = {"size": "3x3", "words": checks.COMMON, "seed": 1, "steps": 420, "device": "cuda"}
    found = wg.optimize(**order, workers=1)
    assert (found.steps, found.ending, len(found.top)) == (420, "steps", 10)
    assert all(wg.solve(board, checks.COMMON).score == score for board, score in found.top)
    assert wg.optimize(**order, workers=3) == found
    reached = [wg.optimize(**order, target=60, workers=workers) for workers in (1, 3)]
    assert reached[0].ending == "target" and reached[0] == reached[1]
    assert wg.optimize(**order | {"steps": None, "timeout": 0.3}).ending == "time"


def test_a_checkpoint_moves_between_devices(small_search, tmp_path):
    order = {"size": "3x3", "words": checks.COMMON, "seed": 1, "checkpoint": tmp_path / "c.json"}
    stages = [("cuda", 100), ("cpu", 300), ("cuda", 500)]
    found = [wg.optimize(**order, device=device, steps=steps) for device, steps in stages]
    assert [each.steps for each in found] == [100, 300, 500]
    assert found[0].score <= found[1].score <= found[2].score


def test_ctrl_c_keeps_the_best_so_far(small_search):
    def press(steps, best):
        if steps:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as pressed:
        wg.optimize("3x3", checks.COMMON, seed=1, device="cuda", on_progress=press)
    assert pressed.value.best.steps and pressed.value.best.score


@pytest.mark.parametrize("order", [{"size": "7x7"}, {"rules": "ruzzle"}, {"rules": "lines"}])
def test_a_search_that_the_gpu_cannot_run_is_refused(card, order):
    with pytest.raises(wg.InputError, match="Use the device cpu"):
        wg.optimize(**{"size": "4x4", "words": checks.COMMON, "device": "cuda"} | order)


@pytest.mark.skipif(HAS_GPU, reason="this machine has a GPU")
def test_no_gpu_is_a_clear_error(wordgrid):
    status, out, err = wordgrid("score", "-", "--device", "cuda", stdin="cats")
    assert (status, out) == (2, "") and "nvidia-smi" in err
    with pytest.raises(wg.NoGpu, match="no NVIDIA GPU"):
        wg.score_boards([], device="cuda")


def test_a_bad_choice_of_device_is_refused():
    with pytest.raises(wg.InputError, match="cpu or cuda"):
        wg.score_boards([], device="gpu")
    with pytest.raises(wg.InputError, match="not both"):
        wg.optimize(device="cuda", scheduler="tcp://localhost:1")
