"""Runs notebooks and saves their outputs: text that nbval compares, and small pictures. No widget ids or timings.

python -m tests.notebooks.refresh [FILES]
"""

import sys
from base64 import b64decode, b64encode
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from PIL import Image

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.app.server.kernels import ThisPython
from folkwidgets.widgets.picture import small_png
from folkwidgets.words import languages

PNG = "image/png"


def refresh(file: Path) -> None:
    notebook = nbformat.read(file, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if not cells:
        return
    metadata = nbformat.from_dict(notebook.metadata)
    kernel = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=ThisPython())
    client = NotebookClient(notebook, kernel, record_timing=False, store_widget_state=False, coalesce_streams=True)
    # As nbval does. The folder gives the language.
    client.execute(cleanup_kc=True, cwd=file.parent)
    notebook.metadata = metadata
    for cell in cells:
        compared = "nbval-ignore-output" not in cell.metadata.get("tags", [])
        cell.outputs = [output for output in cell.outputs if compared or PNG in output.get("data", {})]
        kinds = ("text/plain", "text/html", PNG) if compared else ("text/plain", PNG)
        for output in (each for each in cell.outputs if "data" in each):
            output.data = {kind: data for kind, data in output.data.items() if kind in kinds}
            output.metadata = {}
            if PNG in output.data:
                output.data[PNG] = _smaller(output.data[PNG])
    nbformat.write(notebook, file)


def _smaller(png: str) -> str:
    image = Image.open(BytesIO(b64decode(png)))
    if image.mode == "P":  # A widget's picture is small already.
        return png
    image.thumbnail((480, 480))
    return b64encode(small_png(image)).decode()


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        every = [file for code in languages() for file in sorted(NOTEBOOKS.glob(f"{code}/*.ipynb"))]
        list(pool.map(refresh, [Path(name) for name in sys.argv[1:]] or every))
