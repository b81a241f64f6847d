"""The question that each page opens on, as its job and its request."""

_PLANETS = ["Mercury", "Venus", "Earth", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune"]
_OTHERS = ["Milky Way", "Halley’s Comet", "X-ray", "Orbit", "Eclipse"]


def _rows(board: str) -> list[list[str]]:
    return list(map(list, board.split("/")))


EXAMPLES: dict[str, tuple[str, dict[str, object]]] = {
    "solve.html": ("solve", {"board": _rows("pers/latg/sine/ters"), "looks": True}),
    "learn.html": (
        "explain",
        {"board": _rows("oaan/etae/ihkr/iflv"), "words": ["oath", "pea", "eat", "rain"]},
    ),
    "puzzle.html": (
        "puzzle",
        {"title": "The solar system", "words": ["Sun", "Sunspot", *_PLANETS, *_OTHERS], "seed": 1},
    ),
}
