import _thread
import json
import subprocess
import sys
import time
from dataclasses import replace
from itertools import product
from pathlib import Path
from unittest.mock import patch

import oracle
import pytest

import wordgrid as wg
from wordgrid.make.optimize import optimizing
from wordgrid.make.optimize.breeding import Breeder
from wordgrid.make.optimize.checkpoint import run_length
from wordgrid.system.clock import Deadline

COMMON = wg.Lexicon.builtin("common")
FEW = ["tea", "eat", "ate", "teat", "tee", "tat", "state", "east"]


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("rules", ["boggle", "orthogonal", "lines-forward"])
@pytest.mark.parametrize("goal", ["score", "words"])
def test_it_finds_the_best_that_brute_force_does(rules, goal):
    game = wg.Rules.preset(rules)
    measure = oracle.score if goal == "score" else lambda *asked: len(oracle.solve(*asked))
    best = max(measure([t[:3], t[3:]], FEW, game) for t in product("aest", repeat=6))
    found = wg.optimize("2x3", FEW, rules, goal=goal, seed=1, target=best, timeout=60)
    assert (found.score, found.ending) == (best, "target")
    assert all(measure(board.rows, FEW, game) == score for board, score in found.top)


def test_the_top_boards_differ_by_more_than_a_turn_or_a_flip():
    found = wg.optimize(3, COMMON, seed=1, steps=40_000)
    images = set()
    for board, _ in found.top:
        rows = board.rows
        for _ in range(4):
            rows = tuple(zip(*rows[::-1], strict=True))
            images |= {rows, rows[::-1]}
    assert len(images) == 8 * 10
    assert [score for _, score in found.top] == sorted((s for _, s in found.top), reverse=True)


@pytest.mark.parametrize("limit", [{"steps": 80_000}, {"target": 330}])
def test_any_number_of_threads_gives_the_same_result(limit):
    one, four = (wg.optimize(3, COMMON, seed=3, workers=n, **limit) for n in (1, 4))
    assert one == four
    assert [one.ending] == list(limit)
    assert one.steps == 80_000 if "steps" in limit else one.score >= 330


@pytest.mark.parametrize("shape", [{"size": 9}, {"shape": "cross"}])
def test_the_time_limit_is_a_normal_end(shape):
    found = wg.optimize(words=COMMON, seed=1, timeout=1, **shape)
    assert (found.ending, found.steps > 0) == ("time", True)
    assert found.score == wg.solve(found.board, COMMON).score


def test_ctrl_c_reaches_the_caller_with_the_best_so_far(tmp_path):
    def interrupt(steps, best):
        if steps:
            _thread.interrupt_main()

    search = {"size": 6, "words": COMMON, "checkpoint": tmp_path / "saved.json"}
    with pytest.raises(KeyboardInterrupt) as raised:
        wg.optimize(**search, seed=1, timeout=None, on_progress=interrupt)
    found = raised.value.best
    assert (found.ending, wg.optimize(**search, steps=1).top) == ("interrupt", found.top)
    assert found.score == wg.solve(found.board, COMMON).score


@pytest.mark.slow
def test_a_killed_search_resumes_to_the_same_result(wordgrid):
    search = ["optimize", "--size", "3x3", "--words", "common", "--format", "json"]
    file, resumed = Path("saved.json"), [*search, "--checkpoint", "saved.json"]
    with subprocess.Popen([sys.executable, "-m", "wordgrid", *resumed, "--seed", "4"]) as process:
        while process.poll() is None and not (
            file.exists() and json.loads(file.read_text())["runs"]
        ):
            time.sleep(0.05)
        process.kill()
    steps = (json.loads(file.read_text())["runs"] + 40) * 1000 + 7
    assert wordgrid(*resumed, "--steps", steps) == wordgrid(*search, "--steps", steps, "--seed", 4)


def test_a_run_resumes_from_its_middle(tmp_path):
    search = {"size": 6, "words": COMMON, "seed": 1, "checkpoint": tmp_path / "saved.json"}
    first = wg.optimize(**search, steps=300)
    assert wg.optimize(**search, steps=1, top=1).top == first.top[:1]
    assert json.loads(search["checkpoint"].read_text())["positions"]["0"][0] == 300
    assert wg.optimize(**search, steps=310) == wg.optimize(6, COMMON, seed=1, steps=310)


