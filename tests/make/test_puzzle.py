import json
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path
from zlib import crc32

import oracle
import pytest

import wordgrid as wg
from wordgrid.lexicon.rude import rude_words
from wordgrid.make.puzzle.making import DIFFICULTIES

LINES, SNAKES = wg.Rules.preset("lines"), wg.Rules.preset("orthogonal")
COMMON = list(wg.Lexicon.builtin("common"))
SHORT = [word for word in COMMON if len(word) <= 5 and set(word) <= set("aeinprstu")]
ORDINARY = [word for word in COMMON if 4 <= len(word) <= 9]


def runs(path):
    """Every stretch of a path, read either way."""
    spans = [
        path[start:end] for start in range(len(path)) for end in range(start + 1, len(path) + 1)
    ]
    return {*spans, *(span[::-1] for span in spans)}


def assert_sound(made, words, avoid=(), bends=False):
    """An independent scan: each word is there, and there is no other copy and no avoided word."""
    rows, paths = made.board.rows, {hidden.word: hidden.path for hidden in made.words}
    assert set(paths) == set(words)
    for word, path in paths.items():
        oracle.assert_legal(rows, wg.Match(word, path, 1), SNAKES if bends else LINES)
        is_a_part = any(len(other) > len(path) and path in runs(other) for other in paths.values())
        assert made.message or not is_a_part
    within_words = set().union(*map(runs, paths.values()))
    letters = {tile for row in rows for tile in row}
    for word in filter(
        letters.issuperset, {*words, *avoid, *rude_words(wg.Rules(""), letters - {None})}
    ):
        for rules in [LINES, SNAKES][: 1 + bends]:
            assert set(oracle.paths(rows, word, rules)) <= within_words, word


def unused(made):
    used = {cell for hidden in made.words for cell in hidden.path}
    tiles = oracle.tiles_of(made.board.rows, LINES)
    return "".join(made.board[cell] for cell in tiles if cell not in used)


