import json
import re
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from xml.etree import ElementTree

import click
import pytest

from wordgrid import cli

QUIT = ("q i/t e", "--word", "Quit", "--word", "quite", "--word", "qit")
COMMAND = [sys.executable, "-m", "wordgrid"]


@pytest.mark.parametrize("command", cli.COMMANDS)
def test_every_command_has_help(wordgrid, command):
    assert f"  {command} " in wordgrid("--help").out
    assert wordgrid(command, "--help").out.startswith(f"Usage: wordgrid {command}")


def test_every_option_is_used_by_some_test():
    def options(command):
        group = isinstance(command, click.Group)
        names = command.list_commands(None) if group else []
        own = [
            each.opts + each.secondary_opts
            for each in command.params
            if isinstance(each, click.Option)
        ]
        return own + [opts for name in names for opts in options(command.get_command(None, name))]

    tests = "".join(file.read_text("utf-8") for file in Path(__file__).parent.rglob("test_*.py"))
    used = set(re.findall(r'"(--?[a-z-]+)["=]', tests))
    assert {opts[-1] for opts in options(cli.wordgrid) if used.isdisjoint(opts)} == set()


def test_version(wordgrid):
    assert wordgrid("--version").out == f"wordgrid, version {version('wordgrid')}\n"


def test_explain_can_keep_found_words_in_the_trie(wordgrid):
    search = "explain", "at/", "--word", "at", "--rules", "orthogonal"
    assert "  prune  " in wordgrid(*search, "--prune").out
    assert "  prune  " not in wordgrid(*search, "--no-prune").out


def test_the_table_shows_the_board_the_rules_and_words_as_written(wordgrid):
    status, out, err = wordgrid("solve", *QUIT)
    assert (status, err) == (0, "")
    for part in ("Qu I", "2 words, 3 points", "boggle", "--plain-q", "(3 words)", "Quit\n"):
        assert part in out
    assert "\x1b" not in out


def test_formats(wordgrid):
    assert wordgrid("solve", *QUIT, "--format", "words").out == "quit\nquite\n"
    assert wordgrid("solve", *QUIT, "--format", "words", "--plain-q").out == "qit\n"
    assert wordgrid("solve", *QUIT, "--format", "csv", "--min-length", 5).out == (
        'word,points,path\nquite,2,"(0,0) (0,1) (1,0) (1,1)"\n'
    )
    assert json.loads(wordgrid("solve", *QUIT, "--format", "json", "--min-length", 5).out) == {
        "board": [["qu", "i"], ["t", "e"]],
        "rules": "boggle",
        "score": 2,
        "words": [{"word": "quite", "points": 2, "path": [[0, 0], [0, 1], [1, 0], [1, 1]]}],
        "missing": ["qit", "Quit"],
    }


def test_a_board_comes_from_the_argument_a_file_or_standard_input(wordgrid):
    Path("mine").write_text("ca\ntx\n")
    for board in ("ca/tx", "mine", "-"):
        ran = wordgrid("solve", board, "--word", "cat", "--format", "words", stdin="ca\ntx")
        assert ran.out == "cat\n"


def test_svg_draws_the_chosen_word(wordgrid):
    wordgrid("solve", *QUIT, "--svg", "board.svg", "--draw", "QUIT")
    drawing = ElementTree.parse("board.svg").getroot()
    assert drawing.find("{*}title").text.endswith("quit")
    assert len(drawing.findall("{*}circle")) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "board.txt"], "board.txt: no such file"),
        (["solve", "ab/cd", "--words", "englsh"], "built-in lists are"),
        (["solve", "ab/cd", "--words", "a.txt", "--word", "b"], "a.txt: no such file"),
        (["solve", "ab/cd", "--rules", "chess"], "choose from big-boggle, boggle"),
        (["solve", "ab/cd", "--encoding", "klingon"], "no text encoding"),
        (["solve", "ab/cd", "--svg", "no/such/folder.svg"], "no such file"),
        (["solve", "ab/cd", "--timeout", "nan"], "timeout must be"),
        (["solve", "ab/cd", "--format", "pdf"], "--format"),
        (["solve", "a" * 5000], "5,000 tiles"),
        (["score", "boards.txt"], "boards.txt: no such file"),
    ],
)
def test_bad_input_is_a_short_message_and_exit_2(wordgrid, arguments, cause):
    status, out, err = wordgrid(*arguments)
    assert (status, out) == (2, "")
    assert cause in err
    assert len(err.splitlines()) <= 2


