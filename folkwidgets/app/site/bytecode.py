"""Bytecode for the browser, compiled by Pyodide's own Python under Node, since each Python reads only its own."""

import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

from folkwidgets.app.site.archives import Files, digest, unzipped, zipped
from folkwidgets.app.site.runtime import PYODIDE, Runtime, node, run
from folkwidgets.atomic import write_whole
from folkwidgets.settings import data_folder
from folkwidgets.words import _

# It runs a program on input.zip, and keeps the output.zip that the program writes.
_NODE = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
try {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  pyodide.FS.writeFile("input.zip", readFileSync("input.zip"));
  pyodide.runPython(readFileSync("program.py", "utf8"));
  writeFileSync("output.zip", pyodide.FS.readFile("output.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
"""

# Our own code loses its docstrings and its functions' annotations and keeps its assertions.
# Each input is named KEY/OPTIMISATION/PATH. The header's flags (1) say that there is no source to check against.
_COMPILE = """
import ast, importlib.util, marshal, zipfile

def lighten(node):
    if ast.get_docstring(node, clean=False) is not None:
        node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
    if isinstance(node, ast.ClassDef) and node.decorator_list:  # A dataclass with no docstring is slow to make one.
        node.body.insert(0, ast.fix_missing_locations(ast.Expr(ast.Constant(node.name))))
    if isinstance(node, ast.FunctionDef):
        node.returns, given = None, node.args
        for argument in filter(None, [*given.posonlyargs, *given.args, *given.kwonlyargs, given.vararg, given.kwarg]):
            argument.annotation = None
    for child in node.body:
        if isinstance(child, ast.FunctionDef | ast.ClassDef):
            lighten(child)
    return node

with zipfile.ZipFile("input.zip") as sources, zipfile.ZipFile("output.zip", "w") as compiled:
    for name in sources.namelist():
        key, level, path = name.split("/", 2)
        source = sources.read(name)
        if path.startswith("folkwidgets/"):
            source = lighten(ast.parse(source, path))
        code = compile(source, path, "exec", dont_inherit=True, optimize=int(level))
        compiled.writestr(key, importlib.util.MAGIC_NUMBER + (1).to_bytes(12, "little") + marshal.dumps(code))
"""


def compiled(runtime: Runtime, *groups: tuple[Files, int]) -> list[dict[str, bytes]]:
    """Each group of files, with every .py replaced by a .pyc at the group's level of optimisation."""
    salt = (PYODIDE.sha256 + _NODE + _COMPILE).encode()
    keys = [
        {name: digest(salt, f"{level}/{name}".encode(), data) for name, data in files.items() if name.endswith(".py")}
        for files, level in groups
    ]
    cache = data_folder() / "site" / "bytecode.zip"
    try:
        known = unzipped(cache.read_bytes())
    except (OSError, zipfile.BadZipFile):
        known = {}
    missing = {
        f"{key}/{level}/{name}": files[name]
        for (files, level), named in zip(groups, keys, strict=True)
        for name, key in named.items()
        if key not in known
    }
    if missing:
        known |= in_pyodide(runtime, _COMPILE, missing)
        cache.parent.mkdir(parents=True, exist_ok=True)
        write_whole(cache, zipped({key: known[key] for named in keys for key in named.values()}, zipfile.ZIP_STORED))
    return [
        {name: data for name, data in files.items() if name not in named}
        | {f"{name}c": known[key] for name, key in named.items()}
        for (files, _level), named in zip(groups, keys, strict=True)
    ]


def in_pyodide(runtime: Runtime, program: str, given: Files, stdlib: bytes | None = None) -> dict[str, bytes]:
    """What a Python program, given input.zip, writes to output.zip."""
    files = {
        **runtime.pyodide,
        **({"python_stdlib.zip": stdlib} if stdlib else {}),
        "run.mjs": _NODE.encode(),
        "program.py": program.encode(),
        "input.zip": zipped(given, zipfile.ZIP_STORED),
    }
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, data in files.items():
            (folder / name).write_bytes(data)
        run([*node(), "run.mjs"], folder, _("Pyodide failed under Node:"))
        return unzipped((folder / "output.zip").read_bytes())
