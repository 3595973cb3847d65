"""The files of the whole built site. These need no browser, and are here to share the browser tests' build."""

import gzip

import pytest

from folkwidgets.lessons import builtin
from folkwidgets.words import languages
from tests.app.site_files import Document, broken_links

GAMES = ("chouette", "nyout", "osselets")
LESSONS = [builtin.stem(number) for number in builtin.numbers()]
WITH_WIDGETS = {*GAMES, *(f"about-{game}" for game in GAMES), "best-nyout", "puzzles", "throws", *LESSONS}


@pytest.fixture(scope="module")
def pages(site_folder):
    return [Document(file) for code in languages() for file in (site_folder / code).glob("*.html")]


def test_every_link_and_asset_resolves(site_folder):
    assert broken_links(site_folder) == []


@pytest.mark.parametrize("code", languages())
def test_each_language_has_every_page_and_no_answers(site_folder, code):
    assert {entry.stem for entry in (site_folder / code).iterdir()} == WITH_WIDGETS | {"home", "one-screen", "paper"}
    assert not list((site_folder / code / "paper").glob("key*"))
    assert (site_folder / code / "paper/worksheet-01.pdf").read_bytes().startswith(b"%PDF")
    offered = set(Document(site_folder / code / "one-screen.html").addresses())
    assert offered >= {f"{lesson}.html#together" for lesson in LESSONS}


def test_each_widget_has_its_first_scene_and_its_line_in_the_program(pages):
    for page in (page for page in pages if page.file.stem in WITH_WIDGETS):
        program, scenes = page.start["program"], sum(found.get("class") == "fw" for _tag, found in page.tags)
        assert 0 < scenes == len(page.start["canvases"]) == program.count("\nshow("), page.file
        assert "matplotlib" not in program
        assert "draw_" not in program
        assert page.start["language"] == page.file.parent.name


def test_figures_have_their_own_text_in_each_language(pages):
    texts = [found["alt"] for page in pages for _tag, found in page.tags if found.get("src", "").endswith(".webp")]
    assert len(set(texts)) == len(texts) == 7 * len(languages())


def test_a_page_with_its_styles_and_drawings_weighs_under_150_kb(pages):
    for page in pages:
        styles = {found["href"] for _tag, found in page.tags if found.get("rel") == "stylesheet"}
        drawings = {found["src"] for tag, found in page.tags if tag == "img" and found["src"].endswith(".svg")}
        files = [page.file, *(page.file.parent / address for address in styles | drawings)]
        assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 150_000, page.file
