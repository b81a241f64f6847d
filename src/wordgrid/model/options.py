"""The options that several records have, each with a default or a sentence of its own."""

from collections.abc import Sequence

from wordgrid.model.languages import LANGUAGES
from wordgrid.model.sizes import Size
from wordgrid.system.options import option


def language_option() -> str | None:
    codes = ", ".join(sorted(LANGUAGES))
    return option(None, f"For its letters, capitals and labels: {codes}.", "CODE")


def directions_option() -> Sequence[str] | None:
    return option(
        None,
        "The compass points in which words may run, such as E,S,SE.",
        "LIST",
        from_text=lambda text: tuple(text.replace(",", " ").split()),
    )


def fold_accents_option() -> bool:
    help = "Treat é as e and so on, but keep the language's own letters."
    return option(False, help, label="Drop accents")


def seed_option() -> int | None:
    return option(None, "The same seed gives the same result.", "N", usual="a new one")


def size_option(usual: str) -> Size | None:
    return option(
        None,
        "Such as 4x5.",
        "ROWSxCOLUMNS",
        usual=usual,
        takes=str | None,
        label="Size, such as 15x15",
    )


def containing_option() -> str | Sequence[str]:
    return option((), "A word that must be there.", "WORD", takes=Sequence[str])


def timeout_option(what: str = "one board") -> float | None:
    return option(60, f"How long {what} may take.", "SECONDS", only="command")


def workers_option() -> int | None:
    return option(None, "How many threads to use.", "N", usual="every core", only="command")


def scheduler_option() -> str | None:
    return option(None, "Use this Dask cluster in place of threads.", "ADDRESS", only="command")
