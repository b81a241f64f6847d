"""A proof is held to scoring every board: by the oracle, or for more boards by the engine."""

import _thread
import json
import random
import shutil
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import oracle
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg
from wordgrid.make.optimize.proof import prover, proving
from wordgrid.make.optimize.proof.sorting import sort
from wordgrid.make.shapes import symmetries
from wordgrid.system import parallel

BOGGLE = wg.Rules.preset("boggle")
COMMON = wg.Lexicon.builtin("common")
FEW = ["tea", "eat", "ate", "teat", "tee", "tat", "state", "east"]
GAMES = [
    replace(BOGGLE, min_length=2, points=(0, 1, 1, 2, 5), points_per_extra_letter=3),
    replace(BOGGLE, min_length=1, directions=("E", "S", "SE"), q_is_qu=False, dice=()),
    replace(BOGGLE, min_length=1, points=(7, 100_003, 5, 999_999)),
    *map(wg.Rules.preset, ["boggle", "orthogonal", "lines", "lines-forward", "word-hunt"]),
]


def of_letters(letters):
    return wg.Lexicon(word for word in COMMON if set(word) <= set(letters))


def every_board(keep, letters):
    return product(
        *(letters if tile == "?" else [tile] for row in keep.rows for tile in row if tile)
    )


def least_of_its_kind(tiles, keep, rules):
    shape = wg.Shape.of(keep)
    given = [keep[cell] for cell in shape.cells]
    orders = [own for own in symmetries(shape, rules) if [given[at] for at in own] == given]
    return min(tuple(tiles[at] for at in order) for order in orders)


def listed(found):
    return [(tuple(t for row in b.rows for t in row if t), score) for b, score in found.top]


@st.composite
def small_questions(draw):
    letters = draw(st.sampled_from(["ab", "abc", "qua", "aéñ", "कि्त"]))
    word = st.lists(
        st.sampled_from([*letters, "qu"] if "q" in letters else letters), min_size=1, max_size=5
    )
    words = ["".join(each) for each in draw(st.lists(word, min_size=1, max_size=25))]
    words = [letters[0] + word if word[0] in "ि्" else word for word in words]
    height, width = draw(st.sampled_from([(1, 4), (2, 2), (2, 3), (3, 2), (3, 3)]))
    others = st.sampled_from([".", letters[0], letters[0] * 2, "z"])
    cells = draw(st.lists(others, min_size=height * width, max_size=height * width))
    for cell in draw(st.lists(st.integers(0, len(cells) - 1), min_size=1, max_size=8))[:5]:
        cells[cell] = "?"
    rows = [
        [None if x == "." else x for x in cells[at : at + width]]
        for at in range(0, len(cells), width)
    ]
    return wg.Board(rows), words


