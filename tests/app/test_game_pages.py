"""A game needs no notebook of its own to have a page and a card."""

import shutil

import nbformat

from folkwidgets.app import pages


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
