"""The program that tries a learner's code on many cases, and shrinks the first that it fails.

Its input is a `Trials`. The code runs in this one process, so hundreds of cases take a second. If
it hangs or exits, the process ends, so the `Progress` is written down before each case.
"""

import faulthandler
import json
import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise
from pathlib import Path
from typing import TextIO, TypedDict

from wordgrid.learn import pasted
from wordgrid.learn.lesson import words_on
from wordgrid.learn.practice.fields import BOARD, WORDS, Case
from wordgrid.learn.practice.judge import Miss, shrunk
from wordgrid.learn.practice.program import Fault
from wordgrid.learn.watch.events import Puzzle

_MOST_SHRINKING_RUNS = 20_000
_SHRINKING_SECONDS = 5
_MOST_PAIRS = 100


class Trials(TypedDict):
    file: str
    log: str
    one_word: bool
    directions: Sequence[str]
    puzzles: Sequence[Puzzle]
    seconds: float
    """The time that each puzzle may take."""


class Progress(TypedDict):
    passed: int
    """How many puzzles have passed. If not all, the next has failed or has ended the process."""
    smallest: Puzzle | None
    """The puzzle that failed, as far as it has been shrunk."""
    untidy: int | None
    """The index of the first puzzle that passed, but whose board was left changed."""
    before: Puzzle | None
    """A case after which `smallest` fails, though it passes by itself."""


def no_progress() -> Progress:
    return {"passed": 0, "smallest": None, "untidy": None, "before": None}


@dataclass
class Trier:
    job: Trials
    log: TextIO

    def run(self) -> None:
        self.progress = no_progress()
        if self._passes_each_alone():
            self._try_in_pairs()

    def _passes_each_alone(self) -> bool:
        for rows, words in self.job["puzzles"]:
            self._note()
            if miss := self._try((tuple(rows), tuple(words))):
                self._keep(miss)
                shrunk(
                    miss,
                    (BOARD, WORDS),
                    self._try,
                    _MOST_SHRINKING_RUNS,
                    _SHRINKING_SECONDS,
                    on_smaller=self._keep,
                )
                return False
            if self.is_changed and self.progress["untidy"] is None:
                self.progress["untidy"] = self.progress["passed"]
            self.progress["passed"] += 1
        self._note()
        return True

    def _try_in_pairs(self) -> None:
        """LeetCode runs every case in one process, so nothing may be left over from the last."""
        for before, (rows, words) in islice(pairwise(self.job["puzzles"]), _MOST_PAIRS):
            if miss := self._try((tuple(rows), tuple(words)), before):
                self.progress["before"] = before
                try_after = partial(self._try, before=before)
                smallest = shrunk(
                    miss, (BOARD, WORDS), try_after, _MOST_SHRINKING_RUNS, _SHRINKING_SECONDS
                )
                self._keep(smallest)
                return

    def _keep(self, miss: Miss) -> None:
        self.progress["smallest"] = miss.case[0], miss.case[1]
        self._note()

    def _note(self) -> None:
        print(json.dumps(self.progress), file=self.log, flush=True)

    def _try(self, case: Case, before: Puzzle | None = None) -> Miss | None:
        rows, words = case
        job = self.job
        if len(set(words)) < len(words):  # on LeetCode, they all differ
            return None
        expected = sorted(words_on(rows, words, job["directions"]))
        faulthandler.dump_traceback_later(job["seconds"], exit=True, file=sys.stdout)
        try:
            names = pasted.load(job["file"])  # afresh, as it is when it is watched
            if before:
                pasted.search(names, *before, job["one_word"])
            found, board = pasted.search(names, rows, words, job["one_word"])
        except BaseException as error:
            return Miss(Fault.CRASH, type(error).__name__, case, expected, [])
        finally:
            faulthandler.cancel_dump_traceback_later()
        self.is_changed = board != list(map(list, rows))
        if found is not None and sorted(found) == expected:
            return None
        return Miss(Fault.WRONG, "", case, expected, found or [])


if __name__ == "__main__":
    given: Trials = json.load(sys.stdin)
    with Path(given["log"]).open("w", encoding="utf-8") as log, Path(os.devnull).open("w") as sink:
        sys.stdout = sys.stderr = sink
        Trier(given, log).run()
        os._exit(0)  # a thread of the learner's would keep it waiting
