"""A game needs no notebook of its own to have a page and a card."""

import asyncio
import json
import shutil

import nbformat
import pytest

from folkwidgets.app import notebook_json, pages
from folkwidgets.app.server.rendering import Renderer


def test_a_game_with_no_notebook_gets_a_page_that_plays(tmp_path):
    file = pages.find_page(tmp_path, "nyout.ipynb")
    page, notebook = pages.read_page(tmp_path, file), pages.notebook_in(file)
    assert (page.title, page.layout, page.has_code) == ("Nyout", "game", True)
    nbformat.validate(nbformat.from_dict(notebook))
    *imports, shown = notebook["cells"][0]["source"].splitlines()
    exec("\n".join(imports), names := {})
    widget = eval(shown, names)
    widget.play("throw 3")
    assert widget.state.throws == (3,)
    assert pages.find_page(tmp_path, "ludo.ipynb") is None


def test_a_game_with_no_card_gets_one_after_the_last_game(tmp_path):
    home = shutil.copy(pages.NOTEBOOKS / "en" / pages.HOME, tmp_path / pages.HOME)
    notebook = nbformat.read(home, as_version=4)
    assert len(pages.notebook_in(home)["cells"]) == len(notebook.cells)
    notebook.cells = [cell for cell in notebook.cells if cell.id != "chouette"]
    nbformat.write(notebook, home)
    cells = pages.notebook_in(home)["cells"]
    assert [cell["id"] for cell in cells[1:4]] == ["nyout", "osselets", "card-chouette"]
    assert "[Play](chouette.ipynb)" in cells[3]["source"]


@pytest.mark.parametrize(("name", "ours"), [("nyout", {"layout": "game"}), ("lesson-01", {"language": "en"})])
def test_a_page_with_no_file_is_a_valid_notebook_that_names_its_kernel(tmp_path, name, ours):
    notebook = nbformat.from_dict(pages.notebook_in(tmp_path / f"{name}.ipynb"))
    nbformat.validate(notebook)
    assert (notebook.metadata.kernelspec.name, notebook.metadata.folkwidgets) == ("python3", ours)


def test_a_visit_shows_the_notebook_as_it_was_first_read(tmp_path):
    (tmp_path / "en").mkdir()
    file = tmp_path / "en" / "quiz.ipynb"
    file.write_text(json.dumps(notebook_json.notebook("Quiz", [notebook_json.cell("markdown", "a", "Questions")])))
    renderer = Renderer.__new__(Renderer)
    renderer.page = pages.read_page(tmp_path, file)
    file.unlink()
    assert [cell.source for cell in asyncio.run(renderer.load_notebook(str(file))).cells] == ["Questions"]
