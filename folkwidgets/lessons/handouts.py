"""Copies of a solved notebook that run from any folder: the pupils', with no solutions, and the teacher's."""

import json
import re
from copy import deepcopy
from typing import Any

from folkwidgets.words.language import ENGLISH

_SOLUTION = re.compile(r"# solution\s*$")
_RETURN = re.compile(r"\s*return\b")
_ASSIGNMENT = re.compile(r"(\s*)([\w.]+(?:, [\w.]+)*)(?:: [^=]+)? = ")
# A lesson's copy has the other lessons beside it, but not the games.
_LINK_TO_A_PAGE = re.compile(r"\[([^][]+)\]\((?!lesson-)[\w-]+\.ipynb[^)]*\)")


def unsolved(code: str) -> str:
    """A line that ends in `# solution` becomes `name = ...` or `return ...`. Any other such line is dropped."""
    lines = []
    for line in code.split("\n"):
        if not _SOLUTION.search(line):
            lines.append(line)
        elif returned := _RETURN.match(line):
            lines.append(f"{returned[0]} ...")
        elif assigned := _ASSIGNMENT.match(line):
            lines.append(f"{assigned[1]}{assigned[2].replace(', ', ' = ')} = ...")
    return "\n".join(lines)


def for_teacher(solved: dict[str, Any]) -> bytes:
    return _written(_portable(solved))


def for_pupils(solved: dict[str, Any]) -> bytes:
    notebook = _portable(solved)
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(source=unsolved(cell["source"]), outputs=[], execution_count=None)
    return _written(notebook)


def _portable(solved: dict[str, Any]) -> dict[str, Any]:
    notebook = deepcopy(solved)
    for cell in notebook["cells"]:
        text = "".join(cell["source"])
        cell["source"] = _LINK_TO_A_PAGE.sub(r"\1", text) if cell["cell_type"] == "markdown" else text
    # Only Jupyter Server tells a kernel which notebook it runs, so elsewhere the metadata would go unread.
    if (code := notebook["metadata"]["folkwidgets"]["language"]) != ENGLISH:
        first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
        first["source"] = f'from folkwidgets import set_language\n\nset_language("{code}")\n\n{first["source"]}'
    return notebook


def _written(notebook: dict[str, Any]) -> bytes:
    cells = [cell | {"source": cell["source"].splitlines(keepends=True)} for cell in notebook["cells"]]
    return (json.dumps(notebook | {"cells": cells}, ensure_ascii=False, indent=1) + "\n").encode()
