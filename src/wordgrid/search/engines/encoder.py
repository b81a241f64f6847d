"""Tiles as numbers, and their letters as arrays: all that kernels see of them. Compiled."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordgrid.rules import Rules
from wordgrid.tiles import Tile


class Encoder(dict[str | None, int]):
    """From a board's tiles to their numbers, which it gives out as it meets them. A hole is 0."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.played = [""]
        """Each number's tile, as the rules read it."""
        self[None] = self["."] = 0

    def __missing__(self, text: str) -> int:
        played = self.rules.played(text)
        if self.rules.weighs_tiles:
            self.rules.worth(Tile.parse(played))  # a letter with no value is refused here
        self[text] = number = len(self.played)
        self.played.append(played)
        return number


class Faces(NamedTuple):
    """What some tiles can spell, in the codes of some alphabet."""

    first_face: NDArray[np.uint32]
    """Tile t has the faces from `first_face[t]` up to `first_face[t + 1]`."""
    first_code: NDArray[np.uint32]
    """Likewise for each face's codes."""
    codes: NDArray[np.uint32]
    texts: list[str]


def encode(
    tiles: Sequence[str], code_of: Callable[[str], int | None], any_letter: Sequence[str] = ()
) -> Faces:
    """A wildcard has a face for `any_letter`. A face with a letter that has no code is left out."""
    first_face, first_code, codes, texts = [0], [0], list[int | None](), []
    for text in tiles:
        faces: Sequence[str] = [text] if text else []
        if text and not text.isalpha():
            tile = Tile.parse(text)
            faces = any_letter if tile.is_wild else tile.faces
        for face in faces:
            if None not in (coded := list(map(code_of, face))):
                codes += coded
                first_code.append(len(codes))
                texts.append(face)
        first_face.append(len(texts))
    return Faces(
        np.array(first_face, np.uint32),
        np.array(first_code, np.uint32),
        np.array(codes, np.uint32),
        texts,
    )