@pytest.mark.slow
def test_a_search_in_many_sittings_is_the_same_as_one_across_new_pools(tmp_path):
    file = tmp_path / "saved.json"
    for steps in range(10_000, 300_001, 14_500):
        resumed = wg.optimize("2x3", COMMON, seed=1, steps=steps, top=30, checkpoint=file)
    assert json.loads(file.read_text())["founded"] > 0
    assert resumed == wg.optimize("2x3", COMMON, seed=1, steps=300_000, top=30, workers=40)


@pytest.mark.parametrize("mask", ["x", "x.x/.x./x.x", "x...x", "xx./.xx", "x/x/x/x"])
def test_any_shape_keeps_its_holes_and_its_true_scores(mask):
    shape, rules = wg.Shape.parse(mask), wg.Rules.preset("boggle")
    for board, score in wg.optimize(words=FEW, shape=shape, seed=1, steps=50_000).top:
        assert "/".join("".join("x" if t else "." for t in row) for row in board.rows) == mask
        assert score == oracle.score(board.rows, FEW, rules)


@pytest.mark.parametrize("seed", range(5))
def test_ties_and_mirror_images_fill_the_top_alike_however_a_search_is_resumed(tmp_path, seed):
    search = {"size": 2, "words": COMMON, "seed": seed}
    wg.optimize(**search, steps=500, checkpoint=tmp_path / "saved.json")
    resumed = wg.optimize(**search, steps=1000, checkpoint=tmp_path / "saved.json")
    assert resumed == wg.optimize(**search, steps=1000)
    assert len(resumed.top) == 10


def test_a_search_that_has_reached_its_target_gives_the_same_again(tmp_path):
    search = {"seed": 0, "target": 300, "workers": 4, "checkpoint": tmp_path / "saved.json"}
    first = wg.optimize(3, COMMON, **search)
    assert wg.optimize(3, COMMON, **search) == first


def test_a_released_checkpoint_resumes_though_turkish_capitals_now_fold_otherwise(wordgrid):
    saved = (Path(__file__).parents[1] / "released/turkish.json").read_text()
    Path("saved.json").write_text(saved)
    Path("list.txt").write_text("ılık\nİlik\nIŞIK\nışı\n", encoding="utf-8")
    search = "optimize", "--words", "list.txt", "--steps", 1, "--checkpoint", "saved.json"
    assert json.loads(wordgrid(*search, "--format", "json").out)["steps"] == 300


def test_a_version_1_checkpoint_still_resumes(tmp_path):
    file = tmp_path / "saved.json"
    file.write_bytes(Path(__file__).with_name("checkpoint-1.json").read_bytes())
    found = wg.optimize("2x3", FEW, checkpoint=file, steps=1)
    assert (found.seed, found.steps, found.score) == (7, 2900, 9)


def test_another_search_s_file_is_neither_used_nor_lost(tmp_path):
    file = tmp_path / "saved.json"
    wg.optimize(2, FEW, seed=1, steps=10, checkpoint=file)
    saved = file.read_text()
    changes = [
        (saved, {"size": 3}, "another shape"),
        (saved, {"seed": 2}, "another seed"),
        (saved, {"goal": "words"}, "rules or goal"),
        (saved, {"words": ["tea"]}, "word list"),
        (saved.replace('"version": 4', '"version": 5'), {}, "newer format"),
        (saved[:-9], {}, "damaged"),
        (json.dumps(json.loads(saved) | {"boards": []}), {}, "damaged"),
        (saved.replace('"0": [10,', f'"0": [{2**59},'), {}, "damaged"),
        (json.dumps(json.loads(saved) | {"runs": 2**59}), {}, "damaged"),
        ("my notes", {}, "not a checkpoint"),
    ]
    for text, change, cause in changes:
        file.write_text(text)
        with pytest.raises(wg.InputError, match=cause):
            wg.optimize(**{"size": 2, "words": FEW, "steps": 10, "checkpoint": file} | change)
        assert file.read_text() == text


def test_the_command(wordgrid):
    search = "optimize", "--size", "3x3", "--words", "common", "--seed", 1, "--steps", 5000
    reply = json.loads(wordgrid(*search, "--format", "json").out)
    assert reply["score"] == wg.solve(reply["board"], COMMON).score == reply["top"][0]["score"]
    assert f"{reply['score']} points" in wordgrid(*search).out


