"""An environment of its own for a notebook program, with folkwidgets installed as its users would install it."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
UV = [sys.executable, "-m", "uv", "--quiet"]


def beside(requirement: str, folder: Path) -> Path:
    """The Python of an environment that has `requirement` and today's folkwidgets."""
    python = folder / "bin" / "python"
    if not python.exists():
        subprocess.run([*UV, "venv", "--python", sys.executable, str(folder)], check=True)
    install = ["pip", "install", "--python", str(python), "--reinstall-package", "folkwidgets"]
    subprocess.run([*UV, *install, requirement, str(ROOT)], check=True)
    return python
