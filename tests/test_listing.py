"""A copy that has been on a Mac's USB stick works like a clean one."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from folkwidgets import tallies
from folkwidgets.app.site.folder import RECORD, replacing_site
from folkwidgets.listing import visible_in
from folkwidgets.play import files

ROOT = Path(__file__).parents[1]
APPLE_DOUBLE = b"\x00\x05\x16\x07\x00\x02\x00\x00Mac OS X        \x00\x02\xb0\xff"
LISTS = {"glob", "iglob", "rglob", "iterdir", "listdir", "scandir", "walk"}
# These must see hidden files, and ask `is_the_systems` themselves.
OWN_LISTING = {"listing.py": 1, "app/handed_in.py": 1, "app/site/folder.py": 1}
WHAT_IS_FOUND = """
import folkwidgets
from folkwidgets import game_list, words
from folkwidgets.app.site import build, paper, sources
from folkwidgets.drawing import sprites
from folkwidgets.lessons import builtin, desk
from folkwidgets.widgets.widget import Widget
from hashlib import sha256
print(folkwidgets.__file__)
with words.speaking("fr"):
    print(words.languages(), words._("Start"), builtin.numbers(), build.page_names(), paper._edition())
print([sprites._edition(game) for game in game_list.games()], sorted(sources._installed("folkwidgets")))
print(sha256((str(Widget._esm) + str(Widget._css) + desk.STYLES).encode()).hexdigest())
"""


def litter(folder):
    for path in list(folder.rglob("*")):
        path.with_name(f"._{path.name}").write_bytes(APPLE_DOUBLE)
        (path.parent / ".DS_Store").write_bytes(APPLE_DOUBLE)


def test_only_what_is_below_the_folder_can_be_hidden(tmp_path):
    folder = tmp_path / ".venv"
    for name in ("b.po", "a/a.po", "__MACOSX/a.po", ".ipynb_checkpoints/a.po", "a/Thumbs.db", "desktop.ini"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    litter(folder)
    assert visible_in(folder, "**/*") == [folder / "a", folder / "a" / "a.po", folder / "b.po"]


def test_the_package_finds_the_same_words_games_lessons_and_scripts(tmp_path):
    for name in ("folkwidgets", "notebooks"):
        shutil.copytree(ROOT / name, tmp_path / name)

    def found():
        command = [sys.executable, "-X", "utf8", "-c", f"import sys; sys.path.insert(0, '.')\n{WHAT_IS_FOUND}"]
        return subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout

    clean = found()
    assert tmp_path.name in clean
    litter(tmp_path)
    assert found() == clean


def test_a_site_on_a_stick_is_built_again(tmp_path):
    for page in ("old.html", "new.html"):
        with replacing_site(tmp_path) as new:
            (new / "en").mkdir()
            for name in ("index.html", page):
                (new / "en" / name).touch()
            litter(new)
        litter(tmp_path)
    assert [file.name for file in visible_in(tmp_path / "en")] == ["index.html", "new.html"]
    assert not (tmp_path / "en" / "._old.html").exists()
    assert "._" not in (tmp_path / RECORD).read_text(encoding="utf-8")


@pytest.mark.parametrize("read", [tallies.Spreadsheet, lambda data: files.parsed_json(data, "Not a save.")])
def test_one_that_is_chosen_by_mistake_is_named(read):
    with pytest.raises(files.BadFile, match="A Mac left this"):
        read(APPLE_DOUBLE)


def test_folders_are_listed_only_through_visible_in():
    package, bare = ROOT / "folkwidgets", {}
    for file in visible_in(package, "**/*.py"):
        calls = (node.func for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call))
        names = (ast.unparse(called) for called in calls)
        if count := sum(name != "ast.walk" and name.rpartition(".")[2] in LISTS for name in names):
            bare[file.relative_to(package).as_posix()] = count
    assert bare == OWN_LISTING
