"""The examples in the README, the manual and the docstrings are true."""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import wordgrid

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return "".join(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "pycon")], ids=lambda p: p.name)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(examples).failed == 0


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_command_examples(page, tmp_path):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", blocks(page, "console"), flags=re.M)[1:]:
        command, expected = example.split("\n", 1)
        printed = subprocess.run(
            command,
            shell=True,
            cwd=tmp_path,
            env={**os.environ, "PATH": path, "COLUMNS": "88"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        assert doctest.OutputChecker().check_output(expected, printed, FLAGS), (command, printed)


def test_the_game_in_the_manual_is_the_preset():
    preset = Path(wordgrid.__file__).parent / "model/presets/wordament.toml"
    assert blocks(ROOT / "docs/games.md", "toml") == preset.read_text().partition("\n[menu]")[0]


def test_docstring_examples():
    # Only a module with examples is imported, since some need an extra that is not installed.
    package = Path(wordgrid.__file__).parent
    files = [file for file in package.rglob("*.py") if ">>>" in file.read_text("utf-8")]
    names = [".".join(file.relative_to(package.parent).with_suffix("").parts) for file in files]
    results = [doctest.testmod(import_module(name.removesuffix(".__init__"))) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0


def anchors(page):
    prose = re.sub("(?ms)^```.*?^```", "", page.read_text())
    headings = re.findall("(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (file, anchor)
