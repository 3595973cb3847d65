"""What is left out of the zip. Explorer unzips slowly, file by file, and a USB stick is slower still."""

import shutil
from pathlib import Path

_STANDARD = ["test", "idlelib", "tkinter", "turtledemo", "turtle.py", "lib2to3", "ensurepip", "venv", "distutils"]
_PACKAGES = [
    "bin",  # These and the next three name the building machine's folders, or its time.
    "*.dist-info/direct_url.json",
    "*.dist-info/uv_cache.json",
    "*.dist-info/RECORD",
    "*.dist-info/licenses",  # They are in Licences.
    "*.dist-info/sboms",
    ".lock",
    "Scripts",
    "**/tests",
    "**/*.pyi",
    "tornado/test",
    "voila/labextensions/jupyterlab-preview",
    "numpy/_core/include",
    "matplotlib/mpl-data/sample_data",
    "matplotlib/mpl-data/stylelib/*",  # pyplot would fail on the ._ files that a Mac leaves beside them on a stick.
    "babel/locale-data/[!efr]*",
]
_UNUSED = [
    *(f"Lib/{name}" for name in _STANDARD),
    *(f"Lib/site-packages/{pattern}" for pattern in _PACKAGES),
    "DLLs/_test*",
    "DLLs/_tkinter.pyd",
    "share/man",
    "share/jupyter/nbextensions",
    "share/jupyter/labextensions/@voila-dashboards/jupyterlab-preview",
    "share/jupyter/labextensions/**/schemas",
    "**/*.js.map",
]


def prune(program: Path) -> None:
    for pattern in _UNUSED:
        for path in list(program.glob(pattern)):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
