"""The package imports only what pyproject.toml asks for, whatever else those happen to install."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
# The modules that need an extra. Nothing loads them in a base install.
EXTRAS = {"app/server/hub.py": "hub", "games/nyout/solving/sweep.py": "solve", "games/nyout/solving/solver.py": "solve"}


def names(requirements):
    return {re.sub(r"[-_.]+", "-", re.match(r"[\w.-]+", each)[0]).lower() for each in requirements}


def imported(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_import_is_declared():
    providers, undeclared = packages_distributions(), set()
    for file in (ROOT / "folkwidgets").rglob("*.py"):
        path = file.relative_to(ROOT / "folkwidgets").as_posix()
        declared = names([*PROJECT["dependencies"], *PROJECT["optional-dependencies"].get(EXTRAS.get(path), [])])
        for module in set(imported(file)) - sys.stdlib_module_names - {"folkwidgets", "_typeshed"}:
            if not names(providers.get(module, [])) & declared:
                undeclared.add(f"{path} imports {module}")
    assert undeclared == set()
