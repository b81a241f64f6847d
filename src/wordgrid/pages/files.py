"""The pages' files, made ready for the service, an offline copy or a site of static files."""

import base64
import gzip
import json
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path

from wordgrid.model.languages import LANGUAGES
from wordgrid.pages.examples import EXAMPLES

STATIC = Path(__file__).parent / "static"
PAGES = {"/": "solve.html", "/play": "play.html", "/learn": "learn.html", "/puzzle": "puzzle.html"}
IMPORT = re.compile(r'from "\./([\w-]+\.js)"')

_ROUND = "<!-- round.html -->"


def static_text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def imports_of(module: str) -> list[str]:
    return IMPORT.findall(static_text(module))


def page_text(name: str, options: Mapping[str, object], language: str = "en", **more: str) -> str:
    """With the options that its script needs, and with each {{phrase}} filled in."""
    text, phrases = static_text(name), LANGUAGES[language].game
    if name in EXAMPLES:
        options = {**options, "example": EXAMPLES[name][1]}
    if _ROUND in text:
        text, options = text.replace(_ROUND, static_text("round.html")), {**options, "say": phrases}
    text = text.replace("</head>", '<meta id="options" content="{{options}}">\n</head>')
    fillings = {**phrases, **more, "options": json.dumps(options, ensure_ascii=False)}
    return re.sub(r"{{(\w+)}}", lambda blank: escape(fillings[blank[1]]), text)


def packed(value: object) -> str:
    """Compressed JSON in base 64, which cannot be read at a glance or mistaken for markup."""
    return base64.b64encode(gzip.compress(json.dumps(value).encode(), 6, mtime=0)).decode()
