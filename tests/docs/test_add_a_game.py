"""The game in docs/contribute/add-a-game.md works as written, in a copy of the package that is otherwise untouched."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/contribute/add-a-game.md").read_text(encoding="utf-8")

THEN = """
from folkwidgets import set_language
from folkwidgets.app.game_pages import game_on
from tests.widgets.screen import Screen

assert game_on("pig.ipynb") is GAME
game.save("pig.json")
other = GameWidget(GAME, seed=2)
other.load("pig.json")
assert other.state == game.state and other.undo() and other.state.at_stake == 9

screen = Screen(other)
screen.click("hold")
assert other.state == game.state and "Zoé holds on 9." in screen.text()
set_language("fr")
assert GAME.title == "Le cochon"
"""


def test_the_example_game_plays_and_saves(tmp_path):
    shutil.copytree(ROOT / "folkwidgets", tmp_path / "folkwidgets")
    for name, text in re.findall(r'```\w+ title="(.+?)"\n(.*?)```', PAGE, re.S):
        file = tmp_path / "folkwidgets/games/pig" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", PAGE, re.S)
    script = tmp_path / "example.py"
    script.write_text(f"import sys; sys.path.append({str(ROOT)!r})\n{example}{THEN}", encoding="utf-8")
    ran = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
