"""The licences of all that the site bundles: each text from its own package, or else the standard one."""

from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from folkwidgets.app.site.archives import Files
from folkwidgets.app.site.runtime import NUMPY_VERSION, PYODIDE_VERSION, PYTHON_VERSION, Runtime
from folkwidgets.app.site.sources import DEPENDENCIES


class Work(NamedTuple):
    name: str
    version: str
    licence: str
    source: str
    texts: Files | None = None


_PUBLIC_DOMAIN = "Public domain"
# Pyodide's package holds no licence text, for itself or for what is compiled into it. Each licence here is an SPDX
# identifier, with perhaps an exception, whose text the pinned list does not have.
_IN_PYODIDE = (
    Work("Pyodide", PYODIDE_VERSION, "MPL-2.0", "https://github.com/pyodide/pyodide"),
    Work("CPython", PYTHON_VERSION, "Python-2.0.1", "https://docs.python.org/3.14/license.html"),
    Work("Emscripten, with musl", "", "MIT", "https://github.com/emscripten-core/emscripten"),
    Work("LLVM's C++ runtime", "", "Apache-2.0 WITH LLVM-exception", "https://llvm.org/LICENSE.txt"),
    Work("hiwire", "", "MPL-2.0", "https://github.com/pyodide/hiwire"),
    Work("StackFrame", "", "MIT", "https://github.com/stacktracejs/stackframe"),
    Work("error-stack-parser", "", "MIT", "https://github.com/stacktracejs/error-stack-parser"),
    Work("MiniLZ4, from node-lz4", "", "MIT", "https://github.com/pierrec/node-lz4"),
    Work("mimalloc", "", "MIT", "https://github.com/microsoft/mimalloc"),
    Work("libffi", "", "MIT", "https://github.com/libffi/libffi"),
    Work("Expat", "", "MIT", "https://github.com/libexpat/libexpat"),
    Work("mpdecimal", "", "BSD-2-Clause", "https://www.bytereef.org/mpdecimal/"),
    Work("HACL*", "", "MIT", "https://github.com/hacl-star/hacl-star"),
    Work("zlib", "", "Zlib", "https://zlib.net/"),
    Work("bzip2", "", "bzip2-1.0.6", "https://sourceware.org/bzip2/"),
    Work("liblzma", "", _PUBLIC_DOMAIN, "https://tukaani.org/xz/"),
    Work("Zstandard", "", "BSD-3-Clause", "https://github.com/facebook/zstd"),
    Work("SQLite", "", _PUBLIC_DOMAIN, "https://sqlite.org/copyright.html"),
)
_SOURCES = {
    "traitlets": ("BSD-3-Clause", "https://github.com/ipython/traitlets"),
    "charset_normalizer": ("MIT", "https://github.com/jawah/charset_normalizer"),
    "segno": ("BSD-3-Clause", "https://github.com/heuer/segno"),
}
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Licences</title>
<style>
body {{ font: 1rem/1.5 system-ui, sans-serif; max-width: 44rem; margin: 2rem auto; padding: 0 1rem; }}
dt {{ font-weight: bold; margin-top: 1rem; }} dd {{ margin: 0; overflow-wrap: anywhere; }}
</style>
<main>
<h1>Licences</h1>
<p>This site carries the following work by others, as compiled code. Where a package comes with its licence, that text
is here. Pyodide comes with none, so for it and for what is compiled into it the link is to the standard text from the
SPDX License List. A standard text may lack the work's own copyright notice: that, the LLVM exception, the notices of
the smaller pieces within these works and the source code are at the addresses given. Pyodide's WebAssembly and scripts
are unchanged. Python's standard library and NumPy are compiled to bytecode, less the modules that the site
does not use.</p>
<dl>{}</dl>
</main>
"""


def write(site: Path, runtime: Runtime) -> None:
    inside = ".dist-info/licenses/"
    texts = {name.partition(inside)[2]: text for name, text in runtime.numpy.items() if inside in name}
    numpy = Work("NumPy", NUMPY_VERSION, "BSD-3-Clause, and others", "https://github.com/numpy/numpy", texts)
    folder, entries = site / "licences", []
    folder.mkdir(parents=True, exist_ok=True)
    for work in (*_IN_PYODIDE, numpy, *map(_installed, DEPENDENCIES), _lettering()):
        entries.append(f"<dt>{escape(work.name)} {work.version}</dt><dd>{work.licence}. {escape(work.source)}</dd>")
        if work.texts:
            file = f"{work.name.lower().replace(' ', '-')}.txt"
            joined = b"\n\n".join(f"== {name} ==\n\n".encode() + text for name, text in sorted(work.texts.items()))
            (folder / file).write_bytes(joined)
            entries.append(f'<dd><a href="{file}">The licence of {escape(work.name)}</a></dd>')
        elif work in _IN_PYODIDE and work.licence != _PUBLIC_DOMAIN:
            standard = work.licence.partition(" WITH ")[0]
            # Hosts often name no charset for a .txt, and the mark tells the browser.
            (folder / f"{standard}.txt").write_bytes(runtime.licences[standard].encode("utf-8-sig"))
            entries.append(f'<dd><a href="{standard}.txt">The standard text of {standard}</a></dd>')
    (folder / "index.html").write_text(_PAGE.format("\n".join(entries)), encoding="utf-8")


def _installed(name: str) -> Work:
    package = distribution(name)
    files = [file for file in package.files or () if file.name.upper().startswith(("LICEN", "COPYING"))]
    return Work(name, package.version, *_SOURCES[name], {file.name: file.read_binary() for file in files})


def _lettering() -> Work:
    """The drawings and the worksheets hold shapes from matplotlib's typeface."""
    from matplotlib import get_data_path

    files = Path(get_data_path(), "fonts", "ttf").glob("LICENSE_DEJAVU*")
    texts = {file.name: file.read_bytes() for file in files}
    return Work("DejaVu fonts", "", "Bitstream-Vera", "https://dejavu-fonts.github.io/", texts)
