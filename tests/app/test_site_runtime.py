"""Getting the pinned runtime, and choosing the modules that the site carries. Nothing here is downloaded."""

import hashlib
import json
import sys
import tarfile
import zipfile

import pytest
from bs4 import BeautifulSoup

from folkwidgets.app.site import licences, runtime
from folkwidgets.app.site.archives import unzipped, zipped
from folkwidgets.app.site.imports import reached, top_level


def writing(file, text):
    return lambda: [sys.executable, "-c", f"open({file!r}, 'w').write({text!r})"]


@pytest.fixture
def kept(monkeypatch, tmp_path):
    """The data folder's runtime, with small files pinned and commands that write them."""
    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    for pin, command, file in (
        ("PYODIDE", "_npm_pack", "p.tgz"),
        ("NUMPY", "_pip_download", "n.whl"),
        ("SPDX", "_npm_pack_licences", "s.tgz"),
    ):
        monkeypatch.setattr(runtime, pin, runtime.Pin(file, hashlib.sha256(file.encode()).hexdigest()))
        monkeypatch.setattr(runtime, command, writing(file, file))
    return tmp_path / "runtime"


def test_it_is_downloaded_once_and_again_if_damaged(kept, monkeypatch):
    assert runtime.fetch().folder == kept
    (kept / "n.whl").write_text("cut")
    monkeypatch.setattr(runtime, "_npm_pack", None)
    runtime.fetch()
    assert (kept / "n.whl").read_text() == "n.whl"


def test_another_download_is_refused_and_not_kept(kept, monkeypatch):
    monkeypatch.setattr(runtime, "_npm_pack", writing("p.tgz", "another"))
    with pytest.raises(runtime.RuntimeUnavailable, match=r"p\.tgz is damaged or is another build"):
        runtime.fetch()
    assert not (kept / "p.tgz").exists()


def test_a_failed_download_says_why_and_what_to_do(kept, monkeypatch):
    monkeypatch.setattr(runtime, "_npm_pack", lambda: [sys.executable, "-c", "raise SystemExit('no network')"])
    with pytest.raises(runtime.RuntimeUnavailable, match=r"Could not download p\.tgz.*--runtime.*\nno network"):
        runtime.fetch()


def test_a_given_folder_is_checked_and_never_filled(kept, tmp_path):
    with pytest.raises(runtime.RuntimeUnavailable, match=r"There is no p\.tgz in"):
        runtime.fetch(tmp_path)
    (tmp_path / "p.tgz").write_text("p.tgz")
    (tmp_path / "n.whl").write_text("cut")
    with pytest.raises(runtime.RuntimeUnavailable, match=r"n\.whl is damaged"):
        runtime.fetch(tmp_path)
    (tmp_path / "n.whl").write_text("n.whl")
    with pytest.raises(runtime.RuntimeUnavailable, match=r"There is no s\.tgz in"):
        runtime.fetch(tmp_path)
    (tmp_path / "s.tgz").write_text("s.tgz")
    assert runtime.fetch(tmp_path).folder == tmp_path
    assert not kept.exists()


def test_the_licences_page_links_to_a_text_for_all_but_the_public_domain(tmp_path):
    names = ["MPL-2.0", "Python-2.0.1", "MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "Zlib", "bzip2-1.0.6"]
    (listed := tmp_path / "listed").write_text(json.dumps({name: {"licenseText": f"© {name}"} for name in names}))
    with tarfile.open(tmp_path / runtime.SPDX.file, "w:gz") as package:
        package.add(listed, "package/spdx-full.json")
    with zipfile.ZipFile(tmp_path / runtime.NUMPY.file, "w") as wheel:
        wheel.writestr("numpy.dist-info/licenses/LICENSE.txt", "NumPy's own")
    licences.write(tmp_path, runtime.Runtime(tmp_path))
    folder = tmp_path / "licences"
    page = BeautifulSoup((folder / "index.html").read_bytes(), "html.parser")
    texts = {
        link.find_previous("dt").text.split()[0]: (folder / link["href"]).read_text("utf-8-sig") for link in page("a")
    }
    assert {work.text.split()[0] for work in page("dt")} - texts.keys() == {"liblzma", "SQLite"}
    assert (texts["Pyodide"], texts["CPython"], texts["LLVM's"]) == ("© MPL-2.0", "© Python-2.0.1", "© Apache-2.0")
    assert texts["NumPy"].endswith("NumPy's own")
    # These licences ask for the work's own notice, where their standard texts have a blank.
    blank = page.select('a[href="MIT.txt"], a[href^="BSD-"]')
    notices = {link.find_previous("dt").text.split()[0]: link.parent.find_previous("dd").text for link in blank}
    assert len(notices) == 12
    assert all(notice.startswith("Copyright") for notice in notices.values())
    assert notices["Expat"] == "Copyright (c) 2001-2025 Expat maintainers"


LIBRARY = {
    "a/__init__.py": b"from . import (\n    b,  # first, of two\n    c as see,\n)\n",
    "a/b.py": b"try: import d, e.f as g\nexcept ImportError: pass\n\ndef later(\n    x,\n):\n\n    import late\n",
    "a/c.py": b"from .deep.er \\\n    import name\nif TYPE_CHECKING:\n    import typed\n",
    "a/deep/er.py": b"from ..sibling import *\n",
    **dict.fromkeys(["a/sibling.py", "d.py", "e/__init__.py", "e/f.py", "late.py", "typed.py", "unused.py"], b""),
}


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_every_way_to_import_is_followed(ending):
    library = {file: source.replace(b"\n", ending) for file, source in LIBRARY.items()}
    assert library.keys() - reached(library, ["a"]).keys() == {"unused.py"}
    assert library.keys() - reached(top_level(library), ["a"]).keys() == {"unused.py", "late.py", "typed.py"}
    assert library.keys() - reached(library, ["a"], never={"e"}).keys() == {"unused.py", "e/__init__.py", "e/f.py"}


def test_a_zip_depends_only_on_what_it_holds():
    assert zipped(LIBRARY) == zipped(dict(reversed(LIBRARY.items())))
    assert unzipped(zipped(LIBRARY)) == LIBRARY
