"""The command line, the library and the service put the same question to the engine."""

import json
import warnings
from pathlib import Path

import httpx
import pytest
from web.job_cases import CASES, FILES

import wordgrid as wg
from wordgrid.jobs.api.routes import ROUTES

SHEET = "Pets\n\nC A T X\nQ Z O Y\nD O G W\nK V B J\n\n1. cat\n2. dog\n3. emu"
QUESTIONS = {
    "a plain board": ("ca/ts", "boggle", ["act", "cat"]),
    "a worksheet": (SHEET, "lines", ["cat", "dog"]),
    "words that bend": ("C A X\nZ T Y\nD O G\n\ncat, toga, dot", "orthogonal", ["cat", "dot"]),
    "words that slant too": ("c a\nt s\n\ncat, cats", "boggle", ["cat", "cats"]),
    "accents": ("L E O N\nX Q Z W\n\nleón", "lines", ["leon"]),
    "Turkish": ("D İ L\nK I Z\n\ndil, kız", "lines", ["dil", "kız"]),
    "LeetCode": ('board = [["c","a"],["x","t"]], words = ["cat","ct"]', "orthogonal", ["cat"]),
    "a named game": ('{"board": ["cat", "xox"], "game": "lines"}', "lines", ["cat"]),
}


def post(server, path, **body):
    return httpx.post(f"{server}/api/{path}", json=body, trust_env=False, timeout=60).json()


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_every_job_has_one_answer(server, wordgrid, case):
    for name, text in FILES.items():
        Path(name).write_text(text)
    answer = case.answer(post(server, case.job, **case.request))
    assert case.holds(answer)
    if case.library:
        assert json.loads(json.dumps(case.library())) == answer
    if case.command:
        printed = list(map(json.loads, wordgrid(*case.command.split()).out.splitlines()))
        assert printed == (answer if isinstance(answer, list) else [answer])


def test_the_table_has_every_job():
    assert {case.job for case in CASES.values()} == {name for name in ROUTES if "." not in name}


@pytest.mark.parametrize("name", QUESTIONS)
@pytest.mark.parametrize("rules", [None, "squaredle"])
def test_all_three_agree(server, wordgrid, name, rules):
    text, game, found = QUESTIONS[name]
    words = None if wg.parse(text, "board").words else ["act", "cat"]
    Path("b.txt").write_text(text)
    options = [*(["--rules", rules] if rules else []), *(["--word", "act,cat"] if words else [])]
    command = json.loads(wordgrid("solve", "b.txt", *options, "--format", "json").out)
    service = post(server, "solve", board=text, rules=rules, words=words)
    with warnings.catch_warnings(action="ignore"):
        library = [
            wg.solve(each, words, rules).to_json() for each in (text, wg.read("b.txt", "board"))
        ]
        scores = wg.score_boards([text], words, rules).tolist()
        one = wg.find(text, found[0], rules)
    answers = [
        (each["rules"], each["board"], [(m["word"], m["path"]) for m in each["words"]])
        for each in (command, service, *library)
    ]
    assert answers == [answers[0]] * 4
    assert post(server, "score", boards=[text], rules=rules, words=words)["scores"] == scores
    assert scores == [command["score"]]
    assert post(server, "find", board=text, word=found[0], rules=rules)["match"] == one.to_json()
    if rules is None:
        assert (command["rules"], [match["word"] for match in command["words"]]) == (game, found)


def test_what_is_left_out_of_a_board_is_said_everywhere(server, wordgrid):
    text = "Sunday game\n\nca\nts"
    for path, body in {
        "solve": {"board": text},
        "find": {"board": text, "word": "cat"},
        "check": {"board": text, "word": "cat"},
        "round": {"board": text, "players": []},
        "explain": {"board": text, "words": ["cat"]},
        "score": {"boards": ["cats", text]},
    }.items():
        assert "'Sunday game'" in post(server, path, **body)["note"]
    for call in (
        wg.solve,
        wg.Board.parse,
        wg.answers,
        wg.score_changes,
        lambda text: wg.find(text, "cat"),
        lambda text: wg.score_boards(["cats", text]),
    ):
        with pytest.warns(wg.ReadingWarning, match="'Sunday game'") as caught:
            call(text)
        assert caught[0].filename == __file__
    ran = wordgrid("score", "-", stdin='{"board": ["ca", "ts"], "game": "lines"}\n' * 5)
    assert "line 1: took the rules lines" in ran.err
    assert "2 more boards" in ran.err


def test_markers_and_borders_need_no_warning(tmp_path):
    (tmp_path / "a.txt").write_text("1. cat\n2. dog")
    with warnings.catch_warnings(action="error"):
        assert wg.solve("  1 2\n1 c a\n2 t s", wg.Lexicon.read(tmp_path / "a.txt")).words == ["cat"]


def test_a_short_list_s_missing_entries_are_named_under_any_rules(wordgrid):
    assert json.loads(wordgrid("solve", "cats", "--word", "cat,Emu", "--format", "json").out)[
        "missing"
    ] == ["Emu"]
    assert "Not found  Emu" in wordgrid("solve", "cats", "--word", "cat,Emu").out


def test_a_word_that_is_hidden_twice_is_said_to_be_and_neither_copy_is_leftover(wordgrid):
    command = "solve", "cathoz/tacikz/zzcats", "--rules", "lines", "--word", "cat,cats"
    solved = json.loads(wordgrid(*command, "--format", "json").out)
    cat, cats = solved["words"]
    assert {tuple(path[0]) for path in [cat["path"], *cat["again"]]} == {(0, 0), (1, 2)}
    assert "again" not in cats
    assert solved["leftover"] == "hozikzzz"
    assert "Twice" in wordgrid(*command).out
