"""Every public name has a docstring with an example, and the examples run."""

import doctest
import inspect
import re
from contextlib import closing
from functools import cached_property
from importlib import import_module
from pathlib import Path

import matplotlib
import pytest
from matplotlib import pyplot

import folkwidgets
from folkwidgets.classroom.pool import Pooled
from folkwidgets.classroom.rooms import open_room
from folkwidgets.classroom.store import Store
from folkwidgets.lessons import Lesson, Outcome, Recording
from folkwidgets.lessons.part import Part
from folkwidgets.listing import visible_in
from folkwidgets.words import language

ROOT = Path(folkwidgets.__file__).parents[1]
# An author only makes these. Their methods are what the desk, the printer and the marker call.
ONLY_MADE = (Part, Lesson, Outcome, Recording)
OF_IPYWIDGETS = {"close", "set_state"}


def exporting_modules():
    for file in visible_in(ROOT / "folkwidgets", "**/*.py"):
        if re.search(r"(?m)^__all__", file.read_text(encoding="utf-8")):
            yield import_module(".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"))


def methods(kind):
    """An override with no docstring has that of the method it overrides, as in `help`."""
    for owner in kind.__mro__:
        for name, member in vars(owner).items() if owner.__module__.startswith("folkwidgets") else ():
            is_method = inspect.isroutine(member) or isinstance(member, property | cached_property)
            if not is_method or name.startswith("_") or name in OF_IPYWIDGETS:
                continue
            function = getattr(member, "fget", None) or getattr(member, "func", None) or getattr(owner, name)
            overrides = any(name in vars(base) for base in owner.__mro__[1:])
            if hasattr(function, "__qualname__") and (function.__doc__ or not overrides):
                yield function


def public():
    for module in exporting_modules():
        for name in module.__all__:
            thing = getattr(module, name)
            yield thing if callable(thing) or inspect.ismodule(thing) else type(thing)
            if inspect.isclass(thing) and not issubclass(thing, ONLY_MADE):
                yield from methods(thing)


PUBLIC = {getattr(each, "__qualname__", "") + f" in {inspect.getmodule(each).__name__}": each for each in public()}


@pytest.fixture(autouse=True)
def as_in_a_notebook(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = language()
    yield
    assert language() == before


@pytest.fixture
def class_5b():
    with closing(Store(Path("server-data"))) as store:
        room = open_room(store, "lesson-01")
        room.set(label="5B")
        room.put_in_group(place := room.join("a tablet").id, 1)
        Pooled(room, "lesson-01").enter(place, {"dos": 5})


def test_functions_classes_methods_and_properties_are_all_found():
    found = {name.partition(" ")[0] for name in PUBLIC}
    assert {"Dice", "Thrower.throw", "Thrower.history", "draw_dice", "State.apply", "Question", "pdf"} <= found


@pytest.mark.parametrize("name", PUBLIC)
def test_a_public_name_has_an_example_that_runs(name, request):
    thing = PUBLIC[name]
    if name.startswith("room_throws"):
        request.getfixturevalue("class_5b")
    test = doctest.DocTestParser().get_doctest(thing.__doc__ or "", vars(inspect.getmodule(thing)), name, None, 0)
    report = []
    failed, run = doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    assert run, "It needs a docstring with an example."
    assert not failed, "".join(report)


def test_the_page_on_pandas_runs():
    matplotlib.use("agg")
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/notebooks/data.md").read_text(encoding="utf-8"), re.S)
    names = {}
    for example in examples:
        exec(example, names)
    pyplot.close("all")
    sixes = "".join("6" if row["face_0"] == 6 else " " for row in names["die"].history)
    assert names["longest"] == max(map(len, sixes.split()))
    assert names["share"].iloc[-1] == pytest.approx(names["die"].counts[6] / 1000)
