"""The Python that the site carries: our package and its pure dependencies, NumPy, and the standard modules they use."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from folkwidgets.app.site.archives import Files, unzipped
from folkwidgets.app.site.imports import imported_by, module_of, reached, within
from folkwidgets.app.site.runtime import Runtime
from folkwidgets.listing import visible_in

DEPENDENCIES = ("traitlets", "charset_normalizer", "segno")

_NOT_OURS_IN_BROWSER = {
    f"folkwidgets.{name}"
    for name in (
        "__main__", "app", "printing", "teacher", "notebooks", "lessons.teaching", "lessons.trial",
        "lessons.trial_process",
        "widgets.hosts.jupyter",
        "classroom.store", "classroom.export", "games.nyout.solving.solver", "games.nyout.solving.sweep"
    )
}  # fmt: skip
_ENTRIES = [f"folkwidgets.app.site.{name}" for name in ("in_browser", "scorm_desk")]
_DATA = (".css", ".js", ".json", ".po", ".npz", ".svg")

# Debuggers, consoles, command lines, mail and other processes. Code that a page runs names them only in
# functions that it never calls: a self-test, a `main`, a way to read by FTP.
_NEVER = {
    "_pyrepl", "argparse", "bdb", "cmd", "code", "doctest", "ftplib", "getopt", "getpass", "imaplib",
    "multiprocessing", "netrc", "optparse", "pdb", "pickletools", "plistlib", "profile", "cProfile",
    "pstats", "py_compile", "pydoc", "rlcompleter", "smtplib", "sqlite3", "tarfile", "tracemalloc", "unittest",
    "webbrowser", "xmlrpc", "_pydatetime", "_pyio", "concurrent.futures.process",
    "concurrent.futures.interpreter", "concurrent.interpreters", "logging.config", "logging.handlers",
    "pyodide.console", "xml.dom", "traitlets.config", "traitlets.tests", "segno.cli",
    "charset_normalizer.cli"
}  # fmt: skip
_WINDOWS_ONLY = {"asyncio.windows_events", "asyncio.windows_utils"}
# The interpreter has these compiled in, and never opens their files.
_FROZEN = {
    "_collections_abc", "_sitebuiltins", "abc", "codecs", "genericpath", "importlib._bootstrap",
    "importlib._bootstrap_external", "importlib.machinery", "importlib.util", "io", "ntpath", "os", "posixpath",
    "runpy", "site", "stat", "zipimport",
}  # fmt: skip
_NUMPY_NEVER = {f"numpy.{name}" for name in ("f2py", "testing", "conftest", "_pyinstaller", "typing.mypy_plugin")}

# Imported by the interpreter, by a module written in C or by Pyodide's JavaScript, so no statement names them.
_UNNAMED = [
    "_pyodide._future_helper", "_pyodide.docstring", "_pyodide.jsbind",
    "pyodide", "pyodide.code", "pyodide.ffi", "pyodide.webloop", "pyodide._package_loader", "site",
    "os", "runpy", "zipimport", "importlib.abc", "importlib.readers", "_strptime", "_pylong", "_compat_pickle",
    "copyreg", "warnings", "traceback", "linecache", "typing", "annotationlib", "re", "json.decoder", "numbers",
    "collections.abc", "threading", "stringprep"
]  # fmt: skip


class Sources(NamedTuple):
    """Files by their path from a folder on `sys.path`."""

    stdlib: dict[str, bytes]
    ours: dict[str, bytes]
    dependencies: dict[str, bytes]
    numpy: dict[str, bytes]


def gather(runtime: Runtime, lessons: Files | None = None) -> Sources:
    """`lessons` are the files of a teacher's own."""
    package = _installed("folkwidgets")
    ours = {file: data for file, data in package.items() if not within(module_of(file), _NOT_OURS_IN_BROWSER)}
    ours |= reached(package, _ENTRIES, _NOT_OURS_IN_BROWSER - {"folkwidgets.app"})
    ours |= lessons or {}
    offered = {file: data for name in DEPENDENCIES for file, data in _installed(name).items()}
    dependencies = reached(offered, imported_by(ours), _NEVER)
    numpy = {file: data for file, data in runtime.numpy.items() if _numpy_needs(file)}
    library = unzipped(runtime.pyodide["python_stdlib.zip"])
    by_name = [module_of(file) for file in library if file.startswith(("encodings/", "_sysconfigdata"))]
    needed = reached(library, [*_UNNAMED, *by_name, *imported_by(ours | dependencies | numpy)], _NEVER | _WINDOWS_ONLY)
    stdlib = {file: source for file, source in needed.items() if module_of(file) not in _FROZEN}
    return Sources(stdlib, ours, dependencies, numpy)


def package_files(name: str) -> dict[str, bytes]:
    """Of a package, or of a lone module."""
    spec = find_spec(name)
    assert spec
    if spec.submodule_search_locations is None:
        return {f"{name}.py": Path(str(spec.origin)).read_bytes()}
    return {f"{name}/__init__.py": b""} | _installed(name)


def _installed(package: str) -> dict[str, bytes]:
    spec = find_spec(package)
    assert spec and spec.submodule_search_locations
    folder = Path(next(iter(spec.submodule_search_locations)))
    files = (file for file in visible_in(folder, "**/*") if file.suffix in (".py", *_DATA))
    return {f"{package}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}


def _numpy_needs(file: str) -> bool:
    is_test = "/tests/" in file or "/_examples/" in file or "_tests." in file
    return file.endswith((".py", ".so")) and not is_test and not within(module_of(file), _NUMPY_NEVER)
