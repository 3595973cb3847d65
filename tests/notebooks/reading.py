"""The explanatory notebooks, as the tests read them."""

from typing import Any

import nbformat

from folkwidgets.app.pages import NOTEBOOKS

NAMES = ["about-nyout", "about-chouette", "about-osselets", "tour", "odds", "best-nyout", "contest"]


def read(name: str, language: str = "en") -> nbformat.NotebookNode:
    return nbformat.read(NOTEBOOKS / language / f"{name}.ipynb", as_version=4)


def cells(name: str, kind: str) -> dict[str, str]:
    """The source of each "code" or "markdown" cell, by its id."""
    return {cell.id: cell.source for cell in read(name).cells if cell.cell_type == kind}


def prose(name: str) -> str:
    return " ".join(" ".join(cells(name, "markdown").values()).split())


def made_by(name: str, cell: str, variable: str | None = None) -> Any:
    """Run one cell after the imports, and give a variable: by default the one named after the cell."""
    code, variables = cells(name, "code"), {}
    imports = [line for line in code["setup"].splitlines() if not line.startswith("%")]
    exec("\n".join([*imports, code[cell]]), variables)
    return variables[variable or cell]
