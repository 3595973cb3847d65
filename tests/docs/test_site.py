"""The manual builds as a site, its links lead somewhere, and it asks no other host."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import markdown
import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A strict build fails on a broken link or anchor in docs/, and on a page that the menu lacks."""
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    built = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    return folder


def test_every_page_can_be_searched(site):
    found = {entry["location"] for entry in json.loads((site / "search/search_index.json").read_bytes())["docs"]}
    pages = {page.relative_to(ROOT / "docs").with_suffix(".html").as_posix() for page in (ROOT / "docs").rglob("*.md")}
    assert pages and pages <= found


def test_no_page_loads_anything_from_another_host(site):
    pages = "".join(page.read_text(encoding="utf-8") for page in site.rglob("*.html"))
    loaded = re.findall(r'<(?:link|script|img|iframe)\b[^>]*\b(?:href|src)="([^"]+)"', pages)
    assert loaded and [address for address in loaded if urlsplit(address).netloc] == []


def rendered(page):
    html = markdown.markdown(page.read_text(encoding="utf-8"), extensions=["extra", "toc"])
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize("name", ["README.md", "CONTRIBUTING.md"])
def test_the_links_of_a_page_outside_the_site(name):
    links = [urlsplit(tag.get("href") or tag["src"]) for tag in rendered(ROOT / name).select("a, img")]
    assert links
    for link in links:
        target = ROOT / (link.path or name)
        assert link.netloc or target.exists(), link.path
        assert link.netloc or not link.fragment or rendered(target).find(id=link.fragment), link.geturl()


def test_the_pages_that_code_and_notebooks_mention_exist():
    folders = ["folkwidgets", "notebooks", "benchmarks", "deploy", "tools"]
    files = [file for folder in folders for kind in ("*.py", "*.ipynb") for file in (ROOT / folder).rglob(kind)]
    pages = {page for file in files for page in re.findall(r"docs/[\w/-]+\.md", file.read_text(encoding="utf-8"))}
    assert pages and [page for page in pages if not (ROOT / page).exists()] == []
