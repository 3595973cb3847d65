"""Runs notebooks and saves the outputs that nbval compares: text only, with no widget ids, images or timings.

python -m tests.notebooks.refresh notebooks/*/tour.ipynb
"""

import sys
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from folkwidgets.app.server.kernels import ThisPython


def refresh(file: Path) -> None:
    notebook = nbformat.read(file, as_version=4)
    metadata = nbformat.from_dict(notebook.metadata)
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPython())
    client = NotebookClient(notebook, kernel, record_timing=False, store_widget_state=False, coalesce_streams=True)
    # As nbval does. The folder gives the language.
    client.execute(cleanup_kc=True, cwd=file.parent)
    notebook.metadata = metadata
    for cell in notebook.cells:
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            cell.outputs = []
        for output in cell.get("outputs", []):
            if "data" in output:
                output.data = {kind: data for kind, data in output.data.items() if kind in ("text/plain", "text/html")}
                output.metadata = {}
    nbformat.write(notebook, file)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        refresh(Path(name))
