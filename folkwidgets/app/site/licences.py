"""The licences of all that the site bundles: each text from its own package, or else the standard one."""

from html import escape
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple

from folkwidgets.app.site.archives import Files
from folkwidgets.app.site.runtime import NUMPY_VERSION, PYODIDE_VERSION, PYTHON_VERSION, Runtime
from folkwidgets.app.site.sources import DEPENDENCIES
from folkwidgets.listing import visible_in


class Work(NamedTuple):
    name: str
    version: str
    licence: str
    source: str
    texts: Files | None = None
    notices: tuple[str, ...] = ()
    """The copyright lines that go with a standard text."""


_PUBLIC_DOMAIN = "Public domain"


def _compiled_in(name: str, version: str, licence: str, source: str, *notices: str) -> Work:
    return Work(name, version, licence, source, notices=notices)


_WENDELIN = "Copyright (c) 2017 Eric Wendelin and other contributors"
# Pyodide's package holds no licence text, for itself or for what is compiled into it. Each licence here is an SPDX
# identifier, with perhaps an exception, whose text the pinned list does not have. The versions are those that
# Pyodide's Makefiles and WebAssembly name, and each notice is as its work's source has it.
_IN_PYODIDE = (
    _compiled_in("Pyodide", PYODIDE_VERSION, "MPL-2.0", "https://github.com/pyodide/pyodide"),
    _compiled_in(
        "CPython",
        PYTHON_VERSION,
        "Python-2.0.1",
        "https://docs.python.org/3.14/license.html",
        "Copyright (c) 2001 Python Software Foundation.",
        "Copyright (c) 2000 BeOpen.com.",
        "Copyright (c) 1995-2001 Corporation for National Research Initiatives.",
        "Copyright (c) 1991-1995 Stichting Mathematisch Centrum, Amsterdam.",
        "All Rights Reserved.",
    ),
    _compiled_in(
        "Mersenne Twister, in CPython",
        "",
        "BSD-3-Clause",
        "https://docs.python.org/3.14/license.html",
        "Copyright (C) 1997 - 2002, Makoto Matsumoto and Takuji Nishimura, All rights reserved.",
    ),
    _compiled_in(
        "Emscripten",
        "",
        "MIT",
        "https://github.com/emscripten-core/emscripten",
        "Copyright (c) 2010-2014 Emscripten authors, see AUTHORS file.",
        "Copyright Joyent, Inc. and other Node contributors. All rights reserved.",
    ),
    _compiled_in("musl", "", "MIT", "https://musl.libc.org/", "Copyright © 2005-2020 Rich Felker, et al."),
    _compiled_in("LLVM's C++ runtime", "", "Apache-2.0 WITH LLVM-exception", "https://llvm.org/LICENSE.txt"),
    _compiled_in("hiwire", "", "MPL-2.0", "https://github.com/pyodide/hiwire"),
    _compiled_in("StackFrame", "", "MIT", "https://github.com/stacktracejs/stackframe", _WENDELIN),
    _compiled_in("error-stack-parser", "", "MIT", "https://github.com/stacktracejs/error-stack-parser", _WENDELIN),
    _compiled_in(
        "MiniLZ4, from node-lz4", "", "MIT", "https://github.com/pierrec/node-lz4", "Copyright (c) 2012 Pierre Curto"
    ),
    _compiled_in(
        "mimalloc",
        "",
        "MIT",
        "https://github.com/microsoft/mimalloc",
        "Copyright (c) 2018-2023, Microsoft Research, Daan Leijen",
    ),
    _compiled_in(
        "libffi",
        "",
        "MIT",
        "https://github.com/libffi/libffi",
        "Copyright (c) 1996-2022 Anthony Green, Red Hat, Inc and others.",
        "Copyright (c) 2018-2023 Hood Chatham, Brion Vibber, Kleis Auke Wolthuizen, and others.",
    ),
    _compiled_in(
        "Expat",
        "2.7.3",
        "MIT",
        "https://github.com/libexpat/libexpat",
        "Copyright (c) 1998-2000 Thai Open Source Software Center Ltd and Clark Cooper",
        "Copyright (c) 2001-2025 Expat maintainers",
    ),
    _compiled_in(
        "mpdecimal",
        "2.5.1",
        "BSD-2-Clause",
        "https://www.bytereef.org/mpdecimal/",
        "Copyright (c) 2008-2020 Stefan Krah. All rights reserved.",
    ),
    _compiled_in(
        "HACL*",
        "",
        "MIT",
        "https://github.com/hacl-star/hacl-star",
        "Copyright (c) 2016-2022 INRIA, CMU and Microsoft Corporation",
        "Copyright (c) 2022-2023 HACL* Contributors",
    ),
    _compiled_in("zlib", "1.3.1", "Zlib", "https://zlib.net/", "Copyright 1995-2024 Jean-loup Gailly and Mark Adler"),
    # Its standard text has its notice.
    _compiled_in("bzip2", "1.0.6", "bzip2-1.0.6", "https://sourceware.org/bzip2/"),
    _compiled_in("liblzma", "5.2.2", _PUBLIC_DOMAIN, "https://tukaani.org/xz/"),
    _compiled_in(
        "Zstandard",
        "1.5.7",
        "BSD-3-Clause",
        "https://github.com/facebook/zstd",
        "Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved.",
    ),
    _compiled_in("SQLite", "3.39.0", _PUBLIC_DOMAIN, "https://sqlite.org/copyright.html"),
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
SPDX License List, which goes with the copyright lines above the link. The LLVM exception, the notices of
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
        entries += [f"<dd>{escape(notice)}</dd>" for notice in work.notices]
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

    files = visible_in(Path(get_data_path(), "fonts", "ttf"), "LICENSE_DEJAVU*")
    texts = {file.name: file.read_bytes() for file in files}
    return Work("DejaVu fonts", "", "Bitstream-Vera", "https://dejavu-fonts.github.io/", texts)
