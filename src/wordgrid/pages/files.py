"""The pages' files, made ready for the service, an offline copy or a site of static files."""

import base64
import gzip
import json
import re
from collections.abc import Iterable, Mapping
from html import escape
from pathlib import Path

from wordgrid.model.languages import LANGUAGES, as_language
from wordgrid.pages.examples import EXAMPLES

STATIC = Path(__file__).parent / "static"
PAGES = {
    "/": "solve.html",
    "/play": "play.html",
    "/learn": "learn.html",
    "/puzzle": "puzzle.html",
    "/search.html": "search.html",
}
IMPORT = re.compile(r'from "\./([\w-]+\.js)"')

_STYLES = re.compile(r'<link rel="stylesheet" href="static/([\w.]+)">')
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
    if name == "search.html":
        options = {"phrases": search_phrases(LANGUAGES)}
    if _ROUND in text:
        text, options = text.replace(_ROUND, static_text("round.html")), {**options, "say": phrases}
    text = text.replace("</head>", '<meta id="options" content="{{options}}">\n</head>')
    fillings = {**phrases, **more, "options": json.dumps(options, ensure_ascii=False)}
    return re.sub(r"{{(\w+)}}", lambda blank: escape(fillings[blank[1]]), text)


def search_phrases(codes: Iterable[str | None]) -> dict[str, dict[str, str]]:
    """What the page of a word search says, in these languages and in English."""
    phrases = {}
    for language in map(as_language, ["en", *codes]):
        own = {
            name: language.game[name] for name in ("cell", "complete", "drag", "restart", "words")
        }
        on_paper = "bends", "message", "message_first", "secret", "word_bank"
        own |= {name: language.paper[name] for name in on_paper}
        phrases[language.code or "en"] = own | {"title": language.title}
    return phrases


def packed(value: object) -> str:
    """Compressed JSON in base 64, which cannot be read at a glance or mistaken for markup."""
    text = json.dumps(value, check_circular=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), 6, mtime=0)).decode()


def whole_page(name: str, recorded: object) -> str:
    """A page with its styles, its scripts and what it is to show, all in one file."""
    imports = json.dumps({"imports": dict(sorted(_modules(f"{name}.js").items()))})
    page = re.sub("<nav.*?</nav>", "", static_text(f"{name}.html"), flags=re.DOTALL)
    page = _STYLES.sub(lambda link: f"<style>{static_text(link[1])}</style>", page)
    page = page.replace("static/icon.svg", _data_url("image/svg+xml", static_text("icon.svg")))
    return page.replace(
        f'<script type="module" src="static/{name}.js"></script>',
        f'<script type="importmap">{imports}</script>'
        f'<script type="text/plain" id="recorded">{packed(recorded)}</script>'
        f'<script type="module">import "{name}.js";</script>',
    )


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"


def _modules(name: str) -> dict[str, str]:
    """A module and all that it imports, by name. A data URL can import only by name."""
    source = static_text(name)
    modules = {name: _data_url("text/javascript", IMPORT.sub(r'from "\1"', source))}
    for imported in imports_of(name):
        modules |= _modules(imported)
    return modules
