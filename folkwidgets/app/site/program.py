"""The Python that a page runs in the browser: its notebook's code, less what only its figures need."""

import ast
import re
from collections.abc import Sequence
from typing import Literal

Shows = Literal["widget", "still", "nothing"]
"""What a cell shows. A figure or a printed value is still: it is made once, when the site is built."""

_MAGIC = re.compile(r"^%(matplotlib|config)\b.*$", re.MULTILINE)


def statements(source: str) -> list[ast.stmt]:
    """A cell's, without the lines that tell IPython how to show figures."""
    return ast.parse(_MAGIC.sub("", source)).body


def program(cells: Sequence[tuple[str, Shows]]) -> str:
    """It calls `show` with each widget, in order."""
    kept: list[ast.stmt] = []
    needed: set[str] = set()
    for source, shows in reversed(cells):
        body = statements(source)
        if shows == "widget" and isinstance(last := body[-1], ast.Expr):
            last.value = ast.Call(ast.Name("show", ast.Load()), [last.value], [])
        for statement in reversed(body):
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [each for each in statement.names if _bound_by(each) in needed or each.name == "*"]
                wanted = bool(statement.names)
            else:
                wanted = shows != "still" or bool(_defined(statement) & needed)
            if wanted:
                kept.append(statement)
                if isinstance(statement, ast.Assign):
                    needed -= {target.id for target in statement.targets if isinstance(target, ast.Name)}
                needed |= _used(statement)
    return "".join(f"{ast.unparse(statement)}\n" for statement in reversed(kept))


def _bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}


def _used(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)}
