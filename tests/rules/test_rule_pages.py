"""Each game's page in docs/ keeps up with the rules."""

import re
from dataclasses import fields
from pathlib import Path

import pytest

from folkwidgets.rules import chouette, nyout, osselets

DOCS = Path(__file__).parents[2] / "docs/play"


@pytest.mark.parametrize(("game", "rulings"), [(nyout, 15), (chouette, 12), (osselets, 9)])
def test_a_page_has_every_ruling_and_option_and_a_true_example(game, rulings):
    name = game.__name__.rpartition(".")[2]
    page = (DOCS / f"{name}.md").read_text(encoding="utf-8")
    assert re.findall(rf"^\| {name[0].upper()}(\d+) \|", page, re.M) == [str(n + 1) for n in range(rulings)]
    assert [option.name for option in fields(game.Options) if f"| `{option.name}` |" not in page] == []
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
