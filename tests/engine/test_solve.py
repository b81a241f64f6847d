import _thread
import gc
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

import wordgrid as wg
from wordgrid.search.engines import sweep

BEST = "pers/latg/sine/ters"


def test_the_kernels_are_compiled():
    assert not sweep.__file__.endswith(".py")


def test_words_that_would_make_the_sweep_explode():
    board = ["a" * 12] * 10 + ["a" * 10 + "cc", "a" * 10 + "cb"]
    words = ["a" * 60 + "b", "a" * 60 + "cb", "a" * 60 + "z", "a" * 141]
    assert wg.solve(board, words, timeout=60).words == ["a" * 60 + "cb"]
    assert wg.score_boards([board, "a" * 64], words, timeout=60).tolist() == [11, 0]


@pytest.mark.parametrize(
    ("board", "words", "rules", "found", "score"),
    [
        ("Qu i/t e", ["quit", "quite", "qit"], "boggle", ["quit", "quite"], 3),
        ("q i/t e", ["quit", "quite", "qit"], "boggle", ["quit", "quite"], 3),
        ("q i/t e", ["quit", "quite", "qit"], "word-hunt", ["qit"], 100),
        ("grt/een", ["greet", "green"], "boggle", ["green", "greet"], 4),
        ("cb/at/xs", ["cats", "bats"], "boggle", ["bats", "cats"], 2),
        ("str/ssa/exx", ["Straße"], "boggle", ["strasse"], 5),
        ("et/ex", ["été"], "boggle", [], 0),
        ("ni/on\u0303", ["niño"], "boggle", ["niño"], 1),
        ("ко/шт", ["КОТ"], "boggle", ["кот"], 1),
        ("ca.t/", ["cat"], "boggle", [], 0),
        ("c.t/.a.", ["cat"], "boggle", ["cat"], 1),
        ("he/dx", ["he'd"], "boggle", [], 0),
        ("ab/cd", [], "boggle", [], 0),
        ("../..", ["a"], "orthogonal", [], 0),
    ],
)
def test_known_boards(board, words, rules, found, score):
    solution = wg.solve(board, words, rules)
    assert (solution.words, solution.score) == (found, score)
    assert wg.score_boards([board], words, rules).tolist() == [score]


def test_folding_accents_applies_to_tiles_and_words():
    rules = replace(wg.Rules.preset("boggle"), fold_accents=True)
    assert wg.solve("et/èx", ["été"], rules).words == ["ete"]
    assert wg.score_boards(["et/èx"], ["été"], rules).tolist() == [1]


def test_longest_breaks_ties_by_order():
    assert wg.solve("ca/ts", ["cats", "acts", "cat"]).longest == "acts"
    assert wg.solve("ca/ts", ["dog"]).longest == ""


def test_a_word_at_the_limit_needs_no_recursion():
    word = "ab" * 5000
    (match,) = wg.solve([word], [word], "orthogonal").matches
    assert match.path == tuple((0, column) for column in range(10_000))


def test_found_words_are_not_searched_for_again():
    words = ["a" * length for length in range(1, 40)]
    assert len(wg.solve(["a" * 12] * 12, words, "orthogonal", timeout=30).words) == 39


@pytest.mark.native
def test_threads_share_a_lexicon_and_leave_it_unchanged():
    words = wg.Lexicon.builtin("common")
    boards = [wg.Board.parse(BEST.replace("g", letter)) for letter in "abcdefgh"] * 8
    before, alone = words.checksum, [wg.solve(board, words) for board in boards]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda board: wg.solve(board, words), boards)) == alone
    assert words.checksum == before
    assert not any(array.flags.writeable for array in words.graph.arrays)


SEARCHES = [
    lambda board, words, **limit: wg.solve(board, words, **limit),
    lambda board, words, **limit: wg.score_boards([board] * 4, words, workers=2, **limit),
    lambda board, words, **limit: wg.find(board, *words, **limit),
    lambda board, words, **limit: list(wg.find_all(board, *words, **limit)),
    lambda board, words, **limit: wg.find_starts(board, *words, **limit),
    lambda board, words, **limit: wg.count_walks(board, 10**6, **limit),
]


@pytest.mark.parametrize("search", SEARCHES)
def test_running_out_of_time_raises(search, endless):
    with pytest.raises(wg.SearchTimeout):
        search(*endless, timeout=0.05)


@pytest.mark.native
@pytest.mark.parametrize("search", SEARCHES)
def test_ctrl_c_stops_a_search(search, endless):
    gc.collect()  # since Python drops a Ctrl-C that comes while other tests' garbage is finalised
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        search(*endless)


@pytest.mark.parametrize(
    "call",
    [
        lambda: wg.solve(BEST, "englsh"),
        lambda: wg.solve(BEST, [1]),
        lambda: wg.solve(BEST, rules="scrabble"),
        lambda: wg.solve(BEST, timeout=-1),
        lambda: wg.solve(BEST, timeout=float("nan")),
        lambda: wg.solve(7),
        lambda: wg.score_boards(BEST),
        lambda: wg.score_boards([BEST], workers=0),
    ],
)
def test_bad_arguments_are_input_errors(call):
    with pytest.raises(wg.InputError):
        call()


@pytest.mark.parametrize(
    ("board", "starts"),
    [
        ("rainbow/xxxxxxx/xxrainx", {"rain": (2, 2), "rainbow": (0, 0)}),
        ("wobniar/xxxxxxx/xxrainx", {"rain": (2, 2), "rainbow": (0, 6)}),
        ("rainbow/", {"rain": (0, 0), "rainbow": (0, 0)}),
        ("rainbow/rainxxx/xxxxain", {"ain": (2, 4), "rain": (1, 0), "rainbow": (0, 0)}),
        ("xlevelx/", {"level": (0, 1)}),
    ],
)
def test_a_word_inside_a_longer_one_is_marked_at_its_own_place(board, starts):
    matches = wg.solve(board, list(starts), "lines").matches
    assert {match.word: match.path[0] for match in matches} == starts
