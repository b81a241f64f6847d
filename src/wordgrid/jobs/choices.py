"""A question that the reader has, as a reply gives it."""

from collections.abc import Mapping

from wordgrid.jobs import replies
from wordgrid.system.errors import Remedy, Tie


def choice_of(remedy: Remedy, titles: Mapping[str, str]) -> replies.Choice:
    return {"option": remedy, "values": list(titles), "titles": list(titles.values())}


def choice_in(error: Exception) -> replies.Choice | None:
    if isinstance(error, Tie) and error.remedy:
        return choice_of(error.remedy, error.choices)
    return None
