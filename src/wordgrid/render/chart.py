"""A line chart with two logarithmic axes, as SVG."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10

from wordgrid.render.marks import Disc, Line, Mark, Page, Text
from wordgrid.render.svg import CAPSULES, EDGE, INK, PAPER

WIDTH, HEIGHT = 720, 440
LEFT, RIGHT, TOP, BOTTOM = 80, 600, 60, 380
_DASHES = (None, (9, 5), (2, 5))


def log_chart(
    title: str,
    x_label: str,
    y_label: str,
    xs: Sequence[float],
    lines: Mapping[str, Sequence[float]],
) -> str:
    x_powers = _powers(xs)
    y_powers = _powers([y for ys in lines.values() for y in ys])

    def across(power: float) -> float:
        return LEFT + (RIGHT - LEFT) * (power - x_powers[0]) / (len(x_powers) - 1)

    def down(power: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (power - y_powers[0]) / (len(y_powers) - 1)

    marks: list[Mark] = [
        Text(LEFT, 34, title, 17, bold=True, colour=INK),
        Text((LEFT + RIGHT) / 2, HEIGHT - 14, x_label, 13, "middle", colour=INK),
        Text(22, (TOP + BOTTOM) / 2, y_label, 13, "middle", colour=INK, turn=-90),
    ]
    for power in x_powers:
        x = across(power)
        marks.append(Line([(x, TOP), (x, BOTTOM)], 1, colour=EDGE))
        marks.append(Text(x, BOTTOM + 20, f"{10**power:,g}", 13, "middle", colour=INK))
    for power in y_powers:
        y = down(power)
        marks.append(Line([(LEFT, y), (RIGHT, y)], 1, colour=EDGE))
        marks.append(Text(LEFT - 8, y + 4, f"{10**power:,g}", 13, "end", colour=INK))
    for (name, ys), colour, dashes in zip(lines.items(), CAPSULES, _DASHES, strict=False):
        points = [(across(log10(x)), down(log10(y))) for x, y in zip(xs, ys, strict=True)]
        marks.append(Line(points, 3, colour=colour, dashes=dashes))
        marks += [Disc(point, 4.5, colour) for point in points]
        marks.append(Text(RIGHT + 12, points[-1][1] + 5, name, 13, bold=True, colour=colour))
    return Page(WIDTH, HEIGHT, marks, title, PAPER, unit="px").svg()


def _powers(values: Sequence[float]) -> range:
    """The powers of ten that enclose `values`: at least two."""
    lowest = floor(log10(min(values)))
    highest = max(ceil(log10(max(values))), lowest + 1)
    return range(lowest, highest + 1)
