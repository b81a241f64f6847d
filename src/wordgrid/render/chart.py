"""A line chart with two logarithmic axes, as SVG."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil, floor, log10

from wordgrid.render.svg import CAPSULES, EDGE, INK, PAPER

WIDTH, HEIGHT = 720, 440
LEFT, RIGHT, TOP, BOTTOM = 80, 600, 60, 380
_DASHES = ("none", "9 5", "2 5")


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

    parts = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="14" fill="{PAPER}"/>',
        _label(LEFT, 34, title, 'font-size="17" font-weight="600"'),
        _label((LEFT + RIGHT) / 2, HEIGHT - 14, x_label, 'text-anchor="middle"'),
        _label(-(TOP + BOTTOM) / 2, 22, y_label, 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    for power in x_powers:
        parts.append(f'<path d="M{across(power):.1f} {TOP}V{BOTTOM}" stroke="{EDGE}"/>')
        parts.append(_label(across(power), BOTTOM + 20, f"{10**power:,g}", 'text-anchor="middle"'))
    for power in y_powers:
        parts.append(f'<path d="M{LEFT} {down(power):.1f}H{RIGHT}" stroke="{EDGE}"/>')
        parts.append(_label(LEFT - 8, down(power) + 4, f"{10**power:,g}", 'text-anchor="end"'))
    for (name, ys), colour, dashes in zip(lines.items(), CAPSULES, _DASHES, strict=False):
        points = [(across(log10(x)), down(log10(y))) for x, y in zip(xs, ys, strict=True)]
        joined = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        parts += [
            f'<polyline points="{joined}" fill="none" stroke="{colour}" stroke-width="3" '
            f'stroke-dasharray="{dashes}"/>',
            *(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4.5" fill="{colour}"/>' for x, y in points),
            _label(RIGHT + 12, points[-1][1] + 5, name, f'fill="{colour}" font-weight="600"'),
        ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" '
        f'role="img" font-family="system-ui, sans-serif" font-size="13" fill="{INK}">\n'
        f"<title>{escape(title)}</title>\n" + "\n".join(parts) + "\n</svg>\n"
    )


def _powers(values: Sequence[float]) -> range:
    """The powers of ten that enclose `values`: at least two."""
    lowest = floor(log10(min(values)))
    return range(lowest, max(ceil(log10(max(values))), lowest + 1) + 1)


def _label(x: float, y: float, text: str, attributes: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {attributes}>{escape(text)}</text>'
