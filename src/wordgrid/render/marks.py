"""What a printed page is made of. Lengths are in points, from the page's top left corner."""

from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from math import atan2, cos, pi, sin
from typing import Literal, NamedTuple

Point = tuple[float, float]


class Text(NamedTuple):
    x: float
    baseline: float
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    grey: int = 0


class Line(NamedTuple):
    points: list[Point]
    width: float
    closed: bool = False


class Shade(NamedTuple):
    points: list[Point]
    grey: int


@dataclass
class Page:
    width: float
    height: float
    marks: list[Text | Line | Shade] = field(default_factory=list)

    def svg(self) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self.width:g} {self.height:g}" '
            f'width="{self.width:g}pt" height="{self.height:g}pt" '
            'font-family="Roboto, Helvetica, Arial, sans-serif" stroke-linejoin="round">\n'
            '<rect width="100%" height="100%" fill="#fff"/>\n'
            + "\n".join(map(_element, self.marks))
            + "\n</svg>\n"
        )


def _element(mark: Text | Line | Shade) -> str:
    if isinstance(mark, Text):
        weight = ' font-weight="bold"' if mark.bold else ""
        return (
            f'<text x="{mark.x:.1f}" y="{mark.baseline:.1f}" font-size="{mark.size:.1f}"{weight} '
            f'text-anchor="{mark.anchor}" fill="{_colour(mark.grey)}">{escape(mark.text)}</text>'
        )
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in mark.points)
    if isinstance(mark, Shade):
        return f'<polygon points="{points}" fill="{_colour(mark.grey)}"/>'
    tag = "polygon" if mark.closed else "polyline"
    return f'<{tag} points="{points}" fill="none" stroke="#000" stroke-width="{mark.width:.2f}"/>'


def _colour(grey: int) -> str:
    return "#" + f"{grey:02x}" * 3


def capsule(centres: list[Point], radius: float) -> list[Point]:
    """The outline round a path, straight or bent: out along one side and back along the other."""
    tour = [*centres, *centres[-2:0:-1]]
    headings = [atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise([*tour, tour[0]])]
    outline = []
    for at, (x, y) in enumerate(tour):
        heading = headings[at - 1] - pi / 2
        turn = (headings[at] - headings[at - 1] + 0.75 * pi) % (2 * pi) - 0.75 * pi
        if len(tour) == 1:
            turn = 2 * pi
        if turn < -0.01:  # the inside of a bend is a corner
            arms = [(heading + turn / 2, radius / cos(turn / 2))]
        else:
            pieces = round(turn / (pi / 14))
            arms = [(heading + turn * n / max(pieces, 1), radius) for n in range(pieces + 1)]
        outline += [(x + length * cos(angle), y + length * sin(angle)) for angle, length in arms]
    return outline
