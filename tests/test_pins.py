"""pins.txt gives every system one version of each package, within what pyproject.toml allows."""

import tomllib
from collections import Counter

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from folkwidgets.app.commands import Refusal, releases
from tools import pins
from tools.pins import Target

PROJECT = tomllib.loads((pins.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
UNKNOWN = [Target("freebsd14", "amd64", "3.12"), Target("linux", "x86_64", "3.19"), Target("win32", "x86", "3.11")]


def applying(requirements, target):
    system = {"sys_platform": target.platform, "platform_machine": target.machine, "python_version": target.python}
    return [each for each in requirements if not each.marker or each.marker.evaluate(system)]


def parsed(text):
    return [Requirement(line) for line in text.splitlines() if not line.startswith("#")]


def versions(requirements):
    assert set(Counter(each.name for each in requirements).values()) == {1}
    return {each.name: str(each.specifier).removeprefix("==") for each in requirements}


def test_every_requirement_has_one_pin_that_meets_it():
    pinned = parsed(pins.PINS.read_text(encoding="utf-8"))
    asked = [Requirement(each) for group in [PROJECT["dependencies"], *EXTRAS.values()] for each in group]
    for target in pins.TARGETS + UNKNOWN:
        chosen = versions(applying(pinned, target))
        for each in applying(asked, target):
            if each.name != "folkwidgets":
                assert chosen.get(canonicalize_name(each.name), "0") in each.specifier, "Run `python run.py pins`."


def test_the_markers_give_each_target_what_was_chosen_for_it():
    def chosen_for(target):
        return {
            "same": "1",
            "by-python": "1" if target.python < "3.14" else "2",
            "by-system": "1" if target[:2] in [("darwin", "x86_64"), ("win32", "ARM64")] else "2",
            "mixed": str(pins.TARGETS.index(target) % 4),
        }

    written = parsed(pins.pins({target: chosen_for(target) for target in pins.TARGETS}))
    for target in pins.TARGETS:
        assert versions(applying(written, target)) == chosen_for(target)
    assert versions(applying(written, UNKNOWN[0]))["by-system"] == "2"


def test_a_browsers_python_is_asked_for_nothing_of_the_server():
    asked = applying(map(Requirement, PROJECT["dependencies"]), Target("emscripten", "wasm32", "3.14"))
    assert not {"voila", "pyzmq", "psutil", "tornado", "ipykernel", "jupyter-server"} & {each.name for each in asked}


def test_the_server_checks_for_the_releases_of_its_extra(monkeypatch):
    assert [f"{name}>={version}" for name, version in releases.NEEDED.items()] == EXTRAS["server"]
    installed = dict(releases.NEEDED)
    monkeypatch.setattr("importlib.metadata.version", installed.get)
    releases.check_releases()
    installed["traitlets"] = "5.7.1"
    with pytest.raises(Refusal, match=r"traitlets 5\.7\.1\..* -m pip install --upgrade traitlets$"):
        releases.check_releases()
