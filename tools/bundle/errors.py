"""How a step of the build fails."""

import subprocess
from pathlib import Path


class BuildError(Exception):
    """No zip was written. The message says why."""


def run(doing: str, *command: str | Path, cwd: Path, env: dict[str, str] | None = None) -> None:
    if subprocess.run(command, cwd=cwd, env=env, check=False).returncode:
        raise BuildError(f"Could not {doing}, for the reason above.")
