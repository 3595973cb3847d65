"""A translated notebook differs from the English one in its prose, and in nothing else."""

import re

import nbformat
import pytest

from folkwidgets.app.pages import NOTEBOOKS
from folkwidgets.words import all_languages, languages
from tests.notebooks.reading import read
from tests.notebooks.refresh import refresh
from tests.words.scope import PAGES


def names(language):
    folder = NOTEBOOKS / language
    files = (file.relative_to(folder) for file in folder.rglob("*.ipynb"))
    return sorted(file.with_suffix("").as_posix() for file in files if ".ipynb_checkpoints" not in file.parts)


def needed_in(language):
    return names("en") if language in languages() else PAGES


TRANSLATED = list(all_languages())[1:]


def shape(cell):
    """What translation must keep: all the code, and the prose's headings, table rows and links."""
    if cell.cell_type == "code":
        ours = {name: name == "alt" or value for name, value in cell.metadata.get("folkwidgets", {}).items()}
        return cell.id, {**cell.metadata, "folkwidgets": ours}, cell.source
    return cell.id, cell.metadata, re.findall(r"^(?:#+|>|\|) |\]\([^ )]+", cell.source, re.MULTILINE)


def alt(cell):
    return cell.metadata.get("folkwidgets", {}).get("alt", "")


def figures(text):
    """The numbers of two digits or more. Smaller ones may be spelt out."""
    return set(re.findall(r"\d\d+", re.sub(r"(?<=\d)[,.\u202f\u00a0](?=\d)", "", text)))


def differences(english, translated):
    if [cell.id for cell in english.cells] != [cell.id for cell in translated.cells]:
        return ["the cells' ids"]
    found = []
    for ours, theirs in zip(english.cells, translated.cells, strict=True):
        prose = ours.cell_type == "markdown"
        if shape(ours) != shape(theirs) or figures(ours.source) != figures(theirs.source):
            found.append(ours.id)
        elif alt(ours) and (alt(ours) == alt(theirs) or figures(alt(ours)) != figures(alt(theirs))):
            found.append(f"{ours.id}'s alt text")
        elif prose and any(len(line.split()) > 8 and line in theirs.source for line in prose_lines(ours)):
            found.append(f"{ours.id} is still in English")
    return found


def prose_lines(cell):
    return [line for line in cell.source.splitlines() if re.search(r"[a-z]{3} [a-z]{3}", line)]


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_notebook_is_translated(language):
    assert names(language) == needed_in(language)


@pytest.mark.parametrize(("name", "language"), [(name, code) for code in TRANSLATED for name in needed_in(code)])
def test_only_the_prose_differs(name, language):
    english, translated = read(name), read(name, language)
    assert differences(english, translated) == []
    assert english.metadata.folkwidgets.language == "en"
    assert translated.metadata.folkwidgets == {**english.metadata.folkwidgets, "language": language}


@pytest.mark.parametrize(
    ("cell", "field", "change", "difference"),
    [
        ("sticks", "source", ("seed=1", "seed=2"), "sticks"),
        ("sticks", "id", ("sticks", "batonnets"), "the cells' ids"),
        ("routes-text", "source", ("20", "21"), "routes-text"),
        ("rulings", "source", ("(nyout.ipynb", "(jeu.ipynb"), "rulings"),
    ],
)
def test_a_difference_is_noticed(cell, field, change, difference):
    french = read("about-nyout", "fr")
    [changed] = [each for each in french.cells if each.id == cell]
    changed[field] = changed[field].replace(*change)
    assert differences(read("about-nyout"), french) == [difference]


def test_a_copy_that_is_not_translated_is_noticed():
    assert "intro is still in English" in differences(read("tour"), read("tour"))


def test_a_french_notebook_stays_french_in_another_folder(tmp_path, monkeypatch):
    notebook = read("about-nyout", "fr")
    notebook.cells = [cell for cell in notebook.cells if cell.id in ("setup", "sticks")]
    nbformat.write(notebook, file := tmp_path / "copie.ipynb")
    monkeypatch.setenv("JPY_SESSION_NAME", str(file))  # As Jupyter Server does.
    refresh(file)
    assert "côté plat" in nbformat.read(file, as_version=4).cells[-1].outputs[0].data["text/plain"]
