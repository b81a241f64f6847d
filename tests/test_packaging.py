import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]


def canonical(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    for_users = [each for name in extras.keys() - {"test", "lint"} for each in extras[name]]
    declared = set(map(canonical, project["dependencies"] + for_users))
    imported = {
        (node.module if isinstance(node, ast.ImportFrom) else node.names[0].name).split(".")[0]
        for file in (ROOT / "src").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
    }
    # Cython's own module is compiled away.
    libraries = imported - sys.stdlib_module_names - {"wordgrid", "cython"}
    cupy = ["cupy-cuda12x"]
    only_for_slow_tests = {"cupy": cupy, "cupyx": cupy, "distributed": ["distributed"]}
    providers = only_for_slow_tests | packages_distributions()
    assert {canonical(providers[name][0]) for name in libraries} <= declared
