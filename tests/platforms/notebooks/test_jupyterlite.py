"""The wheel, with the real anywidget, in JupyterLite's kernel. There is no page and no matplotlib."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tools.platforms.jupyterlite import in_pyodide

HERE = Path(__file__).parent
WIDGETS = HERE.parents[1] / "widgets"


@pytest.fixture(scope="module")
def folder():
    return Path(os.environ["FOLKWIDGETS_TEST_PYODIDE"])


@pytest.fixture(scope="module")
def found(folder):
    for module in (HERE / "in_lite.py", WIDGETS / "screen.py", WIDGETS / "any_lesson.py"):
        shutil.copy(module, folder / "packages")
    (program := folder / "program.py").write_text("import in_lite; await in_lite.main()")
    return json.loads(in_pyodide(folder, program).splitlines()[-1])


def test_the_wheel_asks_for_none_of_the_servers_packages(folder):
    required = set(json.loads((folder / "required.json").read_text()))
    assert {"anywidget", "ipywidgets", "matplotlib", "numpy"} <= required
    assert not required & {"voila", "ipykernel", "jupyter-server", "nbconvert", "psutil", "pyzmq", "tornado"}


def test_the_widgets_are_anywidgets_and_log_no_fault(found):
    assert (found["platform"], found["matplotlib"], found["faults"]) == ("emscripten", False, [])
    assert "anywidget.widget" in found["bases"]


@pytest.mark.parametrize("game", ["Nyout", "Chouette", "Osselets"])
def test_a_whole_game_against_the_strongest_player_with_coach_and_review(found, game):
    assert found["games"][game] == {"answered first": True, "advised": True, "reviewed": True, "drawn": True}


def test_a_hundred_throws_are_counted(found):
    assert found["throwers"] == {"Dice": 3 * 100, "Bones": 5 * 100, "Sticks": 100, "ThrowingTable": 3 * 100}


def test_a_tournament(found):
    assert found["tournament"] == {"over": True, "same": True}


def test_every_lesson(found):
    assert len(found["lessons"]) >= 11
    for lesson in found["lessons"]:
        assert lesson == {"open steps": 6, "thrown": True, "kept": True, "handed in": 1}
