"""Limits of time and memory hold. A test that breaks one hangs or runs out, and is not timed."""

import random
import resource
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wordgrid as wg
from wordgrid.reading.rows import tall_rows
from wordgrid.system.clock import Deadline

COMMAND = [sys.executable, "-m", "wordgrid"]
HARD_WORD = "abbaaabbaababaababbaabbaaaaaaaaaaaaabbbabbaabbbabbabbbbbaaba"


@pytest.mark.timeout(90)
@pytest.mark.parametrize(
    "command",
    [
        ["optimize", "--size", "8x8", "--word", HARD_WORD, "--seed", 1],
        ["roll", "--size", "8x8", "--word", HARD_WORD, "--min-words", 1, "--dice", "none"],
    ],
)
def test_a_search_that_cannot_be_finished_ends_at_its_time_limit(wordgrid, command):
    status, out, err = wordgrid(*command, "--seed", 1, "--timeout", 0.3)
    assert (status, out, "0.3 s" in err) == (3, "", True)


@pytest.mark.timeout(90)
def test_no_search_outlasts_the_deadline_around_it(endless):
    board, words = endless
    with Deadline(0.1).enclosing(), pytest.raises(wg.SearchTimeout, match=r"0\.1 s"):
        wg.solve(board, words, timeout=999)
    assert wg.solve("cats", ["cat"]).words == ["cat"]


def with_little_memory(*arguments, stdin=None):
    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))

    return subprocess.run(
        [*COMMAND, *arguments], stdin=stdin, capture_output=True, text=True, preexec_fn=cap
    )


@pytest.mark.parametrize(
    "command",
    [
        ["score", "/dev/zero"],
        ["solve", "/dev/zero"],
        ["solve", "-"],
        ["read", "/dev/zero"],
        ["solve", "cats", "--words", "/dev/zero"],
        ["solve", "cats", "--rules", "/dev/zero"],
        ["roll", "--shape", "/dev/zero"],
        ["optimize", "--checkpoint", "zero"],
        ["practice", "run", "1"],
    ],
)
def test_endless_input_is_refused_at_its_limit(wordgrid, command):
    with Path("zero").open("wb") as sparse:
        sparse.truncate(1 << 32)
    with Path("/dev/zero").open("rb") as endless:
        ran = with_little_memory(*command, stdin=endless)
    assert (ran.returncode, "longer than the limit" in ran.stderr) == (2, True)


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("row", ["a\n", "a\r", "a/", "a b\n", "a", '["a"],'])
def test_a_board_of_too_many_cells_is_refused_before_it_fills_the_memory(tmp_path, row):
    (tmp_path / "board.txt").write_text(row * (60_000_000 // len(row)))
    ran = with_little_memory("solve", tmp_path / "board.txt")
    assert (ran.returncode, "4,000,000 cells" in ran.stderr) == (2, True)


@pytest.mark.timeout(90)
def test_a_list_of_one_endless_word_is_refused_before_it_is_read():
    with pytest.raises(wg.InputError, match="10,000 letters"):
        wg.parse("a" * 200_000_000, "words")


def test_a_tall_board_takes_a_few_bytes_a_row():
    letters = "".join(random.Random(1).choices("etaoin", k=400 * 400))

    def peak(width, gap):
        text = gap.join(letters[at : at + width] for at in range(0, len(letters), width))
        tracemalloc.start()
        try:
            assert wg.Board.parse(text).width == width
            return tracemalloc.get_traced_memory()[1] / len(letters)
        finally:
            tracemalloc.stop()

    assert max(peak(1, "\n"), peak(1, "/")) < 40  # bytes a cell, of which a row's pointer is 8


@given(
    st.lists(st.lists(st.sampled_from("abЖ."), min_size=2, max_size=2), min_size=5, max_size=8),
    st.sampled_from(["", " ", ","]),
    st.sampled_from(["\n", "\r\n", "\n\n", "/"]),
    st.booleans(),
)
def test_a_tall_board_is_read_as_a_short_one_would_be(rows, gap, end, with_size):
    text = end.join([f"{len(rows)} 2"] * with_size + [gap.join(row) for row in rows]) + end
    assert wg.Board.from_rows(tall_rows(text), None) == wg.Board(rows)


def test_a_fault_far_down_a_tall_board_is_named():
    with pytest.raises(wg.InputError, match="line 150001: 'abc' has 3 tiles"):
        wg.Board.parse("ab\n" * 150_000 + "abc\nab\n")
    assert wg.Board.parse("400 400\n" + "a\n" * 160_000).width == 400


def test_a_trace_has_a_longest_length(wordgrid):
    status, _, err = wordgrid("explain", "cats", "--word", "cat", "--max-steps", 10**9)
    assert (status, "at most 500,000" in err) == (2, True)


@pytest.mark.timeout(60)
@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_program_that_waits_for_its_scores_gets_them(workers):
    command = [*COMMAND, "score", "-", "--word", "cat", "--workers", workers]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for count in 1, 1, 3, 8192, 1, 20_000:  # 8192 such lines fill one read exactly
            process.stdin.write(b"c a/t x\n" * count)
            process.stdin.flush()
            assert process.stdout.read(2 * count) == b"1\n" * count
        process.stdin.close()
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_and_letters_may_be_cut_between_reads(wordgrid, encoding, end):
    Path("boards.txt").write_bytes(end.join(["кот/ххх", "ток/кот", "кит/"] * 9000).encode(encoding))
    ran = wordgrid("score", "boards.txt", "--word", "кот", "--encoding", encoding)
    assert ran == (0, "1\n1\n0\n" * 9000, "")
