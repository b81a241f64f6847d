import json
import re
import sys
from pathlib import Path

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import games

import wordgrid as wg
from wordgrid.learn import textbook
from wordgrid.learn.trace import explain

EXAMPLE = "oaan/etae/ihkr/iflv", ["oath", "pea", "eat", "rain"], "orthogonal"
SOURCE = Path(textbook.__file__).read_text(encoding="utf-8").splitlines()


def test_the_classic_example():
    trace = explain(*EXAMPLE)
    words = {k: [s["word"] for s in trace.steps if s["kind"] == k] for k in ("insert", "found")}
    assert words == {"insert": EXAMPLE[1], "found": ["oath", "eat"]}
    assert len(trace.nodes) == 15
    assert not trace.truncated
    assert {step["kind"]: SOURCE[step["line"] - 1].strip() for step in trace.steps[:-1]} == {
        "grow": "node.children[letter] = Trie()",
        "insert": "node.word = word",
        "enter": "board[r][c] = USED",
        "reject": "return",
        "found": "found.append(node.word)",
        "backtrack": "board[r][c] = tile",
        "prune": "del self.children[letters[0]]",
    }


@given(games(side=3, names=["orthogonal"]), st.booleans(), st.booleans())
def test_a_trace_is_a_true_account(game, one_word, prune):
    rules, (rows,), words = game
    trace = explain(rows, words, rules, one_word=one_word, prune=prune)
    assert trace.found == oracle.solve(rows, words[:1] if one_word else words, rules)
    shown = {line["number"] for lines in trace.to_json()["code"] for line in lines}
    path = []
    for step in trace.steps:
        if step["kind"] == "enter":
            path.append(step["cell"])
        elif step["kind"] == "backtrack":
            assert path.pop() == step["cell"]
        elif step["kind"] == "found":
            oracle.assert_legal(rows, wg.Match(step["word"], step["path"], 1), rules)
        assert step["path"] == path
        assert step["line"] in shown
        assert step["kind"] != "prune" or (prune and not one_word)
    if not one_word:
        tried = sum(step["kind"] in ("enter", "reject") for step in trace.steps)
        assert tried == (trace.costs.pruned_trie if prune else trace.costs.trie)


def test_pruning_saves_steps_and_says_so():
    trace = explain("aaa/aaa", ["aa", "aaa"], "orthogonal")
    assert trace.costs.pruned_trie < trace.costs.trie
    assert any("has been pruned" in step["text"] for step in trace.steps)


@pytest.mark.slow
def test_an_endless_search_is_cut_and_says_so():
    before = sys.gettrace()
    trace = explain(["a" * 9] * 9, ["a" * 40 + "b"], max_steps=100)
    assert (len(trace.steps), trace.truncated, trace.costs.trie) == (100, True, None)
    assert "cut" in trace.notice
    assert sys.gettrace() is before


def test_a_thousand_letter_word_can_be_explained():
    word = "c" + "ab" * 499 + "d"
    assert explain([word], [word], "orthogonal").found == [word]


@pytest.mark.parametrize(
    "arguments", [([], "boggle"), (["ab"], "boggle"), (["abc"], "lines"), ("abc",)]
)
def test_what_cannot_be_explained_is_refused(arguments):
    with pytest.raises(wg.InputError):
        explain("ab/cd", *arguments)


def test_the_command(wordgrid):
    command = "explain", "ca/tx", "--word", "cat", "--rules", "boggle"
    assert "Found “cat”" in wordgrid(*command).out
    assert (
        "Found “scat”" in wordgrid("explain", "cats", "--words", "common", "--rules", "boggle").out
    )
    assert "was cut" in wordgrid(*command, "--max-steps", 5).out
    steps = json.loads(wordgrid(*command, "--format", "json", "--no-prune").out)["steps"]
    assert [step["path"] for step in steps if step["kind"] in ("found", "prune")] == [
        [[0, 0], [0, 1], [1, 0]]
    ]


def test_the_default_is_word_search_ii_with_its_short_words(wordgrid):
    assert explain("ab/cd", ["ab", "ad"]).found == ["ab"]
    printed = json.loads(wordgrid("explain", "ab/cd", "--word", "ab,ad", "--format", "json").out)
    assert (printed["found"], printed["rules"]) == (["ab"], "orthogonal")


@pytest.mark.parametrize(
    ("board", "word", "answer"),
    [
        ("aB/cd", "aB", "true"),
        ("aB/cd", "ab", "false"),
        ("AB/CD", "ab", "false"),
        ("AB/CD", "AB", "true"),
    ],
)
def test_word_search_i_tells_capitals_apart_and_ends_in_true_or_false(
    wordgrid, board, word, answer
):
    out = wordgrid("explain", board, "--word", word, "--one-word").out
    assert f"Done: {answer}." in out
    assert not re.search(r"\btrie\b|No path is left", out)


def test_the_takeaways_have_figures_where_pruning_saves_most():
    trace = explain(["a" * 6] * 6, ["a" * 14], max_steps=500)
    *_, pruning = trace.to_json()["takeaways"]
    assert f"{trace.costs.pruned_trie} cells here, and without it over 100,000" in pruning["text"]
