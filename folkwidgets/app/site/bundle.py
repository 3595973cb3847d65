"""Everything that Python needs in the browser, written into a site's assets under names that hold their hashes."""

import json
from pathlib import Path
from typing import Any

from folkwidgets.app.site import bytecode, late_modules, licences, parts, pictures, sources, tables
from folkwidgets.app.site.archives import Files, digest, zipped
from folkwidgets.app.site.runtime import Runtime
from folkwidgets.drawing import sprites

# Some hosts send .mjs with a type that browsers refuse to run.
_PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_AS_WRITTEN, _NO_DOCSTRINGS = 0, 2
_LATE = ("lessons", "more", "numpy")


def write(site: Path, runtime: Runtime, solved: bool = True, lessons: Files | None = None) -> dict[str, Any]:
    """The addresses of what it wrote, from the site's root. Only games need the `solved` tables."""
    sizes: dict[str, int] = {}

    def put(address: str, data: bytes) -> str:
        (site / address).parent.mkdir(parents=True, exist_ok=True)
        sizes[address] = (site / address).write_bytes(data)
        return address

    def asset(name: str, data: bytes, suffix: str = "zip") -> str:
        return put(f"assets/{name}-{digest(data)}.{suffix}", data)

    pyodide = {name: runtime.pyodide[original] for name, original in _PYODIDE_FILES.items()}
    pyodide["pyodide-lock.json"] = _lock_without_packages(runtime)
    folder = f"assets/pyodide-{digest(*pyodide.values())}/"
    for name, data in pyodide.items():
        put(folder + name, data)

    licences.write(site, runtime)
    return {
        "pyodide": folder,
        **{name: asset(name, zipped(files)) for name, files in code(runtime, lessons).items()},
        "data": asset("data", zipped(sprites.bundled())),
        "tables": {name: asset("table", table, "npy") for name, table in tables.solved().items()} if solved else {},
        "sizes": sizes,
    }


def code(runtime: Runtime, lessons: Files | None = None) -> dict[str, dict[str, bytes]]:
    """The files of each zip. "stdlib" is Pyodide's, and the others are unpacked into one folder on `sys.path`."""
    found = sources.gather(runtime, lessons)
    groups = bytecode.compiled(
        runtime,
        (found.stdlib | found.dependencies, _NO_DOCSTRINGS),
        (found.ours | found.numpy, _AS_WRITTEN),
    )
    homes = parts.assign(found)
    zips: dict[str, dict[str, bytes]] = {name: {} for name in ("stdlib", "package", *_LATE)}
    for files in groups:
        for name, data in files.items():
            zips[homes[name.removesuffix("c") if name.endswith(".pyc") else name]][name] = data
    zips["lessons"] |= pictures.drawn()
    late = {part: sorted(name for name in zips[part] if name.endswith(".pyc")) for part in _LATE}
    zips["package"][late_modules.INDEX] = json.dumps(late).encode()
    return zips


def _lock_without_packages(runtime: Runtime) -> bytes:
    """Pyodide will not start without its list of packages, and the site has none of them."""
    return json.dumps({"info": json.loads(runtime.pyodide["pyodide-lock.json"])["info"], "packages": {}}).encode()