@pytest.mark.slow
@pytest.mark.parametrize("first", range(0, 1000, 100))
def test_a_thousand_puzzles_of_short_overlapping_words(first):
    for seed in range(first, first + 100):
        chance = random.Random(seed)
        words, avoid = chance.sample(SHORT, chance.randint(2, 10)), chance.sample(SHORT, 4)
        words += [words[0][::-1], words[1] + "s"]
        difficulty = ["easy", "medium", "hard"][seed % 3]
        size = [None, 9][seed % 2]
        words += [f"r{seed % 7}d2", str(1000 + seed)] * (seed % 5 == 0)
        secret = chance.sample(ORDINARY, seed % 4 // 2)
        message = " ".join(chance.sample(ORDINARY, 5)) if seed % 14 == 0 else None
        message = message if min(map(len, words + avoid)) > 2 else None  # it would spell them
        difficulty = "hard" if message else difficulty  # or a reversed word would be refused
        options = {"difficulty": difficulty, "avoid": avoid, "secret": secret, "message": message}
        made = wg.puzzle(words, size, seed=seed, **options)
        assert_sound(made, words + secret, avoid)
        allowed = replace(LINES, directions=DIFFICULTIES[difficulty])
        for word, path, _ in made.words:
            oracle.assert_legal(made.board.rows, wg.Match(word, path, 1), allowed)
            copies = set(map(frozenset, oracle.paths(made.board.rows, word, LINES)))
            assert (word in made.repeated) == (len(copies) > 1)
        if message:
            spelled = message.replace(" ", "")
            assert unused(made)[: len(spelled) if made.has_filler else None] == spelled


@pytest.mark.parametrize("seed", range(25))
def test_words_that_bend(seed):
    words = [*random.Random(seed).sample(SHORT, 6), "banana"]
    made = wg.puzzle(words, seed=seed, bends=True)
    assert_sound(made, words, bends=True)
    rows, columns = map(set, zip(*made.words[-1].path, strict=True))
    assert min(len(rows), len(columns)) > 1


@pytest.mark.parametrize(
    "words",
    [
        ["sun", "sunspot", "venus", "radar", "star", "rats", "starlight"],
        ["a", "at", "cat", "i", "it"],
        ["aa", "aaa", "ab"],
        ["z"],
        ["class", "grape"],
        ["किताब", "कमल"],
        ["".join(letters) for letters in product("ab", repeat=3)],
    ],
    ids=lambda words: words[0],
)
def test_awkward_lists(words):
    for seed in range(5):
        assert_sound(wg.puzzle(words, seed=seed), words)


@pytest.mark.parametrize("directions", [["E", "W"], ["E", "W", "S", "SE"]])
def test_a_word_and_its_reversal_share_their_cells_where_both_ways_are_allowed(directions):
    for seed in range(5):
        star, rats = wg.puzzle(["STAR", "RATS"], seed=seed, directions=directions).words
        assert star.path == rats.path[::-1]
        assert star.path[0][0] == star.path[1][0]


def test_words_overlap_along_a_line_only_where_they_must():
    assert str(wg.puzzle(["carpet", "petal"], "1x8", seed=1).board) == "carpetal/"
    carpet, petal = wg.puzzle(["carpet", "petal"], "1x11", seed=1).words
    assert set(carpet.path).isdisjoint(petal.path)


@pytest.mark.parametrize(
    "options", [{}, {"shape": "heart"}, {"bends": True}, {"size": 11}], ids=str
)
def test_the_unused_cells_spell_the_message(options):
    words = ["anchor", "baskets", "candles", "dragons", "engines", "forestry"]
    words += ["garden", "harbour", "island", "jacket", "kitchen", "lantern"]
    made = wg.puzzle(
        words, seed=1, message="Well done: you have found all 12 of the words we hid!", **options
    )
    assert_sound(made, words, bends="bends" in options)
    assert unused(made) == "welldoneyouhavefoundall12ofthewordswehid"


def test_a_message_is_read_the_way_of_its_script():
    made = wg.puzzle(["שלום", "ספר", "ילד"], seed=1, message="כל הכבוד")
    used = {cell for hidden in made.words for cell in hidden.path}
    cells = sorted(oracle.tiles_of(made.board.rows, LINES), key=lambda cell: (cell[0], -cell[1]))
    assert "".join(made.board[cell] for cell in cells if cell not in used) == "כלהכבוד"


@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_solving_a_puzzle_reads_out_its_message(wordgrid, difficulty):
    reversal = "saw\n" * (difficulty == "hard")
    Path("list.txt").write_text(f"was\n{reversal}sun\nsunspot\nR2D2\nRoute 66\n")
    options = "--message", "Top marks for 4B", "--secret", "moon", "--difficulty", difficulty
    made = json.loads(wordgrid("puzzle", "list.txt", *options, "--format", "json").out)
    assert [word["word"] for word in made["words"] if word.get("secret")] == ["moon"]
    Path("grid.txt").write_text("\n".join(" ".join(t or "." for t in row) for row in made["board"]))
    Path("list.txt").write_text(Path("list.txt").read_text() + "moon")
    solve = "solve", "grid.txt", "--words", "list.txt", "--rules", "lines"
    assert json.loads(wordgrid(*solve, "--format", "json").out)["leftover"] == "topmarksfor4b"
    assert wordgrid(*solve).out.endswith("Leftover  topmarksfor4b\n")


def test_an_entry_that_is_not_found_is_offered_its_nearest_line(wordgrid):
    solve = "solve", "xesuoh/mouzex", "--rules", "lines", "--word", "house,mouse,zebra"
    near = json.loads(wordgrid(*solve, "--format", "json").out)["near"]
    assert [(each["entry"], each["spelled"]) for each in near] == [("mouse", "mouze")]
    assert "mouse: mouze, from (1,0) to (1,4)" in wordgrid(*solve).out


@pytest.mark.parametrize("gap", ["", " ", ",", "\t"])
@pytest.mark.parametrize("listed", ["{}\n{}\n{}", "1. {}\n2. {}\n3. {}", "{}, {}, {}", "{} {} {}"])
def test_a_number_search_is_made_and_solved_from_its_text(wordgrid, gap, listed):
    numbers = ["4821", "90210", "1066"]
    made = json.loads(
        wordgrid("puzzle", "-", "--format", "json", stdin=listed.format(*numbers)).out
    )
    grid = "\n".join(map(gap.join, made["board"]))
    text = f"Numbers\n\n{grid}\n\n{listed.format(*numbers)}\n"
    solved = json.loads(
        wordgrid("solve", "-", "--rules", "lines", "--format", "json", stdin=text).out
    )
    assert solved["board"] == made["board"]
    assert sorted(word["word"] for word in solved["words"]) == sorted(numbers)
    assert "For digits, use the lines rules" in wordgrid("solve", "-", stdin=grid).err


def test_numbers_as_they_are_written():
    assert wg.parse("12,345\n67,890", "words").words == ["12,345", "67,890"]
    assert str(wg.parse("4821\nCATX\nDOGY\nCOWZ", "board").board) == "4821/catx/dogy/cowz"


def test_a_list_and_seed_give_the_grid_that_was_released():
    made = wg.puzzle(["Mercury", "Venus", "Earth", "Mars", "Jupiter"], seed=7)
    assert (
        str(made.board) == "jsuavtuh/yurshprv/rmptsmve/euriscun/rarrteju/ehaaiems/ymercury/ttnencia"
    )


def test_entries_with_the_same_letters_are_all_listed():
    well, we_will, _, _ = wg.puzzle(["well", "we'll", "Maße", "Masse"], seed=1).words
    assert (well.path, we_will.entry) == (we_will.path, "we'll")


def test_forwards_is_leftwards_in_a_script_that_is_read_that_way():
    made = wg.puzzle(["שלום", "ספר", "ילד", "כלב"], seed=1, difficulty="easy")
    assert {(b[0] - a[0], b[1] - a[1]) for _, (a, b, *_), _ in made.words} == {(0, -1), (1, 0)}


def test_phrases_are_hidden_as_letters_and_listed_as_written():
    made = wg.puzzle(["Solar  System", "X-ray", "x-RAY", "Halley’s", "Straße"], seed=1)
    assert [(hidden.word, hidden.entry) for hidden in made.words] == [
        ("solarsystem", "Solar System"),
        ("xray", "X-ray"),
        ("halleys", "Halley’s"),
        ("strasse", "Straße"),
    ]


@pytest.mark.parametrize("words", [["niño", "árbol", "corazón"], ["жираф", "ёжик", "щука"]])
def test_the_filler_gives_nothing_away(words):
    made = wg.puzzle(words, 10, seed=1)
    answers = {cell for hidden in made.words for cell in hidden.path}
    filler = {made.board[cell] for cell in product(range(10), repeat=2) if cell not in answers}
    assert filler == set("".join(words))


@pytest.mark.parametrize(("difficulty", "directions"), [("easy", 2), ("medium", 4), ("hard", 8)])
def test_words_cross_spread_out_and_share_the_directions(difficulty, directions):
    for seed in range(10):
        words = random.Random(seed).sample(ORDINARY, 24)
        paths = [
            hidden.path for hidden in wg.puzzle(words, 18, seed=seed, difficulty=difficulty).words
        ]
        moves = Counter((path[1][0] - path[0][0], path[1][1] - path[0][1]) for path in paths)
        cells = Counter(cell for path in paths for cell in path)
        quarters = Counter((r // 9, c // 9) for r, c in cells)
        assert len(moves) == directions
        assert max(moves.values()) - min(moves.values()) <= 3
        assert sum(any(cells[cell] > 1 for cell in path) for path in paths) >= 18
        assert min(quarters.values()) >= len(cells) / 10


@pytest.mark.parametrize("shape", ["circle", "diamond", "heart", "donut", "cross"])
def test_shapes(shape):
    made = wg.puzzle(ORDINARY[::4000], shape=shape, seed=1)
    assert_sound(made, ORDINARY[::4000])
    outline = wg.Shape.named(shape, made.board.width)
    assert tuple(oracle.tiles_of(made.board.rows, LINES)) == outline.cells


@pytest.mark.slow(after=4)
@pytest.mark.parametrize(
    ("words", "options", "reason"),
    [
        (["cat", "Elephant"], {"size": 5}, "'Elephant' has 8 letters, but .* 5 cells"),
        (["horse"], {"size": "3x9", "directions": ["S"]}, "'horse' has 5 letters, but .* 3 cells"),
        (
            ["cat", "dog", "emu", "fox"],
            {"size": "2x3"},
            "'...' could not be placed: there is no room",
        ),
        (
            ["ab", "cab"],
            {"size": "1x5", "avoid": ["ba", "bc", "aa"], "directions": ["E"]},
            "spells|second|no room",
        ),
        (["5 + 5"], {}, "'5 . 5' cannot be hidden"),
        (["cat", "dog"], {"size": 3, "message": "hi"}, "the message is 1 letter short"),
        (["cat", "dog"], {"size": 3, "message": "hello"}, "the message is 2 letters over"),
        (["cat"], {"shape": "heart", "size": 6}, "cannot be recognised below 11×11"),
        (list(map(str, range(10, 40))), {}, "appears a second time"),
        (["cat"], {"secret": ["dog, CAT"]}, "cannot be a secret too"),
        (["cat", "dog"], {"clues": {"cat": "It purrs"}}, "'dog' has no clue"),
        (["cat", "Cat"], {"clues": {"cat": "It purrs", "Cat": "A pet"}}, "'Cat' has two clues"),
        (["cat - gato", "dog: perro"], {}, "and its meaning"),
        (["apple pear plum cherry"], {}, "one phrase"),
        (["--"], {}, "'--' cannot be hidden"),
        ([], {}, "no words"),
        ("cat", {}, "list of strings"),
        (ORDINARY[:1001], {}, "limit of 1,000 words"),
        (["a" * 201], {}, "201 letters"),
    ],
)
def test_a_failure_names_the_word_and_the_reason(words, options, reason):
    with pytest.raises(wg.InputError, match=reason):
        wg.puzzle(words, seed=1, **options)


def test_a_class_set_is_all_different_and_each_can_be_made_again():
    puzzles = list(wg.class_set(30, iter(["cat", "dog"]), seed=5))
    assert len({made.board for made in puzzles}) == 30
    assert wg.puzzle(["cat", "dog"], 5, seed=puzzles[-1].seed) == puzzles[-1]


def test_a_class_set_keeps_the_size_of_its_first_puzzle_however_tight():
    words = random.Random(3).sample(ORDINARY, 20)
    puzzles = list(wg.class_set(40, words, seed=1))
    assert puzzles[0] == wg.puzzle(words, seed=1)
    assert {made.board.width for made in puzzles} == {puzzles[0].board.width}
    assert [made.number for made in puzzles] == [(n, 40) for n in range(1, 41)]


def test_a_shape_is_large_enough_to_be_recognised():
    assert wg.puzzle(["love", "rose", "kiss"], shape="heart", seed=1).board.width == 11


def test_the_seed_is_reported_and_gives_the_same_puzzle_in_another_process(wordgrid):
    Path("list.txt").write_text("\n".join(SHORT[::20]))
    command = ["puzzle", "list.txt", "--format", "json"]
    _, out, err = wordgrid(*command)
    again = [sys.executable, "-m", "wordgrid", *command, "--seed", err.split()[-1]]
    assert subprocess.check_output(again, text=True) == out
    assert set(json.loads(out)["words"][0]) == {"word", "path", "entry"}


def test_the_command_s_options_are_the_library_s(wordgrid):
    Path("avoid.txt").write_text("lob\n")
    options = [
        "--difficulty",
        "hard",
        "--bends",
        "--fold-accents",
        "--avoid",
        "avoid.txt",
        "--seed",
        2,
    ]
    options += [
        "--labels",
        "A,B,C",
        "--paper",
        "letter",
        "--large-print",
        "--lower-case",
        "-o",
        "s.svg",
    ]
    wordgrid("puzzle", "-", *options, stdin="árbol\nsol")
    made = wg.puzzle(
        ["árbol", "sol"], seed=2, difficulty="hard", bends=True, fold_accents=True, avoid=["lob"]
    )
    sheet = wg.Sheet(None, "letter", large_print=True, lower_case=True, labels=("A", "B", "C"))
    assert Path("s.svg").read_text(encoding="utf-8") == made.svg_pages(sheet)[0]


def test_a_class_set_never_repeats_a_board_though_few_are_possible():
    made = wg.class_set(4, ["ab", "cd"], size="2x2", seed=1, difficulty="hard")
    assert len({each.board for each in made}) == 4


def test_a_refusal_says_how_many_words_fit_and_a_size_that_holds_them():
    words = random.Random(1).sample(ORDINARY, 30)
    with pytest.raises(wg.InputError) as refusal:
        wg.puzzle(words, 11, seed=1)
    fit, side = re.search(r"(\d+) of the 30 words fit, and (\d+)×", str(refusal.value)).groups()
    assert 10 < int(fit) < 30
    assert len(wg.puzzle(words, int(side), seed=1).words) == 30


@pytest.mark.parametrize(
    ("options", "checksum"),
    [
        ({}, 1114062745),
        ({"difficulty": "hard"}, 3090696259),
        ({"size": 7, "difficulty": "hard"}, 1573262755),
        ({"bends": True}, 162201855),
        ({"shape": "heart"}, 2748413897),
        ({"message": "well done, you found them", "difficulty": "hard"}, 2175686703),
    ],
)
def test_a_seed_gives_the_puzzle_that_0_3_0_gave(options, checksum):
    words = "sun sunspot star rats at to x comet planet orbit galaxy nebula moon"
    rows = wg.puzzle(words.split(), seed=7, **options).board.rows
    assert crc32(str(rows).encode()) == checksum
