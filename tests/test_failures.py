"""No failure loses a file, prints a traceback, or passes for an answer."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import wordgrid as wg

WRITERS = {
    "out.svg": ["solve", "cats", "--svg"],
    "out.wgl": ["compile", "words.txt", "-o"],
    "out.pdf": ["puzzle", "words.txt", "-o"],
    "sheet.svg": ["puzzle", "words.txt", "-o"],
    "out.html": ["explain", "cats", "--word", "cat", "-o"],
    "out.json": ["optimize", "--size", 2, "--steps", 1, "--checkpoint"],
    "out.txt": ["practice", "judge", 1, "true", "--save"],
}


@pytest.fixture
def write(wordgrid):
    Path("words.txt").write_text("cat\ndog\n")
    return lambda name, to=None: wordgrid(*WRITERS[name], to or name)


@pytest.mark.parametrize("name", WRITERS)
def test_a_command_replaces_only_a_writable_file_of_its_own_kind(write, name):
    file = Path(name)
    file.write_text("my\nwords\n")
    assert (write(name).status, file.read_text()) == (2, "my\nwords\n")

    file.unlink()
    assert write(name).status == write(name).status < 2

    file.chmod(0o444)
    before, (status, _, err) = file.stat().st_ino, write(name)
    assert (status, "read-only" in err, file.stat().st_ino) == (2, True, before)


@pytest.mark.parametrize("text", ["3\napple\nbanana\n", "2 2\nca\nts\n", "1779\n8\n", '[["a"]]\n'])
def test_the_judge_does_not_save_over_what_is_only_like_an_input(write, text):
    Path("out.txt").write_text(text)
    assert (write("out.txt").status, Path("out.txt").read_text()) == (2, text)


def test_no_sheet_is_written_if_its_key_cannot_be(write):
    Path("sheet-key.svg").write_text("notes")
    assert (write("sheet.svg").status, Path("sheet.svg").exists()) == (2, False)


def test_a_lexicon_is_not_compiled_on_to_itself(write, wordgrid):
    write("out.wgl")
    assert "is an input too" in wordgrid("compile", "out.wgl", "-o", "./out.wgl").err


def test_the_library_does_not_save_over_a_word_list(tmp_path):
    (tmp_path / "words.txt").write_text("cat")
    with pytest.raises(wg.InputError, match="not a compiled word list"):
        wg.Lexicon(["cat"]).save(tmp_path / "words.txt")


@pytest.mark.parametrize("trouble", ["loop", "loop/", "words.txt/", "absent/", "long" * 99])
@pytest.mark.parametrize("name", WRITERS)
def test_a_name_that_cannot_be_written_is_blamed(write, name, trouble):
    Path("loop").symlink_to("loop")
    Path("loop" + name).symlink_to("loop" + name)
    status, _, err = write(name, trouble + name)
    assert (status, f"wordgrid: {trouble}{name}: " in err) == (2, True)


@pytest.mark.parametrize(
    "command",
    [
        ["solve"],
        ["score"],
        ["solve", "cats", "--words"],
        ["solve", "cats", "--rules"],
        ["roll", "--shape"],
        ["puzzle", "words.txt", "-o", "out.pdf", "--font"],
    ],
)
def test_a_name_that_cannot_be_read_is_blamed(write, wordgrid, command):
    Path("loop.txt").symlink_to("loop.txt")
    status, _, err = wordgrid(*command, "loop.txt")
    assert (status, "loop.txt" in err, err.count("\n")) == (2, True, 1)


def in_a_shell(line, **streams):
    command = f'"{sys.executable}" -m wordgrid {line}'
    return subprocess.run(command, shell=True, stderr=subprocess.PIPE, text=True, **streams)


@pytest.mark.parametrize("line", ["find cats dog", "find cats cat", "roll --seed 1", "--help"])
def test_a_closed_pipe_is_neither_found_nor_absent(line):
    reading, writing = os.pipe()
    os.close(reading)
    ran = in_a_shell(line, stdout=writing)
    os.close(writing)
    assert (ran.returncode, ran.stderr) == (141, "")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("find cats cat >&-", 2, "standard output"),
        ("find cats dog >/dev/full", 2, "standard output"),
        ("find - cat <&-", 2, "standard input"),
        ("score - <&-", 2, "standard input"),
        ("practice run 1 <&-", 2, "standard input"),
        ("find abc cat 2>&-", 2, ""),
        ("find abc cat 2>/dev/full", 2, ""),
        ("find cats dog <&- 2>&-", 1, ""),
    ],
)
def test_closed_and_full_streams(line, status, cause):
    ran = in_a_shell(line, stdout=subprocess.PIPE)
    assert (ran.returncode, cause in ran.stderr, "Traceback" in ran.stderr) == (status, True, False)
    assert "wordgrid:" not in ran.stdout


@pytest.mark.parametrize(("fault", "status"), [(KeyError, 70), (MemoryError, 2), (OSError, 2)])
def test_an_unforeseen_fault_is_not_an_absent_word(wordgrid, monkeypatch, fault, status):
    def fail(*arguments, **options):
        raise fault

    monkeypatch.setattr("wordgrid.jobs.finding.find", fail)
    assert wordgrid("find", "cats", "dog").status == status
