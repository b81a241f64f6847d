"""What the pages offer: the games, the lists, the languages, and the options of a puzzle."""

from collections.abc import Mapping
from typing import Any, get_args

from wordgrid.jobs.printing import BookRequest, PuzzleRequest
from wordgrid.lexicon import BUILTIN_LISTS
from wordgrid.lexicon.word_list import WordList
from wordgrid.make.puzzle.builtin_themes import groups
from wordgrid.model.games import menu
from wordgrid.model.languages import LANGUAGES
from wordgrid.model.rules import Rules
from wordgrid.render.paper.sheet import COLOURS
from wordgrid.system.options import Field, Option, fields_in


def menus(default: WordList) -> dict[str, Any]:
    return {
        "rules": {name: _game(Rules.preset(name), entry) for name, entry in menu().items()},
        "languages": {
            code: {"name": each.name, "labels": each.labels} for code, each in LANGUAGES.items()
        },
        "lists": BUILTIN_LISTS,
        "default_list": default.name,
        "themes": {
            name: {"title": title, "themes": {theme.name: theme.title for theme in themes}}
            for name, (title, themes) in groups().items()
        },
        "colours": list(COLOURS),
        "forms": {"puzzle": _form(PuzzleRequest), "book": _form(BookRequest)},
    }


def _game(rules: Rules, entry: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "title": entry["title"],
        "about": entry["about"],
        "straight": rules.straight,
        "values": rules.weighs_tiles,
        "bonuses": bool(rules.bonuses),
        "shortest": rules.min_length,
        "qu": rules.played("q") == "qu",
        "moves": rules.moves,
        "size": rules.size,
    }


def _form(request: type) -> list[dict[str, Any]]:
    """The options that have a label, from which the page makes its controls."""
    labelled = [(each, each.option) for each in fields_in(request) if each.option]
    return [_control(field, option) for field, option in labelled if option.label]


def _control(field: Field, option: Option) -> dict[str, Any]:
    types = {field.type, *get_args(field.type)}
    choices = option.choices
    titles = choices if isinstance(choices, Mapping) else {each: str(each) for each in choices}
    return {
        "name": field.name,
        "label": option.label,
        "help": option.help,
        "type": "boolean" if bool in types else "number" if types & {int, float} else "text",
        "default": field.default,
        "usual": option.usual,
        "choices": list(titles.items()),
    }
