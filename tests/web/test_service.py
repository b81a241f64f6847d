import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from urllib.parse import urlsplit

import httpx
import pytest
from pydantic import TypeAdapter

import wordgrid as wg
from wordgrid.jobs.replies import Refusal
from wordgrid.model.games import PRESETS
from wordgrid.web.app import create_app
from wordgrid.web.server import address_of, listen

BEST = "pers/latg/sine/ters"


@pytest.fixture(scope="module")
def client(server):
    """A client that fails its test on any JSON reply that is not as the schema says."""
    models = {route.path: getattr(route, "response_model", None) for route in create_app().routes}

    def check(reply):
        model = models.get(reply.request.url.path) if reply.is_success else Refusal
        if reply.request.method == "POST" and model:
            TypeAdapter(model).validate_json(reply.read(), strict=True, extra="forbid")

    hooks = {"response": [check]}
    with httpx.Client(base_url=server, timeout=30, trust_env=False, event_hooks=hooks) as client:
        yield client


@pytest.mark.parametrize("rules", ["boggle", "lines"])
def test_solve_answers_as_the_command_does(client, wordgrid, rules):
    words = ["quit", "<script>", "It"]
    reply = client.post("/api/solve", json={"board": "q i t/. e s", "words": words, "rules": rules})
    options = [f"--word={word}" for word in words]
    printed = wordgrid("solve", "q i t/. e s", "--rules", rules, "--format", "json", *options).out
    assert reply.json() == json.loads(printed) | {"note": reply.json()["note"]}
    assert reply.headers["content-type"] == "application/json"


def test_the_server_s_list_is_the_default(client):
    for words, name in (None, "common"), ("english", "english"):
        reply = client.post("/api/score", json={"boards": [BEST, ["ca", "ts"]], "words": words})
        expected = wg.score_boards([BEST, "cats"], wg.Lexicon.builtin(name)).tolist()
        assert reply.json() == {"scores": expected}


def test_read_gives_values_and_a_puzzle_takes_them(client):
    def read(text, **options):
        return client.post("/api/read", json={"text": text, **options}).json()

    sheet = read("Pets\n\nC A T\nD . G\n\n1. cat\n2. dog\nGood luck", expect="words")
    assert sheet["tiles"] == [["C", "A", "T"], ["D", None, "G"]]
    assert (sheet["title"], sheet["words"], sheet["parts"]) == (
        "Pets",
        ["cat", "dog"],
        ["Good luck"],
    )
    assert read("a, b\nc\nd", expect="words")["choice"]["values"] == ["1", "all"]
    table = "Theme,Word,Clue\nPets,cat,It purrs\nPets,dog,It barks\nSky,sun,It shines"
    themes = read(table, expect="words", themes=None)["themes"]
    made = client.post("/api/book", json={"lists": themes, "clues": True}).json()["puzzles"]
    assert [(each["title"], each["words"][0]["clue"]) for each in made] == [
        ("Pets", "It purrs"),
        ("Sky", "It shines"),
    ]


def test_special_tiles(client):
    body = {"board": "c:dw a|o/? t", "rules": "ruzzle"}
    solved = client.post(
        "/api/solve", json=body | {"words": ["at", "cat"], "top": 1, "looks": True}
    )
    assert solved.json()["words"] == [
        {"word": "cat", "points": 12, "path": [[0, 0], [0, 1], [1, 1]]}
    ]
    assert solved.json()["looks"]["c:dw"] == {"label": "C", "value": 4, "bonus": "dw"}
    assert client.post("/api/find", json=body | {"word": "co?"}).json()["match"]["word"] == "cot"
    scored = {"boards": [body["board"]], "rules": "ruzzle", "words": ["cat"]}
    assert client.post("/api/score", json=scored).json() == {"scores": [12]}


def test_a_puzzle_takes_the_library_s_options(client):
    options = {
        "size": "6x7",
        "seed": 3,
        "directions": ["S"],
        "fold_accents": True,
        "language": "es",
    }
    reply = client.post(
        "/api/puzzle", json={"words": ["árbol"], "lower_case": True} | options
    ).json()
    made = wg.puzzle(["árbol"], **options)
    assert reply["pages"] == made.svg_pages(wg.Sheet(lower_case=True))


def test_find_and_explain(client):
    assert client.post("/api/find", json={"board": BEST, "word": "zoo"}).json() == {"match": None}
    match = client.post("/api/find", json={"board": [["c", "a"], [None, "t"]], "word": "CAT"})
    assert match.json()["match"] == {"word": "cat", "points": 1, "path": [[0, 0], [0, 1], [1, 1]]}
    assert client.post("/api/explain", json={"board": "ca/st", "words": ["cat", "cta"]}).json()[
        "found"
    ] == ["cat"]


def test_a_word_that_through_leaves_out_is_not_missing(client):
    body = {"board": "cat/dog", "words": ["cat", "dog", "emu"], "rules": "lines", "through": [0, 0]}
    reply = client.post("/api/solve", json=body).json()
    assert ([m["word"] for m in reply["words"]], reply["missing"]) == (["cat"], ["emu"])


