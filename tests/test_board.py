import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordgrid import Board, InputError

BEST = Board(["pers", "latg", "sine", "ters"])
QU = Board([["qu", "i", "t"], "abc", "def"])


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("pers/latg/sine/ters", BEST),
        ("/PERS / LATG / SINE / TERS/", BEST),
        ("perslatgsineters\n", BEST),
        ("p e r s l a t g s i n e t e r s", BEST),
        ("pers latg sine ters", BEST),
        ("p e r s, l a t g, s i n e, t e r s", BEST),
        ("pers, latg, sine, ters", BEST),
        ("\n  pers \r\n\r\n\tlatg\rsine\nters", BEST),
        ("\tpers\n\tlatg\n\tsine\n\tters", BEST),
        ("pers,,\nlatg,,\nsine,,\nters,,\n,,", BEST),
        ("4 4\np e r s\nl\u00a0a\u2003t\u3000g\ns i n e\nt e r s", BEST),
        ("\ufeff;P;E;R;S;\n;L;A;T;G;\n;;;;;\n;S;I;N;E\n;T;E;R;S;;", BEST),
        ('"p", "e", "r", "s"\n"l","a","t","g"\ns,i,n,e\nt,e,r,s', BEST),
        ("p\te\tr\ts\nl\ta\tt\tg\ns\ti\tn\te\nt\te\tr\ts", BEST),
        ('["pers", "latg", ["s", "i", "n", "e"], "ters"]', BEST),
        ('{"board": ["pers", "latg", "sine", "ters"], "score": 1}', BEST),
        ("per\u200bs/latg/sine/ters", BEST),
        ("QuIT/ABC/DEF", QU),
        ("quitabcdef", QU),
        ("quit abc def", QU),
        ("Qu i t/a b c/d e f", QU),
        ("qu/it", Board(["qu", "it"])),
        ("2 3\nabcdef", Board(["abc", "def"])),
        ("abcd/", Board(["abcd"])),
        ("a\nb\nc", Board(["a", "b", "c"])),
        ("a,,c\n_,e,#", Board(["a.c", ".e."])),
        ("a,b\n.,.\nc,d", Board(["ab", "..", "cd"])),
        ("aß/cd", Board([["a", "ss"], "cd"])),
        ("ni/on\u0303", Board(["ni", "oñ"])),
        ("किम/लक", Board([["कि", "म"], ["ल", "क"]])),
        ("\u1100\u1161나/다라", Board(["가나", "다라"])),
    ],
)
def test_boards_as_people_write_them(text, board):
    assert Board.parse(text) == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("4 4", "empty"),
        ("perslatgsineter", "line 1: .* 15 tiles"),
        ("pers\n\nlat\nsine\nters", "line 3: 'lat' has 3 tiles, but line 1 has 4"),
        ("pers/latg/sin/ters", "row 3: 'sin'"),
        ("pers latg sin ters", "group 3: 'sin'"),
        ("Sunday game\n\npers\nlatg", "line 1 is split .* Remove any title"),
        ("My word game\na b c\nd e f", "line 1: .* title"),
        ("Puzzle,,\na,b,c\nd,e,f", "line 1: 'Puzzle' looks like a title"),
        ("a b c\nd e f\nby Sam Lee", "line 3: .* title"),
        ("Animals\nCATXDOG\nEMUXRAT", "line 1: 'Animals' looks like a title"),
        ("a,b,c,cat\nd,e,f,dog\ng,h,i,", "line 1: 'cat' is in a column of words"),
        ("pers-latg-sine-ters", "'-' is not a letter"),
        ("[['a']]", "double quotes"),
        ("a b\ncd", "line 1 is split into 2 tiles, but line 2"),
        ("3 3\nab\ncd", "line 1 says that the board is 3×3"),
        ("ququa/abcd", "row 2: 'abcd' has 4 tiles"),
        ("ab/c1", "row 2: '1' is not a tile"),
        ("a,b\nc,d e", "line 2: 'd e' is not a tile"),
        ('[["abcdefghi"]]', "limit of 8 letters a tile"),
        ('["ab",\n', "line 2: this is not valid JSON"),
        ("[1]", "row 1 must hold tiles"),
        ('[[["a"]]]', "row 1: a tile must be a string"),
        pytest.param("[" * 100_000, "not a list of rows", id="deep JSON"),
        pytest.param(("a" * 2001 + "\n") * 2000, "limit of 4,000,000 cells", id="too many cells"),
    ],
)
def test_doubtful_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Board.parse(text)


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
    with pytest.raises(InputError, match=r"board\.txt: .*--encoding"):
        Board.read(file)
    assert Board.read(file, "cp1252") == Board(["ét", "éx"])


def test_jupyter_draws_the_tiles():
    drawing = ElementTree.fromstring(Board.parse("qu i/t .")._repr_svg_())
    assert [text.text for text in drawing.findall("{*}text")] == ["Qu", "I", "T"]
