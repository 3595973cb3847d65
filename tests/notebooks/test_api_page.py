"""docs/api.md keeps up with the package."""

import re
from pathlib import Path

import pytest

import folkwidgets
from folkwidgets import analysis, drawing, rules, words

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
PUBLIC = [folkwidgets, rules, rules.nyout, rules.chouette, rules.osselets, drawing, words]


@pytest.mark.parametrize("module", PUBLIC, ids=lambda module: module.__name__)
def test_every_public_name_is_listed(module):
    assert [name for name in module.__all__ if not re.search(rf"`{name}[`(]", PAGE)] == []


@pytest.mark.parametrize("package", [folkwidgets, analysis, drawing], ids=lambda package: package.__name__)
def test_a_name_that_loads_on_first_use_is_there_and_completes(package):
    assert [getattr(package, name).__name__ for name in package.__all__] == package.__all__
    assert set(package.__all__) <= set(dir(package))
    assert not hasattr(package, "draw_cards")


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    assert examples
    for example in examples:
        exec(example, {})
