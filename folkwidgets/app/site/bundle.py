"""Everything that Python needs in the browser, written into a site's assets under names that hold their hashes."""

import json
from pathlib import Path
from typing import Any

from folkwidgets.app.site import bytecode, sources
from folkwidgets.app.site.archives import digest, zipped
from folkwidgets.app.site.runtime import Runtime
from folkwidgets.drawing import sprites

# Some hosts send .mjs with a type that browsers refuse to run.
_PYODIDE_FILES = {
    "pyodide.js": "pyodide.mjs",
    "pyodide.asm.js": "pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
_AS_WRITTEN, _NO_DOCSTRINGS = 0, 2


def write(site: Path, runtime: Runtime) -> dict[str, Any]:
    """The addresses of what it wrote, from the site's root. The "numpy" zip is unpacked over the "package" one."""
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

    found = sources.gather(runtime)
    stdlib, ours, dependencies, numpy = bytecode.compiled(
        runtime,
        (found.stdlib, _NO_DOCSTRINGS),
        (found.ours, _AS_WRITTEN),
        (found.dependencies, _NO_DOCSTRINGS),
        (found.numpy, _AS_WRITTEN),
    )
    arrays = {name: ours.pop(name) for name in list(ours) if name.endswith(".npz")}
    return {
        "pyodide": folder,
        "stdlib": asset("stdlib", zipped(stdlib)),
        "package": asset("package", zipped(ours | dependencies)),
        "data": asset("data", zipped(sprites.bundled())),
        "numpy": asset("numpy", zipped(numpy | arrays)),
        "tables": {},
        "sizes": sizes,
    }


def _lock_without_packages(runtime: Runtime) -> bytes:
    """Pyodide will not start without its list of packages, and the site has none of them."""
    return json.dumps({"info": json.loads(runtime.pyodide["pyodide-lock.json"])["info"], "packages": {}}).encode()
