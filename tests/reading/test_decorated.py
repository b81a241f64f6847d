"""Any board or list, however it is dressed up, reads as the clean one does."""

import json

import pytest
from decorations import GRIDS, LISTS, LITERAL_GRIDS
from effort import given_mostly_answered, tried
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg

WORDS = [word for word in wg.Lexicon.builtin("common") if 3 <= len(word) <= 9][::97]
WORDS += ["niño", "кошка", "φως", "x-ray", "don't", "किताब", "דג"]
lists = st.lists(st.sampled_from(WORDS), min_size=4, max_size=12, unique=True)
line_ends = st.sampled_from(["\n", "\r\n", " \n"])
few = tried(1 / 6)


@st.composite
def boards(draw):
    alphabet = draw(st.sampled_from(["abcdeilnorst", "ABCDEILNORST", "кошта", "ÑAEIOS"]))
    row = st.lists(st.sampled_from(alphabet), min_size=(n := draw(st.integers(3, 7))), max_size=n)
    return draw(st.lists(row, min_size=3, max_size=7))


@pytest.mark.parametrize("name", LISTS)
@few
@given(lists, line_ends)
def test_a_list(name, words, line_end):
    assert wg.parse(LISTS[name](words).replace("\n", line_end), "words").words == words


@pytest.mark.parametrize("name", [*GRIDS, *(f"literal {name}" for name in LITERAL_GRIDS)])
@few
@given(boards(), line_ends)
def test_a_board(name, rows, line_end):
    dress = GRIDS.get(name) or LITERAL_GRIDS[name.removeprefix("literal ")]
    reading = wg.parse(dress(rows).replace("\n", line_end), "board")
    assert (reading.board, reading.words) == (wg.Board(rows), None)


@tried(4)
@given(
    boards(),
    lists,
    st.sampled_from([name for name in GRIDS if name != "double spaced"]),
    st.sampled_from(
        [n for n in LISTS if n.startswith(("plain", "marked", "commas", "gaps", "tabs"))]
    ),
    st.sampled_from(["", "In the kitchen\n\n", "# Puzzle 3\n", "Name: ____\nMy Own Puzzle\n\n"]),
    st.sampled_from(["\n\n", "\n\nWords:\n", "\nFind these words\n"]),
)
def test_a_worksheet(rows, words, grid, listed, title, between):
    text = title + GRIDS[grid](rows) + between + LISTS[listed](words)
    as_long_as_rows = grid.startswith("packed") and {len(word) for word in words} == {len(rows[0])}
    if not as_long_as_rows:
        reading = wg.parse(text, "board")
        assert (reading.board, reading.words) == (wg.Board(rows), words)
        assert bool(reading.title) or not title


@few
@given(boards(), lists, st.sampled_from([", ", "\n"]), st.sampled_from(["board", "words", None]))
def test_leetcode_s_line_whatever_is_expected(rows, words, gap, expect):
    text = f"Input: board = {json.dumps(rows)}{gap}words = {json.dumps(words)}\nOutput: ['eat']"
    reading = wg.parse(text, expect)
    assert (reading.board, reading.words) == (wg.Board(rows), words)


PIECES = ["a", "b ", "cat", "Qu", "Word", "\n", "\n\n", " ", "  ", "1", "2. ", "words = ", "board="]
PIECES += [*",;\t/|[]{}()\"'“:#-.•é\u0301"]


@given_mostly_answered(
    0.3,
    st.lists(st.sampled_from(PIECES), max_size=25),
    st.sampled_from(["board", "words", None]),
    times=14,
)
def test_any_text_is_read_or_refused(pieces, expect):
    reading = wg.parse("".join(pieces), expect)
    assert reading.board or reading.words
    assert json.loads(json.dumps(reading.to_json())) and isinstance(reading.note(), str)
