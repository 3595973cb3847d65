"""The saved outputs are text that nbval really compares, and small pictures. `refresh.py` renews them."""

import subprocess
import sys

import nbformat
import pytest

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.words import languages
from tests.notebooks.reading import NAMES, read
from tests.notebooks.refresh import refresh


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("name", NAMES)
def test_only_text_and_pictures_are_saved(name, language):
    notebook = read(name, language)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    kinds = {kind for output in outputs for kind in output.get("data", {})}
    assert kinds - {"text/html"} == {"text/plain", "image/png"}
    assert [output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"] == []
    assert "widgets" not in notebook.metadata


def test_every_notebook_that_throws_has_a_picture_and_all_stay_small():
    files = list(NOTEBOOKS.glob("*/*.ipynb"))
    whole = [file for file in files if file.parent.name in languages()]
    without = {file.stem for file in whole if '"image/png"' not in file.read_text(encoding="utf-8")}
    assert without == {"home", "teachers-guide", "class", "projector", "table"}
    assert max(file.stat().st_size for file in files) < 300_000
    assert sum(file.stat().st_size for file in files) < 2_500_000


def test_a_changed_throw_fails_nbval(tmp_path):
    notebook = read("about-nyout")
    notebook.cells = [cell for cell in notebook.cells if cell.id in ("setup", "sticks")]
    nbformat.write(notebook, tmp_path / "same.ipynb")
    notebook.cells[-1].source = notebook.cells[-1].source.replace("seed=1", "seed=3")
    nbformat.write(notebook, tmp_path / "changed.ipynb")

    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-rf", "--color=no", "."]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=180).stdout
    assert "1 failed, 3 passed" in report
    assert "FAILED changed.ipynb::Cell 1" in report
    assert "mismatch 'text/plain'" in report


def test_the_tour_says_what_to_install_when_ipympl_is_missing(tmp_path):
    notebook = read("tour")
    notebook.cells = [cell for cell in notebook.cells if cell.id in ("setup", "live")]
    notebook.cells[-1].metadata = {}
    notebook.cells.insert(0, nbformat.v4.new_code_cell("import sys; sys.modules['ipympl'] = None"))
    nbformat.write(notebook, file := tmp_path / "tour.ipynb")
    refresh(file)
    advice, picture = nbformat.read(file, as_version=4).cells[-1].outputs
    assert "pip install ipympl" in advice.text
    assert picture.data["text/plain"].startswith("<Figure")
