"""Programs written against the first release still run. The JSON files were made by that release, and never change."""

import inspect
import json
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
CODE = json.loads((HERE / "code.json").read_text(encoding="utf-8"))
NAMES = json.loads((HERE / "names.json").read_text(encoding="utf-8"))

# One process runs several sources, each in a new namespace. IPython is there for the notebooks' magics.
RUNNER = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
from folkwidgets import set_language

shell = InteractiveShell.instance()
shell.enable_gui = lambda gui=None: None
for source, cells in json.load(sys.stdin).items():
    shell.reset()
    set_language("en")
    for cell in cells:
        if not shell.run_cell(cell).success:
            sys.exit(f"{source} failed at:\\n{cell}")
"""


@pytest.mark.parametrize("kind", [".ipynb", ".md", "postBuild"])
def test_the_code_that_people_copied_runs(kind, tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    monkeypatch.setenv("FOLKWIDGETS_PICTURES", "0")
    sources = {name: cells for name, cells in CODE.items() if name.endswith(kind) and name != "rooms.md"}
    assert sources
    command = [sys.executable, "-X", "utf8", "-c", RUNNER]
    ran = subprocess.run(command, input=json.dumps(sources), cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout[-2000:] + ran.stderr[-2000:]


def test_the_example_that_reads_a_room_runs(tmp_path, monkeypatch):
    from folkwidgets.classroom.pool import Pooled
    from folkwidgets.classroom.rooms import open_room
    from folkwidgets.classroom.store import Store

    monkeypatch.setenv("FOLKWIDGETS_DATA", str(tmp_path))
    room = open_room(Store(), "lesson-01")
    room.set(label="5B")
    Pooled(room, "lesson-01").correct(1, {"creux": 7})
    room.store.close()
    exec(CODE["rooms.md"][0], found := {})
    assert found["rows"][0] == {"activity": "lesson-01", "group": 1, "outcome": "creux", "count": 7}


@pytest.mark.parametrize("name", NAMES)
def test_a_public_name_still_takes_its_arguments_in_their_order(name):
    found = pkgutil.resolve_name(name)
    if arguments := NAMES[name]:
        now = [each for each in inspect.signature(found).parameters if each in arguments]
        assert now == arguments
