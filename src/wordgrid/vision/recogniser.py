"""The two PaddleOCR models that RapidOCR installs. They are run directly, so nothing is fetched."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from itertools import accumulate, groupby, pairwise
from math import ceil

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
_FEWEST_COMPANIONS = 5
_MOST_TEXTS_FOLLOWED = 40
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
    """What each of the model's outputs stands for. The first means that there is nothing new."""
    listed = _model("rec").get_modelmeta().custom_metadata_map["character"].splitlines()
    return ["", *(unicodedata.normalize("NFKC", each) for each in listed), " "]


def _run(name: str, pictures: Pixels) -> NDArray[np.float32]:
    keep_time()
    planes = np.repeat(pictures[:, None].astype(np.float32) / 127.5 - 1, 3, axis=1)
    chances: NDArray[np.float32] = _model(name).run(None, {"x": planes})[0]
    return chances


def guess_once(glyphs: Sequence[Glyph]) -> list[Guesses]:
    """Guess with no second reading, for glyphs of which many may be nothing at all."""
    return [guesses for _, guesses in sorted(_guessed(glyphs, range(len(glyphs)), 0).items())]


def guess_cells(glyphs: Sequence[Glyph]) -> list[Guesses]:
    """Guess what each glyph is, by setting them in lines in a shuffled order.

    Alone, a T could be a Chinese character. In its own row, it could be bent to a likelier word.
    A glyph that is in doubt is read again beside others.
    """
    every = range(len(glyphs))
    guesses = _guessed(glyphs, every, 0)
    doubts = {at: max(guesses[at].values(), default=0) < _BEYOND_DOUBT for at in every}
    doubtful = [at for at in every if doubts[at]][:_MOST_READ_AGAIN]
    if not doubtful:
        return [guesses[at] for at in every]
    company = [at for at in every if not doubts[at]]
    for readings in 1, 2:  # so far, which is also the seed of the next
        beside = SplitMix64(readings).shuffled(company)[: max(len(doubtful), _FEWEST_COMPANIONS)]
        again = _guessed(glyphs, [*doubtful, *beside], readings)
        for at in doubtful:
            old, new = guesses[at], again[at]
            guesses[at] = {
                text: (readings * old.get(text, 0) + new.get(text, 0)) / (readings + 1)
                for text in (*old, *new)
            }
    return [guesses[at] for at in every]


def _guessed(glyphs: Sequence[Glyph], chosen: Iterable[int], seed: int) -> dict[int, Guesses]:
    """Read the `chosen` glyphs once. The guesses are by each glyph's index."""
    order = SplitMix64(seed).shuffled(chosen)
    lines = ceil(len(order) / _IN_A_LINE)
    guesses: dict[int, Guesses] = {}
    for first in range(lines):
        line = order[first::lines]
        guesses.update(zip(line, _guessed_in_line([glyphs[at] for at in line]), strict=True))
    return guesses


def _guessed_in_line(glyphs: Sequence[Glyph]) -> list[Guesses]:
    """Each glyph gets a whole number of the model's columns, so its outputs can be told apart."""
    columns = [min(ceil((glyph.width + _GAP) / _COLUMN), WIDTH // _COLUMN) for glyph in glyphs]
    inks = []
    for glyph, count in zip(glyphs, columns, strict=True):
        width = count * _COLUMN
        left = (WIDTH - width) // 2
        inks.append(glyph.ink[:, left : left + width])
    strip = np.pad(np.hstack(inks), ((0, 0), (_COLUMN, _COLUMN)))
    chances = _run("rec", 255 - strip[None])[0]
    starts = [0, *(1 + end for end in accumulate(columns[:-1])), len(chances)]
    return [_decoded(chances[start:stop]) for start, stop in pairwise(starts)]


def _decoded(chances: NDArray[np.float32]) -> Guesses:
    """Sum over the ways in which the model's columns can spell each short text."""
    texts = {("", 0): 1.0}  # by the text so far, and the last column's output
    for column in chances:
        likely = np.flatnonzero(column > _UNLIKELY).tolist()
        longer: dict[tuple[str, int], float] = {}
        for (text, last), chance in texts.items():
            for index in likely:
                # The same output twice running is one character.
                spelled = text if index == last else text + characters()[index].strip()
                if len(spelled) <= _MOST_IN_A_CELL:
                    key = spelled, index
                    longer[key] = longer.get(key, 0) + chance * float(column[index])
        texts = dict(sorted(longer.items(), key=lambda each: -each[1])[:_MOST_TEXTS_FOLLOWED])
    guesses: Guesses = {}
    for (text, _), chance in texts.items():
        guesses[text] = guesses.get(text, 0) + chance
    return guesses


def text_boxes(grey: Pixels) -> list[Points]:
    """The corners of a box round each line of text, clockwise from its top left."""
    from rapidocr.ch_ppocr_det.utils import DBPostProcess

    scale = min(_SIDE_FOR_TEXT / max(grey.shape), 1.5)
    size = [max(32, round(side * scale / 32) * 32) for side in grey.shape[::-1]]
    small = np.asarray(cv2.resize(grey, size, interpolation=cv2.INTER_AREA), np.uint8)
    outline = DBPostProcess(box_thresh=0.5, unclip_ratio=1.6, use_dilation=True)
    return [np.array(box, float) for box in outline(_run("det", small[None]), grey.shape[:2])[0]]


def read_line(grey: Pixels, box: Points) -> list[tuple[str, float, float]]:
    """The characters in `box`, each with how far along it stands, from 0 to 1, and its chance."""
    length, height = np.hypot(*(box[[1, 3]] - box[0]).T)
    width = int(np.clip(HEIGHT * length / max(height, 1), 16, _LONGEST_LINE * HEIGHT))
    upright = np.array([(0, 0), (width, 0), (width, HEIGHT), (0, HEIGHT)], np.float32)
    matrix = cv2.getPerspectiveTransform(box.astype(np.float32), upright)
    line = cv2.warpPerspective(
        grey, matrix, (width, HEIGHT), None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE
    )
    chances = _run("rec", np.asarray(line, np.uint8)[None])[0]
    best = chances.argmax(axis=1).tolist()
    sureness = chances.max(axis=1).tolist()
    read = []
    for index, run in groupby(range(len(best)), key=best.__getitem__):
        if index:
            columns = list(run)
            chance = max(sureness[at] for at in columns)
            read.append((characters()[index], columns[0] / len(best), chance))
    return read
