"""The server needs newer releases of Jupyter's packages than the widgets do. The `server` extra names them."""

import shlex
import subprocess
import sys

from folkwidgets.app.commands import Refusal
from folkwidgets.words import _

# As in pyproject.toml. A checkout that is run without being installed has no metadata to read them from.
NEEDED = {
    "ipykernel": "7.1",
    "ipywidgets": "8.1.5",
    "jupyter-client": "8.6",
    "psutil": "6.0",
    "pyzmq": "26",
    "traitlets": "5.14",
}


def check_releases() -> None:
    """Refuse to serve beside older ones, such as Colab's, and give the command that installs the newer."""
    from importlib.metadata import version

    from packaging.version import Version

    old = [name for name, needed in NEEDED.items() if Version(version(name)) < Version(needed)]
    if not old:
        return
    install = [sys.executable, "-m", "pip", "install", "--upgrade", *old]
    raise Refusal(
        _(
            "The server needs newer releases than these: {packages}. The widgets work in a notebook as they are. "
            "To upgrade, run: {command}",
            packages=", ".join(f"{name} {version(name)}" for name in old),
            command=subprocess.list2cmdline(install) if sys.platform == "win32" else shlex.join(install),
        )
    )
