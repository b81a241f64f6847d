"""The visualizer as one file that needs no server."""

import base64
import gzip
import json
import re
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path

from wordgrid.learn.trace import Trace, explain
from wordgrid.rules import Rules

STATIC = Path(__file__).parent / "static"
_IMPORT = re.compile(r'from "\./([\w-]+\.js)"')


def standalone_page(trace: Trace, words: list[str], max_steps: int) -> str:
    """The page, opening on `trace`, with a trace for every other position of its switches."""
    record = partial(explain, trace.board, words, max_steps=max_steps)
    traces = [trace]
    methods = (False, True), (False, False), (True, True)
    for (one_word, prune), moves in product(methods, ("orthogonal", "boggle")):
        # The tiles are already as they are played.
        rules = replace(trace.rules, directions=Rules.preset(moves).directions, q_is_qu=False)
        if trace.one_word:  # which applied no shortest length
            rules = replace(rules, min_length=0)
        same = one_word == trace.one_word and (one_word or prune == trace.prune)
        if not (same and rules.directions == trace.rules.directions):
            traces.append(record(rules, one_word=one_word, prune=prune))
    # In base64, users' words cannot be mistaken for markup.
    packed = gzip.compress(json.dumps([each.to_json() for each in traces]).encode(), 6, mtime=0)
    imports = json.dumps({"imports": dict(sorted(_modules("learn.js").items()))})
    replacements = {
        '<link rel="stylesheet" href="static/site.css">': f"<style>{_text('site.css')}</style>",
        '<link rel="stylesheet" href="static/learn.css">': f"<style>{_text('learn.css')}</style>",
        'href="static/icon.svg"': f'href="{_data_url("image/svg+xml", _text("icon.svg"))}"',
        '<script type="module" src="static/learn.js"></script>': (
            f'<script type="importmap">{imports}</script>'
            f'<script type="text/plain" id="recorded">{base64.b64encode(packed).decode()}</script>'
            '<script type="module">import "learn.js";</script>'
        ),
    }
    page = re.sub("<nav.*?</nav>", "", _text("learn.html"), flags=re.DOTALL)
    for link, inlined in replacements.items():
        page = page.replace(link, inlined)
    return page


def _text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _data_url(media_type: str, text: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(text.encode()).decode()}"


def _modules(name: str) -> dict[str, str]:
    """A module and all that it imports, by name. A data URL can import only by name."""
    source = _text(name)
    modules = {name: _data_url("text/javascript", _IMPORT.sub(r'from "\1"', source))}
    for imported in _IMPORT.findall(source):
        modules |= _modules(imported)
    return modules
