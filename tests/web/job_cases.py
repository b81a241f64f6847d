"""One table of cases for every job, to which each front end is held."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import wordgrid as wg


class Case(NamedTuple):
    job: str
    request: dict
    command: str | None
    """Its output is JSON, a line for each result. It may name the `FILES`."""
    library: Callable[[], object] | None
    answer: Callable[[dict], object]
    """Takes from a job's reply what the command prints and the library gives."""
    holds: Callable[[object], bool]
    """What the answer must be, so that they cannot agree on nonsense."""


def only(*keys):
    return lambda reply: {key: reply[key] for key in keys}


def found(result):
    return sorted(match["word"] for match in result["words"])


def as_json(results):
    return [result.to_json() for result in results]


def are_the_two_themes(puzzles):
    return [(each["title"], found(each)) for each in puzzles] == [
        ("Sky", ["moon", "sun"]),
        ("Sea", ["crab", "wave"]),
    ]


BOGGLE = wg.Rules.preset("boggle")
WORDS = ["act", "cat", "cats"]
LIST = "--word act,cat,cats"
ASKED = {"board": "ca/ts", "words": WORDS}
PLAYERS = {"Ann": ["cat", "cats"], "Bo": ["cat", "dog"]}
FILES = {
    "pets.txt": "Pets\n\n1. cat\n2. dog\n3. rabbit",
    "themes.csv": "Theme,Word\nSky,sun\nSky,moon\nSea,crab\nSea,wave",
    "boards.txt": "ca/ts\nca/tx",
    "Ann.txt": "cat\ncats",
    "Bo.txt": "cat\ndog",
}
PETS = ["cat", "dog", "rabbit"]

CASES = {
    "solve": Case(
        "solve",
        {"board": "ca/ts", "words": "common", "min_length": 4},
        "solve ca/ts --words common --min-length 4 --format json",
        lambda: wg.solve("ca/ts", "common", replace(BOGGLE, min_length=4)).to_json(),
        lambda reply: reply,
        lambda answer: found(answer) == ["acts", "cast", "cats", "scat"],
    ),
    "find": Case(
        "find",
        {"board": "ca/ts", "word": "c?t", "words": "common"},
        "find ca/ts c?t --words common --format json",
        lambda: {"match": wg.find("ca/ts", "c?t", words="common").to_json()},
        lambda reply: reply,
        lambda answer: answer["match"]["word"] == "cat",
    ),
    "score": Case(
        "score",
        {"boards": ["ca/ts", "ca/tx"], "words": WORDS},
        f"score boards.txt {LIST}",
        lambda: wg.score_boards(["ca/ts", "ca/tx"], WORDS).tolist(),
        lambda reply: reply["scores"],
        lambda answer: answer == [3, 2],
    ),
    "a count of words": Case(
        "score",
        {"boards": ["ca/ts", "ca/tx"], "words": WORDS, "rules": "word-hunt", "goal": "words"},
        f"score boards.txt {LIST} --rules word-hunt --for words",
        lambda: wg.score_boards(["ca/ts", "ca/tx"], WORDS, "word-hunt", goal="words").tolist(),
        lambda reply: reply["scores"],
        lambda answer: answer == [3, 2],
    ),
    "check": Case(
        "check",
        ASKED | {"word": "cats"},
        None,
        lambda: wg.check("ca/ts", "cats", WORDS).to_json(),
        lambda reply: reply,
        lambda answer: answer["ok"],
    ),
    "round": Case(
        "round",
        ASKED | {"players": [{"name": name, "words": words} for name, words in PLAYERS.items()]},
        f"check ca/ts Ann.txt Bo.txt {LIST} --format json",
        lambda: wg.score_round("ca/ts", PLAYERS, WORDS).to_json(),
        lambda reply: reply,
        lambda answer: [player["score"] for player in answer["players"]] == [1, 0],
    ),
    "play": Case(
        "play",
        ASKED,
        None,
        lambda: [match.word for match in wg.answers("ca/ts", WORDS).required],
        lambda reply: [match["word"] for match in reply["required"]],
        lambda answer: sorted(answer) == WORDS,
    ),
    "roll": Case(
        "roll",
        {"count": 2, "seed": 1, "min_words": 150, "words": "common"},
        "roll --count 2 --seed 1 --min-words 150 --words common --format json",
        lambda: [
            {"board": board.map(BOGGLE.played).rows}
            for board in wg.roll(2, seed=1, min_words=150, words="common")
        ],
        lambda reply: reply["boards"],
        lambda answer: min(len(wg.solve(b["board"], "common").words) for b in answer) >= 150,
    ),
    "explain": Case(
        "explain",
        ASKED | {"rules": "boggle"},
        f"explain ca/ts {LIST} --rules boggle --format json",
        None,
        lambda reply: reply,
        lambda answer: sorted(answer["found"]) == WORDS,
    ),
    "read": Case(
        "read",
        {"text": FILES["pets.txt"]},
        "read pets.txt --format json",
        lambda: wg.read("pets.txt").to_json(),
        only("board", "words", "title", "left_out"),
        lambda answer: (answer["title"], answer["words"]) == ("Pets", PETS),
    ),
    "a class set": Case(
        "puzzle",
        {"words_text": FILES["pets.txt"], "count": 2, "seed": 1, "difficulty": "hard"},
        "puzzle pets.txt --count 2 --seed 1 --difficulty hard --format json",
        lambda: as_json(wg.class_set(2, PETS, seed=1, difficulty="hard")),
        lambda reply: reply["sheets"],
        lambda answer: list(map(found, answer)) == [PETS, PETS],
    ),
    "a sheet for each theme": Case(
        "puzzle",
        {"words_text": FILES["themes.csv"], "seed": 1},
        "puzzle themes.csv --seed 1 --format json",
        lambda: as_json(wg.themed(wg.read_themes("themes.csv"), seed=1)),
        lambda reply: reply["sheets"],
        are_the_two_themes,
    ),
    "a built-in theme": Case(
        "puzzle",
        {"theme": ["pets"], "difficulty": "easy", "seed": 1},
        "puzzle pets --difficulty easy --seed 1 --format json",
        lambda: as_json(
            wg.themed(
                wg.builtin_themes("pets", difficulty="easy", seed=1), difficulty="easy", seed=1
            )
        ),
        lambda reply: reply["sheets"],
        lambda answer: [(each["title"], len(each["words"])) for each in answer] == [("Pets", 10)],
    ),
    "themes": Case(
        "themes",
        {"text": "pumpkin"},
        "themes pumpkin --format json",
        None,
        lambda reply: [reply["themes"]],  # the command prints them as one array
        lambda answer: "halloween" in [each["name"] for each in answer[0]],
    ),
    "book": Case(
        "book",
        {"words_text": FILES["themes.csv"], "seed": 1},
        "book themes.csv --seed 1 --format json",
        lambda: wg.book(wg.read_themes("themes.csv"), seed=1).to_json(),
        lambda reply: reply["puzzles"],
        are_the_two_themes,
    ),
}
