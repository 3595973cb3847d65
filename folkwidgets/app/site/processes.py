"""Runs part of a build in a Python of its own, which can have its own host and language, and another core."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import folkwidgets
from folkwidgets.app.commands import Refusal
from folkwidgets.settings import data_folder
from folkwidgets.words import _


def ask(module: str, language: str, request: object) -> Any:
    """The module reads JSON from its input, and prints JSON as its last line."""
    settings = {
        "FOLKWIDGETS_LANG": language,
        "FOLKWIDGETS_DATA": str(data_folder().absolute()),
        "MPLBACKEND": "agg",
        "PYTHONHASHSEED": "0",
        "PYTHONIOENCODING": "utf-8",
    }
    done = subprocess.run(
        [sys.executable, "-m", module],
        input=json.dumps(request),
        cwd=Path(folkwidgets.__file__).parent.parent,  # So that it imports this very copy.
        env=os.environ | settings,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    if done.returncode:
        raise Refusal(f"{done.stderr}\n{_('The site could not be built. Nothing was changed.')}")
    return json.loads(done.stdout.splitlines()[-1])