def test_find_draws_the_path_and_exits_1_for_an_absent_word(wordgrid):
    status, out, _ = wordgrid("find", "ca/tx", "Cat")
    assert status == 0
    assert all(part in out for part in ("C1 A2", "T3 x", "Cat: found, 1 point"))
    assert wordgrid("find", "ca/tx", "dog").status == 1
    assert wordgrid("find", "ca/tx", "dog", "--format", "json") == (1, '{"match": null}\n', "")


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["b"], {"match": {"word": "b", "points": 1, "path": [[0, 1]]}}),
        (["b", "--all"], {"matches": [{"word": "b", "points": 1, "path": [[0, 1]]}]}),
        (["ebe", "--starts"], {"starts": [[0, 0], [0, 2]]}),
        (["ebe", "--walks"], {"walks": 4}),
        (["3", "--walks", "--modulo", "4"], {"walks": 2}),
    ],
)
def test_find_as_json(wordgrid, arguments, printed):
    ran = wordgrid("find", "ebe/", *arguments, "--rules", "orthogonal", "--format", "json")
    assert json.loads(ran.out) == printed


def test_a_straight_line_puzzle_names_what_is_missing_and_draws_its_key(wordgrid):
    Path("list.txt").write_text("Solar System\nX-ray\nHalley’s\nsun\nSUN\n", encoding="utf-8")
    puzzle = "solve", "solarsystem/xrayhalleys", "--words", "list.txt", "--rules", "lines"
    out = wordgrid(*puzzle, "--svg", "key.svg").out
    assert all(part in out for part in ("3 words", "Not found  sun", "Solar System", "Halley’s"))
    assert Path("key.svg").read_text(encoding="utf-8").count("fill-opacity") == 3
    assert wordgrid(*puzzle, "--format", "words")[1:] == (
        "Halley’s\nSolar System\nX-ray\n",
        "Not found: sun\n",
    )
    assert wordgrid(*puzzle, "--directions", "w,s", "--format", "words").out == ""


def test_running_out_of_time_is_exit_3(wordgrid, endless):
    board, (word,) = endless
    status, out, err = wordgrid("solve", board, "--word", word, "--timeout", 0.05)
    assert (status, out) == (3, "")
    assert "undecided" in err


def test_compile_reports_counts_and_writes_a_usable_list(wordgrid):
    Path("list.txt").write_text("cats\nbats\n")
    out = wordgrid("compile", "list.txt", "-o", "list.wgl").out
    assert out.split() == ["words", "2", "trie", "nodes", "9", "DAWG", "nodes", "5"]
    assert wordgrid("solve", "cb/at/xs", "--words", "list.wgl", "--format", "words").out == (
        "bats\ncats\n"
    )


def test_compile_does_not_overwrite_its_list(wordgrid):
    Path("list.txt").write_text("cats\n")
    assert wordgrid("compile", "list.txt", "-o", "./list.txt").status == 2
    assert Path("list.txt").read_text() == "cats\n"


def test_score_takes_mixed_sizes_and_blank_lines_at_the_end(wordgrid):
    boards = "\ufeffcatx\r\nxxx/xxx\nc a t/\n" + "cat" + "x" * 97 + "\n\n \n"
    assert wordgrid("score", "-", "--word", "cat", stdin=boards) == (0, "1\n0\n1\n1\n", "")


@pytest.mark.parametrize("bad", ["", "abc", "ab/c"])
@pytest.mark.parametrize("before", [0, 13_107, 20_000])
def test_score_stops_at_a_bad_line_with_all_earlier_scores(wordgrid, bad, before):
    boards = "catx\n" * before + f"{bad}\ncatx\n"
    status, out, err = wordgrid("score", "-", "--word", "cat", stdin=boards)
    assert (status, out) == (2, "1\n" * before)
    assert f"standard input: line {before + 1}: " in err


@pytest.fixture
def scoring(tmp_path):
    """A process that has started to print scores, and has many more to print."""
    (tmp_path / "boards.txt").write_text("perslatgsineters\n" * 500_000)
    command = [*COMMAND, "score", tmp_path / "boards.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process


def test_a_closed_pipe_is_quiet(scoring):
    scoring.stdout.close()
    assert (scoring.stderr.read(), scoring.wait()) == (b"", 141)


def test_ctrl_c_is_exit_130(scoring):
    scoring.send_signal(signal.SIGINT)
    assert (scoring.communicate()[1].strip(), scoring.returncode) == (b"", 130)


def test_score_reads_packed_boards_of_a_given_size(wordgrid):
    status, out, err = wordgrid(
        "score", "-", "--word", "cat", "--size", "2x3", stdin="catxxx\ncats\n"
    )
    assert (status, out, "line 2" in err, "2×3" in err) == (2, "1\n", True, True)


def test_find_prefers_a_listed_word_for_its_question_mark(wordgrid):
    ran = wordgrid("find", "ca/xt", "ca?", "--words", "common", "--format", "json")
    assert json.loads(ran.out)["match"]["word"] == "cat"
    assert wordgrid("find", "ca/xx", "ca?").status == 0
