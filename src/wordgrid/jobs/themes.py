"""The job of listing the built-in themes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordgrid.jobs.host import Host
from wordgrid.make.puzzle.builtin_themes import matching, named
from wordgrid.make.puzzle.making import DIFFICULTIES
from wordgrid.system.chance import chosen_seed
from wordgrid.system.options import option

if TYPE_CHECKING:
    from wordgrid.jobs import replies


@dataclass(frozen=True, kw_only=True)
class ThemesRequest:
    text: str = option("", "Only those that have this in their name, or as a word.", only="json")
    theme: Sequence[str] = option((), "Only these themes or groups.", only="json")
    difficulty: str | None = option(
        None,
        "Only the words that a puzzle of this difficulty gets.",
        choices=tuple(DIFFICULTIES),
        only="json",
    )
    seed: int = option(0, "It chooses among those words.", only="json")


def themes(request: ThemesRequest, host: Host) -> "replies.Themes":
    """The built-in themes, with their words."""
    found = named(request.theme) if request.theme else matching(request.text)
    listed: list[replies.BuiltinTheme] = []
    for theme in found:
        words = theme.words
        if request.difficulty:
            words = theme.for_a_puzzle(request.difficulty, chosen_seed(request.seed)).words
        name, title, group, _, drawing = theme
        listed.append(
            {"name": name, "title": title, "group": group, "words": words, "drawing": drawing}
        )
    return {"themes": listed}