def test_through_counts_every_path_of_a_word(client):
    for cell in [0, 0], [0, 2]:
        body = {"board": "cac/xtx", "words": ["cat", "tax"], "through": cell}
        (match,) = client.post("/api/solve", json=body).json()["words"]
        assert match["path"][0] == cell


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("solve", {}, "board"),
        ("solve", {"board": "abc"}, "3 tiles"),
        ("solve", {"board": BEST, "rule": "boggle"}, "rule"),
        ("solve", {"board": BEST, "rules": "chess"}, "choose from"),
        ("solve", {"board": BEST, "words": __file__}, "no built-in list"),
        ("solve", {"board": "a" * 51 * 51}, "2,500 cells"),
        ("solve", {"board": BEST, "words": ["a"] * 50_001}, "50,000 words"),
        ("solve", {"board": "\ud800"}, "not a tile"),
        ("find", {"board": BEST, "word": "a" * 1001}, "1,000 letters"),
        ("score", {"boards": [BEST] * 10_001}, "10,000 boards"),
        ("score", {"boards": [BEST, ""]}, "board 2"),
        ("score", {"boards": ["a" * 201 * 201]}, "40,000 cells"),
        ("puzzle", {"words": ["cat"], "size": "61x60"}, "3,600 cells"),
        ("puzzle", {"words": ["elephant"], "size": "5"}, "'elephant' has 8 letters"),
        ("puzzle", {"words": ["cat"], "shape": __file__}, "no shape"),
        ("puzzle", {"words": []}, "empty"),
        ("puzzle", {"words": ["cat"], "title": "\U00012f90"}, "no font here has"),
        ("book", {"words_text": "Good,Sums\ncat,1+1"}, "the theme 'Sums'"),
        ("book.pdf", {"words_text": "A,B\ncat,dog", "trim": "3x3"}, "from 4x6"),
        ("score", {"boards": [[[1] * 300_000]]}, "boards[0][0][0] is wrong: expected str"),
        ("score", {"boards": [BEST], **dict.fromkeys(map(str, range(60_000)))}, "called '0'"),
        ("roll", {"count": 1000}, "10,000 cells"),
        ("round", {"board": BEST, "players": [{"name": "A", "words": []}] * 2}, "same name"),
        ("solve", {"board": BEST, "words": "sent:0"}, "no longer has"),
        ("solve", [], "must be a JSON object"),
        ("solve", {"board": BEST, "through": [0]}, "through is wrong: expected array of length 2"),
        ("explain", {"board": BEST, "words": "english"}, "array"),
        ("explain", {"board": BEST, "words": ["cat"], "max_steps": 20_001}, "max_steps"),
    ],
)
def test_bad_requests_name_their_cause(client, path, body, cause):
    headers = {"content-type": "application/json"}
    reply = client.post(f"/api/{path}", content=json.dumps(body), headers=headers)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]
    assert "--" not in reply.json()["detail"]


@pytest.mark.slow
def test_slow_searches_end_undecided_and_do_not_starve_health(client, endless):
    board, words = endless
    requests = [("find", {"board": board, "word": words[0][:1000]})] * 3
    requests += [("score", {"boards": [board], "words": [words[0][:1000]]})]
    with ThreadPoolExecutor(4) as pool:
        slow = [
            pool.submit(client.post, f"/api/{path}", json=body | {"rules": "orthogonal"})
            for path, body in requests
        ]
        wait(slow, timeout=0.5)
        assert client.get("/health").json()["status"] == "ok"
        assert not any(future.done() for future in slow)
        assert sorted(future.result().status_code for future in slow) == [503, 503, 504, 504]


def test_the_schema_lists_the_endpoints(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/solve", "/api/find", "/api/score", "/api/explain", "/health"} <= paths.keys()


def test_a_port_in_use_is_a_clear_error(wordgrid):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, err = wordgrid("serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1])
    assert (status, "already in use" in err) == (2, True)


def test_a_missing_extra_is_one_line(wordgrid, monkeypatch):
    monkeypatch.delitem(sys.modules, "wordgrid.web.server", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    status, _, err = wordgrid("serve")
    assert (status, err.count("\n"), ".[web]" in err) == (2, 1, True)


def test_a_word_a_round_and_a_roll_are_as_in_the_library(client):
    body = {"board": "ca/ts", "word": "cat", "path": [[0, 0], [0, 1], [1, 1]]}
    refused = {"ok": False, "reason": "other-letters", "match": None}
    assert client.post("/api/check", json=body).json() == refused
    lists = {"Ann": ["cat", "cats"], "Bo": ["cat"]}
    players = [{"name": name, "words": words} for name, words in lists.items()]
    reply = client.post("/api/round", json={"board": "ca/ts", "players": players}).json()
    assert reply == wg.score_round("ca/ts", lists, "common").to_json()
    order = {"count": 2, "seed": 1, "min_words": 40}
    boards = client.post("/api/roll", json=order | {"answers": True}).json()["boards"]
    made = [wg.answers(board, "common") for board in wg.roll(**order, required="common")]
    assert boards == json.loads(json.dumps([each.to_json() for each in made]))


def test_every_game_has_a_name_and_a_description(client):
    games = client.get("/api/options").json()["rules"]
    assert sorted(games) == PRESETS
    assert all(game["title"] and game["about"] for game in games.values())


def test_a_server_that_listens_everywhere_gives_an_address_that_a_phone_can_use():
    with listen("0.0.0.0", 0) as listener:
        address = urlsplit(address_of(listener))
        assert (address.hostname != "0.0.0.0", address.port) == (True, listener.getsockname()[1])
