"""Calling a Python solution in LeetCode's form. As a program: `python -m` this, TASK, FILE."""

import json
import reprlib
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from wordgrid.learn import pasted
from wordgrid.learn.practice.claims import RESTORED
from wordgrid.learn.practice.fields import BOARD, QUERIES, WORD, WORDS, Case, read_case

Names = dict[str, Any]

NOT_AN_ANSWER = "not an answer: "
"""It begins a line that shows what was returned, where that is of the wrong type."""


def _exist(names: Names, rows: Sequence[str], word: str) -> list[str]:
    board = list(map(list, rows))
    answer = pasted.search_method(names, one_word=True)(board, word)
    _report_on(board, rows)
    return [_truth(answer)]


def _trie(names: Names, words: Sequence[str], queries: Sequence[tuple[str, str]]) -> list[str]:
    if "Trie" not in names:
        raise pasted.NotThere("there is no class Trie")
    trie = names["Trie"]()
    for word in words:
        trie.insert(word)
    return [_truth(getattr(trie, name)(asked)) for name, asked in queries]


def _find_words(names: Names, rows: Sequence[str], words: Sequence[str]) -> list[str]:
    board = list(map(list, rows))
    answer = pasted.search_method(names, one_word=False)(board, list(words))
    found = pasted.as_words(answer)
    _report_on(board, rows)
    is_no_list = found is None or "" in found  # an empty line would not be seen
    return [NOT_AN_ANSWER + reprlib.repr(answer)] if is_no_list else sorted(found or ())


def _report_on(board: list[list[str]], rows: Sequence[str]) -> None:
    is_restored = board == list(map(list, rows))
    print(f"\ncheck: {RESTORED.name}: {'yes' if is_restored else 'no'}")


def _truth(answer: object) -> str:
    truth = pasted.as_truth(answer)
    return NOT_AN_ANSWER + reprlib.repr(answer) if truth is None else json.dumps(truth)


_CALLS: dict[str, Any] = {"1": _exist, "4": _trie, "6": _find_words}
_FIELDS = {"1": (BOARD, WORD), "4": (WORDS, QUERIES), "6": (BOARD, WORDS)}


def answer(task: str, names: Names, case: Case) -> list[str]:
    """The lines that a whole program would print."""
    lines: list[str] = _CALLS[task](names, *case)
    return lines


def own_traceback(error: BaseException, file: str) -> str:
    """What Python would print, with only the learner's frames."""
    if isinstance(error, pasted.NotThere):
        return f"{file}: {error}"
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename == file]
    return "".join(report.format())


def main(task: str, file: str) -> None:
    case = read_case(_FIELDS[task], sys.stdin.read())
    sys.setrecursionlimit(pasted.RECURSION_LIMIT)
    try:
        with redirect_stdout(sys.stderr):  # LeetCode lets a solution print
            code = compile(pasted.read_code(Path(file)), file, "exec")
            lines = answer(task, pasted.load(code), case)
    except Exception as error:
        sys.exit(own_traceback(error, file))
    print(*lines, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