def test_a_released_checkpoint_resumes_though_more_letters_now_keep_their_accents(tmp_path):
    file = tmp_path / "saved.json"
    file.write_bytes((Path(__file__).parents[1] / "released/accents.json").read_bytes())
    rules = replace(wg.Rules.preset("word-hunt"), name="mine", fold_accents=True, min_length=2)
    found = wg.optimize(2, ["año", "sé", "nos", "osé"], rules, steps=300, checkpoint=file)
    assert (found.seed, found.steps, str(found.board)) == (5, 300, "en/os")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("short-words", ["--min-length", 2, "--directions", "E,S,SE", "--plain-q"]),
        ("lines", ["--rules", "lines", "--for", "words", "--shape", "donut"]),
    ],
)
def test_a_released_checkpoint_resumes_with_its_boards_whatever_its_rules(wordgrid, name, options):
    saved = (Path(__file__).parents[1] / f"released/{name}.json").read_text()
    Path("saved.json").write_text(saved)
    search = "optimize", "--words", "common", "--steps", 1, "--checkpoint", "saved.json"
    found = json.loads(wordgrid(*search, *options, "--format", "json").out)
    boards = [[tile for row in each["board"] for tile in row if tile] for each in found["top"]]
    assert (found["steps"], sorted(boards)) == (500, sorted(json.loads(saved)["boards"]))


def test_a_game_with_values_is_optimized_by_them():
    found = wg.optimize(2, ["za", "tea", "eat", "ate"], "ruzzle", seed=1, steps=3000)
    assert (found.score, found.board.tiles) == (11 + 3 * 3, set("zate"))


def test_the_command_stops_at_its_target(wordgrid):
    found = json.loads(wordgrid("optimize", "--size", 2, "--target", 5, "--format", "json").out)
    assert (found["ending"], found["score"] >= 5) == ("target", True)


def test_only_a_search_without_steps_has_a_time_limit_of_its_own(monkeypatch):
    monkeypatch.setattr(optimizing, "_USUAL_SECONDS", 0.05)
    assert wg.optimize(4, COMMON, seed=1).ending == "time"
    assert wg.optimize(4, COMMON, seed=1, steps=100_000).ending == "steps"


def test_a_second_run_on_one_checkpoint_is_refused_under_any_of_its_names(wordgrid):
    Path("link.json").symlink_to("saved.json")
    refusals = []

    def intrude(steps, best):
        refusals.append(wordgrid("optimize", "--size", 2, "--checkpoint", "link.json"))

    wg.optimize(2, seed=1, steps=10, checkpoint="saved.json", on_progress=intrude)
    assert {(ran.status, "another run is using" in ran.err) for ran in refusals} == {(2, True)}
    assert wordgrid("optimize", "--size", 2, "--steps", 20, "--checkpoint", "link.json").status == 0
    assert not list(Path().glob(".*lock"))


def test_a_figure_that_there_was_no_time_to_count_is_left_open(wordgrid, monkeypatch):
    monkeypatch.setattr("wordgrid.jobs.optimizing.Deadline", lambda _: Deadline(0))
    search = "optimize", "--size", 4, "--seed", 1, "--steps", 2000
    last = json.loads(wordgrid(*search, "--format", "json").out)["top"][-1]
    assert (last["score"], last["words"]) == (wg.solve(last["board"]).score, None)
    assert " ?  " in wordgrid(*search).out


def test_with_no_time_at_all_there_is_still_a_board():
    assert wg.optimize(3, COMMON, timeout=0).ending == "time"


def test_a_version_2_checkpoint_resumes_in_the_middle_of_its_run(tmp_path):
    file = tmp_path / "saved.json"
    file.write_bytes((Path(__file__).parents[1] / "released/checkpoint-2.json").read_bytes())
    resumed = wg.optimize("2x3", FEW, checkpoint=file, steps=4000)
    assert resumed == wg.optimize("2x3", FEW, seed=7, steps=4000)


def test_it_counts_the_independent_searches_that_reach_the_best_board():
    found = wg.optimize("2x3", FEW, seed=1, steps=400_000)
    assert found.reached == found.searches == 4


def test_the_last_look_round_finds_neighbours_that_the_runs_passed_by():
    words = wg.Lexicon(word for word in COMMON if set(word) <= set("adeilnprst"))
    found = wg.optimize("2x4", words, seed=1, steps=150_000, top=60)
    assert found.top == wg.optimize("2x4", words, at_least=found.top[-1].score).top[:60]


@pytest.mark.parametrize(("runs", "melts"), [(30, False), (200, True)])
def test_a_side_is_melted_only_once_the_pool_is_stuck(runs, melts):
    with patch.object(Breeder, "_melted", autospec=True, side_effect=Breeder._melted) as melted:
        wg.optimize("3x3", "common", seed=1, steps=runs * run_length(9))
    assert melted.called == melts
