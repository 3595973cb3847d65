"""Which of a teacher's lessons a site can carry, and the files that they travel as."""

import ast
import json
from collections.abc import Iterator, Mapping, Sequence
from importlib.util import decode_source
from pathlib import Path
from tempfile import TemporaryDirectory

from folkwidgets import printing
from folkwidgets.app.site import bundle, bytecode, sources
from folkwidgets.app.site.runtime import Runtime
from folkwidgets.lessons import lesson_list
from folkwidgets.lessons.lesson_file import PACKAGE, Broken, Fault, LessonFile
from folkwidgets.words import speaking

# What a lesson's page does as it starts, with nothing but what the site carries.
_IN_PYODIDE = """
import importlib.util, io, json, os, sys, zipfile
given, faults = zipfile.ZipFile("input.zip"), {}
def unpack(name, folder="/app"):
    zipfile.ZipFile(io.BytesIO(given.read(name))).extractall(folder)
unpack("package")
unpack("data", "/data")
os.environ["FOLKWIDGETS_DATA"] = "/data"
sys.path.insert(0, "/app")
from folkwidgets.app.site import in_browser
in_browser.bring_modules_with(unpack)
from folkwidgets.lessons import Desk, lesson_list
from folkwidgets.lessons.lesson_file import Fault

for name, imports in json.loads(given.read("imports")).items():
    file = lesson_list.others()[name]
    try:
        for module, line in imports:
            if not importlib.util.find_spec(module):
                raise file.broken(Fault("not on site", module, line))
        desk = Desk(name)
        for step in desk.lesson.steps:
            desk.step(step).get_state()
    except BaseException as error:
        fault = file.blamed_for(error).fault
        faults[name] = fault if fault.kind == "not on site" else fault._replace(kind="fails on site")
with zipfile.ZipFile("output.zip", "w") as output:
    output.writestr("faults", json.dumps(faults))
"""


def shipped(files: Sequence[LessonFile]) -> dict[str, bytes]:
    """Real modules, so that the page's second worker can import a function that it is handed."""
    found: dict[str, bytes] = {}
    for file in files:
        module, _colon, attribute = file.entry.partition(":")
        if module:
            found |= sources.package_files(module.partition(".")[0])
        code = f"from {module} import {attribute or 'lesson'} as lesson\n" if module else None
        found[f"{PACKAGE}/{file.name}.py"] = code.encode() if code else file.code
    index = " ".join(file.name for file in files).encode()
    return found | {f"{PACKAGE}/__init__.py": b"", lesson_list.SHIPPED: index} if files else {}


def unfit(files: Sequence[LessonFile], runtime: Runtime, languages: Sequence[str]) -> list[Broken]:
    """Those of these working lessons that cannot be printed, or would not run in a browser."""
    if not files:
        return []
    faults = _faults_in_pyodide(files, runtime)
    found = []
    for file in files:
        try:
            if fault := faults.get(file.name):
                raise file.broken(fault._replace(file="", line=None if file.entry else fault.line))
            for code in languages:
                with speaking(code):
                    for kind in printing.KINDS:
                        printing.laid_out(printing.name_of(kind, file.name), "a4")
        except Broken as error:
            found.append(error)
    return found


def _faults_in_pyodide(files: Sequence[LessonFile], runtime: Runtime) -> Mapping[str, Fault]:
    with TemporaryDirectory() as scratch:
        addresses = bundle.write(Path(scratch), runtime, solved=False, lessons=shipped(files))
        parts = ("stdlib", "package", "data", "lessons", "more", "numpy")
        given = {name: Path(scratch, addresses[name]).read_bytes() for name in parts}
    imports = {file.name: list(_imports(ast.parse(decode_source(file.code)))) for file in files}
    stdlib, given["imports"] = given.pop("stdlib"), json.dumps(imports).encode()
    told = json.loads(bytecode.in_pyodide(runtime, _IN_PYODIDE, given, stdlib)["faults"])
    return {name: Fault(*fault) for name, fault in told.items()}


def _imports(node: ast.AST) -> Iterator[tuple[str, int]]:
    """Each module and its line, also in a function that only a pupil's tap will call."""
    if isinstance(node, ast.Import):
        yield from ((alias.name.partition(".")[0], node.lineno) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from [(node.module.partition(".")[0], node.lineno)] if node.module and not node.level else []
    elif not isinstance(node, ast.If | ast.Try) and not _draws(node):  # Those may never run there, or do without.
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


def _draws(node: ast.AST) -> bool:
    """A picture is drawn by the build."""
    if not isinstance(node, ast.FunctionDef):
        return False
    return any(each.arg in ("ax", "axes") for each in node.args.args) or "matplotlib" in ast.unparse(node)
