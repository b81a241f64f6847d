"""The optimizer's runs on a GPU, a thousand to a group, with anneal.cu."""

from copy import copy
from dataclasses import dataclass
from importlib.resources import files
from threading import Event
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from wordgrid.make.optimize.checkpoint import Position
from wordgrid.make.optimize.leaders import Leaders
from wordgrid.make.optimize.runs import Job, Run, RunReport
from wordgrid.search.engines.cuda import gpu
from wordgrid.search.engines.cuda.engine import CudaEngine
from wordgrid.search.engines.encoder import Encoder
from wordgrid.search.engines.engine import UNSCORED
from wordgrid.search.engines.trie_engine import CODES, MOST_CELLS, UNCODED
from wordgrid.system.errors import InputError

SOURCE = (files(__package__) / "anneal.cu").read_text("utf-8")
_STEPS_PER_LAUNCH = 128  # in the smallest room. Each larger one, with its slower boards, has half.
_MOST_NOTED = 16

# This is Run in anneal.cu.
RUN = np.dtype(
    [
        ("chance", "u8"),
        *[(name, "i8") for name in ("score", "best", "step", "last_step", "overflowed")],
        ("noted_count", "i8"),
        ("noted_scores", "i8", _MOST_NOTED),
        ("tiles", "u1", MOST_CELLS),
        ("best_tiles", "u1", MOST_CELLS),
        ("noted", "u1", (_MOST_NOTED, MOST_CELLS)),
    ]
)


@dataclass
class CudaJob(Job):
    """A job for a GPU. While one group is merged and bred again, the two others keep it busy.

    Its runs may change any cell.
    """

    group: ClassVar[int] = 1024
    ahead: ClassVar[int] = 3 * group

    def __post_init__(self) -> None:
        if self.constraints:
            raise InputError("a GPU cannot keep tiles, words or dice. Use the device cpu")
        _Group(self, [])  # which refuses a game that the GPU cannot play

    @property
    def patience(self) -> int:
        return 3 * self.ahead

    def anneal_group(self, runs: list[Run], stop: Event) -> list[RunReport]:
        group = _Group(self, runs)
        leaders = copy(self.no_leaders)

        def is_over() -> bool:
            return self.must_stop(stop) or leaders.best >= self.target

        goes_on = True
        while goes_on:
            goes_on = group.advance(max(runs[0].floor, leaders.floor))
            group.add_noted(leaders)
            self.under_way[runs[0].number] = group.reports(leaders, 1)[0]
            goes_on = goes_on and not is_over()
        reports = group.reports(leaders, len(runs))
        for at in np.flatnonzero(group.states["overflowed"]).tolist():
            if not is_over():  # so even the largest room was too small
                finished = self.anneal(runs[at]._replace(position=reports[at].position), stop)
                reports[at] = finished._replace(boards=finished.boards + reports[at].boards)
        self.under_way.update((report.number, report) for report in reports)
        return reports


class _Group:
    """Some runs as the kernel has them."""

    def __init__(self, job: Job, runs: list[Run]) -> None:
        self.job, self.runs = job, runs
        shape = job.shape
        self.engine = CudaEngine(job.lexicon, job.rules)
        encoder = Encoder(job.rules)
        letters = list(map(encoder.__getitem__, job.letters))
        tiles = [[encoder[tile] for tile in run.position.tiles] for run in runs]
        best_tiles = [[encoder[tile] for tile in run.position.best] for run in runs]
        self.texts = np.array(["", *(text for text, number in encoder.items() if number)], object)
        self.engine.learn(encoder.played)
        fits = self.engine.suits and shape.height * shape.width <= MOST_CELLS
        if fits:
            self.game = self.engine.game(shape.height, shape.width)
        if not fits or len(self.texts) > UNCODED or UNCODED in self.engine.codes:
            raise InputError(
                f"a GPU can optimize boards of up to {MOST_CELLS} cells and {CODES} letters, where "
                "paths bend and length decides the points. Use the device cpu"
            )
        self.room = 0
        """The smallest of `gpu.ROOMS` in which no board has yet overflowed."""
        self.letters = np.array(letters, np.uint8)
        self.places = np.array(shape.places, np.uint8)
        self.states = states = np.zeros(len(runs), RUN)
        states["chance"] = [run.position.chance for run in runs]
        states["step"] = [run.position.step for run in runs]
        states["last_step"] = [max(run.last_step, run.position.step) for run in runs]
        states["score"] = states["best"] = UNSCORED
        for name, boards in ("tiles", tiles), ("best_tiles", best_tiles):
            states[name][:, self.places] = np.reshape(boards, (-1, len(self.places)))

    def advance(self, floor: int) -> bool:
        """Launch the kernel once, and return whether it has more to do."""
        steps = _STEPS_PER_LAUNCH >> self.room
        job = self.job
        run_length, hot, cold = job.schedule
        gpu.run(
            gpu.kernel("anneal", len(self.game.neighbours), gpu.ROOMS[self.room], SOURCE),
            len(self.runs),
            self.game,
            self.engine.codes,
            *(self.letters, np.int32(len(self.letters))),
            *(self.places, np.int32(len(self.places)), np.int32(job.shape.width)),
            *(np.int32(run_length), np.float64(hot), np.float64(cold)),
            *(np.int64(floor), np.int64(job.target), np.int32(steps)),
            self.states.view(np.uint8),
            result=self.states,
        )
        overflowed = self.states["overflowed"] != 0
        if overflowed.any() and self.room + 1 < len(gpu.ROOMS):
            self.room += 1
            return True
        return not np.all(overflowed | (self.states["step"] == self.states["last_step"]))

    def add_noted(self, leaders: Leaders) -> None:
        """Add the boards that the runs noted, best first, so that the floor rises past the rest."""
        is_noted = np.arange(_MOST_NOTED) < self.states["noted_count"][:, None]
        scores, boards = self.states["noted_scores"][is_noted], self.states["noted"][is_noted]
        for score in np.unique(scores)[::-1].tolist():
            if score < leaders.floor:
                break
            equals = np.unique(boards[scores == score][:, self.places], axis=0)
            enough = equals[: leaders.size * len(leaders.symmetries)]
            leaders.add((score, tiles) for tiles in self.texts[enough].tolist())

    def reports(self, leaders: Leaders, count: int) -> list[RunReport]:
        """The reports of the first `count` runs. The very first carries the boards of all."""
        states = self.states[:count]
        numbers = (states[name].tolist() for name in ("step", "chance"))
        boards = (self._as_text(states[name]) for name in ("tiles", "best_tiles"))
        positions = map(Position, *numbers, *boards)
        bests = states["best"].tolist()
        return [
            RunReport(run.number, position, best, leaders.ranked if run is self.runs[0] else [])
            for run, position, best in zip(self.runs, positions, bests, strict=False)
        ]

    def _as_text(self, boards: NDArray[np.uint8]) -> Any:
        return self.texts[boards[:, self.places]].tolist()
