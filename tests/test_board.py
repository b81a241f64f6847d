import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgrid import Board, InputError


@given(st.text('aqu /,;\t\n.4"[]é\u0301'))
def test_any_text_is_refused_or_reads_back(text):
    try:
        board = Board.parse(text)
    except InputError:
        return
    assert Board.parse(str(board)) == board


tiles = st.sampled_from([None, "a", "q", "u", "qu", "ing", "ß", "İ", "q̃", "\u1100", "\u1161", "ᾳ"])
rectangles = st.integers(1, 4).flatmap(
    lambda width: st.lists(st.lists(tiles, min_size=width, max_size=width), min_size=1, max_size=4)
)


@given(rectangles)
def test_every_board_survives_str_and_pickle(rows):
    board = Board(rows)
    assert Board.parse(str(board)) == board == pickle.loads(pickle.dumps(board))
    assert "\n" not in str(board)


def test_a_bare_string_is_not_rows():
    with pytest.raises(InputError, match=r"Board\.parse"):
        Board("abcd")


def test_a_file_in_another_encoding_names_the_option(tmp_path):
    file = tmp_path / "board.txt"
    file.write_bytes("ét/éx".encode("cp1252"))
    with pytest.raises(InputError, match=r"board\.txt: .*encoding="):
        Board.read(file)
    assert Board.read(file, "cp1252") == Board(["ét", "éx"])


def test_jupyter_draws_the_tiles():
    drawing = ElementTree.fromstring(Board.parse("qu i/t .")._repr_svg_())
    assert [text.text for text in drawing.findall("{*}text")] == ["Qu", "I", "T"]
