"""The two PaddleOCR models that RapidOCR installs. They are run directly, so nothing is fetched."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, groupby, pairwise

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from wordgrid.system.chance import SplitMix64
from wordgrid.system.clock import keep_time
from wordgrid.vision.glyphs import HEIGHT, WIDTH, Glyph
from wordgrid.vision.ink import Points
from wordgrid.vision.pixels import Pixels

Guesses = dict[str, float]
"""What a cell may hold, in the recogniser's own characters, with the chance of each."""

_IN_A_LINE = 12
_GAP = 7  # pixels between glyphs, at least
_COLUMN = 8  # pixels for each of the model's outputs
_BEYOND_DOUBT = 0.9
_MOST_READ_AGAIN = 60
_MOST_IN_A_CELL = 4
_UNLIKELY = 0.002
_SIDE_FOR_TEXT = 1280
_LONGEST_LINE = 60  # heights


@cache
def _model(name: str) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # for the Windows builds that ignore the environment
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = False  # it would keep the memory of the largest picture
    options.log_severity_level = 3
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    file = files("rapidocr") / "models" / f"PP-OCRv6_{name}_small.onnx"
    return onnxruntime.InferenceSession(str(file), options, ["CPUExecutionProvider"])


@cache
def characters() -> list[str]:
    """In the order of the model's outputs. The first means that there is nothing new."""
    listed = _model("rec").get_modelmeta().custom_metadata_map["character"].splitlines()
    return ["", *(unicodedata.normalize("NFKC", each) for each in listed), " "]


def _run(name: str, pictures: Pixels) -> NDArray[np.float32]:
    keep_time()
    planes = np.repeat(pictures[:, None].astype(np.float32) / 127.5 - 1, 3, axis=1)
    chances: NDArray[np.float32] = _model(name).run(None, {"x": planes})[0]
    return chances


def guess_once(glyphs: Sequence[Glyph]) -> list[Guesses]:
    """As `guess_cells`, for glyphs of which many may be nothing at all."""
    return [guesses for _, guesses in sorted(_guessed(glyphs, range(len(glyphs)), 0).items())]


def guess_cells(glyphs: Sequence[Glyph]) -> list[Guesses]:
    """They are set in lines, in a shuffled order.

    Alone, a T could be a Chinese character. In its own row, it could be bent to a likelier word.
    A glyph that is in doubt is read again beside others.
    """
    every = range(len(glyphs))
    guesses = _guessed(glyphs, every, 0)
    doubts = {at: max(guesses[at].values(), default=0) < _BEYOND_DOUBT for at in every}
    doubtful = [at for at in every if doubts[at]][:_MOST_READ_AGAIN]
    company = [at for at in every if not doubts[at]]
    for seed in (1, 2) if doubtful else ():
        beside = SplitMix64(seed).shuffled(company)[: max(len(doubtful), 5)]
        again = _guessed(glyphs, [*doubtful, *beside], seed)
        for at in doubtful:
            guesses[at] = {
                text: (seed * guesses[at].get(text, 0) + again[at].get(text, 0)) / (seed + 1)
                for text in (*guesses[at], *again[at])
            }
    return [guesses[at] for at in every]


def _guessed(glyphs: Sequence[Glyph], chosen: Iterable[int], seed: int) -> dict[int, Guesses]:
    order, guesses = SplitMix64(seed).shuffled(chosen), dict[int, Guesses]()
    lines = -(-len(order) // _IN_A_LINE)
    for line in (order[first::lines] for first in range(lines)):
        columns = [min(-(-(glyphs[at].width + _GAP) // _COLUMN), WIDTH // _COLUMN) for at in line]
        inks = [
            glyphs[at].ink[:, (WIDTH - count * _COLUMN) // 2 :][:, : count * _COLUMN]
            for at, count in zip(line, columns, strict=True)
        ]
        strip = np.pad(np.hstack(inks), ((0, 0), (_COLUMN, _COLUMN)))
        chances = _run("rec", 255 - strip[None])[0]
        starts = [0, *(1 + end for end in accumulate(columns[:-1])), len(chances)]
        guesses |= {
            at: _decoded(chances[a:b]) for at, (a, b) in zip(line, pairwise(starts), strict=True)
        }
    return guesses


def _decoded(chances: NDArray[np.float32]) -> Guesses:
    """Sum over the ways in which the model's columns can spell each short text."""
    texts = {("", 0): 1.0}
    for column in chances:
        likely = np.flatnonzero(column > _UNLIKELY).tolist()
        longer: dict[tuple[str, int], float] = {}
        for (text, last), chance in texts.items():
            for index in likely:
                key = (text if index == last else text + characters()[index].strip()), index
                if len(key[0]) <= _MOST_IN_A_CELL:
                    longer[key] = longer.get(key, 0) + chance * float(column[index])
        texts = dict(sorted(longer.items(), key=lambda each: -each[1])[:40])
    guesses: Guesses = {}
    for (text, _), chance in texts.items():
        guesses[text] = guesses.get(text, 0) + chance
    return guesses


def text_boxes(grey: Pixels) -> list[Points]:
    """Round each line of text, clockwise from its top left."""
    from rapidocr.ch_ppocr_det.utils import DBPostProcess

    scale = min(_SIDE_FOR_TEXT / max(grey.shape), 1.5)
    size = [max(32, round(side * scale / 32) * 32) for side in grey.shape[::-1]]
    small = np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)
    outline = DBPostProcess(box_thresh=0.5, unclip_ratio=1.6, use_dilation=True)
    return [np.array(box, float) for box in outline(_run("det", small[None]), grey.shape[:2])[0]]


def read_line(grey: Pixels, box: Points) -> list[tuple[str, float, float]]:
    """Its characters, each with how far along the box it stands, from 0 to 1, and its chance."""
    length, height = np.hypot(*(box[[1, 3]] - box[0]).T)
    width = int(np.clip(HEIGHT * length / max(height, 1), 16, _LONGEST_LINE * HEIGHT))
    upright = np.array([(0, 0), (width, 0), (width, HEIGHT), (0, HEIGHT)], np.float32)
    matrix = cv2.getPerspectiveTransform(box.astype(np.float32), upright)
    line = cv2.warpPerspective(
        grey, matrix, (width, HEIGHT), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
    )
    chances = _run("rec", np.asarray(line, np.uint8)[None])[0]
    best, sureness = chances.argmax(axis=1).tolist(), chances.max(axis=1).tolist()
    runs = ((index, list(run)) for index, run in groupby(range(len(best)), key=best.__getitem__))
    return [
        (characters()[index], run[0] / len(best), max(sureness[at] for at in run))
        for index, run in runs
        if index
    ]
