"""The language that a running notebook is written in. Its code cells are the same in all of them, so they can't say."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def notebook_languages() -> Iterator[str]:
    """Guesses, best first: the notebook's own metadata, which goes with a copy, and then its folder's name."""
    if "ipykernel" not in sys.modules:
        return
    # Jupyter Server gives a kernel its notebook's path. A console has no file, and a notebook may have been moved.
    with suppress(OSError, ValueError, LookupError, TypeError, RecursionError):
        notebook = json.loads(Path(os.environ["JPY_SESSION_NAME"]).read_bytes())
        yield str(notebook["metadata"]["folkwidgets"]["language"])
    # nbval and nbconvert give no path, but start the kernel beside the notebook.
    with suppress(OSError):
        yield Path.cwd().name
