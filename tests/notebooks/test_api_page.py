"""docs/api.md keeps up with the package."""

import re
from pathlib import Path

import pytest

import folkwidgets
from folkwidgets import drawing, rules

PAGE = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("module", [folkwidgets, rules, drawing], ids=lambda module: module.__name__)
def test_every_public_name_is_listed(module):
    assert [name for name in module.__all__ if not re.search(rf"`{name}[`(]", PAGE)] == []


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    assert examples
    for example in examples:
        exec(example, {})