@given(
    small_questions(), st.sampled_from(GAMES), st.sampled_from([1, 12, 40, 5000]), st.floats(0, 1)
)
def test_it_lists_the_boards_that_the_oracle_does(question, rules, most_terms, share):
    keep, words = question
    letters = {x for word in words for x in (*oracle.letters(word), *regex.findall(r"\X", word))}
    if len(letters) ** sum(row.count("?") for row in keep.rows) > 1100:
        return
    shape = wg.Shape.of(keep)
    kept = wg.Board([[t and ("q" if t == "qu" else t) for t in row] for row in keep.rows])
    kinds = {least_of_its_kind(tiles, kept, rules) for tiles in every_board(kept, letters)}
    scores = {tiles: oracle.score(shape.filled(tiles).rows, words, rules) for tiles in kinds}
    least = round(share * max(scores.values()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(prover, "MOST_TERMS", most_terms)
        asked = {"words": words, "rules": rules, "keep": keep, "workers": 1}
        found, best = (
            wg.optimize(**asked, at_least=least),
            wg.optimize(**asked, prove=True, steps=1),
        )
    assert dict(listed(found)) == {tiles: n for tiles, n in scores.items() if n >= least}
    assert (found.proved, best.proved, best.score) == (True, True, max(scores.values()))


def exhaustively(letters, mask, words, rules):
    """Every board and its score, by the engine."""
    shape = wg.Shape.parse(mask)
    tiles = np.array(list(letters))[
        np.indices([len(letters)] * len(shape.cells)).reshape(len(shape.cells), -1).T
    ]
    boards = np.full((len(tiles), shape.height * shape.width), ".")
    boards[:, shape.places] = tiles
    return tiles, wg.score_boards(boards.reshape(-1, shape.height, shape.width), words, rules)


@pytest.mark.slow(after=2)
@pytest.mark.parametrize(
    ("letters", "mask", "rules", "goal"),
    [
        ("aest", "xxx/xxx/xxx", "boggle", "score"),
        ("ast", "xxx./xxxx/.xxx", "boggle", "words"),
        ("aequst", "xxx/x.x/xx.", "boggle", "score"),
        ("aelrs", "xxxx/xxxx", "word-hunt", "score"),
        ("aet", "xxx/xxx/xxx", "lines", "score"),
    ],
)
@pytest.mark.parametrize(("most_terms", "seconds"), [(10**6, 20), (3000, 20), (10**6, -1)])
def test_it_agrees_with_scoring_every_board(
    monkeypatch, letters, mask, rules, goal, most_terms, seconds
):
    monkeypatch.setattr(prover, "MOST_TERMS", most_terms)
    monkeypatch.setattr(prover, "_SECONDS_FOR_A_UNIT", seconds)
    words, game = of_letters(letters), wg.Rules.preset(rules)
    tiles, scores = exhaustively(
        letters, mask, words, game.counting_words() if goal == "words" else game
    )
    least, keep = int(np.sort(scores)[-1500]), wg.Board.parse(mask.replace("x", "?"))
    expected = {
        least_of_its_kind(own, keep, game): score
        for own, score in zip(tiles[scores >= least].tolist(), scores[scores >= least], strict=True)
    }
    asked = {"words": words, "rules": game, "shape": wg.Shape.parse(mask), "goal": goal}
    assert dict(listed(wg.optimize(**asked, at_least=least))) == expected
    assert wg.optimize(**asked, prove=True, steps=1, seed=1).score == scores.max()


def test_an_alphabet_of_more_tiles_than_a_unit_can_have():
    chance, letters = random.Random(1), [chr(0x4E00 + at) for at in range(80)]
    words = ["".join(chance.choices(letters, k=chance.randint(1, 2))) for _ in range(300)]
    rules = replace(BOGGLE, min_length=1, points=(1, 3))
    _, scores = exhaustively(letters, "xx", words, rules)
    assert wg.optimize("1x2", words, rules, prove=True, steps=1).score == scores.max()


@given(st.lists(st.integers(0, 2**20 - 1), max_size=60), st.integers(1, 200), st.integers(0, 42))
def test_the_sort(some, copies, shift):
    numbers = (
        np.random.default_rng(0).permutation(np.repeat(np.array(some, np.int64), copies)) << shift
    )
    numbers[::3] ^= np.arange(len(numbers[::3]))
    expected = np.sort(numbers)
    sort(numbers, np.empty_like(numbers), 20 + shift)
    assert numbers.tolist() == expected.tolist()


@pytest.mark.slow
def test_a_proof_keeps_to_words_and_dice():
    words, rules = of_letters("aest"), replace(BOGGLE, dice=["AS", "ET", "ET", "AE", "SS", "TT"])
    tiles, scores = exhaustively("aest", "xxx/xxx", words, rules)
    boards = [wg.Board([own[:3], own[3:]]) for own in tiles.tolist()]
    holding = [n for board, n in zip(boards, scores, strict=True) if wg.find(board, "sass")]
    found = wg.optimize("2x3", words, containing="sass", prove=True, steps=1)
    assert found.score == max(holding) < scores.max()
    # Only one die has a K, and no other die has that die's F.
    asked = {"keep": "k???/qpit/nswa/elro", "words": COMMON, "at_least": 1}
    with_dice, without = (wg.optimize(**asked, dice=dice).top for dice in ("new", "none"))
    assert 0 < len(with_dice) < len(without)
    assert not any("f" in board.tiles for board, _ in with_dice)


def test_a_word_to_contain_may_have_letters_that_the_list_lacks():
    boards = ([own[:3], own[3:]] for own in product("aetzo", repeat=6) if "z" in own)
    best = max(oracle.score(x, FEW[:5], BOGGLE) for x in boards if oracle.solve(x, ["zoo"], BOGGLE))
    assert wg.optimize("2x3", FEW[:5], containing="zoo", prove=True, steps=1).score == best > 0


@pytest.fixture
def many_units(monkeypatch):
    monkeypatch.setattr(prover, "MOST_TERMS", 1500)
    return {"size": "2x3", "words": of_letters("aeilnrst")}


@pytest.mark.parametrize("asked", [{"prove": True, "steps": 1}, {"at_least": 60}])
def test_a_proof_in_many_sittings_is_the_same_as_in_one(tmp_path, many_units, asked):
    def interrupt(progress):
        if progress.settled > shares[-1]:
            _thread.interrupt_main()

    shares, file = [0], tmp_path / "saved.json"
    for _ in range(3):
        with pytest.raises(KeyboardInterrupt) as raised:
            wg.optimize(**many_units, **asked, checkpoint=file, on_proof=interrupt, workers=1)
        assert not raised.value.best.proved
        shares.append(raised.value.best.progress.settled)
        wg.optimize(**many_units, steps=500, checkpoint=file)  # a mere hunt leaves the proof be
    resumed, straight = (wg.optimize(**many_units, **asked, checkpoint=x) for x in (file, None))
    assert 0 < shares[1] < shares[2] < shares[3] < 1 == resumed.progress.settled
    assert resumed.score == straight.score
    assert "prove" in asked or resumed.top == straight.top


def test_a_saved_proof_is_not_taken_on_trust(tmp_path):
    file = tmp_path / "saved.json"
    wg.optimize(2, FEW, at_least=2, checkpoint=file)
    saved = json.loads(file.read_text())
    with pytest.raises(wg.InputError, match="proof is of all boards of at least 2"):
        wg.optimize(2, FEW, at_least=1, checkpoint=file)
    file.write_text(json.dumps(saved | {"proof": saved["proof"] | {"boards": []}}))
    with pytest.raises(wg.InputError, match="damaged"):
        wg.optimize(2, FEW, at_least=2, checkpoint=file)
    file.write_text(json.dumps(saved | {"boards": [["t", "t", "t", "t"]]}))
    with pytest.raises(wg.InputError, match="damaged"):
        wg.optimize(2, FEW, at_least=2, checkpoint=file)


def released(name, folder):
    return Path(shutil.copy(Path(__file__).parents[1] / f"released/{name}.json", folder))


@pytest.mark.parametrize("edit", [{0: "s"}, {3: "?"}, {3: "st"}])
def test_a_changed_board_in_a_released_checkpoint_does_not_make_a_proof_false(tmp_path, edit):
    file, asked = released("kept", tmp_path), {"words": FEW, "keep": "x??/???", "prove": True}
    saved = json.loads(file.read_text())
    saved["boards"][0] = [edit.get(at, tile) for at, tile in enumerate(saved["boards"][0])]
    file.write_text(json.dumps(saved))
    assert wg.optimize(**asked, checkpoint=file).top[0] == wg.optimize(**asked).top[0]


def test_a_released_proof_goes_on_from_where_it_stopped(tmp_path, many_units):
    asked, notes = {"size": "2x3", "words": FEW, "at_least": 8}, []
    file = released("half-proved", tmp_path)
    assert 0 < wg.optimize(**asked, checkpoint=file, timeout=0).progress.settled < 1
    assert (
        wg.optimize(**asked, checkpoint=file, on_note=notes.append).top == wg.optimize(**asked).top
    )
    assert notes == []


def test_a_proof_with_an_earlier_edition_of_a_built_in_list_starts_again(wordgrid, tmp_path):
    """It had ruled out the board with CAFE, which that edition lacked."""
    search = (
        "optimize",
        "--keep",
        "caf??/",
        "--words",
        "common",
        "--at-least",
        1,
        "--format",
        "json",
    )
    resumed = wordgrid(*search, "--checkpoint", released("old-list", tmp_path))
    boards = json.loads(resumed.out)["top"]
    assert ("starts again" in resumed.err, boards) == (
        True,
        json.loads(wordgrid(*search).out)["top"],
    )
    assert [list("cafes")] in [each["board"] for each in boards]


@pytest.mark.parametrize(
    ("words", "changes", "best"),
    [
        (["Maße"], {}, "ma/ße"),
        (wg.Lexicon(["masse"]), {"language": "de"}, "ma/ße"),
        (["Bäre"], {"language": "de", "fold_accents": True}, "bä/re"),
        (["cœurs", "sœur"], {"language": "fr", "fold_accents": True}, "sœ/ur"),
        (["r2d2", "2d2"], {"digits": True}, "r2/d2"),
        (["a-b", "b c", "it's"], {"straight": True, "min_length": 2}, "ab/.c"),
        (["theirs", "their"], {"dice": ["ThA", "EO", "IU", "RS"]}, "th e/i r"),
        (["quest"], {"q_is_qu": False}, "qu e/s t"),
    ],
)
def test_a_proof_tries_every_tile_that_the_game_can_show(words, changes, best):
    rules = replace(BOGGLE, **changes)
    found = wg.optimize(2, words, rules, prove=True, steps=1)
    assert found.score == wg.solve(best, words, rules).score > 0
    assert found.board.map(rules.played).tiles <= set(found.tiles)


def test_a_game_s_own_dice_can_be_asked_for_or_left_out():
    rules = replace(BOGGLE, dice=["ThA", "EO", "IU", "RS"], size=None)
    rolls = [[tiles[:2], tiles[2:]] for tiles in product(*rules.dice)]
    best = max(wg.solve(board, COMMON, rules).score for board in rolls)
    assert wg.optimize(words=COMMON, rules=rules, dice="own", prove=True).score == best
    wild = replace(rules, dice=["A?", "EO", "IU", "RS"])
    with pytest.raises(wg.InputError, match=r"the dice of boggle have '\?'. Use dice='none'"):
        wg.optimize(words=FEW, rules=wild, prove=True)
    assert wg.optimize(words=FEW, rules=wild, dice="none", prove=True).tiles == list("aest")


def test_a_proof_that_is_cut_short_says_so(wordgrid):
    status, out, err = wordgrid("optimize", "--prove", "--timeout", 1, "--format", "json")
    assert (status, json.loads(out)["proved"]) == (3, False)
    assert "Not proved: less than 1% of the work is settled" in err


def test_the_command(wordgrid):
    Path("few.txt").write_text("\n".join(FEW))
    search = "optimize", "--size", "2x3", "--words", "few.txt"
    status, out, _ = wordgrid(*search, "--prove")
    assert (status, "9 points" in out, "no board has more points" in out) == (0, True, True)
    assert wordgrid(*search, "--at-least", 99, "--containing", "sea").out.endswith(
        "among boards that meet --containing.\n"
    )
    reply = json.loads(wordgrid(*search, "--prove", "--at-least", 9, "--format", "json").out)
    assert (reply["proved"], {each["score"] for each in reply["top"]}) == (True, {9})
    assert wordgrid(*search, "--at-least", 99)[:2] == (
        0,
        "No board of at least 99 points, with the tiles a, e, s, t.\n",
    )
    assert json.loads(wordgrid(*search, "--at-least", 99, "--format", "json").out)["top"] == []
    assert not json.loads(wordgrid(*search, "--steps", 9, "--format", "json").out)["proved"]


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"rules": "ruzzle"}, "in ruzzle the tiles earn them"),
        ({"target": 5}, "leave out the target"),
        ({"size": 9}, "at most 64 cells"),
        ({"keep": "? i|s\n? ?"}, "only tiles of plain letters"),
        ({"size": 2, "at_least": 0}, "more than 100 boards"),
    ],
)
def test_what_cannot_be_proved_is_refused(monkeypatch, asked, cause):
    monkeypatch.setattr(proving, "MAX_LISTED_BOARDS", 100)
    with pytest.raises(wg.InputError, match=cause):
        wg.optimize(words=COMMON, prove=True, **asked)


@pytest.mark.native
def test_a_proof_makes_do_with_the_memory_that_is_free_and_says_so(monkeypatch):
    monkeypatch.setattr("wordgrid.make.optimize.proof.proving.free_memory", lambda: 200_000_000)
    notes = []
    found = wg.optimize("2x2", ["tea", "eat", "east", "tot"], prove=True, on_note=notes.append)
    assert (found.proved, found.score) == (True, 3)
    assert notes == ["The proof uses 1 thread, as only 0.2 GB is free."]


@pytest.mark.native
def test_the_free_memory_is_within_a_container_s_limit(monkeypatch, tmp_path):
    limit = tmp_path / "memory.max"
    monkeypatch.setattr(parallel, "_CONTAINER_LIMITS", [limit, tmp_path / "absent"])
    limit.write_text("5000000\n")
    assert parallel.free_memory() == 5_000_000
    limit.write_text("max\n")
    assert parallel.free_memory() > 5_000_000


def test_a_tiny_proof_in_straight_lines_hardly_warms_up():
    found = wg.optimize("2x3", ["cat", "dog", "god"], "lines", prove=True, seed=1)
    assert (found.proved, found.score, found.steps < 1000) == (True, 3, True)
