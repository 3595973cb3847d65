"""Which modules some code can come to import, read from its import statements, those inside functions too."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from folkwidgets.app.site.archives import Files

# Not `ast`: the Python that builds may be too old to parse Pyodide's library. A false match only keeps a module more.
_IMPORT = re.compile(
    r"(?:^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|[\w., \t*]+)", re.MULTILINE
)
# A block that importing its module does not run.
_NOT_RUN = re.compile(
    rb"^(?:def|async def|class|if TYPE_CHECKING|if __name__|if False)\b.*\n(?:[ \t)#].*\n|\r?\n)*", re.M
)
_COMMENT = re.compile(r"#.*")


def module_of(file: str) -> str:
    return file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def within(module: str, packages: Collection[str]) -> bool:
    return any(each in packages for each in _with_parents(module))


def imported_by(files: Files) -> set[str]:
    return {name for file, source in files.items() if file.endswith(".py") for name in _imports(file, source)}


def reached(library: Files, roots: Iterable[str], never: Collection[str] = ()) -> dict[str, bytes]:
    """The files of `library` that importing `roots` can load, without going through a package in `never`."""
    files = {module_of(file): file for file in library if file.endswith(".py")}
    found: dict[str, bytes] = {}
    waiting = list(roots)
    while waiting:
        for module in _with_parents(waiting.pop()):
            if module in never:
                break
            if (file := files.get(module)) and file not in found:
                found[file] = library[file]
                waiting += _imports(file, library[file])
    return found


def top_level(files: Files) -> dict[str, bytes]:
    """The modules less their functions and classes: what is left imports only what their own import does."""
    return {file: _NOT_RUN.sub(b"", source) for file, source in files.items() if file.endswith(".py")}


def _with_parents(module: str) -> list[str]:
    parts = module.split(".")
    return [".".join(parts[: length + 1]) for length in range(len(parts))]


@cache
def _imports(file: str, source: bytes) -> tuple[str, ...]:
    folders, names = file.split("/")[:-1], []
    for origin, listed in _IMPORT.findall(source.decode("latin-1").replace("\r\n", "\n").replace("\\\n", " ")):
        dots = len(origin) - len(origin.lstrip("."))
        base = [*(folders[: len(folders) + 1 - dots] if dots else []), origin[dots:]]
        for item in _COMMENT.sub("", listed).strip("()").split(","):
            names.append(".".join(filter(None, [*base, *item.split()[:1]])))
    return tuple(names)
