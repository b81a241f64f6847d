"""What every page and picture is made of. Lengths are from its top left corner."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape
from itertools import chain, pairwise
from math import atan2, cos, inf, pi, sin
from typing import Literal, NamedTuple

from wordgrid.model.letters import is_right_to_left
from wordgrid.system.files import FileKind

Point = tuple[float, float]
BLACK, WHITE = "#000000", "#ffffff"

_ARC_STEP = pi / 14  # the angle that one straight piece of a curve turns through
_SHARPEST_INWARDS = 0.75 * pi  # any sharper turn is taken the other way round, as an end is

_SVG_STYLE = 'font-family="Roboto, Helvetica, Arial, sans-serif" stroke-linejoin="round"'
# An editor that saves one of ours again opens it in its own way, and then it is the user's.
OUR_SVG = FileKind.starting("a page that wordgrid drew", rf"<svg [^>\n]* {_SVG_STYLE}".encode())


class Text(NamedTuple):
    x: float
    baseline: float
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "start"
    bold: bool = False
    colour: str = BLACK
    turn: int = 0
    """How far it is turned, in degrees clockwise about its anchor."""
    room: float = inf
    """The width that it must keep to, in a font that is wider than was thought."""


class Line(NamedTuple):
    points: list[Point]
    width: float
    closed: bool = False
    colour: str = BLACK
    dashes: tuple[float, float] | None = None
    has_round_ends: bool = False


class Shade(NamedTuple):
    points: list[Point]
    colour: str
    opacity: float = 1


class Box(NamedTuple):
    centre: Point
    width: float
    height: float
    radius: float
    colour: str
    edge: str | None = None
    edge_width: float = 1


class Disc(NamedTuple):
    centre: Point
    radius: float
    colour: str
    edge: str | None = None
    edge_width: float = 1


class Image(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    jpeg: bytes


PlainMark = Text | Line | Shade | Box | Disc | Image


class Letters(NamedTuple):
    """A grid of texts that look alike. It takes far less memory and time than one for each."""

    first: Text
    """How the one at the top left is set, whatever its text."""
    pitch: float
    rows: Sequence[Sequence[str | None]]

    @property
    def distinct(self) -> set[str]:
        return set(filter(None, chain.from_iterable(self.rows)))

    def plain(self) -> Iterator[Text]:
        first, pitch = self.first, self.pitch
        for r, row in enumerate(self.rows):
            for c, text in enumerate(row):
                if text:
                    yield Text(first.x + c * pitch, first.baseline + r * pitch, text, *first[3:])


@dataclass(frozen=True, eq=False)
class Pattern:
    """Marks that many stamps share, such as a drawing or the ring round a word."""

    marks: Sequence[Line | Shade]


class Stamp(NamedTuple):
    x: float
    y: float
    pattern: Pattern

    def plain(self) -> Iterator[Line | Shade]:
        for mark in self.pattern.marks:
            yield mark._replace(points=[(self.x + x, self.y + y) for x, y in mark.points])


Mark = PlainMark | Letters | Stamp


@dataclass
class Page:
    width: float
    height: float
    marks: list[Mark] = field(default_factory=list)
    title: str = ""
    """A description of the page, for those who cannot see it."""
    colour: str = WHITE
    unit: Literal["pt", "px"] = "pt"
    indent: float = 0
    """How far all the marks are moved to the right."""

    @property
    def plain_marks(self) -> Iterator[PlainMark]:
        for mark in self.marks:
            yield from mark.plain() if isinstance(mark, Letters | Stamp) else [mark]

    @property
    def texts(self) -> Iterator[str]:
        for mark in self.marks:
            if isinstance(mark, Text | Letters):
                yield from [mark.text] if isinstance(mark, Text) else mark.distinct

    def svg(self) -> str:
        left = -self.indent or 0  # never -0.0, which would be printed with its sign
        titled = f' role="img">\n<title>{escape(self.title)}</title>' if self.title else ">"
        elements = "\n".join(map(_element, self.plain_marks))
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" '
            f'viewBox="{left:g} 0 {self.width:g} {self.height:g}" '
            f'width="{self.width:g}{self.unit}" height="{self.height:g}{self.unit}" '
            f"{_SVG_STYLE}{titled}\n"
            f'<rect x="{left:g}" width="100%" height="100%" fill="{self.colour}"/>\n'
            f"{elements}\n</svg>\n"
        )


def _element(mark: PlainMark) -> str:
    match mark:
        case Text(x, y):
            weight = ' font-weight="bold"' if mark.bold else ""
            turned = f' transform="rotate({mark.turn} {x:.1f} {y:.1f})"' if mark.turn else ""
            text = mark.text
            if is_right_to_left(text) and len(text) > 1:
                text = f"\u2067{text}\u2069"  # isolated, so that its punctuation stays at its end
            return (
                f'<text x="{x:.1f}" y="{y:.1f}" font-size="{mark.size:.1f}"{weight}{turned} '
                f'text-anchor="{mark.anchor}" fill="{mark.colour}">{escape(text)}</text>'
            )
        case Line():
            dashes = ' stroke-dasharray="{:g} {:g}"'.format(*mark.dashes) if mark.dashes else ""
            ends = ' stroke-linecap="round"' if mark.has_round_ends else ""
            return (
                f'<{"polygon" if mark.closed else "polyline"} {_points(mark)} fill="none" '
                f'stroke="{mark.colour}" stroke-width="{mark.width:.2f}"{dashes}{ends}/>'
            )
        case Shade():
            faint = f' fill-opacity="{mark.opacity:g}"' if mark.opacity < 1 else ""
            return f'<polygon {_points(mark)} fill="{mark.colour}"{faint}/>'
        case Box((x, y), width, height):
            return (
                f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width:g}" '
                f'height="{height:g}" rx="{mark.radius:g}" {_paint(mark)}/>'
            )
        case Image(x, y, width, height):
            return (
                f'<image x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
                f'href="data:image/jpeg;base64,{b64encode(mark.jpeg).decode()}"/>'
            )
        case Disc((x, y)):
            return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{mark.radius:g}" {_paint(mark)}/>'


def _points(mark: Line | Shade) -> str:
    return 'points="' + " ".join(f"{x:.1f},{y:.1f}" for x, y in mark.points) + '"'


def _paint(mark: Box | Disc) -> str:
    edge = f' stroke="{mark.edge}" stroke-width="{mark.edge_width:g}"' if mark.edge else ""
    return f'fill="{mark.colour}"{edge}'


def capsule(centres: list[Point], radius: float) -> list[Point]:
    """The outline round a path, straight or bent: out along one side and back along the other."""
    tour = [*centres, *centres[-2:0:-1]]
    headings = [atan2(b[1] - a[1], b[0] - a[0]) for a, b in pairwise([*tour, tour[0]])]
    outline = []
    for at, (x, y) in enumerate(tour):
        heading = headings[at - 1] - pi / 2
        change = headings[at] - headings[at - 1]
        turn = (change + _SHARPEST_INWARDS) % (2 * pi) - _SHARPEST_INWARDS
        if len(tour) == 1:
            turn = 2 * pi
        if turn < -0.01:  # the inside of a bend is a corner
            arms = [(heading + turn / 2, radius / cos(turn / 2))]
        else:
            pieces = round(turn / _ARC_STEP)
            arms = [(heading + turn * n / max(pieces, 1), radius) for n in range(pieces + 1)]
        outline += [(x + length * cos(angle), y + length * sin(angle)) for angle, length in arms]
    return outline
